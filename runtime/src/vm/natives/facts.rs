//! Built-ins that read the game.

use crate::game::{Aiming, Board, Cards, Game, OldRule, PhysicalCard, Res, Source, Status, Stretch};
use crate::ids::*;
use crate::program::{CardKind, SkillOrigin, TargetPool};
use crate::value::{Card, Event, Face, List, Value, Word};
use crate::vocabulary::records::{custom, play, request, using};
use crate::vocabulary::{Period, Phase, Query, Record, Suit, Zone};

natives! {
    pure: true;

    players(game) seats_from(game, game.board.alive, game.board.current);
    others(game, who: Seat) seats_from(game, game.board.alive.without(who), game.board.current);
    seats(game) seats_from(game, game.seats().collect(), game.board.current);
    players_after(game, who: Seat) seats_from(game, game.board.alive.without(who), who);
    lord(game) game.board.lord;
    current_player(game) game.board.in_turn.then_some(game.board.current);
    acting_player(game) game.acting_player();
    current_phase(game) game.board.phase;
    game_over(game) !matches!(game.status, Status::Playing);
    winners(game) match game.status {
        Status::Over(outcome) => game.heap.list(outcome.winners.in_order_from(Seat(0))),
        _ => List::EMPTY,
    };
    round_number(game) game.board.round;
    reshuffles(game) game.board.reshuffles;
    skipped(game, phase: Phase) game.is_skipped(phase);
    unused_generals(game) game.pool;
    card_names(game) game.names;
    kingdoms(game) game.kingdoms;
    slots(game) game.slots;
    option(game, index: i32) game.heap.item(game.options, index as u32).unwrap_or(0);
    cards_in(game, zone: Zone) {
        game.pay(game.board.cards.len())?;
        let board = &game.board;
        let cards: Vec<CardId> = match zone {
            Zone::Deck => board.deck.iter().rev().copied().collect(),
            Zone::Discard => board.discard.clone(),
            _ => board.cards.ids().filter(|&id| board.cards[id].zone == zone).collect(),
        };
        game.card_list(cards)
    };
    revealed(game) {
        let (board, holder) = (&game.board, game.context().holder);
        let shown = |id: &CardId| board.cards[*id].holder == holder && board.cards[*id].owner.is_none();
        game.card_list(board.processing.iter().copied().filter(shown).collect::<Cards>())
    };

    hp(game, who: Seat) game.board.players[who].hp;
    max_hp(game, who: Seat) game.board.players[who].max_hp;
    wounded(game, who: Seat) game.board.players[who].hp < game.board.players[who].max_hp;
    alive(game, who: Seat) game.board.is_alive(who);
    dying(game, who: Seat) game.board.players[who].dying > 0;
    face_down(game, who: Seat) game.board.players[who].face_down;
    chained(game, who: Seat) game.board.players[who].chained;
    in_turn(game, who: Seat) game.board.in_turn && game.board.current == who;
    kingdom(game, who: Seat) game.board.players[who].kingdom;
    gender(game, who: Seat) game.board.players[who].gender;
    role(game, who: Seat) game.board.players[who].role;
    // A draft must see that a seat is taken.
    general(game, who: Seat) game.board.players[who].general.or_else(|| game.true_general(who).filter(|_| game.is_drafting()));
    being_dealt(game, who: Seat) game.is_being_dealt(who);
    in_hiding(game, who: Seat) game.board.players[who].hidden.is_some();
    seat(game, who: Seat) i32::from(game.board.place(who).0) + 1;
    seated_at(game, place: i32) {
        game.board.seated_at(Seat::from_index(place.wrapping_sub(1).rem_euclid(game.board.players.len() as i32) as usize))
    };
    armour(game, who: Seat) game.board.players[who].armour;
    has_slot(game, who: Seat, slot: SymbolId) !game.board.players[who].abolished_slots.contains(&slot);
    has_judgement_zone(game, who: Seat) !game.board.players[who].judgement_abolished;
    reaches(game, who: Seat, target: Seat) game.reaches(who, target)?;
    sees(game, who: Seat, card: Card) game.materials(card).iter().all(|&id| game.can_see(who, id));
    knows_role(game, who: Seat, of: Seat) game.board.players[of].role_known_to.has(who);
    counted_hand(game, who: Seat) {
        let hand = unspent(game, |board| [&board.players[who].hand]);
        allowed(game, Query::Counting, who, hand)?
    };
    yin(game, who: Seat, skill: SkillId) game.is_yin(who, skill);
    was_yin(game, who: Seat, skill: SkillId) game.was_yin(who, skill);
    mission(game, who: Seat, skill: SkillId) {
        game.scopes.missions.iter().rfind(|mission| (mission.0, mission.1) == (who, skill)).map(|mission| mission.2)
    };
    skills(game, who: Seat) skills_of(game, who, |_| true);
    own_skills(game, who: Seat) skills_of(game, who, |source| source == Source::Own);
    hand(game, who: Seat) unspent(game, |board| [&board.players[who].hand]);
    equipped(game, who: Seat) unspent(game, |board| [&board.players[who].equipment]);
    delayed_tricks(game, who: Seat) unspent(game, |board| [&board.players[who].judgement]);
    cards(game, who: Seat) unspent(game, |board| [&board.players[who].hand, &board.players[who].equipment]);
    field(game, who: Seat) unspent(game, |board| [&board.players[who].equipment, &board.players[who].judgement]);
    all_cards(game, who: Seat) unspent(game, |board| {
        let player = &board.players[who];
        [&player.hand, &player.equipment, &player.judgement]
    });
    usable_hand(game, who: Seat) {
        let own = unspent(game, |board| [&board.players[who].hand]);
        game.with_cards_as_hand(who, own)?
    };
    usable_cards(game, who: Seat) {
        let own = unspent(game, |board| [&board.players[who].hand, &board.players[who].equipment]);
        game.with_cards_as_hand(who, own)?
    };
    hand_count(game, who: Seat) count_unspent(game, |board| [&board.players[who].hand]);
    equipped_count(game, who: Seat) count_unspent(game, |board| [&board.players[who].equipment]);
    cards_count(game, who: Seat) count_unspent(game, |board| [&board.players[who].hand, &board.players[who].equipment]);
    all_cards_count(game, who: Seat) count_unspent(game, |board| {
        let player = &board.players[who];
        [&player.hand, &player.equipment, &player.judgement]
    });
    pile(game, who: Seat, pile: SymbolId) {
        let (board, spent) = (&game.board, &game.spent);
        game.heap.list(board.piled_on(who).filter(|id| board.cards[*id].pile == pile && !spent.contains(id)).map(Card::live))
    };
    wears(game, who: Seat, slot: SymbolId) {
        game.board.players[who].equipment.iter().any(|id| game.slot_of(*id) == Some(slot) && !game.spent.contains(id))
    };
    distance(game, from: Seat, to: Seat) game.distance(from, to)?;
    attack_range(game, who: Seat) game.attack_range(who)?;
    hand_limit(game, who: Seat) game.hand_limit(who)?;

    name(game, card: Card) game.name_of(card)?;
    suit(game, card: Card) game.face(card)?.suit;
    colour(game, card: Card) game.face(card)?.colour;
    rank(game, card: Card) i32::from(game.face(card)?.rank);
    converted(game, card: Card) game.fix(card)?.is_converted();
    printed(game, card: Card) match game.materials(card)[..] {
        [only] => Card::fixed(game.board.cards[only].printed, Some(only), false),
        _ => card,
    };
    base_name(game, card: Card) game.program.root(game.name_of(card)?);
    materials(game, card: Card) game.card_list(game.materials(card));
    zone(game, card: Card) place_of(game, card).map(|place| place.zone);
    owner(game, card: Card) place_of(game, card).filter(|place| place.zone.is_personal()).and_then(|place| place.owner);
    movable(game, card: Card) {
        // A card that is being resolved stands only for those of its physical cards that nobody has taken.
        let (materials, board) = (game.materials(card), &game.board);
        let is_free = |id: &&CardId| !card.is_fixed() || matches!(board.cards[**id].zone, Zone::Processing | Zone::Discard);
        game.heap.list(materials.iter().filter(is_free).map(|&id| Card::live(id)))
    };
    same_card(_, a: Option<Card>, b: Option<Card>) a == b || a.and_then(Card::id).is_some_and(|id| b.and_then(Card::id) == Some(id));
    contains_card(game, cards: List<Card>, card: Card) {
        game.heap.iter(cards).any(|other| other == card || card.id().is_some() && other.id() == card.id())
    };
    card_is(game, card: Card, wanted: NameId) game.program.counts_as(game.name_of(card)?, wanted);
    virtual_card(_, name: NameId) Card::named(name);
    convert(game, cards: List<Card>, name: NameId) {
        let only = game.heap.item(cards, 0).filter(|card| cards.len == 1 && card.several().is_none());
        match only.and_then(Card::id).filter(|&id| game.board.cards.holds(id)) {
            Some(id) => game.convert(&[id], name)?,
            None => {
                game.pay(game.count_physical(cards))?;
                game.convert(&game.physical(cards), name)?
            }
        }
    };
    rename(game, card: Card, name: NameId) game.rename(card, name)?;
    restyle(game, card: Card, suit: Option<Suit>, rank: Option<i32>) {
        let face = game.face(card)?;
        let rank = rank.map_or(face.rank, |rank| rank.clamp(1, 13) as u8);
        let face = Face { rank, ..suit.map_or(face, |suit| Face::new(face.name, Some(suit), rank)) };
        card.with_face(face, card.is_converted())
    };
    card_has_tag(game, card: Card, tag: SymbolId) kind(game, card)?.tags.contains(&tag) || game.is_tagged(card, tag);
    name_length(game, card: Card) game.program.names[game.program.root(game.name_of(card)?)].name.chars().count() as i32;
    class(game, card: Card) kind(game, card)?.class;
    delayed(game, card: Card) kind(game, card)?.delayed;
    slot(game, card: Card) kind(game, card)?.slot;
    nature(game, card: Card) kind(game, card)?.nature;
    takes_targets(game, card: Card) kind(game, card)?.targets.is_some();
    single_target(game, card: Card) {
        let targets = kind(game, card)?.targets;
        targets.is_some_and(|targets| targets.pool == TargetPool::User || matches!(targets.count, Some((_, 1))))
    };
    skill_of_card(game, name: NameId) game.program.names[name].skill;
    weapon_range(game, card: Card) kind(game, card)?.range;

    has_tag(game, skill: SkillId, tag: SymbolId) {
        let skill = game.version_of(skill);
        skill.tags.contains(&tag) || skill.implied_tags.contains(&tag)
    };
    skill_slot(game, skill: SkillId) match game.program.skills[skill].origin {
        SkillOrigin::Card(name) => game.program.names[name].slot,
        SkillOrigin::General | SkillOrigin::Mode => None,
    };
    from_general(game, skill: SkillId) match game.program.skills[skill].origin {
        SkillOrigin::General => true,
        SkillOrigin::Card(name) if game.program.names[name].slot.is_some() => false,
        SkillOrigin::Card(_) | SkillOrigin::Mode => game.keeps(OldRule::TricksAreFromGenerals),
    };
    general_has_tag(game, general: Option<GeneralId>, tag: SymbolId) {
        general.is_some_and(|general| game.program.generals[general].tags.contains(&tag))
    };
    general_skills(game, general: GeneralId) game.heap.list(game.program.generals[general].skills.iter().copied());
    general_kingdom(game, general: GeneralId) game.program.generals[general].kingdom;
    general_kingdoms(game, general: GeneralId) game.heap.list(game.program.generals[general].kingdoms());
    general_due(game, who: Seat, general: GeneralId) game.general_due(who, general);
    general_gender(game, general: GeneralId) game.program.generals[general].gender;
    general_hp(game, general: GeneralId) game.program.generals[general].hp;
    substitutes(game, general: GeneralId) {
        let mut substitutes = game.heap.items(game.substitutes);
        substitutes.retain(|other| game.program.generals[*other].replaces == Some(general));
        game.heap.list(substitutes)
    };
    same_name(game, a: GeneralId, b: GeneralId) game.program.generals[a].name == game.program.generals[b].name;

    checked(game, requirement: bool) requirement || game.keeps(OldRule::IdleEffectsAreOffered);
    can_invoke(game, who: Seat, skill: SkillId) game.invocable(who, skill)?.is_some();
    fixed(game, card: Card) game.fix(card)?;
    can_discard(game, who: Seat, card: Card) is_allowed(game, Query::Discard, who, card)?;
    discardable(game, who: Seat, cards: List<Card>) allowed(game, Query::Discard, who, cards)?;
    can_play(game, who: Seat, card: Card) !game.forbids(Query::Play, [who.word(), card.word(), 0])? && !game.is_in_use(card, who);
    can_target(game, user: Seat, card: Card, target: Seat, any_distance: bool) {
        let card = game.fix(card)?;
        game.can_target(Aiming { user, card, any_distance, counted: false }, target)?
    };
    can_use(game, user: Seat, card: Card, on: List<Seat>, any_distance: bool, counted: bool) {
        let aiming = Aiming { user, card: game.fix(card)?, any_distance, counted };
        game.board.is_alive(user)
            && !game.forbids(Query::Use, [user.word(), aiming.card.word(), 0])?
            && if on.is_empty() {
                game.has_targets(aiming, Seats::ALL)? || game.rescue_with(user, aiming.card, on)?.is_some()
            } else {
                !game.open_targets(aiming, on)?.is_empty()
            }
    };
    can_supply(game, who: Seat, names: List<NameId>, to_use: bool, on: List<Seat>, any_distance: bool, counted: bool) {
        game.note_look_at_names();
        let asking = game.demand(who, names, to_use, on, any_distance, counted);
        let might_be_supplied = game.needs_heard().has(who);
        !game.ways_to_meet(asking)?.is_empty() || might_be_supplied && game.accepts_any_name(asking)?
    };
    accepts(game, asking: Event, card: Card) {
        let card = game.fix(card)?;
        game.accepts(asking, card)?
    };
    supplied(game, asking: Event) game.heap.get(asking, request::RESULT).and(game.heap.get(asking, request::CARD));
    outcome(game, asking: Event) game.heap.get(asking, request::RESULT);

    note_comparison(_, _cards: List<Card>) ();
    begin_check(game) game.scratch.refusal.iter_mut().for_each(|refusal| refusal.prohibitions.clear());
    note_check(game, number: i32, values: List<Word>) game.note_check(number as usize, values);

    scope(game, period: Period) game.period(period);
    happened_in(game, event: Event, phase: Phase) game.heap.phase_of(event) == Some(phase);
    came_after(game, event: Event, earlier: Event) game.moment_of(event) > game.moment_of(earlier);
    first_time(game, period: Stretch, overall: bool, trigger: List<Word>) game.nth_time(period, overall, trigger)? == 1;
    nth_time(game, period: Stretch, overall: bool, trigger: List<Word>) game.nth_time(period, overall, trigger)?;
    since(game, earlier: Option<Event>) game.since(earlier);
    around_turn(game, who: Seat, inside: bool) game.around_turn(who, inside)?;
    asked_by(game, event: Event) match game.heap.record(event) {
        Record::Use => game.heap.get(event, using::ASKER),
        Record::Play => game.heap.get(event, play::ASKER),
        _ => None,
    };
    granted_by(game, event: Event) game.granted_by(event);
    period_granted_by(game, period: Period) game.granted_by(game.period(period));
    prevented(game, event: Event) game.heap.is_prevented(event);
    history(game, record: i32, declared: i32, period: Stretch) {
        let record = Record::ALL.get(record as usize).copied().unwrap_or(Record::Custom);
        let wanted = |&event: &Event| {
            period.reaches(event) && (record != Record::Custom || game.heap.get(event, custom::INDEX) == declared)
        };
        let mut events = smallvec::SmallVec::<[Event; 16]>::new();
        let mut walked = 0;
        game.history_from(record, period).inspect(|_| walked += 1).filter(wanted).for_each(|event| events.push(event));
        game.pay(walked)?;
        game.heap.list(events.iter().rev().copied())
    };
}

