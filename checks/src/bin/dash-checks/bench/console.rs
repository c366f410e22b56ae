//! The speed of framepump's console on one core, beside other emulators on the same input.

use std::{hint::black_box, path::PathBuf};

use anyhow::{Result, ensure};
use framepump::{Console, PowerOnRam, Region};
use xtask::{output, say};

use super::{
    core_name,
    games::{self, Game, MOVIE},
};

/// The best of these counts, since other work on the machine only ever slows a run.
const ROUNDS: usize = 3;
/// A test plays the movie this often, so that starting the command is a small part of its time.
const PLAYS: u32 = 5;
/// Nearly every game writes this once a frame, to begin the sprites' DMA.
const HOOK: &str = "nes:on_write(0x4014, function() end)";

/// In frames a second.
struct Speeds {
    nestopia: f64,
    /// With no picture or sound. `None` for one that refuses the game.
    others: Vec<Option<f64>>,
    test: f64,
    /// The same with a hook on the writes to one byte.
    hooked: f64,
    drawn: f64,
    lint: f64,
}

/// Nestopia is the first of the cores.
pub(super) fn run(cores: &[PathBuf], other_roms: &[PathBuf]) -> Result<()> {
    let games = games::all(other_roms)?;
    let others = Vec::from_iter(cores[1..].iter().map(|core| core_name(core)));
    say!(
        "Frames a second on one core, and ratios. Nestopia makes picture and sound, and other cores are told not to."
    );
    let mut titles = Vec::from(["Nestopia", "test", "hooked", "drawn", "lint"].map(String::from));
    titles.extend(others.iter().cloned());
    titles.extend(["test", "hooked", "drawn", "lint"].map(|what| format!("{what}/Nest.")));
    titles.extend(others.iter().map(|core| format!("test/{core:.6}")));
    print_row("", titles);

    let mut all_ratios = Vec::new();
    for game in games {
        let game = game?;
        let Speeds {
            nestopia,
            others,
            test,
            hooked,
            drawn,
            lint,
        } = measure(&game, cores)?;
        let rates = [nestopia, test, hooked, drawn, lint]
            .map(Some)
            .into_iter()
            .chain(others.iter().copied());
        let mut ratios = Vec::from([test, hooked, drawn, lint].map(|rate| Some(rate / nestopia)));
        ratios.extend(others.iter().map(|&other| Some(test / other?)));
        print_row(
            &game.name,
            rates
                .map(|rate| cell(rate, 0))
                .chain(ratios.iter().map(|&ratio| cell(ratio, 2))),
        );
        all_ratios.push(ratios);
    }
    let means = (0..all_ratios[0].len()).map(|column| {
        let logs = Vec::from_iter(
            all_ratios
                .iter()
                .filter_map(|ratios| ratios[column])
                .map(f64::ln),
        );
        cell(
            (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp()),
            2,
        )
    });
    print_row(
        "geometric mean",
        vec![String::new(); 5 + others.len()]
            .into_iter()
            .chain(means),
    );
    Ok(())
}

fn measure(game: &Game, cores: &[PathBuf]) -> Result<Speeds> {
    let mut best = Speeds {
        nestopia: 0.0,
        others: vec![None; cores.len() - 1],
        test: 0.0,
        hooked: 0.0,
        drawn: 0.0,
        lint: 0.0,
    };
    let keep = |best: &mut f64, speed: f64| *best = best.max(speed);
    for _ in 0..ROUNDS {
        keep(&mut best.nestopia, game.speed_of(game.start(&cores[0])?)?);
        for (best, core) in best.others.iter_mut().zip(&cores[1..]) {
            if let Ok(core) = game.start(core) {
                keep(best.get_or_insert(0.0), game.speed_of(core.blind())?);
            }
        }
        keep(&mut best.test, test_speed(game, "", PLAYS)?);
        keep(&mut best.hooked, test_speed(game, HOOK, 1)?);
        keep(&mut best.drawn, game.speed(|| draw_and_hear(game))?);
        keep(
            &mut best.lint,
            game.speed(|| {
                let flags = ["--out".as_ref(), game.folder.as_ref()];
                game.report_of("lint", &flags).map(drop)
            })?,
        );
    }
    Ok(best)
}

/// Of a Lua test that does `first`, and then plays the movie so often.
fn test_speed(game: &Game, first: &str, plays: u32) -> Result<f64> {
    let script = game.folder.join("play_test.lua");
    let test = format!(
        "test('plays', function(nes) {first} for _ = 1, {plays} do nes:play_movie('{MOVIE}') end end)\n"
    );
    output::write(&script, test.as_bytes())?;
    let one_play = game.speed(|| {
        let report = game.report_of(
            "test",
            &[script.as_ref(), "--out".as_ref(), game.folder.as_ref()],
        )?;
        ensure!(
            report["passed"] == 1,
            "the test of {} did not pass: {report}",
            game.name
        );
        Ok(())
    })?;
    Ok(one_play * f64::from(plays))
}

fn draw_and_hear(game: &Game) -> Result<()> {
    let mut console = Console::new(&game.rom, Region::Ntsc, PowerOnRam::Zeros)?;
    for &buttons in game.movie.inputs() {
        console.try_step(buttons)?;
        black_box((console.picture(), console.sound()));
    }
    Ok(())
}

fn cell(number: Option<f64>, decimals: usize) -> String {
    number.map_or("refuses".into(), |number| format!("{number:.decimals$}"))
}

fn print_row(title: &str, cells: impl IntoIterator<Item = String>) {
    say!(
        "  {title:20}{}",
        String::from_iter(cells.into_iter().map(|cell| format!("{cell:>13}")))
    );
}
