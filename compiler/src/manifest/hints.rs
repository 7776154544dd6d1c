//! `[hints]`: what a pack may tell the bots. They play without any.

use std::collections::BTreeMap;
use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;
use sgs_diagnostic::{Capped, Diagnostic, Help, SourceFile, Span, Text, text};
use sgs_dsl::{closest, same_name};
use sgs_runtime::ids::PackId;
use sgs_runtime::program::{Hinted, Image, LARGEST_HINT};
use toml::Spanned;

use super::tidying::Tidied;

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

/// The keys of [`Hints`], with their places.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Keys {
    cards: BTreeMap<Spanned<String>, f32>,
    skills: BTreeMap<Spanned<String>, f32>,
}

#[derive(Deserialize)]
struct WithKeys {
    hints: Keys,
}

/// A hint, and where its name is written.
type Found = Result<(Hinted, f32, Span), Box<Diagnostic>>;

/// Puts the manifests' hints in the image, and gives where each is named. `is_read` tells the definitions whose clauses
/// were checked, which for an editor is not all of them.
pub(crate) fn take_hints(
    image: &mut Image,
    files: &[SourceFile],
    is_read: impl Fn(Span) -> bool,
    mistakes: &mut Capped,
) -> Vec<(Hinted, Span)> {
    let mut named = Vec::new();
    for found in read(image, files, is_read) {
        match found {
            Ok((hinted, value, span)) => {
                image.hints.push((hinted, value));
                named.push((hinted, span));
            }
            Err(mistake) => mistakes.push(*mistake),
        }
    }
    named
}

fn read(image: &Image, files: &[SourceFile], is_read: impl Fn(Span) -> bool) -> Vec<Found> {
    let mut found = Vec::new();
    for (id, pack) in image.packs.entries() {
        let Some((file, source)) = pack.manifest.and_then(|file| Some((file, &files.get(file.0 as usize)?.text)))
        else {
            continue;
        };
        let Some(tidied) = source.contains("hints").then(|| Tidied::of(source)) else { continue };
        let Ok(WithKeys { hints }) = toml::from_str(&tidied.text) else { continue };
        let cards = image.names.entries().skip(1).map(|(id, card)| (Hinted::Card(id), card.pack, card.name.as_str()));
        let skills = image.skills.entries().filter(|(_, skill)| !skill.clauses.is_empty() || !is_read(skill.span));
        let skills = skills.map(|(id, skill)| (Hinted::Skill(id), skill.pack, skill.name.as_str()));
        let tables = [
            (&hints.cards, visible(image, id, cards), text!("card", "牌"), 0.0),
            (&hints.skills, visible(image, id, skills), text!("skill", "技能"), -LARGEST_HINT),
        ];
        for (table, known, kind, least) in tables {
            for (key, &value) in table {
                let (name, span) = (key.get_ref(), Span::new(file, unquoted(source, tidied.original(key.span()))));
                let mistake = |code, (message, help): (Text, Help)| Diagnostic::error(code, span, message, help).into();
                found.push(match known.iter().find(|known| is_named(image, known, name)) {
                    None => Err(mistake("manifest::unknown_hint", unknown(name, &kind, &known))),
                    Some(&(hinted, ..)) if (least..=LARGEST_HINT).contains(&value) => Ok((hinted, value, span)),
                    Some(_) => Err(mistake("manifest::hint_range", out_of_range(name, least))),
                });
            }
        }
    }
    found
}

fn unquoted(source: &str, key: Range<usize>) -> Range<usize> {
    let is_mark = |c: char| "\"'“”‘’「」『』＂＇".contains(c);
    let written = &source[key.clone()];
    let inside = written.trim_start_matches(is_mark);
    let start = key.end - inside.len();
    start..start + inside.trim_end_matches(is_mark).len()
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

fn unknown(name: &str, kind: &Text, known: &[Subject]) -> (Text, Help) {
    let help = match closest(name, known.iter().map(|&(.., name)| name)) {
        Some(meant) => Help::did_you_mean(meant),
        None => text!(
            "A hint is about a {kind} of this pack, or of one that it depends on.",
            "提示只能针对本扩展包或其依赖里的{kind}。";
            kind
        )
        .into(),
    };
    (text!("there is no {kind} called `{name}` to give a hint about", "找不到要提示的{kind} `{name}`"; kind), help)
}

fn out_of_range(name: &str, least: f32) -> (Text, Help) {
    (
        text!("the hint for `{name}` is out of range", "`{name}` 的提示值超出了范围"),
        text!(
            "Write a number from {least} to {LARGEST_HINT}. A card drawn from the deck is worth 1.",
            "请写 {least} 到 {LARGEST_HINT} 之间的数。从牌堆摸的一张牌价值为 1。"
        )
        .into(),
    )
}
