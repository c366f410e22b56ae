//! Enough of the last few frames to play the last one again.

use std::sync::Arc;

use framepump_nes::{Cycle, Executed, Nes, Observer, Outputs, Pad};

/// A longer past costs more to play again, and a shorter one more to keep.
const LONGEST_PAST: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Past {
    spans: Vec<Span>,
    /// How many of them are of frames that are over.
    finished: usize,
    /// Whether the console has been changed in a way that input cannot repeat.
    is_tampered_with: bool,
}

/// A frame, or a part of one, in which nothing but the game changed the console.
#[derive(Clone)]
struct Span {
    /// Without one, it goes on from the span before.
    start: Option<Arc<Nes>>,
    pads: [Pad; 2],
    begins_a_frame: bool,
    /// Without one, it runs to the frame's end.
    stop: Option<Cycle>,
}

struct Stopper {
    stop: Cycle,
    has_arrived: bool,
}

impl Past {
    pub(super) fn note_tampering(&mut self) {
        self.is_tampered_with = true;
    }

    pub(super) fn begin_span(&mut self, nes: &Nes, pads: [Pad; 2], begins_a_frame: bool) {
        let needs_a_start = std::mem::take(&mut self.is_tampered_with)
            || begins_a_frame && !(1..LONGEST_PAST).contains(&self.spans.len());
        match self.spans.last_mut() {
            Some(last) if !begins_a_frame && !needs_a_start && last.pads == pads => {
                last.stop = None
            }
            _ => self.spans.push(Span {
                start: needs_a_start.then(|| Arc::new(nes.clone())),
                pads,
                begins_a_frame,
                stop: None,
            }),
        }
    }

    pub(super) fn stop_at(&mut self, now: Cycle) {
        self.spans.last_mut().expect("a span has begun").stop = Some(now);
    }

    pub(super) fn end_frame(&mut self) {
        if let Some(first) = last_frame(&self.spans) {
            let start = self.spans[..=first]
                .iter()
                .rposition(|span| span.start.is_some());
            self.spans
                .drain(..start.expect("the first span has a start"));
        }
        self.finished = self.spans.len();
    }

    /// Gives `outputs` the last frame that is over, if there has been one.
    pub(super) fn replay(&self, mut outputs: Outputs<'_>) {
        let spans = &self.spans[..self.finished];
        let Some(first) = last_frame(spans) else {
            return;
        };
        let mut nes = None;
        for (index, span) in spans.iter().enumerate() {
            if let Some(start) = &span.start {
                nes = Some(Nes::clone(start));
            }
            let nes = nes.as_mut().expect("the first span has a start");
            let mut stopper = span.stop.map(|stop| Stopper {
                stop,
                has_arrived: false,
            });
            let outputs = Outputs {
                picture: outputs.picture.as_deref_mut().filter(|_| index >= first),
                speaker: outputs.speaker.as_deref_mut().filter(|_| index >= first),
                observer: stopper.as_mut().map(|stopper| stopper as _),
            };
            match span.begins_a_frame {
                true => nes.run_frame(span.pads, outputs),
                false => nes.resume_frame(span.pads, outputs),
            };
        }
    }
}

/// Where it begins.
fn last_frame(spans: &[Span]) -> Option<usize> {
    spans.iter().rposition(|span| span.begins_a_frame)
}

impl Observer for Stopper {
    fn wants_every_lap(&self) -> bool {
        true
    }

    fn wants_a_stop(&self) -> bool {
        self.has_arrived
    }

    fn after_instruction(&mut self, nes: &Nes, _: &Executed<'_>) {
        self.has_arrived = nes.now() >= self.stop;
    }
}
