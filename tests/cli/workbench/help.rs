//! `--help`, wrong usage and `completions`.

use super::has_chinese;
use crate::Folder;

/// Every command, as it is typed.
pub fn commands(folder: &Folder) -> Vec<String> {
    let (mut commands, mut next) = (vec![String::new()], 0);
    while let Some(command) = commands.get(next).cloned() {
        let help = folder.run(format!("{command} -h").trim()).out;
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
        commands.extend(names.map(|name| format!("{command} {name}").trim().to_string()));
        next += 1;
    }
    commands
}

/// A line that only names a flag is described by the one after it, which is indented further.
fn entries(help: &str) -> Vec<String> {
    help.replace("\n          ", "  ").lines().filter(|line| !line.trim().is_empty()).map(String::from).collect()
}

#[test]
fn no_command_flag_or_value_lacks_help_in_either_language() {
    let folder = Folder::with(&[]);
    let commands = commands(&folder);
    assert!(commands.contains(&"text lint".into()) && commands.len() > 20, "{commands:?}");
    let mut lacking = Vec::new();
    for (command, flag) in commands.iter().flat_map(|command| [(command, "-h"), (command, "--help")]) {
        let help = |locale| folder.run_in(".", locale, format!("{command} {flag}").trim()).out;
        let (en, zh) = (help("C"), help("zh_CN.UTF-8"));
        let is_undescribed =
            |entry: &String| entry.starts_with("  ") && !entry.trim().replace("  [", "").contains("  ");
        lacking.extend(entries(&en).into_iter().filter(|entry| flag == "-h" && is_undescribed(entry)));
        // Prose that both languages share, or that is not Chinese, was not translated. Examples of commands are shared.
        let is_english = |line: &&str| {
            let prose = line.trim().rsplit("  ").next().unwrap().split(" [").next().unwrap();
            let is_name = prose.starts_with(['-', '<', '[']) && !prose.contains(": ");
            !prose.is_empty()
                && !is_name
                && !line.trim().starts_with("sgs ")
                && (!has_chinese(prose) || en.contains(prose))
        };
        let is_clap =
            |line: &&str| ["default", "possible values", "alias"].iter().any(|word| line.contains(&format!("[{word}")));
        lacking.extend(
            zh.lines().filter(|line| is_english(line) || is_clap(line)).map(|line| format!("{command}: {line}")),
        );
    }
    assert!(lacking.is_empty(), "{lacking:#?}");
}

#[test]
fn the_flag_chooses_the_language_of_help_over_the_locale() {
    let folder = Folder::with(&[]);
    assert!(folder.run("--lang zh help test").out.starts_with("运行测试"));
    assert!(folder.run("test --help --lang=zh").out.contains("\n用法： sgs test [选项] [PATH]\n"));
    assert!(folder.run_in(".", "zh_CN.UTF-8", "test --lang en -h").out.starts_with("Run the scenarios"));
    let bare = folder.run_words(".", "zh_CN.UTF-8", &[]);
    assert!(bare.status == 2 && bare.out.is_empty() && bare.err.contains("\n命令：\n  new "), "{}", bare.err);
}

#[test]
fn wrong_usage_is_a_diagnostic_that_leads_to_the_repair() {
    let folder = Folder::with(&[]);
    for (line, en, zh) in [
        (
            "chek",
            "there is no command `chek` Did you mean `check`? See `sgs --help`.",
            "没有 `chek` 这个命令 你是不是想写 `check`？",
        ),
        (
            "test --acept",
            "does not take `--acept` Did you mean `--accept`?",
            "不接受 `--acept` 你是不是想写 `--accept`？",
        ),
        (
            "build",
            "needs `--output <FILE>` See `sgs build --help`.",
            "还需要 `--output <FILE>` 详见 `sgs build --help`。",
        ),
        ("text lint", "See `sgs text lint --help`.", "还需要 `<FILE>...`"),
        (
            "list 武将",
            "cannot be `武将` It can be `generals`, `skills`,",
            "不能是 `武将` 可以写 `generals`、`skills`、",
        ),
        ("test --filter", "`--filter <S>` needs a value", "`--filter <S>` 缺少值"),
        ("test --accept --accept", "`--accept` is given twice", "`--accept` 写了两次"),
        ("sim --games １０", "Write a whole number, in ASCII digits.", "请用半角数字写一个整数。"),
        ("sim --jobs 0", "It can be from 1 to 1024.", "可以写 1 到 1024。"),
        ("check 我的 扩展包", "quotation marks if it has spaces", "不接受 `扩展包` 路径或名字里有空格时"),
        ("test . ——accept", "Type the dashes of a flag as ASCII", "要用英文的减号"),
    ] {
        for (lang, expected) in [("en", en), ("zh", zh)] {
            let output = folder.run(&format!("--format json --lang {lang} {line}"));
            let diagnostic = &serde_json::from_str::<serde_json::Value>(&output.out).unwrap()["diagnostics"][0];
            let said = ["code", "message", "help"].map(|field| diagnostic[field].as_str().unwrap()).join(" ");
            assert!(output.status == 2 && said.starts_with("usage::arguments") && said.contains(expected), "{said}");
        }
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_values_and_codes() {
    let script = r#"
        eval "$(sgs completions bash)"
        try() { COMP_WORDS=(sgs "$@"); COMP_CWORD=$#; _sgs sgs "${!#}" "${COMP_WORDS[$# - 1]}"; echo "${COMPREPLY[*]}"; }
        try chec; try test --wa; try text li; try list gen; try check --lang z; try schema mani; try explain tag::l
    "#;
    assert_eq!(Folder::with(&[]).bash(script).out, "check\n--watch\nlint\ngenerals\nzh\nmanifest\ntag::limit\n");
}

#[test]
fn the_other_shells_get_a_script_in_the_language_of_messages() {
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        let script = Folder::with(&[]).run(&format!("completions {shell} --lang zh")).out;
        assert!(script.contains("每次保存文件后") && !script.contains("Print help"), "{shell}");
    }
}
