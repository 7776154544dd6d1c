//! What a table that has been played could be held to, and that play as source.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Lang, harmless, refusal, text};
use sgs_explore::by_hand::Observation;
use sgs_project::exploring::style::Style;
use sgs_runtime::ids::*;
use sgs_runtime::program::ClauseKind;
use sgs_runtime::program::script::{Act, CardPattern, Detail, Scenario, Step, StepKind, UnderDeck, Verb};
use sgs_runtime::scenario::{self, Remarks, Standing};
use sgs_runtime::vocabulary::Zone;
use sgs_runtime::{Program, Prompt, Status};

use super::bench::Bench;
use super::filing::place_for;
use super::table::{TrialTable, seated_skills};
use super::trial::{Played, TrialMove, TrialSoFar};
use crate::{Answered, Refused, Studio};

/// A skill that was offered more often is not counted.
const MAX_OFFERS: u32 = 12;
/// How many checks a name tells of.
const MAX_NAMED: usize = 2;

#[derive(Serialize, JsonSchema)]
pub struct TrialChecks {
    /// One that no test has.
    name: String,
    /// The author's skill that it is most about.
    skill: Option<String>,
    checks: Vec<TrialCheck>,
}

#[derive(Serialize, JsonSchema)]
struct TrialCheck {
    /// For `trial_source`.
    line: String,
    about: String,
    /// Null if `about` says it all.
    value: Option<String>,
    /// At the table as it was set, if that differs.
    before: Option<String>,
    /// If the author's skill did nothing, where that differs.
    without: Option<String>,
    /// Whether the author is likely to want it.
    ticked: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct TrialToWrite {
    table: TrialTable,
    moves: Vec<TrialMove>,
    name: String,
    skill: Option<String>,
    /// The `line` of each check that is wanted.
    checks: Vec<String>,
}

/// The scenario of a play, and the source of its `do` steps.
struct Take<'b> {
    program: &'b Program,
    test: Scenario,
    lines: Vec<(usize, String)>,
}

impl<'b> Take<'b> {
    /// With no more of the deck than it comes to.
    fn of(bench: &'b Bench, played: &Played) -> Self {
        let (program, (mut test, lines)) = (bench.program(), played.scenario());
        let course = |test: &Scenario| {
            let (report, game) = sgs_project::tracing::trace(program, test, Lang::En, None, false);
            let players = Vec::from_iter(game.seats().map(|seat| game.view(seat).players.swap_remove(seat.index())));
            let faces = players.iter().flat_map(|player| player.hand.iter().map(|card| card.printed));
            (report.trace, report.failure.map(|failure| failure.code), Vec::from_iter(faces))
        };
        let with_top = |count: usize| {
            let (mut shorter, mut kept) = (test.clone(), 0);
            shorter.cards.retain(|card| {
                kept += usize::from(card.zone == Zone::Deck);
                card.zone != Zone::Deck || kept <= count
            });
            shorter
        };
        if test.under_deck == UnderDeck::Blanks {
            let (whole, listed) = (course(&test), test.cards.iter().filter(|card| card.zone == Zone::Deck).count());
            let needed = Vec::from_iter(0..listed).partition_point(|&count| course(&with_top(count)) != whole);
            // More of the deck nearly always does as well, but a skill may count it or search it.
            let shortest = (needed..listed).map(with_top).find(|shorter| course(shorter) == whole);
            test = shortest.unwrap_or(test);
        }
        Self { program, test, lines }
    }

    /// Whether it still passes with this check at its end.
    fn holds(&self, kind: StepKind) -> bool {
        let mut test = self.test.clone();
        let end = test.steps.len() - usize::from(test.asked.is_some());
        test.steps.insert(end, Step { span: test.span, kind });
        scenario::run_untraced(self.program, &test, false).0
    }

    fn line_for(&self, kind: StepKind) -> String {
        let test = Scenario { steps: vec![Step { span: self.test.span, kind }], asked: None, ..self.test.clone() };
        let source = scenario::source(self.program, &test, &Remarks::default());
        source.lines().rev().nth(1).unwrap_or_default().trim().into()
    }

    /// The check that this act is impossible, if it is.
    fn refusal_of(&self, act: Act, about: &str, ticked: bool) -> Option<TrialCheck> {
        let kind = StepKind::Cannot(act);
        self.holds(kind.clone()).then(|| TrialCheck::plain(self.line_for(kind), about.into(), ticked))
    }

