//! What there is to draw, as the plain data that the pictures are made from.

use sgs_diagnostic::{Fallible, Lang, Span, refusal, text};
use sgs_dsl::same_name;
use sgs_project::{listed_names, unknown};
use sgs_render::{self as render, Card, GameCard, Kind, Passage};
use sgs_runtime::Program;
use sgs_runtime::ids::{PackId, SkillId};
use sgs_runtime::program::{General, Written};
use sgs_runtime::value::{Face, RANKS};
use sgs_runtime::vocabulary::{Base, Class, Suit};

/// A general, or a game card with one suit and rank.
pub struct Subject<'p> {
    pub card: Card,
    /// Its name in source.
    pub key: String,
    pub face: Option<Face>,
    pub span: Span,
    /// The pack that prints it.
    pub pack: PackId,
    /// With the pack that defines it, which for a reprinted card is another.
    pub art: Option<(PackId, &'p Written)>,
    pub copies: usize,
}

/// Pack by pack.
pub fn chosen<'p>(
    program: &'p Program,
    only: &[String],
    text_of: &dyn Fn(SkillId) -> String,
) -> Fallible<Vec<Subject<'p>>> {
    let tags = program.symbols.iter().filter(|symbol| symbol.kind == Base::Tag).map(|tag| tag.name.clone()).collect();
    let (reader, mut subjects) = (Reader { program, text_of, tags }, Vec::new());
    for (id, _) in program.packs.entries().filter(|(_, pack)| pack.selected) {
        let generals = program.generals.iter().filter(|general| general.pack == id);
        subjects.extend(generals.map(|general| reader.general(general)));
        subjects.extend(faces(program, id).into_iter().filter_map(|(face, copies)| reader.card(id, face, copies)));
    }
    if subjects.is_empty() {
        return Err(refusal(
            "render::nothing",
            text!("there is no general or card to draw", "没有可以绘制的武将或牌"),
            text!(
                "Give the path of a pack that has a `general` or a `card`.",
                "请指定含有 `general` 或 `card` 的扩展包。"
            ),
        ));
    }
    let mut known: Vec<&str> = subjects.iter().flat_map(Subject::names).collect();
    known.sort_unstable();
    known.dedup();
    let wanted = listed_names(only);
    let is_among = |name: &str, names: &[&str]| names.iter().any(|other| same_name(other, name));
    if let Some(name) = wanted.iter().find(|name| !is_among(name, &known)) {
        return Err(unknown(&text!("general, card or pack", "武将、牌或扩展包"), name, &known));
    }
    subjects.retain(|subject| wanted.is_empty() || subject.names().iter().any(|name| is_among(name, &wanted)));
    Ok(subjects)
}

impl Subject<'_> {
    fn names(&self) -> [&str; 3] {
        [&self.key, &self.card.name, &self.card.pack]
    }

    /// Its name, and then any suit and rank.
    pub fn described(&self, suit: impl Fn(Suit) -> String) -> String {
        match self.face {
            Some(Face { suit: Some(printed), rank, .. }) => format!("{}{}{}", self.key, suit(printed), rank_of(rank)),
            _ => self.key.clone(),
        }
    }
}

fn rank_of(rank: u8) -> &'static str {
    RANKS.get(usize::from(rank)).copied().unwrap_or_default()
}

/// Each different face in a pack's deck with its count, and then the pack's cards that the deck leaves out.
fn faces(program: &Program, pack: PackId) -> Vec<(Face, usize)> {
    let (deck, mut faces) = (&program.packs[pack].deck, Vec::<(Face, usize)>::new());
    for face in deck {
        match faces.iter_mut().find(|(other, _)| other == face) {
            Some((_, copies)) => *copies += 1,
            None => faces.push((*face, 1)),
        }
    }
    let own = program.names.entries().filter(|(_, kind)| kind.pack == pack).map(|(name, _)| name);
    let unprinted = own.filter(|&name| deck.iter().all(|face| face.name != name));
    faces.extend(unprinted.map(|name| (Face::new(name, None, 0), 0)));
    faces
}

struct Reader<'p, 't> {
    program: &'p Program,
    text_of: &'t dyn Fn(SkillId) -> String,
    tags: Vec<String>,
}

impl<'p> Reader<'p, '_> {
    fn general(&self, general: &'p General) -> Subject<'p> {
        let skills = &self.program.skills;
        let kind = Kind::General(render::General {
            title: general.title.clone(),
            kingdoms: general.kingdoms().map(|kingdom| self.program.symbols[kingdom].name.clone()).collect(),
            hp: general.hp.unsigned_abs(),
            starting_hp: general.starting_hp.unsigned_abs(),
            armour: general.armour.unsigned_abs(),
            designer: general.designer.clone(),
            artist: general.artist.clone(),
            number: general.id.clone(),
            lord: general.skills.iter().any(|&skill| skills[skill].lord_only),
        });
        let passage = |&skill: &SkillId| Passage { label: skills[skill].name.clone(), text: (self.text_of)(skill) };
        Subject {
            card: self.printed(&general.name, general.pack, kind, general.skills.iter().map(passage).collect()),
            key: general.key.clone(),
            face: None,
            span: general.span,
            pack: general.pack,
            art: general.art.as_ref().map(|art| (general.pack, art)),
            copies: 1,
        }
    }

    /// The blank card has no picture.
    fn card(&self, pack: PackId, face: Face, copies: usize) -> Option<Subject<'p>> {
        let card = &self.program.names[face.name];
        let mut caption = card.class?.shown(Lang::Zh);
        if let Some(detail) = card.slot.map(|slot| &*self.program.symbols[slot].name).or(card.delayed.then_some("延时"))
        {
            caption = format!("{caption} · {detail}");
        }
        let class = match card.class? {
            Class::Basic => render::Class::Basic,
            Class::Trick if card.delayed => render::Class::DelayedTrick,
            Class::Trick => render::Class::Trick,
            Class::Equipment => render::Class::Equipment,
        };
        let suit = face.suit.map(|suit| match suit {
            Suit::Spade => render::Suit::Spade,
            Suit::Heart => render::Suit::Heart,
            Suit::Club => render::Suit::Club,
            Suit::Diamond => render::Suit::Diamond,
        });
        let kind = Kind::Game(GameCard { suit, rank: rank_of(face.rank).into(), class, caption, range: card.range });
        let passage = Passage { label: String::new(), text: (self.text_of)(card.skill) };
        Some(Subject {
            card: self.printed(&card.name, pack, kind, vec![passage]),
            key: card.name.clone(),
            face: Some(face),
            span: card.span,
            pack,
            art: card.art.as_ref().map(|art| (card.pack, art)),
            copies,
        })
    }

    fn printed(&self, name: &str, pack: PackId, kind: Kind, passages: Vec<Passage>) -> Card {
        let pack = self.program.packs[pack].name.clone();
        Card { name: name.into(), pack, kind, passages, tags: self.tags.clone(), art: None }
    }
}
