//! Medals, the choice of a room, the locked world, and the story.

use dash_checks::{Cart, Check, State};
use framepump::{Buttons, Frames, Memory};

use crate::support::screen::{Pad, boot, expect_page, same};

holds![
    a_room_gives_a_medal_for_all_its_coins_and_one_for_par_to_the_tick,
    any_room_that_was_reached_can_be_chosen_and_no_other,
    the_last_world_opens_to_enough_coins_over_several_runs,
    the_opening_and_the_credits_turn_their_pages,
    a_new_medal_shows_for_two_seconds_of_the_next_room,
    coins_alone_do_not_open_the_last_world_and_each_ending_has_its_own_words,
];

faults! {
    par_is_a_tick_short:
        "flow/progress.s" "  cmp #TICK_HZ\n" => "  cmp #TICK_HZ - 1\n",
        a_room_gives_a_medal_for_all_its_coins_and_one_for_par_to_the_tick,
        "the record";

    a_worse_visit_takes_a_medal_away:
        "flow/progress.s" "  ora record\n" => "  lda record\n",
        the_last_world_opens_to_enough_coins_over_several_runs,
        "row 7";

    the_last_world_needs_no_coins:
        "flow/progress.s" "  cmp #LOCK_COINS\n  bcc done\n" => "",
        the_last_world_opens_to_enough_coins_over_several_runs,
        "Title never came";
}

/// Right leads past one coin to the door. A jump at the start takes the other.
pub(crate) fn rooms_in(cart: &Cart, worlds: &[u8]) -> Check<Cart> {
    let air = "................\n".repeat(8);
    let room = |world| {
        format!(
            "name: Hall\npar: 1\nworld: {world}\n{air}.o..............\n................\n.SoD............\n################"
        )
    };
    let rooms = Vec::from_iter(worlds.iter().map(room));
    cart.variant(|build| build.rooms(&Vec::from_iter(rooms.iter().map(String::as_str))))
}

/// Plays a room from its first tick. Returns the frames that the way to the door took.
pub(crate) fn clear(console: &mut impl Pad, first: &str) -> Check<Frames> {
    console.reach(State::Playing)?;
    console.press(first)?;
    let has_left = |now: &_| State::of(now) != State::Playing;
    console.hold_until("the door", Frames(60), Buttons::RIGHT, has_left)
}

pub(crate) const FOR_BOTH_COINS: &str = "30:a 40";

pub(crate) fn quit(console: &mut impl Pad) -> Check {
    console.reach(State::Playing)?;
    console.tap("start down right a down a")?;
    console.reach(State::Title)
}

pub(crate) fn to_the_rooms(console: &mut impl Pad) -> Check {
    console.tap("up up a")?;
    console.reach(State::Rooms)?;
    console.press("4")
}

fn a_room_gives_a_medal_for_all_its_coins_and_one_for_par_to_the_tick(cart: &Cart) -> Check {
    let mut start = boot(&rooms_in(cart, &[1, 1])?)?;
    start.begin()?;
    let walk = clear(&mut start.clone(), "1")?.0;
    let (par, coins) = (0x80, 0x40);
    for (first, record) in [
        ((60 - walk).to_string(), par | 1),
        ((61 - walk).to_string(), 1),
        (FOR_BOTH_COINS.to_owned(), coins | 2),
        ("12:a 24".to_owned(), par | coins | 2),
    ] {
        let mut console = start.clone();
        clear(&mut console, &first)?;
        same(
            &format!("the record after {first}"),
            console.peek("room_records"),
            record,
        )?;
    }
    Ok(())
}

fn any_room_that_was_reached_can_be_chosen_and_no_other(cart: &Cart) -> Check {
    let cart = rooms_in(cart, &[1, 1, 2, 2, 3])?;
    let mut console = boot(&cart)?;
    console.begin()?;
    clear(&mut console, "1")?;
    clear(&mut console, FOR_BOTH_COINS)?;
    quit(&mut console)?;
    to_the_rooms(&mut console)?;
    let page = [
        (7, "1 ◔ ©"),
        (9, "2>○ ·"),
        (11, "3 ·"),
        (17, "2-1 HALL"),
        (19, "PAR 01 $0/2 NORMAL"),
    ];
    expect_page(&cart, &mut console, &page)?;
    for (taps, room, health) in [
        ("down", 2, 6),
        ("right", 0, 6),
        ("left select", 1, 1),
        ("up up", 0, 6),
    ] {
        let mut console = console.clone();
        console.tap(&format!("{taps} a"))?;
        console.reach(State::Playing)?;
        let found = ["room", "health", "on_ground"].map(|label| console.peek(label));
        same(&format!("the game after {taps}"), found, [room, health, 1])?;
    }
    console.tap("b")?;
    console.reach(State::Title)
}

