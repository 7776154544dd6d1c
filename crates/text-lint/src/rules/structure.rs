//! The rules that look at how a text is put together.

use std::ops::Range;

use sgs_diagnostic::{Severity, text};

use super::Repair::{Advice, Likely, Safe};
use super::{Linter, inside, loosely_quoted};
use crate::Dialect;
use crate::passage::COMPUTED;
use crate::pattern::pattern;

impl Linter<'_> {
    pub(super) fn structure(&mut self) {
        let text = self.masked.clone();
        let lead = pattern!(
            r"^(?:(?:[一-龥]{2}技(?!能|[失无]效)|[一-龥]势力技|隐匿|□(?=[，。,]))(?:（[^）]*）)?[，。,、：:]?\s*)*"
        )
        .ranges(&text)
        .pop()
        .unwrap_or_default();
        self.tags(&text, lead.end);
        if !self.passage.is_card {
            self.optionality(&text, lead.end);
            self.pronouns(&text);
            self.durations(&text, lead.end);
        }
        self.numerals(&text);
        self.variables(&text);
        self.equal_amounts(&text);
        self.trigger_moments(&text);
        self.options(&text);
        self.straight_quotes();
        self.brackets(&text);
        self.doubled_words(&text);
        // A note in brackets may follow the last full stop.
        if !pattern!(r"[。！？!?….□][”）)」]*$|。\s*[（(][^（(]*[）)]$").is_in(&self.passage.text) {
            let last = text.floor_char_boundary(text.len() - 1);
            // A text that stops at a comma or a colon may have lost its end.
            match text[last..].starts_with(['，', '；', '：', '、', ',', ';', ':']) {
                true => self.report(43, last..text.len(), Likely("。".into())),
                false => {
                    let end = text.len()..text.len();
                    self.report(43, end.clone(), self.safe_in(pattern!(r#"[一-龥\dXY】”〗」）)"']▲"#), &end, "。"))
                }
            }
        }
    }

    fn tags(&mut self, text: &str, lead: usize) {
        for range in pattern!(r"(?<=[，。；,])(?<at>{tag})(?=[，。；,]|$)")
            .ranges(text)
            .into_iter()
            .filter(|range| range.start >= lead)
        {
            // A numbered part may have tags of its own, and in some styles so may any sentence.
            let opens_part = matches!(self.dialect, Dialect::Older | Dialect::Noname)
                && pattern!(r"[。；](?:[一-龥]{2}技[，。])*$").is_in(&text[..range.start])
                && text.len() > range.end + '。'.len_utf8();
            if !opens_part && !pattern!(r"[①②③④⑤\n]\s*(?:[一-龥]{2}技[，。])+$").is_in(&text[..range.start])
            {
                self.report(1, range, Advice(text!("Move it to the start.", "请把它移到开头。")));
            }
        }
        let tags = pattern!("{tag}").ranges(&text[..lead]);
        for tag in &tags {
            match text[tag.end..].chars().next() {
                Some('，' | ',' | '（') | None => {}
                Some('。') if matches!(self.dialect, Dialect::Noname | Dialect::Older) => {}
                Some(next) => {
                    let range = tag.end..tag.end + if "。、：: ".contains(next) { next.len_utf8() } else { 0 };
                    // Otherwise the text may be speaking of such skills.
                    let before_skill = pattern!("▲(?:[你当每若]|其[他它]|一名|..阶段|回合|游戏|{tag}[，。,、])");
                    let repair =
                        if next == '。' { Safe("，".into()) } else { self.safe_in(before_skill, &range, "，") };
                    self.report(1, range, repair)
                }
            }
        }
        let rank = |tag: &&str| {
            ["主公技 主将技 副将技 宗族技", "转换技"].iter().position(|group| group.contains(tag)).unwrap_or(2)
        };
        let written: Vec<&str> = tags.iter().map(|tag| &text[tag.clone()]).collect();
        if let ([first, .., last], false) = (&tags[..], written.is_sorted_by_key(rank)) {
            let mut sorted = written.clone();
            sorted.sort_by_key(rank);
            let is_only_tags = text[first.start..last.end] == written.join("，");
            self.report(2, first.start..last.end, (if is_only_tags { Safe } else { Likely })(sorted.join("，")));
        }
        let Some(awakening) = tags.iter().find(|tag| &text[(*tag).clone()] == "觉醒技") else { return };
        for tag in tags.iter().filter(|tag| ["锁定技", "限定技"].contains(&&text[(*tag).clone()])) {
            let mark = text[tag.end..].chars().next().filter(|mark| "，。,、".contains(*mark));
            self.report(3, tag.start..tag.end + mark.map_or(0, char::len_utf8), Safe(String::new()));
        }
        let has_condition = text.contains(['若', '当']) || text.contains("如果");
        if !has_condition || !pattern!("阶段|[时后前][，,]").is_in(text) {
            self.report(
                3,
                awakening.clone(),
                Advice(text!(
                    "Say when, and on what condition: 准备阶段，若…",
                    "请写明时机和条件，如“准备阶段，若……”。"
                )),
            );
        }
    }

    fn optionality(&mut self, text: &str, lead: usize) {
        let (tags, body) = text.split_at(lead);
        let Some(trigger) = pattern!(r"^(?:[^，。]*限{n}次，)?(?<at>(?:每?当{c}+|{c}*(?:开始|结束)[时后前]|{c}{0,8}(?:准备|判定|摸牌|弃牌|结束)阶段))[，,]").ranges(body).pop() else {
            let is_action = tags.contains("锁定技") && pattern!(r"^出牌阶段(?:限{n}次)?，你可(?!以?(?:额外|多))|^你可以?将").is_in(body);
            if let Some(may) = pattern!("可以?").ranges(body).first().filter(|_| is_action) {
                self.report(4, lead + may.start..lead + may.end, Advice(text!("Remove the tag.", "请去掉“锁定技”。")));
            }
            return;
        };
        let rest = &body[trigger.end..];
        if tags.contains("锁定技") || tags.contains("觉醒技") {
            for may in pattern!(r"^[，,](?:若{c}+[，,])?则?你(?<at>可以|可(?!以))(?![多额见])").ranges(rest)
            {
                self.report(
                    4,
                    lead + trigger.end + may.start..lead + trigger.end + may.end,
                    Advice(text!("Remove 可以, or the tag.", "请删掉“可以”，或去掉标签。")),
                );
            }
        } else if !tags.contains("使命技")
            && !tags.contains("阵法技")
            && !tags.contains(COMPUTED)
            && !pattern!("可(?![击见])|结束前$").is_in(&body[trigger.clone()])
            && !body.starts_with("游戏开始")
            && !pattern!(r"^(?:(?!然后)[^。])*可(?![击见])|^[^。]*[：:][^。]*。?[^。]*可").is_in(rest)
        {
            self.report(
                5,
                lead + trigger.start..lead + trigger.end,
                Advice(text!("Write 你可以, or open with 锁定技.", "请写“你可以”，或在开头写“锁定技”。")),
            );
        }
    }

    fn pronouns(&mut self, text: &str) {
        let Some(first) =
            pattern!(r"(?<!尤|与)其(?![他它中余实次]|攻击范围内的)|该角色").ranges(text).into_iter().next()
        else {
            return;
        };
        if !pattern!("角色|玩家|目标|来源|□|者|主公|家|位|方|人|拼点|【|“|牌(?!阶段)").is_in(&text[..first.start])
        {
            self.report(
                22,
                first,
                Advice(text!("Say who first, as in 一名其他角色.", "请先写明是谁，如“一名其他角色”。")),
            );
        }
    }

    fn equal_amounts(&mut self, text: &str) {
        let Some(equal) = pattern!("等量").ranges(text).into_iter().next() else { return };
        if !pattern!(
                "任意|至多|至少|所有|全部|[XY]|其中|其余|与|伤害|失去|回复|这些|一至|不少于|数|均|弃置的|各|此法|[摸弃]至|获得|(?:摸牌|变化|增加|减少|上限|了牌)[时后]?，|□"
            ).is_in(&text[..equal.start],
        ) {
            self.report(
                27,
                equal,
                Advice(text!("The amount is fixed: write the number.", "这里的数量是固定的，请直接写出数字。")),
            );
        }
    }

    fn trigger_moments(&mut self, text: &str) {
        let clause = pattern!(
            r"(?:^|(?<=[。；，：]))(?<at>每?当(?![前初然今]|[作做成]?(?:一张)?(?:【|任意){c}*(?:使用|打出)，)(?:[^，。；：,（]|（[^）]*）)+)[，,](?!或|且|以及)"
        );
        for range in clause.ranges(text) {
            if !pattern!(r"[时后前]$|(?<![延同暂])时|(?<![然最先背])后|(?<![当此之目])前|阶段$|□$")
                .is_in(&text[range.clone()])
            {
                self.report(32, range, Advice(text!("End it with 时, 后 or 前.", "请在末尾加上“时”“后”或“前”。")));
            }
        }
    }

    fn options(&mut self, text: &str) {
        // A number that is an amount can stand before 、 or a full stop too.
        let numbers = pattern!(
            r"(?<![\d+\-~A-Za-z为于至到是第])(?<at>\d(?=[.．](?![\d.]|$))|(?:{start}|(?<=[项或（:]))\d(?=、(?!\d)))"
        )
        .ranges(text);
        let value = |range: &Range<usize>| text[range.clone()].parse::<usize>().unwrap_or(0);
        for (index, number) in numbers.iter().enumerate() {
            let (previous, next) = (index.checked_sub(1).map(|index| &numbers[index]), numbers.get(index + 1));
            let expected = previous.map_or(1, |previous| value(previous) + 1);
            if value(number) != expected && !(value(number) == 1 && next.is_some_and(|next| value(next) == 2)) {
                self.report(42, number.clone(), Likely(expected.to_string()));
            } else if value(number) == 1 && next.is_none() {
                self.report(
                    42,
                    number.clone(),
                    Advice(text!("Add a second option, or drop the numbering.", "请加上第二个选项，或去掉编号。")),
                );
            }
            let before = text[..number.start].trim_end();
            if previous.is_none_or(|previous| value(previous) + 1 != value(number)) {
                continue;
            } else if before.ends_with(['，', '、']) {
                self.report(42, before.len() - '，'.len_utf8()..before.len(), Safe("；".into()));
            } else if before.len() == number.start && !pattern!("(?:[；;。：,或]|或者|然后)$").is_in(before) {
                self.report(42, number.start..number.start, Likely("；".into()));
            }
        }
    }

    fn straight_quotes(&mut self) {
        let text = &self.passage.text;
        for range in loosely_quoted(text).into_iter().filter(|range| text[range.start..].starts_with(['"', '\''])) {
            let name = &text[inside(text, &range)];
            if !name.is_ascii() {
                let is_paired = text.matches(&text[range.start..=range.start]).count().is_multiple_of(2);
                self.report(43, range, (if is_paired { Safe } else { Likely })(format!("“{name}”")));
            }
        }
    }

    fn doubled_words(&mut self, text: &str) {
        for (start, _) in text.char_indices() {
            let rest = &text[start..];
            let letters = rest.char_indices().take(5).take_while(|(_, c)| ('一'..='龥').contains(c));
            let words =
                letters.map(|(at, c)| &rest[..at + c.len_utf8()]).filter(|word| rest[word.len()..].starts_with(word));
            // Many a character is doubled on purpose, as in 仅仅.
            let Some(word) =
                words.filter(|word| word.chars().count() > 1 || "的若你令将摸其并当或".contains(word)).last()
            else {
                continue;
            };
            let range = start..start + 2 * word.len();
            // Two words can meet in the same characters, as in 令其其他 or 的牌的牌名.
            let is_two_words = pattern!("[目标]▲|武▲|▲[卢确他它余中前干]").surrounds(text, &range)
                && word.chars().count() == 1
                || word.starts_with('的') && word != "的";
            let is_sure =
                ["角色", "可以", "其他", "然后", "的", "若"].contains(&word) && !text[range.end..].starts_with('牌');
            if !is_two_words {
                self.report(43, range, (if is_sure { Safe } else { Likely })(word.into()));
            }
        }
    }

    fn brackets(&mut self, text: &str) {
        const PAIRS: [(&str, &str); 5] = [("（(", "）)"), ("【", "】"), ("“", "”"), ("〖", "〗"), ("「", "」")];
        let (mut open, mut stray): (Vec<(usize, Range<usize>)>, Vec<_>) = Default::default();
        for (at, c) in text.char_indices() {
            let range = at..at + c.len_utf8();
            if let Some(kind) = PAIRS.iter().position(|(opening, _)| opening.contains(c)) {
                open.push((kind, range));
            } else if let Some(kind) = PAIRS.iter().position(|(_, closing)| closing.contains(c)) {
                match open.iter().rposition(|(other, _)| *other == kind) {
                    Some(index) => drop(open.remove(index)),
                    // The number of an option, or the end of an interval.
                    None if kind == 0 && pattern!(r"(?:{start}\d|\[[^\[\]]+)▲").surrounds(text, &range) => {}
                    None => stray.push((PAIRS[kind].0, range)),
                }
            }
        }
        for (partners, range) in open.into_iter().map(|(kind, range)| (PAIRS[kind].1, range)).chain(stray) {
            let partner = partners.chars().next().unwrap_or_default();
            self.findings.retain(|finding| finding.diagnostic.span != Some(self.passage.span(range.clone())));
            self.report_as(
                Severity::Error,
                43,
                range,
                Advice(text!("Add the `{partner}` that goes with it.", "请补上与它配对的“{partner}”。")),
            );
        }
    }
}
