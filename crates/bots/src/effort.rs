//! What the bots of one game may spend on thinking. It is counted in steps, so it is the same on any machine.

use sgs_runtime::MAX_GAME_STEPS;

/// Each question that is weighed earns this much, which is several times what one costs. So neither a long game nor
/// a deep search runs out, and only slow code does.
const STEPS_PER_QUESTION: i64 = 1_000;

#[derive(Clone, Copy)]
pub struct Effort {
    left: i64,
    spent: u64,
}

impl Effort {
    pub const FRESH: Self = Self { left: MAX_GAME_STEPS as i64, spent: 0 };

    pub fn earn(&mut self) {
        if !self.is_spent() {
            self.left += STEPS_PER_QUESTION;
        }
    }

    pub fn spend(&mut self, steps: u64) {
        self.left = self.left.saturating_sub_unsigned(steps);
        self.spent = self.spent.saturating_add(steps);
    }

    pub fn spent(self) -> u64 {
        self.spent
    }

    pub fn is_spent(self) -> bool {
        self.left < 0
    }
}
