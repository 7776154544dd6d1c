//! A game by names and meanings. The fields here that are not skipped, in this order, are one part of the file.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Lang, SourceFile, Text, text};

use super::condensed::Condensed;
use super::{Account, FileError, Limit, Replay, portable};
use crate::ids::*;
use crate::program::bundle::PackSource;
use crate::vocabulary::Base;
use crate::{Chosen, Game, Place, Program, Rules, SecretSeed, Setup};

/// The most packs, options, players, and banned or chosen generals.
pub(super) const MAX_LISTED: usize = 1_000;
pub(super) const MAX_FILES: usize = 10_000;
/// What playing a file again may cost, in steps of the VM or their like. A small file could otherwise take hours.
pub(super) const MAX_WORK: usize = 50_000_000;
const WORK_PER_CARD: usize = 4;
const WORK_PER_ANSWER: usize = 16;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    /// The version of sgs that played it.
    release: String,
    sources: Vec<SavedPack>,
    mode: Name,
    seats: u8,
    packs: Vec<String>,
    /// Those that are not at their defaults, as `--option` takes them.
    options: Vec<(String, String)>,
    banned: Vec<Name>,
    chosen: Vec<(Name, SavedPlace)>,
    seed: u64,
    players: Vec<String>,
    answers: Vec<(Moment, String)>,
    end: Moment,
    #[serde(skip)]
    pub(super) rules: Rules,
    #[serde(skip)]
    pub(super) secret_seed: Option<SecretSeed>,
    /// In English and in Chinese.
    #[serde(skip)]
    pub(super) accounts: Option<[Condensed; 2]>,
    /// Set only in a game that is yet to be written, and never will be.
    #[serde(skip)]
    is_too_long: bool,
}

