//! The art, rooms, scores and routes of the first release, as a user may still have them.

use std::{fs, path::Path};

use dash_rom::{Build, workspace};

const SAMPLES: &str = "rom/tests/release-1";
const FOLDERS: [&str; 4] = ["art", "music", "rooms", "routes"];

/// The cartridge with these folders as they were then, and nothing newer in them.
fn with_old(folders: &[&str]) -> Build {
    fn add(build: &mut Build, name: &Path) {
        let path = workspace().join(SAMPLES).join(name);
        if path.is_file() {
            build.file(Path::new("rom").join(name), fs::read(path).unwrap());
            return;
        }
        for entry in fs::read_dir(path).unwrap() {
            add(build, &name.join(entry.unwrap().file_name()));
        }
    }
    let mut build = Build::new();
    for folder in folders {
        add(build.without(&format!("rom/{folder}")), Path::new(folder));
    }
    build
}

#[test]
fn each_folder_builds_with_todays_others_and_all_do_together() {
    for folder in FOLDERS {
        let cartridge = with_old(&[folder]).run().unwrap();
        assert!(
            cartridge.output().bytes() != crate::rom(&Build::new()),
            "{folder}"
        );
    }
    let cartridge = with_old(&FOLDERS).run().unwrap();
    assert_eq!(cartridge.room_names().len(), 28);
    assert_eq!(cartridge.output().warnings(), [""; 0]);
}

/// A thing that has become background is still drawn from the user's own sprite.
#[test]
fn an_old_sprite_stands_in_for_a_new_sheet() {
    let old = with_old(&FOLDERS);
    for (name, other) in [
        ("spring", "crusher"),
        ("heart", "core"),
        ("switch", "patrol"),
        ("gate", "pip"),
    ] {
        let other =
            fs::read(workspace().join(format!("{SAMPLES}/art/sprites/{other}.png"))).unwrap();
        let mut changed = old.clone();
        changed.file(format!("rom/art/sprites/{name}.png"), other);
        let background = |build: &Build| crate::rom(build)[16 + 0x8000..][..0x1000].to_vec();
        assert!(background(&changed) != background(&old), "{name}");
    }
}
