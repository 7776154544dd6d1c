//! Which clauses make one rule.

use super::{Binder, Doubt};
use crate::grammar::{Clause, Phrase};

const REFERRING: [&str; 6] = ["event", "source", "target", "user", "card", "revealed"];
const STANDING: [&str; 4] = ["modify", "forbid", "rule", "has"];

pub(super) fn best(clause: &Clause) -> Option<&Phrase> {
    clause.readings.first().map(|(phrase, _)| phrase)
}

/// The first thing that a clause does.
pub(super) fn lead(clause: &Clause) -> &str {
    let mut phrase = best(clause);
    while let Some(("then" | ";" | "|" | "choice" | "either" | "parallel", [first, ..])) = phrase.map(Phrase::view) {
        phrase = Some(first);
    }
    phrase.map_or("?", |phrase| &phrase.head)
}

/// The clauses of a rule, once for each of its timings and for each side of a 转换技.
pub(super) fn variants(group: &[Clause]) -> Vec<Vec<Clause>> {
    let sides: Vec<usize> =
        (0..group.len()).filter(|&at| best(&group[at]).is_some_and(|phrase| phrase.is("side"))).collect();
    let end =
        sides.last().map(|&last| (last + 1..group.len()).find(|&at| group[at].stop == '。').unwrap_or(group.len()));
    let of_side = |(index, &start): (usize, &usize)| {
        let (first, end) = (sides[0], end.unwrap_or(0));
        let mut own = group[start..sides.get(index + 1).copied().unwrap_or(end)].to_vec();
        own[0].stop = '，';
        own[0].readings.iter_mut().for_each(|(phrase, _)| phrase.head = "provided".into());
        [&group[..first], &own, &group[end..]].concat()
    };
    let by_side: Vec<Vec<Clause>> = match sides.first() {
        Some(&first) if !group[..first].iter().any(is_deed) => sides.iter().enumerate().map(of_side).collect(),
        _ => vec![group.iter().cloned().map(as_branch).collect()],
    };
    let by_timing = |clauses: Vec<Clause>| {
        let is_split = |clause: &Clause| best(clause).is_some_and(|phrase| phrase.variants().len() > 1);
        let heads = clauses.iter().position(is_deed).map_or(clauses.len(), |at| at + 1);
        let Some(at) = clauses[..heads].iter().position(is_split) else { return vec![clauses] };
        let with_timing = |index: usize| {
            let mut clauses = clauses.clone();
            let count = clauses[at].readings[0].0.variants().len();
            clauses[at].readings.retain(|(phrase, _)| phrase.variants().len() == count);
            clauses[at].readings.iter_mut().for_each(|(phrase, _)| *phrase = phrase.variants().swap_remove(index));
            clauses
        };
        (0..clauses[at].readings[0].0.variants().len()).map(with_timing).collect()
    };
    by_side.into_iter().flat_map(by_slash).flat_map(by_timing).collect()
}

/// What holds of the rules after semicolons too: 每回合各限一次, or 你的回合内 with a colon.
pub(super) fn shared_head(group: &[Clause]) -> &[Clause] {
    let at = group.iter().take_while(|clause| lead(clause) == "tag").count();
    let is_shared = match &group[at..] {
        [head, next, ..] => {
            best(head).is_some_and(|phrase| phrase.is("once_each") && phrase.has(&["\"options"]))
                || lead(head) == "provided" && next.stop == '：'
        }
        _ => false,
    };
    if is_shared { &group[at..=at] } else { &[] }
}

pub(super) fn under_head(head: &[Clause], group: &[Clause]) -> Vec<Clause> {
    let mut clauses = [head, group].concat();
    clauses[head.len()].stop = '，';
    clauses
}

/// 你可以将甲当乙使用，也可以将丙当丁使用 has two rules, with only a comma between them.
pub(super) fn is_another_conversion(before: &[Clause], next: &Clause) -> bool {
    let converts = |clause: &Clause| {
        let is_one = |phrase: &Phrase| phrase.has(&["convert"]) && !phrase.has(&["then"]);
        is_deed(clause) && best(clause).is_some_and(is_one)
    };
    matches!(before, [only] if converts(only)) && converts(next)
}

fn is_deed(clause: &Clause) -> bool {
    ["says", "goes_on"].contains(&lead(clause))
}

