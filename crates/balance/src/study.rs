//! Which games a run plays from each seed, and what it counts in them.

mod deal;
mod focus;
mod skills;
mod version;

use std::borrow::Cow;

use sgs_runtime::ids::{GeneralId, PackId, SkillId};
use sgs_runtime::playout::{fingerprint, game_seed};
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Answer, Setup};

use self::deal::{Deal, Rota};
pub use self::focus::Focus;
pub use self::version::Version;
use crate::plan::{Plan, REVISION};
use crate::playing::{Played, Watch};
use crate::sums::{Arm, Digest, FirstError, Sum, Sums, entry};

#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub games: u64,
    pub seed: u64,
    /// Every game whose number is a multiple of this has its invariants checked at each question.
    pub audit: Option<u64>,
    /// Whether to report the skills that never fire.
    pub coverage: bool,
    /// The packs whose generals are pointed out in the roster.
    pub own_packs: Vec<PackId>,
    /// The generals that the version compared against has in another form. With no focus, each game seats one.
    pub changed: Vec<GeneralId>,
}

pub struct Study<'p> {
    current: Version<'p>,
    against: Option<Version<'p>>,
    focus: Option<Focus>,
    rota: Option<Rota>,
    settings: Settings,
    watched: Vec<SkillId>,
}

impl<'p> Study<'p> {
    /// With a focus, each version must have been given its general.
    pub fn new(current: Version<'p>, against: Option<Version<'p>>, focus: Option<Focus>, settings: Settings) -> Self {
        let (program, packs) = (current.program, current.dealt());
        let of_generals = program.skills.entries().filter(|(_, skill)| skill.origin == SkillOrigin::General);
        let watched = of_generals.filter(|(_, skill)| settings.coverage && packs.contains(&skill.pack));
        let rota = Rota::new(&current, &settings.changed).filter(|_| focus.is_none());
        Self { watched: watched.map(|(id, _)| id).collect(), current, against, focus, rota, settings }
    }

    pub fn games(&self) -> u64 {
        self.settings.games
    }

    pub fn plan(&self) -> Plan {
        let (current, settings, program) = (&self.current, &self.settings, self.current.program);
        let mode = &program.modes[current.setup.mode];
        let names_of = |skills: &[SkillId]| skills.iter().map(|&skill| program.skills[skill].name.clone()).collect();
        let roles = program.symbols.iter().filter(|symbol| symbol.kind == Base::Role);
        let own = program.generals.entries().skip(1).filter(|(_, general)| settings.own_packs.contains(&general.pack));
        Plan {
            release: env!("CARGO_PKG_VERSION").into(),
            revision: REVISION,
            sources: current.sources(),
            against: self.against.as_ref().map(Version::sources),
            mode: mode.name.clone(),
            mode_title: Some(mode.title_and_text().0.into()),
            players: current.setup.players,
            packs: current.packs().iter().map(|&pack| program.packs[pack].name.clone()).collect(),
            generals_from: current.generals_from(),
            options: current.options(),
            bots: current.lineup.describe(program),
            seed: settings.seed,
            games: settings.games,
            audit: settings.audit,
            general: current.general.map(|general| current.name(general).into()),
            role: self.focus.as_ref().and_then(|focus| focus.role).map(|role| current.role(Some(role)).into()),
            watched_skills: settings.coverage.then(|| names_of(&self.watched)),
            sides: mode.sides.iter().map(|&side| current.role(Some(side)).into()).collect(),
            roles: roles.map(|role| role.name.clone()).collect(),
            general_skills: current.general.map_or(Vec::new(), |general| names_of(&program.generals[general].skills)),
            changed_generals: self
                .rota
                .iter()
                .flat_map(|rota| &rota.generals)
                .map(|&id| current.name(id).into())
                .collect(),
            own_generals: own.map(|(id, _)| current.name(id).into()).collect(),
        }
    }

    /// Plays the games of this number, and adds them to the sums.
    pub fn play(&self, index: u64, sums: &mut Sums) {
        let (deal, mut offers) = (self.deal(index), skills::Offers::default());
        let focused = deal.filter(|_| self.focus.is_some());
        let mut main = match focused {
            Some(focused) => {
                self.game(Arm::Main, index, deal, Some(&mut |game, answer| offers.count(game, answer, focused)))
            }
            None => self.game(Arm::Main, index, deal, None),
        };
        let coverage = main.game.take_coverage();
        self.count_game(&main, index, sums);
        for (position, &skill) in self.watched.iter().enumerate() {
            if coverage.as_ref().is_some_and(|coverage| coverage.times(self.current.program, skill) > 0) {
                *sums.fired.entry(position).or_default() += 1;
            }
        }
        if !self.is_sound(&main, Arm::Main, index, sums) {
            return;
        }
        let other = |arm, sums: &mut Sums| {
            Some(self.game(arm, index, deal, None)).filter(|played| self.is_sound(played, arm, index, sums))
        };
        match focused {
            None => self.count_roster(&main, sums),
            Some(deal) => {
                if let Some(stand_in) = other(Arm::StandIn, sums) {
                    self.count_roster(&stand_in, sums);
                    let tally = deal.count(&self.current, &main, &stand_in, &mut sums.general);
                    skills::count(&main, deal, &tally, &offers, coverage.as_ref(), &mut sums.general.skills);
                }
            }
        }
        if let Some(against) = &self.against
            && let Some(old) = other(Arm::Against, sums)
        {
            self.count_pair(&main, (against, &old), focused, sums);
        }
    }

