//! The bare CPU is our own 6502. On every opcode it must agree with two others: tetanes', and
//! the `mos6502` crate's, which also gives the time.

use framepump::{
    Address, BareCpu, Buttons, Console, Emulator, Memory, PowerOnRam, Region, Registers, Rom,
    Symbols,
};
use mos6502::{
    ArithmeticOutput, Variant,
    cpu::CPU,
    instruction::{AddressingMode, Instruction, Nmos6502},
    memory::{Bus, Memory as FlatMemory},
    registers::StackPointer,
};

use crate::assert_error;

const TRIALS: u16 = 48;
const TRIALS_START: u16 = 0x8010;
const LOG: u16 = 0x0600;
const UNSTABLE: [u8; 8] = [0x8B, 0x93, 0x9B, 0x9C, 0x9E, 0x9F, 0xAB, 0xBB];
const JAMS: [u8; 12] = [
    0x02, 0x12, 0x22, 0x32, 0x42, 0x52, 0x62, 0x72, 0x92, 0xB2, 0xD2, 0xF2,
];
const BRK: u8 = 0x00;
const TXS: u8 = 0x9A;
const JSR: u8 = 0x20;
const RTI: u8 = 0x40;
const JMP: u8 = 0x4C;
const RTS: u8 = 0x60;
const JMP_INDIRECT: u8 = 0x6C;

/// The crate's NMOS 6502 without decimal mode. Its own NES variant leaves the carry of `sbc` inverted.
#[derive(Clone, Copy)]
struct NesCpu;

impl Variant for NesCpu {
    fn decode(opcode: u8) -> Option<(Instruction, AddressingMode)> {
        Nmos6502::decode(opcode)
    }

    fn adc_binary(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Nmos6502::adc_binary(accumulator, value, carry)
    }

    fn adc_decimal(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Self::adc_binary(accumulator, value, carry)
    }

    fn sbc_binary(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Nmos6502::sbc_binary(accumulator, value, carry)
    }

    fn sbc_decimal(accumulator: u8, value: u8, carry: bool) -> ArithmeticOutput {
        Self::sbc_binary(accumulator, value, carry)
    }
}

/// Sets up a seeded state, runs the opcode, and logs the registers. `at` is where the code will lie.
fn trial(opcode: u8, at: u16, log: u16, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut byte = || match random.u8(..4) {
        0 => [0, 1, 0x7F, 0x80, 0xFF][random.usize(..5)],
        _ => random.u8(..),
    };
    let [a, x, y, flags, low] = [(); 5].map(|()| byte());
    // `txs` must leave the trials' own return address alone.
    let x = if opcode == TXS { x % 0xC0 + 0x10 } else { x };
    let store = |value: u8, address: u16| [0xA9, value, 0x8D, address as u8, (address >> 8) as u8];
    let push = |value: u8| [0xA9, value, 0x48];

    // Whatever the instruction takes for an address must lead to RAM, or else to just after itself.
    let assemble = |after: u16| {
        let ([after_low, after_high], [last_low, last_high]) =
            (after.to_le_bytes(), (after - 1).to_le_bytes());
        let pointer_end = 0x0300 | u16::from(low.wrapping_add(1));
        let mut code = Vec::from([0xA2, 0xF0, 0x9A]);
        code.extend(store(3, low.wrapping_add(1).into()));
        code.extend(store(3, low.wrapping_add(x).wrapping_add(1).into()));
        match opcode {
            RTS => code.extend([push(last_high), push(last_low)].concat()),
            RTI => code.extend([push(after_high), push(after_low), push(!flags)].concat()),
            JMP_INDIRECT => code.extend(
                [
                    store(after_low, 0x0300 | u16::from(low)),
                    store(after_high, pointer_end),
                ]
                .concat(),
            ),
            _ => code.extend(push(low)),
        }
        code.extend(push(flags));
        code.extend([0xA9, a, 0xA2, x, 0xA0, y, 0x28, opcode]);
        let mode = Nmos6502::decode(opcode).map_or(AddressingMode::Implied, |(_, mode)| mode);
        match opcode {
            JMP | JSR => code.extend([after_low, after_high]),
            // Over an `inx`.
            _ if matches!(mode, AddressingMode::Relative) => code.extend([1, 0xE8]),
            _ => code.extend(&[low, 3][..mode.extra_bytes().into()]),
        }
        code
    };
    let mut code = assemble(at + assemble(at).len() as u16);
    let to_log =
        |opcode: u8, offset: u16| [opcode, (log + offset) as u8, ((log + offset) >> 8) as u8];
    // php sta stx sty, then the flags, the stack pointer, and the byte on top of the stack.
    code.extend(
        [
            &[0x08][..],
            &to_log(0x8D, 0),
            &to_log(0x8E, 1),
            &to_log(0x8C, 2),
        ]
        .concat(),
    );
    code.extend(
        [
            &[0x68][..],
            &to_log(0x8D, 3),
            &[0xBA],
            &to_log(0x8E, 4),
            &[0x68],
            &to_log(0x8D, 5),
        ]
        .concat(),
    );
    code
}

