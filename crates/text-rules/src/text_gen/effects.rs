//! One effect, as a verb phrase with no subject.

use sgs_diagnostic::{Text, text};

use super::{Writer, Written, joined, plain};
use crate::rule_tree::Term;

/// The effects whose first argument is not whoever the text has do them.
const IMPERSONAL: &str = "transfer redirect put_away put_top put_bottom put_delayed destroy show reveal supply prevent skip place \
    ask_helpers finish_phase finish_turn add_target remove_target reset_limits swap refuse";

/// The effects that happen, and that nobody is said to do unless they have the choice.
pub(super) const SUBJECTLESS: [&str; 3] = ["prevent", "put_delayed", "refuse"];

/// Effects that a pattern words. `#` and a digit is that argument as points, `@` as a character, `$` as cards,
/// `&` by its name, and `%` as a count.
const PATTERNS: &[(&str, &str, &str)] = &[
    ("transfer", "transfer the damage to @0", "将此伤害转移给@0"),
    ("redirect", "redirect that card to @0", "将此牌转移给@0"),
    ("add_target", "make @0 a target too", "令@0也成为此牌的目标"),
    ("lose_hp", "lose #1 HP", "失去#1点体力"),
    ("recover", "recover #1 HP", "回复#1点体力"),
    ("recover_to", "recover to #1 HP", "将体力回复至#1点"),
    ("gain_max_hp", "gain #1 maximum HP", "加#1点体力上限"),
    ("lose_max_hp", "lose #1 maximum HP", "减#1点体力上限"),
    ("gain_armour", "gain #1 armour", "获得#1点护甲"),
    ("lose_armour", "lose #1 armour", "失去#1点护甲"),
    ("die", "die", "死亡"),
    ("draw", "draw %1 cards", "摸%1张牌"),
    ("draw_up_to", "draw up to a hand of %1", "将手牌摸至%1张"),
    ("adjust_hand", "draw or discard to a hand of %1", "将手牌调整至%1张"),
    ("discard", "discard $1", "弃置$1"),
    ("gain", "take $1", "获得$1"),
    ("recast", "recast $1", "重铸$1"),
    ("give", "give $1 to @2", "将$1交给@2"),
    ("put_away", "put $0 in the discard pile", "将$0置入弃牌堆"),
    ("put_top", "put $0 on top of the deck", "将$0置于牌堆顶"),
    ("put_bottom", "put $0 at the bottom of the deck", "将$0置于牌堆底"),
    ("destroy", "destroy $0", "销毁$0"),
    ("put_pile", "put $1 on the general card as &2", "将$1置于武将牌上，称为&2"),
    ("place", "put $1 in the matching zone of @0", "将$1置入@0的对应位置"),
    ("swap_seats", "swap seats with @1", "与@1交换座次"),
    ("retrial", "play $1 in its place", "打出$1代替之"),
    ("ask_play", "play %2 &1", "打出%2张&1"),
    ("supply", "count as using or playing a &0", "视为使用或打出一张&0"),
    ("judge", "judge", "判定"),
    ("contest", "compare ranks with @1", "与@1拼点"),
    ("beats", "compare ranks with @1", "与@1拼点"),
    ("skip", "skip the &0", "跳过&0"),
    ("finish_phase", "end the phase", "结束此阶段"),
    ("finish_turn", "end the turn", "结束本回合"),
    ("extra_turn", "take an extra turn", "获得一个额外的回合"),
    ("extra_phase", "take an extra &1", "执行一个额外的&1"),
    ("turn_over", "turn over", "翻面"),
    ("gain_skill", "gain &1", "获得&1"),
    ("lose_skill", "lose &1", "失去&1"),
    ("lose_skills", "lose all the general's skills", "失去所有武将技能"),
    ("reset_limits", "count &1 as not yet invoked", "令&1视为未发动过"),
    ("restore", "turn face up and become unchained", "复原武将牌"),
    ("move_field", "move a card on the table", "移动场上的一张牌"),
    ("again", "do this again", "重复此流程"),
    ("refuse", "make that card void", "令此牌无效"),
    ("put_face_down", "lay $1 face down", "扣置$1"),
    ("play", "play $1", "打出$1"),
    ("take_generals", "take %1 of the unused generals at random as &2", "随机获得%1张未登场的武将牌，称为&2"),
    ("alternate", "take turns with @1 to play a &2, going first", "先开始，与@1轮流打出一张&2"),
    ("abolish_judgement_zone", "abolish the judgement zone", "废除判定区"),
];

