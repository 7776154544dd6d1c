//! Finding the answers that a scripted act means.

use crate::game::{Answer, Game, Prompt, Question};
use crate::ids::*;
use crate::program::script::{Act, CardPattern, Detail, Verb};
use crate::replay::portable;
use crate::value::{Event, Value};
use crate::vocabulary::records::using;
use crate::vocabulary::{Base, Reason, Record};

/// How many ways to answer what a step leaves out are tried.
const MAX_WAYS: usize = 64;

/// An answer, with the card that it should turn out to be if it is a random pick.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reply {
    pub answer: Answer,
    rigged: Option<CardId>,
    /// The detail that it uses up.
    detail: Option<usize>,
}

impl Reply {
    fn plain(answer: Answer) -> Self {
        Self { answer, rigged: None, detail: None }
    }
}

/// An act that has begun, with the details still to give.
#[derive(Debug, Clone)]
pub(super) struct Following {
    seat: Seat,
    /// Whose cards it is about.
    subject: Seat,
    pub details: Vec<Detail>,
    /// `chooses` gives its details strictly in order. Other acts give each kind in order.
    in_order: bool,
    patient: bool,
    /// Whether a pick of several ends when no detail is for it.
    pub ends_picks: bool,
    since: Event,
}

impl Following {
    pub fn begin(game: &mut Game, act: &Act, opening: Reply) -> Self {
        let (in_order, since) = (matches!(act.verb, Verb::Choose), Event(game.heap.len()));
        let ends_picks = !matches!(act.verb, Verb::Decline(_) | Verb::EndPlay);
        let mut following = Self {
            seat: act.seat,
            subject: game.question.subject,
            details: act.details.clone(),
            in_order,
            patient: act.patient,
            ends_picks,
            since,
        };
        following.give(game, opening);
        following
    }

    pub fn is_complete(&self) -> bool {
        self.details.is_empty()
    }

    /// Answers the current question on the act's behalf, if it belongs to the act.
    pub fn advance(&mut self, game: &mut Game) -> bool {
        self.next_reply(game).map(|reply| self.give(game, reply)).is_some()
    }

    fn next_reply(&mut self, game: &mut Game) -> Option<Reply> {
        let mine = game.question().filter(|question| question.seat == self.seat && is_choice(question)).cloned();
        let reply = match mine {
            Some(question) => next_detail(game, &self.details, self.in_order).or_else(|| {
                let stop =
                    (self.ends_picks && question.continuing && question.offers(Answer::Done)).then_some(Answer::Done);
                stop.or(forced_answer(game).filter(|_| !self.is_complete())).map(Reply::plain)
            }),
            None => {
                self.strike_off_actual_targets(game);
                let decline = game
                    .question()
                    .filter(|question| self.patient && question.offers(Answer::Pass))
                    .map(|_| Answer::Pass);
                decline
                    .or(forced_answer(game))
                    .filter(|_| !self.is_complete() && game.question.prompt != Prompt::Act)
                    .map(Reply::plain)
            }
        };
        if reply.is_none() {
            self.strike_off_actual_targets(game);
        }
        reply
    }

    /// For a lenient step whose details do not fit: takes the first answer instead.
    pub fn make_do(&mut self, game: &mut Game) -> bool {
        let is_mine = |question: &&Question| question.seat == self.seat && is_choice(question) && question.continuing;
        let Some(question) = game.question().filter(is_mine).filter(|_| !self.is_complete()) else { return false };
        let detail = self.details.iter().position(|detail| is_for(game, detail));
        self.give(game, Reply { detail, ..Reply::plain(question.answers[0]) });
        true
    }

    fn give(&mut self, game: &mut Game, reply: Reply) {
        reply.detail.map(|index| self.details.remove(index));
        if let Some(script) = &mut game.script {
            script.rigged = reply.rigged;
        }
        game.answer_for_script(reply.answer);
    }

