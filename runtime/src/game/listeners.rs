//! The clauses at the table, indexed by what they listen for.
//!
//! The index is kept up as skills come and go, so a timing that nobody listens to costs one test, and a skill that
//! is not at the table costs nothing.

use std::ops::{Index, Range};

use crate::Program;
use crate::ids::*;
use crate::program::{Clause, ClauseKind, Hook, Post};
use crate::value::{Event, Value, Word};
use crate::vocabulary::{Phase, Query, Timing};
use crate::why::Inquiry;

/// What has to be looked at again after any change at the table.
const OF_CHANGES: [Hook; 4] =
    [Hook::Has, Hook::Query(Query::VisibleCards), Hook::Query(Query::AsHand), Hook::Timing(Timing::Changed)];

/// The timings after a move, but for those of one player's gaining and losing.
const OF_MOVES: [Timing; 5] = [
    Timing::Moved,
    Timing::AfterDiscarding,
    Timing::AfterDiscarded,
    Timing::AfterEnteringDiscardPile,
    Timing::HandChanged,
];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Listener {
    pub clause: ClauseId,
    /// Absent for the rules of modes and cards.
    pub owner: Option<Seat>,
    /// The equipment that it comes from.
    pub card: Option<CardId>,
    /// The address of the values that a grant captured, which also tells grants apart. Zero for a skill's own clause.
    pub env: u32,
    /// The event that it lasts for.
    pub scope: Event,
    /// Set as it is added.
    pub focus: Focus,
    pub veil: Veil,
}

/// How a clause comes from one of a seat's two generals, where the seat does not simply hold its skill.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Veil {
    None,
    /// It is the second copy of a skill that both have.
    Twin,
    Hidden(Post),
    /// A `has` of that hidden general would give it.
    Lent(Post),
}

impl Veil {
    /// The general that has to be revealed for the clause to act.
    #[inline(always)]
    pub fn post(self) -> Option<Post> {
        if let Veil::Hidden(post) | Veil::Lent(post) = self { Some(post) } else { None }
    }
}

/// What a listener is about, as far as that can be tested without its clause.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Focus {
    /// Which argument of a query is tested. For a timing it is the subject.
    argument: u8,
    seats: Seats,
}

impl Focus {
    const ANYONE: Focus = Focus { argument: 0, seats: Seats::ALL };

    #[inline(always)]
    pub fn covers(self, arguments: &[Word; 3]) -> bool {
        self.seats.has(Seat::from_word(arguments[usize::from(self.argument).min(2)]))
    }

    #[inline(always)]
    pub fn covers_subject(self, subject: Option<Seat>) -> bool {
        subject.map_or(self.seats == Seats::ALL, |subject| self.seats.has(subject))
    }

    pub fn subjects(self) -> Seats {
        if self.argument == 0 { self.seats } else { Seats::ALL }
    }
}

impl Listener {
    pub fn new(clause: ClauseId, owner: Option<Seat>) -> Self {
        Self { clause, owner, card: None, env: 0, scope: Event::GAME, focus: Focus::ANYONE, veil: Veil::None }
    }

    pub fn is_granted(&self) -> bool {
        self.env != 0
    }

