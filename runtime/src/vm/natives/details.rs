//! Built-ins that read what an event or a definition keeps beyond its fields.

use crate::game::{Game, Stretch};
use crate::ids::*;
use crate::program::{Clause, Hook};
use crate::value::{Card, Event};
use crate::vocabulary::records::{aim, damage, moving, play, showing, using};
use crate::vocabulary::{Period, Reason, Record};

natives! {
    pure: true;

    from_judgement(game, part: Event) game.heap.get(part, moving::FROM_JUDGEMENT);
    use_behind(game, part: Event) {
        let cause = game.heap.get(part, moving::CAUSE);
        let used = match game.heap.record(cause) {
            Record::Use => Some(cause),
            Record::Targeting => Some(game.heap.get(cause, aim::USE)),
            _ => None,
        };
        used.filter(|_| game.heap.get(part, moving::REASON) == Reason::Use)
    };
    was_replaced(game, part: Event) game.heap.get(part, moving::REPLACED);
    shown_by(game, event: Event) game.heap.get(event, showing::SKILL);
    was_cancelled(game, used: Event) {
        game.heap.iter(game.heap.get(used, using::AIMS)).any(|targeting| game.heap.get(targeting, aim::CANCELLED))
    };
    began_chain(game, event: Event) game.heap.get(event, damage::BEGAN_CHAIN);
    targetings(game, used: Event) {
        let mut aims = game.heap.items(game.heap.get(used, using::AIMS));
        aims.retain(|&mut targeting| !game.heap.is_prevented(targeting) && !game.heap.get(used, using::UNTARGETED));
        game.heap.list(aims)
    };
    cards_used_or_played(game, who: Seat, period: Stretch) {
        let of = |record, user, card| {
            let (game, events) = (&*game, game.history_from(record, period).filter(move |&event| period.reaches(event)));
            events.map(move |event| (event, game.heap.get(event, user), game.heap.get(event, card)))
        };
        let mut all: Vec<(Event, Seat, Card)> =
            of(Record::Use, using::USER, using::CARD).chain(of(Record::Play, play::USER, play::CARD)).collect();
        game.pay(all.len())?;
        all.sort_by_key(|&(event, ..)| event);
        game.heap.list(all.into_iter().filter(|&(_, user, _)| user == who).map(|(.., card)| card))
    };

    share_a_clan(game, general: Option<GeneralId>, another: Option<GeneralId>) {
        let program = game.program;
        let tags = |general: Option<GeneralId>| general.map_or(&[][..], |general| &program.generals[general].tags);
        tags(general).iter().any(|tag| tags(another).contains(tag) && program.symbols[*tag].name.ends_with('氏'))
    };
    in_a_deck(game, name: NameId) {
        let mut printed = game.program.packs.iter().flat_map(|pack| &pack.deck);
        game.pay(printed.clone().count())?;
        printed.any(|face| face.name == name)
    };
    skill_of(game, card: Card) game.program.names[game.name_of(card)?].skill;
    is_active(game, skill: SkillId) active_clauses(game, skill).next().is_some();
    once_per_play_phase(game, skill: SkillId) {
        let mut limits = active_clauses(game, skill).flat_map(|clause| &clause.limits);
        limits.any(|limit| (limit.count, limit.computed, limit.period) == (1, None, Some(Period::Phase)))
    };
    text_names(game, skill: SkillId, name: NameId) {
        let text = game.version_of(skill).text.as_deref().unwrap_or_default();
        game.pay(text.len())?;
        text.contains(&format!("【{}】", game.program.names[name].name))
    };
}

fn active_clauses<'p>(game: &Game<'p>, skill: SkillId) -> impl Iterator<Item = &'p Clause> + use<'p> {
    let program = game.program;
    let clauses = game.version_of(skill).clauses.iter().map(move |&clause| &program.clauses[clause]);
    clauses.filter(|clause| matches!(clause.hook, Hook::Action | Hook::Conversion))
}
