//! How plain a difference is, taken by itself.

use sgs_dsl::is_numeral;
use sgs_runtime::vocabulary::Base;

use super::case::Case;
use super::differences::atoms;
use super::findings::{Finding, Part};
use super::normal::ZONES;
use super::roads::is_other_road;
use super::term_facts::stated_by;
use crate::rule_tree::{Term, mirrored};
use crate::words::is_among;

/// The words that a text and its code have only one way to say.
const EVERYDAY: &str = "# + - * / < <= > >= == != and or not is self actor event item picked_one players others where any count \
    empty min max hp max_hp lost_hp armour attack_range hand_limit distance reaches wounded chained face_down in_turn \
    in_phase own_cards lord uses plays damages moves happened_in map distinct kingdoms mark rank suit colour class kingdom gender ordinary_trick delayed most least yang yin alike \
    unlike difference result judge contest may so limit per lasting until scope first_time";

/// The events that a text and its code have only one way to name.
const PLAIN_EVENTS: &str = "damaged dealing using playing targeting targeted recovering losing_hp dying death turn_start turn_end \
    round_start round_end game_start turn aiming";

/// The effects that cannot be had in another way.
const PLAIN_VERBS: &str = "draw recover lose_hp damage discard gain give turn_over gain_max_hp lose_max_hp recast gain_skill \
    put_top put_bottom put_away ask_use ask_play show look use play";

/// Two terms that each have more heads than this may be one thing in two forms.
const LARGEST_PLAIN: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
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

/// What code keeps for itself could stand for anything.
pub(super) fn is_murky(term: &Term) -> bool {
    term.contains(&|part| is_among(part.view().0, "memory var ? while unpicked crosses tag") && !part.constant)
}

fn is_kept_in_memory(finding: &Finding) -> bool {
    finding.difference.under.iter().any(|outer| outer.is("memory") || outer.is("set") && is_murky(&outer.parts[0]))
}

pub(super) fn is_unread(term: &Term) -> bool {
    term.contains(&|part| part.is("unread") || part.name() == Some("?"))
}

/// One side of a comparison says little of which test of the code it is, while its other side is not known.
fn is_set_against_unread(finding: &Finding) -> bool {
    let outer = finding.difference.under.last();
    outer.is_some_and(|test| mirrored(&test.head).is_some() && test.parts.iter().any(|side| side.is("unread")))
}

pub(super) fn is_everyday(term: &Term) -> bool {
    !term.contains(&|part| {
        let head = part.view().0;
        !(part.constant || head.starts_with(['.', '@']) || ZONES.contains(&head) || is_among(head, EVERYDAY))
    })
}

