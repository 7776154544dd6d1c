//! What the tests of the selected packs never reach.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Lang, Locator, Span, Text, text};
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::{Coverage, Program};

/// What the tests reach.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "Coverage")]
pub struct Summary {
    skills_untested: Vec<String>,
    cards_untested: Vec<String>,
    pub(crate) branches: usize,
    pub(crate) branches_hit: usize,
    branches_missed: Vec<Line>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Line {
    file: String,
    line: usize,
}

pub struct Gaps<'p> {
    program: &'p Program,
    skills: Vec<(&'p str, Span)>,
    cards: Vec<(&'p str, Span)>,
    missed: Vec<Span>,
    branches: usize,
}

impl<'p> Gaps<'p> {
    pub fn of(program: &'p Program, coverage: &Coverage) -> Self {
        let skills = program.skills.entries().filter(|(id, skill)| {
            program.packs[skill.pack].selected
                && skill.origin == SkillOrigin::General
                && coverage.times(program, *id) == 0
        });
        // Equipment is tested by its skill at work, if it has one, rather than by being put on.
        let cards = program.names.entries().filter(|(id, card)| {
            let is_plain = program.skills[card.skill].clauses.is_empty();
            program.packs[card.pack].selected
                && if is_plain { coverage.cards[*id] == 0 } else { coverage.times(program, card.skill) == 0 }
        });
        let mut missed: Vec<Span> = program
            .branches
            .iter()
            .zip(&coverage.branches)
            .filter(|(_, hits)| **hits == 0)
            .map(|(span, _)| *span)
            .collect();
        missed.sort();
        Self {
            program,
            skills: skills.map(|(_, skill)| (skill.name.as_str(), skill.span)).collect(),
            cards: cards.map(|(_, card)| (card.name.as_str(), card.span)).collect(),
            missed,
            branches: program.branches.len(),
        }
    }

    pub fn summary(&self) -> Summary {
        let names = |items: &[(&str, Span)]| items.iter().map(|(name, _)| name.to_string()).collect();
        let locator = Locator::new(&self.program.files);
        let missed = self.missed.iter().map(|&span| locator.place(span));
        Summary {
            skills_untested: names(&self.skills),
            cards_untested: names(&self.cards),
            branches: self.branches,
            branches_hit: self.branches - self.missed.len(),
            branches_missed: missed.map(|(file, line)| Line { file: file.into(), line }).collect(),
        }
    }

    /// For each gap: its place, its kind, and its name or line.
    pub fn rows(&self, lang: Lang) -> Vec<Vec<String>> {
        let files = &self.program.files;
        let locator = Locator::new(files);
        let row = |what: &str, span: Span, detail: &str| {
            let at =
                locator.locate(span).map(|at| format!("{}:{}:{}", at.file.path, at.position.line, at.position.column));
            vec![at.unwrap_or_default(), what.to_string(), detail.to_string()]
        };
        let skills =
            self.skills.iter().map(|&(name, span)| row(lang.pick("untested skill", "未测试的技能"), span, name));
        let cards = self.cards.iter().map(|&(name, span)| row(lang.pick("untested card", "未测试的牌"), span, name));
        let branches = self.missed.iter().map(|&span| {
            let file = &files[span.file.0 as usize];
            // The branch of an `if` with no `else` is filed under its condition.
            let (before, after) =
                (&file.text[..span.start as usize], file.text.get(span.end as usize..).unwrap_or_default());
            let is_implied = words(after).next().is_some_and(|word| word == "{")
                && words(before.trim_end().lines().next_back().unwrap_or_default())
                    .last()
                    .is_some_and(|word| word == "if");
            let what = if is_implied {
                lang.pick("always true", "条件总是成立")
            } else {
                lang.pick("never run", "从未执行")
            };
            let first_line = file.slice(span).lines().next().unwrap_or_default();
            row(
                what,
                span,
                if first_line == "{" { locator.locate(span).map_or("", |at| at.line.trim()) } else { first_line },
            )
        });
        skills.chain(cards).chain(branches).collect()
    }

    pub fn total(&self) -> Text {
        let (skills, cards, all, hit) =
            (self.skills.len(), self.cards.len(), self.branches, self.branches - self.missed.len());
        let percent = if all == 0 { 100.0 } else { 100.0 * hit as f64 / all as f64 };
        text!(
            "coverage: {hit} of {all} branches ({percent:.1}%); untested skills: {skills}, untested cards: {cards}",
            "覆盖率：{all} 个分支中执行了 {hit} 个（{percent:.1}%）；未测试的技能 {skills} 个，未测试的牌 {cards} 种"
        )
    }
}

/// As the grammar reads them.
fn words(code: &str) -> impl Iterator<Item = String> {
    sgs_dsl::tokens(code).map(|token| token.reading().into_owned()).filter(|word| !word.trim().is_empty())
}
