//! The timings and the built-ins in Chinese, from the same entries of the prelude as the English pages.

use std::fmt::Write;

use sgs_diagnostic::Lang;
use sgs_dsl::{chinese_at, in_chinese};
use sgs_prelude::{Builtin, Entry};
use sgs_runtime::vocabulary::{Query, Record, Timing};

use super::check_page;

const GENERATED: &str = "<!-- Generated from crates/prelude/words. -->\n";

const TOPICS: &[(&str, &str)] = &[
    ("The table", "场上"),
    ("Characters", "角色"),
    ("Cards", "牌"),
    ("Skills and generals", "技能与武将"),
    ("What is allowed", "能不能做"),
    ("Modified values", "修正后的数值"),
    ("History", "历史记录"),
    ("Since, and earlier turns", "以前的回合"),
    ("What a character has done", "角色做过的事"),
    ("One use among the others", "前后使用的牌"),
    ("More about an event", "事件的细节"),
    ("Numbers and lists", "数字与列表"),
    ("HP", "体力"),
    ("Moving cards", "移动牌"),
    ("Seeing cards", "观看与展示"),
    ("Exchanging and rearranging cards", "替换与重排"),
    ("Wearing cards", "装备"),
    ("Sets of cards", "一组牌"),
    ("A card's effect without its use", "只执行牌的效果"),
    ("Using and playing", "使用与打出"),
    ("Judgement and 拼点", "判定与拼点"),
    ("Several at once", "多人同时"),
    ("Targets", "目标"),
    ("One each, and by chance", "各一张与随机"),
    ("Later turns and phases", "以后的回合与阶段"),
    ("Riders on a card", "牌的附带效果"),
    ("Suppressing skills", "技能失效"),
    ("Cards that count as others", "视为别的牌"),
    ("Two generals", "主将与副将"),
    ("Sides and formations", "阵营与阵法"),
    ("Events, turns and state", "事件、回合与状态"),
    ("For modes", "用于模式"),
];

#[test]
fn built_ins() {
    let mut page = format!(
        "# 内置函数\n\n{GENERATED}\n\
         ```sgs\n技能 济困 {{\n    描述 \"结束阶段，若你已受伤，你可以摸两张牌。\"\n    \
         结束阶段开始时(自己) 若 自己.已受伤 可以 {{ 摸牌(自己, 2) }}\n}}\n```\n\n\
         这里的 `已受伤` 是**函数**，只查看局面；`摸牌` 是**过程**，会产生效果。表里的写法这样读：\n\n\
         - 括号里是依次要给出的东西，冒号后面是它的[类型](language.md#值与类型)。`[牌]` 是一组牌，`角色?` 是可能不存在的角色，`T` 是任何类型。\n\
         - 带 `=` 的可以不写，不写就是等号后面的值。`= 事件` 指触发这个技能的事件。\n\
         - `->` 后面是结果的类型。`前提` 后面是它能作为[代价](language.md#发动条件与代价)的条件。\n\
         - 第一项可以挪到前面：`自己.已受伤` 就是 `已受伤(自己)`。\n"
    );
    let public: Vec<_> =
        Builtin::ALL.iter().filter_map(|builtin| Some((builtin.entry(), builtin.signature()?))).collect();
    for rows in public.chunk_by(|a, b| a.0.topic == b.0.topic) {
        let english = rows[0].0.topic;
        let topic = TOPICS.iter().find(|(other, _)| *other == english).unwrap_or_else(|| panic!("translate {english}"));
        write!(page, "\n## {}\n\n| 写法 | 含义 | 英文 |\n|---|---|---|\n", topic.1).unwrap();
        for (entry, signature) in rows {
            writeln!(page, "| {} | {} | `{}` |", usage(signature), note(entry), entry.name).unwrap();
        }
    }
    check_page("zh/builtins.md", &page);
}

/// Private words and made-up names would tell the reader nothing, so what has them is left out.
fn usage(signature: &str) -> String {
    let (head, requirement) = signature.split_once(" requires ").map_or((signature, None), |(a, b)| (a, Some(b)));
    let private = fancy_regex::Regex::new(r" where _\w+\([^)]*\)|, \w+: \S+ = _\w+").unwrap();
    let requirement = requirement.map(|code| match in_chinese(code, "") {
        code if code.contains(|c: char| c.is_ascii_lowercase()) => "，能做到时可以作为代价".into(),
        code => format!(" `前提 {code}`"),
    });
    format!("`{}`{}", in_chinese(&private.replace_all(head, ""), ""), requirement.unwrap_or_default())
}

