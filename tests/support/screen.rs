//! Works the menus by pad, and reads words off the picture.

use dash_checks::{Cart, Check, State};
use framepump::{BareConsole, Buttons, Console, Frames, Memory, PowerOnRam, Region, Script};

/// `hud_tiles`, in order. The arrow is read as the font's `>`.
const ICONS: &str = "♥♡@$↶◷☠>_▎▌▊█·○©◔★";
/// Longer than any change of scene, a world's card included.
const TIME_LIMIT: Frames = Frames(300);

/// A room whose door is reached by holding Right, with a coin on the way.
pub(crate) fn corridor(heading: &str) -> String {
    let air = "................\n".repeat(10);
    format!("{heading}\n{air}.SoD............\n################\n")
}

/// A console with a picture, or the far faster one without.
pub(crate) trait Pad: Memory {
    fn frame_with(&mut self, buttons: Buttons) -> Check;

    /// Plays input such as `1:down 4`, counted in frames.
    fn press(&mut self, script: &str) -> Check {
        (script.parse::<Script>()?.inputs()).try_for_each(|buttons| self.frame_with(buttons))
    }

    /// Presses and lets go each of buttons such as `down down a`.
    fn tap(&mut self, buttons: &str) -> Check {
        (buttons.split_whitespace()).try_for_each(|name| self.press(&format!("1:{name} 1")))
    }

    /// Holds buttons until something is so, and returns how long that took.
    fn hold_until(
        &mut self,
        what: &str,
        limit: Frames,
        buttons: Buttons,
        condition: impl Fn(&Self) -> bool,
    ) -> Check<Frames> {
        for waited in 0..limit.0 {
            if condition(self) {
                return Ok(Frames(waited));
            }
            self.frame_with(buttons)?;
        }
        Err(framepump::Failure::new(format!("{what} never came")))
    }

    /// Waits until a state has faded in.
    fn reach(&mut self, state: State) -> Check
    where
        Self: Sized,
    {
        let shown = self.symbols().value("SCENE_CHANGE_FRAMES")?;
        let is_shown =
            |now: &Self| State::of(now) == state && i64::from(now.peek("scene_age")) == shown;
        (self.hold_until(&format!("{state:?}"), TIME_LIMIT, Buttons::NONE, is_shown)).map(drop)
    }

    /// From the title's first item, works the options with these taps and comes back.
    fn set_options(&mut self, taps: &str) -> Check
    where
        Self: Sized,
    {
        self.tap("up a")?;
        self.reach(State::Options)?;
        self.tap(taps)?;
        self.tap("b")
    }

    /// From the title's first item to just before the first tick of Normal mode.
    fn begin(&mut self) -> Check
    where
        Self: Sized,
    {
        self.tap("start")?;
        self.reach(State::Playing)
    }
}

impl Pad for Console {
    fn frame_with(&mut self, buttons: Buttons) -> Check {
        self.try_step(buttons)
    }
}

impl Pad for BareConsole {
    fn frame_with(&mut self, buttons: Buttons) -> Check {
        self.step(buttons).map(drop)
    }
}

/// A console with no picture, at the title.
pub(crate) fn boot_unseen(cart: &Cart, region: Region) -> Check<BareConsole> {
    let mut console = BareConsole::new(cart.rom(), region, PowerOnRam::Seeded(5))?;
    console.press("8")?;
    Ok(console)
}

/// A console at the title.
pub(crate) fn boot(cart: &Cart) -> Check<Console> {
    cart.boot(Region::Ntsc, PowerOnRam::Seeded(5))
}

/// Fails unless `found` is `wanted`.
pub(crate) fn same<T: PartialEq + std::fmt::Debug>(what: &str, found: T, wanted: T) -> Check {
    if found == wanted {
        return Ok(());
    }
    let complaint = format!("{what} is {found:?}, but should be {wanted:?}");
    Err(framepump::Failure::new(complaint))
}

/// Fails unless each row of tiles has its words, once a page has had time to be drawn.
pub(crate) fn expect_page(cart: &Cart, console: &mut Console, rows: &[(usize, &str)]) -> Check {
    console.press("4")?;
    expect_rows(cart, console, rows)
}

/// Fails unless each row of tiles has its words now.
pub(crate) fn expect_rows(cart: &Cart, console: &Console, rows: &[(usize, &str)]) -> Check {
    for &(row, wanted) in rows {
        let found = read_row(cart, console, row);
        same(&format!("row {row}"), found.as_str(), wanted)
            .map_err(|failure| console.fail(failure.message()))?;
    }
    Ok(())
}

/// Reads a row of tiles off the picture, by matching its pixels with the font's and the icons' CHR.
/// Whatever lies between two words is read as one space.
pub(crate) fn read_row(cart: &Cart, console: &Console, row: usize) -> String {
    let (picture, symbols) = (console.picture(), cart.rom().symbols());
    let table = |label, index| console.peek(symbols.address(label).unwrap() + index);
    let letters = (0..64).map(|index| (char::from(32 + index as u8), table("glyph_tiles", index)));
    let icons = (ICONS.chars().zip(0..)).map(|(icon, index)| (icon, table("hud_tiles", index)));
    let glyphs: Vec<_> = letters.chain(icons).collect();
    let colors = [
        console.peek("backdrop"),
        table("palette", 1),
        table("palette", 2),
        table("palette", 3),
    ];
    let shows = |column: usize, tile: u8| {
        (0..64).all(|pixel| {
            let (x, y) = (pixel % 8, pixel / 8);
            let plane = |offset: usize| cart.tile(console, tile.into())[offset + y] >> (7 - x) & 1;
            let color = colors[usize::from(plane(0) | plane(8) << 1)];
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
