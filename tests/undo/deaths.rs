//! Select takes back a death, and a death can be seen.

use dash_checks::{
    Cart, Cell, Check, Game, Machine, Mode, State,
    probe_rooms::{CRUSHER, HARM},
};
use framepump::{Buttons, Memory, Ticks};

use crate::{
    menus::options::PRACTICE,
    support::play::{fall_until, room_with, start_in},
    support::screen::{Pad, boot, expect_rows, read_row},
};

holds![
    it_returns_the_life_and_the_health_at_the_last_safe_footing,
    it_returns_the_one_health_that_an_ordinary_hit_took,
    it_returns_beside_a_crusher_and_not_under_it,
    with_little_health_play_waits_for_a_press,
    it_puts_the_blocks_back_as_they_were_there,
    a_fresh_jump_or_dash_ends_the_offer_and_a_kept_one_does_not,
    arcade_mode_has_no_offer,
    game_over_waits_out_the_offer,
    a_restart_ends_the_offer,
    a_count_of_deaths_that_has_stopped_is_put_back,
    the_first_offer_is_explained_and_so_is_the_last_lifes,
    the_hint_shares_the_practice_view,
    a_pit_death_is_shown_inside_the_safe_area,
];

faults! {
    a_death_taken_back_heals:
        "flow/takeback.s" "  lda takeback_health\n" => "  lda full_health\n",
        it_returns_the_life_and_the_health_at_the_last_safe_footing,
        "health is 6, but should be 5";

    a_death_taken_back_stays_counted:
        "flow/takeback.s" "  jsr records_uncount_death\n" => "",
        it_returns_the_life_and_the_health_at_the_last_safe_footing,
        "the deaths";

    a_death_taken_back_leaves_the_blocks_reset:
        "sim/entries.s" "  sta solid_mask\n" => "",
        it_puts_the_blocks_back_as_they_were_there,
        "solid_mask";

    a_frail_life_goes_on_unattended:
        "flow/takeback.s" "    jsr undo_wait_for_a_press\n" => "",
        with_little_health_play_waits_for_a_press,
        "lives is 2";

    a_kept_jump_ends_the_offer:
        "flow/takeback.s" "EVENT_RESPAWN\n  bne done\n" => "EVENT_RESPAWN\n",
        a_fresh_jump_or_dash_ends_the_offer_and_a_kept_one_does_not,
        "the lives after";

    game_over_does_not_wait:
        "flow/takeback.s" "  cancel_event" => "  ; cancel_event",
        game_over_waits_out_the_offer,
        "the wait";

    a_pit_death_is_drawn_where_it_happens:
        "view/sprites/hero.s" "  bcs in_a_pit\n" => "",
        a_pit_death_is_shown_inside_the_safe_area,
        "outside the safe area";
}

const OFFER: &str = "PRESS SELECT TO TAKE IT BACK";
const LESSON: &str = "A QUICK SELECT UNDOES DEATH";

fn fallen(cart: &Cart) -> Check<Game> {
    let mut game = start_in(cart, HARM)?;
    game.until_change("lives", Buttons::LEFT)?;
    Ok(game)
}

fn deaths(game: &Game) -> String {
    (0..3)
        .map(|digit| char::from(game.peek_at("run_deaths", digit)))
        .collect()
}

fn column(game: &Game) -> u8 {
    Cell::under_the_middle_of(game.position()).0 % 16
}

fn it_returns_the_life_and_the_health_at_the_last_safe_footing(cart: &Cart) -> Check {
    let cart = cart.with_room(&room_with(&["#.S.^..........#", "########%%.....#"]))?;
    for machine in Machine::CONSOLES {
        let mut down = cart.start(machine, Mode::Normal)?;
        down.until_change("lives", Buttons::RIGHT)?;
        down.equal("the deaths", deaths(&down).as_str(), "001")?;
        // In the freeze, and after the respawn.
        for wait in [2, 30] {
            let mut game = down.clone();
            game.run(Ticks(wait + game.now().0 % 2), Buttons::RIGHT)?;
            game.tick(Buttons::RIGHT | Buttons::SELECT)?;
            game.expect(&[
                ("lives", 3),
                ("health", 5),
                ("hurt_timer", 60),
                ("undos_left", 2),
            ])?;
            game.equal("the deaths", deaths(&game).as_str(), "000")?;
            game.equal("the column", column(&game), 7)?;

            game.run(Ticks(60), Buttons::RIGHT | Buttons::SELECT)?;
            game.expect(&[("lives", 3), ("undos_left", 2), ("player_x", 8 * 16 - 10)])?;
        }
    }
    Ok(())
}

fn it_returns_the_one_health_that_an_ordinary_hit_took(cart: &Cart) -> Check {
    let mut game = start_in(cart, &room_with(&["#.S..^^^^^^^^^^#", "################"]))?;
    game.until_change("lives", Buttons::RIGHT)?;
    game.play("1:right+select 90:right")?;
    game.expect(&[("lives", 3), ("health", 1)])?;
    game.equal("the column", column(&game), 4)
}

/// The first room's patrol wears an idle player down, and would soon take the last health again.
fn with_little_health_play_waits_for_a_press(cart: &Cart) -> Check {
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.poke("health", 1);
    game.until_change("lives", Buttons::NONE)?;
    game.play("300:select")?;
    game.expect(&[("lives", 3), ("health", 1), ("hurt_timer", 60)])?;
    game.play("1:a")?;
    game.expect(&[("on_ground", 0), ("hurt_timer", 59)])
}

