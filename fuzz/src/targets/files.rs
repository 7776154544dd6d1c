//! The text files of a pack besides its source, their encodings, and shards.

use std::path::Path;
use std::sync::LazyLock;

use serde_json::Value;
use sgs_balance::shard::Merger;
use sgs_balance::{Layout, Report};
use sgs_compiler::{Manifest, Options};
use sgs_diagnostic::{FileId, Lang, SourceFile};
use sgs_pictures::looks::{self, Looks, Scope};
use sgs_project::files::{self, Document, MemoryFiles};
use sgs_project::snapshots::Snapshots;
use sgs_project::{Project, packs};
use sgs_runtime::program::bundle::PackSource;

use super::fixtures::{STANDARD, as_seeds, checked, own_file, text_of, texts_in};
use super::laws::{are_sound, range_lies_in, range_of};
use super::{Input, Target};

pub const MANIFEST: Target = Target {
    name: "manifest",
    input: Input::Text(manifest),
    seeds: || {
        let shipped = packs::shipped(false).into_iter().filter_map(|pack| Some(pack.manifest?.text));
        as_seeds([text_of("tests/stored/1/pack/pack.toml")].into_iter().chain(shipped))
    },
};

fn manifest(text: &str) {
    let file = own_file("toml", text);
    if let Err(error) = Manifest::parse(FileId(0), text) {
        return are_sound([&*error], &[file]);
    }
    let own = PackSource { manifest: Some(file), ..packs::lone(vec![own_file("sgs", "skill 诛逆 { }")]) };
    let compilation = checked(&[own, STANDARD.clone()]);
    are_sound(&compilation.diagnostics, &compilation.files);
}

pub const LOOKS: Target = Target {
    name: "looks",
    input: Input::Text(looks),
    seeds: || {
        let page = text_of("docs/pictures.md");
        let blocks = page.split("```").filter_map(|block| block.strip_prefix("toml\n")).map(String::from);
        as_seeds(blocks.chain(["generals = { \"文士\" = { x = 1 } } # 注\n[pack]\nhegemony = true\n".into()]))
    },
};

/// A file that can be read can be changed, and then says what it was told and all that it said before.
fn looks(text: &str) {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| {
        let own = packs::lone(vec![own_file("sgs", "general 文士 { kingdom 魏  hp 3  male }")]);
        Project::exactly(vec![own, STANDARD.clone()], Options::default())
    });
    let program = PROJECT.program().unwrap();
    let pack = program.packs.entries().find(|(_, pack)| pack.selected).unwrap().0;
    let read = |text: &str| {
        let mut files = MemoryFiles::default();
        files.insert(looks::FILE, text);
        Looks::read(&files, program)
    };
    let before = read(text);
    before.diagnostics.iter().filter_map(|found| found.span).for_each(|span| {
        let file = &before.files[span.file.0 as usize - program.files.len()];
        range_lies_in(&range_of(span), &file.text);
    });
    let Some(SourceFile { text, .. }) = before.files.first().filter(|_| before.diagnostics.is_empty()) else { return };
    let changed = looks::changed(text, Scope::General, "文士", |look| look.zoom = Some(2.0)).expect("it was read");
    let (after, mut wanted) = (read(&changed), before.look(pack, Scope::General, "文士"));
    wanted.zoom = Some(2.0);
    assert_eq!(after.look(pack, Scope::General, "文士"), wanted);
    for (scope, name) in [(Scope::Kingdom, "魏"), (Scope::Pack, "")] {
        assert_eq!(after.look(pack, scope, name), before.look(pack, scope, name));
    }
    let renamed = looks::renamed(&changed, Scope::General, "文士", "武士").unwrap().unwrap();
    assert_eq!(read(&renamed).look(pack, Scope::General, "武士"), wanted);
}

pub const SNAPSHOTS: Target = Target {
    name: "snapshots",
    input: Input::Text(snapshots),
    seeds: || as_seeds(texts_in("tests/stored/1/pack", "snap")),
};

/// What is read is written back to say the same.
fn snapshots(text: &str) {
    if let Ok(read) = Snapshots::parse(&own_file("snap", text)) {
        assert_eq!(Snapshots::parse(&own_file("snap", &read.to_file())), Ok(read));
    }
}

pub const ENCODING: Target = Target {
    name: "encoding",
    input: Input::Bytes(encoding),
    seeds: || {
        let text = text_of("crates/project/src/starter/zh/pack.toml").replace('\n', "\r\n");
        let wide = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        // 技能 in GBK, and in Big5.
        vec![text.into(), wide, b"\xBC\xBC\xC4\xDC a {}\r\n".repeat(4), b"\xA7\xDE\xAF\xE0 a {}\r".repeat(4)]
    },
};

/// Adding to a file changes nothing else in it, however it was saved.
fn encoding(bytes: &[u8]) {
    let (mut files, path) = (MemoryFiles::default(), Path::new("own.sgs"));
    files.insert(path, bytes);
    let Ok(file) = files::read_text(&files, path) else { return };
    let Ok(mut document) = Document::reopen(&files, &file) else { return };
    assert_eq!(document.edited(&files).unwrap().bytes, bytes);
    let middle = file.text.floor_char_boundary(file.text.len() / 2);
    document.insert(&[(middle, "added".into())]);
    assert_eq!(document.source().text, [&file.text[..middle], "added", &file.text[middle..]].concat());
    assert!(document.edited(&files).is_ok());
}

pub const SHARDS: Target =
    Target { name: "shards", input: Input::Text(shards), seeds: || as_seeds([shards_without_summaries()]) };

fn documents(text: &str) -> impl Iterator<Item = Value> {
    serde_json::Deserializer::from_str(text).into_iter().map_while(Result::ok)
}

/// Nothing reads the summaries, so a change to one would be a wasted run.
fn shards_without_summaries() -> String {
    let stored = text_of("tests/stored/1/shards.json");
    documents(&stored).map(|document| format!("{}\n", document["shard"])).collect()
}

/// Each is given its checksum. Whatever merges can be reported.
fn shards(text: &str) {
    let sealed = |shard: Value| {
        let mut document = serde_json::json!({ "sgs_shard": 1, "shard": shard });
        document.sort_all_objects();
        document["checksum"] = format!("{:08x}", crc32fast::hash(document.to_string().as_bytes())).into();
        document.to_string()
    };
    let mut merger = Merger::default();
    let added = merger.add(&own_file("json", &documents(text).map(sealed).collect::<String>()));
    let Ok((plan, sums)) = added.and_then(|()| merger.finish()) else { return };
    let report = Report::new(&plan, &sums);
    assert!(!report.csv(Lang::Zh).is_empty());
    let page = Layout::new(&report, Lang::En).html();
    assert!(!page.contains("<marquee"), "a name stays text");
}
