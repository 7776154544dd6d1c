//! The facts of numbers: how many an effect takes, and by how much something changes.

use sgs_runtime::value::UNLIMITED;
use sgs_runtime::vocabulary::Base;

use super::Observer;
use crate::fact::{Fact, Topic};
use crate::rule_tree::Term;

pub(super) fn range_words(low: i32, high: i32) -> Vec<String> {
    match (low, high) {
        _ if low == high => vec![low.to_string()],
        (0 | 1, UNLIMITED) => vec!["任意".into()],
        (_, UNLIMITED) => vec![format!("至少{low}")],
        (0 | 1, _) => vec![format!("至多{high}")],
        _ => vec![format!("{low}至{high}")],
    }
}

impl Observer<'_> {
    pub(super) fn amount_words(&mut self, amount: &Term) -> Vec<String> {
        let per_point = amount.contains(&|part| part.is(".amount") || part.is(".change") || part.is(".from_hand"));
        if per_point {
            self.may([Topic::Repetition.is("")], amount.span);
        }
        match amount.view() {
            ("#", _) => vec![amount.number.to_string()],
            // So much for each of something.
            ("*", [each, _] | [_, each]) if each.int().is_some() => {
                self.claim(each.number > 1, [Topic::Number.is(&each.number.to_string())], each.span);
                vec![each.number.to_string(), "X".into()]
            }
            ("/", [_, two]) if two.int() == Some(2) => vec!["一半".into(), "X".into()],
            ("if" | "??", parts) => {
                parts.iter().filter(|part| part.ty.base == Base::Int).flat_map(|part| self.amount_words(part)).collect()
            }
            ("pick", [_, pool, ..]) => {
                let most = pool.parts.iter().filter_map(Term::int).max().map(|most| format!("至多{most}"));
                ["X", "任意", "至多X"].map(String::from).into_iter().chain(most).collect()
            }
            ("count", [list]) if list.is("pick") => vec!["X".into(), "任意".into()],
            ("count", [list]) if list.is("where") => vec!["X".into(), "1".into()],
            (".responses" | ".user_responses", _) => vec!["1".into()],
            _ if per_point => vec!["X".into(), "1".into()],
            _ => vec!["X".into()],
        }
    }

    pub(super) fn amount(&mut self, verbs: &[&str], amount: &Term) {
        let words = self.amount_words(amount);
        // So much for each point is said either with 1点 in the timing or with an X.
        let as_many = verbs.iter().map(|verb| Topic::Amount.of(verb, "X"));
        if amount.is(".amount") && !verbs.is_empty() {
            self.must([Topic::Repetition.is("")].into_iter().chain(as_many).collect::<Vec<_>>(), amount.span);
        }
        let facts = verbs.iter().flat_map(|verb| words.iter().map(|word| Topic::Amount.of(verb, word)));
        self.claim(
            !verbs.is_empty()
                && amount.int().is_some()
                && (amount.int() != Some(1) || verbs != ["打出"] && verbs != ["获得标记"]),
            facts.collect::<Vec<_>>(),
            amount.span,
        );
        self.value(amount);
    }

    pub(super) fn change(&mut self, about: &str, sign: &str, value: &Term) {
        let (sign, size) = match (value.view(), value.int()) {
            (_, Some(number)) if number < 0 => {
                (if sign == "+" { "-" } else { "+" }, Term::integer(number.saturating_neg(), value.span))
            }
            (("-", [zero, size]), _) if zero.int() == Some(0) => ("-", size.clone()),
            _ => (sign, value.clone()),
        };
        let facts: Vec<Fact> =
            self.amount_words(&size).iter().map(|word| Topic::Change.of(about, &format!("{sign}{word}"))).collect();
        self.must(facts, value.span);
        self.value(&size);
    }
}
