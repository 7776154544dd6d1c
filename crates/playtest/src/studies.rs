//! Setting up a balance study by names.

use serde::Deserialize;
use sgs_balance::{FirstError, Focus, Settings, Study, Version};
use sgs_bots::{Kind, Lineup};
use sgs_diagnostic::{Fallible, Refusal, Text, refusal, text};
use sgs_runtime::replay::Replay;
use sgs_runtime::{Program, Setup};
use sgs_table::{TableOptions, setup};

use crate::changes::changed_generals;

const USUAL_GAMES: u64 = 1000;
/// A general has only a share of these in each role.
const USUAL_GAMES_OF_A_GENERAL: u64 = 2000;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StudyOptions {
    pub table: TableOptions,
    pub games: Option<u64>,
    pub seed: u64,
    /// Each is a bot, or `SIDE=BOT`.
    pub bots: Vec<String>,
    /// The one to measure against the rest of the roster, and the only role to give it.
    pub general: Option<String>,
    pub role: Option<String>,
    /// Every game whose number is a multiple of this has its invariants checked at each question.
    pub audit: Option<u64>,
    pub coverage: bool,
}

impl StudyOptions {
    /// `against` is another version of the packs, with its name. The text is a remark for whoever asked.
    pub fn study<'p>(
        &self,
        program: &'p Program,
        against: Option<(&'p Program, &str)>,
    ) -> Fallible<(Study<'p>, Option<Text>)> {
        let version = self.version(program, self.table.setup(program)?)?;
        // A general that visits another roster leaves its pack behind on purpose.
        let remark = setup::left_out(program, version.setup()).filter(|_| self.general.is_none());
        let focus = version.general().map(|general| {
            let roster = setup::roster_with_generals(program, version.setup())?;
            let role = self.role.as_ref().map(|name| setup::role(program, version.setup(), name)).transpose()?;
            Focus::new(program, roster, general, role).map_err(|(message, help)| refusal("usage::setup", message, help))
        });
        let against = against.map(|(program, name)| {
            let version = self.table.setup(program).and_then(|setup| self.version(program, setup));
            version.map_err(|refusal| in_other_version(refusal, name))
        });
        let (focus, against) = (focus.transpose()?, against.transpose()?);
        let edits = |old: &Version| changed_generals((program, version.setup()), (old.program(), old.setup()));
        let settings = Settings {
            games: self.games.unwrap_or(if focus.is_some() { USUAL_GAMES_OF_A_GENERAL } else { USUAL_GAMES }),
            seed: self.seed,
            audit: self.audit,
            coverage: self.coverage,
            own_packs: setup::own_packs(program).collect(),
            changed: against.as_ref().filter(|_| focus.is_none()).map(edits).unwrap_or_default(),
        };
        Ok((Study::new(version, against, focus, settings), remark))
    }

    fn version<'p>(&self, program: &'p Program, mut setup: Setup) -> Fallible<Version<'p>> {
        let general = self.general.as_ref().map(|name| self.table.general(program, &mut setup, name)).transpose()?;
        let lineup = Lineup::parse(&self.bots, Kind::Heuristic, program, &setup)?;
        let mode = &program.modes[setup.mode];
        Version::new(program, setup, lineup, general).map_err(|error| setup::explain(error, mode))
    }
}

fn in_other_version(mut refusal: Refusal, name: &str) -> Refusal {
    let message = &refusal.message;
    refusal.message = text!("in {name}, {message}", "在 {name} 里，{message}"; message);
    refusal
}

/// The game in which a study met this error.
pub fn replay_of(study: &Study, error: &FirstError) -> Replay {
    let (setup, seed, answers) = study.record(error.arm, error.game);
    Replay { answers, ..Replay::new(setup, seed) }
}
