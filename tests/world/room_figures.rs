//! The game's own rooms keep to the limits of docs/dash/figures.md.

use dash_checks::{
    Cart, Check,
    frames::Run,
    search::{Figures, Need, RouteFile, Stage, Summary},
};
use framepump::{Region, Ticks};

// Measuring takes far longer than judging, so one test judges all.
holds![the_rooms_keep_to_their_limits];

/// By how much a room's clear rate may lie above that of the room before it, and below.
const MOST_RISE: f64 = 0.07;
const MOST_DROP: f64 = 0.20;

fn the_rooms_keep_to_their_limits(cart: &Cart) -> Check {
    let (mut all, mut faults) = (Vec::new(), Vec::new());
    for room in cart.rooms() {
        let route = RouteFile::of(cart, room).read()?;
        let figures = Figures::of(&Stage::new(cart, room, &|_| {})?, &route)?;
        let name = cart.room_name(room);
        faults.extend(faults_of_a_room(&figures).map(|fault| format!("{name} {fault}")));
        all.push(figures);
    }
    let frames = Run::record(cart, Region::Ntsc)?.movie().inputs().len();
    faults.extend(faults_of_the_game(&Summary(&all), frames).map(str::to_owned));
    assert!(
        faults.is_empty(),
        "{faults:#?}\nsee `cargo xtask prove --figures`"
    );
    Ok(())
}

fn broken<const N: usize>(rules: [(bool, &'static str); N]) -> impl Iterator<Item = &'static str> {
    (rules.into_iter()).filter_map(|(holds, fault)| (!holds).then_some(fault))
}

fn faults_of_a_room(room: &Figures) -> impl Iterator<Item = &'static str> {
    let needs_its_devices = room.can_skip.iter().all(|&need| need == Need::DASH);
    let brawls = room.brawls.as_ref();
    broken([
        (
            needs_its_devices,
            "has a device or a flag that can be skipped",
        ),
        (
            room.foes.near == room.foes.count,
            "has a foe that is far from its route",
        ),
        (
            room.flicker.share() < 0.1,
            "flickers in a tenth of its frames",
        ),
        (
            room.flicker.vital == 0,
            "loses the player, a shot or a ridden lift",
        ),
        (room.length <= room.par, "has a par that its route misses"),
        (
            room.par <= Ticks(room.length.0 * 3 / 2 + 60),
            "has a par that is no challenge",
        ),
        (
            brawls.is_none_or(|it| it.safe_cells.is_empty()),
            "has a safe place",
        ),
        (
            brawls.is_none_or(|it| it.free_wins == 0),
            "is won for free with no dodging",
        ),
        (
            brawls.is_none_or(|it| 2 * it.wins < it.fights),
            "is mostly won with no dodging",
        ),
    ])
}

fn faults_of_the_game(game: &Summary<'_>, frames: usize) -> impl Iterator<Item = &'static str> {
    let ordinary = game.ordinary().count();
    let dashless = game.dashless();
    let alike = game.commonest_corners().map_or(0, |(_, count)| count);
    let worlds = game.clear_rates();
    let mean = |rates: &[f64]| rates.iter().sum::<f64>() / rates.len() as f64;
    let falls =
        |rates: &Vec<f64>| mean(&rates[..rates.len() / 2]) > mean(&rates[rates.len() / 2..]);
    let mut steps = worlds.iter().flat_map(|rates| rates.windows(2));
    broken([
        (game.0.len() >= 40, "there are under 40 rooms"),
        (
            frames > 6 * 60 * 60,
            "the stored run is not over six minutes",
        ),
        (
            3 * dashless <= ordinary,
            "over a third of the rooms need no dash",
        ),
        (
            4 * alike <= ordinary,
            "over a quarter of the rooms run between one pair of corners",
        ),
        (
            worlds.is_sorted_by(|a, b| mean(a) > mean(b)),
            "a world is no harder than the one before",
        ),
        (
            worlds.iter().all(falls),
            "a world's second half is no harder than its first",
        ),
        (
            steps.all(|pair| (-MOST_DROP..=MOST_RISE).contains(&(pair[1] - pair[0]))),
            "the clear rate has a spike",
        ),
    ])
}
