//! A 6502 assembler and linker for ca65 source.
