//! What is shown of a whole file: its colours, holes and outline, and a text's links with its code.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, SourceFile};
use sgs_ide::{Category, Colour, Link, Symbol};
use sgs_project::packs;

use super::places::{CodeCursor, CodeFile, CodePlace, CodeRange, Offsets, Places, path_of};
use super::workspace;
use crate::{Jobs, Studio};

/// The project, and the only file in it, that source from outside the pack is read as.
const SAMPLE: &str = "sample";
/// More than anyone scrolls through.
const MOST_FOUND: usize = 100;

pub fn register(jobs: &mut impl Jobs) {
    jobs.add("read_source", read_source);
    jobs.add("survey_source", survey);
    jobs.add("colour_sample", colour_sample);
    jobs.add("search_definitions", search);
    jobs.add("locate_skill", locate_skill);
    jobs.add("text_links", links);
}

#[derive(Serialize, JsonSchema)]
struct CodeColour {
    from: usize,
    to: usize,
    category: Category,
    is_definition: bool,
}

#[derive(Serialize, JsonSchema)]
struct CodeSymbol {
    name: String,
    category: Category,
    /// Of its name.
    place: CodePlace,
    whole: CodeRange,
    children: Vec<CodeSymbol>,
}

#[derive(Serialize, JsonSchema)]
struct CodeHole {
    from: usize,
    to: usize,
    phrase: String,
}

#[derive(Serialize, JsonSchema)]
struct CodeSurvey {
    colours: Vec<CodeColour>,
    holes: Vec<CodeHole>,
    outline: Vec<CodeSymbol>,
}

/// For a shipped file, which the page has no copy of.
fn read_source(studio: &mut Studio, CodeFile { file }: CodeFile) -> Fallible<Option<String>> {
    Ok(workspace(studio)?.text(&path_of(&file)).map(str::to_string))
}

fn survey(studio: &mut Studio, CodeFile { file }: CodeFile) -> Fallible<CodeSurvey> {
    let (workspace, path) = (workspace(studio)?, path_of(&file));
    let (colours, holes, outline) = (workspace.colours(&path), workspace.holes(&path), workspace.outline(&path));
    let mut offsets = Offsets::in_file(workspace, &path);
    let hole = |hole: sgs_ide::Hole| {
        let CodeRange { from, to } = offsets.range(&hole.range);
        CodeHole { from, to, phrase: hole.phrase }
    };
    Ok(CodeSurvey {
        holes: holes.into_iter().map(hole).collect(),
        colours: placed(&colours, offsets),
        outline: symbols(outline, &mut Places::new(workspace)),
    })
}

fn placed(colours: &[Colour], mut offsets: Offsets) -> Vec<CodeColour> {
    let colour = |colour: &Colour| {
        let CodeRange { from, to } = offsets.range(&colour.range);
        CodeColour { from, to, category: colour.category, is_definition: colour.is_definition }
    };
    colours.iter().map(colour).collect()
}

fn symbols(all: Vec<Symbol>, places: &mut Places) -> Vec<CodeSymbol> {
    let symbol = |Symbol { name, category, place, whole, children }| CodeSymbol {
        name,
        category,
        whole: places.range(&place.path, &whole),
        place: places.place(&place),
        children: symbols(children, places),
    };
    all.into_iter().map(symbol).collect()
}

#[derive(Deserialize, JsonSchema)]
struct CodeSample {
    text: String,
}

/// Source that is in no pack, such as an example from the manual. It may be only the clauses of a skill.
fn colour_sample(studio: &mut Studio, CodeSample { text }: CodeSample) -> Fallible<Vec<CodeColour>> {
    let workspace = &mut studio.editing.samples;
    if workspace.text(SAMPLE).is_none() {
        let own = packs::lone(vec![SourceFile { path: SAMPLE.into(), text: String::new() }]);
        workspace.set_project(SAMPLE, [own].into_iter().chain(packs::shipped(false)).collect());
    }
    Ok(placed(&workspace.fragment_colours(SAMPLE, &text), Offsets::of(&text)))
}

#[derive(Deserialize, JsonSchema)]
struct DefinitionName {
    name: String,
}

/// By a part of the name or its pinyin, in the shipped packs too.
fn search(studio: &mut Studio, DefinitionName { name }: DefinitionName) -> Fallible<Vec<CodeSymbol>> {
    let workspace = workspace(studio)?;
    let found = workspace.search(&name).into_iter().take(MOST_FOUND).collect();
    Ok(symbols(found, &mut Places::new(workspace)))
}

/// Its whole definition.
fn locate_skill(studio: &mut Studio, DefinitionName { name }: DefinitionName) -> Fallible<Option<CodePlace>> {
    let workspace = workspace(studio)?;
    Ok(workspace.skill_named(&name).map(|place| Places::new(workspace).place(&place)))
}

#[derive(Serialize, JsonSchema)]
struct TextLinks {
    definition: CodeRange,
    /// With its quotation marks.
    text: CodeRange,
    clauses: Vec<TextLink>,
}

#[derive(Serialize, JsonSchema)]
struct TextLink {
    clause: CodeRange,
    /// Empty if none was found.
    code: Vec<CodeRange>,
}

fn links(studio: &mut Studio, cursor: CodeCursor) -> Fallible<Option<TextLinks>> {
    let workspace = workspace(studio)?;
    let (path, offset) = cursor.located(workspace);
    let Some(links) = workspace.links(&path, offset) else { return Ok(None) };
    let mut offsets = Offsets::in_file(workspace, &path);
    let mut range = |bytes: &Range<usize>| offsets.range(bytes);
    let (definition, text) = (range(&links.definition), range(&links.text));
    let link = |link: &Link| TextLink { clause: range(&link.clause), code: link.code.iter().map(&mut range).collect() };
    Ok(Some(TextLinks { definition, text, clauses: links.clauses.iter().map(link).collect() }))
}
