//! Renaming, which is refused unless every name goes on meaning what it meant.

use std::collections::{BTreeMap, BTreeSet};

use sgs_compiler::analysis::{Analysis, Extent, Kind, Referent};
use sgs_diagnostic::{Lines, Locator, SourceFile, Span, Text, text};
use sgs_dsl::{Token, TokenKind, canonical, tokens};
use sgs_project::folders::is_manifest;
use sgs_runtime::vocabulary::Base;

use crate::navigation::Identity;
use crate::problems::compiler_problems;
use crate::words::{Piece, definition_at, pieces};
use crate::workspace::Located;
use crate::{Edit, Place, Workspace};

impl Workspace {
    /// The name at this offset, or why it cannot be renamed.
    pub fn renamable(&mut self, path: &str, offset: usize) -> Result<Place, Text> {
        self.renamed(path, offset).map(|(place, ..)| place)
    }

    fn renamed(&mut self, path: &str, offset: usize) -> Result<(Place, Referent, Place), Text> {
        let nothing = || text!("There is no name here to rename.", "这里没有可以重命名的名字。");
        let view = self.view(path).ok_or_else(nothing)?;
        let mention = view.mention_at(path, offset).ok_or_else(nothing)?;
        let name = view.file(mention.span).slice(mention.span);
        let origin = mention.referent.origin.map(|origin| view.place(origin));
        let origin = origin.filter(|origin| self.is_editable(&origin.path)).ok_or_else(|| {
            text!(
                "`{name}` is not defined in any of your packs, so it cannot be renamed.",
                "`{name}` 不是在你的扩展包里定义的，不能重命名。"
            )
        })?;
        Ok((view.name_place(mention.span), mention.referent.clone(), origin))
    }

    /// The edits, in every project that uses the name, in the card texts that quote it and in hints.
    pub fn rename(&mut self, path: &str, offset: usize, new: &str) -> Result<Vec<Edit>, Text> {
        let ((_, referent, origin), new) = (self.renamed(path, offset)?, new.trim());
        if !sgs_dsl::is_name(new) {
            return Err(text!(
                "`{new}` cannot be a name. Use Chinese characters, letters, digits and `_`, and no keyword.",
                "`{new}` 不能用作名字。请使用汉字、字母、数字和 `_`，并避开关键字。"
            ));
        }
        let identity = Identity::Declared(origin.clone());
        let (mut edits, mut analyses) = (Vec::new(), Vec::new());
        for project in self.projects_with(&origin.path) {
            let analysis = self.analyse_mended(&project, Extent::SelectedPacks);
            let mut places = identity.mentions(&analysis);
            let errors = compiler_problems(&self.analyse_exactly(&project, Extent::SelectedPacks), path);
            for error in errors.iter().filter(|error| error.is_error() && self.is_editable(&error.place.path)) {
                self.check_nothing_is_hidden(&analysis, &error.place, &referent, &origin)?;
            }
            if let Some(marks) = quotation_marks(referent.kind).filter(|_| is_unique(&analysis, &referent.name)) {
                let packs = self.projects[&project].packs.iter().filter(|pack| pack.selected);
                let files = packs.flat_map(|pack| &pack.files).filter(|file| sees(&analysis, &file.path, &origin.path));
                places.extend(files.flat_map(|file| quotations(file, &referent.name, marks)));
            }
            edits.extend(places.into_iter().map(|place| Edit { text: self.as_written_at(&place, new), place }));
            analyses.push((project, analysis));
        }
        edits.sort_by(|a, b| a.place.order().cmp(&b.place.order()));
        edits.dedup();

        let mut trial = self.clone();
        trial.apply(&edits);
        for (project, before) in analyses {
            check_meanings_are_kept(&before, &trial.analyse_mended(&project, Extent::SelectedPacks), &edits, new)?;
        }
        Ok(edits)
    }

    /// TOML takes only ASCII in a key that has no quotation marks.
    fn as_written_at(&self, place: &Place, new: &str) -> String {
        let text = self.text(&place.path).unwrap_or_default();
        let is_bare = text[place.range.end..].starts_with([' ', '\t', '=']) && text[place.range.clone()].is_ascii();
        let is_plain = new.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_manifest(place.path.as_ref()) && is_bare && !is_plain { format!("\"{new}\"") } else { new.into() }
    }

    /// A mistake can keep the checker from reading the words around it, and one of them may be this name.
    fn check_nothing_is_hidden(
        &self,
        analysis: &Analysis,
        error: &Place,
        referent: &Referent,
        origin: &Place,
    ) -> Result<(), Text> {
        let (path, text) = (&error.path, self.text(&error.path).unwrap_or_default());
        let definition = definition_at(text, error.range.start);
        let is_local = matches!(referent.kind, Kind::Local | Kind::Seat);
        if is_local && (*path != origin.path || !definition.contains(&origin.range.start)) {
            return Ok(());
        }
        let source = &text[definition.clone()];
        let is_unread = |token: &Token| {
            token.word().is_some_and(|word| word == canonical(&referent.name))
                && analysis.mention_at(path, definition.start + token.range.start).is_none()
        };
        let Some(start) = tokens(source).find(is_unread).map(|token| definition.start + token.range.start) else {
            return Ok(());
        };
        let (name, line) = (&referent.name, Lines::new(text).position(start).line);
        Err(text!(
            "A mistake hides what `{name}` means at {path}:{line}. Fix that first.",
            "{path}:{line} 附近有错误，无法确定那里的 `{name}` 指什么。请先改正它。"
        ))
    }
}

