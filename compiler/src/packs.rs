//! Parsing the packs, and putting them in an order that depends only on their names and dependencies.

use std::rc::Rc;

use sgs_diagnostic::{Capped, Diagnostic, FileId, Help, SourceFile, Span, Text, text};
use sgs_dsl::{Parsed, Tests, closest, simplified};
use sgs_runtime::ids::{Id, PackId};
use sgs_runtime::program::Pack;
use sgs_runtime::program::bundle::PackSource;

use crate::manifest::{Manifest, key_span};

pub(crate) const PRELUDE_PACK: PackId = PackId(0);
const MAX_MEGABYTES: usize = 16;
const MAX_PACKS: usize = 256;
const MAX_FILES: usize = 4_096;
/// Past this many, no more files are parsed.
const MAX_SYNTAX_ERRORS: usize = 2 * Capped::MAX_OF_A_KIND;

/// Gives the syntax tree of a file.
pub type Parse<'a> = dyn FnMut(FileId, &SourceFile, Tests) -> Rc<Parsed> + 'a;

#[derive(Default)]
pub(crate) struct Loaded {
    pub files: Vec<SourceFile>,
    /// A manifest is in none.
    pub pack_of_file: Vec<Option<PackId>>,
    /// Indexed by [`PackId`].
    pub packs: Vec<ParsedPack>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) struct ParsedPack {
    pub pack: Pack,
    pub files: Vec<Rc<Parsed>>,
}

struct Node<'a> {
    source: &'a PackSource,
    pack: Pack,
    span: Option<Span>,
    needs: Vec<(String, Option<Span>)>,
}

/// Refuses more bytes of source than one compilation takes.
pub fn check_size(bytes: usize) -> Result<(), Box<Diagnostic>> {
    if bytes <= MAX_MEGABYTES << 20 {
        return Ok(());
    }
    Err(too_large(text!(
        "these packs hold more than {MAX_MEGABYTES} MB of text",
        "这些扩展包的文本超过了 {MAX_MEGABYTES} MB"
    )))
}

fn check_sizes(sources: &[PackSource]) -> Result<(), Box<Diagnostic>> {
    let files = || sources.iter().flat_map(|pack| pack.files.iter().chain(&pack.manifest));
    if sources.len() > MAX_PACKS || files().count() > MAX_FILES {
        return Err(too_large(text!(
            "there are more than {MAX_PACKS} packs or {MAX_FILES} files",
            "扩展包超过了 {MAX_PACKS} 个，或文件超过了 {MAX_FILES} 个"
        )));
    }
    check_size(files().map(|file| file.text.len()).sum())
}

fn too_large(message: Text) -> Box<Diagnostic> {
    let help = text!("Load fewer packs at once.", "请一次少载入一些扩展包。");
    Diagnostic::error("limit::too_large", None, message, help).into()
}

/// Tests are kept in the selected packs, and in the file whose path is `focus`.
pub(crate) fn load(sources: &[PackSource], focus: Option<&str>, parse: &mut Parse) -> Loaded {
    let mut loaded = Loaded::default();
    let prelude = [SourceFile { path: "prelude.sgs".into(), text: crate::PRELUDE.into() }];
    loaded.parse(Pack { name: "sgs".into(), ..Pack::default() }, &prelude, focus, parse);
    if let Err(error) = check_sizes(sources) {
        loaded.diagnostics.push(*error);
        return loaded;
    }

    let mut waiting: Vec<Node> = sources.iter().filter_map(|source| loaded.read_manifest(source)).collect();
    waiting.sort_by(|a, b| a.pack.name.cmp(&b.pack.name));
    // With a manifest unreadable, a missing dependency may be that very pack.
    if !loaded.diagnostics.is_empty() || !loaded.link(&mut waiting) {
        return loaded;
    }
    while !waiting.is_empty() {
        let is_ready = |node: &Node| node.needs.iter().all(|(name, _)| loaded.find(name).is_some());
        let (ready, rest): (Vec<Node>, Vec<Node>) = waiting.into_iter().partition(is_ready);
        if ready.is_empty() {
            loaded.diagnostics.push(cycle(&rest));
            break;
        }
        for Node { source, mut pack, needs, .. } in ready {
            for id in needs.iter().filter_map(|(name, _)| loaded.find(name)) {
                pack.sees.extend(loaded.packs[id.index()].pack.sees.iter().chain([&id]));
            }
            pack.sees.sort_unstable();
            pack.sees.dedup();
            loaded.parse(pack, &source.files, focus, parse);
        }
        waiting = rest;
    }
    loaded
}

impl Loaded {
    fn add_file(&mut self, file: &SourceFile, pack: Option<PackId>) -> FileId {
        self.pack_of_file.push(pack);
        self.files.push(file.clone());
        FileId(self.files.len() as u32 - 1)
    }

