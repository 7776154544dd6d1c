//! Leaving unsaid whatever a person would: forced choices, and suits that make no difference.

use std::mem::take;

use sgs_runtime::ids::*;
use sgs_runtime::program::script::{Act, CardPattern, Detail, Scenario, StepKind, Verb};
use sgs_runtime::value::Face;
use sgs_runtime::vocabulary::Suit;

use super::stage::Stage;
use super::story;
use super::tidy::{Point, Tidy, act_at, cards_in};

pub fn polished(stage: &Stage, best: Scenario, point: Point) -> Tidy {
    let story = stage.story(stage.program, &best);
    Polisher { stage, point, best, story }.polished()
}

/// Makes only changes after which the scenario passes as it is written, and tells the same story.
struct Polisher<'a> {
    stage: &'a Stage<'a>,
    point: Point<'a>,
    best: Scenario,
    story: Option<Vec<story::Line>>,
}

impl Polisher<'_> {
    fn tried(&self, change: impl FnOnce(&mut Scenario) -> bool) -> Option<Scenario> {
        let mut scenario = self.best.clone();
        change(&mut scenario).then_some(())?;
        let story = self.stage.story(self.stage.program, &scenario)?;
        (Some(story) == self.story && (self.point)(&scenario)).then_some(scenario)
    }

    fn attempt(&mut self, change: impl FnOnce(&mut Scenario) -> bool) -> bool {
        self.tried(change).map(|scenario| self.best = scenario).is_some()
    }

    fn polished(mut self) -> Tidy {
        for index in (0..self.best.steps.len()).rev() {
            let Some(act) = act_at(&mut self.best, index).cloned() else { continue };
            let goes_without_saying = matches!(act.verb, Verb::Choose | Verb::Decline(_))
                && matches!(self.best.steps[index].kind, StepKind::Act(_))
                && self.attempt(|scenario| scenario.steps.drain(index..=index).count() > 0);
            if !goes_without_saying {
                self.polish_act(index, &act);
            }
        }
        let is_plain = (0..self.best.cards.len()).map(|index| self.make_plain(index)).collect();
        Tidy { scenario: self.best, is_plain }
    }

    fn polish_act(&mut self, index: usize, act: &Act) {
        let is_idle = |detail: &Detail| match detail {
            Detail::Done => true,
            Detail::Card(card, _) => card.name == NameId(0),
            _ => false,
        };
        if act.details.iter().any(is_idle) {
            self.attempt(|scenario| {
                let Some(act) = act_at(scenario, index) else { return false };
                act.details.retain(|detail| !is_idle(detail));
                !(act.details.is_empty() && matches!(act.verb, Verb::Choose))
            });
        }
        for place in 0..=act.details.len() {
            self.attempt(|scenario| {
                let Some((card, nth)) = act_at(scenario, index).and_then(|act| cards_in(act).nth(place)) else {
                    return false;
                };
                (take(nth) > 0) | std::mem::replace(card, CardPattern::named(card.name)).suit.is_some()
            });
        }
        self.attempt(|scenario| act_at(scenario, index).is_some_and(|act| take(&mut act.nth) > 0));
        self.attempt(|scenario| match act_at(scenario, index).map(|act| &mut act.verb) {
            Some(Verb::Invoke(_, owner)) => owner.take().is_some(),
            _ => false,
        });
    }

    /// Gives it the face that it would get unasked, if faces make no difference.
    fn make_plain(&mut self, index: usize) -> bool {
        let old = self.best.cards[index].face;
        let usual = CardPattern::named(old.name).face_among(self.stage.program, &self.best.cards[..index]);
        let with = |face: Face| {
            move |scenario: &mut Scenario| {
                scenario.cards[index].face = face;
                true
            }
        };
        let others = Suit::ALL.iter().zip([1, 13, 5, 10]).filter(|(suit, _)| Some(**suit) != old.suit);
        let mut others = others.map(|(&suit, rank)| Face::new(old.name, Some(suit), rank));
        old == Face::default()
            || others.all(|face| self.tried(with(face)).is_some()) && (usual == old || self.attempt(with(usual)))
    }
}
