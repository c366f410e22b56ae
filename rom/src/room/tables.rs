//! Lays a room's things out as the tables of `sim/state.s`.

use super::{Things, grid::Cell, mark::Side, track::Course};

/// The list that `flow/room.s` unpacks, as expressions for the assembler.
pub(super) fn table_list(things: &Things) -> Vec<String> {
    let mut list = List::default();
    list.add("start_place", [things.start.place()]);
    list.add("door_place", [things.door.place()]);
    list.add("heart_place", things.heart.map(Cell::place));
    list.add("key_place", things.key.map(Cell::place));
    let cracks = things.cracked_blocks.concat();
    let numbers = (things.cracked_blocks.iter().enumerate())
        .flat_map(|(number, block)| vec![number; block.len()]);
    list.add("crack_block", numbers);
    for (count, cells) in [
        ("coin_count", &things.coins),
        ("flag_count", &things.flags),
        ("spring_count", &things.springs),
        ("switch_count", &things.switches),
        ("block_count", &things.blocks),
        ("crumble_count", &things.crumbles),
        ("gem_count", &things.gems),
        ("crack_count", &cracks),
    ] {
        list.add_counted(count, cells.iter().map(|cell| cell.place()));
    }

    list.add(
        "lift_count",
        Some(things.lifts.len()).filter(|&count| count > 0),
    );
    list.add_courses("lift", things.lifts.iter());
    let hazards = things.hazards.iter();
    list.add_counted("hazard_count", hazards.clone().map(|hazard| hazard.kind));
    list.add_courses("hazard", hazards.map(|hazard| &hazard.course));

    let turrets = things.turrets.iter();
    let muzzles = turrets.clone().map(|turret| match turret.side {
        Side::Left => format!("{} - SHOT_SIZE", turret.cell.x()),
        Side::Right => format!("{} + CELL_SIZE", turret.cell.x()),
    });
    list.add_counted("turret_count", muzzles);
    list.add(
        "turret_y",
        turrets.clone().map(|turret| turret.cell.y() + 3),
    );
    list.add(
        "turret_side",
        turrets.map(|turret| u8::from(turret.side == Side::Left) << 7),
    );

    if let Some(boss) = &things.boss {
        list.add("boss_kind", [format!("BOSS_{}", boss.name.to_uppercase())]);
        list.add("boss_home", [boss.home.x()]);
        list.add("boss_left", [boss.left.x()]);
        list.add("boss_right", [boss.right.x()]);
        list.add("boss_top", [boss.home.offset(0, -1).y()]);
        list.add("boss_bottom", [boss.bottom.offset(0, -1).y()]);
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

    fn add_courses<'a>(&mut self, kind: &str, all: impl Iterator<Item = &'a Course> + Clone) {
        self.add(&format!("{kind}_x"), all.clone().map(|one| one.home.x()));
        self.add(&format!("{kind}_y"), all.clone().map(|one| one.home.y()));
        self.add(
            &format!("{kind}_reach"),
            all.clone().map(Course::reach_byte),
        );
        self.add(&format!("{kind}_phase"), all.map(|one| &one.phase));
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
