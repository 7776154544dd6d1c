//! Questions about one place in a file.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, Lines};
use sgs_ide::{Call, Category, Completion, Description, Place, Problem};

use super::places::{CodeCursor, CodePlace, CodeRange, Offsets, Places};
use super::problems::CodeFix;
use super::workspace;
use crate::{Jobs, Studio};

pub fn register(jobs: &mut impl Jobs) {
    jobs.add("describe_word", describe_word);
    jobs.add("describe_call", describe_call);
    jobs.add("complete_word", complete);
    jobs.add("find_references", references);
    jobs.add("text_fixes", text_fixes);
}

#[derive(Serialize, JsonSchema)]
struct CodeWord {
    range: CodeRange,
    description: Description,
    definition: Option<CodePlace>,
    /// Those in this file. There are none for a keyword.
    mentions: Vec<CodeRange>,
    /// The part that a rename would change, if it is the author's to rename.
    renamable: Option<CodeRange>,
}

fn describe_word(studio: &mut Studio, cursor: CodeCursor) -> Fallible<Option<CodeWord>> {
    let (lang, workspace) = (studio.lang, workspace(studio)?);
    let (path, offset) = cursor.located(workspace);
    let Some((range, description)) = workspace.hover(&path, offset, lang) else { return Ok(None) };
    let (definition, mentions) = (workspace.definition(&path, offset), workspace.highlights(&path, offset));
    let renamable = workspace.renamable(&path, offset).ok();
    let mut places = Places::new(workspace);
    Ok(Some(CodeWord {
        range: places.range(&path, &range),
        description,
        definition: definition.map(|place| places.place(&place)),
        mentions: mentions.iter().map(|range| places.range(&path, range)).collect(),
        renamable: renamable.map(|place| places.range(&path, &place.range)),
    }))
}

#[derive(Serialize, JsonSchema)]
struct CodeCall {
    description: Description,
    /// The parameter that the cursor is at, in the description's code.
    parameter: Option<CodeRange>,
}

fn describe_call(studio: &mut Studio, cursor: CodeCursor) -> Fallible<Option<CodeCall>> {
    let (lang, workspace) = (studio.lang, workspace(studio)?);
    let (path, offset) = cursor.located(workspace);
    Ok(workspace.call_at(&path, offset, lang).map(|Call { description, parameters, active }| CodeCall {
        parameter: parameters.get(active).map(|range| Offsets::of(&description.code).range(range)),
        description,
    }))
}

#[derive(Serialize, JsonSchema)]
struct CodeCompletions {
    /// What an item replaces.
    typed: CodeRange,
    /// The likeliest first.
    items: Vec<CodeCompletion>,
}

#[derive(Serialize, JsonSchema)]
struct CodeCompletion {
    text: String,
    category: Category,
    description: Description,
}

fn complete(studio: &mut Studio, cursor: CodeCursor) -> Fallible<CodeCompletions> {
    let (lang, workspace) = (studio.lang, workspace(studio)?);
    let (path, offset) = cursor.located(workspace);
    let found = workspace.complete(&path, offset, lang);
    let item = |Completion { text, category, description, .. }| CodeCompletion { text, category, description };
    let typed = Offsets::in_file(workspace, &path).range(&found.typed);
    Ok(CodeCompletions { typed, items: found.items.into_iter().map(item).collect() })
}

#[derive(Serialize, JsonSchema)]
struct CodeReference {
    place: CodePlace,
    /// The start of its line.
    excerpt: String,
}

fn references(studio: &mut Studio, cursor: CodeCursor) -> Fallible<Vec<CodeReference>> {
    const EXCERPT: usize = 120;
    let workspace = workspace(studio)?;
    let (path, offset) = cursor.located(workspace);
    let found = workspace.references(&path, offset);
    let (mut places, mut references) = (Places::new(workspace), Vec::new());
    for in_file in found.chunk_by(|a, b| a.path == b.path) {
        let text = workspace.text(&in_file[0].path).unwrap_or_default();
        let lines = Lines::new(text);
        references.extend(in_file.iter().map(|place: &Place| {
            let line = text[lines.range(lines.position(place.range.start).line)].trim();
            CodeReference { place: places.place(place), excerpt: line.chars().take(EXCERPT).collect() }
        }));
    }
    Ok(references)
}

/// They write a text from its code, which takes too long to do for every problem at every keystroke.
fn text_fixes(studio: &mut Studio, cursor: CodeCursor) -> Fallible<Vec<CodeFix>> {
    let (lang, workspace) = (studio.lang, workspace(studio)?);
    let (path, offset) = cursor.located(workspace);
    let mut problems = workspace.problems_near(&path, offset).1;
    problems.retain(|Problem { place, .. }| (place.range.start..=place.range.end).contains(&offset));
    let fixes = workspace.text_fixes(&path, offset, &problems);
    Ok(CodeFix::all(&fixes, &mut Places::new(workspace), lang))
}
