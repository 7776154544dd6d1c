//! An editing session: the open documents, the projects that they are in, and what is still to be checked.
//!
//! A file is known by its absolute path, and a shipped one by its relative path. One that has neither goes by whatever
//! the editor calls it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use sgs_diagnostic::{Fallible, Lines, SourceFile, Text, Unit, text};
use sgs_project::files::has_extension;
use sgs_project::{Files, packs};

use crate::overlay::Overlay;
use crate::{Edit, Place, Problem, Workspace, projects};

/// The project that shipped files are read in when no other is open.
const SHIPPED: &str = "";

pub struct Session<'f> {
    saved: &'f dyn Files,
    pub workspace: Workspace,
    /// Where to look for other packs that a name may be used in.
    pub folders: Vec<String>,
    documents: BTreeMap<String, Document>,
    /// The projects that are loaded for the sake of a search, and have no file open.
    neighbours: BTreeSet<String>,
    edited_files: BTreeSet<String>,
    unchecked_projects: BTreeSet<String>,
    /// For each project, the files that have been told of problems.
    published: BTreeMap<String, BTreeSet<String>>,
    /// What has been said already, and need not be said again.
    complaints: BTreeSet<String>,
    news: Vec<News>,
}

struct Document {
    text: String,
    has_crlf: bool,
    /// Absent for a shipped file, which is only read.
    project: Option<String>,
}

pub struct Change {
    /// Lines and columns, from 0. Absent for the whole text.
    pub range: Option<Range<(u32, u32)>>,
    pub text: String,
}

/// What the author should be told without asking.
pub enum News {
    /// They replace all that the file had.
    Problems {
        path: String,
        problems: Vec<Problem>,
    },
    Complaint(Text),
}

impl<'f> Session<'f> {
    pub fn new(saved: &'f dyn Files) -> Self {
        let (workspace, folders, documents, neighbours, edited_files, unchecked_projects, published, complaints, news) =
            Default::default();
        Self {
            saved,
            workspace,
            folders,
            documents,
            neighbours,
            edited_files,
            unchecked_projects,
            published,
            complaints,
            news,
        }
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub fn open(&mut self, path: &str, text: &str) {
        self.add(path, text, Some(path.into()));
    }

    pub fn open_shipped(&mut self, path: &str, text: &str) {
        self.workspace.set_project(SHIPPED, packs::shipped(false));
        self.add(path, text, None);
    }

    fn add(&mut self, path: &str, text: &str, project: Option<String>) {
        let before = self.open_projects();
        self.documents
            .insert(path.into(), Document { text: with_line_feeds(text), has_crlf: text.contains("\r\n"), project });
        self.regroup(&before);
        self.note_edit(path);
    }

    pub fn change(&mut self, path: &str, changes: impl IntoIterator<Item = Change>, unit: Unit) {
        let Some(document) = self.documents.get_mut(path).filter(|document| document.project.is_some()) else { return };
        for Change { range, text } in changes {
            let Some(Range { start, end }) = range else {
                (document.text, document.has_crlf) = (with_line_feeds(&text), text.contains("\r\n"));
                continue;
            };
            let lines = Lines::new(&document.text);
            let [start, end] = [start, end].map(|(line, column)| lines.offset(line, column, unit));
            document.text.replace_range(start.min(end)..start.max(end), &with_line_feeds(&text));
        }
        self.workspace.set_text(path, &document.text);
        self.note_edit(path);
    }

    pub fn close(&mut self, path: &str) {
        let before = self.open_projects();
        self.documents.remove(path);
        self.edited_files.remove(path);
        self.regroup(&before);
    }

    /// For when the saved files may have changed.
    pub fn reload(&mut self) {
        self.regroup(&self.open_projects());
    }

    /// With the line endings that the document has.
    pub fn as_saved(&self, path: &str, text: &str) -> String {
        let has_crlf = self.documents.get(path).is_some_and(|document| document.has_crlf);
        if has_crlf { text.replace('\n', "\r\n") } else { text.into() }
    }

    pub fn has_edited_files(&self) -> bool {
        !self.edited_files.is_empty()
    }

    /// Checks one, if there is any. That is quick enough for every keystroke.
    pub fn check_edited_file(&mut self) {
        let Some(path) = self.edited_files.pop_first() else { return };
        let problems = self.workspace.problems_in_file(&path);
        let project = self.documents.get(&path).and_then(|document| document.project.clone());
        self.published.entry(project.unwrap_or_default()).or_default().insert(path.clone());
        self.news.push(News::Problems { path, problems });
    }

    pub fn has_unchecked_projects(&self) -> bool {
        !self.unchecked_projects.is_empty()
    }

    /// Checks one, if there is any. It is read again first, since not every editor says when a saved file changes.
    pub fn check_project(&mut self) {
        let Some(project) = self.unchecked_projects.pop_first() else { return };
        self.load_or_complain(&project);
        let problems = self.workspace.problems_in_project(&project);
        self.publish(&project, problems);
    }

    /// The mentions in every pack that can be read.
    pub fn references(&mut self, path: &str, offset: usize) -> Vec<Place> {
        let _ = self.load_neighbours();
        self.workspace.references(path, offset)
    }

    pub fn search(&mut self, query: &str) -> Vec<crate::Symbol> {
        let _ = self.load_neighbours();
        self.workspace.search(query)
    }

    /// A rename that could not read every pack might leave one behind, so it is refused.
    pub fn renamable(&mut self, path: &str, offset: usize) -> Result<Place, Text> {
        self.load_neighbours().map_err(|error| error.message)?;
        self.workspace.renamable(path, offset)
    }

    /// With the edits to the snapshots.
    pub fn rename(&mut self, path: &str, offset: usize, new: &str) -> Result<Vec<Edit>, Text> {
        self.load_neighbours().map_err(|error| error.message)?;
        let mut edits = self.workspace.rename(path, offset, new)?;
        let (in_snapshots, warning) = self.workspace.snapshot_edits(&edits);
        edits.extend(in_snapshots);
        self.news.extend(warning.map(News::Complaint));
        Ok(edits)
    }

    fn note_edit(&mut self, path: &str) {
        if self.documents.get(path).is_some_and(|document| document.project.is_some()) {
            let (open, touched) = (self.open_projects(), self.workspace.projects_with(path));
            self.unchecked_projects.extend(touched.into_iter().filter(|project| open.contains(project)));
            self.edited_files.insert(path.into());
        }
    }

    /// Those that have a document.
    fn open_projects(&self) -> BTreeSet<String> {
        self.documents.values().filter_map(|document| document.project.clone()).collect()
    }

    fn files(&self) -> Overlay<'_> {
        let open = self.documents.iter().map(|(path, document)| (Path::new(path), document.text.as_str()));
        Overlay { saved: self.saved, open: open.filter(|(path, _)| path.has_root()).collect() }
    }

