use std::{
    collections::HashSet,
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering},
};

use framepump::{
    Action, Address, BareCpu, Buttons, Failure, Memory, Outcome, Problem, Rom, Script, Search,
    Stepper, Symbols, Ticks, Verdict,
};

use crate::assert_error;

const CONFIG: &str = r#"
    MEMORY {
      ZP: start = 0, size = $100, file = "";
      HEADER: start = 0, size = 16, fill = yes;
      ROM: start = $8000, size = $8000, fill = yes;
    }
    SEGMENTS { ZEROPAGE: load = ZP, type = zp; HEADER: load = HEADER; CODE: load = ROM; }"#;

fn cpu(jump_ticks: i64) -> BareCpu {
    let output = dash_asm::Build::new("runner.cfg")
        .file("runner.cfg", CONFIG)
        .file("runner.s", include_str!("runner.s"))
        .source("runner.s")
        .define("JUMP_TICKS", jump_ticks)
        .run()
        .unwrap();
    let symbols = Symbols::from_debug_info("runner.dbg", &output.debug_info("runner.nes")).unwrap();
    BareCpu::new(&Rom::new("runner.nes", output.bytes().to_vec(), symbols).unwrap()).unwrap()
}

fn stepper(cpu: &BareCpu, tick: &str) -> Stepper {
    Stepper::new(
        cpu,
        tick,
        "pad",
        &["state".."state_end"],
        &["work".."work_end"],
    )
    .unwrap()
}

fn runner(jump_ticks: i64) -> Stepper {
    stepper(&cpu(jump_ticks), "tick")
}

/// To the end of the line, with whatever help.
#[derive(Default)]
struct Cross {
    key: Option<fn(&Stepper) -> u64>,
    distance: Option<fn(&Stepper) -> u32>,
}

impl Problem for Cross {
    fn judge(&self, game: &Stepper, memo: &mut u32) -> Verdict {
        ToTheEnd.judge(game, memo)
    }

    fn key(&self, game: &Stepper, _: u32) -> Option<u64> {
        self.key.map(|key| key(game))
    }

    fn distance(&self, game: &Stepper, _: u32) -> u32 {
        self.distance.map_or(0, |distance| distance(game))
    }
}

struct ToTheEnd;

impl Problem for ToTheEnd {
    fn judge(&self, game: &Stepper, _memo: &mut u32) -> Verdict {
        match game.peek("place") {
            20..=23 if game.peek("air") == 0 => Verdict::Closed,
            40 => Verdict::Found,
            _ => Verdict::Open,
        }
    }
}

fn find_a_way(cpu: &BareCpu) -> Result<String, Failure> {
    let (state, scratch) = (["state".."state_end"], ["work".."work_end"]);
    let start = Stepper::new(cpu, "tick", "pad", &state, &scratch)?;
    let outcome = Search::new(&start, &ToTheEnd).run()?;
    Ok(match outcome.route() {
        Some(route) => route.to_string(),
        None => outcome.coverage().to_string(),
    })
}

/// Never ends: its memo is the input so far.
struct Wander;

impl Problem for Wander {
    fn judge(&self, game: &Stepper, memo: &mut u32) -> Verdict {
        *memo = memo.wrapping_mul(257).wrapping_add(game.peek("pad").into());
        Verdict::Open
    }
}

fn held_for(ticks: u32) -> [Action; 4] {
    [
        Buttons::RIGHT,
        Buttons::RIGHT | Buttons::A,
        Buttons::LEFT,
        Buttons::NONE,
    ]
    .map(|buttons| Action::new(buttons, Ticks(ticks)))
}

fn crosses(start: &Stepper, inputs: &[Buttons]) -> bool {
    let mut game = start.clone();
    let verdicts = inputs.iter().map(|&buttons| {
        game.tick(buttons).unwrap();
        Cross::default().judge(&game, &mut 0)
    });
    verdicts
        .into_iter()
        .find(|&verdict| verdict != Verdict::Open)
        == Some(Verdict::Found)
}

