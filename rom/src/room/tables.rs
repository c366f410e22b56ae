//! Lays a room's things out as the tables of `sim/state.s`.

use super::{Things, grid::Cell};

/// The list that `flow/room.s` unpacks, as expressions for the assembler.
pub(crate) fn table_list(things: &Things) -> Vec<String> {
    let mut list = List::default();
    list.add("start_place", [things.start.place()]);
    list.add("door_place", [things.door.place()]);
    list.add("heart_place", things.heart.map(Cell::place));
    list.add_counted("coin_count", things.coins.iter().map(|cell| cell.place()));
    list.add_counted("flag_count", things.flags.iter().map(|cell| cell.place()));

    let hazards = things.hazards.iter();
    list.add_counted("hazard_count", hazards.clone().map(|hazard| hazard.kind));
    list.add("hazard_x", hazards.clone().map(|hazard| hazard.home.x()));
    list.add("hazard_y", hazards.clone().map(|hazard| hazard.home.y()));
    list.add(
        "hazard_reach",
        hazards.clone().map(|hazard| hazard.reach * 16),
    );
    list.add("hazard_phase", hazards.map(|hazard| &hazard.phase));

    let turrets = things.turrets.iter();
    let muzzles = turrets.clone().map(|turret| match turret.faces_left {
        true => format!("{} - SHOT_SIZE", turret.cell.x()),
        false => format!("{} + CELL_SIZE", turret.cell.x()),
    });
    list.add_counted("turret_count", muzzles);
    list.add(
        "turret_y",
        turrets.clone().map(|turret| turret.cell.y() + 3),
    );
    list.add(
        "turret_side",
        turrets.map(|turret| u8::from(turret.faces_left) << 7),
    );

    if let Some(boss) = &things.boss {
        list.add("boss_home", [boss.home.x()]);
        list.add("boss_left", [boss.left.x()]);
        list.add("boss_right", [boss.right.x()]);
        list.add("boss_top", [boss.home.offset(0, -1).y()]);
    }
    list.0.push("0".to_owned());
    list.0
}

#[derive(Default)]
struct List(Vec<String>);

impl List {
    /// An empty table is left out, since the cartridge clears them all first.
    fn add(&mut self, label: &str, bytes: impl IntoIterator<Item = impl ToString>) {
        let bytes = Vec::from_iter(bytes.into_iter().map(|byte| byte.to_string()));
        if !bytes.is_empty() {
            self.0.push(bytes.len().to_string());
            self.0.push(format!("<({label} - room_things)"));
            self.0.extend(bytes);
        }
    }

    /// A count, and the table that follows it in RAM.
    fn add_counted(&mut self, label: &str, bytes: impl ExactSizeIterator<Item = impl ToString>) {
        let count = (bytes.len() > 0).then(|| bytes.len().to_string());
        self.add(
            label,
            count.into_iter().chain(bytes.map(|byte| byte.to_string())),
        );
    }
}
