.include "inner/second.inc"
