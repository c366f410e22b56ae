; Dash. The whole cartridge is one module, so a file may use what any other
; defines. Only zero page must be declared before its use, or the assembler
; picks the long address: that decides the order below.

.include "nes/hardware.inc"
.include "grace/durations.inc"
.include "sim/events.inc"
.include "sim/tuning.inc"
.include "assets.inc"             ; generated from art/ and rooms/

.assert TICK_HZ = 60, error, "the cartridge runs 60 ticks a second in every region"

; First in PRG, so that their timed loops stay inside one page.
.include "nes/reset.s"
.include "nes/region.s"

.include "nes/header.s"
.include "nes/pad.s"
.include "nes/ppu.s"

.include "sim/state.s"
.code
.include "grace/grace.s"
.include "sim/tick.s"
.include "sim/entries.s"
.include "sim/player.s"
.include "sim/collision.s"
.include "sim/pickups.s"
.include "sim/harm.s"
.include "sim/patrol.s"
.include "sim/crusher.s"
.include "sim/shots.s"
.include "sim/boss_script.s"
.include "sim/boss.s"

.include "flow/main.s"
.include "flow/play.s"
.include "flow/undo.s"
.include "flow/menus.s"
.include "flow/room.s"

.include "view/view.s"
.include "view/palette.s"
.include "view/picture.s"
.include "view/text.s"
.include "view/screens.s"
.include "view/hud.s"
.include "view/sprites.s"
.include "view/hero.s"
.include "view/things.s"
.include "view/boss.s"
.include "view/puffs.s"
.include "view/sound.s"
.include "view/effects.s"

.include "assets.s"               ; generated from art/ and rooms/