fn cartridge(opcode: u8, random: &mut fastrand::Rng) -> Rom {
    // Turn the frame interrupt off, call the trials, and stay.
    let mut prg = vec![
        0xA9, 0x40, 0x8D, 0x17, 0x40, 0xA2, 0xFF, 0x9A, JSR, 0x10, 0x80, JMP, 0x0B, 0x80, 0, 0,
    ];
    for number in 0..TRIALS {
        let code = trial(opcode, 0x8000 + prg.len() as u16, LOG + 6 * number, random);
        prg.extend(code);
    }
    prg.extend([0xA2, 0xFD, 0x9A, RTS]);
    prg.resize(0x8000, 0);
    prg[0x7FFC..0x7FFE].copy_from_slice(&[0x00, 0x80]);
    let header = b"NES\x1A\x02\0\0\0\0\0\0\0\0\0\0\0";
    Rom::new("one.nes", [header, &prg[..]].concat(), Symbols::default()).unwrap()
}

/// RAM and cycles after the trials.
fn on_the_crate(rom: &Rom, ram: &[u8]) -> (Vec<u8>, u64) {
    let mut cpu = CPU::new(FlatMemory::new(), NesCpu);
    cpu.memory.set_bytes(0, ram);
    cpu.memory.set_bytes(0x8000, &rom.bytes()[16..0x7000]);
    cpu.memory.set_bytes(0x01FE, &[0xFE, 0x5F]);
    (cpu.registers.program_counter, cpu.registers.stack_pointer) =
        (TRIALS_START, StackPointer(0xFD));
    let mut cycles = 0;
    for _ in 0..100 * TRIALS {
        if cpu.registers.program_counter == 0x5FFF {
            break;
        }
        let (opcode, before) = (
            cpu.memory.get_byte(cpu.registers.program_counter),
            cpu.cycles,
        );
        cpu.single_step();
        // The crate charges these for crossing a page, which the hardware does not.
        let modifies = !(0x80..0xC0).contains(&opcode);
        cycles += match opcode & 0x1F {
            0x1B | 0x1E | 0x1F if modifies => 7,
            0x13 if modifies => 8,
            _ => cpu.cycles - before,
        };
    }
    (
        (0..0x800)
            .map(|address| cpu.memory.get_byte(address))
            .collect(),
        cycles,
    )
}

#[test]
fn every_opcode_leaves_the_same_registers_flags_ram_and_time() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut differences = Vec::new();
    for opcode in 0..=u8::MAX {
        let rom = cartridge(opcode, &mut random);
        let mut console =
            Console::on(Emulator::Tetanes, &rom, Region::Ntsc, PowerOnRam::Seeded(2)).unwrap();
        let mut cpu = BareCpu::from_console(&console).unwrap();
        let returned = cpu.call(Address(TRIALS_START), Registers::default());
        match opcode {
            BRK => assert_error(returned, "ran a brk"),
            _ if JAMS.contains(&opcode) => assert_error(returned, "jammed"),
            _ if UNSTABLE.contains(&opcode) => assert_error(returned, "differs between consoles"),
            _ => {
                let (their_ram, their_cycles) = on_the_crate(&rom, console.ram());
                console.step(Buttons::NONE);
                let but_the_stack = |ram: &[u8]| [&ram[..0x100], &ram[0x200..]].concat();
                for (what, is_same) in [
                    (
                        "tetanes",
                        but_the_stack(cpu.ram()) == but_the_stack(console.ram()),
                    ),
                    (
                        "the crate",
                        but_the_stack(cpu.ram()) == but_the_stack(&their_ram),
                    ),
                    (
                        "the crate's time",
                        returned.unwrap().cycles.0 == their_cycles,
                    ),
                ] {
                    differences.extend((!is_same).then(|| format!("${opcode:02X}: {what}")));
                }
            }
        }
    }
    assert_eq!(differences, [""; 0]);
}

#[test]
fn code_runs_from_ram_and_a_branch_across_a_page_takes_longer() {
    let mut cpu = BareCpu::new(&crate::rom()).unwrap();
    for (start, cycles) in [(0x0300_u16, 2 + 3 + 6), (0x03FC, 2 + 4 + 6)] {
        // sec, bcs over a brk, rts
        cpu.ram_mut()[start.into()..][..5].copy_from_slice(&[0x38, 0xB0, 0x01, BRK, RTS]);
        assert_eq!(
            cpu.call(Address(start), Registers::default())
                .unwrap()
                .cycles
                .0,
            cycles
        );
    }
}
