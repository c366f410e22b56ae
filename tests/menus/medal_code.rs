//! The medal code. Players keep them, so the format that `encode` spells out may never change.

use dash_checks::{Cart, Check, State};
use framepump::{BareCpu, Memory, Registers};

use super::medals::{FOR_BOTH_COINS, clear, quit, rooms_in, to_the_rooms};
use crate::support::screen::{Pad, boot, expect_page, read_row, same};

const LETTERS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

holds![
    a_code_that_is_written_down_brings_the_medals_to_another_console,
    any_progress_has_the_documented_code_and_comes_back_from_it,
    one_wrong_character_or_two_neighbours_swapped_is_refused,
    an_older_code_takes_no_medal_away,
];

faults! {
    the_format_changes:
        "flow/medal_code.s" "= $233" => "= $235",
        any_progress_has_the_documented_code_and_comes_back_from_it,
        "the code";

    half_of_the_check_is_ignored:
        "flow/medal_code.s" "  ora code_crc+1\n" => "",
        one_wrong_character_or_two_neighbours_swapped_is_refused,
        "is taken";
}

/// Each room's medals are 2 for par plus 1 for coins.
fn encode(medals: &[u8], progress: u8) -> Vec<u8> {
    let rooms = (0..42).map(|room| medals.get(room).copied().unwrap_or(0));
    let data = rooms.fold(0, |bits, room| bits << 2 | u128::from(room)) << 6 | u128::from(progress);
    let crc = (0..90).rev().fold(0x3FF, |crc, bit| {
        let feeds_back = (crc >> 9 ^ data >> bit) & 1;
        (crc << 1 & 0x3FF) ^ (feeds_back * 0x233)
    });
    (0..20)
        .rev()
        .map(|place| ((data << 10 | crc) >> (5 * place) & 31) as u8)
        .collect()
}

fn put(cpu: &mut BareCpu, label: &str, bytes: &[u8]) -> Check {
    let start = usize::from(cpu.symbols().address(label)?.0);
    cpu.ram_mut()[start..][..bytes.len()].copy_from_slice(bytes);
    Ok(())
}

fn get(cpu: &BareCpu, label: &str, length: usize) -> Check<Vec<u8>> {
    Ok(cpu.ram()[cpu.symbols().address(label)?.0.into()..][..length].to_vec())
}

fn is_taken(cpu: &mut BareCpu, code: &[u8]) -> Check<bool> {
    put(cpu, "medal_code", code)?;
    // The routine answers in Z, which is set by A.
    Ok(cpu.call("code_check", Registers::default())?.registers.a == 0)
}

fn a_code_that_is_written_down_brings_the_medals_to_another_console(cart: &Cart) -> Check {
    let cart = rooms_in(cart, &[1, 1, 2, 2])?;
    let mut first = boot(&cart)?;
    first.begin()?;
    clear(&mut first, FOR_BOTH_COINS)?;
    clear(&mut first, "1")?;
    quit(&mut first)?;
    to_the_rooms(&mut first)?;
    first.press("4")?;
    let written = read_row(&cart, &first, 22);
    same("the code", written.as_str(), "C0000 00000 00000 003TW")?;

    let mut second = boot(&cart)?;
    second.tap("down down a")?;
    second.reach(State::Password)?;
    second.tap("select")?;
    second.reach(State::Password)?;
    second.press("4")?;
    let shown = read_row(&cart, &second, 11).replace(' ', "");
    for (from, to) in shown.chars().zip(written.replace(' ', "").chars()) {
        let steps = (32 + LETTERS.find(to).unwrap() - LETTERS.find(from).unwrap()) % 32;
        // Down acts at once, after 20 frames, and then every 5.
        match steps {
            0 => {}
            1 => second.tap("down")?,
            _ => second.press(&format!("{}:down 1", 11 + 5 * steps))?,
        }
        second.tap("right")?;
    }
    let mut mistaken = second.clone();
    mistaken.tap("up start")?;
    expect_page(&cart, &mut mistaken, &[(15, "NOT RIGHT. TRY AGAIN")])?;
    second.tap("start")?;
    second.reach(State::Rooms)?;
    second.press("4")?;
    expect_page(
        &cart,
        &mut second,
        &[(7, "1 © ◔"), (9, "2>○ ·"), (22, &written)],
    )
}

fn any_progress_has_the_documented_code_and_comes_back_from_it(cart: &Cart) -> Check {
    let (fresh, mut random) = (BareCpu::new(cart.rom())?, fastrand::Rng::with_seed(0));
    let value = |name| fresh.symbols().value(name).map(|value| value as u8);
    let (rooms, locked) = (value("ROOM_COUNT")?, value("FIRST_LOCKED_ROOM")?);
    assert!(rooms <= 42, "the code keeps only 42 rooms");
    for open in 1..=rooms {
        let medals = Vec::from_iter((0..rooms).map(|_| random.u8(..4)));
        let is_won = u8::from(open > locked);
        let mut cpu = fresh.clone();
        put(
            &mut cpu,
            "room_records",
            &Vec::from_iter(medals.iter().map(|medals| medals << 6)),
        )?;
        cpu.poke("rooms_open", open);
        cpu.poke("game_is_won", is_won);
        cpu.call("code_write", Registers::default())?;
        let code = get(&cpu, "medal_code", 20)?;
        same("the code", &code, &encode(&medals, open + is_won))?;

        let mut cpu = fresh.clone();
        same("taking it", is_taken(&mut cpu, &code)?, true)?;
        cpu.call("code_read", Registers::default())?;
        let records = get(&cpu, "room_records", rooms.into())?;
        same(
            "the medals",
            Vec::from_iter(records.iter().map(|record| record >> 6)),
            medals,
        )?;
        same(
            "the progress",
            [cpu.peek("rooms_open"), cpu.peek("game_is_won")],
            [open, is_won],
        )?;
    }
    Ok(())
}

fn one_wrong_character_or_two_neighbours_swapped_is_refused(cart: &Cart) -> Check {
    let mut cpu = BareCpu::new(cart.rom())?;
    let code = encode(&[3, 1, 0, 2].repeat(10), 17);
    let mut mistakes = vec![vec![0; 20]];
    for place in 0..20 {
        for letter in 0..32 {
            mistakes.push([&code[..place], &[letter], &code[place + 1..]].concat());
        }
        let mut swapped = code.clone();
        swapped.swap(place.saturating_sub(1), place);
        mistakes.push(swapped);
    }
    for mistake in mistakes.into_iter().filter(|mistake| *mistake != code) {
        same(
            &format!("{mistake:?} is taken, which"),
            is_taken(&mut cpu, &mistake)?,
            false,
        )?;
    }
    Ok(())
}

fn an_older_code_takes_no_medal_away(cart: &Cart) -> Check {
    let mut cpu = BareCpu::new(rooms_in(cart, &[1, 1, 1])?.rom())?;
    put(&mut cpu, "room_records", &[0x80 | 1, 0x40 | 2, 1])?;
    cpu.poke("rooms_open", 3);
    put(&mut cpu, "medal_code", &encode(&[1], 2))?;
    cpu.call("code_read", Registers::default())?;
    same(
        "the records",
        get(&cpu, "room_records", 3)?,
        vec![0xC0 | 2, 0x40 | 2, 1],
    )?;
    same("the rooms that are open", cpu.peek("rooms_open"), 3)
}