/// Who does it, or none for whoever is acting.
pub(super) fn doer(call: &Term) -> Option<&Term> {
    match call.view() {
        ("damage", [source, target, ..]) if source.name() == Some("none") => Some(target),
        ("show", [cards, _]) if cards.is("pick") => cards.parts.first(),
        ("show", [cards, _]) if cards.is("result") && cards.parts[0].is("gain") => doer(&cards.parts[0]),
        (name, _) if IMPERSONAL.split_whitespace().any(|impersonal| impersonal == name) => None,
        (_, parts) => parts.first(),
    }
}

impl Writer {
    /// The slots are worded in the Chinese order, which settles what is a first mention.
    fn fill(&mut self, en: &str, zh: &str, call: &Term) -> Written {
        let actor = doer(call).cloned().unwrap_or_else(|| Term::player("self", call.span));
        let card = self.this_card();
        let mut text = plain(&en.replace("that card", &card.en), &zh.replace("此牌", &card.zh));
        for (at, sign) in zh.match_indices(['#', '@', '$', '&', '%']) {
            let slot = &zh[at..at + 2];
            let part = slot[1..].parse::<usize>().ok().and_then(|index| call.parts.get(index)).ok_or(call.span)?;
            let words = match sign {
                "#" => self.number(part).map(|number| plain(&number, &number))?,
                "@" if part.is("each") && zh[at + 2..].starts_with("造成") && part.parts[0].is("pick") => {
                    self.person(part).map(|who| text!("each of {who}", "{who}各"; who))?
                }
                "@" => self.person(part)?,
                "$" => self.cards(part, Some(&actor))?,
                "&" => self.names(part)?,
                _ => self.count(part)?,
            };
            text = Text {
                en: text
                    .en
                    .replacen(slot, &words.en, 1)
                    .replace(" 1 cards", " 1 card")
                    .replace(" 1 more cards", " 1 more card"),
                zh: text.zh.replacen(slot, &words.zh, 1),
            };
        }
        Ok(text)
    }

