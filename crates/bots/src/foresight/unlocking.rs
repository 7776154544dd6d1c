//! Marks, memories, piles, modifiers and new skills are worth what they make possible. The clauses that read them are
//! tried without them, and then with.

use sgs_runtime::bot_view::Listening;
use sgs_runtime::ids::{Seat, SkillId, SymbolId, VariableId};
use sgs_runtime::program::ClauseKind;
use sgs_runtime::value::{Card, Word};
use sgs_runtime::vocabulary::{Phase, Query};
use smallvec::SmallVec;

use super::{Foresight, NOTHING};
use crate::knowledge::is_once_a_game;
use crate::worth;

/// What can be done later is worth this much of doing it now, so a store is spent rather than kept for ever.
const LATER: f32 = 0.6;
/// How many more of a mark or of a pile's cards are tried, in search of a threshold.
const FURTHER: [Word; 5] = [1, 2, 3, 4, 7];
/// For a mark that nothing at the table reads. It is less than makes an action worth repeating.
const UNREAD: f32 = 0.02;
/// A new skill is worth this, and so many times what it would do once.
const ANY_SKILL: f32 = 1.5;
const USES: f32 = 1.5;

type Readers = SmallVec<[Listening; 4]>;

/// Something that a player has a number of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Store {
    Mark(VariableId),
    Pile(SymbolId),
}

