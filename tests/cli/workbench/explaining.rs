//! `explain`. Every example is run as it is printed: the wrong one gives its code and no other, and the right one none.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use sgs_project::Project;
use sgs_runtime::program::{Image, Op, bundle};

use super::has_chinese;
use crate::Folder;
use crate::simulating::interrupting::interrupt;

/// Faults in sgs itself, which no input is known to cause.
const WITHOUT_EXAMPLES: [&str; 3] = ["fmt::changed_meaning", "render::failed", "run::invariant"];

#[derive(PartialEq)]
struct Case {
    code: String,
    is_wrong: bool,
    files: Vec<(String, Vec<u8>)>,
    commands: Vec<String>,
}

fn explanations(lang: &str) -> Vec<Value> {
    Folder::with(&[]).json(&format!("explain --lang {lang}"), 0).as_array().unwrap().clone()
}

fn cases(lang: &str) -> Vec<Case> {
    let text = |value: &Value| value.as_str().unwrap().to_string();
    let case = |entry: &Value, side: &str| {
        let files = entry[side]["files"].as_array()?.iter();
        Some(Case {
            code: text(&entry["code"]),
            is_wrong: side == "wrong",
            files: files.map(|file| (text(&file["path"]), unescaped(&text(&file["text"])))).collect(),
            commands: entry[side]["commands"].as_array()?.iter().map(text).collect(),
        })
    };
    explanations(lang).iter().flat_map(|entry| [case(entry, "wrong"), case(entry, "right")]).flatten().collect()
}

fn unescaped(text: &str) -> Vec<u8> {
    let mut parts = text.split("\\x");
    let first = parts.next().unwrap().bytes();
    let rest =
        parts.flat_map(|part| [u8::from_str_radix(&part[..2], 16).unwrap()].into_iter().chain(part[2..].bytes()));
    first.chain(rest).collect()
}

/// Every diagnostic in a document, wherever the command puts it.
fn diagnostics(document: &Value) -> Vec<&Value> {
    match document {
        Value::Object(fields) if fields.contains_key("severity") && fields["code"].is_string() => vec![document],
        Value::Object(fields) => fields.values().flat_map(diagnostics).collect(),
        Value::Array(items) => items.iter().flat_map(diagnostics).collect(),
        _ => Vec::new(),
    }
}

impl Case {
    /// Whether it is one file that can be given to its command together with others.
    fn is_plain(&self) -> bool {
        let usual = ["sgs check mine.sgs", "sgs test mine.sgs", "sgs text lint mine.txt"];
        self.files.len() == 1
            && self.commands.len() == 1
            && usual.contains(&&*self.commands[0])
            && !self.code.starts_with("io::")
    }

    fn complaint(&self, codes: BTreeSet<&str>, output: impl std::fmt::Display) -> Option<String> {
        let expected: BTreeSet<&str> = self.is_wrong.then_some(&*self.code).into_iter().collect();
        let side = if self.is_wrong { "wrong" } else { "right" };
        (codes != expected).then(|| format!("the {side} example of {} gives {codes:?}:\n{output}", self.code))
    }

    fn run_alone(&self) -> Option<String> {
        let folder = Folder::with(&[]);
        self.files.iter().for_each(|(path, bytes)| folder.write(path, bytes));
        let output = folder.bash(&format!("set -e\n{}\n{}", self.circumstances(&folder), self.commands.join("\n")));
        let all = output.out + &output.err;
        let documents = serde_json::from_str::<Value>(&all).unwrap_or_default();
        let lines: Vec<&str> = all.lines().collect();
        let drawn =
            lines.windows(3).filter(|lines| ["  ×", "  ⚠", "  ☞"].iter().any(|mark| lines[2].starts_with(mark)));
        let replies: Vec<Value> = lines.iter().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let codes = drawn
            .map(|lines| lines[0])
            .chain(replies.iter().filter(|reply| reply["type"] == "error").filter_map(|reply| reply["code"].as_str()))
            .chain(diagnostics(&documents).into_iter().filter_map(|found| found["code"].as_str()));
        // It is said of a finding, and so never comes alone.
        let codes = codes.filter(|code| self.code != "input::not_repaired" || *code != "text::name_quotes");
        let failed = (!self.is_wrong && output.status != 0).then_some("a failure");
        self.complaint(codes.chain(failed).collect(), &all)
    }

