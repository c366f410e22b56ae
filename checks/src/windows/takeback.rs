//! The window in which Select takes back a death.

use framepump::{Buttons, Memory, Ticks};

use crate::{Check, Game, Probe, Size, probe_rooms};

/// Select after a fall into a pit. Undo is flow's, so this one needs a console.
pub struct TakeBack;

impl Probe for TakeBack {
    fn label(&self) -> String {
        "taking back a death".into()
    }

    fn size(&self) -> Size {
        Size::Milliseconds("TAKEBACK_MS")
    }

    fn room(&self) -> &'static str {
        probe_rooms::HARM
    }

    fn prepare(&self, game: &mut Game) -> Check {
        let fall = game.to_bare()?.until_change("lives", Buttons::LEFT)?;
        game.run(Ticks(fall.0 - 1), Buttons::LEFT)
    }

    fn wait(&self, game: &mut Game, _: Ticks) -> Check {
        game.tick(Buttons::LEFT)
    }

    fn attempt(&self, game: &mut Game, _: Ticks) -> Check<bool> {
        game.tick(Buttons::LEFT | Buttons::SELECT)?;
        Ok(game.peek("lives") == game.constant("START_LIVES"))
    }
}
