//! Saying what was so, when an `expect` was not.

use sgs_diagnostic::{Diagnostic, Text, text};

use super::{Runner, Wording};
use crate::game::Game;
use crate::program::script::{Assertion, Clue, ClueKind};

impl Runner<'_> {
    pub(super) fn untrue(&self, assertion: &Assertion, mut onlooker: Game) -> Box<Diagnostic> {
        let (mut direct, mut background) = (Vec::new(), Vec::new());
        for clue in &assertion.clues {
            let Some(told) = self.tell(clue, &mut onlooker) else { continue };
            if !direct.contains(&told) && !background.contains(&told) {
                if clue.kind == ClueKind::Background { &mut background } else { &mut direct }.push(told);
            }
        }
        let joined = |all: &[Text]| {
            Text::build(|lang| Vec::from_iter(all.iter().map(|one| one.get(lang))).join(lang.pick(", and ", "，")))
        };
        let (source, situation) = (self.source(assertion.span), self.situation());
        let mut message = text!("expected `{source}`", "期望 `{source}` 成立");
        if !direct.is_empty() {
            let values = joined(&direct);
            message = text!("{message}, but {values}", "{message}，但 {values}"; message, values);
        }
        let mut help = text!(
            "This was checked when: {situation}\nThe trace shows how it came to this.",
            "检查时的局面：{situation}\n经过见结算记录。"; situation
        );
        if !background.is_empty() {
            let values = joined(&background);
            help = text!("Here {values}.\n{help}", "此时 {values}。\n{help}"; values, help);
        }
        Box::new(Diagnostic::error("test::expectation", assertion.span, message, help))
    }

    /// Absent if it had no part in the failure.
    fn tell(&self, clue: &Clue, onlooker: &mut Game) -> Option<Text> {
        let word = onlooker.evaluate(clue.function, [0; 6]).ok()??;
        let (part, seats) = (self.source(clue.span), self.seat_names());
        let value = Wording { game: onlooker, seats: &seats }.words(|names| match clue.kind {
            ClueKind::Value | ClueKind::Background => names.told(clue.ty, word),
            ClueKind::Subject | ClueKind::Witnesses { .. } => names.described(clue.ty, word),
        });
        Some(match clue.kind {
            ClueKind::Witnesses { pass: true } => text!("it holds for {value}", "其中符合的有 {value}"; value),
            ClueKind::Witnesses { pass: false } => text!("it fails for {value}", "其中不符合的有 {value}"; value),
            _ => text!("`{part}` is {value}", "`{part}` 是 {value}"; value),
        })
    }
}
