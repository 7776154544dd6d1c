//! How strong a general is, to draft by: it plays duels against an opponent with no skills.

use sgs_runtime::bot_view::Rehearsal;
use sgs_runtime::ids::{GeneralId, Seat};

use super::Knowledge;
use crate::Style;
use crate::allegiance::Stance;
use crate::heuristic::Heuristic;
use crate::search::appraise;

const DUELS: u64 = 40;
const TURNS: u32 = 60;
/// A duel is cut short after this many answers, in case a skill keeps a turn from ending.
const ANSWERS: usize = 500;
/// For all the duels of one general, which take a small part of it. Slow code is cut short, since people are waiting.
const STEPS: u64 = 1_000_000;

/// Its mean lead when a duel ends or is stopped. Every general is dealt the same cards.
pub(super) fn strength(knowledge: &Knowledge, general: GeneralId) -> f32 {
    let program = knowledge.program;
    let packs = [program.generals[general].pack];
    let mut steps = 0;
    let lead = |seed: u64| {
        let seat = Seat((seed % 2) as u8);
        let generals = [Seat(0), Seat(1)].map(|other| (other == seat).then_some(general));
        let (mut game, mut bot) =
            (Rehearsal::duel(program, &packs, generals, seed), Heuristic::new(knowledge, &Style::HEURISTIC, seed));
        for _ in 0..ANSWERS {
            let Some(question) = game.question() else { break };
            let view = game.bot_view(question.seat);
            if view.turns() > TURNS || view.alive().count() < 2 || steps + game.steps() + bot.effort.spent() > STEPS {
                break;
            }
            game.answer(bot.answer(view, question)).expect("an offered answer is legal");
        }
        steps += game.steps() + bot.effort.spent();
        appraise(game.bot_view(seat), knowledge.card_values(), &Stance::against_all(seat))
    };
    (0..DUELS).map(lead).sum::<f32>() / DUELS as f32
}
