//! A game in play, driven by ticks on any machine.

use framepump::{
    Address, BareCpu, Buttons, Console, Failure, Frames, Memory, RAM_SIZE, Region, Registers,
    Script, Stepper, Symbols, Ticks,
};

use crate::Check;

/// At 50 Hz, ticks 0 and 1 of every six share a frame.
pub(crate) const CADENCE: Ticks = Ticks(6);
const TIMEOUT: Ticks = Ticks(1200);
/// With a world's card.
const LONGEST_ROOM_CHANGE: Frames = Frames(240);

/// A game in play. A clone is an exact snapshot.
///
/// A 50 Hz console runs two ticks in some frames. Which ones is worked out here from the rule, and
/// not read from the cartridge. Between two such ticks the game is read from a bare CPU that has
/// run the first, and neither the pad nor RAM can change.
#[derive(Clone)]
pub struct Game {
    host: Host,
    now: Ticks,
    is_split: bool,
}

#[derive(Clone)]
enum Host {
    Bare(Box<BareCpu>),
    Console(Box<Console>),
    MidFrame(Box<Console>, Box<BareCpu>, Buttons),
}

/// The values of `game_state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The title.
    Title,
    /// In a room, down or not.
    Playing,
    /// No life is left.
    GameOver,
    /// Through the last door.
    Ending,
    /// The pause menu.
    Paused,
    /// A room is being drawn.
    Entering,
    /// A new world is being named, before its first room.
    Card,
    /// The screen that takes a password.
    Password,
    /// The screen of options.
    Options,
    /// The idle title is playing routes.
    Demo,
    /// The screen that chooses a room.
    Rooms,
    /// The story that an idle title tells.
    Opening,
    /// The credits, after an ending.
    Credits,
}

impl State {
    /// The state that a machine is in.
    pub fn of(machine: &impl Memory) -> Self {
        const ALL: [State; 13] = [
            State::Title,
            State::Playing,
            State::GameOver,
            State::Ending,
            State::Paused,
            State::Entering,
            State::Card,
            State::Password,
            State::Options,
            State::Demo,
            State::Rooms,
            State::Opening,
            State::Credits,
        ];
        ALL[usize::from(machine.peek("game_state"))]
    }
}

impl Game {
    pub(crate) fn on_console(console: Console) -> Self {
        Self::on(Host::Console(Box::new(console)))
    }

    pub(crate) fn on_bare_cpu(cpu: BareCpu) -> Self {
        Self::on(Host::Bare(Box::new(cpu)))
    }

    /// The ticks played in this room.
    pub fn now(&self) -> Ticks {
        self.now
    }

    /// Plays one tick.
    pub fn tick(&mut self, buttons: Buttons) -> Check {
        let shares_a_frame = self.now.0.is_multiple_of(CADENCE.0);
        match &mut self.host {
            Host::Bare(cpu) => bare_tick(cpu, "sim_tick", buttons)?,
            Host::Console(console) if shares_a_frame && console.region() != Region::Ntsc => {
                let mut cpu = BareCpu::from_console(console)?;
                bare_tick(&mut cpu, "play_tick", buttons)?;
                self.host = Host::MidFrame(console.clone(), Box::new(cpu), buttons);
            }
            Host::Console(console) => console.try_step(buttons)?,
            Host::MidFrame(console, _, held) => {
                self.is_split |= buttons != *held;
                console.try_step(*held)?;
                self.host = Host::Console(console.clone());
            }
        }
        self.now.0 += 1;
        self.check(
            !self.is_split,
            "input came between the two ticks of one frame",
        )
    }

    /// Holds buttons for a time.
    pub fn run(&mut self, ticks: Ticks, buttons: Buttons) -> Check {
        (0..ticks.0).try_for_each(|_| self.tick(buttons))
    }

    /// Plays input such as `12:right 4:right+a 30`, counted in ticks.
    pub fn play(&mut self, script: &str) -> Check {
        (script.parse::<Script>()?.inputs()).try_for_each(|buttons| self.tick(buttons))
    }

