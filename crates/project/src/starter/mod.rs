//! A first pack: one general, its text, a scenario and its snapshot.

use sgs_diagnostic::{Diagnostic, Fallible, Lang, SourceFile};
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::scenario;

use crate::packs;
use crate::project::Project;
use crate::snapshots::{self, Snapshots};

pub struct Starter {
    /// The `name` in its manifest.
    pub name: String,
    pub source: SourceFile,
    pub snapshot: SourceFile,
    pub manifest: SourceFile,
}

impl Starter {
    pub fn new(folder_name: &str, lang: Lang) -> Fallible<Self> {
        let name = pack_name(folder_name);
        let manifest = lang.pick(include_str!("en/pack.toml"), include_str!("zh/pack.toml")).replace("NAME", &name);
        let manifest = SourceFile { path: packs::MANIFEST.into(), text: manifest };
        let (path, text) =
            lang.pick(("generals.sgs", include_str!("en/generals.sgs")), ("武将.sgs", include_str!("zh/generals.sgs")));
        let source = SourceFile { path: path.into(), text: text.into() };
        Ok(Self { name, snapshot: snapshot(&manifest, &source)?, source, manifest })
    }
}

/// The folder's name, as nearly as a manifest allows. It must not replace a shipped pack.
pub fn pack_name(folder: &str) -> String {
    let words = folder.split(|c: char| !sgs_dsl::is_name(&format!("x{c}"))).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    let is_shipped = packs::shipped_manifests().iter().any(|shipped| shipped.name == name);
    if name.is_empty() {
        "mine".into()
    } else if is_shipped || ["all", PackSource::LONE].contains(&name.as_str()) || !sgs_dsl::is_name(&name) {
        format!("my_{name}")
    } else {
        name
    }
}

fn snapshot(manifest: &SourceFile, source: &SourceFile) -> Fallible<SourceFile> {
    let pack = PackSource { manifest: Some(manifest.clone()), ..packs::lone(vec![source.clone()]) };
    let project = Project::with_shipped(vec![pack], Default::default());
    let Some(program) = project.program() else {
        return Err(Box::new(Diagnostic { span: None, ..project.compilation.diagnostics[0].clone() }));
    };
    let traces = program.scenarios.iter().map(|test| (test.name.clone(), scenario::run(program, test, false).trace));
    Ok(SourceFile { path: snapshots::path_for(&source.path), text: Snapshots(traces.collect()).to_file() })
}
