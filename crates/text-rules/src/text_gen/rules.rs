//! Whole rules, as sentences.

use sgs_diagnostic::{Text, text};
use sgs_runtime::program::Limit;

use super::heads::own_time;
use super::merging::{listed, with_one_body, with_one_effect, with_one_verb};
use super::people::{nominative, possessive};
use super::shapes::as_told;
use super::{Writer, Written, commas, joined, or, plain};
use crate::rule_tree::{Rule, RuleKind, RuleTree, Step, Term, is_said_by_tag};
use crate::words::{each_period, numeral, this_period};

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

fn purposes(to_use: bool, to_play: bool, recasts: bool) -> Text {
    let all = [(to_use, "use", "使用"), (to_play, "play", "打出"), (recasts, "recast", "重铸")];
    or(all.iter().filter(|row| row.0).map(|row| plain(row.1, row.2)))
}

/// When someone may call the whole thing off, and who.
fn veto_of(step: &Step) -> Option<(&Term, &Term)> {
    let Step::If { test, then, otherwise } = step else { return None };
    let [Step::Menu { chooser, optional: true, options, otherwise: declined }] = &then[..] else { return None };
    let only_stops = matches!(&options[..], [only] if matches!(only.steps[..], [Step::Stop]));
    (only_stops && otherwise.is_empty() && declined.is_empty()).then_some((test, chooser))
}

/// Limits that no tag has said already, nor a card's aim.
fn limits(rule: &Rule) -> impl Iterator<Item = &Limit> {
    rule.limits.iter().filter(|limit| !is_said_by_tag(limit) && !matches!(rule.kind, RuleKind::Part(_)))
}

impl Writer {
    pub(super) fn skill(&mut self, rule_tree: &RuleTree) -> Written<Vec<Text>> {
        let (borrowed, own): (Vec<Rule>, Vec<Rule>) =
            rule_tree.rules.iter().cloned().partition(|rule| rule.borrowed.is_some());
        // A quiet follow-up is outside the limit that the others share.
        let is_limited = |rule: &Rule| limits(rule).any(|limit| limit.whole_skill);
        let has_limit = own.iter().any(is_limited);
        let (own, free): (Vec<Rule>, Vec<Rule>) = own.into_iter().partition(|rule| !has_limit || is_limited(rule));
        let is_several = rule_tree.rules.iter().any(|rule| rule.span != rule_tree.rules[0].span);
        let shared = own
            .first()
            .filter(|_| is_several)
            .and_then(|rule| limits(rule).find(|limit| limit.whole_skill))
            .map(limit_words);
        let are_actions =
            own.iter().all(|rule| matches!(rule.kind, RuleKind::Action) && !rule.shared && limits(rule).count() == 1);
        let mut sentences = self.loans(&borrowed, rule_tree)?;
        match shared {
            None => sentences.extend(self.sentences(&own, false)?),
            Some(limit) if are_actions && borrowed.is_empty() => {
                let mut each = Vec::new();
                for rule in own.chunks(1) {
                    self.opening = Some(Text::default());
                    each.extend(self.sentences(rule, true)?);
                }
                let either = with_one_effect(&each).unwrap_or_else(|| {
                    let has_sides = each.iter().all(|side| side.zh.starts_with(['阳', '阴']));
                    if has_sides { joined(each, "; ", "；") } else { joined(each, "; or ", "；或") }
                });
                sentences.push(commas([in_play_phase(&plain("your", ""), &limit), either]));
            }
            Some(limit) => {
                sentences.extend(self.sentences(&own, true)?);
                sentences = vec![match with_one_body(&sentences) {
                    Some(one) => commas([limit, one]),
                    None => {
                        let in_all = Text { zh: limit.zh.replace('限', "合计限"), ..limit };
                        joined([in_all, joined(sentences, "; ", "；")], " in all: ", "，")
                    }
                }];
            }
        }
        sentences.extend(self.sentences(&free, false)?);
        if sentences.is_empty() { Err(rule_tree.skill.span) } else { Ok(sentences) }
    }

    /// 你可以移去1枚“忍”标记，发动“鬼才”或“放逐”.
    fn loans(&mut self, borrowed: &[Rule], rule_tree: &RuleTree) -> Written<Vec<Text>> {
        let mut loans: Vec<(Text, Vec<Text>)> = Vec::new();
        for rule in borrowed {
            let price: Vec<Step> = rule
                .steps
                .iter()
                .filter(|step| step.span().is_some_and(|span| !rule_tree.lent.contains(&span)))
                .cloned()
                .collect();
            (self.named, self.subject, self.awaits_verb) = (Vec::new(), Some(Term::player("self", rule.span)), true);
            let price = self.steps(&price)?;
            let (price, name) = (
                Text { en: price.en.replace(", then ", " and "), zh: price.zh.replace("，然后", "，") },
                rule.borrowed.as_deref().unwrap_or_default(),
            );
            let name = text!("“{name}”", "“{name}”");
            match loans.iter_mut().find(|(same, _)| *same == price) {
                Some((_, names)) => names.extend((!names.contains(&name)).then_some(name)),
                None => loans.push((price, vec![name])),
            }
        }
        self.named.clear();
        let sentence = |(price, names): (Text, Vec<Text>)| {
            let names = listed(names, " or ", "或");
            let deal = joined([price, text!("invoke {names}", "发动{names}"; names)], " to ", "，");
            text!("you may {deal}", "你可以{deal}"; deal)
        };
        Ok(loans.into_iter().map(sentence).collect())
    }

