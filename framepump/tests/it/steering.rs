//! Stopping a console inside a frame, changing it there, and playing all that again.

use framepump::{
    Address, Buttons, Console, CpuRegisters, Emulator, Frames, Memory, Movie, PowerOnRam, Region,
    Registers, Ticks, Trigger, WindowFault, measure_window, measure_work, why,
};

use crate::{assert_error, console, rom};

const IDLE: [Buttons; 2] = [Buttons::NONE; 2];
const EMULATORS: [Emulator; 2] = [Emulator::Framepump, Emulator::Tetanes];

fn on(emulator: Emulator) -> Console {
    let mut console = Console::on(emulator, &rom(), Region::Ntsc, PowerOnRam::Zeros).unwrap();
    console.run(Frames(10), Buttons::NONE);
    console
}

#[test]
fn watchpoints_fire_in_order_and_change_nothing() {
    for emulator in EMULATORS {
        let (mut watched, mut plain) = (on(emulator), on(emulator));
        let places = [
            (Trigger::Execute, "tick"),
            (Trigger::Read, "square_x"),
            (Trigger::Write, "square_x"),
        ];
        let watchpoints =
            places.map(|(trigger, label)| watched.watchpoint(trigger, label, 1).unwrap());
        for x in 0..20 {
            let mut hits = Vec::new();
            let buttons = Buttons::RIGHT | Buttons::A;
            watched
                .step_watching([buttons, Buttons::NONE], &watchpoints, |console, hit| {
                    hits.push((hit.watchpoint, hit.value, console.peek("square_x")));
                })
                .unwrap();
            plain.step(buttons);
            let lda_zero_page = 0xA5;
            assert_eq!(
                hits,
                [
                    (1, x, x),
                    (0, lda_zero_page, x),
                    (1, x, x + 1),
                    (2, x + 1, x + 1)
                ]
            );
            assert_eq!(
                (watched.ram(), watched.cpu(), watched.ppu()),
                (plain.ram(), plain.cpu(), plain.ppu())
            );
            if x % 7 > 3 {
                assert_eq!(
                    (watched.picture(), watched.sound()),
                    (plain.picture(), plain.sound())
                );
            }
        }
        assert_eq!(watched.movie(), plain.movie());
    }
}

#[test]
fn a_poke_inside_a_frame_shows_in_that_frames_picture() {
    for keeps_asking in [false, true] {
        let mut console = console();
        if keeps_asking {
            console.picture();
        }
        let before = console.clone().picture();
        console.run_to("nmi", Frames(2), IDLE).unwrap();
        assert_eq!((console.frame(), console.ppu().scanline), (Frames(11), 241));
        console.poke("square_x", 90);
        assert_eq!(console.clone().picture(), before);
        console.step(Buttons::NONE);
        assert_eq!(console.frame(), Frames(11));
        assert_eq!(
            [0, 90].map(|x| console.picture().color_at(x, 101)),
            [0x21, 0x30]
        );
    }
}

#[test]
fn a_movie_repeats_whatever_was_done_and_wherever() {
    for (emulator, seed) in EMULATORS
        .into_iter()
        .zip([12, 1])
        .flat_map(|(emulator, seeds)| (0..seeds).map(move |seed| (emulator, seed)))
    {
        let (mut console, mut random) = (on(emulator), fastrand::Rng::with_seed(seed));
        for _ in 0..40 {
            let buttons = Buttons::from_bits(random.u8(..) & 0xC1);
            let registers = Registers {
                a: random.u8(..),
                x: random.u8(..),
                ..Registers::default()
            };
            let label = ["nmi", "read_pad", "tick", "reset::idle"][random.usize(..4)];
            match random.u8(..20) {
                0..4 => console.step(buttons),
                4..10 => console.run_to(label, Frames(9), [buttons; 2]).unwrap(),
                10..13 => console.poke("square_x", random.u8(..)),
                13..15 => _ = console.call("add_x_to_a", registers).unwrap(),
                15..17 => _ = console.call_in_play("add_x_to_a", registers).unwrap(),
                17 => console.set_cpu(CpuRegisters {
                    y: random.u8(1..60),
                    ..console.cpu()
                }),
                18 => console.reset(buttons).unwrap(),
                _ => console.power_cycle(buttons).unwrap(),
            }
        }
        let movie = Movie::from_fm2("m.fm2", &console.movie().to_fm2()).unwrap();
        let again = movie.play_on(emulator, &rom()).unwrap();
        assert_eq!(
            (again.ram(), again.cpu(), again.ppu()),
            (console.ram(), console.cpu(), console.ppu()),
            "seed {seed}"
        );
        assert_eq!(
            (again.picture(), again.movie()),
            (console.picture(), movie),
            "seed {seed}"
        );
    }
}

