//! Built-ins that change the game. Most only start an event, which resolves before the caller goes on.

use crate::events::{Destination, Procedure, Rider};
use crate::game::{Aiming, CardTag, Fault, Frame, Game, MAX_CARDS, OldRule, Outcome, PhysicalCard, Res};
use crate::ids::*;
use crate::trace::Fact;
use crate::value::{Card, Event, Face, List, UNLIMITED, Value, Word};
use crate::vocabulary::records::{aim, request, showing, using};
use crate::vocabulary::{Gender, Period, Phase, Query, Reason, Record, Suit, Timing, Zone};

natives! {
    pure: false;

    damage(game, source: Option<Seat>, target: Seat, amount: i32, nature: SymbolId) {
        game.start_damage(source, target, amount, nature)
    };
    transfer(game, to: Seat, damage: Event) game.transfer(damage, to);
    lose_hp(game, who: Seat, amount: i32) game.start_hp_loss(who, amount);
    recover(game, who: Seat, amount: i32) game.start_recovery(who, amount);
    change_max_hp(game, who: Seat, change: i32) game.change_max_hp(who, change)?;
    die(game, who: Seat) game.start_death(who, None);
    turn_over(game, who: Seat) if game.board.is_alive(who) { game.turn_over(who)? };
    set_chained(game, who: Seat, chained: bool) game.set_chained(who, chained)?;
    prevent(game, event: Event) {
        game.tell(Fact::Prevented(event));
        prevent(game, event)
    };
    replace_event(game, event: Event) prevent(game, event);

    draw(game, who: Seat, count: i32) {
        let drawn = game.draw(who, count)?;
        game.card_list(drawn.iter().copied())
    };
    look(game, who: Seat, cards: List<Card>, period: Option<Period>) look(game, Some(who), cards, period)?;
    show(game, cards: List<Card>, period: Option<Period>) {
        look(game, None, cards, period)?;
        if let Some(&first) = game.physical(cards).first() {
            let event = game.heap.event(Record::Showing);
            game.heap.set(event, showing::PLAYER, game.board.cards[first].owner);
            game.heap.set(event, showing::CARDS, cards);
            game.heap.set(event, showing::SKILL, game.context().skill);
            game.remember(event);
            game.raise(Timing::Shown, event)?;
        }
        cards
    };
    reveal(game, count: i32, bottom: bool) {
        let (cards, context) = (game.end_of_deck(count, bottom)?, game.context());
        game.move_cards(&cards, Destination::processing(None, context.holder), Reason::Put, context.actor)?;
        game.card_list(cards)
    };
    move_cards(game, cards: List<Card>, zone: Zone, to: Option<Seat>, reason: Reason, by: Option<Seat>) {
        let holder = (zone == Zone::Processing).then(|| game.context().holder);
        relocate(game, cards, Destination { to, holder, ..Destination::zone(zone) }, reason, by)?
    };
    put_bottom(game, cards: List<Card>) {
        relocate(game, cards, Destination { bottom: true, ..Destination::zone(Zone::Deck) }, Reason::Put, None)?
    };
    put_pile(game, who: Seat, cards: List<Card>, pile: SymbolId) {
        relocate(game, cards, Destination { pile, ..Destination::player(who, Zone::Pile) }, Reason::Put, None)?
    };
    put_pile_unseen(game, who: Seat, cards: List<Card>, pile: SymbolId) {
        relocate(game, cards, Destination { pile, face_down: true, ..Destination::player(who, Zone::Pile) }, Reason::Put, None)?
    };
    put_face_down(game, who: Seat, cards: List<Card>, reason: Reason) {
        let destination = Destination { face_down: true, ..Destination::processing(Some(who), game.context().holder) };
        relocate(game, cards, destination, reason, Some(who))?
    };
    set_aside(game, who: Seat, card: Option<Card>) {
        let id = card.and_then(Card::id).filter(|&id| game.board.cards.holds(id) && game.board.cards[id].zone == Zone::Deck);
        if let Some(id) = id.filter(|_| !game.keeps(OldRule::ComparedCardsStayInDeck)) {
            let destination = Destination { face_down: true, ..Destination::processing(Some(who), game.context().holder) };
            game.move_cards(&[id], destination, Reason::Compare, None)?
        }
    };
    put_delayed(game, who: Seat, card: Card) {
        let destination = Destination { as_name: Some(game.name_of(card)?), ..Destination::player(who, Zone::Judgement) };
        game.move_or_batch(&game.materials(card), destination, Reason::Put, None)?
    };
    deck_cards(game, count: i32, bottom: bool) {
        let cards = game.end_of_deck(count, bottom)?;
        game.card_list(cards)
    };
    shuffle_deck(game) {
        game.pay(game.board.deck.len())?;
        game.rng.shuffle(&mut game.board.deck);
        game.refresh_standing_views()?
    };
    create(game, name: NameId, suit: Option<Suit>, rank: i32) {
        if game.board.cards.len() >= MAX_CARDS {
            return Err(Fault::OutOfMemory);
        }
        Card::live(game.board.add_card(PhysicalCard::new(Face::new(name, suit, rank.clamp(0, 13) as u8), Zone::Outside)))
    };
    tag(game, cards: List<Card>, tag: SymbolId, period: Period, sticky: bool) {
        let physical = game.paid_physical(cards)?;
        game.pay(physical.len() * game.scopes.card_tags.len())?;
        physical.iter().for_each(|&card| game.tag_card(CardTag { card, tag, scope: game.period(period), sticky }));
        if !physical.is_empty() {
            game.tell(Fact::Tagged { cards, tag });
        }
        cards
    };
    untag(game, cards: List<Card>, tag: SymbolId) game.paid_physical(cards)?.into_iter().for_each(|card| game.untag_card(card, tag));
    begin_batch(game) game.begin_batch();
    end_batch(game) game.end_batch()?;
    shuffled(game, list: List<Word>) {
        let mut items = game.heap.items(list);
        game.rng.shuffle(&mut items);
        game.heap.list(items)
    };

    request_use(game, who: Seat, card: Card, on: List<Seat>, any_distance: bool, counted: bool, cancellable: bool, bonus: i32, answerable: bool) {
        let card = game.fix(card)?;
        request_use(game, Aiming { user: who, card, any_distance, counted }, on, Rider { bonus, answerable, cancellable })?
    };
    request_card(game, who: Seat, names: List<NameId>, to_use: bool, on: List<Seat>, any_distance: bool, counted: bool, forced: bool, keep: bool, bonus: i32, answerable: bool, cancellable: bool) {
        let event = game.demand(who, names, to_use, on, any_distance, counted);
        game.heap.set(event, request::FORCED, forced);
        game.set_rider(event, Rider { bonus, answerable, cancellable });
        game.heap.set(event, request::HOLDER, keep.then(|| game.context().holder));
        game.start(Procedure::Request, event);
        event
    };
    play(game, who: Seat, card: Card, keep: bool) {
        let (card, holder) = (game.fix(card)?, keep.then(|| game.context().holder));
        game.start_play(who, card, holder)
    };
    supply(game, card: Card, asking: Event) game.supply(asking, card)?;
    aim_request(game, asking: Event, target: Seat) {
        let targets = game.heap.list([target]);
        game.heap.set(asking, request::TARGETS, targets)
    };
    void_for(game, among: List<Seat>, used: Event) {
        let among: Seats = game.heap.iter(among).collect();
        for targeting in game.heap.items(game.heap.get(used, using::AIMS)) {
            if among.has(game.heap.get(targeting, aim::TARGET)) {
                game.heap.set(targeting, aim::EFFECTIVE, false);
            }
        }
    };
    rider(game, any_distance: bool, counted: bool, bonus: i32, answerable: bool, cancellable: bool, asking: Event) {
        game.ride(asking, any_distance, counted, Rider { bonus, answerable, cancellable })
    };
    refuse(game, asking: Event) {
        game.tell(Fact::ConversionFailed);
        game.heap.set(asking, request::CARD, None)
    };
    declare(game, asking: Event, card: Card) {
        game.heap.set(asking, request::SPENT_CARDS, !game.materials(card).is_empty());
        game.heap.set(asking, request::CARD, Some(card));
        game.heap.set(asking, request::SKILL, game.context().skill);
        game.start_aiming(asking)?
    };
    add_target(game, who: Seat, used: Event) if game.board.is_alive(who) { game.add_target(used, who) };
    remove_target(game, who: Seat, used: Event) {
        let aims = game.heap.items(game.heap.get(used, using::AIMS));
        let is_theirs = |&event: &Event| game.heap.get(event, aim::TARGET) == who && !game.heap.is_prevented(event);
        if let Some(targeting) = aims.into_iter().find(is_theirs) {
            game.tell(Fact::Prevented(targeting));
            prevent(game, targeting);
        }
    };

    cancel_ahead(game, among: List<Seat>, used: Event) {
        let among = game.heap.iter(among).collect();
        game.cancel_ahead(used, among)
    };
    start_judgement(game, who: Seat, keep: bool) game.start_judgement(who, keep);
    replace_judgement(game, card: Card, judgement: Event) {
        game.materials(card).first().map_or(Ok(()), |&id| game.replace_judgement(judgement, id))?
    };
    compare_cards(game, who: Seat, card: Card, rival: Seat, rival_card: Card) {
        game.start_contest(Procedure::Contest, who, card, rival, rival_card)?
    };
    compare_laid(game, who: Seat, card: Card, rival: Seat, rival_card: Card, jointly: bool) {
        let procedure = if jointly { Procedure::JointContest } else { Procedure::LaidContest };
        game.start_contest(procedure, who, card, rival, rival_card)?
    };
    decide_jointly(game, contests: List<Event>) game.decide_jointly(contests)?;
    unseal_answers(game) game.unseal_answers();
    invoke(game, who: Seat, skill: SkillId) {
        game.invocable(who, skill)?.map(|listener| game.invoke(&listener, who, None, NameId(0))).is_some()
    };

    gain_skill(game, who: Seat, skill: SkillId) game.gain_skill(who, skill)?;
    lose_skill(game, who: Seat, skill: SkillId) game.lose_skill(who, skill)?;
    reset_limits(game, who: Seat, skill: SkillId) game.reset_limits(who, skill);
    switch(game, who: Seat, skill: SkillId) game.alternate(who, skill)?;
    end_mission(game, succeeded: bool, who: Seat, skill: SkillId) {
        game.scopes.missions.retain(|mission| (mission.0, mission.1) != (who, skill));
        game.scopes.missions.push((who, skill, succeeded));
        game.tell(Fact::Mission { seat: who, skill, succeeded });
        game.lose_skill(who, skill)?
    };
    change_armour(game, who: Seat, change: i32) game.change_armour(who, change)?;
    set_abolished(game, who: Seat, slot: Option<SymbolId>, abolished: bool) {
        let player = &mut game.board.players[who];
        let was = slot.map_or(player.judgement_abolished, |slot| player.abolished_slots.contains(&slot));
        match slot {
            _ if was == abolished => return Ok(0),
            Some(slot) if abolished => player.abolished_slots.push(slot),
            Some(slot) => player.abolished_slots.retain(|other| *other != slot),
            None => player.judgement_abolished = abolished,
        }
        game.tell(Fact::Abolished { seat: who, slot, abolished });
        game.settle()?
    };
    announce_slot(game, who: Seat, slot: SymbolId, abolished: bool) game.announce_slot(who, slot, abolished)?;
    swap_seats(game, who: Seat, another: Seat) {
        game.board.swap_places(who, another);
        game.tell(Fact::PlacesSwapped(who, another));
        game.settle()?
    };
    set_hp(game, who: Seat, hp: i32) {
        let player = &mut game.board.players[who];
        let before = std::mem::replace(&mut player.hp, hp.clamp(0, player.max_hp.max(0)));
        game.board.reprieved = game.board.reprieved.with(who);
        if before != game.board.players[who].hp {
            game.tell(Fact::Hp { seat: who, before });
        }
        game.settle()?
    };
    rest(game, who: Seat) game.board.resting = game.board.resting.with(who);
    revive(game, who: Seat, hp: i32) game.revive(who, hp)?;
    enter(game, who: Seat) game.announce_entering(who)?;
    abandon(game) game.stack.push(Frame::Abandon);
    set_kingdom(game, who: Seat, kingdom: SymbolId) {
        let before = std::mem::replace(&mut game.board.players[who].kingdom, kingdom);
        if before != kingdom {
            game.tell(Fact::Kingdom(who));
            let skills = game.skills_had();
            for (skill, gained) in game.follow_kingdom(who) {
                game.tell(Fact::Skill { seat: who, skill, gained });
            }
            game.announce_skills_since(&skills)?;
        }
        game.settle()?;
        game.announce_kingdom(who, before)?
    };
    set_gender(game, who: Seat, gender: Gender) {
        if std::mem::replace(&mut game.board.players[who].gender, gender) != gender {
            game.tell(Fact::Gender(who));
        }
        game.settle()?
    };
    place_general(game, who: Seat, general: GeneralId, hp: i32, max_hp: i32) {
        let (general, hp, max_hp) = game.keep_chosen(who, general, hp, max_hp);
        let before = (game.board.round > 0).then(|| (game.board.players[who].kingdom, game.skills_had()));
        game.set_general(who, general);
        let player = &mut game.board.players[who];
        player.max_hp = max_hp.clamp(1, UNLIMITED);
        player.hp = hp.clamp(-UNLIMITED, player.max_hp);
        game.tell(Fact::General(who));
        if let Some((kingdom, skills)) = before {
            game.announce_skills_since(&skills)?;
            game.announce_kingdom(who, kingdom)?;
        }
        game.settle()?
    };
    seat_general(game, who: Seat, general: GeneralId, kingdom: SymbolId, extra_hp: i32) {
        game.seat_general(who, general, Some(kingdom), extra_hp);
        game.tell(Fact::General(who));
        let (printed, is_shown) = (&game.program.generals[general], game.board.players[who].hidden.is_none());
        if is_shown && !printed.other_kingdoms.is_empty() {
            game.tell(Fact::Kingdom(who));
        }
        if is_shown && printed.armour > 0 {
            game.tell(Fact::Armour { seat: who, before: 0 });
        }
        game.settle()?
    };
    withdraw_general(game, general: GeneralId) game.withdraw_general(general);
    set_role(game, who: Seat, role: SymbolId) game.set_role(who, role);
    reveal_role(game, who: Seat, to: List<Seat>) {
        let viewers = game.heap.iter(to).collect();
        game.board.players[who].role_known_to = game.board.players[who].role_known_to.or(viewers);
    };

    set_first(game, who: Seat) game.board.current = who;
    deal(game, who: Seat, count: i32) game.start_deal(who, count);
    begin_game(game) start_bare(game, Procedure::BeginGame);
    next_round(game) start_bare(game, Procedure::NextRound);
    take_turn(game, who: Seat) game.start_turn(who, false, None);
    extra_turn(game, who: Seat) {
        game.make_room(game.extra_turns.len())?;
        game.extra_turns.push((who, game.context().skill))
    };
    extra_phase(game, who: Seat, phase: Phase) game.start_phase(who, phase, true);
    skip(game, phase: Phase) game.skip(phase);
    skip_next(game, who: Seat, phase: Phase) game.skip_next(who, phase);
    change_phase(game, phase: Phase, present: Event) game.change_phase(present, phase)?;
    swap_phases(game, phase: Phase, another: Phase) game.swap_phases(phase, another);
    finish_phase(game) game.cut_short(Period::Phase);
    finish_turn(game) game.cut_short(Period::Turn);
    win(game, side: SymbolId, winners: List<Seat>) {
        game.finish(Outcome { side: Some(side), winners: game.heap.iter(winners).collect() })
    };
    end_in_draw(game) game.finish_drawn();
}

