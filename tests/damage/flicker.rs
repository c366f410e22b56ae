//! D10 and D11: what the player sees of protection, from OAM and from the picture's pixels.

use dash_checks::{Cart, Check, Game, Machine, Position};
use framepump::{Buttons, Memory, Picture};

use crate::support::play::just_hit;

holds![
    d10_the_players_sprites_leave_the_screen_exactly_on_bit_2,
    d10_the_players_pixels_leave_the_picture_exactly_on_bit_2,
    d11_the_backdrop_flashes_for_the_first_four_ticks,
    the_steady_option_tints_the_player_and_never_hides_it,
];

faults! {
    the_wrong_flicker_bit:
        "grace/durations.inc" "%00000100" => "%00001000",
        d10_the_players_sprites_leave_the_screen_exactly_on_bit_2,
        "being hidden";

    the_steady_player_still_flickers:
        "view/sprites/hero.s" "  lda option_steady\n  bne done\n" => "",
        the_steady_option_tints_the_player_and_never_hides_it,
        "being seen";
}

/// The hero's scarf, which nothing else near the floor is coloured like.
const SCARF: u8 = 0x21;
const BLACK: u8 = 0x0F;

/// Hands over each frame of a protection, and a few after it, once it is on the screen: with the
/// timer and the position that it was drawn from.
fn each_frame(game: &mut Game, mut see: impl FnMut(&mut Game, u8, Position) -> Check) -> Check {
    game.finish_frame()?;
    game.check(
        game.peek("hurt_timer") >= 59,
        "protection has not just begun",
    )?;
    for frame in 0..66 {
        let (timer, position) = (game.peek("hurt_timer"), game.position());
        // Step off the spikes, if that is where the player is.
        let steps_back = frame < 12 && position.x > 50;
        game.console().step(if steps_back {
            Buttons::LEFT
        } else {
            Buttons::NONE
        });
        see(game, timer, position)?;
    }
    game.expect(&[("hurt_timer", 0)])
}

fn d10_the_players_sprites_leave_the_screen_exactly_on_bit_2(cart: &Cart) -> Check {
    for machine in Machine::CONSOLES {
        each_frame(&mut just_hit(cart, machine)?, |game, timer, _| {
            let hidden = [timer & 0b100 != 0; 3];
            let sprites = game.console().sprites();
            game.equal(
                "being hidden in the PPU",
                [0, 1, 2].map(|n| sprites[n].y >= 0xEF),
                hidden,
            )?;
            let hidden = [game.peek("hurt_timer") & 0b100 != 0; 3];
            game.equal(
                "being hidden in `oam`",
                [0, 4, 8].map(|n| game.peek_at("oam", n) >= 0xEF),
                hidden,
            )
        })?;
    }
    Ok(())
}

fn d10_the_players_pixels_leave_the_picture_exactly_on_bit_2(cart: &Cart) -> Check {
    each_frame(
        &mut just_hit(cart, Machine::NTSC)?,
        |game, timer, position| {
            let is_seen = shows_the_hero(&game.console().picture(), position);
            game.equal(
                &format!("being seen with the timer at {timer}"),
                is_seen,
                timer & 0b100 == 0,
            )
        },
    )
}

fn d11_the_backdrop_flashes_for_the_first_four_ticks(cart: &Cart) -> Check {
    let mut after_a_respawn = just_hit(cart, Machine::NTSC)?;
    after_a_respawn.until_change("lives", Buttons::LEFT)?;
    after_a_respawn.until_change("health", Buttons::NONE)?;
    for mut game in [just_hit(cart, Machine::NTSC)?, after_a_respawn] {
        let mut flashed_at = Vec::new();
        each_frame(&mut game, |game, timer, _| {
            if game.console().picture().color_at(128, 150) != BLACK {
                flashed_at.push(timer);
            }
            Ok(())
        })?;
        game.equal(
            "the timer during the flash",
            flashed_at,
            vec![60, 59, 58, 57],
        )?;
    }
    Ok(())
}

fn the_steady_option_tints_the_player_and_never_hides_it(cart: &Cart) -> Check {
    let mut game = just_hit(cart, Machine::NTSC)?;
    game.poke("option_steady", 1);
    game.rest()?;
    each_frame(&mut game, |game, timer, position| {
        let is_seen = shows_the_hero(&game.console().picture(), position);
        game.equal("being seen", is_seen, true)?;
        let is_tinted = game.console().sprites()[1].attributes & 3 != game.constant("PALETTE_FOX");
        game.equal("being tinted", is_tinted, timer != 0)
    })
}

fn shows_the_hero(picture: &Picture, at: Position) -> bool {
    let (left, top) = (usize::from(at.x), usize::from(at.y));
    (top..top + 14).any(|y| (left..left + 10).any(|x| picture.color_at(x, y) == SCARF))
}