    /// Holds buttons until something is so, and returns how long that took.
    pub fn until(
        &mut self,
        what: &str,
        buttons: Buttons,
        mut condition: impl FnMut(&Self) -> bool,
    ) -> Check<Ticks> {
        for waited in 0..TIMEOUT.0 {
            if condition(self) {
                return Ok(Ticks(waited));
            }
            self.tick(buttons)?;
        }
        Err(self.fail(format!("timed out after {TIMEOUT} waiting for {what}")))
    }

    /// Holds buttons until a byte changes, and returns how long that took.
    pub fn until_change(&mut self, label: &str, buttons: Buttons) -> Check<Ticks> {
        let before = self.peek(label);
        self.until(&format!("{label} to change"), buttons, |game| {
            game.peek(label) != before
        })
    }

    /// Plays the second tick of a frame, if the last one was the first.
    pub fn finish_frame(&mut self) -> Check {
        match self.host {
            Host::MidFrame(_, _, held) => self.tick(held),
            _ => Ok(()),
        }
    }

    /// Plays one tick with the pad let go, or as it was if the tick is the second of a frame.
    pub fn rest(&mut self) -> Check {
        match self.host {
            Host::MidFrame(_, _, held) => self.tick(held),
            _ => self.tick(Buttons::NONE),
        }
    }

    /// On a console that is changing rooms, waits with the pad let go for the first tick.
    pub fn enter_room(&mut self) -> Check {
        self.finish_frame()?;
        let is_playing = |console: &Console| State::of(console) == State::Playing;
        (self.console()).wait_until("the room", LONGEST_ROOM_CHANGE, Buttons::NONE, is_playing)?;
        self.now = Ticks(0);
        Ok(())
    }

    /// Whether the last tick was the first of two in a frame.
    pub(crate) fn is_mid_frame(&self) -> bool {
        matches!(self.host, Host::MidFrame(..))
    }

    /// Whether input was tried between two ticks of a frame, where no player could give it.
    pub(crate) fn is_split(&self) -> bool {
        self.is_split
    }

    /// All of play that changes: `sim_start` to `sim_end`.
    pub fn state(&self) -> &[u8] {
        self.block("sim_start", "sim_end")
    }

    /// Whether the last tick, or on a console the last frame, reported this `EVENT_`.
    pub fn reported(&self, event: &str) -> bool {
        let events = match self.host {
            Host::Console(_) => "frame_events",
            _ => "sim_events",
        };
        let bit = self.constant(event);
        self.peek_at(events, bit / 8) >> (bit % 8) & 1 == 1
    }

    /// A constant of the source that fits a byte.
    pub fn constant(&self, name: &str) -> u8 {
        let value = self.symbols().value(name);
        value.unwrap_or_else(|error| panic!("{error}")) as u8
    }

    /// An element of an array.
    pub fn peek_at(&self, label: &str, index: u8) -> u8 {
        let array = self.symbols().address(label);
        self.peek(array.unwrap_or_else(|error| panic!("{error}")) + u16::from(index))
    }

    /// The console, for what is not a tick: pictures, sound and menus.
    ///
    /// # Panics
    ///
    /// On the bare CPU, and between two ticks of a frame.
    pub fn console(&mut self) -> &mut Console {
        match &mut self.host {
            Host::Console(console) => console,
            _ => panic!("this game is not on a console at the end of a frame"),
        }
    }

    /// A copy of the game's RAM on a bare CPU, for calling one routine.
    pub fn cpu(&self) -> Check<BareCpu> {
        Ok(match &self.host {
            Host::Bare(cpu) | Host::MidFrame(_, cpu, _) => BareCpu::clone(cpu),
            Host::Console(console) => BareCpu::from_console(console)?,
        })
    }

    /// The game as it stands, for framepump's search.
    pub fn stepper(&self) -> Check<Stepper> {
        let (state, scratch) = (["sim_start".."sim_end"], ["sim_presses".."scratch_end"]);
        Ok(Stepper::new(
            &self.cpu()?,
            "sim_tick",
            "sim_pad",
            &state,
            &scratch,
        )?)
    }

