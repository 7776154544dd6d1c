//! Packs that come and go: a new one, one from a file, and one to take away.

mod drafted;
mod gathering;
mod manifests;
mod opening;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, SourceFile, refusal};
use sgs_project::starter::{Starter, pack_name};
use sgs_runtime::program::bundle;

use crate::bytes::{Bytes, WholeFile};
use crate::jobs::Nothing;
use crate::refusals::compiled;
use crate::{Answered, Jobs, Studio};

pub(crate) fn register_starter(jobs: &mut impl Jobs) {
    jobs.add("starter_pack", starter_pack);
}

pub(crate) fn register(jobs: &mut impl Jobs) {
    jobs.add("renamed_manifest", renamed_manifest);
    jobs.add("open_file", opening::open_file);
    jobs.add("whole_pack", whole_pack);
    jobs.add("bundle", bundle);
}

#[derive(Serialize, JsonSchema)]
struct WholePack {
    name: String,
    files: Vec<WholeFile>,
}

#[derive(Deserialize, JsonSchema)]
struct PackNaming {
    /// As the author typed it.
    name: String,
}

fn starter_pack(studio: &mut Studio, PackNaming { name }: PackNaming) -> Fallible<WholePack> {
    let Starter { source, snapshot, manifest, .. } = Starter::new(&name, studio.lang)?;
    Ok(WholePack { name, files: [manifest, source, snapshot].map(WholeFile::from).into() })
}

/// The pack's manifest, with as much of the name as it can have. Null if it has none that can be read.
fn renamed_manifest(studio: &mut Studio, PackNaming { name }: PackNaming) -> Fallible<Option<WholeFile>> {
    let manifest = manifests::at(&studio.files, "".as_ref());
    Ok(manifest.map(|(file, manifest)| {
        SourceFile { text: manifests::renamed(&file.text, &manifest.name, &pack_name(&name)), ..file }.into()
    }))
}

/// With the packs that it depends on by path moved inside it, so that it can stand anywhere.
fn whole_pack(studio: &mut Studio, _: Nothing) -> Fallible<Vec<WholePack>> {
    gathering::packs(&studio.files, "".as_ref(), "", &mut Vec::new())
}

fn bundle(studio: &mut Studio, PackNaming { name }: PackNaming) -> Answered<Bytes> {
    let project = studio.project()?;
    bundle::encode(&project.sources, compiled(&project)?).map(Bytes).map_err(|error| {
        let (code, message, help) = error.explain(&name);
        refusal(code, message, help).into()
    })
}
