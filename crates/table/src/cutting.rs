//! Cutting a game into a file with a scenario that reaches one of its questions.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, Lang, Refusal, SourceFile, Text, counted, refusal, text};
use sgs_project::files::{folder_of, require_ending, unreadable};
use sgs_project::test_files::{Destination, Draft};
use sgs_project::{FileToWrite, Files, Project, test_folders};
use sgs_runtime::ids::{Id, ModeId};
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::program::script::{Probe, Scenario, Start};
use sgs_runtime::replay::Replay;
use sgs_runtime::scenario::{self, Cut, Remarks, Standing, Wording};
use sgs_runtime::{Game, Rules, Status};

use crate::stage::{Stage, unplayable};

/// A scenario cut from a saved game.
#[derive(Debug, Serialize, JsonSchema)]
pub struct CutScenario {
    file: String,
    /// The name of its test.
    pub test: String,
    /// What to type to run it.
    command: String,
    question: usize,
    /// Whether it starts at the shuffle, and not from a snapshot of the table.
    from_seed: bool,
    steps: usize,
}

impl CutScenario {
    pub fn summary(&self) -> Text {
        let Self { file, command, .. } = self;
        let start = if self.from_seed {
            text!("the shuffle", "洗牌")
        } else {
            text!("a snapshot of the table", "牌桌的快照")
        };
        let count = counted((self.steps, "step", "步"));
        text!(
            "wrote {file}: {count} from {start}\nTo run it: {command}",
            "已写入 {file}：从{start}开始，共 {count}\n运行方法：{command}"; count, start
        )
    }
}

pub struct CutRequest<'a> {
    /// Counted from 1.
    pub question: usize,
    pub output: &'a Path,
    pub from_seed: bool,
    /// A file that holds the packs as they were played with.
    pub replay: Option<&'a Path>,
}

impl CutRequest<'_> {
    pub fn carry_out(
        &self,
        files: &dyn Files,
        stage: &Stage,
        replay: &Replay,
        lang: Lang,
    ) -> Fallible<(CutScenario, FileToWrite)> {
        self.check(files, replay)?;
        let project = stage.project();
        let cut = Cut::new(stage.program(), replay, self.question - 1).ok_or_else(unplayable)?;
        let destination = Destination::of(files, folder_of(self.output), project, lang)?;
        let standing = Standing::of(&cut.game);
        // Today's packs come before the copy in the replay, so that the test follows their changes.
        let mut homes: Vec<Vec<PathBuf>> = vec![own_paths(project)];
        homes.extend(self.replay.filter(|_| destination.root.is_none()).map(|replay| vec![replay.to_path_buf()]));
        let forms = || cut.short.iter().filter(|_| !self.from_seed).chain([&cut.whole]);
        let confirmed =
            homes.iter().flat_map(|tested| forms().map(move |form| (form, tested))).find_map(|(form, tested)| {
                let (test, draft) = self.compose(&cut.game, form, &destination, tested);
                destination
                    .confirms(&draft, |program, test| standing.is_reached_by(program, test))
                    .then_some((form, test, draft))
            });
        let (form, test, draft) = confirmed.ok_or_else(|| self.unreachable(replay.setup.rules))?;
        let (from_seed, steps) = (form.start == Start::Shuffle, form.steps.len() - usize::from(form.asked.is_some()));
        let (command, to_write) = (draft.command(), draft.to_write()?);
        Ok((CutScenario { file: draft.file.path, test, command, question: self.question, from_seed, steps }, to_write))
    }

    fn check(&self, files: &dyn Files, replay: &Replay) -> Fallible<()> {
        require_ending(self.output, &["sgs"], &text!("source file", "源文件"))?;
        let (path, question, last) = (self.output.display(), self.question, replay.answers.len() + 1);
        let (code, message, help) = if !(1..=last).contains(&question) {
            (
                "usage::question",
                text!("this game has no question {question}", "这局游戏没有第 {question} 个问题"),
                text!(
                    "Give a number from 1 to {last}, which is its end. `sgs replay --questions` lists them.",
                    "请写 1 到 {last}（即末尾）之间的数。可用 `sgs replay --questions` 查看。"
                ),
            )
        } else if files.is_taken(self.output) {
            (
                "usage::output",
                text!("{path} is already there", "{path} 已经存在"),
                text!("Choose another name, or delete it first.", "请换一个名字，或先删除它。"),
            )
        } else {
            // A missing folder would otherwise be taken for a game that cannot be reached from there.
            let folder = Path::new(".").join(folder_of(self.output));
            return files.kind(&folder).map(drop).map_err(|error| unreadable(&folder, &error));
        };
        Err(refusal(code, message, help))
    }

    /// The name of the test, and its file.
    fn compose(&self, game: &Game, form: &Scenario, destination: &Destination, tested: &[PathBuf]) -> (String, Draft) {
        let (program, number) = (game.program(), self.question);
        let seats: Vec<String> = form.seats.iter().map(|seat| seat.name.clone()).collect();
        let (name, mut comment) = match (game.question(), game.status()) {
            (Some(question), _) => (
                text!("question {number} of a saved game", "录像里的第 {number} 个问题"),
                Wording { game, seats: &seats }.describe(question),
            ),
            (None, Status::Failed(error)) => {
                (text!("the error in a saved game", "录像里的错误"), error.diagnostic.message.clone())
            }
            (None, _) => (text!("the end of a saved game", "录像的结局"), Text::default()),
        };
        if destination.keywords == Lang::Zh && game.question().is_some() {
            comment.zh = sgs_dsl::in_chinese(&comment.zh, "test");
        }
        if form.mode == ModeId(0) {
            comment = text!(
                "{comment}\nThe mode cannot be joined part-way, so its rules do not apply here.",
                "{comment}\n这个模式不能从中途开始，所以这里不适用它的规则。"; comment
            );
        }
        let name = name.get(destination.lang).to_string();
        let packs = form.packs.clone().map(|packs| Vec::from_iter(BTreeSet::from_iter(packs)));
        // Once an error is mended the table will be another, so there the test asks only that the game goes on.
        let probe = matches!(game.status(), Status::Failed(_)).then(Probe::default);
        let expected = if probe.is_some() { Vec::new() } else { expectations(game, &seats) };
        let remarks = Remarks { seats: sitters(game, form), expected, ..Remarks::default() };
        let test = scenario::source(program, &Scenario { name: name.clone(), packs, probe, ..form.clone() }, &remarks);
        (name, destination.draft(self.output, tested, &comment, &test))
    }

    fn unreachable(&self, rules: Rules) -> Refusal {
        let (path, question) = (self.output.display(), self.question);
        let mut help = text!(
            "They differ from those that the game was played with. Save the game, and cut it with `sgs replay` to a file outside any pack.",
            "它们与这局游戏所用的不同。请保存对局，再用 `sgs replay` 截取到任何扩展包之外的文件里。"
        );
        if rules == Rules::FirstRelease {
            help = text!(
                "{help}\nOr the game went by a ruling that has since been corrected, and a test is run by today's rules. Try an earlier or a later question.",
                "{help}\n也可能是这局游戏用到了后来已修正的裁定，而测试按现在的规则运行。可以试试更早或更晚的问题。"; help
            );
        }
        refusal(
            "replay::cut",
            text!(
                "the packs that {path} would see do not lead to question {question}",
                "用 {path} 所能看到的扩展包，到不了第 {question} 个问题"
            ),
            help,
        )
    }
}

