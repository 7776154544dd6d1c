//! One game, from its seed to its end.

use sgs_bots::Bots;
use sgs_diagnostic::{Diagnostic, text};
use sgs_runtime::ids::{Id, Seat, SymbolId};
use sgs_runtime::tally::Sitter;
use sgs_runtime::{Answer, BrokenLaw, Game, MAX_GAME_STEPS, Status};

/// Sees each answer before it is given.
pub(crate) type Watch<'w> = Option<&'w mut dyn FnMut(&Game, Answer)>;

pub(crate) struct Played<'p> {
    pub game: Game<'p>,
    /// As they were when the first turn began.
    sitters: Vec<Sitter>,
    pub error: Option<Diagnostic>,
}

impl<'p> Played<'p> {
    /// With `audit`, the laws of the engine are checked at each answer.
    pub fn new(mut game: Game<'p>, mut bots: Bots, audit: bool, mut watch: Watch) -> Self {
        let sitters_of = |game: &Game| game.seats().map(|seat| game.sitter(seat)).collect();
        let (mut sitters, mut laws) = (None, Ok(()));
        while laws.is_ok()
            && !bots.are_exhausted()
            && let Some(answer) = bots.answer(&game)
        {
            if sitters.is_none() && game.turns() > 0 {
                sitters = Some(sitters_of(&game));
            }
            if let Some(watch) = &mut watch {
                watch(&game, answer);
            }
            if audit {
                laws = game.audited_answer(answer).map(|next| game = next);
            } else {
                game.answer(answer).expect("a bot's answer is legal");
                if sitters.is_some() && watch.is_none() && bots.are_all_random() {
                    bots.play_out(&mut game);
                }
            }
        }
        if audit {
            laws = laws.and_then(|()| game.check_invariants());
        }
        let error = error_of(&game, laws).or_else(|| bots.are_exhausted().then(too_slow_for_bots));
        Self { sitters: sitters.unwrap_or_else(|| sitters_of(&game)), error, game }
    }

    pub fn sitter(&self, seat: Seat) -> Sitter {
        self.sitters[seat.index()]
    }

    pub fn won(&self, seat: Seat) -> bool {
        matches!(self.game.status(), Status::Over(outcome) if outcome.winners.has(seat))
    }

    pub fn winning_side(&self) -> Option<SymbolId> {
        if let Status::Over(outcome) = self.game.status() { outcome.side } else { None }
    }
}

fn too_slow_for_bots() -> Diagnostic {
    Diagnostic::error(
        "run::endless",
        None,
        text!(
            "the bots took more than {MAX_GAME_STEPS} steps to weigh their answers in one game",
            "机器人在一局游戏里权衡回答，用了超过 {MAX_GAME_STEPS} 步"
        ),
        text!(
            "They try out the packs' code. Look for a long loop or search in it. `--bot random` may find the line.",
            "机器人会试运行扩展包的代码。请检查其中是否有很长的循环或搜索。用 `--bot random` 也许能找到所在的行。"
        ),
    )
}

/// What stopped a game, given what an audit of it found.
pub fn error_of(game: &Game, laws: Result<(), Box<BrokenLaw>>) -> Option<Diagnostic> {
    match (game.status(), laws) {
        (_, Err(law)) => Some(Diagnostic::error(
            "run::invariant",
            None,
            law.message(),
            text!(
                "This is a fault in sgs. Please report it with the packs and the seed.",
                "这是 sgs 的缺陷，请连同扩展包和种子一起反馈。"
            ),
        )),
        (Status::Failed(error), _) => Some(error.diagnostic.clone()),
        _ => None,
    }
}
