//! The checks can fail. Each fault is planted alone, as edits to the source in memory, and the
//! check that is meant for it must say what is wrong. An edit that no longer applies fails too.

use dash_checks::{Cart, Check};

use crate::{
    boss, cascade, checkpoints, damage_rules, dash, eight_checks, fights, flicker, gate, gates,
    kept_presses, knockback, meetings, protection, time, undo, walls, windows,
};

#[track_caller]
pub(crate) fn expect_caught(
    edits: &[(&str, &str, &str)],
    check: fn(&Cart) -> Check,
    complaint: &str,
) {
    let faulty = crate::shipped().variant(|build| {
        for (file, from, to) in edits {
            build.edit(format!("rom/code/{file}"), from, to);
        }
        build
    });
    let failure = check(&faulty.unwrap()).expect_err("the check missed the fault");
    assert!(
        failure.message().contains(complaint),
        "no {complaint:?} in: {failure}"
    );
}

faults! {
    no_gate:
        "grace/damage.s" "  ldy hurt_timer\n  bne ignored\n" => "",
        cascade::one_mistake_costs_one_life_in_every_phase,
        "one mistake cost";

    spikes_go_past_the_gate:
        "sim/hazards/spikes.s" "  ora #CELL_SIZE / 2\n  jmp harm_lightly"
            => "  lda health\n  beq :+\n  dec health\n: rts",
        gate::d2_nothing_else_lowers_health_in_random_play,
        "lowered health, past the gate";

    shots_ignore_protection:
        "sim/shots.s" "  jsr harm_lightly" => "  lda #1\n  ldx #0\n  sec\n  jsr harm_player",
        protection::the_window_is_60_ticks_for_every_pair_of_sources,
        "measured 5 ticks";

    no_protection_after_a_respawn:
        "sim/tick.s" "  jsr revive" => "  lda full_health\n  sta health",
        cascade::one_mistake_costs_one_life_in_the_worst_phase,
        "one mistake cost 3 lives";

    the_timer_is_aged_twice:
        "grace/tick.s" "  jsr hurt_tick" => "  jsr hurt_tick\n  jsr hurt_tick",
        protection::the_window_is_60_ticks_for_every_pair_of_sources,
        "measured 30 ticks";

    the_timer_is_aged_after_the_hit:
        "grace/tick.s" "  jsr hurt_tick\n" => ""
        and "sim/tick.s" "  jsr harm_update\ndone:" => "  jsr harm_update\ndone:\n  jsr hurt_tick",
        damage_rules::d3_an_ordinary_hit_costs_one_of_six_and_the_next_lands_60_ticks_later,
        "hurt_timer is 59, but should be 60";

    protection_of_59:
        "grace/durations.inc" "PROTECT_MS, 1000" => "PROTECT_MS, 983",
        protection::the_window_is_60_ticks_for_every_pair_of_sources,
        "measured 59 ticks, intended 60 ticks: too short";

    protection_of_61:
        "grace/durations.inc" "PROTECT_MS, 1000" => "PROTECT_MS, 1017",
        protection::the_window_is_60_ticks_after_a_respawn,
        "measured 61 ticks, intended 60 ticks: too long";

    an_ignored_hit_restarts_the_window:
        "grace/damage.s" "ignored:\n  lda #0" => "ignored:\n  jsr protect\n  lda #0",
        damage_rules::d4_an_ignored_hit_changes_nothing,
        "the state after an ignored hit";

    an_ignored_hit_makes_a_sound:
        "sim/harm.s" "  jsr hurt\n  beq ignored"
            => "  jsr hurt\n  bne :+\n  raise sim_events, EVENT_DOWN\n  rts\n:",
        damage_rules::d4_an_ignored_hit_changes_nothing,
        "the state after an ignored hit";

    the_flicker_decides_the_hit:
        "grace/damage.s" "  ldy hurt_timer\n"
            => "  pha\n  lda hurt_timer\n  and #FLICKER_BIT\n  tay\n  pla\n  cpy #0\n",
        eight_checks::neither_a_shown_nor_a_hidden_player_can_be_hit,
        "the health removed is 1";

    the_wrong_flicker_bit:
        "grace/durations.inc" "%00000100" => "%00001000",
        flicker::d10_the_players_sprites_leave_the_screen_exactly_on_bit_2,
        "being hidden";

    a_pit_respects_protection:
        "sim/harm.s" "  tax\n  sec\n" => "  tax\n  clc\n",
        damage_rules::d5_a_pit_pierces_protection_and_takes_all_health,
        "health is 5, but should be 0";

    a_piercing_hit_restarts_the_window:
        "grace/damage.s" "  lda hurt_timer\n  bne landed" => "  lda #0\n  bne landed",
        eight_checks::a_piercing_hit_lands_through_protection_and_leaves_the_timer,
        "hurt_timer is 60, but should be 40";

    overkill_wraps:
        "grace/damage.s" "  cmp health\n  bcc take\n" => "  jmp take\n",
        damage_rules::d6_no_amount_wraps_and_a_hit_of_zero_is_ignored,
        "the health removed is 7";

    the_high_byte_of_a_hit_is_dropped:
        "grace/damage.s" "  cpx #0\n  bne take_all\n" => "",
        gate::the_gate_agrees_with_the_state_diagram_for_every_input,
        "a hit of 900";

    a_heal_raises_the_downed:
        "grace/damage.s" "  beq nothing\n" => "",
        eight_checks::overkill_reports_what_was_there_and_a_heal_raises_nobody,
        "the health added is 3";

    protection_blocks_a_coin:
        "sim/pickups.s" ".proc take_coin\n" => ".proc take_coin\n  ldx hurt_timer\n  bne done\n",
        damage_rules::d9_protection_gates_harm_alone,
        "the protected player's state";

    protection_blocks_movement:
        "sim/tick.s" "  jsr player_update"
            => "  lda hurt_timer\n  bne :+\n  jsr player_update\n:",
        damage_rules::d9_protection_gates_harm_alone,
        "the protected player's state";

    coyote_time_is_one_short:
        "grace/jump.s" "#COYOTE_TICKS" => "#COYOTE_TICKS - 1",
        windows::coyote_time_is_6_ticks,
        "measured 5 ticks";

    coyote_time_is_one_long:
        "grace/jump.s" "#COYOTE_TICKS" => "#COYOTE_TICKS + 1",
        windows::coyote_time_is_6_ticks,
        "measured 7 ticks";

    coyote_time_never_closes:
        "grace/jump.s" "  dec coyote_timer\n" => "",
        windows::coyote_time_is_6_ticks,
        "never shuts";

    a_jump_opens_coyote_time:
        "grace/jump.s" "  sta jump_buffer\n  sta coyote_timer\n" => "  sta jump_buffer\n",
        windows::a_jump_neither_opens_coyote_time_nor_leaves_any,
        "the number of jumps is 4";

    coyote_time_is_three_frames:
        "grace/durations.inc" "COYOTE_MS, 100" => "COYOTE_MS, 50",
        gates::the_sizes_pass_the_audit,
        "COYOTE_TICKS is 3 (49.9 ms)";

    the_buffer_is_one_short:
        "grace/jump.s" "#BUFFER_TICKS" => "#BUFFER_TICKS - 1",
        windows::the_jump_buffer_is_6_ticks,
        "measured 5 ticks";

    the_buffer_fires_twice:
        "grace/jump.s" "  sta jump_buffer\n  sta coyote_timer\n" => "  sta coyote_timer\n",
        windows::one_buffered_press_gives_one_jump,
        "the number of jumps is 2";

    the_buffer_ages_in_a_freeze:
        "grace/tick.s" "    dec freeze_timer" => "    dec freeze_timer\n    lsr jump_buffer",
        meetings::a_buffered_jump_outlasts_hit_stop,
        "live ticks early is 0";

    a_freeze_eats_a_press:
        "grace/tick.s" "  ora kept_presses\n" => "",
        kept_presses::a_tap_on_any_frozen_tick_acts_as_one_on_the_first_live_tick,
        "of HitStop was lost";

    the_nudge_is_on_one_side_only:
        "sim/collision.s" "  jsr nudge_left" => "  sec",
        windows::the_nudge_is_4_pixels_on_either_side,
        "corner nudge, right: measured 0";

    a_nudge_stops_the_jump:
        "sim/collision.s" "EVENT_NUDGE\n  rts" => "EVENT_NUDGE\n  jmp player_stop_y",
        windows::a_nudge_keeps_the_speed,
        "the height";

    hit_stop_holds_protection_up:
        "grace/tick.s" "  jsr hurt_tick\n" => ""
        and "grace/tick.s" "live:\n" => "live:\n  jsr hurt_tick\n",
        knockback::hit_stop_ages_protection_and_nothing_else,
        "the state after hit-stop";

    hit_stop_is_one_long:
        "grace/stagger.s" "#HITSTOP_TICKS" => "#HITSTOP_TICKS + 1",
        windows::the_freezes_are_4_12_and_30_ticks,
        "hit-stop: measured 5";

    knockback_is_towards_the_source:
        "sim/harm.s" "  jsr stagger" => "  eor #$80\n  jsr stagger",
        knockback::knockback_is_away_from_every_source,
        "knockback_side is 0";

    knockback_takes_control_away:
        "sim/tick.s" "  sta sim_presses\n\n"
            => "  ldx knockback_timer\n  bne :+\n  sta sim_presses\n:\n",
        knockback::the_player_can_steer_and_jump_on_every_tick_of_it,
        "the jumps on tick 0";

    dash_and_protection_add_up:
        "grace/damage.s" "  lda hurt_timer\n  beq done\n"
            => "  lda dash_timer\n  bne done\n  lda hurt_timer\n  beq done\n",
        dash::the_larger_of_dash_and_protection_counts_and_never_the_sum,
        "is 72, but should be 60";

    a_dash_does_not_protect:
        "grace/damage.s" "  ldy dash_timer\n  bne ignored\n" => "",
        windows::a_dash_protects_for_12_ticks_and_the_next_is_ready_after_36,
        "dash: measured 0";

    a_dash_stops_piercing_hits:
        "grace/damage.s" "  bcs past_the_gate\n"
            => "  ldy dash_timer\n  bne ignored\n  bcs past_the_gate\n",
        dash::a_pit_and_a_crusher_land_through_a_dash,
        "health is 6, but should be 0";

    two_dashes_in_one_airtime:
        "grace/dash.s" "  inc dash_spent\n" => "",
        dash::there_is_one_dash_to_an_airtime,
        "the second dashes in the air";

    mercy_clears_the_patrols:
        "sim/shots.s" ".proc shots_clear\n"
            => ".proc shots_clear\n  lda #0\n  sta hazard_count\n",
        checkpoints::a_death_clears_the_shots_and_leaves_patrols_and_turrets,
        "the patrol went with the shots";

    a_death_leaves_the_shots:
        "sim/harm.s" "  jsr shots_clear\n" => "",
        checkpoints::a_death_clears_the_shots_and_leaves_patrols_and_turrets,
        "a shot outlived the death";

    a_new_phase_leaves_the_shots:
        "sim/boss.s" "  jsr shots_clear\n" => "",
        boss::a_new_phase_clears_the_shots_and_leaves_the_patrols,
        "a shot outlived the phase";

    a_new_phase_does_not_protect:
        "sim/boss.s" "jsr protect" => "nop",
        protection::the_window_is_60_ticks_in_a_new_phase,
        "measured 0 ticks";

    a_checkpoint_is_forgotten:
        "sim/tick.s" "lda respawn_place" => "lda start_place",
        checkpoints::a_life_begins_at_the_last_flag_touched,
        "the column of the respawn";

    a_spark_hurts:
        "sim/shots.s" "  lda shot_warning,x\n  bne skip\n" => "",
        windows::shots_and_crushers_warn_for_30_ticks,
        "warning of a shot";

    the_boss_charges_without_warning:
        "sim/boss_script.s" "RAGE_TICKS = WARNING_TICKS + 10" => "RAGE_TICKS = 10",
        fights::every_attack_with_the_body_is_warned_of,
        "after 10 ticks of warning";

    a_touch_wounds_the_boss:
        "sim/boss.s" "  lda dash_timer\n  beq done\n" => "",
        boss::only_a_dash_into_the_open_shell_wounds_it,
        "boss_wounds is 1";

    the_door_is_not_barred:
        "sim/pickups.s" "lda boss_step" => "lda #0",
        boss::three_wounds_end_it_and_unbar_the_door,
        "open after 0 wounds";

    undo_gives_back_health:
        "sim/entries.s" ".byte health, hurt_timer" => ".byte hurt_timer",
        undo::an_undo_during_protection_keeps_the_wound_and_the_timer,
        "health is 6, but should be 5";

    undo_gives_back_a_heart:
        "sim/entries.s" " heart_taken, pad_held" => " pad_held",
        undo::a_coin_goes_back_and_a_heart_stays_taken,
        "heart_taken is 0";

    undo_leaves_a_press_pending:
        "sim/entries.s" "_here\n  jmp sim_forget_presses" => "_here\n  rts",
        undo::no_press_is_pending_after_an_undo,
        "the jumps after an undo";

    undo_leaves_the_shots_where_they_are:
        "sim/entries.s" "sim_end - sim_start - 1" => "shot_speed - sim_start",
        undo::the_world_returns_byte_for_byte_to_the_tick_before_takeoff,
        "the state after an undo";

    the_player_walks_through_walls:
        "sim/collision.s" "  bcc left_wall\n  jsr side_is_solid\n  beq done" => "  rts",
        walls::random_play_on_random_ram_never_ends_up_in_a_wall,
        "in a wall";

    frames_are_counted_on_pal:
        "flow/play.s" "  lda region\n" => "  lda #0\n",
        eight_checks::the_cartridge_keeps_a_second_in_every_region,
        "the frames that hurt is [0, 60, 120]";

    the_cadence_runs_on_through_a_door:
        "flow/play.s" "  lda #0\n  sta cadence\n" => "  lda #0\n",
        time::fifty_hertz_runs_six_ticks_in_five_frames_from_each_rooms_first_tick,
        "the clock in room 1";

    a_room_change_eats_a_press:
        "flow/run.s" "jsr sim_keep_presses\n  lda start" => "jsr sim_ignore_presses\n  lda start",
        kept_presses::a_tap_during_a_room_change_acts_on_the_rooms_first_tick,
        "was lost";

    a_menu_leaks_a_press:
        "flow/menus.s" "  jmp sim_ignore_presses" => "  rts",
        kept_presses::a_press_that_works_a_menu_does_not_leak,
        "leaked into play";

    protection_runs_down_in_the_pause:
        "flow/menus.s" ".proc pause_update\n" => ".proc pause_update\n  jsr hurt_tick\n",
        meetings::a_pause_inside_any_window_takes_nothing_from_it,
        "after a pause in hurt_timer";

    the_hud_writes_the_games_state_after_a_wound:
        "view/words/hud.s" "  ldy boss_wounds" => "  ldy boss_wounds\n  sty coins_taken",
        gates::the_view_leaves_a_boss_fight_alone,
        "the state with the view";

    undo_gives_back_a_life:
        "sim/entries.s" "hurt_timer, lives," => "hurt_timer,"
        and "flow/undo.s" "1 << (EVENT_DOWN & 7) | " => "",
        undo::a_death_discards_the_snapshot,
        "lives is 3, but should be 2";

    undo_misses_a_buffered_jump:
        "flow/undo.s" "  ora jump_buffer\n" => "",
        undo::every_takeoff_in_random_play_leaves_the_tick_before_it,
        "the snapshot";

    undo_is_endless:
        "flow/undo.s" "  dec undos_left\n" => "",
        undo::a_room_has_three_undos_and_a_takeoff_one,
        "undos_left is 3";
}