#[inline(always)]
fn kind<'p>(game: &mut Game<'p>, card: Card) -> Res<&'p CardKind> {
    Ok(&game.program.names[game.name_of(card)?])
}

#[inline(never)]
fn seats_from(game: &mut Game, seats: Seats, first: Seat) -> List<Seat> {
    match game.board.seating {
        None => game.heap.list(seats.in_order_from(first)),
        Some(_) => game.heap.list(game.board.in_order_from(seats, first)),
    }
}

/// Where the first physical card behind this one is.
#[inline(always)]
fn place_of<'g>(game: &'g Game, card: Card) -> Option<&'g PhysicalCard> {
    let first = if card.several().is_some() { game.materials(card).first().copied() } else { card.id() };
    game.board.cards.get(first?.index())
}

/// Cards that are being spent are already gone, as far as legality goes (principle 8).
#[inline(always)]
fn unspent<const N: usize>(game: &mut Game, zones: impl FnOnce(&Board) -> [&Cards; N]) -> List<Card> {
    let (start, spent) = (game.heap.len(), &game.spent[..]);
    for zone in zones(&game.board) {
        if spent.is_empty() {
            game.heap.list(zone.iter().map(|&id| Card::live(id)));
            continue;
        }
        for &id in zone {
            if spent.contains(&id) {
                game.scratch.read_spent_hand |= game.board.cards[id].zone == Zone::Hand;
            } else {
                game.heap.push(Card::live(id).word());
            }
        }
    }
    game.heap.list_from(start)
}

