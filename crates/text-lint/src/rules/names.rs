//! The rules about the names of cards, skills, piles, marks and suits.

use std::collections::BTreeSet;
use std::ops::Range;

use sgs_diagnostic::{Severity, text};
use sgs_dsl::closest;

use super::Repair::{Advice, Likely, Safe};
use super::{Linter, Repair, quoted_names};
use crate::passage::COMPUTED;
use crate::pattern::pattern;
use crate::{Dialect, Known, Passage};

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
                r"(?:称之?为|作为|置为|记为|标记为|当作|置入|置于|加入|放置){c}{0,12}$|(?:获得|得到|拥有|增加){c}*$|(?:获得|得到){s}*标记[^。]*$"
            );
            let after = &text[range.end..];
            // To gain something in 【】 is to gain a card.
            let is_card =
                text[range.start..].starts_with('【') && !before.ends_with("称为") && !after.starts_with("标记");
            !is_card && (making.is_in(before) && !is_spending(before) || after.starts_with('+'))
        };
        let mut names: Vec<String> =
            quoted_names(text).filter(|(.., range)| creates(range)).map(|(_, name, _)| name.to_string()).collect();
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

/// What the passages of one file or pack say between them.
pub(super) struct Neighbours<'a> {
    skills: BTreeSet<&'a str>,
    cards: BTreeSet<&'a str>,
    created: BTreeSet<String>,
    /// 方片 or 方块, whichever is written more often. A tie goes to the first.
    diamond: Option<&'static str>,
}

impl<'a> Neighbours<'a> {
    pub fn of(passages: &'a [Passage]) -> Self {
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
            cards: passages.iter().filter(|passage| passage.is_card).map(|passage| passage.name.as_str()).collect(),
            created: passages.iter().flat_map(Passage::creations).collect(),
            diamond,
        }
    }
}

impl Linter<'_> {
    pub(super) fn names(&mut self, known: &Known, neighbours: &Neighbours) {
        let text = &self.passage.text;
        let is_card = |name: &str| {
            // A variant is written as its card and a word after a dot.
            let name = name.split('·').next().unwrap_or(name);
            known.cards.contains(name)
                || neighbours.cards.contains(name)
                || !known.complete && LATER_CARDS.split(' ').any(|card| card == name)
        };
        for (open, name, range) in quoted_names(text) {
            let (before, after) = (&text[..range.start], &text[range.end..]);
            let is_skill = neighbours.skills.contains(name) || known.skills.contains(name) || before.ends_with("技能");
            let is_mark = after.starts_with("标记") || before.ends_with("称为");
            let before = &before[before.floor_char_boundary(before.len().saturating_sub(60))..];
            let as_card = pattern!("(?:使用|打出|.当[作做]?)的?(?:{n}张)?$|[此张]$").is_in(before)
                && !neighbours.created.contains(name);
            let is_mark = is_mark || open == '【' && !is_skill && neighbours.created.contains(name);
            match open {
                _ if name.contains(COMPUTED) || CLASSES.iter().any(|class| name.contains(class)) => {}
                '【' if is_card(name) => {}
                '【' if name.split(['/', '、']).all(is_card) => {}
                // A list of texts does not say which of its entries are cards.
                '【' if as_card && !known.complete && neighbours.skills.contains(name) => {}
                '【' if is_skill || is_mark || before.ends_with("发动") => {
                    self.quotes(open, name, range, is_mark, Safe)
                }
                '【' => self.unknown_card(name, range, known, before),
                _ if is_card(name) && as_card && !is_mark => self.report(6, range, Safe(format!("【{name}】"))),
                _ if known.cards.contains(name) && !is_mark && !is_skill && !neighbours.created.contains(name) => {
                    self.report(6, range, Likely(format!("【{name}】")))
                }
                _ => {
                    self.quotes(open, name, range.clone(), is_mark || !is_skill && open == '「', Safe);
                    self.spent(name, range, neighbours, known);
                }
            }
        }
        self.bare_cards(known, neighbours);
        let masked = self.masked.clone();
        for range in pattern!("方[片块]").ranges(&masked) {
            if let Some(usual) = neighbours.diamond.filter(|usual| **usual != masked[range.clone()]) {
                self.report(37, range, Safe(usual.into()));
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

    fn unknown_card(&mut self, name: &str, range: Range<usize>, known: &Known, before: &str) {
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

    fn spent(&mut self, name: &str, range: Range<usize>, neighbours: &Neighbours, known: &Known) {
        let created = self.passage.supplied.as_ref().unwrap_or(&neighbours.created);
        if created.contains(name) || !is_spending(&self.passage.text[..range.start]) {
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

    fn bare_cards(&mut self, known: &Known, neighbours: &Neighbours) {
        let mut bare = self.masked.clone();
        for (_, _, range) in quoted_names(&self.passage.text) {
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
                let is_skill = |name: &str| known.skills.contains(name) || neighbours.skills.contains(name);
                let around = [
                    bare.floor_char_boundary(start.saturating_sub(1))..range.end,
                    start..bare.ceil_char_boundary(range.end + 1),
                ];
                let in_skill = |word: Range<usize>| word != range && is_skill(&bare[word]);
                let is_word = is_short
                    && (before.ends_with(['红', '黑', '击', '斩', '自', '国', '醉'])
                        || after.starts_with(['死', '害', '掉', '避', '伤'])
                        || around.into_iter().any(in_skill));
                if is_word || before.ends_with('【') || after.starts_with('】') {
                    continue;
                }
                let wrapped = [('[', ']'), ('《', '》'), ('<', '>'), ('［', '］')]
                    .into_iter()
                    .find(|&(open, close)| before.ends_with(open) && after.starts_with(close))
                    .map(|(open, close)| range.start - open.len_utf8()..range.end + close.len_utf8());
                // One character can be part of a word that we do not know.
                let is_sure = !is_short
                    || wrapped.is_some()
                    || pattern!("(?:^|[张用出当作做的此该为或和与色到将有铸，。；：、/])$").is_in(before);
                self.report(6, wrapped.unwrap_or(range), (if is_sure { Safe } else { Likely })(format!("【{card}】")));
            }
        }
    }
}

/// How many characters are wrong, missing or out of place.
fn strays(name: &str, card: &str) -> usize {
    let missing = |from: &str, to: &str| from.chars().filter(|c| !to.contains(*c)).count();
    missing(name, card).max(missing(card, name))
}
