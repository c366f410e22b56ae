use framepump_nes::{
    Access, AccessKind::*, Executed, Interrupt, Nes, Observer, Outputs, PpuEvent, Region,
    SkippedLaps,
};

use crate::{
    PLAIN, play,
    ppu::{showing, sprite},
    rom,
};

#[derive(Default)]
struct Log {
    instructions: Vec<(Vec<Access>, Option<Interrupt>)>,
    events: Vec<(PpuEvent, u16)>,
    skipped_cycles: usize,
    line: u16,
}

impl Observer for Log {
    fn wants_accesses(&self) -> bool {
        true
    }

    fn before_instruction(&mut self, nes: &Nes) {
        self.line = nes.beam().line;
    }

    fn after_instruction(&mut self, _: &Nes, executed: &Executed<'_>) {
        self.instructions
            .push((executed.accesses.to_vec(), executed.interrupt));
    }

    fn ppu_event(&mut self, event: PpuEvent) {
        self.events.push((event, self.line));
    }

    fn skipped(&mut self, _: &Nes, skipped: SkippedLaps) {
        let lap = self.instructions.iter().rev().take(skipped.instructions);
        self.skipped_cycles +=
            lap.map(|(accesses, _)| accesses.len()).sum::<usize>() * skipped.laps as usize;
    }
}

/// Of the frame after so many, and how many cycles it took.
fn observe(code: &str, frames: u32) -> (Log, usize) {
    let mut nes = play(&rom(&PLAIN, code), Region::Ntsc, frames);
    let (start, mut log) = (nes.now(), Log::default());
    nes.run_frame(
        Default::default(),
        Outputs {
            observer: Some(&mut log),
            ..Outputs::default()
        },
    );
    (log, (nes.now() - start) as usize)
}

#[test]
fn a_detour_is_told_with_no_observer() {
    let detour = |code| play(&rom(&PLAIN, code), Region::Ntsc, 1).last_detour();
    assert_eq!(detour("nop"), None);
    assert_eq!(detour("jmp $0700"), Some(0x0700));
    assert!(detour("jmp $4800").is_some());
}

#[test]
fn it_hears_each_cycle_of_an_instruction_for_what_it_is() {
    let (log, _) = observe("ldx #1|inc $02FF,x", 0);
    let heard = log.instructions[1]
        .0
        .iter()
        .map(|access| (access.kind, access.address, access.value));
    let fetches = [
        (Fetch, 0xF002, 0xFE),
        (Fetch, 0xF003, 0xFF),
        (Fetch, 0xF004, 0x02),
    ];
    let data = [
        (DummyRead, 0x0200, 0),
        (Read, 0x0300, 0),
        (DummyWrite, 0x0300, 0),
        (Write, 0x0300, 1),
    ];
    assert_eq!(Vec::from_iter(heard), [&fetches[..], &data].concat());
}

#[test]
fn every_cycle_is_heard_or_skipped_with_dma_and_an_nmi() {
    let (log, cycles) = observe("warm_up|poke $2000, $80|jmp done|nmi: poke $4014, 2|rti", 4);
    let accesses = || log.instructions.iter().flat_map(|(accesses, _)| accesses);
    assert_eq!(accesses().count() + log.skipped_cycles, cycles);
    assert!(log.instructions.len() < 200, "the idle loop was run");
    let copied = accesses()
        .filter(|access| access.kind == DmaRead)
        .map(|access| access.address);
    assert!(copied.eq(0x0200..0x0300));
    assert_eq!(
        Vec::from_iter(
            log.instructions
                .iter()
                .filter_map(|(_, interrupt)| *interrupt)
        ),
        [Interrupt::Nmi]
    );
}

#[test]
fn the_ppus_events_come_on_their_lines_though_the_program_never_looks() {
    use PpuEvent::*;
    let crowd = vec![sprite(100, 0, 40); 9];
    let (log, _) = observe(&showing(&crowd, 0x1E), 6);
    // Each is given with the line on which its instruction began.
    assert_eq!(
        log.events,
        [
            (VblankBegins, 240),
            (VblankEnds, 260),
            (SpriteOverflow, 100),
            (SpriteZeroHit, 101)
        ]
    );
}
