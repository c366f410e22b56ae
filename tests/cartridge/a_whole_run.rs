//! The movie that `cargo xtask solve --movie` writes, on the whole console. It is the longest check,
//! and tests start in the order of their names, so its name puts it first.

use dash_checks::{Cart, Check, State, frames::Run};
use framepump::{Buttons, Console, Memory, Movie, PowerOnRam, Region};

holds![the_movie_wins_the_game_without_a_hit_or_a_lag_frame];

/// Recording it holds each frame to the bare CPU, and its uploads to vblank.
pub(crate) fn the_movie_wins_the_game_without_a_hit_or_a_lag_frame(cart: &Cart) -> Check {
    let run = Run::record(cart, Region::Ntsc)?;
    let file = Movie::from_fm2("run.fm2", &run.movie().to_fm2())?;
    assert!(file == run.movie());

    let mut console = Console::new(cart.rom(), Region::Ntsc, PowerOnRam::Zeros)?;
    console.watch(&["game_state", "room", "health", "player_x", "player_y"]);
    let mut rooms = Vec::new();
    let compared = run.compare("the console", |buttons| {
        let was_playing = State::of(&console) == State::Playing;
        console.try_step(buttons)?;
        if was_playing {
            if console.peek("frame_ready") == 0 {
                return Err(console.fail("a lag frame"));
            }
            if (console.peek("health"), console.peek("lives")) != (6, 3) {
                return Err(console.fail("a hit"));
            }
            rooms.push(console.peek("room"));
        }
        Ok(*console.ram())
    });
    compared.map_err(|failure| console.fail(failure.message()))?;
    rooms.dedup();
    assert_eq!(
        rooms,
        Vec::from_iter(cart.rooms().iter().map(|room| room.0))
    );
    assert_eq!(State::of(&console), State::Ending);
    another_run_begins_afresh(console)
}

fn another_run_begins_afresh(mut console: Console) -> Check {
    console.poke("hurt_timer", 9);
    console.poke("coins", 9);
    for _ in 0..20 {
        console.step(Buttons::START);
        for _ in 0..40 {
            if State::of(&console) == State::Playing {
                let fresh =
                    ["room", "coins", "health", "hurt_timer"].map(|label| console.peek(label));
                assert_eq!(fresh, [0, 0, 6, 0]);
                return Ok(());
            }
            console.step(Buttons::NONE);
        }
    }
    Err(console.fail("Start does not lead from the ending to another run"))
}
