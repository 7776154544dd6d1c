//! Small tables at random, laid with what a subject's code mentions.

use sgs_runtime::ids::*;
use sgs_runtime::program::script::{CardSetup, Scenario, SeatSetup, Start, UnderDeck};
use sgs_runtime::program::{Hook, SkillOrigin};
use sgs_runtime::scenario::Eager;
use sgs_runtime::value::{Face, Value};
use sgs_runtime::vocabulary::{Base, Gender, Phase, Record, Suit, Zone};
use sgs_runtime::{Game, Program, Setup};

use super::subject::Subject;
use crate::tables::card;

const MAX_SEATS_LAID: usize = 6;
const MAX_CARDS_LAID: usize = 90;
/// A draft is over after this many answers, or else it is no use.
const MAX_DRAFT: usize = 300;

/// All that a table for one subject can have on it: what a test in its pack could name.
pub struct Props<'a> {
    program: &'a Program,
    subject: &'a Subject,
    pub deck: Vec<Face>,
    /// The copies of each card that the subject mentions.
    favourites: Vec<Vec<Face>>,
    kingdoms: Vec<SymbolId>,
    strangers: Vec<SkillId>,
    /// Those who have them.
    generals: Vec<GeneralId>,
    /// The skills with a tag that the subject mentions.
    tagged: Vec<SkillId>,
    starts: Vec<Start>,
    /// The subject if it is a mode, or else those of its pack if it minds roles, each with the seats that a draft gave.
    modes: Vec<(ModeId, Vec<SeatSetup>)>,
}

pub fn one_of<T: Copy>(items: &[T], dice: &mut Eager) -> Option<T> {
    items.get(dice.below(items.len())).copied()
}

impl<'a> Props<'a> {
    pub fn new(program: &'a Program, subject: &'a Subject) -> Self {
        let (mentions, mut packs) = (&subject.mentions, program.with_dependencies(&[subject.pack]));
        packs.retain(|&pack| pack == subject.pack || !program.packs[pack].standalone);
        let deck: Vec<Face> = packs.iter().flat_map(|&pack| program.packs[pack].deck.iter().copied()).collect();
        // What it names may be of a pack that it only borrows from.
        let lenders = program.with_borrowed(&program.with_dependencies(&[subject.pack]));
        let named = Vec::from_iter(lenders.iter().flat_map(|&pack| program.packs[pack].deck.iter().copied()));
        let copies = |name: NameId| {
            let printed: Vec<Face> = named.iter().copied().filter(|face| face.name == name).collect();
            if printed.is_empty() {
                Suit::ALL.iter().map(|&suit| Face::new(name, Some(suit), 1)).collect()
            } else {
                printed
            }
        };
        let of_kind = |symbol: SymbolId| {
            let is_such = |face: &Face| {
                let kind = &program.names[face.name];
                kind.slot == Some(symbol) || kind.nature == symbol || kind.tags.contains(&symbol)
            };
            named.iter().copied().filter(is_such).collect::<Vec<_>>()
        };
        let kinds = mentions.symbols.iter().copied().map(of_kind).filter(|faces| !faces.is_empty());
        let favourites = mentions.cards.iter().copied().map(copies).chain(kinds).collect();
        let kingdoms = program.symbols.entries().skip(1);
        let kingdoms = kingdoms.filter(|(_, symbol)| symbol.kind == Base::Kingdom && packs.contains(&symbol.pack));
        // The first pack with generals changes least, so a test that leans on one of its skills stays true.
        let of_generals = program.generals.iter().filter(|general| packs.contains(&general.pack));
        let oldest = of_generals.map(|general| general.pack).filter(|&pack| pack != PackId(0)).min();
        let strangers = program.skills.entries().filter(|(_, skill)| {
            Some(skill.pack) == oldest && skill.origin == SkillOrigin::General && skill.replaces.is_none()
        });
        let tagged = program.skills.entries().filter(|(_, skill)| {
            packs.contains(&skill.pack)
                && skill.replaces.is_none()
                && skill.tags.iter().any(|tag| mentions.symbols.contains(tag))
        });
        let minds_roles = mentions.symbols_of(program, Base::Role).next().is_some();
        let is_staged =
            |&(id, pack): &(ModeId, PackId)| subject.mode.map_or(minds_roles && pack == subject.pack, |own| own == id);
        let modes = program.named_modes().map(|(id, mode)| (id, mode.pack)).filter(is_staged);
        Self {
            program,
            subject,
            favourites,
            kingdoms: kingdoms.map(|(id, _)| id).collect(),
            strangers: strangers.map(|(id, _)| id).collect(),
            tagged: tagged.map(|(id, _)| id).collect(),
            generals: program
                .generals
                .entries()
                .filter(|(_, it)| Some(it.pack) == oldest && !it.reserved)
                .map(|(id, _)| id)
                .collect(),
            starts: starts(program, subject),
            modes: modes.map(|(id, _)| (id, drafted(program, subject, id))).collect(),
            deck,
        }
    }

