//! Every question that an editor asks, at a cursor in half-typed source.

use std::cell::RefCell;

use sgs_diagnostic::{Lang, SourceFile};
use sgs_ide::{Edit, Place, Symbol, Workspace};

use super::fixtures::{as_seeds, beside_standard, own_file, sources};
use super::laws::range_lies_in;
use super::{Input, Target};

/// The first of these in the input is the cursor. With none, it is at the end.
const CURSOR: char = '‸';

pub const EDITOR: Target = Target { name: "editor", input: Input::Text(ask), seeds };

fn seeds() -> Vec<Vec<u8>> {
    let all = sources(&["examples/cookbook", "tests/language", "tests/diagnostics"]);
    as_seeds(all.into_iter().enumerate().map(|(index, mut source)| {
        source.insert(source.floor_char_boundary(source.len() * (index % 7 + 2) / 9), CURSOR);
        source
    }))
}

fn ask(input: &str) {
    thread_local!(static WORKSPACE: RefCell<Workspace> = RefCell::default());
    // A workspace is given only these line endings.
    let input = input.replace('\r', "\n");
    let (at, source) = (input.find(CURSOR).unwrap_or(input.len()), input.replace(CURSOR, ""));
    WORKSPACE.with_borrow_mut(|workspace| {
        workspace.set_project("", beside_standard(&source));
        let file = own_file("sgs", &source);
        read(workspace, &file, at);
        change(workspace, &file.path, at);
    });
}

/// Every range in an answer lies in its text.
fn read(workspace: &mut Workspace, SourceFile { path, text }: &SourceFile, at: usize) {
    range_lies_in(&workspace.complete(path, at, Lang::Zh).typed, text);
    workspace.hover(path, at, Lang::En).inspect(|(range, _)| range_lies_in(range, text));
    if let Some(call) = workspace.call_at(path, at, Lang::Zh) {
        call.parameters.iter().for_each(|range| range_lies_in(range, &call.description.code));
    }
    workspace.highlights(path, at).iter().for_each(|range| range_lies_in(range, text));
    workspace.colours(path).iter().for_each(|colour| range_lies_in(&colour.range, text));
    workspace.holes(path).iter().for_each(|hole| range_lies_in(&hole.range, text));
    workspace.definition(path, at).inspect(|place| place_lies_in(place, workspace));
    let mut symbols = workspace.outline(path);
    while let Some(Symbol { place, whole, children, .. }) = symbols.pop() {
        range_lies_in(&whole, text);
        assert!(whole.start <= place.range.start && place.range.end <= whole.end, "a name is inside its definition");
        symbols.extend(children);
    }
    let (near, problems) = workspace.problems_near(path, at);
    range_lies_in(&near, text);
    for problem in &problems {
        place_lies_in(&problem.place, workspace);
        workspace.repairs(problem).iter().for_each(|fix| place_lies_in(&fix.edit.place, workspace));
    }
}

/// Each list of edits can be made.
fn change(workspace: &mut Workspace, path: &str, at: usize) {
    workspace.filling(path, at, "action { draw(self, 1) }").inspect(|edit| place_lies_in(&edit.place, workspace));
    workspace.formatting(path).inspect(|edits| can_be_made(edits, workspace));
    if let Ok(edits) = workspace.rename(path, at, "新名字") {
        can_be_made(&edits, workspace);
    }
}

#[track_caller]
fn place_lies_in(place: &Place, workspace: &Workspace) {
    range_lies_in(&place.range, workspace.text(&place.path).expect("a place is in a known file"));
}

#[track_caller]
fn can_be_made(edits: &[Edit], workspace: &Workspace) {
    let mut places: Vec<&Place> = edits.iter().map(|edit| &edit.place).collect();
    places.sort_by_key(|place| (&place.path, place.range.start, place.range.end));
    for place in &places {
        place_lies_in(place, workspace);
    }
    let are_apart = |a: &&Place, b: &&Place| a.path != b.path || a.range.end <= b.range.start;
    assert!(places.is_sorted_by(are_apart), "edits overlap: {edits:?}");
}