    pub(super) fn effect(&mut self, call: &Term) -> Written {
        let is = |flag: &Term, name: &str| flag.name() == Some(name);
        let (en, zh) = match call.view() {
            ("damage", [source, .., nature]) => match (is(source, "none"), is(nature, "normal")) {
                (true, true) => ("take #2 damage with no source", "受到#2点无来源的伤害"),
                (true, false) => ("take #2 &3 damage with no source", "受到#2点无来源的&3伤害"),
                (false, true) => ("deal #2 damage to @1", "对@1造成#2点伤害"),
                (false, false) => ("deal #2 &3 damage to @1", "对@1造成#2点&3伤害"),
            },

            ("draw", [_, count]) if count.is("count") && count.parts[0].is("result") => {
                ("draw as many cards", "摸等量的牌")
            }
            ("place", [_, card]) if card.contains(&|part| part.name() == Some("equipment")) => {
                ("put $1 in an empty slot of @0", "将$1置入@0的空装备栏")
            }
            ("put_top", [cards]) if cards.is("pick") && cards.parts[3].int() != Some(1) => {
                ("put $0 on top of the deck in any order", "将$0以任意顺序置于牌堆顶")
            }
            ("put_bottom", [cards]) if cards.is("pick") && cards.parts[3].int() != Some(1) => {
                ("put $0 under the deck in any order", "将$0以任意顺序置于牌堆底")
            }
            ("put_delayed", [who, card]) if is_next_in_line(who) && card.is(".card") => (
                "move it to the judgement zone of the next character who can be its target",
                "将此牌移至下一名可以成为其目标的角色的判定区",
            ),
            ("resemble", [_, general]) if general.is("general") => {
                ("take your own general's kingdom and gender", "将势力和性别变更为与武将牌相同")
            }
            ("resemble", [_, general]) if self.named.contains(general) => {
                ("take its kingdom and gender", "将势力和性别变更为与之相同")
            }
            ("remove_target", [who, _])
                if who.is("pick") && who.parts[1].is(".targets") && who.parts[3].int() == Some(1) =>
            {
                ("cancel one of its targets", "取消其中一个目标")
            }
            ("add_target", [who, _])
                if who.contains(&|part| part.is("can_target") && part.parts[3].name() == Some("true")) =>
            {
                ("make @0 a target too, at any distance", "令@0也成为此牌的目标（无距离限制）")
            }
            ("poll", [_, those, answer]) => {
                self.polls.push((those.clone(), answer.clone()));
                return Ok(text!("say in turn whether they choose {answer}", "依次选择是否{answer}"));
            }
            ("share_out", [.., among]) if among.is("players") => {
                ("share $1 out among any characters", "将$1分配给任意角色")
            }
            ("put_away", [cards]) if cards.is("pick") && cards.parts[1].is("pile") => ("remove $0", "移去$0"),
            ("swap", [one, cards, another, theirs, _])
                if cards.head == theirs.head
                    && cards.parts[..] == [one.clone()]
                    && theirs.parts[..] == [another.clone()] =>
            {
                match cards.view().0 {
                    "hand" => ("have @0 and @2 swap hands", "令@0与@2交换手牌"),
                    "equipped" => ("have @0 and @2 swap equipment", "令@0与@2交换装备区里的牌"),
                    _ => return Err(call.span),
                }
            }
            (name @ ("peek" | "reveal"), [.., count, bottom]) => {
                let (verb, cards) = (
                    if name == "peek" { plain("look at", "观看") } else { plain("reveal", "亮出") },
                    self.of_deck(count, bottom)?,
                );
                return Ok(text!("{verb} {cards}", "{verb}{cards}"; verb, cards));
            }
            ("look", [.., period]) if is(period, "none") => ("look at $1", "观看$1"),
            ("show", [_, period]) if is(period, "none") => ("show $0", "展示$0"),
            ("use" | "ask_use", [_, card, on, far, counted, last]) if is(counted, "false") => {
                let (card, is_virtual) = (self.names(card)?, call.is("use"));
                let on = match on.view().0 {
                    "list" => Text::default(),
                    "extremes" => self.group(on).map(|group| text!(" on a {group}", "对一名{group}"; group))?,
                    _ => self.fill(" on @2", "对@2", call)?,
                };
                let far = is(far, "true").then(|| plain(" with no distance limit", "无距离限制"));
                let sure = (is_virtual && is(last, "false")).then(|| plain(" that cannot be cancelled", "不能被抵消"));
                let notes = joined(far.into_iter().chain(sure), "", "且");
                let link = if notes.zh.is_empty() { "" } else { "的" };
                let how = if is_virtual { plain("count as using", "视为") } else { plain("use", "") };
                return Ok(
                    text!("{how} a {card}{notes}{on}", "{how}{on}使用一张{notes}{link}{card}"; how, card, on, notes),
                );
            }
            ("ask_play", [.., count]) if count.head.ends_with("responses") => ("play a &1", "打出一张&1"),
            ("ask_helpers", [helpers, card]) => {
                let (helpers, card) = (self.group(helpers)?, self.names(card)?);
                return Ok(
                    text!("ask each {helpers} in turn to play a {card}", "令{helpers}依次选择是否打出一张{card}"; helpers, card),
                );
            }
            ("supply", [card, _]) if card.is("result") => ("count as having used or played it", "视为使用或打出此牌"),
            ("prevent", _) if self.is_about_damage() => ("prevent that damage", "防止此伤害"),
            ("prevent", _) if self.timing == "when targeted" => ("cancel that target", "取消此目标"),
            ("prevent", _) if self.timing == "when using" => ("make that card void", "令此牌无效"),
            ("set_chained", [_, chained]) if is(chained, "true") => ("become chained", "横置"),
            ("set_chained", [_, chained]) if is(chained, "false") => ("become unchained", "重置"),
            ("set_chained", [_, chained]) if chained.negated().is("chained") => {
                ("become chained, or unchained", "横置或重置")
            }
            ("abolish_slot", [_, slot]) if slot.is("pick") && slot.parts[1].is("slots") => {
                ("abolish an equipment slot", "废除一个装备栏")
            }
            (name, _) => PATTERNS.iter().find(|row| row.0 == name).map(|row| (row.1, row.2)).ok_or(call.span)?,
        };
        self.fill(en, zh, call)
    }

