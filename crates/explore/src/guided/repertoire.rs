//! The asides and gauges that there are, and which of them a subject calls for.

use std::collections::BTreeSet;

use sgs_runtime::Program;
use sgs_runtime::vocabulary::Base;

use super::kit::Form::{self, Cards, Number, Truth};
use super::kit::{Part, Role};
use super::subject::Subject;

/// Code, and what a player would say for it in English and in Chinese.
pub(super) type Phrase<'a> = [&'a str; 3];

/// Each is tried on any subject, and more often on one that mentions a word beside it.
const COMMON_ASIDES: &[(Phrase, &str)] = &[
    (
        ["damage({a}, {b}, 1)", "{a} deals 1 damage to {b}", "{a}对{b}造成1点伤害"],
        "damage hp_change near_death count_change",
    ),
    (["damage({a}, {b}, 2)", "{a} deals 2 damage to {b}", "{a}对{b}造成2点伤害"], "damage hp_change"),
    (["damage({a}, {b}, {b}.hp)", "{a} deals {b} as much damage as their HP", "{a}把{b}打至濒死"], "death near_death"),
    (["lose_hp({a}, 1)", "{a} loses 1 HP", "{a}失去1点体力"], "hp_loss hp_change near_death"),
    (["recover({a}, 1)", "{a} recovers 1 HP", "{a}回复1点体力"], "recovery hp_change"),
    (["draw({a}, 1)", "{a} draws a card", "{a}摸一张牌"], "move count_change"),
    (["discard({a}, {a}.hand)", "{a} discards their hand", "{a}弃置所有手牌"], "move count_change"),
    (["die({a})", "{a} dies", "{a}死亡"], "death alive"),
];

/// These only on such a subject.
const RARE_ASIDES: &[(Phrase, &str)] = &[
    (["damage({a}, {b}, 3)", "{a} deals 3 damage to {b}", "{a}对{b}造成3点伤害"], "damage"),
    (["damage({a}, {b}, 1, 火焰)", "{a} deals 1 火焰 damage to {b}", "{a}对{b}造成1点火焰伤害"], "damage nature"),
    (["damage({a}, {b}, 1, 雷电)", "{a} deals 1 雷电 damage to {b}", "{a}对{b}造成1点雷电伤害"], "damage nature"),
    (["damage(none, {a}, 1)", "{a} takes 1 damage from nobody", "{a}受到1点无来源的伤害"], "damage death"),
    (["lose_hp({a}, 2)", "{a} loses 2 HP", "{a}失去2点体力"], "hp_loss hp_change"),
    (["recover({a}, 2)", "{a} recovers 2 HP", "{a}回复2点体力"], "recovery"),
    (["draw({a}, 2)", "{a} draws 2 cards", "{a}摸两张牌"], "move count_change"),
    (["discard({a}, {b}.cards)", "{a} discards all the cards of {b}", "{a}弃置{b}的所有牌"], "move"),
    (["gain({a}, {b}.hand)", "{a} gains the hand of {b}", "{a}获得{b}的所有手牌"], "move"),
    (["judge({a})", "{a} judges", "{a}进行判定"], "judgement"),
    (["contest({a}, {b})", "{a} has a 拼点 with {b}", "{a}与{b}拼点"], "contest contest_card"),
    (["debate({a}, players)", "{a} calls everyone to a 议事", "{a}令所有角色议事"], "debate voicing"),
    (["show({a}.hand)", "{a} shows their hand", "{a}展示所有手牌"], "showing"),
    (["turn_over({a})", "{a} turns over", "{a}翻面"], "turning_over"),
    (["set_chained({a}, not {a}.chained)", "{a} is chained or unchained", "{a}横置或重置"], "chaining"),
    (["lose_max_hp({a}, 1)", "{a} loses 1 maximum HP", "{a}减1点体力上限"], "max_hp_change"),
    (["gain_max_hp({a}, 1)", "{a} gains 1 maximum HP", "{a}加1点体力上限"], "max_hp_change"),
    (["gain_armour({a}, 1)", "{a} gains 1 armour", "{a}获得1点护甲"], "armour_change"),
    (["abolish_slot({a}, 武器)", "{a} abolishes their 武器 slot", "{a}废除武器栏"], "slot_change has_slot"),
    (["restore_slot({a}, 武器)", "{a} restores their 武器 slot", "{a}恢复武器栏"], "slot_change"),
    (["set_kingdom({a}, 魏)", "{a} joins 魏", "{a}将势力改为魏"], "kingdom_change"),
    (["gain_skill({a}, 马术)", "{a} gains 马术", "{a}获得“马术”"], "skill_change holding_change"),
    (["lose_skill({a}, 马术)", "{a} loses 马术", "{a}失去“马术”"], "skill_change holding_change"),
    (["extra_turn({a})", "{a} gets an extra turn", "{a}获得一个额外的回合"], "turn"),
    (
        ["put_away(draw_pile); draw({a}, 1)", "the deck runs out, and {a} draws a card", "牌堆耗尽，{a}摸一张牌"],
        "reshuffle reshuffles",
    ),
];

