//! `[hints]`: what a pack may tell the bots. They play without any.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use sgs_diagnostic::{Diagnostic, SourceFile, Text, text};
use sgs_dsl::{closest, same_name};
use sgs_runtime::ids::PackId;
use sgs_runtime::program::{Hinted, Image, LARGEST_HINT};

use super::{Manifest, key_span};

/// Advice for the bots. The unit is the worth of a card drawn from the deck.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hints {
    /// What it is worth to hold each card, from 0 to 20.
    #[serde(default)]
    pub cards: BTreeMap<String, f32>,
    /// What to add to the worth of invoking each skill, from -20 to 20.
    #[serde(default)]
    pub skills: BTreeMap<String, f32>,
}

/// Puts the manifests' hints in the image, and gives their mistakes.
pub(crate) fn take_hints(image: &mut Image, files: &[SourceFile]) -> Vec<Diagnostic> {
    let mut mistakes = Vec::new();
    for found in read(image, files) {
        match found {
            Ok(hint) => image.hints.push(hint),
            Err(mistake) => mistakes.push(*mistake),
        }
    }
    mistakes
}

fn read(image: &Image, files: &[SourceFile]) -> Vec<Result<(Hinted, f32), Box<Diagnostic>>> {
    let mut found = Vec::new();
    for (id, pack) in image.packs.entries() {
        let Some((file, source)) = pack.manifest.and_then(|file| Some((file, &files.get(file.0 as usize)?.text)))
        else {
            continue;
        };
        let Some(Ok(Manifest { hints, .. })) = source.contains("hints").then(|| Manifest::parse(file, source)) else {
            continue;
        };
        let cards = image.names.entries().skip(1).map(|(id, card)| (Hinted::Card(id), card.pack, card.name.as_str()));
        let skills = image.skills.entries().filter(|(_, skill)| !skill.clauses.is_empty());
        let skills = skills.map(|(id, skill)| (Hinted::Skill(id), skill.pack, skill.name.as_str()));
        let tables = [
            (&hints.cards, visible(image, id, cards), text!("card", "牌"), 0.0),
            (&hints.skills, visible(image, id, skills), text!("skill", "技能"), -LARGEST_HINT),
        ];
        for (table, known, kind, least) in tables {
            for (name, &value) in table {
                let mistake =
                    |code, (message, help)| Diagnostic::error(code, key_span(file, source, name), message, help).into();
                found.push(match known.iter().find(|known| is_named(image, known, name)) {
                    None => Err(mistake("manifest::unknown_hint", unknown(name, &kind, &known))),
                    Some(&(hinted, ..)) if (least..=LARGEST_HINT).contains(&value) => Ok((hinted, value)),
                    Some(_) => Err(mistake("manifest::hint_range", out_of_range(name, least))),
                });
            }
        }
    }
    found
}

/// A card or skill, its pack and its name.
type Subject<'a> = (Hinted, PackId, &'a str);

/// What a pack can name, with its own first and those of standalone packs last.
fn visible<'a>(image: &Image, pack: PackId, all: impl Iterator<Item = Subject<'a>>) -> Vec<Subject<'a>> {
    let is_last = |owner| owner != pack && image.packs[owner].standalone;
    let is_seen = |owner| owner == pack || is_last(owner) || image.packs[pack].sees.contains(&owner);
    let mut seen: Vec<_> = all.filter(|&(_, owner, _)| is_seen(owner)).collect();
    seen.sort_by_key(|&(_, owner, _)| (is_last(owner), std::cmp::Reverse(owner)));
    seen
}

fn is_named(image: &Image, &(_, owner, own): &Subject, name: &str) -> bool {
    match name.split_once("::") {
        Some((pack, name)) => same_name(&image.packs[owner].name, pack) && same_name(own, name),
        None => same_name(own, name),
    }
}

fn unknown(name: &str, kind: &Text, known: &[Subject]) -> (Text, Text) {
    let help = match closest(name, known.iter().map(|&(.., name)| name)) {
        Some(meant) => text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？"),
        None => text!(
            "A hint is about a {kind} of this pack, or of one that it depends on.",
            "提示只能针对本扩展包或其依赖里的{kind}。";
            kind
        ),
    };
    (text!("there is no {kind} called `{name}` to give a hint about", "找不到要提示的{kind} `{name}`"; kind), help)
}

fn out_of_range(name: &str, least: f32) -> (Text, Text) {
    (
        text!("the hint for `{name}` is out of range", "`{name}` 的提示值超出了范围"),
        text!(
            "Write a number from {least} to {LARGEST_HINT}. A card drawn from the deck is worth 1.",
            "请写 {least} 到 {LARGEST_HINT} 之间的数。从牌堆摸的一张牌价值为 1。"
        ),
    )
}