fn prevent(game: &mut Game, event: Event) {
    game.heap.prevent(event);
    if game.heap.record(event) == Record::Targeting {
        game.list_targets(game.heap.get(event, aim::USE));
    }
}

/// With no viewer, shows the cards to everyone.
fn look(game: &mut Game, viewer: Option<Seat>, cards: List<Card>, period: Option<Period>) -> Res<List<Card>> {
    let scope = period.map_or(game.context().event, |period| game.period(period));
    let physical = game.paid_physical(cards)?;
    game.glimpse(viewer.map_or(Seats::ALL, Seats::only), &physical, scope)?;
    if !physical.is_empty() {
        game.tell(Fact::Look { viewer, cards });
    }
    Ok(cards)
}

fn relocate(game: &mut Game, cards: List<Card>, to: Destination, reason: Reason, by: Option<Seat>) -> Res<List<Card>> {
    let physical = game.paid_physical(cards)?;
    game.move_or_batch(&physical, to, reason, by.or(game.context().actor))?;
    Ok(cards)
}

fn start_bare(game: &mut Game, procedure: Procedure) {
    let event = game.heap.event(Record::Round);
    game.start(procedure, event);
}

/// A use that a skill decides on. It goes through a request that already has its card, to get its targets.
fn request_use(game: &mut Game, aiming: Aiming, on: List<Seat>, rider: Rider) -> Res<Event> {
    let Aiming { user, card, any_distance, counted } = aiming;
    let targets = game.open_targets(aiming, on)?;
    let name = game.heap.list([card.fixed_name()]);
    let event = game.demand(user, name, true, List::EMPTY, any_distance, counted);
    game.heap.set(event, request::AGAINST, None);
    game.heap.set(event, request::CARD, Some(card));
    game.heap.set(event, request::SKILL, game.heap.get(event, request::ASKER));
    game.heap.set(event, request::TARGETS, targets);
    game.set_rider(event, rider);
    if targets.is_empty() == on.is_empty() && !game.forbids(Query::Use, [user.word(), card.word(), 0])? {
        game.start(Procedure::Request, event);
    }
    Ok(event)
}

impl Game<'_> {
    pub(crate) fn set_role(&mut self, seat: Seat, role: SymbolId) {
        let player = &mut self.board.players[seat];
        (player.role, player.role_known_to) = (Some(role), Seats::only(seat));
        if self.program.modes[self.mode].lord == Some(role) {
            self.board.lord = Some(seat);
        }
        self.seat_chosen_for_role(seat, role);
        self.tell(Fact::Role(seat));
    }
}
