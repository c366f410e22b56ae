//! What both targets do with their input.

/// Builds, and asks for every text that describes the result. Any error is fine; a panic is not.
pub fn build(config: &[u8], source: &[u8]) {
    let mut build = dash_asm::Build::new("fuzz.cfg");
    build.file("fuzz.cfg", config);
    // A form feed starts another module, so that imports can meet exports.
    for (index, module) in source.splitn(3, |&byte| byte == 0x0C).enumerate() {
        let name = format!("{index}.s");
        build.file(&name, module).source(name);
    }
    if let Ok(output) = build.run() {
        std::hint::black_box((
            output.listing(),
            output.map(),
            output.vice_labels(),
            output.symbol_files("fuzz.nes"),
            output.pieces().count(),
        ));
    }
}