fn it_returns_beside_a_crusher_and_not_under_it(cart: &Cart) -> Check {
    let mut game = start_in(cart, CRUSHER)?;
    game.until_change("lives", Buttons::RIGHT)?;
    game.play("1:right+select 140:right")?;
    game.expect(&[("lives", 3), ("health", 6)])?;
    game.equal("the column", column(&game), 13)
}

fn it_puts_the_blocks_back_as_they_were_there(cart: &Cart) -> Check {
    let rows = ["#.S.*..1.......#", "#########......#"];
    let mut game = start_in(cart, &room_with(&rows))?;
    game.until_change("lives", Buttons::RIGHT)?;
    game.play("20")?;
    game.expect(&[("solid_mask", game.constant("FIRST_SOLID"))])?;
    game.play("1:select")?;
    game.expect(&[("solid_mask", game.constant("SECOND_SOLID"))])?;
    game.equal("the column", column(&game), 8)
}

fn a_fresh_jump_or_dash_ends_the_offer_and_a_kept_one_does_not(cart: &Cart) -> Check {
    let down = fallen(cart)?;
    for (script, lives) in [
        ("20:a", 3),
        ("20:b", 3),
        ("14 4:right", 3),
        ("13 4:a", 2),
        ("13 4:b", 2),
    ] {
        let mut game = down.clone();
        game.play(&format!("{script} 1:select"))?;
        game.equal(
            &format!("the lives after {script}"),
            game.peek("lives"),
            lives,
        )?;
    }
    Ok(())
}

fn arcade_mode_has_no_offer(cart: &Cart) -> Check {
    let mut game = cart.with_room(HARM)?.start(Machine::NTSC, Mode::Arcade)?;
    game.until_change("lives", Buttons::LEFT)?;
    game.play("1:select 20 1:select")?;
    game.expect(&[("lives", 2), ("undos_left", 3), ("hint_timer", 0)])
}

fn game_over_waits_out_the_offer(cart: &Cart) -> Check {
    let mut game = start_in(cart, HARM)?;
    fall_until(&mut game, 0, Buttons::LEFT)?;
    let waited = game.clone().until_change("game_state", Buttons::NONE)?;
    game.equal("the wait", waited, Ticks(60))?;

    // There is no respawn, so these presses end nothing.
    game.play("20 2:a 2:b 34 1:select 60")?;
    game.expect(&[("game_state", 1), ("lives", 1), ("health", 6)])?;
    game.equal("the deaths", deaths(&game).as_str(), "002")
}

fn a_restart_ends_the_offer(cart: &Cart) -> Check {
    let mut game = fallen(cart)?;
    game.play("1:start 1:down 1:start")?;
    game.enter_room()?;
    game.play("2 1:select")?;
    game.expect(&[("lives", 2), ("undos_left", 3)])?;

    fall_until(&mut game, 0, Buttons::LEFT)?;
    game.play("20 1:start 1:down 1:start")?;
    game.equal("the state", State::of(&game), State::GameOver)
}

fn a_count_of_deaths_that_has_stopped_is_put_back(cart: &Cart) -> Check {
    for before in ["099", "999"] {
        let mut game = start_in(cart, HARM)?;
        let count = game.symbols().address("run_deaths")?;
        for (place, digit) in (0..).zip(before.bytes()) {
            game.poke(count + place, digit);
        }
        game.until_change("lives", Buttons::LEFT)?;
        game.play("1:select")?;
        game.equal("the deaths", deaths(&game).as_str(), before)?;
    }
    Ok(())
}

fn the_first_offer_is_explained_and_so_is_the_last_lifes(cart: &Cart) -> Check {
    let cart = cart.with_room(&format!("name: Proving\n{HARM}"))?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    let expect = |game: &mut Game, ticks, words| {
        game.run(Ticks(ticks), Buttons::NONE)?;
        expect_rows(&cart, game.console(), &[(3, words)])
    };
    fall_until(&mut game, 2, Buttons::LEFT)?;
    expect(&mut game, 1, OFFER)?;
    expect(&mut game, 60, LESSON)?;
    expect(&mut game, 120, "1-1 PROVING")?;
    fall_until(&mut game, 1, Buttons::LEFT)?;
    expect(&mut game, 4, "1-1 PROVING")?;
    fall_until(&mut game, 0, Buttons::LEFT)?;
    expect(&mut game, 1, OFFER)?;
    game.tick(Buttons::SELECT)?;
    expect(&mut game, 1, "1-1 PROVING")
}

fn the_hint_shares_the_practice_view(cart: &Cart) -> Check {
    let cart = cart.with_room(HARM)?;
    let mut console = boot(&cart)?;
    console.set_options(PRACTICE)?;
    console.begin()?;
    console.press("45:left")?;
    expect_rows(&cart, &console, &[(3, OFFER)])?;
    console.press("180")?;
    let row = read_row(&cart, &console, 3);
    crate::support::screen::same("row 3", row.as_str(), "@2 STUN____ WAIT___ BUFFER__")
}

fn a_pit_death_is_shown_inside_the_safe_area(cart: &Cart) -> Check {
    const SAFE_LINES: u8 = 224;
    let mut game = fallen(cart)?;
    let pit = game.position().x;
    let mut frames = 0;
    while game.peek("health") == 0 {
        game.tick(Buttons::NONE)?;
        // The picture is a frame behind.
        let body = game.console().sprites()[1];
        game.check(
            body.y < SAFE_LINES - 16,
            "the hero is outside the safe area",
        )?;
        game.check(body.x.abs_diff(pit) < 16, "the hero is not over the pit")?;
        frames += 1;
    }
    game.equal("the frames that show it", frames, 13)
}
