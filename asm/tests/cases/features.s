.feature at_in_identifiers, dollar_in_identifiers, leading_dot_in_identifiers, c_comments
a@b$c = 1 /* one
two */
.macro .twice value
  .byte value, /* again */ value
.endmacro
.twice a@b$c  ; => 01 01

.feature labels_without_colons, underline_in_numbers, bracket_as_indirect
bare lda [$10], y        ; => B1 10
  lda (1_0), y           ; => B9 0A 00
  jmp [bare]             ; => 6C 02 80
  .byte %1010_0101       ; => A5

.feature force_range, addrsize
  lda #-1                ; => A9 FF
  .byte bare             ; => 02
  .word -2               ; => FE FF
  .byte .addrsize(bare), .addrsize(a@b$c)  ; => 02 01

.feature loose_char_term, missing_char_term
  lda #"A"               ; => A9 41
  lda #'B                ; => A9 42
.feature loose_string_term
  .byte 'CD', 'E' + 1    ; => 43 44 46

.feature ubiquitous_idents
.macro nop
  rts
.endmacro
  nop                    ; => 60
  NOP                    ; => EA
