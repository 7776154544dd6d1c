//! What two generals come to when they share a seat.

use serde::{Deserialize, Serialize};

use super::Image;
use crate::ids::{GeneralId, SymbolId};

/// Which of a seat's two generals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Post {
    Main,
    Deputy,
}

impl Post {
    pub const BOTH: [Post; 2] = [Post::Main, Post::Deputy];

    pub fn of(is_deputy: bool) -> Self {
        if is_deputy { Post::Deputy } else { Post::Main }
    }
}

impl Image {
    /// The sum of their HP, with what their skills add in these posts. Half of it is the seat's maximum.
    pub fn hp_of_pair(&self, generals: [GeneralId; 2]) -> i32 {
        let hp = |post: Post| {
            let general = &self.generals[generals[post as usize]];
            let skills = general.skills.iter().map(|&skill| &self.skills[skill]);
            let had = skills.filter(|skill| skill.post.is_none_or(|only| only == post));
            had.fold(general.hp, |hp, skill| hp.saturating_add(skill.hp))
        };
        hp(Post::Main).saturating_add(hp(Post::Deputy))
    }

    /// The first of the main's that the deputy has too.
    pub fn shared_kingdom(&self, [main, deputy]: [GeneralId; 2]) -> Option<SymbolId> {
        self.generals[main].kingdoms().find(|&kingdom| self.generals[deputy].kingdoms().any(|other| other == kingdom))
    }

    pub(crate) fn kingdom_of_pair(&self, generals: [GeneralId; 2]) -> SymbolId {
        self.shared_kingdom(generals).unwrap_or(self.generals[generals[0]].kingdom)
    }

    /// To name a general is to name its namesake in another edition too.
    pub fn are_companions(&self, one: GeneralId, other: GeneralId) -> bool {
        let names = |one: GeneralId, other: GeneralId| {
            self.generals[one].companions.iter().any(|&named| self.generals[named].key == self.generals[other].key)
        };
        names(one, other) || names(other, one)
    }
}
