//! Writes the run so far as a Lua test, with its movie and its picture.

use serde_json::{Value, json};

use super::{Args, protocol::TestRequest};
use crate::{
    command::{
        claims::Claims,
        file_stem,
        lua_text::{byte_in_lua, lua_string},
        test::REFERENCES,
    },
    error::{Error, Result},
    files,
    formats::place,
    machines::{console::Console, memory::Memory},
    units::Frames,
};

/// So that the stem also names a reference picture.
const LONGEST_STEM: usize = 100;

/// `claims` has the files that the command has read.
pub(super) fn save(
    request: &TestRequest,
    console: &Console,
    args: &Args,
    mut claims: Claims,
) -> Result<Value> {
    let name = request.name.trim();
    let mut stem = file_stem(name);
    while stem.len() > LONGEST_STEM {
        stem.pop();
    }
    let refusal = match () {
        () if stem.is_empty() => Some("the test needs a name, with a letter or a digit in it"),
        () if console.frame() == Frames(0) => Some("play at least one frame first"),
        () if request.places.is_empty() && !request.picture => {
            Some("mark a byte or the picture, or the test would check nothing")
        }
        () if console.view().check_for_a_jam().is_err() => {
            Some("the CPU is jammed here, which fails any test; wind back first")
        }
        () => None,
    };
    refusal.map_or(Ok(()), |cause| Err(Error::input(cause)))?;
    let text = script(name, &stem, request, console)?;

    let [script, movie] = ["lua", "fm2"].map(|end| args.tests.join(format!("{stem}.{end}")));
    let picture =
        (request.picture).then(|| args.tests.join(REFERENCES).join(format!("{stem}.png")));
    let paths = Vec::from_iter([&script, &movie].into_iter().chain(&picture));
    let names = |paths: &[&std::path::PathBuf]| {
        Vec::from_iter(paths.iter().map(|path| path.display().to_string()))
    };
    let taken = Vec::from_iter(paths.iter().copied().filter(|path| path.exists()));
    if !taken.is_empty() && !request.overwrite {
        return Ok(json!({ "saved": false, "files": names(&taken) }));
    }
    for path in &paths {
        claims.write("the test's file", Some(path))?;
    }

    // The script comes last, so that there is never one without the rest.
    console.movie().save(&movie)?;
    (picture.iter()).try_for_each(|path| console.picture().save_png(path, 1))?;
    files::write(&script, text.as_bytes())?;
    Ok(json!({
        "saved": true,
        "files": names(&paths),
        "command": args.game.test_command(&script),
    }))
}

fn script(name: &str, stem: &str, request: &TestRequest, console: &Console) -> Result<String> {
    let mut lines = vec![
        "-- Recorded with `framepump play`. Keep the movie beside it.".to_owned(),
        format!("test({}, function(nes)", lua_string(name)),
        format!(
            "  nes:play_movie({}) -- {}",
            lua_string(&format!("{stem}.fm2")),
            console.frame()
        ),
    ];
    for name in &request.places {
        let place = place::in_memory(place::parse(name, console.symbols())?)?;
        let value = console.view().byte_at(place);
        lines.push(format!(
            "  expect_eq({}, {value}, {})",
            byte_in_lua(name),
            lua_string(name)
        ));
    }
    if request.picture {
        lines.push(format!("  nes:expect_picture({})", lua_string(stem)));
    }
    Ok(lines.join("\n") + "\nend)\n")
}
