//! The plain facts that a rule tree or some words state, with no regard to how they hang together.
//!
//! Whatever form a skill is coded in, to draw two cards takes a `draw` and a 2, and a text has to say 摸 and 两张.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use sgs_diagnostic::Span;
use sgs_dsl::{is_numeral, numeral_value};
use sgs_runtime::vocabulary::Base;

use super::findings::is_about_subject;
use super::normal::ZONES;
use crate::binding::TEXT;
use crate::grammar::is_in_rules;
use crate::rule_tree::{Term, UNLIMITED};
use crate::words::is_among;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Fact {
    pub aspect: &'static str,
    pub value: String,
    /// Whether it is stated outright, and so asks for a counterpart. Any fact can be one.
    pub is_stated: bool,
    pub span: Span,
}

impl Fact {
    /// One card or point, some number that is worked out, or a period that code needs for its own ends.
    pub fn goes_without_saying(&self) -> bool {
        ["1", "X", "cards", "turn", "phase"].contains(&&*self.value)
    }

    pub fn meets(&self, other: &Fact) -> bool {
        // 【借刀】 is short for a name, and 火【杀】 is one.
        let is_part = |long: &str, short: &str| long.starts_with(short) && short.len() > 3 || long.ends_with(short);
        self.aspect == other.aspect
            && (self.value == other.value
                || self.aspect == "name" && (is_part(&self.value, &other.value) || is_part(&other.value, &self.value)))
    }
}

/// How the facts of one aspect can fail to match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    /// Each side has one that the other does not.
    Rivals,
    /// The text has one that is nowhere in the code, and the code has another more often than the text.
    Outnumbered,
    /// Words that were read state one that is nowhere in the code.
    Undone,
    /// The code has one that no words could mean.
    Unsaid,
}

impl Gap {
    /// Whether right code is hardly ever found to have it.
    pub fn is_mistake_in(self, aspect: &str) -> bool {
        TABLE.mistakes.get(aspect).is_some_and(|gaps| is_among(&format!("{self:?}"), gaps))
    }
}

/// An aspect, a fact, and whether it is stated outright.
type Entry = (&'static str, &'static str, bool);

#[derive(Default)]
struct Table {
    by_token: HashMap<&'static str, Vec<Entry>>,
    mistakes: HashMap<&'static str, &'static str>,
    /// For each aspect.
    words: Vec<Vec<(&'static str, Entry)>>,
}

const FACTS: &str = include_str!("facts.txt");

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut table, mut aspect) = (Table::default(), "");
    for line in FACTS.lines().filter(|line| !line.starts_with('#')) {
        if let Some((name, gaps)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
            aspect = name;
            table.mistakes.insert(name, gaps);
            table.words.push(Vec::new());
        }
        let Some((fact, (tokens, words))) = line.split_once(" =").and_then(|(a, b)| Some((a, b.split_once(" : ")?)))
        else {
            continue;
        };
        let entries = |list: &'static str| {
            let (stated, rest) = list.split_once('(').unwrap_or((list, ""));
            let each = move |list: &'static str, is_stated| {
                list.split_whitespace().map(move |word| (word, (aspect, fact, is_stated)))
            };
            each(stated, true).chain(each(rest.trim_end_matches(')'), false))
        };
        entries(tokens).for_each(|(token, entry)| table.by_token.entry(token).or_default().push(entry));
        table.words.last_mut().into_iter().for_each(|known| known.extend(entries(words)));
    }
    table
});

/// What a number can count, and the measure words for it.
const UNITS: [(&str, &str); 6] =
    [("cards", "张"), ("points", "点"), ("people", "名位"), ("marks", "枚"), ("times", "次"), ("number", "")];

/// Words that come to a number.
const IMPLIED_NUMBERS: [(&str, &str); 5] = [
    ("1", "此 之 该 其 首 唯 下 仅 每 各 有 无 未"),
    ("2", "半 倍 双 奇 偶 另 再 多个 多名 多张 彼此 互"),
    ("3", "类"),
    ("4", "花色"),
    ("X", "X Y 等 任意 所有 全 数 半 至 每 余 这些 倍 值 相同 之"),
];

