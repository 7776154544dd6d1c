//! The moments at which an inquiry looks at the game, and what it finds at each.

use sgs_diagnostic::{Text, text};

use super::{Finding, Inquiry, MAX_FINDINGS, Reason, Verdict, Waiting};
use crate::game::{Answer, Game, Listener, Prompt};
use crate::ids::*;
use crate::program::{ClauseKind, Hook};
use crate::value::{Event, Value, Word};
use crate::vocabulary::records::{invocation, request};
use crate::vocabulary::{Period, Query, Timing};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Moment {
    Raised(Timing, Event),
    /// It is a trigger's turn, and it has fired this often at this timing.
    Considered {
        listener: Listener,
        actor: Option<Seat>,
        event: Event,
        fired: i32,
    },
    /// The trigger would be eligible, if what it watches had changed since its last chance.
    Unchanged {
        listener: Listener,
        actor: Option<Seat>,
        event: Event,
    },
    Closed(Timing, Event),
    /// The ways to meet this request are being listed.
    Requested(Event),
    /// The player is not asked, as this targeting cannot be answered.
    Unanswerable(Seat, Event),
    Answered(Answer),
    Invoked(Event),
    Queried(Query, [Word; 3]),
    Lending(Listener, Seat),
}

impl Game<'_> {
    #[inline]
    pub(crate) fn inquire(&mut self, moment: impl FnOnce() -> Moment) {
        if self.listeners.inquiry.is_some() {
            self.show_inquiry(moment());
        }
    }

    #[cold]
    fn show_inquiry(&mut self, moment: Moment) {
        let Some(mut inquiry) = self.listeners.inquiry.take() else { return };
        if inquiry.findings.len() < MAX_FINDINGS {
            inquiry.watch(self, moment);
        }
        self.listeners.inquiry = Some(inquiry);
    }
}

impl Inquiry {
    fn watch(&mut self, game: &mut Game, moment: Moment) {
        match moment {
            Moment::Raised(timing, event) => self.note_timing(game, timing, event),
            Moment::Considered { listener, actor, event, fired } => self.consider(game, listener, actor, event, fired),
            Moment::Unchanged { listener, actor, event } => {
                let Some(waiting) = self.waiting_for(listener.clause, listener.owner) else { return };
                waiting.is_explained = true;
                let words = self.words(game);
                let (moment, reason) = (words.timing(listener.clause, event, actor), words.unchanged(listener.clause));
                self.find(game, listener.clause, event, moment, reason);
            }
            Moment::Closed(timing, event) => self.close_timing(game, timing, event),
            Moment::Requested(event) => self.note_request(game, event),
            Moment::Unanswerable(seat, targeting) => self.note_unanswerable(game, seat, targeting),
            Moment::Answered(answer) => self.note_answer(game, Some(answer)),
            Moment::Invoked(event) => self.note_invocation(game, event),
            Moment::Queried(query, arguments) => self.note_query(game, query, arguments),
            Moment::Lending(listener, seat) if self.clauses.contains(&listener.clause) => {
                let (moment, reason) = (self.words(game).lending(seat), self.judge_lending(game, &listener, seat));
                self.find(game, listener.clause, Event::GAME, moment, reason);
            }
            Moment::Lending(..) => {}
        }
    }

    /// The same answer to the same question is given only once.
    fn find(&mut self, game: &mut Game, clause: ClauseId, event: Event, moment: Text, reason: Reason) {
        let is_same_question =
            |(at, found): &&(Event, Finding)| (*at, found.clause, &found.moment) == (event, clause, &moment);
        let is_repeated = self.findings.iter().rfind(is_same_question).is_some_and(|(_, found)| found.reason == reason);
        if !is_repeated || reason.verdict == Verdict::Fired {
            let position = game.trace.is_some().then(|| game.bookmark());
            self.findings.push((event, Finding { clause, position, moment, reason }));
        }
    }

    fn listeners(&self, game: &Game, hook: Hook) -> Vec<Listener> {
        game.listeners.at(hook).iter().filter(|listener| self.clauses.contains(&listener.clause)).copied().collect()
    }

    /// The skill's own clauses of this hook that are not at the table.
    fn missing(&self, game: &Game, hook: Hook) -> Vec<ClauseId> {
        let is_missing = |&clause: &ClauseId| {
            game.program.clauses[clause].hook == hook
                && self.clauses.contains(&clause)
                && game.listeners.at(hook).iter().all(|listener| listener.clause != clause)
        };
        game.version_of(self.skill).clauses.iter().copied().filter(is_missing).collect()
    }