/// What a player at the table would remark on, in the order in which it is told, each with the words that call for it.
const HEADLINES: &[(Phrase, Form, &str)] = &[
    (["game_over", "the game is over", "游戏结束"], Truth, "win end_in_draw"),
    (["{a} in winners", "{a} has won", "{a}获胜"], Truth, "win"),
    (["{a}.alive", "{a} is alive", "{a}存活"], Truth, ""),
    (["{a}.hp", "{a}'s HP", "{a}的体力"], Number, ""),
    (["{a}.max_hp", "{a}'s maximum HP", "{a}的体力上限"], Number, ""),
    (["{a}.hand", "{a}'s hand", "{a}的手牌"], Cards, ""),
    (["{a}.equipped", "{a}'s equipment", "{a}的装备区"], Cards, ""),
    (["{a}.delayed_tricks", "{a}'s judgement zone", "{a}的判定区"], Cards, ""),
    (["{a}.armour", "{a}'s armour", "{a}的护甲"], Number, "gain_armour lose_armour armour"),
    (["{a}.face_down", "{a} is face down", "{a}背面朝上"], Truth, "turn_over turning_over"),
    (["{a}.chained", "{a} is chained", "{a}处于连环状态"], Truth, "set_chained chaining"),
    (["{a}.hand_limit", "{a}'s hand limit", "{a}的手牌上限"], Number, "hand_limit"),
    (["{a}.attack_range", "{a}'s attack range", "{a}的攻击范围"], Number, "attack_range"),
    (["distance({a}, {b})", "the distance from {a} to {b}", "{a}到{b}的距离"], Number, "distance"),
    (["{a}.reaches({b})", "{b} is in {a}'s attack range", "{b}在{a}的攻击范围内"], Truth, "in_range"),
    (["{a}.counted_hand", "{a}'s cards that count towards the hand limit", "{a}计入手牌上限的牌"], Cards, "counting"),
    (
        ["{a}.has_judgement_zone", "{a} has a judgement zone", "{a}有判定区"],
        Truth,
        "abolish_judgement_zone restore_judgement_zone",
    ),
    (["{a} is female", "{a} is female", "{a}是女性"], Truth, "set_gender"),
    (["{a}.seat", "{a}'s place", "{a}的座次"], Number, "swap_seats"),
    (["{a}.in_turn", "it is {a}'s turn", "现在是{a}的回合"], Truth, "extra_turn take_turn skip_next_turn"),
];

