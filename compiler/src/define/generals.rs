//! Generals.

use sgs_diagnostic::{Diagnostic, text};
use sgs_dsl::ast;
use sgs_runtime::ids::{GeneralId, PackId, SkillId};
use sgs_runtime::program::General;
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
            self.diagnostics.push(Diagnostic::warning(
                "definition::same_id",
                number.span,
                message,
                text!("Give each its own.", "请给每名武将不同的编号。"),
            ));
        }
        self.image.generals[id] = General {
            key: source.name.value.clone(),
            name: settings.text("name").unwrap_or_else(|| source.name.value.clone()),
            id: settings.text("id").unwrap_or_default(),
            title: settings.text("title").unwrap_or_default(),
            art: settings.written("art"),
            kingdom: settings
                .paths("kingdom")
                .first()
                .and_then(|path| self.constant(path, pack, Base::Kingdom))
                .unwrap_or_default(),
            hp: settings.number("hp").map_or(1, |hp| self.bounded(hp.value, hp.span, 1, MAX_HP)),
            gender: gender.unwrap_or(Gender::Male),
            skills: self.skill_list(settings.paths("skills"), pack),
            tags: settings.paths("tags").iter().filter_map(|tag| self.constant(tag, pack, Base::Tag)).collect(),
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

    pub(super) fn skill_list(&mut self, paths: &[ast::Path], pack: PackId) -> Vec<SkillId> {
        let mut skills: Vec<(SkillId, &ast::Path)> = Vec::new();
        for path in paths {
            let Some(skill) = self.constant(path, pack, Base::Skill) else { continue };
            match skills.iter().find(|(other, _)| *other == skill) {
                Some((_, earlier)) => self.repeated(&path.name, path.span, &earlier.name, earlier.span),
                None => skills.push((skill, path)),
            }
        }
        skills.into_iter().map(|(skill, _)| skill).collect()
    }
}

pub(super) fn gender_in(settings: Settings) -> Option<Gender> {
    Gender::ALL.iter().copied().find(|gender| settings.has(gender.spelling()))
}
