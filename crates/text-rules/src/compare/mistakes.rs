//! Which differences are mistakes.
//!
//! A difference may mean that the code is wrong, or only that it gets there by another road. It is a mistake when it is
//! plain and nothing else is left that could make up for it.

use std::ops::Range;

use sgs_diagnostic::Severity;
use sgs_dsl::is_numeral;
use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::differences::atoms;
use super::facts::{Fact, could_mean_anything, stated_by};
use super::findings::{Finding, Part, Place, is_about_subject};
use super::normal::ZONES;
use super::roads::is_other_road;
use crate::binding::{Reading, TEXT, range_of};
use crate::rule_tree::{Term, UNLIMITED, mirrored};
use crate::words::is_among;

/// The words that a text and its code have only one way to say.
const EVERYDAY: &str = "# + - * / < <= > >= == != and or not is self actor event item picked_one players others where any count \
    empty min max hp max_hp lost_hp armour attack_range hand_limit distance reaches wounded chained face_down in_turn \
    in_phase own_cards lord uses plays damages happened_in map distinct kingdoms mark rank suit colour class kingdom gender ordinary_trick delayed most least yang yin current_player alike \
    unlike difference result judge contest may so limit per lasting until scope first_time";

/// The events that a text and its code have only one way to name.
const PLAIN_EVENTS: &str = "damaged dealing using playing targeting targeted recovering losing_hp dying death turn_start turn_end \
    round_start round_end game_start turn aiming";

/// The effects that cannot be had in another way.
const PLAIN_VERBS: &str = "draw recover lose_hp damage discard gain give turn_over gain_max_hp lose_max_hp recast gain_skill \
    put_top put_bottom put_away ask_use ask_play show look use play";

/// Two deeds that differ in more ways are not the same deed.
const MOST_IN_PAIR: usize = 5;

/// Among more differences than this, a plain one may only be a part of another form.
const MOST_NEAR: usize = 2;

/// Two terms that each have more heads than this may be one thing in two forms.
const LARGEST_PLAIN: usize = 6;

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
    /// For each pair of deeds.
    pub all: &'c [Finding],
    /// Each only once.
    pub findings: &'c [Finding],
    pub reading: &'c Reading,
    pub words: &'c str,
    /// What its words could mean, one by one.
    pub written: Vec<Fact>,
}

/// What code keeps for itself could stand for anything.
fn is_murky(term: &Term) -> bool {
    term.contains(&|part| is_among(part.view().0, "memory var ? while unpicked crosses tag") && !part.constant)
}