fn inputs(outcome: &Outcome) -> Vec<Buttons> {
    outcome
        .route()
        .expect("there is a route")
        .inputs()
        .collect()
}

#[test]
fn the_manuals_example_finds_a_shortest_route_or_proves_that_there_is_none() {
    // A jump of four ticks must begin on the 20th, and costs least if A is never let go.
    assert_eq!(find_a_way(&cpu(4)).unwrap(), "19:right 21:right+a");
    assert!(find_a_way(&cpu(3)).unwrap().starts_with("exhaustive: all"));
    crate::library_examples::assert_quotes("search.md", include_str!("search.rs"));
}

#[test]
fn an_exhaustive_search_meets_every_state_once_and_says_so() {
    let start = runner(3);
    let state = |game: &Stepper| game.block("state", "state_end").to_vec();
    let (mut expected, mut todo) = (HashSet::from([state(&start)]), vec![start.clone()]);
    while let Some(game) = todo.pop() {
        for bits in [0x00, 0x01, 0x02, 0x80, 0x81, 0x82] {
            let mut next = game.clone();
            next.tick(Buttons::from_bits(bits)).unwrap();
            if Cross::default().judge(&next, &mut 0) == Verdict::Open
                && expected.insert(state(&next))
            {
                todo.push(next);
            }
        }
    }

    let outcome = Search::new(&start, &Cross::default()).run().unwrap();
    let count = expected.len();
    assert_eq!((outcome.route(), outcome.reached().count()), (None, count));
    assert_eq!(
        HashSet::from_iter(outcome.reached().map(|reached| state(&reached.game()))),
        expected
    );
    assert!(outcome.coverage().is_exhaustive());
    let words = format!(
        "exhaustive: all {count} states by every input, in {} ticks",
        count * 256
    );
    assert_eq!(outcome.coverage().to_string(), words);

    for reached in outcome.reached() {
        let mut game = start.clone();
        reached
            .route()
            .inputs()
            .for_each(|buttons| drop(game.tick(buttons)));
        assert_eq!(state(&game), state(&reached.game()));
    }
}

#[test]
fn a_sample_is_never_called_a_proof() {
    let start = runner(4);
    let by_place = Cross {
        key: Some(|game| game.peek("place").into()),
        distance: Some(|game| 40 - u32::from(game.peek("place"))),
    };
    for (search, words) in [
        (
            Search::new(&start, &by_place).actions([Action::new(Buttons::RIGHT, Ticks(1))]),
            "20 states by 1 action, in 20 ticks, with like states taken as one",
        ),
        (
            Search::new(&start, &Wander).most_states(500),
            "500 states by every input",
        ),
        (
            Search::new(&start, &Wander).most_bytes(4 << 20),
            "at the limit on memory",
        ),
    ] {
        let outcome = search.run().unwrap();
        let (coverage, text) = (outcome.coverage(), outcome.coverage().to_string());
        assert!(
            !coverage.is_exhaustive() && text.starts_with("not exhaustive") && text.contains(words),
            "{text}"
        );
        // A state here takes 20 bytes, and its place in the table 17 more.
        assert!(
            outcome.route().is_none() && coverage.states() * 37 < 4 << 20,
            "{text}"
        );
    }
}

#[test]
fn the_closest_state_shows_how_far_it_got() {
    let problem = Cross {
        key: None,
        distance: Some(|game| 40 - u32::from(game.peek("place"))),
    };
    let start = runner(3);
    let outcome = Search::new(&start, &problem).run().unwrap();
    assert_eq!(outcome.closest().game().peek("place"), 22);
}

