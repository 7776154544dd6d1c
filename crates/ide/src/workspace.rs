//! The packs being edited, and what has been worked out from their text and is still true.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

use sgs_compiler::analysis::{Analysis, Extent, Mention, analyse};
use sgs_diagnostic::{FileId, SourceFile, Span};
use sgs_dsl::{Parsed, Tests};
use sgs_runtime::program::bundle::PackSource;

use crate::{Edit, Place, mending, touches};

const PRELUDE_PATH: &str = "prelude.sgs";
/// Past this many, the oldest is dropped.
const TREES_OF_A_FILE: usize = 4;

/// Any number of projects. A project is a set of packs that compile together, and projects may share files.
#[derive(Default, Clone)]
pub struct Workspace {
    pub(crate) projects: BTreeMap<String, Project>,
    pub(crate) trees: Trees,
    /// By the path of the file that each is about, until the next edit.
    pub(crate) views: HashMap<String, Rc<Analysis>>,
}

#[derive(Clone)]
pub(crate) struct Project {
    pub packs: Vec<PackSource>,
    /// The files that had errors when it was last checked as a whole.
    pub faulty: BTreeSet<String>,
}

/// The syntax trees of each file, by its path. Their spans carry its id, which differs from project to project.
#[derive(Default, Clone)]
pub(crate) struct Trees(HashMap<String, Vec<Tree>>);

#[derive(Clone)]
struct Tree {
    id: FileId,
    tests: Tests,
    text: String,
    exact: Rc<Parsed>,
    mended: OnceCell<Rc<Parsed>>,
}

impl Workspace {
    /// Adds or replaces a project. The files of its selected packs are the ones that may be edited.
    pub fn set_project(&mut self, name: &str, packs: Vec<PackSource>) {
        let faulty = self.projects.remove(name).map(|old| old.faulty).unwrap_or_default();
        self.projects.insert(name.to_string(), Project { packs, faulty });
        self.views.clear();
    }

    pub fn remove_project(&mut self, name: &str) {
        let Some(project) = self.projects.remove(name) else { return };
        self.trees.0.retain(|path, _| !project.owns(path));
        self.views.clear();
    }

    /// Changes a file in every project that has it.
    pub fn set_text(&mut self, path: &str, text: &str) {
        let packs = self.projects.values_mut().flat_map(|project| &mut project.packs);
        let files = packs.flat_map(|pack| pack.files.iter_mut().chain(&mut pack.manifest).chain(&mut pack.snapshots));
        files.filter(|file| file.path == path).for_each(|file| text.clone_into(&mut file.text));
        self.views.clear();
    }

    /// The edits of one file must not overlap.
    pub fn apply(&mut self, edits: &[Edit]) {
        let mut edits: Vec<&Edit> = edits.iter().collect();
        edits.sort_by_key(|edit| edit.place.order());
        for in_file in edits.chunk_by(|a, b| a.place.path == b.place.path) {
            let path = &in_file[0].place.path;
            let Some(old) = self.text(path) else { continue };
            let (mut new, mut copied) = (String::new(), 0);
            for Edit { place, text } in in_file {
                new.extend([&old[copied..place.range.start], text]);
                copied = place.range.end;
            }
            self.set_text(path, &(new + &old[copied..]));
        }
    }

    /// Of a source, a manifest, a file of snapshots or the prelude.
    pub fn text(&self, path: &str) -> Option<&str> {
        let file = self.projects.values().find_map(|project| project.file(path));
        file.map(|file| file.text.as_str()).or((path == PRELUDE_PATH).then_some(sgs_compiler::PRELUDE))
    }

    /// The names of the projects that a change to this file bears on.
    pub fn projects_with(&self, path: &str) -> Vec<String> {
        let has_it = |project: &Project| path == PRELUDE_PATH || project.file(path).is_some();
        self.projects.iter().filter(|(_, project)| has_it(project)).map(|(name, _)| name.clone()).collect()
    }

    pub fn is_editable(&self, path: &str) -> bool {
        self.projects.values().any(|project| project.owns(path))
    }

    /// The project that the file is read in: its own, or else any that depends on it.
    pub(crate) fn project_of(&self, path: &str) -> Option<String> {
        let own = self.projects.iter().find(|(_, project)| project.owns(path));
        own.map(|(name, _)| name.clone()).or_else(|| self.projects_with(path).into_iter().next())
    }

    /// What a project declares, with none of its code checked. A half-typed definition counts as far as it can be read.
    pub fn declarations(&mut self, project: &str) -> Analysis {
        self.analyse_mended(project, Extent::File(""))
    }

