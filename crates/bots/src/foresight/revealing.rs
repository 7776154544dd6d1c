//! What it is worth to reveal one of the bot's own two generals.
//!
//! Secrecy is worth most at the start. It is given up sooner beside friends, for a reward or for standing skills, and
//! in the end for nothing, since a side cannot win while its members hide.

use sgs_runtime::Side;
use sgs_runtime::ids::{GeneralId, Seat};
use sgs_runtime::program::{Clause, Hook, Post};
use sgs_runtime::value::Event;
use sgs_runtime::vocabulary::Query;

use super::Foresight;
use crate::worth;

/// Of nobody's knowing the bot's side, as the game starts.
const SECRET_SIDE: f32 = 0.7;
/// The same, where it would be a side of one, with every hand against it.
const SECRET_AMBITION: f32 = 1.5;
const SECRET_PARTNER: f32 = 0.25;
/// What each round takes from those.
const WEAR: f32 = 0.35;
const OPEN_FRIEND: f32 = 0.5;
const OPEN_ENEMY: f32 = -0.08;
const STANDING_SKILL: f32 = 0.15;
/// So that a skill which does real good is never held back, and one that does harm is never used just to show.
const BOUNDS: (f32, f32) = (-0.8, 0.6);

impl Foresight<'_> {
    pub(super) fn revealing(&mut self, seat: Seat, post: Post) -> f32 {
        if seat != self.me {
            return 0.0;
        }
        let side = self.dry.eventual_side();
        let (view, program) = (self.dry.bot_view(), self.program);
        let posts: Vec<_> = view.generals(seat).collect();
        let [main, deputy] = posts[..] else { return 0.0 };
        let generals = [main, deputy].map(|post| post.general.unwrap_or_default());
        let mut rewards = worth::of_pair(program, generals);
        let mut value = WEAR * (view.round() - 1).max(0) as f32;
        if view.side(seat).is_some() {
            value -= SECRET_PARTNER;
        } else {
            let open = view.alive().in_order_from(seat).filter_map(|other| view.side(other));
            value += open.map(|other| if Some(other) == side { OPEN_FRIEND } else { OPEN_ENEMY }).sum::<f32>();
            value -= if matches!(side, Some(Side::Apart(_))) { SECRET_AMBITION } else { SECRET_SIDE };
            // They come only with the second, and will keep.
            rewards *= 0.2;
        }
        (value + rewards + self.standing_skills(generals[post as usize])).clamp(BOUNDS.0, BOUNDS.1)
    }

    fn standing_skills(&self, general: GeneralId) -> f32 {
        let clauses =
            self.program.generals[general].skills.iter().flat_map(|&skill| &self.program.skills[skill].clauses);
        let standing = clauses.filter(|&&clause| matches!(self.program.clauses[clause].hook, Hook::Query(_)));
        STANDING_SKILL * standing.count() as f32
    }

    /// Of a hidden modifier or prohibition, when the rules offer to let it apply to an event.
    pub(super) fn applying(&mut self, clause: &Clause, event: Event) -> f32 {
        match (clause.hook, clause.constant) {
            (Hook::Query(Query::Effect), _) => -self.pending(event),
            (Hook::Query(Query::Suit | Query::Rank), _) => 0.5 * worth::CARD,
            (_, change) => change.unwrap_or(1).clamp(-3, 3) as f32 * worth::CARD,
        }
    }
}
