//! A change in the words of a card: the text is written from the code with it and without, and the two are compared.

use std::collections::BTreeSet;

use sgs_compiler::revision::{Baseline, Revision};
use sgs_diagnostic::{Lang, Span, Text};
use sgs_runtime::ids::SkillId;
use sgs_text_rules::in_card_terms;

const STOPS: [char; 8] = ['，', '。', '；', '：', ',', '.', ';', ':'];

/// A function is told through a skill that names it. Absent where the change has no wording, or makes no difference to it.
pub(super) fn on_the_card(baseline: &Baseline, revision: &Revision, name: Span) -> Option<Text> {
    let skills = &baseline.program.skills;
    let around = |place: Span| {
        let earlier = skills.entries().filter(|(_, skill)| skill.span.file == place.file && skill.span <= place);
        earlier.max_by_key(|(_, skill)| skill.span).map(|(id, _)| id)
    };
    let tellers: BTreeSet<SkillId> = match around(name).filter(|&skill| skills[skill].span == name) {
        Some(itself) => [itself].into(),
        None => {
            let calls = baseline.mentions.iter().filter(|mention| mention.referent.origin == Some(name));
            calls.filter_map(|call| around(call.span)).collect()
        }
    };
    let bodies = baseline.bodies_of(revision);
    tellers.into_iter().find_map(|skill| {
        let old = in_card_terms(&baseline.program, &baseline.bodies, skill)?;
        let new = in_card_terms(&revision.program, &bodies, skill)?;
        Some(Text { en: difference(&old.en, &new.en, Lang::En)?, zh: difference(&old.zh, &new.zh, Lang::Zh)? })
    })
}

/// By whole phrases.
fn difference(old: &str, new: &str, lang: Lang) -> Option<String> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split_inclusive(STOPS)));
    let bare = |phrase: &str| phrase.trim().trim_end_matches(STOPS).to_string();
    let is_same = |(one, other): &(&&str, &&str)| bare(one).eq_ignore_ascii_case(&bare(other));
    let head = old.iter().zip(&new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let [old, new] = [old, new].map(|phrases| bare(&phrases[head..phrases.len() - tail].concat()));
    Some(match (old.is_empty(), new.is_empty()) {
        (true, true) => return None,
        (true, false) => lang.pick(format!("“{new}” is added"), format!("多了“{new}”")),
        (false, true) => lang.pick(format!("“{old}” is left out"), format!("少了“{old}”")),
        (false, false) => lang.pick(format!("“{old}” becomes “{new}”"), format!("“{old}”变成“{new}”")),
    })
}
