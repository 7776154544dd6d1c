//! Who and what is under test, and the trials in which they meet everyone else.

use sgs_runtime::ids::*;
use sgs_runtime::program::{General, SkillOrigin};
use sgs_runtime::scenario::TroubleKind;
use sgs_runtime::value::Face;
use sgs_runtime::{Game, Program, Setup};

use crate::{Finding, Plan};

/// One trial in this many is a whole game of a mode, and as many again if the packs have modes of their own.
const WHOLE_GAME_SHARE: usize = 16;
pub const TABLE_SIZES: [u8; 6] = [2, 3, 3, 4, 4, 5];

#[derive(Debug, Clone, Copy)]
pub enum Trial {
    /// A few rounds from a table laid at random.
    Table {
        subject: Option<GeneralId>,
        partner: Option<GeneralId>,
        /// A skill or card that the subject is sure to have.
        focus: Option<SkillId>,
    },
    Whole {
        mode: ModeId,
        subject: Option<GeneralId>,
    },
}

impl Trial {
    pub fn generals(&self) -> impl Iterator<Item = GeneralId> + use<> {
        match *self {
            Trial::Table { subject, partner, .. } => subject.into_iter().chain(partner),
            Trial::Whole { subject, .. } => subject.into_iter().chain(None),
        }
    }
}

pub struct Cast<'p> {
    pub program: &'p Program,
    pub tested: Vec<PackId>,
    pub packs: Vec<PackId>,
    /// Every general that can be dealt or swapped in.
    pub roster: Vec<GeneralId>,
    subjects: Vec<GeneralId>,
    pub deck: Vec<Face>,
    /// A mode of two generals, and the packs under test that are written for it.
    pub paired: Option<(ModeId, Vec<PackId>)>,
    /// For each size of table, a mode with a lord and the roles that it deals, since skills may count on them.
    pub stages: Vec<(ModeId, Vec<Option<SymbolId>>)>,
}

impl<'p> Cast<'p> {
    pub fn new(program: &'p Program, plan: &Plan) -> Self {
        let mut paired_modes = program.named_modes().filter(|(_, mode)| mode.paired);
        let paired = paired_modes.find_map(|(id, _)| Some((id, written_for(program, plan, id)?)));
        // A game to itself joins in only with the packs that are written for it.
        let others = plan.others.iter().copied().filter(|&pack| !program.is_own_game(pack));
        let homes = paired.iter().map(|&(mode, _)| program.modes[mode].pack);
        let packs = program.with_dependencies(&Vec::from_iter(others.chain(homes).chain(plan.tested.iter().copied())));
        let packs: Vec<PackId> = packs.into_iter().filter(|pack| pack.index() > 0).collect();
        let plays =
            |general: &General| packs.contains(&general.pack) && (!general.reserved || general.replaces.is_some());
        let roster: Vec<GeneralId> =
            program.generals.entries().filter(|(_, general)| plays(general)).map(|(id, _)| id).collect();
        let replaced =
            program.skills.iter().filter(|skill| plan.tested.contains(&skill.pack)).filter_map(|skill| skill.replaces);
        let replaced: Vec<SkillId> = replaced.collect();
        let is_subject = |id: &GeneralId| {
            let general = &program.generals[*id];
            plan.tested.contains(&general.pack) || general.skills.iter().any(|skill| replaced.contains(skill))
        };
        Self {
            program,
            tested: plan.tested.clone(),
            subjects: roster.iter().copied().filter(is_subject).collect(),
            roster,
            paired,
            deck: packs.iter().flat_map(|&pack| program.packs[pack].deck.iter().copied()).collect(),
            stages: TABLE_SIZES.iter().map(|&players| stage(program, &packs, players)).collect(),
            packs,
        }
    }

