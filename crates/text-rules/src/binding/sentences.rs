//! A text read clause by clause, with a hole for each that cannot be bound.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::blocks::{Opened, headless};
use super::boundaries::{best, is_another_conversion, lead, shared_head, under_head, variants};
use super::finishing::{by_price, finish, from_next_time};
use super::picks::fence_picks;
use super::{Binder, Bound, Choices, Doubt, Hole, Reading, Source, TEXT, Unbound};
use crate::grammar::{Clause, Phrase};
use crate::rule_tree::{Rule, RuleKind, Step, Term};

/// In phrases bound, for one reading. Real texts take a hundredth of it.
const FUEL: u32 = 60_000;
/// A parse that costs this much more than the best is tried only if that cannot be bound.
const CLOSE_COST: u32 = 3;

/// Fails with a place in a clause that has to be left unread.
pub(super) fn read(source: &Source, choices: &Choices) -> Result<Reading, usize> {
    let (span, mut reading) = (Span::new(TEXT, 0..0), Reading::default());
    let mut fresh = Binder {
        source,
        choices,
        forks: Vec::new(),
        blocks: Vec::new(),
        mentions: Vec::new(),
        names: Vec::new(),
        events: Vec::new(),
        settled: Vec::new(),
        subject: Term::player("self", span),
        causee: None,
        duration: None,
        once_each: None,
        mission: None,
        is_describing: false,
        is_past_hole: false,
        tags: Vec::new(),
        aim: None,
        serial: 0,
        fuel: Rc::new(Cell::new(FUEL)),
        depth: 0,
    };
    let clauses = &source.parsed.clauses[..];
    let mut starts = vec![0];
    for index in 1..clauses.len() {
        let (before, rest) = (&clauses[starts[starts.len() - 1]..index], &clauses[index..]);
        let is_stopped = ['。', '；'].contains(&rest[0].stop);
        if is_stopped && fresh.starts_rule(before, rest) || is_another_conversion(before, &rest[0]) {
            starts.push(index);
        }
    }
    starts.push(clauses.len());
    let mut shared: &[Clause] = &[];
    for group in starts.windows(2).map(|pair| &clauses[pair[0]..pair[1]]).filter(|group| !group.is_empty()) {
        let end = clauses.iter().find(|clause| clause.range.start > group[group.len() - 1].range.start);
        let extent = group[0].range.start..end.map_or(source.text.len(), |clause| clause.range.start);
        let goes_on = group[0].stop == '；' && !shared.is_empty();
        let has_twins = goes_on || end.is_some_and(|next| next.stop == '；');
        let whole = if goes_on { under_head(shared, group) } else { group.to_vec() };
        if !goes_on {
            shared = shared_head(group);
        }
        let (variants, first) = (variants(&whole), reading.rules.len());
        for variant in &variants {
            let mut binder = fresh.clone();
            let rules = binder.rules(variant, has_twins || variants.len() > 1, &extent, &mut reading.holes);
            // Whatever is blamed, it has to be a clause that is not a hole already.
            let is_read = |clause: &&Clause| !reading.holes.iter().any(|hole| hole.range == clause.range);
            let blamed = |at: usize| {
                let read = || group.iter().filter(is_read).map(|clause| clause.range.start);
                read().rfind(|&start| start <= at).or_else(|| read().next()).unwrap_or(at)
            };
            reading.rules.extend(rules.map_err(|span| blamed(span.start as usize))?);
            (fresh.serial, fresh.forks, fresh.tags, fresh.aim) = (binder.serial, binder.forks, binder.tags, binder.aim);
        }
        let limits = reading.rules[first..].iter_mut().flat_map(|rule| &mut rule.limits);
        // 各限一次 is a limit for each.
        let is_shared = variants.len() > 1 && !whole.iter().filter_map(best).any(|phrase| phrase.has(&["\"options"]));
        limits.for_each(|limit| limit.whole_skill |= is_shared);
    }
    if let Some(place) = super::sense::misplaced_pile(&reading.rules)
        .or_else(|| reading.rules.iter().find_map(super::sense::too_late))
        .or_else(|| super::memories::one_sided(&reading.rules).filter(|_| reading.holes.is_empty()))
    {
        return Err(clauses
            .iter()
            .map(|clause| clause.range.start)
            .rfind(|&start| start <= place.start as usize)
            .unwrap_or(0));
    }
    if reading.rules.is_empty()
        && reading.holes.is_empty()
        && fresh.aim.is_none()
        && let Some(last) = clauses.iter().rfind(|clause| lead(clause) != "tag")
    {
        return Err(last.range.start);
    }
    reading.holes.sort_by_key(|hole| hole.range.start);
    reading.holes.dedup_by_key(|hole| hole.range.start);
    for tag in fresh.tags {
        reading.tags.extend((!reading.tags.contains(&tag)).then_some(tag));
    }
    Ok(Reading { forks: fresh.forks, aim: fresh.aim, ..reading })
}

