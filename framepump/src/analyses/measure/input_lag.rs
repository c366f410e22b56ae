//! Measures the frames from a press to the first picture that differs for it.

use super::{
    budget::Budget,
    figure::{Bound, Event, Figure, Method, Unmet, Width},
};
use crate::{buttons::Buttons, machines::console::Console};

const EVENTS: usize = 12;
const LONGEST_LAG: usize = 30;

pub(super) fn measure(
    in_play: &[Console],
    jump: Buttons,
    budget: &Budget,
) -> Result<Figure, Unmet> {
    let presses = in_play.iter().take(2 * EVENTS);
    let events = presses.filter_map(|console| press(console, jump, budget));
    let events = Vec::from_iter(events.take(EVENTS));
    let mut widths = Vec::from_iter(events.iter().map(|event| event.width));
    widths.sort();
    // A player who flickers, or a frame that lags, can only hide the answer for longer. The very
    // least is left out, in case it is of a menu.
    let width = widths.get(widths.len() / 4).ok_or(Unmet::NoEvent)?;
    Ok(Figure {
        others: Vec::new(),
        ..Figure::new(*width, &events)
    })
}

/// The quickest of the buttons counts, since a walk may take some frames to gain a pixel.
fn press(start: &Console, jump: Buttons, budget: &Budget) -> Option<Event> {
    let mut idle = start.clone();
    let mut pressed = [jump, Buttons::RIGHT, Buttons::LEFT].map(|button| (button, start.clone()));
    (0..=LONGEST_LAG).find_map(|lag| {
        budget.play(&mut idle, Buttons::NONE);
        let button = pressed.iter_mut().find_map(|(button, console)| {
            budget.play(console, *button);
            (console.picture() != idle.picture()).then_some(*button)
        })?;
        Some(Event {
            width: Width::new(lag, Bound::Exact),
            start: start.clone(),
            inputs: Vec::new(),
            method: Method::InputLag { button },
        })
    })
}
