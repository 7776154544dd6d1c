//! One person at the table: show, ask, read, and let the bots play.

use std::io::{self, IsTerminal};
use std::path::Path;

use sgs_diagnostic::{Fallible, Locator, Text, text};
use sgs_project::files::decode;
use sgs_runtime::ids::{Id, Seat};
use sgs_runtime::{Prompt, Status};
use sgs_table::Session;
use sgs_table::choices::{self, Choice};
use sgs_table::cutting::CutRequest;
use sgs_table::texts::Texts;
use sgs_text_rules::TextRules;

use super::saving::{Saves, unused_name};
use super::screen::{self, Screen};
use super::typed::{self, Typed};
use crate::console::{Console, read_line};
use crate::disk::{self, DISK};
use crate::failure::{Outcome, succeed_if};

/// After an undo, this much of the log is shown again.
const RECAP_LINES: usize = 6;
/// In bytes.
const MAX_LINE: usize = 1 << 16;

struct GameLoop<'a> {
    session: Session,
    seat: Seat,
    text_rules: &'a TextRules<'a>,
    saves: Saves,
    console: &'a Console,
    /// How much of the log has been printed.
    told: usize,
    choices: Vec<Choice>,
    /// Whether the player, being dead, has asked to see the rest.
    is_watching: bool,
}

pub fn play<'a>(session: Session, text_rules: &'a TextRules<'a>, saves: Saves, console: &'a Console) -> Outcome {
    let seat = session.people()[0];
    let mut game_loop =
        GameLoop { session, seat, text_rules, saves, console, told: 0, choices: Vec::new(), is_watching: false };
    game_loop.welcome();
    game_loop.go_on();
    while !console.is_closed() && game_loop.obey(ask(console)) {}
    game_loop.saves.say_farewell(console);
    succeed_if(!matches!(game_loop.session.game().status(), Status::Failed(_)))
}

/// The end of the input is a way to quit.
fn ask(console: &Console) -> Typed {
    console.print("> ");
    let Some(bytes) = read_line(MAX_LINE) else {
        console.print("\n");
        return Typed::Quit;
    };
    let line = decode(&bytes).ok().filter(|_| bytes.len() <= MAX_LINE).map_or_else(|| "…".into(), |(line, _)| line);
    // A terminal has echoed it already.
    if !io::stdin().is_terminal() {
        console.print(&format!("{}\n", line.trim()));
    }
    Typed::parse(&line)
}

