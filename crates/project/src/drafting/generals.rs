//! The `general` definition that a header gives.

use std::collections::BTreeSet;

use sgs_diagnostic::{FileId, Text, text};
use sgs_dsl::ast::{Declaration, Definition};
use sgs_dsl::{Tests, quoted, simplified};
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::Wanted;

use super::header::{Header, is_kingdom};
use super::spelling::{Taken, identifier};

pub const MAX_HP: i32 = 999;

pub(super) struct General {
    pub definition: String,
    kingdoms: Vec<String>,
}

impl General {
    /// Absent if the header lacks what cannot be guessed. Either way, `remarks` is told of what was not as written.
    pub fn of(header: &Header, skills: &[&Wanted], taken: &mut Taken, remarks: &mut Vec<Text>) -> Option<Self> {
        let (name, title) = header.name_and_title();
        let mut kingdoms = Vec::new();
        for kingdom in header.kingdoms.iter().map(|kingdom| identifier(kingdom, "势力_")) {
            kingdoms.extend((!kingdoms.contains(&kingdom)).then_some(kingdom));
        }
        let is_sound = |&(hp, most): &(i32, i32)| {
            (1..=most).contains(&hp) && most <= MAX_HP && header.armour.is_none_or(|armour| armour <= MAX_HP)
        };
        let Some((hp, most)) = header.hp.filter(|hp| is_sound(hp) && !kingdoms.is_empty()) else {
            remarks.push(text!(
                "{name}: no general was written, since that needs a kingdom, and HP and armour that it can have",
                "{name}：没有写出武将，因为缺少势力，或体力、护甲的数值不合理"
            ));
            return None;
        };
        let key = taken.claim(identifier(name, "武将_"));
        let mut strings: Vec<(&str, &str)> = Vec::from_iter((key != name).then_some(("name", name)));
        let labelled = header.strings.iter().map(|(keyword, value)| (*keyword, value.as_str()));
        for string in labelled.chain(title.map(|title| ("title", title))) {
            strings.extend(strings.iter().all(|(keyword, _)| *keyword != string.0).then_some(string));
        }
        let mut lines: Vec<String> =
            strings.iter().map(|(keyword, value)| format!("{keyword} {}", quoted(value))).collect();
        lines.push(format!("kingdom {}", kingdoms.join("/")));
        lines.push(if hp == most { format!("hp {hp}") } else { format!("hp {hp}/{most}") });
        lines.extend(header.armour.filter(|&armour| armour > 0).map(|armour| format!("armour {armour}")));
        lines.push(if header.is_female == Some(true) { "female" } else { "male" }.into());
        if header.is_female.is_none() {
            remarks.push(text!("{name}: no gender is given, so it is male", "{name}：没有写明性别，暂定为男性"));
        }
        let printed = printed(name, skills, remarks);
        lines.extend((!printed.is_empty()).then(|| format!("skills {}", printed.join(", "))));
        Some(Self { definition: format!("general {key} {{\n{}\n}}", lines.join("\n")), kingdoms })
    }
}

/// The skills that it starts with: all but those that another of them gives.
fn printed<'w>(general: &str, skills: &[&Wanted<'w>], remarks: &mut Vec<Text>) -> Vec<&'w str> {
    let gained: BTreeSet<String> = skills.iter().flat_map(|skill| gained_by(skill)).collect();
    let (mut printed, mut seen) = (Vec::new(), BTreeSet::new());
    for &&Wanted { name, .. } in skills.iter().filter(|skill| seen.insert(skill.name)) {
        if gained.contains(&*simplified(name)) {
            remarks.push(text!(
                "{general}: starts without {name}, which another skill gives",
                "{general}：{name}由别的技能获得，所以没有列为初始技能"
            ));
        } else {
            printed.push(name);
        }
    }
    printed
}

/// The names that stand straight after 获得 or 拥有, as in 获得技能“甲”和“乙”.
pub(super) fn gained_by(skill: &Wanted) -> Vec<String> {
    let (text, mut names) = (simplified(skill.text), Vec::new());
    for (at, verb) in text.match_indices("获得").chain(text.match_indices("视为拥有")) {
        let mut rest = text[at + verb.len()..].trim_start_matches("技能");
        while let Some((name, after)) = rest
            .strip_prefix(['“', '〖', '「', '【', '"'])
            .and_then(|inside| inside.split_once(['”', '〗', '」', '】', '"']))
        {
            let is_skill = !after.starts_with(['标', '牌']) && name != simplified(skill.name);
            names.extend(is_skill.then(|| name.to_string()));
            rest = after.trim_start_matches(['、', '和', '与', '及', '或']);
        }
    }
    names
}

/// The declaration of those that neither the shipped packs nor these have. It may be empty.
pub(super) fn kingdoms(generals: &[General], own: &[PackSource]) -> String {
    let mut new: BTreeSet<&str> = generals.iter().flat_map(|general| &general.kingdoms).map(String::as_str).collect();
    new.retain(|kingdom| !is_kingdom(kingdom));
    for file in own.iter().flat_map(|pack| &pack.files) {
        for definition in sgs_dsl::parse(FileId(0), &file.text, Tests::Skip).definitions {
            if let Definition::Declaration(Declaration::Names { kind, names, .. }) = definition
                && kind.value == "kingdom"
            {
                new.retain(|kingdom| !names.iter().any(|name| sgs_dsl::same_name(&name.value, kingdom)));
            }
        }
    }
    if new.is_empty() { String::new() } else { format!("kingdom {}", Vec::from_iter(new).join(", ")) }
}
