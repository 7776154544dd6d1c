//! `sgs show`.

use serde_json::{Value, json};
use sgs_diagnostic::{Lang, Span, Text, text};
use sgs_meaning::Meanings;
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::vocabulary::Class;

use super::list::{self, cell};
use super::{Outcome, texts, unknown};
use crate::console::{Console, place};

pub fn run(meanings: &Meanings, wanted: &str, console: &Console) -> Outcome {
    let (pack, name) = wanted.split_once("::").map_or((None, wanted), |(pack, name)| (Some(pack), name));
    let is_wanted = |entry: &Value| {
        ["name", "key", "id"].iter().any(|field| entry[field] == name) && pack.is_none_or(|pack| entry["pack"] == pack)
    };
    let everything = everything(meanings, &is_wanted, console.lang);
    let found: Vec<&Value> = everything.iter().filter(|entry| is_wanted(entry)).filter(|_| !name.is_empty()).collect();
    if found.is_empty() {
        let known: Vec<&str> =
            everything.iter().filter_map(|entry| entry["key"].as_str().or(entry["name"].as_str())).collect();
        return Err(unknown(&text!("general, skill, card or mode", "武将、技能、牌或模式"), wanted, &known));
    }
    let text = Text::build(|lang| {
        found.iter().map(|entry| describe(entry).get(lang).to_string()).collect::<Vec<_>>().join("\n\n")
    });
    console.result(&found, &text);
    Ok(())
}

/// Only what is wanted has its text judged. The rest is there to be suggested.
fn everything(meanings: &Meanings, is_wanted: &dyn Fn(&Value) -> bool, lang: Lang) -> Vec<Value> {
    let program = meanings.program();
    let judged = |mut entry: Value, skill: SkillId| {
        entry["review"] = texts::verdict(meanings, skill, lang);
        entry
    };
    let judged_if_wanted = |entry: Value, skill: SkillId| if is_wanted(&entry) { judged(entry, skill) } else { entry };
    let entry = |kind: &str, span: Span, mut entry: Value, (field, related): (&str, Value)| {
        let (file, line) = place(&program.files, span);
        (entry["kind"], entry["file"], entry["line"], entry[field]) = (json!(kind), json!(file), json!(line), related);
        entry
    };
    let generals = program.generals.iter().skip(1).map(|general| {
        let listed = list::general(program, general);
        let skills = if is_wanted(&listed) { &general.skills[..] } else { &[] };
        let texts = skills.iter().map(|&skill| judged(list::skill(meanings, skill), skill)).collect();
        entry("general", general.span, listed, ("skill_details", texts))
    });
    let skills = program.skills.entries().skip(1).filter(|(_, skill)| skill.origin == SkillOrigin::General).map(
        |(id, skill)| {
            let owners = program
                .generals
                .iter()
                .filter(|general| general.skills.contains(&id))
                .map(|general| general.key.as_str());
            entry("skill", skill.span, judged_if_wanted(list::skill(meanings, id), id), ("generals", owners.collect()))
        },
    );
    let cards = program.names.iter().skip(1).map(|card| {
        entry(
            "card",
            card.span,
            judged_if_wanted(list::card(meanings, card), card.skill),
            ("variant_of", json!(card.parent.map(|parent| &program.names[parent].name))),
        )
    });
    let modes = program.named_modes().map(|(_, mode)| {
        entry(
            "mode",
            mode.span,
            list::mode(program, mode),
            ("sides", mode.sides.iter().map(|&side| program.symbols[side].name.as_str()).collect()),
        )
    });
    generals.chain(skills).chain(cards).chain(modes).collect()
}

fn describe(entry: &Value) -> Text {
    let field = |name: &str| cell(&entry[name]);
    let (name, text) = (field("name"), field("text"));
    let verdict = texts::describe_verdict(&entry["review"], "  ");
    let summary = match field("kind").as_str() {
        "general" => {
            let skills = Text::build(|lang| {
                let line = |skill: &Value| {
                    let verdict = texts::describe_verdict(&skill["review"], "    ");
                    format!("\n  {}：{}{}", cell(&skill["name"]), cell(&skill["text"]), verdict.get(lang))
                };
                entry["skill_details"].as_array().into_iter().flatten().map(line).collect()
            });
            let [key, id, title, kingdom, hp, gender] = ["key", "id", "title", "kingdom", "hp", "gender"].map(field);
            let sex = if gender == "male" { "男" } else { "女" };
            text!(
                "general {key}  {title}  {id}\n  {kingdom}, {hp} HP, {gender}{skills}",
                "武将 {key}  {title}  {id}\n  {kingdom}，{hp} 体力，{sex}{skills}";
                skills
            )
        }
        "skill" => {
            let generals = field("generals");
            text!("skill {name}\n  {text}\n  generals: {generals}", "技能 {name}\n  {text}\n  武将：{generals}")
        }
        "card" => {
            let [class, slot, copies, range] = ["class", "slot", "copies", "range"].map(field);
            let class = Class::ALL.iter().find(|known| known.spelling() == class);
            let kind =
                Text::build(|lang| class.filter(|_| slot.is_empty()).map_or(slot.clone(), |class| class.shown(lang)));
            let range =
                if range.is_empty() { Text::default() } else { text!(", range {range}", "，攻击范围 {range}") };
            text!("card {name} ({kind}{range})\n  {text}\n  copies: {copies}", "牌 {name}（{kind}{range}）\n  {text}\n  张数：{copies}"; kind, range)
        }
        _ => {
            let [players, packs, sides] = ["players", "packs", "sides"].map(field);
            let options = entry["options"].as_array().into_iter().flatten();
            let options: String = options
                .map(|option| {
                    format!(
                        "\n  --option {}={}  {}",
                        cell(&option["name"]),
                        cell(&option["values"]),
                        cell(&option["text"])
                    )
                })
                .collect();
            text!(
                "mode {name}\n  {text}\n  players: {players}\n  packs: {packs}\n  sides: {sides}{options}",
                "模式 {name}\n  {text}\n  人数：{players}\n  扩展包：{packs}\n  阵营：{sides}{options}"
            )
        }
    };
    let [pack, file, line] = ["pack", "file", "line"].map(field);
    text!("{summary}{verdict}\n  in {pack}, at {file}:{line}", "{summary}{verdict}\n  属于 {pack}，位于 {file}:{line}"; summary, verdict)
}
