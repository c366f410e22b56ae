; The console's registers, and the bits of them that Dash uses.

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
OAMADDR   = $2003
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007
OAMDMA    = $4014
JOY1      = $4016

CTRL_NMI          = %10000000
CTRL_TALL_SPRITES = %00100000
MASK_SHOW_ALL     = %00011110

NAMETABLE   = $2000
ATTRIBUTES  = $23C0
PALETTE_RAM = $3F00
COLOR_BLACK = $0F

; A sprite is four bytes of OAM.
OAM_Y          = 0
OAM_TILE       = 1
OAM_ATTRIBUTES = 2
OAM_X          = 3
OAM_PALETTE    = %00000011
OAM_FLIP_X     = %01000000
OAM_FLIP_Y     = %10000000
OAM_HIDDEN_Y   = $FF

; Each sound channel has these four registers, at its own offset.
APU_VOLUME    = $4000
APU_SWEEP     = $4001
APU_PERIOD_LO = $4002
APU_PERIOD_HI = $4003
APU_PULSE_1   = 0
APU_PULSE_2   = 4
APU_NOISE     = 12

APU_DMC_CONTROL = $4010
APU_ENABLE      = $4015
APU_FRAME       = $4017

BUTTON_A      = %10000000
BUTTON_B      = %01000000
BUTTON_SELECT = %00100000
BUTTON_START  = %00010000
BUTTON_UP     = %00001000
BUTTON_DOWN   = %00000100
BUTTON_LEFT   = %00000010
BUTTON_RIGHT  = %00000001

;; Fails the build unless the code above runs straight on into `next`.
.macro falls_into next
  .assert * = next, error, "code no longer falls into the routine that it expects"
.endmacro

;; Fails the build if a branch from here to `loop` would cost an extra cycle.
.macro same_page_as loop
  .assert >* = >loop, error, "a timed loop crosses a page"
.endmacro

;; Goes to entry X of a table of addresses that is split into low and high
;; bytes, each less one. Clobbers: A
.macro jump_by_x low_bytes, high_bytes
  lda high_bytes,x
  pha
  lda low_bytes,x
  pha
  rts
.endmacro