    /// Moves each document to the project that it is in now, reads those, and drops the rest.
    fn regroup(&mut self, before: &BTreeSet<String>) {
        let files = self.files();
        let homes: Vec<String> = self.documents.keys().map(|path| projects::project_of(&files, path)).collect();
        for (document, home) in self.documents.values_mut().zip(homes) {
            document.project = document.project.is_some().then_some(home);
        }
        let open = self.open_projects();
        for project in &(before | &std::mem::take(&mut self.neighbours)) - &open {
            self.workspace.remove_project(&project);
            self.publish(&project, Vec::new());
        }
        open.iter().for_each(|project| self.load_or_complain(project));
        self.unchecked_projects = open;
    }

    fn load_or_complain(&mut self, project: &str) {
        if let Err(error) = self.load(project)
            && self.complaints.insert(error.message.en.clone())
        {
            let (message, help) = (&error.message, &error.help);
            self.news.push(News::Complaint(text!("{message}. {help}", "{message}。{help}"; message, help)));
        }
    }

    /// If it cannot be read, its documents still make a pack between them.
    fn load(&mut self, project: &str) -> Fallible<()> {
        let (mut own, outcome) = match projects::read(&self.files(), project) {
            Ok(own) => (own, Ok(())),
            Err(error) => (Vec::new(), Err(error)),
        };
        let is_member = |path: &str, document: &Document| {
            document.project.as_deref() == Some(project) && (path == project || has_extension(path.as_ref(), "sgs"))
        };
        for (path, document) in self.documents.iter().filter(|(_, document)| document.project.is_some()) {
            // Reading drops a byte order mark and passes over a hidden file, where the editor shows both.
            let mut read = own.iter_mut().flat_map(|pack| pack.files.iter_mut().chain(&mut pack.manifest));
            if let Some(file) = read.find(|file| file.path == *path) {
                file.text.clone_from(&document.text);
            } else if is_member(path, document) {
                own.extend(own.is_empty().then(|| packs::lone(Vec::new())));
                own[0].files.push(SourceFile { path: path.clone(), text: document.text.clone() });
            }
        }
        if !own.is_empty() {
            own.extend(packs::shipped_beside(&own));
            self.workspace.set_project(project, own);
        }
        outcome
    }

    /// Reads the packs of the folders, and those beside an open one that depend on it or that it depends on.
    fn load_neighbours(&mut self) -> Fallible<()> {
        let (open, files) = (self.open_projects(), self.files());
        let within = self.folders.iter().flat_map(|folder| projects::under(&files, folder));
        let roots: BTreeSet<String> =
            within.chain(open.iter().flat_map(|root| projects::related(&files, root))).collect();
        self.neighbours.extend(&roots - &open);
        roots.union(&open).map(|project| self.load(project)).fold(Ok(()), Result::and)
    }

    fn publish(&mut self, project: &str, problems: Vec<Problem>) {
        let told = self.published.remove(project).unwrap_or_default();
        let mut by_file: BTreeMap<String, Vec<Problem>> = told.into_iter().map(|path| (path, Vec::new())).collect();
        problems.into_iter().for_each(|problem| by_file.entry(problem.place.path.clone()).or_default().push(problem));
        let faulty = by_file.iter().filter(|(_, problems)| !problems.is_empty());
        self.published.insert(project.into(), faulty.map(|(path, _)| path.clone()).collect());
        self.news.extend(by_file.into_iter().map(|(path, problems)| News::Problems { path, problems }));
    }
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
