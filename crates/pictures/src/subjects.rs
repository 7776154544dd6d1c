//! What there is to draw, as the plain data that the pictures are made from.

use sgs_card_data::{self as printed, Card, GameCard, Kind, Layer, Part, Passage, Placement};
use sgs_diagnostic::{Fallible, Lang, Span, refusal, text};
use sgs_dsl::same_name;
use sgs_project::{listed_names, unknown};
use sgs_runtime::Program;
use sgs_runtime::ids::{GeneralId, PackId, SkillId};
use sgs_runtime::value::{Face, RANKS};
use sgs_runtime::vocabulary::{Base, Class, Suit};

use crate::art::Source;
use crate::looks::{Entry, Looks, Scope};

/// A general, or a game card with one suit and rank.
pub struct Subject {
    pub card: Card,
    /// Its name in source.
    pub key: String,
    pub face: Option<Face>,
    pub span: Span,
    /// The pack that prints it.
    pub pack: PackId,
    /// One for each of the card's layers.
    pub sources: Vec<Source>,
    pub copies: usize,
}

/// Pack by pack.
pub fn chosen(
    program: &Program,
    looks: &Looks,
    only: &[String],
    text_of: &dyn Fn(SkillId) -> String,
) -> Fallible<Vec<Subject>> {
    let (reader, mut subjects) = (Reader::new(program, looks, text_of), Vec::new());
    for (id, _) in program.packs.entries().filter(|(_, pack)| pack.selected) {
        let generals = program.generals.entries().filter(|(_, general)| general.pack == id);
        subjects.extend(generals.map(|(general, _)| reader.general(general)));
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

/// By its name in source. One of a selected pack comes before any other.
pub fn general_named(
    program: &Program,
    looks: &Looks,
    key: &str,
    text_of: &dyn Fn(SkillId) -> String,
) -> Option<Subject> {
    let named = program.generals.entries().skip(1).filter(|(_, general)| same_name(&general.key, key));
    let (id, _) = named.min_by_key(|(_, general)| !program.packs[general.pack].selected)?;
    Some(Reader::new(program, looks, text_of).general(id))
}

/// Whether the pack has, or depends on, a mode that gives each seat two generals.
pub fn is_for_pairs(program: &Program, pack: PackId) -> bool {
    let is_seen = |other: PackId| other == pack || program.packs[pack].sees.contains(&other);
    program.modes.iter().any(|mode| mode.paired && is_seen(mode.pack))
}

impl Subject {
    pub(crate) fn kind(&self) -> &'static str {
        if self.face.is_some() { "card" } else { "general" }
    }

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

struct Reader<'a> {
    program: &'a Program,
    looks: &'a Looks,
    text_of: &'a dyn Fn(SkillId) -> String,
    tags: Vec<String>,
}

impl<'a> Reader<'a> {
    fn new(program: &'a Program, looks: &'a Looks, text_of: &'a dyn Fn(SkillId) -> String) -> Self {
        let tags = program.symbols.iter().filter(|symbol| symbol.kind == Base::Tag).map(|tag| tag.name.clone());
        Self { program, looks, text_of, tags: tags.collect() }
    }

    fn general(&self, id: GeneralId) -> Subject {
        let (program, skills) = (self.program, &self.program.skills);
        let general = &program.generals[id];
        // Source that is being typed may have no kingdom yet.
        let kingdoms = general.kingdoms().map(|id| &program.symbols[id]).filter(|symbol| symbol.kind == Base::Kingdom);
        let kingdoms: Vec<String> = kingdoms.map(|symbol| symbol.name.clone()).collect();
        let kingdom = kingdoms.first().map_or("", String::as_str);
        let entries =
            self.entries(general.pack, &[(Scope::General, &general.key), (Scope::Kingdom, kingdom), (Scope::Pack, "")]);
        let companions = program.generals.entries().filter(|(other_id, other)| {
            general.companions.contains(other_id) || other.pack == general.pack && other.companions.contains(&id)
        });
        let kind = Kind::General(printed::General {
            title: general.title.clone(),
            kingdoms,
            hp: general.hp.unsigned_abs(),
            starting_hp: general.starting_hp.unsigned_abs(),
            armour: general.armour.unsigned_abs(),
            designer: general.designer.clone(),
            artist: general.artist.clone(),
            number: general.id.clone(),
            lord: general.skills.iter().any(|&skill| skills[skill].lord_only),
            emblem: entries.iter().find_map(|entry| entry.look.emblem).unwrap_or(true),
            paired: entries
                .iter()
                .find_map(|entry| entry.look.hegemony)
                .unwrap_or_else(|| is_for_pairs(program, general.pack)),
            companions: companions.map(|(_, other)| other.name.clone()).collect(),
        });
        let passage = |&skill: &SkillId| Passage { label: skills[skill].name.clone(), text: (self.text_of)(skill) };
        let art = general.art.as_ref().map(|art| Source::of_art(program, general.pack, art));
        let (layers, sources) = self.layers(general.pack, art, &entries);
        Subject {
            card: self.printed(&general.name, general.pack, kind, general.skills.iter().map(passage).collect(), layers),
            key: general.key.clone(),
            face: None,
            span: general.span,
            pack: general.pack,
            sources,
            copies: 1,
        }
    }

    /// Those of these tables that the pack has.
    fn entries(&self, pack: PackId, tables: &[(Scope, &str)]) -> Vec<&'a Entry> {
        tables.iter().filter_map(|&(scope, name)| self.looks.of(pack)?.entry(scope, name)).collect()
    }

    /// Each setting comes from the first entry that has it.
    fn layers(&self, pack: PackId, art: Option<Source>, entries: &[&Entry]) -> (Vec<Layer>, Vec<Source>) {
        let (looks, look) = (self.looks.of(pack), entries.first().map(|entry| entry.look.clone()).unwrap_or_default());
        let placed = |[x, y, zoom]: [Option<f32>; 3], usual: Placement| Placement {
            x: x.unwrap_or(usual.x),
            y: y.unwrap_or(usual.y),
            zoom: zoom.unwrap_or(usual.zoom),
        };
        let of_art = placed([look.x, look.y, look.zoom], Placement::default());
        // A figure is most often cut from the art itself, and so has to move with it.
        let of_figure = placed([look.figure_x, look.figure_y, look.figure_zoom], of_art);
        let frame = entries.iter().find(|entry| entry.look.frame.is_some()).and_then(|entry| looks?.frame(entry));
        let all = [
            (Part::Art, art, of_art, look.over_frame.unwrap_or(false)),
            (Part::Frame, frame, Placement::default(), false),
            (Part::Figure, entries.first().and_then(|entry| looks?.figure(entry)), of_figure, true),
        ];
        let layer = |(part, source, placement, over_frame): (Part, Option<Source>, Placement, bool)| {
            source.map(|source| (Layer { part, picture: source.written.value.clone(), placement, over_frame }, source))
        };
        all.into_iter().filter_map(layer).unzip()
    }

    /// The blank card has no picture.
    fn card(&self, pack: PackId, face: Face, copies: usize) -> Option<Subject> {
        let card = &self.program.names[face.name];
        let mut caption = card.class?.shown(Lang::Zh);
        if let Some(detail) = card.slot.map(|slot| &*self.program.symbols[slot].name).or(card.delayed.then_some("延时"))
        {
            caption = format!("{caption} · {detail}");
        }
        let class = match card.class? {
            Class::Basic => printed::Class::Basic,
            Class::Trick if card.delayed => printed::Class::DelayedTrick,
            Class::Trick => printed::Class::Trick,
            Class::Equipment => printed::Class::Equipment,
        };
        let suit = face.suit.map(|suit| match suit {
            Suit::Spade => printed::Suit::Spade,
            Suit::Heart => printed::Suit::Heart,
            Suit::Club => printed::Suit::Club,
            Suit::Diamond => printed::Suit::Diamond,
        });
        let kind = Kind::Game(GameCard { suit, rank: rank_of(face.rank).into(), class, caption, range: card.range });
        let passage = Passage { label: String::new(), text: (self.text_of)(card.skill) };
        // A reprinted card has its art from the pack that defines it.
        let art = card.art.as_ref().map(|art| Source::of_art(self.program, card.pack, art));
        let (layers, sources) = self.layers(pack, art, &self.entries(pack, &[(Scope::Card, &card.name)]));
        Some(Subject {
            card: self.printed(&card.name, pack, kind, vec![passage], layers),
            key: card.name.clone(),
            face: Some(face),
            span: card.span,
            pack,
            sources,
            copies,
        })
    }

    fn printed(&self, name: &str, pack: PackId, kind: Kind, passages: Vec<Passage>, layers: Vec<Layer>) -> Card {
        let pack = self.program.packs[pack].name.clone();
        Card { name: name.into(), pack, kind, passages, tags: self.tags.clone(), layers }
    }
}
