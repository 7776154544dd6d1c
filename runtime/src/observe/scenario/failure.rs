//! Saying why a scenario failed: which step, what was being asked, and what the legal answers were.

use sgs_diagnostic::{Diagnostic, Span, Text, text};

use super::matching::{self, Following, Reply};
use super::{Runner, Wording};
use crate::game::{Answer, Outcome, Prompt, Question, Status};
use crate::ids::Seat;
use crate::program::script::{Act, Detail, StepKind, Verb};
use crate::trace::Names;
use crate::value::Face;

/// Ties a runtime error to the step that led to it.
pub(super) fn stopped(mut error: Diagnostic, step: Span) -> Diagnostic {
    match error.span {
        Some(span) if span != step && error.code != "test::unscripted_deck" => {
            error.with_related(step, text!("during this step", "发生在这一步"))
        }
        _ => {
            error.span = Some(step);
            error
        }
    }
}

impl Runner<'_> {
    pub(super) fn impossible_step(&self, index: usize) -> Box<Diagnostic> {
        let step = &self.scenario.steps[index];
        let source = self.source(step.span);
        if let Some(error) = self.misworded(index) {
            return error;
        }
        let mut help = self.situation();
        let seat = if let StepKind::Act(act) = &step.kind { Some(act.seat) } else { None };
        for question in self.declined.iter().filter(|question| Some(question.seat) == seat) {
            let earlier = self.describe(question);
            help = text!("{help}\nDeclined on the way: {earlier}", "{help}\n此前已默认放弃：{earlier}"; help, earlier);
        }
        if self.game.question().is_some_and(|question| Some(question.seat) != seat) {
            let current = self.words(|names| names.seat(self.game.question.seat).to_string());
            help = text!(
                "{help}\nIf this step belongs later in the game, write `{current} ends play` before it.",
                "{help}\n如果这一步应发生在之后，请先写 `{current} ends play`。"; help, current
            );
        }
        if let StepKind::Act(act) = &step.kind
            && let Some(lead) = self.lead(act)
        {
            help = text!("{lead}\n{help}", "{lead}\n{help}"; lead, help);
        }
        let message = text!("the step `{source}` was never possible", "步骤 `{source}` 一直没有机会执行");
        Box::new(Diagnostic::error("test::impossible_step", step.span, message, help))
    }

    /// The likeliest cause of an impossible step, or how to find it.
    fn lead(&self, act: &Act) -> Option<Text> {
        match act.verb {
            Verb::Invoke(skill, _) | Verb::Use { via: Some(skill), .. } | Verb::Play { via: Some(skill), .. } => {
                let skill = &self.game.program.skills[skill].name;
                Some(text!(
                    "To see what stopped it, run `sgs trace --why {skill}` with `--test` and this test's name.",
                    "想知道是什么拦住了它，请运行 `sgs trace --why {skill}`，并用 `--test` 写明这个测试的名字。"
                ))
            }
            Verb::Use { card, .. } | Verb::Play { card, .. } => {
                let board = &self.game.board;
                let holds = board.players[act.seat].hand.iter().any(|&id| card.matches(board.cards[id].printed));
                let who = self.words(|names| names.seat(act.seat).to_string());
                (!holds).then(|| text!("{who} has no such card in hand.", "{who}的手牌里没有这张牌。"; who))
            }
            _ => None,
        }
    }

    /// A step that could not have worked as it is written, whatever the table.
    fn misworded(&self, index: usize) -> Option<Box<Diagnostic>> {
        let (step, program) = (self.scenario.steps.get(index)?, self.game.program);
        let StepKind::Act(act) = &step.kind else { return None };
        let was_asked = |name, use_it| {
            let asks = |question: &Question| {
                question.seat == act.seat
                    && question.prompt == Prompt::Card { wanted: program.root(name), to_use: use_it }
            };
            self.declined.iter().any(asks)
        };
        let help = match act.verb {
            Verb::Play { card, .. } if was_asked(card.name, true) => {
                text!("Here the card is used (使用): write `uses`.", "这里是使用，请写 `uses`。")
            }
            Verb::Use { card, .. } if was_asked(card.name, false) => {
                text!("Here the card is played (打出): write `plays`.", "这里是打出，请写 `plays`。")
            }
            Verb::Invoke(skill, _)
                if !program
                    .clauses
                    .iter()
                    .any(|clause| clause.is_at_will() && (clause.skill == skill || clause.borrowed == Some(skill))) =>
            {
                text!(
                    "That skill acts by itself. Delete this step, and script only its choices.",
                    "这个技能会自动生效。请删掉这一步，只写它要求的选择。"
                )
            }
            _ => return None,
        };
        let (source, situation) = (self.source(step.span), self.situation());
        let message = text!("the step `{source}` was never possible", "步骤 `{source}` 一直没有机会执行");
        Some(Box::new(Diagnostic::error(
            "test::impossible_step",
            step.span,
            message,
            text!("{help}\n{situation}", "{help}\n{situation}"; help, situation),
        )))
    }

    pub(super) fn unused_detail(&self, index: usize, following: &Following) -> Box<Diagnostic> {
        let span = self.scenario.steps[index].span;
        let source = self.source(span);
        let left =
            self.words(|names| names.lang.join(following.details.iter().map(|detail| detail_text(names, detail))));
        let message =
            text!("the step `{source}` could not go on to {left}", "步骤 `{source}` 无法继续选择{left}"; left);
        Box::new(Diagnostic::error("test::illegal_answer", span, message, self.situation()))
    }

    pub(super) fn unscripted_choice(&self, upcoming: usize) -> Box<Diagnostic> {
        if let Some(error) = self.misworded(upcoming) {
            return error;
        }
        let steps = &self.scenario.steps;
        let span = steps.get(upcoming).or(steps[..self.next].last()).map_or(self.scenario.span, |step| step.span);
        let (who, situation) = (self.words(|names| names.seat(self.game.question.seat).to_string()), self.situation());
        let message =
            text!("{who} has to choose, and the script does not say what", "{who}必须做出选择，而脚本没有写明"; who);
        let help = text!(
            "{situation}\nAdd a step such as `{who} chooses …`.",
            "{situation}\n请加上一步，如 `{who} chooses …`。"; situation, who
        );
        Box::new(Diagnostic::error("test::unscripted_choice", span, message, help))
    }

    pub(super) fn not_asked(&self, index: usize, seat: Seat) -> Box<Diagnostic> {
        let who = self.words(|names| names.seat(seat).to_string());
        let message = text!("the next choice was not {who}'s", "下一个要做选择的不是{who}"; who);
        Box::new(Diagnostic::error("test::not_asked", self.scenario.steps[index].span, message, self.situation()))
    }

    pub(super) fn possible_after_all(
        &self,
        index: usize,
        act: &Act,
        opening: Reply,
        unsaid: &[Answer],
    ) -> Box<Diagnostic> {
        let span = self.scenario.steps[index].span;
        let source = self.source(span);
        let (seats, mut course) = (self.seat_names(), Vec::new());
        let _ = matching::try_out(&self.game, act, opening, unsaid, |game, answer| {
            if game.question.seat == act.seat {
                course.push(Wording { game, seats: &seats }.answer(&game.question, answer));
            }
        });
        let course = Text::build(|lang| {
            Vec::from_iter(course.iter().map(|step| format!("`{}`", step.get(lang))))
                .join(lang.pick(", then ", "，然后 "))
        });
        let message =
            text!("`{source}` is not so: it was possible, by {course}", "`{source}` 不成立：可以 {course}"; course);
        Box::new(Diagnostic::error("test::possible", span, message, self.situation()))
    }

    pub(super) fn vacuous(&self, index: usize, act: &Act) -> Box<Diagnostic> {
        let span = self.scenario.steps[index].span;
        let (source, who) = (self.source(span), self.words(|names| names.seat(act.seat).to_string()));
        let help = match act.verb {
            Verb::Choose => text!(
                "{who} was not asked to choose between the steps on either side. Move it to where they are.",
                "在前后两步之间，{who}没有被要求选择。请把它移到需要选择的地方。"; who
            ),
            Verb::Invoke(..) | Verb::Use { via: Some(_), .. } | Verb::Play { via: Some(_), .. } => text!(
                "Nobody at the table has that skill. Seat a general who does, or add it with `skills`.",
                "场上没有角色拥有这个技能。请安排拥有它的武将，或用 `skills` 加上它。"
            ),
            _ => text!(
                "{who} never held that card. Put it in their hand, or name the converting skill with `via`.",
                "{who}从未持有这张牌。请把它放进其手牌，或用 `via` 写明转化的技能。"; who
            ),
        };
        let message = text!("`{source}` could not have failed", "`{source}` 无论如何都不会失败");
        Box::new(Diagnostic::error("test::vacuous", span, message, help))
    }

    pub(super) fn source(&self, span: Span) -> &str {
        self.game.program.files.get(span.file.0 as usize).map_or("", |file| file.slice(span))
    }

    pub(super) fn seat_names(&self) -> Vec<String> {
        self.scenario.seats.iter().map(|seat| seat.name.clone()).collect()
    }

    pub(super) fn words(&self, write: impl Fn(Names) -> String) -> Text {
        Wording { game: &self.game, seats: &self.seat_names() }.words(write)
    }

    pub(super) fn situation(&self) -> Text {
        match (self.game.question(), self.game.status()) {
            (Some(question), _) => self.describe(question),
            (None, Status::Over(Outcome { side: None, .. })) => text!(
                "The game had ended in a draw: the cards or the turns ran out, or the mode ended it.",
                "游戏已以平局结束：牌或回合数用尽，或模式结束了游戏。"
            ),
            (None, _) => text!("The game was over.", "游戏已经结束。"),
        }
    }

    fn describe(&self, question: &Question) -> Text {
        Wording { game: &self.game, seats: &self.seat_names() }.describe(question)
    }
}

fn detail_text(names: Names, detail: &Detail) -> String {
    match detail {
        Detail::Card(card, _) => names.face(Face::new(card.name, card.suit, card.rank.unwrap_or(0))),
        Detail::Unseen => "unseen".into(),
        Detail::Done => "done".into(),
        Detail::Seat(seat) | Detail::Named(seat) => names.seat(*seat).into(),
        Detail::Word { label, .. } => label.clone(),
        Detail::Recast => names.lang.pick("recasting", "重铸").into(),
    }
}
