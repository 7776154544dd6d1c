//! The author's files while a job reads or edits them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use sgs_compiler::Manifest;
use sgs_diagnostic::{Fallible, FileId, Lang, Refusal, SourceFile, Span, Text, refusal, text};
use sgs_dsl::TokenKind;
use sgs_project::drafting::{self, Request};
use sgs_project::files::{self, Document, MemoryFiles};
use sgs_project::packs;
use sgs_runtime::program::bundle::PackSource;

use super::Memo;
use super::outline::{Item, Kind, outline};
use crate::Studio;

pub(super) struct Pack<'s> {
    /// With `\n` ending each line. The selected ones can be edited.
    pub sources: Vec<PackSource>,
    /// Of the selected packs, in order.
    pub items: Vec<Rc<Item>>,
    pub memo: &'s mut Memo,
    pub lang: Lang,
    /// What the author should hear of, since it was not just what they asked for.
    pub notes: Vec<Text>,
    /// The old and the new name of a general or a skill that the edit has renamed.
    pub renamed: Option<(Kind, String, String)>,
    saved: &'s MemoryFiles,
    /// The files that were there and have been edited, with their own line endings.
    documents: BTreeMap<String, Document>,
    created: Option<String>,
}

impl<'s> Pack<'s> {
    pub fn open(studio: &'s mut Studio) -> Fallible<Self> {
        let mut sources = studio.own_packs()?;
        sources.extend(sources.is_empty().then(|| packs::lone(Vec::new())));
        let own = sources.iter().filter(|pack| pack.selected).flat_map(|pack| &pack.files);
        let items = own.flat_map(outline).map(Rc::new).collect();
        let (memo, saved, lang) = (&mut studio.memo, &studio.files, studio.lang);
        let (notes, renamed, documents, created) = Default::default();
        Ok(Self { sources, items, memo, lang, notes, renamed, saved, documents, created })
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Rc<Item>> {
        self.items.iter().filter(move |item| item.kind == kind)
    }

    pub fn find(&self, kind: Kind, name: &str) -> Option<Rc<Item>> {
        self.items.iter().find(|item| item.is(kind, name)).cloned()
    }

    pub fn get(&self, kind: Kind, name: &str) -> Fallible<Rc<Item>> {
        self.find(kind, name).ok_or_else(|| {
            let message = text!("this pack no longer has `{name}`", "这个扩展包里已经没有“{name}”了");
            let help = text!("It may have been renamed or deleted in the code.", "它可能在代码里被改名或删除了。");
            refusal("usage::unknown_name", message, help)
        })
    }

    /// One that parses.
    pub fn sound(&self, kind: Kind, name: &str) -> Fallible<Rc<Item>> {
        Some(self.get(kind, name)?).filter(|item| item.definition.is_some()).ok_or_else(|| {
            let message = text!("the code of {name} has a syntax error", "“{name}”的代码里有语法错误");
            refusal("syntax::unexpected", message, text!("Mend that first.", "请先到代码里改正。"))
        })
    }

    /// That name, or else that name with a number.
    pub fn free_name(&self, kind: Kind, name: &str) -> String {
        let mut numbered = (2..).map(|number| format!("{name}{number}"));
        let is_free = |name: &String| self.find(kind, name).is_none();
        Some(name.to_string()).filter(is_free).or_else(|| numbered.find(is_free)).unwrap_or_default()
    }

    /// The skill of the author's that a general's list means by this, if it is one.
    pub fn own_skill(&self, reference: &str) -> Option<Rc<Item>> {
        let own = self.manifest().map(|manifest| manifest.name);
        match reference.split_once("::") {
            Some((pack, name)) => self.find(Kind::Skill, name).filter(|_| own.as_deref() == Some(pack)),
            None => self.find(Kind::Skill, reference),
        }
    }

    /// The pack that new definitions go into.
    pub fn home(&self) -> Option<&PackSource> {
        self.sources.iter().find(|pack| pack.selected)
    }

    pub fn manifest(&self) -> Option<Manifest> {
        packs::manifest_of(self.home()?)
    }

    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.sources.iter().flat_map(|pack| pack.files.iter().chain(&pack.manifest).chain(&pack.snapshots))
    }

