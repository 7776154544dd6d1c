//! The other ways in which a text could be taken, named for its author.

use std::collections::BTreeMap;

use sgs_diagnostic::{Text, text};
use sgs_text_lint::Passage;

use crate::binding::{Doubt, Fork, Reading, Source};
use crate::compare;
use crate::rule_tree::Rule;

/// Each costs a reading of the whole text.
const MOST_NAMED: usize = 16;

pub(super) fn others(source: &Source, taken: &Reading, passage: &Passage) -> Vec<Text> {
    let is_named = |fork: &&Fork| [Doubt::Scope, Doubt::Subject, Doubt::Pronoun].contains(&fork.doubt);
    let other = |fork: &Fork| {
        let way = taken.choices.way(fork);
        let other = source.read(&taken.choices.taking(fork, usize::from(way == 0)));
        let is_real = other.holes.len() <= taken.holes.len() && !compare::are_alike(&taken.rules, &other.rules);
        is_real.then(|| described(fork, way, passage))
    };
    let mut named: Vec<Text> = Vec::new();
    for reading in taken.forks.iter().filter(is_named).take(MOST_NAMED).filter_map(other) {
        if named.iter().all(|known| known.zh != reading.zh) {
            named.push(reading);
        }
    }
    named.extend(guessed_names(source, taken));
    named
}

/// The marks and piles of other skills, which the text names and does not explain.
fn guessed_names(source: &Source, taken: &Reading) -> Vec<Text> {
    let mut names = BTreeMap::new();
    for term in taken.rules.iter().flat_map(Rule::all_terms) {
        term.each(&mut |part| {
            if let (kind @ ("mark" | "pile"), [_, name]) = part.view() {
                names.insert(name.head.to_string(), kind == "mark");
            }
        });
    }
    names.retain(|name, _| source.lexicon.is_guess(name, &source.name, source.text));
    let said = |(name, is_mark): (String, bool)| match is_mark {
        true => text!("“{name}” is taken as a mark. It could also be cards.", "“{name}”按标记来写；也可以理解为牌。"),
        false => text!("“{name}” is taken as cards. It could also be a mark.", "“{name}”按牌来写；也可以理解为标记。"),
    };
    names.into_iter().map(said).collect()
}

fn described(fork: &Fork, way: usize, passage: &Passage) -> Text {
    let words = passage.as_typed(fork.range.clone());
    let [taken, other] =
        [way, usize::from(way == 0)].map(|way| match (passage.as_typed(fork.ways[way].clone()), fork.doubt) {
            (tied, Doubt::Scope) if tied.is_empty() => text!("always done", "总会执行"),
            (tied, Doubt::Scope) => text!("done only under “{tied}”", "只在“{tied}”之下执行"),
            (tied, Doubt::Subject) if tied.is_empty() => text!("done by you", "由你执行"),
            (tied, Doubt::Subject) => text!("done by “{tied}”", "由“{tied}”执行"),
            (tied, _) => text!("meaning “{tied}”", "指“{tied}”"),
        });
    text!("“{words}” is taken as {taken}. It could also be {other}.", "“{words}”按{taken}来写；也可以理解为{other}。"; taken, other)
}
