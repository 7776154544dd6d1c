//! Resolving names and types, and saying what was probably meant when that fails.

use sgs_diagnostic::{Help, Repair, Span, Text, text};
use sgs_dsl::{ast, closest, spaced};
use sgs_prelude::released;
use sgs_runtime::ids::PackId;
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::{Base, Type};

use super::Compiler;
use super::slips::{Usage, slip};
use crate::analysis::{Kind, Referent};
use crate::namespace::{Entry, Meaning, Viewpoint};
use crate::packs::PRELUDE_PACK;
use crate::tree::Callee;

/// A guess at what was meant goes through every name. Past this many in all, there are no more guesses.
const MAX_COMPARED: usize = 400_000;

/// The nearest of the candidates, or else this advice.
pub(crate) fn suggestion<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: impl Into<Help>,
) -> Help {
    closest(word, candidates).map_or_else(|| otherwise.into(), Help::did_you_mean)
}

impl Compiler<'_> {
    /// An error made while trying out a reading is withdrawn, and then nobody has been told.
    fn was_told_to_depend(&self, pack: PackId, on: PackId) -> bool {
        let stands = |span: Span| self.diagnostics.has(span, "name::unknown");
        self.missing_dependencies.iter().any(|&(told, needed, span)| (told, needed) == (pack, on) && stands(span))
    }

    /// Everything that a path can mean, the nearest first.
    pub fn entries(&self, path: &ast::Path, from: Viewpoint) -> Vec<Entry> {
        let mut entries = self.names.visible(&path.name, from);
        if let Some(pack) = &path.pack {
            entries.retain(|entry| self.image.packs[entry.pack].name == sgs_dsl::simplified(&pack.value));
        } else if entries.first().is_some_and(|nearest| !self.names.is_last_resort(nearest, from)) {
            entries.retain(|entry| !self.names.is_last_resort(entry, from));
        }
        entries
    }

    /// The nearest wanted meaning. It is an error if two packs offer one.
    pub fn nearest(&mut self, path: &ast::Path, from: Viewpoint, wanted: impl Fn(Meaning) -> bool) -> Option<Meaning> {
        let mut entries = self.entries(path, from);
        entries.retain(|entry| wanted(entry.meaning));
        self.check_unambiguous(path, &entries, from);
        let nearest = entries.first()?;
        self.note_entry(&path.name, path.span, nearest);
        Some(nearest.meaning)
    }

    pub fn check_unambiguous(&mut self, path: &ast::Path, entries: &[Entry], from: Viewpoint) {
        if let Some(entry) = entries.first().filter(|entry| self.names.is_last_resort(entry, from)) {
            self.borrowed.insert((from.pack, entry.pack));
        }
        if let Some(rival) = self.names.rival(entries, from) {
            let (name, one, other) =
                (&path.name, &self.image.packs[entries[0].pack].name, &self.image.packs[rival.pack].name);
            let message = text!("both `{one}` and `{other}` have a `{name}`", "`{one}` 和 `{other}` 里都有 `{name}`");
            let help =
                text!("Write `{one}::{name}` or `{other}::{name}`.", "请写 `{one}::{name}` 或 `{other}::{name}`。");
            let help = Help::replacing(help, [one, other].map(|pack| format!("{pack}::{name}")));
            self.error("name::ambiguous", path.span, message, help);
        }
    }

    /// A card, skill, general or symbol, where nothing else would do.
    pub fn constant<T: Value>(&mut self, path: &ast::Path, pack: PackId, base: Base) -> Option<T> {
        let from = Viewpoint { pack, skill: None };
        let wanted = |meaning| matches!(meaning, Meaning::Constant(found, _) if found == base);
        if let Some(Meaning::Constant(_, word)) = self.nearest(path, from, wanted) {
            return Some(T::from_word(word));
        }
        let (en, zh) = base.names();
        let what = Text { en: if base == Base::Name { "card" } else { en }.into(), zh: zh.into() };
        self.not_found(path, from, &what, wanted, Usage::Definition, &[]);
        None
    }

    /// Reports a name that means nothing here. `nearby` are the local names that might have been meant.
    pub fn not_found(
        &mut self,
        path: &ast::Path,
        from: Viewpoint,
        what: &Text,
        wanted: impl Fn(Meaning) -> bool,
        usage: Usage,
        nearby: &[&str],
    ) {
        if let Some(help) = self.why_not_found(path, from, wanted, usage, nearby) {
            self.unknown(path, what, help);
        }
    }

    pub fn unknown(&mut self, path: &ast::Path, what: &Text, help: Help) {
        let name = path.written();
        self.error(
            "name::unknown",
            path.span,
            text!("there is no {what} called `{name}`", "找不到{what} `{name}`"; what),
            help,
        );
    }

    /// Absent if there is nothing new to report.
    pub fn why_not_found(
        &mut self,
        path: &ast::Path,
        from: Viewpoint,
        wanted: impl Fn(Meaning) -> bool,
        usage: Usage,
        nearby: &[&str],
    ) -> Option<Help> {
        let name = &path.name;
        if self.is_cursor(name) {
            let is_label =
                |word: &&&str| !word.starts_with(|c: char| c.is_ascii_digit()) && self.seat_referent(word).is_none();
            let labels: Vec<Referent> =
                nearby.iter().filter(is_label).map(|word| Referent::unplaced(word, Kind::Choice, None)).collect();
            self.offer_visible(path, from, wanted);
            self.offer(labels);
            return None;
        }
        let everywhere = self.names.everywhere(name);
        if everywhere.iter().any(|entry| entry.meaning == Meaning::Broken) {
            return None;
        }
        let Some(&entry) = everywhere.iter().find(|entry| wanted(entry.meaning) && !entry.internal) else {
            let mut help = self.guess(path, from, wanted, usage, nearby);
            if let Some(pack) = &path.pack {
                help.replacements.iter_mut().for_each(|name| *name = format!("{}::{name}", pack.value));
            }
            return Some(help);
        };
        let pack = &self.image.packs[entry.pack].name;
        Some(match entry.private_to {
            Some(skill) => {
                let skill = &self.image.skills[skill].name;
                text!(
                    "It is private to {skill}. To share it, declare it outside any skill.",
                    "它只属于“{skill}”。若要共用，请在技能之外声明。"
                )
                .into()
            }
            None if self.names.distance(&entry, from).is_some() => Help::write(&format!("{pack}::{name}")),
            None if self.was_told_to_depend(from.pack, entry.pack) => return None,
            None => {
                self.missing_dependencies.push((from.pack, entry.pack, path.span));
                let advice = text!(
                    "It is in the pack `{pack}`. Add `{pack} = {{}}` under `[dependencies]` in pack.toml.",
                    "它在扩展包 `{pack}` 里。请在 pack.toml 的 `[dependencies]` 下加上 `{pack} = {{}}`。"
                );
                Help::repairing(advice, [Repair::Dependency(pack.clone())])
            }
        })
    }

    /// Whether there is still time to go through every name.
    pub fn may_guess(&mut self) -> bool {
        let compared = self.names_compared;
        self.names_compared = compared.saturating_add(self.names.count());
        compared < MAX_COMPARED
    }

    fn guess(
        &mut self,
        path: &ast::Path,
        from: Viewpoint,
        wanted: impl Fn(Meaning) -> bool,
        usage: Usage,
        nearby: &[&str],
    ) -> Help {
        if !self.may_guess() {
            return check_spelling();
        }
        let name = sgs_dsl::simplified(path.written());
        let is_name = |part: &str| nearby.contains(&part) || !self.names.visible(part, from).is_empty();
        let apart = || {
            let meant = spaced(&name, is_name, false)?;
            Some(Help::replacing(
                text!("Put spaces between the words: `{meant}`.", "请用空格隔开各个词：`{meant}`。"),
                [meant],
            ))
        };
        let candidates = self.names.spellings(from, &wanted).chain(nearby.iter().copied());
        (slip(&name, usage, nearby).or_else(|| closest(&name, candidates).map(Help::did_you_mean)))
            .or_else(apart)
            .unwrap_or_else(check_spelling)
    }

    /// The type that a word names, if it names one.
    pub fn base_named(&self, name: &str, pack: PackId) -> Option<Base> {
        let declared = self.names.visible(name, Viewpoint { pack, skill: None }).into_iter().find_map(|entry| {
            match entry.meaning {
                Meaning::Function(index) => match self.signatures[index].callee {
                    Callee::Event(event) => Some(Base::Custom(event)),
                    _ => None,
                },
                Meaning::Broken => Some(Base::Error),
                _ => None,
            }
        });
        let usable = |base: &Base| *base != Base::Generic || pack == PRELUDE_PACK;
        let built_in = || Base::named().filter(usable).find(|base| base.names().0 == name);
        declared.filter(|_| !released::has_type(name)).or_else(built_in).or(declared)
    }

    pub fn resolve_type(&mut self, written: &ast::TypeName, pack: PackId) -> Type {
        if self.is_cursor(&written.base.value) {
            let bases = Base::named().filter(|base| ![Base::Generic, Base::Void].contains(base));
            let mut offers: Vec<Referent> = bases.filter_map(|base| self.type_referent(base)).collect();
            offers.extend(self.event_referents(&(&written.base).into(), Viewpoint { pack, skill: None }));
            self.offer(offers);
        }
        let base = self
            .base_named(&written.base.value, pack)
            .unwrap_or_else(|| self.unknown_type(&written.base.value, written.base.span));
        self.note(written.base.span, |this| this.type_referent(base));
        Type { base, list: written.list, optional: written.optional }
    }

    pub fn unknown_type(&mut self, name: &str, span: Span) -> Base {
        let common = text!(
            "The common types are `int, bool, player, card, name, skill, suit` and the events, such as `damage`.",
            "常用的类型有 `int, bool, player, card, name, skill, suit`，以及 `damage` 等事件。"
        );
        let help = suggestion(name, Base::named().map(|base| base.names().0), common);
        self.error("name::unknown", span, text!("there is no type called `{name}`", "找不到类型 `{name}`"), help);
        Base::Error
    }
}

pub(crate) fn check_spelling() -> Help {
    text!("Check the spelling, or define it.", "请检查写法，或先定义它。").into()
}
