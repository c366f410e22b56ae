//! The native functions that show the state of the CPU, the PPU, the APU and the cartridge.

use mlua::{Lua, Table, Value};

use super::{
    arguments,
    session::{Bindings, Session, from_lua, record},
};
use crate::{
    error::Result, formats::rom::Mirroring, machines::memory::Memory, registers::PALETTE,
    units::Address,
};

const FLAGS: [(&str, u8); 6] = [
    ("carry", 0x01),
    ("zero", 0x02),
    ("irq_masked", 0x04),
    ("decimal", 0x08),
    ("overflow", 0x40),
    ("negative", 0x80),
];
const CHANNELS: [&str; 5] = ["pulse1", "pulse2", "triangle", "noise", "dmc"];
const NOTES: [&str; 12] = [
    "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
];
/// The channels before this one have a pitch.
const NOISE: usize = 3;

pub(super) fn add_to(bindings: &Bindings) -> mlua::Result<()> {
    bindings.add("region", |session, _, ()| {
        Ok(session.console().region().to_string().to_lowercase())
    })?;
    bindings.add("cpu", |session, lua, ()| {
        let cpu = session.console().cpu();
        let bytes = [
            ("a", cpu.a),
            ("x", cpu.x),
            ("y", cpu.y),
            ("sp", cpu.stack_pointer),
            ("status", cpu.status),
        ];
        let numbers = bytes
            .map(|(name, byte)| (name, byte.into()))
            .into_iter()
            .chain([("pc", cpu.pc.0.into())]);
        record(
            lua,
            numbers,
            FLAGS.map(|(name, bit)| (name, cpu.status & bit != 0)),
        )
    })?;
    bindings.add("set_cpu", set_cpu)?;
    bindings.add("ppu", |session, lua, ()| {
        let ppu = session.console().ppu();
        let numbers = [
            ("scanline", ppu.scanline),
            ("dot", ppu.dot),
            ("control", ppu.control.into()),
            ("mask", ppu.mask.into()),
            ("status", ppu.status.into()),
            ("address", ppu.address),
            ("scroll_x", ppu.scroll_x),
            ("scroll_y", ppu.scroll_y),
        ];
        record(lua, numbers.map(|(name, number)| (name, number.into())), [])
    })?;
    bindings.add("header", header)?;
    bindings.add("video", video)?;
    bindings.add("video_size", |_, _, memory: String| Ok(extent(&memory).1))?;
    bindings.add("channels", channels)
}

/// `api.lua` has checked the name.
fn set_cpu(session: &mut Session, _: &Lua, (name, value): (String, Value)) -> Result<Value> {
    let (mut cpu, what) = (session.console().cpu(), format!("nes.cpu.{name}"));
    let byte = || arguments::byte(&value, &what);
    match (&*name, FLAGS.iter().find(|flag| flag.0 == name)) {
        (_, Some(&(_, bit))) if arguments::truth(&value, &what)? => cpu.status |= bit,
        (_, Some(&(_, bit))) => cpu.status &= !bit,
        ("a", _) => cpu.a = byte()?,
        ("x", _) => cpu.x = byte()?,
        ("y", _) => cpu.y = byte()?,
        ("sp", _) => cpu.stack_pointer = byte()?,
        ("status", _) => cpu.status = byte()?,
        _ => cpu.pc = Address(arguments::whole(&value, &what, 0..=u16::MAX.into())? as u16),
    }
    session.console().set_cpu(cpu);
    Ok(Value::Nil)
}

fn header(session: &mut Session, lua: &Lua, (): ()) -> Result<Table> {
    let board = session.game.rom.board();
    let numbers = [
        ("mapper", board.mapper.into()),
        ("submapper", board.submapper.unwrap_or(0).into()),
        ("prg_size", board.prg_size as i64),
        ("chr_size", board.chr_size as i64),
    ];
    let table = record(
        lua,
        numbers,
        [
            ("has_battery", board.has_battery),
            ("is_nes_2", board.submapper.is_some()),
        ],
    )?;
    let mirroring = match board.mirroring {
        Mirroring::Horizontal => "horizontal",
        Mirroring::Vertical => "vertical",
        Mirroring::FourScreen => "four-screen",
    };
    table.set("mirroring", mirroring).map_err(from_lua)?;
    table
        .set("region", board.region.to_string().to_lowercase())
        .map_err(from_lua)?;
    Ok(table)
}

/// The start and the size of one of the tables of video memory.
fn extent(memory: &str) -> (u16, i64) {
    match memory {
        "palette" => (PALETTE, 0x20),
        "oam" => (0, 0x100),
        "chr" => (0, 0x2000),
        _ => (0, 0x4000),
    }
}

fn video(session: &mut Session, _: &Lua, (memory, index): (String, Value)) -> Result<u8> {
    let console = session.console();
    let (start, size) = extent(&memory);
    let index = match index.as_string() {
        Some(name) => Value::Integer(console.symbols().value(&name.to_string_lossy())?),
        None => index,
    };
    let index = arguments::whole(&index, &format!("an index of nes.{memory}"), 0..=size - 1)?;
    Ok(match &*memory {
        "oam" => console.view().oam()[index as usize],
        _ => console.peek_video(start + index as u16),
    })
}

fn channels(session: &mut Session, lua: &Lua, (): ()) -> Result<Table> {
    let mut tables = Vec::new();
    for (index, channel) in session.console().channels()?.into_iter().enumerate() {
        let is_playing = channel.volume > 0;
        let table = record(
            lua,
            [("volume", channel.volume.into())],
            [("is_playing", is_playing)],
        )?;
        table.set("hertz", channel.hertz).map_err(from_lua)?;
        table
            .set(
                "note",
                (is_playing && index < NOISE).then(|| note(channel.hertz)),
            )
            .map_err(from_lua)?;
        tables.push((CHANNELS[index], table));
    }
    lua.create_table_from(tables).map_err(from_lua)
}

/// The nearest one, such as `A4` for 440 Hz.
fn note(hertz: f64) -> String {
    const A4_ABOVE_C0: f64 = 57.0;
    let semitones = (12.0 * (hertz / 440.0).log2() + A4_ABOVE_C0).round() as usize;
    format!("{}{}", NOTES[semitones % 12], semitones / 12)
}