    #[inline(always)]
    pub fn arguments(&self, actor: Option<Seat>, rest: [Word; 3]) -> [Word; 6] {
        let seat = |seat: Option<Seat>| seat.map_or(0, |seat| seat.0.into());
        [seat(self.owner), seat(actor), self.env.into(), rest[0], rest[1], rest[2]]
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Listeners {
    /// Grouped by hook, and within a hook in the order of arrival.
    all: Vec<Listener>,
    starts: [u32; Hook::COUNT + 1],
    subjects: [Seats; Hook::COUNT],
    /// Whether each hook has a listener, or is one that the inquiry is about.
    heard: [bool; Hook::COUNT],
    /// Whether each has ever had one that ends a grant or counts occurrences, and so acts as the timing is raised.
    noted: [bool; Hook::COUNT],
    /// For each phase, the players in whose phase some timing of it might be heard.
    by_phase: [Seats; Phase::ALL.len()],
    /// Whether any of [`OF_CHANGES`] is heard.
    heeds_changes: bool,
    /// And any of [`OF_MOVES`].
    heeds_moves: bool,
    /// Who was alive, and who the lord, when the lent skills were last found, if nothing else that a
    /// steady `has` reads has changed since. Absent too if some `has` is not steady.
    pub lent_as_of: Option<(Seats, Option<Seat>)>,
    overheard: Vec<Hook>,
    pub inquiry: Option<Box<Inquiry>>,
}

impl Listeners {
    pub fn new() -> Self {
        Self {
            all: Vec::with_capacity(64),
            starts: [0; Hook::COUNT + 1],
            subjects: [Seats::NONE; Hook::COUNT],
            heard: [false; Hook::COUNT],
            noted: [false; Hook::COUNT],
            by_phase: [Seats::NONE; Phase::ALL.len()],
            heeds_changes: false,
            heeds_moves: false,
            lent_as_of: None,
            overheard: Vec::new(),
            inquiry: None,
        }
    }

    /// Has these timings raised even while the skill that is asked about is not at the table.
    pub fn listen_in(&mut self, inquiry: Inquiry, hooks: &[Hook]) {
        self.overheard = hooks.to_vec();
        hooks.iter().for_each(|hook| self.heard[hook.index()] = true);
        self.inquiry = Some(Box::new(inquiry));
        self.sum_up_flags();
    }

    #[inline(always)]
    pub fn is_noted(&self, hook: Hook) -> bool {
        self.noted[hook.index()]
    }

    #[inline(always)]
    pub fn hears_phase(&self, phase: Phase, player: Seat) -> bool {
        self.by_phase[phase as usize].has(player)
    }

    #[inline(always)]
    pub fn heeds_changes(&self) -> bool {
        self.heeds_changes
    }

    #[inline(always)]
    pub fn heeds_moves(&self) -> bool {
        self.heeds_moves
    }

    /// The players that some listener of this hook might be about.
    #[inline(always)]
    pub fn subjects(&self, hook: Hook) -> Seats {
        self.subjects[hook.index()]
    }

    #[inline(always)]
    pub fn any(&self, hook: Hook) -> bool {
        self.heard[hook.index()]
    }

    #[inline(always)]
    pub fn any_of<const N: usize>(&self, hooks: [Hook; N]) -> bool {
        let mut is_heard = false;
        for hook in hooks {
            is_heard |= self.any(hook);
        }
        is_heard
    }

    #[inline(always)]
    pub fn range(&self, hook: Hook) -> Range<usize> {
        self.starts[hook.index()] as usize..self.starts[hook.index() + 1] as usize
    }

    #[inline(always)]
    pub fn at(&self, hook: Hook) -> &[Listener] {
        &self.all[self.range(hook)]
    }

    pub fn all(&self) -> &[Listener] {
        &self.all
    }

    pub fn add(&mut self, program: &Program, mut listener: Listener) {
        let Clause { hook, focus, ref kind, counted, .. } = program.clauses[listener.clause];
        self.noted[hook.index()] |= *kind == ClauseKind::Expiry || counted.is_some();
        if let (Some(argument), Some(owner)) = (focus, listener.owner) {
            listener.focus = Focus { argument, seats: Seats::only(owner) };
        }
        self.all.insert(self.range(hook).end, listener);
        self.starts[hook.index() + 1..].iter_mut().for_each(|start| *start += 1);
        self.subjects[hook.index()] = self.subjects(hook).or(listener.focus.subjects());
        self.heard[hook.index()] = true;
        self.sum_up(program, hook);
    }

    /// Brings up to date what is kept of several hooks together, after a change in this one.
    #[inline]
    fn sum_up(&mut self, program: &Program, changed: Hook) {
        self.lent_as_of = None;
        match changed {
            Hook::Timing(timing) if timing.is_of_a_phase() => {
                let mut by_phase = [Seats::NONE; Phase::ALL.len()];
                for listener in Timing::OF_PHASES.iter().flat_map(|&timing| self.at(Hook::Timing(timing))) {
                    let key = program.clauses[listener.clause].key;
                    for (phase, seats) in by_phase.iter_mut().enumerate() {
                        if key.is_none_or(|key| usize::from(key) == phase) {
                            *seats = seats.or(listener.focus.subjects());
                        }
                    }
                }
                self.by_phase = by_phase;
            }
            _ => self.sum_up_flags(),
        }
    }

    fn sum_up_flags(&mut self) {
        self.heeds_changes = self.any_of(OF_CHANGES);
        self.heeds_moves = OF_MOVES.iter().any(|&timing| self.any(Hook::Timing(timing)));
    }

    pub fn change_scope(&mut self, env: u32, scope: Event) {
        self.all.iter_mut().filter(|listener| listener.env == env).for_each(|listener| listener.scope = scope);
    }

    pub fn remove_where(&mut self, program: &Program, doomed: impl Fn(&Listener) -> bool) {
        self.remove_among(program, 0..self.all.len(), doomed);
    }

    /// The same for the listeners of one hook.
    pub fn remove_at(&mut self, program: &Program, hook: Hook, doomed: impl Fn(&Listener) -> bool) {
        self.remove_among(program, self.range(hook), doomed);
    }

    #[inline]
    fn remove_among(&mut self, program: &Program, mut range: Range<usize>, doomed: impl Fn(&Listener) -> bool) {
        while let Some(place) = self.all[range.clone()].iter().rposition(&doomed) {
            range.end = range.start + place;
            self.remove(program, range.end);
        }
    }

    fn remove(&mut self, program: &Program, index: usize) {
        let hook = program.clauses[self.all.remove(index).clause].hook;
        self.starts[hook.index() + 1..].iter_mut().for_each(|start| *start -= 1);
        let subjects = self.at(hook).iter().map(|listener| listener.focus.subjects());
        self.subjects[hook.index()] = subjects.fold(Seats::NONE, Seats::or);
        if self.range(hook).is_empty() {
            self.heard[hook.index()] = self.overheard.contains(&hook);
        }
        self.sum_up(program, hook);
    }
}

impl Index<usize> for Listeners {
    type Output = Listener;
    #[inline(always)]
    fn index(&self, index: usize) -> &Listener {
        &self.all[index]
    }
}