impl GameLoop<'_> {
    fn welcome(&self) {
        let (replay, program) = (self.session.replay(), self.text_rules.program());
        let (mode, seed, number) = (&program.modes[replay.setup.mode], replay.seed_in_words(), self.seat.0 + 1);
        self.screen().entries(&[self.screen().texts.skill(mode.skill)], 0);
        self.console.say(&text!(
            "Seed {seed}. You are in seat {number}. Type a number to answer, or ? for help.",
            "种子 {seed}。你在 {number} 号位。输入编号作答，输入 ? 查看帮助。"
        ));
    }

    /// False to stop.
    fn obey(&mut self, typed: Typed) -> bool {
        match typed {
            Typed::Quit => return false,
            Typed::Enter if self.is_paused() => {
                self.is_watching = true;
                self.go_on();
            }
            Typed::Enter | Typed::Table => self.show(true),
            Typed::Answers(words) => self.answer(&words),
            Typed::Undo => self.undo(),
            Typed::Help => {
                let row = |(keys, what): (&str, Text)| vec![format!("  {keys}"), what.get(self.console.lang).into()];
                self.console.table(&typed::help().map(row));
            }
            Typed::About(name) => self.about(&name),
            Typed::Log => {
                self.told = 0;
                self.tell_news();
            }
            Typed::Hint => {
                match self.session.hint().and_then(|hint| self.choices.iter().find(|choice| choice.answer == hint)) {
                    Some(Choice { number, label, .. }) => {
                        self.console.say(&text!("A bot would answer {number}: {label}", "机器人会选 {number}：{label}"))
                    }
                    None => self.say_nothing_is_asked(),
                }
            }
            Typed::Save(path) => {
                let path = path.unwrap_or_else(|| unused_name("saved", "sgsr"));
                let path = if path.extension().is_none() { path.with_extension("sgsr") } else { path };
                let saved = self.saves.keep_copy(&path, &self.session);
                self.report(saved.map(|said| self.console.say(&said)));
            }
            Typed::Cut(path) => {
                let path = path.unwrap_or_else(|| unused_name("cut", "sgs"));
                let path = if path.extension().is_none() { path.with_extension("sgs") } else { path };
                self.report(self.cut(&path));
            }
        }
        true
    }

    /// Later words count only while the same act goes on, so that they cannot answer a question not yet seen.
    fn answer(&mut self, words: &[String]) {
        if self.session.question().is_none() {
            return self.say_nothing_is_asked();
        }
        let mut taken = 0;
        while let Some(choice) = words.get(taken).and_then(|word| choices::find(&self.choices, word))
            && self.session.answer(choice.answer).is_ok()
        {
            taken += 1;
            let has_news = self.session.game().log(self.seat).len() > self.told;
            let Some(question) = self.session.question().filter(|question| question.continuing && !has_news) else {
                self.choices.clear();
                break;
            };
            self.choices = choices::number(self.session.game().names(), question, &self.choices);
        }
        match words.get(taken) {
            Some(word) if !self.choices.is_empty() => {
                let numbers =
                    Text::build(|lang| lang.join(self.choices.iter().map(|choice| choice.number.to_string())));
                self.console.say(&text!(
                    "`{word}` is not one of the answers. Type one of {numbers}, or ? for help.",
                    "`{word}` 不是可选的回答。请输入 {numbers} 之一，或输入 ? 查看帮助。";
                    numbers
                ));
            }
            Some(_) => {
                let rest = words[taken..].join(" ");
                self.console.say(&text!("`{rest}` was not needed.", "`{rest}` 没有用上。"));
            }
            None => {}
        }
        if taken > 0 {
            self.go_on();
        }
    }

    fn undo(&mut self) {
        if !self.session.undo(self.session.last_act()) {
            return self.console.say(&text!("There is nothing to undo.", "没有可以撤销的操作。"));
        }
        self.console.say(&text!("Undone. Back to:", "已撤销，回到："));
        self.told = self.session.game().log(self.seat).len().saturating_sub(RECAP_LINES);
        (self.choices, self.is_watching) = (Vec::new(), false);
        self.go_on();
    }

    fn about(&self, name: &str) {
        let screen = self.screen();
        let entries = screen.texts.about(&screen.view, name);
        screen.entries(&entries, 0);
        if entries.is_empty() {
            let meant = sgs_dsl::closest(name, screen.texts.known_names());
            let meant =
                meant.map(|meant| text!(" Did you mean `{meant}`?", "你是不是想看 `{meant}`？")).unwrap_or_default();
            self.console
                .say(&text!("Nothing here is called `{name}`.{meant}", "这里没有叫 `{name}` 的东西。{meant}"; meant));
        }
    }

    /// Lets the bots play until there is something to ask, or the player dies.
    fn go_on(&mut self) {
        let (is_same_act, answers) = (!self.choices.is_empty(), self.session.replay().answers.len());
        // An answer is on disk before its effects are shown, and before the bots, who may be slow, start to think.
        let mut saved = self.save();
        self.tell_news();
        while !self.is_paused() && !self.console.is_closed() && self.session.let_bot_answer() {
            self.tell_news();
        }
        if self.session.replay().answers.len() > answers {
            saved = self.save();
        }
        self.report(saved);
        let (names, question) = (self.session.game().names(), self.session.question());
        self.choices = question.map(|question| choices::number(names, question, &self.choices)).unwrap_or_default();
        // Before anything is on the table, a draft has no use for it.
        let is_bare = self.session.game().turns() == 0
            && question.is_some_and(|question| matches!(question.prompt, Prompt::Pick(_)));
        let is_drafting =
            is_bare && self.screen().view.players.iter().all(|player| player.memories.is_empty() && player.alive);
        self.show(!is_same_act && !is_drafting);
    }

    fn save(&mut self) -> Fallible<()> {
        self.saves.autosave(&self.session, self.console)
    }

    fn cut(&self, output: &Path) -> Fallible<()> {
        let replay = self.session.replay();
        let request = CutRequest { question: replay.answers.len() + 1, output, from_seed: false, replay: None };
        let (scenario, file) = request.carry_out(DISK, self.session.stage(), replay, self.console.lang)?;
        disk::write_all(&[file]).map(|()| self.console.say(&scenario.summary()))
    }

    fn tell_news(&mut self) {
        let game = self.session.game();
        screen::log(self.console, &game.log(self.seat)[self.told..], game.names().seat(self.seat));
        self.told = game.log(self.seat).len();
    }

    fn show(&self, with_table: bool) {
        let (mut screen, game) = (self.screen(), self.session.game());
        if self.is_over() {
            game.seats().for_each(|seat| screen.view.players[seat.index()].role = game.sitter(seat).role);
        }
        if with_table {
            screen.table();
        }
        let state = match (game.status(), self.session.question()) {
            (_, Some(question)) => return screen.question(question, &self.choices),
            (Status::Playing, None) => text!(
                "You are dead. Press Enter to watch on, u to undo, or q to quit.",
                "你已阵亡。按回车继续观战，u 悔棋，q 退出。"
            ),
            (Status::Over(outcome), _) => {
                let verdict = match outcome.side {
                    None => text!("It is a draw.", "平局。"),
                    Some(_) if outcome.winners.has(self.seat) => text!("You win!", "你赢了！"),
                    Some(_) => text!("You lose.", "你输了。"),
                };
                text!("{verdict} Type q to quit, or u to undo.", "{verdict}输入 q 退出，u 悔棋。"; verdict)
            }
            (Status::Failed(error), _) => {
                self.console.print_diagnostic(&error.diagnostic, &Locator::new(&game.program().files));
                text!(
                    "The game cannot go on. Type c to cut a scenario, u to undo, or q to quit.",
                    "对局无法继续。输入 c 截取成测试，u 悔棋，q 退出。"
                )
            }
        };
        self.console.print("\n");
        self.console.say(&state);
    }

    fn screen(&self) -> Screen<'_> {
        let game = self.session.game();
        Screen {
            console: self.console,
            texts: Texts { names: game.names(), text_rules: self.text_rules },
            view: game.view(self.seat),
        }
    }

    fn is_over(&self) -> bool {
        self.session.game().question().is_none()
    }

    /// The rest of the game would scroll the cause of death out of sight.
    fn is_paused(&self) -> bool {
        let is_waiting_for_bot = !self.is_over() && self.session.question().is_none();
        is_waiting_for_bot && !self.is_watching && self.session.living_people() == 0
    }

    fn say_nothing_is_asked(&self) {
        self.console.say(&text!("Nothing is being asked. Type ? for help.", "现在没有要回答的问题。输入 ? 查看帮助。"));
    }

    /// A command that fails does not end the game.
    fn report(&self, outcome: Fallible<()>) {
        if let Err(diagnostic) = outcome {
            self.console.print_diagnostic(&diagnostic, &Locator::new(&[]));
        }
    }
}
