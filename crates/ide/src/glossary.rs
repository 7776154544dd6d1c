//! What the words of the language mean, where the prelude does not declare them.

use sgs_diagnostic::{Lang, text};
use sgs_runtime::vocabulary::Timing;

use crate::description::{Description, describe_timing};
use crate::locale::Locale;

#[rustfmt::skip]
const MEANINGS: &[(&str, &str, &str)] = &[
    ("self", "The owner of the skill, or the user of the card.", "技能的拥有者，或牌的使用者。"),
    ("actor", "Who invokes the clause: its owner, unless it is offered to others with `by`.", "发动者：通常是拥有者，用 `by` 交给别人时则是那名角色。"),
    ("other", "Any character but the owner.", "除拥有者以外的角色。"),
    ("anyone", "Any character.", "任意角色。"),
    ("event", "The event that the clause hears.", "这个子句监听到的事件。"),
    ("it", "What the pattern or filter is about.", "正在匹配或筛选的对象。"),
    ("none", "The value of an option that is absent.", "表示不存在。"),
    ("picked", "The items that have been picked so far.", "到目前为止已经选了的那些。"),
    ("materials", "The cards that are being converted.", "用来转化的那些牌。"),
    ("history", "The past events of one kind: `history(damage, this turn)`.", "一段时间内的某种事件：`history(damage, this turn)`。"),
    ("any", "Whether some item meets the condition.", "是否有一项满足条件。"),
    ("all", "After a dot, whether every item meets the condition. As a count, all of them in a chosen order.", "写在点号后：是否每一项都满足条件。用作数量：全部，并排出顺序。"),
    ("count", "How many items meet the condition.", "满足条件的有几项。"),
    ("map", "A value for each item. Lists are joined, and absent values are left out.", "对每一项取一个值。列表会合并，不存在的值会略去。"),
    ("sum", "The total of a number over the items.", "把每一项的数加起来。"),
    ("least", "The items for which a number is lowest.", "某个数最小的那些项。"),
    ("most", "The items for which a number is highest.", "某个数最大的那些项。"),
    ("sorted_by", "The items in rising order of a number. Equals keep their order.", "按某个数从小到大排列，相等的保持原顺序。"),
    ("锁定技", "Cannot be declined.", "必须发动，不能拒绝。"),
    ("限定技", "Its clauses share one invocation in a game.", "整局游戏只能发动一次。"),
    ("觉醒技", "Cannot be declined, and is invoked once in a game.", "必须发动，且整局游戏只发动一次。"),
    ("主公技", "Only the lord has it.", "只有主公才拥有。"),
    ("转换技", "Turns between `yang` and `yin` each time that it is invoked.", "每发动一次，就在 `yang` 和 `yin` 之间切换。"),
    ("使命技", "Ends when it calls `end_mission`.", "执行 `end_mission` 后结束。"),
    ("隐匿技", "Its owner starts hidden, with 1 HP, and enters play when their turn starts or their HP would fall.", "拥有者以 1 点体力隐匿开局，在其回合开始时或体力将要减少时登场。"),
    ("general", "Needs a `kingdom`, `hp`, and `male` or `female`.", "必须写明 `kingdom`、`hp`，以及 `male` 或 `female`。"),
    ("skill", "A `text` and any number of clauses.", "由一段 `text` 和若干子句组成。"),
    ("test", "Sets out a table, takes some steps, and checks what follows.", "摆好场面，走几步，再核对结果。"),
    ("fn", "A function that only reads the game.", "只读取局面、不改变局面的函数。"),
    ("proc", "A function that may have effects.", "可以产生效果的函数。"),
    ("let", "Names a value.", "给一个值起名字。"),
    ("var", "Names a value that can change.", "给一个可以改变的值起名字。"),
    ("is", "Whether it matches a pattern: `card is red`.", "是否符合某个模式：`card is red`。"),
    ("per", "Fires that many times: `per amount` is for each point.", "按这个数发动若干次：`per amount` 即每一点发动一次。"),
    ("text", "The card text. It is checked against the code.", "技能或牌的描述，会与代码核对。"),
    ("allow", "Exempts this text from a wording rule, or from the comparison with its code.", "让这段描述不受某条措辞规则检查，或不与代码核对。"),
    ("may", "Makes it optional (可以).", "可以选择不这样做。"),
    ("action", "Taken at will in the play phase.", "在出牌阶段主动发动。"),
    ("convert", "Uses or plays cards as another card: `convert 1 card where red as 杀`.", "把牌当另一种牌使用或打出：`convert 1 card where red as 杀`。"),
    ("modify", "Changes the answer to a question of the rules, all the time.", "持续修改规则里的某个数值或判断。"),
    ("forbid", "Makes something impossible, all the time.", "持续禁止某件事。"),
    ("has", "Gives a skill for as long as the condition holds.", "只要条件成立，就视为拥有某个技能。"),
    ("borrow", "Lets the owner invoke other skills, for a price.", "付出代价后，可以发动别的技能。"),
    ("by", "Offers the clause to the characters who match, instead of its owner.", "改由符合条件的角色发动，而不是拥有者。"),
    ("cost", "Must be possible in full, or the clause is not offered.", "必须能完整支付，否则不能发动。"),
    ("pick", "The one acting picks from a list. With nothing to pick, the rest of the block is skipped.", "由行动的角色从列表里选择。没有可选的就跳过这个代码块剩下的部分。"),
    ("choose", "Options, of which only those that can be carried out are offered.", "选择一项。只有能执行的选项才会提供。"),
    ("require", "Leaves the block unless the condition holds.", "条件不成立就离开这个代码块。"),
    ("todo", "A part of the text that has no code yet. The clause that holds it never runs.", "描述里还没有写成代码的部分。它所在的子句不会生效。"),
    ("together", "The moves of cards in it are made at its end, as one move.", "其中牌的移动会在末尾合成一次移动。"),
    ("afterwards", "Runs once this card has been resolved.", "在此牌结算完毕后执行。"),
    ("them", "The character that the timing is about.", "时机所针对的那名角色。"),
    ("until", "Grants clauses that last until a timing.", "赋予一些效果，持续到某个时机。"),
    ("during", "Grants clauses that last until an event is over.", "赋予一些效果，持续到某个事件结束。"),
    ("where", "Keeps the items that match.", "只留下符合条件的项。"),
    ("exists", "Whether an option has a value. After the test it can be used as one.", "判断它是否存在。判断之后就可以直接使用。"),
    ("mark", "A public count on each character.", "每名角色身上公开的计数。"),
    ("pile", "Cards on a general.", "放在武将牌上的牌。"),
    ("memory", "A hidden value for each character, forgotten at the end of its period.", "为每名角色暗中记下的值，时段结束就清除。"),
    ("expect", "Must hold just before the next step that acts.", "在下一个行动步骤之前必须成立。"),
    ("cannot", "Must be impossible at every question between the steps on either side.", "在前后两个步骤之间的每次询问里都必须做不到。"),
];

