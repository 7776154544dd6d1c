//! The `search` bot: it plays the likeliest answers out on guesses, with `heuristic` in every seat.
//!
//! Each answer is tried on the same guesses, so that luck cancels. The work is counted in answers played, never in
//! time, so a search gives the same result on any machine.

use sgs_runtime::bot_view::{Bookmark, BotView, Happening};
use sgs_runtime::ids::{GeneralId, Seat};
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Answer, Game, Prompt, Question, Status};

use crate::allegiance::Stance;
use crate::foresight::appraise_hand;
use crate::heuristic::{Heuristic, best};
use crate::knowledge::CardValues;
use crate::{Style, worth};

/// The most answers that are tried.
const BREADTH: usize = 4;
/// How many turns begin in a play-out before it is appraised, beyond one round of the table.
const HORIZON: u32 = 1;
/// A play-out is cut short after this many answers.
const LONGEST: u32 = 400;
/// How many standard errors an answer must be ahead to displace the heuristic's, or behind to be dropped.
const TO_DISPLACE: f32 = 1.0;
const TO_DROP: f32 = 1.5;
/// The guesses that are needed before either.
const FEWEST_GUESSES: f32 = 4.0;

/// Brings what `heuristic` makes of a pair of generals to the scale of their strengths.
const PAIRING: f32 = 60.0;
/// The most that a hand is worth, however many cards it has.
const HOARD: f32 = 10.0;

/// An answer, and how it has done against the heuristic's own.
struct Rival {
    answer: Answer,
    guesses: f32,
    lead: f32,
    squares: f32,
}

impl Rival {
    /// Its mean lead, give or take so many standard errors.
    fn bound(&self, errors: f32) -> f32 {
        let mean = self.lead / self.guesses;
        let variance = (self.squares / self.guesses - mean * mean).max(0.0) / (self.guesses - 1.0).max(1.0);
        mean + errors * variance.sqrt()
    }
}

pub fn answer(bot: &mut Heuristic, view: BotView, question: &Question, budget: u32) -> Answer {
    // It needs a true score for every answer.
    let haste = std::mem::replace(&mut bot.style.haste, false);
    let mut scores = bot.weigh(view, question);
    bot.style.haste = haste;
    if question.prompt == Prompt::Pick(Base::General) {
        for (score, &answer) in scores.iter_mut().zip(&question.answers) {
            *score = if let Answer::Value(word) = answer {
                bot.knowledge.strength(GeneralId::from_word(word)) + PAIRING * bot.pairing(view, question, answer)
            } else {
                f32::MIN
            };
        }
        return bot.commit(view, question.answers[best(&scores)]);
    }
    let (usual, rivals) = candidates(view, question, &scores);
    let chosen = compare(bot, view, usual, rivals, budget);
    bot.commit(view, chosen)
}

/// The heuristic's answer, and the next best that are not the same card over again.
fn candidates(view: BotView, question: &Question, scores: &[f32]) -> (Answer, Vec<Rival>) {
    let mut order: Vec<usize> = (0..scores.len()).filter(|&index| scores[index] > f32::MIN).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let usual = question.answers[best(scores)];
    let name = |answer| if let Answer::Card(id) = answer { view.face(id).map(|face| face.name) } else { None };
    let mut answers = vec![usual];
    for answer in order.into_iter().map(|index| question.answers[index]) {
        let is_new =
            answers.iter().all(|&other| other != answer && (name(other).is_none() || name(other) != name(answer)));
        answers.extend((is_new && answers.len() < BREADTH).then_some(answer));
    }
    (usual, answers[1..].iter().map(|&answer| Rival { answer, guesses: 0.0, lead: 0.0, squares: 0.0 }).collect())
}

