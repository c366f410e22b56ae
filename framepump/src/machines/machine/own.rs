//! The console of `framepump-nes`. It makes a frame's picture and sound only if they are asked for.
//!
//! They are asked for after the frame, so it keeps a console from a little earlier, and plays the
//! frames since again. A caller that keeps asking has them made as each frame runs.

use std::sync::{Arc, OnceLock};

use framepump_nes::{Cartridge, Nes, Observer, Outputs, Pad, Picture, Speaker};

use super::clean_file;
use crate::{
    formats::{
        movie::{Input, Restart},
        power_on_ram::PowerOnRam,
        rom::Rom,
    },
    units::Region,
};

/// A longer past costs more to play again, and a shorter one more to keep.
const LONGEST_PAST: usize = 8;

#[derive(Clone)]
pub(crate) struct Own {
    nes: Nes,
    power_on_ram: PowerOnRam,
    /// A machine that is never asked for a picture or sound keeps none.
    past: Option<Past>,
    picture: OnceLock<Arc<Picture>>,
    is_picture_wanted: OnceLock<()>,
    speaker: OnceLock<Speaker>,
}

#[derive(Clone)]
struct Past {
    start: Arc<Nes>,
    inputs: Vec<Input>,
    /// Whether the console has been changed in a way that input cannot repeat.
    is_tampered_with: bool,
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
        let past = Past {
            start: Arc::new(nes.clone()),
            inputs: Vec::new(),
            is_tampered_with: false,
        };
        Ok(Self {
            past: Some(past),
            power_on_ram: ram,
            ..Self::blind(nes)
        })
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
        }
    }

    pub(super) fn run_frame(&mut self, input: Input, observer: Option<&mut dyn Observer>) {
        if let Some(past) = &mut self.past {
            if std::mem::take(&mut past.is_tampered_with) || past.inputs.len() == LONGEST_PAST {
                past.start = Arc::new(self.nes.clone());
                past.inputs.clear();
            }
            past.inputs.push(input);
        }
        let last_picture = self.picture.take();
        let mut picture = self.is_picture_wanted.take().and(last_picture);
        let outputs = Outputs {
            picture: picture.as_mut().map(Arc::make_mut),
            speaker: self.speaker.get_mut(),
            observer: observer.map(|observer| observer as _),
        };
        play(&mut self.nes, self.power_on_ram, input, outputs);
        self.picture = picture.map(OnceLock::from).unwrap_or_default();
    }

    #[inline]
    pub(super) fn nes(&self) -> &Nes {
        &self.nes
    }

    /// The last frame's picture and sound stay as they were.
    pub(super) fn tamper(&mut self) -> &mut Nes {
        if let Some(past) = &mut self.past {
            past.is_tampered_with = true;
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
        let past = self
            .past
            .as_ref()
            .expect("a blind machine is only played on");
        let Some((&last, earlier)) = past.inputs.split_last() else {
            return;
        };
        let mut nes = Nes::clone(&past.start);
        for &input in earlier {
            play(&mut nes, self.power_on_ram, input, Outputs::default());
        }
        play(&mut nes, self.power_on_ram, last, outputs);
    }
}

fn play(nes: &mut Nes, ram: PowerOnRam, input: Input, outputs: Outputs<'_>) {
    match input.restart {
        Some(Restart::Reset) => nes.reset(),
        Some(Restart::Power) => {
            nes.power_cycle();
            ram.fill(nes.ram_mut());
        }
        None => {}
    }
    nes.run_frame(input.pads.map(|buttons| Pad(buttons.bits())), outputs);
}
