//! Starting a game.

use super::*;
use crate::value::Face;
use crate::vocabulary::{Base, Period, Zone};

/// The most physical cards in one game.
const MAX_CARDS: usize = 10_000;

#[derive(Debug, Clone)]
pub struct Setup {
    pub mode: ModeId,
    pub players: u8,
    /// The packs whose generals and cards are played with.
    pub packs: Vec<PackId>,
    /// Whether to count what fires.
    pub coverage: bool,
}

impl Setup {
    pub fn new(mode: ModeId, players: u8, packs: Vec<PackId>) -> Self {
        Self { mode, players, packs, coverage: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SetupError {
    /// The mode is not played by that many.
    PlayerCount,
    NoCards,
    TooManyCards,
}

impl<'p> Game<'p> {
    /// Shuffles, and runs to the first question.
    pub fn new(program: &'p Program, setup: &Setup, seed: u64) -> Result<Self, SetupError> {
        let mode = &program.modes[setup.mode];
        if !mode.players.contains(&setup.players) {
            return Err(SetupError::PlayerCount);
        }
        let mut game = Self::empty(program, setup.mode, setup.players.into(), &setup.packs, seed);
        for face in game.faces_in(&setup.packs) {
            if game.board.cards.len() == MAX_CARDS {
                return Err(SetupError::TooManyCards);
            }
            game.board.add_card(PhysicalCard::new(face, Zone::Deck));
        }
        if game.board.cards.is_empty() {
            return Err(SetupError::NoCards);
        }
        game.rng.shuffle(&mut game.board.deck);
        game.coverage = setup.coverage.then(|| Box::new(Coverage::new(program)));
        game.launch([mode.draft, mode.deal]);
        Ok(game)
    }

    /// A table with seats and rules, and no cards yet.
    pub(crate) fn empty(program: &'p Program, mode: ModeId, seats: usize, packs: &[PackId], seed: u64) -> Self {
        let mut game = Self {
            program,
            mode,
            board: Board::new(seats),
            heap: Heap::new(),
            rng: Rng::new(seed, 0),
            listeners: Listeners::new(),
            holdings: Vec::new(),
            scopes: scopes::Scopes::default(),
            stack: Vec::with_capacity(32),
            registers: Vec::new(),
            top: 0,
            fired: Vec::new(),
            spent: Cards::new(),
            batches: Vec::new(),
            extra_turns: Vec::new(),
            pool: List::EMPTY,
            substitutes: List::EMPTY,
            names: List::EMPTY,
            kingdoms: List::EMPTY,
            question: Question::default(),
            waiting: false,
            answer: None,
            status: Status::Playing,
            turns: 0,
            decisions: 0,
            scratch: Scratch::default(),
            script: None,
            trace: None,
            coverage: None,
        };
        for period in [Period::Phase, Period::Turn, Period::Round] {
            game.end_period(period, None);
        }
        game.bring_in(packs);
        game
    }

    fn faces_in(&self, packs: &[PackId]) -> impl Iterator<Item = Face> + use<'p> {
        let program = self.program;
        program.with_dependencies(packs).into_iter().flat_map(|pack| program.packs[pack].deck.iter().copied())
    }

    fn bring_in(&mut self, packs: &[PackId]) {
        let program = self.program;
        let packs = program.with_dependencies(packs);
        let generals = || program.generals.entries().filter(|(_, general)| packs.contains(&general.pack));
        self.pool = self.heap.list(generals().filter(|(_, general)| !general.reserved).map(|(id, _)| id));
        self.substitutes =
            self.heap.list(generals().filter(|(_, general)| general.replaces.is_some()).map(|(id, _)| id));
        let kingdoms = program.symbols.entries().skip(1);
        let kingdoms = kingdoms.filter(|(_, symbol)| symbol.kind == Base::Kingdom && packs.contains(&symbol.pack));
        self.kingdoms = self.heap.list(kingdoms.map(|(id, _)| id));
        let names = || program.names.entries().skip(1).filter(|(_, kind)| packs.contains(&kind.pack));
        self.names = self.heap.list(names().map(|(id, _)| id));

        // A variant shares its parent's replies.
        let replies = names().filter(|(_, kind)| kind.parent.is_none()).flat_map(|(_, kind)| &kind.replies);
        for &clause in replies.chain(&program.skills[program.modes[self.mode].skill].clauses) {
            self.listeners.add(program, Listener::new(clause, None));
        }
    }

    /// Runs the given stages of the mode and then its play, up to the first question.
    pub(crate) fn launch(&mut self, stages: [Option<FunctionId>; 2]) {
        let play = self.program.modes[self.mode].play;
        for function in stages.into_iter().flatten().chain([play]).rev() {
            self.start_code(function, [0; 6]);
        }
        self.start(crate::events::Procedure::Settle, Event::GAME);
        self.run();
    }
}
