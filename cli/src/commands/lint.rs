//! `sgs text lint`: the wording of card text, in packs and in the files of other tools.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sgs_diagnostic::{Diagnostic, FileId, Severity, SourceFile, Span, counted, text};
use sgs_project::files::{self, Document, has_extension};
use sgs_project::{Project, folders};
use sgs_text_lint::{Columns, Dialect, FileKind, Known};
use sgs_text_rules::{Findings, Style, allowed_rule, known_to, lint_texts};

use crate::console::Console;
use crate::disk::{self, DISK};
use crate::failure::{Failure, Outcome, succeed_if};
use crate::language::help;

/// One repair can uncover another, but never a long chain of them.
const MAX_ROUNDS: usize = 12;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(required = true, value_name = "FILE", help = help(
        "Text, Markdown, JSON, CSV, TSV, Lua, JavaScript, TypeScript or .sgs files, pack folders, or folders of scripts",
        "文本、Markdown、JSON、CSV、TSV、Lua、JavaScript、TypeScript 或 .sgs 文件，扩展包文件夹，或存放脚本的文件夹",
    ))]
    pub files: Vec<PathBuf>,
    #[arg(long, help = help("Apply the repairs that cannot change the meaning", "自动修正不会改变含义的问题"))]
    pub fix: bool,
    #[arg(long, value_name = "D", ignore_case = true, help = help(
        "The house style [default: the pack's, or that of the file's engine, or online]",
        "措辞风格 [默认：扩展包的设置，或文件所属引擎的风格，或 online]",
    ))]
    #[arg(value_parser = PossibleValuesParser::new(Dialect::NAMES).try_map(|name| name.parse::<Dialect>()))]
    pub dialect: Option<Dialect>,
    #[arg(long, value_name = "W5,S28", value_delimiter = ',')]
    #[arg(help = help("Rules to switch off, by number or by code", "要关闭的规则，写编号或代码"))]
    pub allow: Vec<String>,
    #[arg(long, value_name = "C", help = help(
        "The column or JSON key that holds the skill's name [default: name or 技能名]",
        "技能名所在的列或 JSON 键 [默认：name 或 技能名]",
    ))]
    pub name_column: Option<String>,
    #[arg(long, value_name = "C", help = help(
        "The column or JSON key that holds the text [default: text or 描述]",
        "描述所在的列或 JSON 键 [默认：text 或 描述]",
    ))]
    pub text_column: Option<String>,
}

/// What was found in one argument. Its spans point into its own files.
struct Linted {
    files: Vec<SourceFile>,
    findings: Findings,
    is_malformed: bool,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let mut style = Style { dialect: options.dialect, allowed: Vec::new() };
    for name in options.allow.iter().flat_map(|names| names.split(['，', '、', ' '])).filter(|name| !name.is_empty())
    {
        style.allowed.extend(allowed_rule(name, None).map_err(Failure::Unusable)?);
    }
    let shipped = LazyCell::new(|| {
        let project = Project::with_shipped(Vec::new(), Default::default());
        Known { complete: false, ..project.program().map(known_to).unwrap_or_default() }
    });
    let (mut files, mut diagnostics) = (Vec::new(), Vec::new());
    let (mut texts, mut fixed, mut fixable, mut is_unreadable) = (0, 0, 0, false);
    for path in &options.files.iter().flat_map(|path| with_scripts(path)).collect::<Vec<_>>() {
        let linted = match kind_of(path) {
            Some(kind) if !DISK.is_folder(path) => loose(path, kind, options, &style, &shipped),
            _ => pack(path, options, &style),
        };
        match linted {
            Ok((linted, repairs)) => {
                (texts, fixed) = (texts + linted.findings.texts, fixed + repairs);
                fixable += linted.findings.fixes.len();
                is_unreadable |= linted.is_malformed;
                diagnostics.extend(linted.findings.diagnostics.into_iter().map(|found| moved(found, files.len())));
                files.extend(linted.files);
            }
            Err(Failure::Unusable(diagnostic)) => {
                is_unreadable = true;
                diagnostics.push(*diagnostic);
            }
            Err(failure) => return Err(failure),
        }
    }
    if texts == 0 && diagnostics.is_empty() {
        diagnostics.push(no_text());
    }
    console.diagnostics(&diagnostics, &files);
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    if !console.json {
        summarise(console, [texts, errors, diagnostics.len() - errors], fixed, fixable);
    }
    if is_unreadable {
        return Err(Failure::Unreadable);
    }
    succeed_if(errors == 0 && (!console.deny_warnings || diagnostics.is_empty()))
}

fn kind_of(path: &Path) -> Option<FileKind> {
    FileKind::of_extension(path.extension()?.to_str()?)
}

/// A folder that has no pack and no `.sgs` stands for the Lua, JavaScript and TypeScript under it.
fn with_scripts(path: &Path) -> Vec<PathBuf> {
    if !DISK.is_folder(path) || folders::manifest_in(DISK, path).is_some() {
        return vec![path.to_path_buf()];
    }
    let mut scripts = files::walk(DISK, path, |_| true).unwrap_or_default();
    scripts.retain(|path| {
        (matches!(kind_of(path), Some(FileKind::Lua | FileKind::Script)) || has_extension(path, "sgs"))
            && DISK.is_file(path)
    });
    if scripts.is_empty() || scripts.iter().any(|file| has_extension(file, "sgs")) {
        vec![path.to_path_buf()]
    } else {
        scripts
    }
}

