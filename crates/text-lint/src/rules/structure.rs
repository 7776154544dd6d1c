//! The rules that look at how a text is put together.

use std::ops::Range;

use sgs_diagnostic::{Severity, text};

use super::Linter;
use super::Repair::{Advice, Likely, Safe};
use crate::Dialect;
use crate::pattern::pattern;

const NUMERALS: [&str; 11] = ["零", "一", "两", "三", "四", "五", "六", "七", "八", "九", "十"];

impl Linter<'_> {
    pub(super) fn structure(&mut self) {
        let text = self.masked.clone();
        let lead = pattern!(r"^(?:(?:[一-龥]{2}技(?!能)|[一-龥]势力技|隐匿)(?:（[^）]*）)?[，。,、]?\s*)*")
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
        self.brackets(&text);
        self.doubled_words(&text);
        // A note in brackets may follow the last full stop.
        if !pattern!(r"[。！.□][”）)」]*$|。\s*[（(][^（(]*[）)]$").is_in(&self.passage.text) {
            let last = text.floor_char_boundary(text.len() - 1);
            let range =
                if text[last..].starts_with(['，', '；']) { last..text.len() } else { text.len()..text.len() };
            self.report(43, range, Safe("。".into()));
        }
    }

    fn tags(&mut self, text: &str, lead: usize) {
        for range in pattern!(r"(?<=[，。；,])(?<at>{tag})(?=[，。；,]|$)")
            .ranges(text)
            .into_iter()
            .filter(|range| range.start >= lead)
        {
            // A numbered part may have tags of its own, and in the older style so may any sentence.
            let opens_part = self.dialect == Dialect::Older
                && pattern!(r"。(?:[一-龥]{2}技[，。])*$").is_in(&text[..range.start])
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
                Some(mark @ ('。' | '、' | '：')) => {
                    self.report(1, tag.end..tag.end + mark.len_utf8(), Safe("，".into()))
                }
                Some(_) => self.report(1, tag.end..tag.end, Safe("，".into())),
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
            let is_action = tags.contains("锁定技") && pattern!(r"^出牌阶段(?:限{n}次)?，你可|^你可以?将").is_in(body);
            if let Some(may) = pattern!("可以?").ranges(body).first().filter(|_| is_action) {
                self.report(4, lead + may.start..lead + may.end, Advice(text!("Remove the tag.", "请去掉“锁定技”。")));
            }
            return;
        };
        let rest = &body[trigger.end..];
        if tags.contains("锁定技") || tags.contains("觉醒技") {
            for may in pattern!(r"^[，,](?:若{c}+[，,])?则?你(?<at>可以?)(?![多额见])").ranges(rest) {
                self.report(
                    4,
                    lead + trigger.end + may.start..lead + trigger.end + may.end,
                    Advice(text!("Remove 可以, or the tag.", "请删掉“可以”，或去掉标签。")),
                );
            }
        } else if !tags.contains("使命技")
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
        let Some(first) = pattern!(r"(?<!尤|与)其(?![他它中余实次])|该角色").ranges(text).into_iter().next()
        else {
            return;
        };
        if !pattern!("角色|玩家|目标|来源|者|主公|家|位|方|人|拼点|【|“|牌(?!阶段)").is_in(&text[..first.start])
        {
            self.report(
                22,
                first,
                Advice(text!("Say who first, as in 一名其他角色.", "请先写明是谁，如“一名其他角色”。")),
            );
        }
    }

    fn numerals(&mut self, text: &str) {
        for range in pattern!(
                r"(?<![\d~～+\-*XY第/])(?<!\d[至到或])(?<!\d\.)(?<at>[1-9]|10|(?<![十第])二)(?=[张名]|次(?!数)|(?<=选择.)项)"
            ).ranges(text,
        ) {
            let numeral = text[range.clone()].parse().map_or("两", |number: usize| NUMERALS[number]);
            self.report(23, range, Safe(numeral.into()));
        }
        let value = |numeral: &str| NUMERALS.iter().position(|other| *other == numeral).unwrap_or(2);
        let is_chinese_usual = self.dialect == Dialect::Older;
        for range in pattern!(r"(?<![二三四五六七八九十第每同另唯任这])(?<at>[一两二三四五六七八九十])(?=点(?!数)|枚)")
            .ranges(text)
            .into_iter()
            .filter(|_| !is_chinese_usual)
        {
            self.report(24, range.clone(), Safe(value(&text[range]).to_string()));
        }
        for range in pattern!(r"(?:距离(?:不?[大小]于|为)|[+-])(?<at>[一两二三四五])(?![名张个])").ranges(text)
        {
            self.report(24, range.clone(), Safe(value(&text[range]).to_string()));
        }
        for range in
            pattern!(r"(?:上限|距离|伤害|范围|[数值]|目标)(?<at>[加减][一两二三四五1-9])(?![点张名个枚半至项次种倍\d])")
                .ranges(text)
        {
            let (sign, amount) = text[range.clone()].split_at('加'.len_utf8());
            let amount = amount.parse().unwrap_or_else(|_| value(amount));
            self.report(24, range, Safe(format!("{}{amount}", if sign == "加" { '+' } else { '-' })));
        }
    }

    fn variables(&mut self, text: &str) {
        for letter in ["X", "Y"] {
            let all = pattern!("(?<![A-Za-z])[XYxy](?![A-Za-z])")
                .ranges(text)
                .into_iter()
                .filter(|range| text[range.clone()].eq_ignore_ascii_case(letter));
            let is_definition = |range: &Range<usize>| {
                pattern!(r"^(?:[、和与及/][XY])?(?:的值)?(?:均|分别|初始值?)?(?:为|是|等于|=)")
                    .is_in(&text[range.end..])
                    && !pattern!("(?:若|至多|至少)$").is_in(&text[..range.start])
            };
            let (definitions, uses): (Vec<_>, Vec<_>) = all.partition(is_definition);
            // A text can rewrite the X of a skill that it names, or leave the player to choose it.
            let is_free = |range: &Range<usize>| {
                pattern!(r"[”〗][中里]?的?$|”{c}{0,8}的$|[”〗]{s}*(?:描述中|其中)的$").is_in(&text[..range.start])
                    || pattern!(r"^(?:至多|至少|不[大小]于)").is_in(&text[range.end..])
            };
            match (&definitions[..], &uses[..]) {
                ([], [first, ..]) if !uses.iter().any(is_free) => {
                    self.report(25, first.clone(), Advice(text!("Add （{letter}为…）.", "请加上“（{letter}为……）”。")));
                }
                ([only], []) if !is_free(only) => self.report(
                    25,
                    only.clone(),
                    Advice(text!("Use {letter}, or delete its definition.", "请用上{letter}，或删掉它的定义。")),
                ),
                ([first, second, ..], _)
                    if !uses.iter().any(|used| (first.end..second.start).contains(&used.start))
                        || !text[first.end..second.start].contains(['。', '；']) =>
                {
                    self.report(
                        25,
                        second.clone(),
                        Advice(text!(
                            "{letter} is already defined. Use another letter.",
                            "{letter}已经定义过了，请换一个字母。"
                        )),
                    );
                }
                _ => {}
            }
        }
    }

    fn equal_amounts(&mut self, text: &str) {
        let Some(equal) = pattern!("等量").ranges(text).into_iter().next() else { return };
        if !pattern!(
                "任意|至多|至少|所有|全部|[XY]|其中|其余|与|伤害|失去|回复|这些|一至|不少于|数|均|弃置的|各|此法|[摸弃]至|获得"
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
            r"(?:^|(?<=[。；，：]))(?<at>每?当(?!前|[作做成]?(?:一张)?(?:【|任意){c}*(?:使用|打出)，)(?:[^，。；：,（]|（[^）]*）)+)[，,](?!或|且|以及)"
        );
        for range in clause.ranges(text) {
            if !pattern!(r"[时后前](?:（[^）]*）)?(?:对.{1,8})?(?:使用|打出)?$|阶段$").is_in(&text[range.clone()])
            {
                self.report(32, range, Advice(text!("End it with 时, 后 or 前.", "请在末尾加上“时”“后”或“前”。")));
            }
        }
    }

    fn options(&mut self, text: &str) {
        let numbers = pattern!(r"(?<![\d+\-~])(?<at>\d)[.、．](?!\d)").ranges(text);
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
            if value(number) > 1 && before.ends_with(['，', '、']) {
                self.report(42, before.len() - '，'.len_utf8()..before.len(), Safe("；".into()));
            } else if value(number) > 1
                && previous.is_some()
                && !before.ends_with(['；', ';', '。', '或'])
                && before.len() == number.start
            {
                self.report(42, number.start..number.start, Safe("；".into()));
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
            let is_sure = ["角色", "可以", "弃置", "其他", "然后", "一名", "的", "若"].contains(&word);
            self.report(43, start..start + 2 * word.len(), (if is_sure { Safe } else { Likely })(word.into()));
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