/// Sides that come after something is done are branches, and by then the skill has turned over.
fn as_branch(mut clause: Clause) -> Clause {
    if let Some(("side", [side])) = best(&clause).map(Phrase::view) {
        let was = Phrase::new(&format!("was_{}", side.head), Vec::new(), side.range.clone());
        clause.stop = if side.is("yin") { '；' } else { '，' };
        clause.readings = vec![(Phrase::new("if", vec![was], clause.range.clone()), 0)];
    }
    clause
}

/// Parallel slashes make a rule of each side, if the first of them is in a timing or in a condition of the whole rule.
/// After a later 若 they make one branch of each.
fn by_slash(clauses: Vec<Clause>) -> Vec<Vec<Clause>> {
    let is_parallel = |clause: &Clause| best(clause).is_some_and(|phrase| phrase.is("parallel"));
    let mut head = clauses.iter().take_while(|clause| !["says", "goes_on", "?"].contains(&lead(clause)));
    let is_action = clauses.iter().any(|clause| lead(clause) == "at_will");
    let is_in_head =
        head.any(is_parallel) || is_action && clauses.iter().find(|clause| is_deed(clause)).is_some_and(is_parallel);
    let side = |index: usize| {
        let mut clauses = clauses.clone();
        for (phrase, _) in
            clauses.iter_mut().filter(|clause| is_parallel(clause)).flat_map(|clause| &mut clause.readings)
        {
            *phrase = phrase.parts[index].clone();
        }
        clauses
    };
    let Some(start) = clauses.iter().position(is_parallel) else { return vec![clauses] };
    if is_in_head {
        return vec![side(0), side(1)];
    } else if lead(&clauses[start]) != "if" {
        return vec![clauses];
    }
    let end = (start + 1..clauses.len()).find(|&at| ['。', '；'].contains(&clauses[at].stop)).unwrap_or(clauses.len());
    let mut right = side(1).split_off(start);
    right[0].stop = '；';
    vec![[&side(0)[..end], &right].concat()]
}

impl Binder<'_> {
    /// Whether the first sentence of `rest` is a rule of its own.
    pub(super) fn starts_rule(&mut self, before: &[Clause], rest: &[Clause]) -> bool {
        // 出牌阶段限一次。 is not yet a rule.
        if before.iter().all(|clause| ["tag", "limit", "at_will", "once_each"].contains(&lead(clause))) {
            return false;
        }
        let length = 1 + rest[1..].iter().take_while(|clause| !['。', '；'].contains(&clause.stop)).count();
        let is_head = |clause: &Clause| {
            ["when", "loosely", "at_will", "aimed"].contains(&lead(clause)) || self.is_unread_head(clause)
        };
        let follows_trigger = before.iter().any(is_head);
        let mut usual = None;
        for (index, clause) in rest[..length].iter().enumerate() {
            let Some(phrase) = best(clause) else {
                usual = Some(
                    self.is_unread_head(clause)
                        || !follows_trigger && !self.words(clause).starts_with(['若', '否', '然']),
                );
                break;
            };
            let refers_back = phrase.has(&["recall", "then"]);
            usual = match lead(clause) {
                "option" | "side" | "else" | "so" | "later" | "ends" | "case" => return false,
                "tag" | "at_will" | "mission" => return true,
                "limit" | "once_each" | "define" | "option_limit" | "nothing" if index + 1 == length => return false,
                "when" | "loosely" => Some(!refers_back),
                "limit" | "provided" => Some(true),
                "if" if refers_back => Some(false),
                "if" | "once_each" => continue,
                _ if phrase.has(&["then", "lasting"]) && follows_trigger => Some(false),
                _ if !follows_trigger => Some(!phrase.has(&["then"]) && (!refers_back || phrase.has(&STANDING))),
                _ if phrase.has(&STANDING) => Some(!refers_back && (index == 0 || rest[0].stop == '。')),
                _ => {
                    let converts = |clause: &Clause| best(clause).is_some_and(|phrase| phrase.has(&["use", "skip"]));
                    // What went on from the sentence before would say 然后, or speak of something in it.
                    let stands_alone = lead(clause) == "says" && !phrase.has(&REFERRING);
                    let is_offer = index == 0 && phrase.has(&["may"]) && !refers_back;
                    Some(is_offer && (stands_alone || rest[..length].iter().any(converts)))
                }
            };
            break;
        }
        let (range, previous) = (&rest[0].range, before.last().map_or(0..0, |clause| clause.range.clone()));
        let usual = usual.unwrap_or(false);
        let ways = if usual { vec![0..0, previous] } else { vec![previous, 0..0] };
        usual == (self.fork(Doubt::Boundary, range, ways) == 0)
    }
}
