//! What stands in a clause's way, found by trying it on a copy of the game.

use sgs_diagnostic::text;

use super::{Inquiry, Reason, Verdict};
use crate::game::{Game, Listener};
use crate::ids::*;
use crate::program::{Check, CheckKind, ClauseKind, Hook, SkillOrigin};
use crate::value::{Event, List, Value, Word};
use crate::vocabulary::records::request;
use crate::vocabulary::{Base, Query};

/// The furthest that a witness has come.
#[derive(Debug, Clone, Default)]
pub(crate) struct Refusal {
    /// The number of the check, and what it means.
    furthest: Option<(usize, Reason)>,
    /// The prohibitions that have applied since the check began.
    pub prohibitions: Vec<Listener>,
    seat_names: Vec<String>,
}

impl Game<'_> {
    /// The values are worded at once, as lists and spent cards do not outlast the attempt.
    pub(crate) fn note_check(&mut self, number: usize, values: List<Word>) {
        let Some(mut refusal) = self.scratch.refusal.take() else { return };
        let prohibitions = std::mem::take(&mut refusal.prohibitions);
        if let Some(check) = self.program.checks.get(number) {
            let is_further = refusal.furthest.as_ref().is_none_or(|(furthest, reason)| {
                // Of several attempts that stop at one place, one that met a prohibition says the most.
                number > *furthest || number == *furthest && reason.causes.is_empty() && !prohibitions.is_empty()
            });
            if is_further {
                let reason = self.interpret_check(check, &self.heap.items(values), &prohibitions, &refusal.seat_names);
                refusal.furthest = Some((number, reason));
            }
        }
        self.scratch.refusal = Some(refusal);
    }

    fn interpret_check(&self, check: &Check, values: &[Word], prohibitions: &[Listener], seats: &[String]) -> Reason {
        let words = super::wording::Words { game: self, seats };
        let mut reason = match (check.kind, values) {
            (CheckKind::Acceptance, &[asking, card]) => {
                words.refused_card(check, Value::from_word(asking), Value::from_word(card))
            }
            _ => words.check(check, values),
        };
        if !prohibitions.is_empty() {
            let (message, by) = (reason.message, words.skills(prohibitions));
            reason.message = text!("{message}; {by} forbids it", "{message}；受到{by}的禁止"; message, by);
            reason.causes = prohibitions.iter().map(|listener| self.program.clauses[listener.clause].span).collect();
            reason.causes.sort();
            reason.causes.dedup();
            if check.kind == CheckKind::Acceptance {
                reason.verdict = Verdict::Prohibited;
            }
        }
        reason
    }
}

/// A copy that leaves no line in the trace.
fn onlooker<'p>(game: &mut Game<'p>) -> Game<'p> {
    let trace = game.trace.take();
    let copy = game.clone();
    game.trace = trace;
    copy
}

impl Inquiry {
    /// What a probe of the clause gives, or why it is not open.
    pub(super) fn judge(
        &self,
        game: &mut Game,
        listener: &Listener,
        actor: Option<Seat>,
        rest: [Word; 3],
    ) -> Result<Word, Reason> {
        let copy = &mut onlooker(game);
        self.check_standing(copy, listener, actor.unwrap_or_default())?;
        let (clause, arguments) = (listener.clause, listener.arguments(actor, rest));
        // A fault in it is met again just below.
        let _ = copy.rely_for(listener, actor, rest);
        let failed = match copy.evaluate(game.program.clauses[clause].function, arguments) {
            Ok(Some(value)) => return Ok(value),
            Ok(None) => self.run_witness(copy, clause, arguments),
            Err(fault) => {
                Some(self.words(game).reason(clause, Verdict::Condition, copy.explain(fault).diagnostic.message))
            }
        };
        let unknown = text!("its opening cannot be carried out", "它的开头部分无法完成");
        Err(failed.unwrap_or_else(|| self.words(game).reason(clause, Verdict::Condition, unknown)))
    }

    fn run_witness(&self, game: &mut Game, clause: ClauseId, arguments: [Word; 6]) -> Option<Reason> {
        game.scratch.refusal = Some(Box::new(Refusal { seat_names: self.seat_names.clone(), ..Refusal::default() }));
        // A value that is worked out only to be shown may fail, and then the notes so far are all there is.
        let _ = game.evaluate_function(game.program.witnesses.get(clause.index())?, arguments);
        Some(game.scratch.refusal.take()?.furthest?.1)
    }

