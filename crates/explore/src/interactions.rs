//! The skills and cards that bear on how one skill resolves.
//!
//! A few plain uses of the skill are found first. Each partner is then seated at those tables, and takes every chance
//! that it gets, though it starts nothing. It counts if the skill's own part of the trace is other than without it.

use std::cell::OnceCell;
use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Text, text};
use sgs_runtime::ids::*;
use sgs_runtime::program::Hook;
use sgs_runtime::program::script::{Scenario, SeatSetup};
use sgs_runtime::scenario::Eager;
use sgs_runtime::trace::Gist;
use sgs_runtime::vocabulary::Query;
use sgs_runtime::{Answer, Game, Program, Prompt};

use crate::Workers;
use crate::guided::expecting::{Written, readings_in};
use crate::guided::kit::Kit;
use crate::guided::laying::{Props, one_of};
use crate::guided::probes::probed;
use crate::guided::script::{Misfit, forbids, unforbidden};
use crate::guided::search::Search;
use crate::guided::stage::Stage;
use crate::guided::story::{self, Line};
use crate::guided::subject::Subject;
use crate::guided::tidy::{size, tidied};
use crate::shrink::outermost;

const WORK_FOR_USES: u64 = 600_000;
const MAX_USES: usize = 24;
const MAX_STEPS_OF_A_USE: usize = 7;
/// Tables for each partner, and for one whose code is seen to run at them.
const TABLES: usize = 16;
const TABLES_IF_CONCERNED: usize = 140;

/// How a partner bears on a skill, the least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Bearing {
    /// It acts in the middle of the skill, which goes on as it would have.
    Interrupts,
    /// It comes out otherwise.
    Changes,
    /// The skill does not happen, or cannot be used in that way.
    Prevents,
}

#[derive(Debug)]
pub struct Interaction {
    /// Its place among those that were given.
    pub partner: usize,
    pub bearing: Bearing,
    /// A test, with English keywords.
    pub source: Text,
    pub trace: Text,
    /// The same steps, if the partner did nothing.
    pub trace_without: Text,
}

struct Meeting<'a> {
    stage: Stage<'a>,
    partner: &'a Subject,
    /// The program without the partner, and without either.
    muted: OnceCell<Option<Program>>,
    neither: OnceCell<Option<Program>>,
}

/// With the number of tables that were tried. `program` is compiled with the kit.
pub fn interactions(
    program: &Program,
    kit: &Kit,
    subject: &Subject,
    partners: &[&Subject],
    workers: &impl Workers,
) -> (Vec<Interaction>, usize) {
    let (stage, props) = (Stage::new(program, kit, subject), Props::new(program, subject));
    let uses = uses(&stage, &props);
    let partners =
        partners.iter().enumerate().filter(|(_, partner)| !uses.is_empty() && may_bear(program, subject, partner));
    let found = workers.map(&Vec::from_iter(partners), |&(place, partner)| {
        Meeting { stage: Stage::new(program, kit, subject), partner, muted: OnceCell::new(), neither: OnceCell::new() }
            .study(place, &uses, &props)
    });
    let tables = found.iter().map(|(_, tables)| tables).sum();
    (found.into_iter().filter_map(|(interaction, _)| interaction).collect(), tables)
}

/// Short scenarios in which the subject acts, each reaching something of its own.
fn uses(stage: &Stage, props: &Props) -> Vec<Scenario> {
    let (mut search, mut found) = (Search::new(stage, props), Vec::new());
    while stage.work() < WORK_FOR_USES {
        let walk = search.walk();
        let ends = walk.branches.iter().map(|&(_, inputs)| inputs).chain(walk.acted).max();
        if let Some(inputs) = ends.filter(|_| walk.acted.is_some() && (walk.is_novel || found.len() < MAX_USES / 2)) {
            // A rule that is always on shows only in what is done under it.
            let inputs = if is_standing(stage.program, stage.subject) { usize::MAX } else { inputs };
            found.extend(stage.write_down(stage.program, &walk.walk.cut(inputs)));
        }
    }
    found.retain(|scenario| scenario.mode == ModeId(0));
    found.sort_by_key(size);
    let short = found.iter().filter(|scenario| scenario.steps.len() <= MAX_STEPS_OF_A_USE).count();
    found.truncate(short.clamp(2, MAX_USES));
    found
}

fn hooks<'a>(program: &'a Program, subject: &'a Subject) -> impl Iterator<Item = Hook> + 'a {
    subject.clauses.iter().map(|&clause| program.clauses[clause].hook)
}

/// Whether it is all rules that are always on, and so has no part of a trace.
fn is_standing(program: &Program, subject: &Subject) -> bool {
    hooks(program, subject).all(|hook| matches!(hook, Hook::Query(_) | Hook::Has))
}

