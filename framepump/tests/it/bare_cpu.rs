use framepump::{Address, BareCpu, Buttons, Cycles, Frames, Memory, Registers};

use crate::{assert_error, console, rom, rom_with_byte};

fn cpu() -> BareCpu {
    BareCpu::new(&rom()).unwrap()
}

#[test]
fn a_call_takes_and_returns_registers() {
    let returned = cpu()
        .call(
            "add_x_to_a",
            Registers {
                a: 200,
                x: 100,
                y: 7,
                carry: true,
            },
        )
        .unwrap();
    assert_eq!(
        returned.registers,
        Registers {
            a: 45,
            x: 100,
            y: 8,
            carry: true
        }
    );
    assert_eq!(returned.cycles, Cycles(3 + 3 + 2 + 6));
}

#[test]
fn an_indexed_increment_takes_as_long_across_a_page() {
    for x in [0, 1] {
        let returned = cpu().call(
            "increments_across_a_page",
            Registers {
                x,
                ..Registers::default()
            },
        );
        assert_eq!(returned.unwrap().cycles, Cycles(7 + 6));
    }
}

#[test]
fn it_agrees_with_the_console_tick_by_tick() {
    let mut console = console();
    console.run(Frames(3), Buttons::RIGHT);
    let mut cpu = BareCpu::from_console(&console).unwrap();
    for buttons in [Buttons::B, Buttons::RIGHT, Buttons::NONE] {
        console.step(buttons);
        cpu.poke("pad", buttons.bits());
        cpu.call("tick", Registers::default()).unwrap();
        assert_eq!(
            cpu.block("state_start", "state_end"),
            console.block("state_start", "state_end")
        );
    }
    assert_eq!(cpu.block("state_start", "state_end"), [0, 4, 3]);
}

#[test]
fn a_trace_reports_each_write_and_its_instruction() {
    let mut cpu = cpu();
    cpu.poke("shield", 2);
    cpu.poke("pad", (Buttons::B | Buttons::RIGHT).bits());
    let mut writes = Vec::new();
    cpu.call_traced("tick", Registers::default(), |write| writes.push(write))
        .unwrap();
    let name = |address| cpu.symbols().name_of(address).unwrap();
    let writes: Vec<_> = writes
        .iter()
        .map(|write| {
            format!(
                "{}: {} {} to {}",
                name(write.pc),
                name(write.address),
                write.old,
                write.new
            )
        })
        .collect();
    assert_eq!(
        writes,
        [
            "tick+4: shield 2 to 1",
            "tick+12: shield 1 to 5",
            "tick::move+5: square_x 0 to 1"
        ]
    );
}

#[test]
fn a_routine_that_misbehaves_is_an_error_that_names_the_place() {
    let mut cpu = cpu();
    for (routine, cause, place) in [
        (
            "reads_hardware",
            "read hardware at $2002",
            "(reads_hardware)",
        ),
        ("read_pad", "wrote to hardware at $4016", "(read_pad+4)"),
        ("writes_rom", "wrote to ROM at $C0", "(table+1)"),
        ("jams", "jammed the CPU", "(jams+1)"),
        ("breaks", "ran a brk", "(breaks)"),
        ("spins", "did not return within 1000000 cycles", "(spins)"),
        (
            "leaves_memory",
            "ran where there is no memory",
            "stopped at $6000",
        ),
        ("tock", "no symbol `tock`", "did you mean `tick`?"),
    ] {
        for expected in [cause, place] {
            assert_error(cpu.call(routine, Registers::default()), expected);
        }
        assert!(
            cpu.call("tick", Registers::default()).is_ok(),
            "unusable after {routine}"
        );
    }
}

#[test]
fn ram_and_a_small_prg_are_mirrored() {
    let mut cpu = cpu();
    cpu.poke(Address(0x1805), 9);
    assert_eq!(cpu.ram()[5], 9);
    let table = cpu.symbols().address("table").unwrap();
    assert_eq!(cpu.peek_word(Address(table.0 - 0x4000)), 0x1234);
}

#[test]
fn banked_prg_is_refused() {
    assert_error(
        BareCpu::new(&rom_with_byte(6, 0x10).unwrap()),
        "this is mapper 1 with 16 KiB",
    );
}
