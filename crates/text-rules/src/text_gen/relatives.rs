//! A filter as a relative clause. Its tests are worded like any others, with a gap where the item stands.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::conditions::goes_unsaid;
use super::{Writer, Written, joined, plain};
use crate::rule_tree::{Term, mirrored};

/// A list without its filters, and their tests, all about one item.
pub(super) struct Filtered {
    pub source: Term,
    pub item: Term,
    pub tests: Vec<Term>,
}

impl Filtered {
    /// An `any` is taken as the filter that it finds something in.
    pub fn of(list: &Term) -> Self {
        let ("where" | "any", [inner, test]) = list.view() else {
            let item = Term::leaf("item", list.ty.base.one(), list.span).numbered(-(list.size() as i32));
            return Self { source: list.clone(), item, tests: Vec::new() };
        };
        let (mut filtered, item) = (Self::of(inner), item_of(list));
        let tests = filtered.tests.iter().map(|test| test.with_item(filtered.item.number, &item));
        filtered.tests = tests.chain(test.split("and")).collect();
        Self { item, ..filtered }
    }
}

/// What the body of a `where`, a `map` or an `any` is about.
pub(super) fn item_of(fold: &Term) -> Term {
    Term::leaf("item", fold.parts[0].ty.base.one(), fold.span).numbered(fold.number)
}

/// The items that an `any` finds.
pub(super) fn found_by(any: &Term) -> Term {
    Term::new("where", any.parts.to_vec(), any.parts[0].ty, any.span).numbered(any.number)
}

/// Gaps are characters of private use, one for each filter that is open.
const GAPS: std::ops::Range<u32> = 0xE000..0xE100;

pub(super) fn has_gap(text: &Text) -> bool {
    text.zh.chars().any(|sign| GAPS.contains(&u32::from(sign)))
}

/// What a clause calls the item where it cannot be left out.
fn pronoun(item: &Term, clause: &str) -> Option<Text> {
    let has_another = clause.replace("其他", "").replace("其中", "").contains('其');
    Some(match item.ty.base {
        Base::Player if has_another => plain("that one", "该角色"),
        Base::Player => plain("them", "其"),
        Base::Card | Base::Name => plain("it", "该牌"),
        Base::Skill => plain("it", "该技能"),
        Base::Int | Base::Event(_) => plain("it", "之"),
        _ => return None,
    })
}

impl Writer {
    /// The words that a term has been given for the length of a phrase.
    pub(super) fn alias(&self, term: &Term) -> Option<Text> {
        self.aliases.iter().rfind(|(known, _)| known == term).map(|(_, words)| words.clone())
    }

    pub(super) fn calling(&mut self, term: &Term, words: Text, write: impl FnOnce(&mut Self) -> Written) -> Written {
        self.aliases.push((term.clone(), words));
        let written = write(self);
        self.aliases.pop();
        written
    }

    fn gap(&self) -> String {
        char::from_u32(GAPS.start + self.aliases.len() as u32).unwrap_or_default().into()
    }

    /// 已受伤且有手牌的. It is empty if there is nothing to say.
    pub(super) fn relative(&mut self, item: &Term, tests: &[Term]) -> Written {
        let mut clauses = Vec::new();
        let mut said: Vec<&Term> = tests.iter().filter(|test| !goes_unsaid(test)).collect();
        said.dedup();
        for test in &said {
            let clause = self.clause_about(item, test)?;
            let clause = Text { zh: clause.zh.trim_end_matches('的').into(), ..clause };
            let is_loose = said.len() > 1 && test.is("or") && clause.zh.contains(['且', '，']);
            clauses.push(if is_loose { text!("({clause})", "（{clause}）"; clause) } else { clause });
        }
        let all = joined(clauses, " and ", "且");
        Ok(if all.zh.is_empty() { all } else { text!(" {all}", "{all}的"; all) })
    }