fn check_meanings_are_kept(before: &Analysis, after: &Analysis, edits: &[Edit], new: &str) -> Result<(), Text> {
    // For the end of each edit, how far what follows has moved.
    let mut shifts: BTreeMap<(&str, usize), isize> = BTreeMap::new();
    for in_file in edits.chunk_by(|a, b| a.place.path == b.place.path) {
        let mut shift = 0;
        for Edit { place, text } in in_file {
            shift += text.len() as isize - place.range.len() as isize;
            shifts.insert((&place.path, place.range.end), shift);
        }
    }
    let moved = |span: Span| {
        let (path, start) = (before.file(span).path.as_str(), span.start as usize);
        let shift = shifts.range((path, 0)..=(path, start)).next_back().map_or(0, |(_, shift)| *shift);
        (span.file, start.saturating_add_signed(shift))
    };
    let start = |span: Span| (span.file, span.start as usize);
    let place = |analysis: &Analysis, span: Span| {
        let (path, line) = Locator::new(&analysis.compilation.files).place(span);
        format!("{path}:{line}")
    };
    let errors = |analysis: &'_ Analysis| {
        let errors = analysis.compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        errors.filter_map(|error| Some((error.span?, error.message.clone()))).collect::<Vec<_>>()
    };
    let known: BTreeSet<_> = errors(before).into_iter().map(|(span, _)| moved(span)).collect();
    if let Some((span, why)) = errors(after).into_iter().find(|(span, _)| !known.contains(&start(*span))) {
        let place = place(after, span);
        return Err(
            text!("`{new}` would cause an error at {place}: {why}", "改名为 `{new}` 会使 {place} 出错：{why}"; why),
        );
    }
    let changed = before.mentions.iter().zip(&after.mentions).find(|(old, now)| {
        old.referent.kind != now.referent.kind || old.referent.origin.map(moved) != now.referent.origin.map(start)
    });
    changed.map_or(Ok(()), |(old, _)| {
        let place = place(before, old.span);
        Err(text!(
            "`{new}` is taken: a name at {place} would come to mean something else.",
            "`{new}` 已被占用：{place} 处的名字会因此变成别的意思。"
        ))
    })
}

/// The pairs that card text puts round a name of this kind.
fn quotation_marks(kind: Kind) -> Option<&'static [(char, char)]> {
    match kind {
        Kind::Constant(Base::Name) => Some(&[('【', '】')]),
        Kind::Constant(Base::Skill | Base::Pile | Base::General) | Kind::Mark => {
            Some(&[('“', '”'), ('〖', '〗'), ('「', '」'), ('【', '】')])
        }
        _ => None,
    }
}

/// A text says no more than the name, so with two things of one name there is no telling which it means.
fn is_unique(analysis: &Analysis, name: &str) -> bool {
    analysis.compilation.program.as_ref().is_some_and(|program| {
        let marks = program.variables.iter().filter(|variable| variable.mark).map(|mark| &mark.name);
        let skills_and_cards = program.skills.iter().map(|skill| (skill.pack, &skill.name));
        let generals = program.generals.iter().map(|general| (general.pack, &general.key));
        let symbols = program.symbols.iter().map(|symbol| (symbol.pack, &symbol.name));
        let known = skills_and_cards.chain(generals).chain(symbols).filter(|&(pack, _)| !program.gives_way(pack));
        let all = marks.chain(known.map(|(_, name)| name));
        all.filter(|other| canonical(other) == canonical(name)).count() == 1
    })
}

/// Whether the pack of one file can name what the other defines.
fn sees(analysis: &Analysis, path: &str, origin: &str) -> bool {
    let pack_of = |path| analysis.pack_of_file[analysis.file_id(path)?.0 as usize];
    let packs = analysis.compilation.program.as_ref().zip(pack_of(path).zip(pack_of(origin)));
    packs.is_some_and(|(program, (pack, home))| {
        pack == home || program.packs[home].standalone || program.packs[pack].sees.contains(&home)
    })
}

/// Where the `text` strings of a file quote the name.
fn quotations(file: &SourceFile, name: &str, marks: &[(char, char)]) -> Vec<Place> {
    let mut places = Vec::new();
    for pair in pieces(&file.text).windows(2) {
        if pair[1].kind != TokenKind::String || pair[0].word().is_none_or(|word| word != "text") {
            continue;
        }
        let string = &file.text[pair[1].range.clone()];
        for (at, opener) in string.char_indices().skip(1) {
            let Some(&(_, closer)) = marks.iter().find(|(open, _)| *open == opener) else { continue };
            let inside = at + opener.len_utf8();
            if let Some(length) = string[inside..]
                .find(closer)
                .filter(|&length| canonical(&string[inside..][..length]) == canonical(name))
            {
                let start = pair[1].range.start + inside;
                places.push(Place::new(&file.path, start..start + length));
            }
        }
    }
    places
}
