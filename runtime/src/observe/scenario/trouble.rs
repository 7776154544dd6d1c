//! What must not happen in any game, whatever the players do.

use std::collections::BTreeMap;

use sgs_diagnostic::{Diagnostic, Span, Text, text};

use crate::Program;
use crate::game::{BrokenLaw, Game, Status};
use crate::ids::*;
use crate::program::Clause;
use crate::vocabulary::Record;
use crate::vocabulary::records::{invocation, using};

/// A skill that is this deep inside itself is not going to stop.
const ENDLESS_NESTING: usize = 40;
/// One that is this deep is part of the chain, and not just what set it off.
const IN_THE_CHAIN: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TroubleKind {
    EndlessChain,
    UnboundedGain,
    RuntimeError,
    BrokenInvariant,
    NeverFires,
}

#[derive(Debug, Clone)]
pub struct Trouble {
    pub kind: TroubleKind,
    pub diagnostic: Diagnostic,
    /// The skills and cards that take part, sorted.
    pub skills: Vec<SkillId>,
}

impl Trouble {
    /// What is wrong with the game as it stands.
    pub fn of(game: &Game) -> Option<Self> {
        let error = if let Status::Failed(error) = game.status() { Some(&error.diagnostic) } else { None };
        if error.is_some() || game.stack.len() >= ENDLESS_NESTING {
            let depths = nesting(game);
            if depths.values().any(|&depth| depth >= ENDLESS_NESTING) {
                let links = depths.into_iter().filter(|&(_, depth)| depth >= IN_THE_CHAIN);
                return Some(Self::chain(game.program, links.map(|(skill, _)| skill).collect()));
            }
        }
        match error {
            // Only a test has blanks, so judging one says nothing about the packs.
            Some(error) if error.code == "test::unscripted_deck" => None,
            Some(error) => {
                let skills = error.span.and_then(|span| skill_at(game.program, span)).or(game.context().skill);
                Some(Self {
                    kind: TroubleKind::RuntimeError,
                    diagnostic: error.clone(),
                    skills: Vec::from_iter(skills),
                })
            }
            None => game.check_invariants().err().map(|law| Self::broken(game, &law)),
        }
    }

    /// Whether mending this would mend the other too.
    pub fn explains(&self, other: &Trouble) -> bool {
        use TroubleKind::*;
        let (mine, theirs) = (&self.diagnostic, &other.diagnostic);
        let shares_skills = self.skills.iter().all(|skill| other.skills.contains(skill))
            && self.skills.is_empty() == other.skills.is_empty();
        // The instance follows the law, in brackets.
        let law = |error: &Diagnostic| error.message.en.split(" (").next().map(String::from);
        match (self.kind, other.kind) {
            (EndlessChain | UnboundedGain, EndlessChain | UnboundedGain) | (NeverFires, NeverFires) => shares_skills,
            // A budget runs out at whichever line happens to be running.
            (RuntimeError, RuntimeError) if self.spent_a_budget() => other.spent_a_budget() && shares_skills,
            (RuntimeError, RuntimeError) => (mine.code, mine.span) == (theirs.code, theirs.span),
            (BrokenInvariant, BrokenInvariant) => law(mine) == law(theirs),
            _ => false,
        }
    }

    /// Such a game is slow to play.
    pub fn spent_a_budget(&self) -> bool {
        ["run::endless", "run::out_of_memory", "test::never_ends"].contains(&self.diagnostic.code)
    }

    pub(super) fn chain(program: &Program, skills: Vec<SkillId>) -> Self {
        let names = listed(program, &skills);
        let message = text!("an endless chain of triggers: {names}", "技能无休止地连锁触发：{names}"; names);
        let help = text!(
            "Give one of them a condition, or a limit such as `once per turn`.",
            "请给其中一个加上条件，或加上 `once per turn` 这样的限制。"
        );
        Self::among(program, TroubleKind::EndlessChain, skills, "test::endless_chain", message, help)
    }

