//! Sends each directive to its parser.

use super::Assembler;
use super::linkage::Linkage;
use crate::diagnostics::{Diagnostic, Result, Severity};
use crate::program::{AddressSize, Encoding, TableKind, Unary};
use crate::settings::{Cpu, Feature};
use crate::syntax::Directive;

impl Assembler<'_> {
    pub(super) fn directive(&mut self, directive: Directive) -> Result<()> {
        match directive {
            Directive::Define | Directive::Undefine => self.advance_to_define()?,
            Directive::End => {}
            _ => self.advance()?,
        }
        const ZERO_PAGE: Option<AddressSize> = Some(AddressSize::ZeroPage);
        match directive {
            Directive::Byte => self.values(Encoding::Byte)?,
            Directive::Literal => self.literal_bytes()?,
            Directive::Word | Directive::Addr => self.values(Encoding::Word)?,
            Directive::Dbyt => self.values(Encoding::BigEndianWord)?,
            Directive::FarAddr => self.values(Encoding::FarAddress)?,
            Directive::Dword => self.values(Encoding::DoubleWord)?,
            Directive::LoBytes => self.bytes_of_values(Unary::LowByte)?,
            Directive::HiBytes => self.bytes_of_values(Unary::HighByte)?,
            Directive::BankBytes => self.bytes_of_values(Unary::BankByte)?,
            Directive::Asciiz => self.zero_ended_string()?,
            Directive::Res => self.reserve()?,
            Directive::Tag => self.reserve_structs()?,
            Directive::Align => self.align()?,

            Directive::IncBin => self.include_binary()?,
            Directive::Include => self.include()?,
            Directive::MacPack => self.macro_pack()?,
            Directive::End => self.end_input(),

            Directive::Segment => self.segment()?,
            Directive::Code => self.standard_segment("CODE"),
            Directive::RoData => self.standard_segment("RODATA"),
            Directive::Data => self.standard_segment("DATA"),
            Directive::Bss => self.standard_segment("BSS"),
            Directive::ZeroPage => self.standard_segment("ZEROPAGE"),
            Directive::Null => self.standard_segment("NULL"),
            Directive::PushSeg => self.push_segment(),
            Directive::PopSeg => self.pop_segment()?,
            Directive::Org => self.fix_address()?,
            Directive::Reloc => self.free_address(),

            Directive::Proc => self.open_proc()?,
            Directive::Scope => self.open_plain_scope()?,
            Directive::EndProc | Directive::EndScope => self.end_scope(directive)?,
            Directive::Enum => self.enumeration()?,
            Directive::Struct | Directive::Union => drop(self.structure(directive, 0)?),

            Directive::Import => self.declare(Linkage::Import, None)?,
            Directive::ImportZp => self.declare(Linkage::Import, ZERO_PAGE)?,
            Directive::ForceImport => self.declare(Linkage::ForcedImport, None)?,
            Directive::Export | Directive::ExportZp => self.declare(Linkage::Export, None)?,
            Directive::Global => self.declare(Linkage::Global, None)?,
            Directive::GlobalZp => self.declare(Linkage::Global, ZERO_PAGE)?,
            Directive::ReferTo => drop(self.symbol_reference()?),
            Directive::Condes => self.table_entry(None)?,
            Directive::Constructor => self.table_entry(Some(TableKind::CONSTRUCTOR))?,
            Directive::Destructor => self.table_entry(Some(TableKind::DESTRUCTOR))?,
            Directive::Interruptor => self.table_entry(Some(TableKind::INTERRUPTOR))?,

            Directive::Macro => self.store_macro()?,
            Directive::Define => self.store_define()?,
            Directive::DelMacro | Directive::Undefine => self.delete_macro(directive)?,
            Directive::Repeat => self.repeat()?,
            Directive::ExitMacro => self.exit_macro()?,

            Directive::Feature => self.list(Self::feature)?,
            Directive::SetCpu => self.set_cpu()?,
            Directive::P02 => self.switches.cpu = Cpu::Official,
            Directive::P02X => self.switches.cpu = Cpu::Unofficial,
            Directive::PushCpu => self.switches.pushed_cpus.push(self.switches.cpu),
            Directive::PopCpu => self.pop_cpu()?,
            Directive::CharMap => self.map_character()?,
            Directive::PushCharMap => self.push_character_map()?,
            Directive::PopCharMap => self.pop_character_map()?,
            Directive::LocalChar => self.set_cheap_prefix()?,
            Directive::Case => self.switches.dialect.ignores_case = !self.on_or_off()?,
            Directive::LineCont => self.switch_feature(Feature::LineContinuations)?,
            Directive::AutoImport => self.switches.imports_the_undefined = self.on_or_off()?,

            Directive::Assert => self.assertion()?,
            Directive::Fatal => return Err(self.message(Severity::Error)?.into_fatal()),
            Directive::Error => self.print(Severity::Error)?,
            Directive::Warning => self.print(Severity::Warning)?,
            Directive::Out => self.print(Severity::Note)?,

            Directive::List => self.switch_listing()?,
            Directive::ListBytes => self.lister.style.bytes = self.count_or_unlimited(4..=255)?,
            Directive::PageLength => {
                self.lister.style.page_length = self.count_or_unlimited(32..=127)?
            }

            // These shape ca65's object files, or its code for the 65816.
            Directive::DebugInfo | Directive::Smart => drop(self.on_or_off()?),
            Directive::Dbg | Directive::FileOpt => self.skip_rest_of_line()?,

            Directive::EndMacro | Directive::Local => return Err(self.stray(".macro")),
            Directive::EndRepeat => return Err(self.stray(".repeat")),
            Directive::EndEnum => return Err(self.stray(".enum")),
            Directive::EndStruct => return Err(self.stray(".struct")),
            Directive::EndUnion => return Err(self.stray(".union")),
        }
        Ok(())
    }

    /// The error for a directive that belongs after `opener`.
    pub(super) fn stray(&self, opener: &str) -> Diagnostic {
        let message = format!("`{}` has no `{opener}`", self.text_at(self.statement_place));
        Diagnostic::error(self.statement_place, message)
    }
}
