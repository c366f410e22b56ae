//! Animated GIFs that store only what changed between frames.

use std::{fmt, ops::Range, path::Path};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::{
    error::{Error, Result},
    files,
    formats::{
        palette::{PIXEL_VALUES, rgb},
        picture::{Picture, check_scale},
    },
    units::Region,
};

/// In hundredths of a second. Browsers play any shorter delay as a tenth of a second.
const SHORTEST_DELAY: u16 = 2;
const TRANSPARENT: u8 = 0;
const IN_MEMORY: &str = "a well-formed GIF encodes to memory";

/// A looping GIF that plays in real time. The format stops at 50 frames a second, so one NTSC
/// frame in six is left out.
pub struct Gif {
    encoder: Encoder<Vec<u8>>,
    region: Region,
    scale: usize,
    frames_pushed: u32,
    /// The picture on show, and its GIF frame, whose delay grows until the picture changes.
    last: Option<(Picture, Frame<'static>)>,
}

impl Gif {
    /// Starts a GIF of frames from a console of `region`, enlarged `scale` (1 to 16) times.
    pub fn new(region: Region, scale: u32) -> Result<Self> {
        check_scale(scale)?;
        let scale = scale as usize;
        let [width, height] = [Picture::WIDTH, Picture::HEIGHT].map(|side| (side * scale) as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &[]).expect(IN_MEMORY);
        encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
        Ok(Self {
            encoder,
            region,
            scale,
            frames_pushed: 0,
            last: None,
        })
    }

    /// Adds the console's next frame. Fails only if it has more colours than a GIF frame holds.
    pub fn push(&mut self, picture: &Picture) -> Result<()> {
        let start = self.start_time(self.frames_pushed);
        self.frames_pushed += 1;
        if self.start_time(self.frames_pushed) == start {
            return Ok(());
        }
        if let Some((shown, frame)) = &mut self.last
            && shown == picture
            && let Some(longer) = frame.delay.checked_add(SHORTEST_DELAY)
        {
            frame.delay = longer;
            return Ok(());
        }
        let shown = self.last.as_ref().map(|(shown, _)| shown);
        let frame = difference(shown, picture, self.scale)?;
        if let Some((_, finished)) = self.last.replace((picture.clone(), frame)) {
            self.encoder.write_frame(&finished).expect(IN_MEMORY);
        }
        Ok(())
    }

    /// Writes the file, making its folder if need be. Fails if no frame was pushed.
    pub fn save(mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let Some((_, frame)) = &self.last else {
            return Err(Error::input(format!(
                "{}: a GIF needs at least one frame",
                path.display()
            )));
        };
        self.encoder.write_frame(frame).expect(IN_MEMORY);
        files::write(path, &self.encoder.into_inner().expect(IN_MEMORY))
    }

    /// When a console frame is first shown, counted in shortest delays.
    fn start_time(&self, frame: u32) -> u32 {
        let seconds = f64::from(frame) / self.region.frames_per_second();
        (seconds * 100.0 / f64::from(SHORTEST_DELAY)).ceil() as u32
    }
}

impl fmt::Debug for Gif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gif({} frames)", self.frames_pushed)
    }
}

/// The smallest rectangle that turns `shown` into `next`, transparent where they agree.
fn difference(shown: Option<&Picture>, next: &Picture, scale: usize) -> Result<Frame<'static>> {
    let has_changed = |x, y| shown.is_none_or(|shown| shown.pixel(x, y) != next.pixel(x, y));
    let rows = span(Picture::HEIGHT, |y| {
        (0..Picture::WIDTH).any(|x| has_changed(x, y))
    });
    let columns = span(Picture::WIDTH, |x| rows.clone().any(|y| has_changed(x, y)));

    let mut palette = vec![[0; 3]];
    let mut index_of = [TRANSPARENT; PIXEL_VALUES];
    let mut buffer = Vec::new();
    for y in rows.clone() {
        let mut row = Vec::new();
        for x in columns.clone() {
            let mut index = TRANSPARENT;
            if has_changed(x, y) {
                let pixel = next.pixel(x, y);
                let known = &mut index_of[usize::from(pixel)];
                if *known == TRANSPARENT {
                    let too_many = |_| Error::input("a GIF frame holds at most 255 colours");
                    *known = u8::try_from(palette.len()).map_err(too_many)?;
                    palette.push(rgb(pixel));
                }
                index = *known;
            }
            row.resize(row.len() + scale, index);
        }
        buffer.extend(row.repeat(scale));
    }
    Ok(Frame {
        delay: SHORTEST_DELAY,
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        left: (columns.start * scale) as u16,
        top: (rows.start * scale) as u16,
        width: (columns.len() * scale) as u16,
        height: (rows.len() * scale) as u16,
        palette: Some(palette.concat()),
        buffer: buffer.into(),
        ..Frame::default()
    })
}

/// From the first match to the last. Never empty, since a GIF frame cannot be.
fn span(length: usize, matches: impl Fn(usize) -> bool) -> Range<usize> {
    let first = (0..length).find(|&index| matches(index)).unwrap_or(0);
    let last = (first..length)
        .rfind(|&index| matches(index))
        .unwrap_or(first);
    first..last + 1
}
