//! The game that is being played, which outlives any page.

use serde_json::{Value, json};
use tungstenite::Message;

use super::{
    Args,
    builds::Lookout,
    marker::Marker,
    protocol::{self, MOST_WATCHED, Request},
    recorded_test,
    save_file::SaveFile,
};
use crate::{
    analyses::{
        game::Game,
        timeline::{Timeline, plot::Look},
        why::MemoryWrite,
    },
    buttons::Buttons,
    command::Warnings,
    error::{Error, Result},
    files,
    formats::{
        movie::{Input, Movie, Restart},
        palette::{PIXEL_VALUES, rgb},
        place::{self, Place},
    },
    machines::console::{Console, SAMPLE_RATE},
    memory_map::PRG_START,
    units::Frames,
};

pub(super) struct Session<'a> {
    args: &'a Args,
    timeline: Timeline,
    /// The places that the user has asked to watch.
    wanted: Vec<String>,
    marker: Marker,
    /// There is none for a run that began from any other battery.
    save_file: Option<SaveFile>,
    rom_files: Lookout,
    build_errors: Lookout,
    problems: Problems,
}

/// Each stands until its cause is mended.
#[derive(Clone, Default, PartialEq)]
struct Problems {
    of_the_build: Option<String>,
    of_the_rom: Option<String>,
    of_the_save: Option<String>,
}

impl<'a> Session<'a> {
    pub(super) fn open(args: &'a Args, warnings: &mut Warnings) -> Result<Self> {
        let rom_files = Lookout::new(args.game.built_files());
        let game = args.game.open(warnings)?;
        let (save_file, run) = match &args.movie {
            Some(path) => (None, game.open_movie(path, warnings)?.without_stop()),
            None => blank_run(args, &game)?,
        };
        let mut timeline = Timeline::new(game, run)?;
        match args.frame.map(Frames) {
            Some(frame) if frame > timeline.length() => {
                let length = timeline.length();
                return Err(Error::input(format!(
                    "--frame is {}, and the movie has {length}",
                    frame.0
                )));
            }
            Some(frame) => timeline.seek(frame),
            None => {}
        }
        let mut session = Self {
            args,
            timeline,
            wanted: Vec::new(),
            marker: Marker::default(),
            save_file,
            rom_files,
            build_errors: Lookout::new(args.build_errors.clone()),
            problems: Problems::default(),
        };
        session.read_build_errors();
        Ok(session)
    }

    pub(super) fn length(&self) -> Frames {
        self.timeline.length()
    }

    /// What a page is told first.
    pub(super) fn greeting(&self) -> [Message; 2] {
        [self.game_event(false), self.problems.notice()]
    }

    pub(super) fn answer(&mut self, request: &str) -> Message {
        let request = serde_json::from_str(request)
            .map_err(|cause| Error::input(format!("the request is malformed: {cause}")));
        (request.and_then(|request| self.serve(request)))
            .unwrap_or_else(|cause| protocol::error(&cause))
    }

    /// Follows the build and writes the save. Gives what the page must be told.
    pub(super) fn look_around(&mut self) -> Vec<Message> {
        let (before, mut events) = (self.problems.clone(), Vec::new());
        if self
            .build_errors
            .has_news(|| self.args.build_errors.clone())
        {
            self.read_build_errors();
        }
        if self.rom_files.has_news(|| self.args.game.built_files()) {
            self.problems.of_the_rom = match self.reload() {
                Ok(warnings) => {
                    events.push(self.game_event(true));
                    Some(warnings.join("\n")).filter(|text| !text.is_empty())
                }
                Err(cause) => Some(format!("{cause}\nThe last good ROM plays on.")),
            };
        }
        if let Some(file) = self.save_file.as_mut().filter(|file| file.is_due()) {
            self.problems.of_the_save = file.write().err().map(|cause| cause.to_string());
        }
        events.extend((self.problems != before).then(|| self.problems.notice()));
        events
    }

    pub(super) fn close(&mut self) -> Result<()> {
        self.save_file.iter_mut().try_for_each(SaveFile::write)
    }

    fn serve(&mut self, request: Request) -> Result<Message> {
        let has_sound = match request {
            Request::Play { pads, reset } => {
                self.marker.forget_after(self.timeline.frame());
                self.timeline.play(Input {
                    pads: pads.map(Buttons::from_bits),
                    restart: reset.then_some(Restart::Reset),
                })?;
                (self.save_file.iter_mut()).for_each(|file| file.note(self.timeline.console()));
                true
            }
            Request::Replay => self.timeline.replay(),
            Request::Seek { frame } => {
                self.timeline.seek(Frames(frame));
                false
            }
            Request::Branch { index } => {
                self.timeline.take_branch(index)?;
                // Its end was live play once, and the save of the run that is given up must not outlast it.
                (self.save_file.iter_mut()).for_each(|file| file.note(self.timeline.console()));
                self.marker.forget_after(Frames(0));
                false
            }
            Request::Watch { places } => return self.watch(&places).map(protocol::ok),
            Request::Timeline { columns } => {
                self.marker.collect()?;
                let Marker { marks, marked, .. } = &self.marker;
                return Ok(protocol::ok(protocol::timeline(
                    &self.timeline,
                    columns,
                    marks,
                    *marked,
                )));
            }
            Request::Mark => {
                self.marker.begin(&self.timeline);
                return Ok(protocol::ok(Value::Null));
            }
            Request::Why { place, frame, look } => {
                return self.why(&place, Frames(frame), look).map(protocol::ok);
            }
            Request::SaveTest(request) => {
                // The movie that is open may be replaced, since the user is asked and it has been read.
                let claims = self.args.game.claims(self.timeline.game());
                let saved =
                    recorded_test::save(&request, self.timeline.console(), self.args, claims);
                return saved.map(protocol::ok);
            }
        };
        Ok(protocol::frame(&self.timeline, has_sound))
    }

