//! What a viewer has to look at. It is made as a wait begins, and kept: asking again shows nothing of what has gone on
//! inside the wait.

use sgs_diagnostic::Diagnostic;
use sgs_project::JsonDiagnostic;
use sgs_runtime::ids::Seat;
use sgs_runtime::{CardView, Game, ONLOOKER, Status};
use sgs_table::protocol::{Ending, Seen, describe};

use crate::messages::Notice;

/// A [`Notice::View`]. Once the game is over, nothing in it is hidden.
pub fn view(game: &Game, viewer: Seat, is_over: bool) -> String {
    let mut seen = if is_over { Seen::openly(game, viewer) } else { Seen::by(game, viewer) };
    seen.view.discard_pile.clear();
    let mut json = Notice::View { view: Box::new(seen.view()) }.to_json();
    json.shrink_to_fit();
    json
}

/// For one who has the first `kept` of the pile.
pub fn discards(game: &Game, pile: &[CardView], kept: usize) -> Notice {
    let mut seen = Seen::by(game, ONLOOKER);
    seen.view.card_tags.clear();
    Notice::Discards { kept, cards: pile[kept..].iter().map(|card| seen.card(card)).collect() }
}

/// A game that was stopped has no winner. An error has no place, since that would be a path on the host.
pub fn ending(game: &Game) -> Ending {
    let role = |seat| game.sitter(seat).role.map(|role| game.names().symbol(role).into());
    let roles = game.seats().map(role).collect();
    let mut ending = describe::ending(game).unwrap_or(Ending {
        side: None,
        winners: Vec::new(),
        roles,
        turns: game.turns(),
        error: None,
    });
    if let Status::Failed(error) = game.status() {
        let Diagnostic { code, message, help, .. } = error.diagnostic.clone();
        ending.error = Some(JsonDiagnostic::of(&Diagnostic::error(code, None, message, help), &[], game.names().lang));
    }
    ending
}