    /// Suppression and limits, which come before any of the clause's code.
    fn check_standing(&self, game: &mut Game, listener: &Listener, actor: Seat) -> Result<(), Reason> {
        let clause = &game.program.clauses[listener.clause];
        if listener.veil.post().is_some() && matches!(clause.hook, Hook::Query(_) | Hook::Has) {
            let message = text!("its general is hidden", "它所在的武将牌处于暗置状态");
            return Err(self.words(game).reason(listener.clause, Verdict::NotHeld, message));
        }
        if clause.hook != Hook::Query(Query::Skill) && game.works(listener) == Ok(false) {
            let arguments = [listener.owner.word(), clause.skill.word(), 0];
            let queries = [Query::Skill].into_iter().chain(listener.veil.post().map(|_| Query::Revealing));
            let by =
                queries.filter_map(|query| game.forbidding(query, arguments).ok().flatten()).min_by_key(|by| by.clause);
            return Err(self.words(game).suppressed(listener.clause, by));
        }
        match game.reached_limit(listener, actor) {
            Ok(Some((limit, used))) => Err(self.words(game).limit(listener.clause, limit, used)),
            _ => Ok(()),
        }
    }

    /// For an action or a conversion.
    pub(super) fn obstacle_to_meeting(&self, game: &mut Game, listener: &Listener, asking: Event) -> Option<Reason> {
        let (clause, player) = (listener.clause, game.heap.get(asking, request::PLAYER));
        let ClauseKind::Conversion(names) = game.program.clauses[clause].kind else {
            return self.judge(game, listener, Some(player), [0; 3]).err();
        };
        let copy = &mut onlooker(game);
        if copy.heap.iter(copy.heap.get(asking, request::BARRED)).any(|failed| failed == clause) {
            let message = text!("it has failed once for this request", "这次需要牌时，它已经失败过一次");
            return Some(self.words(game).reason(clause, Verdict::Limit, message));
        }
        let made = copy.names_made(listener, names, asking).unwrap_or_default();
        copy.heap.set(asking, request::CONVERSION, Some(clause));
        let wanted: Vec<NameId> = made.iter().copied().filter(|&name| copy.wants(&copy.need(asking), name)).collect();
        let mut judge = |name: NameId| self.judge(copy, listener, Some(player), [asking.word(), name.word(), 0]).err();
        if wanted.is_empty() {
            // A condition that fails leaves no names to choose from.
            let failed = made
                .is_empty()
                .then(|| judge(NameId(0)))
                .flatten()
                .filter(|reason| reason.verdict != Verdict::Unusable);
            return failed.or_else(|| Some(self.words(game).unwanted(clause, &made)));
        }
        wanted.into_iter().map(judge).collect::<Option<Vec<Reason>>>()?.into_iter().next()
    }

    /// For a modifier or a prohibition.
    pub(super) fn judge_rule(
        &self,
        game: &mut Game,
        listener: &Listener,
        query: Query,
        arguments: [Word; 3],
    ) -> Reason {
        let value = match self.judge(game, listener, listener.owner, arguments) {
            Ok(value) => value,
            Err(reason) => return reason,
        };
        let copy = &mut onlooker(game);
        let setter = game.listeners.range(Hook::Query(query)).rev().find(|&index| {
            game.program.clauses[game.listeners[index].clause].kind == ClauseKind::Set
                && matches!(copy.consult(index, arguments), Ok(Some(_)))
        });
        match setter.map(|index| game.listeners[index]).filter(|setter| setter.clause != listener.clause) {
            Some(setter) => self.words(game).overridden(listener.clause, setter),
            None => self.words(game).applied(listener.clause, query.info().result(), value),
        }
    }

    pub(super) fn judge_lending(&self, game: &mut Game, listener: &Listener, seat: Seat) -> Reason {
        self.judge(game, listener, Some(seat), [0; 3]).err().unwrap_or_else(|| {
            let (copy, arguments) = (&mut onlooker(game), listener.arguments(Some(seat), [0; 3]));
            let skills = copy.evaluate(game.program.clauses[listener.clause].function, arguments).ok().flatten();
            self.words(copy).applied(listener.clause, Some(Base::Skill.many()), skills.unwrap_or(0))
        })
    }

    /// Why one of the skill's own clauses is not at the table.
    pub(super) fn absence(&self, game: &Game, clause: ClauseId) -> Reason {
        let (words, skill) = (self.words(game), game.version_of(self.skill));
        let living = self.claimants.and(game.board.alive).in_order_from(Seat(0)).next();
        match (living, self.claimants.in_order_from(Seat(0)).next()) {
            (Some(seat), _) if skill.lord_only && game.board.lord != Some(seat) => words.not_lord(clause, seat),
            (None, Some(seat)) => words.dead(clause, seat),
            _ => words.not_held(clause, living, matches!(skill.origin, SkillOrigin::Card(_))),
        }
    }

    /// Why nothing at all was found about a clause.
    pub(super) fn silence(&self, game: &Game, clause: ClauseId) -> Reason {
        let is_own = game.version_of(self.skill).clauses.contains(&clause);
        if is_own && game.listeners.all().iter().all(|listener| listener.clause != clause) {
            self.absence(game, clause)
        } else {
            self.words(game).never_came(clause)
        }
    }
}
