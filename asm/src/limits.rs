//! Bounds that turn runaway input into an error. `docs/dash-asm.md` states them.

/// Macros, `.define`s, `.repeat`s and includes open at once; also scopes, and brackets.
pub(crate) const NESTING: usize = 200;
/// Operators and symbols between an expression and the deepest value that it depends on.
pub(crate) const EXPRESSION_DEPTH: usize = 1000;
/// Tokens read in one build, counting every expansion.
pub(crate) const TOKENS: usize = 10_000_000;
/// The size of a file that is read, of all segments together, and of the output.
pub(crate) const BYTES: usize = 16 << 20;
/// The length of a string that `.concat` makes.
pub(crate) const STRING_BYTES: usize = 4096;
/// The count of one `.res`, and of one `.align`. ca65 has the same bound.
pub(crate) const RESERVED_BYTES: i64 = 0xFFFF;
/// Errors shown before the build stops, and warnings shown at all.
pub(crate) const REPORTS: usize = 50;