    /// A copy that goes on from here on the bare CPU, for looking ahead.
    pub fn to_bare(&self) -> Check<Self> {
        Ok(Self {
            now: self.now,
            ..Self::on_bare_cpu(self.cpu()?)
        })
    }

    /// Makes calls on a copy of the game's RAM, and keeps what they did.
    pub fn call<T>(&mut self, calls: impl FnOnce(&mut BareCpu) -> Check<T>) -> Check<T> {
        let mut cpu = self.cpu()?;
        let result = calls(&mut cpu)?;
        // Not the stack, which a console's main loop is in the middle of.
        for part in [0..0x100, 0x200..RAM_SIZE] {
            self.ram_mut()[part.clone()].copy_from_slice(&cpu.ram()[part]);
        }
        Ok(result)
    }

    /// Fails with `message` unless `holds`.
    pub fn check(&self, holds: bool, message: impl Into<String>) -> Check {
        if holds {
            Ok(())
        } else {
            Err(self.fail(message))
        }
    }

    /// Fails unless each byte has its value.
    pub fn expect(&self, bytes: &[(&str, u8)]) -> Check {
        bytes
            .iter()
            .try_for_each(|&(label, wanted)| self.equal(label, self.peek(label), wanted))
    }

    /// Fails unless `found` is `wanted`.
    pub fn equal<T: PartialEq + std::fmt::Debug>(&self, what: &str, found: T, wanted: T) -> Check {
        if found == wanted {
            return Ok(());
        }
        Err(self.fail(format!("{what} is {found:?}, but should be {wanted:?}")))
    }

    /// A failure at this tick, with the console's evidence if there is a console.
    pub fn fail(&self, message: impl Into<String>) -> Failure {
        let message = format!("{} (after {} in the room)", message.into(), self.now);
        match &self.host {
            Host::Bare(_) => Failure::new(message),
            Host::Console(console) | Host::MidFrame(console, ..) => console.fail(message),
        }
    }

    fn on(host: Host) -> Self {
        Self {
            host,
            now: Ticks(0),
            is_split: false,
        }
    }
}

impl Memory for Game {
    fn ram(&self) -> &[u8; RAM_SIZE] {
        match &self.host {
            Host::Bare(cpu) | Host::MidFrame(_, cpu, _) => cpu.ram(),
            Host::Console(console) => console.ram(),
        }
    }

    fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        self.is_split |= self.is_mid_frame();
        match &mut self.host {
            Host::Bare(cpu) | Host::MidFrame(_, cpu, _) => cpu.ram_mut(),
            Host::Console(console) => console.ram_mut(),
        }
    }

    fn symbols(&self) -> &Symbols {
        match &self.host {
            Host::Bare(cpu) | Host::MidFrame(_, cpu, _) => cpu.symbols(),
            Host::Console(console) => console.symbols(),
        }
    }

    fn cartridge_byte(&self, address: Address) -> Option<u8> {
        match &self.host {
            Host::Bare(cpu) | Host::MidFrame(_, cpu, _) => cpu.cartridge_byte(address),
            Host::Console(console) => console.cartridge_byte(address),
        }
    }
}

fn bare_tick(cpu: &mut BareCpu, routine: &str, buttons: Buttons) -> Check {
    cpu.poke("sim_pad", buttons.bits());
    cpu.call(routine, Registers::default())?;
    Ok(())
}

/// The first byte of the block, `sim_start` to `sim_end`, that is not as expected, and what it
/// should be.
pub(crate) fn first_difference(game: &impl Memory, expected: &[u8]) -> Option<(Address, u8)> {
    let mut bytes = game.block("sim_start", "sim_end").iter().zip(expected);
    let offset = bytes.position(|(found, wanted)| found != wanted)?;
    let start = game.symbols().address("sim_start").ok()?;
    Some((start + offset as u16, expected[offset]))
}
