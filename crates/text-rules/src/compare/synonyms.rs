//! Two terms that say the same, given what else their deeds say.

use sgs_runtime::vocabulary::Base;

use super::deeds::OWN_EVENT;
use super::riders::is_timeless;
use super::same::Pair;
use crate::binding::{TEXT, range_of};
use crate::rule_tree::{Term, UNLIMITED};
use crate::words::is_among;

impl Pair<'_> {
    pub fn are_same(&self, text: &Term, code: &Term, outer: (&str, &[Term])) -> bool {
        match (text.view(), code.view(), outer) {
            // Nothing but a 杀 or a 闪 is ever played, so code need not say `to use`.
            (_, _, ("converts", [_, _, names, _, plays, _])) if text == plays && code.name() == Some("true") => {
                let is_played = |name: &Term| matches!(name.name(), Some("杀" | "闪" | "basic"));
                let is_known =
                    names.constant || names.contains(&|part| part.is("ordinary_trick") || part.name() == Some("trick"));
                is_known
                    && !names.contains(&is_played)
                    && self.said.action.parts[3] == self.done.action.parts[3]
                    && self.said.action.parts[5] == self.done.action.parts[5]
            }
            (_, _, ("on", _)) if is_timeless(self.said, text) && is_timeless(self.done, code) => true,
            // A turn or a phase is that of the one whose turn it is.
            (("current_player", _), (".player", [event]), _) | ((".player", [event]), ("current_player", _), _) => {
                let is_in_turn = |timing: &str| timing.ends_with("_phase") || timing.starts_with("at turn_");
                event.number == OWN_EVENT && !self.done.has("lasting") && self.done.timing().is_some_and(is_in_turn)
            }
            (_, ("min", [a, b]), ("picks", _)) if a == text || b == text => {
                self.is_cap_by_supply(if a == text { b } else { a })
            }
            // There are three classes.
            (("not", [one]), ("or", [a, b]), _) | (("or", [a, b]), ("not", [one]), _) => {
                let is_class = |test: &&Term| {
                    test.is("is")
                        && test.parts[1].constant
                        && test.parts[1].ty.base == Base::Class
                        && test.parts[0] == one.parts[0]
                };
                [one, a, b].iter().all(is_class) && one != a && one != b && a != b
            }
            // A card cannot be made void for anyone twice.
            ((".targets", own), ("effective_targets", theirs), ("picks", [picked, ..])) => {
                let is_spared =
                    |test: &Term| test.parts.contains(picked) && test.parts.iter().any(|who| who.is("@target"));
                own == theirs
                    && self.done.action.parts.first().is_some_and(|query| query.name() == Some("effect"))
                    && self.done.context.iter().any(is_spared)
            }
            // Nobody forgets a card of their own that they have laid face down.
            (("list", []), ("self", _), ("put_pile_face_down", [_, cards, ..])) => {
                self.done.context.iter().any(|term| {
                    term.is("picks")
                        && term.parts[0] == *cards
                        && term.parts[1].is("hand")
                        && term.parts[1].parts[0] == *code
                })
            }
            (("gained_thus", [period, to, ..]), ("result", [call]), _) if call.is("gain_from_each") => {
                let gains = self
                    .code
                    .iter()
                    .filter(|deed| deed.rule == self.done.rule && is_among(deed.action.view().0, "gain draw give"));
                period.name() == Some("none")
                    && (to.name() == Some("none") || *to == call.parts[0])
                    && gains.count() == 1
            }
            (("scope", [period]), ("upcoming", _), _) => period.name() == Some("game") && self.waits_for_next(),
            // The hand is counted only in the discard phase.
            (_, _, ("scope", _)) if text.name() == Some("turn") && code.name() == Some("phase") => {
                self.done.timing() == Some("at discard_phase")
                    && self
                        .done
                        .action
                        .parts
                        .first()
                        .is_some_and(|query| matches!(query.name(), Some("counting" | "hand_limit")))
            }
            (_, ("other_party", [_, me]), _) => me.is("self") && self.is_other_party(text),
            (("gained_thus", own), ("drawn_thus", theirs), _) => {
                own == theirs && !self.code.iter().any(|deed| deed.action.is("gain"))
            }
            (("put_equipment", own), ("place", theirs @ [_, card]), _) => {
                let is_worn = |term: &Term| term.is("picks") && term.parts[0] == *card && term.parts[1].is("equipped");
                own == theirs && self.done.context.iter().any(is_worn)
            }
            // A text has no name for what it says to remember.
            (_, _, ("memory", _)) if text.constant && code.constant => {
                let is_other = |part: &Term| part.is("memory") && part.parts[1] != *code;
                !self.code.iter().any(|deed| deed.any(&is_other))
            }
            _ if text.constant && code.constant && text.ty.base == Base::Tag => {
                code.head.strip_suffix('牌') == Some(&text.head)
            }
            // A text that gives a pile no name leaves it to the code.
            _ if text.constant && code.constant && text.ty.base == Base::Pile && code.ty.base == Base::Pile => {
                let is_other_pile = |part: &Term| part.constant && part.ty.base == Base::Pile && part != code;
                let is_unnamed =
                    !self.words.contains(&*text.head) || self.words.contains(&format!("“{}”牌", text.head));
                is_unnamed && !self.code.iter().any(|deed| deed.any(&is_other_pile))
            }
            // 任意张 and 至多两张 do not say whether none will do.
            (_, _, ("picks", [.., fewest, most])) if text == fewest && fewest != most && code.int() == Some(0) => {
                let is_open = |words: &str| words.contains("任意") || words.contains("至多");
                text.int() == Some(1) && self.words_of(&outer.1[0]).is_some_and(is_open)
            }
            (_, _, ("picks", _)) if text.int() == Some(UNLIMITED) => self.is_cap_by_supply(code),
            _ => false,
        }
    }

    fn words_of(&self, term: &Term) -> Option<&str> {
        self.words.get(range_of(term.span)).filter(|_| term.span.file == TEXT)
    }
}
