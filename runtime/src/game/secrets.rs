//! The answer to a skill's `pick` is secret for as long as someone else may yet be asked to choose.
//!
//! Whether they may is read off the code that is still to run. A secret changes nothing in the game: it only keeps a
//! line out of the other seats' logs, and the code that holds the answer from their bots.

use std::collections::BTreeMap;

use super::{Frame, Game, Res};
use crate::ids::*;
use crate::program::{Op, PickSpec, SkillOrigin, Visibility};
use crate::trace::Fact;
use crate::value::{Card, Event, List, Value, Word};
use crate::vocabulary::records::invocation;
use crate::vocabulary::{Base, Record, Zone};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Secret {
    chooser: Seat,
    spec: PickSpec,
    values: List<Word>,
    /// The skill or card's event that it was picked in.
    event: Event,
    /// Whether it is part of the declaration, where characters are otherwise named as the skill's targets.
    declaring: bool,
    outlook: Outlook,
    /// For the answer to a menu, which has no values: the menu and the option.
    option: Option<(u32, u8)>,
}

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Outlook {
    Open,
    /// Someone else may be asked before the skill is done.
    Contested,
    /// It is one of several answers that are given at the same time.
    Sealed,
    /// It may be put in a hidden memory, or guessed at in a lasting effect. So it is never told.
    Lasting,
}

/// The ways that [`Game::outlook`] has followed, with a bit for each instruction of a run of 64.
#[derive(Default)]
struct Walked {
    runs: BTreeMap<(u32, Outlook, bool), u64>,
    count: usize,
}

impl Walked {
    /// Tells whether it is new.
    fn insert(&mut self, (pc, outlook, is_actors): (u32, Outlook, bool)) -> bool {
        let (run, bit) = (self.runs.entry((pc / 64, outlook, is_actors)).or_default(), 1 << (pc % 64));
        let is_new = std::mem::replace(run, *run | bit) & bit == 0;
        self.count += usize::from(is_new);
        is_new
    }
}

