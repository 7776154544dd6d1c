//! Basic cards and tricks: when they are used, on whom, and to what effect.

use sgs_diagnostic::{Text, text};
use sgs_runtime::program::{CardKind, Limit, TargetPool};

use super::rules::{in_play_phase, limit_words};
use super::shapes::as_told;
use super::{Writer, Written, plain};
use crate::rule_tree::{Aim, RuleKind, RuleTree, Term};

impl Writer {
    pub(super) fn card(&mut self, card: &CardKind, rule_tree: &RuleTree) -> Written<Vec<Text>> {
        self.span = card.span;
        let mut sentences: Vec<Text> =
            rule_tree.aim.as_ref().map(|aim| self.aim(card, aim)).transpose()?.into_iter().collect();
        for rule in &rule_tree.rules {
            self.named.clear();
            let sentence = self.rule(&[as_told(rule)], false)?;
            sentences.push(match (&rule.kind, sentence.zh.split_once('，')) {
                (RuleKind::Reply { .. }, Some((head, rest))) => Text {
                    en: format!("you may use it {}", sentence.en.replacen(", ", ": ", 1)),
                    zh: format!("{head}使用，{rest}"),
                },
                _ => sentence,
            });
        }
        sentences.extend(card.recastable.then(|| plain("it can be recast", "此牌可以重铸")));
        Ok(sentences)
    }

    fn aim(&mut self, card: &CardKind, aim: &Aim) -> Written {
        let span = card.span;
        let kind = self.kind_of_person(&aim.tests, &Term::player("@target", span), aim.pool == TargetPool::Others)?;
        let who = match aim.count {
            _ if aim.pool == TargetPool::User => Text {
                en: kind.en.replace("character", "yourself").replace("who <is>", "if"),
                zh: kind.zh.replace("角色", "你"),
            },
            Some((low, high)) => {
                let count = self.range(&Term::integer(low, span), &Term::integer(high, span))?;
                let kind = if high > 1 { super::english::plural(kind) } else { kind };
                text!("{count} {kind}", "{count}名{kind}"; count, kind)
            }
            None => text!("every {kind}", "所有{kind}"; kind),
        };
        let limit = card.limit.map(|(count, period)| {
            limit_words(&Limit { count, computed: None, period: Some(period), whole_skill: false })
        });
        let when = in_play_phase(&plain("your", ""), &limit.unwrap_or_default());
        let waits = if card.delayed {
            plain(". It waits in the judgement zone until the judgement phase", "，置入判定区，于判定阶段生效")
        } else {
            Text::default()
        };
        let naming = match aim.naming.as_deref() {
            None => Text::default(),
            Some([test]) if test.is("can_target") && test.parts[0].is("@target") => {
                let card = self.names(&test.parts[1])?;
                text!(", and name a character on whom they could use a {card}", "，并指定其使用{card}的一个合法目标"; card)
            }
            Some(_) => return Err(span),
        };
        Ok(
            text!("{when}, use it on {who}{naming}{waits}", "{when}，对{who}使用{naming}{waits}"; when, who, naming, waits),
        )
    }
}