pub(crate) fn meaning(word: &str, locale: Locale) -> Option<String> {
    MEANINGS.iter().find(|(other, ..)| *other == word).map(|(_, en, zh)| locale.prose(locale.lang.pick(en, zh)))
}

/// A line with both, if there are two.
pub(crate) fn spellings(english: &str, places: &[&str], lang: Lang) -> Option<String> {
    both(english, &Locale { lang, spelling: Lang::Zh }.word(english, places), lang)
}

fn both(english: &str, chinese: &str, lang: Lang) -> Option<String> {
    let line = text!("English `{english}`, Chinese `{chinese}`", "英文 `{english}`，中文 `{chinese}`");
    (chinese != english).then(|| line.get(lang).to_string())
}

/// For a keyword, or a phrase that starts with one. `written` is how the file has it, or will.
pub(crate) fn describe_keyword(phrase: &str, written: &str, locale: Locale) -> Description {
    let (first, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    let word = if rest.ends_with("_phase") { "phase" } else { rest };
    let is_named =
        |timing: &&Timing| !word.is_empty() && (timing.info().preposition, timing.info().word) == (first, word);
    if let Some(&timing) = Timing::ALL.iter().find(is_named) {
        return describe_timing(rest, timing, locale);
    }
    let rule = sgs_text_lint::RULES
        .iter()
        .find(|rule| rule.id == phrase)
        .map(|rule| rule.statement().get(locale.lang).to_string());
    let spellings =
        if written.is_ascii() { spellings(phrase, &[], locale.lang) } else { both(phrase, written, locale.lang) };
    Description {
        code: written.to_string(),
        paragraphs: meaning(first, locale).or(rule).into_iter().chain(spellings).collect(),
    }
}
