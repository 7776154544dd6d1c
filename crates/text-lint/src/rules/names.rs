//! The rules about the names of cards, skills, piles, marks and suits.

use std::collections::BTreeSet;
use std::ops::Range;

use sgs_diagnostic::{Severity, text};
use sgs_dsl::closest;

use super::Repair::{Advice, Likely, Safe};
use super::patterns::AS_SUIT;
use super::{Linter, Repair, inside, loosely_quoted, quoted_names};
use crate::passage::COMPUTED;
use crate::pattern::{Pattern, pattern};
use crate::{Dialect, Known, OwnNames, Passage};

/// So that time does not grow with the square of a long list.
const MAX_COMPARED: usize = 200;
const CLASSES: [&str; 6] = ["基本牌", "锦囊", "装备牌", "武器牌", "防具牌", "坐骑牌"];
/// Official cards from after the shipped game, which a text outside a pack may well name.
const LATER_CARDS: &str = "冰杀 刺杀 神杀 毒 影 木牛流马 知己知彼 以逸待劳 远交近攻 火烧连营 水淹七军 洞烛先机 勠力同心 戮力同心 \
    调虎离山 联军盛宴 挟天子以令诸侯 敕令 随机应变 逐近弃远 出其不意 奇正相生 声东击西 草船借箭 增兵减灶 弃甲曳兵 金蝉脱壳 浮雷 \
    兵临城下 推心置腹 刮骨疗毒 树上开花 趁火打劫 偷梁换柱 瞒天过海 调剂盐梅 洪水 地震 台风 火山 泥石流 吴六剑 三尖两刃刀 飞龙夺凤 \
    太平要术 定澜夜明珠 玉玺 明光铠 护心镜 黑光铠 天机图 太公阴符 乌铁锁链 五行鹤翎扇 七宝刀 七星宝刀 银月枪 青钢剑 折戟 女装 驽马 \
    诸葛连弩 元戎精械弩 先天八卦阵 仁王金刚盾 桐油百韧甲 照月狮子盔 霹雳车 大攻车 六龙骖驾 惊帆 诏书 铜雀 无双方天戟 思召剑";

impl Passage {
    /// A quick test, which every text that makes a pile or a mark passes.
    pub fn may_create(text: &str) -> bool {
        text.contains(['“', '「', '〖', '『', '‘', '"', '&'])
            || ["武将牌", "称为", "标记"].iter().any(|word| text.contains(word))
    }

    /// The piles and marks that it makes.
    pub fn creations(&self) -> Vec<String> {
        let text = &self.text;
        let creates = |range: &Range<usize>| {
            let before = &text[text.floor_char_boundary(range.start.saturating_sub(120))..range.start];
            let making = pattern!(
                r"(?:称之?为|作为|置为|记为|标记为|当作|置入|置于|加入|放置){c}{0,12}$|(?:获得|得到|拥有|增加|添加|附加|赋予|给予|设置){c}*$|(?:获得|得到){s}*标记[^。]*$"
            );
            let after = &text[range.end..];
            // To gain something in 【】 is to gain a card.
            let is_card =
                text[range.start..].starts_with('【') && !before.ends_with("称为") && !after.starts_with("标记");
            !is_card && (making.is_in(before) && !is_spending(before) || after.starts_with('+'))
        };
        let quoted = quoted_names(text).map(|(.., range)| range).chain(loosely_quoted(text));
        let mut names: Vec<String> = quoted.filter(creates).map(|range| text[inside(text, &range)].into()).collect();
        // Cards that are put on a general under no name go by the name of the skill.
        if !self.name.is_empty() && text.contains("武将牌") && pattern!("置于{c}*武将牌[上旁]").is_in(text) {
            names.push(self.name.clone());
        }
        names
    }
}

fn is_spending(before: &str) -> bool {
    let spending = pattern!(
        r"(?:移去|移除|弃置?|消耗|失去|将)(?:其的?|你的?)?(?:至[多少])?(?:{n}|任意)[张枚个]$|(?:移去|移除)(?:所有的?)?$"
    );
    spending.is_in(before)
}

/// What the passages of one file or pack say between them, and what other files add.
pub(super) struct Neighbours<'a> {
    names: OwnNames,
    known: &'a Known,
    /// 方片 or 方块, whichever is written more often. A tie goes to the first.
    diamond: Option<&'static str>,
}

impl<'a> Neighbours<'a> {
    pub fn of(passages: &[Passage], known: &'a Known) -> Self {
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
        Self { names: OwnNames::of(passages), known, diamond }
    }

    fn has(&self, kind: fn(&OwnNames) -> &BTreeSet<String>, name: &str) -> bool {
        kind(&self.names).contains(name) || kind(&self.known.own).contains(name)
    }