    /// With more seats, cards and oddities as `richness` grows.
    pub fn table(&self, richness: usize, dice: &mut Eager) -> Scenario {
        let mut table = Scenario { pack: self.subject.pack, ..Scenario::default() };
        if !self.modes.is_empty() && (self.subject.mode.is_some() || dice.below(4) == 0) {
            self.stage_mode(&mut table, dice);
        } else {
            table.seats = plain_seats(2 + dice.below(richness.min(3) + 1).min(dice.below(4)));
            table.start = one_of(&self.starts, dice).unwrap_or_default();
            // Left unsaid, they would change with every general that a pack gains.
            let mut pool = self.generals.clone();
            dice.shuffle(&mut pool);
            pool.truncate(1 + dice.below(3 + richness));
            table.pool = Some(pool).filter(|pool| !pool.is_empty() && self.subject.mentions_any(&["unused_generals"]));
        }
        let owner = if dice.below(2) == 0 { 0 } else { dice.below(table.seats.len()) };
        self.give(&mut table, Seat::from_index(owner), dice);
        self.add_company(&mut table, owner, dice);
        for seat in (0..table.seats.len().min(MAX_SEATS_LAID)).map(Seat::from_index) {
            (0..dice.below(2 + richness.min(3))).for_each(|_| self.add(&mut table, seat, Zone::Hand, dice));
        }
        (0..4 + 4 * richness).for_each(|_| self.add(&mut table, Seat(0), Zone::Deck, dice));
        (0..dice.below(2 + 2 * richness)).for_each(|_| self.vary(&mut table, dice));
        table
    }

    /// Sees that this seat has the subject, and is one who can use it.
    pub fn give(&self, table: &mut Scenario, seat: Seat, dice: &mut Eager) {
        let (program, subject) = (self.program, self.subject);
        if let Some(name) = subject.card {
            let copies = self.favourites.iter().find(|faces| faces.iter().all(|face| face.name == name));
            let face = copies.and_then(|faces| one_of(faces, dice)).unwrap_or_default();
            let zone = if dice.below(4) > 0 { Zone::Equipment } else { Zone::Hand };
            return self.place(table, face, seat, zone);
        }
        let (skill, setup) = (&program.skills[subject.skill], &mut table.seats[seat.index()]);
        if subject.mode.is_none() && !self.has_it(setup) {
            setup.skills.push(subject.held);
        }
        setup.kingdom = skill.kingdom.or(setup.kingdom);
        if skill.lord_only && dice.below(8) > 0 {
            make_lord(table, seat);
        }
        if dice.below(2) == 0 {
            self.add_own_things(table, seat, dice);
        }
    }

    /// Gives a seat at another's table what it might need to act there.
    pub fn provide(&self, table: &mut Scenario, seat: Seat, dice: &mut Eager) {
        (0..dice.below(4)).for_each(|_| self.add(table, seat, Zone::Hand, dice));
        (0..3).for_each(|_| self.add(table, seat, Zone::Deck, dice));
        for other in (0..table.seats.len()).map(Seat::from_index) {
            (0..dice.below(3)).for_each(|_| self.add(table, other, Zone::Hand, dice));
            (0..dice.below(4) / 3).for_each(|_| self.add(table, other, Zone::Equipment, dice));
            let is_female = self.subject.mentions_any(&["gender"]) && dice.below(2) == 0;
            table.seats[other.index()].gender =
                is_female.then_some(Gender::Female).or(table.seats[other.index()].gender);
        }
        (0..dice.below(4)).for_each(|_| self.vary(table, dice));
        if dice.below(5) == 0 {
            table.cards.retain(|card| (card.owner, card.zone) != (Some(seat), Zone::Hand));
        }
        let kingdoms = Vec::from_iter(self.subject.mentions.symbols_of(self.program, Base::Kingdom));
        table.seats.iter_mut().for_each(|seat| seat.kingdom = seat.kingdom.or(one_of(&kingdoms, dice)));
    }

