//! The rules about the names of cards, skills, piles, marks and suits.

use std::collections::BTreeSet;

use sgs_diagnostic::{Severity, text};
use sgs_dsl::closest;

use super::Repair::{Advice, Likely, Safe};
use super::structure::{has, ranges};
use super::{Linter, pattern, quoted_names};
use crate::{Dialect, Known, Passage};

const CLASSES: [&str; 6] = ["基本牌", "锦囊", "装备牌", "武器牌", "防具牌", "坐骑牌"];
/// Official cards from after the shipped game, whose names are near those of shipped ones.
const LATER_CARDS: [&str; 12] = [
    "冰杀",
    "刺杀",
    "神杀",
    "毒",
    "影",
    "木牛流马",
    "知己知彼",
    "以逸待劳",
    "远交近攻",
    "火烧连营",
    "水淹七军",
    "洞烛先机",
];

/// What the passages of one file or pack say between them.
pub(super) struct Neighbours<'a> {
    skills: BTreeSet<&'a str>,
    created: BTreeSet<&'a str>,
    /// 方片 or 方块, whichever is written more often. A tie goes to the first.
    diamond: Option<&'static str>,
}

impl<'a> Neighbours<'a> {
    pub fn of(passages: &'a [Passage]) -> Self {
        let creates = |before: &str, after: &str| {
            let clause = &before[before
                .rfind(['。', '；'])
                .unwrap_or(0)
                .max(before.floor_char_boundary(before.len().saturating_sub(90)))..];
            has(
                pattern!(
                    r"(?:称之?为|作为|置为|记为|标记为|当作|置入|置于|加入){c}{0,6}$|(?:获得|得到|拥有|增加){c}*$|(?:获得|得到){s}*标记{s}*$"
                ),
                clause,
            ) || after.starts_with("+")
        };
        let created = passages.iter().flat_map(|passage| {
            let names = quoted_names(&passage.text)
                .filter(move |(_, _, range)| creates(&passage.text[..range.start], &passage.text[range.end..]));
            names.map(|(_, name, _)| name)
        });
        let written =
            passages.iter().flat_map(|passage| passage.text.match_indices('方').map(|(at, _)| &passage.text[at..]));
        let written: Vec<&'static str> =
            written.filter_map(|rest| ["方片", "方块"].into_iter().find(|form| rest.starts_with(form))).collect();
        let pieces = written.iter().filter(|form| **form == "方片").count();
        let diamond = if pieces * 2 == written.len() {
            written.first().copied()
        } else {
            Some(if pieces * 2 > written.len() { "方片" } else { "方块" })
        };
        Self {
            skills: passages.iter().map(|passage| passage.name.as_str()).collect(),
            created: created.collect(),
            diamond,
        }
    }
}