    /// Of the text as it is, with nothing mended.
    pub fn analyse_exactly(&mut self, project: &str, extent: Extent) -> Analysis {
        analyse(&self.projects[project].packs, extent, &mut |id, file, tests| self.trees.exact(id, file, tests))
    }

    pub(crate) fn analyse_mended(&mut self, project: &str, extent: Extent) -> Analysis {
        analyse(&self.projects[project].packs, extent, &mut |id, file, tests| self.trees.mended(id, file, tests))
    }

    /// What the names in one file mean.
    pub(crate) fn view(&mut self, path: &str) -> Option<Rc<Analysis>> {
        if !self.views.contains_key(path) {
            let analysis = self.analyse_mended(&self.project_of(path)?, Extent::File(path));
            self.views.insert(path.to_string(), Rc::new(analysis));
        }
        self.views.get(path).cloned()
    }
}

impl Project {
    fn file(&self, path: &str) -> Option<&SourceFile> {
        self.packs.iter().find_map(|pack| file_of(pack, path))
    }

    pub fn owns(&self, path: &str) -> bool {
        self.packs.iter().any(|pack| pack.selected && file_of(pack, path).is_some())
    }
}

pub(crate) fn file_of<'p>(pack: &'p PackSource, path: &str) -> Option<&'p SourceFile> {
    pack.files.iter().chain(&pack.manifest).chain(&pack.snapshots).find(|file| file.path == path)
}

impl Trees {
    fn of(&mut self, id: FileId, file: &SourceFile, tests: Tests) -> &Tree {
        let trees = self.0.entry(file.path.clone()).or_default();
        trees.retain(|tree| tree.text == file.text);
        let at = trees.iter().position(|tree| (tree.id, tree.tests) == (id, tests)).unwrap_or_else(|| {
            trees.truncate(TREES_OF_A_FILE - 1);
            let exact = Rc::new(sgs_dsl::parse(id, &file.text, tests));
            trees.insert(0, Tree { id, tests, text: file.text.clone(), exact, mended: OnceCell::new() });
            0
        });
        &trees[at]
    }

    /// One under which the file's tree is kept with its tests, if there is any.
    pub fn id_of(&self, path: &str) -> Option<FileId> {
        let kept = self.0.get(path)?.iter().find(|tree| tree.tests == Tests::Keep);
        kept.map(|tree| tree.id)
    }

    fn exact(&mut self, id: FileId, file: &SourceFile, tests: Tests) -> Rc<Parsed> {
        self.of(id, file, tests).exact.clone()
    }

    pub fn mended(&mut self, id: FileId, file: &SourceFile, tests: Tests) -> Rc<Parsed> {
        let Tree { text, exact, mended, .. } = self.of(id, file, tests);
        if exact.diagnostics.is_empty() {
            return exact.clone();
        }
        mended.get_or_init(|| Rc::new(mending::mend(id, text, exact))).clone()
    }
}

/// Reading an analysis in terms of paths and offsets.
pub(crate) trait Located {
    fn file(&self, span: Span) -> &SourceFile;
    fn file_id(&self, path: &str) -> Option<FileId>;
    fn mentions_in(&self, path: &str) -> &[Mention];

    fn place(&self, span: Span) -> Place {
        Place::new(&self.file(span).path, range_of(span))
    }

    /// Without any `pack::` before the name.
    fn name_place(&self, span: Span) -> Place {
        let written = self.file(span).slice(span);
        let name = written.rsplit([':', '：']).next().filter(|_| !written.starts_with(['"', '“'])).unwrap_or(written);
        Place::new(&self.file(span).path, span.end as usize - name.len()..span.end as usize)
    }

    fn mention_at(&self, path: &str, offset: usize) -> Option<&Mention> {
        self.mentions_in(path).iter().rfind(|mention| touches(&range_of(mention.span), offset))
    }
}

impl Located for Analysis {
    fn file(&self, span: Span) -> &SourceFile {
        &self.compilation.files[span.file.0 as usize]
    }

    fn file_id(&self, path: &str) -> Option<FileId> {
        self.compilation.files.iter().position(|file| file.path == path).map(|index| FileId(index as u32))
    }

    fn mentions_in(&self, path: &str) -> &[Mention] {
        let Some(id) = self.file_id(path) else { return &[] };
        let from = self.mentions.partition_point(|mention| mention.span.file < id);
        &self.mentions[from..self.mentions.partition_point(|mention| mention.span.file <= id)]
    }
}

pub fn range_of(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