    pub fn text(&self, path: &str) -> &str {
        self.files().find(|file| file.path == path).map_or("", |file| &file.text)
    }

    /// Those of the file's definitions, or the reader's if it has none yet.
    pub fn keywords(&self, path: &str) -> Lang {
        let has_code = self.items.iter().any(|item| item.path == path);
        if has_code { sgs_dsl::keyword_language(self.text(path)) } else { self.lang }
    }

    /// Whole definitions, laid out and in the keywords of that file.
    pub fn spelt_for(&self, path: &str, source: &str) -> String {
        spelt(source, self.keywords(path), self.sources.clone())
    }

    /// The file that a new general goes into. It is made if there is none.
    pub fn main_file(&mut self) -> String {
        let last = self.all(Kind::General).last().or_else(|| self.items.iter().find(|item| item.kind != Kind::Test));
        let is_empty = |file: &&SourceFile| self.items.iter().all(|item| item.path != file.path);
        let empty = self.home().and_then(|pack| pack.files.iter().find(is_empty));
        if let Some(path) = last.map(|item| &item.path).or(empty.map(|file| &file.path)) {
            return path.clone();
        }
        let manifest = self.home().and_then(|pack| pack.manifest.as_ref());
        let folder = manifest.map(|file| files::folder_of(file.path.as_ref()).to_path_buf()).unwrap_or_default();
        let folder = folder.strip_prefix(".").unwrap_or(&folder);
        let path = folder.join(self.lang.pick("generals.sgs", "武将.sgs")).display().to_string();
        if self.text(&path).is_empty() {
            let home = self.sources.iter_mut().find(|pack| pack.selected);
            home.into_iter().for_each(|pack| pack.files.push(SourceFile { path: path.clone(), text: String::new() }));
            self.created = Some(path.clone());
        }
        path
    }

