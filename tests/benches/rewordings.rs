//! How often a text that is right is said to conflict with its code.
//!
//! `cargo test --workspace --bench rewordings -- [TSV | PATH] [--unchecked]`. A table has the name of a shipped skill
//! or card and another text for it on each line. A path is a pack whose own texts are right. Without either, it is
//! the held-out table.

use std::error::Error;
use std::path::Path;

use sgs_project::Project;
use sgs_runtime::program::SkillOrigin;
use sgs_text_rules::{Review, TextRules, Verdict};

fn main() -> Result<(), Box<dyn Error>> {
    let held_out = concat!(env!("CARGO_MANIFEST_DIR"), "/rewordings/held-out.tsv");
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with("--")).unwrap_or(held_out.into());
    let table = path.ends_with(".tsv").then(|| std::fs::read_to_string(&path)).transpose()?;
    let project = match table {
        Some(_) => Project::shipped(Default::default()),
        None => Project::open(sgs::disk::DISK, Some(Path::new(&path)), Default::default())
            .map_err(|_| "the path cannot be read")?,
    };
    let text_rules = TextRules::of(&project.compilation).ok_or("the packs do not compile")?;
    let program = text_rules.program();
    let skills = || {
        program
            .skills
            .entries()
            .filter(|(_, skill)| program.packs[skill.pack].selected && skill.origin != SkillOrigin::Mode)
    };
    let mut reviews: Vec<(&str, &str, Review)> = Vec::new();
    for (name, text) in table.iter().flat_map(|table| table.lines().skip(1)).filter_map(|line| line.split_once('\t')) {
        let (id, _) = skills().find(|(_, skill)| skill.name == name).ok_or(format!("{name} is not shipped"))?;
        reviews.push((name, text, text_rules.review_text(id, text)));
    }
    if table.is_none() {
        reviews.extend(
            skills().filter_map(|(id, skill)| Some((&*skill.name, skill.text.as_deref()?, text_rules.review(id)?))),
        );
    }
    for (name, text, review) in &reviews {
        if !review.conflicts.is_empty() {
            println!("{name} {text}");
            review
                .conflicts
                .iter()
                .for_each(|conflict| println!("    {:?}: {}", conflict.severity, conflict.message.zh));
        } else if !review.unread.is_empty() && std::env::args().any(|argument| argument == "--unchecked") {
            println!("{name} unchecked: {}", review.unread.join(" "));
        }
    }
    for verdict in [Verdict::Agrees, Verdict::PartlyUnchecked, Verdict::Conflicts] {
        let count = reviews.iter().filter(|(.., review)| review.verdict() == verdict).count();
        println!("{verdict:?}: {count} of {} ({:.1}%)", reviews.len(), 100.0 * count as f64 / reviews.len() as f64);
    }
    let errors = reviews.iter().filter(|(.., review)| review.fails()).count();
    println!("Conflicts that are errors: {errors}");
    Ok(())
}