/// A test of nothing but an event's fields, or a rule that is used up. Code needs many that no text would say.
fn is_mechanism(test: &Term) -> bool {
    let is_worded = |part: &Term| {
        let head = part.view().0;
        !head.starts_with(['.', '@']) && mirrored(head).is_none() && !is_among(head, "# event not and or")
            || is_among(head, ".amount .from_hand .from_equipment")
    };
    test.ty.base == Base::Bool && !test.contains(&is_worded) || test.is("limit") && test.parts[1].name() == Some("once")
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

pub(super) fn is_plain_verb(action: &Term) -> bool {
    action.own.is_some() || is_among(&action.head, PLAIN_VERBS)
}

impl Case<'_> {
    pub fn kind(&self, finding: &Finding) -> Kind {
        let plain_if = |is_plain: bool| if is_plain { Kind::Plain } else { Kind::Vague };
        if self.is_owner_miscalled(finding) || self.is_backwards(finding) {
            return Kind::Plain;
        } else if finding.sides().any(is_unread)
            || is_set_against_unread(finding)
            || self.is_guessed(finding)
            || self.could_be_in_hole(finding)
        {
            return Kind::Unread;
        } else if is_other_road(finding, self) || self.is_left_open(finding) {
            return Kind::Road;
        } else if finding.sides().any(is_murky)
            || self.is_inferred(finding)
            || self.is_about_stray_pick(finding)
            || is_kept_in_memory(finding)
            || self.is_from_other_side(finding)
        {
            return Kind::Vague;
        }
        match (finding.part, &finding.difference.text, &finding.difference.code) {
            (Part::Whole, ..) if finding.code.is_some_and(|at| self.code[at].context.iter().any(is_murky)) => {
                Kind::Vague
            }
            // One lasting effect of a text may take several rules to make complete.
            (Part::Whole, None, Some(done)) if !is_plain_verb(done) && self.has_granted_twin(finding) => Kind::Vague,
            (Part::Order | Part::Whole, ..) => Kind::Plain,
            (_, Some(text), Some(code)) => Self::kind_of_pair(finding, text, code),
            (_, Some(said), None) => {
                let is_frame = said.is("on") || said.is("until") || said.is("repeat") && said.parts[0].int().is_some();
                plain_if(is_everyday(said) || is_frame || self.is_spelled_out(said))
            }
            (_, None, Some(done)) => {
                plain_if(finding.is_under("or") || done.is("early") || is_everyday(done) && !is_mechanism(done))
            }
            (_, None, None) => Kind::Vague,
        }
    }

    fn kind_of_pair(finding: &Finding, text: &Term, code: &Term) -> Kind {
        let are_durations = [text, code].iter().all(|end| end.is("scope") || end.is("until"));
        let are_records = [text, code].iter().all(|list| list.is("uses") || list.is("plays"));
        let is_same_type = text.ty.base == code.ty.base || are_durations || are_records;
        // An author may call a mark or a pile what they like.
        let is_own_name = text.constant
            && !text.head.ends_with('技')
            && ([Base::Pile, Base::Mark, Base::Tag].contains(&text.ty.base) || finding.is_under("mark"));
        let is_counted = !finding.is_under("option") && !finding.is_under("on");
        let are_numbers = text.int().is_some() && code.int().is_some();
        let are_names = text.constant && code.constant;
        let are_signs = mirrored(&text.head).is_some()
            && mirrored(&code.head).is_some()
            && text.parts[0] == code.parts[0]
            && text.parts[0].ty.base == Base::Int;
        let is_usual = |term: &Term| is_everyday(&term.with_parts(Vec::new())) || is_plain_verb(term);
        let is_one_word =
            is_same_type && text.parts == code.parts && !text.parts.is_empty() && is_usual(text) && is_usual(code)
                || text.negated() == *code;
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

    fn has_granted_twin(&self, finding: &Finding) -> bool {
        let Some(done) = self.done(finding).filter(|done| done.has("lasting")) else { return false };
        self.code.iter().any(|twin| !std::ptr::eq(twin, done) && twin.rule == done.rule && twin.has("lasting"))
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

    /// Whether some word of it is there in the text.
    fn is_spelled_out(&self, said: &Term) -> bool {
        !said.is("picks") && stated_by(said).iter().any(|fact| self.is_written(fact))
    }

    /// Whether the text's side is not in its words, but was supplied by the grammar.
    fn is_inferred(&self, finding: &Finding) -> bool {
        let Some(own) = &finding.difference.text else { return false };
        let words = self.words_of(own);
        match own.view() {
            // As for half of something.
            ("#", _) => {
                finding.difference.code.is_none()
                    && !words.contains(|c: char| c.is_ascii_digit() || is_numeral(c) || c == '倍')
            }
            ("scope", _) => !["回合", "轮", "阶段"].iter().any(|word| words.contains(word)),
            // Whose past is meant.
            ("==", [who, me]) if me.is("self") && who.contains(&|part| part.is("item")) => !words.contains('你'),
            _ => own.constant && own.ty.base == Base::Period && !self.is_period_written(own),
        }
    }

    /// Of one that lasts for good, no word is needed.
    pub fn is_period_written(&self, period: &Term) -> bool {
        period.name() == Some("game") || ["回合", "轮", "阶段"].iter().any(|word| self.words_of(period).contains(word))
    }

    /// Whether it is a test of a pick that only one of the two deeds stands under.
    fn is_about_stray_pick(&self, finding: &Finding) -> bool {
        let mut picks = self.of_pair(finding).filter(|other| other.both().is_none()).flat_map(Finding::sides);
        finding.part == Part::Context
            && picks.any(|pick| {
                (pick.is("picks") || pick.is("for_each"))
                    && finding.sides().any(|test| test.contains(&|part| *part == pick.parts[0]))
            })
    }
}
