//! Every word of ca65 that starts with a dot, so that unsupported is told from misspelt.

use super::Kind;
use crate::program::Binary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Directive(Directive),
    Function(Function),
    If(Condition),
    ElseIf,
    Else,
    EndIf,
    Set,
    ParameterCount,
    Concat,
    Ident,
    String,
    Unsupported,
}

/// A keyword that starts a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Directive {
    Align,
    Asciiz,
    Assert,
    BigEndianWords,
    Bss,
    Bytes,
    Code,
    Data,
    Define,
    DoubleWords,
    EndEnum,
    EndMacro,
    EndProc,
    EndRepeat,
    EndScope,
    Enum,
    Error,
    ExitMacro,
    Export,
    ExportZeroPage,
    Global,
    GlobalZeroPage,
    HighBytes,
    Import,
    ImportZeroPage,
    IncludeBinary,
    Include,
    Local,
    LowBytes,
    Macro,
    Out,
    PopSegment,
    Proc,
    PushSegment,
    ReadOnlyData,
    Repeat,
    Reserve,
    Scope,
    Segment,
    Warning,
    Words,
    ZeroPage,
}

/// A keyword that gives a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Blank,
    Defined,
    HighByte,
    LowByte,
    BankByte,
    Max,
    Min,
    StringAt,
    StringLength,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    NonZero,
    Blank,
    NotBlank,
    Defined,
    NotDefined,
    /// Still needs its `.endif` where it is skipped.
    Unsupported,
}

impl Keyword {
    /// Whether it opens, divides or ends a conditional.
    pub(crate) fn is_conditional(self) -> bool {
        matches!(self, Self::If(_) | Self::ElseIf | Self::Else | Self::EndIf)
    }

    /// Takes a word in lower case, without its dot.
    pub(super) fn find(word: &str) -> Option<Kind> {
        let is_in = |list: &str| list.split_whitespace().any(|each| each == word);
        Some(Kind::Keyword(match word {
            "align" => Self::Directive(Directive::Align),
            "asciiz" => Self::Directive(Directive::Asciiz),
            "assert" => Self::Directive(Directive::Assert),
            "dbyt" => Self::Directive(Directive::BigEndianWords),
            "bss" => Self::Directive(Directive::Bss),
            "byte" | "byt" => Self::Directive(Directive::Bytes),
            "code" => Self::Directive(Directive::Code),
            "data" => Self::Directive(Directive::Data),
            "define" => Self::Directive(Directive::Define),
            "dword" => Self::Directive(Directive::DoubleWords),
            "endenum" => Self::Directive(Directive::EndEnum),
            "endmacro" | "endmac" => Self::Directive(Directive::EndMacro),
            "endproc" => Self::Directive(Directive::EndProc),
            "endrepeat" | "endrep" => Self::Directive(Directive::EndRepeat),
            "endscope" => Self::Directive(Directive::EndScope),
            "enum" => Self::Directive(Directive::Enum),
            "error" => Self::Directive(Directive::Error),
            "exitmacro" | "exitmac" => Self::Directive(Directive::ExitMacro),
            "export" => Self::Directive(Directive::Export),
            "exportzp" => Self::Directive(Directive::ExportZeroPage),
            "global" => Self::Directive(Directive::Global),
            "globalzp" => Self::Directive(Directive::GlobalZeroPage),
            "hibytes" => Self::Directive(Directive::HighBytes),
            "import" => Self::Directive(Directive::Import),
            "importzp" => Self::Directive(Directive::ImportZeroPage),
            "incbin" => Self::Directive(Directive::IncludeBinary),
            "include" => Self::Directive(Directive::Include),
            "local" => Self::Directive(Directive::Local),
            "lobytes" => Self::Directive(Directive::LowBytes),
            "macro" | "mac" => Self::Directive(Directive::Macro),
            "out" => Self::Directive(Directive::Out),
            "popseg" => Self::Directive(Directive::PopSegment),
            "proc" => Self::Directive(Directive::Proc),
            "pushseg" => Self::Directive(Directive::PushSegment),
            "rodata" => Self::Directive(Directive::ReadOnlyData),
            "repeat" => Self::Directive(Directive::Repeat),
            "res" => Self::Directive(Directive::Reserve),
            "scope" => Self::Directive(Directive::Scope),
            "segment" => Self::Directive(Directive::Segment),
            "warning" => Self::Directive(Directive::Warning),
            "word" | "addr" => Self::Directive(Directive::Words),
            "zeropage" => Self::Directive(Directive::ZeroPage),
            "blank" => Self::Function(Function::Blank),
            "defined" | "def" => Self::Function(Function::Defined),
            "hibyte" => Self::Function(Function::HighByte),
            "lobyte" => Self::Function(Function::LowByte),
            "bankbyte" => Self::Function(Function::BankByte),
            "max" => Self::Function(Function::Max),
            "min" => Self::Function(Function::Min),
            "strat" => Self::Function(Function::StringAt),
            "strlen" => Self::Function(Function::StringLength),
            "if" => Self::If(Condition::NonZero),
            "ifblank" => Self::If(Condition::Blank),
            "ifnblank" => Self::If(Condition::NotBlank),
            "ifdef" => Self::If(Condition::Defined),
            "ifndef" => Self::If(Condition::NotDefined),
            "elseif" => Self::ElseIf,
            "else" => Self::Else,
            "endif" => Self::EndIf,
            "set" => Self::Set,
            "paramcount" => Self::ParameterCount,
            "concat" => Self::Concat,
            "ident" => Self::Ident,
            "string" => Self::String,
            "bitand" => return Some(Kind::Operator(Binary::BitAnd)),
            "bitor" => return Some(Kind::Operator(Binary::BitOr)),
            "bitxor" => return Some(Kind::Operator(Binary::BitXor)),
            "and" => return Some(Kind::Operator(Binary::And)),
            "or" => return Some(Kind::Operator(Binary::Or)),
            "xor" => return Some(Kind::Operator(Binary::Xor)),
            "mod" => return Some(Kind::Operator(Binary::Modulo)),
            "shl" => return Some(Kind::Operator(Binary::ShiftLeft)),
            "shr" => return Some(Kind::Operator(Binary::ShiftRight)),
            "bitnot" => return Some(Kind::BitNot),
            "not" => return Some(Kind::Not),
            _ if is_in(UNSUPPORTED_CONDITIONS) => Self::If(Condition::Unsupported),
            _ if is_in(UNSUPPORTED) => Self::Unsupported,
            _ => return None,
        }))
    }
}

const UNSUPPORTED_CONDITIONS: &str =
    "ifconst ifnconst ifnref ifp02 ifp4510 ifp816 ifpc02 ifpsc02 ifref";

const UNSUPPORTED: &str = "
    a16 a8 addrsize asize autoimport bank bankbytes case charmap condes const constructor cpu dbg
    debuginfo definedmacro delmac delmacro destructor end endstruct endunion faraddr fatal feature
    fileopt fopt forceimport forceword hiword i16 i8 interruptor isize ismnem ismnemonic left
    linecont list listbytes localchar loword macpack match mid null org p02 p4510 p816 pagelen
    pagelength pc02 popcpu psc02 pushcpu ref referenced reloc right setcpu sizeof smart sprintf
    struct tag tcount time undef undefine union version xmatch";
