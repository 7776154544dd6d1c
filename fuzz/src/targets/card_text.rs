//! Card text: finding it in other people's files, linting it, reading it by the grammar, and drafting from it.

use std::path::Path;
use std::sync::LazyLock;

use sgs_diagnostic::{Diagnostic, FileId, Lang, SourceFile, Span};
use sgs_project::drafting::{self, Manuscript, Request, on_one_line};
use sgs_project::files::{self, Document, MemoryFiles};
use sgs_project::packs;
use sgs_runtime::program::bundle::PackSource;
use sgs_text_lint::{Columns, Dialect, FileKind, Known, Reading};
use sgs_text_rules::{TextRules, Wanted, known_to};

use super::fixtures::{STAGE, STANDARD, as_seeds, card_texts, own_file, text_of};
use super::laws::{are_sound, span_lies_in};
use super::{Input, Target};

/// The first line is a file's ending. `@` stands for a text.
const LAYOUTS: [&str; 11] = [
    "txt\n文士 魏 3体力 男\n称号：书生\n【急智】：@\n技能二：守拙（锁定技）：@\n",
    "txt\n武将：文士\n势力：群\n体力：3/4\n性别：女\n\n急智\n@\n\n★守拙：@\n注：<b>@</b>&nbsp;%d",
    "md\n# 文士 吴 4血\n\n- **急智**：@\n\n| 技能名 | 描述 |\n|---|:-:|\n| 守拙 | @ |\n\n```\n@\n```\n> [注](a.md) <!-- @ -->",
    "json\n[{\"name\": \"急智\", \"text\": \"@\\n\\u4f60\"}, {\"武将\": \"文士\", \"技能\": {\"守拙\": \"@\"}, \"hp\": 3}]",
    "csv\n武将,势力,体力,技能名,描述\n文士,魏,3,急智,\"@\"\"\n\"\n,,,守拙,@\r\n",
    "tsv\nname\ttext\n急智\t@\n守拙\t“@”\n",
    "lua\nFk:loadTranslationTable{\n  [\"jizhi\"] = \"急智\", -- 注\n  [\":jizhi\"] = \"@\" ..\n  '<br>\\228\\189\\160\\u{4f60}\\z ',\n}",
    "lua\n--[==[ 注 ]==]\nsgs.LoadTranslationTable{ [\":a\"] = [[@]], [\"#a\"] = \"%from @\" .. x .. \"\\x41。\" }",
    "js\ntranslate: { jizhi: \"急智\", jizhi_info: '@' + \"\\u4f60\\\n\", /* 注 */ b_info: `@${get.poptip(\"a\")}。` }",
    "js\nlib.translate[\"a_info\"] = \"@\"; // 注\nlet r = /[\"/]/g, n = a / 2; dynamicTranslate: { a(p) { return p ? \"@\" : `\\u{4f60}`; } }",
    "txt\n@",
];

fn laid_out() -> Vec<Vec<u8>> {
    let examples = text_of("crates/text-lint/src/rules/examples.txt");
    let faulty = examples.lines().filter_map(|line| line.split(' ').nth(1)).map(String::from);
    let texts = faulty.chain(card_texts().into_iter().step_by(8));
    as_seeds(texts.zip(LAYOUTS.iter().cycle()).map(|(text, layout)| layout.replace('@', &text)))
}

/// The files that hold it, its path, and what kind it is.
fn as_file(input: &str) -> Option<(MemoryFiles, String, FileKind)> {
    let (ending, text) = input.split_once('\n')?;
    let (kind, path, mut files) = (FileKind::of_extension(ending)?, own_file(ending, "").path, MemoryFiles::default());
    files.insert(&path, text);
    Some((files, path, kind))
}

pub const READERS: Target = Target { name: "readers", input: Input::Text(read_and_repair), seeds: laid_out };

/// Repairs do not undo one another or add words without end, and leave a file that can be read and has as many texts.
fn read_and_repair(input: &str) {
    static KNOWN: LazyLock<Known> = LazyLock::new(|| Known { complete: false, ..known_to(STAGE.program()) });
    const ROUNDS: usize = 12;
    let Some((files, path, kind)) = as_file(input) else { return };
    let Ok(file) = files::read_text(&files, Path::new(&path)) else { return };
    let Ok(mut document) = Document::reopen(&files, &file) else { return };
    let (mut texts, mut earlier) = (None, Vec::new());
    for _ in 0..ROUNDS {
        let source = [document.source()];
        assert!(!earlier.contains(&source[0].text), "repairs go round in a circle: {earlier:?}");
        earlier.push(source[0].text.clone());
        let Some(reading) = read(kind, &source) else { return assert_eq!(texts, None, "a repair broke the file") };
        // What looked like card text may cease to, once it is repaired. It is then listed as not read.
        let found = reading.passages.len() + reading.unread.len();
        assert!(found >= texts.unwrap_or(0), "a repair lost a text: {}", source[0].text);
        texts = Some(reading.passages.len());
        let dialect = reading.dialect.unwrap_or(Dialect::Online);
        let findings = sgs_text_lint::lint(&reading.passages, &KNOWN, dialect);
        are_sound(findings.iter().map(|finding| &finding.diagnostic), &source);
        let mut fixes: Vec<(Span, String)> = findings.into_iter().filter_map(|finding| finding.fix).collect();
        fixes.iter().for_each(|(span, _)| span_lies_in(*span, &source));
        fixes.sort();
        if document.replace(&fixes) == 0 {
            return;
        }
    }
    assert!(document.source().text.len() < file.text.len() + ROUNDS, "repairs go on adding: {earlier:?}");
}

