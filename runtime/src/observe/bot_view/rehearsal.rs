//! Games that are set up only to find out how the rules work. They share nothing with a game that is being played.

use crate::game::{PhysicalCard, Rng};
use crate::ids::*;
use crate::program::Choices;
use crate::value::Face;
use crate::vocabulary::{Record, Zone};
use crate::{Answer, Game, Outcome, Program, Prompt, Setup, Status};

/// The most questions that one stage of a rehearsal answers.
const PATIENCE: usize = 2_000;
/// The prelude's bare table.
const BARE_TABLE: ModeId = ModeId(0);
/// The blank entry that every table starts with.
const NO_GENERAL: GeneralId = GeneralId(0);

/// What followed one option of a menu that a mode gives between turns.
#[derive(Debug, Clone)]
pub struct TurnOrder {
    pub menu: u32,
    pub option: u8,
    /// The role of the one who chose, and of those who had the next round of turns.
    pub chooser: SymbolId,
    pub roles: Vec<SymbolId>,
}

#[derive(Clone)]
pub struct Rehearsal<'p> {
    game: Game<'p>,
    chance: Rng,
}

impl<'p> Rehearsal<'p> {
    /// A mode with every pack, played at random through its draft. Nobody has a skill.
    pub fn of_mode(program: &'p Program, mode: ModeId, players: u8, choices: Choices) -> Option<Self> {
        let setup = Setup { choices, ..Setup::new(mode, players, program.packs.ids().collect()) };
        let mut rehearsal = Self { game: Game::new(program, &setup, 0).ok()?, chance: Rng::new(0, 4) };
        rehearsal.play_while(|game| game.turns == 0 && game.board.round == 0);
        rehearsal.game.remove_holdings(|_| true);
        Some(rehearsal)
    }

    /// Tries each option of the menus that a mode gives before and between the turns of its first round.
    pub fn turn_orders(program: &'p Program, mode: ModeId, players: u8) -> Vec<TurnOrder> {
        let mut orders = Vec::new();
        let Ok(mut game) = Game::new(program, &Setup::new(mode, players, program.packs.ids().collect()), 0) else {
            return orders;
        };
        for _ in 0..PATIENCE {
            game.remove_holdings(|_| true);
            let Some(question) = game.question().filter(|_| game.turns <= players.into()) else { break };
            if let (Prompt::Menu(menu), Some(chooser)) = (question.prompt, game.board.players[question.seat].role)
                && !game.open_events().any(|event| game.heap.record(event) == Record::Turn)
            {
                orders.extend(question.answers.iter().filter_map(|&answer| {
                    let Answer::Option(option) = answer else { return None };
                    Some(TurnOrder { menu, option, chooser, roles: next_turns(game.clone(), answer) })
                }));
            }
            let Some(answer) = idle_answer(&game) else { break };
            game.answer(answer).expect("an offered answer is legal");
        }
        orders
    }

    /// Two players at a bare table, with the cards of these packs. One with no general has 4 HP and no skill.
    pub fn duel(program: &'p Program, packs: &[PackId], generals: [Option<GeneralId>; 2], seed: u64) -> Game<'p> {
        let mut game = Game::empty(program, &Setup::new(BARE_TABLE, 2, packs.to_vec()), seed);
        // Every table needs a first entry to fall back on.
        game.board.add_card(PhysicalCard::new(Face::default(), Zone::Outside));
        for face in game.faces_in(packs).into_iter().take(crate::game::MAX_CARDS - 1) {
            game.board.add_card(PhysicalCard::new(face, Zone::Deck));
        }
        game.rng.shuffle(&mut game.board.deck);
        for (seat, general) in game.seats().zip(generals) {
            match general {
                Some(general) => game.seat_general(seat, general, None, 0),
                // A table at which only some have a general is taken for a draft that went wrong.
                None => game.board.players[seat].general = Some(NO_GENERAL),
            }
        }
        game.launch([None, program.modes[BARE_TABLE].deal]);
        game
    }

    pub fn role(&self, seat: Seat) -> Option<SymbolId> {
        self.game.board.players[seat].role
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Status::Over(outcome) = self.game.status { Some(outcome) } else { None }
    }

    /// Interrupts the question that is waiting with a death, and plays through whatever comes of it.
    pub fn kill(&mut self, seat: Seat) {
        if self.game.waiting {
            self.game.waiting = false;
            self.game.stop_relying();
            self.game.renew_steps();
            self.game.start_death(seat, None);
            self.game.run();
            self.play_while(|game| game.open_events().any(|event| game.heap.record(event) == Record::Death));
        }
    }

    /// Plays on at random, to the end if that is near.
    pub fn play_on(&mut self) {
        self.play_while(|_| true);
    }

    fn play_while(&mut self, goes_on: impl Fn(&Game) -> bool) {
        for _ in 0..PATIENCE {
            let Some(question) = self.game.question().filter(|_| goes_on(&self.game)) else { return };
            let answer = question.answers[self.chance.below(question.answers.len())];
            self.game.answer(answer).expect("an offered answer is legal");
        }
    }
}

fn idle_answer(game: &Game) -> Option<Answer> {
    let question = game.question()?;
    Some(Answer::Pass).filter(|&pass| question.offers(pass)).or(question.answers.first().copied())
}

/// Whose the turns of a round are after this answer, if nobody does anything.
fn next_turns(mut game: Game, first: Answer) -> Vec<SymbolId> {
    let (mut roles, mut turns, mut answer) = (Vec::new(), game.turns, Some(first));
    for _ in 0..PATIENCE {
        let Some(given) = answer.filter(|_| roles.len() < game.board.players.len()) else { break };
        game.answer(given).expect("an offered answer is legal");
        if std::mem::replace(&mut turns, game.turns) < game.turns {
            roles.extend(game.board.players[game.board.current].role);
        }
        answer = idle_answer(&game);
    }
    roles
}
