//! A skill at work, and the events that packs declare.

use super::Step::{Cleanup, Do, Raise, RaiseIf};
use super::{Flow, Procedure, Step, clearing};
use crate::game::{Game, Listener, Res};
use crate::ids::*;
use crate::program::SkillOrigin;
use crate::trace::Fact;
use crate::value::{Event, List, Value, Word};
use crate::vocabulary::records::{custom, invocation, request};
use crate::vocabulary::{Record, Timing};
use crate::why::Moment;

pub(super) const INVOKE: &[Step] =
    &[Do(run_clause), Cleanup, Do(hand_over), Do(clearing::sweep), RaiseIf(Timing::Invoked, is_reported)];

pub(super) const CUSTOM: &[Step] = &[
    Raise(Timing::BeforeCustom),
    Raise(Timing::WhenCustom),
    Do(run_custom_body),
    Raise(Timing::AfterCustom),
    Cleanup,
    Do(clearing::sweep),
];

impl Game<'_> {
    /// `cause` is the event of a trigger or the request of a conversion, and `name` what the conversion makes.
    pub(crate) fn invoke(&mut self, listener: &Listener, actor: Seat, cause: Option<Event>, name: NameId) {
        let fields = [
            invocation::PLAYER.is(actor),
            invocation::OWNER.is(listener.owner),
            invocation::SKILL.is(self.program.clauses[listener.clause].skill),
            invocation::CLAUSE.is(listener.clause),
            invocation::ENV.is(listener.env.into()),
            invocation::CAUSE.is(cause),
            invocation::NAME.is(name),
        ];
        let event = self.heap.create(Record::Invocation, fields);
        self.start(Procedure::Invoke, event);
    }

    /// The clause that `invoke` would run: the first whose opening can be carried out.
    pub(crate) fn invocable(&mut self, who: Seat, skill: SkillId) -> Res<Option<Listener>> {
        for &clause in &self.version_of(skill).invocable {
            let listener = Listener::new(clause, Some(who));
            if self.board.is_alive(who) && self.probe_clause(&listener, who, [0; 3])? {
                return Ok(Some(listener));
            }
        }
        Ok(None)
    }

    pub(super) fn listener_of(&self, event: Event) -> Listener {
        let plain = Listener::new(self.heap.get(event, invocation::CLAUSE), self.heap.get(event, invocation::OWNER));
        Listener { env: self.heap.get(event, invocation::ENV) as u32, ..plain }
    }

    /// The running clause has been declared in full, and now counts as invoked.
    pub(crate) fn commit_clause(&mut self) -> Res<()> {
        let event = self.context().event;
        if self.heap.record(event) == Record::Invocation {
            let listener = self.listener_of(event);
            self.heap.set(event, invocation::COMMITTED, true);
            // Only `invoke` gives no cause, and what it does is outside the skill's limits.
            if self.heap.get(event, invocation::CAUSE).is_some() {
                self.heap.set(event, invocation::COUNTED, true);
                self.count_toward_limits(&listener, self.heap.get(event, invocation::PLAYER));
            }
            self.cover_clause(listener.clause);
            self.inquire(|| Moment::Invoked(event));
            if self.program.clauses[listener.clause].quiet {
                return Ok(());
            }
            self.remember(event);
            self.tell(Fact::Invocation(event));
            if self.reliance.is_some() {
                self.reveal_for_clause(event)?;
            }
            let skill = self.heap.get(event, invocation::SKILL);
            if let Some(owner) = listener.owner.filter(|_| !listener.is_granted() && self.version_of(skill).alternates)
            {
                self.heap.set(event, invocation::WAS_YIN, self.is_yin(owner, skill));
                self.alternate(owner, skill)?;
            }
        }
        Ok(())
    }

    /// The side that a 转换技 had as its innermost open invocation was made, or else has now.
    pub(crate) fn was_yin(&self, owner: Seat, skill: SkillId) -> bool {
        let open = self.open_events().rev().map(|event| self.heap.fields(event));
        let innermost = open.filter(|fields| fields.record() == Record::Invocation).find(|fields| {
            (fields.get(invocation::OWNER), fields.get(invocation::SKILL)) == (Some(owner), skill)
                && fields.get(invocation::ENV) == 0
                && !self.program.clauses[fields.get(invocation::CLAUSE)].quiet
        });
        let made = innermost.filter(|fields| fields.get(invocation::COMMITTED));
        made.map_or_else(|| self.is_yin(owner, skill), |fields| fields.get(invocation::WAS_YIN))
    }

    pub(crate) fn is_declaring(&self) -> bool {
        let event = self.context().event;
        self.heap.record(event) == Record::Invocation && !self.heap.get(event, invocation::COMMITTED)
    }

    /// Records a character picked while the running clause is being declared.
    pub(crate) fn note_target(&mut self, seat: Seat) {
        if self.is_declaring() {
            let event = self.context().event;
            let targets = self.heap.appended(self.heap.get(event, invocation::TARGETS), seat);
            self.heap.set(event, invocation::TARGETS, targets);
        }
    }

    /// The declared fields follow the record's own.
    pub(crate) fn start_custom(&mut self, index: u16, fields: List<Word>) -> Event {
        let fields = self.heap.items(fields);
        let event = self.heap.event(Record::Custom);
        self.heap.list(fields);
        self.heap.set(event, custom::INDEX, index.into());
        self.start(Procedure::Custom, event);
        event
    }
}

fn run_clause(game: &mut Game, event: Event) -> Res<Flow> {
    let listener = game.listener_of(event);
    let rest = [game.heap.get(event, invocation::CAUSE).word(), game.heap.get(event, invocation::NAME).word(), 0];
    let arguments = listener.arguments(Some(game.heap.get(event, invocation::PLAYER)), rest);
    game.start_code(game.program.clauses[listener.clause].function, arguments);
    Ok(Flow::Next)
}

/// Cards that a conversion has laid down belong to the use that it makes.
fn hand_over(game: &mut Game, event: Event) -> Res<Flow> {
    game.stop_relying();
    let asking = game.heap.get(event, invocation::CAUSE).filter(|&cause| game.heap.record(cause) == Record::Request);
    if let Some((asking, card)) = asking.and_then(|asking| Some((asking, game.heap.get(asking, request::CARD)?))) {
        for id in game.materials(card) {
            game.board.cards[id].holder = asking;
        }
    }
    Ok(Flow::Next)
}

fn is_reported(game: &Game, event: Event) -> bool {
    let is_skill = game.program.skills[game.heap.get(event, invocation::SKILL)].origin != SkillOrigin::Mode;
    let is_quiet = game.program.clauses[game.heap.get(event, invocation::CLAUSE)].quiet;
    is_skill && !is_quiet && game.heap.get(event, invocation::COMMITTED)
}

fn run_custom_body(game: &mut Game, event: Event) -> Res<Flow> {
    if let Some(declared) = game.program.events.get(game.heap.get(event, custom::INDEX) as usize) {
        game.remember(event);
        game.tell(Fact::Custom(event));
        game.start_code(declared.body, [0, 0, 0, event.word(), 0, 0]);
    }
    Ok(Flow::Next)
}
