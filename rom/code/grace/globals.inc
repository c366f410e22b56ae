; For a game of several object files. Include this in each one that uses grace/,
; and include state.inc and grace.s in just one of them.

.globalzp health, full_health, hurt_timer, freeze_timer
.globalzp pad_held, kept_presses, jump_buffer, coyote_timer
.globalzp dash_timer, dash_cooldown, dash_spent, knockback_timer, knockback_side

.global grace_tick, keep_presses, ignore_presses, forget_presses
.global hurt, heal, revive, protect, stagger, knockback_update, settle
.global jump_update, dash_update, nudge_left, nudge_right
