//! Generals.

use sgs_diagnostic::text;
use sgs_dsl::ast;
use sgs_runtime::ids::{GeneralId, PackId};
use sgs_runtime::program::General;
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::{Base, Gender};

use super::Compiler;
use super::settings::Settings;

pub(super) const MAX_HP: i32 = 999;

impl Compiler<'_> {
    pub(super) fn define_general(&mut self, id: GeneralId, source: &ast::General) {
        let (pack, settings) = (self.image.generals[id].pack, self.settings(&source.settings));
        let gender = gender_in(settings);
        for (present, key, example) in [
            (settings.has("kingdom"), "`kingdom`", "kingdom 魏"),
            (settings.has("hp"), "`hp`", "hp 4"),
            (gender.is_some(), "`male` / `female`", "male"),
        ] {
            if !present {
                self.missing(&source.name, key, example);
                break;
            }
        }
        if let Some(number) =
            settings.word("id").filter(|number| !self.general_ids.insert((pack, number.value.clone())))
        {
            let message = text!("another general in this pack has this id", "这个扩展包里已有武将使用这个编号");
            self.warning(
                "definition::same_id",
                number.span,
                message,
                text!("Give each its own.", "请给每名武将不同的编号。"),
            );
        }
        let (starting_hp, hp) = self.health(settings);
        let mut kingdoms = self.distinct(settings.paths("kingdom"), pack, Base::Kingdom).into_iter();
        self.image.generals[id] = General {
            key: source.name.value.clone(),
            name: settings.text("name").unwrap_or_else(|| source.name.value.clone()),
            id: settings.text("id").unwrap_or_default(),
            title: settings.text("title").unwrap_or_default(),
            art: settings.written("art"),
            designer: settings.text("designer").unwrap_or_default(),
            artist: settings.text("artist").unwrap_or_default(),
            kingdom: kingdoms.next().unwrap_or_default(),
            other_kingdoms: kingdoms.collect(),
            hp,
            starting_hp,
            armour: settings.number("armour").map_or(0, |armour| self.bounded(armour.value, armour.span, 0, MAX_HP)),
            gender: gender.unwrap_or(Gender::Male),
            skills: self.distinct(settings.paths("skills"), pack, Base::Skill),
            tags: settings.paths("tags").iter().filter_map(|tag| self.constant(tag, pack, Base::Tag)).collect(),
            companions: self.distinct(settings.paths("companions"), pack, Base::General),
            reserved: settings.has("reserved") || settings.has("replaces"),
            replaces: settings.paths("replaces").first().and_then(|path| self.constant(path, pack, Base::General)),
            ..General::unnamed(pack, source.name.span)
        };
        if self.image.generals[id].replaces == Some(id) {
            let help = text!("Name the general that it is a version of.", "请写它所替换的另一名武将。");
            self.error(
                "definition::replaces_itself",
                source.name.span,
                text!("a general cannot replace itself", "武将不能替换自己"),
                help,
            );
        }
    }

    /// The HP that it starts with, and its maximum.
    fn health(&mut self, settings: Settings) -> (i32, i32) {
        let Some((starting, most)) = settings.fraction("hp") else { return (1, 1) };
        let hp = self.bounded(most.value, most.span, 1, MAX_HP);
        (if starting.span == most.span { hp } else { self.bounded(starting.value, starting.span, 1, hp) }, hp)
    }

    /// Reports any that is named twice.
    pub(super) fn distinct<T: Value + PartialEq>(&mut self, paths: &[ast::Path], pack: PackId, base: Base) -> Vec<T> {
        let mut found: Vec<(T, &ast::Path)> = Vec::new();
        for path in paths {
            let Some(value) = self.constant(path, pack, base) else { continue };
            match found.iter().find(|(other, _)| *other == value) {
                Some((_, earlier)) => self.repeated(&path.name, path.span, &earlier.name, earlier.span),
                None => found.push((value, path)),
            }
        }
        found.into_iter().map(|(value, _)| value).collect()
    }
}

pub(super) fn gender_in(settings: Settings) -> Option<Gender> {
    Gender::ALL.iter().copied().find(|gender| settings.has(gender.spelling()))
}
