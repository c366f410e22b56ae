.import starters, starter_count, others
.constructor late, 8
.constructor second
.constructor first
.destructor first_out
.condes low, 5, 1
.condes high, 5, 2
late = $0101
second = $0202
first = $0303
first_out = $0404
low = $0505
high = $0606
.word starters, starter_count, others  ; => 06 80 03 00 0C 80
; => 03 03 02 02 01 01
; => 06 06 05 05