    fn clause_about(&mut self, item: &Term, test: &Term) -> Written {
        let is_in = |part: &Term| part.contains(&|inner| inner == item);
        let (holds, core) = test.signed();
        let (en, zh, other) = match (core.view(), holds) {
            (("!=", [it, other]), true) if it == item => ("besides {0}", "除{0}以外", other),
            (("reaches", [it, who]), true) if it == item => ("who <has> {0} in attack range", "攻击范围内含有{0}", who),
            (("reaches", [who, it]), true) if it == item => ("in the attack range of {0}", "{0}攻击范围内", who),
            (("reaches", [who, it]), false) if it == item => ("outside the attack range of {0}", "{0}攻击范围外", who),
            ((sign, [left, right]), _) if !is_in(left) && is_in(right) && mirrored(sign).is_some() => {
                let turned = Term::test(mirrored(sign).unwrap_or(sign), vec![right.clone(), left.clone()], test.span);
                return self.clause_about(item, &if holds { turned } else { turned.negated() });
            }
            (("has_slot", [who, it]), _) if it == item => match holds {
                true => ("that {0} still <has>", "{0}未被废除", who),
                false => ("that {0} <has> lost", "{0}已被废除", who),
            },
            (("contains", [targets, it]), false)
                if it == item && targets.is(".targets") && self.is_at_hand(&targets.parts[0]) =>
            {
                return Ok(plain("who <is> not yet a target", "不为此牌目标"));
            }
            (("contains_card", [pile, it]), true) if it == item && pile.is("result") => {
                return self
                    .counted_cards(pile)
                    .map(|all| Text { en: format!("among {}", all.en), zh: all.zh.trim_end_matches('牌').into() });
            }
            _ => {
                let gap = self.gap();
                let clause = self.calling(item, plain(&gap, &gap), |this| this.condition(test))?;
                return without_gap(&clause, &gap, item).ok_or(test.span);
            }
        };
        let mut clause = self.say(en, zh, &[other])?;
        clause.en = clause.en.replace("the attack range of you", "your attack range");
        Ok(clause)
    }

    /// What a `map` reads of each item, without its owner: 手牌数.
    pub(super) fn aspect(&mut self, item: &Term, read: &Term) -> Written {
        let gap = self.gap();
        let said = self.calling(item, plain(&gap, &gap), |this| this.value(read))?;
        let Text { zh, .. } = without_gap(&said, &gap, item).ok_or(read.span)?;
        let en = said.en.replace(&format!("{gap}'s "), "").replace(&format!(" of {gap}"), "").replace(&gap, "it");
        Ok(Text { en: en.trim_start_matches("the ").into(), zh })
    }

    /// 手牌数最少, of the `map` that gives each item's number.
    pub(super) fn superlative(&mut self, keys: &Term, is_least: bool) -> Written {
        let key = self.aspect(&item_of(keys), &keys.parts[1])?;
        let is_count = key.zh.ends_with('数') && !key.zh.ends_with("点数");
        let end = match is_least {
            true => plain("lowest", if is_count { "最少" } else { "最小" }),
            false => plain("highest", if is_count { "最多" } else { "最大" }),
        };
        Ok(text!("the {end} {key}", "{key}{end}"; end, key))
    }
}

/// The item is left out where it is the subject, and is a pronoun elsewhere.
fn without_gap(clause: &Text, gap: &str, item: &Term) -> Option<Text> {
    let mut zh = clause.zh.replace(&format!("你与{gap}的距离"), &format!("{gap}与你距离"));
    // 其§栏未被废除 is 其未被废除, and 你获得过§ is 你获得过.
    zh = zh.replace(&format!("的{gap}栏"), "").replace(&format!("{gap}栏"), "");
    zh = zh.strip_suffix(&format!("过{gap}")).map_or(zh.clone(), |deed| format!("{deed}过"));
    for link in ["或", "且"] {
        zh = zh.replace(&format!("{link}{gap}的"), link).replace(&format!("{link}{gap}"), link);
    }
    let zh = match zh.strip_prefix(gap) {
        // 为你本回合获得的牌 is 你本回合获得的.
        Some(rest) => match rest.strip_prefix('为').filter(|rest| !rest.contains(['或', '且'])) {
            Some(noun) if let Some(kind) = noun.strip_suffix("的牌").or(noun.strip_suffix("的角色")) => kind,
            _ => rest.trim_start_matches('的'),
        },
        None => &zh,
    };
    let pronoun = pronoun(item, zh).or_else(|| (!zh.contains(gap)).then(|| plain("it", "")))?;
    let who = if item.ty.base == Base::Player { "who" } else { "that" };
    let en = match (clause.en.strip_prefix(gap), clause.en.strip_prefix("the ")) {
        (Some(rest), _) => rest.strip_prefix("'s").map_or(format!("{who}{rest}"), |rest| format!("whose{rest}")),
        (_, Some(rest)) if rest.split(' ').nth(2) == Some(gap) && rest.split(' ').nth(1) == Some("of") => {
            format!("whose {}", rest.replacen(&format!(" of {gap}"), "", 1))
        }
        _ => format!("such that {}", clause.en),
    };
    let owning = if item.ty.base == Base::Player { "their" } else { "its" };
    let en = en.replace(&format!("{gap}'s"), owning).replace(gap, &pronoun.en);
    Some(Text { en, zh: zh.replace(gap, &pronoun.zh).replace("于其的", "于其") })
}