    fn offers(&self, seat: Seat, skill: SkillId, ticked: bool, lang: Lang) -> Option<TrialCheck> {
        let times = (0..=MAX_OFFERS).find(|&times| self.holds(StepKind::Offered { seat, skill, times }))?;
        let (who, name) = (&self.test.seats[seat.index()].name, &self.program.skills[skill].name);
        let invoking = self.line_for(StepKind::Act(act(seat, Verb::Invoke(skill, None), None)));
        let (_, written) = invoking.split_once(" invokes ")?;
        let (often, about) = match times {
            0 => ("0 times".to_string(), text!("{who} was never offered {name}", "{who}没有被询问发动“{name}”")),
            1 => ("once".to_string(), text!("{who} was offered {name} once", "{who}被询问发动“{name}”1次")),
            _ => (
                format!("{times} times"),
                text!("{who} was offered {name} {times} times", "{who}被询问发动“{name}”{times}次"),
            ),
        };
        Some(TrialCheck::plain(format!("expect {who} was offered {written} {often}"), about.get(lang).into(), ticked))
    }
}

fn act(seat: Seat, verb: Verb, target: Option<Seat>) -> Act {
    Act { seat, verb, nth: 0, details: Vec::from_iter(target.map(Detail::Seat)), patient: false }
}

impl TrialCheck {
    fn plain(line: String, about: String, ticked: bool) -> Self {
        Self { line, about, value: None, before: None, without: None, ticked }
    }

    fn of(Observation { condition, about, value, before, without, is_headline }: Observation) -> Self {
        let ticked = is_headline && (before.is_some() || without.is_some());
        Self { line: format!("expect {condition}"), about, value: Some(value), before, without, ticked }
    }
}

pub fn checks(studio: &mut Studio, TrialSoFar { table, moves }: TrialSoFar) -> Answered<TrialChecks> {
    let lang = studio.lang;
    let bench = Bench::of(studio, &table)?;
    let (program, played) = (bench.program(), Played::of(bench, &moves));
    if let Status::Failed(error) = played.game().status() {
        return Err(Refused::among(&program.files, &error.diagnostic));
    }
    if played.game().question().is_some_and(|question| question.continuing) {
        return Err(refusal(
            "replay::cut",
            text!("a step is only half made", "这一步还没有选完"),
            text!("Finish it, or cancel it.", "请先把它选完，或者取消。"),
        )
        .into());
    }
    // Steps that lead elsewhere would make a test of something that the author never saw.
    if !Standing::of(played.game()).is_reached_by(program, &played.scenario().0) {
        return Err(refusal(
            "replay::cut",
            text!("this play cannot be written as a test that stops here", "无法把这次试招写成一个停在这里的测试"),
            text!("Play on a little, or undo a step.", "请再走几步，或撤销一步再试。"),
        )
        .into());
    }
    let (take, subjects) = (Take::of(bench, &played), bench.subjects());
    let (_, mut end) = scenario::run_untraced(program, &take.test, false);
    let observations = bench.kit().observe(&take.test, &mut end, &subjects, lang);
    let mut checks = Vec::from_iter(observations.into_iter().map(TrialCheck::of));
    checks.extend(of_skills(bench, &played, &take, lang));
    checks.extend(of_cards(&played, &take, lang));
    let mut seen = BTreeSet::new();
    checks.retain(|check| seen.insert(check.line.clone()));
    let subject = subjects.iter().find(|subject| played.has_acted(subject.held)).or(subjects.first());
    let skill = subject.map(|subject| subject.name.clone());
    Ok(TrialChecks { name: name_for(program, skill.as_deref(), &checks, lang), skill, checks })
}

/// How often each trigger was offered, and which actions are not open now.
fn of_skills(bench: &Bench, played: &Played, take: &Take, lang: Lang) -> Vec<TrialCheck> {
    let (program, mut checks) = (take.program, Vec::new());
    let acting = played.game().question().filter(|question| question.prompt == Prompt::Act).map(|it| it.seat);
    for (seat, skill) in seated_skills(program, &take.test) {
        let has = |kind: ClauseKind| program.skills[skill].clauses.iter().any(|&id| program.clauses[id].kind == kind);
        let is_own = program.skills[skill].pack == bench.keys().home;
        if has(ClauseKind::Trigger { optional: true }) {
            checks.extend(take.offers(seat, skill, is_own, lang));
        }
        if has(ClauseKind::Action) && acting == Some(seat) {
            let (who, name) = (&take.test.seats[seat.index()].name, &program.skills[skill].name);
            let about = text!("{who} cannot invoke {name} now", "{who}现在不能发动“{name}”");
            let is_spent = is_own && played.has_acted(skill);
            checks.extend(take.refusal_of(act(seat, Verb::Invoke(skill, None), None), about.get(lang), is_spent));
        }
    }
    checks
}

