//! Modes.

use sgs_dsl::ast::{self, SettingValue};
use sgs_runtime::ids::{MAX_SEATS, ModeId};
use sgs_runtime::program::Mode;
use sgs_runtime::vocabulary::Base;

use super::Compiler;
use crate::check::Checker;

impl Compiler<'_> {
    pub(super) fn define_mode(&mut self, id: ModeId, source: &ast::Mode) {
        let Mode { pack, skill, span, .. } = self.image.modes[id];
        let settings = self.settings(&source.body.settings);
        let mut players: Vec<u8> = Vec::new();
        match settings.get("players").map(|setting| &setting.value) {
            Some(SettingValue::Counts(ranges)) => {
                for range in ranges {
                    let low = self.bounded(range.value.0, range.span, 1, MAX_SEATS as i32);
                    players.extend(low as u8..=self.bounded(range.value.1, range.span, low, MAX_SEATS as i32) as u8);
                }
            }
            _ => self.missing(&source.name, "`players`", "players 2..8"),
        }
        players.sort_unstable();
        players.dedup();
        if !settings.has("play") {
            self.missing(&source.name, "`play`", "play { play_rounds() }");
        }
        let lord = settings.paths("lord").first().and_then(|role| self.constant(role, pack, Base::Role));
        let sides = settings.paths("sides").iter().filter_map(|role| self.constant(role, pack, Base::Role)).collect();

        let mut checker = Checker::new(self, pack, Some(skill));
        let [draft, deal, play] =
            ["draft", "deal", "play"].map(|key| settings.block(key).map(|block| checker.stage(key, block)));
        self.image.skills[skill].clauses = checker.clauses(&source.body.clauses, None);
        self.image.modes[id] = Mode {
            name: source.name.value.clone(),
            text: settings.text("text"),
            packs: settings.paths("packs").iter().map(|path| path.name.clone()).collect(),
            play: play.unwrap_or_default(),
            pack,
            span,
            players,
            lord,
            sides,
            draft,
            deal,
            skill,
        };
    }
}