fn read(kind: FileKind, source: &[SourceFile; 1]) -> Option<Reading> {
    let reading = sgs_text_lint::read(kind, FileId(0), &source[0].text, &Columns::default());
    let reading = reading.inspect_err(|error| are_sound([&**error], source)).ok()?;
    reading.passages.iter().for_each(|passage| span_lies_in(passage.span(0..passage.text.len()), source));
    reading.unread.iter().for_each(|&span| span_lies_in(span, source));
    Some(reading)
}

pub const GRAMMAR: Target = Target {
    name: "grammar",
    input: Input::Text(compare),
    seeds: || {
        let own = STAGE.program().skills.iter().filter_map(|skill| Some((&skill.name, skill.text.clone()?)));
        let own: Vec<(&String, String)> = own.collect();
        let others = own.iter().map(|(name, _)| *name).cycle().zip(card_texts());
        as_seeds(own.iter().cloned().chain(others).map(|(name, text)| format!("{name}\n{text}")))
    },
};

/// The first line names the skill whose code the rest is compared with.
fn compare(input: &str) {
    thread_local!(static RULES: TextRules<'static> = TextRules::of(&STAGE.project().compilation).unwrap());
    let Some((name, text)) = input.split_once('\n') else { return };
    let Some((id, _)) = STAGE.program().skills.entries().find(|(_, skill)| skill.name == name) else { return };
    for conflict in RULES.with(|rules| rules.review_text(id, text)).conflicts {
        are_sound(&[Diagnostic { related: Vec::new(), ..conflict }], &[own_file("txt", text)]);
    }
}

pub const DRAFT: Target = Target { name: "draft", input: Input::Text(draft), seeds: || as_seeds(card_texts()) };

/// Every draft is source, and one that is called complete has no hole.
fn draft(input: &str) {
    let text = on_one_line(input);
    if text.is_empty() || text.chars().count() > drafting::MAX_TEXT {
        return;
    }
    let wanted = [Wanted { name: "新技能", text: &text }];
    let draft = sgs_text_rules::draft(std::slice::from_ref(&STANDARD), &wanted, false).remove(0);
    let source = format!("{}\n{}", draft.declarations.join("\n"), draft.skill);
    assert_eq!(sgs_dsl::parse(FileId(0), &source, sgs_dsl::Tests::Keep).diagnostics, [], "{source}");
    let has_hole = sgs_dsl::tokens(&source).any(|token| token.text == "todo");
    assert!(!draft.complete || !has_hole && draft.unread.is_empty(), "{source}");
}

pub const MANUSCRIPT: Target = Target { name: "manuscript", input: Input::Text(manuscript), seeds: laid_out };

/// It is read both as pasted and as a file. One in 32 is also drafted, which compiles a pack.
fn manuscript(input: &str) {
    let Some((files, path, _)) = as_file(input) else { return };
    let Ok(file) = files::read_text(&files, Path::new(&path)) else { return };
    let read =
        [Manuscript::of_pasted(file, &Columns::default()), Manuscript::read_with_owners(&files, Path::new(&path))];
    for unreadable in read.iter().filter_map(|read| read.as_ref().err()) {
        are_sound([&*unreadable.diagnostic], &unreadable.files);
    }
    if let [_, Ok(manuscript)] = &read
        && crc32fast::hash(input.as_bytes()).is_multiple_of(32)
    {
        let drafted = drafting::together(manuscript, &with_only_standard()).expect("what was read can be drafted");
        assert!(sgs_dsl::format(FileId(0), &drafted.source).is_ok(), "{}", drafted.source);
    }
}

/// An empty pack takes the place of each other shipped one.
fn with_only_standard() -> Request {
    let empty = |name: String| PackSource {
        manifest: Some(SourceFile { path: format!("{name}/pack.toml"), text: format!("name = {name:?}") }),
        ..PackSource::default()
    };
    let others = packs::shipped_manifests().into_iter().map(|manifest| manifest.name).filter(|name| name != "standard");
    Request { own: others.map(empty).collect(), keywords: Lang::Zh, lang: Lang::Zh }
}