/// The cards that go without saying in a rule tree.
const IMPLIED_NAMES: [(&str, &[&str]); 9] = [
    ("use", &["无懈可击"]),
    ("ask_use", &["无懈可击"]),
    (".responses", &["闪", "杀"]),
    (".user_responses", &["杀"]),
    (".answerable", &["闪", "无懈可击"]),
    (".cancellable", &["无懈可击"]),
    ("on:cancelled", &["闪", "杀"]),
    ("on:answering", &["闪", "杀", "无懈可击"]),
    ("on:rescuing", &["桃"]),
];

struct Gatherer<'g> {
    add: &'g mut dyn FnMut(&Term, Fact),
    /// Whether the numbers here are such as a text would give.
    counts: bool,
    /// Whether the term is under an even number of `not`s.
    holds: bool,
}

/// Each fact, with the part of the term that states it.
pub(super) fn of_term(term: &Term, add: &mut dyn FnMut(&Term, Fact)) {
    Gatherer { add, counts: true, holds: true }.visit(term, true);
}

pub(super) fn stated_by(term: &Term) -> Vec<Fact> {
    let mut facts = Vec::new();
    of_term(term, &mut |_, fact| facts.extend(fact.is_stated.then_some(fact)));
    facts
}

impl Gatherer<'_> {
    fn fact(&mut self, at: &Term, (aspect, value, is_stated): (&'static str, &str, bool)) {
        (self.add)(at, Fact { aspect, value: value.into(), is_stated, span: at.span });
    }

    fn token(&mut self, at: &Term, token: &str, is_stated: bool) {
        for &(aspect, value, states) in TABLE.by_token.get(token).into_iter().flatten() {
            self.fact(at, (aspect, value, states && is_stated));
        }
        for name in IMPLIED_NAMES.iter().filter(|row| row.0 == token).flat_map(|row| row.1) {
            self.fact(at, ("name", name, false));
        }
    }

    fn amount(&mut self, amount: &Term, unit: &'static str, is_stated: bool) {
        let value = amount.int().map_or("X".into(), |number| number.unsigned_abs().to_string());
        let is_stated = is_stated && ![Some(0), Some(UNLIMITED)].contains(&amount.int());
        for (other, _) in UNITS.into_iter().filter(|(other, _)| [unit, *other].contains(&"number") || *other == unit) {
            self.fact(amount, (other, &value, is_stated && other == unit));
        }
    }

    fn visit(&mut self, term: &Term, is_stated: bool) {
        let (head, parts) = term.view();
        // What an effect came to has been stated by that effect, and what code keeps for itself is its own affair.
        let is_private = |term: &Term| term.is("var") || term.is("memory");
        let is_stated = is_stated && !["result", "since", "create"].contains(&head) && term.name() != Some("none");
        let is_stated = is_stated && !matches!(term.view(), ("limit", [_, period]) if period.name() == Some("once"));
        let is_kept = head == "set" && is_private(&parts[0]) || term.contains(&|part| part.name() == Some("reach"));
        let counts = self.counts;
        self.counts &= !is_kept && !parts.first().is_some_and(|held| held.is("var"));
        match term.ty.base {
            Base::Name if term.constant => self.fact(term, ("name", &term.head, is_stated)),
            Base::Skill if term.constant => self.fact(term, ("skill", &term.head, is_stated && term.number == 0)),
            _ => {}
        }
        self.token(term, &term.head, is_stated);
        self.shape(term, is_stated);
        self.numbers(term, is_stated && self.counts);
        match (head, parts) {
            // A kind can be named by what it is not.
            ("not", [test]) if test.is("is") && [Base::Phase, Base::Class].contains(&test.parts[1].ty.base) => {
                self.visit(test, false);
                self.token(term, "not:kind", false);
            }
            ("not", [test]) if test.is("empty") => {
                self.token(term, "not:empty", is_stated);
                self.visit(&test.parts[0], is_stated);
            }
            // So can a few cards by their names.
            ("or", _) if term.split("or").len() > 2 => parts.iter().for_each(|part| self.visit(part, false)),
            ("not", [test]) => {
                self.holds = !self.holds;
                self.visit(test, is_stated);
                self.holds = !self.holds;
            }
            _ => parts.iter().for_each(|part| self.visit(part, is_stated)),
        }
        self.counts = counts;
    }

    /// The tokens that take more than one head to tell.
    fn shape(&mut self, term: &Term, is_stated: bool) {
        let is_true = |part: &Term| part.name() == Some("true");
        match term.view() {
            ("on", [_, timing]) | ("until" | "reply", [timing, ..]) => self.timing(timing, term, is_stated),
            (
                "picks" | "for_each" | "random" | "discard" | "gain" | "give" | "show" | "look" | "put_pile" | "recast",
                parts,
            ) => {
                for pool in parts.iter().map(|part| part.unfiltered().0).filter(|pool| ZONES.contains(&pool.view().0)) {
                    self.token(pool, &format!("pool:{}", pool.head), is_stated);
                }
            }
            ("count", [list]) if list.is("hand") => self.token(term, "count:hand", is_stated),
            ("peek" | "reveal" | "deck_cards", [.., bottom]) => {
                self.token(bottom, if is_true(bottom) { "deck:bottom" } else { "deck:top" }, is_stated);
            }
            ("converts", [_, _, name, uses, plays, recasts]) => {
                let is_played = matches!(name.name(), Some("杀" | "闪"));
                let tokens = [
                    (uses, "as:use"),
                    (plays, if is_played { "as:play" } else { "as:maybe_play" }),
                    (recasts, "as:recast"),
                ];
                tokens
                    .into_iter()
                    .filter(|(is, _)| is_true(is))
                    .for_each(|(is, token)| self.token(is, token, is_stated));
            }
            ("set", [held, sign, _]) if held.is("mark") => self.token(sign, &format!("mark:{}", sign.head), is_stated),
            ("set", [held, ..]) if held.is("memory") || held.is("var") => self.token(term, "set:memory", false),
            ("set" | "modify", [_, sign, amount]) if amount.ty.base == Base::Int => {
                let is_less =
                    amount.int().is_some_and(i32::is_negative) || amount.is("-") && amount.parts[0].int() == Some(0);
                let at = if is_less { amount } else { sign };
                self.token(at, &format!("change:{}", if is_less { "-" } else { &sign.head }), is_stated);
            }
            (sign @ ("==" | "!="), [who, me]) if me.is("self") && who.ty.base == Base::Player => {
                self.token(
                    term,
                    &format!("self:{sign}"),
                    is_stated && (who.is("picked_one") || is_about_subject(term)),
                );
                self.token(term, &format!("subject:{sign}"), is_stated && is_about_subject(term));
            }
            (sign @ ("==" | "!=" | "alike" | "unlike"), [.., aspect])
                if is_among(aspect.view().0, "suit colour class name kingdom") =>
            {
                let is_same = ["==", "alike"].contains(&sign) == self.holds;
                self.token(term, if is_same { "match:same" } else { "match:different" }, is_stated && self.holds);
                self.token(term, if self.holds { "" } else { "match:any" }, false);
            }
            (sign @ (">=" | "<="), [_, bound]) if bound.int().is_some() => {
                self.token(term, &format!("bound:{sign}"), is_stated);
                ["sign:strict", "sign:lax"].into_iter().for_each(|token| self.token(term, token, false));
            }
            ("or", [a, b]) if ![a, b].iter().any(|test| !test.signed().0 || test.is("!=")) => {
                self.token(term, "either", is_stated)
            }
            (">" | "<", _) => self.token(term, "sign:strict", is_stated),
            (">=" | "<=", _) => self.token(term, "sign:lax", is_stated),
            _ => {}
        }
    }

    fn timing(&mut self, timing: &Term, within: &Term, is_stated: bool) {
        let (moment, event) = timing.head.split_once(' ').unwrap_or(("", &timing.head));
        // What a duration ends with is named in many ways.
        let is_stated = is_stated && within.is("on");
        self.token(timing, &format!("on:{event}"), is_stated);
        self.token(timing, &format!("on:{moment}_{event}"), is_stated);
        if event.ends_with("_phase") {
            self.token(timing, &format!("phase:{moment}"), is_stated);
        }
    }

    fn numbers(&mut self, term: &Term, is_stated: bool) {
        match term.view() {
            ("draw" | "peek" | "arrange_top" | "draw_up_to" | "random", [_, count, ..])
            | ("reveal" | "deck_cards", [count, ..])
            | ("ask_play", [_, _, count, ..]) => {
                self.amount(count, if term.is("draw_up_to") { "number" } else { "cards" }, is_stated);
            }
            (
                "recover" | "lose_hp" | "gain_max_hp" | "lose_max_hp" | "gain_armour" | "lose_armour",
                [_, points, ..],
            )
            | ("damage", [_, _, points, ..]) => self.amount(points, "points", is_stated),
            ("recover_to" | "adjust_hand" | "discard_down_to", [_, size, ..]) => self.amount(size, "number", is_stated),
            ("limit", [times, _]) => self.amount(times, "times", is_stated),
            ("use" | "ask_use" | "supply" | "retrial" | "converts", _) => self.fact(term, ("cards", "1", false)),
            ("repeat" | "per", [times]) => self.amount(times, "number", false),
            ("set", [held, _, count]) if held.is("mark") => self.amount(count, "marks", is_stated),
            ("set" | "modify", [_, _, amount]) if amount.ty.base == Base::Int => {
                self.amount(amount, "number", is_stated && amount.int().is_some());
            }
            ("picks" | "aim", [picked, .., fewest, most]) if most.ty.base == Base::Int => {
                let unit = match picked.ty.base {
                    Base::Card => "cards",
                    Base::Player => "people",
                    _ => "number",
                };
                self.amount(most, unit, is_stated && (fewest == most || most.int().is_some()));
                self.amount(fewest, unit, is_stated && fewest.int() > Some(1));
                if fewest != most {
                    let is_open = most.int().is_none_or(|most| most == UNLIMITED);
                    self.token(most, "picks:at_most", is_stated && !is_open);
                    self.token(most, "picks:at_least", is_stated && most.int() == Some(UNLIMITED));
                }
                if fewest.int() == Some(0) {
                    self.token(fewest, "picks:none", false);
                }
            }
            (sign @ (">=" | "<="), [_, bound]) if let Some(number) = bound.int() => {
                // The first number that is on the high side, however the test is put.
                let high = number.saturating_add(i32::from(sign == "<="));
                self.fact(bound, ("bound", &high.to_string(), is_stated && high > 1));
                for ((unit, _), near) in
                    UNITS.into_iter().flat_map(|unit| [(unit, high), (unit, high.saturating_sub(1))])
                {
                    self.fact(bound, (unit, &near.to_string(), false));
                }
            }
            (head, parts) if !["on", "option"].contains(&head) => {
                let is_plain = ["==", "!=", "+", "-", "*", "/", "min", "max"].contains(&head);
                for number in parts.iter().filter(|part| part.int().is_some()) {
                    self.amount(number, "number", is_stated && is_plain);
                }
            }
            _ => {}
        }
    }
}

