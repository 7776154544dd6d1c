//! What a bot has invoked in this turn, so that it neither stalls the game nor repeats what changes nothing.

use sgs_runtime::bot_view::BotView;
use sgs_runtime::ids::{ClauseId, Id, MAX_SEATS, Seat};
use sgs_runtime::{Answer, Prompt};
use smallvec::SmallVec;

/// How often a bot invokes one clause in a turn, and how many questions it takes an interest in. Past these it
/// declines, so that a skill which can be repeated for ever does not stall the game.
const REPEATS: usize = 25;
const PATIENCE: u32 = 400;

#[derive(Clone, Default)]
pub struct Habits {
    turn: u32,
    questions: [u32; MAX_SEATS],
    /// With a hash of the table as that seat saw it then, for an action.
    invoked: SmallVec<[(Seat, ClauseId, Option<u64>); 4]>,
}

impl Habits {
    /// Counts a question, and tells whether the seat has had too many.
    pub fn is_weary_of(&mut self, view: BotView) -> bool {
        if self.turn != view.turns() {
            *self = Self { turn: view.turns(), ..Self::default() };
        }
        let questions = &mut self.questions[view.seat().index()];
        *questions += 1;
        *questions > PATIENCE && view.turns() > 0
    }

    /// How often others were asked is not public, and nor is what they saw.
    pub fn forget_all_but(&mut self, own: Seat) {
        (0..MAX_SEATS).filter(|&seat| seat != own.index()).for_each(|seat| self.questions[seat] = 0);
        self.invoked.iter_mut().filter(|entry| entry.0 != own).for_each(|entry| entry.2 = None);
    }

    pub fn note(&mut self, view: BotView, answer: Answer) {
        let is_action = view.question().is_some_and(|question| question.prompt == Prompt::Act);
        self.invoked.extend(clause_of(answer).map(|clause| (view.seat(), clause, is_action.then(|| table(view)))));
    }

    /// It changes with whatever is likely to change the worth of the cards that the seat could use.
    pub fn stamp(&self, view: BotView) -> u64 {
        let (own, invoked) = (view.seat(), self.invoked.iter().filter(|entry| entry.0 == view.seat()).count());
        let has_surplus = view.standing(own).hand_size > view.standing(own).hp;
        let facts = [view.turns() as i32, own.index() as i32, invoked as i32, i32::from(has_surplus)];
        let lives = view.seats().map(|seat| view.standing(seat)).map(|one| one.hp << 1 | i32::from(one.chained));
        facts.into_iter().chain(lives).chain(view.equipment(own).map(|name| name.index() as i32)).fold(1, stir)
    }

    fn earlier(&self, view: BotView, answer: Answer) -> impl Iterator<Item = Option<u64>> {
        let (seat, clause) = (view.seat(), clause_of(answer));
        self.invoked.iter().filter(move |entry| (entry.0, Some(entry.1)) == (seat, clause)).map(|entry| entry.2)
    }

    pub fn is_untried(&self, view: BotView, answer: Answer) -> bool {
        self.earlier(view, answer).next().is_none()
    }

    pub fn is_worn_out(&self, view: BotView, answer: Answer) -> bool {
        self.earlier(view, answer).count() >= REPEATS
    }

    /// Whether it was given before with the table just as it is now, so that it has come to nothing.
    pub fn is_idle(&self, view: BotView, answer: Answer) -> bool {
        let mut now = None;
        self.earlier(view, answer).flatten().any(|then| then == *now.get_or_insert_with(|| table(view)))
    }
}

fn clause_of(answer: Answer) -> Option<ClauseId> {
    if let Answer::Skill { clause, .. } | Answer::Convert { clause, .. } = answer { Some(clause) } else { None }
}

fn stir(hash: u64, fact: i32) -> u64 {
    (hash ^ fact as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
}

/// A sum, since the order of cards and marks means nothing.
fn table(view: BotView) -> u64 {
    let mix = |facts: &[i32]| facts.iter().copied().fold(1, stir);
    let mut sum = view.hand().map(|(_, name)| mix(&[name.index() as i32])).fold(0, u64::wrapping_add);
    for seat in view.seats() {
        let (standing, place) = (view.standing(seat), seat.index() as i32);
        let states = i32::from(standing.face_down) + 2 * i32::from(standing.chained);
        let counts = [place, standing.hp, standing.max_hp, standing.armour, standing.hand_size, states];
        let cards =
            view.equipment(seat).chain(view.delayed_tricks(seat)).map(|name| mix(&[place, name.index() as i32]));
        let marks = view.marks(seat).map(|(mark, count)| mix(&[place, mark.index() as i32, count]));
        let rest = [mix(&counts), mix(&[place, view.piled(seat) as i32, 0, 0])];
        sum = cards.chain(marks).chain(rest).fold(sum, u64::wrapping_add);
    }
    sum
}