/// What is expected only where nothing else tells two outcomes apart.
const DETAILS: &[(Phrase, Form, &str)] = &[
    (
        ["{a}.skills.count", "the number of {a}'s skills", "{a}的技能数"],
        Number,
        "gain_skill lose_skill has change_general",
    ),
    (["{a}.general exists", "{a} has a general", "{a}有武将牌"], Truth, "set_general"),
    (["{a}.draw_count", "how many cards {a} draws in the draw phase", "{a}摸牌阶段的摸牌数"], Number, "draw_count"),
    (["{a}.use_limit(杀)", "how many 杀 {a} may use", "{a}使用【杀】的次数上限"], Number, "use_limit"),
    (
        ["damage_taken({a}, this game)", "all the damage that {a} has taken", "{a}累计受到的伤害"],
        Number,
        "damage lose_hp transfer",
    ),
    (
        ["damage_dealt({a}, this game)", "all the damage that {a} has dealt", "{a}累计造成的伤害"],
        Number,
        "damage lose_hp transfer",
    ),
    (["damages(this game).count(火焰)", "how often 火焰 damage was dealt", "火焰伤害的次数"], Number, "damage"),
    (["damages(this game).count(雷电)", "how often 雷电 damage was dealt", "雷电伤害的次数"], Number, "damage"),
    (["cards_shown({a}, this game)", "the cards that {a} has shown", "{a}展示过的牌"], Cards, "show"),
    (
        ["{b}.hand.count(held => {a}.sees(held))", "how many of {b}'s hand cards {a} sees", "{a}能看见的{b}的手牌数"],
        Number,
        "look visible_cards",
    ),
    (
        ["draw_pile.take(3)", "the top three cards of the deck", "牌堆顶的三张牌"],
        Cards,
        "put_top put_bottom arrange_top shuffle_in",
    ),
    (["discard_pile", "the discard pile", "弃牌堆"], Cards, ""),
];

