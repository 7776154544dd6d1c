//! Which differences are mistakes.
//!
//! A difference may mean that the code is wrong, or only that it gets there by another road. It is a mistake when it is
//! plain and nothing else is left that could make up for it.

use sgs_diagnostic::Severity;
use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::findings::{Finding, Part};
use super::normal::ZONES;
use super::roads::is_other_road;
use crate::binding::{Reading, TEXT, range_of};
use crate::rule_tree::{Term, UNLIMITED, mirrored};
use crate::words::is_among;

/// The words that a text and its code have only one way to say.
const EVERYDAY: &str = "# + - * / < <= > >= == != and or not is self actor event item picked_one players others where any count \
    empty min max hp max_hp lost_hp armour attack_range hand_limit distance reaches wounded chained face_down in_turn \
    in_phase own_cards lord uses plays damages happened_in map distinct kingdoms mark rank suit colour class kingdom gender ordinary_trick delayed most least yang yin current_player alike \
    unlike difference result judge contest may so limit per lasting scope first_time";

/// The events that a text and its code have only one way to name.
const PLAIN_EVENTS: &str = "damaged dealing using playing targeting targeted recovering losing_hp dying death turn_start turn_end \
    round_start round_end game_start";

/// The effects that cannot be had in another way.
const PLAIN_VERBS: &str = "draw recover lose_hp damage discard gain give turn_over gain_max_hp lose_max_hp recast gain_skill \
    put_top put_bottom put_away ask_use ask_play show look use play";

/// Two deeds that differ in more ways are not the same deed.
const MOST_IN_PAIR: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Two numbers, names or signs, which no other way of coding the text would give.
    Flat,
    Plain,
    Vague,
    /// It comes of words that were not understood.
    Unread,
    Road,
    /// It only follows from another finding.
    Echo,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ruling {
    Conflict(Severity),
    Unchecked,
    /// Another conflict tells of it.
    Told,
}

pub(super) struct Case<'c> {
    pub text: &'c [Deed],
    pub code: &'c [Deed],
    pub findings: &'c [Finding],
    pub reading: &'c Reading,
    pub words: &'c str,
}

/// What code keeps for itself could stand for anything.
fn is_murky(term: &Term) -> bool {
    term.contains(&|part| is_among(part.view().0, "memory var ? while unpicked crosses tag") && !part.constant)
}

fn is_unread(term: &Term) -> bool {
    term.contains(&|part| part.is("unread") || part.name() == Some("?"))
}

fn is_everyday(term: &Term) -> bool {
    !term.contains(&|part| {
        let head = part.view().0;
        !(part.constant || head.starts_with(['.', '@']) || ZONES.contains(&head) || is_among(head, EVERYDAY))
    })
}

fn are_plain_timings(one: &str, another: &str) -> bool {
    let [one, another] = [one, another].map(|timing| timing.rsplit(' ').next().unwrap_or(timing));
    let is_plain = |event: &str| event.ends_with("_phase") || is_among(event, PLAIN_EVENTS);
    let are_phases =
        [one, another].iter().all(|event| event.ends_with("_phase") || ["action", "drawing"].contains(event));
    let is_one_phase =
        [["draw_phase", "drawing"], ["drawing", "draw_phase"], ["play_phase", "action"]].contains(&[one, another]);
    one == another || is_plain(one) && is_plain(another) || are_phases && !is_one_phase
}

fn is_plain_verb(action: &Term) -> bool {
    action.own.is_some() || is_among(&action.head, PLAIN_VERBS)
}

