//! Packs for other engines. FreeKill and QSanguosha write `["key"] = "名字"` and `[":key"] = "描述"`, and 无名杀 writes
//! `key: "名字"` and `key_info: "描述"`. Some packs keep `name` and `info` beside the skill's code instead.

use std::collections::{BTreeMap, BTreeSet};

use sgs_diagnostic::FileId;

use super::assignments::{Assigned, assignments};
use super::literals::Token::{Mark, Word};
use super::literals::{Syntax, Token, tokens};
use super::{Place, Reading};
use crate::pattern::pattern;
use crate::{Dialect, Passage};

/// In characters.
const MAX_NAME: usize = 8;

pub fn read(file: FileId, source: &str, syntax: Syntax, reading: &mut Reading) {
    let tokens = tokens(file, source, syntax);
    reading.dialect = if syntax == Syntax::Lua { engine_of(&tokens) } else { Some(Dialect::Noname) };
    let all = assignments(&tokens, syntax);
    let whole = || all.iter().filter(|one| one.is_whole);
    let is_name = |one: &&Assigned| !one.value.text.is_ascii() && one.value.text.chars().count() <= MAX_NAME;
    let name = |one: &Assigned| Passage::plain(&one.value.text).text;
    let by_key: BTreeMap<&str, String> = whole().filter(is_name).map(|one| (one.key, name(one))).collect();
    let by_object: BTreeMap<usize, String> =
        whole().filter(is_name).filter(|one| one.key == "name").map(|one| (one.object.id, name(one))).collect();
    let is_card_type =
        |one: &&Assigned| one.key == "type" && ["basic", "trick", "delay", "equip"].contains(&one.value.text.as_str());
    let (card_keys, card_objects): (BTreeSet<&str>, BTreeSet<usize>) =
        whole().filter(is_card_type).map(|one| (one.object.key, one.object.id)).unzip();
    for one in whole().filter(is_name) {
        let is_mark =
            one.key.starts_with('@') || one.key == "marktext" || (one.object.key, one.key) == ("intro", "name");
        let names = match () {
            _ if is_mark => &mut reading.names.marks,
            _ if !one.key.is_empty() && card_keys.contains(one.key) => &mut reading.names.cards,
            _ => &mut reading.names.others,
        };
        names.insert(name(one));
    }
    for Assigned { key, object, is_whole, value: mut passage } in all {
        let described = described_key(key, syntax);
        let is_labelled = || pattern!("(?i)(?:info|intro|desc|description|text|effect|append)$|^[一-龥]+$").is_in(key);
        let place = match described {
            Some(_) if is_whole => Place::Declared,
            Some(_) => Place::Part,
            None if passage.text.is_ascii() || is_shown_otherwise(key, &passage.text) => continue,
            // What a mark shows when it is pointed at.
            None if (object.key, key) == ("intro", "content") => continue,
            None if is_labelled() && is_whole => Place::Labelled,
            None if is_labelled() => Place::Part,
            None => Place::Code,
        };
        if let Some(key) = described {
            passage.name = by_key.get(key).map_or(key, String::as_str).into();
            passage.is_card = !key.is_empty() && card_keys.contains(key.trim_end_matches("_skill"));
        } else {
            let own = if key.is_ascii() { object.key } else { key };
            passage.name = by_object.get(&object.id).map_or(own, String::as_str).into();
            passage.is_card = card_objects.contains(&object.id) || card_objects.contains(&object.parent);
        }
        reading.take(passage, place);
    }
}

/// The key of the skill or card that this one holds the text of.
fn described_key(key: &str, syntax: Syntax) -> Option<&str> {
    match syntax {
        // A key that also ends in a colon is a prompt.
        Syntax::Lua => key.strip_prefix(':').filter(|key| !key.ends_with(':')),
        // A mode's own wording goes under `key_info_mode`.
        Syntax::JavaScript => key.strip_suffix("_info").or(key.rsplit_once("_info_").map(|(key, _)| key)),
    }
}

/// Prompts, lines of the log, and what a general says.
fn is_shown_otherwise(key: &str, text: &str) -> bool {
    key.starts_with(['#', '@', '$', '~', ':']) || key.starts_with("prompt") || text.contains("%from")
}

/// Going by the globals that its code uses.
fn engine_of(tokens: &[Token]) -> Option<Dialect> {
    tokens.windows(2).find_map(|pair| match pair {
        // FreeKill's packs put skills in 〖〗, as 无名杀's do.
        [Word("Fk" | "fk"), Mark(':' | '.')] => Some(Dialect::Noname),
        [Word("sgs"), Mark('.')] => Some(Dialect::Older),
        _ => None,
    })
}
