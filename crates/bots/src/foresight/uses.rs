//! Using and playing cards: on whom, and at what price.

use sgs_runtime::bot_view::{Happening, Need, Scene, Stop};
use sgs_runtime::ids::{CardId, NameId, Seat, Seats};
use sgs_runtime::program::{ClauseKind, Hook};
use sgs_runtime::value::{Card, Event, Face, Value, Word};
use sgs_runtime::vocabulary::{Colour, Timing};
use sgs_runtime::{Answer, Question};
use smallvec::SmallVec;

use super::cards::DELAYED;
use super::{Foresight, HOPELESS, NOTHING, Path, Scores};
use crate::knowledge::rescues;
use crate::worth;

/// The least that an action must promise, so that none is repeated for nothing.
const WORTHWHILE: f32 = 0.04;
/// In the play phase, what loses nothing scores at least this.
pub const COSTLESS: f32 = -WORTHWHILE - 0.0011;

/// What is taken to be lost by a harmful card on a friend.
const FRIENDLY_FIRE: f32 = 4.0;
/// In haste, a harmful card is tried on no more foes than this, once one of them is worth it.
const LIKELIEST: usize = 3;

type Targets = SmallVec<[(Seat, f32); 8]>;

/// What one kind of card would do for a request.
#[derive(Debug, Clone)]
pub struct Plan {
    asking: Event,
    pub name: NameId,
    pub colour: Option<Colour>,
    value: f32,
    /// The best first. Those that are plainly bad are left out.
    targets: Targets,
    recasts: bool,
}

impl Plan {
    /// A score for each answer to the question of the card's targets.
    pub fn aim(&self, question: &Question) -> Scores {
        let score = |&answer| match answer {
            Answer::Seat(seat) => self.targets.iter().find(|target| target.0 == seat).map_or(-9.0, |target| target.1),
            Answer::Recast if self.recasts => -HOPELESS,
            Answer::Recast => -0.01,
            _ => 0.0,
        };
        question.answers.iter().map(score).collect()
    }
}