impl Linter<'_> {
    pub(super) fn names(&mut self, known: &Known, neighbours: &Neighbours) {
        let text = &self.passage.text;
        let is_card =
            |name: &str| known.cards.iter().any(|card| card == name) || !known.complete && LATER_CARDS.contains(&name);
        for (open, name, range) in quoted_names(text) {
            let (before, after) = (&text[..range.start], &text[range.end..]);
            let is_skill = neighbours.skills.contains(name)
                || known.skills.iter().any(|skill| skill == name)
                || before.ends_with("技能");
            let is_mark = after.starts_with("标记") || before.ends_with("称为");
            let as_card =
                has(pattern!("(?:使用|打出|当|当作|当做)(?:一张)?$"), before) && !neighbours.created.contains(name);
            match open {
                _ if name.contains('□') || CLASSES.iter().any(|class| name.contains(class)) => {}
                '【' if is_card(name) => {}
                '【' if is_skill || is_mark || before.ends_with("发动") => self.quotes(open, name, range, is_mark),
                '【' => self.unknown_card(name, range, known, before),
                _ if is_card(name) && as_card => self.report(6, range, Safe(format!("【{name}】"))),
                _ => {
                    self.quotes(open, name, range.clone(), is_mark || !is_skill && open == '「');
                    self.spent(name, range, neighbours, known);
                }
            }
        }
        self.bare_cards(known);
        let masked = self.masked.clone();
        for range in ranges(pattern!("方[片块]"), &masked) {
            if let Some(usual) = neighbours.diamond.filter(|usual| **usual != masked[range.clone()]) {
                self.report(37, range, Safe(usual.into()));
            }
        }
    }

    fn quotes(&mut self, open: char, name: &str, range: std::ops::Range<usize>, is_mark: bool) {
        let allowed: &[&str] = match (self.dialect, is_mark) {
            (Dialect::Online | Dialect::Older, _) => &["“”"],
            (Dialect::Rulebook | Dialect::Noname, true) => &["“”", "「」"],
            (Dialect::Rulebook, false) => &["〖〗", "【】", "“”"],
            (Dialect::Noname, false) => &["〖〗", "“”"],
        };
        if !allowed.iter().any(|pair| pair.starts_with(open)) {
            let (left, right) = allowed[0].split_at(allowed[0].len() / 2);
            self.report(8, range, Safe(format!("{left}{name}{right}")));
        }
    }

    fn unknown_card(&mut self, name: &str, range: std::ops::Range<usize>, known: &Known, before: &str) {
        let cards = || known.cards.iter().map(String::as_str);
        // Two characters that differ in one are often two different cards, so only a homophone counts for those.
        let is_near =
            |card: &&str| name.chars().count() > 2 && strays(name, card) <= 1 || sgs_dsl::sound_alike(name, card);
        let shortened = cards().find(|card| name.chars().count() >= 2 && card.starts_with(name));
        match closest(name, cards()).filter(is_near).or(shortened) {
            Some(card) => self.report(7, range, Likely(format!("【{card}】"))),
            None if has(pattern!("(?:获得|失去|拥有|重置|修改)$"), before) && name.chars().count() == 2 => {
                self.quotes('【', name, range, false)
            }
            None if known.complete => self.report(
                7,
                range,
                Advice(text!(
                    "No card has this name. A skill or mark takes “”.",
                    "没有这个名字的牌。技能或标记请用“”。"
                )),
            ),
            None => {}
        }
    }

    fn spent(&mut self, name: &str, range: std::ops::Range<usize>, neighbours: &Neighbours, known: &Known) {
        let before = &self.passage.text[..range.start];
        if neighbours.created.contains(name)
            || !has(
                pattern!(
                    r"(?:移去|移除|弃置?|消耗|失去|将)(?:其的?|你的?)?(?:至[多少])?(?:{n}|任意)[张枚个]$|(?:移去|移除)(?:所有的?)?$"
                ),
                before,
            )
        {
            return;
        }
        match closest(name, neighbours.created.iter().copied())
            .filter(|created| name.chars().count() > 1 || sgs_dsl::sound_alike(name, created))
        {
            Some(created) => self.report(9, range, Likely(format!("“{created}”"))),
            None => {
                let advice = text!(
                    "Say where it comes from: 称为“{name}”, or 获得1枚“{name}”标记.",
                    "请写明它的来源：“称为‘{name}’”或“获得1枚‘{name}’标记”。"
                );
                self.report_as(
                    if known.complete { Severity::Error } else { Severity::Warning },
                    9,
                    range,
                    Advice(advice),
                );
            }
        }
    }

    fn bare_cards(&mut self, known: &Known) {
        let mut bare = self.masked.clone();
        for (_, _, range) in quoted_names(&self.passage.text) {
            bare.replace_range(range.clone(), &"_".repeat(range.len()));
        }
        let mut cards: Vec<&String> = known.cards.iter().filter(|card| **card != self.passage.name).collect();
        cards.sort_by_key(|card| std::cmp::Reverse(card.len()));
        for card in cards {
            for (start, _) in bare.match_indices(card.as_str()) {
                let (before, after) = (&bare[..start], &bare[start + card.len()..]);
                // 杀死, 击杀, 红桃 and their like only contain a name.
                let is_word = card.chars().count() == 1
                    && (before.ends_with(['红', '黑', '击', '斩', '被', '自', '所'])
                        || after.starts_with(['死', '害', '掉', '避']));
                if !is_word && !before.ends_with('【') && !after.starts_with('】') {
                    self.report(6, start..start + card.len(), Safe(format!("【{card}】")));
                }
            }
        }
    }
}

/// How many characters are wrong, missing or out of place.
fn strays(name: &str, card: &str) -> usize {
    let missing = |from: &str, to: &str| from.chars().filter(|c| !to.contains(*c)).count();
    missing(name, card).max(missing(card, name))
}
