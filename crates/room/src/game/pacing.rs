//! Who is waited for, and for how long, so that no pause tells of a secret.
//!
//! The game is discreet: it stops for a seat wherever the others could not rule out a choice. Its questions are gathered
//! into [waits](Wait), and the table is told only when a wait begins. So the number of questions, and whether any had a
//! choice, never shows. A bot answers at a set time after its wait began, whatever it holds.
//!
//! A hidden general's skill could be open at nearly any moment, so it gets no wait. Its player settles beforehand whether
//! it is invoked.

use std::collections::BTreeMap;
use std::sync::Arc;

use sgs_diagnostic::{Fallible, Text, text};
use sgs_runtime::ids::{Id, Seat, SkillId};
use sgs_runtime::{Answer, Asking, CardView, Game, ONLOOKER, Question};
use sgs_table::Stage;

use super::asks::Shown;
use super::play::{Log, Play, step};
use super::waits::{self, Kind, Wait};
use super::{ahead, sights};
use crate::messages::{HiddenUse, Notice, Preferences, Waiting};
use crate::records::{Early, GameRecord, Moves};
use crate::{Time, limits};

/// The longest that the table waits for someone whom it may not know of.
const SECRET_TIME: Time = 20_000;
/// Bots that do not pause stop for breath after this many waits.
const WAITS_AT_A_STRETCH: usize = 25;

pub struct HostedGame {
    pub record: GameRecord,
    play: Play,
    sitters: Vec<Sitter>,
    wait: Option<Wait>,
    early: Vec<Early>,
    common_prompt: Option<String>,
    onlookers_view: String,
    discard_pile: Vec<CardView>,
    /// When something will happen though nobody acts.
    alarm: Option<Time>,
    has_moved: bool,
    unstored_preferences: Vec<(u8, Preferences)>,
    marks: BTreeMap<u32, usize>,
}

#[derive(Default)]
struct Sitter {
    is_person: bool,
    is_away: bool,
    preferences: Preferences,
    /// How often they have changed those.
    changes: usize,
    takings_back: usize,
    /// The occasion whose windows they decline.
    skipped: Option<u32>,
    shown: Option<Shown>,
    latest_ask: u64,
    latest_taken: Option<u64>,
    view: String,
}

#[derive(PartialEq)]
pub enum Answered {
    /// Now, or when the same answer came before.
    Taken,
    Late,
    NotOffered,
}

impl Sitter {
    fn is_present(&self) -> bool {
        self.is_person && !self.is_away
    }

    fn declines(&self, kind: &Kind) -> bool {
        matches!(kind, Kind::Window(window) if self.preferences.declines_windows || self.skipped == Some(window.occasion))
    }
}

impl HostedGame {
    /// From its start, and through these moves.
    pub fn open(stage: Arc<Stage>, mut record: GameRecord, moves: Moves, now: Time) -> Fallible<Self> {
        let people = (0..).map(Seat).zip(&record.players).filter(|(_, player)| player.is_some());
        let mut play = Play::start(stage, &record, people.map(|(seat, _)| seat).chain([ONLOOKER]).collect())?;
        if !play.follow(&moves) && !record.over {
            let reason = text!("This sgs does not play the game as it began.", "sgs 已经更新，这一局无法照原样继续。");
            (record.over, record.stopped) = (true, Some(reason.into()));
        }
        // Starting from the time keeps an answer to an earlier game, or an earlier host, from being taken for a new one.
        let sitter =
            |player: &Option<u32>| Sitter { is_person: player.is_some(), latest_ask: now << 10, ..Sitter::default() };
        let mut game = Self {
            sitters: record.players.iter().map(sitter).collect(),
            record,
            play,
            wait: None,
            early: moves.early,
            common_prompt: moves.common_prompt,
            onlookers_view: String::new(),
            discard_pile: Vec::new(),
            alarm: None,
            has_moved: false,
            unstored_preferences: Vec::new(),
            marks: BTreeMap::new(),
        };
        for (seat, preferences) in moves.preferences {
            game.sitters.get_mut(usize::from(seat)).into_iter().for_each(|it| it.preferences = preferences.clone());
        }
        if game.record.over {
            game.finish();
        } else {
            game.advance(now);
        }
        Ok(game)
    }

