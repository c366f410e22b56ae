//! Sprites take turns when the PPU cannot show them all, and only then.

use dash_checks::{Cart, Check, Machine, Mode};
use framepump::{Memory, Sprite};

use super::canvas::{Canvas, Drawing, Viewer};

holds![
    none_vanishes_from_a_crowded_line,
    none_vanishes_from_a_full_oam,
    the_order_stands_still_without_a_crowd,
    every_thing_gets_to_be_first_in_a_list_of_any_length,
];

faults! {
    no_crowd_is_found:
        "view/sprites/things.s" "    dec is_crowded\n" => "",
        none_vanishes_from_a_crowded_line,
        "has not been seen";

    the_turn_never_moves_on:
        "view/sprites/things.s" "adc turn_strides,y" => "adc #0",
        none_vanishes_from_a_crowded_line,
        "has not been seen";

    too_many_to_count_is_no_crowd:
        "view/sprites/things.s" "  ror is_crowded " => "  lsr is_crowded ",
        none_vanishes_from_a_full_oam,
        "has not been seen";

    every_room_is_a_crowd:
        "view/sprites/things.s" "LINE_SPRITES = 8" => "LINE_SPRITES = 1",
        the_order_stands_still_without_a_crowd,
        "the order";
}

/// Eighteen sprites on the hero's lines.
const QUEUE: &str = "\
################
#..............#
#D.............#
##.............#
#..............#
#..............#
#..............#
#..............#
#..............#
#..............#
#oooeeS.ee.oooo#
################
";

/// More sprites than `oam` holds, once the chains have run out.
const HOARD: &str = "\
################
#....CCCC......#
#.o..........o.#
#.o..........ok#
#oo.)......).oo#
#L--........L--#
#L--........L--#
#...)......)...#
#..............#
#..............#
#DS............#
################
";

/// Fails if any of the things goes unseen for `most` frames on end.
struct Watch {
    unseen: Vec<u32>,
    most: u32,
}

impl Watch {
    fn see(&mut self, shown: impl IntoIterator<Item = bool>) -> Result<(), String> {
        for (thing, is_shown) in shown.into_iter().enumerate() {
            self.unseen.resize(self.unseen.len().max(thing + 1), 0);
            self.unseen[thing] = if is_shown { 0 } else { self.unseen[thing] + 1 };
            if self.unseen[thing] == self.most {
                return Err(format!(
                    "thing {thing} has not been seen for {} frames",
                    self.most
                ));
            }
        }
        Ok(())
    }
}

/// On the console's picture, so the limit of eight is the PPU's own.
fn none_vanishes_from_a_crowded_line(cart: &Cart) -> Check {
    let (coin, wisp) = (Drawing::frames("coin", 8), Drawing::frames("wisp", 16));
    let hero = Drawing::frames("hero", 16);
    let mut things = Vec::from_iter([1, 2, 3, 11, 12, 13, 14].map(|cell| (&coin, cell * 16 + 4)));
    things.extend([4, 5, 8, 9].map(|cell| (&wisp, cell * 16)));
    let cart = cart.with_room(QUEUE)?;
    for machine in &Machine::CONSOLES[..2] {
        let mut game = cart.start(*machine, Mode::Normal)?;
        let mut watch = Watch {
            unseen: Vec::new(),
            most: 12,
        };
        for _ in 0..70 {
            game.console().step(framepump::Buttons::NONE);
            let canvas = Canvas::of(&game.console().picture());
            let shown = things
                .iter()
                .map(|&(frames, x)| (frames.iter()).any(|frame| canvas.shows(frame, (x, 192))));
            watch.see(shown).map_err(|cause| game.fail(cause))?;
            let has_a_face = hero
                .iter()
                .any(|frame| canvas.shows(&frame.top(9), (96, 192)));
            game.check(has_a_face, "the hero was crowded out")?;
        }
    }
    Ok(())
}

/// Each thing that stays in its column must be among the first eight on its first line.
fn none_vanishes_from_a_full_oam(cart: &Cart) -> Check {
    let mut viewer = Viewer::new(&cart.with_room(HOARD)?)?;
    let mut watch = Watch {
        unseen: Vec::new(),
        most: 20,
    };
    let mut most = 0;
    for _ in 0..256 {
        viewer.play("1")?;
        let (game, sprites) = (&viewer.game, viewer.sprites());
        most = most.max(sprites.len());
        let mut corners = Vec::new();
        for number in 0..game.peek("coin_count") {
            let place = game.peek_at("coin_place", number);
            corners.push((place % 16 * 16 + 4, place & 0xF0));
        }
        for kind in ["hazard", "lift"] {
            for number in 0..game.peek(format!("{kind}_count").as_str()) {
                corners.push(super::locate(game, &format!("{kind}_locate"), number)?.0);
            }
        }
        // Some things shake or bob by a pixel.
        let shown = corners.iter().map(|&(x, y)| {
            let is_on_the_line = |sprite: &&Sprite| (y + 7).wrapping_sub(sprite.y) < 16;
            (sprites.iter().filter(is_on_the_line).take(8))
                .any(|sprite| sprite.x.abs_diff(x) <= 1 && sprite.y.abs_diff(y) <= 2)
        });
        watch.see(shown).map_err(|cause| game.fail(cause))?;
    }
    viewer.game.equal("the most sprites", most, 63)
}

fn the_order_stands_still_without_a_crowd(cart: &Cart) -> Check {
    let mut viewer = Viewer::new(&cart.with_room(super::SHOWROOM)?)?;
    viewer.play("4")?;
    let first = viewer.sprites();
    for _ in 0..8 {
        viewer.draw()?;
        viewer
            .game
            .check(viewer.sprites() == first, "the order changed")?;
    }
    Ok(())
}

fn every_thing_gets_to_be_first_in_a_list_of_any_length(cart: &Cart) -> Check {
    let game = cart.bare()?;
    for length in (1..=game.constant("MAX_THINGS")).step_by(2) {
        let stride = game.peek_at("turn_strides", length / 2);
        let turns = std::iter::successors(Some(0), |first| Some((first + stride) % length));
        let firsts = std::collections::BTreeSet::from_iter(turns.take(length.into()));
        game.equal("the things that come first", firsts.len(), length.into())?;
    }
    Ok(())
}