    /// Some cards have their targets without asking. Naming those is then a check on who they were.
    fn strike_off_actual_targets(&mut self, game: &Game) {
        let heap = &game.heap;
        let own =
            heap.history(Record::Use, self.since).filter(|&used| heap.get(used, using::USER) == self.subject).last();
        let Some(used) = own else { return };
        let asked_for =
            game.kind_of(heap.get(used, using::CARD)).targets.is_some_and(|targets| targets.count.is_some());
        if !asked_for || heap.get(used, using::REPLY).is_some() {
            let is_target = |seat: &Seat| heap.iter(heap.get(used, using::TARGETS)).any(|target| target == *seat);
            self.details.retain(|detail| !matches!(detail, Detail::Seat(seat) if is_target(seat)));
        }
    }
}

/// Whether the whole act can be carried out after this opening answer.
pub(super) fn fits(game: &Game, act: &Act, opening: Reply) -> bool {
    try_out(game, act, opening, &[], |_, _| {}).is_ok()
}

/// The same, however the choices are made that it says nothing of, such as a card to pay with. Gives their answers.
pub(super) fn fits_somehow(game: &Game, act: &Act, opening: Reply) -> Option<Vec<Answer>> {
    let mut ways = vec![Vec::new()];
    for _ in 0..MAX_WAYS {
        let unsaid = ways.pop()?;
        let Err(open) = try_out(game, act, opening, &unsaid, |_, _| {}) else { return Some(unsaid) };
        ways.extend(open.into_iter().rev().map(|answer| [&unsaid[..], &[answer]].concat()));
    }
    None
}

/// Carries the act out on a copy of the game, which is shown before each answer. `unsaid` answers the choices that the
/// act says nothing of. If it stops at one more of those, the error has the answers to that.
pub(super) fn try_out(
    game: &Game,
    act: &Act,
    opening: Reply,
    unsaid: &[Answer],
    mut before: impl FnMut(&Game, Answer),
) -> Result<(), Vec<Answer>> {
    let (mut trial, mut unsaid) = (game.bare_clone(), unsaid.iter().copied().map(Reply::plain));
    before(&trial, opening.answer);
    let mut following = Following::begin(&mut trial, act, opening);
    while !following.is_complete()
        && let Some(reply) = following.next_reply(&mut trial).or_else(|| unsaid.next())
    {
        before(&trial, reply.answer);
        following.give(&mut trial, reply);
    }
    if !following.is_complete() {
        return Err(left_open(&trial, act));
    }
    if trial.question().is_some_and(|question| question.answers == [Answer::Recast]) { Err(Vec::new()) } else { Ok(()) }
}

/// The answers to the present question, if it is part of the act and the act has no detail of its kind and
/// no `done`, which says that nothing more is picked.
fn left_open(game: &Game, act: &Act) -> Vec<Answer> {
    let is_unsaid = |question: &&Question| {
        question.seat == act.seat
            && question.continuing
            && is_choice(question)
            && !matches!(act.verb, Verb::Choose)
            && !act.details.iter().any(|detail| matches!(detail, Detail::Done) || is_for(game, detail))
    };
    let answers = game.question().filter(is_unsaid).into_iter().flat_map(|question| &question.answers);
    answers.copied().filter(|answer| !matches!(answer, Answer::Pass | Answer::Recast)).collect()
}

pub(super) fn is_choice(question: &Question) -> bool {
    matches!(question.prompt, Prompt::Pick(_) | Prompt::Menu(_) | Prompt::Target { .. } | Prompt::Name { .. })
}

/// The answer to a question that leaves no real choice. Blanks are all alike.
pub(super) fn forced_answer(game: &Game) -> Option<Answer> {
    let question = game.question()?;
    let blank = |answer: &Answer| matches!(answer, Answer::Card(id) if game.board.cards[*id].printed.name == NameId(0));
    question.answers.first().copied().filter(|_| question.is_forced() || question.answers.iter().all(blank))
}

