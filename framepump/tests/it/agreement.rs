//! The bare CPU and the console are different 6502 cores. They must agree on every instruction.

use framepump::{BareCpu, Buttons, Console, Memory, PowerOnRam, Region, Registers, Rom, Symbols};

/// Mnemonics, and the operands that they all take. `<` and `>` stand for an address in zero page
/// and one outside it.
const INSTRUCTIONS: [(&str, &str); 11] = [
    (
        "adc and cmp eor lda ora sbc",
        "#< < <,x > >,x >,y (<,x) (<),y",
    ),
    ("sta", "< <,x > >,x >,y (<,x) (<),y"),
    ("asl lsr rol ror", "a < <,x > >,x"),
    ("inc dec", "< <,x > >,x"),
    ("ldx", "#< < <,y > >,y"),
    ("ldy", "#< < <,x > >,x"),
    ("stx", "< <,y >"),
    ("sty", "< <,x >"),
    ("cpx cpy", "#< < >"),
    ("bit", "< >"),
    ("bcc bcs beq bne bmi bpl bvc bvs", "*+3\ninx"),
];
const IMPLIED: &str = "clc sec cld sed cli sei clv dex dey inx iny tax tay txa tya nop";
const TRIALS: usize = 12;

const CONFIG: &str = "
    MEMORY { HEADER: start = 0, size = 16, fill = yes; ROM: start = $8000, size = $8000, fill = yes; }
    SEGMENTS { HEADER: load = HEADER; CODE: load = ROM; VECTORS: load = ROM, start = $FFFA; }";

/// Runs one instruction from several seeded states, and logs the registers after each.
fn cartridge(instruction: &str, random: &mut fastrand::Rng) -> Rom {
    let mut source = String::from(
        ".segment \"HEADER\"\n.byte \"NES\", 26, 2, 0\n.segment \"VECTORS\"\n.addr 0, reset, 0\n\
         .code\nreset: lda #$40\nsta $4017\nldx #$FF\ntxs\njsr trials\njmp *\ntrials:\n",
    );
    for trial in 0..TRIALS {
        let mut byte = || match random.u8(..4) {
            0 => [0, 1, 0x7F, 0x80, 0xFF][random.usize(..5)],
            _ => random.u8(..),
        };
        let [a, x, y, flags, low] = [(); 5].map(|()| byte());
        let line = (instruction.replace('<', &format!("${low:02X}")))
            .replace('>', &format!("$03{low:02X}"));
        // Whichever byte is a pointer's high one, it must lead to RAM.
        for high in [low.wrapping_add(1), low.wrapping_add(x).wrapping_add(1)] {
            source += &format!("lda #3\nsta {high}\n");
        }
        let log = 0x600 + 4 * trial;
        source += &format!(
            "lda #{flags}\npha\nlda #{a}\nldx #{x}\nldy #{y}\nplp\n{line}\nphp\n\
             sta {log}\nstx {log}+1\nsty {log}+2\npla\nsta {log}+3\n"
        );
    }
    let mut build = dash_asm::Build::new("one.cfg");
    build
        .file("one.cfg", CONFIG)
        .file("one.s", source + "rts\n");
    let output = build.source("one.s").run().unwrap();
    let symbols = Symbols::from_debug_info("one.dbg", &output.debug_info("one.nes")).unwrap();
    Rom::new("one.nes", output.bytes().to_vec(), symbols).unwrap()
}

#[test]
fn every_instruction_leaves_the_same_registers_flags_and_ram() {
    let with_operands = INSTRUCTIONS.iter().flat_map(|(mnemonics, operands)| {
        let each = |mnemonic| {
            operands
                .split(' ')
                .map(move |operand| format!("{mnemonic} {operand}"))
        };
        mnemonics.split(' ').flat_map(each)
    });
    let mut random = fastrand::Rng::with_seed(1);
    for instruction in with_operands.chain(IMPLIED.split(' ').map(String::from)) {
        let rom = cartridge(&instruction, &mut random);
        let mut console = Console::new(&rom, Region::Ntsc, PowerOnRam::Seeded(2)).unwrap();
        let mut cpu = BareCpu::from_console(&console).unwrap();
        cpu.call("trials", Registers::default()).unwrap();
        console.step(Buttons::NONE);
        for outside_the_stack in [0..0x100, 0x200..0x800] {
            let same = cpu.ram()[outside_the_stack.clone()] == console.ram()[outside_the_stack];
            assert!(same, "the two differ on `{instruction}`");
        }
    }
}
