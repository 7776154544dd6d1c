//! The conventional words for the engine's constants and measures.

use std::sync::LazyLock;

use sgs_diagnostic::Lang;
use sgs_runtime::vocabulary::{Base, Class, Colour, Gender, Period, Phase, Reason, Zone};

use crate::rule_tree::Term;

/// As in source, in Chinese, and in English, where card text has a word that the engine lacks or does not show.
const CONSTANTS: &[(&str, &str, &str)] = &[
    ("♠", "黑桃", "spade"),
    ("♥", "红桃", "heart"),
    ("♣", "梅花", "club"),
    ("♦", "方片", "diamond"),
    ("normal", "普通", "normal"),
    ("judge_phase", "判定阶段", "judgement phase"),
    ("draw_pile", "牌堆", "deck"),
    ("hand_zone", "手牌", "hand"),
    ("recasting", "重铸", "recast"),
    ("火焰", "火焰", "fire"),
    ("雷电", "雷电", "thunder"),
    ("武器", "武器", "weapon"),
    ("防具", "防具", "armour"),
    ("防御坐骑", "防御坐骑", "defensive mount"),
    ("进攻坐骑", "进攻坐骑", "offensive mount"),
    ("魏", "魏", "Wei"),
    ("蜀", "蜀", "Shu"),
    ("吴", "吴", "Wu"),
    ("群", "群", "Qun"),
    ("神", "神", "God"),
    ("晋", "晋", "Jin"),
    ("锁定技", "锁定技", "Compulsory"),
    ("限定技", "限定技", "Limited"),
    ("觉醒技", "觉醒技", "Awakening"),
    ("主公技", "主公技", "Lord"),
    ("转换技", "转换技", "Alternating"),
    ("使命技", "使命技", "Mission"),
    ("隐匿技", "隐匿技", "Hidden"),
];

/// An author's own name stays as it is.
pub(crate) fn translated(name: &str) -> (&str, &str) {
    static SHOWN: LazyLock<Vec<(&str, String, String)>> = LazyLock::new(|| {
        macro_rules! rows {
            ($($kind:ty),+) => {
                [$(<$kind>::ALL.iter().map(|term| (term.spelling(), term.shown(Lang::Zh), term.shown(Lang::En))).collect::<Vec<_>>()),+].concat()
            };
        }
        rows!(Colour, Class, Gender, Phase, Zone, Reason)
    });
    let shown = SHOWN.iter().map(|(source, zh, en)| (*source, zh.as_str(), en.as_str()));
    CONSTANTS.iter().copied().chain(shown).find(|row| row.0 == name).map_or((name, name), |row| (row.1, row.2))
}

/// Whether a word is one of those that spaces separate.
pub(crate) fn is_among(word: &str, words: &str) -> bool {
    words.contains(word) && words.split(' ').any(|member| member == word)
}

pub(crate) fn chinese(name: &str) -> &str {
    translated(name).0
}

pub(crate) fn numeral(number: i32) -> String {
    const DIGITS: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];
    match usize::try_from(number) {
        Ok(2) => "两".into(),
        Ok(small @ 1..10) => DIGITS[small].into(),
        Ok(teen @ 10..20) => format!("十{}", DIGITS[teen - 10]),
        Ok(large @ 20..100) => format!("{}十{}", DIGITS[large / 10], DIGITS[large % 10]),
        _ => number.to_string(),
    }
}

/// As a limit names it.
pub(crate) fn each_period(period: Period) -> &'static str {
    ["每阶段", "每回合", "每轮", "每局游戏"][period as usize]
}

/// As a duration names it.
pub(crate) fn this_period(period: &str) -> &'static str {
    match period {
        "phase" => "本阶段",
        "turn" => "本回合",
        "round" => "本轮",
        _ => "本局游戏",
    }
}

/// The number that a term reads from a character or a card, and whose it is.
pub(crate) fn measure(term: &Term) -> Option<(&'static str, &Term)> {
    let (head, [holder, ..]) = term.view() else { return None };
    let word = match head {
        "hp" => "体力值",
        "max_hp" => "体力上限",
        "lost_hp" => "已损失的体力值",
        "attack_range" => "攻击范围",
        "hand_limit" => "手牌上限",
        "armour" => "护甲",
        "distance" | ".distance" => "距离",
        "rank" => "点数",
        "suit" => "花色",
        "colour" => "颜色",
        "class" => "类别",
        "kingdom" if holder.ty.base == Base::Player => "势力",
        "count" if holder.is("hand") => return Some(("手牌数", &holder.parts[0])),
        _ => return None,
    };
    Some((word, holder))
}
