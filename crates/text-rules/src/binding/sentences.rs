//! Which clauses make one rule, and what a stop between two of them ends.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::blocks::{Opened, headless};
use super::finishing::finish;
use super::{Binder, Bound, Choices, Doubt, Hole, Reading, Source, TEXT, Unbound};
use crate::grammar::{Clause, Phrase};
use crate::rule_tree::{Rule, RuleKind, Step, Term};

/// In phrases bound, for one reading. Real texts take a hundredth of it.
const FUEL: u32 = 60_000;
/// A parse that costs this much more than the best is tried only if that cannot be bound.
const CLOSE_COST: u32 = 3;

const STANDING: [&str; 4] = ["modify", "forbid", "rule", "has"];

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
    for index in (1..clauses.len()).filter(|&index| ['。', '；'].contains(&clauses[index].stop)) {
        if fresh.starts_rule(&clauses[starts[starts.len() - 1]..index], &clauses[index..]) {
            starts.push(index);
        }
    }
    starts.push(clauses.len());
    for group in starts.windows(2).map(|pair| &clauses[pair[0]..pair[1]]).filter(|group| !group.is_empty()) {
        let end = clauses.iter().find(|clause| clause.range.start > group[group.len() - 1].range.start);
        let extent = group[0].range.start..end.map_or(source.text.len(), |clause| clause.range.start);
        let (variants, first) = (variants(group), reading.rules.len());
        for variant in &variants {
            let mut binder = fresh.clone();
            let rules = binder.rules(variant, &extent, &mut reading.holes);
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
        limits.for_each(|limit| limit.whole_skill |= variants.len() > 1);
    }
    reading.holes.sort_by_key(|hole| hole.range.start);
    reading.holes.dedup_by_key(|hole| hole.range.start);
    for tag in fresh.tags {
        reading.tags.extend((!reading.tags.contains(&tag)).then_some(tag));
    }
    Ok(Reading { forks: fresh.forks, aim: fresh.aim, ..reading })
}

fn best(clause: &Clause) -> Option<&Phrase> {
    clause.readings.first().map(|(phrase, _)| phrase)
}

/// The first thing that a clause does.
fn lead(clause: &Clause) -> &str {
    let mut phrase = best(clause);
    while let Some(("then" | ";" | "|" | "choice", [first, ..])) = phrase.map(Phrase::view) {
        phrase = Some(first);
    }
    phrase.map_or("?", |phrase| &phrase.head)
}

/// The clauses of a rule, once for each of its timings and for each side of a 转换技.
fn variants(group: &[Clause]) -> Vec<Vec<Clause>> {
    let sides: Vec<usize> =
        (0..group.len()).filter(|&at| best(&group[at]).is_some_and(|phrase| phrase.is("side"))).collect();
    let end =
        sides.last().map(|&last| (last + 1..group.len()).find(|&at| group[at].stop == '。').unwrap_or(group.len()));
    let of_side = |(index, &start): (usize, &usize)| {
        let (first, end) = (sides[0], end.unwrap_or(0));
        let mut own = group[start..sides.get(index + 1).copied().unwrap_or(end)].to_vec();
        own[0].stop = '，';
        own[0].readings.iter_mut().for_each(|(phrase, _)| phrase.head = "provided".into());
        [&group[..first], &own, &group[end..]].concat()
    };
    let by_side: Vec<Vec<Clause>> =
        if sides.is_empty() { vec![group.to_vec()] } else { sides.iter().enumerate().map(of_side).collect() };
    let by_timing = |clauses: Vec<Clause>| {
        let is_split = |clause: &Clause| best(clause).is_some_and(|phrase| phrase.variants().len() > 1);
        let heads = clauses
            .iter()
            .position(|clause| ["says", "goes_on"].contains(&lead(clause)))
            .map_or(clauses.len(), |at| at + 1);
        let Some(at) = clauses[..heads].iter().position(is_split) else { return vec![clauses] };
        let with_timing = |index: usize| {
            let mut clauses = clauses.clone();
            let count = clauses[at].readings[0].0.variants().len();
            clauses[at].readings.retain(|(phrase, _)| phrase.variants().len() == count);
            clauses[at].readings.iter_mut().for_each(|(phrase, _)| *phrase = phrase.variants().swap_remove(index));
            clauses
        };
        (0..clauses[at].readings[0].0.variants().len()).map(with_timing).collect()
    };
    by_side.into_iter().flat_map(by_timing).collect()
}

