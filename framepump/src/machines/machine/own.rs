//! The console of `framepump-nes`. It makes a frame's picture and sound only if they are asked for.
//!
//! They are asked for after the frame, so it keeps a console from a little earlier, and plays the
//! frames since again. A caller that keeps asking has them made as each frame runs.

mod past;

use std::sync::{Arc, OnceLock};

use framepump_nes::{Cartridge, Nes, Observer, Outputs, Pad, Picture, Speaker};

use self::past::Past;
use super::clean_file;
use crate::{
    buttons::Buttons,
    formats::{movie::Restart, power_on_ram::PowerOnRam, rom::Rom},
    units::Region,
};

#[derive(Clone)]
pub(crate) struct Own {
    nes: Nes,
    power_on_ram: PowerOnRam,
    /// A machine that is never asked for a picture or sound keeps none.
    past: Option<Past>,
    /// Of the last frame that was finished.
    picture: OnceLock<Arc<Picture>>,
    is_picture_wanted: OnceLock<()>,
    speaker: OnceLock<Speaker>,
    /// There is none until some of the frame has run.
    unfinished: Option<Unfinished>,
}

/// What is being made of the frame in progress.
#[derive(Clone)]
struct Unfinished {
    picture: Option<Arc<Picture>>,
    is_heard: bool,
}

impl Own {
    pub(super) fn new(rom: &Rom, region: Region, ram: PowerOnRam) -> Result<Self, String> {
        let cartridge = Cartridge::new(&clean_file(rom)).map_err(|cause| cause.to_string())?;
        let region = match region {
            Region::Ntsc => framepump_nes::Region::Ntsc,
            Region::Pal => framepump_nes::Region::Pal,
            Region::Dendy => framepump_nes::Region::Dendy,
        };
        let mut nes = Nes::new(cartridge, region);
        ram.fill(nes.ram_mut());
        Ok(Self {
            power_on_ram: ram,
            ..Self::sighted(nes)
        })
    }

    /// One that keeps its past from now on.
    pub(super) fn sighted(nes: Nes) -> Self {
        Self {
            past: Some(Past::default()),
            ..Self::blind(nes)
        }
    }

    /// A copy without the last frame's picture and sound.
    #[cfg(feature = "command")]
    pub(super) fn lightened(&self) -> Self {
        Self {
            power_on_ram: self.power_on_ram,
            ..Self::sighted(self.nes.clone())
        }
    }

    /// One that is only played on, and never switched off.
    pub(super) fn blind(nes: Nes) -> Self {
        Self {
            nes,
            power_on_ram: PowerOnRam::Zeros,
            past: None,
            picture: OnceLock::new(),
            is_picture_wanted: OnceLock::new(),
            speaker: OnceLock::new(),
            unfinished: None,
        }
    }

    pub(super) fn begin_frame(&mut self, restart: Option<Restart>) {
        match restart {
            Some(Restart::Reset) => self.tamper().reset(),
            Some(Restart::Power) => {
                self.tamper().power_cycle();
                self.power_on_ram.fill(self.nes.ram_mut());
            }
            None => {}
        }
    }

    /// Says whether the observer let the frame finish.
    pub(super) fn run(&mut self, pads: [Buttons; 2], observer: Option<&mut dyn Observer>) -> bool {
        let (pads, is_first) = (
            pads.map(|buttons| Pad(buttons.bits())),
            self.unfinished.is_none(),
        );
        let mut frame = self.unfinished.take().unwrap_or_else(|| Unfinished {
            picture: self.is_picture_wanted.take().and(self.picture.take()),
            is_heard: self.speaker.get().is_some(),
        });
        if let Some(past) = &mut self.past {
            past.begin_span(&self.nes, pads, is_first);
        }
        let outputs = Outputs {
            picture: frame.picture.as_mut().map(Arc::make_mut),
            speaker: self.speaker.get_mut().filter(|_| frame.is_heard),
            observer: observer.map(|observer| observer as _),
        };
        let is_finished = match is_first {
            true => self.nes.run_frame(pads, outputs),
            false => self.nes.resume_frame(pads, outputs),
        };
        if is_finished {
            self.end_frame(frame);
        } else {
            self.unfinished = Some(frame);
            self.past
                .iter_mut()
                .for_each(|past| past.stop_at(self.nes.now()));
        }
        is_finished
    }

    pub(super) fn cut_frame(&mut self) {
        self.unfinished = None;
        self.end_frame(Unfinished {
            picture: None,
            is_heard: false,
        });
    }

    fn end_frame(&mut self, frame: Unfinished) {
        self.picture = frame.picture.map(OnceLock::from).unwrap_or_default();
        if !frame.is_heard {
            self.speaker.take();
        }
        self.past.iter_mut().for_each(Past::end_frame);
    }

    #[inline]
    pub(super) fn nes(&self) -> &Nes {
        &self.nes
    }

    /// The last frame's picture and sound stay as they were.
    pub(super) fn tamper(&mut self) -> &mut Nes {
        if let Some(past) = &mut self.past {
            past.note_tampering();
        }
        &mut self.nes
    }

    pub(super) fn picture(&self) -> &Picture {
        self.is_picture_wanted.get_or_init(|| ());
        self.picture.get_or_init(|| {
            let mut picture = Picture::default();
            self.replay(Outputs {
                picture: Some(&mut picture),
                ..Outputs::default()
            });
            Arc::new(picture)
        })
    }

    /// The speaker has a history, so from now on it hears every frame.
    pub(super) fn sound(&self) -> &[f32] {
        let speaker = self.speaker.get_or_init(|| {
            let mut speaker = Speaker::default();
            self.replay(Outputs {
                speaker: Some(&mut speaker),
                ..Outputs::default()
            });
            speaker
        });
        speaker.samples()
    }

    /// Gives `outputs` the last frame, if there has been one.
    fn replay(&self, outputs: Outputs<'_>) {
        let past = self.past.as_ref();
        past.expect("a blind machine is only played on")
            .replay(outputs);
    }
}
