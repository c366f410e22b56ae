; The bytes that the windows keep. Include this in a zero-page segment.
; A timer holds the ticks that its window has left, this tick included.

health:      .res 1               ; 0 is down
full_health: .res 1               ; set by the game, before `revive`
hurt_timer:  .res 1               ; the only record of protection after a hit or a respawn
