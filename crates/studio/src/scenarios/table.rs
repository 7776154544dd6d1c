//! A table as the page sets it. It goes by names, so that it outlasts a change to the pack.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, Text, text};
use sgs_project::unknown;
use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::program::script::{CardSetup, Scenario, SeatSetup, Start, UnderDeck};
use sgs_runtime::scenario::{self, Eager, Remarks};
use sgs_runtime::value::{Face, RANKS};
use sgs_runtime::vocabulary::{Base, Gender, Suit, Zone};

/// How many real cards are laid under the author's.
const FILLING: usize = 120;

/// Whatever a pack defines is named by its key, as `trial_props` gives it.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct TrialTable {
    pub mode: Option<String>,
    /// Those in play, if not the mode's. Any other that the table needs is added.
    pub packs: Vec<String>,
    pub seats: Vec<TrialSeat>,
    /// From the top.
    pub deck: Vec<TrialCard>,
    pub under: UnderTrialDeck,
    pub discarded: Vec<TrialCard>,
    /// Whose turn it is, from 0.
    pub first: usize,
    pub start: String,
    /// What a scenario said that cannot be set by clicking, as source.
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum UnderTrialDeck {
    /// Real cards, always the same. A scenario lists those that it came to.
    Cards,
    Blanks,
    Nothing,
    Printed,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct TrialSeat {
    pub general: Option<String>,
    pub deputy: Option<String>,
    pub hidden: [bool; 2],
    pub hp: Option<i32>,
    pub max_hp: Option<i32>,
    pub armour: Option<i32>,
    pub kingdom: Option<String>,
    pub gender: Option<String>,
    pub role: Option<String>,
    pub lord: bool,
    pub dead: bool,
    pub chained: bool,
    pub face_down: bool,
    pub skills: Vec<String>,
    pub marks: BTreeMap<String, i32>,
    pub hand: Vec<TrialCard>,
    pub equipped: Vec<TrialCard>,
    pub delayed: Vec<TrialCard>,
    pub piles: BTreeMap<String, Vec<TrialCard>>,
    /// Its memories, as source.
    pub lines: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct TrialCard {
    pub card: String,
    pub suit: Option<String>,
    pub rank: Option<String>,
}

/// Turns ids into keys and back. A key is a name, after its pack's unless that is the author's.
#[derive(Clone, Copy)]
pub struct Keys<'p> {
    pub program: &'p Program,
    pub home: PackId,
}

impl Keys<'_> {
    fn key(self, pack: PackId, name: &str) -> String {
        if pack == self.home { name.into() } else { format!("{}::{name}", self.program.packs[pack].name) }
    }

    pub fn general(self, id: GeneralId) -> String {
        self.key(self.program.generals[id].pack, &self.program.generals[id].key)
    }

    pub fn skill(self, id: SkillId) -> String {
        self.key(self.program.skills[id].pack, &self.program.skills[id].name)
    }

    pub fn name(self, id: NameId) -> String {
        self.key(self.program.names[id].pack, &self.program.names[id].name)
    }

    pub fn symbol(self, id: SymbolId) -> String {
        self.key(self.program.symbols[id].pack, &self.program.symbols[id].name)
    }

    pub fn mode(self, id: ModeId) -> String {
        self.key(self.program.modes[id].pack, &self.program.modes[id].name)
    }

    pub fn card(self, face: Face) -> TrialCard {
        let rank = RANKS.get(usize::from(face.rank)).filter(|rank| !rank.is_empty());
        let suit = face.suit.map(|suit| suit.spelling().to_string());
        TrialCard { card: self.name(face.name), suit, rank: rank.map(|rank| rank.to_string()) }
    }

    /// Whether a test of the author's can name that pack's things without naming the pack.
    pub fn sees(self, pack: PackId) -> bool {
        pack == PackId(0) || pack == self.home || self.program.packs[self.home].sees.contains(&pack)
    }

    /// The cards that such a test can name.
    pub fn deck(self) -> Vec<Face> {
        let packs = self.program.packs.entries().filter(|&(id, _)| self.sees(id));
        packs.flat_map(|(_, pack)| pack.deck.iter().copied()).collect()
    }

    fn find_general(self, key: &str) -> Fallible<GeneralId> {
        find(self.program.generals.ids(), key, |id| self.general(id), || text!("general", "武将"))
    }

    fn find_skill(self, key: &str) -> Fallible<SkillId> {
        let skills = &self.program.skills;
        let of_generals = skills.ids().filter(|&id| skills[id].origin == SkillOrigin::General);
        find(of_generals.chain(skills.ids()), key, |id| self.skill(id), || text!("skill", "技能"))
    }

    fn find_symbol(self, kind: Base, key: &str) -> Fallible<SymbolId> {
        let alike = self.program.symbols.ids().filter(|&id| self.program.symbols[id].kind == kind);
        find(alike, key, |id| self.symbol(id), || Text { en: kind.names().0.into(), zh: kind.names().1.into() })
    }

    fn find_face(self, card: &TrialCard) -> Fallible<Face> {
        let name = find(self.program.names.ids(), &card.card, |id| self.name(id), || text!("card", "牌"))?;
        let suit = Suit::ALL.iter().copied().find(|suit| Some(suit.spelling()) == card.suit.as_deref());
        let rank = RANKS.iter().position(|&rank| Some(rank) == card.rank.as_deref());
        Ok(Face::new(name, suit, rank.unwrap_or(0) as u8))
    }
}

