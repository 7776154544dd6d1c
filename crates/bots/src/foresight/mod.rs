//! Weighing what would come of an answer, by reading the code that it would run.
//!
//! The code is followed in a dry run on a guess. Each effect adds what it is worth to the one it falls on, times how
//! the bot regards them. A choice is made as its chooser would make it, and chance is averaged.
//!
//! What an effect sets off in other skills is weighed in the same way, to a small depth.

mod agenda;
mod cards;
mod effects;
mod lasting;
mod lines;
mod outlook;
mod pending;
mod picks;
mod reactions;
mod revealing;
mod unlocking;
mod uses;

use sgs_runtime::bot_view::{BotView, DryRun, Recollection, Scene, Stop, Thread};
use sgs_runtime::ids::{ClauseId, NameId, Seat};
use sgs_runtime::program::Hook;
use sgs_runtime::value::{Card, Event, NONE, Value, Word};
use sgs_runtime::{Answer, Program, Prompt, Question};
use smallvec::SmallVec;

use crate::allegiance::Stance;
use crate::knowledge::{CardValues, Deck, is_once_a_game};
use crate::{Knowledge, Style, Weights};
pub use agenda::Notes;
pub use cards::appraise_hand;
use effects::Outcome;
use lasting::Granted;
pub use lines::Line;
use lines::{Lines, Step};
pub use uses::{COSTLESS, Plan};

/// How deep one weighing may lead into others.
const MAX_DEPTH: u32 = 14;
/// Beyond this many menus of friends on one path, or of enemies, each takes the last answer.
const MAX_MENUS: u8 = 1;
/// The score of an answer that turns out to lead nowhere.
const HOPELESS: f32 = -1000.0;

/// Adding it changes no number, not even the sign of a zero, by which ties are sorted.
const NOTHING: f32 = -0.0;
/// What a skill that can be used once a game has to gain at the start, and the rounds after which it need gain nothing.
const RESERVE: f32 = 2.5;
const RESERVED_ROUNDS: f32 = 4.0;

pub type Scores = SmallVec<[f32; 16]>;

/// What a bot brings to a question.
#[derive(Clone, Copy)]
pub struct Mind<'a> {
    pub knowledge: &'a Knowledge<'a>,
    pub style: &'a Style,
    pub card_values: &'a CardValues,
    pub deck: &'a Deck,
    pub stance: &'a Stance,
    pub seen: &'a Recollection,
}

pub struct Foresight<'a> {
    /// The real table, which alone has the faces of the cards that are remembered.
    view: BotView<'a, 'a>,
    knowledge: &'a Knowledge<'a>,
    style: &'a Style,
    weights: &'a Weights,
    seen: &'a Recollection,
    dry: DryRun<'a>,
    program: &'a Program,
    card_values: &'a CardValues,
    deck: &'a Deck,
    stance: &'a Stance,
    /// Whose choice is being weighed. The stance is of the one who answers, who may be another.
    me: Seat,
    depth: u32,
    /// How many triggers deep the weighing is.
    reactions: u8,
    /// Set while clauses are tried for what something would unlock, so that this does not nest.
    is_appraising: bool,
    is_gaining_skill: bool,
    /// Set once the bot knows that it is not about to attack.
    holds_fire: bool,
    /// Who last drew cards on this path, and how many. Those can be given up in place of dearer ones.
    drawn: Option<(Seat, i32)>,
    /// These two are worked out at most once for a question.
    minding: Option<outlook::Minding>,
    blows: Vec<(reactions::Blow, f32)>,
    pub notes: Notes,
    lines: Lines,
    /// The line that each answer opens.
    pub sequels: Vec<(Answer, Line)>,
    /// What each card of the bot's hand is worth to it just now.
    hand: cards::Hand,
    /// What each kind of card would do for the request that is being answered.
    pub plans: Vec<Plan>,
}

/// What is carried along one way through the code.
#[derive(Debug, Clone, Copy, Default)]
struct Path {
    scene: Scene,
    /// Whose phase `skip` would skip, if not the current player's.
    turn_of: Option<Seat>,
    has_judged: bool,
    /// How many cards others have been supposed to come up with.
    supplied: u8,
    /// How many menus enemies and friends have been given.
    menus: [u8; 2],
    /// Whether there has been nothing but the bot's own choices since the question. See [`lines`].
    is_direct: bool,
    /// Whether the player who was last picked is a friend.
    is_for_friend: bool,
    /// Whether the code may care what sort of card it is paid with.
    is_choosy: bool,
}

impl From<Scene> for Path {
    fn from(scene: Scene) -> Self {
        Self { scene, ..Self::default() }
    }
}

