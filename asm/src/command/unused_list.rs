//! What `--unused` prints.

use serde_json::json;

use super::terminal::Style;
use crate::Output;
use crate::unused::{self, Kind, Unused};

pub(super) fn unused_list(output: &Output, style: Style) -> String {
    let (program, sources) = (&output.program, &output.program.sources);
    let unused = unused::find(program, &output.linked);
    let row = |&Unused { label, kind, size }| {
        let name = program.full_name(label, "::");
        let place = sources.outermost_call(program[label].place.unwrap_or_default());
        if style != Style::Json {
            return format!(
                "{size:>7}  {kind:<8}  {name:<30}  {}\n",
                sources.name_place(place)
            );
        }
        let file = sources.file(place.file);
        let note = json!({
            "severity": "note",
            "message": format!("nothing refers to `{name}`"),
            "unused": { "name": name, "kind": kind.to_string(), "size": size },
            "file": file.path.to_string_lossy(),
            "line": file.line_at(place.start).0,
        });
        format!("{note}\n")
    };
    let rows: String = unused.iter().map(row).collect();
    let bytes = |is_ram| -> u32 {
        let here = unused
            .iter()
            .filter(|each| (each.kind == Kind::Variable) == is_ram);
        here.map(|each| each.size).sum()
    };
    match style {
        Style::Json => rows,
        _ if unused.is_empty() => "Something refers to every routine, table and variable.\n".into(),
        _ => format!(
            "  Bytes  Kind      {:<30}  Defined at\n{rows}Bytes that nothing refers to: {} of ROM, and {} of RAM.\n",
            "Name",
            bytes(false),
            bytes(true)
        ),
    }
}
