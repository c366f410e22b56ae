.include "third.inc"
