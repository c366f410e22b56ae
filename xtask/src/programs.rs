//! Finds other people's programs and libraries in the places where they are usually installed.

use std::{
    env::{self, consts},
    path::{Path, PathBuf},
};

/// Where RetroArch keeps its cores, as an environment variable and a path inside it.
const CORE_FOLDERS: [(&str, &str); 5] = [
    ("HOME", ".config/retroarch/cores"),
    (
        "HOME",
        ".var/app/org.libretro.RetroArch/config/retroarch/cores",
    ),
    ("HOME", "Library/Application Support/RetroArch/cores"),
    ("APPDATA", "RetroArch/cores"),
    ("SystemDrive", "/RetroArch-Win64/cores"),
];

/// Looks on `PATH`, then where games and desktop applications go.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let mut folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.extend(["/usr/games", "/usr/local/games", "/opt/homebrew/bin"].map(PathBuf::from));

    let bundle = format!("Applications/{name}.app/Contents/MacOS");
    folders.push(Path::new("/").join(&bundle));
    folders.extend(inside("HOME", &bundle));

    folders.extend(
        ["ProgramFiles", "ProgramFiles(x86)"]
            .iter()
            .filter_map(|root| inside(root, name)),
    );
    folders.extend(inside("LOCALAPPDATA", &format!("Programs/{name}")));
    folders.extend(inside("SystemDrive", &format!("/{name}-Win64")));
    first_file(folders, &format!("{name}{}", consts::EXE_SUFFIX))
}

/// Looks for a libretro core, such as `nestopia`, where distributions and RetroArch put them.
pub fn find_libretro_core(name: &str) -> Option<PathBuf> {
    let debian = format!("/usr/lib/{}-linux-gnu", consts::ARCH);
    let system = [debian.as_str(), "/usr/lib64", "/usr/lib", "/usr/local/lib"];
    let system = system
        .iter()
        .map(|folder| Path::new(folder).join("libretro"));
    let personal = CORE_FOLDERS
        .iter()
        .filter_map(|(variable, path)| inside(variable, path));
    first_file(
        system.chain(personal),
        &format!("{name}_libretro{}", consts::DLL_SUFFIX),
    )
}

fn inside(variable: &str, path: &str) -> Option<PathBuf> {
    env::var_os(variable).map(|root| Path::new(&root).join(path))
}

fn first_file(folders: impl IntoIterator<Item = PathBuf>, name: &str) -> Option<PathBuf> {
    folders
        .into_iter()
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
}
