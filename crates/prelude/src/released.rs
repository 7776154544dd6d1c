//! The words that edition 2026 began with. These lists never grow.
//!
//! A source may already use the name of any other word, so every other word yields: where a pack declares that name, in
//! either spelling, it means what the pack declared.

/// Whether the first release had a function or a constant of this English name.
pub fn has_name(name: &str) -> bool {
    lists(NAMES, name)
}

pub fn has_type(name: &str) -> bool {
    lists(TYPES, name)
}

/// Given its two words, in which a phase may stand for the word `phase`.
pub fn has_timing(timing: &str) -> bool {
    match timing.split_once(' ') {
        Some((preposition, noun)) if noun.ends_with("_phase") => lists(TIMINGS, &format!("{preposition} phase")),
        _ => lists(TIMINGS, timing),
    }
}

fn lists(words: &str, word: &str) -> bool {
    words.split(',').any(|listed| listed.trim_ascii_start() == word)
}

const NAMES: &str = "
    abandon, abolish_judgement_zone, abolish_slot, add_target, adjust_hand, alive, all_cards, armour, ask_helpers,
    ask_play, ask_use, attack_range, base_name, basic, beats, begin_game, black, blank, came_after, can_contest,
    can_discard, can_place, can_play, can_target, can_use, card_names, cards, chained, change_general, class, colour,
    compare_cards, compared, contest, contest_card, convert, converted, count, counted_hand, create, current_phase,
    current_player, damage, damage_by, damages, deal, deal_hands, deaths, deck_cards, delayed, delayed_tricks,
    destroy, die, difference, discard, discard_phase, discard_pile, discarded, discarded_by, distance, distinct,
    draw, draw_phase, draw_pile, draw_up_to, drawn, drop, dying, empty, end_in_draw, end_mission, end_phase, enter,
    equipment, equipment_zone, equipped, extra_phase, extra_turn, face_down, false, female, field, finish_phase,
    finish_turn, first, from_general, gain, gain_armour, gain_max_hp, gain_skill, gained, game, game_over, gender,
    general, give, given, hand, hand_limit, hand_zone, happened_in, has_judgement_zone, has_room, has_skill,
    has_slot, hp, in_phase, in_turn, invocations, judge, judge_phase, judged, judgement_zone, kingdom, kingdoms,
    knows_role, last, last_turn, look, lord, lose_armour, lose_hp, lose_max_hp, lose_skill, lost_hp, male, materials,
    max, max_hp, meets, min, mission, moves, name, name_length, nature, next_round, normal, ordinary_trick, others,
    outside, own_skills, owner, peek, phase, pile, pile_zone, place, placed, play, play_phase, play_rounds, played,
    players, players_after, plays, prevent, prevented, printed, processing_area, put_away, put_bottom, put_delayed,
    put_equipment, put_face_down, put_pile, put_top, random, range, rank, reaches, recast, recasting, recover, red,
    redirect, remove_target, rename, repeated, reset_limits, reshuffles, rest, restore_judgement_zone, restore_slot,
    restyle, retrial, reveal, reveal_role, revealed, reversed, revive, role, round, round_number, same_name, seat,
    seated_at, seats, sees, set_chained, set_first, set_gender, set_general, set_hp, set_kingdom, set_role,
    share_out, show, shuffle_deck, shuffled, skills, skip, skipped, slot, slots, start_phase, substitutes, suit,
    suits, supply, swap, swap_seats, swapped, switch, tag, take, take_turn, times_invoked, transfer, trick, true,
    turn, turn_of, turn_over, unlimited, untag, unused_generals, use, used, uses, was_picked, weapon_range, wears,
    win, winners, withdraw_general, wounded, yang, yin, zone";

const TYPES: &str = "
    nothing, int, bool, player, card, name, skill, general, suit, colour, class, gender, phase, zone, reason, period,
    kingdom, role, nature, slot, tag, pile, event, T, round, turn, turn_phase, drawing, request, use, targeting,
    play, damage, hp_loss, recovery, hp_change, near_death, death, judgement, contest, move, status_change, showing,
    skill_change, invocation";

const TIMINGS: &str = "
    at entering, at game_start, at round_start, at round_end, before turn, at turn_start, at turn_end, after turn,
    before phase, at phase, after phase, after skipping, when dealt, after dealt, before drawing, when drawing,
    after drawing, when needing, before using, when using, when targeted, after targeting, after targeted,
    when answering, when cancelled, after affecting, after using, when playing, after playing, before damaged,
    before dealing, when dealing, when damaged, last damaged, after dealing, after damaged, when losing_hp,
    after losing_hp, when recovering, after recovering, after hp_change, when dying, when rescuing, after dying,
    before death, when unmasked, at death, after death, before turning_up, before judging, after judging,
    when contesting, after contesting, before moving, after losing, after gaining, after moving, after turning_over,
    after chaining, after max_hp_change, after gaining_skill, after losing_skill, after switching, after showing,
    after reshuffle, after invoking, after any_change";
