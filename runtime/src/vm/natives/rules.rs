//! Built-ins that read what the rules come to once they are modified, and that name the scopes of lasting effects.

use crate::game::{Game, Res};
use crate::ids::*;
use crate::value::{Card, Event, UNLIMITED, Value};
use crate::vocabulary::records::upcoming;
use crate::vocabulary::{Phase, Query, Record};

natives! {
    pure: true;

    draw_count(game, who: Seat) game.draw_count(who)?;
    use_limit(game, who: Seat, card: Card, target: Option<Seat>) uses_and_limit(game, who, card, target)?.1;
    uses_left(game, who: Seat, card: Card, target: Option<Seat>) match uses_and_limit(game, who, card, target)? {
        (_, UNLIMITED) => UNLIMITED,
        (used, limit) => (limit - used).max(0),
    };
    reach(game, who: Seat, card: Card, target: Option<Seat>) {
        let card = game.fix(card)?;
        let usual = match game.kind_of(card).targets.map(|targets| (targets.in_attack_range, targets.within)) {
            Some((true, _)) => Some(game.attack_range(who)?),
            Some((_, Some(within))) => {
                game.probe(within, [who.word(), who.word(), 0, card.word(), who.word(), 0])?.map(i32::from_word)
            }
            _ => None,
        };
        usual.map_or(Ok(UNLIMITED), |usual| least_toward(game, Query::Reach, who, card, target, usual))?
    };
    max_targets(game, who: Seat, card: Card) {
        let card = game.fix(card)?;
        let count = game.kind_of(card).targets.and_then(|targets| targets.count);
        count.map_or(Ok(0), |count| game.most_targets(who, card, count))?
    };
    more_targets(game, who: Seat, card: Card) {
        let card = game.fix(card)?;
        game.more_targets(who, card)?
    };
    recastable(game, who: Seat, card: Card) {
        let card = game.fix(card)?;
        game.modified(Query::Recastable, [who.word(), card.word(), 0], game.kind_of(card).recastable)?
    };
    draws_from_bottom(game, who: Seat) game.modified(Query::DrawsFromBottom, [who.word(), 0, 0], false)?;
    skill_limit(game, who: Seat, skill: SkillId) {
        let program = game.program;
        let written = game.version_of(skill).clauses.iter().find_map(|&clause| program.clauses[clause].limits.first());
        match written {
            Some(limit) => game.modified(Query::SkillLimit, [who.word(), skill.word(), 0], limit.count)?.max(0),
            None => UNLIMITED,
        }
    };
    pick_limit(game, who: Seat, skill: SkillId, count: i32) {
        game.modified(Query::PickLimit, [who.word(), skill.word(), 0], count)?.max(0)
    };
    visible_cards(game, who: Seat) {
        let cards = game.listed_before_paying(Query::VisibleCards, [who.word(), 0, 0])?;
        game.card_list(cards)
    };
    cards_under(game, who: Seat, card: Card) {
        let cards = game.listed_before_paying(Query::CardsUnder, [who.word(), card.word(), 0])?;
        game.card_list(cards)
    };
    suppressed(game, who: Seat, skill: SkillId) game.forbids(Query::Skill, [who.word(), skill.word(), 0])?;
    immune_to(game, who: Seat, card: Card, user: Seat) {
        let card = game.fix(card)?;
        game.forbids(Query::Effect, [who.word(), card.word(), user.word()])?
    };

    upcoming(game, who: Seat, phase: Option<Phase>, from_now: bool) {
        let fields = [upcoming::PLAYER.is(who), upcoming::PHASE.is(phase), upcoming::FROM_NOW.is(from_now)];
        game.heap.create(Record::Upcoming, fields)
    };
    is_opening(game, phase: Event) game.is_opening(phase);
    using_thus(game) game.scope_of_own_uses();
    is_used_thus(game, event: Event, scope: Event, skill: SkillId) game.is_used_thus(event, scope, skill);
    this_use(_, used: Event) used;
    is_of_use(game, event: Event, used: Event) game.card_event_of(event) == Some(used);
    accepts_ridden(game, asking: Event, card: Card, any_distance: bool, counted: bool) {
        let card = game.fix(card)?;
        game.accepts_ridden(asking, card, any_distance, counted)?
    };
    accepts_on(game, asking: Event, card: Card, target: Seat) {
        let card = game.fix(card)?;
        game.accepts_on(asking, card, target)?
    };
}

fn uses_and_limit(game: &mut Game, who: Seat, card: Card, target: Option<Seat>) -> Res<(i32, i32)> {
    let card = game.fix(card)?;
    let Some((used, printed)) = game.uses_so_far(who, card) else { return Ok((0, UNLIMITED)) };
    let usual = game.base_use_limit(who, card, printed)?;
    Ok((used, least_toward(game, Query::UseLimit, who, card, target, usual)?))
}

/// For a query whose answer may depend on the target. With none, it is the answer that holds for every other character.
fn least_toward(game: &mut Game, query: Query, who: Seat, card: Card, target: Option<Seat>, usual: i32) -> Res<i32> {
    let others = Some(game.board.alive.without(who)).filter(|others| !others.is_empty());
    let mut least = UNLIMITED;
    for target in target.map(Seats::only).or(others).unwrap_or(Seats::only(who)).in_order_from(who) {
        least = least.min(game.modified(query, [who.word(), card.word(), target.word()], usual)?);
    }
    Ok(least.max(0))
}
