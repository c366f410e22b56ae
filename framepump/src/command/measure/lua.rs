//! The figures as a Lua test, which measures each one again at one event.

use std::path::Path;

use super::{Names, Subject, report::bounded};
use crate::{
    analyses::measure::{
        Measurement,
        figure::{Bound, Event, Method},
        height::Height,
    },
    buttons::Buttons,
    command::{Warnings, claims::Claims, file_stem, lua_text::lua_string},
    error::{Error, Result},
    files,
    formats::script::Script,
    units::Region,
};

const SIGNATURE: &str = "-- Written by `framepump measure`.";
const LONGEST_LINE: usize = 100;

pub(super) struct Test<'a> {
    pub(super) measurement: &'a Measurement,
    pub(super) names: &'a Names,
    /// Whether the way to each event is a movie beside the test, and not steps of input in it.
    pub(super) needs_movies: bool,
}

impl Test<'_> {
    /// Fails if the path has a file that `measure` did not write.
    pub(super) fn check_path(path: &Path) -> Result<()> {
        if path.is_file() && !files::read_text(path)?.starts_with(SIGNATURE) {
            return Err(Error::input(format!(
                "--test {} would replace a file that `framepump measure` did not write",
                path.display()
            )));
        }
        Ok(())
    }

    pub(super) fn write(
        &self,
        path: &Path,
        region: Region,
        claims: &mut Claims,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let mut parts = vec![self.heading()];
        let mut tests = Vec::new();
        for subject in Subject::ALL {
            let event = subject
                .figure(self.measurement)
                .as_ref()
                .ok()
                .map(|figure| &figure.example);
            let has_an_end =
                |event: &&Event| !matches!(event.method, Method::JumpBuffer { can_fly: true, .. });
            let Some(event) = event.filter(has_an_end) else {
                warnings.push(format!("--test: {} has no figure to pin", subject.title()));
                continue;
            };
            let title = format!("{} is {}", subject.title(), bounded(event.width));
            let (route, check) = (self.route(subject, event, path, claims)?, self.check(event));
            let options = format!("{{ region = \"{region}\" }}").to_lowercase();
            tests.push(format!(
                "test(\"{title}\", {options}, function(nes)\n  {route}\n  {check}\nend)\n"
            ));
            if matches!(subject, Subject::Coyote | Subject::JumpBuffer) {
                let climb = include_str!("climb.lua").to_owned();
                parts.extend((!parts.contains(&climb)).then_some(climb));
            }
            parts.push(subject.lua_function().to_owned());
        }
        if tests.is_empty() {
            return Err(Error::input(
                "--test: nothing was measured, so there is nothing to pin; run it without --test to see why",
            ));
        }
        parts.extend(tests);
        files::write(path, parts.join("\n").as_bytes())
    }

    fn heading(&self) -> String {
        let mut lines = vec![
            format!("{SIGNATURE} Each test plays to one event, and measures it again."),
            "-- Write it afresh when a level changes, or when a figure is meant to.\n".to_owned(),
        ];
        let mut constant =
            |name: &str, value: String| lines.push(format!("local {name} = {value}"));
        if let (Some(health), Ok(_)) = (&self.names.health, &self.measurement.protection) {
            constant("HEALTH", lua_string(&health.text));
        }
        if let (Some(y), Some(height)) = (&self.names.y, self.measurement.height) {
            let Height {
                unit, grows_upward, ..
            } = height;
            let high = self
                .names
                .y_high
                .as_deref()
                .map_or("nil".into(), lua_string);
            constant("Y, Y_HIGH", format!("{}, {high}", lua_string(&y.text)));
            constant("Y_PER_PIXEL", unit.to_string());
            constant("Y_GROWS_UPWARD", grows_upward.to_string());
            constant("JUMP", format!("\"{}\"", self.names.jump));
        }
        lines.join("\n") + "\n"
    }

    /// The statement that plays from power-on to the event.
    fn route(
        &self,
        subject: Subject,
        event: &Event,
        test: &Path,
        claims: &mut Claims,
    ) -> Result<String> {
        let movie = event.start.movie();
        if !self.needs_movies {
            let script = Script::of_pads(movie.frames().map(|input| input.pads));
            return Ok(format!("nes:play({})", steps(&script)));
        }
        let folder = test.parent().unwrap_or(Path::new(""));
        let stem = file_stem(&test.file_stem().unwrap_or_default().to_string_lossy());
        let stem = claims.free_stem(folder, &format!("{stem}-{}", subject.stem()), &["fm2"]);
        let name = format!("{stem}.fm2");
        movie.save(folder.join(&name))?;
        Ok(format!("nes:play_movie({})", lua_string(&name)))
    }

    /// The statements that measure the event, and compare.
    fn check(&self, event: &Event) -> String {
        let (width, inputs) = (event.width.frames.0, &event.inputs);
        let first = inputs.first().copied().unwrap_or_default();
        let call = match event.method {
            Method::Protection { drain } => {
                let script = Script::from_iter(inputs.iter().copied());
                format!("protection(nes, {}, {})", drain.0, steps(&script))
            }
            Method::Coyote { patience } => {
                let walk = inputs
                    .iter()
                    .take_while(|&&held| held != Buttons::NONE)
                    .count();
                let delays = width + u32::from(event.width.bound == Bound::Exact);
                let patience = patience.0;
                format!(
                    "coyote_time(nes, {{ direction = \"{first}\", walk = {walk}, patience = {patience}, delays = {delays} }})"
                )
            }
            Method::JumpBuffer {
                on_time, is_held, ..
            } => format!(
                "jump_buffer(nes, {{ direction = \"{first}\", on_time = {}, frames = {}, is_held = {is_held} }})",
                on_time.0,
                inputs.len()
            ),
            Method::InputLag { button } => format!("input_lag(nes, \"{button}\")"),
        };
        let mut lines = Vec::new();
        if let (Method::Coyote { .. } | Method::JumpBuffer { .. }, Some(height)) =
            (event.method, self.measurement.height)
        {
            let y = height.position.read(&event.start);
            lines.push(format!(
                "expect_eq(y(nes), {y}, \"Y at the end of the route\")"
            ));
        }
        lines.push(format!("local frames = {call}"));
        lines.push(format!(
            "expect_eq(frames, {width}, \"the frames measured\")"
        ));
        lines.join("\n  ")
    }
}

impl Subject {
    fn lua_function(self) -> &'static str {
        match self {
            Self::Protection => include_str!("protection.lua"),
            Self::Coyote => include_str!("coyote_time.lua"),
            Self::JumpBuffer => include_str!("jump_buffer.lua"),
            Self::InputLag => include_str!("input_lag.lua"),
        }
    }
}

/// A long script is wrapped.
fn steps(script: &Script) -> String {
    let mut lines = vec![String::new()];
    for step in script.to_string().split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + step.len() < LONGEST_LINE => *line += &format!(" {step}"),
            _ => lines.push(format!(" {step}")),
        }
    }
    match &lines[..] {
        [line] => format!("\"{}\"", line.trim()),
        _ => format!("[[\n   {}\n  ]]", lines.join("\n   ")),
    }
}
