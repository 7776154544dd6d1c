//! What sets `heuristic` apart from `baseline`: the things that it attends to, and its weights.

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Style {
    /// Whether it weighs what a choice sets off in the triggered and standing skills at the table.
    pub reactions: bool,
    /// Whether it values marks, piles, modifiers and new skills by trying what they make possible.
    pub unlocking: bool,
    /// Whether it remembers cards that it saw, and who had no answer.
    pub memory: bool,
    /// Whether it tries a free action once, and does not repeat one that changes nothing.
    pub habits: bool,
    /// Whether it gives its side the earlier turns where a mode lets it choose.
    pub tempo: bool,
    /// Whether it saves time: it keeps to what it has worked out, and leaves unlikely choices untried.
    pub haste: bool,
    pub weights: Weights,
}

impl Style {
    pub const BASELINE: Self = Self::attending(false, Weights::BASELINE);
    pub const HEURISTIC: Self = Self::attending(true, Weights::FITTED);

    const fn attending(all: bool, weights: Weights) -> Self {
        Self { reactions: all, unlocking: all, memory: all, habits: all, tempo: all, haste: all, weights }
    }
}

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident: $baseline:literal, $fitted:literal, $step:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub struct Weights {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Weights {
            const BASELINE: Self = Self { $($name: $baseline),* };
            const FITTED: Self = Self { $($name: $fitted),* };

            /// Each with its name, and how far a fit varies it.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static str, &mut f32, f32)> {
                [$((stringify!($name), &mut self.$name, $step)),*].into_iter()
            }
        }
    };
}

// The columns are `baseline`, `heuristic` and the step. `cargo bench -p sgs-tests --bench fit` fits the second.
weights! {
    /// How much its own HP counts, beside its own cards.
    own_life: 1.0, 0.94, 0.25;
    friend_life: 1.0, 1.02, 0.25;
    enemy_life: 1.0, 0.96, 0.25;
    friend_goods: 1.0, 0.99, 0.12;
    enemy_goods: 1.0, 0.99, 0.25;
    /// Further factors for one whose death ends the game.
    vital_friend_life: 1.0, 1.43, 0.3;
    vital_enemy_life: 1.0, 1.15, 0.4;
    vital_own_goods: 1.0, 1.0, 0.15;
    vital_friend_goods: 1.0, 1.05, 0.15;
    vital_enemy_goods: 1.0, 1.18, 0.3;
    /// How much more an enemy's HP counts for their having few cards to defend it with.
    exposed: 0.0, 0.53, 0.3;
    /// Added to the worth of the last point of HP, and of the one before.
    last_hp: 0.0, 0.65, 1.5;
    second_hp: 0.0, 0.74, 0.6;
    /// Added to the last point of one whose death ends the game.
    fatal: 0.0, 4.68, 2.5;
    /// Added to the last point for each card that would be lost with it.
    spoils: 0.0, 0.06, 0.3;
    /// How much more each card of another's hand is worth for there being few.
    scarcity: 0.0, 0.23, 0.3;

    /// Factors on what each sort of card is learned to be worth.
    rescue_card: 1.0, 1.03, 0.3;
    dodge_card: 1.0, 0.72, 0.25;
    counter_card: 1.0, 1.09, 0.3;
    attack_card: 1.0, 0.92, 0.25;
    other_card: 1.0, 1.05, 0.25;
    weapon_card: 1.0, 0.96, 0.3;
    armour_card: 1.0, 1.14, 0.3;
    mount_card: 1.0, 0.94, 0.3;
    /// A card in play, beside the same card in hand.
    worn: 1.15, 1.0, 0.25;
    /// A card that will have to be discarded anyway.
    surplus: 0.35, 0.24, 0.2;
    /// How much of such a card is saved when another leaves the hand.
    relief: 0.0, 0.21, 0.3;
    /// Equipment whose slot is filled.
    spare: 0.5, 0.3, 0.2;
    /// In the discard phase: a card that answers an attack, and one that could have been used.
    guard: 1.0, 1.0, 0.3;
    left_over: 1.0, 1.0, 0.2;
    /// Each further card of one name.
    duplicate: 0.8, 0.77, 0.12;
    /// A reply, at low HP.
    danger: 1.2, 1.31, 0.25;
    /// A card that can rescue, to one who is wounded.
    wounded: 1.0, 1.0, 0.3;
    /// A card is there to be used, so in the play phase this much of its worth is not counted as lost.
    meant_for_use: 0.5, 0.5, 0.2;
    /// The same for one that could be kept for a rescue, and for any that is asked for.
    rescue_for_use: 0.5, 0.2, 0.4;
    meant_for_answer: 0.1, 0.21, 0.25;

    /// How much commoner in a hand than in the deck are cards that wait for their moment, and the rest.
    kept: 1.7, 2.4, 0.5;
    unkept: 0.8, 0.69, 0.25;
    /// How often a skill that might stand in for a card does not.
    unconjured: 0.6, 0.74, 0.15;
    /// How far one who gave no answer is believed to have had none.
    candour: 0.0, 0.96, 0.12;
    /// How much of an answer's worth is gained by drawing it out.
    drawn_out: 0.9, 0.77, 0.3;

    turn: 2.8, 2.85, 0.8;
    chain: 0.4, 0.4, 0.15;
    /// A play phase, and each card that is held for it.
    play_phase: 0.0, 0.41, 0.5;
    playable: 0.35, 0.37, 0.15;
    /// A weapon that brings an enemy into range.
    armed: 0.8, 0.85, 0.4;
    /// Added to that with an attack in hand.
    loaded: 0.0, 0.4, 0.4;
    /// Having an enemy to attack, and being open to an attack.
    reach: 0.0, 0.49, 0.35;
    peril: 0.0, 0.54, 0.25;
    /// How much of what skills do after an event is counted, for friends' skills and for others'.
    friendly_reaction: 0.0, 0.95, 0.25;
    hostile_reaction: 0.0, 1.0, 0.25;
}
