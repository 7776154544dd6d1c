//! One timing of one event: who may act, in what order, and how often (principles 2 to 5 and 7).

use smallvec::SmallVec;

use super::{Answer, Board, Frame, Game, Listener, OldRule, Prompt, Res};
use crate::events::{Flow, Reply};
use crate::hints::rarely;
use crate::ids::*;
use crate::program::{ClauseKind, Hook, SkillOrigin};
use crate::value::{Event, Value, Word};
use crate::vocabulary::records::{aim, count_change, custom, damage, death, dying, hp_loss, phase, request, using};
use crate::vocabulary::{Query, Record, Timing};
use crate::why::Moment;

#[derive(Debug, Clone, Copy)]
pub(crate) struct TimingFrame {
    pub event: Event,
    pub timing: Timing,
    /// Those who have not been passed. The first of them in order is acting.
    remaining: Seats,
    /// The request for a reply card that the acting player was last given, or else [`Event::GAME`].
    reply: Event,
    /// Where this timing's entries in the game's `fired` list begin.
    first_fired: u32,
}

impl TimingFrame {
    #[inline(always)]
    fn reply(&self) -> Option<Event> {
        Some(self.reply).filter(|&request| request != Event::GAME)
    }

    /// Passes everyone who comes before this seat.
    #[inline(always)]
    fn reach(&mut self, seat: Seat, board: &Board) {
        let passed = self.remaining.and(board.before(seat));
        if !passed.is_empty() {
            (self.remaining, self.reply) = (Seats(self.remaining.0 & !passed.0), Event::GAME);
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Fired {
    trigger: Trigger,
    count: i32,
    /// The most times that its `per` has come to. What its first firing does to the cards cannot lower that.
    due: i32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Trigger {
    group: ClauseId,
    owner: Option<Seat>,
    actor: Option<Seat>,
    env: u32,
}

const DECLINED: i32 = i32::MAX;

type Eligible = SmallVec<[Listener; 4]>;

impl Game<'_> {
    #[inline(always)]
    pub(crate) fn raise(&mut self, timing: Timing, event: Event) -> Res<()> {
        if self.might_be_heard(timing, event) { self.open(timing, event) } else { Ok(()) }
    }

    /// Raises a timing and looks at once for someone to act, without a trip through the game's loop. This is for a step
    /// that has set nothing else off.
    #[inline(always)]
    pub(crate) fn raise_now(&mut self, timing: Timing, event: Event) -> Res<Flow> {
        if self.might_be_heard(timing, event) {
            self.open_now(timing, event).map(|()| Flow::Next)
        } else {
            Ok(Flow::Idle)
        }
    }

    #[inline(always)]
    pub(crate) fn might_be_heard(&self, timing: Timing, event: Event) -> bool {
        self.hears(timing) && (self.concerns_someone(timing, event) || self.listeners.inquiry.is_some())
    }

    #[inline(always)]
    fn concerns_someone(&self, timing: Timing, event: Event) -> bool {
        if timing.is_of_a_phase() {
            let fields = self.heap.fields_of(Record::Phase, event);
            return self.listeners.hears_phase(fields.get(phase::PHASE), fields.get(phase::PLAYER));
        }
        let subject = self.subject_of(timing, event);
        subject.is_none_or(|subject| self.listeners.subjects(Hook::Timing(timing)).has(subject))
    }

    #[inline(always)]
    pub(crate) fn hears(&self, timing: Timing) -> bool {
        let is_heard = self.listeners.any(Hook::Timing(timing));
        // Every card that can be answered hears this one.
        if timing == Timing::Answering { is_heard } else { rarely(is_heard) }
    }

    #[inline(always)]
    fn subject_of(&self, timing: Timing, event: Event) -> Option<Seat> {
        timing.info().subject.and_then(|field| Value::from_word(self.heap.raw(event, field)))
    }

    #[inline(never)]
    fn open_now(&mut self, timing: Timing, event: Event) -> Res<()> {
        if rarely(self.listeners.is_noted(Hook::Timing(timing)) || self.listeners.inquiry.is_some()) {
            return self.open(timing, event);
        }
        self.scratch.owe(self.listeners.range(Hook::Timing(timing)).len());
        let frame = self.push_timing(timing, event);
        self.advance_timing(frame)
    }

    #[inline(never)]
    fn open(&mut self, timing: Timing, event: Event) -> Res<()> {
        self.inquire(|| Moment::Raised(timing, event));
        let (hook, about) = (Hook::Timing(timing), self.about(timing, event));
        let (mut heard, mut ended, raised_at) = (false, Vec::new(), Event(self.heap.len()));
        self.scratch.owe(self.listeners.range(hook).len());
        for index in self.listeners.range(hook) {
            if !self.concerns(&self.listeners[index], about) {
                continue;
            }
            let listener = self.listeners[index];
            let clause = &self.program.clauses[listener.clause];
            if rarely(clause.kind == ClauseKind::Expiry) {
                let arguments = listener.arguments(listener.owner, [event.word(), 0, 0]);
                ended.extend(self.probe(clause.function, arguments)?.map(|_| listener.env));
                continue;
            }
            heard = true;
            if let Some(counted) = clause.counted {
                self.count_occurrence(&listener, counted, event, about.subject, raised_at)?;
            }
        }
        if heard {
            self.push_timing(timing, event);
        }
        ended.into_iter().try_for_each(|env| self.revoke(env))
    }

    #[inline(always)]
    fn push_timing(&mut self, timing: Timing, event: Event) -> TimingFrame {
        let mut remaining = self.board.alive;
        if timing == Timing::Death {
            remaining = remaining.with(self.heap.get(event, death::PLAYER));
        }
        let frame = TimingFrame { event, timing, remaining, reply: Event::GAME, first_fired: self.fired.len() as u32 };
        self.stack.push(Frame::Timing(frame));
        frame
    }

    #[inline(always)]
    pub(crate) fn about(&self, timing: Timing, event: Event) -> About {
        let key = match timing {
            Timing::BeforeCustom | Timing::WhenCustom | Timing::AfterCustom => {
                self.heap.get(event, custom::INDEX) as u16
            }
            _ if timing.is_of_a_phase() => self.heap.get(event, phase::PHASE) as u16,
            _ => 0,
        };
        About { subject: self.subject_of(timing, event), key }
    }

    /// The tests that need no bytecode.
    #[inline(always)]
    pub(crate) fn concerns(&self, listener: &Listener, about: About) -> bool {
        listener.focus.covers_subject(about.subject)
            && self.program.clauses[listener.clause].key.is_none_or(|key| key == about.key)
    }

    #[inline(always)]
    pub(super) fn advance_timing(&mut self, frame: TimingFrame) -> Res<()> {
        if frame.timing == Timing::Answering { self.advance_answering(frame) } else { self.advance_other_timing(frame) }
    }

    /// Most frames are of this timing, so it has a copy of the code in which that is known.
    #[inline(never)]
    fn advance_answering(&mut self, frame: TimingFrame) -> Res<()> {
        self.take_turns(frame, Timing::Answering)
    }

    #[inline(never)]
    fn advance_other_timing(&mut self, frame: TimingFrame) -> Res<()> {
        self.take_turns(frame, frame.timing)
    }

    #[inline(always)]
    fn take_turns(&mut self, mut frame: TimingFrame, timing: Timing) -> Res<()> {
        let depth = self.stack.len();
        if self.timing_is_open(&mut frame, timing)? && self.offer_next(&mut frame, timing)? {
            self.stack[depth - 1] = Frame::Timing(frame);
        } else {
            self.inquire(|| Moment::Closed(timing, frame.event));
            self.fired.truncate(frame.first_fired as usize);
            self.stack.pop();
        }
        Ok(())
    }

    #[inline(always)]
    fn timing_is_open(&mut self, frame: &mut TimingFrame, timing: Timing) -> Res<bool> {
        let event = frame.event;
        if let Some(used) = frame.reply().and_then(|request| self.heap.get(request, request::RESULT)) {
            let clause = self.heap.get(used, using::REPLY).unwrap_or_default();
            if !matches!(self.program.clauses[clause].kind, ClauseKind::Reply { repeats: true, .. }) {
                return Ok(false);
            }
            frame.reply = Event::GAME;
        }
        if self.has_outlived_its_subject(timing, event) {
            return Ok(false);
        }
        Ok(match timing {
            Timing::Answering => !self.heap.get(event, aim::CANCELLED),
            Timing::Cancelled => self.heap.get(event, aim::CANCELLED),
            Timing::Needing | Timing::NeedingToUse => self.heap.get(event, request::CARD).is_none(),
            Timing::Dying | Timing::Rescuing => self.needs_rescue(self.heap.get(event, dying::PLAYER))?,
            timing => !(timing.info().preventable && self.heap.is_prevented(event)),
        })
    }

    /// A timing that is not raised for the dead ends if the one that it is about dies in it (principle 9).
    #[inline(always)]
    fn has_outlived_its_subject(&self, timing: Timing, event: Event) -> bool {
        use Timing::*;
        let subject = match timing {
            BeforePhase | PhaseStart | PhaseEnd | PhaseOver | Skipped => phase::PLAYER,
            HandChanged | ArmourChanged => count_change::PLAYER,
            BecomingTarget | AfterTargeting | AfterTargeted | Answering | Cancelled => aim::TARGET,
            BeforeDamaged | BeforeDealing | Dealing | Damaged | LastDamaged | AfterDamaged => damage::TARGET,
            LosingHp | AfterLosingHp => hp_loss::PLAYER,
            AfterDying => dying::PLAYER,
            _ => return false,
        };
        // The record of a card with no target stands in the name of its user, and outlives them.
        let is_untargeted = || {
            matches!(timing, Answering | Cancelled) && self.heap.get(self.heap.get(event, aim::USE), using::UNTARGETED)
        };
        !self.is_present(self.heap.get(event, subject), event)
            && !is_untargeted()
            && !self.keeps(OldRule::TimingsOutliveTheirSubject)
    }

    /// Starts or asks about the next thing that is open to someone. False when nothing is.
    #[inline(always)]
    fn offer_next(&mut self, frame: &mut TimingFrame, timing: Timing) -> Res<bool> {
        let about = self.about(timing, frame.event);
        let (mut with_skills, mut with_cards, mut rules) = (Seats::NONE, Seats::NONE, false);
        let mut replies = SmallVec::<[Reply; 2]>::new();
        // The one who is acting has had their chance of a card.
        let asked = frame.reply().and_then(|_| self.board.first_of(frame.remaining));
        let unasked = asked.map_or(frame.remaining, |seat| frame.remaining.without(seat));
        for index in self.listeners.range(Hook::Timing(timing)) {
            let listener = &self.listeners[index];
            if !listener.focus.covers_subject(about.subject) {
                continue;
            }
            let clause = &self.program.clauses[listener.clause];
            if let ClauseKind::Reply { card, .. } = clause.kind {
                // A reply has no owner, so its focus is on whoever would use it.
                let open = unasked.and(if clause.focus.is_some() { about.subjects() } else { Seats::ALL });
                if !open.is_empty() && !self.is_closed_to_all(clause.function, frame.event)? {
                    let likely = self.possible_suppliers(open, card);
                    let unlikely = self.needs_heard().or(self.listeners.subjects(Hook::Query(Query::Suit)));
                    let suppliers = likely.or(unlikely.and(open));
                    replies.push(Reply { card, function: clause.function, suppliers });
                    with_cards = with_cards.or(likely);
                }
            } else if clause.key.is_none_or(|key| key == about.key) {
                let actors = self.actors(listener);
                (with_skills, rules) = (with_skills.or(actors), rules | actors.is_empty());
            }
        }
        let mut candidates = frame.remaining.and(with_skills.or(with_cards));
        while let Some(seat) = self.board.first_of(candidates) {
            candidates = candidates.without(seat);
            frame.reach(seat, &self.board);
            let acts = self.board.is_alive(seat) || timing == Timing::Death && about.subject == Some(seat);
            if acts && with_skills.has(seat) && self.offer_skills(frame, about, seat)? {
                return Ok(true);
            }
            if acts
                && with_cards.has(seat)
                && let Some(request) = self.offer_replies(&replies, timing, frame.event, seat)?
            {
                frame.reply = request;
                return Ok(true);
            }
        }
        (frame.remaining, frame.reply) = (Seats::NONE, Event::GAME);
        if rules { self.follow_rule(frame, about) } else { Ok(false) }
    }

    /// Starts the first trigger that is nobody's to invoke. False when there is none.
    #[inline(never)]
    fn follow_rule(&mut self, frame: &TimingFrame, about: About) -> Res<bool> {
        let mut eligible = Eligible::new();
        self.find_eligible(frame, about, None, &mut eligible)?;
        eligible.first().map_or(Ok(false), |&rule| self.fire(frame, rule, None).map(|()| true))
    }

    /// One probe spares a look at every hand.
    #[inline(always)]
    fn is_closed_to_all(&mut self, reply: FunctionId, window: Event) -> Res<bool> {
        Ok(self.program.functions[reply].impersonal && self.probe(reply, [0, 0, 0, window.word(), 0, 0])?.is_none())
    }

    #[inline(never)]
    fn offer_skills(&mut self, frame: &TimingFrame, about: About, seat: Seat) -> Res<bool> {
        let program = self.program;
        let is_optional = |listener: &Listener| {
            program.clauses[listener.clause].kind == ClauseKind::Trigger { optional: true }
                || listener.veil.post().is_some()
        };
        let answer_for = |listener: &Listener| Answer::Skill { clause: listener.clause, owner: listener.owner };
        loop {
            let mut eligible = Eligible::new();
            self.find_eligible(frame, about, Some(seat), &mut eligible)?;
            if self.discretion.is_some()
                && self.answer.is_none()
                && !eligible.iter().any(is_optional)
                && self.stop_for_skill(frame, about, seat)
            {
                return Ok(true);
            }
            if self.answer.is_none() && eligible.iter().any(is_optional) {
                self.begin_question(seat, Prompt::Trigger, None);
                eligible.iter().for_each(|listener| self.offer_once(answer_for(listener)));
                self.offer(Answer::Pass);
                if !self.answer_at_once()? {
                    return Ok(true);
                }
            }
            let chosen = match self.answer.take() {
                _ if eligible.is_empty() => return Ok(false),
                Some(answer) => eligible.iter().find(|listener| answer_for(listener) == answer),
                None => eligible.first(),
            };
            if let Some(&listener) = chosen {
                return self.fire(frame, listener, Some(seat)).map(|()| true);
            }
            for listener in eligible.iter().filter(|listener| is_optional(listener)) {
                self.firing(frame, listener, Some(seat)).count = DECLINED;
                self.begin_watch(listener, Some(seat))?;
            }
        }
    }

    pub(super) fn eligible_for(&mut self, frame: &TimingFrame, about: About, seat: Seat) -> Res<Eligible> {
        let mut eligible = Eligible::new();
        self.find_eligible(frame, about, Some(seat), &mut eligible).map(|()| eligible)
    }

    /// The triggers open to `actor` now: their general's if there are any, and otherwise their equipment's.
    fn find_eligible(
        &mut self,
        frame: &TimingFrame,
        about: About,
        actor: Option<Seat>,
        found: &mut Eligible,
    ) -> Res<()> {
        let mut found_generals = false;
        let fired_so_far = self.fired.len().saturating_sub(frame.first_fired as usize);
        self.pay(self.listeners.range(Hook::Timing(frame.timing)).len() * (1 + fired_so_far))?;
        for index in self.listeners.range(Hook::Timing(frame.timing)) {
            if !self.concerns(&self.listeners[index], about) {
                continue;
            }
            let listener = self.listeners[index];
            let clause = &self.program.clauses[listener.clause];
            let actors = self.actors(&listener);
            if !matches!(clause.kind, ClauseKind::Trigger { .. })
                || !actor.map_or(actors.is_empty(), |actor| actors.has(actor))
            {
                continue;
            }
            let fired = self.times_fired(frame, &listener, actor);
            self.inquire(|| Moment::Considered { listener, actor, event: frame.event, fired });
            if fired == DECLINED
                || self.is_used_up_at_timing(&listener, fired)
                || rarely(frame.timing == Timing::BeforeUsing) && self.is_spent_on(&listener, frame.event)
                || !self.works(&listener)?
                || !self.within_limits(&listener, actor.unwrap_or_default())?
            {
                continue;
            }
            let times = self.probe_for(&listener, actor, [frame.event.word(), 0, 0])?;
            let times = times.map(|times| self.times_due(frame, &listener, actor, times));
            if times.is_some_and(|times| times > fired) {
                if clause.watched.is_some() && self.awaits_change(&listener, actor) {
                    self.inquire(|| Moment::Unchanged { listener, actor, event: frame.event });
                    continue;
                }
                let from_general = match self.program.skills[clause.skill].origin {
                    // A mode's offer to reveal a general is taken in any order among the skills.
                    SkillOrigin::Mode => actor.is_some_and(|actor| self.board.concealed.has(actor)),
                    origin => origin == SkillOrigin::General,
                };
                if from_general && !std::mem::replace(&mut found_generals, true) {
                    found.clear();
                }
                if from_general == found_generals {
                    found.push(listener);
                }
            }
        }
        Ok(())
    }

    /// In a game that is played out, a trigger that is never due twice is not tried again once it has fired.
    #[inline(always)]
    fn is_used_up_at_timing(&self, listener: &Listener, fired: i32) -> bool {
        fired > 0 && self.scratch.autoplayer.is_some() && self.program.concerns[listener.clause].is_once
    }

    /// Equipment that a card is made of has not moved yet at `before using`, and is spent all the same (principle 8).
    fn is_spent_on(&self, listener: &Listener, used: Event) -> bool {
        listener.card.is_some_and(|id| self.materials(self.heap.get(used, using::CARD)).contains(&id))
            && !self.keeps(OldRule::EquipmentInUseIsSpendable)
    }

    #[inline]
    fn times_fired(&self, frame: &TimingFrame, listener: &Listener, actor: Option<Seat>) -> i32 {
        let so_far = self.fired.get(frame.first_fired as usize..).unwrap_or_default();
        if so_far.is_empty() {
            return 0;
        }
        let trigger = self.trigger(listener, actor);
        so_far.iter().find(|fired| fired.trigger == trigger).map_or(0, |fired| fired.count)
    }

    #[inline]
    fn times_due(&mut self, frame: &TimingFrame, listener: &Listener, actor: Option<Seat>, now: Word) -> i32 {
        let now = i32::from_word(now);
        if now == 1 && self.fired.len() <= frame.first_fired as usize || self.keeps(OldRule::RepetitionsShrink) {
            return now;
        }
        let fired = self.firing(frame, listener, actor);
        fired.due = fired.due.max(now);
        fired.due
    }

    fn firing(&mut self, frame: &TimingFrame, listener: &Listener, actor: Option<Seat>) -> &mut Fired {
        let (trigger, first) = (self.trigger(listener, actor), frame.first_fired as usize);
        let known = (first..self.fired.len()).find(|&index| self.fired[index].trigger == trigger);
        let index = known.unwrap_or_else(|| {
            self.fired.push(Fired { trigger, count: 0, due: 0 });
            self.fired.len() - 1
        });
        &mut self.fired[index]
    }

    /// Forgets that these seats passed up skills which they do not openly have.
    pub(super) fn forget_declined_in_secret(&mut self, seats: Seats) {
        for index in 0..self.fired.len() {
            let Fired { trigger: Trigger { group, owner, .. }, count, .. } = self.fired[index];
            let is_secret = |owner| seats.has(owner) && !self.has_skill(owner, self.program.clauses[group].skill);
            if count == DECLINED && owner.is_some_and(is_secret) {
                (self.fired[index].count, self.fired[index].due) = (0, 0);
            }
        }
    }

    fn trigger(&self, listener: &Listener, actor: Option<Seat>) -> Trigger {
        let clause = &self.program.clauses[listener.clause];
        // The two sides of a 转换技 are one trigger, or the first would turn it over for the second.
        let skill = self.version_of(clause.skill);
        let side_of = skill.clauses.first().filter(|_| skill.alternates && !listener.is_granted());
        Trigger { group: side_of.copied().unwrap_or(clause.group), owner: listener.owner, actor, env: listener.env }
    }

    fn fire(&mut self, frame: &TimingFrame, listener: Listener, actor: Option<Seat>) -> Res<()> {
        let fired = self.firing(frame, &listener, actor);
        fired.count = fired.count.saturating_add(1);
        self.rely_for(&listener, actor, [frame.event.word(), 0, 0])?;
        self.invoke(&listener, actor.unwrap_or(self.board.current), Some(frame.event), NameId(0));
        self.begin_watch(&listener, actor)
    }
}

/// What a timing is about, as far as that can be tested without running a clause.
#[derive(Debug, Clone, Copy)]
pub(crate) struct About {
    pub subject: Option<Seat>,
    pub key: u16,
}

impl About {
    fn subjects(self) -> Seats {
        self.subject.map_or(Seats::NONE, Seats::only)
    }
}