impl Binder<'_> {
    pub(super) fn words(&self, clause: &Clause) -> &str {
        &self.source.text[clause.range.clone()]
    }

    pub(super) fn is_unread_head(&self, clause: &Clause) -> bool {
        let words = self.words(clause);
        let ends = ["时", "后", "前", "阶段", "次"].iter().any(|end| words.ends_with(end));
        clause.readings.is_empty() && (words.starts_with('当') || ends && !words.starts_with(['若', '然', '令', '直']))
    }

    /// `has_twins` tells whether the same words make other rules too.
    fn rules(
        &mut self,
        clauses: &[Clause],
        has_twins: bool,
        extent: &Range<usize>,
        holes: &mut Vec<Hole>,
    ) -> Result<Vec<Rule>, Span> {
        let span = Span::new(TEXT, clauses[0].range.start..clauses[clauses.len() - 1].range.end);
        self.open(Opened::Rule { rule: headless(span).into(), is_loose: false }, span);
        let is_here = |note: &&Phrase| extent.contains(&note.range.start) && !note.has(&["define"]);
        let mut notes: Vec<&Phrase> = self.source.parsed.notes.iter().filter(is_here).collect();
        // A limit is often said last, and has to be known first.
        notes.retain(|note| note.has(&["option_limit", "limit"]) || self.attempt(|this| this.value(note)).is_err());
        let mut is_early = |clause: &&Clause| lead(clause) == "once_each" && self.clause(clause).is_ok();
        let (_, clauses): (Vec<&Clause>, Vec<&Clause>) = clauses.iter().partition(&mut is_early);
        let Some(&last) = clauses.last() else { return Err(span) };
        let at = |clause: &Clause| Span::new(TEXT, clause.range.clone());
        for (index, &clause) in clauses.iter().enumerate() {
            let previous = clauses[index.saturating_sub(1)];
            self.end_at_stop(clause).map_err(|_| at(previous))?;
            self.wait_for_drawing(clause).map_err(|_| at(previous))?;
            self.take_subject_from(previous, clause);
            if let Err(Unbound(cause)) = self.clause(clause) {
                holes.push(Hole {
                    range: clause.range.clone(),
                    cause: Some(cause).filter(|_| !clause.readings.is_empty()),
                });
                self.hole(clause);
            }
            let next = clauses.get(index + 1).map_or(extent.end, |next| next.range.start);
            for note in notes.extract_if(.., |note| note.range.start < next).collect::<Vec<_>>() {
                if let Err(Unbound(cause)) = self.attempt(|this| this.value(note)) {
                    holes.push(Hole { range: note.range.clone(), cause: Some(cause) });
                    self.step(Step::hole(Span::new(TEXT, note.range.clone())));
                }
            }
        }
        self.close_to(1).map_err(|_| at(last))?;
        let mut rule = Rule { steps: std::mem::take(&mut self.blocks[0].steps), ..self.rule().clone() };
        if let Some(place) = super::sense::nonsense(&rule.steps) {
            return Err(place);
        }
        let branches = self.rationed_branches(&rule);
        if let Some(waiting) = self.once_each.take().filter(|_| !self.is_past_hole) {
            rule = self.rationed(&rule, &waiting, has_twins).unwrap_or_else(|| {
                // It may be in a note, which is no clause.
                holes.push(Hole { range: super::range_of(waiting.span), cause: Some("once_each".into()) });
                rule.steps.push(Step::hole(waiting.span));
                rule
            });
        }
        let rule = self.heeding_bars(rule).ok_or(at(last))?;
        let in_phase = match (&rule.kind, &self.blocks[0].opened) {
            (RuleKind::Action, _) if !rule.shared => Some(self.in_own_phase("play_phase", at(clauses[0]))),
            (RuleKind::Trigger { timing, .. }, Opened::Rule { is_loose: true, .. }) => {
                // These two phases are only moments, with nothing in them for a standing rule to act on.
                let phase = timing.strip_prefix("at ").filter(|phase| !["start_phase", "end_phase"].contains(phase));
                phase.map(|phase| self.in_own_phase(phase, at(clauses[0])))
            }
            _ => None,
        };
        let mut ways = branches.unwrap_or_else(|| vec![rule]);
        if let Some(apart) =
            by_price(&ways[0]).filter(|_| ways.len() == 1 && clauses.iter().all(|clause| lead(clause) != "option"))
            && self.fork(Doubt::Form, &(extent.start..extent.start), vec![0..0; 2]) == 0
        {
            ways = apart;
        }
        let mut rules = Vec::new();
        for way in ways {
            rules.extend(finish(way, in_phase.clone(), &self.source.name)?);
        }
        // Code may or may not take such care, and a text would not say.
        let mut careful = rules.clone();
        let changes = careful
            .iter_mut()
            .map(|rule| usize::from(fence_picks(rule)) + usize::from(from_next_time(rule)))
            .sum::<usize>();
        if changes > 0 && self.fork(Doubt::Form, &(extent.end..extent.end + 1), vec![0..0; 2]) == 0 {
            rules = careful;
        }
        if let Some(outcome) = self.mission.take() {
            let mut apart = self.clone();
            let end = Phrase::new(
                "end_mission",
                vec![Phrase::new(&outcome.head, Vec::new(), 0..0)],
                super::range_of(outcome.span),
            );
            apart.value(&end).map_err(|_| outcome.span)?;
            let [Rule { kind: RuleKind::Trigger { .. }, steps, .. }] = &mut rules[..] else { return Err(outcome.span) };
            steps.splice(..0, std::mem::take(&mut apart.blocks[0].steps));
        }
        Ok(rules)
    }

    fn clause(&mut self, clause: &Clause) -> Bound<()> {
        let mut result = Err(Unbound("place".into()));
        let Some((_, lowest)) = clause.readings.first().filter(|_| !self.choices.unread.contains(&clause.range.start))
        else {
            return result;
        };
        let close = clause.readings.iter().filter(|(_, cost)| *cost < lowest + CLOSE_COST).count();
        let way = self.fork(Doubt::Parse, &clause.range, vec![0..0; close]);
        for (index, (phrase, _)) in clause.readings[way..].iter().enumerate() {
            let tried = self.with_people_first(phrase);
            if tried.is_ok() || index == 0 {
                result = tried.map(drop);
            }
            if result.is_ok() {
                break;
            }
        }
        result
    }

    /// X may speak of a character who is picked later in the phrase.
    pub(super) fn with_people_first(&mut self, phrase: &Phrase) -> Bound {
        self.attempt(|this| this.value(phrase)).or_else(|failure| {
            self.attempt(|this| this.pick_people_first(phrase).and_then(|()| this.value(phrase))).map_err(|_| failure)
        })
    }

    fn pick_people_first(&mut self, phrase: &Phrase) -> Bound<()> {
        fn person(phrase: &Phrase) -> Option<&Phrase> {
            let is_crowd = |pool: &Phrase| pool.has(&["players", "others"]) && !pool.has(&["some", "X"]);
            let is_one = match phrase.view() {
                ("some", [_, _, pool]) => is_crowd(pool),
                ("with", [name, pool, number]) => name.is("pool") && is_crowd(pool) && !number.has(&["X"]),
                _ => false,
            };
            Some(phrase).filter(|_| is_one).or_else(|| phrase.parts.iter().find_map(person))
        }
        let found = person(phrase).filter(|_| phrase.has(&["X"])).ok_or_else(|| Unbound("X".into()))?;
        self.value(found).map(drop)
    }

    fn hole(&mut self, clause: &Clause) {
        let (span, words) = (Span::new(TEXT, clause.range.clone()), self.words(clause));
        let is_head = self.is_unread_head(clause) || ["when", "loosely"].contains(&lead(clause));
        let (names_person, names_card) = (words.contains("角色"), words.contains(['牌', '【']));
        let is_condition = words.starts_with('若');
        if is_head && self.is_fresh() && self.rule().timing().is_none() {
            self.rule().kind = RuleKind::Trigger { timing: "?".into(), optional: false, per: None };
        }
        // What it mentions would be nearer than anything before it.
        self.mentions.retain(|mention| match mention.term.ty.base {
            Base::Player => !names_person,
            Base::Card | Base::Int => !names_card,
            _ => true,
        });
        self.is_past_hole = true;
        self.step(Step::hole(span));
        if is_condition {
            let test = Term::leaf("unread", Base::Bool.one(), span).numbered(self.next_serial());
            self.open(Opened::Then(test), span);
        }
    }
}
