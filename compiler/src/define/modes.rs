//! Modes.

use sgs_diagnostic::text;
use sgs_dsl::ast::{self, SettingValue};
use sgs_runtime::ids::{MAX_SEATS, ModeId};
use sgs_runtime::program::{BAN, Mode, ModeOption};
use sgs_runtime::vocabulary::Base;

use super::Compiler;
use super::settings::Settings;
use crate::check::Checker;
use crate::namespace::Meaning;

const STAGES: [&str; 3] = ["draft", "deal", "play"];

impl Compiler<'_> {
    pub(super) fn declare_options(&mut self, id: ModeId, source: &ast::Mode) {
        let Mode { pack, skill, .. } = self.image.modes[id];
        for setting in &source.body.settings {
            let SettingValue::Option(name, settings) = &setting.value else { continue };
            let settings = self.settings(settings);
            if name.value == BAN {
                self.error(
                    "name::duplicate",
                    name.span,
                    text!("every mode already has the option `{BAN}`", "每个模式都已经有 `{BAN}` 选项了"),
                    text!("Rename or remove it.", "请改名或删掉它。"),
                );
            }
            let range = settings
                .ranges("range")
                .first()
                .map(|range| (range.value.0, self.bounded(range.value.1, range.span, range.value.0, i32::MAX)));
            let (low, high) = range.unwrap_or((0, 1));
            let default =
                settings.number("default").map_or(low, |default| self.bounded(default.value, default.span, low, high));
            let (players, packs) = (self.player_counts(settings), settings.names("packs"));
            let options = &mut self.image.modes[id].options;
            let meaning = Meaning::Option(options.len() as i32, if range.is_some() { Base::Int } else { Base::Bool });
            options.push(ModeOption {
                name: name.value.clone(),
                text: settings.text("text"),
                range,
                default,
                players,
                packs,
            });
            self.name(name, meaning, pack, Some(skill));
        }
    }

    fn player_counts(&mut self, settings: Settings) -> Vec<u8> {
        let mut counts: Vec<u8> = Vec::new();
        for range in settings.ranges("players") {
            let low = self.bounded(range.value.0, range.span, 1, MAX_SEATS as i32);
            counts.extend(low as u8..=self.bounded(range.value.1, range.span, low, MAX_SEATS as i32) as u8);
        }
        counts.sort_unstable();
        counts.dedup();
        counts
    }

    pub(super) fn define_mode(&mut self, id: ModeId, source: &ast::Mode) {
        let Mode { pack, skill, span, .. } = self.image.modes[id];
        let settings = self.settings(&source.body.settings);
        let players = self.player_counts(settings);
        if players.is_empty() {
            self.missing(&source.name, "`players`", "players 2..8");
        }
        let deck = match settings.get("deck").map(|setting| &setting.value) {
            Some(SettingValue::Deck(rows)) => Some(self.faces(pack, rows)),
            _ => None,
        };
        if !settings.has("play") {
            self.missing(&source.name, "`play`", "play { play_rounds() }");
        }
        let paired = settings.number("generals").is_some_and(|count| self.bounded(count.value, count.span, 1, 2) == 2);
        let lord = settings.paths("lord").first().and_then(|role| self.constant(role, pack, Base::Role));
        let sides = settings.paths("sides").iter().filter_map(|role| self.constant(role, pack, Base::Role)).collect();

        let [draft, deal, play] = if self.examines(span) {
            let mut checker = Checker::new(self, pack, Some(skill));
            let stages = STAGES.map(|key| settings.block(key).map(|block| checker.stage(key, block)));
            self.image.skills[skill].clauses = checker.clauses(&source.body.clauses, None);
            stages
        } else {
            STAGES.iter().filter_map(|key| settings.block(key)).for_each(|block| self.skim_block(block));
            self.skim(&source.body.clauses);
            [None; 3]
        };
        self.image.modes[id] = Mode {
            name: source.name.value.clone(),
            text: settings.text("text"),
            packs: settings.names("packs"),
            options: std::mem::take(&mut self.image.modes[id].options),
            deck,
            paired,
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