    /// A change to the event or to a mark.
    pub(super) fn assignment(&mut self, target: &Term, sign: &str, value: &Term) -> Written {
        let (timing, is_false) = (self.timing.as_str(), value.name() == Some("false"));
        let (is_drawing, is_recovery) =
            (timing.ends_with("drawing") || timing.ends_with("dealt"), timing.ends_with("recovering"));
        let (en, zh) = match (target.view().0, sign) {
            ("mark", "+") => ("gain #0 “&1” marks", "获得#0枚“&1”标记"),
            ("mark", "-") => ("remove #0 “&1” marks", "移去#0枚“&1”标记"),
            (".amount", "+") if is_drawing => ("draw %0 more cards", "多摸%0张牌"),
            (".amount", "-") if is_drawing => ("draw %0 fewer", "少摸%0张牌"),
            (".amount", "+") if is_recovery => ("raise the recovery by #0", "令回复值+#0"),
            (".amount", "-") if is_recovery => ("lower the recovery by #0", "令回复值-#0"),
            (".amount", "+") if self.is_about_damage() => ("raise that damage by #0", "令此伤害+#0"),
            (".amount", "-") if self.is_about_damage() => ("lower that damage by #0", "令此伤害-#0"),
            (".amount", "=") if self.is_about_damage() => ("change that damage to #0", "令此伤害改为#0点"),
            (".bonus", "+") => ("raise its damage by #0", "令此牌的伤害+#0"),
            (".responses", "=") => {
                ("make the target need %0 cards for each answer", "令此牌的目标每次需依次使用或打出%0张牌才能响应")
            }
            (".user_responses", "=") => {
                ("make its user need %0 cards for each answer", "令此牌的使用者每次需依次打出%0张牌才能响应")
            }
            (".cancelled", "=") if is_false => ("make that card take effect anyway", "令此牌依然生效"),
            (".cancelled", "=") if value.constant || value.contains(&|part| part.is(".responses")) => {
                ("cancel that card", "抵消此牌")
            }
            (".answerable", "=") if is_false => ("make that card unanswerable", "令此牌不能被响应"),
            (".cancellable", "=") if is_false => ("make that card uncancellable", "令此牌不能被抵消"),
            (".effective", "=")
                if is_false && timing.ends_with("targeted") && !self.named.iter().any(|named| named.is(".target")) =>
            {
                ("make that card have no effect on you", "令此牌对你无效")
            }
            (".counted", "=") if is_false => ("make that card not count toward its limit", "令此牌不计入次数"),
            (".source", "=") if value.is("self") => ("become its source", "成为此伤害的来源"),
            (".card", "=") if value.is("rename") => return self.fill("change it to &1", "将之改为&1", value),
            (".phase", "=") => ("change it to a &0", "将之改为&0"),
            ("memory", "=") if value.name() == Some("none") => {
                return self.names(target).map(|name| text!("forget {name}", "清除{name}"; name));
            }
            ("memory", "=")
                if self
                    .named
                    .last()
                    .is_some_and(|last| last == value || value.is("first") && value.parts[0] == *last) =>
            {
                return self.names(target).map(|name| text!("note it as {name}", "将之记为{name}"; name));
            }
            _ => return Err(target.span),
        };
        let parts = [value].into_iter().chain(target.parts.get(1)).cloned().collect();
        let text = self.fill(en, zh, &Term::new("list", parts, value.ty, value.span))?;
        Ok(if value.int() == Some(1) { Text { en: text.en.replace("” marks", "” mark"), ..text } } else { text })
    }
}

/// Whether it is the first character after this one whom a card can target, or else this one again.
fn is_next_in_line(who: &Term) -> bool {
    let ("??", [next, _]) = who.view() else { return false };
    let ("first", [line]) = next.view() else { return false };
    matches!(line.view(), ("where", [all, test]) if all.is("players_after") && test.is("can_target"))
}
