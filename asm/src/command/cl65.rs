//! The shim for cl65: hands each source to the shim for ca65, and the objects to that for ld65.
//!
//! As in cl65 2.19, a source is assembled with the flags that come before it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Outcome, ca65, flags, ld65, terminal};
use crate::diagnostics::Diagnostic;

const HELP: &str = "Stands in for cl65, for assembly source and the objects of dash-asm's ca65.

Usage: cl65 [OPTIONS] FILE...

  -c              Assemble, and do not link
  -o FILE         The file to write
  -t SYSTEM       nes or none
  -C CONFIG       The linker config
  -Wa A,B  -Wl A,B  More flags for ca65, and for ld65

cl65's other flags for assembling and linking work too. Its flags for C are ignored.
";

/// What a flag of cl65's is for.
#[derive(Clone, Copy)]
enum Use {
    /// It goes to ca65, or to ld65, under this name.
    Assembler(&'static str),
    Linker(&'static str),
    /// Its value is a list of flags, with commas between.
    AssemblerFlags,
    LinkerFlags,
    Output,
    Target,
    /// It is for the C compiler, or changes no byte.
    Ignored,
}

/// The flags that take a value. A short one may have it joined on, so it follows any longer one
/// that starts as it does.
const WITH_VALUE: [(&str, Use); 25] = [
    ("--asm-define", Use::Assembler("-D")),
    ("--asm-include-dir", Use::Assembler("-I")),
    ("--bin-include-dir", Use::Assembler("--bin-include-dir")),
    ("--cpu", Use::Assembler("--cpu")),
    ("--create-dep", Use::Assembler("--create-dep")),
    ("--create-full-dep", Use::Assembler("--create-full-dep")),
    ("--feature", Use::Assembler("--feature")),
    ("--list-bytes", Use::Assembler("--list-bytes")),
    ("-l --listing", Use::Assembler("-l")),
    ("-Wa --asm-args", Use::AssemblerFlags),
    ("-Wl --ld-args", Use::LinkerFlags),
    ("-mm --memory-model --color", Use::Ignored),
    ("-C --config", Use::Linker("-C")),
    ("--cfg-path", Use::Linker("--cfg-path")),
    ("-u --force-import", Use::Linker("-u")),
    ("-Ln", Use::Linker("-Ln")),
    ("-m --mapfile", Use::Linker("-m")),
    ("--obj", Use::Linker("--obj")),
    ("--obj-path", Use::Linker("--obj-path")),
    ("--start-addr", Use::Linker("-S")),
    ("-o", Use::Output),
    ("-t --target", Use::Target),
    ("-L --lib-path", Use::Ignored),
    (
        "-D -I -Wc -W --include-dir --cc-args --standard --codesize --register-space",
        Use::Ignored,
    ),
    (
        "--bss-name --code-name --data-name --rodata-name",
        Use::Ignored,
    ),
];

const IGNORED: &str = "-g --debug-info -d --debug -v --verbose -vm --no-target-lib --no-utf8 --warn-align-waste \
    -Cl --static-locals -j --signed-chars -r --register-vars -T --add-source --all-cdecl --check-stack";

struct Driver {
    assembler_words: Vec<OsString>,
    linker_words: Vec<OsString>,
    target: OsString,
    output: Option<OsString>,
    first_input: Option<PathBuf>,
    links: bool,
}

pub(super) fn run(words: Vec<OsString>) -> Outcome {
    if flags::shows_version("cl65", &words) {
        return Ok(());
    }
    if words.iter().any(|word| word == "-h" || word == "--help") {
        terminal::to_output(HELP);
        return Ok(());
    }
    let mut driver = Driver {
        assembler_words: Vec::new(),
        linker_words: Vec::new(),
        target: "c64".into(),
        output: None,
        first_input: None,
        links: true,
    };
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        match word.to_str().filter(|word| word.starts_with('-')) {
            Some(flag) => driver.flag(flag, &mut words)?,
            None => driver.file(word.into())?,
        }
    }
    driver.link()
}

impl Driver {
    fn flag(&mut self, flag: &str, rest: &mut impl Iterator<Item = OsString>) -> Outcome {
        match flag {
            "-c" => self.links = false,
            "--warnings-as-errors" => {
                self.assembler_words.push(flag.into());
                self.linker_words.push(flag.into());
            }
            _ if flag.starts_with("-O") || IGNORED.split(' ').any(|each| each == flag) => {}
            _ => {
                let (purpose, joined) = look_up(flag).ok_or_else(|| {
                    Diagnostic::cannot_run(format!("`{flag}` is not supported"))
                        .help("see `cl65 --help`")
                })?;
                let value = if joined.is_empty() {
                    rest.next()
                } else {
                    Some(joined.into())
                };
                let value = value
                    .ok_or_else(|| Diagnostic::cannot_run(format!("`{flag}` needs a value")))?;
                self.take_value(purpose, value);
            }
        }
        Ok(())
    }

    fn take_value(&mut self, purpose: Use, value: OsString) {
        let list = value.to_string_lossy().into_owned();
        let list = list
            .split(',')
            .filter(|word| !word.is_empty())
            .map(OsString::from);
        match purpose {
            Use::Assembler(name) => self.assembler_words.extend([name.into(), value]),
            Use::Linker(name) => self.linker_words.extend([name.into(), value]),
            Use::AssemblerFlags => self.assembler_words.extend(list),
            Use::LinkerFlags => self.linker_words.extend(list),
            Use::Output => self.output = Some(value),
            Use::Target => self.target = value,
            Use::Ignored => {}
        }
    }

    fn file(&mut self, path: PathBuf) -> Outcome {
        self.first_input.get_or_insert(path.clone());
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str().unwrap_or_default() {
            "s" | "asm" | "a65" => return self.assemble(&path),
            "o" | "obj" | "lib" | "a" => self.linker_words.push(path.into()),
            "c" => {
                return Err(Diagnostic::out_of_scope(format!(
                    "`{}` is C source, which",
                    path.display()
                ))
                .into());
            }
            _ => {
                let refusal =
                    Diagnostic::cannot_run(format!("cannot tell what `{}` is", path.display()));
                return Err(refusal
                    .help("a source ends in .s, .asm or .a65, and an object in .o")
                    .into());
            }
        }
        Ok(())
    }

    fn assemble(&mut self, source: &Path) -> Outcome {
        let object = match &self.output {
            Some(output) if !self.links => output.clone(),
            _ => source.with_extension("o").into(),
        };
        let mut words = self.assembler_words.clone();
        words.extend([
            "-t".into(),
            self.target.clone(),
            "-o".into(),
            object.clone(),
            source.into(),
        ]);
        self.linker_words.push(object);
        ca65::run(words)
    }

    fn link(mut self) -> Outcome {
        let Some(first_input) = self.first_input else {
            return Err(Diagnostic::cannot_run("no file is given")
                .help("see `cl65 --help`")
                .into());
        };
        if !self.links {
            return Ok(());
        }
        let output = self.output.unwrap_or(first_input.with_extension("").into());
        self.linker_words
            .extend(["-t".into(), self.target, "-o".into(), output]);
        ld65::run(self.linker_words)
    }
}

/// The use of a flag that takes a value, and as much of the value as is joined on.
fn look_up(flag: &str) -> Option<(Use, &str)> {
    WITH_VALUE.iter().find_map(|&(names, purpose)| {
        let joined = names.split(' ').find_map(|name| {
            flag.strip_prefix(name)
                .filter(|joined| joined.is_empty() || !name.starts_with("--"))
        });
        Some((purpose, joined?))
    })
}