    fn note_timing(&mut self, game: &mut Game, timing: Timing, event: Event) {
        self.look_round(game);
        let (program, hook, about) = (game.program, Hook::Timing(timing), game.about(timing, event));
        let is_heard = |clause: ClauseId| program.clauses[clause].key.is_none_or(|key| key == about.key);
        for clause in self.missing(game, hook).into_iter().filter(|&clause| is_heard(clause)) {
            let is_theirs = about.subject.is_some_and(|subject| self.claimants.has(subject));
            if is_theirs || program.clauses[clause].focus.is_none() || self.claimants.is_empty() {
                let (moment, reason) = (self.words(game).timing(clause, event, None), self.absence(game, clause));
                self.find(game, clause, Event::GAME, moment, reason);
            }
        }
        let mut listeners = self.listeners(game, hook);
        listeners.retain(|listener| is_heard(listener.clause));
        for listener in &listeners {
            let is_another_holders = |other: &Listener| other.clause == listener.clause && game.concerns(other, about);
            if game.concerns(listener, about) {
                self.waiting.push(Waiting { event, listener: *listener, times: 1, is_explained: false });
            } else if !listeners.iter().any(is_another_holders) {
                let words = self.words(game);
                let (moment, reason) =
                    (words.timing(listener.clause, event, None), words.not_self(listener, about.subject));
                self.find(game, listener.clause, event, moment, reason);
            }
        }
    }

    fn waiting_for(&mut self, clause: ClauseId, owner: Option<Seat>) -> Option<&mut Waiting> {
        self.waiting.iter_mut().rfind(|waiting| (waiting.listener.clause, waiting.listener.owner) == (clause, owner))
    }

    fn consider(&mut self, game: &mut Game, listener: Listener, actor: Option<Seat>, event: Event, fired: i32) {
        let is_this = |waiting: &Waiting| {
            let other = waiting.listener;
            (waiting.event, other.clause, other.owner, other.env)
                == (event, listener.clause, listener.owner, listener.env)
        };
        let Some(index) = self.waiting.iter().rposition(is_this) else { return };
        self.waiting[index].is_explained |= fired > 0;
        if fired >= self.waiting[index].times {
            return;
        }
        let reason = match self.judge(game, &listener, actor, [event.word(), 0, 0]) {
            Ok(times) if times > 0 => return self.waiting[index].times = times as i32,
            Ok(times) => self.words(game).no_repeats(listener.clause, times),
            Err(reason) => reason,
        };
        self.waiting[index].is_explained = true;
        let moment = self.words(game).timing(listener.clause, event, actor);
        self.find(game, listener.clause, event, moment, reason);
    }

    fn close_timing(&mut self, game: &mut Game, timing: Timing, event: Event) {
        let clauses = &game.program.clauses;
        let is_over = |waiting: &mut Waiting| {
            waiting.event == event && clauses[waiting.listener.clause].hook == Hook::Timing(timing)
        };
        let closed: Vec<Waiting> = self.waiting.extract_if(.., is_over).collect();
        for Waiting { listener, .. } in closed.into_iter().filter(|waiting| !waiting.is_explained) {
            let is_gone = self.missing(game, Hook::Timing(timing)).contains(&listener.clause);
            let words = self.words(game);
            let reason = match listener.owner {
                Some(owner) if !game.board.is_alive(owner) => words.dead(listener.clause, owner),
                _ if is_gone => self.absence(game, listener.clause),
                _ => words.forestalled(listener.clause, game.heap.is_prevented(event)),
            };
            let moment = words.timing(listener.clause, event, listener.owner);
            self.find(game, listener.clause, event, moment, reason);
        }
    }

    fn note_request(&mut self, game: &mut Game, event: Event) {
        self.look_round(game);
        let (player, at_will) = (game.heap.get(event, request::PLAYER), game.heap.get(event, request::AT_WILL));
        // A play phase asks again after each card, and counts as one moment.
        let (moment, key) = (self.words(game).request(event), if at_will { game.period(Period::Phase) } else { event });
        for &hook in if at_will { &[Hook::Conversion, Hook::Action][..] } else { &[Hook::Conversion] } {
            let is_theirs = self.claimants.has(player) || self.claimants.is_empty();
            for clause in self.missing(game, hook) {
                if is_theirs || game.program.clauses[clause].shared {
                    let reason = self.absence(game, clause);
                    self.find(game, clause, Event::GAME, moment.clone(), reason);
                }
            }
            for listener in self.listeners(game, hook) {
                if game.actors(&listener).has(player)
                    && let Some(reason) = self.obstacle_to_meeting(game, &listener, event)
                {
                    self.find(game, listener.clause, key, moment.clone(), reason);
                }
            }
        }
    }

