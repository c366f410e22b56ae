//! No input to any parser makes the command panic, and each refusal names what it refuses.

use proptest::prelude::*;

use super::{Project, input_files::SYMBOL_FILES};
use crate::{ASSEMBLED, formats::damaged, seeded};

/// In this process, which is quicker, and where a panic shows.
fn run(project: &Project, command: &str, flags: &[&str], name: &str) -> Result<(), TestCaseError> {
    let rom = project.path("game.nes");
    let arguments = ["framepump", command, rom.to_str().unwrap()];
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let code = framepump::run_command(arguments.iter().chain(flags), &mut out, &mut err);
    let err = String::from_utf8(err).unwrap();
    prop_assert!(code < 2 || err.contains(name), "{err}");
    prop_assert!(
        !String::from_utf8(out)
            .unwrap()
            .contains("framepump itself failed")
    );
    Ok(())
}

fn symbol_file() -> impl Strategy<Value = (&'static str, String)> {
    let files = SYMBOL_FILES.into_iter().chain([
        ("game.nes.0.nl", "$C000#reset#\n"),
        ("other.dbg", &*ASSEMBLED.1),
    ]);
    let files = proptest::sample::select(Vec::from_iter(files));
    files.prop_flat_map(|(name, text)| (Just(name), damaged(text.to_owned())))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..seeded() })]

    #[test]
    fn headers(tail in any::<[u8; 12]>(), mask in any::<[u8; 12]>(), cut in 0..40_000_usize) {
        let mut rom = ASSEMBLED.0.clone();
        // Most changes spare the sizes, so that the rest is reached.
        for (index, (bits, mask)) in tail.into_iter().zip(mask).enumerate().skip(if cut % 4 == 0 { 0 } else { 2 }) {
            rom[4 + index] ^= if mask < 128 { bits } else { 0 };
        }
        rom.truncate(cut.max(cut % 3 * 40_000));
        run(&Project::with(&rom, &ASSEMBLED.1), "run", &["--frames=2"], "game.nes")?;
    }

    #[test]
    fn symbols((name, text) in symbol_file()) {
        let project = Project::new();
        project.write(name, text);
        run(&project, "profile", &["--frames=1", "--symbols", project.path(name).to_str().unwrap()], name)?;
    }

    #[test]
    fn places(text in damaged("square_x + $10".into())) {
        run(&Project::new(), "run", &["--frames=1", &format!("--watch={text}")], "--watch")?;
    }

    #[test]
    fn conditions(text in damaged("not ([pad + 1] * 2 - #BELOW_ZERO >= 0x10 and $02 & %11) || shield".into())) {
        // The missing movie stops it once the condition is read.
        run(&Project::new(), "hunt", &[&format!("--never={text}"), "--movie=never.fm2"], "never")?;
    }

    #[test]
    fn allowances(text in damaged("uninit-read:game.s:12".into())) {
        let project = Project::with(&ASSEMBLED.0[..99], "");
        run(&project, "lint", &[&format!("--allow={text}")], "--allow")?;
    }

    #[test]
    fn lua(text in damaged("test('a', { seed = 1 }, function(nes) nes:write('pad', { nes.word[16] }) nes:text({ [9] = 'ab' }) end)".into())) {
        let project = Project::new();
        project.write("t.lua", text);
        let [script, out] = ["t.lua", "out"].map(|name| project.path(name).to_str().unwrap().to_owned());
        run(&project, "test", &[&script, "--out", &out], "t.lua")?;
    }
}
