//! Card text against code: the verdict on an author's text, and a text that is written from the code.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Lang, Text, text};
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::{Skill, SkillOrigin};
use sgs_text_rules::{TextRules, Verdict};

/// How a text compares with its code.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Judgement {
    /// `agrees`, `conflicts` or `partly unchecked`.
    verdict: &'static str,
    conflicts: Vec<String>,
    /// The words that were not compared with the code.
    unchecked_phrases: Vec<String>,
    /// As `file:line`, the code that was not compared with the text.
    unchecked_code: Vec<String>,
    #[serde(skip)]
    in_chinese: &'static str,
}

impl Judgement {
    /// Absent if there is no text to judge.
    pub fn of(text_rules: &TextRules, id: SkillId, lang: Lang) -> Option<Self> {
        let review = text_rules.review(id)?;
        let (verdict, in_chinese) = match review.verdict() {
            Verdict::Agrees => ("agrees", "一致"),
            Verdict::Conflicts => ("conflicts", "冲突"),
            Verdict::PartlyUnchecked => ("partly unchecked", "部分未核对"),
        };
        let places = review.opaque.iter().map(|&span| text_rules.locator().place(span));
        let mut unchecked_code: Vec<String> = places.map(|(file, line)| format!("{file}:{line}")).collect();
        unchecked_code.dedup();
        let conflicts = review.conflicts.iter().map(|conflict| conflict.message.get(lang).to_string()).collect();
        Some(Self { verdict, conflicts, unchecked_phrases: review.unread, unchecked_code, in_chinese })
    }

    /// Indented lines for a person, each after a line break.
    pub fn describe(&self, indent: &str) -> Text {
        let Self { verdict, in_chinese, .. } = self;
        let verdict = text!("text and code: {verdict}", "描述与代码：{in_chinese}");
        Text::build(|lang| {
            let mut lines = vec![verdict.get(lang).to_string()];
            lines.extend(self.conflicts.iter().map(|conflict| format!("  {conflict}")));
            for (items, en, zh) in [
                (&self.unchecked_phrases, "phrases not understood: ", "未理解的词句："),
                (&self.unchecked_code, "code not compared: ", "未核对的代码："),
            ] {
                lines.extend((!items.is_empty()).then(|| {
                    format!(
                        "  {}{}",
                        lang.pick(en, zh),
                        lang.join(items.iter().map(String::as_str).collect::<Vec<_>>())
                    )
                }));
            }
            lines.iter().map(|line| format!("\n{indent}{line}")).collect()
        })
    }
}

/// A text that was written from code.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Generated {
    pub name: String,
    pub pack: String,
    /// `skill` or `card`.
    kind: &'static str,
    pub text: String,
    /// False if the code was too intricate, in which case `text` says where.
    complete: bool,
}

pub fn generate(text_rules: &TextRules, lang: Lang) -> Vec<Generated> {
    let program = text_rules.program();
    let entry = |(id, skill): (SkillId, &Skill)| {
        let written = text_rules.write(id).map_err(|span| {
            let (file, line) = text_rules.locator().place(span);
            text!(
                "(Too intricate to word well; see {file}:{line}. Write this text yourself.)",
                "（{file}:{line} 处过于复杂，无法自动写成描述，请手写。）"
            )
        });
        let (Ok(text) | Err(text)) = &written;
        Generated {
            name: skill.name.clone(),
            pack: program.packs[skill.pack].name.clone(),
            kind: if skill.origin == SkillOrigin::General { "skill" } else { "card" },
            text: text.get(lang).into(),
            complete: written.is_ok(),
        }
    };
    // A mode's text is prose.
    let selected = program
        .skills
        .entries()
        .filter(|(_, skill)| program.packs[skill.pack].selected && skill.origin != SkillOrigin::Mode);
    selected.map(entry).collect()
}