    fn note_unanswerable(&mut self, game: &mut Game, seat: Seat, targeting: Event) {
        for listener in [Hook::Conversion, Hook::Timing(Timing::Needing), Hook::Timing(Timing::NeedingToUse)]
            .map(|hook| self.listeners(game, hook))
            .concat()
        {
            if game.actors(&listener).has(seat) {
                let (moment, reason) = self.words(game).unanswerable(listener.clause, seat, targeting);
                self.find(game, listener.clause, targeting, moment, reason);
            }
        }
    }

    /// With no answer, the test has ended at this question.
    fn note_answer(&mut self, game: &mut Game, given: Option<Answer>) {
        let Some(question) = game.question().cloned() else { return };
        let clause_of = |answer| match answer {
            Answer::Skill { clause, owner } | Answer::Convert { clause, owner, .. } => Some((clause, owner)),
            _ => None,
        };
        let mut passed: Vec<_> = question.answers.iter().copied().filter_map(clause_of).collect();
        passed.retain(|&offer| self.clauses.contains(&offer.0) && Some(offer) != given.and_then(clause_of));
        let asking = game.open_events().next_back().unwrap_or_default();
        for (clause, owner) in passed {
            let (key, moment) = match self.waiting_for(clause, owner).filter(|_| question.prompt == Prompt::Trigger) {
                // It is offered again after the skill that was chosen.
                Some(_) if given.is_some_and(|given| given != Answer::Pass) => continue,
                Some(waiting) => {
                    waiting.is_explained = true;
                    let event = waiting.event;
                    (event, self.words(game).timing(clause, event, Some(question.seat)))
                }
                None if question.prompt == Prompt::Trigger => (asking, self.words(game).hook(clause)),
                None if question.prompt == Prompt::Act => {
                    (game.period(Period::Phase), self.words(game).request(asking))
                }
                None => (asking, self.words(game).request(asking)),
            };
            let reason = self.words(game).offered(clause, question.seat, given.is_some());
            self.find(game, clause, key, moment, reason);
        }
    }

    pub(super) fn note_open_question(&mut self, game: &mut Game) {
        self.note_answer(game, None);
        for Waiting { event, listener, is_explained, .. } in std::mem::take(&mut self.waiting) {
            if !is_explained {
                let words = self.words(game);
                let message = text!("the test ended before its turn came", "还没轮到它，测试就结束了");
                let reason = words.reason(listener.clause, Verdict::Forestalled, message);
                let moment = words.timing(listener.clause, event, listener.owner);
                self.find(game, listener.clause, event, moment, reason);
            }
        }
    }

    fn note_invocation(&mut self, game: &mut Game, event: Event) {
        let (clause, actor) = (game.heap.get(event, invocation::CLAUSE), game.heap.get(event, invocation::PLAYER));
        if !self.clauses.contains(&clause) {
            return;
        }
        if let Some(waiting) = self.waiting_for(clause, game.heap.get(event, invocation::OWNER)) {
            waiting.is_explained = true;
        }
        let (words, cause) = (self.words(game), game.heap.get(event, invocation::CAUSE).unwrap_or_default());
        let (key, moment) = match game.program.clauses[clause].kind {
            ClauseKind::Trigger { .. } => (cause, words.timing(clause, cause, Some(actor))),
            _ => (game.period(Period::Phase), words.request(cause)),
        };
        let reason = words.reason(clause, Verdict::Fired, text!("fired", "发动了"));
        self.find(game, clause, key, moment, reason);
    }

    fn note_query(&mut self, game: &mut Game, query: Query, arguments: [Word; 3]) {
        for listener in self.listeners(game, Hook::Query(query)) {
            if listener.focus.covers(&arguments) {
                let moment = self.words(game).query(query, arguments);
                let reason = self.judge_rule(game, &listener, query, arguments);
                self.find(game, listener.clause, Event::GAME, moment, reason);
            }
        }
    }
}
