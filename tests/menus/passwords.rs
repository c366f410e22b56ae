//! A password resumes a world in its mode. Players keep them, so the words here may never change.

use dash_checks::{Cart, Check, State};
use framepump::{BareCpu, Buttons, Frames, Memory, Region, Registers};

use crate::support::screen::{Pad, boot, boot_unseen, corridor, expect_page, same};

const LETTERS: &str = "ACEKLMRTUY";
/// Each with its world, from 1, and the health of its mode.
const PASSWORDS: [(&str, u8, u8); 10] = [
    ("CREAK", 1, 6),
    ("MURKY", 2, 6),
    ("METAL", 3, 6),
    ("ULTRA", 4, 6),
    ("ALERT", 1, 1),
    ("EARLY", 2, 1),
    ("CRUEL", 3, 1),
    ("REALM", 4, 1),
    ("TRULY", 5, 6),
    ("KARMA", 5, 1),
];

holds![
    each_password_resumes_its_world_in_its_mode,
    nothing_else_is_taken_so_no_wrong_letter_or_two_can_be,
    a_wrong_one_is_refused_and_can_be_corrected,
    one_for_a_world_that_the_cartridge_lacks_is_refused,
    each_world_shows_its_own_in_the_pause,
];

faults! {
    a_password_changes:
        "flow/password.s" "\"METAL\"" => "\"MEATY\"",
        each_password_resumes_its_world_in_its_mode,
        "the state after METAL is Password";

    the_first_letter_is_not_looked_at:
        "flow/password.s" "  bpl next_letter\n  bmi done" => "  bne next_letter\n  beq done",
        nothing_else_is_taken_so_no_wrong_letter_or_two_can_be,
        "the count of passwords taken is 100";

    a_missing_world_is_entered:
        "flow/password.s" "  cmp #NO_ROOM\n  beq password_refuse\n" => "  and #0\n",
        one_for_a_world_that_the_cartridge_lacks_is_refused,
        "the state is Card";
}

/// From the title's first item, sets the letters and leaves the cursor on the first.
pub(crate) fn type_in(console: &mut impl Pad, password: &str) -> Check {
    console.tap("down down a")?;
    console.reach(State::Password)?;
    for letter in password.chars() {
        let downs = LETTERS.find(letter).unwrap();
        console.tap(&match downs {
            ..=5 => "down ".repeat(downs),
            _ => "up ".repeat(LETTERS.len() - downs),
        })?;
        console.tap("right")?;
    }
    Ok(())
}

pub(crate) fn with_worlds(cart: &Cart, worlds: &[u8]) -> Check<Cart> {
    let rooms = Vec::from_iter(worlds.iter().map(|n| corridor(&format!("world: {n}"))));
    cart.variant(|build| build.rooms(&Vec::from_iter(rooms.iter().map(String::as_str))))
}

fn each_password_resumes_its_world_in_its_mode(cart: &Cart) -> Check {
    let title = boot_unseen(
        &with_worlds(cart, &[1, 1, 2, 2, 3, 3, 4, 4, 5])?,
        Region::Pal,
    )?;
    for (password, world, health) in PASSWORDS {
        let mut console = title.clone();
        type_in(&mut console, password)?;
        // A is still down when play begins, and must not jump.
        console.press("1:left 1 1:a")?;
        let what = format!("the state after {password}");
        same(&what, State::of(&console), State::Card)?;
        console.press("190:a")?;
        same(
            &format!("the game after {password}"),
            ["game_state", "room", "health", "lives", "on_ground"].map(|at| console.peek(at)),
            [1, (world - 1) * 2, health, 3, 1],
        )?;
    }
    Ok(())
}

fn nothing_else_is_taken_so_no_wrong_letter_or_two_can_be(cart: &Cart) -> Check {
    let mut cpu = BareCpu::new(cart.rom())?;
    let typed = usize::from(cart.rom().symbols().address("password_typed")?.0);
    let find = cart.rom().symbols().address("password_find")?;
    let mut taken = Vec::new();
    for number in 0..100_000_u32 {
        let places = [4, 3, 2, 1, 0].map(|power| (number / 10_u32.pow(power) % 10) as u8);
        cpu.ram_mut()[typed..typed + 5].copy_from_slice(&places);
        if cpu.call(find, Registers::default())?.registers.a < 0x80 {
            taken.push(places);
        }
    }
    same("the count of passwords taken", taken.len(), PASSWORDS.len())?;
    for (index, one) in taken.iter().enumerate() {
        for other in &taken[..index] {
            let differences = one.iter().zip(other).filter(|(a, b)| a != b).count();
            assert!(differences >= 3, "{one:?} and {other:?}");
        }
    }
    Ok(())
}

fn a_wrong_one_is_refused_and_can_be_corrected(cart: &Cart) -> Check {
    let cart = with_worlds(cart, &[1, 2])?;
    let mut console = boot(&cart)?;
    type_in(&mut console, "EARMY")?;
    console.press("1:start")?;
    let event = cart.rom().symbols().value("EVENT_REFUSAL")? as u16;
    let events = console.peek(cart.rom().symbols().address("frame_events")? + event / 8);
    same("EVENT_REFUSAL", events >> (event % 8) & 1, 1)?;
    let refused = [
        (11, "E A R M Y"),
        (12, "█ _ _ _ _"),
        (15, "NOT RIGHT. TRY AGAIN"),
    ];
    expect_page(&cart, &mut console, &refused)?;

    console.tap("a a a up")?;
    let corrected = [(11, "E A R L Y"), (12, "_ _ _ █ _"), (15, "")];
    expect_page(&cart, &mut console, &corrected)?;
    console.tap("start")?;
    console.reach(State::Card)?;
    let card = [(9, "WORLD 2"), (11, "THE GROTTO"), (13, "PASSWORD EARLY")];
    expect_page(&cart, &mut console, &card)
}

fn one_for_a_world_that_the_cartridge_lacks_is_refused(cart: &Cart) -> Check {
    let mut console = boot_unseen(&with_worlds(cart, &[1, 3])?, Region::Ntsc)?;
    type_in(&mut console, "MURKY")?;
    console.tap("start")?;
    same("the state", State::of(&console), State::Password)?;
    same("the refusal", console.peek("password_refused"), 1)?;
    console.tap("b")?;
    same("the state after B", State::of(&console), State::Title)
}

fn each_world_shows_its_own_in_the_pause(cart: &Cart) -> Check {
    let cart = with_worlds(cart, &[3, 4])?;
    let mut console = boot(&cart)?;
    console.begin()?;
    console.tap("start")?;
    expect_page(&cart, &mut console, &[(3, "RESTART QUIT PASS:METAL")])?;
    console.tap("start")?;
    let is_card = |now: &_| State::of(now) == State::Card;
    console.hold_until("the card", Frames(60), Buttons::RIGHT, is_card)?;
    console.reach(State::Playing)?;
    console.tap("start")?;
    expect_page(&cart, &mut console, &[(3, "RESTART QUIT PASS:ULTRA")])
}
