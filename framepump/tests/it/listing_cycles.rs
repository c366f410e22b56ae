//! The cycles in dash-asm's listing are those that the bare CPU takes.

use framepump::{Address, BareCpu, Cycles, Memory, Registers, Rom, Symbols};

const CONFIG: &str = "MEMORY { HEAD: start = 0, size = 16, fill = yes;
    PRG: start = $8000, size = $4000, fill = yes; }
    SEGMENTS { HEAD: load = HEAD; CODE: load = PRG; }";
/// All but those that stop the bare CPU, or that move the stack or the program counter.
const MNEMONICS: &str = "adc alr anc and arr asl axs bit clc cld cli clv cmp cpx cpy dcp dec dex \
    dey eor inc inx iny isc lax lda ldx ldy lsr nop ora rla rol ror rra sax sbc sec sed sei slo \
    sre sta stx sty tax tay tsx txa tya";
const OPERANDS: &str = "a #1 $10 $F0,x $F0,y $300 $300,x $3F0,x $3F0,y ($10,x) ($10),y";
const UNSTABLE: &str = "lax #1";
const RTS: u64 = 6;

/// The fewest and the most cycles of the code and an `rts`: as listed, and as run.
fn listed_and_run(code: &str) -> Option<[[u64; 2]; 2]> {
    let source =
        format!(".setcpu \"6502X\"\n.segment \"HEAD\"\n.byte \"NES\", $1A, 1\n.code\n{code}\nrts");
    let output = dash_asm::Build::new("t.cfg")
        .file("t.cfg", CONFIG)
        .file("t.s", source)
        .source("t.s")
        .run()
        .ok()?;
    let mut listed = [0; 2];
    for row in output.listing().lines() {
        let column = row.get(22..28).unwrap_or_default().trim();
        let (fewest, most) = column.split_once('/').unwrap_or((column, column));
        listed[0] += fewest.parse().unwrap_or(0);
        listed[1] += most.parse().unwrap_or(0);
    }

    let rom = Rom::new("t.nes", output.bytes().to_vec(), Symbols::default()).unwrap();
    let run = [(0, false), (0x20, true)].map(|(index, carry)| {
        let mut cpu = BareCpu::new(&rom).unwrap();
        cpu.poke(Address(0x10), 0xF0);
        let registers = Registers {
            a: 0,
            x: index,
            y: index,
            carry,
        };
        let Cycles(cycles) = cpu.call(Address(0x8000), registers).unwrap().cycles;
        cycles
    });
    Some([listed, run])
}

#[test]
fn each_instruction_takes_the_cycles_that_are_listed() {
    let mut count = 0;
    for mnemonic in MNEMONICS.split_whitespace() {
        for operand in OPERANDS.split(' ').chain([""]) {
            let code = format!("{mnemonic} {operand}");
            if code != UNSTABLE
                && let Some([listed, run]) = listed_and_run(&code)
            {
                assert_eq!(listed, run, "{code}");
                count += 1;
            }
        }
    }
    assert!(count > 200, "{count}");
}

#[test]
fn so_do_branches_jumps_and_the_stack() {
    for (code, cycles) in [
        ("bcs :+\n:", [2, 3]),
        ("jmp go\n.res $FA\ngo: bcs :+\nrts\n:", [5, 7]),
        ("pha\npla\nphp\nplp", [14; 2]),
        ("jsr :+\n: pla\npla", [14; 2]),
    ] {
        let [listed, run] = listed_and_run(code).unwrap();
        // Of two `rts`, one is run.
        let unrun = RTS * code.matches("rts").count() as u64;
        assert_eq!(listed.map(|total| total - unrun), run, "{code}");
        assert_eq!(run, cycles.map(|own| own + RTS), "{code}");
    }
}
