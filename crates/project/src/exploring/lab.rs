//! A project compiled for the guided search: for coverage, and with a kit in each pack that is searched.

use std::collections::BTreeMap;

use sgs_compiler::Options;
use sgs_diagnostic::{Diagnostic, Fallible, Refusal, SourceFile, refusal, text};
use sgs_explore::{Kit, Part, Subject};
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;
use sgs_runtime::program::bundle::PackSource;

use crate::project::Project;

/// Each round leaves out the parts that did not compile, and errors can hide others.
const MAX_ROUNDS: usize = 5;

pub struct Lab {
    /// Its packs have the ids that they had.
    pub project: Project,
    pub subjects: Vec<Subject>,
    kits: BTreeMap<PackId, Kit>,
}

/// The parts that the subjects of one pack call for.
pub fn parts_for(program: &Program, pack: PackId) -> Vec<Part> {
    Part::all(program, &Vec::from_iter(&Subject::all(program, |other| other == pack)))
}

pub fn source_of(sources: &[PackSource], program: &Program, pack: PackId) -> Option<usize> {
    let manifest = program.packs[pack].manifest.map(|file| &program.files[file.0 as usize]);
    sources.iter().position(|source| source.manifest.as_ref() == manifest)
}

impl Lab {
    /// `program` is that of the sources, and `parts` has those of each pack that is to be searched.
    pub fn new(sources: &[PackSource], program: &Program, parts: BTreeMap<PackId, Vec<Part>>) -> Fallible<Self> {
        let mut parts: BTreeMap<PackId, Vec<(usize, Part)>> =
            parts.into_iter().map(|(pack, parts)| (pack, parts.into_iter().enumerate().collect())).collect();
        for _ in 0..MAX_ROUNDS {
            let (mut sources, mut ends) = (sources.to_vec(), BTreeMap::new());
            for (&pack, parts) in &parts {
                let Some(index) = source_of(&sources, program, pack) else { continue };
                let (mut file, has_modes) =
                    (SourceFile { path: path_of(pack), text: String::new() }, has_modes(program, pack));
                for (number, part) in parts {
                    file.text += &part.source(*number, has_modes);
                    ends.insert((pack, *number), file.text.len());
                }
                sources[index].files.push(file);
                sources[index].selected = true;
            }
            let project = Project::exactly(sources, Options { coverage: true, ..Options::default() });
            if let Some(program) = project.program() {
                let kits = parts.iter().map(|(&pack, parts)| (pack, Kit::bind(program, pack, parts))).collect();
                return Ok(Self { subjects: Subject::all(program, |pack| parts.contains_key(&pack)), kits, project });
            }
            let errors = project.compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
            for span in errors.filter_map(|error| error.span) {
                let Some((&pack, parts)) = parts.iter_mut().find(|(pack, _)| project.path_of(span) == path_of(**pack))
                else {
                    continue;
                };
                let culprit = ends.iter().find(|&(&(other, _), &end)| other == pack && (span.start as usize) < end);
                parts.retain(|(number, _)| culprit.is_none_or(|((_, culprit), _)| culprit != number));
            }
        }
        Err(cannot_search(None))
    }

    pub fn program(&self) -> &Program {
        self.project.program().expect("a lab is made only of what compiles")
    }

    pub fn kit(&self, subject: &Subject) -> &Kit {
        self.kit_of(subject.pack)
    }

    /// For a pack that it was given parts for.
    pub fn kit_of(&self, pack: PackId) -> &Kit {
        &self.kits[&pack]
    }
}

fn has_modes(program: &Program, pack: PackId) -> bool {
    program.named_modes().any(|(_, mode)| mode.pack == pack)
}

/// No file can have this name.
fn path_of(pack: PackId) -> String {
    format!("\0kit of {}", pack.0)
}

pub fn cannot_search(cause: Option<&Diagnostic>) -> Refusal {
    let cause =
        cause.map(|cause| &cause.message).map(|cause| text!(": {cause}", "：{cause}"; cause)).unwrap_or_default();
    refusal(
        "limit::too_large",
        text!("these packs no longer compile once scenarios are added to them{cause}", "加入测试之后，这些扩展包无法编译{cause}"; cause),
        text!(
            "Nothing was written. Split the pack, or name one file of it.",
            "没有写入任何内容。请拆分扩展包，或只指定其中一个文件。"
        ),
    )
}