    /// Plays on as far as it can without anyone's answer.
    pub fn advance(&mut self, now: Time) {
        if self.record.over {
            return;
        }
        let mut begun = 0;
        self.alarm = loop {
            let Some(question) = self.play.game().question().cloned() else { return self.finish() };
            if let Some(position) = self.settled_beforehand(&question) {
                self.give(position);
                continue;
            }
            if !self.is_within_wait(&question) {
                self.begin_wait(&question, now);
                begun += 1;
                if begun == WAITS_AT_A_STRETCH {
                    break Some(now);
                }
            }
            match self.answer_at_hand(&question, now) {
                Ok(position) => self.give(position),
                Err(alarm) => break Some(alarm),
            }
        };
        let newly_asked = self.show_questions(now);
        self.look(|seat| begun > 0 || newly_asked.contains(&seat));
        self.play.rest();
    }

    /// Ends the game where it is.
    pub fn finish(&mut self) {
        (self.record.over, self.wait, self.alarm) = (true, None, None);
        self.play.end_act();
        for sitter in &mut self.sitters {
            (sitter.shown, sitter.is_away) = (None, false);
        }
        self.look(|_| true);
        self.play.rest();
    }

    fn give(&mut self, position: usize) {
        self.play.give(position);
        self.has_moved = true;
    }

    /// The answer about a hidden general's skills, unless its player wants to be asked.
    fn settled_beforehand(&mut self, question: &Question) -> Option<usize> {
        let (game, sitter) = (self.play.game(), &self.sitters[question.seat.index()]);
        let Asking::ForHiddenSkills(skills) = game.asking() else { return None };
        if !sitter.is_present() {
            return Some(self.play.bots_choice());
        }
        let listed = game.view(question.seat).players.swap_remove(question.seat.index()).hidden_skills;
        let wishes = &sitter.preferences.hidden_skills;
        // A skill that another one lends is not listed, and goes with the rest.
        let wish = |skill: SkillId| match listed.contains(&skill) {
            true => wishes.get(game.names().skill(skill)).copied(),
            false => wishes.values().copied().max(),
        };
        let wished = |wanted| skills.iter().find(|(_, skill)| wish(*skill) == Some(wanted)).map(|(answer, _)| *answer);
        match (wished(HiddenUse::Always), wished(HiddenUse::Ask)) {
            (None, Some(_)) => None,
            (answer, _) => Some(position_of(question, answer.unwrap_or(Answer::Pass))),
        }
    }

    fn public_lines(&self) -> usize {
        self.play.log(ONLOOKER).map_or(0, |log| log.length)
    }

    fn is_within_wait(&self, question: &Question) -> bool {
        let game = self.play.game();
        self.wait.as_ref().is_some_and(|wait| {
            wait.public.0 == self.public_lines()
                && wait.public.1 == game.view(ONLOOKER)
                && wait.takes_in(game, question, self.common_prompt.as_deref())
        })
    }

    fn begin_wait(&mut self, question: &Question, now: Time) {
        let (game, settings, lines) = (self.play.game(), &self.record.settings, self.public_lines());
        let (kind, seats) = waits::needed(game, question, self.common_prompt.as_deref());
        let has_news = self.wait.as_ref().is_none_or(|wait| wait.public.0 != lines);
        let pause = if has_news { Time::from(settings.pace_milliseconds) } else { 0 };
        let length = match kind {
            Kind::Seat | Kind::Together(_) => settings.answer_time(),
            Kind::Window(_) => Time::from(settings.window_seconds) * 1000,
            Kind::Night(_) if !waits::masked(game).any(|seat| self.sitters[seat.index()].is_present()) => pause,
            Kind::Night(_) | Kind::HiddenSkill => settings.answer_time().min(SECRET_TIME),
        };
        if let Kind::Together(prompt) = &kind {
            self.common_prompt = Some(prompt.clone());
        }
        if self.wait.as_ref().is_some_and(|wait| wait.kind != kind || kind == Kind::Seat) {
            self.early.clear();
            self.sitters.iter_mut().for_each(|sitter| sitter.shown = None);
        }
        let (public, ready, deadline) = ((lines, game.view(ONLOOKER)), now + pause, now + length);
        self.wait = Some(Wait { kind, seats, public, opened: now, ready, deadline, last: None, shown: Vec::new() });
        self.play.end_act();
        // So that the time which the store takes is there whether or not anyone had a choice.
        self.has_moved = true;
    }

