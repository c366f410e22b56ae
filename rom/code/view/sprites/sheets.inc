; What the code expects of art/sprites. The build cuts a sheet into pieces 8
; pixels wide, which are entries of `piece_tile` and `piece_attributes` from
; PIECE_NAME on. SPRITE_NAME is the tile of the first, by which a check knows the sheet.

; The rows of palettes.png. Each runs from dark to light, so any can tint any picture.
.enum
  PALETTE_FOX                     ; the hero
  PALETTE_BLUE                    ; what helps
  PALETTE_FIRE                    ; what hurts
  PALETTE_GOLD                    ; treasure, or the boss's colours
.endenum
.assert PALETTE_GOLD = BOSS_PALETTE, error, "a boss must not take the colours of shots"

;; Fails the build unless a sheet has the frames that the code will draw.
.macro sheet_width constant, file, pixels
  .ifndef constant
    .error .concat("rom/art/sprites/", file, ".png is missing")
  .endif
  .assert constant = pixels, error, .concat("rom/art/sprites/", file, ".png must be ", .string(pixels), " pixels wide")
.endmacro

sheet_width SPRITE_BAT_WIDTH, "bat", 64               ; a beat of the wings
sheet_width SPRITE_BLAST_WIDTH, "blast", 64           ; from first to last
sheet_width SPRITE_BUBBLES_WIDTH, "bubbles", 32       ; a leaper's warning
sheet_width SPRITE_CHAIN_WIDTH, "chain", 8
sheet_width SPRITE_COIN_WIDTH, "coin", 64             ; a turn
sheet_width SPRITE_CORE_WIDTH, "core", 16
sheet_width SPRITE_CRUSHER_WIDTH, "crusher", 48       ; asleep, rising, awake
sheet_width SPRITE_DUST_WIDTH, "dust", 32             ; from first to last
sheet_width SPRITE_FIREBALL_WIDTH, "fireball", 32     ; half a turn
sheet_width SPRITE_FLAME_WIDTH, "flame", 16           ; a leaper on its way up
sheet_width SPRITE_HERO_WIDTH, "hero", 224            ; see hero.s
sheet_width SPRITE_KEY_WIDTH, "key", 8
sheet_width SPRITE_LIFT_WIDTH, "lift", 32
sheet_width SPRITE_PATROL_WIDTH, "patrol", 32         ; two steps
sheet_width SPRITE_PIP_WIDTH, "pip", 16               ; a wound to deal, and one dealt
sheet_width SPRITE_SCARF_WIDTH, "scarf", 40           ; see hero.s
sheet_width SPRITE_SHADE_WIDTH, "shade", 48           ; asleep, then two of the chase
sheet_width SPRITE_SHAFT_WIDTH, "shaft", 8            ; the Piston's
sheet_width SPRITE_SHOT_WIDTH, "shot", 32             ; two sparks, then two in flight
sheet_width SPRITE_SPARKLE_WIDTH, "sparkle", 32       ; from first to last
sheet_width SPRITE_SPINNER_WIDTH, "spinner", 16       ; the hub, and a link of the arm
sheet_width SPRITE_STREAK_WIDTH, "streak", 32         ; behind a dash, from first to last
sheet_width SPRITE_WISP_WIDTH, "wisp", 48             ; two afloat, then gathering
