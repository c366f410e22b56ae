//! The files for debuggers.

use crate::build_with;

fn symbol_file(name: &str) -> String {
    let config = r#"MEMORY {
        ZP: start = 0, size = $100, file = ""; HEADER: start = 0, size = 16, fill = yes;
        PRG: start = $8000, size = $8000, fill = yes; CHR: start = 0, size = $2000;
    } SEGMENTS {
        ZEROPAGE: load = ZP, type = zp; HEADER: load = HEADER; CODE: load = PRG;
        RODATA: load = PRG, start = $C000; DATA: load = CHR;
    }"#;
    let source = r#".segment "HEADER" / .byte "NES", $1A, 2, 1 / LIVES = 3 / PPUCTRL := $2000
        .zeropage / marker: / room: .res 1 / pointer: .res 2
        .macro wait / .local again / again: bne again / .endmacro
        .code / .proc main / nop / inner: wait / @cheap: rts / .endproc
        .rodata / table: .byte 1, 2 / .data / tiles: .byte 0"#;
    let files = build_with(config, &[source])
        .run()
        .unwrap()
        .symbol_files("game.nes");
    let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(
        names,
        [
            "game.dbg",
            "game.mlb",
            "game.nes.ram.nl",
            "game.nes.0.nl",
            "game.nes.1.nl"
        ]
    );
    files.into_iter().find(|file| file.0 == name).unwrap().1
}

#[test]
fn mesen_labels() {
    let expected = "NesInternalRam:0000:room:also marker\nNesInternalRam:0001-0002:pointer\nNesMemory:2000:PPUCTRL\n\
        NesPrgRom:0000:main\nNesPrgRom:0001:main_inner\nNesPrgRom:0003:main_again@cheap\nNesPrgRom:4000:table\n";
    assert_eq!(symbol_file("game.mlb"), expected);
}

#[test]
fn fceux_labels() {
    assert_eq!(
        symbol_file("game.nes.ram.nl"),
        "$0000#room#also marker\n$0001/2#pointer#\n$2000#PPUCTRL#\n"
    );
    assert_eq!(symbol_file("game.nes.1.nl"), "$C000#table#\n");
}

#[test]
fn debug_info_leads_from_lines_and_names_to_addresses() {
    let text = symbol_file("game.dbg");
    for expected in [
        "version\tmajor=2,minor=0\ninfo\tcsym=0,file=1,lib=0,",
        "file\tid=0,name=\"module0.s\",",
        "seg\tid=2,name=\"CODE\",start=0x008000,size=0x0004,addrsize=absolute,type=ro,oname=\"game.nes\",ooffs=16\n",
        // The branch belongs to its line in the macro, and to the call.
        "span\tid=4,seg=2,start=1,size=2\n",
        "file=0,line=11,type=2,count=1,span=4\n",
        "file=0,line=16,span=4\n",
        "scope\tid=1,name=\"main\",mod=0,type=scope,size=4,parent=0,sym=7,",
        "sym\tid=6,name=\"pointer\",addrsize=zeropage,size=2,scope=0,def=2,val=0x1,seg=0,type=lab\n",
        ",val=0x3,type=equ\n",
        // Only data has a type: `table` is an array of two bytes.
        "seg=3,start=0,size=2,type=2\n",
        "type\tid=2,val=\"800220\"\n",
    ] {
        assert!(text.contains(expected), "wanted {expected:?} in:\n{text}");
    }
}

/// Mesen finds what a name in its source view stands for by the lines that refer to it.
#[test]
fn debug_info_has_references_and_no_built_in_file() {
    let modules = [
        ".macpack generic / .importzp count / add count",
        ".export count / .zeropage / count: .res 1",
    ];
    let text = build_with(crate::CONFIG, &modules)
        .run()
        .unwrap()
        .debug_info("game.nes");
    for expected in [
        "file=2,",
        "line\tid=0,file=0,line=3,span=0+1\n",
        "name=\"module1.s\",size=37,mtime=0x00000000,mod=1\n",
        ",ref=0,val=0x10,",
    ] {
        assert!(text.contains(expected), "wanted {expected:?} in:\n{text}");
    }
}

#[test]
fn labels_follow_org_and_run_addresses() {
    let config = r#"MEMORY { ROM: start = $8000, size = $100; RAM: start = $300, size = $100, file = ""; }
        SEGMENTS { CODE: load = ROM; DATA: load = ROM, run = RAM; }"#;
    let output = build_with(
        config,
        &["nop / .org $C000 / fixed: nop / .reloc / .data / moved: nop"],
    )
    .run();
    assert_eq!(
        output.unwrap().symbol_files("game.nes")[1].1,
        "NesInternalRam:0300:moved\nNesPrgRom:0001:fixed\n"
    );
}

#[test]
fn each_byte_is_traced_to_its_file_and_a_macros_to_the_call() {
    let output = crate::build(".include \"part.s\" / twice / .zeropage / .res 3")
        .file("part.s", ".macro twice\nnop\nnop\n.endmacro\n.word 1")
        .run()
        .unwrap();
    let pieces = output.pieces().map(|piece| {
        let (file, area) = (piece.file.display(), piece.area);
        format!("{file} {area} {:X} {}", piece.start, piece.size)
    });
    let expected = [
        "module0.s ZP 10 1",
        "module0.s ZP 11 1",
        "part.s ROM 8000 2",
        "module0.s ROM 8002 1",
        "module0.s ROM 8003 1",
        "module0.s ZP 12 3",
    ];
    assert_eq!(Vec::from_iter(pieces), expected);
}

const WITH_A_BATTERY: [&str; 2] = [
    r#"MEMORY {
        ZP: start = 0, size = $100, file = ""; SAVE: start = $6000, size = $2000, file = "";
        HEADER: start = 0, size = 16, fill = yes; PRG: start = $8000, size = $4000, fill = yes;
    } SEGMENTS {
        ZEROPAGE: load = ZP, type = zp; BSS: load = SAVE, type = bss; HEADER: load = HEADER; CODE: load = PRG;
    }"#,
    r#".segment "HEADER" / .byte "NES", $1A, 1, 0, FLAGS / .bss / best: .res 2
        .zeropage / enemies: .res 8 / boss := enemies + 7 / after: .res 1
        .macro wait / .local again / again: bpl again / .endmacro
        .code / reset: / wait"#,
];

fn files_with_flags(flags: i64) -> Vec<(String, String)> {
    let [config, source] = WITH_A_BATTERY;
    let output = build_with(config, &[source]).define("FLAGS", flags).run();
    output.unwrap().symbol_files("game.nes")
}

/// Mesen lets a label delete any earlier one that it overlaps.
#[test]
fn mesen_is_left_with_the_array_and_the_real_label() {
    let files = files_with_flags(0x12);
    let expected = "NesInternalRam:0007:boss\nNesInternalRam:0000-0007:enemies:also boss at +7\n\
        NesInternalRam:0008:after\nNesSaveRam:0000-0001:best\nNesPrgRom:0000:reset\n";
    assert_eq!(files[1].1, expected);
    let place = |name| files[0].1.find(&format!("name=\"{name}")).unwrap();
    assert!(place("again@") < place("reset\"") && place("boss\"") < place("enemies\""));
}

#[test]
fn cartridge_ram_without_a_battery_is_work_ram() {
    assert!(
        files_with_flags(0x10)[1]
            .1
            .contains("NesWorkRam:0000-0001:best\n")
    );
}
