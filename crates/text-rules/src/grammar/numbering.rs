//! Numbers that only count a skill's rules: `锁定技。①…。②…。`

use super::Clause;

/// They are those of rules if nothing but tags comes before the first. In a 转换技 they may be its sides.
pub(super) fn drop_rule_numbers(clauses: &mut Vec<Clause>) {
    let is_tag = |clause: &&Clause| clause.is("tag") && !clause.readings[0].0.contains(&|part| part.word() == "转换技");
    let first = clauses.iter().take_while(is_tag).count();
    let has_menu = clauses
        .iter()
        .flat_map(|clause| clause.readings.first())
        .any(|(phrase, _)| phrase.contains(&|part| part.is("menu") && part.parts.is_empty()));
    if has_menu || !clauses.get(first).is_some_and(|clause| clause.is("option")) {
        return;
    }
    for at in 1..clauses.len() {
        if clauses[at - 1].is("option") {
            clauses[at].stop = '。';
        }
    }
    clauses.retain(|clause| !clause.is("option"));
}