fn find<I: Copy>(
    mut ids: impl Iterator<Item = I>,
    key: &str,
    key_of: impl Fn(I) -> String,
    what: impl Fn() -> Text,
) -> Fallible<I> {
    ids.find(|&id| key_of(id) == key).ok_or_else(|| {
        let mut refusal = unknown(&what(), key.rsplit("::").next().unwrap_or(key), &[]);
        refusal.help = text!(
            "It may have been renamed or deleted. Take it off the table, or set the table afresh.",
            "它可能已被改名或删除。请把它从牌桌上拿掉，或重新摆桌。"
        );
        refusal
    })
}

impl TrialTable {
    /// The table of a scenario, but for what only `lines` can hold.
    pub fn of(keys: Keys, test: &Scenario) -> Self {
        let program = keys.program;
        let cards = |owner: Option<Seat>, zone| {
            let there = test.cards.iter().filter(|card| (card.owner, card.zone) == (owner, zone));
            Vec::from_iter(there.map(|card| keys.card(card.face)))
        };
        let seat = |(index, setup): (usize, &SeatSetup)| {
            let (owner, mut piles) = (Some(Seat::from_index(index)), BTreeMap::<String, Vec<TrialCard>>::new());
            for card in test.cards.iter().filter(|card| (card.owner, card.zone) == (owner, Zone::Pile)) {
                piles.entry(keys.symbol(card.pile)).or_default().push(keys.card(card.face));
            }
            TrialSeat {
                general: setup.general.map(|id| keys.general(id)),
                deputy: setup.deputy.map(|id| keys.general(id)),
                hidden: setup.hidden,
                hp: setup.hp,
                max_hp: setup.max_hp,
                armour: setup.armour,
                kingdom: setup.kingdom.map(|id| keys.symbol(id)),
                gender: setup.gender.map(|gender| gender.spelling().into()),
                role: setup.role.map(|id| keys.symbol(id)),
                lord: setup.lord,
                dead: setup.dead,
                chained: setup.chained,
                face_down: setup.face_down,
                skills: setup.skills.iter().map(|&id| keys.skill(id)).collect(),
                marks: setup.marks.iter().map(|&(id, count)| (program.variables[id].name.clone(), count)).collect(),
                hand: cards(owner, Zone::Hand),
                equipped: cards(owner, Zone::Equipment),
                delayed: cards(owner, Zone::Judgement),
                piles,
                lines: Vec::new(),
            }
        };
        Self {
            mode: (test.mode != ModeId(0)).then(|| keys.mode(test.mode)),
            packs: test.packs.iter().flatten().map(|&id| program.packs[id].name.clone()).collect(),
            seats: test.seats.iter().enumerate().map(seat).collect(),
            deck: cards(None, Zone::Deck),
            under: match test.under_deck {
                UnderDeck::Blanks => UnderTrialDeck::Blanks,
                UnderDeck::Nothing => UnderTrialDeck::Nothing,
                UnderDeck::Printed => UnderTrialDeck::Printed,
            },
            discarded: cards(None, Zone::Discard),
            first: test.first.index(),
            start: test.start.spelling().into(),
            lines: Vec::new(),
        }
    }

