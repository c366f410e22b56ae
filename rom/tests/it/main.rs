//! A bad asset names its file and its place, and a good one builds however it was saved.

mod art;
mod first_release;
mod rooms;
mod scores;
mod space;
mod sprites;

use std::io::Cursor;

use dash_rom::Build;
use image::{DynamicImage, ImageFormat, RgbaImage};

fn rom(build: &Build) -> Vec<u8> {
    build.run().unwrap().output().bytes().to_vec()
}

#[track_caller]
fn check(build: &Build, parts: &[&str]) {
    let error = build.run().err().expect("the build should fail");
    let report = error.to_string().replace('\\', "/");
    assert!(error.is_source_fault(), "{report}");
    for part in parts {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}

fn art(name: &str) -> RgbaImage {
    let path = format!("{}/art/{name}", env!("CARGO_MANIFEST_DIR"));
    image::open(path).unwrap().into_rgba8()
}

fn with_art(name: &str, image: impl Into<DynamicImage>) -> Build {
    let mut png = Cursor::new(Vec::new());
    image.into().write_to(&mut png, ImageFormat::Png).unwrap();
    let mut build = Build::new();
    build.file(format!("rom/art/{name}"), png.into_inner());
    build
}

#[test]
fn an_edit_that_no_longer_applies_fails_the_build() {
    let path = "rom/code/grace/damage.s";
    check(
        Build::new().edit(path, "no such code", ""),
        &[path, "stands 0 times"],
    );
    check(
        Build::new().edit(path, "rts", ""),
        &[path, "must match once"],
    );
}

#[test]
fn a_misspelt_setting_is_refused_with_the_real_ones() {
    let error = Build::new().define("PROTECT", 1).run().err().unwrap();
    assert!(
        !error.is_source_fault() && error.to_string().contains("PROTECT_MS"),
        "{error}"
    );
}