    /// The edits must not overlap. Every [`Item`] that was taken from this file is out of date afterwards.
    pub fn edit(&mut self, path: &str, mut edits: Vec<(Range<usize>, String)>) -> Fallible<()> {
        let owned = self.sources.iter_mut().filter(|pack| pack.selected);
        let mut all = owned.flat_map(|pack| pack.files.iter_mut().chain(&mut pack.manifest).chain(&mut pack.snapshots));
        let Some(file) = all.find(|file| file.path == path) else { return Ok(()) };
        edits.retain(|(range, new)| file.text[range.clone()] != *new);
        if edits.is_empty() {
            return Ok(());
        }
        if self.created.as_deref() != Some(path) && !self.documents.contains_key(path) {
            self.documents.insert(path.into(), Document::reopen(self.saved, file)?);
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        for (range, new) in edits.into_iter().rev() {
            if let Some(document) = self.documents.get_mut(path) {
                document.replace(&[(Span::new(FileId(0), range.clone()), String::new())]);
                document.insert(&[(range.start, new.clone())]);
            }
            file.text.replace_range(range, &new);
        }
        if files::has_extension(path.as_ref(), "sgs") {
            let start = self.items.iter().position(|item| item.path == path).unwrap_or(self.items.len());
            let end = start + self.items[start..].iter().take_while(|item| item.path == path).count();
            self.items.splice(start..end, outline(file).into_iter().map(Rc::new));
        }
        Ok(())
    }

    pub fn replace(&mut self, path: &str, range: Range<usize>, new: impl Into<String>) -> Fallible<()> {
        self.edit(path, vec![(range, new.into())])
    }

    pub fn append(&mut self, path: &str, definition: &str) -> Fallible<()> {
        let text = self.text(path);
        let breaks = if text.is_empty() { 2 } else { text.len() - text.trim_end_matches('\n').len() };
        let new = format!("{}{definition}\n", "\n".repeat(2_usize.saturating_sub(breaks)));
        self.replace(path, text.len()..text.len(), new)
    }

    /// After anything else that is on its last line.
    pub fn insert_after(&mut self, item: &Item, definition: &str) -> Fallible<()> {
        let text = self.text(&item.path);
        let line_end = |at: usize| at + text[at..].find('\n').unwrap_or(text.len() - at);
        let neighbours = self.items.iter().filter(|other| other.path == item.path);
        let end = neighbours.fold(line_end(item.range.end), |end, other| {
            if other.range.contains(&end) { line_end(other.range.end) } else { end }
        });
        self.replace(&item.path, end..end, format!("\n\n{definition}"))
    }

    /// Above the comments that are about it.
    pub fn insert_before(&mut self, item: &Item, definition: &str) -> Fallible<()> {
        let start = self.comments_above(item).last().map_or(item.range.start, |comment| comment.start);
        self.replace(&item.path, start..start, format!("{definition}\n\n"))
    }

    /// Each whole line, the nearest first.
    pub fn comments_above(&self, item: &Item) -> Vec<Range<usize>> {
        let (above, mut end) = (&self.text(&item.path)[..item.range.start], item.range.start);
        let lines = above.split_inclusive('\n').rev().take_while(|line| line.starts_with("//") && line.ends_with('\n'));
        let place = |line: &str| {
            end -= line.len();
            end..end + line.len()
        };
        lines.map(place).collect()
    }

    /// With its lines, if it has them to itself, and the blank one that set it apart.
    pub fn remove(&mut self, item: &Item) -> Fallible<()> {
        let text = self.text(&item.path);
        let (before, after) = (&text[..item.range.start], &text[item.range.end..]);
        let (before, after) = (before.trim_end_matches([' ', '\t']), after.trim_start_matches([' ', '\t', ';']));
        let (mut start, mut end) = (item.range.start, text.len() - after.len());
        if (before.is_empty() || before.ends_with('\n')) && (after.is_empty() || after.starts_with('\n')) {
            (start, end) = (before.len(), text.len().min(end + 1));
            let follows_gap = before.is_empty() || before.ends_with("\n\n");
            if follows_gap && text[end..].starts_with('\n') {
                end += 1;
            } else if follows_gap && end == text.len() {
                start = start.saturating_sub(1);
            }
        }
        self.replace(&item.path, start..end, "")
    }

    /// Takes out a part of a definition, but for the comments in it.
    pub fn cut(&self, path: &str, range: Range<usize>) -> (Range<usize>, String) {
        let comments =
            sgs_dsl::tokens(&self.text(path)[range.clone()]).filter(|token| token.kind == TokenKind::Comment);
        (range, comments.map(|comment| format!(" {}\n", comment.text)).collect())
    }

    /// The new text of each file that has changed.
    pub fn changes(&self) -> Fallible<BTreeMap<String, String>> {
        sgs_compiler::check_size(self.files().map(|file| file.text.len()).sum())?;
        let mut changes: BTreeMap<_, _> =
            self.created.iter().map(|path| (path.clone(), self.text(path).into())).collect();
        for (path, document) in &self.documents {
            let bytes = document.edited(self.saved)?.bytes;
            let (text, _) = files::decode(&bytes).map_err(|why| why.explain(path.as_ref()))?;
            changes.insert(path.clone(), String::from_utf8(bytes).unwrap_or(text));
        }
        Ok(changes)
    }
}

/// `own` has the names that are not to be translated.
pub(super) fn spelt(source: &str, keywords: Lang, own: Vec<PackSource>) -> String {
    drafting::finished(format!("{}\n", source.trim()), &Request { own, keywords, lang: keywords }).trim().into()
}

pub(super) fn missing(what: Text, help: Text) -> Refusal {
    refusal("definition::missing", text!("{what} cannot be empty", "{what}不能空着"; what), help)
}
