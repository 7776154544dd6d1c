//! Drawing the game as lines that scroll, which works on any terminal and in a pipe. It draws only from a seat's view.

use sgs_diagnostic::{Locator, text};
use sgs_runtime::ids::{Id, Seat};
use sgs_runtime::trace::{Line, Names};
use sgs_runtime::{Answer, CardView, PlayerView, Prompt, Question, View};
use sgs_table::choices::Choice;
use sgs_table::texts::{Entry, Texts};
use unicode_width::UnicodeWidthStr;

use crate::console::{Align, Console, padded, shown_width};

const BOLD: u8 = 1;
const RED: u8 = 31;
const GREEN: u8 = 32;
const YELLOW: u8 = 33;
const CYAN: u8 = 36;
const GREY: u8 = 90;

const USUAL_WIDTH: usize = 80;
/// The text beside a choice starts no further in than this.
const MAX_LABEL: usize = 24;

pub struct Screen<'a> {
    pub console: &'a Console,
    pub texts: Texts<'a>,
    pub view: View,
}

impl Screen<'_> {
    pub fn table(&self) {
        let (names, view, lang) = (self.texts.names, &self.view, self.console.lang);
        let (range, distances) = names.reach(view.seat);
        // HP and distance mean nothing in a draft, or in a mode that has neither turns nor cards.
        let is_battle = names.game.turns() > 0 || view.players.iter().any(|player| player.hand_size > 0);
        self.rule();
        let headings =
            lang.pick(["", "", "role", "HP", "hand", "dist", ""], ["", "", "身份", "体力", "手牌", "距离", ""]);
        let mut rows = vec![headings.map(|heading| self.paint(GREY, heading)).to_vec()];
        let mut players: Vec<_> = view.players.iter().zip((0..).map(Seat)).collect();
        players.sort_by_key(|(player, _)| player.place);
        rows.extend(players.iter().map(|&(player, seat)| self.row(player, seat, distances[seat.index()])));
        if !is_battle {
            rows.iter_mut().for_each(|row| drop(row.drain(3..6)));
        }
        let lines = padded(&rows, |_| Align::Left).into_iter().map(|row| row.join(" "));
        for (line, player) in lines.zip([None].into_iter().chain(players.iter().map(|(player, _)| Some(*player)))) {
            self.flow(&line, shown_width(&line), player.map(|player| self.belongings(player)).unwrap_or_default());
        }
        let me = &view.players[view.seat.index()];
        self.entries(&self.texts.own_skills(me), 0);
        if is_battle && me.alive {
            let label = text!("Your hand (range {range}):", "你的手牌（攻击范围{range}）：");
            let cards = me.hand.iter().map(|card| (0, names.held(&[card.id]))).collect();
            self.flow(&format!("{} ", label.get(lang)), label.get(lang).width() + 1, cards);
        }
        if !view.deck_seen.is_empty() {
            let label = lang.pick("Seen in the deck, from the top: ", "牌堆里可见的牌（从上到下）：");
            self.flow(label, label.width(), view.deck_seen.iter().map(|card| (0, names.face(card.printed))).collect());
        }
    }

    fn rule(&self) {
        let (view, lang) = (&self.view, self.console.lang);
        let (who, deck) = (self.texts.names.seat(view.current), view.deck_size);
        let phase = view.phase.map(|phase| phase.shown(lang));
        let phase = phase.map(|phase| lang.pick(format!(" {who}'s {phase} |"), format!(" {who}的{phase} |")));
        let title = format!("--{} {} {deck} ", phase.unwrap_or_default(), lang.pick("deck", "牌堆"));
        let title = if deck == 0 && view.phase.is_none() { "" } else { &title };
        let rest = "-".repeat(width().min(USUAL_WIDTH).saturating_sub(title.width() + 1));
        self.console.print(&format!("\n{}\n", self.paint(GREY, &format!("{title}{rest}"))));
    }

    fn row(&self, player: &PlayerView, seat: Seat, distance: Option<i32>) -> Vec<String> {
        let (names, view, lang) = (self.texts.names, &self.view, self.console.lang);
        let turn = if seat == view.current && view.phase.is_some() { '*' } else { ' ' };
        let kingdom = player.general.map(|_| format!(" {}", names.symbol(player.kingdom))).unwrap_or_default();
        let you = if seat == view.seat { lang.pick(" (you)", "（你）") } else { "" };
        let name = format!("{}{kingdom}{you}", names.seat(seat));
        let role = player.role.map_or("?", |role| names.symbol(role));
        let number = format!("{turn}{:>2}", seat.index() + 1);
        if !player.alive {
            return [&number, &name, role, "", "", "", ""].map(|cell| self.paint(GREY, cell)).to_vec();
        }
        let health = [RED, RED, YELLOW].get(player.hp.max(0) as usize).filter(|_| player.hp < player.max_hp);
        vec![
            number,
            if seat == view.seat { self.paint(CYAN, &name) } else { name },
            role.into(),
            self.paint(health.copied().unwrap_or(GREEN), &format!("{}/{}", player.hp, player.max_hp)),
            player.hand_size.to_string(),
            distance.map(|distance| distance.to_string()).unwrap_or_default(),
            String::new(),
        ]
    }

    /// Each with its colour, or 0 for none.
    fn belongings(&self, player: &PlayerView) -> Vec<(u8, String)> {
        let (names, lang) = (self.texts.names, self.console.lang);
        if !player.alive {
            return vec![(GREY, lang.pick("dead", "阵亡").into())];
        }
        let name = |card: &CardView| names.name(card.name).to_string() + &names.general_behind(card.general);
        let mut all: Vec<_> = names.own_skills(player).map(|skill| (GREY, names.skill(skill).to_string())).collect();
        all.extend(player.equipment.iter().map(|card| (0, format!("[{}]", name(card)))));
        all.extend(player.judgement.iter().map(|card| (RED, format!("<{}>", name(card)))));
        all.extend(names.conditions(player).into_iter().map(|condition| (YELLOW, condition)));
        let mut piles: Vec<_> = player.piles.iter().map(|(pile, _)| *pile).collect();
        piles.sort();
        piles.dedup();
        for pile in piles {
            let cards: Vec<_> = player.piles.iter().filter(|(other, _)| *other == pile).map(|(_, card)| card).collect();
            all.push((YELLOW, format!("{}×{}", names.symbol(pile), cards.len())));
            all.extend(cards.into_iter().flatten().map(|card| (0, names.face(card.printed))));
        }
        if !player.hand.is_empty() && !std::ptr::eq(player, &self.view.players[self.view.seat.index()]) {
            all.push((YELLOW, lang.pick("in hand:", "手牌：").into()));
            all.extend(player.hand.iter().map(|card| (0, names.held(&[card.id]))));
        }
        all
    }

    pub fn question(&self, question: &Question, choices: &[Choice]) {
        let names = self.texts.names;
        // What is already in view is not printed again.
        let mut read = self.texts.own_skills(&self.view.players[self.view.seat.index()]);
        self.console.print("\n");
        let source = question.source.map(|skill| self.texts.skill(skill)).filter(|entry| !read.contains(entry));
        self.entries(source.filter(|_| !matches!(question.prompt, Prompt::Target { .. })).as_slice(), 0);
        if let Some(span) = names.unexplained_at() {
            self.code(names, span);
        }
        let situation = names.situation().map(|situation| format!("[{situation}] ")).unwrap_or_default();
        self.console.print(&format!("{situation}{}\n", self.paint(BOLD, &names.prompt(question))));
        let widest = choices.iter().filter(|choice| choice.number > 0).map(|choice| choice.label.width());
        let column = widest.filter(|&width| width <= MAX_LABEL).max().unwrap_or(0) + 7;
        for Choice { number, answer, label } in choices {
            let start = format!("{} {}", self.paint(CYAN, &format!("{number:>4}")), self.suited(label));
            let mut entries = self.texts.of_answer(&self.view, question, *answer);
            let is_choosing_to_use = matches!(question.prompt, Prompt::Act) || !self.is_in_hand(*answer);
            entries.retain(|entry| is_choosing_to_use && !read.contains(entry));
            let beside = entries.first().map_or("", |(_, text)| text);
            let gap = " ".repeat(column.saturating_sub(label.width() + 5).max(1));
            self.paragraph(&(start + &gap), label.width() + 5 + gap.len(), column, beside);
            self.entries(entries.get(1..).unwrap_or_default(), column);
            read.extend(entries.into_iter().take(1));
        }
    }

    fn is_in_hand(&self, answer: Answer) -> bool {
        self.view.players[self.view.seat.index()].hand.iter().any(|card| answer == Answer::Card(card.id))
    }

    fn code(&self, names: Names, span: sgs_diagnostic::Span) {
        let Some(at) = Locator::new(&names.game.program().files).locate(span) else { return };
        let (path, number, line) = (&at.file.path, at.position.line, at.line.trim());
        self.console.print(&format!("{}\n", self.paint(GREY, &format!("{path}:{number}: {line}"))));
    }

    pub fn entries(&self, entries: &[Entry], indent: usize) {
        for (name, text) in entries {
            let start = format!("{}{} ", " ".repeat(indent), self.paint(YELLOW, name));
            let used = indent + name.width() + 1;
            self.paragraph(&start, used, used.min(indent + MAX_LABEL), text);
        }
    }

    /// Prints `start`, which is `used` columns wide, and then the text in grey, with later lines indented.
    fn paragraph(&self, start: &str, used: usize, indent: usize, text: &str) {
        let (first, later) = (" ".repeat(used), " ".repeat(indent));
        let room = textwrap::Options::new(width().max(used + MAX_LABEL) - 1);
        let lines = textwrap::wrap(text, room.initial_indent(&first).subsequent_indent(&later));
        let lines: Vec<String> = lines.iter().map(|line| self.paint(GREY, line.trim_start())).collect();
        let whole = format!("{start}{}", lines.join(&format!("\n{later}")));
        self.console.print(&format!("{}\n", whole.trim_end()));
    }

    /// Prints `start`, which is `indent` columns wide, and then as many items to a line as fit.
    fn flow(&self, start: &str, indent: usize, items: Vec<(u8, String)>) {
        let (mut whole, mut used, limit) = (start.to_string(), indent, width());
        let room = limit.saturating_sub(indent + 2).max(MAX_LABEL);
        let parts =
            items.iter().flat_map(|(colour, item)| textwrap::wrap(item, room).into_iter().map(|part| (*colour, part)));
        for (colour, item) in parts {
            if used > indent && used + item.width() + 1 >= limit {
                whole = format!("{}\n{}", whole.trim_end(), " ".repeat(indent));
                used = indent;
            }
            whole += &if colour == 0 { self.suited(&item) } else { self.paint(colour, &item) };
            whole.push(' ');
            used += item.width() + 1;
        }
        self.console.print(&format!("{}\n", whole.trim_end()));
    }

    fn suited(&self, text: &str) -> String {
        suited(self.console, text)
    }

    fn paint(&self, colour: u8, text: &str) -> String {
        if text.is_empty() { String::new() } else { self.console.paint(colour, text) }
    }
}

/// `me` stands out wherever it is named.
pub fn log(console: &Console, lines: &[Line], me: &str) {
    for line in lines {
        let text = line.to_string();
        let painted = match line.text.get(..3) {
            Some("== ") => format!("\n{}", console.paint(BOLD, &text)),
            Some("-- ") => console.paint(GREY, &text),
            _ => text.split(me).map(|part| suited(console, part)).collect::<Vec<_>>().join(&console.paint(CYAN, me)),
        };
        console.print(&format!("{painted}\n"));
    }
}

fn suited(console: &Console, text: &str) -> String {
    ["♥", "♦"].iter().fold(text.to_string(), |text, suit| text.replace(suit, &console.paint(RED, suit)))
}

fn width() -> usize {
    terminal_size::terminal_size_of(std::io::stdout()).map_or(USUAL_WIDTH, |(width, _)| width.0.into()).max(40)
}
