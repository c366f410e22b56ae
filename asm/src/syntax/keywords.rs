//! Every word of ca65 that starts with a dot. A variant is spelt as its word is.

use strum::{EnumString, VariantNames};

use super::Kind;
use crate::program::Binary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Directive(Directive),
    Function(Function),
    TokenFunction(TokenFunction),
    Variable(Variable),
    If(Condition),
    ElseIf,
    Else,
    EndIf,
    Set,
    ParamCount,
    /// A directive that chooses another CPU, or that only another has.
    OtherCpu,
}

/// A keyword that starts a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Directive {
    Addr,
    Align,
    Asciiz,
    Assert,
    AutoImport,
    BankBytes,
    Bss,
    Byte,
    Case,
    CharMap,
    Code,
    Condes,
    Constructor,
    Data,
    Dbg,
    Dbyt,
    DebugInfo,
    Define,
    DelMacro,
    Destructor,
    Dword,
    End,
    EndEnum,
    EndMacro,
    EndProc,
    EndRepeat,
    EndScope,
    EndStruct,
    EndUnion,
    Enum,
    Error,
    ExitMacro,
    Export,
    ExportZp,
    FarAddr,
    Fatal,
    Feature,
    FileOpt,
    ForceImport,
    Global,
    GlobalZp,
    HiBytes,
    Import,
    ImportZp,
    IncBin,
    Include,
    Interruptor,
    LineCont,
    List,
    ListBytes,
    Literal,
    LoBytes,
    Local,
    LocalChar,
    MacPack,
    Macro,
    Null,
    Org,
    Out,
    P02,
    P02X,
    PageLength,
    PopCharMap,
    PopCpu,
    PopSeg,
    Proc,
    PushCharMap,
    PushCpu,
    PushSeg,
    ReferTo,
    Reloc,
    Repeat,
    Res,
    RoData,
    Scope,
    Segment,
    SetCpu,
    Smart,
    Struct,
    Tag,
    Undefine,
    Union,
    Warning,
    Word,
    ZeroPage,
}

/// A keyword that takes arguments and gives a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Function {
    AddrSize,
    Bank,
    BankByte,
    Blank,
    Capability,
    Const,
    Defined,
    DefinedMacro,
    HiByte,
    HiWord,
    IsMnemonic,
    LoByte,
    LoWord,
    Match,
    Max,
    Min,
    Referenced,
    SizeOf,
    StrAt,
    StrLen,
    TCount,
    XMatch,
}

/// A keyword that takes arguments and gives tokens, wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum TokenFunction {
    Concat,
    Ident,
    Left,
    Mid,
    Right,
    Sprintf,
    String,
}

/// A keyword that stands for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Variable {
    ASize,
    Cpu,
    ISize,
    Time,
    Version,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Condition {
    If,
    IfBlank,
    IfConst,
    IfDef,
    IfNBlank,
    IfNConst,
    IfNDef,
    IfNRef,
    IfP02,
    IfP02X,
    /// It stands for the test for any other CPU.
    IfP816,
    IfRef,
}

const OTHERS: [(&str, Kind); 16] = [
    ("else", Kind::Keyword(Keyword::Else)),
    ("elseif", Kind::Keyword(Keyword::ElseIf)),
    ("endif", Kind::Keyword(Keyword::EndIf)),
    ("paramcount", Kind::Keyword(Keyword::ParamCount)),
    ("set", Kind::Keyword(Keyword::Set)),
    ("and", Kind::Operator(Binary::And)),
    ("bitand", Kind::Operator(Binary::BitAnd)),
    ("bitor", Kind::Operator(Binary::BitOr)),
    ("bitxor", Kind::Operator(Binary::BitXor)),
    ("mod", Kind::Operator(Binary::Modulo)),
    ("or", Kind::Operator(Binary::Or)),
    ("shl", Kind::Operator(Binary::ShiftLeft)),
    ("shr", Kind::Operator(Binary::ShiftRight)),
    ("xor", Kind::Operator(Binary::Xor)),
    ("bitnot", Kind::BitNot),
    ("not", Kind::Not),
];

impl Keyword {
    /// Whether it opens, divides or ends a conditional.
    pub(crate) fn is_conditional(self) -> bool {
        matches!(self, Self::If(_) | Self::ElseIf | Self::Else | Self::EndIf)
    }

    /// Takes a word in lower case, without its dot.
    pub(super) fn find(word: &str) -> Option<Kind> {
        let word = match word {
            "byt" => "byte",
            "cap" => "capability",
            "def" => "defined",
            "delmac" => "delmacro",
            "endmac" => "endmacro",
            "endrep" => "endrepeat",
            "exitmac" => "exitmacro",
            "fopt" => "fileopt",
            "ifp4510" | "ifp45gs02" | "ifp6280" | "ifpc02" | "ifpce02" | "ifpdtv" | "ifpm740"
            | "ifpsc02" | "ifpsweet16" | "ifpwc02" => "ifp816",
            "ismnem" => "ismnemonic",
            "mac" => "macro",
            "pagelen" => "pagelength",
            "ref" => "referenced",
            "refto" => "referto",
            "undef" => "undefine",
            "a8" | "a16" | "i8" | "i16" | "p4510" | "p45gs02" | "p6280" | "p816" | "pc02"
            | "pce02" | "pdtv" | "pm740" | "psc02" | "psweet16" | "pwc02" => {
                return Some(Kind::Keyword(Self::OtherCpu));
            }
            _ => word,
        };
        let keyword = (word.parse().map(Self::Directive))
            .or_else(|_| word.parse().map(Self::Function))
            .or_else(|_| word.parse().map(Self::TokenFunction))
            .or_else(|_| word.parse().map(Self::Variable))
            .or_else(|_| word.parse().map(Self::If));
        let other = || {
            OTHERS
                .iter()
                .find(|&&(each, _)| each == word)
                .map(|&(_, kind)| kind)
        };
        keyword.ok().map(Kind::Keyword).or_else(other)
    }

    /// Every word in its long form, with its dot.
    pub(crate) fn spellings() -> impl Iterator<Item = String> {
        let lists = [
            Directive::VARIANTS,
            Function::VARIANTS,
            TokenFunction::VARIANTS,
            Variable::VARIANTS,
            Condition::VARIANTS,
        ];
        let words = lists
            .into_iter()
            .flatten()
            .copied()
            .chain(OTHERS.map(|(word, _)| word));
        words.map(|word| format!(".{word}"))
    }
}