fn is_kept_in_memory(finding: &Finding) -> bool {
    finding.difference.under.iter().any(|outer| outer.is("memory") || outer.is("set") && is_murky(&outer.parts[0]))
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
    if another.starts_with("last ") {
        return false;
    }
    let [one, another] = [one, another].map(|timing| timing.rsplit(' ').next().unwrap_or(timing));
    let is_plain = |event: &str| event.ends_with("_phase") || is_among(event, PLAIN_EVENTS);
    let are_phases =
        [one, another].iter().all(|event| event.ends_with("_phase") || ["action", "drawing"].contains(event));
    let is_one_phase =
        [["draw_phase", "drawing"], ["drawing", "draw_phase"], ["play_phase", "action"]].contains(&[one, another]);
    // One follows at once on the other.
    let are_close = [["turn", "turn_end"], ["aiming", "targeting"], ["aiming", "targeted"], ["aiming", "using"]]
        .iter()
        .any(|pair| pair.contains(&one) && pair.contains(&another));
    one == another || is_plain(one) && is_plain(another) && !are_close || are_phases && !is_one_phase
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
        if self.is_owner_miscalled(finding) {
            return Kind::Plain;
        } else if finding.sides().any(is_unread) || self.is_guessed(finding) || self.could_be_in_hole(finding) {
            return Kind::Unread;
        } else if is_other_road(finding, self) || self.is_left_open(finding) {
            return Kind::Road;
        } else if self.is_inferred(finding) || self.is_about_stray_pick(finding) {
            return Kind::Vague;
        } else if finding.sides().any(is_murky) || is_kept_in_memory(finding) || self.is_from_other_side(finding) {
            return Kind::Vague;
        }
        match (finding.part, &finding.difference.text, &finding.difference.code) {
            (Part::Whole, ..) if finding.code.is_some_and(|at| self.code[at].context.iter().any(is_murky)) => {
                Kind::Vague
            }
            (Part::Order | Part::Whole, ..) => Kind::Plain,
            (_, Some(text), Some(code)) => Self::kind_of_pair(finding, text, code),
            (_, Some(said), None) => {
                plain_if(is_everyday(said) || said.is("on") || said.is("until") || self.is_spelled_out(said))
            }
            (_, None, done) => plain_if(
                finding.is_under("or") || done.as_ref().is_some_and(|done| is_everyday(done) || done.is("early")),
            ),
        }
    }

    fn kind_of_pair(finding: &Finding, text: &Term, code: &Term) -> Kind {
        let is_same_type = text.ty.base == code.ty.base;
        // An author may call a mark or a pile what they like.
        let is_own_name =
            text.constant && ([Base::Pile, Base::Mark, Base::Tag].contains(&text.ty.base) || finding.is_under("mark"));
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
        let is_within = |one: &Term, all: &Term| atoms(one).iter().all(|test| atoms(all).contains(test));
        let is_regrouped = text.ty.base == Base::Bool && (is_within(text, code) || is_within(code, text));
        let is_one_word = is_one_word || is_regrouped;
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
            || !are_verbs
                && (is_one_word
                    || are_names
                    || is_same_type
                        && is_everyday(text)
                        && is_everyday(code)
                        && text.size().min(code.size()) <= LARGEST_PLAIN)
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

    /// 其 is never the skill's owner, whoever else it may be.
    fn is_owner_miscalled(&self, finding: &Finding) -> bool {
        finding.both().is_some_and(|(said, done)| said.is("unread") && done.is("self") && self.words_of(said) == "其")
    }

    fn words_of(&self, term: &Term) -> &str {
        self.words.get(range_of(term.span)).filter(|_| term.span.file == TEXT).unwrap_or_default()
    }

    /// Whether some word of it is there in the text.
    fn is_spelled_out(&self, said: &Term) -> bool {
        !said.is("picks") && stated_by(said).iter().any(|fact| self.is_written(fact))
    }

    pub fn is_written(&self, fact: &Fact) -> bool {
        self.written.iter().any(|known| known.meets(fact))
    }

    /// Whether the text's side is a number that the grammar supplied, as it does for half of something.
    fn is_inferred(&self, finding: &Finding) -> bool {
        let Some(number) = finding.difference.text.as_ref().filter(|term| term.int().is_some()) else { return false };
        let has_figure = self.words_of(number).contains(|c: char| c.is_ascii_digit() || is_numeral(c) || c == '倍');
        finding.difference.code.is_none() && !has_figure
    }

    /// Whether it is a test of a pick that only one of the two deeds stands under.
    fn is_about_stray_pick(&self, finding: &Finding) -> bool {
        let of_pair = self.all.iter().filter(|other| (other.text, other.code) == (finding.text, finding.code));
        let mut picks = of_pair.filter(|other| other.both().is_none()).flat_map(Finding::sides);
        finding.part == Part::Context
            && picks.any(|pick| {
                (pick.is("picks") || pick.is("for_each"))
                    && finding.sides().any(|test| test.contains(&|part| *part == pick.parts[0]))
            })
    }

    /// Whether a choice is in the words, and not only in how they were put together.
    pub fn is_offered(&self, choice: &Term) -> bool {
        ["可", "是否", "选择", "或", "除非", "需"].iter().any(|word| self.words_of(choice).contains(word))
    }

    /// Whether the text's side is only what a reader assumes, which unread words before it may have said otherwise.
    pub fn is_guessed(&self, finding: &Finding) -> bool {
        let (Some(said), Some(own)) = (finding.text.map(|at| &self.text[at]), &finding.difference.text) else {
            return false;
        };
        let start = own.span.start.max(said.action.span.start) as usize;
        let mut earlier = self.holes_beside(said).filter(|hole| hole.start < start || said.action.span.file != TEXT);
        let is_own_hole = |hole: &Range<usize>| said.is_blank() && hole.start == said.action.span.start as usize;
        let theirs = finding.difference.code.as_ref();
        let has_pick = |term: &Term| term.contains(&|part| part.is("picked_one"));
        let (has_holes, span) = (self.holes_beside(said).next().is_some(), range_of(own.span));
        let is_elsewhere = || {
            self.code
                .iter()
                .any(|deed| deed.context.contains(own) && deed.rule != self.code[finding.code.unwrap_or(0)].rule)
        };
        match own.view().0 {
            "may" | "so" => {
                has_holes
                    && (said.timing().is_none_or(|timing| timing == "?" || timing == "action") || !self.is_offered(own))
            }
            _ if said.timing() == Some("?")
                && own.ty.base == Base::Player
                && self.words_of(own) != "你"
                && theirs.is_some_and(|theirs| !theirs.is("self")) =>
            {
                true
            }
            "limit" => has_holes && own.parts[1].name() == Some("once"),
            // A head has the place of its whole rule.
            _ if finding.is_under("limit") => false,
            _ if self.holes_beside(said).any(|hole| hole.start <= span.start && span.end <= hole.end) => true,
            _ if has_holes && theirs.is_none() && is_elsewhere() => true,
            _ if has_holes
                && finding.is_under("on")
                && self.code.iter().any(|deed| deed.timing() == Some(&own.head)) =>
            {
                true
            }
            "==" | "!=" if has_pick(own) && theirs.is_some() && said.timing() == Some("?") => true,
            // Picks are numbered as they come.
            "picked_one" if theirs.is_some_and(|theirs| !theirs.is("self")) => earlier.next().is_some(),
            "picks" | "for_each" => earlier.next().is_some(),
            "option" => has_holes,
            "self" if theirs.is_some_and(|theirs| theirs.is("@target")) => has_holes,
            "self" => (self.words_of(own) != "你" || finding.is_under("picks")) && earlier.next().is_some(),
            "==" if own.parts[1].is("self") && !self.words_of(own).contains('你') => earlier.next().is_some(),
            "on" | "lasting" => earlier.next().is_some() || said.timing() == Some("?"),
            _ if own.name() == Some("game") => !self.reading.holes.is_empty(),
            _ if own.ty.base == Base::Skill && theirs.is_some_and(has_pick) => has_holes,
            // A 否则 may belong to an unread choice.
            _ if theirs == Some(&own.negated()) && self.words.contains("否则") => earlier.next().is_some(),
            _ if own.ty.base == Base::Bool && finding.part == Part::Action && theirs.is_none() => has_holes,
            // 每… may have made one into many.
            "#" if theirs.is_some_and(|theirs| theirs.int().is_none()) => earlier.any(|hole| !is_own_hole(&hole)),
            _ if own.ty.base == Base::Player || own.ty.base == Base::Card && theirs.is_some_and(has_pick) => {
                theirs.is_some_and(|theirs| !theirs.is("self")) && earlier.next().is_some()
            }
            // A timing may have lost its first half.
            _ if finding.is_under("on") || is_about_subject(own) => {
                earlier.any(|hole| hole.start < own.span.start as usize)
            }
            _ => false,
        }
    }

    /// Whether the words that were not understood could say what only the code has. `ledger` looks at that more closely.
    fn could_be_in_hole(&self, finding: &Finding) -> bool {
        let Some(said) = finding.text.map(|at| &self.text[at]) else { return !self.reading.holes.is_empty() };
        // What a text leaves unsaid takes its default.
        let is_default = |term: &Term| term.constant && term.ty.base == Base::Bool || term.int() == Some(UNLIMITED);
        let Some(done) = &finding.difference.code else { return false };
        let could_say = |hole: Range<usize>| {
            let (words, is_before) =
                (&self.words[hole.clone()], said.is_blank() || hole.start <= said.action.span.start as usize);
            let has = |any: &str| any.split(' ').any(|word| words.contains(word));
            let is_aside = self.words[..hole.start].ends_with(['（', '(']) || has("不能 限 每 须 至 仅 只 除 X 改");
            match done.view().0 {
                "may" | "so" => {
                    is_before && has("可 是否 选择 或 除非 需 能 任意 至多 若你")
                        || could_mean_anything(words) && is_before
                }
                "limit" => {
                    has("限 次 第 首 下 每 技 发动")
                        || self.words.contains("各限")
                        || could_mean_anything(words) && is_before
                }
                "per" => has("点 每 张 枚") && is_before,
                _ if is_about_subject(done) && said.timing() != Some("?") && !said.has("lasting") => {
                    is_before && (!said.is_blank() || has("若 当 其他 时 后"))
                }
                _ => is_before || is_aside || finding.difference.text.is_some() || finding.part == Part::Action,
            }
        };
        let is_limit_unread = || self.reading.holes.iter().any(|hole| self.words[hole.range.clone()].contains('限'));
        finding.difference.text.as_ref().is_none_or(is_default)
            && (self.holes_beside(said).any(could_say) || done.is("limit") && is_limit_unread())
    }

    /// The holes of a deed's rule, and those that have no timing to be a rule of their own.
    fn holes_beside(&self, deed: &Deed) -> impl Iterator<Item = Range<usize>> {
        let at = deed.action.span.start as usize;
        self.reading.holes.iter().map(|hole| hole.range.clone()).filter(move |hole| {
            let homes = || self.reading.rules.iter().filter(|rule| range_of(rule.span).contains(&hole.start));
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
            // One word of the text, of two characters.
            (Some((text, code)), Some((same, too))) if text.span == same.span && text.head == same.head && code.head == too.head => true,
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
        let of_pair: Vec<Place> = self
            .all
            .iter()
            .filter(|other| (other.text, other.code) == (finding.text, finding.code))
            .map(Finding::place)
            .collect();
        let is_of_pair = |other: &Finding| of_pair.contains(&other.place());
        let in_pair = near.iter().filter(|(other, _)| is_of_pair(other));
        let in_pair: Vec<Kind> = in_pair.map(|(_, kind)| *kind).collect();
        let said = finding.text.map(|at| &self.text[at]);
        let has_holes = said.is_some_and(|said| self.holes_beside(said).next().is_some());
        let is_lone = in_pair.is_empty() && !self.has_rival(finding);
        let of_pair = || self.findings.iter().zip(kinds).filter(|(other, _)| is_of_pair(other));
        let is_muddled =
            of_pair().filter(|(_, kind)| !matches!(kind, Kind::Unread | Kind::Echo)).count() > MOST_IN_PAIR;
        let is_of_people = finding.sides().any(|term| term.ty.base == Base::Player || term.is("!=") && term.parts[1].is("self"));
        let is_pronoun = finding.both().is_some_and(|(said, _)| ["你", "其"].contains(&self.words_of(said)));
        let is_conflict = match kind {
            Kind::Flat | Kind::Plain if self.is_sharp(finding) => true,
            _ if is_muddled => false,
            Kind::Plain if near.len() > MOST_NEAR => false,
            // Unread words can bring in anyone.
            Kind::Plain if is_of_people && !is_pronoun && !self.reading.holes.is_empty() => false,
            // Of two tests of a kind, unread words may be the one and have taken the other's partner.
            _ if finding.both().is_some_and(|(said, _)| of_pair().any(|(other, kind)| *kind == Kind::Unread && other.both().is_none() && other.difference.code.as_ref().is_some_and(|done| said.constant && done.contains(&|part| part == said)))) => false,
            // These may not be the same deed at all.
            _ if has_holes
                && finding.part == Part::Action
                && of_pair().any(|(other, _)| other.is_under("on") && !other.sides().any(is_unread)) =>
            {
                false
            }
            Kind::Flat if self.is_only_flaw_of_action(finding) => true,
            Kind::Flat if self.has_rival(finding) => false,
            Kind::Flat => {
                in_pair.len() <= 2 && in_pair.iter().all(|kind| *kind == Kind::Flat) || near.len() <= 1 && !has_holes
            }
            Kind::Plain if finding.part == Part::Whole => self.is_missing(finding, &near),
            // Past a hole, deeds that differ may have the wrong partners.
            Kind::Plain if finding.part == Part::Order => {
                is_lone && (!has_holes || self.findings.iter().all(|other| other.part != Part::Action))
            }
            // What only one side has may be on the other in another shape.
            Kind::Plain if finding.both().is_none() => {
                let is_text = finding.difference.text.is_some();
                let is_choice = |term: &Term| term.is("may") || term.is("so");
                let could_be_it = |(other, kind): (&Finding, &Kind)| {
                    let theirs = if is_text { &other.difference.code } else { &other.difference.text };
                    let is_same_sort = theirs.as_ref().is_some_and(|theirs| {
                        finding.sides().any(is_choice) == is_choice(theirs)
                            || theirs.is("option")
                            || other.is_under("on")
                    });
                    let are_qualities = finding.sides().chain(other.sides()).all(is_quality);
                    is_same_sort
                        && !matches!(kind, Kind::Echo | Kind::Flat)
                        && !are_qualities
                        && (*kind != Kind::Road || other.both().is_some())
                };
                let is_kept = |other: &Finding| other.part == Part::Whole && other.sides().any(is_murky);
                let needs_memory = finding.sides().any(|term| term.is("limit"));
                // What waits for a later time can be coded in many ways.
                let waits = finding
                    .sides()
                    .any(|term| term.is("on") || term.is("lasting") || term.is("==") && term.parts[0].is("event"));
                !of_pair().any(could_be_it)
                    && !(waits && (has_holes || self.findings.len() > 1))
                    && !(self.has_rival(finding)
                        && !finding.sides().all(|term| term.is("limit") || is_about_subject(term)))
                    && !(needs_memory && self.findings.iter().any(is_kept))
            }
            // Picks are numbered as they come, so any other difference may have shifted them.
            Kind::Plain
                if finding.sides().any(|term| term.contains(&|part| part.is("picked_one")))
                    && !finding.sides().any(|term| self.words_of(term) == "你") =>
            {
                is_lone && near.iter().all(|(other, _)| other.part == Part::Whole)
            }
            Kind::Plain => {
                let is_own_matter = |(other, kind): &(&Finding, Kind)| other.both().is_some() && *kind != Kind::Vague;
                is_lone || near.len() == 1 && near.iter().all(is_own_matter) && !has_holes
            }
            _ => false,
        };
        let is_promise =
            |said: &Term| said.is("may") || said.is("limit") || finding.part == Part::Whole && is_plain_verb(said);
        let is_broken_promise = self.findings.len() == 1
            && self.reading.holes.is_empty()
            && finding.difference.code.is_none()
            && finding.sides().all(is_promise);
        let is_certain = is_broken_promise || kind == Kind::Flat && !has_holes && in_pair.is_empty() && near.len() <= 1;
        is_conflict.then_some(if is_certain { Severity::Error } else { Severity::Warning })
    }

    /// A test against its own negation, or one phase against another, where neither side has the other's anywhere. No
    /// difference of form around it can account for that.
    fn is_sharp(&self, finding: &Finding) -> bool {
        let Some((said, done)) = finding.both() else { return false };
        let phase = |timing: &Term| timing.name().and_then(|name| name.strip_prefix("at ")).is_some_and(|event| event.ends_with("_phase"));
        let lacks = |deeds: &[Deed], term: &Term| !deeds.iter().any(|deed| deed.context.iter().any(|known| known == term || known.is("on") && known.parts[1] == *term));
        let is_opposite = finding.difference.under.is_empty() && said.ty.base == Base::Bool && said.negated() == *done;
        (is_opposite || phase(said) && phase(done)) && lacks(self.code, said) && lacks(self.text, done)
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
            action.head == said.action.head
                && (!["set", "modify", "forbid"].contains(&&*action.head)
                    || action.parts[0].head == said.action.parts[0].head)
        })
    }

    /// Whether a deed that only one side has is nowhere on the other, in any shape.
    fn is_missing(&self, finding: &Finding, near: &[(&Finding, Kind)]) -> bool {
        let is_text = finding.difference.text.is_some();
        let could_make_up = |other: &Finding| {
            let has_more = if is_text { other.difference.code.is_some() } else { other.difference.text.is_some() };
            has_more && (other.part == Part::Whole || other.part == Part::Action) && !other.sides().any(is_murky)
        };
        let keeps_memory = self.findings.iter().any(|other| other.part == Part::Whole && other.sides().any(is_murky));
        let own = if is_text { self.text } else { self.code };
        let is_unmistakable =
            |term: &Term| is_plain_verb(term) && own.iter().filter(|deed| deed.action.head == term.head).count() == 1;
        // Unread words leave deeds of the code over, and any of them could be this one.
        let is_left_over = |other: &Finding| other.part == Part::Whole && other.difference.text.is_some() != is_text;
        // A memory can stand for cards that are not real.
        let is_of_cards = keeps_memory && finding.sides().all(|action| is_among(&action.head, "gain give show"));
        if (is_of_cards || !self.reading.holes.is_empty()) && self.findings.iter().any(is_left_over) {
            return false;
        } else if finding.sides().all(is_unmistakable) && !near.iter().any(|(other, _)| could_make_up(other)) {
            return true;
        }
        !keeps_memory && near.len() <= 2 && near.iter().all(|other| stand_apart(finding, *other))
    }
}

fn is_quality(test: &Term) -> bool {
    test.signed().1.is("is") && is_everyday(test)
}

/// Whether a deed that only one side has cannot be the other finding in different words.
fn stand_apart(finding: &Finding, (other, kind): (&Finding, Kind)) -> bool {
    let is_same_side = other.difference.text.is_some() == finding.difference.text.is_some();
    let both = || finding.sides().chain(other.sides());
    let are_verbs = both().all(is_plain_verb) && !both().any(|verb| verb.is("give") || verb.is("use"));
    kind != Kind::Vague && other.part == Part::Whole && (is_same_side || are_verbs)
}
