//! Bounds that turn runaway input into an error. `docs/dash-asm/command.md` states them.

/// Includes open at once; also scopes, and brackets.
pub(crate) const NESTING: usize = 200;
/// Macros, `.define`s and `.repeat`s open at once. ca65 allows 256 macros, and `.repeat`s besides.
pub(crate) const EXPANSIONS: usize = 1000;
/// Operators and symbols between an expression and the deepest value that it depends on.
pub(crate) const EXPRESSION_DEPTH: usize = 20_000;
/// Tokens that one line expands to, with the files that it includes again. Other work is charged
/// as tokens.
pub(crate) const TOKENS_OF_LINE: usize = 10_000_000;
/// The same for a whole build. The most that a public project has needed is 88 million.
pub(crate) const TOKENS: usize = 250_000_000;
/// Statements, symbols, scopes and segments in a build. With `TERMS`, it bounds the memory.
pub(crate) const ITEMS: usize = 5_000_000;
/// Numbers, names and operators in the expressions that a build keeps.
pub(crate) const TERMS: usize = 20_000_000;
/// The size of a file that is read, of all segments together, and of the output.
pub(crate) const BYTES: usize = 16 << 20;
/// The length of a string that `.concat`, `.sprintf` or `.string` makes.
pub(crate) const STRING_BYTES: usize = 4096;
/// The count of one `.res`, and of one `.align`. ca65 has the same bound.
pub(crate) const RESERVED_BYTES: i64 = 0xFFFF;
/// Errors before the build stops, and warnings shown at all.
pub(crate) const REPORTS: usize = 200;