/// A pack, and a name in it.
type Name = (String, String);
/// A path, and the text there.
type File = (String, String);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SavedPack {
    manifest: Option<File>,
    files: Vec<File>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum SavedPlace {
    Seat(u8),
    Role(Name),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Moment {
    question: String,
    table: u32,
}

impl Moment {
    fn of(game: &Game) -> Self {
        Self { question: portable::question(game), table: portable::table(game) }
    }
}

/// Why a saved game does not come back.
#[derive(Debug)]
pub enum RestoreError {
    /// It does not go as it did.
    Diverged {
        /// The answers before the first difference. Absent if the table could not even be set.
        agreed: Option<Box<Replay>>,
        cause: Text,
    },
    TooLong,
}

impl Saved {
    /// `sources` are those that `program` was compiled from. Absent if the record is not a game of that program.
    pub fn of(replay: &Replay, program: &Program, sources: &[PackSource]) -> Option<Self> {
        let (mut answers, mut work) = (Vec::new(), 0);
        let game = replay.follow(program, None, |game, answer| {
            if work <= MAX_WORK {
                let index = game.question.answers.iter().position(|&other| other == answer).unwrap_or_default();
                let mut legal = portable::answers(game);
                work += work_to_reach(game, &legal);
                answers.push((Moment::of(game), legal.swap_remove(index)));
            }
        })?;
        let is_too_long = work + work_to_reach(&game, &portable::answers(&game)) > MAX_WORK;
        let told = |lang| Account::of(replay, program, lang).map(|account| Condensed::of(&account));
        let (setup, mode) = (&replay.setup, &program.modes[replay.setup.mode]);
        let name = |pack: PackId, name: &String| (program.packs[pack].name.clone(), name.clone());
        let general = |id: &GeneralId| name(program.generals[*id].pack, &program.generals[*id].key);
        let place = |place| match place {
            Place::Seat(seat) => SavedPlace::Seat(seat.0),
            Place::Role(role) => SavedPlace::Role(name(program.symbols[role].pack, &program.symbols[role].name)),
        };
        Some(Self {
            release: env!("CARGO_PKG_VERSION").into(),
            sources: needed(setup, program, sources),
            mode: name(mode.pack, &mode.name),
            seats: setup.players,
            packs: setup.packs.iter().map(|&pack| program.packs[pack].name.clone()).collect(),
            options: changed_options(setup, program),
            banned: setup.choices.banned.iter().map(general).collect(),
            chosen: setup.chosen.iter().map(|chosen| (general(&chosen.general), place(chosen.place))).collect(),
            seed: replay.seed,
            players: replay.players.clone(),
            answers,
            end: Moment::of(&game),
            rules: setup.rules,
            secret_seed: setup.secret_seed,
            accounts: if is_too_long { None } else { Some([told(Lang::En)?, told(Lang::Zh)?]) },
            is_too_long,
        })
    }

    /// What happened, as it was told when the game was saved. The first release stored no account.
    pub fn account(&self, lang: Lang) -> Option<Account> {
        self.accounts.as_ref().map(|[en, zh]| lang.pick(en, zh).expand())
    }

    pub fn release(&self) -> &str {
        &self.release
    }

    pub fn is_from_a_later_release(&self) -> bool {
        let numbers =
            |release: &str| release.split(['.', '-']).map_while(|part| part.parse().ok()).collect::<Vec<u64>>();
        numbers(&self.release) > numbers(env!("CARGO_PKG_VERSION"))
    }

    pub(super) fn check_limits(&self) -> Result<(), FileError> {
        let Self { sources, packs, options, banned, chosen, players, .. } = self;
        let lengths = [sources.len(), packs.len(), options.len(), banned.len(), chosen.len(), players.len()];
        let passed = [
            (Limit::Listed, lengths.iter().any(|&length| length > MAX_LISTED)),
            (Limit::Files, sources.iter().map(|pack| pack.files.len()).sum::<usize>() > MAX_FILES),
            (Limit::Work, self.is_too_long),
        ];
        passed.iter().find(|(_, is_passed)| *is_passed).map_or(Ok(()), |&(limit, _)| Err(FileError::TooLarge(limit)))
    }

    pub fn secret_seed(&self) -> Option<SecretSeed> {
        self.secret_seed
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The packs that the game needs, as they were. Their paths are only labels, and a stranger may have chosen them.
    pub fn sources(&self) -> Vec<PackSource> {
        let file = |(path, text): &File| SourceFile { path: path.clone(), text: text.clone() };
        let pack = |pack: &SavedPack| PackSource {
            manifest: pack.manifest.as_ref().map(file),
            files: pack.files.iter().map(file).collect(),
            ..PackSource::default()
        };
        self.sources.iter().map(pack).collect()
    }

    /// Plays the game again, to find what each name and answer is in this program.
    pub fn restore(&self, program: &Program) -> Result<Replay, RestoreError> {
        let unset = |cause| RestoreError::Diverged { agreed: None, cause };
        let setup = self.setup(program).map_err(unset)?;
        let mut game = Game::new(program, &setup, self.seed)
            .map_err(|_| unset(text!("its table can no longer be set", "它的牌桌已无法摆出")))?;
        let mut replay = Replay { players: self.players.clone(), ..Replay::new(setup, self.seed) };
        let moments = self.answers.iter().map(|(moment, answer)| (moment, Some(answer)));
        let mut work = 0;
        for (number, (then, answer)) in (1usize..).zip(moments.chain([(&self.end, None)])) {
            let (now, legal) = (Moment::of(&game), portable::answers(&game));
            work += work_to_reach(&game, &legal);
            if work > MAX_WORK {
                return Err(RestoreError::TooLong);
            }
            let index = answer.map(|answer| legal.iter().position(|other| other == answer).ok_or(answer));
            let cause = match index {
                _ if now.question != then.question => {
                    let (then, now) = (&then.question, &now.question);
                    text!(
                        "question {number} was `{then}`, and is now `{now}`",
                        "第 {number} 个问题原为 `{then}`，现在是 `{now}`"
                    )
                }
                _ if now.table != then.table => text!(
                    "at question {number}, someone's HP or cards are not what they were",
                    "到第 {number} 个问题时，有角色的体力或牌与原来不同"
                ),
                Some(Err(answer)) => text!(
                    "the answer to question {number}, `{answer}`, is no longer legal",
                    "第 {number} 个问题的回答 `{answer}` 已不再合法"
                ),
                Some(Ok(index)) => {
                    let answer = game.question.answers[index];
                    replay.answers.extend(game.answer(answer).is_ok().then_some(answer));
                    continue;
                }
                None => break,
            };
            return Err(RestoreError::Diverged { agreed: Some(Box::new(replay)), cause });
        }
        Ok(replay)
    }

    fn setup(&self, program: &Program) -> Result<Setup, Text> {
        let is = |(pack, name): &Name, in_pack: PackId, called: &String| {
            *pack == program.packs[in_pack].name && name == called
        };
        let gone = |(pack, name): &Name| text!("there is no `{pack}::{name}`", "找不到 `{pack}::{name}`");
        let general = |name: &Name| {
            let found = program.generals.entries().skip(1).find(|(_, general)| is(name, general.pack, &general.key));
            found.map(|(id, _)| id).ok_or_else(|| gone(name))
        };
        let place = |place: &SavedPlace| match place {
            SavedPlace::Seat(seat) => Ok(Place::Seat(Seat(*seat))),
            SavedPlace::Role(name) => {
                let mut roles = program.symbols.entries().filter(|(_, symbol)| symbol.kind == Base::Role);
                roles
                    .find(|(_, role)| is(name, role.pack, &role.name))
                    .map(|(id, _)| Place::Role(id))
                    .ok_or_else(|| gone(name))
            }
        };
        let pack = |name: &String| {
            program
                .packs_named([name])
                .pop()
                .ok_or_else(|| text!("there is no pack called `{name}`", "找不到扩展包 `{name}`"))
        };
        let (id, mode) = program
            .named_modes()
            .find(|(_, mode)| is(&self.mode, mode.pack, &mode.name))
            .ok_or_else(|| gone(&self.mode))?;
        let mut setup = Setup::new(id, self.seats, self.packs.iter().map(pack).collect::<Result<_, _>>()?);
        (setup.rules, setup.secret_seed) = (self.rules, self.secret_seed);
        for (name, value) in &self.options {
            setup.choices.set(program, mode, self.seats, name, value).map_err(|(mistake, _)| mistake)?;
        }
        setup.choices.banned = self.banned.iter().map(general).collect::<Result<_, _>>()?;
        for (name, at) in &self.chosen {
            setup.chosen.push(Chosen { general: general(name)?, place: place(at)? });
        }
        Ok(setup)
    }
}

/// From the last answer to the waiting question, which has these legal answers.
fn work_to_reach(game: &Game, legal: &[String]) -> usize {
    let answers: usize = legal.iter().map(|words| WORK_PER_ANSWER + words.len()).sum();
    game.recent_steps() as usize + WORK_PER_CARD * game.board.cards.len() + answers
}

pub(crate) fn changed_options(setup: &Setup, program: &Program) -> Vec<(String, String)> {
    let mode = &program.modes[setup.mode];
    let changed =
        mode.options.iter().zip(setup.choices.values(mode)).filter(|(option, value)| *value != option.default);
    changed
        .map(|(option, value)| {
            (option.name.clone(), option.range.map_or((value != 0).to_string(), |_| value.to_string()))
        })
        .collect()
}

/// The sources of the packs that the set-up names, and of those that they depend on.
fn needed(setup: &Setup, program: &Program, sources: &[PackSource]) -> Vec<SavedPack> {
    let generals = setup.choices.banned.iter().chain(setup.chosen.iter().map(|chosen| &chosen.general));
    let mut packs: Vec<PackId> = generals.map(|&general| program.generals[general].pack).collect();
    packs.extend(setup.packs.iter().chain([&program.modes[setup.mode].pack]));
    let manifest = |pack: &PackId| program.packs[*pack].manifest.and_then(|file| program.files.get(file.0 as usize));
    let packs = program.with_borrowed(&program.with_dependencies(&packs));
    // The first pack is the prelude, which each release has its own of.
    let packs: Vec<PackId> = program.with_dependencies(&packs).into_iter().filter(|pack| pack.index() > 0).collect();
    let saved = |source: &PackSource| {
        let pack = packs.iter().find(|pack| manifest(pack) == source.manifest.as_ref())?;
        let root = source.manifest.as_ref().and_then(|manifest| Path::new(&manifest.path).parent());
        let file = |file: &SourceFile| (label(&file.path, root, &program.packs[*pack].name), file.text.clone());
        Some(SavedPack { manifest: source.manifest.as_ref().map(file), files: source.files.iter().map(file).collect() })
    };
    sources.iter().filter_map(saved).collect()
}

/// A file's place in its pack. A saved game is passed around, and should not tell where its player keeps things.
fn label(path: &str, root: Option<&Path>, pack: &str) -> String {
    let path = Path::new(path);
    let inside = root.and_then(|root| path.strip_prefix(root).ok()).or(path.file_name().map(Path::new));
    let parts = inside.into_iter().flatten().map(|part| part.to_string_lossy());
    root.map(|_| pack.into()).into_iter().chain(parts).collect::<Vec<_>>().join("/")
}
