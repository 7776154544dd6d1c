//! `expect A before B`: which of two things began first, as the history has it.

use sgs_diagnostic::{Diagnostic, Span, text};

use super::offers::is_of;
use super::{Runner, Verdict, failure};
use crate::game::{Game, Res};
use crate::ids::*;
use crate::program::script::{Happening, Verb};
use crate::value::{Card, Event, List, Value};
use crate::vocabulary::Record;
use crate::vocabulary::records::{invocation, play, using};

impl Runner<'_> {
    pub(super) fn check_order(&self, sides: &[(Span, Happening)]) -> Verdict {
        let (mut onlooker, mut previous) = (self.game.bare_clone(), None);
        for &(span, ref happening) in sides {
            let events = match events_of(&mut onlooker, happening) {
                Ok(events) => events,
                Err(fault) => return Err(Box::new(failure::stopped(onlooker.explain(fault).diagnostic, span))),
            };
            let (first, this) = (events.into_iter().map(|event| onlooker.moment_of(event)).min(), self.source(span));
            let message = match (first, previous) {
                (None, _) => text!("`{this}` has not happened", "`{this}` 还没有发生过"),
                (Some(moment), Some((earlier, other))) if moment <= earlier => {
                    text!("`{other}` did not come before `{this}`", "`{other}` 并没有先于 `{this}`")
                }
                (Some(moment), _) => {
                    previous = Some((moment, this));
                    continue;
                }
            };
            let situation = self.situation();
            let help = text!(
                "Each counts from when it first began. This was checked when: {situation}",
                "每件事都按它第一次开始的时刻来算。检查时的局面：{situation}"; situation
            );
            return Err(Box::new(Diagnostic::error("test::expectation", span, message, help)));
        }
        Ok(())
    }
}

fn events_of(game: &mut Game, happening: &Happening) -> Res<Vec<Event>> {
    Ok(match *happening {
        Happening::Events { function, is_list } => match game.evaluate(function, [0; 6])? {
            Some(list) if is_list => game.heap.iter(List::from_word(list)).collect(),
            one => Vec::from_iter(one.and_then(Option::<Event>::from_word)),
        },
        Happening::Deed { seat, ref verb, ref targets } => {
            let record = match verb {
                Verb::Use { .. } => Record::Use,
                Verb::Play { .. } => Record::Play,
                _ => Record::Invocation,
            };
            let history = game.heap.history(record, Event::GAME);
            history.filter(|&event| is_deed(game, event, seat, verb, targets)).collect()
        }
    })
}

fn is_deed(game: &Game, event: Event, seat: Seat, verb: &Verb, targets: &[Seat]) -> bool {
    let heap = &game.heap;
    let is_aimed = |list: List<Seat>| targets.iter().all(|&target| heap.iter(list).any(|other| other == target));
    let face =
        |card: Card| card.fixed_face().unwrap_or_else(|| game.board.cards[card.id().unwrap_or_default()].printed);
    let is_via = |via: Option<SkillId>, skill: Option<SkillId>| via.is_none() || via == skill;
    match *verb {
        Verb::Use { card, via } => {
            heap.get(event, using::USER) == seat
                && card.matches(face(heap.get(event, using::CARD)))
                && is_via(via, heap.get(event, using::SKILL))
                && is_aimed(heap.get(event, using::TARGETS))
        }
        Verb::Play { card, via } => {
            heap.get(event, play::USER) == seat
                && card.matches(face(heap.get(event, play::CARD)))
                && is_via(via, heap.get(event, play::SKILL))
                && targets.is_empty()
        }
        Verb::Invoke(skill, owner) => {
            heap.get(event, invocation::PLAYER) == seat
                && is_of(&game.program.clauses[heap.get(event, invocation::CLAUSE)], skill)
                && (owner.is_none() || heap.get(event, invocation::OWNER) == owner)
                && is_aimed(heap.get(event, invocation::TARGETS))
        }
        _ => false,
    }
}
