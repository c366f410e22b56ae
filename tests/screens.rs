//! The way from the title to the last screens, and what each shows.

use dash_checks::{Cart, Check, Machine, Mode, State, protection::ROOM};
use framepump::{Buttons, Console, Frames, Memory, PowerOnRam, Region};

holds![
    tapping_start_alone_reaches_the_first_room_in_normal_mode,
    the_first_room_can_be_won_without_a_hit_and_leads_to_the_ending,
    standing_still_in_the_first_room_ends_in_game_over,
    the_hud_follows_health_lives_and_coins,
    a_press_that_works_a_menu_does_not_jump,
];

/// Reads a row of tiles off the picture, by matching its pixels with the font's and the icons' CHR.
pub(crate) fn read_row(cart: &Cart, console: &Console, row: usize) -> String {
    let (picture, symbols) = (console.picture(), cart.rom().symbols());
    let chr = &cart.rom().bytes()[16 + 0x8000..];
    let table = |label, index| console.peek(symbols.address(label).unwrap() + index);
    let letters = (0..64).map(|index| (char::from(32 + index as u8), table("glyph_tiles", index)));
    let icons = ("♥♡@$".chars().zip(0..)).map(|(icon, index)| (icon, table("hud_tiles", index)));
    let glyphs: Vec<_> = letters.chain(icons).collect();
    let shows = |column: usize, tile: u8| {
        (0..64).all(|pixel| {
            let (x, y) = (pixel % 8, pixel / 8);
            let plane = |offset: usize| chr[usize::from(tile) * 16 + offset + y] >> (7 - x) & 1;
            let color = table("palettes", u16::from(plane(0) | plane(8) << 1));
            picture.color_at(column * 8 + x, row * 8 + y) == color
        })
    };
    let text: String = (0..32)
        .map(|column| {
            glyphs
                .iter()
                .find(|glyph| shows(column, glyph.1))
                .map_or(' ', |glyph| glyph.0)
        })
        .collect();
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn tapping_start_alone_reaches_the_first_room_in_normal_mode(cart: &Cart) -> Check {
    for region in Region::ALL {
        let mut console = Console::new(cart.rom(), region, PowerOnRam::Seeded(1))?;
        for frame in 0..60 {
            console.step(if frame % 4 < 2 {
                Buttons::START
            } else {
                Buttons::NONE
            });
            if frame > 8 && State::of(&console) == State::Playing {
                break;
            }
        }
        let found = ["game_state", "room", "health", "lives"].map(|label| console.peek(label));
        assert_eq!(found, [1, 0, 6, 3], "{region}");
    }
    Ok(())
}

fn the_first_room_can_be_won_without_a_hit_and_leads_to_the_ending(cart: &Cart) -> Check {
    let mut game = cart.start(Machine::Console(Region::Pal), Mode::Arcade)?;
    game.play(include_str!("first-room.txt"))?;
    game.until_change("game_state", Buttons::LEFT)?;
    game.finish_frame()?;
    game.expect(&[("game_state", 3), ("lives", 3)])?;
    let coins = game.peek("coins");
    let console = game.console();
    console.run(Frames(30), Buttons::NONE);
    assert_eq!(read_row(cart, console, 12), format!("COINS {coins:02}/04"));
    console.step(Buttons::START);
    console.run(Frames(30), Buttons::NONE);
    assert_eq!(read_row(cart, console, 16), "> NORMAL");
    Ok(())
}

fn standing_still_in_the_first_room_ends_in_game_over(cart: &Cart) -> Check {
    let mut game = cart.start(Machine::NTSC, Mode::Arcade)?;
    game.until_change("game_state", Buttons::NONE)?;
    // A player who is still pressing buttons sees the screen before it can be left.
    game.play("2:a 2 2:start 30")?;
    game.expect(&[("game_state", 2)])?;
    assert_eq!(read_row(cart, game.console(), 11), "GAME OVER");
    game.play("1:start")?;
    game.expect(&[("game_state", 0)])
}

fn the_hud_follows_health_lives_and_coins(cart: &Cart) -> Check {
    let cart = cart.with_room(&format!("name: Proving\n{ROOM}"))?;
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("1")?;
    assert_eq!(read_row(&cart, game.console(), 2), "♥♥♥♥♥♥ @03 $00");
    assert_eq!(read_row(&cart, game.console(), 3), "PROVING");
    game.until_change("lives", Buttons::LEFT)?;
    game.play("80")?;
    game.until_change("coins", Buttons::RIGHT)?;
    game.play("8 1:start 2")?;
    let hearts = "♥".repeat(game.peek("health").into());
    assert!(game.peek("health") < 6);
    assert_eq!(
        read_row(&cart, game.console(), 2),
        format!("{hearts:♡<6} @02 $01")
    );
    assert_eq!(read_row(&cart, game.console(), 3), "PAUSED");
    Ok(())
}

pub(crate) fn a_press_that_works_a_menu_does_not_jump(cart: &Cart) -> Check {
    let mut console = cart.boot(Region::Ntsc, PowerOnRam::Zeros)?;
    // A starts the game and stays down; then it ends a pause and stays down.
    for script in ["35:a", "1 1:start 5 5:a"] {
        for buttons in script.parse::<framepump::Script>()?.inputs() {
            console.step(buttons);
        }
        if (State::of(&console), console.peek("on_ground")) != (State::Playing, 1) {
            return Err(console.fail("a press that worked a menu leaked into play"));
        }
    }
    Ok(())
}
