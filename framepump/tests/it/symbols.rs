use framepump::{Address, Symbols};

use crate::{assert_error, rom};

/// In ld65's form: two modules that each have a `loop` and a `speed`, one `speed` being imported.
pub(crate) const TWO_MODULES: &str = r#"version	major=2,minor=0
info	csym=0,file=1,lib=0,line=0,mod=2,scope=3,seg=1,span=0,sym=8,type=0
file	id=0,name="one, two.s",size=1,mtime=0x0,mod=0
scope	id=0,name="",mod=0
scope	id=1,name="jump",mod=0,type=scope,size=9,parent=0,sym=0
scope	id=2,name="",mod=1
sym	id=0,name="jump",addrsize=absolute,size=9,scope=0,def=0,val=0x8000,seg=0,type=lab
sym	id=1,name="rise",addrsize=absolute,scope=1,def=0,val=0x8000,seg=0,type=lab
sym	id=2,name="@again",addrsize=absolute,parent=1,def=0,val=0x8004,seg=0,type=lab
sym	id=3,name="loop",addrsize=absolute,scope=0,def=0,val=0x8010,seg=0,type=lab
sym	id=4,name="loop",addrsize=absolute,scope=2,def=0,val=0x8020,seg=0,type=lab
sym	id=5,name="speed",addrsize=zeropage,scope=0,def=0,val=0x5,type=equ
sym	id=6,name="speed",addrsize=zeropage,scope=2,def=0,val=0x6,type=equ
sym	id=7,name="speed",addrsize=zeropage,scope=1,def=0,ref=1+2,type=imp,exp=5
"#;

#[test]
fn labels_and_constants_are_found_by_name() {
    let rom = rom();
    let symbols = rom.symbols();
    assert_eq!(symbols.address("reset").unwrap(), Address(0xC000));
    assert_eq!(
        symbols.address("tick::move").unwrap(),
        symbols.address("tick").unwrap() + 14
    );
    assert_eq!(symbols.value("SHIELD_FRAMES").unwrap(), 5);
    assert_eq!(symbols.value("BELOW_ZERO").unwrap(), -3);
    assert_error(symbols.address("BELOW_ZERO"), "is -3, not an address");
    assert_error(symbols.address("move"), "did you mean `tick::move`?");
    assert_error(
        symbols.address("shield_frames"),
        "did you mean `SHIELD_FRAMES`?",
    );
    assert_eq!(
        symbols.address("zzzzzz").unwrap_err().to_string(),
        "no symbol `zzzzzz`"
    );
}

#[test]
fn an_address_is_named_from_the_nearest_label() {
    let rom = rom();
    for (address, expected) in [
        (0, Some("pad")),
        (4, Some("loops+1")),
        (0xC003, Some("reset+3")),
        (0x2002, None),
    ] {
        assert_eq!(rom.symbols().name_of(Address(address)).as_deref(), expected);
    }
}

#[test]
fn names_from_several_modules_are_never_guessed() {
    let symbols = Symbols::from_debug_info("x.dbg", TWO_MODULES).unwrap();
    assert_eq!(symbols.value("jump::rise@again").unwrap(), 0x8004);
    assert_eq!(symbols.name_of(Address(0x8001)).unwrap(), "jump+1");
    assert_eq!(symbols.value("speed").unwrap(), 5);
    assert_error(
        symbols.value("loop"),
        "ambiguous: it is defined as $8010 and $8020",
    );
}

#[test]
fn bad_debug_info_names_its_line() {
    for (from, to, expected) in [
        ("version", "al", "x.dbg: not ld65 debug info"),
        ("major=2", "major=1", "x.dbg:1: version 1 is not supported"),
        ("sym=8", "sym=9", "x.dbg:2: promises 9 symbols but holds 8"),
        (
            "0x8010",
            "0x80z0",
            "x.dbg:10: `val` is `0x80z0`, not a number",
        ),
        (
            "scope=1,def=0,val",
            "scope=7,def=0,val",
            "x.dbg:8: scope 7 is not in the file",
        ),
        ("parent=0", "parent=1", "scope lies inside itself"),
    ] {
        assert_error(
            Symbols::from_debug_info("x.dbg", &TWO_MODULES.replace(from, to)),
            expected,
        );
    }
}