    /// With no steps, and without its `lines`. The compiler has the last word on whether it is a table.
    pub fn scenario(&self, keys: Keys) -> Fallible<Scenario> {
        let program = keys.program;
        let mode = |key: &str| find(program.modes.ids(), key, |id| keys.mode(id), || text!("mode", "模式"));
        let mut test = Scenario {
            name: "table".into(),
            pack: keys.home,
            mode: self.mode.as_deref().map(mode).transpose()?.unwrap_or_default(),
            first: Seat::from_index(if self.first < self.seats.len() { self.first } else { 0 }),
            start: Start::all().find(|start| start.spelling() == self.start).unwrap_or_default(),
            under_deck: match self.under {
                UnderTrialDeck::Cards | UnderTrialDeck::Blanks => UnderDeck::Blanks,
                UnderTrialDeck::Nothing => UnderDeck::Nothing,
                UnderTrialDeck::Printed => UnderDeck::Printed,
            },
            ..Scenario::default()
        };
        let mut lay = |cards: &[TrialCard], zone: Zone, owner: Option<Seat>, pile: SymbolId| -> Fallible<()> {
            for card in cards {
                test.cards.push(CardSetup { face: keys.find_face(card)?, zone, owner, pile });
            }
            Ok(())
        };
        for (index, seat) in self.seats.iter().enumerate().take(MAX_SEATS) {
            let owner = Seat::from_index(index);
            test.seats.push(seat.setup(keys, owner)?);
            lay(&seat.hand, Zone::Hand, Some(owner), SymbolId(0))?;
            lay(&seat.equipped, Zone::Equipment, Some(owner), SymbolId(0))?;
            lay(&seat.delayed, Zone::Judgement, Some(owner), SymbolId(0))?;
            for (pile, cards) in &seat.piles {
                lay(cards, Zone::Pile, Some(owner), keys.find_symbol(Base::Pile, pile)?)?;
            }
        }
        lay(&self.discarded, Zone::Discard, None, SymbolId(0))?;
        lay(&self.deck, Zone::Deck, None, SymbolId(0))?;
        if self.under == UnderTrialDeck::Cards {
            let mut deck = keys.deck();
            Eager::new(0).shuffle(&mut deck);
            let laid = |face| CardSetup { face, zone: Zone::Deck, owner: None, pile: SymbolId(0) };
            test.cards.extend(deck.into_iter().take(FILLING).map(laid));
        }
        test.packs = self.packs_for(keys, &test);
        Ok(test)
    }

    /// A test names its packs if it has anything from one that the author's does not depend on.
    fn packs_for(&self, keys: Keys, test: &Scenario) -> Option<Vec<PackId>> {
        let (program, mode) = (keys.program, &keys.program.modes[test.mode]);
        let mut needed = vec![mode.pack];
        for seat in &test.seats {
            needed.extend(seat.general.iter().chain(&seat.deputy).map(|&id| program.generals[id].pack));
            needed.extend(seat.kingdom.iter().chain(&seat.role).map(|&id| program.symbols[id].pack));
            needed.extend(seat.skills.iter().map(|&id| program.skills[id].pack));
        }
        for card in &test.cards {
            needed.extend([program.names[card.face.name].pack, program.symbols[card.pile].pack]);
        }
        needed.retain(|&pack| !keys.sees(pack));
        if needed.is_empty() && self.packs.is_empty() {
            return None;
        }
        needed.extend(program.packs_named(if self.packs.is_empty() { &mode.packs } else { &self.packs }));
        needed.push(keys.home);
        Some(Vec::from_iter(BTreeSet::from_iter(needed)))
    }