fn is_figure(c: char) -> bool {
    c.is_ascii_digit() || is_numeral(c)
}

/// How many bytes at the start of the text the pattern takes.
fn matched(pattern: &str, text: &str) -> Option<usize> {
    let Some((before, after)) = pattern.split_once('#') else {
        return text.starts_with(pattern).then_some(pattern.len());
    };
    let rest = text.strip_prefix(before)?;
    let past = rest.trim_start_matches(|c| is_figure(c) || c == 'X');
    (past.len() < rest.len() && past.starts_with(after)).then(|| text.len() - past.len() + after.len())
}

/// Those of a stretch of a text.
pub(super) fn of_words(text: &str, range: Range<usize>) -> Vec<Fact> {
    let (words, mut facts) = (&text[range.clone()], Vec::new());
    let mut add = |(aspect, value, is_stated): (&'static str, &str, bool), at: usize, length: usize| {
        let span = Span::new(TEXT, range.start + at..range.start + at + length);
        facts.push(Fact { aspect, value: value.into(), is_stated, span });
    };
    for known in &TABLE.words {
        // Only words that state something hide those inside them.
        let mut hidden = 0;
        for (at, first) in words.char_indices() {
            let could_start = |pattern: &str| pattern.starts_with([first, '#']);
            let found = known.iter().filter(|(pattern, _)| at >= hidden && could_start(pattern));
            let found: Vec<_> =
                found.filter_map(|(pattern, entry)| Some((matched(pattern, &words[at..])?, *entry))).collect();
            let longest = found.iter().filter(|(_, entry)| entry.2).map(|(length, _)| *length).max().unwrap_or(0);
            for (length, entry) in found.into_iter().filter(|(length, entry)| *length >= longest && entry.1 != "-") {
                add(entry, at, length);
            }
            hidden = hidden.max(at + longest);
        }
    }
    for (at, first) in words.char_indices() {
        let rest = &words[at..];
        if let Some((aspect, close)) = [('【', "name", '】'), ('“', "skill", '”'), ('〖', "skill", '〗')]
            .iter()
            .find(|row| row.0 == first)
            .map(|row| (row.1, row.2))
            && let Some((name, _)) = rest[first.len_utf8()..].split_once(close)
        {
            add((aspect, name, true), at, name.len() + 2 * first.len_utf8());
        } else if (is_figure(first) || first == 'X') && !words[..at].ends_with(is_figure) {
            numbers(&words[..at], rest, &mut |fact, length| add(fact, at, length));
        }
        if rest.starts_with("抵消") || rest.starts_with("响应") {
            ["杀", "闪", "无懈可击"].into_iter().for_each(|name| add(("name", name, false), at, 2 * first.len_utf8()));
        }
        for (value, _) in IMPLIED_NUMBERS.iter().filter(|row| row.1.split(' ').any(|word| rest.starts_with(word))) {
            UNITS.into_iter().for_each(|(unit, _)| add((unit, value, false), at, first.len_utf8()));
            add(("bound", value, false), at, first.len_utf8());
        }
    }
    facts
}

