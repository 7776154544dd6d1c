//! The common currency. One unit is a card that has not been seen.

use sgs_prelude::{Builtin, Worth};
use sgs_runtime::Program;
use sgs_runtime::ids::GeneralId;

pub const CARD: f32 = 1.0;
/// A card in play is worth more than the same card in hand.
pub const WORN: f32 = 1.15;
pub const PILED: f32 = 0.6;
pub const MARK: f32 = 0.3;
pub const ARMOUR: f32 = declared(Builtin::ChangeArmour);
pub const MAX_HP: f32 = 0.7;
pub const SLOT: f32 = 0.6;
pub const SKILL: f32 = declared(Builtin::GainSkill);
pub const TURN: f32 = 2.8;
pub const VICTORY: f32 = 40.0;
/// For an effect that cannot be weighed: its author presumably meant it to be of some use.
pub const UNKNOWN: f32 = 0.1;

const fn declared(effect: Builtin) -> f32 {
    match effect.worth() {
        Some(Worth::Formula { value, .. }) => value,
        _ => panic!("the prelude gives this effect no number"),
    }
}

/// What all of this much HP is worth. The last points count for most.
pub fn hp(hp: i32) -> f32 {
    const LOW: [f32; 7] = [-3.0, -2.0, 0.0, 4.6, 7.2, 9.15, 10.85];
    match usize::try_from(hp.saturating_add(2)) {
        Ok(index) if index < LOW.len() => LOW[index],
        Ok(_) => LOW[LOW.len() - 1] + 1.5 * (hp - 4) as f32,
        Err(_) => LOW[0],
    }
}

/// What a change of HP is worth to the one who has `before`.
pub fn hp_change(before: i32, after: i32) -> f32 {
    if before < 0 && after > before {
        // Each point toward a rescue is worth its share of it.
        let needed = 1 - before;
        return hp(1) * (after - before).min(needed) as f32 / needed as f32 + hp(after.max(1)) - hp(1);
    }
    if before <= 0 && after < before {
        // Some skill keeps them alive, and each further blow may be the one that it fails at.
        return hp(after.saturating_sub(before)) - hp(0);
    }
    hp(after) - hp(before)
}

/// What two generals are taken to earn by being face up together: as companions, and for half a point of HP.
pub fn of_pair(program: &Program, generals: [GeneralId; 2]) -> f32 {
    let cards = 2 * i32::from(program.are_companions(generals[0], generals[1])) + program.hp_of_pair(generals) % 2;
    cards as f32 * CARD
}
