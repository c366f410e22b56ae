; The opening and the credits: a few pages of words, one after another.

PAGE_SECONDS  = 3
OPENING_PAGES = 3
CREDITS_PAGES = 5                 ; each ending leaves out the first or the last

.bss
story_page: .res 1                ; the opening's come first

.code

;; An idle title leads here, and this to the demo. So no press of Start waits for it.
;; Clobbers: A, X
.proc opening_enter
  lda #0
  sta story_page
  sta room_world_now              ; it plays before the first world's card
  lda #STATE_OPENING
  jmp scene_begin
.endproc

.proc opening_update
  lda new_buttons
  beq :+
    jmp title_enter
: lda #OPENING_PAGES - 1
  jsr story_turn
  bcs done
  jmp demo_begin
done:
  rts
.endproc

;; Clobbers: A, X
.proc credits_enter
  lda #OPENING_PAGES
  clc
  adc ending_is_last
  sta story_page
  lda #STATE_CREDITS
  jmp scene_begin
.endproc

;; They lead on to the locked world if that is open, and otherwise to the title.
.proc credits_update
  jsr scene_is_shown
  bcc done
  jsr menu_chosen
  bne over
  lda #OPENING_PAGES + CREDITS_PAGES - 2
  clc
  adc ending_is_last
  jsr story_turn
  bcs done
over:
  jsr run_goes_on
  bcc :+
    jsr room_advance
    jmp menu_leave
: jmp title_enter
done:
  rts
.endproc

;; Out: carry set if the room after this one is open
;; Clobbers: X
.proc run_goes_on
  ldx rooms_open
  dex
  dex
  bmi shut
  cpx room
  rts
shut:
  clc
  rts
.endproc

;; Turns the page when its time is up.
;; In: A = the last page
;; Out: carry clear if that one's time is up
;; Clobbers: A, X
.proc story_turn
  ldx waited_seconds
  cpx #PAGE_SECONDS
  bcc reading
  cmp story_page
  clc
  beq done
  inc story_page
  jsr wait_begin
reading:
  sec
done:
  rts
.endproc