    fn has_it(&self, seat: &SeatSetup) -> bool {
        let printed = seat.general.iter().flat_map(|&general| &self.program.generals[general].skills);
        seat.skills.iter().chain(printed).any(|&skill| skill == self.subject.held)
    }

    fn add_company(&self, table: &mut Scenario, owner: usize, dice: &mut Eager) {
        let (subject, setup) = (self.subject, &mut table.seats[owner]);
        match (dice.below(6), subject.general) {
            (0, Some(general)) if setup.general.is_none() => {
                (setup.general, setup.skills) = (Some(general), Vec::new())
            }
            (1 | 2, _) => setup.skills.extend(subject.kin.iter().filter(|_| dice.below(subject.kin.len().max(2)) < 2)),
            _ => {}
        }
        let anyone = dice.below(table.seats.len());
        let tagged = one_of(&self.tagged, dice)
            .filter(|skill| dice.below(2) == 0 && !table.seats[anyone].skills.contains(skill));
        table.seats[anyone].skills.extend(tagged);
        let kingdoms: Vec<SymbolId> = subject.mentions.symbols_of(self.program, Base::Kingdom).collect();
        for seat in table.seats.iter_mut().filter(|seat| seat.kingdom.is_none() && seat.general.is_none()) {
            seat.kingdom = one_of(&kingdoms, dice).filter(|_| dice.below(3) > 0);
        }
    }

    fn stage_mode(&self, table: &mut Scenario, dice: &mut Eager) {
        let (id, seats) = &self.modes[dice.below(self.modes.len())];
        let mode = &self.program.modes[*id];
        (table.mode, table.start, table.seats) = (*id, Start::Draft, seats.clone());
        if dice.below(2) == 0 || seats.is_empty() {
            let players = if dice.below(2) == 0 { mode.players.first().copied() } else { one_of(&mode.players, dice) };
            table.seats = plain_seats(players.unwrap_or(2).into());
        } else {
            table.start =
                one_of(&[Start::Deal, Start::Turn, Start::default(), Start::default()], dice).unwrap_or_default();
        }
        for option in mode.options.iter().filter(|_| dice.below(3) == 0).collect::<Vec<_>>() {
            crate::tables::vary_option(self.program, mode, option, table.seats.len() as u8, &mut table.choices, dice);
        }
    }

