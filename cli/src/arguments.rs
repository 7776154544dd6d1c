//! The commands, and which code runs each.

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    build, check, completions, diff, disasm, draft, explain, fmt, fuzz, host, lint, list, lsp, merge, new, play,
    render, replay, schema, serve, show, sim, studio, test, text_gen, trace,
};
use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::{Common, Source};
use crate::language::help;

#[derive(Debug, Parser)]
#[command(name = "sgs", bin_name = "sgs", version, term_width = 0)]
#[command(about = help(
    "Write, test and playtest generals, cards and modes for Sanguosha (三国杀)",
    "编写、测试和试玩三国杀的武将、卡牌与模式",
))]
#[command(after_help = help("To start a pack of your own: sgs new my-pack", "新建自己的扩展包：sgs new 我的扩展包"))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten, next_help_heading = help("For every command", "通用选项"))]
    pub common: Common,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    #[command(about = help("Start a pack with one general and its test", "新建扩展包，内含一名武将和它的测试"))]
    New(new::Options),
    #[command(about = help("Edit, try and play a pack in a browser", "在浏览器里编辑、试玩扩展包"))]
    Studio(studio::Options),
    #[command(about = help("Write skills from their card text", "根据描述起草技能的代码"))]
    Draft(draft::Options),
    #[command(about = help(
        "Check syntax, names, types, tags and wording, and text against behaviour",
        "检查语法、名字、类型、标签和措辞，并核对描述与代码",
    ))]
    Check(check::Options),
    #[command(about = help("Run the scenarios and compare their snapshots", "运行测试，并与快照比较"))]
    Test(test::Options),
    #[command(about = help("Show how one scenario resolves", "显示一个测试的结算过程"))]
    Trace(trace::Options),
    #[command(about = help("Explain a diagnostic, with a wrong and a right example", "解释一种提示，并给出错误和正确的示例"))]
    Explain(explain::Options),
    #[command(about = help("Lay source out, and convert its keywords", "整理代码的排版，或转换中英文关键字"))]
    Fmt(fmt::Options),
    #[command(about = help("List what the packs define", "列出扩展包里的内容"))]
    List(list::Options),
    #[command(about = help("Describe a general, skill, card or mode", "查看一名武将、一个技能、一种牌或一个模式"))]
    Show(show::Options),
    #[command(subcommand, about = help("Work with card text", "检查或生成技能描述"))]
    Text(TextCommand),
    #[command(about = help("Draw cards, print sheets and a gallery", "绘制牌面、打印页和预览网页"))]
    Render(render::Options),
    #[command(about = help("Play games in bulk", "批量模拟对局"))]
    Sim(sim::Options),
    #[command(about = help("Add up the shards of one run of `sim`", "汇总同一次 `sim` 的各个分片"))]
    Merge(merge::Options),
    #[command(about = help("Hunt for loops and broken interactions", "搜寻死循环和出错的技能组合"))]
    Fuzz(fuzz::Options),
    #[command(about = help("Say what a new version of a pack changes for players", "比较扩展包的两个版本，列出对玩家有影响的改动"))]
    Diff(diff::Options),
    #[command(about = help("Play against bots in the terminal", "在终端里与机器人对战"))]
    Play(play::Options),
    #[command(about = help("Open a table that friends join in their browsers", "开一张牌桌，朋友用浏览器加入"))]
    Host(host::Options),
    #[command(about = help("Show a saved game, or cut a scenario from it", "查看对局录像，或从中截取一个测试"))]
    Replay(replay::Options),
    #[command(about = help("Let a program take seats, over JSON lines", "让别的程序通过逐行 JSON 入座对局"))]
    Serve(serve::Options),
    #[command(about = help("Compile to a bundle", "编译成一个打包文件"))]
    Build(build::Options),
    #[command(about = help("Print the bytecode beside its source", "对照源代码显示字节码"))]
    Disasm(Source),
    #[command(about = help("Answer an editor, as a language server", "作为语言服务器供编辑器使用"))]
    Lsp(lsp::Options),
    #[command(about = help("Print the JSON Schema of the manifest or of an output", "输出清单或某种输出的 JSON Schema"))]
    Schema(schema::Options),
    #[command(about = help("Print a script that lets a shell complete commands", "输出让 shell 自动补全命令的脚本"))]
    Completions(completions::Options),
}

#[derive(Debug, Subcommand)]
pub enum TextCommand {
    #[command(about = help(
        "Check the wording of card text, in a pack or in the files of another tool",
        "检查描述的措辞，可以是扩展包，也可以是别的工具的文件",
    ))]
    Lint(lint::Options),
    #[command(about = help(
        "Write card text from behaviour: in Chinese, or in English with `--lang en`",
        "根据代码生成描述：默认是中文，加 `--lang en` 则是英文",
    ))]
    Gen(Source),
}

impl Command {
    pub fn run(&self, console: &Console) -> Outcome {
        match self {
            Self::New(options) => new::run(options, console),
            Self::Studio(options) => studio::run(options, console),
            Self::Draft(options) => draft::run(options, console),
            Self::Check(options) => check::run(options, console),
            Self::Test(options) => test::run(options, console),
            Self::Trace(options) => trace::run(options, console),
            Self::Explain(options) => explain::run(options, console),
            Self::Fmt(options) => fmt::run(options, console),
            Self::List(options) => list::run(options, console),
            Self::Show(options) => show::run(options, console),
            Self::Render(options) => render::run(options, console),
            Self::Sim(options) => sim::run(options, console),
            Self::Merge(options) => merge::run(options, console),
            Self::Fuzz(options) => fuzz::run(options, console),
            Self::Diff(options) => diff::run(options, console),
            Self::Play(options) => play::run(options, console),
            Self::Host(options) => host::run(options, console),
            Self::Replay(options) => replay::run(options, console),
            Self::Serve(options) => serve::run(options, console),
            Self::Build(options) => build::run(options, console),
            Self::Disasm(options) => disasm::run(options, console),
            Self::Lsp(options) => lsp::run(options, console),
            Self::Schema(options) => schema::run(options, console),
            Self::Text(TextCommand::Lint(options)) => lint::run(options, console),
            Self::Text(TextCommand::Gen(source)) => text_gen::run(source, console),
            Self::Completions(options) => completions::run(options, Arguments::command(), console),
        }
    }
}
