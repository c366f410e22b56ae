//! What the pause shows, and what its Restart and Quit cost.

use dash_checks::{
    Cart, Check, Game, Machine, Mode, State,
    probe_rooms::{HARM, LEDGE},
};
use framepump::{Buttons, Frames, Memory, Registers, Script};

use crate::{
    support::play::{FLAT, fall_until, just_hit, room_with, start_in},
    support::screen::{corridor, expect_page},
};

holds![
    the_player_shows_while_play_is_held,
    quit_asks_in_the_pause,
    quit_asks_at_game_over,
    a_restart_in_mid_fall_counts_the_death,
    a_restart_is_free_while_there_is_something_to_land_on,
    a_restart_is_free_all_the_way_down_to_a_floor_ahead,
    start_during_a_doors_room_change_pauses_before_the_first_tick,
];

faults! {
    the_pause_hides_the_player:
        "view/sprites/hero.s" "  jsr play_is_held " => "  lda #0 ",
        the_player_shows_while_play_is_held,
        "hidden";

    quit_does_not_ask:
        "flow/menus.s" "  beq options\n  jmp quit_ask" => "  beq options\n  jmp title_enter",
        quit_asks_in_the_pause,
        "row 2";

    a_restart_is_a_way_out_of_a_pit:
        "flow/menus.s" "  jsr player_is_lost\n" => "  clc\n",
        a_restart_in_mid_fall_counts_the_death,
        "lives is 3";

    a_restart_looks_only_straight_down:
        "sim/pits.s" "  bit player_facing\n" => "  rts\n",
        a_restart_is_free_all_the_way_down_to_a_floor_ahead,
        "would cost a life";

    a_restart_costs_a_life_over_a_lift:
        "sim/pits.s" "  ldy lift_count\n" => "  ldy #0\n",
        a_restart_is_free_while_there_is_something_to_land_on,
        "lives is 2";
}

const RESTART: &str = "1:start 1:down 1:start";

fn the_player_shows_while_play_is_held(cart: &Cart) -> Check {
    let mut jumped = just_hit(cart, Machine::NTSC)?;
    jumped.play("20 1:a")?;
    for hold in [Buttons::START, Buttons::SELECT] {
        let mut game = jumped.clone();
        game.until("a hidden tick", Buttons::NONE, |game| {
            game.peek("hurt_timer") % 8 == 7
        })?;
        game.tick(hold)?;
        game.console().run(Frames(10), Buttons::NONE);
        game.equal("the flicker bit", game.peek("hurt_timer") & 4, 4)?;
        let is_shown = game.console().sprites()[..3]
            .iter()
            .all(|sprite| sprite.y < 0xEF);
        game.check(is_shown, format!("after {hold} the player is hidden"))?;
    }
    Ok(())
}

/// Only Down and a choice get through, and every other answer goes back to the menu's first item.
fn expect_the_question(asked: &Game) -> Check {
    for answer in [
        "1:a",
        "1:start",
        "1:b",
        "1:select 1:a",
        "1:down 1:b",
        "1:down 1:right+a",
    ] {
        let mut game = asked.clone();
        game.play(&format!("1 {answer}"))?;
        game.equal(answer, State::of(&game), State::of(asked))?;
        game.expect(&[("quit_is_asked", 0), ("menu_cursor", 0)])?;
    }
    let mut game = asked.clone();
    game.play("1 1:down 1:a")?;
    game.expect(&[("game_state", 0), ("quit_is_asked", 0)])
}

fn quit_asks_in_the_pause(cart: &Cart) -> Check {
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("1:start 1:right 1:down 1:a")?;
    let question = [(2, "QUIT RUN? >NO PASSWORD"), (3, "YES CREAK")];
    expect_page(cart, game.console(), &question)?;
    expect_the_question(&game)?;
    game.play("1:a")?;
    let menu = [
        (2, ">RESUME OPTIONS PAUSED"),
        (3, "RESTART QUIT PASS:CREAK"),
    ];
    expect_page(cart, game.console(), &menu)
}

