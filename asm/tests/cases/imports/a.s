; A name takes the size of the segment where it is imported.
.zeropage
.import small
.global shared
.code
.import large
.global shared  ; the first holds
lda small   ; => A5 10
lda shared  ; => A5 10
lda large   ; => AD 10 00

; An older `.global` gives way to a symbol further out.
hidden = 1
.scope
  .global hidden
  .scope
    .word hidden  ; => 01 00
  .endscope
.endscope

.autoimport +
jmp never_declared  ; => 4C 34 12