impl Game<'_> {
    /// Tells whether a pick that has just been made is withheld from the others. `next` is the instruction after it.
    pub(crate) fn withhold(&mut self, chooser: Seat, spec: PickSpec, values: List<Word>, next: u32) -> Res<bool> {
        let is_in_own_hand = |word| {
            let place = Card::from_word(word).id().map(|id| &self.board.cards[id]);
            place.is_some_and(|place| (place.zone, place.owner) == (Zone::Hand, Some(chooser)))
        };
        let is_hidden_anyway = spec.kind == Base::Card && self.heap.iter(values).all(is_in_own_hand);
        let Some((_, event)) = self.running_skill().filter(|_| !is_hidden_anyway) else { return Ok(false) };
        let outlook = self.outlook(&spec, next)?.max(if spec.together { Outlook::Sealed } else { Outlook::Open });
        // The last of several is told after the others.
        if outlook == Outlook::Open && self.scopes.secrets.iter().all(|earlier| earlier.event != event) {
            return Ok(false);
        }
        let secrets = &mut self.scopes.secrets;
        secrets.retain(|old| {
            old.outlook != Outlook::Lasting
                || (old.chooser, old.spec.skill) != (chooser, spec.skill)
                || old.event == event
        });
        self.make_room(self.scopes.secrets.len())?;
        self.heap.mark_scope(event);
        let declaring = spec.opening && self.is_declaring();
        self.scopes.secrets.push(Secret { chooser, spec, values, event, declaring, outlook, option: None });
        Ok(true)
    }

    /// The same for an option that is chosen along with others.
    pub(crate) fn seal_option(&mut self, chooser: Seat, menu: u32, option: u8) -> Res<bool> {
        let Some((_, event)) = self.running_skill() else { return Ok(false) };
        self.make_room(self.scopes.secrets.len())?;
        self.heap.mark_scope(event);
        let (spec, values, option) = (PickSpec::of(Base::Int), List::EMPTY, Some((menu, option)));
        let outlook = Outlook::Sealed;
        self.scopes.secrets.push(Secret { chooser, spec, values, event, declaring: false, outlook, option });
        Ok(true)
    }

    pub(crate) fn unseal_answers(&mut self) {
        self.disclose(|secret| secret.outlook == Outlook::Sealed);
    }

    /// Call once a question of code is over, with the instruction after it.
    #[inline(always)]
    pub(crate) fn review_secrets(&mut self, next: u32) -> Res<()> {
        if self.scopes.secrets.is_empty() { Ok(()) } else { self.disclose_uncontested(next) }
    }

    #[cold]
    fn disclose_uncontested(&mut self, next: u32) -> Res<()> {
        let Some((_, event)) = self.running_skill() else { return Ok(()) };
        for index in 0..self.scopes.secrets.len() {
            let secret = self.scopes.secrets[index];
            if secret.event == event && secret.outlook == Outlook::Contested {
                self.scopes.secrets[index].outlook = self.outlook(&secret.spec, next)?;
            }
        }
        self.disclose(|secret| secret.outlook == Outlook::Open);
        Ok(())
    }

    pub(super) fn disclose_secrets_of(&mut self, event: Event) {
        if !self.scopes.secrets.is_empty() {
            self.disclose(|secret| secret.event == event && secret.outlook != Outlook::Lasting);
        }
    }

    fn disclose(&mut self, is_due: impl Fn(&Secret) -> bool) {
        let due: Vec<Secret> = self.scopes.secrets.extract_if(.., |secret| is_due(secret)).collect();
        for Secret { chooser, spec, values, declaring, option, .. } in due {
            if let Some((menu, option)) = option {
                self.tell(Fact::DisclosedOption { chooser, menu, option });
                continue;
            }
            // Cards and characters are told by what is done to them.
            if spec.kind != Base::Card && (spec.kind != Base::Player || declaring) {
                self.tell(Fact::Disclosed { chooser, kind: spec.kind, values });
            }
        }
    }

    /// Whether the code that runs for an event may have in hand a pick that `viewer` may not know.
    pub(crate) fn holds_secret(&self, event: Event, viewer: Seat) -> bool {
        let is_invocation_of = |skill| {
            self.heap.record(event) == Record::Invocation && Some(self.heap.get(event, invocation::SKILL)) == skill
        };
        let mut others = self.scopes.secrets.iter().filter(|secret| secret.chooser != viewer);
        others.any(|secret| {
            secret.event == event || secret.outlook == Outlook::Lasting && is_invocation_of(secret.spec.skill)
        })
    }

    /// Whether a skill has made a pick that `viewer` may not know.
    pub(crate) fn keeps_secret(&self, skill: SkillId, viewer: Seat) -> bool {
        self.scopes.secrets.iter().any(|secret| secret.chooser != viewer && secret.spec.skill == Some(skill))
    }

    /// Whether the characters that an invocation picked are kept from `viewer`.
    pub(crate) fn hides_targets(&self, event: Event, viewer: Seat) -> bool {
        let mut others = self.scopes.secrets.iter().filter(|secret| secret.chooser != viewer);
        others.any(|secret| secret.event == event && secret.spec.kind == Base::Player && secret.declaring)
    }

    /// The innermost skill or card at work, and its depth in the stack. A mode's picks are never told, so it has none.
    fn running_skill(&self) -> Option<(usize, Event)> {
        let (depth, event) = self.stack.iter().enumerate().rev().find_map(|(depth, frame)| match *frame {
            Frame::Event { event, .. } if self.heap.record(event) != Record::Custom => Some((depth, event)),
            _ => None,
        })?;
        let is_a_skills = match self.heap.record(event) {
            Record::Invocation => {
                self.program.skills[self.heap.get(event, invocation::SKILL)].origin != SkillOrigin::Mode
            }
            record => matches!(record, Record::Use | Record::Targeting),
        };
        is_a_skills.then_some((depth, event))
    }

    /// Follows every way that the running skill's code can go from `next`, and on in the code that called it.
    fn outlook(&mut self, picked: &PickSpec, next: u32) -> Res<Outlook> {
        let program = self.program;
        let start = |function: FunctionId| program.functions[function].start;
        let lowest = self.running_skill().map_or(0, |(depth, _)| depth);
        let callers = self.stack.iter().skip(lowest).rev().skip(1);
        let callers = callers.filter_map(|frame| if let Frame::Code { pc, .. } = *frame { Some(pc) } else { None });
        // With each instruction: what a question there would mean, and whether the one acting is still the same.
        let mut ways: Vec<_> = callers.chain([next]).map(|pc| (pc, Outlook::Contested, picked.by_actor)).collect();
        let (mut seen, mut outlook) = (Walked::default(), Outlook::Open);
        let is_a_value = !matches!(picked.kind, Base::Card | Base::Player);
        while let Some(way @ (pc, if_asked, is_actors)) = ways.pop() {
            let Some(&op) = program.code.get(pc as usize).filter(|_| seen.insert(way)) else { continue };
            let mut go = |pc| ways.push((pc, if_asked, is_actors));
            if !matches!(op, Op::Jump { .. } | Op::Return { .. } | Op::Fail) {
                go(pc + 1);
            }
            match op {
                Op::Jump { to }
                | Op::JumpIf { to, .. }
                | Op::JumpIfNone { to, .. }
                | Op::JumpIfCompare { to, .. }
                | Op::Next { done: to, .. } => go(to),
                Op::Perform { function, .. } => go(start(function)),
                Op::Raise { event, .. } => go(start(program.events[usize::from(event)].body)),
                Op::Grant { grant, .. } => {
                    let clauses = program.grants[grant as usize].iter().map(|&clause| &program.clauses[clause]);
                    ways.extend(
                        clauses.map(|clause| (start(clause.function), Outlook::Lasting, is_actors && !clause.shared)),
                    );
                }
                // Characters and cards are mostly picked to be acted on, so only a pick of the same kind is a guess.
                Op::Pick { spec, .. } => {
                    let later = &program.picks[spec as usize];
                    if !(is_actors && later.by_actor) && (is_a_value || later.secret && later.kind == picked.kind) {
                        outlook = outlook.max(if_asked);
                    }
                }
                Op::Choose { menu, .. } if is_a_value && !(is_actors && program.menus[menu as usize].by_actor) => {
                    outlook = outlook.max(if_asked);
                }
                Op::Store { variable, .. } => {
                    let memory = &program.variables[variable];
                    let is_hidden =
                        !memory.mark && memory.limit_of.is_none() && memory.visibility != Visibility::Everyone;
                    if is_hidden && memory.ty.base == picked.kind {
                        outlook = Outlook::Lasting;
                    }
                }
                _ => {}
            }
        }
        self.pay(seen.count).map(|()| outlook)
    }
}