#[test]
fn a_seed_gives_the_same_answer_on_any_number_of_threads() {
    let start = runner(12);
    let summary = |search: &Search<'_>, threads| {
        let outcome = search
            .clone()
            .threads(NonZeroUsize::new(threads).unwrap())
            .run()
            .unwrap();
        let routes = Vec::from_iter(outcome.reached().step_by(7).map(|reached| reached.route()));
        (outcome.route().cloned(), outcome.coverage().clone(), routes)
    };
    let cross = Cross::default();
    let wander = Search::new(&start, &Wander).most_states(40_000);
    for search in [
        &wander,
        &Search::new(&start, &cross)
            .actions(held_for(2))
            .slack(Ticks(2)),
    ] {
        let on_one = summary(search, 1);
        assert!(
            [2, 5]
                .into_iter()
                .all(|threads| summary(search, threads) == on_one)
        );
    }
    assert!(summary(&wander.clone().seed(1), 2) != summary(&wander, 2));
}

#[test]
fn a_roundabout_route_is_shortened() {
    // It loves to be in the air.
    let problem = Cross {
        key: None,
        distance: Some(|game| {
            1000 * (40 - u32::from(game.peek("place"))) + 5000 * u32::from(game.peek("air") == 0)
        }),
    };
    let start = runner(6);
    let search = Search::new(&start, &problem).actions(held_for(1));
    let [long, short] =
        [search.clone().without_shortening(), search].map(|search| search.run().unwrap());
    assert!(crosses(&start, &inputs(&long)) && crosses(&start, &inputs(&short)));
    let steps = |outcome: &Outcome| outcome.route().unwrap().to_string().split(' ').count();
    assert!(steps(&long) > 6 && steps(&short) <= 3, "{long:?} {short:?}");
    assert_eq!(inputs(&short).len(), 40);
}

#[test]
fn slack_finds_a_route_that_every_slip_survives_or_none() {
    let problem = Cross::default();
    let start = runner(8);
    let search = Search::new(&start, &problem)
        .actions(held_for(3).into_iter().chain(held_for(2)))
        .slack(Ticks(2));
    let route = inputs(&search.run().unwrap());
    for button in [Buttons::A, Buttons::LEFT, Buttons::RIGHT].map(Buttons::bits) {
        let is_down = |tick: usize| tick > 0 && route[tick - 1].bits() & button != 0;
        for edge in (0..route.len()).filter(|&tick| is_down(tick) != is_down(tick + 1)) {
            for moved in [edge.saturating_sub(2)..edge, edge..edge + 2] {
                let flip = |(tick, buttons): (usize, &Buttons)| {
                    Buttons::from_bits(
                        buttons.bits() ^ if moved.contains(&tick) { button } else { 0 },
                    )
                };
                assert!(
                    crosses(&start, &Vec::from_iter(route.iter().enumerate().map(flip))),
                    "{moved:?} of {route:?}"
                );
            }
        }
    }

    let check = |script: &str| {
        search
            .check(&script.parse().unwrap())
            .unwrap()
            .err()
            .map(|miss| miss.to_string())
    };
    assert_eq!(check("17:right 30:right+a"), None);
    assert_eq!(
        check("17:right 23:right+a").unwrap(),
        "fails if the press of right on tick 0 is 2 ticks late"
    );
    assert_eq!(
        check("18:right 30:right+a").unwrap(),
        "fails if the press of a on tick 18 is 2 ticks late"
    );
    assert_eq!(check("50:right").unwrap(), "does not reach its goal");

    // A jump of seven ticks has four ticks to begin on, and a slip each way needs five.
    let start = runner(7);
    let search = Search::new(&start, &problem)
        .actions(held_for(3).into_iter().chain(held_for(2)))
        .most_states(3000);
    assert!(search.run().unwrap().route().is_some());
    assert!(search.slack(Ticks(2)).run().unwrap().route().is_none());
}

#[test]
fn it_explores_from_along_a_given_route() {
    let (start, problem) = (runner(4), Cross::default());
    let search = Search::new(&start, &problem).actions([Action::new(Buttons::RIGHT, Ticks(1))]);
    assert!(search.run().unwrap().route().is_none());
    let over_the_pit: Script = "19:right 6:right+a".parse().unwrap();
    assert!(crosses(
        &start,
        &inputs(&search.along(&over_the_pit).run().unwrap())
    ));
}

