//! Picks. Every player is tried, but of cards only the cheapest and the dearest, since the rest lie between.

use sgs_runtime::bot_view::{Items, Offer, Thread};
use sgs_runtime::ids::{CardId, Seat};
use sgs_runtime::program::PickSpec;
use sgs_runtime::value::{Card, NONE, Value, Word};
use sgs_runtime::vocabulary::{Base, Timing, Zone};
use sgs_runtime::{Answer, Question};
use smallvec::{SmallVec, smallvec};

use super::lines::{Fork, Step};
use super::{Foresight, HOPELESS, Path, Scores};

/// The most candidates, or sizes of a set of cards, that are tried.
const BREADTH: usize = 12;
/// Once this many steps of code have been read, no dearer card is tried as a cost.
const EFFORT: u32 = 400;

/// A thread that has stopped at a pick.
struct Picking<'t> {
    thread: &'t Thread,
    offer: Offer,
    path: Path,
    /// How many the real game has picked.
    already: usize,
}

impl Foresight<'_> {
    /// Of the best way to make a pick, for its chooser.
    pub(super) fn pick(&mut self, thread: &Thread, spec: PickSpec, mut path: Path) -> Option<f32> {
        let offer = self.dry.offer(thread, spec);
        path.is_direct &= offer.chooser == self.me;
        let picking = Picking { thread, offer, path, already: 0 };
        let best = self.complete(&picking, Items::new());
        let declined = if spec.optional || best.is_none() { self.opting(thread, NONE, path) } else { None };
        self.preferred(picking.offer.chooser, declined, best)
    }

    /// A score for each answer to the pick that the game is asking about.
    pub(super) fn weigh_picks(&mut self, thread: &Thread, spec: PickSpec, question: &Question, path: Path) -> Scores {
        let picked = self.dry.picked(thread);
        let picking = Picking { thread, offer: self.dry.offer(thread, spec), path, already: picked.len() };
        let is_of_many = picking.offer.max > picked.len() + 1;
        if let Some(scores) = (path.is_direct && is_of_many).then(|| self.weigh_set(&picking, question)).flatten() {
            return scores;
        }
        let picking = Picking { path: Path { is_direct: path.is_direct && !is_of_many, ..path }, ..picking };
        let price = |answer| match answer {
            Answer::Card(id) if spec.spends => Some(self.held(id)),
            _ => None,
        };
        let mut order: SmallVec<[_; 16]> = question.answers.iter().copied().map(price).enumerate().collect();
        order.sort_by(|a, b| a.1.unwrap_or(f32::MIN).total_cmp(&b.1.unwrap_or(f32::MIN)));
        let (mut scores, mut can_pay): (Scores, _) = (smallvec![HOPELESS; order.len()], false);
        for (index, price) in order {
            if can_pay && self.dry.steps() > EFFORT {
                break;
            }
            let answer = question.answers[index];
            let (score, line) = self.with_line(|this| this.pick_answer(&picking, answer));
            self.intend(answer, &line[line.iter().take_while(|step| step.site == thread.site()).count()..]);
            can_pay |= price.is_some() && score.is_some();
            scores[index] = score.unwrap_or(HOPELESS);
        }
        scores
    }

    /// Weighs the rest of a pick of many as a whole. Only its first answer gets a score, and declining.
    fn weigh_set(&mut self, picking: &Picking, question: &Question) -> Option<Scores> {
        let (value, line) = self.with_line(|this| this.complete(picking, this.dry.picked(picking.thread)));
        let (first, rest) = line.split_first().filter(|(first, _)| question.answers.contains(&first.answer))?;
        self.intend(first.answer, rest);
        let score = |&answer| match answer {
            _ if answer == first.answer => value,
            Answer::Pass => self.branch(picking.thread, NONE, Path { is_direct: false, ..picking.path }),
            _ => None,
        };
        Some(question.answers.iter().map(score).map(|score| score.unwrap_or(HOPELESS)).collect())
    }

    /// Of one answer, and of the best way on from there.
    fn pick_answer(&mut self, picking: &Picking, answer: Answer) -> Option<f32> {
        let Picking { thread, path, .. } = *picking;
        let mut picked = self.dry.picked(thread);
        let item = match answer {
            Answer::Done => return self.take(picking, &picked),
            Answer::Card(id) => Card::live(id).word(),
            Answer::Seat(seat) => seat.word(),
            Answer::Value(value) => value,
            Answer::Unseen { owner, zone } => *picking.offer.pool.iter().find(|&&item| {
                let placed = self.dry.placed(self.card_of(item));
                placed.face.is_none() && (placed.owner, placed.zone) == (owner, zone) && !picked.contains(&item)
            })?,
            _ => return self.branch(thread, NONE, path),
        };
        picked.push(item);
        // Players are added one at a time, for as long as each helps.
        if picking.offer.spec.kind == Base::Player
            && picked.len() >= picking.offer.min
            && let Some(value) = self.take(picking, &picked)
        {
            return Some(value);
        }
        // A way to finish exists, or the answer would not be offered, but it may not be among those that are tried.
        self.complete(picking, picked.clone()).or_else(|| self.take(picking, &picked))
    }

    fn card_of(&self, item: Word) -> CardId {
        self.dry.card_of_item(item)
    }

    fn take(&mut self, picking: &Picking, picked: &[Word]) -> Option<f32> {
        let (Offer { spec, min, .. }, mut path, length) = (&picking.offer, picking.path, self.lines.trail.len());
        path.is_direct &= picked.len() >= *min;
        if path.is_direct {
            self.lay_trail(picking, picked);
            if let (Base::Player, Some(&last)) = (spec.kind, picked.last()) {
                path.is_for_friend = self.sign(Seat::from_word(last)) > 0.0;
            }
        }
        let value = self.supposing(|this| {
            for &item in picked.iter().filter(|_| spec.spends) {
                this.dry.spend(this.card_of(item));
            }
            let mut thread = picking.thread.clone();
            thread.give(this.dry.list(picked));
            this.follow(&mut thread, path)
        });
        self.retrace(length, value)
    }

    fn lay_trail(&mut self, picking: &Picking, picked: &[Word]) {
        let (site, Offer { spec, max, .. }) = (picking.thread.site(), &picking.offer);
        for index in picking.already..(picked.len() + 1).min(*max) {
            let answer = picked.get(index).map_or(Answer::Done, |&item| self.dry.answer_for(spec.kind, item));
            self.lines.trail.push(Step { site, answer, opens: index == 0 });
        }
    }

    fn complete(&mut self, picking: &Picking, picked: Items) -> Option<f32> {
        let Offer { spec, chooser, ref pool, min, max } = picking.offer;
        let mut open = Items::new();
        for &item in pool.iter().filter(|item| picked.len() < max && !picked.contains(item)) {
            if spec.filter.is_none() || self.dry.admits(picking.thread, spec, &picked, item) {
                open.push(item);
            }
        }
        let may_stop = picked.len() >= min || open.is_empty() && !spec.exact;
        let stopped = if may_stop { self.take(picking, &picked) } else { None };
        if open.is_empty() {
            return stopped;
        }
        let more = match spec.kind {
            Base::Card if max - picked.len() > 1 => self.take_run_of_cards(picking, &picked, open),
            Base::Card => {
                let tried = self.telling_cards(picking, open);
                self.take_best(picking, picked, &tried, stopped)
            }
            // Another player's guess, such as a suit, cannot be relied on either way.
            _ if chooser != self.me && spec.kind != Base::Player && max == 1 => {
                let values = open.iter().take(BREADTH).filter_map(|&item| self.take(picking, &[item]));
                let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
                (count > 0.0).then(|| sum / count)
            }
            // What is only set off is weighed in haste.
            Base::Player if self.reactions > 0 && max == 1 => {
                let likeliest = self.likeliest_players(chooser, &open);
                self.take_best(picking, picked.clone(), &likeliest, stopped)
                    .or_else(|| self.take_best(picking, picked, &open, stopped))
            }
            // So is a pick that will be thought about when it comes, as long as a likely player will do.
            Base::Player if self.style.haste && !picking.path.is_direct && (max == 1 || self.is_appraising) => {
                let likeliest = self.likeliest_players(chooser, &open);
                let value = self.take_best(picking, picked.clone(), &likeliest, stopped);
                if value.is_some_and(|value| self.is_appraising || value * self.sign(chooser) > 0.0) {
                    value
                } else {
                    open.retain(|item| !likeliest.contains(item));
                    let other = self.take_best(picking, picked, &open, stopped);
                    self.preferred(chooser, value, other)
                }
            }
            _ => self.take_best(picking, picked, &open, stopped),
        };
        self.preferred(chooser, stopped, more)
    }

    /// The chooser's friend and enemy who have the least HP.
    fn likeliest_players(&self, chooser: Seat, open: &[Word]) -> Items {
        let weakest = |is_friend: bool| {
            let seats = open.iter().map(|&item| Seat::from_word(item));
            let alike = seats.filter(|&seat| (self.sign(seat) == self.sign(chooser)) == is_friend);
            alike.min_by_key(|&seat| (self.view.standing(seat).hp, seat != chooser)).map(Value::word)
        };
        [true, false].into_iter().filter_map(weakest).collect()
    }

    /// Adds the best candidate, and goes on for as long as that helps or is required.
    fn take_best(&mut self, picking: &Picking, mut picked: Items, open: &[Word], stopped: Option<f32>) -> Option<f32> {
        let Offer { chooser, min, max, .. } = picking.offer;
        let (best, best_item) = match picking.path.is_direct && open.len() > 1 {
            true => self.best_by_favourites(picking, &mut picked, open),
            false => self.best_of(picking, &mut picked, open),
        }?;
        picked.push(best_item);
        let most = if self.style.haste && self.is_appraising { min } else { max.min(BREADTH) };
        let goes_on = picked.len() < min || picked.len() < most && self.prefers(chooser, best, stopped);
        if goes_on && picked.len() < 4 * BREADTH { self.complete(picking, picked) } else { best }
    }

    fn best_of(&mut self, picking: &Picking, picked: &mut Items, open: &[Word]) -> Option<(Option<f32>, Word)> {
        let mut best = (None, *open.first()?);
        for &item in open.iter().take(BREADTH) {
            picked.push(item);
            let value = self.take(picking, picked);
            picked.pop();
            if self.prefers(picking.offer.chooser, value, best.0) {
                best = (value, item);
            }
        }
        Some(best)
    }

    /// Picks that follow one another are searched one at a time, so that their costs add up and do not multiply.
    fn best_by_favourites(
        &mut self,
        picking: &Picking,
        picked: &mut Items,
        open: &[Word],
    ) -> Option<(Option<f32>, Word)> {
        let fork = Fork { site: picking.thread.site(), is_for_friend: picking.path.is_for_friend };
        let favourite = self.lines.favourites.iter().find(|(other, item)| *other == fork && open.contains(item));
        if let Some(&(_, item)) = favourite.filter(|_| picking.offer.max == 1)
            && let found @ Some((Some(_), _)) = self.best_of(picking, picked, &[item])
        {
            self.lines.has_used_favourite = true;
            return found;
        }
        let (known, had_used) = (self.lines.favourites.len(), std::mem::take(&mut self.lines.has_used_favourite));
        let (mut best, item) = self.best_of(picking, picked, open)?;
        if self.lines.has_used_favourite {
            self.lines.favourites.truncate(known);
            best = self.best_of(picking, picked, &[item]).and_then(|(again, _)| self.preferred(self.me, best, again));
        }
        self.lines.has_used_favourite |= had_used;
        self.lines.favourites.push((fork, item));
        Some((best, item))
    }

    fn cheapest_first(&self, cards: Items) -> Items {
        let mut priced: SmallVec<[(f32, Word); 16]> =
            cards.into_iter().map(|item| (self.held(self.card_of(item)), item)).collect();
        priced.sort_by(|a, b| a.0.total_cmp(&b.0));
        priced.into_iter().map(|(_, item)| item).collect()
    }

    /// Whoever picks among their own cards is about to part with them.
    fn are_own(&self, picking: &Picking, cards: &[Word]) -> bool {
        let mut places = cards.iter().map(|&item| self.dry.place(self.card_of(item)));
        places.all(|(zone, owner)| owner == Some(picking.offer.chooser) && matches!(zone, Zone::Hand | Zone::Equipment))
    }

    /// The few cards that are worth trying when one is to be picked.
    fn telling_cards(&mut self, picking: &Picking, open: Items) -> Items {
        let chooser = picking.offer.chooser;
        if chooser == self.me && self.are_own(picking, &open) {
            return self.unlike_cards(picking, self.cheapest_first(open));
        }
        if let Some(card) = self.plain_loot(chooser, &open) {
            return Items::from_slice(&[card]);
        }
        let (seen, unseen): (Items, Items) =
            open.into_iter().partition(|&item| self.dry.can_see(chooser, self.card_of(item)));
        let seen = self.cheapest_first(seen);
        let dearest = seen.last().filter(|_| seen.len() > 1 && !self.are_own(picking, &seen));
        // Of cards that the chooser cannot see, each owner's first stands for the rest.
        let mut unseen = unseen;
        unseen.dedup_by_key(|item| self.dry.place(self.card_of(*item)).1);
        seen.first().into_iter().chain(dearest).copied().chain(unseen).collect()
    }

    /// Of another's cards, the dearest of a foe or the cheapest of a friend, where losing it sets nothing off.
    fn plain_loot(&mut self, chooser: Seat, open: &[Word]) -> Option<Word> {
        let owner_of = |item: &Word| self.dry.place(self.card_of(*item)).1;
        let owner = owner_of(open.first()?).filter(|&owner| self.style.haste && owner != chooser)?;
        if open.iter().any(|item| owner_of(item) != Some(owner)) || self.minds_losing(owner) {
            return None;
        }
        let dearness = |item: &Word| -self.held(self.card_of(*item)) * self.sign(owner) * self.sign(chooser);
        let mut unseen = false;
        let is_new =
            |item: &&Word| self.dry.can_see(chooser, self.card_of(**item)) || !std::mem::replace(&mut unseen, true);
        open.iter()
            .filter(is_new)
            .map(|item| (dearness(item), *item))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|best| best.1)
    }

    /// The bot's cheapest card. If the code may look at the card, also its highest, and its cheapest of each suit.
    fn unlike_cards(&self, picking: &Picking, sorted: Items) -> Items {
        let face = |item: Word| self.dry.placed(self.card_of(item)).face.unwrap_or_default();
        let mut tried = Items::from_slice(&sorted[..1]);
        if self.style.haste && self.is_appraising {
            return tried;
        } else if !picking.offer.spec.spends || picking.path.is_choosy {
            for &item in &sorted {
                tried.extend(tried.iter().all(|&other| face(other).suit != face(item).suit).then_some(item));
            }
            let highest = sorted.iter().rev().max_by_key(|&&item| face(item).rank);
            tried.extend(highest.copied().filter(|item| !tried.contains(item)));
        } else if picking.path.scene.request.is_some() {
            // What a conversion makes may be allowed with one card and not with another.
            tried.extend(sorted.get(1).copied());
        }
        // Parting with equipment may cost more than its price, or less.
        let zone = |item: Word| self.dry.place(self.card_of(item)).0;
        if picking.path.is_direct && (zone(sorted[0]) == Zone::Equipment || self.dry.hears(Timing::Losing, self.me)) {
            let other = sorted.iter().copied().find(|&item| zone(item) != zone(sorted[0]));
            tried.extend(other.filter(|item| !tried.contains(item)));
        }
        tried
    }

    /// Takes the cheapest few or the dearest few.
    fn take_run_of_cards(&mut self, picking: &Picking, picked: &Items, open: Items) -> Option<f32> {
        let are_own = self.are_own(picking, &open);
        let mut order = self.cheapest_first(open);
        let mut best = self.take_in_order(picking, picked.clone(), &order);
        // A filter may have been left unmet by an unlucky first card.
        for skipped in 1..order.len().min(4) {
            if best.is_none() && picking.offer.spec.filter.is_some() {
                best = self.take_in_order(picking, picked.clone(), &order[skipped..]);
            }
        }
        if !are_own && self.reactions == 0 {
            order.reverse();
            let dearest = self.take_in_order(picking, picked.clone(), &order);
            best = self.preferred(picking.offer.chooser, best, dearest);
        }
        best
    }

    fn take_in_order(&mut self, picking: &Picking, mut picked: Items, order: &[Word]) -> Option<f32> {
        let Offer { spec, chooser, min, max, .. } = picking.offer;
        let (mut best, mut tries, mut setbacks) = (None, 0, 0);
        let breadth = if self.style.haste && self.is_appraising { 1 } else { BREADTH };
        for &item in order {
            if picked.len() == max || tries == breadth || setbacks == 2 {
                break;
            }
            if self.dry.admits(picking.thread, spec, &picked, item) {
                picked.push(item);
                if picked.len() >= min {
                    let value = self.take(picking, &picked);
                    if self.prefers(chooser, value, best) {
                        best = value
                    } else {
                        setbacks += 1
                    }
                    tries += 1;
                }
            }
        }
        if picked.len() < min && !spec.exact { self.take(picking, &picked) } else { best }
    }
}
