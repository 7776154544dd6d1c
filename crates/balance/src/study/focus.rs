//! Measuring one general. Each seed is played twice: with it, and with another of the roster in its seat.

use sgs_diagnostic::{Text, text};
use sgs_runtime::Program;
use sgs_runtime::ids::{GeneralId, SymbolId};
use sgs_runtime::tally::Tally;

use super::Version;
use super::deal::{Deal, in_turn, open_seat};
use crate::Roster;
use crate::playing::Played;
use crate::sums::{Activity, GeneralSums, entry};

/// A draft may lay out more generals than it seats.
const SPARE_GENERALS: usize = 10;

pub struct Focus {
    roster: Roster,
    stand_ins: Vec<GeneralId>,
    pub(super) role: Option<SymbolId>,
}

impl Focus {
    /// On failure, gives the mistake and the repair.
    pub fn new(
        program: &Program,
        roster: Roster,
        general: GeneralId,
        role: Option<SymbolId>,
    ) -> Result<Self, (Text, Text)> {
        let name = &program.generals[general].key;
        let stand_ins: Vec<GeneralId> = roster.generals().into_iter().filter(|&other| other != general).collect();
        if roster.is_fixed(general) || stand_ins.is_empty() {
            return Err((
                text!(
                    "this mode has no other general for the seat of {name}",
                    "这个模式里没有别的武将可以坐{name}的位置"
                ),
                text!(
                    "Leave out `--general`, and see how often each side wins.",
                    "请去掉 `--general`，查看各方的胜率。"
                ),
            ));
        }
        if let Some(role) = role.filter(|&role| !roster.is_open(Some(role))) {
            let role = &program.symbols[role].name;
            return Err((
                text!("the mode itself decides the general of {role}", "{role}的武将是模式规定好的"),
                text!("Name another `--role`.", "请换一个 `--role`。"),
            ));
        }
        Ok(Self { roster, stand_ins, role })
    }

    pub(super) fn deal(&self, version: &Version, index: u64, seed: u64) -> Option<Deal> {
        let stand_in = in_turn(&self.stand_ins, index);
        // Keeping the one that is not in the seat out of the draft makes the other seats draft alike.
        let benched = self.stand_ins.len() >= usize::from(version.setup.players) + SPARE_GENERALS;
        let seat = open_seat(version, &self.roster, self.role, seed)?;
        Some(Deal { seat, general: version.general?, stand_in, benched })
    }
}

impl Deal {
    /// Gives what the general did in its own game.
    pub fn count(self, version: &Version, own: &Played, stand_in: &Played, sums: &mut GeneralSums) -> Tally {
        let (role, won) = (version.role(own.sitter(self.seat).role), own.won(self.seat));
        entry(&mut sums.roles, role).count(won, stand_in.won(self.seat));
        let side_of = |seat| version.knowledge.side_of(&own.game, seat);
        let own_side = side_of(self.seat);
        let is_friend = |seat| match own.sitter(self.seat).deputy {
            Some(_) => own.game.are_allied(self.seat, seat),
            None => own_side.is_some() && side_of(seat) == own_side,
        };
        if let Some(partner) = own.sitter(self.seat).deputy {
            entry(entry(&mut sums.partners, version.name(partner)), role).count(won);
        }
        for seat in own.game.seats().filter(|&seat| seat != self.seat) {
            for opponent in own.sitter(seat).generals().filter(|_| !is_friend(seat)) {
                entry(entry(&mut sums.opponents, version.name(opponent)), role).count(won);
            }
        }
        let tally = own.game.tally(self.seat, self.general);
        count_activity(&mut sums.own, &tally);
        if let Some(general) = self.stand_in {
            count_activity(&mut sums.stand_in, &stand_in.game.tally(self.seat, general));
        }
        tally
    }
}

fn count_activity(activity: &mut Activity, tally: &Tally) {
    activity.turns.count(tally.turns);
    activity.cards_gained.count(tally.cards_gained);
    activity.damage_dealt.count(tally.damage_dealt);
    activity.damage_taken.count(tally.damage_taken);
}
