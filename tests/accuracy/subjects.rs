//! The packs that a benchmark is asked to measure.

use std::error::Error;
use std::path::Path;

use sgs_compiler::Options;
use sgs_diagnostic::SourceFile;
use sgs_project::Project;
use sgs_runtime::program::bundle::PackSource;

/// With no path, the shipped packs. Several paths are lone `.sgs` files, each a pack of its own.
pub fn open(paths: &[String]) -> Result<Project, Box<dyn Error>> {
    let shipped = Project::shipped(Options::default());
    if paths.is_empty() {
        return Ok(shipped);
    } else if let [path] = paths {
        let project = Project::open(sgs::disk::DISK, Some(Path::new(path)), Options::default());
        return project.map_err(|_| format!("{path} cannot be read").into());
    }
    let manifests = shipped.sources.iter().filter_map(|pack| pack.manifest.as_ref());
    let names = manifests
        .filter(|manifest| !manifest.text.contains("standalone"))
        .filter_map(|manifest| manifest.text.lines().find_map(|line| line.strip_prefix("name = ")));
    let dependencies: String = names.map(|name| format!("{name} = {{}}\n")).collect();
    let mut packs = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let text = format!("name = \"p{index}\"\nversion = \"1.0.0\"\nedition = 2026\n[dependencies]\n{dependencies}");
        let manifest = Some(SourceFile { path: format!("p{index}/pack.toml"), text });
        let files = vec![SourceFile { path: path.clone(), text: std::fs::read_to_string(path)? }];
        packs.push(PackSource { manifest, files, selected: true, ..PackSource::default() });
    }
    Ok(Project::with_shipped(packs, Options::default()))
}
