//! Each figure tells a room that has the fault from one that has not.

use dash_checks::{
    Cart, Check, Room,
    search::{Figures, Stage},
};

use crate::support::screen::same;

holds![
    a_gap_that_needs_the_dash_is_told_from_one_that_does_not,
    a_spring_that_a_dash_can_replace_can_be_skipped,
    a_tighter_route_has_a_lower_clear_rate,
    a_crowd_flickers_and_a_far_foe_is_counted,
    a_ledge_that_the_boss_cannot_reach_is_a_safe_place,
    a_player_who_never_dodges_wins_only_if_the_boss_opens_anyway,
];

faults! {
    the_lift_underfoot_takes_its_turn:
        "view/sprites/things.s" "  ldy lift_ridden\n  beq :+\n" => "  ldy #0\n  beq :+\n"
        and "view/sprites/furniture.s" "  cpy lift_ridden\n" => "",
        a_crowd_flickers_and_a_far_foe_is_counted,
        "the frames that lose the lift";
}

/// Of a room that is air but for its last rows.
fn figures(cart: &Cart, rows: &[&str], route: &str) -> Check<Figures> {
    let room = [&["................"].repeat(12 - rows.len())[..], rows]
        .concat()
        .join("\n");
    Figures::of(
        &Stage::new(&cart.with_room(&room)?, Room(0), &|_| {})?,
        &route.parse()?,
    )
}

fn line(figures: &Figures, name: &str) -> String {
    let found = figures
        .lines()
        .into_iter()
        .find(|(known, _)| *known == name);
    found.map_or(String::new(), |(_, words)| words)
}

fn a_gap_that_needs_the_dash_is_told_from_one_that_does_not(cart: &Cart) -> Check {
    for (floor, wanted) in [("###...##########", true), ("###......#######", false)] {
        let room = figures(cart, &[".S...........D..", floor], "2")?;
        same(floor, room.is_dashless(), wanted)?;
        same(
            "the route",
            line(&room, "route").as_str(),
            "0.0 s against a par of 30, from bottom left to bottom right",
        )?;
    }
    Ok(())
}

fn a_spring_that_a_dash_can_replace_can_be_skipped(cart: &Cart) -> Check {
    for (height, needs, skips) in [(4, "", "the dash, springs"), (6, "the dash, springs", "")] {
        let cliff = vec!["......##########"; height - 1];
        let rows = [
            &[".......D........"],
            &cliff[..],
            &[".S..J.##########", "################"],
        ]
        .concat();
        let room = figures(cart, &rows, "2")?;
        same(
            "what it needs",
            [line(&room, "needs"), line(&room, "can skip")],
            [needs.into(), skips.into()],
        )?;
    }
    Ok(())
}

fn a_tighter_route_has_a_lower_clear_rate(cart: &Cart) -> Check {
    let rate = |route| {
        Check::Ok(figures(cart, &[".S......D.......", "###...##########"], route)?.clear_rate)
    };
    let rates = [
        rate("18:right 40:right+a 30:right")?,
        rate("27:right 40:right+a 30:right")?,
        rate("90:right")?,
    ];
    same(
        &format!("{rates:?} falling"),
        rates[0] == 1.0 && (0.2..0.9).contains(&rates[1]) && rates[2] == 0.0,
        true,
    )
}

fn a_crowd_flickers_and_a_far_foe_is_counted(cart: &Cart) -> Check {
    let calm = figures(
        cart,
        &[
            "..e.............",
            "................",
            "................",
            ".S.....e.....D..",
            "################",
        ],
        "56:right",
    )?;
    same(
        "the calm room",
        (calm.flicker.share(), calm.foes.count, calm.foes.near),
        (0.0, 2, 1),
    )?;
    let crowded = figures(
        cart,
        &[".S.............D", "##L--.L--.L--.##"],
        "14:right 100",
    )?;
    same("the crowd's flicker", crowded.flicker.share() > 0.9, true)?;
    same("the frames that lose the lift", crowded.flicker.vital, 0)
}

const LAIR: [&str; 3] = ["#..............#", "#D.S.......B...#", "################"];

fn a_ledge_that_the_boss_cannot_reach_is_a_safe_place(cart: &Cart) -> Check {
    let with_a_ledge = [&["#.....=........#", "#..............#"], &LAIR[..]].concat();
    let safe = |rows| {
        let brawls = figures(cart, rows, "2")?.brawls.unwrap();
        Check::Ok(
            brawls
                .safe_cells
                .iter()
                .any(|cell| cell.to_string() == "column 7, row 7"),
        )
    };
    same(
        "the ledge being safe",
        [safe(&LAIR)?, safe(&with_a_ledge)?],
        [false, true],
    )
}

fn a_player_who_never_dodges_wins_only_if_the_boss_opens_anyway(cart: &Cart) -> Check {
    let forgiving =
        cart.variant(|build| build.edit("rom/code/sim/harm.s", "    sta boss_has_hit\n", ""))?;
    let walled = [["#..............#"; 9].as_slice(), &LAIR].concat();
    let wins = |cart| Check::Ok(figures(cart, &walled, "2")?.brawls.unwrap().wins);
    same("the wins", (wins(cart)?, wins(&forgiving)? > 10), (0, true))
}
