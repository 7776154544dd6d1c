//! Lasting effects. A granted clause is tried on the events and queries that are likely to come while it lasts.

use std::sync::LazyLock;

use sgs_runtime::bot_view::{Listening, Stop};
use sgs_runtime::ids::{CardId, ClauseId, NameId, Seat, Seats};
use sgs_runtime::program::{Clause, ClauseKind, Hook, Names};
use sgs_runtime::value::{Card, Event, Value, Word};
use sgs_runtime::vocabulary::{Base, Query, Record, Timing};
use smallvec::SmallVec;

use super::{Foresight, Path};
use crate::worth;

/// How likely an attack is to be made as foreseen, and a given player to be hurt before long.
const AS_FORESEEN: f32 = 0.7;
const HURT: f32 = 0.45;

/// What each query takes besides the player whom it is about.
static PARAMETERS: LazyLock<Vec<Vec<Base>>> = LazyLock::new(|| {
    Query::ALL.iter().map(|query| query.info().parameters().skip(1).map(|(_, ty)| ty.base).collect()).collect()
});

#[derive(Clone, Copy)]
pub(super) struct Granted<'a> {
    pub clause: &'a Clause,
    pub owner: Seat,
    pub captured: Word,
}

impl Foresight<'_> {
    pub(super) fn grant(&mut self, grant: u32, owner: Seat, captured: Word) -> f32 {
        let program = self.program;
        program.grants[grant as usize].iter().map(|&clause| self.prospect(Listening { clause, owner, captured })).sum()
    }

    /// Of someone's having a clause for a while.
    pub(super) fn prospect(&mut self, listening: Listening) -> f32 {
        let Listening { clause, owner, captured } = listening;
        let granted = Granted { clause: &self.program.clauses[clause], owner, captured };
        match (&granted.clause.kind, granted.clause.hook) {
            (ClauseKind::Expiry, _) => 0.0,
            (_, Hook::Timing(timing)) => self.supposing(|this| this.trigger(granted, timing)),
            (_, Hook::Query(query)) => {
                let usual = self.rule(granted, query);
                self.modifying(listening, query, usual)
            }
            (_, Hook::Action | Hook::Conversion) => self.ability(granted),
            (_, Hook::Has) => self.loan(granted),
        }
    }

    /// An action or a conversion. The bot tries its own on the play phase, and takes any other on trust.
    fn ability(&mut self, granted: Granted) -> f32 {
        let name = match granted.clause.kind {
            _ if granted.owner != self.me => None,
            ClauseKind::Action => Some(NameId(0)),
            ClauseKind::Conversion(Names::One(name)) if self.program.names[name].replies.is_empty() => Some(name),
            _ => None,
        };
        let Some(name) = name else { return 1.5 * worth::CARD * self.toward(granted.owner) };
        let planned = self.plans.len();
        let value = self.supposing(|this| {
            let asking = this.dry.suppose_play(granted.owner);
            let value = this.invoking(granted, asking, name, Path::default());
            this.eagerly(granted, value)
        });
        self.plans.truncate(planned);
        value.max(0.0) + worth::UNKNOWN
    }

    /// A skill that is lent for a while, unless it has been lent already.
    fn loan(&mut self, granted: Granted) -> f32 {
        let borrowers = if granted.clause.shared { self.dry.bot_view().alive() } else { Seats::only(granted.owner) };
        let weigh = |seat: Seat| {
            let arguments = [granted.owner.word(), seat.word(), granted.captured, 0, 0, 0];
            let Stop::Ready(skills) = self.dry.advance(&mut self.dry.start(granted.clause.function, arguments)) else {
                return 0.0;
            };
            let is_new = |&skill: &Word| !self.dry.bot_view().skills(seat).any(|had| had.word() == skill);
            self.dry.items(skills).into_iter().filter(is_new).count() as f32 * 0.2 * worth::SKILL * self.toward(seat)
        };
        borrowers.in_order_from(granted.owner).map(weigh).sum()
    }

    fn trigger(&mut self, granted: Granted, timing: Timing) -> f32 {
        let (info, owner) = (timing.info(), granted.owner);
        let subjects = if granted.clause.focus.is_some() { Seats::only(owner) } else { self.dry.bot_view().alive() };
        match info.record {
            Record::Damage if info.subject != Some(0) => {
                let hurt = |seat| {
                    let damage = self.dry.suppose_damage(Some(self.dry.bot_view().after(seat)), seat, 1, None);
                    HURT * self.fire(granted, damage)
                };
                subjects.in_order_from(owner).map(hurt).sum()
            }
            Record::Use | Record::Targeting | Record::Damage if info.subject == Some(0) => {
                let values = self.attacks(owner).into_iter().map(|(card, target)| {
                    let used = self.dry.suppose_use(owner, card, Seats::only(target), false);
                    let aim = self.dry.suppose_targeting(used, target);
                    self.dry.suppose_sole(aim);
                    match info.record {
                        Record::Use => self.fire(granted, used),
                        Record::Targeting => self.fire(granted, aim),
                        _ => {
                            let damage = self.dry.suppose_damage(Some(owner), target, 1, Some(used));
                            let name = self.name_of(card);
                            let answer = self.card_values.cards[name].answered_by;
                            let dodged = answer.map_or(0.0, |answer| self.chance_of(target, answer, 0));
                            AS_FORESEEN * (1.0 - dodged) * self.fire(granted, damage)
                        }
                    }
                });
                values.fold(0.0, weightier)
            }
            Record::Turn | Record::Phase | Record::Drawing if self.style.unlocking => {
                let values = subjects.in_order_from(owner).map(|subject| {
                    let event = self.dry.suppose_timing(timing, subject, granted.clause.key);
                    self.fire(granted, event)
                });
                values.fold(0.0, weightier)
            }
            Record::Turn | Record::Phase | Record::Drawing | Record::Round => {
                let event = self.dry.suppose_timing(timing, owner, granted.clause.key);
                self.fire(granted, event)
            }
            _ => 3.0 * worth::UNKNOWN * self.toward(owner),
        }
    }

    fn fire(&mut self, Granted { clause, owner, captured }: Granted, event: Event) -> f32 {
        let mut thread = self.dry.start(clause.function, [owner.word(), owner.word(), captured, event.word(), 0, 0]);
        let value = self.trial(&mut thread, Path::default());
        self.preferred(owner, clause.is_at_will().then_some(0.0), value).unwrap_or(0.0)
    }

    /// The harmful cards that a player could use now, each with its likeliest target.
    fn attacks(&mut self, user: Seat) -> SmallVec<[(Card, Seat); 4]> {
        let mut cards = SmallVec::<[Card; 4]>::new();
        if user == self.me && self.holds_fire {
            return SmallVec::new();
        } else if user == self.me {
            cards.extend(self.harmful_cards().into_iter().map(|(id, _)| Card::live(id)));
        }
        if user != self.me || self.dry.might_conjure(user, self.deck.attack) {
            cards.push(Card::named(self.deck.attack));
        }
        let aim = |card| {
            let (card, _) = self.dry.fixed(card);
            let legal = self.dry.legal_targets(user, card, false, true).in_order_from(user);
            let hostility = |seat: &Seat| -self.sign(user) * self.toward(*seat);
            Some((
                card,
                legal.filter(|seat| hostility(seat) > 0.0).max_by(|a, b| hostility(a).total_cmp(&hostility(b)))?,
            ))
        };
        cards.into_iter().filter_map(aim).collect()
    }

    /// A few that the bot holds, each with how many it stands for.
    pub(super) fn harmful_cards(&self) -> SmallVec<[(CardId, f32); 4]> {
        let (mut cards, mut names) = (SmallVec::<[(CardId, f32); 4]>::new(), SmallVec::<[NameId; 4]>::new());
        let is_harmful = |&(id, name): &_| self.card_values.cards[name].lean < -0.5 && !self.dry.is_spent(id);
        for (id, name) in self.dry.bot_view().hand().filter(is_harmful).take(4) {
            match names.iter().position(|&other| other == name && self.style.haste) {
                Some(index) => cards[index].1 += 1.0,
                None => {
                    cards.push((id, 1.0));
                    names.push(name);
                }
            }
        }
        cards
    }

    /// A modifier or a prohibition, for each player whom it would touch.
    fn rule(&mut self, granted: Granted, query: Query) -> f32 {
        let alive = self.dry.bot_view().alive();
        let subjects = if granted.clause.focus == Some(0) { Seats::only(granted.owner) } else { alive };
        let kinds = &PARAMETERS[query as usize];
        let tries = if kinds.contains(&Base::Player) { usize::MAX } else { 1 };
        let weigh = |seat: Seat| {
            let mut others = alive.without(seat).in_order_from(seat).take(tries);
            let value = others.find_map(|other| self.consult(granted, kinds, seat, other));
            value.map_or(0.0, |value| self.benefit(query, &granted.clause.kind, seat, value) * self.toward(seat))
        };
        subjects.in_order_from(granted.owner).map(weigh).sum()
    }

    /// Puts a query about `subject` to a clause, with an attack for any card and `other` for any second player.
    fn consult(&mut self, granted: Granted, kinds: &[Base], subject: Seat, other: Seat) -> Option<Word> {
        let Granted { clause, owner, captured } = granted;
        let mut arguments = [owner.word(), owner.word(), captured, subject.word(), 0, 0];
        let mut skill_at = None;
        for (index, &kind) in (4..).zip(kinds) {
            arguments[index] = if kind == Base::Card { Card::named(self.deck.attack).word() } else { other.word() };
            skill_at = skill_at.or((kind == Base::Skill).then_some(index));
        }
        if clause.focus.is_some_and(|focus| arguments.get(3 + usize::from(focus)) != Some(&owner.word())) {
            return None;
        }
        let skills: SmallVec<[Word; 8]> = match skill_at {
            Some(_) => self.dry.bot_view().skills(subject).map(Value::word).collect(),
            None => SmallVec::from_slice(&[0]),
        };
        skills.into_iter().find_map(|skill| {
            skill_at.into_iter().for_each(|at| arguments[at] = skill);
            let stop = self.dry.advance(&mut self.dry.start(clause.function, arguments));
            if let Stop::Ready(value) = stop { Some(value) } else { None }
        })
    }

    /// What an answer to a query is worth to the player whom it is about.
    fn benefit(&self, query: Query, kind: &ClauseKind, subject: Seat, value: Word) -> f32 {
        let more = match kind {
            ClauseKind::Set if query == Query::Distance => -1.0,
            ClauseKind::Set => f32::from(value > 0) * 4.0 - 2.0,
            _ => value.clamp(-3, 3) as f32,
        };
        let attacks = if subject == self.me { self.attacks_in_hand() } else { 1.0 };
        match query {
            Query::Distance => -0.3 * more,
            Query::AttackRange | Query::InRange | Query::Reach => 0.2 * more * attacks.min(1.0),
            Query::HandLimit | Query::SkillLimit | Query::PickLimit => 0.4 * more,
            Query::UseLimit => 0.9 * more.min((attacks - 1.0).max(0.0)),
            Query::MaxTargets | Query::MoreTargets => {
                1.2 * more.min(1.0) * attacks.min(1.0) * f32::from(self.dry.bot_view().alive().count() > 2)
            }
            Query::Target | Query::Effect => 1.0,
            Query::Use | Query::Play => -0.7 * attacks.min(1.0),
            Query::DrawCount => worth::CARD * more,
            Query::Counting => 0.4,
            Query::AsHand => 0.6 * self.dry.items(value).len().min(3) as f32,
            Query::VisibleCards => 0.1,
            Query::Skill | Query::Answer | Query::Cancel => -0.5,
            Query::Decider if value != subject.word() => -self.weights.turn / 2.0,
            Query::TargetDecider if value != subject.word() => -1.0,
            Query::Dying => worth::hp(1) / 2.0,
            _ => 0.0,
        }
    }

    fn attacks_in_hand(&self) -> f32 {
        self.own_cards(|name| self.program.counts_as(name, self.deck.attack)).count() as f32
    }

    /// Of the attacks beyond the first that these clauses would allow the bot.
    pub(super) fn further_attacks(&mut self, clauses: &[ClauseId]) -> f32 {
        let (program, owner) = (self.program, self.me);
        let limits =
            clauses.iter().map(|&id| &program.clauses[id]).filter(|clause| clause.hook == Hook::Query(Query::UseLimit));
        limits.map(|clause| self.rule(Granted { clause, owner, captured: 0 }, Query::UseLimit)).sum()
    }
}

fn weightier(most: f32, value: f32) -> f32 {
    if value.abs() > most.abs() { value } else { most }
}