fn quit_asks_at_game_over(cart: &Cart) -> Check {
    let cart = cart.with_room(HARM)?;
    let mut game = cart.start(Machine::NTSC, Mode::Arcade)?;
    fall_until(&mut game, 0, Buttons::LEFT)?;
    game.play("45 1:select 1:a")?;
    expect_page(&cart, game.console(), &[(17, "QUIT? > NO"), (19, "YES")])?;
    expect_the_question(&game)?;
    game.play("1:a")?;
    expect_page(&cart, game.console(), &[(17, "> CONTINUE"), (19, "QUIT")])
}

fn a_restart_in_mid_fall_counts_the_death(cart: &Cart) -> Check {
    let mut game = start_in(cart, HARM)?;
    for (lives, deaths) in [(2, b'1'), (1, b'2'), (0, b'3')] {
        game.until_change("on_ground", Buttons::LEFT)?;
        game.play(&format!("6 {RESTART} 30"))?;
        game.expect(&[("lives", lives), ("health", 6 * lives.min(1))])?;
        game.equal("the deaths", game.peek_at("run_deaths", 2), deaths)?;
    }
    game.equal("the state", State::of(&game), State::GameOver)?;

    // Far above the pit, with nothing on the way.
    let high = ["#.S............#", "###............#"];
    let mut game = start_in(
        cart,
        &room_with(&[&high[..], &["#..............#"; 5]].concat()),
    )?;
    game.play(&format!("20:right {RESTART}"))?;
    game.expect(&[("lives", 2)])
}

fn a_restart_is_free_while_there_is_something_to_land_on(cart: &Cart) -> Check {
    let over = |below| {
        room_with(&[
            "#.S............#",
            "####...........#",
            "#..............#",
            below,
        ])
    };
    for (room, script) in [
        (LEDGE.to_owned(), "30:right"),
        (over("#...%%.........#"), "30:right"),
        (over("#...L--........#"), "30:right"),
        // In mid-jump, with a floor ahead.
        (over("#.........######"), "16:right 30:right+a"),
    ] {
        let mut game = start_in(cart, &room)?;
        game.play(script)?;
        game.check(
            (game.peek("player_speed_y") as i8) > 0,
            "the player is not falling",
        )?;
        game.play(RESTART)?;
        game.expect(&[("lives", 3), ("room_clock", 0)])?;
    }
    Ok(())
}

/// From the shaft's start, a dash and a fall down a wall end on a floor that is set back under it.
fn a_restart_is_free_all_the_way_down_to_a_floor_ahead(cart: &Cart) -> Check {
    let air = "................\n".repeat(8);
    let room =
        format!("................\n.S..............\n##..............\n{air}...........#####\n");
    let mut game = cart
        .with_room(&room.replace("..\n...........#", ".D\n...........#"))?
        .bare()?;
    // A jump, a dash whose speed carries, and the longest fall that there is.
    let script: Script = "12:right 20:right+a 56:right+b".parse()?;
    for buttons in script.inputs() {
        game.tick(buttons)?;
        let answer = game.cpu()?.call("player_is_lost", Registers::default())?;
        game.check(!answer.registers.carry, "a restart would cost a life")?;
    }
    game.expect(&[("lives", 3), ("player_y", 194), ("on_ground", 1)])
}

fn start_during_a_doors_room_change_pauses_before_the_first_tick(cart: &Cart) -> Check {
    let cart = cart.variant(|build| build.rooms(&[&corridor(""), FLAT]))?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    let run = game.clone().until_change("room", Buttons::RIGHT)?;
    game.play(&format!("{}:right", run.0 - 1))?;
    let mut at_the_door = game.clone();
    at_the_door.play("1:right+start 40")?;
    at_the_door.equal("the state", State::of(&at_the_door), State::Paused)?;

    game.play("1:right 5 1:start 40")?;
    game.equal("the state", State::of(&game), State::Paused)?;
    game.expect(&[("room_clock", 0)])?;

    // A second press on a menu's item is no wish to pause.
    game.play("1:down 1:start 2 1:start 40")?;
    game.equal("the state", State::of(&game), State::Playing)
}
