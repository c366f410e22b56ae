//! The windows on how the player moves.

use framepump::{Buttons, Memory, Ticks};

use super::{Freeze, is_rising, wait_out_the_freeze};
use crate::{Check, Game, Probe, Size, probe_rooms};

/// A jump after the ledge has ended.
pub struct Coyote;
/// A jump that is pressed before the landing. The delay is how long before.
pub struct JumpBuffer;
/// A dash that is pressed before the next is ready. The delay is how long before.
pub struct DashBuffer;
/// The time for which a second dash is refused.
pub struct Ready;
/// The time for which a second dash does not protect.
pub struct Cooldown;
/// The push after hit-stop.
pub struct Knockback;
/// A jump into the corner on this side, Left or Right. The overlap is the delay plus one pixel.
pub struct Nudge(pub Buttons);

fn is_on_ground(game: &Game) -> bool {
    game.peek("on_ground") != 0
}

/// How long before its moment the prover could try a press, for a buffer of this constant's size.
fn earliest_press(game: &Game, size: &str) -> Ticks {
    Ticks(2 * u32::from(game.constant(size)) + 12)
}

impl Probe for Coyote {
    fn label(&self) -> String {
        "coyote time".into()
    }

    fn size(&self) -> Size {
        Size::Milliseconds("COYOTE_MS")
    }

    fn room(&self) -> &'static str {
        probe_rooms::LEDGE
    }

    fn prepare(&self, game: &mut Game) -> Check {
        game.until_change("on_ground", Buttons::RIGHT).map(drop)
    }

    fn wait(&self, game: &mut Game, _: Ticks) -> Check {
        // Only an overridden window outlasts the fall. The player is then lifted, to fall again.
        const LOWEST: u8 = 176;
        if game.position().y > LOWEST && !game.is_mid_frame() {
            game.poke("player_y", LOWEST / 2);
        }
        game.tick(Buttons::RIGHT)
    }

    fn attempt(&self, game: &mut Game, _: Ticks) -> Check<bool> {
        game.tick(Buttons::RIGHT | Buttons::A)?;
        Ok(is_rising(game))
    }
}

impl JumpBuffer {
    /// The ticks before the first that begins on the ground.
    fn until_landed(game: &Game) -> Check<Ticks> {
        game.to_bare()?
            .until("the landing", Buttons::RIGHT, is_on_ground)
    }
}

impl Probe for JumpBuffer {
    fn label(&self) -> String {
        "jump buffer".into()
    }

    fn size(&self) -> Size {
        Size::Milliseconds("BUFFER_MS")
    }

    fn room(&self) -> &'static str {
        probe_rooms::LEDGE
    }

    /// Jumps off the ledge, and falls until the earliest press that the prover could try.
    fn prepare(&self, game: &mut Game) -> Check {
        game.play("18:right 2:right+a 2:right")?;
        let earliest = earliest_press(game, "BUFFER_TICKS");
        let fall = Self::until_landed(game)?.0.saturating_sub(earliest.0);
        game.run(Ticks(fall), Buttons::RIGHT)
    }

    fn wait(&self, _: &mut Game, _: Ticks) -> Check {
        Ok(())
    }

    fn attempt(&self, game: &mut Game, delay: Ticks) -> Check<bool> {
        let before = Self::until_landed(game)?.0.checked_sub(delay.0);
        let before = before
            .ok_or_else(|| game.fail("the jump buffer is too long to measure in one fall"))?;
        game.run(Ticks(before), Buttons::RIGHT)?;
        game.run(Ticks(delay.0 + 1), Buttons::RIGHT | Buttons::A)?;
        Ok(is_rising(game))
    }
}

impl Probe for DashBuffer {
    fn label(&self) -> String {
        "dash buffer".into()
    }

    fn size(&self) -> Size {
        Size::Milliseconds("DASH_BUFFER_MS")
    }