/// One that can only be started at will has no chance to. A standing rule meets only others about the same thing.
fn may_bear(program: &Program, subject: &Subject, partner: &Subject) -> bool {
    let is_shared = |hook: Hook| hook == Hook::Query(Query::Skill) || hooks(program, subject).any(|own| own == hook);
    let replies = partner.card.iter().flat_map(|&card| &program.names[card].replies);
    let mut own = program.skills[partner.skill].clauses.iter().chain(replies).map(|&id| program.clauses[id].hook);
    own.any(|hook| hook != Hook::Action) && (!is_standing(program, subject) || hooks(program, partner).any(is_shared))
}

impl Meeting<'_> {
    fn study(&self, place: usize, uses: &[Scenario], own_props: &Props) -> (Option<Interaction>, usize) {
        let (program, props) = (self.stage.program, Props::new(self.stage.program, self.partner));
        let (mut dice, mut best) = (Eager::new(self.partner.seed()), None::<(Bearing, Scenario)>);
        let (mut tables, mut due) = (0, TABLES);
        let Some((probed, probes)) = probed(program, self.partner) else { return (None, 0) };
        while tables < due && best.as_ref().is_none_or(|(bearing, _)| *bearing == Bearing::Interrupts) {
            let mut table = uses[tables % uses.len()].clone();
            tables += 1;
            table.packs = Some(outermost(program, vec![table.pack, self.partner.pack]));
            if table.seats.len() == 2 && dice.below(3) == 0 {
                table.seats.push(SeatSetup::plain(Seat(2)));
            }
            let seat = Seat::from_index(dice.below(table.seats.len()));
            props.give(&mut table, seat, &mut dice);
            props.provide(&mut table, seat, &mut dice);
            let Some(scenario) = self.improvised(&table, &mut dice) else { continue };
            let Some(coverage) = self.stage.run(&probed, &scenario, true).and_then(|it| it.coverage) else { continue };
            if probes.clone().any(|probe| coverage.branches[probe as usize] > 0) {
                due = TABLES_IF_CONCERNED;
            }
            if !self.partner.has_acted(&coverage) {
                continue;
            }
            let found = self.bearing(&scenario).filter(|found| best.as_ref().is_none_or(|(known, _)| found > known));
            best = found.map(|bearing| (bearing, scenario)).or(best);
        }
        let interaction = best.and_then(|(bearing, scenario)| {
            let tidy = tidied(&self.stage, own_props, scenario, &|scenario| self.bearing(scenario) == Some(bearing));
            let (scenario, muted) = (&tidy.scenario, self.muted()?);
            let (written, without) = (Written::new(&self.stage, &tidy, Some(muted), &[])?, self.without(scenario)?);
            let (ours, theirs) = (&self.stage.subject.name, &self.partner.name);
            let name = text!("{ours} meets {theirs}", "{ours}遇到{theirs}");
            Some(Interaction {
                partner: place,
                bearing,
                source: Text::build(|lang| written.source(program, name.get(lang))),
                trace: self.stage.text(program, scenario),
                trace_without: self.stage.text(muted, &without),
            })
        });
        (interaction, tables)
    }

    fn muted(&self) -> Option<&Program> {
        self.muted.get_or_init(|| self.partner.muted(self.stage.program)).as_ref()
    }

    fn improvised(&self, table: &Scenario, dice: &mut Eager) -> Option<Scenario> {
        let (partner, answers_cards, mut has_begun) = (self.partner, dice.below(2) == 0, false);
        let card_is_it = |game: &Game, seat: Seat, id: CardId| {
            let hand = game.view(seat).players.swap_remove(seat.index()).hand;
            hand.iter().any(|card| card.id == id && Some(card.name) == partner.card)
        };
        let mut improviser = |game: &Game| {
            let question = game.question().filter(|question| question.prompt != Prompt::Act)?;
            let is_its = |answer: &Answer| match (*answer, question.prompt) {
                (Answer::Card(id), Prompt::Card { .. }) => {
                    partner.card.is_some() && card_is_it(game, question.seat, id)
                }
                (answer, _) => partner.is_behind(answer),
            };
            let own = one_of(&Vec::from_iter(question.answers.iter().copied().filter(is_its)), dice);
            has_begun |= own.is_some();
            // Some wait for a card to be answered.
            let is_answering = answers_cards && (matches!(question.prompt, Prompt::Card { .. }) || question.continuing);
            let is_asking = is_answering || question.source == Some(partner.held) || has_begun && question.continuing;
            own.or_else(|| is_asking.then(|| dice.answer(question)))
        };
        self.stage.improvise(self.stage.program, table, Misfit::Forbidden, &mut improviser)
    }

    fn suppresses(&self) -> bool {
        hooks(self.stage.program, self.partner).any(|hook| hook == Hook::Query(Query::Skill))
    }

    fn without(&self, scenario: &Scenario) -> Option<Scenario> {
        self.stage.retake(self.muted()?, &unforbidden(scenario), Misfit::Dropped)
    }

    fn bearing(&self, scenario: &Scenario) -> Option<Bearing> {
        let (stage, muted, plain) = (&self.stage, self.muted()?, self.without(scenario)?);
        // What cannot be done has to be the partner's doing.
        (!forbids(scenario) || stage.run(muted, scenario, false).is_none()).then_some(())?;
        if is_standing(stage.program, stage.subject) {
            return self.bearing_on_a_rule(scenario, &plain);
        }
        let (with, without) = (stage.story(stage.program, scenario)?, stage.story(muted, &plain)?);
        let [blocks, plain_blocks] = [&with, &without].map(|lines| story::blocks_of(lines, &stage.subject.name));
        let (told, usual) = (parts(&with, &blocks, &[]), parts(&without, &plain_blocks, &[]));
        (told != usual && !usual.is_empty()).then_some(())?;
        let is_inside = |blocks: &[Range<usize>], place: usize| blocks.iter().any(|block| block.contains(&place));
        let nested =
            (0..with.len()).filter(|&place| is_inside(&blocks, place) && blocks.iter().all(|it| it.start != place));
        let heads = Vec::from_iter(
            nested.filter(|&place| !story::blocks_of(&with[place..=place], &self.partner.name).is_empty()),
        );
        let parted = story::parting(&with, &without);
        // One that only gets in the way of whatever sets the skill off has no bearing on the skill itself.
        let is_silent = story::blocks_of(&with, &self.partner.name).is_empty();
        let is_direct = is_inside(&plain_blocks, parted) && (is_silent || is_inside(&blocks, parted));
        let is_lost = blocks.len() < plain_blocks.len() && heads.is_empty();

        let occasion = plain_blocks.last().and_then(|block| story::above(&without, block.start));
        let is_suppressed =
            is_lost && self.suppresses() && occasion.is_some_and(|place| with.contains(&without[place]));
        (is_direct || is_suppressed || !heads.is_empty()).then_some(())?;
        // A rescue changes what comes of any damage, and nothing about the skill that dealt it.
        let mut around =
            std::iter::successors(Some(parted).filter(|&at| at < without.len()), |&at| story::above(&without, at));
        let is_a_rescue = around.any(|place| without[place].gist == Gist::Dying && is_inside(&plain_blocks, place));
        let cut_in = Vec::from_iter(heads.iter().map(|&head| story::block_at(&with, head)));
        // Cards that are drawn and lives that are lost can change anything, and that says nothing of this skill.
        let done = Vec::from_iter(cut_in.iter().flat_map(|block| &with[block.start + 1..block.end]));
        let is_by_the_way = !done.is_empty() && done.iter().all(|line| matches!(line.gist, Gist::Drawn(_)))
            || done.iter().any(|line| line.gist == Gist::Dying);
        Some(match () {
            () if is_lost => Bearing::Prevents,
            () if is_a_rescue || is_by_the_way || parts(&with, &blocks, &cut_in) == usual => Bearing::Interrupts,
            () => Bearing::Changes,
        })
    }

    /// Two rules about the same thing meet if each makes a difference to it.
    fn bearing_on_a_rule(&self, scenario: &Scenario, plain: &Scenario) -> Option<Bearing> {
        let (stage, muted) = (&self.stage, self.muted()?);
        let (with, without) = (stage.run(stage.program, scenario, false)?, stage.run(muted, plain, false)?);
        let neither = self.neither.get_or_init(|| stage.subject.muted(muted)).as_ref()?;
        let bare = readings_in(stage, Some(neither), plain)?;
        let is_contested = with
            .readings
            .iter()
            .zip(&without.readings)
            .zip(&bare)
            .any(|((with, own), bare)| own != bare && own != with);

        is_contested.then_some(if self.suppresses() { Bearing::Prevents } else { Bearing::Changes })
    }
}

/// The lines of these blocks, but for those of others that are inside them.
fn parts<'a>(lines: &'a [Line], blocks: &[Range<usize>], left_out: &[Range<usize>]) -> Vec<&'a str> {
    let places =
        blocks.iter().flat_map(Range::clone).filter(|place| !left_out.iter().any(|block| block.contains(place)));
    places.map(|place| lines[place].text.as_str()).collect()
}
