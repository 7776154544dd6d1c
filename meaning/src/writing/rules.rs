//! Whole rules, as sentences.

use sgs_diagnostic::{Span, Text, text};
use sgs_runtime::program::Limit;

use super::people::{nominative, possessive};
use super::{Writer, Written, commas, joined, or, plain};
use crate::behaviour::{Rule, RuleKind, Step, Term, is_said_by_tag};
use crate::words::{each_period, numeral};

pub(super) fn limit_words(limit: &Limit) -> Text {
    let times = if limit.count == 1 { "once".into() } else { format!("{} times", limit.count) };
    match limit.period {
        Some(period) => Text {
            en: format!("{times} per {}", period.spelling()),
            zh: format!("{}限{}次", each_period(period), numeral(limit.count)),
        },
        None => plain("the next time only", "仅下一次"),
    }
}

/// 出牌阶段限一次.
pub(super) fn in_play_phase(whose: &Text, limit: &Text) -> Text {
    match limit.zh.strip_prefix("每阶段") {
        Some(count) => Text {
            en: format!("{} in {} play phase", limit.en.replace(" per phase", ""), whose.en),
            zh: format!("{}出牌阶段{count}", whose.zh),
        },
        None => commas([limit.clone(), text!("in {whose} play phase", "{whose}出牌阶段"; whose)]),
    }
}

/// Limits that no tag has said already.
fn limits(rule: &Rule) -> impl Iterator<Item = &Limit> {
    rule.limits.iter().filter(|limit| !is_said_by_tag(limit))
}

impl Writer {
    pub(super) fn rules(&mut self, rules: &[Rule], span: Span, [en, zh]: [&str; 2]) -> Written {
        let (mut sentences, named) = (Vec::<Text>::new(), self.named.clone());
        let shared = rules
            .first()
            .filter(|first| rules.iter().any(|rule| rule.span != first.span))
            .and_then(|rule| limits(rule).find(|limit| limit.whole_skill));
        for alternatives in rules.chunk_by(|a, b| a.span == b.span && a.timing().is_some() && b.timing().is_some()) {
            (self.named, self.span) = (named.clone(), alternatives[0].span);
            let sentence = self.rule(alternatives, shared.is_some())?;
            sentences.extend((!sentences.contains(&sentence)).then_some(sentence));
        }
        let all = joined(sentences, en, zh);
        if all.zh.is_empty() {
            return Err(span);
        }
        Ok(joined(shared.map(limit_words).into_iter().chain([all]), " in all: ", "，"))
    }

    /// Rules that differ only in their timing.
    pub(super) fn rule(&mut self, alternatives: &[Rule], shares_limit: bool) -> Written {
        let rule = &alternatives[0];
        let (mut tests, named) = (rule.conditions.clone(), self.named.clone());
        let mut limit = commas(limits(rule).filter(|limit| !(shares_limit && limit.whole_skill)).map(limit_words));
        let (mut actor, mut heads) = (Term::player("self", rule.span), Vec::new());
        self.timing = rule.timing().unwrap_or_default().into();
        match &rule.kind {
            _ if rule.borrowed.is_some() => return Err(rule.span),
            RuleKind::Trigger { .. } | RuleKind::Reply { .. } => {
                let mut rests: Vec<String> = Vec::new();
                for alternative in alternatives.iter().rev() {
                    let per = if let RuleKind::Trigger { per, .. } = &alternative.kind { per.as_ref() } else { None };
                    (tests, self.named) = (alternative.conditions.clone(), named.clone());
                    heads.insert(
                        0,
                        self.trigger(alternative, alternative.timing().unwrap_or_default(), per, &mut tests)?,
                    );
                    rests.push(tests.iter().map(Term::to_string).collect());
                }
                if rests.iter().any(|rest| *rest != rests[0]) {
                    let apart = alternatives.chunks(1).map(|alternative| {
                        self.named.clone_from(&named);
                        self.rule(alternative, shares_limit)
                    });
                    return Ok(joined(apart.collect::<Written<Vec<_>>>()?, ". ", "；"));
                }
                if rule.shared {
                    let named =
                        tests.iter().position(|test| test.is("==") && test.parts[0].is("actor")).ok_or(rule.span)?;
                    actor = tests.remove(named).parts[1].clone();
                }
            }
            RuleKind::Action => {
                let mut whose = plain("your", "");
                if rule.shared {
                    actor = Term::player("actor", rule.span);
                    whose = possessive(&self.audience(Some(&actor), &mut tests)?);
                }
                heads.push(in_play_phase(&whose, &std::mem::take(&mut limit)));
            }
            RuleKind::Conversion { .. } if rule.shared => return Err(rule.span),
            RuleKind::Conversion { .. } | RuleKind::Part(_) => {}
            _ => {
                let holding = self.standing(rule, &mut tests)?;
                return Ok(commas([self.conditions(&tests)?, holding]));
            }
        }
        let (condition, lead, body) = (self.conditions(&tests)?, self.lead(rule, actor)?, self.body(rule)?);
        // Skipping a phase says when it is done.
        let first = rule.steps.iter().find(|step| !matches!(step, Step::Pick { .. }));
        let skips_own = |timing: &str| matches!(first, Some(Step::Do(call)) if call.is("skip") && timing.ends_with(&*call.parts[0].head));
        heads.retain(|_| !(rule.audience() == "self" && rule.timing().is_some_and(skips_own)));
        let sentence = commas([
            limit,
            joined(heads, ", or ", "，或"),
            condition,
            text!("{lead}{body}", "{lead}{body}"; lead, body),
        ]);
        if body.zh.is_empty() {
            Err(rule.span)
        } else {
            Ok(Text { en: sentence.en.replace(". , ", ". "), zh: sentence.zh.replace("。，", "。") })
        }
    }