    /// Changes one thing. Cards mostly keep their ids, so that the same answers still mean the same.
    pub fn vary(&self, table: &mut Scenario, dice: &mut Eager) {
        let owner = table.seats.iter().position(|seat| self.has_it(seat)).filter(|_| dice.below(2) == 0);
        let index = owner.unwrap_or_else(|| dice.below(table.seats.len()));
        let (seat, number, count) = (Seat::from_index(index), self.number(dice), table.seats.len());
        let (mentions, setup) = (&self.subject.mentions, &mut table.seats[index]);
        let full = setup.max_hp.or(setup.general.map(|general| self.program.generals[general].hp)).unwrap_or(4);
        match dice.below(32) {
            0..=3 => self.add(table, seat, Zone::Hand, dice),
            4 => (0..number).for_each(|_| self.add(table, seat, Zone::Hand, dice)),
            5 => table.cards.retain(|card| (card.owner, card.zone) != (Some(seat), Zone::Hand)),
            6 | 7 => self.add_alike(table, seat, dice),
            8..=10 => self.add(table, seat, Zone::Equipment, dice),
            11 => self.add(table, seat, Zone::Judgement, dice),
            12 => self.add(table, seat, Zone::Discard, dice),
            13..=16 => setup.hp = Some(number.clamp(1, full)).filter(|&hp| hp < full),
            17 => (setup.max_hp, setup.hp) = (Some(number.max(1) + 2 * dice.below(2) as i32), None),
            18..=20 => self.add_own_things(table, seat, dice),
            21 => setup.kingdom = one_of(&self.kingdoms, dice),
            22 => setup.gender = setup.gender.xor(Some(Gender::Female)),
            23 => match dice.below(4) {
                0 => setup.chained ^= true,
                1 => setup.face_down ^= true,
                2 => setup.armour = Some(number.clamp(1, 5)),
                _ => setup.dead = index > 0 && count > 2,
            },
            24 => match one_of(&Vec::from_iter(mentions.symbols_of(self.program, Base::Role)), dice) {
                Some(role) if table.mode == ModeId(0) => setup.role = Some(role),
                _ if table.mode == ModeId(0) => make_lord(table, seat),
                _ => {}
            },
            25 | 26
                if self.subject.mentions_any(&["lord", "general", "skills", "own_skills"]) && dice.below(2) == 0 =>
            {
                (setup.general, setup.hp) = (setup.general.or(one_of(&self.generals, dice)), None);
                if table.mode == ModeId(0) {
                    make_lord(table, seat);
                }
            }
            25 | 26 => {
                let skills = if dice.below(2) == 0 { &self.strangers } else { &self.subject.kin };
                setup.skills.extend(one_of(skills, dice).filter(|skill| !setup.skills.contains(skill)));
            }
            27 if table.mode == ModeId(0) && count < MAX_SEATS_LAID => {
                table.seats.push(SeatSetup::plain(Seat::from_index(count)));
            }
            28 if !mentions.generals.is_empty() => {
                (setup.general, setup.hp) = (one_of(&Vec::from_iter(mentions.generals.clone()), dice), None);
            }
            28 if self.subject.mentions_any(&["reshuffle", "reshuffles"]) => table.under_deck = UnderDeck::Nothing,
            28 if self.subject.card.is_some() => self.give(table, seat, dice),
            _ => self.change_a_card(table, dice),
        }
    }

    /// One that the code has, or one beside it.
    fn number(&self, dice: &mut Eager) -> i32 {
        let written =
            one_of(&Vec::from_iter(self.subject.mentions.numbers.clone()), dice).filter(|_| dice.below(3) > 0);
        written.map_or(1 + dice.below(4) as i32, |number| (number + [0, 0, -1, 1][dice.below(4)]).max(0))
    }

    fn add_own_things(&self, table: &mut Scenario, seat: Seat, dice: &mut Eager) {
        for mark in self.subject.mentions.marks(self.program) {
            let marks = &mut table.seats[seat.index()].marks;
            marks.retain(|(other, _)| *other != mark);
            marks.extend(Some((mark, self.number(dice))).filter(|&(_, count)| count > 0 && dice.below(4) > 0));
        }
        for pile in self.subject.mentions.symbols_of(self.program, Base::Pile) {
            let is_there = |card: &&CardSetup| (card.owner, card.zone, card.pile) == (Some(seat), Zone::Pile, pile);
            for _ in table.cards.iter().filter(is_there).count() as i32..self.number(dice) {
                table.cards.push(CardSetup { pile, ..card(self.face(dice), Zone::Pile, Some(seat)) });
            }
        }
    }

    fn face(&self, dice: &mut Eager) -> Face {
        let favourite = self.favourites.get(dice.below(2 * self.favourites.len()));
        one_of(favourite.unwrap_or(&self.deck), dice).unwrap_or_default()
    }

    fn add(&self, table: &mut Scenario, seat: Seat, zone: Zone, dice: &mut Eager) {
        // Few cards are delayed tricks.
        let face = (0..40).map(|_| self.face(dice)).find(|&face| self.fits(table, face, seat, zone));
        face.into_iter().for_each(|face| self.place(table, face, seat, zone));
    }

    /// Skills often want cards that have something in common.
    fn add_alike(&self, table: &mut Scenario, seat: Seat, dice: &mut Eager) {
        let held = table.cards.iter().filter(|card| card.owner == Some(seat)).map(|card| card.face);
        let Some(model) = one_of(&Vec::from_iter(held), dice) else { return };
        let way = dice.below(3);
        let is_alike = |face: &Face| [face.name == model.name, face.suit == model.suit, face.rank == model.rank][way];
        let alike: Vec<Face> = self.deck.iter().copied().filter(is_alike).collect();
        for _ in 0..=dice.below(3) {
            self.place(table, one_of(&alike, dice).unwrap_or(model), seat, Zone::Hand);
        }
    }