    /// The position of the answer to give now, or else when to look again.
    fn answer_at_hand(&mut self, question: &Question, now: Time) -> Result<usize, Time> {
        let (seat, given) = (question.seat, self.take_early(question.seat));
        let Some(wait) = &mut self.wait else { return Err(now) };
        let (sitter, is_late) = (&mut self.sitters[seat.index()], now >= wait.deadline);
        let position = match (given, &wait.kind) {
            (Some(position), _) => position,
            (None, kind) if (!sitter.is_present() || sitter.declines(kind)) && now < wait.ready => {
                return Err(wait.ready);
            }
            (None, _) if !sitter.is_present() => self.play.bots_choice(),
            (None, Kind::Seat) if wait.last == Some(seat) && !self.play.game().has_choice() => 0,
            (None, kind) if !is_late && !sitter.declines(kind) => return Err(wait.deadline),
            (None, Kind::Window(_) | Kind::HiddenSkill) => position_of(question, Answer::Pass),
            // Everyone sees who is away.
            (None, Kind::Night(_)) => self.play.bots_choice(),
            (None, Kind::Seat | Kind::Together(_)) => {
                sitter.is_away = true;
                self.play.bots_choice()
            }
        };
        if given.is_none() {
            sitter.shown = None;
        }
        let before = wait.last.replace(seat);
        if matches!(wait.kind, Kind::Night(_)) && !is_late && !stays_within(wait, self.play.game(), position) {
            let offered = self.play.game().stored_answers();
            self.early.insert(0, Early { seat: seat.0, offered, chosen: position });
            wait.last = before;
            return Err(wait.deadline);
        }
        if given.is_some() && wait.kind == Kind::Seat && !question.continuing {
            self.play.begin_act();
        }
        Ok(position)
    }

    fn take_early(&mut self, seat: Seat) -> Option<usize> {
        let early = self.early.remove(self.early.iter().position(|early| early.seat == seat.0)?);
        if early.offered != self.play.game().stored_answers() {
            self.early.retain(|early| early.seat != seat.0);
            return None;
        }
        Some(early.chosen)
    }

    /// Gives the seats that have a new one.
    fn show_questions(&mut self, now: Time) -> Vec<Seat> {
        let (game, Some(wait)) = (self.play.game(), &mut self.wait) else { return Vec::new() };
        let is_asked = |sitter: &Sitter| sitter.is_present() && !sitter.declines(&wait.kind);
        let has_people = wait.seats.iter().any(|seat| is_asked(&self.sitters[seat.index()]));
        let copies = match &wait.kind {
            Kind::Window(window) if has_people => ahead::in_window(game, *window),
            Kind::Together(prompt) if has_people => ahead::together(game, prompt, &self.early),
            _ => Vec::new(),
        };
        let mut newly_asked = Vec::new();
        for (seat, sitter) in (0..).map(Seat).zip(&mut self.sitters) {
            let has_answered = !matches!(wait.kind, Kind::Together(_)) && self.early.iter().any(|it| it.seat == seat.0);
            let mut games = copies.iter().chain([game].into_iter().filter(|_| copies.is_empty()));
            let theirs = games.find(|game| ahead::asked(game) == Some(seat));
            let Some(theirs) = theirs.filter(|_| is_asked(sitter) && !has_answered) else {
                sitter.shown = None;
                continue;
            };
            if sitter.shown.as_ref().is_some_and(|shown| shown.offered == theirs.stored_answers()) {
                continue;
            }
            sitter.latest_ask += 1;
            let may_take_back = wait.kind == Kind::Seat && sitter.takings_back < limits::TAKINGS_BACK;
            let can_cancel = may_take_back && self.play.can_take_back();
            sitter.shown = Shown::of(sitter.latest_ask, theirs, game.names(), may_take_back, can_cancel);
            newly_asked.push(seat);
            // One whose question had to wait for another's answer gets their own time.
            if matches!(wait.kind, Kind::Together(_)) && !wait.shown.contains(&seat) {
                (wait.opened, wait.deadline) = (now, now + self.record.settings.answer_time());
                wait.shown.push(seat);
            }
        }
        newly_asked
    }