    /// 你可以改为.
    fn lead(&mut self, rule: &Rule, actor: Term) -> Written {
        (self.subject, self.awaits_verb) = (None, false);
        let replaces = rule.does(&["replace_event"]);
        if !rule.is_at_will() && !replaces {
            return Ok(Text::default());
        }
        let who = nominative(&self.person(&actor)?);
        let may = if rule.is_at_will() { plain("may ", "可以") } else { Text::default() };
        let instead = if replaces { plain("instead ", "改为") } else { Text::default() };
        (self.subject, self.awaits_verb) = (Some(actor), true);
        Ok(text!("{who} {may}{instead}", "{who}{may}{instead}"; who, may, instead))
    }

    fn body(&mut self, rule: &Rule) -> Written {
        let RuleKind::Conversion { materials, names, to_use, to_play, recasts } = &rule.kind else {
            return self.steps(&rule.steps);
        };
        let purposes = [(to_use, "use", "使用"), (to_play, "play", "打出"), (recasts, "recast", "重铸")];
        let (purpose, name) =
            (or(purposes.iter().filter(|row| *row.0).map(|row| plain(row.1, row.2))), self.names(names)?);
        Ok(match materials {
            Some(cards) => {
                let cards = self.cards(cards, self.subject.clone().as_ref())?;
                self.awaits_verb = false;
                commas([
                    text!("{purpose} {cards} as {name}", "将{cards}当{name}{purpose}"; purpose, cards, name),
                    self.steps(&rule.steps)?,
                ])
            }
            None if rule.does(&["supply"]) => {
                let steps = self.steps(&rule.steps)?;
                text!("{steps}, whenever you need to {purpose} a {name}", "于需要{purpose}{name}时{steps}"; steps, purpose, name)
            }
            None => commas([
                self.steps(&rule.steps)?,
                text!("{purpose} a {name} with no card", "视为{purpose}一张{name}"; purpose, name),
            ]),
        })
    }

    pub(super) fn grant(&mut self, scope: &Term, until: Option<&Rule>, rules: &[Rule]) -> Written {
        let is_next_turn = |until: &Rule| {
            until.conditions.is_empty() && until.audience() == "self" && until.timing() == Some("at turn_start")
        };
        let span = match (scope.view(), until) {
            (("scope", [period]), None) => Self::period(period)?,
            (("scope", [period]), Some(until)) if period.name() == Some("game") && is_next_turn(until) => {
                plain("until your next turn starts", "直到你的下回合开始")
            }
            (("event", _), None) if self.timing.ends_with("drawing") => plain("for this draw", "此次"),
            (("event", _), None) if self.timing.contains("targeting") => {
                plain("until that card is done with that target", "直到此牌对该目标结算完毕")
            }
            (("event", _), None) if self.is_about_damage() => {
                plain("until that damage is resolved", "直到此伤害结算完毕")
            }
            _ => return Err(scope.span),
        };
        let outer = (self.timing.clone(), self.named.clone());
        let rules = self.rules(rules, scope.span, [", and ", "，且"])?;
        (self.timing, self.named, self.subject) = (outer.0, outer.1, None);
        let comma = if span.zh.starts_with("直到") || rules.zh.contains('，') { "，" } else { "" };
        Ok(Text { en: format!("{}, {}", span.en, rules.en), zh: format!("{}{comma}{}", span.zh, rules.zh) })
    }
}