    /// `test` is this table's scenario, with any steps. The keywords are English.
    pub fn source(&self, program: &Program, test: &Scenario, remarks: &Remarks) -> String {
        let (written, mut seats) = (scenario::source(program, test, remarks), self.seats.iter());
        let mut lines = Vec::from_iter(written.lines().map(String::from));
        for line in lines.iter_mut().filter(|line| line.starts_with("    seat ")) {
            let Some(seat) = seats.next().filter(|seat| !seat.lines.is_empty()) else { continue };
            let head = line.strip_suffix('}').map_or_else(|| format!("{line} {{"), String::from);
            *line = format!("{head} {} }}", seat.lines.join("  "));
        }
        let first_seat = lines.iter().position(|line| line.starts_with("    seat ")).unwrap_or(1);
        lines.splice(first_seat..first_seat, self.lines.iter().cloned());
        lines.join("\n") + "\n"
    }
}

impl TrialSeat {
    fn setup(&self, keys: Keys, seat: Seat) -> Fallible<SeatSetup> {
        let variables = &keys.program.variables;
        let general = |key: &Option<String>| key.as_deref().map(|key| keys.find_general(key)).transpose();
        let symbol = |kind, key: &Option<String>| key.as_deref().map(|key| keys.find_symbol(kind, key)).transpose();
        let mark = |(name, &count): (&String, &i32)| {
            let marks = variables.ids().filter(|&id| variables[id].mark);
            find(marks, name, |id| variables[id].name.clone(), || text!("mark", "标记")).map(|id| (id, count))
        };
        let (main, deputy) = (general(&self.general)?, general(&self.deputy)?);
        Ok(SeatSetup {
            general: main,
            deputy: main.and(deputy),
            hidden: self.hidden,
            hp: self.hp,
            max_hp: self.max_hp,
            armour: self.armour,
            kingdom: symbol(Base::Kingdom, &self.kingdom)?,
            gender: Gender::ALL.iter().copied().find(|gender| Some(gender.spelling()) == self.gender.as_deref()),
            role: symbol(Base::Role, &self.role)?,
            lord: self.lord,
            dead: self.dead,
            chained: self.chained,
            face_down: self.face_down,
            skills: self.skills.iter().map(|key| keys.find_skill(key)).collect::<Fallible<_>>()?,
            marks: self.marks.iter().map(mark).collect::<Fallible<_>>()?,
            ..SeatSetup::plain(seat)
        })
    }
}

/// The skills of its generals and those given to it, and then those of what it wears.
fn skills_of(program: &Program, test: &Scenario, seat: Seat) -> Vec<SkillId> {
    let setup = &test.seats[seat.index()];
    let printed = setup.general.iter().chain(&setup.deputy).flat_map(|&id| &program.generals[id].skills);
    let worn = test.cards.iter().filter(|card| (card.owner, card.zone) == (Some(seat), Zone::Equipment));
    let worn = worn.map(|card| program.names[card.face.name].skill);
    let (mut skills, mut seen) = (Vec::from_iter(printed.chain(&setup.skills).copied().chain(worn)), BTreeSet::new());
    skills.retain(|&skill| seen.insert(skill) && !program.skills[skill].clauses.is_empty());
    skills
}

/// Each skill at the table, with whose it is.
pub fn seated_skills(program: &Program, test: &Scenario) -> Vec<(Seat, SkillId)> {
    let of_seat = |seat: Seat| skills_of(program, test, seat).into_iter().map(move |skill| (seat, skill));
    (0..test.seats.len()).map(Seat::from_index).flat_map(of_seat).collect()
}
