//! Carrying a rename into the saved traces.
//!
//! A trace is prose, in which 杀 is also part of 火杀 and of 击杀. So it is not searched: each test is run before and after
//! the rename, and a saved line becomes whatever that line became.

use std::collections::{BTreeMap, BTreeSet};

use sgs_compiler::{Options, compile};
use sgs_diagnostic::{SourceFile, Text, text};
use sgs_project::snapshots::{heading_of, path_for};
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::scenario;

use crate::{Edit, Place, Workspace};

/// By the path of their snapshots, and then by the name of their test.
type Traces = BTreeMap<String, BTreeMap<String, String>>;

impl Workspace {
    /// What must change in the snapshots along with these edits, and a warning if some could not be followed.
    pub fn snapshot_edits(&self, edits: &[Edit]) -> (Vec<Edit>, Option<Text>) {
        let mut renamed = self.clone();
        renamed.apply(edits);
        let edited: BTreeSet<&str> = edits.iter().map(|edit| edit.place.path.as_str()).collect();
        let touched: BTreeSet<String> = edited.into_iter().flat_map(|path| self.projects_with(path)).collect();
        let (mut more, mut warning) = (Vec::new(), None);
        for project in touched {
            let (before, after) = (&self.projects[&project].packs, &renamed.projects[&project].packs);
            let saved: Vec<&SourceFile> =
                before.iter().filter(|pack| pack.selected).flat_map(|pack| &pack.snapshots).collect();
            if saved.is_empty() {
                continue;
            }
            let Some((old, new)) = traces(before).and_then(|old| Some((old, traces(after)?))) else {
                warning = Some(text!(
                    "The snapshots of {project} were not changed, since it has errors. Mend those, and run `sgs test --accept`.",
                    "{project} 里有错误，所以它的快照没有更新。请改正之后运行 `sgs test --accept`。"
                ));
                continue;
            };
            for file in saved {
                let path = path_for(&file.path);
                more.extend(
                    old.get(&path).zip(new.get(&path)).map(|(old, new)| follow(file, old, new)).unwrap_or_default(),
                );
            }
        }
        more.sort_by(|a, b| a.place.order().cmp(&b.place.order()));
        more.dedup_by(|a, b| a.place == b.place);
        (more, warning)
    }
}

fn traces(packs: &[PackSource]) -> Option<Traces> {
    let (program, mut traces) = (compile(packs, Options::default()).program?, Traces::new());
    for test in &program.scenarios {
        let in_file = traces.entry(path_for(&program.files[test.span.file.0 as usize].path)).or_default();
        in_file.insert(test.name.clone(), scenario::run(&program, test, false).trace);
    }
    Some(traces)
}

fn follow(saved: &SourceFile, old: &BTreeMap<String, String>, new: &BTreeMap<String, String>) -> Vec<Edit> {
    let (mut edits, mut start) = (Vec::new(), 0);
    // The lines of the present test before and after: those still to come, and any by what it says.
    let (mut in_order, mut by_text) = (Vec::new().into_iter(), BTreeMap::new());
    for whole in saved.text.split_inclusive('\n') {
        let line = whole.trim_end();
        if let Some(name) = heading_of(line) {
            let [old, new] = [old, new].map(|traces| traces.get(name).map_or("", String::as_str).lines());
            let pairs: Vec<(&str, &str)> = old.zip(new).collect();
            (by_text, in_order) = (pairs.iter().copied().collect(), pairs.into_iter());
        } else if !line.is_empty() {
            let next = in_order.next().filter(|(old, _)| *old == line).map(|(_, new)| new);
            let now = next.or_else(|| by_text.get(line).copied()).filter(|now| *now != line);
            edits.extend(
                now.map(|now| Edit { place: Place::new(&saved.path, start..start + line.len()), text: now.into() }),
            );
        }
        start += whole.len();
    }
    edits
}
