//! A picture and sound are made only when they are asked for. That must not show.

use framepump::{Buttons, Console, Frames, Memory, Movie, PowerOnRam, Region};

use crate::{console, rom};

fn input(frame: u32) -> Buttons {
    [Buttons::RIGHT, Buttons::RIGHT | Buttons::A, Buttons::B][frame as usize / 3 % 3]
}

#[test]
fn a_picture_is_the_same_however_seldom_one_is_asked_for() {
    for gap in [2, 3, 7, 8, 9, 20] {
        let (mut watched, mut glanced_at) = (console(), console());
        let mut last = watched.picture();
        for frame in 1..=40 {
            watched.step(input(frame));
            glanced_at.step(input(frame));
            let picture = watched.picture();
            if frame % gap == 0 {
                assert_eq!(glanced_at.picture(), picture, "frame {frame}");
                assert!(gap < 7 || picture != last, "nothing moved");
                last = picture;
            }
        }
    }
}

#[test]
fn a_poke_changes_the_frames_after_it_and_not_the_one_before() {
    let (mut asked_first, mut poked_first) = (console(), console());
    let before = asked_first.picture();
    for console in [&mut asked_first, &mut poked_first] {
        console.poke("square_x", 90);
    }
    assert_eq!(poked_first.clone().picture(), before);
    for _ in 0..3 {
        asked_first.step(Buttons::NONE);
        asked_first.picture();
    }
    poked_first.run(Frames(3), Buttons::NONE);
    assert_eq!(poked_first.picture(), asked_first.picture());
    assert_ne!(poked_first.picture(), before);
}

#[test]
fn a_picture_is_right_after_a_reset_or_a_power_cycle() {
    for command in ["|1|", "|2|"] {
        let mut played = console();
        played.run(Frames(5), Buttons::RIGHT);
        let header = played.movie().to_fm2();
        for frames in 0..7 {
            let text = format!(
                "{header}{command}........|||\n{}",
                "|0|........|||\n".repeat(frames)
            );
            let mut unasked = Movie::from_fm2("m.fm2", &text)
                .unwrap()
                .play(&rom())
                .unwrap();
            let mut asked = unasked.clone();
            asked.picture();
            for console in [&mut asked, &mut unasked] {
                console.step(Buttons::NONE);
            }
            assert_eq!(asked.picture(), unasked.picture());
        }
    }
}

#[test]
fn sound_that_is_first_asked_for_late_soon_is_the_sound_that_was_heard_all_along() {
    let (mut early, mut late) = (console(), console());
    let mut loudest_difference = |frames, is_late_listening: bool| {
        for _ in 0..frames {
            early.step(Buttons::A);
            late.step(Buttons::A);
            early.sound();
        }
        let (early, late) = (
            early.sound(),
            if is_late_listening { late.sound() } else { &[] },
        );
        assert!(
            early.iter().any(|sample| sample.abs() > 0.01),
            "it is silent"
        );
        assert!(!is_late_listening || early.len() == late.len());
        early
            .iter()
            .zip(late)
            .map(|(one, other)| (one - other).abs())
            .fold(0.0, f32::max)
    };
    loudest_difference(5, false);
    assert!(loudest_difference(0, true) > 1e-3);
    assert!(loudest_difference(8, true) < 1e-4);
}

#[test]
fn a_long_movie_is_whole_in_a_clone_and_each_goes_its_own_way() {
    let mut first = Console::new(&rom(), Region::Ntsc, PowerOnRam::Zeros).unwrap();
    (0..700).for_each(|frame| first.step(input(frame)));
    let mut second = first.clone();
    first.run(Frames(300), Buttons::UP);
    second.run(Frames(300), Buttons::DOWN);
    for (console, last) in [(first, Buttons::UP), (second, Buttons::DOWN)] {
        assert_eq!(
            console.movie().inputs(),
            Vec::from_iter((0..700).map(input).chain([last; 300]))
        );
    }
}
