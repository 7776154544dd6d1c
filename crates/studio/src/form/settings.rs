//! Changing one setting of a general, and leaving the rest of its definition as it was written.

use std::ops::Range;

use sgs_diagnostic::{Fallible, FileId, Lang};
use sgs_dsl::ast::{Setting, SettingValue};
use sgs_ide::range_of;

use super::outline::{Item, Kind};
use super::pack::Pack;

/// The order in which new ones are put.
const ORDER: [&str; 13] = [
    "id",
    "name",
    "title",
    "designer",
    "artist",
    "art",
    "kingdom",
    "hp",
    "armour",
    "male",
    "female",
    "skills",
    "companions",
];

impl Pack<'_> {
    /// `value` is source. With none, the setting is removed.
    pub fn set(&mut self, general: &str, key: &str, value: Option<&str>) -> Fallible<()> {
        let item = self.sound(Kind::General, general)?;
        let edit = match (item.setting(key), value) {
            (Some(setting), Some(value)) => (value_range(setting), value.into()),
            (Some(setting), None) => self.cut(&item.path, self.with_its_space(&item, setting)),
            (None, Some(value)) => self.insertion(&item, key, value),
            (None, None) => return Ok(()),
        };
        self.edit_general(&item, vec![edit])
    }

    /// For `skills`, `companions` or `kingdom`.
    pub fn set_list(&mut self, general: &str, key: &str, names: &[String]) -> Fallible<()> {
        let (item, separator) = (self.sound(Kind::General, general)?, if key == "kingdom" { "/" } else { ", " });
        let places: Vec<_> = item.paths(key).iter().map(|path| range_of(path.span)).collect();
        let (Some(last), false) = (places.last(), names.is_empty()) else {
            return self.set(general, key, Some(&*names.join(separator)).filter(|list| !list.is_empty()));
        };
        let mut edits: Vec<_> = places.iter().cloned().zip(names.iter().cloned()).collect();
        edits.push(match names.get(places.len()..) {
            Some(more) => (last.end..last.end, more.iter().flat_map(|name| [separator, name]).collect()),
            None => self.cut(&item.path, places[names.len() - 1].end..last.end),
        });
        self.edit_general(&item, edits)
    }

    /// Puts one word in place of another that has no value, as `female` for `male`.
    pub fn set_flag(&mut self, general: &str, key: &str, rival: &str) -> Fallible<()> {
        let item = self.sound(Kind::General, general)?;
        let edit = match item.setting(rival) {
            _ if item.setting(key).is_some() => return Ok(()),
            Some(setting) => (range_of(setting.key.span), self.keyword(&item.path, key, "general")),
            None => self.insertion(&item, key, ""),
        };
        self.edit_general(&item, vec![edit])
    }

    pub fn keyword(&self, path: &str, key: &str, within: &str) -> String {
        if self.keywords(path) == Lang::Zh { sgs_dsl::in_chinese(key, within) } else { key.into() }
    }

    /// A definition that was laid out as `sgs fmt` would stays so, though its line grows or shrinks.
    fn edit_general(&mut self, item: &Item, edits: Vec<(Range<usize>, String)>) -> Fallible<()> {
        let laid_out = |source: &str| sgs_dsl::format(FileId(0), source).ok().map(|source| source.trim().to_string());
        self.edit(&item.path, edits)?;
        let edited = self.get(Kind::General, &item.name)?;
        match laid_out(&edited.source).filter(|_| laid_out(&item.source).as_ref() == Some(&item.source)) {
            Some(source) => self.replace(&edited.path, edited.range.clone(), source),
            None => Ok(()),
        }
    }

    fn insertion(&self, item: &Item, key: &str, value: &str) -> (Range<usize>, String) {
        let (text, line) = (self.text(&item.path), format!("{} {value}", self.keyword(&item.path, key, "general")));
        let (line, rank) = (line.trim_end(), |key: &str| ORDER.iter().position(|other| *other == key));
        let earlier =
            item.settings().iter().rfind(|setting| rank(&setting.key.value).is_some_and(|it| Some(it) < rank(key)));
        let Some(neighbour) = earlier.or(item.settings().first()) else {
            let closer = text[..item.range.end].char_indices().next_back().map_or(0, |(at, _)| at);
            return (closer..closer, format!(" {line} "));
        };
        let (start, end) = (neighbour.key.span.start as usize, value_range(neighbour).end);
        let indent = &text[text[..start].rfind('\n').map_or(0, |at| at + 1)..start];
        let gap = if indent.trim().is_empty() { format!("\n{indent}") } else { "  ".into() };
        if earlier.is_none() {
            return (start..start, format!("{line}{gap}"));
        }
        let rest = text[end..].lines().next().unwrap_or_default();
        let end = if gap.starts_with('\n') && rest.trim_start().starts_with("//") { end + rest.len() } else { end };
        (end..end, format!("{gap}{line}"))
    }

    /// With the blanks before it, and the line break too if nothing else is on its line.
    fn with_its_space(&self, item: &Item, setting: &Setting) -> Range<usize> {
        let (text, end) = (self.text(&item.path), value_range(setting).end);
        let before = text[..setting.key.span.start as usize].trim_end_matches([' ', '\t']);
        let after = text[end..].trim_start_matches([' ', '\t', ';']);
        match before.strip_suffix('\n') {
            Some(above) if after.starts_with('\n') => above.len()..text.len() - after.len(),
            _ if after.starts_with('\n') => before.len()..text.len() - after.len(),
            _ => setting.key.span.start as usize..text.len() - after.len(),
        }
    }
}

fn value_range(setting: &Setting) -> Range<usize> {
    let after_key = setting.key.span.end as usize;
    let span = match &setting.value {
        SettingValue::Text(word) => Some(word.span),
        SettingValue::Number(number) => Some(number.span),
        SettingValue::Fraction(part, whole) => Some(part.span.to(whole.span)),
        SettingValue::Paths(paths) => paths.first().zip(paths.last()).map(|(first, last)| first.span.to(last.span)),
        _ => None,
    };
    span.map_or(after_key..after_key, range_of)
}
