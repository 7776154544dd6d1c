//! Starting a game.

mod chosen;

use serde::{Deserialize, Serialize};

pub(crate) use chosen::ChosenGenerals;
pub use chosen::{Chosen, Place};

use super::*;
use crate::program::Choices;
use crate::value::{Face, Value};
use crate::vocabulary::{Base, Period, Zone};

/// The most physical cards in one game.
pub(crate) const MAX_CARDS: usize = 10_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setup {
    pub mode: ModeId,
    pub players: u8,
    /// The packs whose generals and cards are played with.
    pub packs: Vec<PackId>,
    pub choices: Choices,
    /// Generals to seat whatever the draft gives. They need not be of the packs in play.
    pub chosen: Vec<Chosen>,
    /// Whether to count what fires.
    pub coverage: bool,
    #[serde(skip)]
    pub rules: Rules,
    /// Decides all of the game's chance, in place of the number that it is started with.
    #[serde(skip)]
    pub secret_seed: Option<SecretSeed>,
}

/// Which release's rulings a game is played by. Replays store this, so add to it only at the end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    /// With the mistakes that have since been corrected. Only a game that the first release saved is played so.
    FirstRelease,
    #[default]
    Current,
}

impl Setup {
    pub fn new(mode: ModeId, players: u8, packs: Vec<PackId>) -> Self {
        Self {
            mode,
            players,
            packs,
            choices: Choices::default(),
            chosen: Vec::new(),
            coverage: false,
            rules: Rules::Current,
            secret_seed: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SetupError {
    /// The mode is not played by that many.
    PlayerCount,
    NoCards,
    TooManyCards,
    /// A general was chosen for a seat that the table does not have.
    NoSuchSeat,
}

impl<'p> Game<'p> {
    /// Shuffles, and runs to the first question.
    pub fn new(program: &'p Program, setup: &Setup, seed: u64) -> Result<Self, SetupError> {
        Self::with_trace(program, setup, seed, None)
    }

    /// The same game, traced from its very start.
    pub fn with_trace(
        program: &'p Program,
        setup: &Setup,
        seed: u64,
        trace: Option<Trace>,
    ) -> Result<Self, SetupError> {
        let (mut game, mode) = (Self::shuffled(program, setup, seed)?, &program.modes[setup.mode]);
        game.trace = trace.map(Box::new);
        game.launch([mode.draft, mode.deal]);
        Ok(game)
    }

    /// A table with its deck, before the mode has done anything.
    pub(crate) fn shuffled(program: &'p Program, setup: &Setup, seed: u64) -> Result<Self, SetupError> {
        let mode = &program.modes[setup.mode];
        if !mode.players.contains(&setup.players) {
            return Err(SetupError::PlayerCount);
        }
        if setup.chosen.iter().any(|chosen| matches!(chosen.place, Place::Seat(seat) if seat.0 >= setup.players)) {
            return Err(SetupError::NoSuchSeat);
        }
        let mut game = Self::empty(program, setup, seed);
        let faces = game.faces_in(&setup.packs);
        if faces.len() > MAX_CARDS {
            return Err(SetupError::TooManyCards);
        }
        game.board.cards = faces.into_iter().map(|face| PhysicalCard::new(face, Zone::Deck)).collect();
        game.board.deck.extend(game.board.cards.ids());
        if game.board.cards.is_empty() {
            if mode.deck.is_none() {
                return Err(SetupError::NoCards);
            }
            // Every table needs a first entry to fall back on.
            game.board.add_card(PhysicalCard::new(Face::default(), Zone::Outside));
        }
        game.rng.shuffle(&mut game.board.deck);
        game.coverage = setup.coverage.then(|| Box::new(Coverage::new(program)));
        game.choose_generals(&setup.chosen);
        Ok(game)
    }

    /// A table with seats and rules, and no cards yet.
    pub(crate) fn empty(program: &'p Program, setup: &Setup, seed: u64) -> Self {
        Self::empty_borrowing(program, setup, seed, &[])
    }

    /// The same, with the kinds of card, kingdoms and slots of some more packs.
    pub(crate) fn empty_borrowing(program: &'p Program, setup: &Setup, seed: u64, borrowed: &[PackId]) -> Self {
        let mut game = Self {
            program,
            mode: setup.mode,
            rules: setup.rules,
            board: Board::new(setup.players.into()),
            heap: Heap::new(),
            rng: setup.secret_seed.map_or_else(|| Rng::new(seed, 0), Rng::secret),
            listeners: Listeners::new(),
            holdings: Vec::new(),
            scopes: scopes::Scopes::default(),
            stack: Vec::with_capacity(32),
            registers: Vec::new(),
            top: 0,
            fired: Vec::new(),
            spent: Cards::new(),
            reliance: None,
            batches: Vec::new(),
            extra_turns: Vec::new(),
            pool: List::EMPTY,
            substitutes: List::EMPTY,
            names: List::EMPTY,
            kingdoms: List::EMPTY,
            slots: List::EMPTY,
            replacements: List::EMPTY,
            options: List::EMPTY,
            chosen: None,
            question: Question::default(),
            waiting: false,
            answer: None,
            status: Status::Playing,
            turns: 0,
            decisions: 0,
            answers: 0,
            earlier_steps: 0,
            scratch: Scratch::default(),
            script: None,
            discretion: None,
            trace: None,
            coverage: None,
        };
        for period in [Period::Phase, Period::Turn, Period::Round] {
            game.end_period(period, None);
        }
        game.bring_in(&setup.packs, borrowed, &setup.choices);
        game
    }

    pub(crate) fn faces_in(&self, packs: &[PackId]) -> Vec<Face> {
        let program = self.program;
        let printed = || {
            let packs = program.packs_with_decks(packs, self.mode);
            Vec::from_iter(packs.into_iter().map(|pack| &program.packs[pack].deck[..])).concat()
        };
        program.modes[self.mode].deck.clone().unwrap_or_else(printed)
    }

    /// Makes the generals of exactly these packs the ones that can be dealt.
    pub(crate) fn fill_pool(&mut self, packs: &[PackId], choices: &Choices) {
        let (program, packs) = (self.program, self.program.played_in(packs, self.mode));
        let is_dealt: Table<PackId, bool> = program.packs.ids().map(|pack| packs.contains(&pack)).collect();
        let (start, mut substitutes) = (self.heap.len(), Vec::new());
        for (id, general) in program.generals.entries().filter(|(_, general)| is_dealt[general.pack]) {
            if choices.banned.contains(&id) {
                continue;
            }
            if !general.reserved {
                self.heap.push(id.word());
            }
            if general.replaces.is_some() {
                substitutes.push(id);
            }
        }
        self.pool = self.heap.list_from(start);
        self.substitutes = self.heap.list(substitutes);
    }

    fn bring_in(&mut self, named: &[PackId], borrowed: &[PackId], choices: &Choices) {
        let program = self.program;
        let named = &program.played_in(named, self.mode);
        let in_play = program.packs_in_play(named);
        let packs = [&program.with_borrowed(&in_play), borrowed].concat();
        self.fill_pool(&program.packs_dealt(named), choices);
        self.options = self.heap.list(choices.values(&program.modes[self.mode]));
        let symbols = |kind| {
            let packs = &packs;
            program
                .symbols
                .entries()
                .filter(move |(_, symbol)| symbol.kind == kind && packs.contains(&symbol.pack))
                .map(|(id, _)| id)
        };
        (self.kingdoms, self.slots) = (self.heap.list(symbols(Base::Kingdom)), self.heap.list(symbols(Base::Slot)));
        let replacements = program.replacing.iter().filter(|&&skill| in_play.contains(&program.skills[skill].pack));
        self.replacements = self.heap.list(replacements.copied());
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
