//! The conventional words for the engine's constants and measures.

pub(crate) use sgs_dsl::numeral;
use std::sync::LazyLock;

use sgs_diagnostic::Lang;
use sgs_prelude::Builtin;
use sgs_prelude::pattern::Piece;
use sgs_runtime::vocabulary::{
    Base, Class, Colour, Gender, Period, Phase, Query, Reason, Suit, Timing, TimingInfo, Zone,
};

use crate::rule_tree::Term;

const MEASURE_WORDS: &str = "体力值 体力上限 已损失的体力值 护甲 势力 距离 攻击范围 手牌上限 花色 颜色 点数 类别";

/// The English for the names that are declared in Chinese.
const ENGLISH: &[(&str, &str)] = &[
    ("火焰", "fire"),
    ("雷电", "thunder"),
    ("武器", "weapon"),
    ("防具", "armour"),
    ("防御坐骑", "defensive mount"),
    ("进攻坐骑", "offensive mount"),
    ("魏", "Wei"),
    ("蜀", "Shu"),
    ("吴", "Wu"),
    ("群", "Qun"),
    ("神", "God"),
    ("晋", "Jin"),
    ("锁定技", "Compulsory"),
    ("限定技", "Limited"),
    ("觉醒技", "Awakening"),
    ("主公技", "Lord"),
    ("转换技", "Alternating"),
    ("使命技", "Mission"),
    ("隐匿技", "Hidden"),
];

/// A constant in Chinese and in English. An author's own name stays as it is.
pub(crate) fn translated(name: &str) -> (&str, &str) {
    macro_rules! among {
        ($($kind:ty),+) => {$(
            if let Some(term) = <$kind>::ALL.iter().find(|term| term.spelling() == name) {
                return (term.worded(Lang::Zh), term.worded(Lang::En));
            }
        )+};
    }
    among!(Suit, Colour, Class, Gender, Phase, Zone, Reason);
    let english = ENGLISH.iter().find(|row| row.0 == name).map_or(name, |row| row.1);
    (if name == "normal" { "普通" } else { name }, english)
}

/// As source has it, such as `after damaged`. Absent for one phase's, and for an author's own event.
pub(crate) fn timing_named(timing: &str) -> Option<&'static TimingInfo> {
    Timing::ALL.iter().map(|timing| timing.info()).find(|info| info.entry.name == timing)
}

/// The same, with one phase's timing taken as that of any phase.
pub(crate) fn timing_of(timing: &str) -> Option<&'static TimingInfo> {
    match timing.split_once(' ') {
        Some((preposition, word)) if word.ends_with("_phase") => timing_named(&format!("{preposition} phase")),
        _ => timing_named(timing),
    }
}

/// The name of the field that a trigger's first pattern is about.
pub(crate) fn subject_field(timing: &TimingInfo) -> Option<&'static str> {
    timing.record.fields().iter().find(|field| Some(field.index) == timing.subject).map(|field| field.name)
}

/// One word can name a query to modify, and another to forbid.
pub(crate) fn query_named(word: &str, is_modified: bool) -> Option<Query> {
    Query::ALL.iter().copied().find(|query| query.info().word == word && query.info().result().is_some() == is_modified)
}

/// Whether a word is one of those that spaces separate.
pub(crate) fn is_among(word: &str, words: &str) -> bool {
    words.contains(word) && words.split(' ').any(|member| member == word)
}

/// As a limit names it.
pub(crate) fn each_period(period: Period) -> String {
    period.worded(Lang::Zh).replace('本', "每")
}

/// As a duration names it.
pub(crate) fn this_period(period: &str) -> &'static str {
    Period::ALL.iter().find(|known| known.spelling() == period).unwrap_or(&Period::Game).worded(Lang::Zh)
}

/// The number that a term reads from a character or a card, and whose it is.
pub(crate) fn measure(term: &Term) -> Option<(&'static str, &Term)> {
    /// The functions whose pattern ends in a word that a text can measure.
    static MEASURES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        // A text has these for granted, or says them in other words.
        let is_unsaid = |builtin: &Builtin| {
            matches!(builtin, Builtin::Gender | Builtin::Name | Builtin::BaseName | Builtin::WeaponRange)
        };
        let measure = |builtin: Builtin| {
            let entry = builtin.entry();
            let Piece::Words(words) = entry.patterns().first()?.zh.last()? else { return None };
            let word = words.trim_start_matches('的');
            (builtin.is_pure() && Builtin::named(entry.name) == Some(builtin) && is_among(word, MEASURE_WORDS))
                .then_some((entry.name, word))
        };
        Builtin::ALL.into_iter().filter(|builtin| !is_unsaid(builtin)).filter_map(measure).collect()
    });
    let (head, [holder, ..]) = term.view() else { return None };
    let head = match head {
        "count" if holder.is("hand") => return Some(("手牌数", &holder.parts[0])),
        "kingdom" if holder.ty.base != Base::Player => return None,
        ".distance" => "distance",
        head => head,
    };
    MEASURES.iter().find(|row| row.0 == head).map(|row| (row.1, holder))
}
