//! D2: all harm goes through one routine, and that routine is the state diagram.

use dash_checks::{Cart, Check, Mode, RandomPlay};
use framepump::{Failure, Memory, Registers};

holds![
    the_gate_agrees_with_the_state_diagram_for_every_input,
    d2_nothing_else_lowers_health_in_random_play,
];

faults! {
    spikes_go_past_the_gate:
        "sim/hazards/spikes.s" "  ora #CELL_SIZE / 2\n  jmp harm_lightly"
            => "  lda health\n  beq :+\n  dec health\n: rts",
        d2_nothing_else_lowers_health_in_random_play,
        "lowered health, past the gate";

    the_high_byte_of_a_hit_is_dropped:
        "grace/damage.s" "  cpx #0\n  bne take_all\n" => "",
        the_gate_agrees_with_the_state_diagram_for_every_input,
        "a hit of 900";
}

/// The diagram's arrows: the health and the timer after a hit.
fn diagram(health: u8, timer: u8, amount: u16, pierces: bool) -> (u8, u8) {
    let (is_down, is_protected) = (health == 0, timer > 0);
    if is_down || amount == 0 || is_protected && !pierces {
        (health, timer)
    } else if amount >= health.into() {
        (0, timer)
    } else {
        (health - amount as u8, if is_protected { timer } else { 60 })
    }
}

fn the_gate_agrees_with_the_state_diagram_for_every_input(cart: &Cart) -> Check {
    let mut cpu = cart.bare()?.cpu()?;
    let address = |label| cart.rom().symbols().address(label);
    let (hurt, health_at, timer_at) =
        (address("hurt")?, address("health")?, address("hurt_timer")?);
    for amount in [900, 65_535].into_iter().chain(0..=257_u16) {
        let [a, x] = amount.to_le_bytes();
        for carry in [false, true] {
            for health in 0..=255 {
                for timer in 0..=255 {
                    cpu.poke(health_at, health);
                    cpu.poke(timer_at, timer);
                    let removed = cpu.call(hurt, Registers { a, x, y: 0, carry })?.registers.a;
                    let found = (cpu.peek(health_at), cpu.peek(timer_at));
                    let wanted = diagram(health, timer, amount, carry);
                    if (found, removed) != (wanted, health - wanted.0) {
                        return Err(Failure::new(format!(
                            "a hit of {amount} (piercing: {carry}) on {:?} left {found:?} and \
                             reported {removed}, but the diagram leaves {wanted:?}",
                            (health, timer)
                        )));
                    }
                }
            }
        }
    }
    Ok(())
}

fn d2_nothing_else_lowers_health_in_random_play(cart: &Cart) -> Check {
    let symbols = cart.rom().symbols();
    let (health, gate) = (
        symbols.address("health")?,
        symbols.address("hurt")?..symbols.address("heal")?,
    );
    let mut lowered = Vec::new();
    let rooms = cart.rooms();
    for (seed, &room) in (0..200).zip(rooms.iter().cycle()) {
        let mode = Mode::ALL[seed as usize / rooms.len() % 2];
        let game = crate::support::play::start_anywhere(cart, room, mode, seed)?;
        let mut cpu = game.cpu()?;
        for buttons in RandomPlay::new(seed).take(600) {
            cpu.poke("sim_pad", buttons.bits());
            cpu.call_traced("sim_tick", Registers::default(), |write| {
                if write.address == health && write.new < write.old {
                    lowered.push(write.pc);
                }
            })?;
        }
    }
    if let Some(&pc) = lowered.iter().find(|pc| !gate.contains(pc)) {
        let place = symbols.name_of(pc).unwrap_or_default();
        return Err(Failure::new(format!(
            "{place} lowered health, past the gate"
        )));
    }
    assert!(
        lowered.len() > 200,
        "random play met only {} hits",
        lowered.len()
    );
    Ok(())
}