    fn find(&self, name: &str) -> Option<PackId> {
        self.packs
            .iter()
            .rposition(|parsed| parsed.pack.name == name)
            .filter(|&index| index > 0)
            .map(PackId::from_index)
    }

    fn parse(&mut self, pack: Pack, files: &[SourceFile], focus: Option<&str>, parse: &mut Parse) {
        let (id, mut whole) = (PackId::from_index(self.packs.len()), ParsedPack { pack, files: Vec::new() });
        for file in files {
            if self.diagnostics.len() > MAX_SYNTAX_ERRORS {
                self.add_file(file, Some(id));
                continue;
            }
            let tests = if whole.pack.selected || focus == Some(&file.path) { Tests::Keep } else { Tests::Skip };
            let parsed = parse(self.add_file(file, Some(id)), file, tests);
            self.diagnostics.extend_from_slice(&parsed.diagnostics);
            whole.files.push(parsed);
        }
        self.packs.push(whole);
    }

    fn read_manifest<'a>(&mut self, source: &'a PackSource) -> Option<Node<'a>> {
        let pack = Pack { selected: source.selected, ..Pack::default() };
        let Some(file) = &source.manifest else {
            return Some(Node {
                source,
                pack: Pack { name: PackSource::LONE.into(), ..pack },
                span: None,
                needs: Vec::new(),
            });
        };
        let id = self.add_file(file, None);
        let manifest = Manifest::parse(id, &file.text).map_err(|error| self.diagnostics.push(*error)).ok()?;
        let place = |key: &str| Some(key_span(id, &file.text, key));
        Some(Node {
            source,
            span: place("name"),
            needs: manifest.dependencies.keys().map(|name| (simplified(name).into(), place(name))).collect(),
            pack: Pack {
                name: manifest.name,
                version: manifest.version,
                language: manifest.language,
                standalone: manifest.standalone,
                manifest: Some(id),
                ..pack
            },
        })
    }

    /// Makes a lone file depend on every pack but the standalone ones, and tells whether each name means exactly one pack.
    fn link(&mut self, nodes: &mut [Node]) -> bool {
        let names: Vec<String> = nodes.iter().map(|node| node.pack.name.clone()).collect();
        let is_usual = |node: &&Node| node.source.manifest.is_some() && !node.pack.standalone;
        let usual: Vec<_> = nodes.iter().filter(is_usual).map(|node| (node.pack.name.clone(), None)).collect();
        for (index, node) in nodes.iter_mut().enumerate() {
            let name = &node.pack.name;
            if names[..index].contains(name) {
                let message = text!("two packs are called `{name}`", "有两个扩展包都叫 `{name}`");
                let help = text!("Give one of them another `name`.", "请修改其中一个的 `name`。");
                self.diagnostics.push(Diagnostic::error("pack::duplicate", node.span, message, help));
            }
            if node.source.manifest.is_none() {
                node.needs = usual.clone();
            }
            for (missing, span) in node.needs.iter().filter(|(needed, _)| !names.contains(needed)) {
                let help = match closest(missing, names.iter().map(String::as_str)) {
                    Some(meant) => Help::did_you_mean(meant),
                    None => text!(
                        "Say where it is, as in `{missing} = {{ path = \"../{missing}\" }}`. Its manifest must give it that name.",
                        "请写明它的位置，如 `{missing} = {{ path = \"../{missing}\" }}`。它的清单里必须是同一个名字。"
                    ).into(),
                };
                let message = text!("there is no pack called `{missing}`", "找不到扩展包 `{missing}`");
                self.diagnostics.push(Diagnostic::error("pack::missing", *span, message, help));
            }
        }
        self.diagnostics.is_empty()
    }
}

/// Each of these packs waits for another of them, so following them must come round.
fn cycle(stuck: &[Node]) -> Diagnostic {
    let mut path: Vec<&str> = Vec::new();
    let (mut node, mut span) = (&stuck[0], None);
    while !path.contains(&node.pack.name.as_str()) {
        path.push(&node.pack.name);
        let waited_for =
            |(name, span): &(String, _)| Some((stuck.iter().find(|other| other.pack.name == *name)?, *span));
        (node, span) = node.needs.iter().find_map(waited_for).unwrap_or((node, None));
    }
    let ring = path.iter().skip_while(|name| **name != node.pack.name).copied().chain([node.pack.name.as_str()]);
    let ring = ring.collect::<Vec<_>>().join(" -> ");
    let message = text!("packs depend on each other in a circle: {ring}", "扩展包之间循环依赖：{ring}");
    let help = text!("Move what they share into a pack of its own.", "请把它们共用的内容移到单独的扩展包里。");
    Diagnostic::error("pack::cycle", span, message, help)
}
