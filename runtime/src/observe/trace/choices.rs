//! The choices inside a skill: its options, and each 可以 after the first.

use sgs_diagnostic::{Lang, Span};

use super::Names;
use crate::game::Frame;
use crate::ids::{Seat, SkillId};
use crate::vocabulary::Record;
use crate::vocabulary::records::invocation;
use crate::{Answer, Game, Prompt};

/// The most characters of a line that stand for what it asks.
const MAX_LINE: usize = 40;

/// One thing that the waiting question leaves to its chooser.
#[derive(Debug, Clone)]
pub struct Choice {
    /// Where it is written.
    pub span: Span,
    /// Its place among several options, from 0. Absent for a 可以.
    pub option: Option<u8>,
    /// Its label, its words in the card text, or else its code.
    pub wording: String,
}

impl Choice {
    pub fn is_taken_by(&self, answer: Answer) -> bool {
        self.option.map_or(answer != Answer::Pass, |option| answer == Answer::Option(option))
    }
}

impl Game<'_> {
    /// The skill whose own code is asking, with its owner.
    pub fn asking_skill(&self) -> Option<(Seat, SkillId)> {
        let mut events = self.open_events().rev().filter(|&event| self.heap.record(event) != Record::Custom);
        // A skill that lets someone use a card asks by way of a request.
        let event = match (events.next()?, self.question()?.prompt) {
            (_, Prompt::Card { .. }) => events.next()?,
            (event, Prompt::Menu(_) | Prompt::Pick(_)) => event,
            _ => return None,
        };
        let fields = Some(self.heap.fields(event)).filter(|fields| fields.record() == Record::Invocation)?;
        Some((fields.get(invocation::OWNER)?, fields.get(invocation::SKILL)))
    }

    /// Those of a question that [`Self::asking_skill`] asks.
    pub fn choices(&self) -> Vec<Choice> {
        let Some(question) = self.question() else { return Vec::new() };
        let Prompt::Menu(index) = question.prompt else {
            return self.optional_line().filter(|_| question.offers(Answer::Pass)).into_iter().collect();
        };
        let (menu, names) = (&self.program.menus[index as usize], Names { game: self, seats: &[], lang: Lang::En });
        let choice = |&answer| {
            let Answer::Option(option) = answer else { return None };
            let label = menu.labels.get(usize::from(option))?;
            let is_telling = menu.labelled && label.parse::<u8>().is_err();
            Some(Choice {
                span: *menu.bodies.get(usize::from(option))?,
                option: (menu.labels.len() > 1).then_some(option),
                wording: if is_telling {
                    label.clone()
                } else {
                    names.option_meaning(index, option.into()).unwrap_or_default()
                },
            })
        };
        question.answers.iter().filter_map(choice).collect()
    }

    /// The innermost line of the author's that is running.
    fn optional_line(&self) -> Option<Choice> {
        let written = |frame: &Frame| {
            let Frame::Code { pc, .. } = *frame else { return None };
            // A pick waits at its instruction, and a call after it.
            let is_top = self.stack.last().is_some_and(|top| std::ptr::eq(top, frame));
            self.program.spans.get((pc as usize).checked_sub(usize::from(!is_top))?).filter(|span| span.file.0 != 0)
        };
        let span = *self.stack.iter().rev().find_map(written)?;
        let text = &self.program.files.get(span.file.0 as usize)?.text;
        let start = text.get(..span.start as usize)?.rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].lines().next()?.trim().replace(char::is_control, " ");
        let shown: String = line.chars().take(MAX_LINE).collect();
        Some(Choice { span, option: None, wording: if shown.len() < line.len() { shown + "…" } else { shown } })
    }
}