/// The answers with which the act could begin now.
pub(super) fn openings(game: &mut Game, act: &Act) -> Vec<Reply> {
    let Some(question) = game.question().filter(|question| question.seat == act.seat).cloned() else {
        return Vec::new();
    };
    let program = game.program;
    let is_use = matches!(question.prompt, Prompt::Act | Prompt::Card { to_use: true, .. });
    let is_play = matches!(question.prompt, Prompt::Card { to_use: false, .. });
    let of_skill = |answer: &Answer, skill| match answer {
        Answer::Skill { clause, .. } | Answer::Convert { clause, .. } => {
            program.clauses[*clause].skill == skill || program.clauses[*clause].borrowed == Some(skill)
        }
        _ => false,
    };
    let mut answers = question.answers.clone();
    match act.verb {
        Verb::Use { .. } if !is_use => answers.clear(),
        Verb::Play { .. } if !is_play => answers.clear(),
        Verb::Use { card, via } | Verb::Play { card, via } => answers.retain(|answer| match (*answer, via) {
            (Answer::Card(id), None) => game.live_face(id).is_ok_and(|face| card.matches(face)),
            (Answer::Convert { name, .. }, Some(skill)) => name == card.name && of_skill(answer, skill),
            _ => false,
        }),
        Verb::Invoke(skill, wanted) => {
            let is_theirs = |answer: &Answer| matches!(answer, Answer::Skill { owner, .. } | Answer::Convert { owner, .. } if *owner == wanted);
            answers.retain(|answer| of_skill(answer, skill) && (wanted.is_none() || is_theirs(answer)));
            answers.sort_by_key(|answer| matches!(answer, Answer::Convert { .. }));
        }
        Verb::Accept if matches!(question.prompt, Prompt::Menu(_)) => {
            answers.retain(|answer| matches!(answer, Answer::Option(_)) && question.offers(Answer::Pass));
        }
        Verb::Accept | Verb::Choose => return Vec::from_iter(next_detail(game, &act.details, true)),
        Verb::Decline(skill) => {
            let about =
                |skill| question.source == Some(skill) || question.answers.iter().any(|answer| of_skill(answer, skill));
            let declinable = question.prompt != Prompt::Act && skill.is_none_or(about);
            answers.retain(|answer| declinable && matches!(answer, Answer::Pass | Answer::Done));
        }
        Verb::EndPlay => answers.retain(|answer| question.prompt == Prompt::Act && *answer == Answer::Pass),
    }
    answers.into_iter().skip(act.nth).take(if act.nth == 0 { usize::MAX } else { 1 }).map(Reply::plain).collect()
}

/// For a step that chooses a card which is not there: any other.
pub(super) fn any_card(game: &Game, act: &Act) -> Option<Reply> {
    let question =
        game.question().filter(|question| (question.seat, question.prompt) == (act.seat, Prompt::Pick(Base::Card)))?;
    let chooses_card = matches!((&act.verb, act.details.first()), (Verb::Choose, Some(Detail::Card(..))));
    chooses_card.then(|| Reply { detail: Some(0), ..Reply::plain(question.answers[0]) })
}

fn next_detail(game: &mut Game, details: &[Detail], in_order: bool) -> Option<Reply> {
    let question = game.question().filter(|question| is_choice(question))?.clone();
    let names =
        |detail: &Detail| in_order && matches!((detail, question.prompt), (Detail::Seat(_), Prompt::Name { .. }));
    let index = details.iter().position(|detail| is_for(game, detail) || names(detail));
    let index = index.filter(|&index| !in_order || index == 0)?;
    let mut reply = meant(game, &question, &details[index])?;
    reply.detail = Some(index);
    question.offers(reply.answer).then_some(reply)
}