/// Which of the cards in hand cannot be used now, or not on whom.
fn of_cards(played: &Played, take: &Take, lang: Lang) -> Vec<TrialCheck> {
    let (game, program, mut checks) = (played.game(), take.program, Vec::new());
    let Some(seat) = game.question().filter(|question| question.prompt == Prompt::Act).map(|it| it.seat) else {
        return checks;
    };
    let (players, who) = (game.view(seat).players, &take.test.seats[seat.index()].name);
    for held in BTreeSet::from_iter(players[seat.index()].hand.iter().map(|card| card.name)) {
        let (Some(targets), name) = (program.names[held].targets, &program.names[held].name) else { continue };
        let using = |target| act(seat, Verb::Use { card: CardPattern::named(held), via: None }, target);
        let about = text!("{who} cannot use {name} now", "{who}现在不能使用【{name}】");
        if let Some(check) = take.refusal_of(using(None), about.get(lang), false) {
            checks.push(check);
        } else if targets.count.is_some() {
            for other in game.seats().filter(|&other| other != seat && players[other.index()].alive) {
                let whom = &take.test.seats[other.index()].name;
                let about = text!("{who} cannot use {name} on {whom}", "{who}不能对{whom}使用【{name}】");
                checks.extend(take.refusal_of(using(Some(other)), about.get(lang), false));
            }
        }
    }
    checks
}

fn name_for(program: &Program, skill: Option<&str>, checks: &[TrialCheck], lang: Lang) -> String {
    let told = |check: &TrialCheck| match (&check.value, &check.about) {
        (Some(value), about) => lang.pick(format!("{about}: {value}"), format!("{about}为{}", value.replace(' ', ""))),
        (None, about) => about.clone(),
    };
    let is_a_truth = |check: &TrialCheck| check.value.is_some() && !check.line.contains("==");
    let telling = checks.iter().filter(|check| check.ticked && !is_a_truth(check)).take(MAX_NAMED);
    let outcome = Vec::from_iter(telling.map(told)).join(lang.pick(", ", "，")).replace(['“', '”'], "");
    let parts = [skill.unwrap_or(lang.pick("A trial", "试招")), outcome.as_str()];
    let stem = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(lang.pick(" — ", "："));
    let numbered = |number: u32| lang.pick(format!("{stem} ({number})"), format!("{stem}（{number}）"));
    let mut names = [stem.clone()].into_iter().chain((2..).map(numbered));
    names.find(|name| program.scenarios.iter().all(|test| test.name != *name)).unwrap_or_default()
}

/// In the keywords of the file that it would go in.
pub fn source(studio: &mut Studio, request: TrialToWrite) -> Answered<String> {
    let (lang, TrialToWrite { table, moves, name, skill, checks }) = (studio.lang, request);
    let bench = Bench::of(studio, &table)?;
    let Take { program, test: taken, mut lines } = Take::of(bench, &Played::of(bench, &moves));
    let mut test = table.scenario(bench.keys())?;
    // The deck comes last.
    test.cards.truncate(taken.cards.len());
    (test.name, test.steps, test.asked) = (harmless(name.trim()).replace(['\n', '\t'], " "), taken.steps, taken.asked);
    // This step is not written, and gives the checks their place.
    test.steps.extend(test.asked.is_none().then_some(Step { span: test.span, kind: StepKind::Stop }));
    lines.extend(checks.into_iter().map(|line| (test.steps.len() - 1, line)));
    let source = table.source(program, &test, &Remarks { lines, ..Remarks::default() });
    let (file, _) = place_for(&bench.stage, skill.as_deref())?;
    let pack = &program.packs[bench.keys().home];
    Ok(Style::of_file(&bench.stage.project().sources, pack, &file, lang).laid_out(&source))
}