    /// Plays a game again, for its set-up, seed and answers.
    pub fn record(&self, arm: Arm, index: u64) -> (Setup, u64, Vec<Answer>) {
        let (deal, mut answers) = (self.deal(index), Vec::new());
        self.game(arm, index, deal, Some(&mut |_, answer| answers.push(answer)));
        let setup = Setup { coverage: false, ..self.table(arm, deal).1.into_owned() };
        (setup, game_seed(self.settings.seed, index), answers)
    }

    fn deal(&self, index: u64) -> Option<Deal> {
        let seed = game_seed(self.settings.seed, index);
        match &self.focus {
            Some(focus) => focus.deal(&self.current, index, seed),
            None => self.rota.as_ref()?.deal(&self.current, index, seed),
        }
    }

    fn table(&self, arm: Arm, deal: Option<Deal>) -> (&Version<'p>, Cow<'_, Setup>) {
        let version = self.against.as_ref().filter(|_| arm == Arm::Against).unwrap_or(&self.current);
        let mut setup =
            deal.map_or(Cow::Borrowed(&version.setup), |deal| Cow::Owned(deal.setup(arm, &self.current, version)));
        if arm == Arm::Main && (self.focus.is_some() || self.settings.coverage) {
            setup.to_mut().coverage = true;
        }
        (version, setup)
    }

    fn game(&self, arm: Arm, index: u64, deal: Option<Deal>, watch: Watch) -> Played<'p> {
        let (version, setup) = self.table(arm, deal);
        let audit = self.settings.audit.is_some_and(|every| index.is_multiple_of(every));
        version.play(&setup, game_seed(self.settings.seed, index), audit, watch)
    }

    /// Counts the game's error, if it has one.
    fn is_sound(&self, played: &Played, arm: Arm, index: u64, sums: &mut Sums) -> bool {
        let Some(error) = &played.error else { return true };
        *match arm {
            Arm::Main => &mut sums.errors,
            Arm::StandIn => &mut sums.general.stand_in_errors,
            Arm::Against => &mut sums.against.errors,
        } += 1;
        if sums.first_error.as_ref().is_none_or(|first| index < first.game) {
            sums.first_error = Some(FirstError::new(index, arm, error, &played.game.program().files));
        }
        false
    }

    fn count_game(&self, played: &Played, index: u64, sums: &mut Sums) {
        sums.games += 1;
        sums.turns += u64::from(played.game.turns());
        sums.decisions += u64::from(played.game.decisions());
        sums.digest.add(&Digest(fingerprint(&played.game, index)));
        match played.winning_side() {
            _ if played.error.is_some() => {}
            None => sums.draws += 1,
            side => *entry(&mut sums.wins, self.current.role(side)) += 1,
        }
    }

    fn count_roster(&self, played: &Played, sums: &mut Sums) {
        let (current, wanted) = (&self.current, self.focus.as_ref().and_then(|focus| focus.role));
        for seat in played.game.seats() {
            let sitter = played.sitter(seat);
            let is_counted = |general: &GeneralId| {
                Some(*general) != current.general && wanted.is_none_or(|wanted| sitter.role == Some(wanted))
            };
            for general in sitter.generals().filter(is_counted) {
                entry(entry(&mut sums.roster, current.name(general)), current.role(sitter.role))
                    .count(played.won(seat));
            }
        }
    }

    fn count_pair(&self, new: &Played, (against, old): (&Version, &Played), deal: Option<Deal>, sums: &mut Sums) {
        let (current, sums) = (&self.current, &mut sums.against);
        sums.pairs += 1;
        sums.identical += u64::from(fingerprint(&new.game, 0) == fingerprint(&old.game, 0));
        if let Some(Deal { seat, .. }) = deal {
            entry(&mut sums.roles, current.role(new.sitter(seat).role)).count(new.won(seat), old.won(seat));
            return;
        }
        let winners = [current.role(new.winning_side()), against.role(old.winning_side())];
        for side in current.program.modes[current.setup.mode].sides.iter().map(|&side| current.role(Some(side))) {
            entry(&mut sums.sides, side).count(winners[0] == side, winners[1] == side);
        }
        let seated = new.game.seats().flat_map(|seat| new.sitter(seat).generals().map(move |general| (seat, general)));
        for (seat, name) in seated.map(|(seat, general)| (seat, current.name(general))) {
            // It has another seat if the rosters differ.
            let had = |&seat: &_| old.sitter(seat).generals().any(|general| against.name(general) == name);
            if let Some(old_seat) = old.game.seats().find(had) {
                entry(&mut sums.generals, name).count(new.won(seat), old.won(old_seat));
            }
        }
    }
}
