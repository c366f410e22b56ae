//! `grace/` stands alone: it is built here with nothing else of Dash in reach.

use std::fs;

use dash_checks::{Check, RandomPlay};
use framepump::{
    BareCpu, Buttons, Console, Frames, Grace, Memory, PowerOnRam, Region, Registers, Rom, Symbols,
    Ticks, audit, prove_window,
};

const FILES: [&str; 6] = [
    "tick.s",
    "damage.s",
    "stagger.s",
    "jump.s",
    "dash.s",
    "nudge.s",
];

const NO_GAME: &str = r#"
    .segment "HEADER"
    .byte "NES", $1A, 2, 1
    .segment "VECTORS"
    .segment "CHR"
    .segment "OAM"
"#;

fn read(path: &str) -> String {
    fs::read_to_string(dash_rom::workspace().join(path)).unwrap()
}

/// Builds modules from memory, with the example's files and `grace/` beside them.
fn build(modules: &[&str], tick_rate: i64) -> Check<Rom> {
    let mut build = dash_asm::Build::new("hop.cfg");
    for name in ["hop.cfg", "console.s"] {
        build.file(name, read(&format!("rom/example/{name}")));
    }
    for name in FILES
        .into_iter()
        .chain(["durations.inc", "state.inc", "globals.inc", "grace.s"])
    {
        build.file(
            format!("grace/{name}"),
            read(&format!("rom/code/grace/{name}")),
        );
    }
    for (number, module) in modules.iter().enumerate() {
        build
            .file(format!("{number}.s"), *module)
            .source(format!("{number}.s"));
    }
    let output = build.define("TICK_HZ", tick_rate).run().unwrap();
    assert_eq!(output.warnings(), [""; 0]);
    let symbols = Symbols::from_debug_info("hop.dbg", &output.debug_info("hop.nes"))?;
    Ok(Rom::new("hop.nes", output.bytes().to_vec(), symbols)?)
}

/// These files of routines, each on a page of its own, and no game.
pub(crate) fn alone(files: &[&str], tick_rate: i64) -> Check<BareCpu> {
    let mut main = format!(
        r#"{NO_GAME}
        .include "grace/durations.inc"
        .zeropage
        state_start:
        .include "grace/state.inc"
        state_end:
        .code
        code_start:
        "#
    );
    for file in files {
        main += &format!(".include \"grace/{file}\"\n.res 256 - (* - code_start) .mod 256\n");
    }
    Ok(BareCpu::new(&build(&[&main], tick_rate)?)?)
}

