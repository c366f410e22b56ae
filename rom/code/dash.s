; Dash. The whole cartridge is one module, so a file may use what any other
; defines. Only zero page must be declared before its use, or the assembler
; picks the long address: that decides the order below.

.include "nes/hardware.inc"
.include "grace/durations.inc"
.include "sim/events.inc"
.include "sim/tuning.inc"
.include "assets.inc"             ; generated

.assert TICK_HZ = 60, error, "the cartridge runs 60 ticks a second in every region"

; First in PRG, so that their timed loops stay inside one page.
.include "nes/reset.s"
.include "nes/region.s"

.include "nes/header.s"
.include "nes/pad.s"
.include "nes/ppu.s"
.include "nes/chr.s"

.include "sim/state.s"
.code
.include "grace/grace.s"
.include "sim/sim.s"

.include "flow/room.s"
.include "flow/flow.s"

.include "view/view.s"
.include "view/scenery/scenery.s"
.include "view/words/words.s"
.include "view/sprites/sprites.s"
.include "sound/sound.s"

.include "assets.s"               ; generated from art/, music/, rooms/ and routes/