    fn room(&self) -> &'static str {
        Ready.room()
    }

    fn prepare(&self, game: &mut Game) -> Check {
        game.tick(Buttons::B)?;
        game.rest()?;
        // The wait is too short for the earliest press that the prover could try.
        let earliest = earliest_press(game, "DASH_BUFFER_TICKS");
        let earliest = u8::try_from(earliest.0).unwrap_or(u8::MAX);
        if game.peek("dash_wait") < earliest {
            game.poke("dash_wait", earliest);
        }
        Ok(())
    }

    fn wait(&self, _: &mut Game, _: Ticks) -> Check {
        Ok(())
    }

    fn attempt(&self, game: &mut Game, delay: Ticks) -> Check<bool> {
        let before = u32::from(game.peek("dash_wait")).checked_sub(delay.0 + 1);
        let before = before
            .ok_or_else(|| game.fail("the dash buffer is too long to measure in one wait"))?;
        game.run(Ticks(before), Buttons::NONE)?;
        game.run(Ticks(delay.0 + 1), Buttons::B)?;
        Ok(game.peek("dash_wait") > 0)
    }
}

impl Probe for Ready {
    fn label(&self) -> String {
        "wait for the next dash".into()
    }

    fn size(&self) -> Size {
        Size::Milliseconds("READY_MS")
    }

    fn room(&self) -> &'static str {
        probe_rooms::CORNER
    }

    fn prepare(&self, _: &mut Game) -> Check {
        Ok(())
    }

    fn wait(&self, game: &mut Game, delay: Ticks) -> Check {
        if delay == Ticks(0) {
            game.tick(Buttons::B)
        } else {
            game.rest()
        }
    }

    fn attempt(&self, game: &mut Game, delay: Ticks) -> Check<bool> {
        let has_dashed = a_press_of_b_starts(game, "dash_motion")?;
        Ok(has_dashed == (delay == Ticks(0)))
    }
}

impl Probe for Cooldown {
    fn label(&self) -> String {
        "wait for a dash that protects".into()
    }

    fn size(&self) -> Size {
        Size::Milliseconds("COOLDOWN_MS")
    }

    fn room(&self) -> &'static str {
        Ready.room()
    }

    fn prepare(&self, _: &mut Game) -> Check {
        Ok(())
    }

    fn wait(&self, game: &mut Game, delay: Ticks) -> Check {
        Ready.wait(game, delay)
    }

    fn attempt(&self, game: &mut Game, delay: Ticks) -> Check<bool> {
        let is_protected = a_press_of_b_starts(game, "dash_timer")?;
        Ok(is_protected == (delay == Ticks(0)))
    }
}

fn a_press_of_b_starts(game: &mut Game, timer: &str) -> Check<bool> {
    let left = game.peek(timer);
    game.tick(Buttons::B)?;
    Ok(game.peek(timer) > left)
}

impl Probe for Knockback {
    fn label(&self) -> String {
        "knockback".into()
    }

    fn size(&self) -> Size {
        Size::Milliseconds("KNOCKBACK_MS")
    }

    fn room(&self) -> &'static str {
        Freeze::HitStop.room()
    }

    fn prepare(&self, game: &mut Game) -> Check {
        Freeze::HitStop.prepare(game)?;
        wait_out_the_freeze(game)
    }

    fn attempt(&self, game: &mut Game, _: Ticks) -> Check<bool> {
        let before = game.position();
        game.rest()?;
        Ok(game.position().x < before.x)
    }
}

impl Nudge {
    /// The bottom of the room's ceiling.
    const CEILING_Y: u8 = 176;

    /// Taps the pad so as to move one pixel. It takes six ticks, so the cadence stays as it was.
    fn step(&self, game: &mut Game) -> Check {
        let before = game.position();
        game.run(Ticks(2), self.0)?;
        game.run(Ticks(4), Buttons::NONE)?;
        game.equal("a tap's step", game.position().x.abs_diff(before.x), 1)
    }
}

impl Probe for Nudge {
    fn label(&self) -> String {
        format!("corner nudge, {}", self.0)
    }

    fn size(&self) -> Size {
        Size::Pixels("NUDGE_PIXELS")
    }

    fn room(&self) -> &'static str {
        probe_rooms::CORNER
    }

    fn prepare(&self, game: &mut Game) -> Check {
        let clearance = (game.constant("CELL_SIZE") - game.constant("PLAYER_WIDTH")) / 2;
        (0..=clearance).try_for_each(|_| self.step(game))
    }

    fn wait(&self, game: &mut Game, _: Ticks) -> Check {
        self.step(game)
    }

    fn attempt(&self, game: &mut Game, _: Ticks) -> Check<bool> {
        game.run(Ticks(6), Buttons::A)?;
        Ok(game.position().y < Self::CEILING_Y)
    }
}
