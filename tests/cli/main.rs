//! The command as it is typed, in a scratch folder.

mod bundles;
mod drafting;
mod editing;
mod exploring;
mod formatting;
mod fuzzing;
mod holes;
mod judging;
mod limits;
mod lint;
mod listing;
mod manual;
mod packs;
mod patterns;
mod playing;
mod render;
mod replaying;
mod saving;
mod simulating;
mod standalone;
mod stored;
mod testing;
mod texts;
mod tracing;
mod variants;
mod why;
mod workbench;
mod zips;

use std::fs;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

const SKILL: &str = r#"general 文士 { kingdom 蜀  hp 3  male  skills 夜读 }

skill 夜读 {
    text "结束阶段，你可以摸两张牌。"
    may at end_phase(self) { draw(self, 2) }
}

test "夜读 draws two" {
    seat 甲: 文士
    seat 乙
    甲 ends play
    甲 invokes 夜读
    expect 甲.hand.count >= 2
}
"#;

struct Folder(TempDir);

struct Output {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.0.path().join(path)).unwrap()
    }

    fn run(&self, line: &str) -> Output {
        self.run_in(".", "C", line)
    }

    fn run_in(&self, folder: &str, locale: &str, line: &str) -> Output {
        self.run_words(folder, locale, &line.split(' ').collect::<Vec<_>>())
    }

    fn run_words(&self, folder: &str, locale: &str, words: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command.current_dir(self.0.path().join(folder)).env_remove("LANGUAGE").env("LC_ALL", locale);
        let output = command.args(words).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn json(&self, line: &str, status: i32) -> Value {
        let output = self.run(&format!("{line} --format json"));
        assert_eq!((output.status, output.err.as_str()), (status, ""), "{line}: {}", output.out);
        serde_json::from_str(&output.out).unwrap()
    }

    /// The only diagnostic of a command that fails.
    fn refusal(&self, line: &str, status: i32) -> Value {
        let mut diagnostics = self.json(line, status)["diagnostics"].as_array().unwrap().clone();
        assert_eq!(diagnostics.len(), 1, "{diagnostics:#?}");
        diagnostics.remove(0)
    }
}

#[test]
fn a_mistake_is_drawn_over_its_source_in_the_language_of_the_locale() {
    let folder = Folder::with(&[("英姿.sgs", "skill 新英姿 { action { gain_skill(self, 无胜) } }\n")]);
    let output = folder.run_in(".", "zh_CN.UTF-8", "check 英姿.sgs");
    let expected = "name::unknown\n\n  × 找不到名字 `无胜`\n   ╭─[英姿.sgs:1:39]\n \
        1 │ skill 新英姿 { action { gain_skill(self, 无胜) } }\n   ·                                          ────\n   \
        ╰────\n  提示：你是不是想写 `武圣`？\n\n运行 `sgs explain name::unknown` 可以查看说明和示例。\n";
    assert_eq!(
        (output.status, output.out.as_str(), output.err.as_str()),
        (1, "检查了 1 个文件：1 个错误，0 个警告\n", expected)
    );
    assert_eq!(
        folder.run_in(".", "zh_CN.UTF-8", "check 英姿.sgs --lang en").out,
        "checked 1 file: 1 error, 0 warnings\n"
    );

    let expected = serde_json::json!({
        "severity": "error", "code": "name::unknown", "message": "there is no value called `无胜`",
        "file": "英姿.sgs", "line": 1, "column": 39, "help": "Did you mean `武圣`?",
    });
    assert_eq!(folder.refusal("check 英姿.sgs", 1), expected);
}

#[test]
fn a_warning_fails_only_when_denied() {
    let folder = Folder::with(&[("a.sgs", "fn 一() -> int {\n    let spare = 2\n    return 1\n}\n")]);
    assert_eq!(folder.refusal("check a.sgs", 0)["severity"], "warning");
    assert_eq!(
        (folder.run("check a.sgs --deny-warnings").status, folder.run("test a.sgs --deny-warnings").status),
        (1, 1)
    );
}

#[test]
fn unusable_input_and_wrong_usage_exit_with_two() {
    let folder = Folder::with(&[("notes.txt", ""), ("empty/notes.txt", "")]);
    folder.write("binary.sgs", [0xFF, 0x00, 0xFF]);
    for (path, code) in [
        ("nowhere.sgs", "io::not_found"),
        ("notes.txt", "io::file_type"),
        ("empty", "io::no_sources"),
        ("binary.sgs", "io::encoding"),
    ] {
        assert_eq!(folder.refusal(&format!("check {path}"), 2)["code"], code);
    }
    assert_eq!((folder.run("chek").status, folder.run("sim --jobs 0").status), (2, 2));
}
