//! How often a text that is right is said to conflict with its code.

use sgs_project::Project;
use sgs_runtime::program::SkillOrigin;
use sgs_text_rules::{Review, TextRules, Verdict};

use super::figures::{Figure, UNBOUNDED};

pub const HELD_OUT: &str = include_str!("../rewordings/held-out.tsv");

/// Of the texts in a table, or else of the packs' own. It prints each conflict.
pub fn measure(project: &Project, table: Option<&str>, lists_unchecked: bool) -> Result<Vec<Figure>, String> {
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
        } else if !review.unread.is_empty() && lists_unchecked {
            println!("{name} unchecked: {}", review.unread.join(" "));
        }
    }
    let share =
        |is: &dyn Fn(&Review) -> bool| (reviews.iter().filter(|(.., review)| is(review)).count(), reviews.len());
    let with = |verdict: Verdict| share(&|review| review.verdict() == verdict);
    Ok(vec![
        Figure::new("agrees", with(Verdict::Agrees), 42..=100),
        Figure::new("partly unchecked", with(Verdict::PartlyUnchecked), UNBOUNDED),
        Figure::new("conflicts", with(Verdict::Conflicts), 0..=5),
        Figure::new("conflicts that are errors", share(&Review::fails), 0..=2),
    ])
}
