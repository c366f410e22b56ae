.linecont +
.byte 1, \
      2  ; => 01 02
.localchar '?'
top:
?loop: bne ?loop  ; => D0 FE

.case off
Mixed = 3
.byte mIXED, .defined(top)  ; => 03 00
.case on
.byte MIXED  ; => 03

.list off
.listbytes unlimited
.pagelength 60
.debuginfo +
.smart
.fileopt comment, "none"
