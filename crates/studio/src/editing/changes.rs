//! The jobs that hand back changes to the source.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, Lang};
use sgs_project::formatting::Formatting;
use sgs_project::snapshots;

use super::places::{CodeCursor, CodeEdit, CodeFile, Places, file_of, path_of};
use super::{ROOT, workspace};
use crate::{Jobs, Studio, pictures};

pub fn register(jobs: &mut impl Jobs) {
    jobs.add("format_source", format);
    jobs.add("convert_keywords", convert);
    jobs.add("rename_symbol", rename);
    jobs.add("fill_hole", fill_hole);
    jobs.add("snapshots_beside", snapshots_beside);
}

/// Null for a file that does not parse.
fn format(studio: &mut Studio, CodeFile { file }: CodeFile) -> Fallible<Option<Vec<CodeEdit>>> {
    let workspace = workspace(studio)?;
    Ok(workspace.formatting(&path_of(&file)).map(|edits| Places::new(workspace).edits(&edits)))
}

#[derive(Deserialize, JsonSchema)]
struct KeywordLanguage {
    to_chinese: bool,
}

#[derive(Serialize, JsonSchema)]
struct ConvertedSources {
    /// The new text of each file that changes.
    texts: BTreeMap<String, String>,
    /// Those that do not parse, and are left as they are.
    left: Vec<String>,
}

fn convert(studio: &mut Studio, KeywordLanguage { to_chinese }: KeywordLanguage) -> Fallible<ConvertedSources> {
    let keywords = if to_chinese { Lang::Zh } else { Lang::En };
    let formatting = Formatting::of(&studio.files, Some(Path::new(ROOT)), Some(keywords))?;
    let faulty = formatting.errors.iter().filter_map(|error| formatting.sources.get(error.span?.file.0 as usize));
    let mut left: Vec<String> = faulty.map(|file| file_of(&file.path)).collect();
    left.dedup();
    let texts = formatting.changes().map(|(file, text)| (file_of(&file.path), text.to_string())).collect();
    Ok(ConvertedSources { texts, left })
}

#[derive(Deserialize, JsonSchema)]
struct SymbolRename {
    cursor: CodeCursor,
    name: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum RenameOutcome {
    /// The snapshots follow, unless errors keep their tests from running.
    Done {
        edits: Vec<CodeEdit>,
        left_snapshots: bool,
        /// The new text of `pictures.toml`, if it has the name too.
        looks: BTreeMap<String, String>,
    },
    Refused {
        why_not: String,
    },
}

fn rename(studio: &mut Studio, SymbolRename { cursor, name }: SymbolRename) -> Fallible<RenameOutcome> {
    let (lang, workspace) = (studio.lang, workspace(studio)?);
    let (path, offset) = cursor.located(workspace);
    Ok(match workspace.rename(&path, offset, &name) {
        Ok(mut edits) => {
            let (in_snapshots, warning) = workspace.snapshot_edits(&edits);
            edits.extend(in_snapshots);
            let (placed, left_snapshots) = (Places::new(workspace).edits(&edits), warning.is_some());
            RenameOutcome::Done { edits: placed, left_snapshots, looks: pictures::follow_rename(studio, &edits, &name) }
        }
        Err(why) => RenameOutcome::Refused { why_not: why.get(lang).into() },
    })
}

#[derive(Deserialize, JsonSchema)]
struct HoleFilling {
    cursor: CodeCursor,
    /// Lines of a skill's body.
    clauses: String,
}

/// Null if there is no hole at the cursor.
fn fill_hole(studio: &mut Studio, HoleFilling { cursor, clauses }: HoleFilling) -> Fallible<Option<CodeEdit>> {
    let workspace = workspace(studio)?;
    let (path, offset) = cursor.located(workspace);
    Ok(workspace.filling(&path, offset, &clauses).map(|edit| Places::new(workspace).edit(&edit)))
}

/// Where a source's snapshots are kept, so that they can move or go with it.
fn snapshots_beside(_: &mut Studio, CodeFile { file }: CodeFile) -> Fallible<String> {
    Ok(snapshots::path_for(&file))
}