/// Whether the detail is of the kind that is being asked for.
fn is_for(game: &Game, detail: &Detail) -> bool {
    match (detail, game.question.prompt) {
        (Detail::Card(..), Prompt::Pick(kind)) => matches!(kind, Base::Card | Base::Name),
        (Detail::Unseen, prompt) => prompt == Prompt::Pick(Base::Card),
        (Detail::Seat(_), prompt) => matches!(prompt, Prompt::Pick(Base::Player) | Prompt::Target { .. }),
        (Detail::Named(_), prompt) => matches!(prompt, Prompt::Pick(Base::Player) | Prompt::Name { .. }),
        (Detail::Word { label, value, .. }, Prompt::Pick(kind)) => {
            value.is_some_and(|(base, _)| base == kind) || answers_called(game, label).next().is_some()
        }
        (Detail::Word { value, .. }, Prompt::Target { .. }) => *value == Some((Base::Reason, Reason::Recast.word())),
        (Detail::Word { .. }, prompt) => matches!(prompt, Prompt::Menu(_)),
        (Detail::Recast, prompt) => matches!(prompt, Prompt::Target { .. }),
        (Detail::Done, _) => game.question.offers(Answer::Done),
        _ => false,
    }
}

fn meant(game: &mut Game, question: &Question, detail: &Detail) -> Option<Reply> {
    let answer = match (detail, question.prompt) {
        (Detail::Card(pattern, _), Prompt::Pick(Base::Name)) => Answer::Value(pattern.name.0.into()),
        (Detail::Card(pattern, nth), _) => {
            let id = *cards_like(game, *pattern).get(*nth)?;
            if !game.can_see(question.seat, id) {
                let card = &game.board.cards[id];
                return Some(Reply {
                    rigged: Some(id),
                    ..Reply::plain(Answer::Unseen { owner: card.owner, zone: card.zone })
                });
            }
            Answer::Card(id)
        }
        (Detail::Unseen, _) => {
            question.answers.iter().copied().find(|answer| matches!(answer, Answer::Unseen { .. }))?
        }
        (Detail::Seat(seat) | Detail::Named(seat), _) => Answer::Seat(*seat),
        (Detail::Recast, _) | (Detail::Word { .. }, Prompt::Target { .. }) => Answer::Recast,
        (Detail::Word { value: Some((base, word)), nth: 0, .. }, Prompt::Pick(kind)) if *base == kind => {
            Answer::Value(*word)
        }
        (Detail::Word { label, nth, .. }, _) => {
            answers_called(game, label).nth(*nth).or_else(|| option_numbered(game, question, label))?
        }
        (Detail::Done, _) => Answer::Done,
    };
    Some(Reply::plain(answer))
}

/// A labelled option also answers to its number. Not where the question would be passed over, since the number may then
/// be meant for a later one.
fn option_numbered(game: &Game, question: &Question, number: &str) -> Option<Answer> {
    // A choice of several can be stopped, though it is no `may`.
    let Prompt::Menu(menu) = question.prompt else { return None };
    let needs_answer = !game.program.menus[menu as usize].optional && question.answers.len() > 1;
    let index = number.parse::<usize>().ok()?.checked_sub(1).filter(|_| needs_answer)?;
    question
        .answers
        .iter()
        .copied()
        .find(|&answer| matches!(answer, Answer::Option(option) if usize::from(option) == index))
}

/// The options and values of the current question that have this name.
pub(super) fn answers_called(game: &Game, label: &str) -> impl Iterator<Item = Answer> {
    game.question.answers.iter().copied().filter(move |&answer| match (answer, game.question.prompt) {
        (Answer::Option(option), Prompt::Menu(menu)) => {
            game.program.menus[menu as usize].labels[usize::from(option)] == label
        }
        (Answer::Value(word), Prompt::Pick(kind)) => portable::value(game, kind, word) == label,
        _ => false,
    })
}

/// The cards behind the answers to the current pick, seen or not.
pub(super) fn candidates(game: &Game) -> Vec<CardId> {
    game.script.as_ref().map(|script| script.candidates.clone()).unwrap_or_default()
}

pub(super) fn cards_like(game: &mut Game, pattern: CardPattern) -> Vec<CardId> {
    candidates(game).into_iter().filter(|&id| looks_like(game, id, pattern)).collect()
}

/// As printed, or as the rules see it now.
pub(super) fn looks_like(game: &mut Game, id: CardId, pattern: CardPattern) -> bool {
    pattern.matches(game.board.cards[id].printed) || game.live_face(id).is_ok_and(|face| pattern.matches(face))
}
