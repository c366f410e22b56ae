//! The background shows the room as the sim has it.

use dash_checks::{Cart, Check, Machine, Mode};
use framepump::Picture;

holds![the_background_is_the_rooms_cells_in_their_palettes];

faults! {
    cells_have_one_palette:
        "view/scenery/picture.s" "lda metatile_palette,y" => "lda #0",
        the_background_is_the_rooms_cells_in_their_palettes,
        "the wrong colour";
}

pub(crate) fn the_background_is_the_rooms_cells_in_their_palettes(cart: &Cart) -> Check {
    let mut game = cart.start(Machine::NTSC, Mode::Normal)?;
    game.play("1")?;
    let (picture, sprites) = (game.console().picture(), game.console().sprites());
    let chr = &cart.rom().bytes()[16 + 0x8000..];
    for (x, y) in (32..Picture::HEIGHT).flat_map(|y| (0..Picture::WIDTH).map(move |x| (x, y))) {
        let covers = |sprite: &framepump::Sprite| {
            x.wrapping_sub(sprite.x.into()) < 8 && y.wrapping_sub(usize::from(sprite.y) + 1) < 16
        };
        let cell = game.peek_at("room_picture_0", (y / 16 * 16 - 32 + x / 16) as u8);
        let quarter =
            ["top_left", "top_right", "bottom_left", "bottom_right"][y / 8 % 2 * 2 + x / 8 % 2];
        let tile = usize::from(game.peek_at(&format!("metatile_{quarter}"), cell));
        let plane = |offset: usize| chr[tile * 16 + offset + y % 8] >> (7 - x % 8) & 1;
        let entry = game.peek_at("metatile_palette", cell) * 4 + plane(0) + plane(8) * 2;
        if picture.color_at(x, y) != game.peek_at("palettes", entry) && !sprites.iter().any(covers)
        {
            return Err(game.fail(format!("the pixel at {x}, {y} is the wrong colour")));
        }
    }
    Ok(())
}