    fn is_card(&self, name: &str) -> bool {
        // A variant is written as its card and a word after a dot.
        let stem = name.split('·').next().unwrap_or(name);
        [name, stem].into_iter().any(|name| self.known.cards.contains(name) || self.has(|own| &own.cards, name))
            || !self.known.complete && LATER_CARDS.split(' ').any(|card| card == stem)
    }

    fn is_mark(&self, name: &str) -> bool {
        self.has(|own| &own.marks, name)
    }

    fn is_skill(&self, name: &str) -> bool {
        self.known.skills.contains(name) || self.has(|own| &own.described, name)
    }

    pub fn is_skill_or_mark(&self, name: &str) -> bool {
        self.is_mark(name) || self.is_skill(name) && !self.known.cards.contains(name)
    }

    /// Whether the author has something of this name, which for all that the files say may be a card.
    fn may_be_card(&self, name: &str) -> bool {
        !self.known.complete && (self.has(|own| &own.described, name) || self.has(|own| &own.others, name))
    }
}

impl Linter<'_> {
    pub(super) fn names(&mut self, known: &Known) {
        let (text, masked, neighbours) = (&self.passage.text, self.masked.clone(), self.neighbours);
        for (open, name, range) in quoted_names(text) {
            let is_in = |surroundings: &Pattern| surroundings.surrounds(&masked, &range);
            // What the sentence itself says that it is.
            let as_skill = is_in(pattern!("技能(?:[【〖“][^，。]{1,8}?[】〗”][、和与及或]?)*▲"));
            let as_mark = is_in(pattern!("(?:称为|[枚层])▲|▲标记"));
            let is_used = is_in(pattern!("(?:使用|打出|.当[作做]?)的?(?:{n}张)?▲"));
            let as_card = (is_used || is_in(pattern!("[此张]▲"))) && !neighbours.is_mark(name);
            let is_skill = as_skill || neighbours.is_skill(name);
            let is_mark = as_mark || open == '【' && !is_skill && neighbours.is_mark(name);
            let is_held = || is_in(pattern!("(?:获得|失去|拥有|发动过?|重置|修改)▲"));
            match open {
                _ if name.contains(COMPUTED) || CLASSES.iter().any(|class| name.contains(class)) => {}
                '【' if neighbours.is_card(name) || name.split(['/', '、']).all(|name| neighbours.is_card(name)) => {}
                '【' if as_skill || as_mark => self.quotes(open, name, range, as_mark, Safe),
                '【' if neighbours.may_be_card(name) && (as_card || !is_held() && !is_mark) => {}
                '【' if is_skill && as_card && !known.complete => {}
                '【' if is_skill || is_mark || is_in(pattern!("发动▲")) => {
                    let is_sure = known.complete && !as_card && (is_skill || is_mark)
                        || is_skill && is_held() && !neighbours.may_be_card(name);
                    self.quotes(open, name, range, is_mark, if is_sure { Safe } else { Likely })
                }
                '【' => self.unknown_card(name, range, known),
                _ if neighbours.is_card(name) && as_card && !is_mark => {
                    let is_sure = is_used && !neighbours.is_skill_or_mark(name);
                    self.report(6, range, (if is_sure { Safe } else { Likely })(format!("【{name}】")))
                }
                _ if known.cards.contains(name) && !is_mark && !is_skill && !neighbours.is_mark(name) => {
                    self.report(6, range, Likely(format!("【{name}】")))
                }
                _ => {
                    self.quotes(open, name, range.clone(), is_mark || !as_skill && open == '「', Safe);
                    self.spent(name, range, known);
                }
            }
        }
        self.bare_cards(known);
        for range in pattern!("(?<![对己敌双])方[片块]").ranges(&masked) {
            if let Some(usual) = neighbours.diamond.filter(|usual| **usual != masked[range.clone()]) {
                self.report(37, range.clone(), self.safe_in(pattern!(AS_SUIT), &range, usual));
            }
        }
    }

    fn quotes(&mut self, open: char, name: &str, range: Range<usize>, is_mark: bool, repair: fn(String) -> Repair) {
        let allowed: &[&str] = match (self.dialect, is_mark) {
            (Dialect::Online | Dialect::Older, _) => &["“”"],
            (Dialect::Rulebook | Dialect::Noname, true) => &["“”", "「」"],
            (Dialect::Rulebook, false) => &["〖〗", "【】", "“”"],
            (Dialect::Noname, false) => &["〖〗", "“”"],
        };
        if !allowed.iter().any(|pair| pair.starts_with(open)) {
            let (left, right) = allowed[0].split_at(allowed[0].len() / 2);
            self.report(8, range, repair(format!("{left}{name}{right}")));
        }
    }

    fn unknown_card(&mut self, name: &str, range: Range<usize>, known: &Known) {
        let before = &self.passage.text[..range.start];
        let cards = || known.cards.iter().map(String::as_str);
        // Two characters that differ in one are often two different cards, so only a homophone counts for those.
        let is_near = |card: &&str| {
            name.chars().count().min(card.chars().count()) > 2 && strays(name, card) <= 1
                || sgs_dsl::sound_alike(name, card)
        };
        let shortened = cards().find(|card| name.chars().count() >= 2 && card.starts_with(name));
        match closest(name, cards().filter(is_near)).or(shortened) {
            Some(card) => self.report(7, range, Likely(format!("【{card}】"))),
            None if pattern!("(?:获得|失去|拥有|重置|修改|发动过|下次|因|”)$").is_in(before)
                && name.chars().count() == 2 =>
            {
                self.quotes('【', name, range, false, Likely)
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

    fn spent(&mut self, name: &str, range: Range<usize>, known: &Known) {
        let created = self.passage.supplied.as_ref().unwrap_or(&self.neighbours.names.marks);
        let is_made = created.contains(name) || known.own.marks.contains(name) || known.own.others.contains(name);
        if is_made || !is_spending(&self.passage.text[..range.start]) {
            return;
        }
        // In a long list of texts, some other general's pile is bound to look alike.
        let own = self.passage.creations();
        let is_near = |other: &&String| {
            known.complete || own.contains(other) || name.chars().count() > 1 && sgs_dsl::sound_alike(name, other)
        };
        let candidates = own.iter().chain(created.iter().take(MAX_COMPARED)).filter(is_near);
        match closest(name, candidates.map(String::as_str)) {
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
        let (text, neighbours) = (&self.passage.text, self.neighbours);
        let titles = loosely_quoted(text).into_iter().filter(|range| {
            !text[range.start..].starts_with(['[', '《']) || !known.cards.contains(&text[inside(text, range)])
        });
        let mut bare = text.clone();
        for range in quoted_names(text).map(|(.., range)| range).chain(titles) {
            bare.replace_range(range.clone(), &"_".repeat(range.len()));
        }
        let mut cards: Vec<&String> =
            known.cards.iter().filter(|card| **card != self.passage.name && bare.contains(*card)).collect();
        cards.sort_by_key(|card| std::cmp::Reverse(card.len()));
        for card in cards {
            for (start, _) in bare.match_indices(card.as_str()) {
                let (before, after) = (&bare[..start], &bare[start + card.len()..]);
                let (range, is_short) = (start..start + card.len(), card.chars().count() == 1);
                // 杀死, 击杀, 红桃 and skills such as 完杀 only contain a name.
                let around = [
                    bare.floor_char_boundary(start.saturating_sub(1))..range.end,
                    start..bare.ceil_char_boundary(range.end + 1),
                ];
                let in_skill = |word: Range<usize>| word != range && neighbours.is_skill(&bare[word]);
                let is_word = is_short
                    && (before.ends_with(['红', '黑', '击', '斩', '自', '国', '醉', '手', '新', '抹', '暗'])
                        || after.starts_with(['死', '害', '掉', '避', '伤'])
                        || around.into_iter().any(in_skill));
                if is_word || after.starts_with("状态") || before.ends_with('【') || after.starts_with('】') {
                    continue;
                }
                let wrapped = [('[', ']'), ('《', '》'), ('<', '>'), ('［', '］')]
                    .into_iter()
                    .find(|&(open, close)| before.ends_with(open) && after.starts_with(close))
                    .map(|(open, close)| range.start - open.len_utf8()..range.end + close.len_utf8());
                // It can also be a verb, or part of a word that we do not know.
                let as_card = pattern!(
                    "(?:[张出当作做此该】]|使用|视为|[可能以]将|[】杀闪桃酒][或和与、/]|[用出]的|[红黑]色|普通|属性)▲(?:{end}|[时后的或和与对当并被不可且均、/]|使用|打出|指定|造成|次数|无[效距次视]|结算|响应|抵消|视为)"
                );
                let range = wrapped.clone().unwrap_or(range);
                let is_sure = wrapped.is_some() && !before.ends_with('《')
                    || as_card.surrounds(text, &range)
                    || card.chars().count() > 3;
                self.report(6, range, (if is_sure { Safe } else { Likely })(format!("【{card}】")));
            }
        }
    }
}

/// How many characters are wrong, missing or out of place.
fn strays(name: &str, card: &str) -> usize {
    let missing = |from: &str, to: &str| from.chars().filter(|c| !to.contains(*c)).count();
    missing(name, card).max(missing(card, name))
}