    pub fn trials(&self, games: usize) -> Vec<Trial> {
        let table = |subject, partner| Trial::Table { subject, partner, focus: None };
        let mut pairs = Vec::new();
        for &subject in &self.subjects {
            // Two subjects need to meet only once.
            let partners = self.roster.iter().filter(|&&other| other > subject || !self.subjects.contains(&other));
            pairs.extend(partners.map(|&partner| table(Some(subject), Some(partner))));
            pairs.push(table(Some(subject), None));
        }
        if pairs.is_empty() {
            pairs.extend(
                self.roster.iter().map(|&general| Some(general)).chain([None]).map(|partner| table(None, partner)),
            );
        }
        let is_at_hand = |pack| self.packs.contains(&pack) || !self.program.is_own_game(pack);
        let modes = |own: bool| {
            let modes = self.program.named_modes().filter(move |(_, mode)| self.tested.contains(&mode.pack) == own);
            // Another's mode that deals from no pack has no generals, and so no bearing on these.
            modes
                .filter(move |(_, mode)| own || !mode.packs.is_empty() && is_at_hand(mode.pack))
                .map(|(id, _)| id)
                .collect::<Vec<_>>()
        };
        let mut whole = Vec::new();
        for modes in [modes(true), modes(false)] {
            let subjects = self.subjects.iter().copied().map(Some).chain([None]).cycle();
            let subjects = subjects.flat_map(|subject| modes.iter().map(move |&mode| Trial::Whole { mode, subject }));
            let count = if modes.is_empty() { 0 } else { (games / WHOLE_GAME_SHARE).max(modes.len()) };
            whole.extend(subjects.take(count));
        }
        let tables = games.saturating_sub(whole.len()).max(pairs.len());
        pairs.into_iter().cycle().take(tables).chain(whole).collect()
    }

    /// The skills of generals and equipment that ought to fire.
    pub fn skills(&self) -> Vec<SkillId> {
        let skills = self.program.skills.entries().filter(|(_, skill)| {
            self.tested.contains(&skill.pack) && skill.origin != SkillOrigin::Mode && !skill.clauses.is_empty()
        });
        skills.map(|(id, _)| id).collect()
    }

    /// One trial in four has the skill alone, in case its general's other skills get in the way.
    pub fn trials_for(&self, skill: SkillId, count: usize) -> Vec<Trial> {
        let owner = self.owner_of(skill);
        let trial =
            |index| Trial::Table { subject: owner.filter(|_| index % 4 < 3), partner: None, focus: Some(skill) };
        (0..count).map(trial).collect()
    }

    /// Whether anything under test is left at the table once it is shrunk. If not, there is nothing for its author to mend.
    pub fn is_concerned(&self, Finding { trouble, scenario }: &Finding) -> bool {
        let program = self.program;
        let generals = scenario
            .seats
            .iter()
            .flat_map(|seat| seat.general.into_iter().chain(seat.deputy))
            .chain(scenario.chosen.iter().map(|chosen| chosen.general));
        let held = generals
            .flat_map(|general| &program.generals[general].skills)
            .chain(scenario.seats.iter().flat_map(|seat| &seat.skills));
        let cards = scenario.cards.iter().map(|card| program.names[card.face.name].skill);
        let present: Vec<SkillId> =
            held.chain(&trouble.skills).copied().chain(cards).chain([program.modes[scenario.mode].skill]).collect();
        let mut tested = program.skills.entries().filter(|(_, skill)| self.tested.contains(&skill.pack));
        // Only a loop is sure to be the doing of those who take part.
        !matches!(trouble.kind, TroubleKind::UnboundedGain | TroubleKind::EndlessChain)
            || tested.any(|(id, skill)| present.contains(&skill.replaces.unwrap_or(id)))
    }

    pub fn owner_of(&self, skill: SkillId) -> Option<GeneralId> {
        let printed = self.program.skills[skill].replaces.unwrap_or(skill);
        self.program.generals.entries().find(|(_, general)| general.skills.contains(&printed)).map(|(id, _)| id)
    }
}

/// The packs under test that use a mode's pack or have a 主将技 or 副将技, or all of them if that pack was asked for.
fn written_for(program: &Program, plan: &Plan, mode: ModeId) -> Option<Vec<PackId>> {
    let home = program.modes[mode].pack;
    let is_asked_for = plan.others.contains(&home) && plan.others.len() < program.packs.len();
    let is_written_for = |&pack: &PackId| {
        is_asked_for
            || program.with_borrowed(&program.with_dependencies(&[pack])).contains(&home)
            || program.skills.iter().any(|skill| skill.pack == pack && skill.post.is_some())
    };
    Some(plan.tested.iter().copied().filter(is_written_for).collect::<Vec<_>>()).filter(|packs| !packs.is_empty())
}

/// With no such mode, the bare table.
fn stage(program: &Program, packs: &[PackId], players: u8) -> (ModeId, Vec<Option<SymbolId>>) {
    let mut modes = program.named_modes().filter(|(_, mode)| mode.lord.is_some() && mode.deck.is_none());
    let dealt = modes.find_map(|(id, mode)| {
        let game = Game::new(program, &Setup::new(id, players, packs.to_vec()), 0).ok()?;
        let roles: Vec<Option<SymbolId>> = game.seats().map(|seat| game.sitter(seat).role).collect();
        roles.contains(&mode.lord).then_some((id, roles))
    });
    dealt.unwrap_or((ModeId(0), vec![None; players.into()]))
}