impl Foresight<'_> {
    fn is_unlocking(&self) -> bool {
        self.style.unlocking && !self.is_appraising
    }

    /// Of what these clauses would do as things stand.
    pub(super) fn potential(&mut self, clauses: &[Listening]) -> f32 {
        let was_appraising = std::mem::replace(&mut self.is_appraising, true);
        let mut total = 0.0;
        for &listening in clauses {
            if !is_once_a_game(&self.program.clauses[listening.clause]) || self.dry.is_available(listening) {
                total += self.prospect(listening);
            }
        }
        self.is_appraising = was_appraising;
        total
    }

    /// Writes a mark or a memory.
    pub(super) fn storing(&mut self, seat: Seat, variable: VariableId, value: Word) -> f32 {
        let (info, change) = (&self.program.variables[variable], value.saturating_sub(self.dry.load(seat, variable)));
        let worth = match info.mark {
            true if self.is_unlocking() => self.marking(seat, variable, change),
            true => self.marks(seat, change, self.me),
            false if self.is_unlocking() && info.limit_of.is_none() => self.remembering(seat, variable, value),
            false => 0.0,
        };
        self.dry.store(seat, variable, value);
        worth
    }

    /// Unless more is known, a mark is a resource for the one whose skill counts it, and a curse on anyone else.
    fn marks(&self, seat: Seat, change: Word, counter: Seat) -> f32 {
        let is_own = seat == counter || change < 0;
        change.clamp(-10, 10) as f32 * worth::MARK * self.toward(seat) * if is_own { 1.0 } else { -1.0 }
    }

    fn marking(&mut self, seat: Seat, mark: VariableId, change: Word) -> f32 {
        let reads = |clause| self.knowledge.reading(clause).variables.contains(&mark);
        let readers = self.dry.listening(reads).collect::<Readers>();
        let Some(first) = readers.iter().find(|one| one.owner == seat).or(readers.first()) else {
            let rules = &self.program.skills[self.program.modes[self.view.mode()].skill].clauses;
            let usual = self.marks(seat, change, self.me);
            return if rules.iter().any(|&rule| reads(rule)) { usual } else { usual.clamp(-UNREAD, UNREAD) };
        };
        let usual = self.marks(seat, change, first.owner);
        if change < 0 {
            let mut standing = readers.clone();
            standing.retain(|one| !self.program.clauses[one.clause].is_at_will());
            let value = self.dry.load(seat, mark).saturating_add(change).max(0);
            let lost = self.difference(&standing, |this| _ = this.dry.store(seat, mark, value));
            if lost != 0.0 {
                return LATER * lost;
            }
        }
        self.each_of(seat, Store::Mark(mark), &readers).map_or(usual, |each| each * change.clamp(-10, 10) as f32)
    }

    /// What only its own clause reads is that clause's bookkeeping.
    fn remembering(&mut self, seat: Seat, memory: VariableId, value: Word) -> f32 {
        let reads = |clause| {
            let reading = self.knowledge.reading(clause);
            reading.variables.contains(&memory) && !reading.stored.contains(&memory)
        };
        let readers: Readers = self.dry.listening(reads).collect();
        LATER * self.difference(&readers, |this| _ = this.dry.store(seat, memory, value))
    }

    /// What one card of a pile is worth, beyond what any such card is.
    pub(super) fn pile_premium(&mut self, seat: Seat, pile: SymbolId) -> f32 {
        if !self.is_unlocking() {
            return NOTHING;
        }
        let program = self.program;
        let is_concerned = |one: &Listening| {
            one.owner == seat || program.skills[program.clauses[one.clause].skill].piles.contains(&pile)
        };
        let readers = self.dry.listening(|clause| self.knowledge.reading(clause).piles);
        let readers: Readers = readers.filter(is_concerned).collect();
        // It may do more than was found, so the usual worth is given up only for a card that does its holder harm.
        let usual = worth::PILED * self.toward(seat);
        match self.each_of(seat, Store::Pile(pile), &readers) {
            Some(each) if each * usual < 0.0 || each.abs() > usual.abs() => each - usual,
            _ => NOTHING,
        }
    }

    fn difference(&mut self, readers: &[Listening], change: impl FnOnce(&mut Self)) -> f32 {
        if readers.is_empty() {
            return 0.0;
        }
        let before = self.potential(readers);
        self.supposing(|this| {
            change(this);
            this.potential(readers) - before
        })
    }

    /// The share of one more in the first difference that more would make, if there is any.
    fn each_of(&mut self, seat: Seat, store: Store, readers: &[Listening]) -> Option<f32> {
        if let Some(&(.., each)) = self.notes.stores.iter().find(|known| (known.0, known.1) == (seat, store)) {
            return each;
        }
        let before: SmallVec<[f32; 4]> = readers.iter().map(|&reader| self.potential(&[reader])).collect();
        let share = |more: Word| {
            let gain: f32 = self.supposing(|this| {
                match store {
                    Store::Mark(mark) => _ = this.dry.store(seat, mark, this.dry.load(seat, mark).saturating_add(more)),
                    Store::Pile(pile) => (0..more).for_each(|_| this.dry.suppose_one_more(seat, Some(pile))),
                }
                let gain = |(&reader, before): (&Listening, &f32)| {
                    let gain = this.potential(&[reader]) - before;
                    // A skill that fills an empty store is not lost by being used.
                    let is_used_up =
                        this.program.clauses[reader.clause].is_at_will() && gain * this.sign(reader.owner) < 0.0;
                    if is_used_up { 0.0 } else { gain }
                };
                readers.iter().zip(&before).map(gain).sum()
            });
            (gain != 0.0).then(|| LATER * gain / more as f32)
        };
        let each = FURTHER.into_iter().find_map(share);
        self.notes.stores.push((seat, store, each));
        each
    }

    /// `None` if the usual figure has to do.
    pub(super) fn gaining_skill(&mut self, owner: Seat, skill: SkillId) -> Option<f32> {
        if !self.style.unlocking || self.is_gaining_skill {
            return None;
        }
        if self.dry.bot_view().skills(owner).any(|had| had == skill) {
            return Some(0.0);
        }
        let clauses = self.program.skills[skill].clauses.iter();
        let clauses: Readers = clauses.map(|&clause| Listening { clause, owner, captured: 0 }).collect();
        self.is_gaining_skill = true;
        let once = self.potential(&clauses).clamp(-3.0, 3.0);
        self.is_gaining_skill = false;
        Some(ANY_SKILL * self.toward(owner) + USES * once)
    }

    /// A lasting modifier or prohibition that the bot is given in its own turn. `usual` is what it is worth to anyone.
    pub(super) fn modifying(&mut self, granted: Listening, query: Query, usual: f32) -> f32 {
        let view = self.dry.bot_view();
        let has_play_ahead = view.current() == self.me && view.phase().is_none_or(|phase| phase <= Phase::Play);
        if !self.is_unlocking() || granted.owner != self.me {
            return usual;
        }
        let measure: fn(&mut Self) -> f32 = match query {
            Query::Distance | Query::AttackRange | Query::InRange | Query::Reach | Query::UseLimit
                if has_play_ahead =>
            {
                Self::best_attack
            }
            Query::HandLimit if view.current() == self.me => |this| this.phase(this.me, Phase::Discard),
            Query::Target | Query::Effect => |this| this.position(this.me),
            _ => return usual,
        };
        let before = measure(self);
        let gain = self.supposing(|this| {
            this.dry.suppose_granted(granted);
            measure(this) - before
        });
        // What is of no use with the cards in hand may be with those that are yet to be drawn.
        let stacks = self.program.clauses[granted.clause].kind == ClauseKind::Add;
        match gain {
            0.0 if stacks && query != Query::UseLimit => 0.3 * usual,
            gain if gain * usual > 0.0 && gain.abs() < usual.abs() => usual,
            0.0 => usual,
            gain => gain,
        }
    }

    /// Of the best use that the bot could make just now of a harmful card that it holds.
    fn best_attack(&mut self) -> f32 {
        // A card with no limit and no range has nothing to gain.
        let mut cards = self.harmful_cards();
        cards.retain(|&mut (id, _)| {
            let kind = &self.program.names[self.name_of(Card::live(id))];
            kind.limit.is_some() || kind.targets.is_some_and(|targets| targets.within.is_some())
        });
        let was_appraising = std::mem::replace(&mut self.is_appraising, true);
        let value = |(id, count): (_, f32)| {
            let (card, _) = self.dry.fixed(Card::live(id));
            self.supposing(|this| {
                let price = -this.departure(id) * (1.0 - this.weights.meant_for_use);
                count * (this.counted_use(this.me, card) - price).max(0.0)
            })
        };
        let best = cards.into_iter().map(value).sum();
        self.is_appraising = was_appraising;
        best
    }
}