fn note(entry: &Entry) -> String {
    let part = |(index, part): (usize, &str)| if index % 2 == 1 { in_chinese(part, "") } else { part.into() };
    entry.note.zh.split('`').enumerate().map(part).collect::<Vec<_>>().join("`")
}

fn word(english: &str, place: &str) -> &'static str {
    chinese_at(english, &[place]).unwrap_or_else(|| panic!("{english} has no Chinese"))
}

#[test]
fn events() {
    let mut page = format!(
        "# 时机\n\n{GENERATED}\n\
         ```sgs\n锁定技 重击 {{\n    描述 \"锁定技，当你使用【杀】对目标角色造成伤害时，此伤害+1。\"\n    \
         造成伤害时(自己, 杀) 若 直接伤害 {{ 数值 += 1 }}\n}}\n```\n\n\
         `造成伤害时` 是一个时机。括号里的第一项说的是它的**主角**，即伤害的 `来源`。\
         花括号里可以直接写这个**事件**的[字段](#字段)，其中 `数值` 在这个时机**可以修改**。\n\n\
         一个事件由一连串时机组成，下表按先后排列。在一个时机引发的事，全部结算完才进入下一个时机。\
         每个时机都从当前回合角色起按行动顺序询问：先是武将的技能，再是装备的技能，然后是牌；模式的规则排在最后。\
         阶段、指定目标、伤害和失去体力的时机里，如果承受它的那名角色死亡，这个时机随即结束。\n\n\
         ## 所有时机\n\n`阶段` 可以换成具体的阶段，如 `出牌阶段开始时`。\n\n\
         | 时机 | 含义 | 主角 | 事件 | 可以修改 | 英文 |\n|---|---|---|---|---|---|\n"
    );
    let quoted = |field: &str| format!("`{}`", word(field, "member"));
    for info in Timing::ALL.iter().map(|timing| timing.info()).filter(|info| !info.word.is_empty()) {
        let subject = info.record.fields().iter().find(|field| Some(field.index) == info.subject);
        let subject = subject.map(|field| quoted(field.name)).unwrap_or_default();
        let event = Some(info.record.name()).filter(|name| !name.is_empty()).map(|name| word(name, ""));
        let event = event.map(|name| format!("[{name}](#{name})")).unwrap_or_default();
        let changes =
            info.writable.iter().map(|field| quoted(field)).chain(info.preventable.then(|| "`防止()`".into()));
        let (english, changes) = (format!("{} {}", info.preposition, info.word), Lang::Zh.join(changes));
        let (timing, note) = (word(&english, "timing"), note(info.entry));
        writeln!(page, "| `{timing}` | {note} | {subject} | {event} | {changes} | `{english}` |").unwrap();
    }
    page.push_str(
        "\n## 可以修正和禁止的事\n\n写法见[修正与禁止](language.md#修正与禁止)。\n\n| 写法 | 含义 | 英文 |\n|---|---|---|\n",
    );
    for info in Query::ALL.iter().map(|query| query.info()) {
        let parameters = Lang::En.join(info.parameters().map(|(name, _)| word(name, "member")));
        let (keyword, name) = (info.result().map_or("禁止", |_| "修正"), word(info.word, ""));
        writeln!(page, "| `{keyword} {name}({parameters})` | {} | `{}` |", note(info.entry), info.word).unwrap();
    }
    page.push_str("\n## 字段\n\n冒号后面是字段的[类型](language.md#值与类型)。\n");
    for record in Record::public() {
        write!(page, "\n### {}\n\n| 字段 | 含义 | 英文 |\n|---|---|---|\n", word(record.name(), "")).unwrap();
        for field in record.fields() {
            let (name, ty) = (word(field.name, "member"), in_chinese(&field.ty().to_string(), ""));
            writeln!(page, "| `{name}: {ty}` | {} | `{}` |", note(field.entry), field.name).unwrap();
        }
    }
    check_page("zh/events.md", &page);
}
