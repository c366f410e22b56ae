use framepump::{
    Address, BareCpu, Buttons, Console, Failure, Frames, Memory, PowerOnRam, Region, Rom,
    SAMPLE_RATE, Sprite,
};

use crate::{assert_error, boot, console, rom_with_byte};

#[test]
fn every_button_reaches_the_game_on_the_same_frame() {
    let mut console = console();
    let singles = (0..8).map(|bit| Buttons::from_bits(1 << bit));
    for buttons in singles.chain([Buttons::LEFT | Buttons::RIGHT, Buttons::NONE]) {
        console.step(buttons);
        assert_eq!(console.peek("pad"), buttons.bits(), "{buttons}");
    }
    assert_eq!(console.frame(), Frames(20));
}

#[test]
fn each_region_has_its_own_frame_length() {
    let loops = |region| f64::from(boot(region, PowerOnRam::Zeros).peek_word("loops"));
    for (region, cycles) in [(Region::Pal, 33_247.5), (Region::Dendy, 35_464.0)] {
        let extra_cycles = (loops(region) - loops(Region::Ntsc)) * 8.0;
        assert!(
            (extra_cycles - (cycles - 29_780.5)).abs() < 80.0,
            "{region}: {extra_cycles}"
        );
    }
}

#[test]
fn the_ppu_ignores_writes_while_it_warms_up() {
    for region in Region::ALL {
        assert_eq!(
            boot(region, PowerOnRam::Zeros).peek("early_nmis"),
            0,
            "{region}"
        );
    }
}

#[test]
fn power_on_ram_is_as_asked() {
    let spare = |ram| {
        boot(Region::Ntsc, ram)
            .block(Address(0x300), Address(0x800))
            .to_vec()
    };
    assert_eq!(spare(PowerOnRam::Zeros), [0; 0x500]);
    assert_eq!(spare(PowerOnRam::Filled(0xA5)), [0xA5; 0x500]);
    assert_eq!(spare(PowerOnRam::Seeded(1)), spare(PowerOnRam::Seeded(1)));
    assert_ne!(spare(PowerOnRam::Seeded(1)), spare(PowerOnRam::Seeded(2)));
}

#[test]
fn a_clone_runs_exactly_as_its_original_does() {
    let mut original = console();
    original.run(Frames(3), Buttons::A);
    let mut clone = original.clone();
    original.run(Frames(5), Buttons::RIGHT | Buttons::A);
    assert_ne!(original.ram(), clone.ram());
    clone.run(Frames(5), Buttons::RIGHT | Buttons::A);
    assert_eq!(original.ram(), clone.ram());
    assert_eq!(original.picture(), clone.picture());
    assert_eq!(original.sound(), clone.sound());
    assert_eq!(original.movie(), clone.movie());
}

#[test]
fn waiting_counts_frames_up_to_its_timeout() {
    let wait = |goal, timeout| {
        let has_arrived = |console: &Console| console.peek("square_x") == goal;
        console().wait_until("the square", Frames(timeout), Buttons::RIGHT, has_arrived)
    };
    assert_eq!(wait(0, 0).unwrap(), Frames(0));
    assert_eq!(wait(7, 7).unwrap(), Frames(7));
    assert_error(
        wait(7, 6),
        "timed out after 6 frames waiting for the square",
    );
}

#[test]
fn sprites_and_pixels_show_the_square() {
    let mut console = console();
    console.poke("square_x", 40);
    console.step(Buttons::NONE);
    assert_eq!(
        console.sprites()[0],
        Sprite {
            x: 40,
            y: 100,
            tile: 1,
            attributes: 0x40
        }
    );
    let picture = console.picture();
    let corners = [(39, 101), (40, 100), (40, 101), (47, 108), (48, 108)];
    assert_eq!(
        corners.map(|(x, y)| picture.color_at(x, y)),
        [0x21, 0x21, 0x30, 0x30, 0x21]
    );
}

#[test]
fn sound_has_the_pitch_and_length_that_the_game_played() {
    let mut console = console();
    let mut one_second = |buttons| {
        console.run(Frames(10), buttons);
        let mut samples = Vec::new();
        for _ in 0..60 {
            console.step(buttons);
            samples.extend_from_slice(console.sound());
        }
        samples
    };
    assert!(
        one_second(Buttons::NONE)
            .iter()
            .all(|sample| sample.abs() < 0.001)
    );
    let beep = one_second(Buttons::A);
    let seconds = beep.len() as f64 / f64::from(SAMPLE_RATE);
    assert!(
        (seconds - 60.0 / Region::Ntsc.frames_per_second()).abs() < 0.001,
        "{seconds}"
    );
    // Quiet samples are left out, because the filters ripple around zero.
    let loud: Vec<f32> = beep
        .into_iter()
        .filter(|sample| sample.abs() > 0.015)
        .collect();
    let periods = loud
        .windows(2)
        .filter(|pair| pair[0] < 0.0 && pair[1] > 0.0)
        .count();
    assert!((439..=441).contains(&periods), "{periods}");
}

#[test]
fn a_jam_ends_a_wait_and_names_its_place() {
    let outcome = console().wait_until(
        "nothing",
        Frames(9),
        Buttons::SELECT | Buttons::START,
        |_| false,
    );
    assert_error(outcome, "(jams+1)\n  on frame 11, NTSC");
}

#[test]
#[should_panic(expected = "the CPU jammed on opcode $02 at $C0")]
fn a_jam_panics_in_step() {
    console().step(Buttons::SELECT | Buttons::START);
}

#[test]
#[should_panic(expected = "no symbol `sheild`; did you mean `shield`?")]
fn a_mistyped_label_panics_with_the_nearest() {
    console().peek("sheild");
}

#[test]
#[should_panic(expected = "(table): it is not in the console's RAM")]
fn rom_can_be_read_but_not_poked() {
    let mut console = console();
    assert_eq!(console.peek_word("table"), 0x1234);
    console.poke("table", 0);
}

#[test]
fn an_unknown_mapper_is_refused() {
    let rom = rom_with_byte(7, 0xF0).unwrap();
    assert_error(
        Console::new(&rom, Region::Ntsc, PowerOnRam::Zeros),
        "edited.nes: mapper 240 is not supported",
    );
}

/// Snapshots are handed to other threads.
const _: () = {
    const fn can_be_shared<T: Send + Sync>() {}
    can_be_shared::<(Rom, Console, BareCpu, Failure)>();
};
