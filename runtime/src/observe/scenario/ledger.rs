//! What a loop could gain, or run out of.

use std::collections::BTreeMap;

use sgs_diagnostic::{Text, text};

use crate::game::Game;
use crate::ids::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Asset {
    Cards(Seat),
    MaxHp(Seat),
    Hp(Seat),
    Armour(Seat),
    Mark(Seat, VariableId),
    /// HP taken from those who take no step.
    Harm,
    Phases,
    /// Frames on the event stack.
    Depth,
}

#[derive(Debug, Clone)]
pub(super) struct Ledger(BTreeMap<Asset, i64>);

impl Ledger {
    pub fn of(game: &Game, harm: i64, phases: i64) -> Self {
        let mut amounts =
            BTreeMap::from([(Asset::Harm, harm), (Asset::Phases, phases), (Asset::Depth, game.stack.len() as i64)]);
        for (seat, player) in game.board.players.entries() {
            let cards = player.hand.len() + player.equipment.len() + game.board.piled_on(seat).count();
            amounts.extend([
                (Asset::Cards(seat), cards as i64),
                (Asset::MaxHp(seat), player.max_hp.into()),
                (Asset::Hp(seat), player.hp.into()),
                (Asset::Armour(seat), player.armour.into()),
            ]);
            amounts.extend(game.marks(seat).map(|(mark, count)| (Asset::Mark(seat, mark), count.into())));
        }
        Self(amounts)
    }

    /// The first asset that has risen by this much since then.
    pub fn risen(&self, then: &Ledger, by: i64) -> Option<Asset> {
        let has_risen = |&(asset, amount): &(&Asset, &i64)| amount - then.0.get(asset).unwrap_or(&0) >= by;
        self.0.iter().find(has_risen).map(|(&asset, _)| asset)
    }
}

impl Asset {
    pub fn describe(self, game: &Game) -> Text {
        match self {
            Asset::Cards(_) => text!("more and more cards", "越来越多的牌"),
            Asset::MaxHp(_) | Asset::Hp(_) => text!("more and more HP", "越来越多的体力"),
            Asset::Armour(_) => text!("more and more armour", "越来越多的护甲"),
            Asset::Mark(_, mark) => {
                let mark = &game.program.variables[mark].name;
                text!("more and more {mark}", "越来越多的“{mark}”标记")
            }
            Asset::Harm => text!("any amount of damage", "任意多的伤害"),
            Asset::Phases | Asset::Depth => text!("one turn or phase after another", "无穷的回合或阶段"),
        }
    }
}
