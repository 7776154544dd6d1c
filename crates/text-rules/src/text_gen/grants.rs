//! Rules that last for a while.

use sgs_diagnostic::{Text, text};

use super::{Writer, Written, joined, plain};
use crate::rule_tree::{Rule, Term};

impl Writer {
    pub(super) fn grant(&mut self, scope: &Term, until: Option<&Rule>, rules: &[Rule]) -> Written {
        let mut rules = rules.to_vec();
        // What waits for one moment of the period is dated by that moment.
        self.opening = match &rules[..] {
            [only] if until.is_none() && only.audience() == "self" => {
                self.moment(scope, only.timing().unwrap_or_default())
            }
            _ => None,
        };
        let span = if self.opening.is_some() { Text::default() } else { self.duration(scope, until)? };
        let is_once = rules.len() == 1 && rules[0].limits.pop_if(|limit| limit.period.is_none()).is_some();
        let outer = (self.timing.clone(), self.named.clone(), self.card.clone());
        let said = joined(self.sentences(&rules, false)?, ", and ", "，且");
        (self.timing, self.named, self.card, self.subject) = (outer.0, outer.1, outer.2, None);
        if said.zh.is_empty() {
            return Err(scope.span);
        }
        let next = if is_once { plain("the next time only", "下次") } else { Text::default() };
        let en = joined([span.clone(), next.clone(), said.clone()], ", ", "").en;
        let when = format!("{}{}", if is_once && span.zh == "本局游戏" { "" } else { &span.zh }, next.zh);
        let subject =
            ["当你", "当其", "其"].into_iter().find(|subject| said.zh.starts_with(subject) && rules.len() == 1);
        let zh = match subject {
            _ if span.zh.starts_with("直到") => format!("{}，{}{}", span.zh, next.zh, said.zh),
            Some(subject) => said.zh.replacen(subject, &format!("{subject}{when}"), 1),
            None => when + &said.zh,
        };
        Ok(Text { en, zh })
    }

    fn moment(&self, scope: &Term, timing: &str) -> Option<Text> {
        let is_this_phase =
            |phase: &str| self.timing.ends_with(phase) || self.timing.is_empty() && phase == "play_phase";
        match (scope.parts.first().and_then(Term::name), timing.split_once(' ')?) {
            (Some("turn"), ("at", "turn_end")) => Some(plain("at the end of this turn", "本回合结束时")),
            (Some("phase"), ("after", phase)) if phase.ends_with("_phase") && is_this_phase(phase) => {
                Some(plain("at the end of this phase", "此阶段结束时"))
            }
            (None, ("after", "drawing")) if self.timing.ends_with("drawing") => {
                Some(plain("after that draw", "摸牌后"))
            }
            _ => None,
        }
    }

    fn duration(&mut self, scope: &Term, until: Option<&Rule>) -> Written {
        let is_next_turn = |until: &Rule| {
            until.conditions.is_empty() && until.audience() == "self" && until.timing() == Some("at turn_start")
        };
        Ok(match (scope.view(), until) {
            (("scope", [period]), None) => Self::period(period)?,
            (("scope", [period]), Some(until)) if period.name() == Some("game") && is_next_turn(until) => {
                plain("until your next turn starts", "直到你的下回合开始")
            }
            (("event", _), None) if self.timing.ends_with("drawing") => plain("for this draw", "此次"),
            (("event", _), None) if self.timing.contains("targeting") => {
                let card = self.this_card();
                text!("until {card} is done with that target", "直到{card}对该目标结算完毕"; card)
            }
            (("event", _), None) if self.is_about_damage() => {
                plain("until that damage is resolved", "直到此伤害结算完毕")
            }
            _ => return Err(scope.span),
        })
    }
}
