//! A question in words, and its answers as a script would write them.

use sgs_diagnostic::{Text, text};

use crate::game::{Answer, Game, Prompt, Question};
use crate::trace::Names;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub game: &'a Game<'a>,
    /// What each seat is called.
    pub seats: &'a [String],
}

impl Wording<'_> {
    pub(super) fn words(&self, write: impl Fn(Names) -> String) -> Text {
        Text::build(|lang| write(Names { game: self.game, seats: self.seats, lang }))
    }

    pub fn answer(&self, question: &Question, answer: Answer) -> Text {
        self.words(|names| answer_text(names, question, answer))
    }

    /// Who is asked what.
    pub fn question(&self, question: &Question) -> Text {
        let who = self.words(|names| names.seat(question.seat).to_string());
        let what = match question.prompt {
            Prompt::Act => text!("what to do in the play phase", "出牌阶段做什么"),
            Prompt::Card { wanted, to_use } => {
                let card = self.words(|names| names.name(wanted).to_string());
                if to_use {
                    text!("to use {card}", "是否使用{card}"; card)
                } else {
                    text!("to play {card}", "是否打出{card}"; card)
                }
            }
            Prompt::Trigger => text!("which skill to invoke", "发动哪个技能"),
            Prompt::Target { .. } => text!("for a target", "选择目标"),
            Prompt::Name { .. } => text!("to name a character", "指定一名角色"),
            Prompt::Menu(_) => text!("to choose an option", "选择一项"),
            Prompt::Pick(kind) => {
                Text { en: format!("to pick a {}", kind.names().0), zh: format!("选择{}", kind.names().1) }
            }
        };
        let by = question.source.map(|skill| self.words(|names| names.skill(skill).to_string()));
        let by = by.map(|skill| text!(" by {skill}", "（{skill}）"; skill)).unwrap_or_default();
        text!("{who} was asked{by} {what}", "正在询问{who}{what}{by}"; who, by, what)
    }

    /// The question with its legal answers.
    pub fn describe(&self, question: &Question) -> Text {
        let asked = self.question(question);
        let answers = self.words(|names| {
            names
                .lang
                .join(question.answers.iter().map(|&answer| format!("`{}`", answer_text(names, question, answer))))
        });
        text!(
            "{asked}. Legal answers: {answers}", "{asked}。合法的回答：{answers}"; asked, answers
        )
    }
}

/// An answer as a script would write it.
fn answer_text(names: Names, question: &Question, answer: Answer) -> String {
    let program = names.game.program;
    let verb = match question.prompt {
        Prompt::Card { to_use: false, .. } => "plays",
        Prompt::Act | Prompt::Card { .. } => "uses",
        _ => "chooses",
    };
    match (answer, question.prompt) {
        (Answer::Pass, Prompt::Act) => "ends play".into(),
        (Answer::Pass, _) => "declines".into(),
        (Answer::Done, _) => names.lang.pick("(no more)", "（不再选择）").into(),
        (Answer::Recast, _) => "recasts".into(),
        (Answer::Card(id), _) => format!("{verb} {}", names.face(names.game.board.cards[id].printed)),
        (Answer::Unseen { .. }, _) => "chooses unseen".into(),
        (Answer::Seat(seat), _) => format!("chooses {}", names.seat(seat)),
        (Answer::Skill { clause, owner }, _) => {
            let (clause, owner) = (&program.clauses[clause], owner.filter(|&owner| owner != question.seat));
            let whose = owner.map(|owner| format!(" of {}", names.seat(owner))).unwrap_or_default();
            format!("invokes {}{whose}", names.skill(clause.borrowed.unwrap_or(clause.skill)))
        }
        (Answer::Convert { clause, name, .. }, _) => {
            format!("{verb} {} via {}", names.name(name), names.skill(program.clauses[clause].skill))
        }
        (Answer::Option(option), Prompt::Menu(menu)) => match &program.menus[menu as usize].labels[..] {
            [_] => "accepts".into(),
            labels => format!("chooses {}", labels[usize::from(option)]),
        },
        (Answer::Value(word), Prompt::Pick(kind)) => format!("chooses {}", names.value(kind.one(), word)),
        (Answer::Option(_) | Answer::Value(_), _) => "chooses".into(),
    }
}