/// The length of that list, without making it. The compiler calls `X_count` in place of `X.count`.
#[inline(always)]
fn count_unspent<const N: usize>(game: &mut Game, zones: impl FnOnce(&Board) -> [&Cards; N]) -> i32 {
    let (zones, spent) = (zones(&game.board), &game.spent[..]);
    let mut count = zones.iter().map(|zone| zone.len() as i32).sum();
    for (index, id) in spent.iter().enumerate() {
        if zones.iter().any(|zone| zone.contains(id)) && !spent[..index].contains(id) {
            game.scratch.read_spent_hand |= game.board.cards[*id].zone == Zone::Hand;
            count -= 1;
        }
    }
    count
}

/// A prohibition of this kind is only about cards of one's own: hand and equipment (principle 12).
fn is_allowed(game: &mut Game, query: Query, who: Seat, card: Card) -> Res<bool> {
    let own = card.id().map(|id| &game.board.cards[id]).is_some_and(|place| {
        place.owner == Some(who)
            && (matches!(place.zone, Zone::Hand | Zone::Equipment) || game.keeps(OldRule::EveryZoneIsOwn))
    });
    Ok(!own || !game.forbids(query, [who.word(), card.word(), 0])?)
}

#[inline(always)]
fn allowed(game: &mut Game, query: Query, who: Seat, cards: List<Card>) -> Res<List<Card>> {
    if game.is_asked(query, [who.word(), 0, 0]) { sift_allowed(game, query, who, cards) } else { Ok(cards) }
}