fn loose(
    path: &Path,
    kind: FileKind,
    options: &Options,
    style: &Style,
    known: &Known,
) -> Result<(Linted, usize), Failure> {
    let columns = Columns { name: options.name_column.clone(), text: options.text_column.clone() };
    let mut file = files::read_text(DISK, path)?;
    let dialect = style.dialect.unwrap_or_else(|| kind.usual_dialect(&file.text));
    repairing(options.fix, |repaired| {
        if let Some(new) = repaired.first() {
            file.clone_from(new);
        }
        let (mut findings, read) = (Findings::default(), sgs_text_lint::read(kind, FileId(0), &file.text, &columns));
        match &read {
            Ok(passages) => {
                findings.texts = passages.len();
                let found = sgs_text_lint::lint(passages, known, dialect);
                findings.extend(found.into_iter().filter(|finding| !style.allowed.contains(&finding.rule.id)));
            }
            Err(malformed) => findings.diagnostics.push((**malformed).clone()),
        }
        Linted { files: vec![file.clone()], findings, is_malformed: read.is_err() }
    })
}

fn pack(path: &Path, options: &Options, style: &Style) -> Result<(Linted, usize), Failure> {
    if DISK.is_file(path) && !has_extension(path, "sgs") && !folders::is_manifest(path) {
        let path = path.display();
        return Err(Failure::unusable(
            "io::file_type",
            text!("{path} is not a kind of file that card text can be read from", "不能从 {path} 这种文件里读取描述"),
            text!(
                "Name a .txt, .md, .json, .csv, .tsv, .lua, .js, .ts or .sgs file. Save a spreadsheet as CSV.",
                "请指定 .txt、.md、.json、.csv、.tsv、.lua、.js、.ts 或 .sgs 文件。电子表格请另存为 CSV。"
            ),
        ));
    }
    let Project { mut sources, mut compilation, focus, .. } = Project::open(DISK, Some(path), Default::default())?;
    repairing(options.fix, |repaired| {
        for file in sources.iter_mut().filter(|pack| pack.selected).flat_map(|pack| &mut pack.files) {
            if let Some(new) = repaired.iter().find(|new| new.path == file.path) {
                file.clone_from(new);
            }
        }
        if !repaired.is_empty() {
            compilation = sgs_compiler::compile(&sources, Default::default());
        }
        let findings = match &compilation.program {
            Some(program) => {
                let focus = program.files.iter().position(|file| Some(&file.path) == focus.as_ref());
                lint_texts(program, style, focus.map(|file| FileId(file as u32)))
            }
            // Without a program there is no telling which cards exist, so the errors that stand in the way are shown.
            None => {
                let errors = compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
                Findings { diagnostics: errors.cloned().collect(), ..Findings::default() }
            }
        };
        Linted { files: compilation.files.clone(), findings, is_malformed: false }
    })
}

/// Lints, and if asked repairs and lints again until nothing changes. `lint` is given the files that have changed.
/// Each file is written once, at the end. Also gives the number of repairs.
fn repairing(fix: bool, mut lint: impl FnMut(&[SourceFile]) -> Linted) -> Result<(Linted, usize), Failure> {
    let (mut linted, mut repairs) = (lint(&[]), 0);
    let mut documents: Vec<Document> = Vec::new();
    for _ in 0..MAX_ROUNDS {
        if !fix || linted.findings.fixes.is_empty() {
            break;
        }
        linted.findings.fixes.sort();
        for fixes in linted.findings.fixes.chunk_by(|(a, _), (b, _)| a.file == b.file) {
            let file = &linted.files[fixes[0].0.file.0 as usize];
            let path = Path::new(&file.path);
            let index = documents.iter().position(|document| document.path == path).unwrap_or(documents.len());
            if index == documents.len() {
                documents.push(Document::reopen(DISK, file)?);
            }
            repairs += documents[index].replace(fixes);
        }
        linted = lint(&documents.iter().map(Document::source).collect::<Vec<_>>());
    }
    disk::write_all(&documents.iter().map(|document| document.edited(DISK)).collect::<Result<Vec<_>, _>>()?)?;
    Ok((linted, repairs))
}

/// For when its files come after `by` others.
fn moved(mut diagnostic: Diagnostic, by: usize) -> Diagnostic {
    let spans = diagnostic.span.iter_mut().chain(diagnostic.related.iter_mut().map(|(span, _)| span));
    spans.for_each(|span: &mut Span| span.file.0 += by as u32);
    diagnostic
}

/// Silence would read as approval.
fn no_text() -> Diagnostic {
    let help = text!(
        "Texts are read from lines of Chinese, a `text` or `描述` column or key, `[\":skill\"]` in Lua, and `skill_info` in JavaScript.",
        "能读取的是：成行的中文、名为 `text` 或 `描述` 的列或键、Lua 里的 `[\":技能\"]`，以及 JavaScript 里的 `技能_info`。"
    );
    let error = Diagnostic::error("input::no_text", None, text!("no card text was found", "没有找到任何描述"), help);
    Diagnostic { severity: Severity::Warning, ..error }
}

fn summarise(console: &Console, [texts, errors, warnings]: [usize; 3], fixed: usize, fixable: usize) {
    let [texts, errors, warnings, repairs] = [
        (texts, "text", "条描述"),
        (errors, "error", "个错误"),
        (warnings, "warning", "个警告"),
        (fixed, "repair", "处"),
    ]
    .map(counted);
    if fixed > 0 {
        console.say(&text!("made {repairs}", "已修正 {repairs}"; repairs));
    }
    console.say(&text!("checked {texts}: {errors}, {warnings}", "检查了 {texts}：{errors}，{warnings}"; texts, errors, warnings));
    if fixable > 0 {
        console.say(&text!("`--fix` can repair {fixable} of them", "其中 {fixable} 处可以用 `--fix` 修正"));
    }
}
