//! Watched bytes, frame by frame, as CSV or a chart.

use std::{error, io, path::Path};

use plotters::prelude::*;

use crate::{
    command::xml_text,
    error::{Error, Result},
    files,
    formats::place::{self, Place},
    machines::{console::Console, memory::Memory, watch::Variable},
    units::Frames,
};

const CHART_WIDTH: u32 = 960;
const PANEL_HEIGHT: u32 = 170;
const LINE_COLOR: RGBColor = RGBColor(0x1F, 0x5F, 0xB0);
const GRID_COLOR: RGBColor = RGBColor(0xE0, 0xE0, 0xE0);

pub(super) struct Table {
    frames: Vec<Frames>,
    columns: Vec<Column>,
}

struct Column {
    name: String,
    place: Place,
    values: Vec<u8>,
}

impl Table {
    pub(super) fn new(places: &[String], console: &mut Console) -> Result<Self> {
        let mut columns = Vec::new();
        for name in places.iter().map(|name| name.trim()) {
            let place = place::parse(name, console.symbols()).and_then(place::in_memory);
            let place = place.map_err(|cause| Error::input(format!("--watch: {cause}")))?;
            console.watch_too(&Variable::byte(name, place));
            columns.push(Column {
                name: name.to_owned(),
                place,
                values: Vec::new(),
            });
        }
        let frames = Vec::new();
        Ok(Self { frames, columns })
    }

    pub(super) fn record(&mut self, console: &Console) {
        self.frames.push(console.frame());
        for column in &mut self.columns {
            column.values.push(console.view().byte_at(column.place));
        }
    }

    pub(super) fn last(&self) -> impl Iterator<Item = (&str, u8)> {
        (self.columns.iter()).filter_map(|column| Some((&*column.name, *column.values.last()?)))
    }

    pub(super) fn save_csv(&self, path: &Path) -> Result<()> {
        let mut text = "frame".to_owned();
        text.extend(
            self.columns
                .iter()
                .map(|column| format!(",{}", text_cell(&column.name))),
        );
        for (row, frame) in self.frames.iter().enumerate() {
            text += &format!("\n{}", frame.0);
            text.extend(
                self.columns
                    .iter()
                    .map(|column| format!(",{}", column.values[row])),
            );
        }
        files::write(path, (text + "\n").as_bytes())
    }

    pub(super) fn save_chart(&self, path: &Path) -> Result<()> {
        let mut svg = String::new();
        let undrawn = |cause: String| Error::file("draw", path, io::Error::other(cause));
        self.draw(&mut svg)
            .map_err(|cause| undrawn(cause.to_string()))?;
        files::write(path, svg.as_bytes())
    }

    /// A panel for each byte, so that a timer does not flatten a flag.
    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn error::Error>> {
        let size = (CHART_WIDTH, PANEL_HEIGHT * self.columns.len() as u32);
        let page = SVGBackend::with_string(svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let first = self.frames.first().map_or(0, |frame| frame.0);
        let end = first + self.frames.len() as u32;
        for (column, panel) in self
            .columns
            .iter()
            .zip(page.split_evenly((self.columns.len(), 1)))
        {
            let top = column.values.iter().copied().max().unwrap_or(0);
            let mut chart = ChartBuilder::on(&panel)
                .caption(xml_text(&column.name), ("sans-serif", 18))
                .margin(8)
                .margin_right(24)
                .x_label_area_size(36)
                .y_label_area_size(40)
                .build_cartesian_2d(first..end, 0..u32::from(top) + 1)?;
            (chart.configure_mesh().x_desc("frame").y_labels(6))
                .label_style(("sans-serif", 14))
                .light_line_style(TRANSPARENT)
                .bold_line_style(GRID_COLOR)
                .draw()?;
            let mut frame = first;
            let steps = column.values.chunk_by(u8::eq).flat_map(|run| {
                let start = frame;
                frame += run.len() as u32;
                [(start, run[0].into()), (frame, run[0].into())]
            });
            chart.draw_series(LineSeries::new(steps, LINE_COLOR.stroke_width(2)))?;
        }
        Ok(page.present()?)
    }
}

/// A cell that a spreadsheet shows as it is, and does not take for a formula.
fn text_cell(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        "'"
    } else {
        ""
    };
    match text.contains(['"', ',', ';', '\n', '\r']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}
