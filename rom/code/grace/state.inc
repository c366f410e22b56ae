; The bytes that the windows keep. Include this in a zero-page segment, and
; start them all at zero. A timer is non-zero while its window is open.

health:          .res 1           ; 0 is down
full_health:     .res 1           ; set by the game, before `revive`
hurt_timer:      .res 1           ; the only record of protection after a hit or a respawn
freeze_timer:    .res 1           ; ticks for which the world will stand still

pad_held:        .res 1           ; the buttons as the last tick saw them
kept_presses:    .res 1           ; presses that no live tick has had yet
jump_buffer:     .res 1
coyote_timer:    .res 1           ; stays full on the ground

dash_timer:      .res 1
dash_cooldown:   .res 1           ; ticks until the next dash is ready
dash_spent:      .res 1           ; 1 once this airtime has had its dash
knockback_timer: .res 1           ; live ticks of push to come
knockback_side:  .res 1           ; whatever the game passed to `stagger`
