//! Finds the frame on which the ground ends.
//!
//! Y does not tell it: gravity may take several frames to add up to a pixel. But the game knows at
//! once, and keeps that in some byte, such as a flag, a speed or a timer. Those *air bytes* are
//! found by comparing the walk with one that stops just short of the edge, and with a jump.

use std::ops::Range;

use super::{
    footholds::Jumper,
    take::Take,
    writes::{Write, is_scratch, writes},
};
use crate::{
    buttons::Buttons,
    machines::console::Console,
    memory_map::{RAM_MIRRORS_END, RAM_SIZE},
    units::Address,
};

/// From full speed on ice to a stop.
const LONGEST_SLIDE: usize = 60;
/// A slide that is still level so long after the walk has dropped has stopped in time.
const FRAMES_TO_BE_SAFE: usize = 30;
const FRAMES_OF_A_JUMP: usize = 48;
/// A byte with more values on the ground is a clock or an X.
const MOST_GROUND_VALUES: usize = 4;
/// Interrupts leave their traces at the top of the stack.
const STACK_TOP: Range<u16> = 0x01C0..0x0200;

/// Level walking, and then a fall.
pub(super) struct Walk<'a> {
    pub(super) take: Take<'a>,
    /// The first and last frames in which Y goes down.
    pub(super) first_drop: usize,
    pub(super) last_drop: usize,
}

struct AirByte {
    address: Address,
    /// The first frame after which it holds what it never does on the ground.
    departure: usize,
}

/// The frame of the first press that the game judges with no ground underfoot.
pub(super) fn first_press_without_ground(jumper: Jumper, walk: &Walk) -> Option<usize> {
    let mut jump = walk.take.branch(0);
    jump.hold(FRAMES_OF_A_JUMP / 4, jumper.button);
    jump.hold(FRAMES_OF_A_JUMP - jump.len(), Buttons::NONE);
    let bytes = air_bytes(jumper, walk, &jump)?;
    let noticed = bytes.iter().map(|byte| byte.departure).min()?;

    // Some games act on a press a frame or more after they have read it.
    let acts_after = (0..jump.len().min(walk.first_drop)).find(|&frame| {
        let differs = |byte: &AirByte| {
            peek(jump.after(frame), byte.address) != peek(walk.take.after(frame), byte.address)
        };
        bytes.iter().any(differs)
    })?;
    let press = noticed.checked_sub(acts_after).filter(|&it| it > 0)?;

    // In the frame in which it notices, a game may ask about a jump before that or after.
    let first = bytes.iter().filter(|byte| byte.departure == noticed);
    let first = Vec::from_iter(first.map(|byte| byte.address));
    let watched = Vec::from_iter(bytes.iter().map(|byte| byte.address));
    let [last, now] = [press - 1, press]
        .map(|press| as_the_jump_is_judged(jumper, walk, press, acts_after, &watched, &first));
    let knows = first.iter().enumerate().any(|(index, &address)| {
        let in_the_air = peek(walk.take.after(noticed), address);
        now[index] == in_the_air && last[index] != in_the_air
    });
    Some(if knows { press } else { press + 1 })
}

fn air_bytes(jumper: Jumper, walk: &Walk, jump: &Take) -> Option<Vec<AirByte>> {
    let (release, slide) = last_safe_slide(jumper, walk)?;
    let mut idle = walk.take.branch(0);
    idle.hold(jump.len(), Buttons::NONE);
    let on_the_ground = (0..release).map(|frame| walk.take.after(frame));
    let on_the_ground = on_the_ground.chain((0..slide.len()).map(|frame| slide.after(frame)));
    let on_the_ground = Vec::from_iter(on_the_ground);

    let air_byte = |address| {
        let in_the_jump = (0..jump.len()).filter_map(|frame| {
            let value = peek(jump.after(frame), address);
            (value != peek(idle.after(frame), address)).then_some(value)
        });
        let in_the_jump = Vec::from_iter(in_the_jump);
        in_the_jump.first()?;
        let mut ground = Vec::from_iter(on_the_ground.iter().map(|it| peek(it, address)));
        ground.sort_unstable();
        ground.dedup();
        let value = |frame| peek(walk.take.after(frame), address);
        let is_new = |&frame: &usize| !ground.contains(&value(frame));
        let departure = (release..=walk.last_drop).find(is_new)?;
        // A step of the walk's animation may be new too, but a jump does not show it.
        let is_of_the_air = ground.len() == 1
            || ground.len() <= MOST_GROUND_VALUES && in_the_jump.contains(&value(departure));
        let lasts = (departure..walk.first_drop).all(|frame| is_new(&frame));
        (is_of_the_air && lasts).then_some(AirByte { address, departure })
    };
    let y = jumper.height.position.low.address;
    let mut bytes = Vec::from_iter(addresses(y).filter_map(air_byte));
    bytes.push(AirByte {
        address: y,
        departure: walk.first_drop,
    });
    Some(bytes)
}

/// The console's RAM, and the cartridge's around Y if that is where the player is kept.
fn addresses(Address(y): Address) -> impl Iterator<Item = Address> {
    let around_y =
        (y.saturating_sub(0x100)..y.saturating_add(0x100)).filter(move |_| y >= RAM_MIRRORS_END);
    let all = (0..RAM_SIZE as u16).chain(around_y);
    all.filter(|it| !STACK_TOP.contains(it)).map(Address)
}

/// Lets go of the direction on the last frame from which the player does not fall.
fn last_safe_slide<'a>(jumper: Jumper, walk: &Walk<'a>) -> Option<(usize, Take<'a>)> {
    let releases = walk.first_drop.saturating_sub(LONGEST_SLIDE)..=walk.first_drop;
    releases.rev().find_map(|release| {
        let mut slide = walk.take.branch(release);
        let is_safe = (release..walk.first_drop + FRAMES_TO_BE_SAFE).all(|_| {
            let frame = slide.play(Buttons::NONE);
            jumper.height.climb(&slide, frame) == 0
        });
        is_safe.then_some((release, slide))
    })
}

/// What the `wanted` bytes hold at the moment when a press first changes what is written to a
/// `watched` byte. If it never does, that is the end of the frame.
fn as_the_jump_is_judged(
    jumper: Jumper,
    walk: &Walk,
    press: usize,
    acts_after: usize,
    watched: &[Address],
    wanted: &[Address],
) -> Vec<u8> {
    let inputs = &walk.take.inputs()[press..=press + acts_after];
    let both = [Buttons::NONE, jumper.button].map(|button| {
        let mut console = walk.take.before(press).clone();
        for &held in &inputs[..acts_after] {
            jumper.budget.play(&mut console, held | button);
        }
        let mut writes = writes(&console, inputs[acts_after] | button);
        writes.retain(|write| watched.contains(&write.address));
        writes
    });
    let matters = |write: &&Write| !both.iter().any(|writes| is_scratch(write.address, writes));
    let [walking, jumping] = both.each_ref().map(|writes| writes.iter().filter(matters));
    let shared = walking.zip(jumping).take_while(|(one, other)| one == other);
    let shared = Vec::from_iter(shared.map(|(write, _)| write));
    let value = |&address: &Address| match shared.iter().rfind(|write| write.address == address) {
        Some(write) => write.value,
        None => peek(walk.take.before(press + acts_after), address),
    };
    wanted.iter().map(value).collect()
}

fn peek(console: &Console, address: Address) -> u8 {
    console.view().peek(address)
}