impl Part {
    /// All that any of these subjects calls for.
    pub fn all(program: &Program, subjects: &[&Subject]) -> Vec<Self> {
        let asides = |list: &'static [(Phrase, &str)], is_common| {
            list.iter().map(move |&(phrase, about)| Self::new(phrase, Role::Aside { is_common }, &[about]))
        };
        let gauges = |list: &'static [(Phrase, Form, &str)], role: fn(Form) -> Role| {
            list.iter().map(move |&(phrase, form, about)| Self::new(phrase, role(form), &[about]))
        };
        let own = BTreeSet::from_iter(subjects.iter().flat_map(|subject| Self::for_mentions(program, subject)));
        let all = asides(COMMON_ASIDES, true).chain(asides(RARE_ASIDES, false));
        let all = all.chain(gauges(HEADLINES, Role::Headline)).chain(own).chain(gauges(DETAILS, Role::Detail));
        all.filter(|part| part.is_common() || subjects.iter().any(|subject| part.concerns(subject))).collect()
    }

    fn for_mentions(program: &Program, subject: &Subject) -> Vec<Self> {
        let (mentions, own, rare) = (&subject.mentions, subject.name.as_str(), Role::Aside { is_common: false });
        let mut parts = Vec::new();
        let mut add = |phrase: Phrase, name: &str, role, about: &[&str]| {
            let phrase = phrase.map(|form| form.replace("{x}", name));
            parts.push(Self::new(phrase.each_ref().map(String::as_str), role, about));
        };
        for mark in mentions.marks(program).map(|mark| program.variables[mark].name.as_str()) {
            add(["{a}.{x}", "{a}'s {x} marks", "{a}的“{x}”标记"], mark, Role::Headline(Number), &[mark]);
            add(
                ["{a}.{x} += 1", "{a} gains a {x} mark", "{a}获得1枚“{x}”标记"],
                mark,
                rare,
                &[mark, "mark_change any_change"],
            );
            add(
                ["{a}.{x} -= 1", "{a} loses a {x} mark", "{a}失去1枚“{x}”标记"],
                mark,
                rare,
                &[mark, "mark_change any_change"],
            );
        }
        let seen = program.with_dependencies(&[subject.pack]);
        for (id, symbol) in program.symbols.entries().skip(1).filter(|(_, symbol)| seen.contains(&symbol.pack)) {
            let (name, is_mentioned) = (symbol.name.as_str(), mentions.symbols.contains(&id));
            match symbol.kind {
                Base::Pile if is_mentioned => {
                    add(["{a}.{x}", "{a}'s {x}", "{a}的“{x}”"], name, Role::Headline(Cards), &[name]);
                    add(
                        ["put_pile({a}, {a}.hand, {x})", "{a} puts their hand in {x}", "{a}将所有手牌置为“{x}”"],
                        name,
                        rare,
                        &[name, "pile_change"],
                    );
                    add(
                        ["put_away({a}.{x})", "{a} loses all their {x}", "{a}移去所有“{x}”"],
                        name,
                        rare,
                        &[name, "pile_change move"],
                    );
                }
                Base::Tag if is_mentioned => add(
                    ["{a}.hand.count({x})", "{a}'s {x} hand cards", "{a}的“{x}”手牌数"],
                    name,
                    Role::Detail(Number),
                    &[name, "tag"],
                ),
                Base::Role if is_mentioned => {
                    add(["{a} is {x}", "{a} is {x}", "{a}是{x}"], name, Role::Detail(Truth), &[name, "set_role"])
                }
                Base::Kingdom => {
                    add(["{a} is {x}", "{a} is {x}", "{a}是{x}"], name, Role::Headline(Truth), &["set_kingdom"])
                }
                Base::Slot => add(
                    ["{a}.has_slot({x})", "{a} has a {x} slot", "{a}有{x}栏"],
                    name,
                    Role::Headline(Truth),
                    &["abolish_slot restore_slot"],
                ),
                _ => {}
            }
        }
        for general in mentions.generals.iter().map(|&general| program.generals[general].key.as_str()) {
            add(
                ["{a} is {x}", "{a} is {x}", "{a}是{x}"],
                general,
                Role::Headline(Truth),
                &[general, "set_general change_general"],
            );
        }
        let skills = mentions.skills.iter().filter(|&&skill| skill != subject.held);
        for skill in skills.map(|&skill| program.skills[skill].name.as_str()) {
            add(
                ["{a}.has_skill({x})", "{a} has {x}", "{a}拥有“{x}”"],
                skill,
                Role::Headline(Truth),
                &[skill, "gain_skill lose_skill has"],
            );
        }
        if subject.is_a_skill() {
            add(
                ["{a}.has_skill({x})", "{a} has {x}", "{a}拥有“{x}”"],
                own,
                Role::Headline(Truth),
                &[own, "lose_skill"],
            );
            add(["{a}.yin({x})", "{a}'s {x} is 阴", "{a}的“{x}”为阴"], own, Role::Headline(Truth), &[own, "switch"]);
            add(
                ["{a}.mission({x}) == true", "{a}'s {x} has succeeded", "{a}的“{x}”使命成功"],
                own,
                Role::Headline(Truth),
                &[own, "end_mission"],
            );
            add(
                ["{a}.mission({x}) == false", "{a}'s {x} has failed", "{a}的“{x}”使命失败"],
                own,
                Role::Headline(Truth),
                &[own, "end_mission"],
            );
            add(
                ["times_invoked(this game, {a}, {x})", "how often {a} has invoked {x}", "{a}发动“{x}”的次数"],
                own,
                Role::Detail(Number),
                &[own],
            );
            add(
                ["lose_skill({a}, {x})", "{a} loses {x}", "{a}失去“{x}”"],
                own,
                rare,
                &[own, "skill_change holding_change"],
            );
            add(
                ["gain_skill({a}, {x})", "{a} gains {x}", "{a}获得“{x}”"],
                own,
                rare,
                &[own, "skill_change holding_change"],
            );
        }
        parts
    }
}
