//! A pick in real play: its questions, and what their answers take.

use super::{Items, Search, Site};
use crate::game::{Answer, Game, Prompt, Res};
use crate::ids::*;
use crate::item_set::ItemSet;
use crate::program::{PickRegisters, PickSpec};
use crate::trace::Fact;
use crate::value::{Card, List, NONE, Value, Word};
use crate::vocabulary::Base;

impl Game<'_> {
    /// Takes any answer, and tells whether another question is now waiting.
    #[inline(never)]
    pub(in crate::vm) fn ask_pick(&mut self, site: Site) -> Res<bool> {
        loop {
            let bounds = self.bounds(site)?;
            let answer = self.answer;
            let is_asked = match answer {
                None => self.ask_for_any(&site, bounds)?,
                Some(answer) if self.take_last_item(&site, bounds, answer)? => {
                    return self.review_secrets(site.rest).map(|()| false);
                }
                Some(_) => self.ask_again(site, bounds),
            };
            if !is_asked && !self.ask_or_conclude(site, bounds)? {
                return Ok(false);
            } else if !self.answer_at_once()? {
                return Ok(true);
            }
        }
    }

    /// The first question of a pick that needs no search offers its whole pool. False leaves it to the long way.
    #[inline(always)]
    fn ask_for_any(&mut self, site: &Site, (min, max): (usize, usize)) -> Res<bool> {
        if !site.takes_any() || min == 0 && site.spec.opening || min.max(1) > max || self.script.is_some() {
            return Ok(false);
        }
        let (chooser, pool) = self.pool_of(site)?;
        if pool.is_empty() || site.spec.exact && (pool.len as usize) < min || !self.board.is_alive(chooser) {
            return Ok(false);
        }
        self.registers[site.register(PickRegisters::PICKED)] = List::<Word>::EMPTY.word();
        self.begin_question(chooser, Prompt::Pick(site.spec.kind), self.context().skill);
        let mut answers = std::mem::take(&mut self.question.answers);
        self.list_answers(site.spec.kind, chooser, self.heap.words(pool), &mut answers);
        self.question.answers = answers;
        self.finish_question(&site.spec, 0, pool.len as usize <= min, min == 0);
        Ok(true)
    }

    /// The answer that ends a pick needs no search, unless the pick is to be told or withheld.
    #[inline(always)]
    fn take_last_item(&mut self, site: &Site, (min, max): (usize, usize), answer: Answer) -> Res<bool> {
        let (spec, result) = (&site.spec, site.register(PickRegisters::PICKED));
        let picked = List::<Word>::from_word(self.registers[result]);
        if picked.len as usize + 1 < max.max(min)
            || self.guards(spec)
            || spec.kind != Base::Card && self.trace.is_some()
        {
            return Ok(false);
        }
        let item = match item_named(answer) {
            Some(item) => item,
            None if matches!(answer, Answer::Unseen { .. })
                && picked.is_empty()
                && site.takes_any()
                && self.script.is_none() =>
            {
                let (chooser, pool) = self.pool_of(site)?;
                self.draw_unseen(chooser, Items::from_slice(self.heap.words(pool)), answer)
            }
            None => return Ok(false),
        };
        self.answer = None;
        self.note_item(spec, item);
        let picked = self.heap.appended(picked, item);
        self.registers[result] = picked.word();
        if let Some(reliance) = &mut self.reliance {
            reliance.note_pick(site.rest, picked);
        }
        Ok(true)
    }

    /// Secrets are kept from logs and bots, and a game that `random` plays out unwatched has neither.
    #[inline(always)]
    fn guards(&self, spec: &PickSpec) -> bool {
        spec.secret && self.scratch.autoplayer.is_none()
    }

    #[inline(never)]
    fn ask_or_conclude(&mut self, site: Site, bounds: (usize, usize)) -> Res<bool> {
        let mut search = self.begin_search(site, bounds)?;
        let (spec, result) = (site.spec, site.register(PickRegisters::PICKED));
        let answer = self.answer.take();
        let mut picked = if answer.is_some() { List::from_word(self.registers[result]) } else { List::EMPTY };
        self.heap.iter(picked).for_each(|item| search.picked.push(item));
        if let Some(answer) = answer.filter(|answer| !matches!(answer, Answer::Pass | Answer::Done)) {
            let item = self.take_item(&mut search, answer)?;
            picked = self.heap.appended(picked, item);
        }
        // One who waits to come back may be getting a general of two kingdoms.
        let is_being_seated = site.spec.kind == Base::Kingdom && self.board.resting.has(search.chooser);
        let can_answer = self.can_be_asked(search.chooser) || is_being_seated;
        let stopped = matches!(answer, Some(Answer::Pass | Answer::Done)) || !can_answer;
        let mut candidates = Items::new();
        if !stopped {
            self.find_candidates(&mut search, &mut candidates)?;
        }
        let may_stop =
            !candidates.is_empty() && search.picked.len() >= search.min && self.try_the_rest(&search)?.is_some();
        self.registers[result] = picked.word();
        if !candidates.is_empty() {
            self.ask_for_item(&search, &candidates, may_stop);
            return Ok(true);
        }
        if self.discretion.is_some()
            && (spec.kind, answer) == (Base::Card, None)
            && search.max > 0
            && self.stop_for_nothing(search.chooser, Prompt::Pick(Base::Card), Answer::Done)
        {
            return Ok(true);
        }
        if let Some(reliance) = &mut self.reliance {
            reliance.note_pick(site.rest, List::from_word(picked.word()));
        }
        if answer == Some(Answer::Pass) || spec.exact && search.picked.len() < search.min {
            self.registers[result] = NONE;
        } else if !search.picked.is_empty() && search.pool.len > 1 {
            let (chooser, values) = (search.chooser, List::from_word(self.registers[result]));
            let secret = self.guards(&spec) && self.withhold(chooser, spec, values, site.rest)?;
            if spec.kind != Base::Card {
                let declaring = spec.opening && self.is_declaring();
                self.tell(Fact::Values { chooser, kind: spec.kind, values, declaring, secret });
            }
        }
        self.review_secrets(site.rest).map(|()| false)
    }

    /// In the middle of a long pick of any cards, such as a discard, the next question is the last one less its answer.
    #[inline]
    fn ask_again(&mut self, site: Site, (min, max): (usize, usize)) -> bool {
        let (spec, result) = (site.spec, site.register(PickRegisters::PICKED));
        let Some(Answer::Card(id)) = self.answer else { return false };
        if spec.exact || spec.spends || spec.filter.is_some() || self.script.is_some() {
            return false;
        }
        let picked = List::<Card>::from_word(self.registers[result]);
        let count = picked.len as usize + 1;
        let answers = &mut self.question.answers;
        // The first question may differ in its `Pass` or `Done`. One of two answers may be `Done`, and then this was the last.
        if picked.is_empty() && (spec.optional || spec.opening) || count >= max || answers.len() <= 2 {
            return false;
        }
        answers
            .iter()
            .position(|other| matches!(*other, Answer::Card(other) if other == id))
            .map(|index| answers.remove(index));
        answers.extend((count == min).then_some(Answer::Done));
        self.registers[result] = self.heap.appended(picked, Card::live(id)).word();
        (self.answer, self.waiting, self.question.continuing) = (None, true, true);
        true
    }

    fn find_candidates(&mut self, search: &mut Search, candidates: &mut Items) -> Res<()> {
        let spec = search.site.spec;
        if search.picked.len() >= search.max {
            return Ok(());
        } else if !spec.exact && spec.filter.is_none() {
            self.list_unpicked(search, candidates);
            return Ok(());
        } else if search.site.takes_any() {
            self.list_unpicked(search, candidates);
            if search.min > search.max.min(search.picked.len() + candidates.len()) {
                candidates.clear();
            }
            return Ok(());
        } else if self.is_among_many(search) {
            *candidates = self.candidates_among_many(search)?;
            return Ok(());
        }
        let mut verdict_on_alike = None;
        for index in 0..search.pool.len {
            let item = self.heap.item(search.pool, index).unwrap_or_default();
            let is_open = if spec.exact {
                self.complete_with(search, item, 0, &mut verdict_on_alike)?.is_some()
            } else {
                !search.has_picked(item) && self.passes_filter(search, item)?
            };
            if is_open {
                candidates.push(item);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn list_unpicked(&self, search: &Search, candidates: &mut Items) {
        let pool = self.heap.iter(search.pool);
        if search.picked.is_empty() {
            *candidates = Items::from_slice(self.heap.words(search.pool));
        } else if search.picked.spilled() && search.site.spec.kind == Base::Card {
            let picked: ItemSet = search.picked.iter().copied().collect();
            pool.filter(|&item| !picked.contains(item)).for_each(|item| candidates.push(item));
        } else {
            pool.filter(|&item| !search.has_picked(item)).for_each(|item| candidates.push(item));
        }
    }

    #[inline(always)]
    fn answer_for_card(&self, chooser: Seat, item: Word) -> Answer {
        match Card::from_word(item).id() {
            Some(id) if self.is_in_hand(chooser, id) || self.can_see(chooser, id) => Answer::Card(id),
            Some(id) => Answer::Unseen { owner: self.board.cards[id].owner, zone: self.board.cards[id].zone },
            None => Answer::Value(item),
        }
    }

    fn list_answers(&self, kind: Base, chooser: Seat, items: &[Word], answers: &mut Vec<Answer>) {
        match kind {
            Base::Card => {
                for &item in items {
                    let answer = self.answer_for_card(chooser, item);
                    let is_it = |other: &Answer| match (*other, answer) {
                        (Answer::Unseen { owner, zone }, Answer::Unseen { owner: same, zone: there }) => {
                            (owner, zone) == (same, there)
                        }
                        _ => false,
                    };
                    if !matches!(answer, Answer::Unseen { .. }) || !answers.iter().any(is_it) {
                        answers.push(answer);
                    }
                }
            }
            Base::Player => answers.extend(items.iter().map(|&item| Answer::Seat(Seat::from_word(item)))),
            _ => answers.extend(items.iter().map(|&item| Answer::Value(item))),
        }
    }

    fn ask_for_item(&mut self, search: &Search, candidates: &[Word], may_stop: bool) {
        let (spec, picked) = (&search.site.spec, search.picked.len());
        self.begin_question(search.chooser, Prompt::Pick(spec.kind), self.context().skill);
        let mut answers = std::mem::take(&mut self.question.answers);
        self.list_answers(spec.kind, search.chooser, candidates, &mut answers);
        self.question.answers = answers;
        self.finish_question(spec, picked, picked + candidates.len() <= search.min, may_stop);
        if let Some(script) = &mut self.script {
            script.candidates = candidates.iter().filter_map(|&item| Card::from_word(item).id()).collect();
        }
    }

    #[inline(always)]
    fn finish_question(&mut self, spec: &PickSpec, picked: usize, takes_all: bool, may_stop: bool) {
        let may_decline = spec.optional && picked == 0;
        if may_decline || may_stop {
            self.offer(if may_decline { Answer::Pass } else { Answer::Done });
        }
        self.question.indifferent = takes_all && !spec.ordered && spec.filter.is_none() && !may_decline;
        self.question.continuing = spec.opening || picked > 0;
    }

    /// A random one of the candidates that this answer stands for.
    #[inline(never)]
    fn draw_unseen(&mut self, chooser: Seat, mut candidates: Items, answer: Answer) -> Word {
        let Answer::Unseen { owner, zone } = answer else { return 0 };
        let (items, mut count) = (&mut candidates[..], 0);
        for index in 0..items.len() {
            let Some(id) = Card::from_word(items[index]).id() else { continue };
            if (self.board.cards[id].owner, self.board.cards[id].zone) == (owner, zone) && !self.can_see(chooser, id) {
                items[count] = items[index];
                count += 1;
            }
        }
        let rigged = self.script.as_mut().and_then(|script| script.rigged.take());
        let random = items[..count].get(self.rng.below(count)).copied();
        rigged.map(|id| Card::live(id).word()).or(random).unwrap_or(0)
    }

    fn take_item(&mut self, search: &mut Search, answer: Answer) -> Res<Word> {
        let item = match item_named(answer) {
            Some(item) => item,
            None => {
                let mut unseen = Items::new();
                self.find_candidates(search, &mut unseen)?;
                self.draw_unseen(search.chooser, unseen, answer)
            }
        };
        search.picked.push(item);
        self.note_item(&search.site.spec, item);
        Ok(item)
    }

    #[inline(always)]
    fn note_item(&mut self, spec: &PickSpec, item: Word) {
        Card::from_word(item).id().filter(|_| spec.spends).into_iter().for_each(|id| self.spent.push(id));
        if spec.opening && spec.kind == Base::Player {
            self.note_target(Seat::from_word(item));
        }
    }
}

#[inline(always)]
fn item_named(answer: Answer) -> Option<Word> {
    match answer {
        Answer::Card(id) => Some(Card::live(id).word()),
        Answer::Seat(seat) => Some(seat.word()),
        Answer::Value(value) => Some(value),
        _ => None,
    }
}
