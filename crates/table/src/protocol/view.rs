//! A seat's view, with names in place of the program's ids.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::Lang;
use sgs_runtime::ids::{Id, Seat};
use sgs_runtime::trace::Names;
use sgs_runtime::value::RANKS;
use sgs_runtime::{CardView, Game, GeneralView, PlayerView};

use super::uses::{self, CardUse};

/// All that one seat can see.
#[derive(Debug, Serialize, JsonSchema)]
pub struct View {
    seat: u32,
    /// Whose turn it is or last was.
    current: u32,
    /// As in source, such as `play_phase`.
    phase: Option<&'static str>,
    attack_range: i32,
    /// From seat 1.
    players: Vec<Player>,
    deck_size: usize,
    /// The cards of the deck that this seat is looking at, from the top.
    deck_seen: Vec<Card>,
    /// The latest is last.
    discard_pile: Vec<Card>,
    /// The cards being resolved. Null for one that is face down.
    processing: Vec<Option<Card>>,
    /// The uses of cards that are being resolved, the innermost last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    resolving: Vec<CardUse>,
    /// The card that was used last, which may be over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    last_use: Option<CardUse>,
    /// How many cards have been used in the game.
    use_count: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Player {
    seat: u32,
    /// Where they sit now, which differs once players have changed places.
    place: u32,
    /// What the log calls them.
    name: String,
    alive: bool,
    general: Option<String>,
    /// Whether a 隐匿技 hides their general, who until they enter play shows as nobody with 1 HP.
    hidden: bool,
    /// Null but in their own view.
    hidden_general: Option<String>,
    /// The main and the deputy, where a seat has two generals. `general` is then the first that is face up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    generals: Vec<Posted>,
    /// The skills of those that are hidden, in their own view.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hidden_skills: Vec<String>,
    /// Whether they are a side of their own, apart from their kingdom.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    apart: bool,
    kingdom: Option<String>,
    gender: &'static str,
    /// Null while it is hidden from this seat.
    role: Option<String>,
    hp: i32,
    max_hp: i32,
    armour: i32,
    /// From this seat. Null for itself and for the dead.
    distance: Option<i32>,
    face_down: bool,
    chained: bool,
    abolished_slots: Vec<String>,
    /// One entry for each slot beyond the first of its kind.
    extra_slots: Vec<String>,
    judgement_abolished: bool,
    skills: Vec<String>,
    marks: BTreeMap<String, i32>,
    /// The open memories, and this seat's own secret ones.
    memories: BTreeMap<String, Vec<String>>,
    hand_size: usize,
    /// Those that this seat can see.
    hand: Vec<Card>,
    equipment: Vec<Card>,
    judgement: Vec<Card>,
    /// By the pile's name. Null for a card that this seat cannot see.
    piles: BTreeMap<String, Vec<Option<Card>>>,
}

/// One of a seat's two generals.
#[derive(Debug, Serialize, JsonSchema)]
struct Posted {
    /// Null for a soldier, and for a hidden one that this seat does not know.
    general: Option<String>,
    hidden: bool,
    /// Whether it has lost all its skills.
    silenced: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Card {
    /// The same for one physical card throughout a game.
    id: u16,
    /// What it stands for in a judgement or equipment zone, and otherwise its printed name.
    name: String,
    /// As printed, like the rank.
    suit: Option<&'static str>,
    rank: Option<&'static str>,
    /// For a card that stands for a general.
    general: Option<String>,
    tags: Vec<String>,
}

pub fn number(seat: Seat) -> u32 {
    u32::from(seat.0) + 1
}

/// A view, and what to call the things in it.
pub struct Seen<'a> {
    pub names: Names<'a>,
    pub view: sgs_runtime::View,
}

impl<'a> Seen<'a> {
    pub fn by(game: &'a Game<'a>, seat: Seat) -> Self {
        Self { names: game.names(), view: game.view(seat) }
    }

    /// From this seat, with every hand, role and general shown.
    pub fn openly(game: &'a Game<'a>, seat: Seat) -> Self {
        let Self { names, mut view } = Self::by(game, seat);
        for other in game.seats() {
            let mut theirs = game.view(other);
            view.players[other.index()] = theirs.players.swap_remove(other.index());
            view.card_tags.extend(theirs.card_tags);
            view.processing.iter_mut().zip(theirs.processing).for_each(|(card, known)| *card = card.or(known));
            if view.deck_seen.is_empty() {
                view.deck_seen = theirs.deck_seen;
            }
        }
        view.card_tags.sort_unstable();
        view.card_tags.dedup();
        Self { names, view }
    }