    pub(super) fn gain(program: &Program, skills: Vec<SkillId>, gain: &Text) -> Self {
        let names = listed(program, &skills);
        let message =
            text!("{names} can be repeated without end, for {gain}", "{names}可以无限重复，获得{gain}"; names, gain);
        let help = text!(
            "Add a limit such as `once per phase`, or a cost that it does not win back.",
            "请加上 `once per phase` 这样的限制，或加上一项赚不回来的代价。"
        );
        Self::among(program, TroubleKind::UnboundedGain, skills, "test::unbounded_gain", message, help)
    }

    pub(super) fn stall(game: &Game, questions: u32) -> Self {
        let skills = Vec::from_iter(game.context().skill);
        let message = text!(
            "{questions} questions were answered and the game did not move on",
            "回答了 {questions} 个问题，游戏仍没有进展"
        );
        let help = text!("Look for a loop that no answer can leave.", "请检查是否有无论怎么回答都出不去的循环。");
        Self::among(game.program, TroubleKind::EndlessChain, skills, "test::never_ends", message, help)
    }

    pub fn silence(program: &Program, skill: SkillId, games: u64) -> Self {
        let name = &program.skills[skill].name;
        let message = text!("{name} never fired in {games} games", "{name}在 {games} 局里从未发动");
        let help = text!(
            "Check that its timing, condition and cost can all be met at once. If it is only rare, write a test in which it fires.",
            "请确认它的时机、条件和代价能够同时满足。如果它只是很少发动，请写一个它会发动的测试。"
        );
        Self::among(program, TroubleKind::NeverFires, vec![skill], "test::never_fires", message, help)
    }

    fn broken(game: &Game, law: &BrokenLaw) -> Self {
        let help = text!(
            "This is a fault in sgs. Please report it with the packs and this test.",
            "这是 sgs 的缺陷，请连同扩展包和这个测试一起反馈。"
        );
        Self::among(game.program, TroubleKind::BrokenInvariant, Vec::new(), "run::invariant", law.message(), help)
    }

    /// Points at the skill of the last pack, which is the likeliest to be the author's.
    fn among(
        program: &Program,
        kind: TroubleKind,
        skills: Vec<SkillId>,
        code: &'static str,
        message: Text,
        help: Text,
    ) -> Self {
        let mut spans = skills.iter().rev().map(|&skill| program.skills[skill].span);
        let mut diagnostic = Diagnostic::error(code, spans.next(), message, help);
        diagnostic.related.extend(spans.map(|span| (span, text!("this takes part", "它也参与其中"))));
        Self { kind, diagnostic, skills }
    }
}

fn listed(program: &Program, skills: &[SkillId]) -> Text {
    Text::build(|lang| lang.join(skills.iter().map(|&skill| &program.skills[skill].name)))
}

/// How many invocations of each skill, and uses of each card, are open.
fn nesting(game: &Game) -> BTreeMap<SkillId, usize> {
    let mut depths = BTreeMap::new();
    for event in game.open_events() {
        let skill = match game.heap.record(event) {
            Record::Invocation => game.heap.get(event, invocation::SKILL),
            Record::Use => game.kind_of(game.heap.get(event, using::CARD)).skill,
            _ => continue,
        };
        *depths.entry(skill).or_default() += 1;
    }
    depths
}

/// The skill whose source this is. A condition runs before its skill is on the stack.
fn skill_at(program: &Program, place: Span) -> Option<SkillId> {
    let holds = |clause: &&Clause| {
        let function = &program.functions[clause.function];
        let spans = program.spans.get(function.start as usize..function.end as usize).unwrap_or_default();
        let mut spans = spans.iter().chain([&clause.span]).filter(|span| span.file == place.file);
        spans.clone().any(|span| span.start <= place.start) && spans.any(|span| span.end >= place.end)
    };
    program.clauses.iter().find(holds).map(|clause| clause.skill)
}
