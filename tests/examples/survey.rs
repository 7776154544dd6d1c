//! For work on the grammar: how a table of texts is read, or how the skills of `.sgs` files compare with their texts.
//! `crates/text-rules/grammar/README.md` says how to use it.

use std::collections::BTreeMap;
use std::time::Instant;

use sgs_compiler::{Options, compile, usual_dependencies};
use sgs_diagnostic::SourceFile;
use sgs_project::packs::shipped;
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::{TextRules, Verdict, Wanted, draft};

fn main() -> std::io::Result<()> {
    let (flags, words): (Vec<String>, Vec<String>) = std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let has = |flag: &str| flags.iter().any(|known| known == flag);
    let only: Vec<&str> =
        flags.iter().filter_map(|flag| flag.strip_prefix("--only=")).flat_map(|names| names.split(',')).collect();
    let is_wanted = |name: &str| only.is_empty() || only.contains(&name);
    if let [table] = &words[..]
        && table.ends_with(".tsv")
    {
        let table = std::fs::read_to_string(table)?;
        let rows = table.lines().skip(1).filter_map(|row| row.split_once('\t')).filter(|row| is_wanted(row.0));
        drafts(&rows.map(|(name, text)| Wanted { name, text }).collect::<Vec<_>>(), &has);
        return Ok(());
    }
    let mut packs = shipped(words.is_empty());
    let dependencies = usual_dependencies(&packs);
    for (index, path) in words.iter().enumerate() {
        let manifest = format!("name = \"p{index}\"\nversion = \"1.0.0\"\nedition = 2026\n{dependencies}");
        let manifest = Some(SourceFile { path: format!("p{index}/pack.toml"), text: manifest });
        let files = vec![SourceFile { path: path.clone(), text: std::fs::read_to_string(path)? }];
        packs.push(PackSource { manifest, files, snapshots: Vec::new(), selected: true });
    }
    verdicts(&packs, &is_wanted, &has);
    Ok(())
}

fn drafts(wanted: &[Wanted], has: &dyn Fn(&str) -> bool) {
    let packs = shipped(false);
    if has("--explain") || has("--holes") {
        let compilation = compile(&packs, Options::default());
        let (Some(text_rules), started) = (TextRules::of(&compilation), Instant::now()) else { return };
        let mut whole = 0;
        for skill in wanted {
            let stages = text_rules.explain(skill.name, skill.text, None);
            let shown: Vec<&str> =
                stages.lines().filter(|line| has("--explain") || line.starts_with("  hole")).collect();
            whole += usize::from(!stages.contains("  hole"));
            if !shown.is_empty() {
                println!("{}\t{}\n{}", skill.name, skill.text, shown.join("\n"));
            }
        }
        return println!("{whole} of {} have no hole, in {:?}", wanted.len(), started.elapsed());
    }
    let drafts = draft(&packs, wanted, false);
    for (skill, draft) in wanted.iter().zip(&drafts) {
        if has("--unread") && !draft.complete {
            let marked = |text: String, phrase: &String| text.replacen(phrase, &format!("⟦{phrase}⟧"), 1);
            println!("{}\t{}", skill.name, draft.unread.iter().fold(skill.text.to_string(), marked));
        }
        if has("--refused") {
            let first = draft.refused.iter().take(1).flat_map(|why| why.lines());
            first
                .filter(|line| !["  clause", "  text ", "  code "].iter().any(|kind| line.starts_with(kind)))
                .for_each(|line| println!("{line}"));
        }
        if has("--source") && (draft.complete || !has("--complete")) {
            println!("// draft: {}", if draft.complete { "complete" } else { "with holes" });
            draft.declarations.iter().for_each(|line| println!("{line}"));
            println!(
                "{}{}",
                draft.skill,
                draft.readings.iter().map(|other| format!("// {}\n", other.zh)).collect::<String>()
            );
        }
    }
    let complete = drafts.iter().filter(|draft| draft.complete).count();
    let (clauses, unread) =
        drafts.iter().fold((0, 0), |sum, draft| (sum.0 + draft.clauses, sum.1 + draft.unread.len()));
    println!("{complete} of {} complete; {} of {clauses} clauses read", drafts.len(), clauses - unread.min(clauses));
}

fn verdicts(packs: &[PackSource], is_wanted: &dyn Fn(&str) -> bool, has: &dyn Fn(&str) -> bool) {
    let compilation = compile(packs, Options::default());
    let Some(text_rules) = TextRules::of(&compilation) else {
        let errors = compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let file =
            |error: &sgs_diagnostic::Diagnostic| error.span.map(|span| &compilation.files[span.file.0 as usize].path);
        return errors.for_each(|error| println!("{:?}: {}", file(error), error.message.en));
    };
    if has("--words") {
        return wordings(&text_rules, is_wanted, has);
    }
    let (program, mut counts) = (text_rules.program(), BTreeMap::new());
    let judged = program
        .skills
        .entries()
        .filter(|(_, skill)| program.packs[skill.pack].selected && skill.origin != SkillOrigin::Mode);
    for (id, skill) in judged.filter(|(_, skill)| is_wanted(&skill.name)) {
        let (Some(text), Some(review)) = (&skill.text, text_rules.review(id)) else { continue };
        *counts.entry(format!("{:?}", review.verdict())).or_insert(0) += 1;
        if review.verdict() == Verdict::Conflicts
            || review.verdict() != Verdict::Agrees && !has("--conflicts")
            || has("--explain")
        {
            let stages = text_rules.explain(&skill.name, text, Some(id));
            let is_shown = |line: &&str| {
                has("--explain") || ["  hole", "  diff", "  order"].iter().any(|kind| line.starts_with(kind))
            };
            println!(
                "{:?} {}\t{text}\n{}",
                review.verdict(),
                skill.name,
                stages.lines().filter(is_shown).collect::<Vec<_>>().join("\n")
            );
        }
    }
    println!("{counts:?}");
}

/// The text that each skill is given, or the code at which that failed.
fn wordings(text_rules: &TextRules, is_wanted: &dyn Fn(&str) -> bool, has: &dyn Fn(&str) -> bool) {
    let (program, mut total, mut worded, mut agreeing) = (text_rules.program(), 0, 0, 0);
    for (id, skill) in program.skills.entries() {
        let is_empty = skill.clauses.is_empty() && skill.text.is_none();
        if !program.packs[skill.pack].selected
            || skill.origin == SkillOrigin::Mode
            || is_empty
            || !is_wanted(&skill.name)
        {
            continue;
        }
        total += 1;
        match text_rules.write(id) {
            Ok(text) => {
                let verdict = text_rules.review_text(id, &text.zh).verdict();
                worded += 1;
                agreeing += usize::from(verdict == Verdict::Agrees);
                if !has("--refused") {
                    println!("{verdict:?} {}\t{}", skill.name, if has("--en") { &text.en } else { &text.zh });
                }
            }
            Err(span) => {
                let source = &program.files[span.file.0 as usize].text[span.start as usize..span.end as usize];
                println!("Refused {}\t{}", skill.name, source.lines().next().unwrap_or_default());
                print!("{}", text_rules.explain_refusal(id));
            }
        }
        if has("--explain") {
            print!("{}", text_rules.explain_rules(id));
        }
    }
    println!("{worded} of {total} worded; {agreeing} agree");
}