    pub fn view(&self) -> View {
        let view = &self.view;
        let (attack_range, distances) = self.names.reach(view.seat);
        let players = view.players.iter().zip(distances).zip((0..).map(Seat));
        let (use_count, last_use) = uses::so_far(self.names, view.seat);
        View {
            seat: number(view.seat),
            current: number(view.current),
            phase: view.phase.map(|phase| phase.spelling()),
            attack_range,
            players: players.map(|((player, distance), seat)| self.player(seat, player, distance)).collect(),
            deck_size: view.deck_size,
            deck_seen: self.cards(&view.deck_seen),
            discard_pile: self.cards(&view.discard_pile),
            processing: view.processing.iter().map(|card| card.as_ref().map(|card| self.card(card))).collect(),
            resolving: uses::resolving(self.names, view.seat),
            last_use,
            use_count,
        }
    }

    fn player(&self, seat: Seat, player: &PlayerView, distance: Option<i32>) -> Player {
        // Values are spelled one way, whatever the language of messages.
        let (names, program) = (Names { lang: Lang::En, ..self.names }, self.names.game.program());
        let symbol = |symbol| names.symbol(symbol).to_string();
        let memory = |(memory, items): &(_, Vec<_>)| {
            let memory: &sgs_runtime::program::Variable = &program.variables[*memory];
            (memory.name.clone(), items.iter().map(|&item| names.value(memory.ty.base.one(), item)).collect())
        };
        let posted = |&GeneralView { general, hidden, silenced }: &GeneralView| Posted {
            general: general.map(|general| program.generals[general].key.clone()),
            hidden,
            silenced,
        };
        let mut piles = BTreeMap::<_, Vec<_>>::new();
        for (pile, card) in &player.piles {
            piles.entry(symbol(*pile)).or_default().push(card.as_ref().map(|card| self.card(card)));
        }
        Player {
            seat: number(seat),
            place: number(player.place),
            name: names.seat(seat).into(),
            alive: player.alive,
            general: player.general.map(|general| program.generals[general].key.clone()),
            hidden: player.hidden,
            hidden_general: player.hidden_general.map(|general| program.generals[general].key.clone()),
            generals: player.generals.iter().map(posted).collect(),
            hidden_skills: player.hidden_skills.iter().map(|&skill| names.skill(skill).into()).collect(),
            apart: player.apart,
            kingdom: Some(player.kingdom).filter(|kingdom| kingdom.0 != 0).map(symbol),
            gender: player.gender.spelling(),
            role: player.role.map(symbol),
            hp: player.hp,
            max_hp: player.max_hp,
            armour: player.armour,
            distance,
            face_down: player.face_down,
            chained: player.chained,
            abolished_slots: player.abolished_slots.iter().copied().map(symbol).collect(),
            extra_slots: player.extra_slots.iter().copied().map(symbol).collect(),
            judgement_abolished: player.judgement_abolished,
            skills: names.own_skills(player).map(|skill| names.skill(skill).into()).collect(),
            marks: player.marks.iter().map(|&(mark, count)| (program.variables[mark].name.clone(), count)).collect(),
            memories: player.memories.iter().map(memory).collect(),
            hand_size: player.hand_size,
            hand: self.cards(&player.hand),
            equipment: self.cards(&player.equipment),
            judgement: self.cards(&player.judgement),
            piles,
        }
    }

    fn cards(&self, cards: &[CardView]) -> Vec<Card> {
        cards.iter().map(|card| self.card(card)).collect()
    }

    pub fn card(&self, card: &CardView) -> Card {
        let tags = self.view.card_tags.iter().filter(|(id, _)| *id == card.id);
        Card {
            id: card.id.0,
            name: self.names.name(card.name).into(),
            suit: card.printed.suit.map(|suit| suit.spelling()),
            rank: RANKS.get(usize::from(card.printed.rank)).copied().filter(|rank| !rank.is_empty()),
            general: card.general.map(|general| self.names.game.program().generals[general].key.clone()),
            tags: tags.map(|&(_, tag)| self.names.symbol(tag).into()).collect(),
        }
    }
}
