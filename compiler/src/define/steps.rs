//! The steps of a `test`.

use sgs_diagnostic::text;
use sgs_dsl::ast::{self, Spanned};
use sgs_dsl::canonical;
use sgs_runtime::ids::{Id, Seat, SkillId};
use sgs_runtime::program::script::{Act, Detail, Scenario, Step, StepKind, Verb};
use sgs_runtime::value::{Value, Word};
use sgs_runtime::vocabulary::{Base, Suit};

use super::Compiler;
use crate::check::Checker;
use crate::namespace::{Meaning, Viewpoint};

impl Compiler<'_> {
    pub(super) fn step(&mut self, scenario: &Scenario, step: &Spanned<ast::Step>) -> Option<Step> {
        let kind = match &step.value {
            ast::Step::Expect(condition) => StepKind::Expect(Checker::at_table(self, scenario).assertions(condition)),
            ast::Step::Do(block) => StepKind::Do(Checker::at_table(self, scenario).stage("do", block)),
            ast::Step::Stop => StepKind::Stop,
            ast::Step::Act { seat, cannot, verb, details } => {
                let (seat, resolved) = (self.seat_named(scenario, seat), self.verb(scenario, verb));
                let patient = details.iter().any(|(introducer, _)| *introducer == ast::Introducer::Choosing);
                let resolve = |(introducer, detail): &(ast::Introducer, ast::Detail)| match (
                    introducer,
                    self.detail(scenario, detail)?,
                ) {
                    (ast::Introducer::Naming, Detail::Seat(seat)) => Some(Detail::Named(seat)),
                    (_, detail) => Some(detail),
                };
                let details: Vec<Option<Detail>> = details.iter().map(resolve).collect();
                let recast = matches!(**verb, ast::Verb::Recast(..)).then_some(Some(Detail::Recast));
                let act = Act {
                    seat: seat?,
                    verb: resolved?,
                    patient,
                    details: details.into_iter().chain(recast).collect::<Option<_>>()?,
                };
                if *cannot { StepKind::Cannot(act) } else { StepKind::Act(act) }
            }
        };
        Some(Step { span: step.span, kind })
    }

    fn verb(&mut self, scenario: &Scenario, verb: &ast::Verb) -> Option<Verb> {
        let mut skill = |path: &Option<ast::Path>| {
            path.as_ref().map_or(Some(None), |path| self.invokable(scenario, path).map(Some))
        };
        Some(match verb {
            ast::Verb::Use(card, via) | ast::Verb::Recast(card, via) => {
                Verb::Use { via: skill(via)?, card: self.card_pattern(scenario, card)? }
            }
            ast::Verb::Play(card, via) => Verb::Play { via: skill(via)?, card: self.card_pattern(scenario, card)? },
            ast::Verb::Decline(name) => Verb::Decline(skill(name)?),
            ast::Verb::Invoke(name, owner) => {
                let owner = owner.as_ref().map_or(Some(None), |owner| self.seat_named(scenario, owner).map(Some));
                Verb::Invoke(self.invokable(scenario, name)?, owner?)
            }
            ast::Verb::Choose => Verb::Choose,
            ast::Verb::Accept => Verb::Accept,
            ast::Verb::EndPlay => Verb::EndPlay,
        })
    }

    /// A skill, or the skill of a card or a mode.
    fn invokable(&mut self, scenario: &Scenario, path: &ast::Path) -> Option<SkillId> {
        let from = Viewpoint { pack: scenario.pack, skill: None };
        let is_skill = |meaning| matches!(meaning, Meaning::Constant(Base::Skill, _));
        let has_skill = |meaning| matches!(meaning, Meaning::Constant(Base::Skill | Base::Name, _) | Meaning::Mode(_));
        match self.nearest(path, from, is_skill).or_else(|| self.nearest(path, from, has_skill)) {
            Some(Meaning::Constant(Base::Skill, skill)) => Some(Value::from_word(skill)),
            Some(Meaning::Constant(_, name)) => Some(self.image.names[sgs_runtime::ids::NameId::from_word(name)].skill),
            Some(Meaning::Mode(mode)) => Some(self.image.modes[mode].skill),
            _ => {
                self.not_found(path, from, &text!("skill", "技能"), has_skill, &[]);
                None
            }
        }
    }

    fn detail(&mut self, scenario: &Scenario, detail: &ast::Detail) -> Option<Detail> {
        let word = |label: String, value: Option<(Base, Word)>| Some(Detail::Word { label, value });
        let card = match detail {
            ast::Detail::Label(label) => return word(label.value.clone(), None),
            ast::Detail::Number(number) => return word(number.to_string(), Some((Base::Int, number.word()))),
            ast::Detail::Suit(suit) => {
                return word(Suit::ALL[usize::from(*suit)].spelling().into(), Some((Base::Suit, (*suit).into())));
            }
            ast::Detail::Name(card) if card.face.is_some() => {
                return self.card_pattern(scenario, card).map(Detail::Card);
            }
            ast::Detail::Name(card) => card,
        };
        let (name, from) = (&card.name.name, Viewpoint { pack: scenario.pack, skill: None });
        if let Some(seat) = scenario.seats.iter().position(|seat| canonical(&seat.name) == *name) {
            return Some(Detail::Seat(Seat::from_index(seat)));
        }
        let labels = || self.image.menus.iter().flat_map(|menu| &menu.labels);
        let label = labels()
            .find(|label| *label == card.name.written())
            .or_else(|| labels().find(|label| canonical(label) == *name))
            .cloned();
        let is_constant = |meaning| matches!(meaning, Meaning::Constant(..));
        match self.nearest(&card.name, from, is_constant) {
            Some(Meaning::Constant(Base::Name, _)) => self.card_pattern(scenario, card).map(Detail::Card),
            Some(Meaning::Constant(base, value)) => {
                word(label.unwrap_or_else(|| card.name.written().to_string()), Some((base, value)))
            }
            _ if name == "unseen" => Some(Detail::Unseen),
            _ if label.is_some() => word(label?, None),
            _ => {
                let labels: Vec<String> = self.image.menus.iter().flat_map(|menu| menu.labels.clone()).collect();
                let nearby: Vec<&str> =
                    scenario.seats.iter().map(|seat| &seat.name).chain(&labels).map(String::as_str).collect();
                self.not_found(
                    &card.name,
                    from,
                    &text!("seat, card or option", "座位、牌或选项"),
                    is_constant,
                    &nearby,
                );
                None
            }
        }
    }
}
