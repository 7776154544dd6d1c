//! Adding to the manifest the shipped packs whose cards and skills the author names.

use std::collections::BTreeSet;
use std::rc::Rc;

use sgs_diagnostic::{Fallible, text};
use sgs_ide::{code_in, dependency_to_insert};

use super::outline::{Item, Kind, is_same, quoted_in};
use super::pack::Pack;
use super::shipped::Shipped;

impl Pack<'_> {
    /// For the generals and skills that are not as they were.
    pub fn depend_on_what_is_named(&mut self, before: &[Rc<Item>]) -> Fallible<()> {
        let is_new = |item: &&Rc<Item>| before.iter().all(|old| old.source != item.source);
        let changed: Vec<_> = self.all(Kind::General).chain(self.all(Kind::Skill)).filter(is_new).cloned().collect();
        let shipped = self.memo.shipped();
        for item in changed {
            let (quoted, code) = (quoted_in(item.text()), code_in(&item.source, 0..item.source.len()));
            let names = item.words().chain(quoted.iter().map(String::as_str)).filter(|name| !self.defines(name));
            let mut needs: Vec<Vec<String>> = names.filter_map(|name| shipped.homes.get(name).cloned()).collect();
            let qualifiers = code.windows(2).filter(|pair| pair[1].text == "::").map(|pair| pair[0].text.to_string());
            let is_usual = |pack: &String| shipped.packs.get(pack).is_some_and(|pack| !pack.is_standalone);
            needs.extend(qualifiers.filter(is_usual).map(|pack| vec![pack]));
            for homes in needs {
                self.depend_on_one_of(&homes, &item.path, &shipped)?;
            }
        }
        Ok(())
    }

    fn defines(&self, name: &str) -> bool {
        self.items.iter().any(|item| {
            let is_card = matches!(&item.definition, Some(sgs_dsl::ast::Definition::Card(card)) if is_same(&card.name.value, name));
            is_card
                || item.kind != Kind::Test && is_same(&item.name, name)
                || item.declared().iter().any(|(_, word)| is_same(&word.value, name))
        })
    }

    /// A file with no manifest sees every pack, and a manifest that is wrong is left for its author to mend.
    pub fn depend_on_one_of(&mut self, homes: &[String], source: &str, shipped: &Shipped) -> Fallible<()> {
        let pack = self.sources.iter().find(|pack| pack.files.iter().any(|file| file.path == source));
        let Some((file, manifest)) =
            pack.and_then(|pack| pack.manifest.clone().zip(sgs_project::packs::manifest_of(pack)))
        else {
            return Ok(());
        };
        let through = manifest.dependencies.keys().filter_map(|name| shipped.packs.get(name)).flat_map(|it| &it.sees);
        let seen: BTreeSet<&String> = manifest.dependencies.keys().chain(through).chain([&manifest.name]).collect();
        let is_circular = |home: &&String| shipped.packs[*home].sees.contains(&manifest.name);
        let Some(home) =
            homes.iter().find(|home| !is_circular(home)).filter(|_| !homes.iter().any(|it| seen.contains(it)))
        else {
            return Ok(());
        };
        let Some((at, new)) = dependency_to_insert(&file.text, home) else { return Ok(()) };
        let title = shipped.title(home);
        self.notes.push(text!(
            "This names something from {title}, so that pack now joins your games.",
            "用到了“{title}”里的内容，对局时会一并加入这个扩展包。"
        ));
        self.replace(&file.path, at..at, new)
    }
}