impl Case<'_> {
    /// One for each finding.
    pub fn rulings(&self) -> Vec<Ruling> {
        let mut kinds: Vec<Kind> = self.findings.iter().map(|finding| self.kind(finding)).collect();
        let mut causes = vec![None; kinds.len()];
        for at in (0..kinds.len()).rev() {
            let is_cause = |&other: &usize| {
                other != at
                    && matches!(kinds[other], Kind::Flat | Kind::Plain | Kind::Road)
                    && self.are_near(&self.findings[at], &self.findings[other])
                    && self.echoes(&self.findings[at], &self.findings[other])
            };
            causes[at] = (0..kinds.len()).find(is_cause).filter(|_| kinds[at] != Kind::Unread);
            if causes[at].is_some() {
                kinds[at] = Kind::Echo;
            }
        }
        let severities: Vec<Option<Severity>> = (0..kinds.len()).map(|at| self.severity(at, &kinds)).collect();
        let ruling = |at: usize| match (severities[at], causes[at].and_then(|cause| severities[cause])) {
            (Some(severity), _) => Ruling::Conflict(severity),
            (None, Some(_)) => Ruling::Told,
            (None, None) => Ruling::Unchecked,
        };
        (0..kinds.len()).map(ruling).collect()
    }

    fn kind(&self, finding: &Finding) -> Kind {
        let plain_if = |is_plain: bool| if is_plain { Kind::Plain } else { Kind::Vague };
        if finding.sides().any(is_unread) || self.could_be_in_hole(finding) {
            return Kind::Unread;
        } else if is_other_road(finding, self.text, self.code) || self.is_left_open(finding) {
            return Kind::Road;
        } else if finding.sides().any(is_murky) || self.is_from_other_side(finding) {
            return Kind::Vague;
        }
        match (finding.part, &finding.difference.text, &finding.difference.code) {
            (Part::Whole, ..) if finding.code.is_some_and(|at| self.code[at].context.iter().any(is_murky)) => {
                Kind::Vague
            }
            (Part::Order | Part::Whole, ..) => Kind::Plain,
            (_, Some(text), Some(code)) => Self::kind_of_pair(finding, text, code),
            (_, Some(said), None) => plain_if(!said.is("picks")),
            (_, None, done) => plain_if(done.as_ref().is_some_and(|done| is_everyday(done) || done.is("early"))),
        }
    }

    fn kind_of_pair(finding: &Finding, text: &Term, code: &Term) -> Kind {
        let is_same_type = text.ty.base == code.ty.base;
        // An author may call a mark or a pile what they like.
        let is_own_name =
            text.constant && ([Base::Pile, Base::Mark].contains(&text.ty.base) || finding.is_under("mark"));
        let is_counted = !finding.is_under("option") && !finding.is_under("on");
        let are_numbers = text.int().is_some() && code.int().is_some();
        let are_names = text.constant && code.constant;
        let are_signs = mirrored(&text.head).is_some()
            && mirrored(&code.head).is_some()
            && text.parts[0] == code.parts[0]
            && text.parts[0].ty.base == Base::Int;
        let is_one_word = is_same_type && text.parts == code.parts && !text.parts.is_empty() || text.negated() == *code;
        let are_verbs = finding.part == Part::Action && finding.difference.under.is_empty();
        // A kind can be named by what it is not, or by all that it is.
        let is_listed = text.is("or") != code.is("or") && !is_one_word;
        let are_odd_timings = finding.is_under("on") && !are_plain_timings(&text.head, &code.head);
        if is_own_name || is_listed || are_odd_timings || are_numbers && finding.is_under("on") || text.is("event") {
            Kind::Vague
        } else if are_numbers && is_counted
            || are_signs
            || are_names && is_same_type && ![Base::Void, Base::Bool, Base::Period].contains(&text.ty.base)
        {
            Kind::Flat
        } else if are_verbs && is_plain_verb(text) && is_plain_verb(code)
            || !are_verbs && (is_one_word || are_names || is_same_type && is_everyday(text) && is_everyday(code))
        {
            Kind::Plain
        } else {
            Kind::Vague
        }
    }

    /// 指定你为目标 is one event with 成为目标, and what follows may be said of either character.
    fn is_from_other_side(&self, finding: &Finding) -> bool {
        let is_target = |test: &Term| test.is("==") && test.parts[0].is(".target");
        finding.both().is_some_and(|(said, done)| said.head.ends_with(" targeting") && done.head.ends_with(" targeted"))
            && finding.text.is_some_and(|at| self.text[at].context.iter().any(is_target))
    }

    /// A bare 或 does not say who chooses, and only numbers put options in an order.
    fn is_left_open(&self, finding: &Finding) -> bool {
        let is_number = finding.sides().all(|term| term.int().is_some());
        finding.is_under("option") && !self.words.contains(if is_number { "2." } else { "选择" })
    }

    /// Whether the words that were not understood could say what only the code has.
    fn could_be_in_hole(&self, finding: &Finding) -> bool {
        let Some(said) = finding.text.map(|at| &self.text[at]) else { return !self.reading.holes.is_empty() };
        // What a text leaves unsaid takes its default.
        let is_default = |term: &Term| term.constant && term.ty.base == Base::Bool || term.int() == Some(UNLIMITED);
        finding.difference.text.as_ref().is_none_or(is_default)
            && self.holes_beside(said).any(|start| {
                // A 可以 would stand before the effect.
                start < said.action.span.start as usize || !finding.sides().any(|term| term.is("may"))
            })
    }

    /// Where the holes of a deed's rule start, and those that have no timing to be a rule of their own.
    fn holes_beside(&self, deed: &Deed) -> impl Iterator<Item = usize> {
        let at = deed.action.span.start as usize;
        self.reading.holes.iter().map(|hole| hole.range.start).filter(move |start| {
            let homes = || self.reading.rules.iter().filter(|rule| range_of(rule.span).contains(start));
            homes().next().is_none()
                || homes().any(|rule| rule.timing() == Some("?") || range_of(rule.span).contains(&at))
        })
    }

    /// A deed that has no partner may belong with any rule.
    fn are_near(&self, one: &Finding, another: &Finding) -> bool {
        let rules = |finding: &Finding| {
            finding.text.zip(finding.code).map(|(text, code)| (self.text[text].rule, self.code[code].rule))
        };
        rules(one).zip(rules(another)).is_none_or(|(one, another)| one.0 == another.0 || one.1 == another.1)
    }

    /// Whether one mistake would give both.
    fn echoes(&self, echo: &Finding, cause: &Finding) -> bool {
        let is_field = |term: &Term| term.head.starts_with(['.', '@']) || term.is("self");
        let is_choice = |term: &Term| term.is("may") || term.is("so");
        let is_shift = |term: &Term| {
            let is_about_pick = term.contains(&|part| part.is("picked_one") && part.ty.base == Base::Card);
            is_choice(term) || term.is("picks") || term.is("early") || term.is("picked_one") || is_about_pick
        };
        match (echo.both(), cause.both()) {
            _ if echo.part == Part::Whole => {
                let place = |finding: &Finding| finding.sides().next().map(|term| term.span);
                cause.part == Part::Whole && place(echo) == place(cause)
            }
            // What a deed came to is spoken of by that deed.
            _ if echo.part == Part::Context
                && cause.part != Part::Context
                && cause.difference.under.is_empty()
                && echo.sides().any(|term| term.contains(&|part| cause.sides().any(|action| action == part))) =>
            {
                true
            }
            _ if echo.part == Part::Order => cause.part == Part::Order,
            // A deed brings its choice and its picks with it.
            _ if matches!(cause.part, Part::Whole | Part::Order) => {
                let is_moved = echo.part == Part::Context || echo.sides().all(|term| term.is("picked_one"));
                is_moved && echo.sides().all(is_shift)
            }
            (Some(one), Some(another)) if one == another || one == (another.1, another.0) => true,
            (Some((text, code)), Some(_)) if cause.is_under("on") => is_field(text) && is_field(code),
            // Where one side knows who it is, it has that character in place of the field.
            (Some((text, code)), _) if !echo.sides().any(is_choice) => {
                cause.part == Part::Context
                    && cause.sides().any(|test| {
                        let is_named = |term: &Term| test.parts.contains(term);
                        (test.is("==") || test.is("!="))
                            && text.ty.base == Base::Player
                            && is_named(text)
                            && is_named(code)
                    })
            }
            // Another timing has another subject, and an action needs no 可以.
            (None, Some((text, code))) if cause.is_under("on") => {
                let is_own = |term: &Term| term.is("==") && term.parts[0].is(".player") && term.parts[1].is("self");
                [text, code].iter().any(|timing| timing.name() == Some("action"))
                    && echo.sides().all(|term| is_choice(term) || is_own(term))
            }
            (None, None) => {
                echo.difference.text == cause.difference.text && echo.difference.code == cause.difference.code
                    || echo.sides().chain(cause.sides()).all(is_choice)
                        && echo.difference.text.is_some() == cause.difference.text.is_some()
            }
            _ => false,
        }
    }

    fn severity(&self, at: usize, kinds: &[Kind]) -> Option<Severity> {
        let (finding, kind) = (&self.findings[at], kinds[at]);
        let counts = |other: usize| other != at && matches!(kinds[other], Kind::Flat | Kind::Plain | Kind::Vague);
        let near = (0..kinds.len()).filter(|&other| counts(other) && self.are_near(finding, &self.findings[other]));
        let near: Vec<(&Finding, Kind)> = near.map(|other| (&self.findings[other], kinds[other])).collect();
        let in_pair = near.iter().filter(|(other, _)| (other.text, other.code) == (finding.text, finding.code));
        let in_pair: Vec<Kind> = in_pair.map(|(_, kind)| *kind).collect();
        let said = finding.text.map(|at| &self.text[at]);
        let holes: Vec<usize> = said.iter().flat_map(|said| self.holes_beside(said)).collect();
        // What was not understood may have been a new timing, a condition or a subject for all that follows it.
        let is_past_hole = said.is_some_and(|said| {
            said.action.span.file != TEXT || holes.iter().any(|&start| start < said.action.span.start as usize)
        });
        let is_lone = in_pair.is_empty() && !self.has_rival(finding);
        let is_muddled =
            self.findings.iter().filter(|other| (other.text, other.code) == (finding.text, finding.code)).count()
                > MOST_IN_PAIR;
        let is_conflict = match kind {
            _ if is_muddled => false,
            Kind::Flat if self.is_only_flaw_of_action(finding) => true,
            Kind::Flat if is_past_hole || self.has_rival(finding) => is_lone,
            Kind::Flat => in_pair.len() <= 2 && in_pair.iter().all(|kind| *kind == Kind::Flat) || near.len() <= 1,
            Kind::Plain if is_past_hole || finding.part == Part::Whole && !holes.is_empty() => false,
            Kind::Plain if finding.both().is_none() => self.is_missing(finding, &near, is_lone),
            Kind::Plain if finding.part == Part::Order => {
                near.iter().all(|(other, _)| other.part == Part::Whole) && is_lone
            }
            // Picks are numbered as they come, so any other difference may have shifted them.
            Kind::Plain if finding.sides().any(|term| term.contains(&|part| part.is("picked_one"))) => {
                is_lone && holes.is_empty() && near.iter().all(|(other, _)| other.part == Part::Whole)
            }
            Kind::Plain => {
                let is_own_matter = |(other, kind): &(&Finding, Kind)| other.both().is_some() && *kind != Kind::Vague;
                is_lone && near.len() <= 3 || near.len() == 1 && near.iter().all(is_own_matter)
            }
            _ => false,
        };
        let is_promise =
            |said: &Term| said.is("may") || said.is("limit") || finding.part == Part::Whole && is_plain_verb(said);
        let is_broken_promise = self.findings.len() == 1
            && self.reading.holes.is_empty()
            && finding.difference.code.is_none()
            && finding.sides().all(is_promise);
        let is_certain =
            is_broken_promise || kind == Kind::Flat && holes.is_empty() && in_pair.is_empty() && near.len() <= 1;
        is_conflict.then_some(if is_certain { Severity::Error } else { Severity::Warning })
    }

    /// A plain effect that is done once on both sides, and differs in nothing else, whatever it stands under.
    fn is_only_flaw_of_action(&self, finding: &Finding) -> bool {
        let (Some(said), Some(done), Part::Action) = (finding.text, finding.code, finding.part) else { return false };
        let is_once = |deed: &Deed| !["repeat", "per", "for_each", "while"].iter().any(|head| deed.has(head));
        let flaws = self.findings.iter().filter(|other| other.text == finding.text && other.part == Part::Action);
        is_plain_verb(&self.text[said].action)
            && is_once(&self.text[said])
            && is_once(&self.code[done])
            && flaws.count() == 1
            && !self.has_rival(finding)
    }

    /// The same verb elsewhere may be the true partner, or do the rest of the work.
    fn has_rival(&self, finding: &Finding) -> bool {
        let Some(said) = finding.text.map(|at| &self.text[at]) else { return false };
        let others = self.findings.iter().filter(|other| other.part == Part::Whole && !std::ptr::eq(*other, finding));
        others.flat_map(Finding::sides).any(|action| {
            action.head == said.action.head && (!action.is("set") || action.parts[0].head == said.action.parts[0].head)
        })
    }

    /// Whether what only one side has is nowhere on the other, in any shape.
    fn is_missing(&self, finding: &Finding, near: &[(&Finding, Kind)], is_lone: bool) -> bool {
        let is_text = finding.difference.text.is_some();
        let could_make_up = |other: &Finding| {
            let has_more = if is_text { other.difference.code.is_some() } else { other.difference.text.is_some() };
            has_more && (other.part == Part::Whole || finding.part != Part::Whole || other.part == Part::Action)
        };
        let keeps_memory = self.findings.iter().any(|other| other.part == Part::Whole && other.sides().any(is_murky));
        let is_unmistakable = finding.sides().all(|term| match finding.part {
            Part::Whole => {
                let own = if is_text { self.text } else { self.code };
                is_plain_verb(term) && own.iter().filter(|deed| deed.action.head == term.head).count() == 1
            }
            _ => is_lone && term.is("may"),
        });
        if is_unmistakable && !near.iter().any(|(other, _)| could_make_up(other) && !other.sides().any(is_murky)) {
            return true;
        }
        !keeps_memory && near.len() <= 2 && near.iter().all(|other| stand_apart(finding, *other))
    }
}

/// Whether something that only one side has cannot be the other finding in different words.
fn stand_apart(finding: &Finding, (other, kind): (&Finding, Kind)) -> bool {
    let is_same_side = other.both().is_none() && other.difference.text.is_some() == finding.difference.text.is_some();
    let both = || finding.sides().chain(other.sides());
    let are_whole = finding.part == Part::Whole && other.part == Part::Whole;
    let are_verbs = are_whole && both().all(is_plain_verb) && !both().any(|verb| verb.is("give") || verb.is("use"));
    let is_quality = |term: &Term| term.signed().1.is("is") && is_everyday(term);
    kind != Kind::Vague && (is_same_side && finding.part == other.part || are_verbs || both().all(is_quality))
}