    /// Renews these viewers' views.
    fn look(&mut self, is_due: impl Fn(Seat) -> bool) {
        let (game, is_over) = (self.play.game(), self.record.over);
        for (seat, sitter) in (0..).map(Seat).zip(&mut self.sitters) {
            if sitter.is_person && is_due(seat) {
                sitter.view = sights::view(game, seat, is_over);
            }
        }
        if is_due(ONLOOKER) {
            self.onlookers_view = sights::view(game, ONLOOKER, is_over);
            self.discard_pile = game.view(ONLOOKER).discard_pile;
        }
    }

    /// Call [`Self::advance`] afterwards, as after each of the next.
    pub fn answer(&mut self, seat: Seat, ask: u64, chosen: usize) -> Answered {
        let sitter = &mut self.sitters[seat.index()];
        let Some(shown) = sitter.shown.as_ref().filter(|shown| shown.id == ask) else {
            return if sitter.latest_taken == Some(ask) { Answered::Taken } else { Answered::Late };
        };
        if chosen < shown.offered.len() {
            self.early.push(Early { seat: seat.0, offered: shown.offered.clone(), chosen });
        } else if chosen == shown.offered.len() && shown.can_cancel {
            self.play.take_back();
            sitter.takings_back += 1;
        } else {
            return Answered::NotOffered;
        }
        (sitter.shown, sitter.latest_taken, self.has_moved) = (None, Some(ask), true);
        Answered::Taken
    }

    pub fn skip(&mut self, seat: Seat, ask: u64) -> Answered {
        let Some(Wait { kind: Kind::Window(window), .. }) = self.wait else { return Answered::Late };
        // To decline is the last answer of a window.
        let last = self.sitters[seat.index()].shown.as_ref().map_or(0, |shown| shown.offered.len() - 1);
        let is_current = self.sitters[seat.index()].shown.as_ref().is_some_and(|shown| shown.id == ask);
        if is_current {
            self.sitters[seat.index()].skipped = Some(window.occasion);
        }
        self.answer(seat, ask, last)
    }

    pub fn think(&mut self, seat: Seat) {
        let is_asked = self.sitters[seat.index()].shown.is_some();
        if let Some(wait) = self.wait.as_mut().filter(|wait| is_asked && matches!(wait.kind, Kind::Window(_))) {
            wait.deadline = wait.deadline.max(wait.opened + self.record.settings.answer_time());
        }
    }

    /// A name that is no skill's is dropped, so that a browser cannot store what it likes.
    pub fn prefer(&mut self, seat: Seat, mut preferences: Preferences) -> Result<(), Text> {
        let skills = &self.play.game().program().skills;
        preferences.hidden_skills.retain(|name, _| skills.iter().any(|skill| skill.name == *name));
        let (sitter, most) = (&mut self.sitters[seat.index()], limits::CHANGES);
        if sitter.preferences == preferences {
            return Ok(());
        }
        if sitter.changes >= most {
            return Err(text!("That can be changed {most} times in a game.", "每局最多修改 {most} 次。"));
        }
        sitter.changes += 1;
        sitter.preferences = preferences.clone();
        self.unstored_preferences.push((seat.0, preferences));
        self.has_moved = true;
        Ok(())
    }