fn leave_the_ending(console: &mut impl Pad) -> Check {
    for state in [State::Ending, State::Credits] {
        console.reach(state)?;
        console.tap("start")?;
    }
    Ok(())
}

/// Of the ten coins before it, six are wanted.
fn the_last_world_opens_to_enough_coins_over_several_runs(cart: &Cart) -> Check {
    let cart = rooms_in(cart, &[1, 1, 1, 1, 4, 5])?;
    let mut console = boot(&cart)?;
    console.begin()?;
    (0..5).try_for_each(|_| clear(&mut console, "1").map(drop))?;
    leave_the_ending(&mut console)?;
    console.reach(State::Title)?;
    to_the_rooms(&mut console)?;
    expect_page(&cart, &mut console, &[(15, "$05/06 TO OPEN WORLD 5")])?;

    console.tap("left a")?;
    clear(&mut console, FOR_BOTH_COINS)?;
    let mut chooser = console.clone();
    quit(&mut chooser)?;
    to_the_rooms(&mut chooser)?;
    expect_page(&cart, &mut chooser, &[(7, "1 ◔ ◔ ◔ ★"), (15, "5>○")])?;

    clear(&mut console, "1")?;
    leave_the_ending(&mut console)?;
    console.reach(State::Card)?;
    expect_page(
        &cart,
        &mut console,
        &[(11, "THE NIGHT"), (13, "PASSWORD TRULY")],
    )?;
    clear(&mut console, "1")?;
    leave_the_ending(&mut console)?;
    console.reach(State::Title)
}

fn the_opening_and_the_credits_turn_their_pages(cart: &Cart) -> Check {
    let cart = rooms_in(cart, &[1])?;
    let mut console = boot(&cart)?;
    console.press("640")?;
    for line in ["A FOX WAKES IN THE DARK", "IT HAS HEARD THAT THERE"] {
        expect_page(&cart, &mut console, &[(9, line)])?;
        console.press("176")?;
    }
    console.tap("start")?;
    console.reach(State::Title)?;
    console.begin()?;
    clear(&mut console, "1")?;
    console.reach(State::Ending)?;
    console.tap("start")?;
    console.reach(State::Credits)?;
    for line in [
        "THE DASH PROJECT",
        "TESTED WITH FRAMEPUMP",
        "YOU",
        "AND A FOX CAN REST.",
    ] {
        expect_page(&cart, &mut console, &[(11, line), (16, "")])?;
        console.press("176")?;
    }
    console.reach(State::Title)
}

fn a_new_medal_shows_for_two_seconds_of_the_next_room(cart: &Cart) -> Check {
    let cart = rooms_in(cart, &[1, 1])?;
    let mut start = boot(&cart)?;
    start.begin()?;
    for (first, line) in [
        ("1", "1-2 HALL ◔!"),
        (FOR_BOTH_COINS, "1-2 HALL ©!"),
        ("12:a 24", "1-2 HALL ★!"),
        ("60", "1-2 HALL"),
    ] {
        let mut console = start.clone();
        clear(&mut console, first)?;
        console.reach(State::Playing)?;
        console.press("100")?;
        expect_page(&cart, &mut console, &[(3, line)])?;
        console.press("24")?;
        expect_page(&cart, &mut console, &[(3, "1-2 HALL")])?;
    }
    Ok(())
}

/// Of the six coins before it, three are wanted.
fn coins_alone_do_not_open_the_last_world_and_each_ending_has_its_own_words(cart: &Cart) -> Check {
    let cart = rooms_in(cart, &[1, 1, 4, 5])?;
    let mut console = boot(&cart)?;
    console.begin()?;
    (0..2).try_for_each(|_| clear(&mut console, FOR_BOTH_COINS).map(drop))?;
    let mut chooser = console.clone();
    quit(&mut chooser)?;
    to_the_rooms(&mut chooser)?;
    expect_page(&cart, &mut chooser, &[(15, "WIN WORLD 4 FOR WORLD 5")])?;

    for (headline, coins, story, lock) in [
        (
            "YOU REACHED THE TOP!",
            "$ COINS 05/06",
            "THE STORM IS OVER",
            "WORLD 5 IS OPEN",
        ),
        (
            "THE SUN SHINES AGAIN",
            "$ COINS 06/08",
            "CODE - ART - MUSIC",
            "",
        ),
    ] {
        clear(&mut console, "1")?;
        console.reach(State::Ending)?;
        expect_page(&cart, &mut console, &[(5, headline), (12, coins)])?;
        console.tap("start")?;
        console.reach(State::Credits)?;
        expect_page(&cart, &mut console, &[(9, story), (16, lock)])?;
        console.tap("start")?;
    }
    console.reach(State::Title)
}
