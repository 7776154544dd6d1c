//! The facts of comparing two values, and of having or lacking something.

use sgs_runtime::vocabulary::Base;

use super::{Observer, person};
use crate::fact::{Fact, ME, Topic};
use crate::rule_tree::{Term, mirrored, opposite};
use crate::words::measure;

impl Observer<'_> {
    pub(super) fn comparison(&mut self, whole: &Term, left: &Term, right: &Term, holds: Option<bool>) {
        let (span, sign) = (whole.span, whole.view().0);
        let signs = match holds {
            Some(true) => vec![sign],
            Some(false) => opposite(sign).into_iter().collect(),
            None => [sign].into_iter().chain(opposite(sign)).collect(),
        };
        if left.ty.base != Base::Int {
            let differs = signs.contains(&"!=");
            self.may(differs.then(|| Topic::Comparison.is("未")), span);
            if left.head == right.head && measure(left).is_some() {
                self.must(
                    signs
                        .iter()
                        .map(|sign| Topic::Comparison.is(if *sign == "==" { "相同" } else { "不同" }))
                        .collect::<Vec<_>>(),
                    span,
                );
            } else if !right.is("self") {
                self.may_say(Topic::Comparison, "相同 不同", span);
            }
            if left.is(".winner") {
                self.must(
                    signs
                        .iter()
                        .map(|sign| Topic::Mention.is(if *sign == "==" { "赢" } else { "没赢" }))
                        .collect::<Vec<_>>(),
                    span,
                );
            } else if left.is("gender") && differs {
                self.must([Topic::Mention.is("异性"), Topic::Mention.is("性别")], span);
            } else if right.is("self") && differs && left.is("lord") {
                self.may([Fact::mention("主公", false)], span);
            } else if right.is("self") && differs {
                self.must([Topic::Mention.is("其他"), Topic::Comparison.is("不为你")], span);
            }
            return;
        }
        if let ("count", [list]) = left.view() {
            self.may(zone_word(list).map(|zone| Topic::Holding.of(zone, "有")), span);
        }
        self.may((left.is("memory") && right.int().is_some()).then(|| Topic::Nuance.is("计数")), span);
        let name_of = |side: &Term| measure(side).map(|(word, holder)| (word, holder.is("self")));
        let mut facts = Vec::new();
        for sign in signs {
            let mirror = mirrored(sign).unwrap_or(sign);
            match (left.int(), right.int(), name_of(left), name_of(right)) {
                (_, Some(number), ..) => facts.extend(bounds(sign, number, left)),
                (Some(number), ..) => facts.extend(bounds(mirror, number, right)),
                (.., Some((one, mine)), Some((other, theirs))) if one == other && mine != theirs => {
                    let sign = if mine { mirror } else { sign };
                    facts.extend([ME, "X"].map(|bound| Topic::Comparison.is(&format!("{one}{sign}{bound}"))));
                    self.may_say(Topic::Comparison, "最多 最少", span);
                    // Whether anyone has less than you is whether you have the least.
                    let is_anyone = whole.contains(&|part| part.is("item"));
                    facts.extend(
                        [("<", "最少"), (">", "最多")]
                            .iter()
                            .filter(|row| is_anyone && row.0 == sign)
                            .map(|row| Topic::Comparison.is(row.1)),
                    );
                    self.may(is_anyone.then(|| Topic::Comparison.is("未")), span);
                }
                (.., one, other) => {
                    // X is a side that the text does not name, and ? one that has no name in the code.
                    let [one, other] = [one, other].map(|side| side.map_or("?", |(word, _)| word));
                    let forms = [
                        (one, sign, other),
                        (other, mirror, one),
                        (one, sign, "X"),
                        (other, mirror, "X"),
                        ("?", sign, "X"),
                    ];
                    facts
                        .extend(forms.map(|(left, sign, right)| Topic::Comparison.is(&format!("{left}{sign}{right}"))));
                }
            }
        }
        self.may_say(Topic::Comparison, if ["==", "!="].contains(&sign) { "相同 不同" } else { "" }, span);
        let is_public = |side: &Term| {
            measure(side).is_some()
                || side.is("mark")
                || side.is(".amount")
                || side.is("count") && !side.parts[0].is("distinct") && !side.parts[0].is("extremes")
        };
        let is_private = whole.contains(&|part| ["memory", "var", "picked", "invocations"].contains(&part.view().0));
        let is_trivial = right.int() == Some(0) && !left.is("hp") || left.is("armour");
        self.claim(
            is_public(left) && !is_private && !is_trivial && (right.int().is_some() || measure(right).is_some()),
            facts,
            span,
        );
    }

    /// `empty` or `wears`.
    pub(super) fn holding(&mut self, test: &Term, holds: Option<bool>) {
        let (span, list) = (test.span, &test.parts[0]);
        let is_empty = holds.map(|holds| holds == test.is("empty"));
        let zone = if test.is("wears") { Some("装备区") } else { zone_word(list) };
        if is_empty != Some(false) {
            self.may((list.ty.base != Base::Card).then(|| Topic::Holding.of("角色", "没有")), span);
            self.may(list.is("damages").then(|| Topic::Comparison.of("伤害", "未")), span);
            let plain = [
                Topic::Comparison.is("没有"),
                Topic::Comparison.is("未"),
                Fact::bound("==", 0),
                Fact::bound("<=", 0),
                Topic::Mention.is(if zone == Some("手牌") { "最后的手牌" } else { "没有" }),
            ];
            let is_private = list.contains(&|part| ["memory", "var", "result"].contains(&part.view().0));
            self.claim(
                is_empty.is_some() && !is_private,
                zone.map(|zone| Topic::Holding.of(zone, "没有"))
                    .into_iter()
                    .chain(plain)
                    .chain([Topic::Nuance.is("空")]),
                span,
            );
        }
        if is_empty != Some(true) {
            let plain = [Fact::bound(">=", 1), Fact::bound("!=", 0), Topic::Comparison.is("有")];
            let is_said =
                is_empty.is_some() && self.rule.is_some() && ["hand", "cards", "equipped"].contains(&list.view().0);
            self.claim(is_said, zone.map(|zone| Topic::Holding.of(zone, "有")).into_iter().chain(plain), span);
        }
        self.may(
            ["有", "没有"]
                .map(|has| Topic::Holding.of("角色", has))
                .into_iter()
                .filter(|_| list.ty.base == Base::Player),
            span,
        );
        if let ("hand", [holder]) = list.view() {
            self.may([Topic::Mention.is("手牌数"), Topic::Owner.of("手牌数", person(holder))], span);
        }
        if is_empty == Some(true) && zone == Some("牌") {
            self.must([Topic::Holding.of("牌", "没有")], span);
        }
        if list.is("hand") && is_empty == Some(true) {
            self.must(["手牌", "手牌数", "最后的手牌"].map(|word| Topic::Mention.is(word)), span);
        }
    }
}

fn bounds(sign: &str, number: i32, of: &Term) -> Vec<Fact> {
    let mut facts = vec![Fact::bound(sign, number)];
    // Nobody else is nearer than 1, only the dying have less HP, and nothing is fewer than none.
    if (of.head.ends_with("distance") || of.is("hp")) && facts[0] == Fact::bound("<=", 1) {
        facts.push(Fact::bound("==", 1));
    }
    if facts[0] == Fact::bound("==", 0) || facts[0] == Fact::bound("<=", 0) && !of.is("hp") {
        facts.extend([Topic::Comparison.is("没有"), Topic::Comparison.is("未")]);
    }
    facts
}

/// What a text says that a character has, when this is not empty.
pub(super) fn zone_word(list: &Term) -> Option<&str> {
    Some(match list.view() {
        ("hand", _) => "手牌",
        ("cards", _) => "牌",
        ("all_cards", _) => "区域",
        ("equipped", _) => "装备区",
        ("delayed_tricks", _) => "判定区",
        ("pile" | "mark", [_, name]) => name.name()?,
        ("where", [all, _]) => zone_word(all)?,
        _ => return None,
    })
}