    /// What the explanation supposes and its files cannot show. Gives a line for the shell.
    fn circumstances(&self, folder: &Folder) -> &'static str {
        match &*self.code {
            "usage::jobs" => return "ulimit -v 1500000",
            "render::no_font" => {
                folder
                    .write("fonts.conf", format!("<fontconfig><dir>{}</dir></fontconfig>", folder.0.path().display()));
                return "export FONTCONFIG_FILE=$PWD/fonts.conf";
            }
            "shard::interrupted" if self.is_wrong => drop(interrupt(folder, "--shard 1/1 -o stopped.json")),
            "bundle::invalid" => alter(folder, Op::Jump { to: u32::MAX }),
            "run::forged" => alter(folder, Op::Commit { clause: false }),
            "host::listen" | "host::page" | "host::store" => {
                std::mem::forget(std::net::TcpListener::bind("127.0.0.1:7459"));
                // A host that has started is stopped at its first line.
                return r#"sgs() { exec 3< <(exec "$(type -P sgs)" "$@"); read -r _ <&3 && kill $!; }"#;
            }
            _ => {}
        }
        ""
    }
}

/// Writes a bundle in which the example's `expect` starts with another instruction, under a right checksum.
fn alter(folder: &Folder, op: Op) {
    const CHECKSUM: std::ops::Range<usize> = 12..16;
    let project = Project::open(sgs::disk::DISK, Some(&folder.0.path().join("mine.sgs")), Default::default()).unwrap();
    let program = project.program().unwrap();
    let (mut bytes, mut image) = (bundle::encode(&project.sources, program).unwrap(), Image::clone(program));
    bytes.truncate(bytes.len() - postcard::to_stdvec(&image).unwrap().len());
    let file = program.scenarios[0].span.file;
    let functions = program.functions.iter().filter(|function| program.spans[function.start as usize].file == file);
    functions.for_each(|function| image.code[function.start as usize] = op);
    bytes.extend(postcard::to_stdvec(&image).unwrap());
    let checksum = crc32fast::hash(&bytes[CHECKSUM.end..]);
    bytes[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    folder.write("altered.sgsb", bytes);
}

/// Each is a pack of its own in one folder, so that the shipped packs are compiled a few times and not hundreds. One
/// mistake can keep a later stage from running, so those that were reported are taken out until no more are.
fn run_together(cases: &[Case]) -> Vec<String> {
    let shipped = sgs_project::packs::shipped(false);
    let names = shipped.iter().filter_map(sgs_project::packs::manifest_of).map(|manifest| manifest.name);
    let dependencies: String = names.map(|name| format!("{name} = {{}}\n")).collect();
    let (folder, mut texts) = (Folder::with(&[]), [String::new(), String::new()]);
    for (index, case) in cases.iter().enumerate() {
        let (path, bytes) = &case.files[0];
        folder.write(&format!("{index}/{path}"), bytes);
        if path.ends_with(".txt") {
            texts[usize::from(case.is_wrong)] += &format!(" {index}/{path}");
        } else {
            folder.write(&format!("{index}/pack.toml"), format!("name = \"p{index}\"\n[dependencies]\n{dependencies}"));
        }
    }
    let mut found: BTreeMap<usize, Vec<Value>> = BTreeMap::new();
    let mut run = |line: &str| {
        let document: Value = serde_json::from_str(&folder.run(&format!("{line} --format json")).out).unwrap();
        let reported = diagnostics(&document);
        for &diagnostic in &reported {
            let index = diagnostic["file"].as_str().and_then(|file| file.split('/').next()?.parse::<usize>().ok());
            let index = index.unwrap_or_else(|| panic!("{diagnostic}"));
            let is_its_command = !line.starts_with("test") || cases[index].commands[0].starts_with("sgs test");
            assert!(is_its_command, "{diagnostic}");
            let _ = std::fs::remove_dir_all(folder.0.path().join(index.to_string()));
            found.entry(index).or_default().push(diagnostic.clone());
        }
        reported.len()
    };
    // Apart, since the files of one run share their names, and a right example makes what its wrong one lacks.
    for texts in texts.iter().filter(|texts| !texts.is_empty()) {
        run(&format!("text lint{texts}"));
    }
    while run("check .") > 0 {}
    run("test .");
    let complaint = |(index, case): (usize, &Case)| {
        let found = found.get(&index).map_or(&[][..], Vec::as_slice);
        case.complaint(found.iter().filter_map(|found| found["code"].as_str()).collect(), Value::from(found))
    };
    cases.iter().enumerate().filter_map(complaint).collect()
}

#[test]
fn the_examples_that_are_one_file_are_wrong_and_right() {
    for lang in ["en", "zh"] {
        let cases: Vec<Case> = cases(lang).into_iter().filter(Case::is_plain).collect();
        // One command loads only so many packs.
        let complaints: Vec<String> = cases.chunks(200).flat_map(run_together).collect();
        assert!(cases.len() > 180 && complaints.is_empty(), "{lang}: {}", complaints.join("\n\n"));
    }
}

#[test]
fn the_examples_that_are_commands_are_wrong_and_right() {
    let (mut cases, chinese) = (cases("en"), cases("zh"));
    for case in chinese {
        cases.extend(Some(case).filter(|case| !cases.contains(case)));
    }
    cases.retain(|case| !case.is_plain());
    let complaints: Vec<String> = cases.iter().filter_map(Case::run_alone).collect();
    assert!(cases.len() > 80 && complaints.is_empty(), "{}", complaints.join("\n\n"));
}

#[test]
fn each_explanation_has_both_languages_and_both_examples() {
    let mut seen = BTreeSet::new();
    for (en, zh) in explanations("en").iter().zip(explanations("zh")) {
        let [code, english, chinese] =
            [&en["code"], &en["explanation"], &zh["explanation"]].map(|text| text.as_str().unwrap());
        assert!(seen.insert(code.to_string()), "{code} is explained twice");
        assert!(english.ends_with('.') && has_chinese(chinese) && chinese.ends_with('。'), "{code}");
        assert_eq!(en["wrong"] == en["right"], WITHOUT_EXAMPLES.contains(&code), "{code}");
    }
}

#[test]
fn every_code_in_the_source_is_explained() {
    let explained: BTreeSet<String> =
        explanations("en").iter().map(|entry| entry["code"].as_str().unwrap().into()).collect();
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folders = [root.clone(), root.join("crates")].into_iter().flat_map(|folder| folder.read_dir().unwrap());
    let crates = folders.map(|entry| entry.unwrap().path().join("src"));
    let files =
        crates.flat_map(walkdir::WalkDir::new).flatten().filter(|file| file.path().extension() == Some("rs".as_ref()));
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let mut raised = BTreeSet::new();
    for file in files {
        let source = std::fs::read_to_string(file.path()).unwrap();
        let is_code = |part: &&str| part.contains("::") && part.split("::").all(is_word);
        raised.extend(source.split('"').filter(is_code).map(String::from));
    }
    assert!(raised.len() > 100);
    // A group is named only to recognise its codes.
    raised.retain(|code| !explained.iter().any(|other| other == code || other.starts_with(&format!("{code}::"))));
    assert_eq!(raised, BTreeSet::new());
}

#[test]
fn a_reader_of_chinese_gets_chinese_keywords() {
    let opens_in_english =
        |bytes: &[u8]| bytes.split(|&byte| byte == b'\n').any(|line| line.first().is_some_and(u8::is_ascii_lowercase));
    // That example is bytes.
    for case in cases("zh").iter().filter(|case| case.code != "io::encoding") {
        let mut sources = case.files.iter().filter(|(path, _)| path.ends_with(".sgs"));
        assert!(!sources.any(|(_, bytes)| opens_in_english(bytes)), "{}", case.code);
    }
    let said = Folder::with(&[]).run("explain type::optional --lang zh").out;
    assert!(said.contains("`存在`") && !said.contains("exists"), "{said}");
}

#[test]
fn an_explanation_marks_the_lines_that_differ() {
    let expected =
        "name::whose\n\nA property does not say whose it is. It can stand alone only in a pattern or a filter, \
        where it is about the thing being tested. Elsewhere, put the character and a dot before it.

Wrong:

  mine.sgs
    skill 背水 {
  >     may at end_phase(self) if hp == 1 { draw(self, 2) }
    }

    $ sgs check mine.sgs

Right:

  mine.sgs
    skill 背水 {
  >     may at end_phase(self) if self.hp == 1 { draw(self, 2) }
    }

    $ sgs check mine.sgs
";
    assert_eq!(Folder::with(&[]).run("explain name::whose").out, expected);
}

#[test]
fn a_code_is_found_by_its_number_its_ending_or_its_group_and_a_near_miss_is_corrected() {
    let folder = Folder::with(&[]);
    for (typed, code) in [("s31", "text::trigger_opening"), ("whose", "name::whose"), ("Tag：：Limit", "tag::limit")]
    {
        assert!(folder.run(&format!("explain {typed}")).out.starts_with(&format!("{code}\n\n")), "{typed}");
    }
    assert!(folder.run("explain pack").out.starts_with("pack::cycle      Packs depend on each other in a circle\n"));
    assert_eq!(folder.run("explain --lang zh").out.lines().count(), explanations("zh").len());
    for (typed, meant) in
        [("name::unkown", "name::unknown"), ("name:whose", "name::whose"), ("overflw", "run::overflow")]
    {
        assert_eq!(folder.refusal(&format!("explain {typed}"), 2)["help"], format!("Did you mean `{meant}`?"));
    }
    assert_eq!(folder.refusal("explain 为什么", 2)["help"], "`sgs explain` lists them all.");
}

#[test]
fn many_diagnostics_mention_explain_once_for_the_first_error() {
    let folder =
        Folder::with(&[("a.sgs", "fn 一() -> int { let spare = 2; return 1 }\nfn 二() = 三\nfn 四() -> int = true\n")]);
    let said = folder.run("check a.sgs").err;
    assert!(said.starts_with("name::unused") && said.ends_with("run `sgs explain name::unknown`.\n"), "{said}");
    assert_eq!(said.matches("sgs explain").count(), 1);
}