impl Foresight<'_> {
    pub(super) fn weigh_cards(&mut self, asking: Event, question: &Question) -> Scores {
        let at_will = self.dry.need(asking).at_will;
        if at_will && self.style.haste {
            return self.weigh_agenda(asking, question);
        }
        let mut scores: Scores = question.answers.iter().map(|_| 0.0).collect();
        let mut promised = SmallVec::<[_; 8]>::new();
        for (score, &answer) in scores.iter_mut().zip(&question.answers) {
            let Answer::Card(id) = answer else { continue };
            let (card, Face { name, .. }) = self.dry.fixed(Card::live(id));
            *score = self.supposing(|this| this.declare(asking, card));
            if *score > 0.0 && !promised.iter().any(|&(_, other, _)| other == self.program.root(name)) {
                promised.push((id, self.program.root(name), *score));
            }
            *score = if at_will { self.urgency(*score, name) } else { *score };
        }
        self.weigh_skills(asking, question, &promised, &mut scores);
        scores
    }

    /// `promised` has the cards that the bot is about to use, and their gains. These are not to be paid away cheaply.
    pub(super) fn weigh_skills(
        &mut self,
        asking: Event,
        question: &Question,
        promised: &[(CardId, NameId, f32)],
        scores: &mut Scores,
    ) {
        let at_will = self.dry.need(asking).at_will;
        for (own, value) in self.hand.iter_mut().filter(|_| at_will) {
            *value += promised.iter().find(|(id, ..)| id == own).map_or(0.0, |&(.., gain)| gain);
        }
        for (score, &answer) in scores.iter_mut().zip(&question.answers) {
            let (clause, owner, name) = match answer {
                Answer::Skill { clause, owner } => (clause, owner, NameId(0)),
                Answer::Convert { clause, owner, name } => (clause, owner, name),
                _ => continue,
            };
            let gain = self.invocation(answer, clause, owner, asking, name);
            *score = if at_will { self.urgency(gain, name) } else { gain };
        }
    }

    /// Puts the play phase in order: first what makes ready, and last the attack that can be made only once.
    pub(super) fn urgency(&self, gain: f32, name: NameId) -> f32 {
        match gain - WORTHWHILE {
            gain if gain <= 0.0 => gain - 0.001,
            gain if self.is_attack(name) => gain * 0.05,
            gain if self.program.names[name].slot.is_some() => gain + 1.0,
            gain => gain,
        }
    }

    pub(super) fn is_attack(&self, name: NameId) -> bool {
        self.program.names[name].limit.is_some() && self.card_values.cards[name].lean < 0.0
    }

    pub(super) fn weigh_targets(&mut self, asking: Event, question: &Question) -> Option<Scores> {
        let need = self.dry.need(asking);
        let offered = question
            .answers
            .iter()
            .filter_map(|&answer| if let Answer::Seat(seat) = answer { Some(seat) } else { None });
        let targets = self.weigh_each_target(self.me, need.card?, offered.collect(), false);
        let recasts = targets.first().is_none_or(|best| best.1 <= 0.0) && !question.answers.contains(&Answer::Done);
        Some(Plan { asking, name: NameId(0), colour: None, value: 0.0, targets, recasts }.aim(question))
    }

    pub(super) fn weigh_names(&mut self, used: Event, question: &Question) -> Option<Scores> {
        let aim = self.dry.aims(used).into_iter().find(|&aim| !self.dry.is_named(aim))?;
        let score = |&answer| if let Answer::Seat(seat) = answer { self.naming(aim, seat) } else { 0.0 };
        Some(question.answers.iter().map(score).collect())
    }

    fn naming(&mut self, aim: Event, named: Seat) -> f32 {
        self.supposing(|this| {
            this.dry.suppose_named(aim, named);
            this.targeting(aim)
        })
    }

    /// Of meeting a request with a card, less the cards behind it.
    pub(super) fn declare(&mut self, asking: Event, card: Card) -> f32 {
        let (need, name) = (self.dry.need(asking), self.name_of(card));
        let (cards, set_off) = self.parting_with(card);
        let meant = match need.at_will {
            true if rescues(self.program, &self.program.names[name]) => self.weights.rescue_for_use,
            true => self.weights.meant_for_use,
            false => self.weights.meant_for_answer,
        };
        let usual = self.card_values.cards[name].worth * self.toward(self.view.seat());
        let (price, waived) = (-cards, (-cards).min(usual) * meant);
        let value = self.meeting(asking, card);
        self.dry.suppose_declared(asking, card);
        value - price + waived + set_off
    }

    /// Of meeting a request with a card.
    pub(super) fn meeting(&mut self, asking: Event, card: Card) -> f32 {
        let (card, Face { name, colour, .. }) = self.dry.fixed(card);
        if let Some(plan) =
            self.plans.iter().find(|plan| (plan.asking, plan.name, plan.colour) == (asking, name, colour))
        {
            return plan.value;
        }
        let (need, kind) = (self.dry.need(asking), &self.program.names[name]);
        let mut plan = Plan { asking, name, colour, value: 0.0, targets: Targets::new(), recasts: false };
        if let Some((window, hook)) = need.window {
            plan.value = self.reply(need.player, name, window, hook);
        } else if need.to_use {
            (plan.value, plan.targets) = self.best_use(need, card);
        }
        if need.window.is_some() || !need.to_use {
            plan.value += self.after_answering(need.player, card, need.to_use);
        }
        let fresh_card =
            (worth::CARD - self.weights.meant_for_use * self.card_values.cards[name].worth) * self.toward(need.player);
        if need.at_will && kind.recastable && need.player == self.me && fresh_card > plan.value {
            (plan.value, plan.recasts) = (fresh_card, true);
        }
        if !need.at_will && need.window.is_none() {
            plan.value -= self.supposing(|this| this.sequel(asking));
            plan.value += self.supposing(|this| {
                this.dry.suppose_met(asking, card);
                this.sequel(asking)
            });
        }
        let value = plan.value;
        self.plans.push(plan);
        value
    }

    /// A reply may do nothing by itself and be worth its share of two.
    fn reply(&mut self, player: Seat, name: NameId, window: Event, hook: Hook) -> f32 {
        let program = self.program;
        let Some(clause) =
            program.names[name].replies.iter().map(|&id| &program.clauses[id]).find(|clause| clause.hook == hook)
        else {
            return 0.0;
        };
        let repeats = matches!(clause.kind, ClauseKind::Reply { repeats: true, .. });
        let has_another = self.own_cards(|held| held == name).next().is_some() || self.dry.might_conjure(player, name);
        self.supposing(|this| {
            let mut once = || {
                let mut thread = this.dry.start(clause.function, effect_arguments(player, window));
                this.follow(&mut thread, Path::default()).unwrap_or(0.0)
            };
            let first = once();
            if first == 0.0 && repeats && has_another { 0.7 * once() } else { first }
        })
    }

    fn best_use(&mut self, need: Need, card: Card) -> (f32, Targets) {
        let Some(rule) = self.program.names[self.name_of(card)].targets else { return (0.0, Targets::new()) };
        let (user, is_free) = (need.player, need.targets.is_empty() && rule.count.is_some());
        let pool = match need.targets {
            Seats::NONE => self.dry.legal_targets(user, card, need.any_distance, need.counted),
            chosen => chosen,
        };
        let pool = if is_free { pool.and(need.among) } else { pool };
        let targets = self.weigh_each_target(user, card, pool, is_free && user == self.me);
        let (fewest, most) = rule.count.filter(|_| is_free).unwrap_or((i32::MAX, i32::MAX));
        let sign = self.sign(user);
        let taken = (1..=most).zip(&targets).filter(|&(place, target)| place <= fewest || target.1 * sign > 0.0);
        let seats = taken.clone().map(|(_, target)| target.0);
        let set_off = match targets.first() {
            Some(&(first, _)) if self.is_reacting() => self.after_using(user, card, first, seats.collect()),
            _ => NOTHING,
        };
        let value = taken.map(|(_, target)| target.1).sum::<f32>() + set_off;
        // Only friends can be reached, and they were not tried.
        let spared = if self.style.reactions { -FRIENDLY_FIRE } else { -worth::CARD };
        (if targets.is_empty() && !pool.is_empty() { spared } else { value }, targets)
    }

    /// Of a use that a skill makes, on these targets or on the user's choice.
    pub(super) fn forced_use(&mut self, player: Seat, card: Card, on: Seats, any_distance: bool) -> f32 {
        self.best_use(Need { targets: on, ..free_use(player, any_distance) }, card).0
    }

    /// Of a use in the play phase.
    pub(super) fn counted_use(&mut self, player: Seat, card: Card) -> f32 {
        self.best_use(Need { counted: true, ..free_use(player, false) }, card).0
    }

    /// Of a use that a skill asks for, on one of `among` if there are any.
    pub(super) fn asked_use(&mut self, player: Seat, card: Card, among: Seats, any_distance: bool) -> f32 {
        let among = if among.is_empty() { Seats::ALL } else { among };
        self.best_use(Need { among, ..free_use(player, any_distance) }, card).0
    }

    /// With `hastily`, a harmful card is not tried on friends, unless they might be glad to lose something.
    fn weigh_each_target(&mut self, user: Seat, card: Card, pool: Seats, hastily: bool) -> Targets {
        let name = self.name_of(card);
        let (kind, is_harmful) = (&self.program.names[name], self.card_values.cards[name].lean < -0.5);
        let mut targets = Targets::new();
        self.supposing(|this| {
            let used = this.dry.suppose_use(user, card, pool, false);
            if this.style.reactions {
                this.dry.suppose_laid(card);
            }
            if let Some(before) = kind.before.filter(|_| !kind.delayed) {
                this.follow(&mut this.dry.start(before, effect_arguments(user, used)), Path::default());
            }
            let is_choosy = hastily && is_harmful && this.style.haste && pool.count() as usize > LIKELIEST;
            let mut order: SmallVec<[Seat; 16]> = pool.in_order_from(user).collect();
            if is_choosy {
                order.sort_by(|&a, &b| this.appeal(b).total_cmp(&this.appeal(a)));
            }
            for target in order {
                let has_delayed = || this.dry.bot_view().delayed_tricks(target).next().is_some();
                let is_left_out = match this.toward(target) > 0.0 {
                    true => hastily && is_harmful && !has_delayed(),
                    false => is_choosy && targets.len() >= LIKELIEST && targets.iter().any(|tried| tried.1 > 0.0),
                };
                if !is_left_out {
                    let aim = this.dry.suppose_targeting(used, target);
                    let value = this.aimed(aim, user, card, target) + this.after_targeting(aim, user, target);
                    targets.push((target, value));
                }
            }
        });
        let sign = self.sign(user);
        targets.sort_by(|a, b| (b.1 * sign).total_cmp(&(a.1 * sign)));
        targets
    }

    /// How likely a player is to be the best one to harm.
    fn appeal(&self, seat: Seat) -> f32 {
        -self.stance.toward_life(seat) * (1.0 + 1.0 / self.view.standing(seat).hp.max(1) as f32)
    }

    fn aimed(&mut self, aim: Event, user: Seat, card: Card, target: Seat) -> f32 {
        if self.program.names[self.name_of(card)].targets.is_none_or(|rule| rule.naming.is_none()) {
            return self.targeting(aim);
        }
        let mut best = None;
        let mut nameable = self.dry.nameable(user, card, target);
        if self.style.haste {
            let suits = |seat: &Seat| self.stance.toward_life(*seat) * -self.sign(user);
            nameable = nameable.in_order_from(user).max_by(|a, b| suits(a).total_cmp(&suits(b))).into_iter().collect();
        }
        for named in nameable.in_order_from(user) {
            let value = self.naming(aim, named);
            best = self.preferred(user, best, Some(value));
        }
        best.unwrap_or(0.0)
    }

    /// Of a card's effect on one target, allowing for their answering it.
    pub(super) fn targeting(&mut self, aim: Event) -> f32 {
        let Some(Happening::Targeting { user, card: name, target, stands: true, responses, .. }) =
            self.dry.happening(aim)
        else {
            return 0.0;
        };
        let value = self.effect_of(aim);
        let (Some(answer), Some(responses)) = (self.card_values.cards[name].answered_by, responses) else {
            return value;
        };
        // The answers to a card that is taking effect are being weighed, or are over.
        if value == 0.0 || self.dry.is_open(aim) {
            return value;
        }
        let chance = if target == self.me {
            f32::from(self.own_cards(|held| held == answer).count() as i32 >= responses)
        } else {
            (0..responses.min(3)).map(|gone| self.chance_of(target, answer, gone)).product()
        };
        let set_off = if chance > 0.0 { chance * self.after_cancelling(aim, user, target, answer) } else { NOTHING };
        (1.0 - chance) * value
            - chance
                * responses as f32
                * self.weights.drawn_out
                * self.card_values.cards[answer].worth
                * self.toward(target)
            + set_off
    }

    fn effect_of(&mut self, aim: Event) -> f32 {
        let Some(Happening::Targeting { user, card: name, target, .. }) = self.dry.happening(aim) else { return 0.0 };
        let (used, kind) = (self.dry.use_of(aim), &self.program.names[name]);
        let (card, mut path) = (self.dry.card_of(used), Path::from(Scene { aim: Some(aim), request: None }));
        if let Some((clause, window)) = self.dry.reply_of(used) {
            let mut thread = self.dry.start(self.program.clauses[clause].function, effect_arguments(user, window));
            return self.trial(&mut thread, Path::default()).unwrap_or(0.0);
        }
        if kind.slot.is_some() {
            return self.wearing(target, name);
        }
        if kind.delayed && !self.dry.is_judged(used) {
            let judged = self.dry.suppose_use(target, card, Seats::only(target), true);
            let aim = self.dry.suppose_targeting(judged, target);
            return DELAYED * self.effect_of(aim);
        }
        let Some(effect) = kind.effect.filter(|_| !self.dry.is_immune(target, card, user)) else { return 0.0 };
        path.turn_of = kind.delayed.then_some(target);
        self.trial(&mut self.dry.start(effect, effect_arguments(user, aim)), path).unwrap_or(0.0)
    }

    /// For learning a card: its effect on a target who does not answer it.
    pub fn sample_effect(&mut self, user: Seat, name: NameId, target: Seat) -> f32 {
        let is_delayed = self.program.names[name].delayed;
        let used = self.dry.suppose_use(
            if is_delayed { target } else { user },
            Card::named(name),
            Seats::only(target),
            is_delayed,
        );
        let aim = self.dry.suppose_targeting(used, target);
        if self.program.names[name].slot.is_some() { 0.0 } else { self.effect_of(aim) }
    }

    /// For learning a card: the card that its target, and nobody else, can answer it with.
    pub fn sample_answer(&mut self, user: Seat, name: NameId, target: Seat) -> Option<NameId> {
        let used = self.dry.suppose_use(user, Card::named(name), Seats::only(target), false);
        let aim = self.dry.suppose_targeting(used, target);
        self.program.clauses.iter().find_map(|clause| {
            let ClauseKind::Reply { card, .. } = clause.kind else { return None };
            let mut thread = self.dry.start(clause.function, effect_arguments(target, aim));
            let is_for_targets = clause.hook == Hook::Timing(Timing::Answering) && clause.focus.is_some();
            (is_for_targets && matches!(self.dry.advance(&mut thread), Stop::Ready(_))).then_some(card)
        })
    }
}

fn free_use(player: Seat, any_distance: bool) -> Need {
    let (to_use, targets, among) = (true, Seats::NONE, Seats::ALL);
    Need { player, to_use, at_will: false, window: None, card: None, targets, among, any_distance, counted: false }
}

fn effect_arguments(user: Seat, event: Event) -> [Word; 6] {
    [user.word(), user.word(), 0, event.word(), 0, 0]
}
