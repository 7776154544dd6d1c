//! A name for an option of a menu, after what it does.

use crate::rule_tree::Step;

const LABELS: [(&str, &str); 20] = [
    ("place", "装备"),
    ("put_equipment", "装备"),
    ("discard", "弃牌"),
    ("draw", "摸牌"),
    ("draw_up_to", "摸牌"),
    ("recover", "回复"),
    ("lose_hp", "失去体力"),
    ("lose_max_hp", "减上限"),
    ("gain_max_hp", "加上限"),
    ("give", "交牌"),
    ("gain", "得牌"),
    ("recast", "重铸"),
    ("turn_over", "翻面"),
    ("put_top", "置顶"),
    ("put_bottom", "置底"),
    ("put_away", "移去"),
    ("show", "展示"),
    ("gain_skill", "得技能"),
    ("gain_armour", "得护甲"),
    ("set_chained", "连环"),
];

pub(super) fn of(steps: &[Step]) -> Option<&'static str> {
    let is_effect = |step: &Step| !matches!(step, Step::Pick { .. } | Step::For { .. });
    let is_telling = |step: &Step| is_effect(step) && !matches!(step, Step::Do(call) if call.is("show"));
    let Step::Do(call) = Step::find(steps, &is_telling).or_else(|| Step::find(steps, &is_effect))? else { return None };
    match call.view() {
        ("damage", [_, victim, ..]) => {
            Some(if victim.is("pick") && matches!(steps[0], Step::Pick { .. }) { "伤害" } else { "受伤" })
        }
        ("discard", _) if !matches!(steps[0], Step::Pick { .. }) && call.parts[1].is("pick") => Some("弃置"),
        ("use" | "ask_use", [_, card, ..]) => Some(if card.name() == Some("杀") { "出杀" } else { "用牌" }),
        (head, _) => LABELS.iter().find(|row| row.0 == head).map(|row| row.1),
    }
}
