//! Card text and behaviour: the comparison in `check` and `show`, and `sgs text gen`.

use serde_json::{Value, json};
use sgs_diagnostic::{Diagnostic, Lang, Text, text};
use sgs_meaning::{Meanings, Verdict};
use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::{Skill, SkillOrigin};

use super::lint_packs::{MISMATCH, settings};
use crate::console::{Console, place};

/// The skills and cards of the selected packs. A mode's text is prose.
fn selected(program: &Program) -> impl Iterator<Item = (SkillId, &Skill)> {
    program
        .skills
        .entries()
        .filter(|(_, skill)| program.packs[skill.pack].selected && skill.origin != SkillOrigin::Mode)
}

fn allows_mismatch(program: &Program, skill: &Skill) -> bool {
    let (_, for_pack) = settings(program, skill.pack);
    skill.allowed.iter().chain(&for_pack).any(|name| name.value == MISMATCH)
}

pub fn conflicts(meanings: &Meanings) -> Vec<Diagnostic> {
    let program = meanings.program();
    let reviews = selected(program).filter_map(|(id, skill)| Some((skill, meanings.review(id)?.conflicts)));
    reviews
        .filter(|(skill, found)| !found.is_empty() && !allows_mismatch(program, skill))
        .flat_map(|(_, found)| found)
        .collect()
}

/// Null if there is no text to judge.
pub fn verdict(meanings: &Meanings, id: SkillId, lang: Lang) -> Value {
    let Some(review) = meanings.review(id) else { return Value::Null };
    let verdict = match review.verdict() {
        Verdict::Agrees => "agrees",
        Verdict::Conflicts => "conflicts",
        Verdict::PartlyUnchecked => "partly unchecked",
    };
    let mut code: Vec<String> = review
        .opaque
        .iter()
        .map(|&span| place(&meanings.program().files, span))
        .map(|(file, line)| format!("{file}:{line}"))
        .collect();
    code.dedup();
    let conflicts: Vec<&str> = review.conflicts.iter().map(|conflict| conflict.message.get(lang)).collect();
    json!({ "verdict": verdict, "conflicts": conflicts, "unchecked_phrases": review.unread, "unchecked_code": code })
}

/// Indented lines for a person, each after a line break.
pub fn describe_verdict(review: &Value, indent: &str) -> Text {
    let all =
        |field: &str| review[field].as_array().into_iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>();
    let verdict = match review["verdict"].as_str() {
        None => return Text::default(),
        Some("agrees") => text!("text and code: agrees", "描述与代码：一致"),
        Some("conflicts") => text!("text and code: conflicts", "描述与代码：冲突"),
        Some(_) => text!("text and code: partly unchecked", "描述与代码：部分未核对"),
    };
    Text::build(|lang| {
        let mut lines = vec![verdict.get(lang).to_string()];
        lines.extend(all("conflicts").iter().map(|conflict| format!("  {conflict}")));
        for (field, en, zh) in [
            ("unchecked_phrases", "phrases not understood: ", "未理解的词句："),
            ("unchecked_code", "code not compared: ", "未核对的代码："),
        ] {
            lines.extend(
                Some(all(field))
                    .filter(|items| !items.is_empty())
                    .map(|items| format!("  {}{}", lang.pick(en, zh), lang.join(items))),
            );
        }
        lines.iter().map(|line| format!("\n{indent}{line}")).collect()
    })
}

/// Card text is Chinese whatever the locale, so only an explicit `--lang en` changes it.
pub fn generate(meanings: &Meanings, console: &Console) {
    let (program, lang) = (meanings.program(), console.asked_lang.unwrap_or(Lang::Zh));
    let entry = |(id, skill): (SkillId, &Skill)| {
        let kind = if skill.origin == SkillOrigin::General { "skill" } else { "card" };
        let (text, complete) = match meanings.write(id) {
            Ok(text) => (text, true),
            Err(span) => {
                let (file, line) = place(&program.files, span);
                (
                    text!(
                        "(Too intricate to word well; see {file}:{line}. Write this text yourself.)",
                        "（{file}:{line} 处过于复杂，无法自动写成描述，请手写。）"
                    ),
                    false,
                )
            }
        };
        json!({ "name": skill.name, "pack": program.packs[skill.pack].name, "kind": kind, "text": text.get(lang), "complete": complete })
    };
    let entries: Vec<Value> = selected(program).map(entry).collect();
    if console.json {
        console.print_json(&entries);
    } else {
        let row = |entry: &Value| ["pack", "name", "text"].map(|field| super::list::cell(&entry[field])).to_vec();
        console.table(&entries.iter().map(row).collect::<Vec<_>>());
    }
}