#[test]
fn why_names_each_writer() {
    let mut console = console();
    console.step(Buttons::B);
    console.poke("shield", 9);
    console
        .call(
            "add_x_to_a",
            Registers {
                x: 2,
                ..Registers::default()
            },
        )
        .unwrap();
    console.step(Buttons::NONE);
    let writes = Vec::from_iter(
        why(&console, "shield")
            .unwrap()
            .iter()
            .map(ToString::to_string),
    );
    assert_eq!(
        writes,
        [
            "frame 1: 0 -> 0 by stx shield, cartridge.s:39, in reset",
            "frame 11: 0 -> 5 by sta shield, cartridge.s:131, in tick < nmi",
            "frame 11: 5 -> 9 by the test",
            "frame 11: 9 -> 2 by stx shield, cartridge.s:160, in add_x_to_a < the test",
            "frame 12: 2 -> 1 by dec shield, cartridge.s:127, in tick < nmi",
        ]
    );
}

#[test]
fn a_jump_goes_on_elsewhere_and_a_label_that_is_never_reached_fails() {
    let mut console = console();
    assert_error(
        console.run_to("spins", Frames(3), IDLE),
        "(spins) within 3 frames",
    );
    assert_error(
        console.clone().call_in_play("spins", Registers::default()),
        "did not return within 600 frames",
    );
    assert_error(
        console.write_mapper(Address(0x2000), 0),
        "$2000 is not on the cartridge",
    );
    console.jump("jams").unwrap();
    assert_error(console.try_step(Buttons::NONE), "jams+1");
}

#[test]
fn a_window_is_measured_at_a_linear_cost() {
    let mut console = console();
    console.step(Buttons::B);
    let mut waits = 0;
    let wait = |console: &mut Console| {
        waits += 1;
        console.try_step(Buttons::NONE)
    };
    let report = measure_window("shield", Ticks(99), &console, wait, |copy| {
        Ok(copy.peek("shield") > 0)
    })
    .unwrap();
    assert_eq!(
        (report.to_string(), report.fault(), waits),
        ("shield: measured 5 ticks".into(), None, 17)
    );

    let shape = |is_open: fn(u32) -> bool| {
        let wait = |delay: &mut u32| {
            *delay += 1;
            Ok::<_, ()>(())
        };
        measure_window("w", Ticks(99), &0, wait, |delay| Ok(is_open(delay)))
            .unwrap()
            .fault()
    };
    assert_eq!(shape(|_| true), Some(WindowFault::NeverShuts));
    assert_eq!(
        shape(|delay| delay < 4 || delay == 9),
        Some(WindowFault::Reopens)
    );
}

#[test]
fn work_is_counted_and_a_channel_gives_its_pitch() {
    let mut console = console();
    let work = measure_work(
        &mut console,
        [Buttons::NONE, Buttons::NONE, Buttons::A, Buttons::A],
    )
    .unwrap();
    let dma = 513;
    assert!(
        work.iter()
            .all(|frame| !frame.is_lag && (dma..2 * dma).contains(&frame.cycles.0)),
        "{work:?}"
    );
    let [pulse, others @ ..] = console.channels().unwrap();
    assert_eq!((pulse.volume, pulse.hertz.round()), (15, 440.0));
    assert!(others.iter().all(|channel| channel.volume == 0));
    assert_error(on(Emulator::Tetanes).channels(), "tetanes does not say");
}
