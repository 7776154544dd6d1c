//! The steps of a `test`.

use sgs_diagnostic::{Span, text};
use sgs_dsl::ast::{self, Spanned};
use sgs_dsl::canonical;
use sgs_runtime::ids::{Id, Seat, SkillId};
use sgs_runtime::program::script::{Act, Detail, Goal, Happening, Probe, Scenario, Step, StepKind, Verb};
use sgs_runtime::value::{Value, Word};
use sgs_runtime::vocabulary::{Base, Suit};

use super::{Compiler, Usage};
use crate::check::Checker;
use crate::namespace::{Entry, Meaning, Viewpoint};

impl Compiler<'_> {
    pub(super) fn steps(&mut self, scenario: &mut Scenario, steps: &[Spanned<ast::Step>]) {
        self.check_order(steps);
        for step in steps {
            let span = step.span;
            let kind = match &step.value {
                ast::Step::Expect(condition) => {
                    Some(StepKind::Expect(Checker::at_table(self, scenario).assertions(condition)))
                }
                ast::Step::Offered { seat, skill, times } => {
                    let seat = self.seat_named(scenario, seat);
                    let found = seat.zip(self.invokable(scenario, skill, seat));
                    found.map(|(seat, skill)| StepKind::Offered { seat, skill, times: times.unsigned_abs() })
                }
                ast::Step::Order(sides) => {
                    let sides = sides.iter().filter_map(|side| Some((side.span, self.happening(scenario, side)?)));
                    Some(StepKind::Order(sides.collect()))
                }
                ast::Step::Do(block) => Some(StepKind::Do(Checker::at_table(self, scenario).stage("do", block))),
                ast::Step::Stop(seat) => {
                    scenario.asked = seat.as_ref().and_then(|seat| self.seat_named(scenario, seat));
                    Some(StepKind::Stop)
                }
                ast::Step::Act { cannot, .. } => {
                    self.act(scenario, &step.value).map(if *cannot { StepKind::Cannot } else { StepKind::Act })
                }
                ast::Step::Try(acts) => {
                    scenario.probe = Some(Probe { span, tried: self.acts(scenario, acts), goal: Goal::NoTrouble });
                    None
                }
                ast::Step::CannotRepeat(acts) => {
                    if acts.is_empty() {
                        let help =
                            text!("Put the steps of one round of the loop inside it.", "请在里面写出循环一圈的步骤。");
                        self.scenario_error(span, text!("there is nothing to repeat", "没有可以重复的步骤"), help);
                    }
                    let goal = Goal::NoLoop(self.acts(scenario, acts));
                    scenario.probe = Some(Probe { span, goal, ..scenario.probe.take().unwrap_or_default() });
                    None
                }
                ast::Step::TryUntil(skill) => {
                    let goal = self.invokable(scenario, skill, None).map(Goal::Fires).unwrap_or_default();
                    scenario.probe = Some(Probe { span, goal, ..scenario.probe.take().unwrap_or_default() });
                    None
                }
            };
            scenario.steps.extend(kind.map(|kind| Step { span, kind }));
        }
    }

    fn happening(&mut self, scenario: &Scenario, side: &Spanned<ast::Step>) -> Option<Happening> {
        if let ast::Step::Expect(events) = &side.value {
            return Some(Checker::at_table(self, scenario).events(events));
        }
        let Act { seat, verb, nth, details, .. } = self.act(scenario, &side.value)?;
        let target = |detail: &Detail| if let Detail::Seat(seat) = detail { Some(*seat) } else { None };
        let is_deed = matches!(verb, Verb::Use { .. } | Verb::Play { .. } | Verb::Invoke(..))
            && matches!(side.value, ast::Step::Act { cannot: false, .. })
            && nth == 0;
        let targets = details.iter().map(target).collect::<Option<Vec<Seat>>>().filter(|_| is_deed);
        if targets.is_none() {
            self.not_a_happening(side.span);
        }
        Some(Happening::Deed { seat, verb, targets: targets? })
    }

    pub fn not_a_happening(&mut self, span: Span) {
        let message = text!("this cannot come before or after anything", "这不是一件可以比较先后的事");
        let help = text!(
            "Write `甲 invokes 奸雄`, `甲 uses 杀 on 乙`, `甲 plays 闪`, or events such as `deaths(this turn)`.",
            "请写 `甲 invokes 奸雄`、`甲 uses 杀 on 乙`、`甲 plays 闪`，或 `deaths(this turn)` 这样的事件。"
        );
        self.scenario_error(span, message, help);
    }

    /// After a lenient step nobody knows how the table stands, so nothing strict can follow one.
    fn check_order(&mut self, steps: &[Spanned<ast::Step>]) {
        for pair in steps.windows(2) {
            let last = match (&pair[0].value, &pair[1].value) {
                (ast::Step::Try(_), ast::Step::CannotRepeat(_) | ast::Step::TryUntil(_)) => continue,
                (ast::Step::Stop(_), _) => "stop",
                (ast::Step::Try(_), _) => "try",
                (ast::Step::CannotRepeat(_), _) => "cannot repeat",
                (ast::Step::TryUntil(_), _) => "try until",
                _ => continue,
            };
            let message = text!("this step comes after `{last}`", "这一步写在了 `{last}` 之后");
            return self.scenario_error(
                pair[1].span,
                message,
                text!("Make `{last}` the last step.", "请把 `{last}` 写在最后。"),
            );
        }
    }

    fn acts(&mut self, scenario: &Scenario, acts: &[Spanned<ast::Step>]) -> Vec<Act> {
        for act in acts.iter().filter(|act| matches!(act.value, ast::Step::Act { cannot: true, .. })) {
            let message = text!("a step that is only tried cannot be a `cannot`", "只是尝试的步骤里不能写 `cannot`");
            self.scenario_error(act.span, message, text!("Move it before the block.", "请把它移到这一块之前。"));
        }
        acts.iter().filter_map(|act| self.act(scenario, &act.value)).collect()
    }

    fn act(&mut self, scenario: &Scenario, step: &ast::Step) -> Option<Act> {
        let ast::Step::Act { seat, verb, ordinal, details, .. } = step else { return None };
        let seat = self.seat_named(scenario, seat);
        let resolved = self.verb(scenario, verb, seat);
        let nth = ordinal.as_ref().map_or(0, |ordinal| self.nth(ordinal));
        let patient = details.iter().any(|(introducer, _)| *introducer == ast::Introducer::Choosing);
        let resolve = |(introducer, detail): &(ast::Introducer, ast::Detail)| match (
            introducer,
            self.detail(scenario, detail, 0)?,
        ) {
            (ast::Introducer::Naming, Detail::Seat(seat)) => Some(Detail::Named(seat)),
            (_, detail) => Some(detail),
        };
        let details: Vec<Option<Detail>> = details.iter().map(resolve).collect();
        let recast = matches!(**verb, ast::Verb::Recast(..)).then_some(Some(Detail::Recast));
        let details = details.into_iter().chain(recast).collect::<Option<_>>()?;
        Some(Act { seat: seat?, verb: resolved?, nth, patient, details })
    }

    fn nth(&mut self, ordinal: &ast::Ordinal) -> usize {
        self.bounded(ordinal.value, ordinal.span, 1, i32::MAX) as usize - 1
    }

    fn verb(&mut self, scenario: &Scenario, verb: &ast::Verb, actor: Option<Seat>) -> Option<Verb> {
        let mut skill = |path: &Option<ast::Path>| {
            path.as_ref().map_or(Some(None), |path| self.invokable(scenario, path, actor).map(Some))
        };
        Some(match verb {
            ast::Verb::Use(card, via) | ast::Verb::Recast(card, via) => {
                Verb::Use { via: skill(via)?, card: self.card_pattern(scenario, card)? }
            }
            ast::Verb::Play(card, via) => Verb::Play { via: skill(via)?, card: self.card_pattern(scenario, card)? },
            ast::Verb::Decline(name) => Verb::Decline(skill(name)?),
            ast::Verb::Invoke(name, owner) => {
                let owner = owner.as_ref().map_or(Some(None), |owner| self.seat_named(scenario, owner).map(Some));
                Verb::Invoke(self.invokable(scenario, name, owner.flatten().or(actor))?, owner?)
            }
            ast::Verb::Choose => Verb::Choose,
            ast::Verb::Accept => Verb::Accept,
            ast::Verb::EndPlay => Verb::EndPlay,
        })
    }

    /// A skill, or the skill of a card or a mode.
    fn invokable(&mut self, scenario: &Scenario, path: &ast::Path, owner: Option<Seat>) -> Option<SkillId> {
        if let Some(skill) = self.seated_namesake(scenario, path, owner) {
            return Some(skill);
        }
        let from = Viewpoint { pack: scenario.pack, skill: None };
        let is_skill = |meaning| matches!(meaning, Meaning::Constant(Base::Skill, _));
        let has_skill = |meaning| matches!(meaning, Meaning::Constant(Base::Skill | Base::Name, _) | Meaning::Mode(_));
        match self.nearest(path, from, is_skill).or_else(|| self.nearest(path, from, has_skill)) {
            Some(Meaning::Constant(Base::Skill, skill)) => Some(Value::from_word(skill)),
            Some(Meaning::Constant(_, name)) => Some(self.image.names[sgs_runtime::ids::NameId::from_word(name)].skill),
            Some(Meaning::Mode(mode)) => Some(self.image.modes[mode].skill),
            _ => {
                // A test that names its packs may meet a skill that they keep to themselves.
                let mut skills =
                    self.image.skills.entries().filter(|_| scenario.packs.is_some() && path.pack.is_none());
                let hidden =
                    skills.find(|(_, skill)| skill.name == path.name && path.name.starts_with('_')).map(|(id, _)| id);
                drop(skills);
                if hidden.is_none() {
                    self.not_found(path, from, &text!("skill", "技能"), has_skill, Usage::Definition, &[]);
                }
                hidden
            }
        }
    }

    fn detail(&mut self, scenario: &Scenario, detail: &ast::Detail, nth: usize) -> Option<Detail> {
        let word = |label: String, value: Option<(Base, Word)>| Some(Detail::Word { label, value, nth });
        let card = match detail {
            ast::Detail::Nth(detail, ordinal) => {
                let nth = self.nth(ordinal);
                return self.detail(scenario, detail, nth);
            }
            ast::Detail::Label(label) => return word(label.value.clone(), None),
            ast::Detail::Number(number) => return word(number.to_string(), Some((Base::Int, number.word()))),
            ast::Detail::Suit(suit) => {
                return word(Suit::ALL[usize::from(*suit)].spelling().into(), Some((Base::Suit, (*suit).into())));
            }
            ast::Detail::Name(card) if card.face.is_some() => {
                return self.card_pattern(scenario, card).map(|card| Detail::Card(card, nth));
            }
            ast::Detail::Name(card) => card,
        };
        let (name, from) = (&card.name.name, Viewpoint { pack: scenario.pack, skill: None });
        if let Some(seat) = scenario.seats.iter().position(|seat| canonical(&seat.name) == *name) {
            return Some(Detail::Seat(Seat::from_index(seat)));
        }
        let label = self.labels.find(&self.image, &card.name);
        let is_constant = |meaning| matches!(meaning, Meaning::Constant(..));
        let is_standalone_card = |entry: &Entry| {
            matches!(entry.meaning, Meaning::Constant(Base::Name, _)) && self.names.is_last_resort(entry, from)
        };
        if label.is_some() && card.name.pack.is_none() && self.entries(&card.name, from).iter().any(is_standalone_card)
        {
            return word(label?, None);
        }
        match self.nearest(&card.name, from, is_constant) {
            Some(Meaning::Constant(Base::Name, _)) => {
                self.card_pattern(scenario, card).map(|card| Detail::Card(card, nth))
            }
            Some(Meaning::Constant(base, value)) => {
                word(label.unwrap_or_else(|| card.name.written().to_string()), Some((base, value)))
            }
            _ if name == "unseen" => Some(Detail::Unseen),
            _ if name == "done" => Some(Detail::Done),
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
                    Usage::Definition,
                    &nearby,
                );
                None
            }
        }
    }
}