impl Binder<'_> {
    /// Whether the first sentence of `rest` is a rule of its own.
    fn starts_rule(&mut self, before: &[Clause], rest: &[Clause]) -> bool {
        let length = 1 + rest[1..].iter().take_while(|clause| !['。', '；'].contains(&clause.stop)).count();
        let is_head = |clause: &Clause| {
            ["when", "loosely", "at_will", "aimed"].contains(&lead(clause)) || self.is_unread_head(clause)
        };
        let follows_trigger = before.iter().any(is_head);
        let mut usual = None;
        for (index, clause) in rest[..length].iter().enumerate() {
            let Some(phrase) = best(clause) else {
                usual = Some(
                    self.is_unread_head(clause)
                        || !follows_trigger && !self.words(clause).starts_with(['若', '否', '然']),
                );
                break;
            };
            let refers_back = phrase.has(&["recall", "then"]);
            usual = match lead(clause) {
                "option" | "side" | "else" | "so" | "later" | "ends" | "case" => return false,
                "tag" | "at_will" => return true,
                "limit" | "once_each" | "define" | "option_limit" | "nothing" if index + 1 == length => return false,
                "when" | "loosely" => Some(!refers_back),
                "limit" | "provided" => Some(true),
                "if" if refers_back => Some(false),
                "if" | "once_each" => continue,
                _ if phrase.has(&["then", "lasting"]) && follows_trigger => Some(false),
                _ if !follows_trigger => Some(!phrase.has(&["then"]) && (!refers_back || phrase.has(&STANDING))),
                _ if phrase.has(&STANDING) => Some(!refers_back && (index == 0 || rest[0].stop == '。')),
                _ => {
                    let converts = |clause: &Clause| best(clause).is_some_and(|phrase| phrase.has(&["use", "skip"]));
                    Some(index == 0 && phrase.has(&["may"]) && !refers_back && rest[..length].iter().any(converts))
                }
            };
            break;
        }
        let (range, previous) = (&rest[0].range, before.last().map_or(0..0, |clause| clause.range.clone()));
        let usual = usual.unwrap_or(false);
        let ways = if usual { vec![0..0, previous] } else { vec![previous, 0..0] };
        usual == (self.fork(Doubt::Boundary, range, ways) == 0)
    }

    fn words(&self, clause: &Clause) -> &str {
        &self.source.text[clause.range.clone()]
    }

    fn is_unread_head(&self, clause: &Clause) -> bool {
        let words = self.words(clause);
        let ends = ["时", "后", "前", "阶段", "次"].iter().any(|end| words.ends_with(end));
        clause.readings.is_empty() && (words.starts_with('当') || ends && !words.starts_with(['若', '然', '令', '直']))
    }

    fn rules(&mut self, clauses: &[Clause], extent: &Range<usize>, holes: &mut Vec<Hole>) -> Result<Vec<Rule>, Span> {
        let span = Span::new(TEXT, clauses[0].range.start..clauses[clauses.len() - 1].range.end);
        self.open(Opened::Rule { rule: headless(span).into(), is_loose: false }, span);
        let is_here = |note: &&Phrase| extent.contains(&note.range.start) && !note.has(&["define"]);
        let mut notes: Vec<&Phrase> = self.source.parsed.notes.iter().filter(is_here).collect();
        // A limit is often said last, and has to be known first.
        notes.retain(|note| note.has(&["option_limit", "limit"]) || self.value(note).is_err());
        let at = |clause: &Clause| Span::new(TEXT, clause.range.clone());
        for (index, clause) in clauses.iter().enumerate() {
            let previous = at(&clauses[index.saturating_sub(1)]);
            self.end_at_stop(clause).map_err(|_| previous)?;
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
        self.close_to(1).map_err(|_| at(&clauses[clauses.len() - 1]))?;
        if let Some(period) = self.once_each.take().filter(|_| !self.is_past_hole) {
            // It may be in a note, which is no clause.
            holes.push(Hole { range: super::range_of(period.span), cause: Some("once_each".into()) });
            self.step(Step::hole(period.span));
        }
        let (steps, rule) = (std::mem::take(&mut self.blocks[0].steps), self.rule().clone());
        let in_phase = match (&rule.kind, &self.blocks[0].opened) {
            (RuleKind::Action, _) if !rule.shared => Some(self.in_own_phase("play_phase", at(&clauses[0]))),
            (RuleKind::Trigger { timing, .. }, Opened::Rule { is_loose: true, .. }) => {
                timing.strip_prefix("at ").map(|phase| self.in_own_phase(phase, at(&clauses[0])))
            }
            _ => None,
        };
        finish(Rule { steps, ..rule }, in_phase, &self.source.name)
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
            // X may speak of a character who is picked later in the clause.
            let tried = self.attempt(|this| this.value(phrase)).or_else(|failure| {
                self.attempt(|this| this.pick_people_first(phrase).and_then(|()| this.value(phrase)))
                    .map_err(|_| failure)
            });
            if tried.is_ok() || index == 0 {
                result = tried.map(drop);
            }
            if result.is_ok() {
                break;
            }
        }
        result
    }

    fn pick_people_first(&mut self, phrase: &Phrase) -> Bound<()> {
        fn person(phrase: &Phrase) -> Option<&Phrase> {
            let is_one =
                phrase.is("some") && phrase.parts[2].has(&["players", "others"]) && !phrase.parts[2].has(&["some"]);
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

    /// Closes the blocks that do not reach the next clause.
    fn end_at_stop(&mut self, next: &Clause) -> Bound<()> {
        let (lead, words) = (lead(next), self.words(next));
        let is_condition = lead == "if" || lead == "?" && words.starts_with('若');
        let goes_on = words.starts_with("然后") || words.starts_with("最后");
        if next.stop == '。' || next.stop == '；' {
            (self.duration, self.causee) = (None, None);
        }
        if ["else", "option", "so", "ends", "define", "nothing", "option_limit", "limit"].contains(&lead) {
            return Ok(());
        }
        let is_rule = |opened: &Opened| matches!(opened, Opened::Rule { .. });
        // The blocks that were opened before anything was done govern the whole rule.
        let governing = |from: usize| {
            let is_gate = |depth: &usize| {
                self.blocks[depth - 1].steps.is_empty()
                    && matches!(self.blocks[*depth].opened, Opened::Then(_) | Opened::May { .. })
            };
            from + 1 + (from + 1..self.blocks.len()).take_while(is_gate).count()
        };
        let floor = self
            .innermost(|opened| is_rule(opened) || matches!(opened, Opened::Option | Opened::Menu { .. }))
            .unwrap_or(0);
        let above = |wanted: &dyn Fn(&Opened) -> bool| self.innermost(wanted).filter(|&depth| depth > floor);
        let branch = above(&|opened| matches!(opened, Opened::Then(_) | Opened::Else));
        let is_empty = |depth: &usize| self.blocks[*depth..].iter().all(|block| block.steps.is_empty());
        let in_loop = (floor + 1..self.blocks.len()).find(|&depth| matches!(self.blocks[depth].opened, Opened::For(_)));
        let (all, inner_may) = (self.blocks.len(), above(&|opened| matches!(opened, Opened::May { .. })));
        let inner_may = inner_may.filter(|&depth| depth >= governing(floor));
        let refers_back = best(next).is_some_and(|phrase| phrase.has(&["recall"]));
        // The depth to go back to, and another that the words would also bear.
        let (usual, other) = match next.stop {
            _ if is_empty(&(all - 1)) && branch.is_none_or(|depth| is_empty(&depth)) && next.stop != '。' => {
                (all, None)
            }
            '。' if is_condition && branch.is_some_and(|depth| is_parallel(&self.blocks[depth].opened, self, next)) => {
                (branch.unwrap_or(all), None)
            }
            '。' if is_condition && refers_back && floor == 0 => (
                inner_may
                    .map_or(governing(0), |depth| depth + 1)
                    .min(branch.filter(|&depth| depth >= governing(0)).unwrap_or(all)),
                Some(all),
            ),
            '。' => (governing(0), Some(all)),
            '；' => (
                branch.filter(|&depth| is_condition || depth >= governing(floor)).unwrap_or(governing(floor)),
                Some(floor + 1),
            ),
            _ if let Some(depth) = in_loop => (depth, Some(all)),
            _ if is_condition
                && let Some(depth) = branch.filter(|&depth| is_parallel(&self.blocks[depth].opened, self, next)) =>
            {
                (depth, Some(all))
            }
            _ if goes_on || is_condition => (
                all,
                branch
                    .filter(|&depth| depth >= governing(floor))
                    .max(inner_may)
                    .or_else(|| (floor > 1).then(|| floor - 1)),
            ),
            _ => (all, above(&|opened| matches!(opened, Opened::Lasting(_)))),
        };
        let depths: Vec<usize> = [usual].into_iter().chain(other.filter(|&other| other != usual)).collect();
        let governor = |&depth: &usize| {
            self.blocks[1..depth.clamp(1, all)].last().map_or(0..0, |block| super::range_of(block.span))
        };
        let way = self.fork(Doubt::Scope, &next.range, depths.iter().map(governor).collect());
        self.close_to(depths[way])?;
        if next.stop == '。' {
            (self.duration, self.subject) = (None, Term::player("self", Span::new(TEXT, next.range.clone())));
        }
        Ok(())
    }
}

/// Whether a 若 asks the same question as one that is open, as 若为黑色 does after 若为红色.
fn is_parallel(open: &Opened, binder: &Binder, next: &Clause) -> bool {
    let (Opened::Then(earlier), Some(phrase)) = (open, best(next)) else { return false };
    let mut trial = binder.clone();
    let (Ok(_), Some(Opened::Then(test))) = (trial.value(phrase), trial.blocks.last().map(|block| &block.opened))
    else {
        return false;
    };
    let (earlier, test) = (earlier.signed().1, test.signed().1);
    let is_same_kind = match (&earlier.parts[..], &test.parts[..]) {
        ([_, one], [_, another]) => one.ty.base == another.ty.base,
        _ => earlier.head == test.head,
    };
    is_same_kind && earlier.parts.first() == test.parts.first()
}