    fn watch(&mut self, names: &[String]) -> Result<Value> {
        if names.len() > MOST_WATCHED {
            return Err(Error::input(format!(
                "at most {MOST_WATCHED} places can be watched"
            )));
        }
        let places = names.iter().map(|name| self.place(name));
        self.timeline.watch(places.collect::<Result<_>>()?);
        self.wanted = names.to_vec();
        Ok(Value::Null)
    }

    fn place(&self, name: &str) -> Result<(Place, String)> {
        let place = place::parse(name, self.timeline.game().rom.symbols())?;
        Ok((
            place::not_a_mirror(place::in_memory(place)?)?,
            name.to_owned(),
        ))
    }

    fn why(&self, name: &str, from: Frames, look: Look) -> Result<Value> {
        let plot = self.timeline.plots().iter().find(|plot| plot.name == name);
        let plot =
            plot.ok_or_else(|| Error::input(format!("{} is not watched", files::quote(name))))?;
        Ok(plot.change(from, look).map_or(Value::Null, |frame| {
            let in_words = |write: &MemoryWrite| format!("{} {}", write.change(), write.cause());
            let writes = self.timeline.changes_on(frame, plot.place);
            json!({ "frame": frame.0, "writes": Vec::from_iter(writes.iter().map(in_words)) })
        }))
    }

    /// A label that the new build lacks is not watched, until a build has it again.
    fn reload(&mut self) -> Result<Warnings> {
        let mut warnings = Warnings::new();
        let game = self.args.game.open(&mut warnings)?;
        let battery_size = |console: &Console| console.battery().map(<[u8]>::len);
        if battery_size(&game.power_on(None)?) != battery_size(self.timeline.console()) {
            return Err(Error::input(
                "the new ROM saves games in another way, so start the command again to play it",
            ));
        }
        self.timeline.change_game(game)?;
        self.marker.forget_after(Frames(0));
        let places = self.wanted.iter().filter_map(|name| self.place(name).ok());
        self.timeline.watch(places.collect());
        Ok(warnings)
    }

    fn read_build_errors(&mut self) {
        let text = (self.args.build_errors.as_deref()).and_then(|path| files::read_text(path).ok());
        self.problems.of_the_build = text.filter(|text| !text.trim().is_empty());
    }

    fn watched(&self) -> Vec<String> {
        Vec::from_iter(self.timeline.plots().iter().map(|plot| plot.name.clone()))
    }

    fn game_event(&self, is_reload: bool) -> Message {
        let region = self.timeline.console().region();
        let color = |pixel| {
            rgb(pixel)
                .into_iter()
                .fold(0, |color, part| color << 8 | u32::from(part))
        };
        let labels = self.timeline.game().rom.symbols().labels().iter();
        let in_ram = labels
            .filter(|label| label.address < PRG_START && !place::is_a_register(label.address));
        let mut names = Vec::from_iter(in_ram.map(|label| &label.name));
        names.sort();
        names.dedup();
        protocol::text(json!({
            "event": "game",
            "name": self.args.game.rom.file_name().unwrap_or_default().to_string_lossy(),
            "region": region.to_string(),
            "frames_per_second": region.frames_per_second(),
            "sample_rate": SAMPLE_RATE,
            "palette": Vec::from_iter((0..PIXEL_VALUES as u16).map(color)),
            "labels": names,
            "watched": self.watched(),
            "frame": self.timeline.frame().0,
            "length": self.length().0,
            "is_movie": self.args.movie.is_some(),
            "is_reload": is_reload,
            "tests_folder": self.args.tests.to_string_lossy(),
        }))
    }
}

impl Problems {
    fn notice(&self) -> Message {
        let all = [&self.of_the_build, &self.of_the_rom, &self.of_the_save];
        let text = Vec::from_iter(all.into_iter().flatten().cloned()).join("\n\n");
        protocol::notice(Some(&*text).filter(|text| !text.is_empty()))
    }
}

/// A run with no frames, which starts from the user's saved game.
fn blank_run(args: &Args, game: &Game) -> Result<(Option<SaveFile>, Movie)> {
    let console = game.power_on(None)?;
    let (save_file, console) = match game.battery {
        Some(_) => (None, console),
        None => SaveFile::load(&args.game.rom, console)?,
    };
    Ok((save_file, console.movie()))
}
