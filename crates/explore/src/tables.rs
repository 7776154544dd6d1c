//! The table that a trial starts from.

use sgs_runtime::ids::*;
use sgs_runtime::program::script::{CardSetup, Goal, Probe, Scenario, SeatSetup, Start, UnderDeck};
use sgs_runtime::program::{Choices, Mode, ModeOption, Post, SkillOrigin};
use sgs_runtime::scenario::Eager;
use sgs_runtime::value::Face;
use sgs_runtime::vocabulary::{Gender, Suit, Zone};
use sgs_runtime::{Chosen, Game, Place, Program, Setup};

use crate::cast::{Cast, Trial};

/// A test can list 1,000 cards.
const MAX_DECK: usize = 400;
/// The index in `TABLE_SIZES` of a table of four.
const FOUR_SEATS: usize = 3;

impl Cast<'_> {
    /// Absent for a mode that cannot be played with these packs.
    pub fn table(&self, trial: &Trial, dice: &mut Eager, seed: u64) -> Option<Scenario> {
        match *trial {
            Trial::Table { subject, partner, focus } => Some(self.random_table([subject, partner], focus, dice, seed)),
            Trial::Whole { mode, subject } => {
                let setup = self.random_setup(mode, subject, dice);
                Game::new(self.program, &setup, seed).ok().map(|_| Scenario::from_shuffle(&setup, seed))
            }
        }
    }

    /// A table at which any ordinary skill gets its chance: its owner is the lord, among both genders and three kingdoms.
    pub fn table_to_fire(&self, skill: SkillId) -> Scenario {
        let (program, (mode, roles)) = (self.program, &self.stages[FOUR_SEATS]);
        let mut roles = roles.clone();
        roles.sort_by_key(|&role| role != program.modes[*mode].lord);
        let mut scenario = Scenario { under_deck: UnderDeck::Printed, ..self.seated(*mode, &roles, 0) };
        (scenario.seats[0].general, scenario.seats[0].lord) = (self.owner_of(skill), true);
        if program.skills[skill].post == Some(Post::Deputy) {
            let main = self.roster.iter().copied().find(|&other| Some(other) != self.owner_of(skill));
            (scenario.seats[0].general, scenario.seats[0].deputy) =
                (self.owner_of(skill).and(main), self.owner_of(skill));
        }
        self.give(&mut scenario, skill);
        let mut kingdoms = Vec::from_iter(self.owner_of(skill).map(|owner| program.generals[owner].kingdom));
        for kingdom in self.roster.iter().map(|&general| program.generals[general].kingdom) {
            kingdoms.extend((!kingdoms.contains(&kingdom)).then_some(kingdom));
        }
        for (index, seat) in scenario.seats.iter_mut().skip(1).enumerate() {
            (seat.kingdom, seat.gender) = (kingdoms.get(index).copied(), (index == 1).then_some(Gender::Female));
        }
        let is_needed = |pack: &PackId| !program.packs[*pack].deck.is_empty() || *pack == program.skills[skill].pack;
        let packs = crate::shrink::outermost(program, self.packs.iter().copied().filter(is_needed).collect());
        Scenario { packs: Some(packs), probe: Some(Probe { goal: Goal::Fires(skill), ..Probe::default() }), ..scenario }
    }

    fn seated(&self, mode: ModeId, roles: &[Option<SymbolId>], seed: u64) -> Scenario {
        let seat = |(index, &role): (usize, &Option<SymbolId>)| SeatSetup {
            role,
            lord: role.is_some() && role == self.program.modes[mode].lord,
            ..SeatSetup::plain(Seat::from_index(index))
        };
        Scenario {
            mode,
            packs: Some(self.packs.clone()),
            seed: Some(seed),
            start: Start::Deal,
            seats: roles.iter().enumerate().map(seat).collect(),
            ..Scenario::default()
        }
    }

    fn random_table(
        &self,
        pair: [Option<GeneralId>; 2],
        focus: Option<SkillId>,
        dice: &mut Eager,
        seed: u64,
    ) -> Scenario {
        let (program, (mode, roles)) = (self.program, &self.stages[dice.below(self.stages.len())]);
        let mut roles = roles.clone();
        dice.shuffle(&mut roles);
        let mut scenario = Scenario { under_deck: UnderDeck::Nothing, ..self.seated(*mode, &roles, seed) };
        scenario.first = Seat::from_index(dice.below(2));
        let mut strangers: Vec<GeneralId> =
            self.roster.iter().copied().filter(|id| !pair.contains(&Some(*id))).collect();
        let paired = self.paired_mode(pair, dice);
        strangers.retain(|&id| program.is_played_in(program.generals[id].pack, paired.unwrap_or(*mode)));
        for (index, seat) in scenario.seats.iter_mut().enumerate() {
            let stranger = (!strangers.is_empty()).then(|| strangers.swap_remove(dice.below(strangers.len())));
            seat.general = pair.get(index).copied().flatten().or(stranger.filter(|_| index > 0 || focus.is_none()));
            let full = seat.general.map_or(0, |general| program.generals[general].hp);
            seat.hp = Some(1 + dice.below(2 * full as usize) as i32).filter(|&hp| hp < full);
            seat.chained = dice.below(8) == 0;
        }
        if let Some(mode) = paired.filter(|&mode| program.modes[mode].players.contains(&(roles.len() as u8))) {
            self.pair_up(&mut scenario, mode, strangers, dice);
        }
        self.deal_extras(&mut scenario, dice);
        focus.into_iter().for_each(|skill| self.give(&mut scenario, skill));
        scenario
    }

    /// A mode of two generals, for half the tables of a general who is written for one. Its own have no other.
    fn paired_mode(&self, generals: [Option<GeneralId>; 2], dice: &mut Eager) -> Option<ModeId> {
        let (mode, written_for) = self.paired.as_ref()?;
        let packs = || generals.into_iter().flatten().map(|general| self.program.generals[general].pack);
        let is_its_own = packs().any(|pack| pack == self.program.modes[*mode].pack);
        (is_its_own || packs().any(|pack| written_for.contains(&pack)) && dice.below(2) == 0).then_some(*mode)
    }

    /// Gives each general a partner of its kingdom, in either post, and hides some.
    fn pair_up(&self, scenario: &mut Scenario, mode: ModeId, mut strangers: Vec<GeneralId>, dice: &mut Eager) {
        dice.shuffle(&mut strangers);
        scenario.mode = mode;
        for seat in &mut scenario.seats {
            (seat.role, seat.lord) = (None, false);
            let Some(general) = seat.general else { continue };
            let kin = strangers.iter().position(|&other| self.program.shared_kingdom([general, other]).is_some());
            let Some(mut two) = kin.map(|index| [general, strangers.swap_remove(index)]) else { continue };
            dice.shuffle(&mut two);
            (seat.general, seat.deputy, seat.hidden) = (Some(two[0]), Some(two[1]), [0; 2].map(|_| dice.below(3) > 0));
            seat.hp = seat.hp.filter(|&hp| hp < self.program.hp_of_pair(two) / 2);
        }
    }

    /// Shuffles the deck, and gives each seat a few cards on top of those that the mode will deal.
    fn deal_extras(&self, scenario: &mut Scenario, dice: &mut Eager) {
        let (names, mut deck) = (&self.program.names, self.deck.clone());
        dice.shuffle(&mut deck);
        deck.truncate(MAX_DECK);
        for owner in (0..scenario.seats.len()).map(|index| Some(Seat::from_index(index))) {
            let mut slots = Vec::new();
            for _ in 0..dice.below(5) {
                // Half of them are the cards under test, or else equipment.
                let is_tested = |face: &Face| self.tested.contains(&names[face.name].pack);
                let favourite =
                    || deck.iter().position(is_tested).or(deck.iter().position(|face| names[face.name].slot.is_some()));
                let index = if dice.below(2) == 0 { favourite().unwrap_or(0) } else { dice.below(deck.len()) };
                let Some(face) = (index < deck.len()).then(|| deck.remove(index)) else { break };
                let slot = names[face.name].slot.filter(|slot| !slots.contains(slot) && dice.below(4) > 0);
                slots.extend(slot);
                scenario.cards.push(card(face, if slot.is_some() { Zone::Equipment } else { Zone::Hand }, owner));
            }
        }
        scenario.cards.extend(deck.into_iter().map(|face| card(face, Zone::Deck, None)));
    }

    /// Sees that the first seat has this skill, or the card that it belongs to.
    fn give(&self, scenario: &mut Scenario, skill: SkillId) {
        let program = self.program;
        if let SkillOrigin::Card(name) = program.skills[skill].origin {
            let face = self.deck.iter().copied().find(|face| face.name == name).unwrap_or(Face::new(
                name,
                Some(Suit::Spade),
                1,
            ));
            scenario.cards.insert(0, card(face, Zone::Hand, Some(Seat(0))));
        } else if scenario.seats[0].general.is_none() {
            scenario.seats[0].skills.push(program.skills[skill].replaces.unwrap_or(skill));
        }
    }

    fn random_setup(&self, id: ModeId, subject: Option<GeneralId>, dice: &mut Eager) -> Setup {
        let (program, mode) = (self.program, &self.program.modes[id]);
        let players = mode.players[dice.below(mode.players.len())];
        let mut setup = Setup::new(
            id,
            players,
            if mode.packs.is_empty() && mode.deck.is_some() { Vec::new() } else { self.packs.clone() },
        );
        for option in mode.options.iter().filter(|_| dice.below(3) == 0).collect::<Vec<_>>() {
            vary_option(program, mode, option, players, &mut setup.choices, dice);
        }
        setup.packs.extend(program.packs_named(mode.packs.iter().chain(setup.choices.packs(mode))));
        setup.packs = crate::shrink::outermost(program, setup.packs);
        let place = Place::Seat(Seat::from_index(dice.below(players.into())));
        setup.chosen.extend(
            subject
                .filter(|&general| !mode.packs.is_empty() && program.is_played_in(program.generals[general].pack, id))
                .map(|general| Chosen { general, place }),
        );
        setup
    }
}

/// An option that is not for this many players stays as it is.
pub fn vary_option(
    program: &Program,
    mode: &Mode,
    option: &ModeOption,
    players: u8,
    choices: &mut Choices,
    dice: &mut Eager,
) {
    let value = match option.range {
        Some((low, high)) => (i64::from(low) + dice.below(high.abs_diff(low) as usize + 1) as i64).to_string(),
        None => (option.default == 0).to_string(),
    };
    let _ = choices.set(program, mode, players, &option.name, &value);
}

pub fn card(face: Face, zone: Zone, owner: Option<Seat>) -> CardSetup {
    CardSetup { face, zone, owner, pile: SymbolId(0) }
}
