//! What the packs define, as `list`, `show` and `text gen` tell it.

mod entries;
mod shown;
mod texts;

pub use entries::{CardEntry, DeckEntry, GeneralEntry, ModeEntry, SkillEntry, cards, deck, generals, modes, skills};
pub use shown::{Shown, find};
pub use texts::{Generated, generate};
