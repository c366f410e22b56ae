.include "one.inc"