/// Calls each routine on seeded states, mostly small values, since those are what it branches on.
#[test]
fn each_routine_keeps_to_what_its_comment_states() -> Check {
    let mut cpu = alone(&FILES, 60)?;
    let state = cpu.symbols().address("state_start")?..cpu.symbols().address("state_end")?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut byte = || {
        if random.u8(..8) == 0 {
            random.u8(..)
        } else {
            random.u8(..5) / 2 * random.u8(1..4)
        }
    };
    let mut wrong = Vec::new();
    for source in FILES.map(|file| read(&format!("rom/code/grace/{file}"))) {
        for (comment, name) in routines(&source) {
            let field = |title| {
                comment
                    .lines()
                    .rev()
                    .find_map(|line| line.strip_prefix(title))
            };
            let changes = [
                field(";; Clobbers: ").expect(name),
                field(";; Out: ").unwrap_or(""),
            ]
            .join(" ");
            let may_change = |register| {
                changes
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| word == register)
            };
            let mut worst = 0;
            for _ in 0..20_000 {
                cpu.ram_mut()[..state.end.0.into()].fill_with(&mut byte);
                let given = Registers {
                    a: byte(),
                    x: byte(),
                    y: byte(),
                    carry: byte() == 0,
                };
                let returned = cpu.call_traced(name, given, |write| {
                    assert!(
                        state.contains(&write.address) || write.address.0 >> 8 == 1,
                        "{name}"
                    );
                })?;
                let after = returned.registers;
                for (register, is_kept) in [
                    ("A", after.a == given.a),
                    ("X", after.x == given.x),
                    ("Y", after.y == given.y),
                ] {
                    assert!(
                        is_kept || may_change(register),
                        "{name} clobbers {register}"
                    );
                }
                worst = worst.max(returned.cycles.0);
            }
            if field(";; Cycles: ") != Some(&worst.to_string()) {
                wrong.push(format!("{name} takes {worst} cycles at worst"));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
    Ok(())
}

/// Each `.proc`'s name, after the paragraph above it.
fn routines(source: &str) -> Vec<(&str, &str)> {
    let found = source
        .split("\n\n")
        .filter_map(|paragraph| paragraph.split_once(".proc "));
    let found =
        Vec::from_iter(found.map(|(comment, rest)| (comment, rest.lines().next().unwrap())));
    assert_eq!(found.len(), source.matches(".endproc").count());
    found
}

fn hop() -> Check<Console> {
    let rom = build(&[&read("rom/example/hop.s")], 60)?;
    let mut console = Console::new(&rom, Region::Ntsc, PowerOnRam::Seeded(1))?;
    console.watch(&["health", "hurt_timer", "square_x", "square_y"]);
    console.run(Frames(8), Buttons::NONE);
    Ok(console)
}

fn until_change(console: &mut Console, label: &str, buttons: Buttons) -> Check<Frames> {
    let before = console.peek(label);
    console.wait_until(label, Frames(300), buttons, |console| {
        console.peek(label) != before
    })
}

#[test]
fn the_example_has_the_coyote_time_that_it_asks_for() -> Check {
    let mut console = hop()?;
    until_change(&mut console, "standing", Buttons::LEFT)?;
    let report = prove_window(
        "coyote time",
        Ticks(9),
        &console,
        |mut copy, Ticks(delay)| {
            copy.run(Frames(delay), Buttons::NONE);
            copy.step(Buttons::A);
            Check::Ok(copy.peek("speed_y") >= 0x80)
        },
    )?;
    assert_eq!(report.fault(), None, "{report}");

    let sizes = [
        (Grace::Coyote, "COYOTE_TICKS"),
        (Grace::Protection, "PROTECT_TICKS"),
    ];
    let lines = audit(console.symbols(), Region::Ntsc.frames_per_second(), &sizes)?;
    assert!(lines.iter().all(|line| line.holds()));
    Ok(())
}

#[test]
fn in_the_example_lava_hurts_every_second_and_a_half_and_a_dash_delays_it() -> Check {
    let mut console = hop()?;
    until_change(&mut console, "health", Buttons::RIGHT)?;
    let x = console.peek("square_x");
    console.run(Frames(16), Buttons::NONE);
    assert_eq!(
        (console.peek("health"), console.peek("square_x")),
        (2, x - 12)
    );
    console.run(Frames(14), Buttons::RIGHT);
    assert_eq!(
        until_change(&mut console.clone(), "health", Buttons::NONE)?,
        Frames(90 - 30)
    );

    console.run(Frames(55), Buttons::NONE);
    assert_eq!(
        until_change(&mut console, "health", Buttons::B)?,
        Frames(13)
    );
    Ok(())
}

#[test]
fn in_the_example_a_fall_respawns_with_a_kept_jump() -> Check {
    let mut console = hop()?;
    assert_eq!(
        [(66, 155), (66, 163), (130, 163)].map(|(x, y)| console.picture().color_at(x, y)),
        [0x30, 0x1A, 0x16]
    );
    until_change(&mut console, "health", Buttons::LEFT)?;
    console.step(Buttons::A);
    assert_eq!(
        until_change(&mut console, "health", Buttons::NONE)?,
        Frames(12)
    );
    assert_eq!(
        ["health", "hurt_timer", "standing"].map(|label| console.peek(label)),
        [3, 90, 0]
    );
    Ok(())
}

#[test]
fn the_tutorial_quotes_the_example() {
    let (tutorial, example) = (
        read("docs/dash/grace-library.md"),
        read("rom/example/hop.s"),
    );
    let quotes = Vec::from_iter(tutorial.split("```asm\n").skip(1));
    assert!(quotes.len() >= 6);
    for quote in quotes {
        let (code, _) = quote.split_once("```").unwrap();
        assert!(example.contains(code), "hop.s no longer has:\n{code}");
    }
}

#[test]
fn it_can_be_put_in_a_scope_or_in_a_module_of_its_own() -> Check {
    let library = r#"
        PROTECT_MS = 500
        .include "grace/durations.inc"
        .zeropage
        .include "grace/state.inc"
        .code
        .include "grace/grace.s"
    "#;
    let game =
        |scope| format!("{NO_GAME}\n.code\ngame: jsr {scope}protect\nlda {scope}hurt_timer\nrts\n");
    let in_scope = library.replace("PROTECT_MS", "TICK_HZ = 60\nPROTECT_MS");
    let scoped = format!(
        ".scope grace\n{in_scope}\n.endscope\nhurt = 1\nduration = 2\n{}",
        game("grace::")
    );
    let [ours, theirs] = [game(""), library.to_owned()]
        .map(|code| format!(".include \"grace/globals.inc\"\n{code}"));
    for modules in [&[scoped.as_str()][..], &[&ours, &theirs]] {
        let returned = BareCpu::new(&build(modules, 60)?)?.call("game", Registers::default())?;
        assert_eq!(returned.registers.a, 30);
    }
    Ok(())
}

/// The digest is of the example as released at commit 2752eaa, built with that commit's `grace/`.
/// A game that uses nothing newer must play the same for good.
#[test]
fn the_example_plays_as_it_did_when_it_was_released() -> Check {
    let released = [
        "health",
        "hurt_timer",
        "freeze_timer",
        "kept_presses",
        "jump_buffer",
        "coyote_timer",
        "dash_timer",
        "dash_cooldown",
        "dash_spent",
        "knockback_timer",
        "square_x",
        "square_y",
        "speed_y",
    ];
    let rom = build(&[&read("rom/example/hop.s")], 60)?;
    let mut cpu = BareCpu::new(&rom)?;
    cpu.call("game_start", Registers::default())?;
    let mut digest = 0_u64;
    for buttons in RandomPlay::new(1).take(100_000) {
        let registers = Registers {
            a: (buttons - Buttons::UP).bits(),
            ..Registers::default()
        };
        cpu.call("game_tick", registers)?;
        for label in released {
            digest = digest
                .wrapping_mul(1_000_003)
                .wrapping_add(cpu.peek(label).into());
        }
    }
    assert_eq!(digest, 9_244_250_911_852_512_575);
    Ok(())
}