    pub(super) fn sentences(&mut self, rules: &[Rule], shares_limit: bool) -> Written<Vec<Text>> {
        let (mut sentences, named) = (Vec::<Text>::new(), self.named.clone());
        let rules: Vec<Rule> = rules.iter().map(as_told).collect();
        for clause in rules.chunk_by(|a, b| a.span == b.span) {
            let mut said = Vec::new();
            for alternatives in clause.chunk_by(|a, b| a.timing().is_some() && b.timing().is_some()) {
                (self.named, self.span) = (named.clone(), alternatives[0].span);
                said.push(self.rule(alternatives, shares_limit)?);
            }
            // Only what is forbidden can share its verbs: 不能使用或打出.
            let merged = with_one_verb(&said).filter(|_| matches!(clause[0].kind, RuleKind::Prohibition { .. }));
            for sentence in merged.map_or(said, |merged| vec![merged]) {
                sentences.extend((!sentences.contains(&sentence)).then_some(sentence));
            }
        }
        Ok(sentences)
    }

    /// Rules that differ only in their timing.
    pub(super) fn rule(&mut self, alternatives: &[Rule], shares_limit: bool) -> Written {
        let rule = &alternatives[0];
        self.begin(rule);
        let (mut tests, named) = (rule.conditions.clone(), self.named.clone());
        let mut limit: Vec<Text> =
            limits(rule).filter(|limit| !(shares_limit && limit.whole_skill)).map(limit_words).collect();
        for test in rule.conditions.iter().filter(|test| test.is("limit")) {
            let (count, period) = (self.count(&test.parts[0])?, &test.parts[1].head);
            let each = this_period(period).replace('本', "每");
            limit.push(text!("{count} times per {period}", "{each}限{count}次"; count));
        }
        let mut limit = commas(limit);
        let (mut actor, mut heads) = (Term::player("self", rule.span), Vec::new());
        let opening = self.opening.take();
        let is_pinned = |test: &&Term| test.is("==") && Some(&test.parts[0]) == rule.subject.as_ref();
        let subject = rule.conditions.iter().find(is_pinned).map(|test| &test.parts[1]).or(rule.subject.as_ref());
        self.drawer = subject.filter(|_| self.timing.ends_with("drawing")).cloned();
        match &rule.kind {
            RuleKind::Trigger { .. } | RuleKind::Action if opening.is_some() => heads.extend(opening),
            RuleKind::Trigger { .. } | RuleKind::Reply { .. } => {
                let mut rests: Vec<String> = Vec::new();
                for alternative in alternatives.iter().rev() {
                    let per = if let RuleKind::Trigger { per, .. } = &alternative.kind { per.as_ref() } else { None };
                    (tests, self.named) = (alternative.conditions.clone(), named.clone());
                    self.begin(alternative);
                    heads.insert(
                        0,
                        self.trigger(alternative, alternative.timing().unwrap_or_default(), per, &mut tests)?,
                    );
                    let terms = alternative.steps.iter().flat_map(Step::all_terms);
                    rests.push(tests.iter().chain(terms).map(Term::to_string).collect());
                }
                if rests.iter().any(|rest| *rest != rests[0]) {
                    let apart = alternatives.chunks(1).map(|alternative| {
                        self.named.clone_from(&named);
                        let conditions =
                            alternative[0].conditions.iter().filter(|test| !test.is("limit")).cloned().collect();
                        self.rule(&[Rule { limits: Vec::new(), conditions, ..alternative[0].clone() }], shares_limit)
                    });
                    return Ok(commas([limit, joined(apart.collect::<Written<Vec<_>>>()?, "; ", "；")]));
                }
                if rule.shared {
                    actor = self.invoker(rule, &mut tests)?;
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
            RuleKind::Conversion { materials: None, names, to_use, to_play, .. }
                if !rule.steps.is_empty() && !rule.shared =>
            {
                let (purpose, name) = (purposes(*to_use, *to_play, false), self.names(names)?);
                heads.push(text!("when you need to {purpose} a {name}", "当你需要{purpose}{name}时"; purpose, name));
            }
            RuleKind::Conversion { .. } => {
                heads.push(own_time(&mut tests).unwrap_or_default());
                if rule.shared {
                    actor = self.invoker(rule, &mut tests)?;
                }
            }
            RuleKind::Part(_) => {}
            _ => {
                let (time, holding) = (own_time(&mut tests).unwrap_or_default(), self.standing(rule, &mut tests)?);
                return Ok(commas([time, self.conditions(&tests)?, holding]));
            }
        }
        tests.retain(|test| !test.is("limit"));
        let is_side = |test: &Term| {
            (test.is("yang") || test.is("yin")) && test.parts[0].is("self") && test.parts[1].name() == Some(&self.name)
        };
        let side = tests
            .iter()
            .position(is_side)
            .map(|at| if tests.remove(at).is("yang") { plain("yang: ", "阳：") } else { plain("yin: ", "阴：") });
        let veto = rule.steps.first().and_then(veto_of);
        let (condition, lead) = (self.conditions(&tests)?, self.lead(rule, actor)?);
        self.aliases.clear();
        let mut body = self.body(rule, &rule.steps[usize::from(veto.is_some())..])?;
        if let Some((test, who)) = veto {
            let (condition, who) = (self.conditions(std::slice::from_ref(test))?, nominative(&self.person(who)?));
            body = text!("{body}. {condition}, {who} may refuse", "{body}。{condition}，{who}可以拒绝"; body, condition, who);
        }
        // Skipping a phase says when it is done.
        let first = rule.steps.iter().find(|step| !matches!(step, Step::Pick { .. }));
        let skips_own = |timing: &str| matches!(first, Some(Step::Do(call)) if call.is("skip") && call.contains(&|phase| phase.name().is_some_and(|phase| timing.ends_with(phase))));
        heads.retain(|_| !(rule.audience() == "self" && rule.timing().is_some_and(skips_own)));
        let are_phases = heads.iter().all(|head| !head.zh.contains(['当', '，', '的']));
        let head = with_one_verb(&heads)
            .unwrap_or_else(|| if are_phases { or(heads) } else { joined(heads, ", or ", "，或") });
        let offer = commas([condition, text!("{lead}{body}", "{lead}{body}"; lead, body)]);
        let sentence = commas([limit, head, joined(side.into_iter().chain([offer]), "", "")]);
        if body.zh.is_empty() { Err(rule.span) } else { Ok(sentence) }
    }

    /// Who may invoke a rule that is offered to others. The tests of them are taken out.
    fn invoker(&mut self, rule: &Rule, tests: &mut Vec<Term>) -> Written<Term> {
        let actor = Term::player("actor", rule.span);
        if let Some(at) = tests.iter().position(|test| test.is("==") && test.parts[0] == actor) {
            return Ok(tests.remove(at).parts[1].clone());
        }
        let own: Vec<Term> = tests.extract_if(.., |test| test.contains(&|part| *part == actor)).collect();
        let kind = self.kind_of_person(&own, &actor, false)?;
        self.aliases.push((actor.clone(), text!("each {kind}", "每名{kind}"; kind)));
        self.named.push(actor.clone());
        Ok(actor)
    }

    /// 你可以改为.
    fn lead(&mut self, rule: &Rule, actor: Term) -> Written {
        (self.subject, self.awaits_verb, self.has_offered) = (None, false, rule.is_at_will() && actor.is("self"));
        let replaces = rule.does(&["replace_event"]);
        if !rule.is_at_will() && !replaces {
            return Ok(Text::default());
        }
        let who = nominative(&self.person(&actor)?);
        let may = if rule.is_at_will() { plain("may ", "可以") } else { Text::default() };
        let instead = if replaces { plain("instead ", "改为") } else { Text::default() };
        (self.subject, self.awaits_verb, self.filler) = (Some(actor), true, plain("do this:", "执行以下效果："));
        Ok(text!("{who} {may}{instead}", "{who}{may}{instead}"; who, may, instead))
    }

    fn body(&mut self, rule: &Rule, steps: &[Step]) -> Written {
        let RuleKind::Conversion { materials, names, to_use, to_play, recasts } = &rule.kind else {
            // A delayed trick that is still there afterwards has had no effect.
            let is_unspent = |step: &Step| matches!(step, Step::Require(test) if test.is("is") && test.parts[1].name() == Some("processing_area"));
            let unspent = (matches!(rule.kind, RuleKind::Part("after")) && steps.iter().any(is_unspent))
                .then(|| plain("if it was not put in the discard pile", "若此牌未置入弃牌堆"));
            return Ok(commas(unspent.into_iter().chain([self.steps(steps)?])));
        };
        let (purpose, name) = (purposes(*to_use, *to_play, *recasts), self.names(names)?);
        Ok(match materials {
            Some(cards) => {
                let cards = self.cards(cards, self.subject.clone().as_ref())?;
                self.awaits_verb = false;
                commas([
                    text!("{purpose} {cards} as {name}", "将{cards}当{name}{purpose}"; purpose, cards, name),
                    self.steps(&rule.steps)?,
                ])
            }
            None if rule.does(&["supply"]) => self.steps(steps)?,
            None => joined(
                [
                    self.steps(steps)?,
                    text!("{purpose} a {name} with no card", "视为{purpose}一张{name}"; purpose, name),
                ],
                " and ",
                "，",
            ),
        })
    }
}