#[inline(never)]
fn sift_allowed(game: &mut Game, query: Query, who: Seat, cards: List<Card>) -> Res<List<Card>> {
    let mut kept = Vec::new();
    for card in game.heap.items(cards) {
        kept.extend(is_allowed(game, query, who, card)?.then_some(card));
    }
    Ok(game.heap.list(kept))
}

/// A general's skills only: equipment is asked about with `wears`.
fn skills_of(game: &mut Game, who: Seat, wanted: impl Fn(Source) -> bool) -> List<SkillId> {
    let mut skills = smallvec::SmallVec::<[SkillId; 8]>::new();
    for holding in game.holdings.iter().filter(|holding| holding.seat == who && wanted(holding.source)) {
        if game.program.skills[holding.skill].origin == SkillOrigin::General && !skills.contains(&holding.skill) {
            skills.push(holding.skill);
        }
    }
    game.heap.list(skills)
}

impl Game<'_> {
    /// A request, not yet started, that the running skill or card makes.
    pub(super) fn demand(
        &mut self,
        who: Seat,
        wanted: List<NameId>,
        to_use: bool,
        on: List<Seat>,
        any_distance: bool,
        counted: bool,
    ) -> Event {
        let context = self.context();
        let event = self.new_request(who, to_use);

        self.heap.set(event, request::WANTED, wanted);
        self.heap.set(event, request::AGAINST, context.aim);
        self.heap.set(event, request::ASKER, context.skill);
        self.heap.set(event, request::ANY_DISTANCE, any_distance);
        self.heap.set(event, request::COUNTED, counted);
        if !on.is_empty() {
            self.heap.set(event, request::AMONG, self.heap.iter(on).collect());
        }
        event
    }

    /// Those of the targets named by a skill that the card can have. Naming them sets distance aside.
    pub(super) fn open_targets(&mut self, aiming: Aiming, on: List<Seat>) -> Res<List<Seat>> {
        let mut open = smallvec::SmallVec::<[Seat; 8]>::new();
        for target in self.heap.items(on) {
            if self.can_target(Aiming { any_distance: true, ..aiming }, target)? {
                open.push(target);
            }
        }
        Ok(self.heap.list(open))
    }
}