    pub fn set_away(&mut self, seat: Seat, is_away: bool) {
        self.sitters[seat.index()].is_away = is_away && !self.record.over;
    }

    /// Gives the wait its whole time again, after the room has stood still.
    pub fn restart_wait(&mut self, now: Time) {
        if let Some(wait) = &mut self.wait {
            let later = now.saturating_sub(wait.opened);
            [wait.opened, wait.ready, wait.deadline] =
                [wait.opened, wait.ready, wait.deadline].map(|time| time + later);
        }
    }

    /// What has to be stored, if anything.
    pub fn take_moves(&mut self) -> Option<Moves> {
        std::mem::take(&mut self.has_moved).then_some(())?;
        let preferences = std::mem::take(&mut self.unstored_preferences);
        let (early, common_prompt) = (self.early.clone(), self.common_prompt.clone());
        Some(Moves { early, preferences, common_prompt, ..self.play.take_moves() })
    }

    pub fn alarm(&self) -> Option<Time> {
        self.alarm
    }

    pub fn mark(&mut self, person: u32) {
        self.marks.insert(person, self.play.answers());
    }

    /// How many answers had been given at this person's mark, or else by now.
    pub fn take_mark(&mut self, person: u32) -> usize {
        self.marks.remove(&person).unwrap_or(self.play.answers())
    }

    pub fn seat_of(&self, person: u32) -> Option<Seat> {
        self.record.players.iter().position(|&player| player == Some(person)).map(|index| Seat(index as u8))
    }

    pub fn is_away(&self, seat: Seat) -> bool {
        self.sitters[seat.index()].is_away
    }

    /// A [`Notice::View`].
    pub fn view_of(&self, viewer: Seat) -> &str {
        self.sitters.get(viewer.index()).map_or(&self.onlookers_view, |sitter| &sitter.view)
    }

    pub fn preferences_of(&self, viewer: Seat) -> Option<&Preferences> {
        Some(&self.sitters.get(viewer.index())?.preferences)
    }

    pub fn log_of(&self, viewer: Seat) -> Option<&Log> {
        self.play.log(viewer)
    }

    /// With its id, a [`Notice::Asked`].
    pub fn question_of(&self, viewer: Seat) -> Option<(u64, &str)> {
        let shown = self.sitters.get(viewer.index())?.shown.as_ref()?;
        Some((shown.id, &shown.json))
    }

    /// With its deadline.
    pub fn waiting(&self, now: Time) -> Option<(Time, Waiting)> {
        self.wait.as_ref().map(|wait| (wait.deadline, wait.as_seen(now)))
    }

    /// What one who knows this pile has to be told. `known` is brought up to date.
    pub fn discards_after(&self, known: &mut Vec<u16>) -> Option<Notice> {
        let ids: Vec<u16> = self.discard_pile.iter().map(|card| card.id.0).collect();
        let kept = ids.iter().zip(&*known).take_while(|(id, known)| id == known).count();
        (std::mem::replace(known, ids) != *known).then(|| sights::discards(self.play.game(), &self.discard_pile, kept))
    }

    pub fn ending(&self) -> Option<Notice> {
        self.record.over.then(|| Notice::Ended { result: Box::new(sights::ending(self.play.game())) })
    }
}

fn position_of(question: &Question, answer: Answer) -> usize {
    question.answers.iter().position(|&offered| offered == answer).unwrap_or(0)
}

/// Whether the table would notice nothing if this answer were given. An onlooker's is the last log.
fn stays_within(wait: &Wait, game: &Game, position: usize) -> bool {
    let (mut copy, Some(question)) = (game.clone(), game.question()) else { return false };
    step(&mut copy, question.answers[position]);
    copy.take_logs().last().is_none_or(Vec::is_empty)
        && copy.view(ONLOOKER) == wait.public.1
        && copy.question().is_some_and(|next| wait.takes_in(&copy, next, None))
}