/// The author's packs and loose files. Those that came out of a saved game or a bundle are nowhere on disk.
fn own_paths(project: &Project) -> Vec<PathBuf> {
    let own = project.sources.iter().filter(|pack| pack.selected && project.in_files);
    let paths = |pack: &PackSource| match &pack.manifest {
        Some(manifest) => {
            let root = Path::new(&manifest.path).parent().filter(|root| !root.as_os_str().is_empty());
            vec![root.unwrap_or(Path::new(".")).into()]
        }
        None => {
            let defines = |file: &&SourceFile| !test_folders::without_tests(file).text.trim().is_empty();
            pack.files.iter().filter(defines).map(|file| PathBuf::from(&file.path)).collect()
        }
    };
    own.flat_map(paths).collect()
}

/// A test that starts at the shuffle does not otherwise say who is who.
fn sitters(game: &Game, form: &Scenario) -> Vec<String> {
    let describe = |seat| {
        let (program, sitter) = (game.program(), game.sitter(seat));
        let generals = sitter.generals().map(|id| &program.generals[id].key);
        generals.chain(sitter.role.map(|id| &program.symbols[id].name)).cloned().collect::<Vec<_>>().join(" ")
    };
    game.seats().filter(|_| form.start == Start::Shuffle).map(describe).collect()
}

fn expectations(game: &Game, seats: &[String]) -> Vec<String> {
    let players: Vec<_> = game.seats().map(|seat| game.view(seat).players.swap_remove(seat.index())).collect();
    let row =
        |what: &str, values: Vec<String>| format!("[{}].map({what}) == [{}]", seats.join(", "), values.join(", "));
    vec![
        row("hp", players.iter().map(|player| player.hp.to_string()).collect()),
        row("hand.count", players.iter().map(|player| player.hand_size.to_string()).collect()),
    ]
}