fn compare(bot: &mut Heuristic, view: BotView, usual: Answer, mut rivals: Vec<Rival>, budget: u32) -> Answer {
    let (stance, mut dice, mut steps) = (bot.stance(view), bot.dice(view), 0);
    let mut past = Bookmark::default();
    view.read_history(&mut past, |_| {});
    view.recollect(&mut bot.seen);
    let allegiance = bot.allegiance.clone();
    let belief = allegiance.belief(view);
    while steps < budget && !rivals.is_empty() && !bot.effort.is_spent() {
        let seed = dice.seed();
        let mut guess = view.guess_remembering(seed, &bot.seen);
        guess.lean_roles(&belief);
        let Some(game) = guess.into_game() else { return usual };
        let mut try_out = |answer| {
            let (mut game, mut imagined) = (game.clone(), bot.imagining(view, seed));
            steps += play_out(&mut game, &mut imagined, view, answer);
            bot.effort = imagined.effort;
            outcome(&game, view.seat(), past, bot.knowledge.card_values(), &stance)
        };
        let standard = try_out(usual);
        for rival in &mut rivals {
            let lead = try_out(rival.answer) - standard;
            (rival.guesses, rival.lead, rival.squares) =
                (rival.guesses + 1.0, rival.lead + lead, rival.squares + lead * lead);
        }
        rivals.retain(|rival| rival.guesses < FEWEST_GUESSES || rival.bound(TO_DROP) > 0.0);
    }
    rivals.retain(|rival| rival.guesses >= FEWEST_GUESSES && rival.bound(-TO_DISPLACE) > 0.0);
    let leader = rivals.iter().max_by(|a, b| a.bound(-TO_DISPLACE).total_cmp(&b.bound(-TO_DISPLACE)));
    leader.map_or(usual, |rival| rival.answer)
}

/// Gives the number of answers that it took.
fn play_out(game: &mut Game, bot: &mut Heuristic, start: BotView, first: Answer) -> u32 {
    let horizon = start.turns() + start.alive().count() as u32 + HORIZON;
    let mut answer = bot.commit(start, first);
    for steps in 1..LONGEST {
        let before = game.steps();
        game.answer(answer).expect("an offered answer is legal");
        bot.effort.spend(game.steps().saturating_sub(before));
        let goes_on = game.turns() < horizon && !bot.effort.is_spent();
        let Some(question) = game.question().filter(|_| goes_on) else { return steps };
        answer = bot.answer(game.bot_view(question.seat), question);
    }
    LONGEST
}

fn outcome(game: &Game, seat: Seat, mut past: Bookmark, card_values: &CardValues, stance: &Stance) -> f32 {
    let view = game.bot_view(seat);
    let mut total = appraise(view, card_values, stance);
    view.read_history(&mut past, |happening| {
        // One who is back from the dead has used up a life, which is worth what they now have and more.
        if let Happening::Death { player } = happening {
            let life = worth::hp(view.standing(player).max_hp) + 4.0 * worth::CARD;
            total -= (worth::hp(1) + if view.alive().has(player) { life } else { 0.0 }) * stance.toward_life(player);
        }
    });
    match game.status() {
        Status::Over(outcome) if outcome.winners.has(seat) => worth::VICTORY,
        Status::Over(outcome) if outcome.side.is_some() => -worth::VICTORY,
        _ => total,
    }
}

/// What everyone has, by how the seat regards them.
pub fn appraise(view: BotView, card_values: &CardValues, stance: &Stance) -> f32 {
    let fortune = |seat: Seat| {
        let standing = view.standing(seat);
        let hand = match seat == view.seat() {
            true => appraise_hand(view, card_values, &Style::HEURISTIC.weights).iter().map(|&(_, worth)| worth).sum(),
            false => standing.hand_size as f32 * worth::CARD,
        }
        .min(HOARD);
        let goods = hand
            + view.equipment(seat).map(|name| card_values.cards[name].worth * worth::WORN).sum::<f32>()
            + view.delayed_tricks(seat).map(|name| card_values.cards[name].lean).sum::<f32>()
            + view.piled(seat) as f32 * worth::PILED
            + standing.armour as f32 * worth::ARMOUR
            - f32::from(standing.face_down) * worth::TURN;
        goods * stance.toward(seat) + worth::hp(standing.hp.max(0)) * stance.toward_life(seat)
    };
    view.alive().in_order_from(Seat(0)).map(fortune).sum()
}
