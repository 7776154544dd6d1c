//! The explanations: those in `explanations`, whose README gives their form, and one for each wording rule.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Lang, text};
use sgs_text_lint::{RULES, Rule};

const FILES: [&str; 8] = [
    include_str!("../explanations/syntax.txt"),
    include_str!("../explanations/definitions.txt"),
    include_str!("../explanations/code.txt"),
    include_str!("../explanations/running.txt"),
    include_str!("../explanations/games.txt"),
    include_str!("../explanations/text.txt"),
    include_str!("../explanations/files.txt"),
    include_str!("../explanations/commands.txt"),
];

/// The file of an example that names none.
const USUAL_FILE: &str = "mine.sgs";

/// What one kind of diagnostic means.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Explanation {
    pub code: &'static str,
    pub explanation: String,
    /// Its last command gives the diagnostic. Null, as `right` is, for a fault in sgs itself.
    pub wrong: Option<Example>,
    pub right: Option<Example>,
}

/// Files in an empty folder, and what is typed there.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Example {
    pub files: Vec<ExampleFile>,
    pub commands: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ExampleFile {
    pub path: String,
    /// `\xNN` stands for a byte that cannot be shown.
    pub text: String,
}

/// Each code, with the rest of its entry.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().flat_map(|file| file.split("\n## ").skip(1)).filter_map(|entry| entry.split_once('\n'))
}

/// In order.
pub fn codes() -> Vec<&'static str> {
    let mut codes: Vec<&str> = entries().map(|(code, _)| code).chain(RULES.iter().map(|rule| rule.code)).collect();
    codes.sort_unstable();
    codes
}

pub fn explain(codes: &[&'static str], lang: Lang) -> Vec<Explanation> {
    let entries: Vec<_> = entries().collect();
    let explain = |&code: &&'static str| match entries.iter().find(|(other, _)| *other == code) {
        Some((_, entry)) => Some(written(code, entry, lang)),
        None => sgs_text_lint::rule_named(code).map(|rule| of_rule(rule, lang)),
    };
    codes.iter().filter_map(explain).collect()
}

fn written(code: &'static str, entry: &str, lang: Lang) -> Explanation {
    let mut parts = entry.splitn(3, '\n');
    let [en, zh, examples] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let examples = examples.split_once("\n= zh\n").map_or(examples, |(en, zh)| lang.pick(en, zh));
    let example = |left_out: char| {
        let lines = examples.trim_end().lines().filter(|line| !line.starts_with(left_out));
        (!examples.trim().is_empty()).then(|| Example::of(lines.map(|line| line.get(2..).unwrap_or_default()), code))
    };
    Explanation { code, explanation: lang.pick(en, zh).into(), wrong: example('+'), right: example('-') }
}

fn of_rule(rule: &'static Rule, lang: Lang) -> Explanation {
    let (id, mut statement) = (rule.id, rule.statement());
    if let Some(first) = statement.en.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let weight = match &id[..1] {
        "E" => text!("A text that breaks it is wrong, or can be read in two ways.", "违反它的描述有错误或有歧义。"),
        "S" => text!(
            "House styles differ here, and `--dialect` chooses one.",
            "各种风格对此写法不同，可用 `--dialect` 选择。"
        ),
        _ => {
            text!("Players will understand, but printed cards are not worded so.", "玩家看得懂，但正式的牌面不这样写。")
        }
    };
    let explanation = text!(
        "{statement}. This is wording rule {id}. {weight} To switch it off, write `allow {id}` in the skill, \
         `allow = [\"{id}\"]` under `[text]` in pack.toml, or `--allow {id}` after `sgs text lint`.",
        "{statement}。这是措辞规则 {id}，{weight}要关闭它，可以在技能里写 `allow {id}`，\
         在 pack.toml 的 `[text]` 下写 `allow = [\"{id}\"]`，或给 `sgs text lint` 加上 `--allow {id}`。";
        statement, weight
    );
    let example = |text: &str| {
        Example::of(["@ mine.txt", &format!("远谋：{text}"), "$ sgs text lint mine.txt"].into_iter(), rule.code)
    };
    let (wrong, right) = rule.example().map(|(wrong, right)| (example(wrong), example(right))).unzip();
    Explanation { code: rule.code, explanation: explanation.get(lang).into(), wrong, right }
}

impl Example {
    fn of<'a>(lines: impl Iterator<Item = &'a str>, code: &str) -> Self {
        let mut example = Self::default();
        for line in lines {
            match (line.split_at_checked(2), example.files.last_mut()) {
                (Some(("$ ", command)), _) => example.commands.push(command.into()),
                (Some(("@ ", path)), _) => example.files.push(ExampleFile { path: path.into(), text: String::new() }),
                (_, Some(file)) => file.text.extend([line, "\n"]),
                (_, None) => example.files.push(ExampleFile { path: USUAL_FILE.into(), text: format!("{line}\n") }),
            }
        }
        if example.commands.is_empty() {
            let command = if code.starts_with("run::") || code.starts_with("test::") { "test" } else { "check" };
            let is_lone = example.files.iter().all(|file| file.path == USUAL_FILE);
            example.commands.push(format!("sgs {command} {}", if is_lone { USUAL_FILE } else { "." }));
        }
        example
    }
}
