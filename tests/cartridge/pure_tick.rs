//! A tick depends on the block, the room and the pad, and its scratch carries nothing to the next.

use dash_checks::{Cart, Check, Mode, RandomPlay};
use framepump::{Memory, Registers};

use crate::support::play::start_anywhere;

holds![a_tick_writes_only_the_block_and_its_scratch];

fn a_tick_writes_only_the_block_and_its_scratch(cart: &Cart) -> Check {
    let address = |label| cart.rom().symbols().address(label);
    let block = address("sim_start")?..address("sim_end")?;
    let scratch = address("sim_presses")?..address("scratch_end")?;
    let mut random = fastrand::Rng::with_seed(0);
    let (mut cycles, mut ticks) = (0, 0);
    for (seed, room) in (0..).zip(cart.rooms()) {
        let mut clean = start_anywhere(cart, room, Mode::Normal, seed)?;
        let mut cpu = clean.cpu()?;
        for buttons in RandomPlay::new(seed).take(500) {
            cpu.ram_mut()[scratch.start.0.into()..scratch.end.0.into()].fill_with(|| random.u8(..));
            cpu.poke("sim_pad", buttons.bits());
            let returned = cpu.call_traced("sim_tick", Registers::default(), |write| {
                let is_stack = write.address.0 >> 8 == 1;
                let is_allowed = block.contains(&write.address) || scratch.contains(&write.address);
                assert!(is_stack || is_allowed, "{write:?}");
            })?;
            clean.tick(buttons)?;
            clean.equal(
                "the state with dirty scratch",
                cpu.block("sim_start", "sim_end"),
                clean.state(),
            )?;
            (cycles, ticks) = (cycles + returned.cycles.0, ticks + 1);
        }
    }
    assert!(
        cycles / ticks < 3000,
        "the mean tick is {} cycles",
        cycles / ticks
    );
    Ok(())
}