/// Of the number that `rest` starts with.
fn numbers(before: &str, rest: &str, add: &mut dyn FnMut((&'static str, &str, bool), usize)) {
    let after = rest.strip_prefix('X').unwrap_or_else(|| rest.trim_start_matches(is_figure));
    let figures = &rest[..rest.len() - after.len()];
    let number: Option<i32> = figures.parse().ok().or_else(|| numeral_value(figures));
    let value = number.map_or("X".into(), |number| number.to_string());
    // The number of an option.
    if after.starts_with(['.', '．']) {
        return;
    }
    let measure = after.chars().next().and_then(|next| Some((UNITS.iter().find(|row| row.1.contains(next))?.0, next)));
    let (unit, length) =
        measure.map_or(("number", figures.len()), |(unit, word)| (unit, figures.len() + word.len_utf8()));
    let is_after = |words: &str| words.split(' ').any(|word| before.ends_with(word));
    let highs: &[i32] = match () {
        () if is_after("不小于 不少于 达到 大于等于 大于或等于") => &[0],
        () if is_after("不大于 不多于 不超过 小于等于 小于或等于 大于 多于 超过") => &[1],
        () if is_after("小于 少于 不足") => &[0],
        () => &[0, 1],
    };
    let is_bound = highs.len() == 1;
    for high in highs.iter().filter_map(|more| number?.checked_add(*more)) {
        add(("bound", &high.to_string(), is_bound), length);
    }
    // 一个, 一种 and 一项 only say "a".
    let is_stated = !is_bound
        && !is_after("这 此 该 第 上 下 每")
        && (unit != "number" || number.is_some() && !figures.starts_with(is_numeral));
    for (other, _) in UNITS.into_iter().filter(|(other, _)| [unit, *other].contains(&"number") || *other == unit) {
        add((other, &value, is_stated && other == unit), length);
    }
}

/// Whether unread words state nothing that is known, or have a word among them that is not known at all.
pub(super) fn could_mean_anything(words: &str) -> bool {
    let is_telling = |fact: &Fact| fact.is_stated && !fact.goes_without_saying() && fact.aspect != "choice";
    let mut is_name = false;
    let is_foreign = |c: char| {
        is_name = is_name && !"”】〗」".contains(c) || "“【〖「".contains(c);
        !is_name && c.is_alphabetic() && !is_figure(c) && !is_in_rules(c) && !FACTS.contains(c)
    };
    words.chars().any(is_foreign) || !of_words(words, 0..words.len()).iter().any(is_telling)
}
