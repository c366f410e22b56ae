//! Measures each window in each region, and prints the table.

use dash_checks::{
    Cart, Check, Machine, Measurement, Mode, Probe, Size, measure, probe_rooms, windows,
};
use framepump::{Buttons, Failure, Frames, Memory, Region, Ticks};
use rayon::prelude::*;
use xtask::say;

use super::strips::Strip;

const LABEL_WIDTH: usize = 28;
const CELL_WIDTH: usize = 16;
/// A whole number of turns of the 50 Hz cadence.
const RATE_SAMPLE: Frames = Frames(60);

pub(super) struct Row {
    pub(super) probe: &'static dyn Probe,
    intended: Ticks,
    /// In the order of `Region::ALL`.
    measured: Vec<Check<Measurement>>,
    /// From NTSC.
    pub(super) strip: Strip,
}

/// The ticks that each region's console really plays in a second.
pub(super) fn tick_rates(cart: &Cart) -> Check<Vec<f64>> {
    let cart = cart.with_room(probe_rooms::LEDGE)?;
    let rate = |region: Region| {
        let mut game = cart.start(Machine::Console(region), Mode::Normal)?;
        game.console().run(RATE_SAMPLE, Buttons::NONE);
        let seconds = f64::from(RATE_SAMPLE.0) / region.frames_per_second();
        Ok(f64::from(game.peek("room_clock")) / seconds)
    };
    Region::ALL.into_iter().map(rate).collect()
}

pub(super) fn measure_all(cart: &Cart) -> Check<Vec<Row>> {
    let row = |probe: &'static dyn Probe| {
        let intended = probe.size().intended(cart)?;
        let mut strip = Strip::new(intended);
        let ntsc = measure(cart, Machine::NTSC, probe, intended, |delay, game| {
            strip.add(delay, game)
        });
        let mut measured = vec![ntsc];
        measured.par_extend(
            [Region::Pal, Region::Dendy]
                .into_par_iter()
                .map(|region| measure(cart, Machine::Console(region), probe, intended, |_, _| {})),
        );
        Ok(Row {
            probe,
            intended,
            measured,
            strip,
        })
    };
    windows::ALL
        .into_par_iter()
        .with_max_len(1)
        .map(row)
        .collect()
}

pub(super) fn print(rows: &[Row], rates: &[f64]) {
    let regions = Region::ALL.map(|region| format!("{region:>CELL_WIDTH$}"));
    say!(
        "{:LABEL_WIDTH$}{:>CELL_WIDTH$}{}",
        "Windows, in ticks",
        "intended",
        regions.concat()
    );
    for row in rows {
        let cell = |width: Ticks, rate: f64| match row.probe.size() {
            Size::Pixels(_) => format!("{} px", width.0),
            Size::Milliseconds(_) => {
                format!("{} {:>6.1} ms", width.0, f64::from(width.0) / rate * 1000.0)
            }
        };
        let mut line = format!("  {:1$}", row.probe.label(), LABEL_WIDTH - 2);
        line += &format!("{:>CELL_WIDTH$}", cell(row.intended, 60.0));
        for (measured, &rate) in row.measured.iter().zip(rates) {
            let text = measured.as_ref().map_or("not measured".into(), |found| {
                cell(found.report.width(), rate)
            });
            line += &format!("{text:>CELL_WIDTH$}");
        }
        say!(
            "{line}  {}",
            if row.breach().is_some() {
                "BREACH"
            } else {
                "ok"
            }
        );
    }
}

impl Row {
    /// Whether NTSC found the window open at this delay.
    pub(super) fn accepts(&self, delay: Ticks) -> bool {
        (self.measured[0].as_ref()).is_ok_and(|ntsc| ntsc.report.accepted()[delay.0 as usize])
    }

    /// From the first region that has one: that is evidence enough.
    pub(super) fn breach(&self) -> Option<&Failure> {
        self.measured.iter().find_map(|measured| {
            measured
                .as_ref()
                .map_or_else(Some, |found| found.breach.as_ref())
        })
    }
}
