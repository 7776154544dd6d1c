//! `expect 乙 was offered 遗计 once`: counting the chances that a seat has had to invoke a skill.

use sgs_diagnostic::{Diagnostic, Text, text};

use super::{Runner, Verdict};
use crate::game::{Answer, Frame, Game, Prompt};
use crate::ids::*;
use crate::program::Clause;
use crate::program::script::{Step, StepKind};
use crate::value::Event;
use crate::vocabulary::{Period, Timing};

/// A timing, a request for a card, or a play phase. It may ask several times while other things are done first.
type Occasion = (Option<Event>, Option<Timing>);

pub(super) struct Tally {
    seat: Seat,
    skill: SkillId,
    count: u32,
    /// Where the skill is on offer, and has been neither taken nor passed up.
    open: Vec<Occasion>,
    /// That of the last question, if it offered the skill.
    last: Option<Occasion>,
}

impl Tally {
    pub fn for_steps(steps: &[Step]) -> Vec<Self> {
        let tally = |step: &Step| match step.kind {
            StepKind::Offered { seat, skill, .. } => Some(Self { seat, skill, count: 0, open: Vec::new(), last: None }),
            _ => None,
        };
        steps.iter().filter_map(tally).collect()
    }

    fn note(&mut self, game: &Game, answered: Option<Answer>) {
        let skill = self.skill;
        let takes_it = |answer: &Answer| match *answer {
            Answer::Skill { clause, .. } | Answer::Convert { clause, .. } => {
                is_of(&game.program.clauses[clause], skill)
            }
            _ => false,
        };
        if answered.is_some_and(|answer| answer == Answer::Pass || takes_it(&answer)) {
            self.open.retain(|&occasion| Some(occasion) != self.last);
        }
        let question = game.question().filter(|question| question.seat == self.seat);
        self.last = question.filter(|question| question.answers.iter().any(takes_it)).map(|_| occasion_of(game));
        if let Some(occasion) = self.last.filter(|occasion| !self.open.contains(occasion)) {
            self.open.push(occasion);
            self.count += 1;
        }
    }
}

pub(super) fn is_of(clause: &Clause, skill: SkillId) -> bool {
    clause.skill == skill || clause.borrowed == Some(skill)
}

fn occasion_of(game: &Game) -> Occasion {
    match game.stack.last() {
        _ if game.question.prompt == Prompt::Act => (Some(game.period(Period::Phase)), None),
        Some(Frame::Timing(frame)) => (Some(frame.event), Some(frame.timing)),
        _ => (game.open_events().next_back(), None),
    }
}

impl Runner<'_> {
    pub(super) fn count_offers(&mut self) {
        let answered = self.game.script.as_mut().and_then(|script| script.answered.take());
        self.offers.iter_mut().for_each(|tally| tally.note(&self.game, answered));
    }

    pub(super) fn check_offers(&self, index: usize, seat: Seat, skill: SkillId, times: u32) -> Verdict {
        let tally = self.offers.iter().find(|tally| (tally.seat, tally.skill) == (seat, skill));
        let (count, span) = (tally.map_or(0, |tally| tally.count), self.scenario.steps[index].span);
        let (program, source) = (self.game.program, self.source(span));
        let name = &program.skills[skill].name;
        let never = if !program.clauses.iter().any(|clause| clause.is_at_will() && is_of(clause, skill)) {
            Some(text!(
                "{name} acts by itself, so nobody is ever asked. Count it in `invocations(this game)`.",
                "“{name}”会自动生效，不会询问任何人。请用 `invocations(this game)` 来数它的次数。"
            ))
        } else if count == 0 && !self.is_at_table(skill) {
            Some(text!(
                "Nobody at the table has that skill. Seat a general who does, or add it with `skills`.",
                "场上没有角色拥有这个技能。请安排拥有它的武将，或用 `skills` 加上它。"
            ))
        } else {
            None
        };
        let error = match never {
            Some(help) if times == 0 => {
                let message = text!("`{source}` could not have failed", "`{source}` 无论如何都不会失败");
                Diagnostic::error("test::vacuous", span, message, help)
            }
            _ if count == times => return Ok(()),
            _ => {
                let (who, situation) = (self.words(|names| names.seat(seat).to_string()), self.situation());
                let (found, wanted) = (how_often(count), how_often(times));
                let message = text!(
                    "{who} was offered {name} {found}, and not {wanted}",
                    "{who}被询问发动“{name}”{found}，而不是{wanted}"; who, found, wanted
                );
                let help = text!("This was checked when: {situation}", "检查时的局面：{situation}"; situation);
                Diagnostic::error("test::expectation", span, message, never.unwrap_or(help))
            }
        };
        Err(Box::new(error))
    }
}

fn how_often(count: u32) -> Text {
    if count == 1 { text!("once", "1次") } else { text!("{count} times", "{count}次") }
}