impl<'a> Foresight<'a> {
    pub fn new(view: BotView<'a, 'a>, seed: u64, mind: Mind<'a>) -> Self {
        let Mind { knowledge, style, card_values, deck, stance, seen } = mind;
        let (program, weights, dry) = (view.program(), &style.weights, view.sketch(seed, &deck.stock));
        let me = dry.bot_view().seat();
        let hand = appraise_hand(if me == view.seat() { view } else { dry.bot_view() }, card_values, weights);
        let (minding, blows, notes, lines, sequels, plans) = Default::default();
        Self {
            view,
            knowledge,
            style,
            weights,
            seen,
            dry,
            program,
            card_values,
            deck,
            stance,
            me,
            depth: 0,
            reactions: 0,
            is_appraising: false,
            is_gaining_skill: false,
            holds_fire: false,
            drawn: None,
            minding,
            blows,
            notes,
            lines,
            sequels,
            hand,
            plans,
        }
    }

    /// In steps.
    pub fn cost(&self) -> u64 {
        self.dry.cost()
    }

    /// A score for each answer, or `None` if the code that asks cannot be read.
    pub fn weigh(&mut self, question: &Question) -> Option<Scores> {
        self.discount_surplus();
        match question.prompt {
            Prompt::Act | Prompt::Card { .. } => Some(self.weigh_cards(self.dry.asking()?, question)),
            Prompt::Target { .. } => self.weigh_targets(self.dry.asking()?, question),
            Prompt::Name { .. } => self.weigh_names(self.dry.asking()?, question),
            Prompt::Trigger => {
                let event = self.dry.asking()?;
                let score = |&answer| match answer {
                    // A skill that seems to do nothing is taken on trust.
                    Answer::Skill { clause, owner } => {
                        let value = self.invocation(answer, clause, owner, event, NameId(0));
                        value + 0.01 * self.toward(owner.unwrap_or(self.me))
                    }
                    _ => 0.0,
                };
                Some(question.answers.iter().map(score).collect())
            }
            Prompt::Pick(_) | Prompt::Menu(_) => {
                let (mut thread, scene) = self.dry.resume()?;
                let path = Path { is_direct: self.style.haste, ..scene.into() };
                if let Stop::Pick(spec) = self.dry.advance(&mut thread) {
                    return Some(self.weigh_picks(&thread, spec, question, path));
                }
                let score = |&answer| {
                    let option = if let Answer::Option(option) = answer { Word::from(option) } else { NONE };
                    let (value, line) = self.with_line(|this| this.branch(&thread, option, path));
                    self.intend(answer, &line);
                    value.unwrap_or(HOPELESS)
                };
                Some(question.answers.iter().map(score).collect())
            }
        }
    }

    /// Of the bot's invoking a clause that is at the table.
    fn invocation(&mut self, answer: Answer, id: ClauseId, owner: Option<Seat>, event: Event, name: NameId) -> f32 {
        let granted = Granted {
            clause: &self.program.clauses[id],
            owner: owner.unwrap_or_default(),
            captured: self.dry.captured_by(id, owner),
        };
        let is_choosy = self.style.haste && name == NameId(0) && self.knowledge.reading(id).looks;
        let path = Path { is_direct: self.style.haste, is_choosy, ..Path::default() };
        let invoking = |this: &mut Self| {
            let (value, line) = this.with_line(|this| this.invoking(granted, event, name, path));
            this.intend(answer, &line);
            this.eagerly(granted, value)
        };
        let Some(post) = self.dry.suppose_invoking(id, owner) else { return invoking(self) - self.reserve(granted) };
        let value = match granted.clause.hook {
            Hook::Query(_) => self.applying(granted.clause, event),
            _ => invoking(self),
        };
        self.dry.suppose_nothing_invoked();
        value + self.revealing(self.me, post)
    }

    /// What is lost by using up a skill that has one use. One who is about to die has nothing to keep it for.
    fn reserve(&self, granted: Granted) -> f32 {
        let is_kept = self.style.habits && granted.captured == 0 && is_once_a_game(granted.clause);
        if !is_kept || self.view.standing(self.me).hp <= 1 {
            return 0.0;
        }
        let rounds = self.view.turns() as f32 / self.view.players() as f32;
        RESERVE * (1.0 - rounds / RESERVED_ROUNDS).max(0.0)
    }

    fn invoking(&mut self, granted: Granted, event: Event, name: NameId, path: Path) -> Option<f32> {
        let Granted { clause, owner, captured } = granted;
        let arguments = [owner.word(), self.me.word(), captured, event.word(), name.word(), 0];
        let scene = Scene { aim: None, request: (name != NameId(0)).then_some(event) };
        self.trial(&mut self.dry.start(clause.function, arguments), Path { scene, ..path })
    }