    fn change_a_card(&self, table: &mut Scenario, dice: &mut Eager) {
        let loose =
            (0..table.cards.len()).filter(|&at| !matches!(table.cards[at].zone, Zone::Equipment | Zone::Judgement));
        let Some(index) = one_of(&Vec::from_iter(loose), dice) else { return };
        let old = table.cards[index].face;
        let namesakes: Vec<Face> = self.deck.iter().copied().filter(|face| face.name == old.name).collect();
        table.cards[index].face =
            one_of(&namesakes, dice).filter(|_| dice.below(2) == 0).unwrap_or_else(|| self.face(dice));
    }

    fn fits(&self, table: &Scenario, face: Face, seat: Seat, zone: Zone) -> bool {
        let (names, kind) = (&self.program.names, &self.program.names[face.name]);
        let mut there = table.cards.iter().filter(|card| (card.owner, card.zone) == (Some(seat), zone));
        match zone {
            Zone::Equipment => kind.slot.is_some() && there.all(|card| names[card.face.name].slot != kind.slot),
            Zone::Judgement => kind.delayed && there.all(|card| card.face.name != face.name),
            _ => true,
        }
    }

    /// What cannot lie in that zone goes in the hand.
    fn place(&self, table: &mut Scenario, face: Face, seat: Seat, zone: Zone) {
        let zone = if self.fits(table, face, seat, zone) { zone } else { Zone::Hand };
        if table.cards.len() < MAX_CARDS_LAID {
            table.cards.push(card(face, zone, zone.is_personal().then_some(seat)));
        }
    }
}

fn plain_seats(count: usize) -> Vec<SeatSetup> {
    (0..count).map(|seat| SeatSetup::plain(Seat::from_index(seat))).collect()
}

fn make_lord(table: &mut Scenario, lord: Seat) {
    table.seats.iter_mut().enumerate().for_each(|(index, seat)| seat.lord = index == lord.index());
}

/// The play phase, wherever else the subject's timings come soonest, and last the start of the turn.
pub fn starts(program: &Program, subject: &Subject) -> Vec<Start> {
    let mut starts = vec![Start::default(); 2];
    let kin = subject.kin.iter().flat_map(|&skill| &program.skills[skill].clauses);
    for (id, is_own) in subject.clauses.iter().map(|id| (id, true)).chain(kin.map(|id| (id, false))) {
        let clause = &program.clauses[*id];
        let Hook::Timing(timing) = clause.hook else { continue };
        let start = match (timing.info().record, timing.info().word) {
            (Record::Round, _) | (_, "entering" | "dealt") => Start::Deal,
            (Record::Phase, _) => clause.key.map_or(Start::Turn, |key| Start::Phase(Phase::from_word(key.into()))),
            (Record::Turn, _) => Start::Turn,
            (_, "drawing") => Start::Phase(Phase::Draw),
            _ => continue,
        };
        starts.extend(std::iter::repeat_n(start, if is_own { 2 } else { 1 }));
    }
    starts.push(Start::Turn);
    starts
}

/// The roles at the mode's smallest table, with the generals that its code names.
fn drafted(program: &Program, subject: &Subject, id: ModeId) -> Vec<SeatSetup> {
    let mode = &program.modes[id];
    let players = mode.players.iter().copied().find(|&count| count >= 4).or(mode.players.first().copied());
    let setup = Setup::new(id, players.unwrap_or(2), program.packs_named(&mode.packs));
    let (Ok(mut game), mut dice) = (Game::new(program, &setup, 0), Eager::new(0)) else { return Vec::new() };
    for _ in 0..MAX_DRAFT {
        let Some(question) = game.question().filter(|_| game.turns() == 0) else { break };
        let _ = game.answer(dice.answer(question));
    }
    let seated = |seat| {
        let sitter = game.sitter(seat);
        SeatSetup {
            role: sitter.role,
            lord: sitter.role.is_some() && sitter.role == mode.lord,
            general: sitter.general.filter(|general| subject.mentions.generals.contains(general)),
            ..SeatSetup::plain(seat)
        }
    };
    game.seats().map(seated).collect()
}
