//! The READMEs, the tutorials and the other pages that show commands, followed to the letter.
//!
//! A block marked `sgs file=NAME` or `text file=NAME` is added to that file, and one marked `diff file=NAME` is a change
//! to it. In a `console` block each `$` line is run. It must print what follows it, where a line `…` stands for any
//! lines, or else succeed.

#![cfg(unix)]

use std::path::PathBuf;

use crate::Folder;

struct Reader {
    folder: Folder,
    here: PathBuf,
    locale: &'static str,
}

impl Reader {
    fn follow(page: &str, locale: &'static str) {
        let text = std::fs::read_to_string(format!("{}/../{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut reader = Self { folder: Folder::with(&[]), here: ".".into(), locale };
        assert!(text.contains("```console"));
        for block in text.split("```").skip(1).step_by(2) {
            let (mark, body) = block.split_once('\n').unwrap();
            match mark.split_once(" file=") {
                Some(("sgs" | "text", file)) => reader.edit(file, |old| old + body),
                Some(("diff", file)) => reader.edit(file, |old| changed(&old, body)),
                _ if mark == "console" => format!("\n{body}").split("\n$ ").skip(1).for_each(|step| reader.run(step)),
                _ => {}
            }
        }
    }

    fn edit(&self, file: &str, change: impl Fn(String) -> String) {
        let path = self.folder.0.path().join(&self.here).join(file);
        std::fs::write(&path, change(std::fs::read_to_string(&path).unwrap_or_default())).unwrap();
    }

    fn run(&mut self, step: &str) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(folder) = command.strip_prefix("cd ") {
            return self.here.push(folder);
        }
        // Thousands of games would show no more than a few do.
        let command = command.split("  #").next().unwrap().replace("--games 2000", "--games 4");
        let command = if command.starts_with("sgs fuzz") { command + " --games 50" } else { command };
        let (here, locale) = (self.here.display(), self.locale);
        let output = self.folder.bash(&format!("cd {here}; env LC_ALL={locale} {command} 2>&1"));
        let [shown, printed] =
            [shown, &output.out].map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
        let is_right = if shown.is_empty() { output.status == 0 } else { matches(&shown, &printed) };
        assert!(is_right, "$ {command}\n{}", output.out);
    }
}

fn changed(text: &str, diff: &str) -> String {
    let side = |other: char| {
        diff.lines().filter(|line| !line.starts_with(other)).map(|line| &line[1..]).collect::<Vec<_>>().join("\n")
    };
    assert!(text.contains(&side('+')), "{diff}");
    text.replacen(&side('+'), &side('-'), 1)
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["…", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
fn the_english_readme() {
    Reader::follow("README.md", "C");
}

#[test]
fn the_chinese_readme() {
    Reader::follow("README.zh.md", "zh_CN.UTF-8");
}

#[test]
fn the_english_tutorial() {
    Reader::follow("docs/tutorial.md", "C");
}

#[test]
fn the_chinese_tutorial() {
    Reader::follow("docs/zh/tutorial.md", "zh_CN.UTF-8");
}

#[test]
fn the_pages_that_show_what_a_command_prints() {
    for page in ["drafting", "wording", "traces", "packs"] {
        Reader::follow(&format!("docs/{page}.md"), "C");
        Reader::follow(&format!("docs/zh/{page}.md"), "zh_CN.UTF-8");
    }
    Reader::follow("docs/card-text.md", "C");
}
