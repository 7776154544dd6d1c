//! Who wins with whom, learned by killing players in a rehearsal and seeing whom the mode declares the winner.

use sgs_runtime::bot_view::Rehearsal;
use sgs_runtime::ids::{ModeId, Seat, SymbolId};
use sgs_runtime::program::Choices;
use sgs_runtime::{Outcome, Program};

/// A seat may come back to life this often.
const LIVES: usize = 4;

pub struct Sides(Vec<Part>);

#[derive(Debug, Clone, Copy, Default)]
pub struct Part {
    pub role: SymbolId,
    /// Absent for one who never wins, such as an umpire.
    pub side: Option<SymbolId>,
    /// Whether those who hold the role win one at a time.
    pub solitary: bool,
    /// The side that wins as soon as one who holds the role dies.
    pub fatal: Option<SymbolId>,
}

impl Sides {
    pub fn study(program: &Program, id: ModeId, players: u8) -> Self {
        let mode = &program.modes[id];
        let mut sides = Self(Vec::new());
        // An option may bring in a role of its own.
        let varied = mode.options.iter().filter_map(|option| {
            let flipped = (option.default == 0).to_string();
            let value = option.range.map_or(flipped, |(_, highest)| highest.to_string());
            let mut choices = Choices::default();
            choices.set(program, mode, players, &option.name, &value).ok().map(|()| choices)
        });
        for choices in std::iter::once(Choices::default()).chain(varied) {
            if let Some(start) = Rehearsal::of_mode(program, id, players, choices) {
                sides.learn(&start, &(0..players).map(Seat).collect::<Vec<_>>());
            }
        }
        for &side in &mode.sides {
            if let Some(part) = sides.0.iter_mut().find(|part| part.role == side) {
                part.side.get_or_insert(side);
            }
        }
        sides
    }

    /// A role that no rehearsal dealt is taken to be a side of its own.
    pub fn part(&self, role: SymbolId) -> Part {
        let known = self.0.iter().find(|part| part.role == role);
        known.copied().unwrap_or(Part { role, side: Some(role), ..Part::default() })
    }

    pub fn roles(&self) -> Vec<SymbolId> {
        self.0.iter().map(|part| part.role).collect()
    }

    fn learn(&mut self, start: &Rehearsal, seats: &[Seat]) {
        let mut examples: Vec<(Seat, SymbolId)> =
            seats.iter().filter_map(|&seat| Some((seat, start.role(seat)?))).collect();
        examples.sort_by_key(|&(_, role)| role);
        examples.dedup_by_key(|&mut (_, role)| role);
        for &(seat, role) in &examples {
            if !self.0.iter().any(|part| part.role == role) {
                let mut trial = start.clone();
                trial.kill(seat);
                self.0.push(Part { role, fatal: trial.outcome().and_then(|outcome| outcome.side), ..Part::default() });
            }
        }
        // Those whose death ends the game go last, so that a lone survivor gets the chance to win.
        let mut order = seats.to_vec();
        order.sort_by_key(|&seat| start.role(seat).is_some_and(|role| self.part(role).fatal.is_some()));
        for (survivor, _) in examples {
            let mut trial = start.clone();
            for &victim in order.iter().filter(|&&seat| seat != survivor) {
                (0..LIVES).for_each(|_| trial.kill(victim));
            }
            trial.play_on();
            if let Some(outcome) = trial.outcome() {
                self.note(outcome, start, seats);
            }
        }
    }

    fn note(&mut self, outcome: Outcome, start: &Rehearsal, seats: &[Seat]) {
        for part in &mut self.0 {
            let holders = || seats.iter().filter(|&&seat| start.role(seat) == Some(part.role));
            let winning = holders().filter(|&&seat| outcome.winners.has(seat)).count();
            if winning > 0 {
                part.solitary |= winning < holders().count();
                part.side = part.side.or(outcome.side);
            }
        }
    }
}