    /// With what a hint adds.
    fn eagerly(&self, granted: Granted, value: Option<f32>) -> f32 {
        value.map_or(HOPELESS, |value| value + self.card_values.eagerness[granted.clause.skill])
    }

    /// Follows a thread, and takes back whatever it wrote.
    fn trial(&mut self, thread: &mut Thread, path: Path) -> Option<f32> {
        self.supposing(|this| this.follow(thread, path))
    }

    /// Follows a copy of a thread that has stopped, with this as the result of its instruction.
    fn branch(&mut self, thread: &Thread, result: impl Value, path: Path) -> Option<f32> {
        let mut thread = thread.clone();
        thread.give(result);
        self.trial(&mut thread, path)
    }

    fn supposing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, drawn) = (self.dry.mark(), self.drawn);
        let result = work(self);
        self.drawn = drawn;
        self.dry.rewind(mark);
        result
    }

    /// The worth of all that is left of a thread, or `None` if its opening cannot be carried out.
    fn follow(&mut self, thread: &mut Thread, mut path: Path) -> Option<f32> {
        if self.depth == MAX_DEPTH {
            return Some(0.0);
        }
        self.depth += 1;
        let mut total = 0.0;
        let rest = loop {
            let stop = self.dry.advance(thread);
            path.is_direct &= matches!(stop, Stop::Ready(_) | Stop::Pick(_) | Stop::Choose { .. });
            total += match stop {
                Stop::End => break Some(0.0),
                Stop::Failed => break None,
                Stop::Ready(_) => 0.0,
                Stop::Effect(native) => match self.effect(native, thread, path) {
                    Outcome::Step(value) => value,
                    Outcome::Rest(value) => break Some(value),
                },
                Stop::Valued(worth) => self.by_formula(thread, worth),
                Stop::Write { event, field, value } => self.change(event, |dry| dry.write(event, field, value)),
                Stop::Store { seat, variable, value } => self.storing(seat, variable, value),
                Stop::Grant { grant, owner, captured } => self.grant(grant, owner, captured),
                Stop::Pick(spec) => break self.pick(thread, spec, path),
                Stop::Choose { menu, chooser } => break self.menu(thread, menu, chooser, path),
            };
        };
        self.depth -= 1;
        rest.map(|rest| total + rest)
    }

    fn menu(&mut self, thread: &Thread, menu: u32, chooser: Seat, mut path: Path) -> Option<f32> {
        let menu = &self.program.menus[menu as usize];
        let menus = &mut path.menus[usize::from(self.toward(chooser) > 0.0)];
        *menus = menus.saturating_add(u8::from(chooser != self.me));
        let is_cut_short = *menus > MAX_MENUS && chooser != self.me;
        path.is_direct &= chooser == self.me;
        let mut best = if menu.optional { self.opting(thread, NONE, path) } else { None };
        for option in (0..menu.labels.len() as Word).rev() {
            if !(is_cut_short && best.is_some()) {
                let value = self.opting(thread, option, path);
                best = self.preferred(chooser, best, value);
            }
        }
        best.or_else(|| self.branch(thread, NONE, path))
    }

    /// Of taking an option, or of declining a menu or a pick.
    fn opting(&mut self, thread: &Thread, option: Word, path: Path) -> Option<f32> {
        let length = self.lines.trail.len();
        if path.is_direct {
            let answer = u8::try_from(option).map_or(Answer::Pass, Answer::Option);
            self.lines.trail.push(Step { site: thread.site(), answer, opens: true });
        }
        let value = self.branch(thread, option, path);
        self.retrace(length, value)
    }

    /// A friend is taken to want what the bot wants, and anyone else the opposite.
    fn prefers(&self, chooser: Seat, new: Option<f32>, old: Option<f32>) -> bool {
        match (new, old) {
            (Some(new), Some(old)) => (new - old) * self.sign(chooser) > 0.0,
            (new, _) => new.is_some(),
        }
    }

    fn preferred(&self, chooser: Seat, old: Option<f32>, new: Option<f32>) -> Option<f32> {
        if self.prefers(chooser, new, old) { new } else { old }
    }

    fn sign(&self, chooser: Seat) -> f32 {
        if self.toward(chooser) > 0.0 || chooser == self.me { 1.0 } else { -1.0 }
    }

    #[inline]
    fn toward(&self, seat: Seat) -> f32 {
        self.stance.toward(seat)
    }

    fn name_of(&mut self, card: Card) -> NameId {
        self.dry.fixed(card).1.name
    }
}