#[test]
fn progress_is_reported_as_it_goes() {
    let (start, calls, last) = (runner(4), AtomicU64::new(0), AtomicU64::new(0));
    let report = |coverage: &framepump::Coverage| {
        calls.fetch_add(1, Ordering::Relaxed);
        assert!(last.swap(coverage.states(), Ordering::Relaxed) <= coverage.states());
    };
    let search = Search::new(&start, &Wander)
        .actions(held_for(1))
        .most_states(5000);
    search.on_progress(&report).run().map(drop).unwrap();
    assert!(calls.into_inner() > 5 && last.into_inner() == 5000);
}

#[test]
fn a_tick_that_misbehaves_is_an_error_with_its_address_and_input() {
    let cpu = cpu(4);
    for (tick, cause) in [
        ("reads_the_ppu", "read hardware at $2002; it stopped at $80"),
        (
            "keeps_score",
            "wrote to $0005 (score), outside its state, scratch and stack; it stopped at $80",
        ),
        (
            "keeps_a_byte_under_the_stack",
            "wrote to $0100, outside its state",
        ),
        (
            "hangs",
            "did not return within 1000000 cycles; it stopped at $80",
        ),
    ] {
        let (start, problem) = (stepper(&cpu, tick), Cross::default());
        let search = Search::new(&start, &problem).actions([Action::new(Buttons::RIGHT, Ticks(1))]);
        assert_error(search.run(), cause);
        assert_error(search.run(), "in the last step of `3:right`");
    }
}

#[test]
fn scratch_carries_nothing_from_one_tick_to_the_next() {
    let mut game = stepper(&cpu(4), "leans_on_scratch");
    (0..3).for_each(|_| drop(game.tick(Buttons::NONE)));
    assert_eq!(game.peek("place"), 1);
}

#[test]
fn a_layout_that_cannot_be_right_is_refused() {
    let cpu = cpu(4);
    let by_label = |state, scratch| Stepper::new(&cpu, "tick", "pad", &[state], &[scratch]);
    assert_error(
        by_label("state".."stat_end", "work".."work_end"),
        "did you mean `state_end`",
    );
    assert_error(
        by_label("state_end".."state", "work".."work_end"),
        "$0004 to $0001 is not a block",
    );
    assert_error(
        by_label("state".."work_end", "work".."work_end"),
        "$0004 (work) is declared as both",
    );
    let state = [Address(1)..Address(4)];
    assert_error(
        Stepper::new(&cpu, Address(0x8000), Address(0x4016), &state, &[]),
        "$4016 to $4017 is not a block",
    );
}

#[test]
fn a_tick_may_write_to_its_own_stack() {
    let mut game = stepper(&cpu(4), "changes_what_it_pushed");
    game.tick(Buttons::NONE).unwrap();
    assert_eq!(game.peek("place"), 9);
}

#[test]
fn slack_is_never_quietly_less_than_was_asked_for() {
    let start = runner(10);
    let search = Search::new(&start, &ToTheEnd).slack(Ticks(2));
    assert_error(
        search.clone().actions(held_for(1)).run(),
        "`1:right` is shorter than the slack of 2 ticks",
    );
    assert_error(
        search.clone().along(&"5:right".parse().unwrap()).run(),
        "cannot have both",
    );
}

#[test]
fn a_given_route_through_known_states_counts_them_once() {
    let start = runner(3);
    let search = Search::new(&start, &ToTheEnd).actions(held_for(1));
    let [alone, along] = [
        search.clone(),
        search.along(&"30 8:right 8:left".parse().unwrap()),
    ]
    .map(|search| search.run().unwrap());
    assert_eq!(along.coverage().states(), alone.coverage().states());
}
