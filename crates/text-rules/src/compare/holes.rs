//! What words that were not understood may have said, and so what is not held against the clauses around them.

use std::ops::Range;

use sgs_runtime::vocabulary::Base;

use super::case::Case;
use super::deeds::{Deed, OWN_EVENT};
use super::findings::{Finding, Part, is_about_subject};
use super::word_facts::could_mean_anything;
use crate::binding::{TEXT, range_of};
use crate::rule_tree::{Term, UNLIMITED};

fn has_pick(term: &Term) -> bool {
    term.contains(&|part| part.is("picked_one"))
}

impl Case<'_> {
    /// The holes of a deed's rule, and those that have no timing to be a rule of their own.
    fn holes_beside(&self, deed: &Deed) -> impl Iterator<Item = Range<usize>> {
        let at = deed.action.span.start as usize;
        self.reading.holes.iter().map(|hole| hole.range.clone()).filter(move |hole| {
            let homes = || self.reading.rules.iter().filter(|rule| range_of(rule.span).contains(&hole.start));
            homes().next().is_none()
                || homes().any(|rule| rule.timing() == Some("?") || range_of(rule.span).contains(&at))
        })
    }

    pub fn has_holes(&self, deed: &Deed) -> bool {
        self.holes_beside(deed).next().is_some()
    }

    /// Whether the text's side is only what a reader assumes, which unread words may have said otherwise.
    pub fn is_guessed(&self, finding: &Finding) -> bool {
        let (Some(said), Some(own)) = (self.said(finding), &finding.difference.text) else { return false };
        if !self.has_holes(said) {
            // What has no duration lasts for good, unless the duration is in a note.
            return own.name() == Some("game") && !self.reading.holes.is_empty();
        }
        let is_before = |start: u32| self.holes_beside(said).any(|hole| hole.start < start as usize);
        let is_past_hole = said.action.span.file != TEXT || is_before(own.span.start.max(said.action.span.start));
        let (theirs, span, is_untimed) =
            (finding.difference.code.as_ref(), range_of(own.span), said.timing() == Some("?"));
        let is_in_other_rule =
            |deed: &Deed| deed.context.contains(own) && self.done(finding).is_none_or(|done| done.rule != deed.rule);
        match own.view().0 {
            // An action or a conversion needs no 可以.
            "may" | "so" => {
                let is_trigger = |deed: &Deed| deed.timing().is_some_and(|timing| timing.contains(' '));
                let are_triggers = self.done(finding).is_some_and(is_trigger) && (is_untimed || is_trigger(said));
                !are_triggers || !self.is_offered(own)
            }
            "limit" => own.parts[1].name() == Some("once"),
            _ if finding.is_under("limit") => false,
            _ if self.holes_beside(said).any(|hole| hole.start <= span.start && span.end <= hole.end) => true,
            // The deeds may have the wrong partners.
            _ if finding.part == Part::Whole => {
                self.text.iter().filter(|deed| deed.action.span == own.span).count() > 1
            }
            _ if theirs.is_none() && self.code.iter().any(is_in_other_rule) => true,
            _ if finding.is_under("on") => {
                is_before(own.span.start) || self.code.iter().any(|deed| deed.timing() == Some(&own.head))
            }
            "picks" | "for_each" | "on" | "lasting" => is_past_hole || is_untimed,
            "option" => true,
            "picked_one" if theirs.is_some_and(|theirs| theirs.is("picked_one")) => true,
            // A subject that is left out is the owner, unless unread words have brought in another.
            "self" if self.words_of(own) == "你" && !finding.is_under("picks") => false,
            "self" => is_past_hole || theirs.is_some_and(|theirs| theirs.is("@target")),
            "==" if own.parts[1].is("self") && !self.words_of(own).contains('你') => is_past_hole,
            "==" | "!=" if has_pick(own) && theirs.is_some() && is_untimed => true,
            // 每… may have made one into many.
            "#" if theirs.is_some_and(|theirs| theirs.int().is_none()) => is_past_hole,
            _ if own.name() == Some("game") => true,
            // A 否则 may belong to an unread choice.
            _ if theirs == Some(&own.negated()) && self.words.contains("否则") => is_past_hole,
            _ => match own.ty.base {
                Base::Bool if is_about_subject(own) => is_before(own.span.start),
                Base::Bool => finding.part == Part::Action && theirs.is_none(),
                // A pronoun may stand for what they mention, and picks are numbered as they come.
                Base::Player => theirs.is_some_and(|theirs| !theirs.is("self")) && (is_past_hole || is_untimed),
                Base::Card | Base::Skill => (own.is("picked_one") || theirs.is_some_and(has_pick)) && is_past_hole,
                _ => own.is("picked_one") && is_past_hole,
            },
        }
    }

    /// Whether unread words could say what only the code has. `ledger` looks more closely at what they could.
    pub fn could_be_in_hole(&self, finding: &Finding) -> bool {
        let Some(said) = self.said(finding) else { return !self.reading.holes.is_empty() };
        let Some(done) = &finding.difference.code else { return false };
        // What a text leaves unsaid takes its default.
        let is_default = |term: &Term| term.constant && term.ty.base == Base::Bool || term.int() == Some(UNLIMITED);
        let is_limit = |hole: &Range<usize>| {
            self.words[hole.clone()].contains('限')
                || self.words.contains("各限")
                || self.text.iter().any(|deed| deed.context.contains(done))
        };
        let is_limit_unread = done.is("limit") && self.reading.holes.iter().any(|hole| is_limit(&hole.range));
        finding.difference.text.as_ref().is_none_or(is_default)
            && (is_limit_unread || self.holes_beside(said).any(|hole| self.could_say(hole, finding, said, done)))
    }

    fn could_say(&self, hole: Range<usize>, finding: &Finding, said: &Deed, done: &Term) -> bool {
        let words = &self.words[hole.clone()];
        let has = |any: &str| any.split(' ').any(|word| words.contains(word));
        let is_before = said.is_blank() || hole.start <= said.action.span.start as usize;
        // Words that come afterwards bear on an effect only as a proviso.
        let is_aside = self.words[..hole.start].ends_with(['（', '(']) || has("不能 限 每 须 至 仅 只 除 X 改");
        let head = said.context.iter().find(|term| term.is("on") && said.timing() != Some("?"));
        let is_in_head = head.is_none_or(|on| hole.start <= on.span.start as usize)
            || is_before && (words.starts_with(['若', '当', '且']) || words.ends_with(['时', '后', '内', '段']));
        match done.view().0 {
            "may" | "so" => {
                let is_choice = has("可 是否 选择 或 除非 需 能 任意 至多 若你");
                // A 可以 that follows an unread 若 is not yet a part of the head.
                let is_said_elsewhere =
                    said.is_blank() && self.text.iter().any(|deed| deed.rule == said.rule && deed.has("may"));
                is_said_elsewhere || is_before && (is_choice || could_mean_anything(words))
            }
            "limit" => has("次 第 首 下 每 阶段技 发动 本技能") || is_in_head && could_mean_anything(words),
            "per" => is_before && has("点 每 张 枚"),
            "#" => is_aside || has("多 少 加 减 再 额外 + - 倍 每"),
            _ if is_about_subject(done) && done.parts[0].parts[0].number == OWN_EVENT => is_in_head,
            _ => is_before || is_aside || finding.difference.text.is_some() || finding.part == Part::Action,
        }
    }
}
