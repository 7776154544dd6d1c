//! The head of a clause: the timing or query that it listens to, and the patterns that narrow it down.

use sgs_diagnostic::{Help, Lang, Repair, Span, text};
use sgs_dsl::ast;
use sgs_runtime::vocabulary::{Base, Phase, Query, Record, Timing, Type};

use super::Checker;
use super::offers::{argument_referent, query_referent, timing_referent};
use super::openings::Opening;
use super::{Place, names::Field};
use crate::analysis::Referent;
use crate::define::suggestion;
use crate::tree::Expr;

/// A timing, as a clause hears it.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub timing: Timing,
    pub event: Type,
    /// The phase or declared event that it is limited to.
    pub key: Option<u16>,
    /// `instead of`: invoking the clause prevents the event.
    pub replaces: bool,
    pub is_reply: bool,
}

impl Checker<'_, '_> {
    pub(super) fn moment(&mut self, source: &ast::Timing) -> Option<Moment> {
        let (path, preposition) = (&source.head.name, source.preposition.value.as_str());
        let replaces = preposition == "instead";
        // Damage is replaced at the same timing as it is changed, so that is preferred to `before`.
        let wanted: &[&str] = match preposition {
            "instead" => &["when", "before"],
            "" => &["at", "when", "after"],
            _ => &[preposition],
        };
        let suits = |timing: &Timing, wanted: &str| {
            timing.info().preposition == wanted && (!replaces || timing.info().preventable)
        };
        if self.compiler.is_cursor(&path.name) {
            self.offer_timings(path, |timing| wanted.iter().any(|wanted| suits(&timing, wanted)));
            return None;
        }
        let phase = Phase::ALL.iter().find(|phase| phase.spelling() == path.name);
        let named = self.compiler.base_named(&path.name, self.from.pack);
        let stands = |timing: &Timing| {
            !matches!(named, Some(Base::Custom(_))) || sgs_prelude::released::has_timing(timing.info().entry.name)
        };
        let is_built_in = |word: &str| Timing::ALL.iter().any(|timing| timing.info().word == word && stands(timing));
        let (word, key, declared) = match (phase, named) {
            (Some(&phase), _) => ("phase", Some(phase as u16), None),
            _ if is_built_in(&path.name) => (path.name.as_str(), None, None),
            (_, Some(Base::Custom(event))) => ("", Some(event), Some(Base::Custom(event))),
            (_, Some(Base::Error)) => return None,
            _ => {
                self.unknown_timing(path, preposition.is_empty(), !source.head.patterns.is_empty());
                return None;
            }
        };
        let timings: Vec<Timing> = Timing::ALL.iter().copied().filter(|timing| timing.info().word == word).collect();
        let Some(&timing) = wanted.iter().find_map(|wanted| timings.iter().find(|timing| suits(timing, wanted))) else {
            let (name, written) = (&path.name, if replaces { "instead of" } else { preposition });
            let choices: Vec<String> =
                timings.iter().map(|timing| format!("{} {name}", timing.info().preposition)).collect();
            let valid = Lang::En.join(choices.iter().map(|choice| format!("`{choice}`")));
            let message = text!("there is no timing `{written} {name}`", "没有 `{written} {name}` 这个时机");
            self.error(
                "timing::preposition",
                source.preposition.span.to(path.span),
                message,
                Help::replacing(text!("Write one of: {valid}.", "可以写：{valid}。"), choices),
            );
            return None;
        };
        self.compiler.note(path.span, |compiler| {
            declared.map_or(Some(timing_referent(&path.name, timing)), |event| compiler.type_referent(event))
        });
        Some(Moment {
            timing,
            event: declared.unwrap_or(Base::Event(timing.info().record)).one(),
            key,
            replaces,
            is_reply: false,
        })
    }

    /// What ends a lasting effect. An event of the pack's own comes before a timing that is spelt like it.
    pub(super) fn ending(&mut self, source: &ast::Timing) -> Option<Moment> {
        let name = sgs_dsl::canonical(source.head.name.written()).into_owned();
        if !name.contains(' ') || self.compiler.base_named(&name, self.from.pack).is_none() {
            return self.moment(source);
        }
        let mut own = source.clone();
        if own.head.name.name != name {
            (own.preposition.value, own.head.name.name) = (String::new(), name);
        }
        self.moment(&own)
    }

    /// `is_whole` if no word such as `after` comes before it.
    fn unknown_timing(&mut self, path: &ast::Path, is_whole: bool, has_patterns: bool) {
        let name = &path.name;
        let built_in =
            Timing::ALL.iter().map(|timing| timing.info().word).chain(Phase::ALL.iter().map(|phase| phase.spelling()));
        let declared = self.compiler.image.events.iter().map(|event| event.name.as_str());
        let words: Vec<&str> = built_in.chain(declared).filter(|word| !word.is_empty()).collect();
        let stem = name.trim_end_matches("ed").trim_end_matches("ing").trim_end_matches('e');
        let related = words.iter().find(|word| stem.len() > 1 && word.starts_with(stem));
        let common = text!(
            "Common timings are `after damaged`, `when dealing`, `when using`, `after losing` and `at end_phase`.",
            "常用的时机有 `after damaged`、`when dealing`、`when using`、`after losing` 和 `at end_phase`。"
        );
        let otherwise = related.map_or(common.into(), |meant| Help::did_you_mean(meant));
        let worded = is_whole.then(|| sgs_dsl::timing_meant(name, has_patterns)).flatten();
        let help = worded.unwrap_or_else(|| suggestion(name, words.iter().copied(), otherwise));
        self.error(
            "timing::unknown",
            path.span,
            text!("there is no timing called `{name}`", "找不到时机 `{name}`"),
            help,
        );
    }

    pub(super) fn require_preventable(&mut self, span: Span) {
        let Some(info) = self.context.timing.map(|moment| moment.timing.info()).filter(|info| !info.preventable) else {
            return;
        };
        let earlier = Timing::ALL
            .iter()
            .map(|timing| timing.info())
            .filter(|other| other.record == info.record && other.preventable);
        let earlier =
            Lang::En.join(earlier.map(|other| format!("`{} {}`", other.preposition, other.word).replace(" `", " …`")));
        let help = if earlier.is_empty() {
            text!("This kind of event cannot be prevented.", "这种事件无法防止。")
        } else {
            text!("It can be prevented at {earlier}.", "可以在这些时机防止：{earlier}。")
        };
        self.error(
            "timing::not_preventable",
            span,
            text!("the event cannot be prevented at this timing", "在这个时机不能防止该事件"),
            help,
        );
    }

    /// Whether a pattern is just `self`, which the runtime tests without running any code.
    fn is_focus(&self, pattern: &ast::Argument) -> bool {
        self.context.owner.is_some() && pattern.choice.count.is_none() && pattern.choice.value.as_word() == Some("self")
    }

    /// The first pattern is about the timing's subject. Each other one is about the first field that it suits.
    /// Patterns cannot see the event's own fields, so a name in them always means something from outside.
    pub(super) fn timing_patterns(
        &mut self,
        opening: &mut Opening,
        moment: Moment,
        event: &Expr,
        head: &ast::Head,
    ) -> Option<u8> {
        let (mut fields, info) = (self.fields(event.ty), moment.timing.info());
        let declared_subject =
            fields.first().filter(|first| matches!(event.ty.base, Base::Custom(_)) && first.ty.base == Base::Player);
        let subject = info.subject.or(declared_subject.map(|first| first.index));
        if head.patterns.is_empty() && subject.is_some() && self.context.owner.is_some() {
            let name = format!("{} {}", info.preposition, head.name.name);
            let help = text!(
                "Write `{name}(self)`, `{name}(other)` or `{name}(anyone)`.",
                "请写 `{name}(self)`、`{name}(other)` 或 `{name}(anyone)`。"
            );
            self.error(
                "timing::no_subject",
                head.name.span,
                text!("`{name}` does not say whom it is about", "`{name}` 没有写明针对谁"),
                Help::repairing(help, subjects_after(head)),
            );
        }
        fields.sort_by_key(Field::is_tried_late);
        self.offer_labels(head.patterns.get(1..).unwrap_or_default(), fields.iter().map(Field::referent));
        let mut focus = None;
        for (position, pattern) in head.patterns.iter().enumerate() {
            let candidates: Vec<Field> = match (&pattern.label, subject.filter(|_| position == 0)) {
                (Some(label), _) => {
                    self.labelled(label, &fields, |field| field.name).map(|index| fields[index]).into_iter().collect()
                }
                (None, Some(subject)) => fields.iter().copied().filter(|field| field.index == subject).collect(),
                (None, None) => fields.clone(),
            };
            let [first, ..] = candidates[..] else { continue };
            self.note_pattern(pattern, || first.referent());
            self.notice_pattern(pattern, position == 0 && subject.is_some());
            if candidates.len() == 1 && Some(first.index) == info.subject && self.is_focus(pattern) {
                focus = Some(0);
                if first.ty.optional {
                    let value = self.read_field(event, first, pattern.choice.span);
                    let (test, fact) = self.existence(value);
                    opening.require(test);
                    self.learn(vec![fact]);
                }
            } else if first.ty.optional
                && candidates.len() == 1
                && pattern.choice.value.as_word() == Some("anyone")
                && position == 0
            {
                // `anyone` in first place asks for nothing, not even that there is someone.
            } else {
                let suits = |field: &&Field| {
                    let value = self.read_field(event, **field, pattern.choice.span);
                    field.ty.base != Base::Bool
                        && self.attempt(|this| this.matches(value, &pattern.choice.value)).is_some()
                };
                let field = candidates.iter().find(suits).copied();
                let fallback = candidates.iter().copied().find(|field| field.ty.base == Base::Card).unwrap_or(first);
                let value = self.read_field(event, field.unwrap_or(fallback), pattern.choice.span);
                if event.ty.base == Base::Event(Record::Damage)
                    && pattern.label.is_none()
                    && value.ty.base == Base::Card
                {
                    self.warn_of_card_nature(&pattern.choice.value);
                }
                self.require_match(opening, value, pattern);
                fields.retain(|other| field.is_none_or(|field| field.index != other.index));
            }
            fields.retain(|other| candidates.len() > 1 || other.index != first.index);
        }
        focus
    }

    /// Notes a pattern's label, and the two words that are read with no lookup.
    fn note_pattern(&mut self, pattern: &ast::Argument, field: impl FnOnce() -> Referent) {
        if let Some(label) = &pattern.label {
            self.compiler.note(label.span, |_| Some(field()));
        }
        if let Some(word @ ("self" | "anyone")) = pattern.choice.value.as_word() {
            self.note_word(word, pattern.choice.value.span, Some(Base::Player.one()));
        }
    }

    fn labelled<T>(&mut self, label: &ast::Word, items: &[T], name_of: impl Fn(&T) -> &str) -> Option<usize> {
        let position = items.iter().position(|item| name_of(item) == label.value);
        if position.is_none() {
            let (name, all) = (&label.value, Lang::En.join(items.iter().map(&name_of)));
            let help = suggestion(name, items.iter().map(&name_of), text!("It has: `{all}`.", "它有：`{all}`。"));
            self.error(
                "name::no_member",
                label.span,
                text!("there is no `{name}` to match here", "这里没有可以匹配的 `{name}`"),
                help,
            );
        }
        position
    }

    fn require_match(&mut self, opening: &mut Opening, value: Expr, pattern: &ast::Argument) {
        if pattern.choice.count.is_some() || pattern.binder.is_some() {
            let help = text!(
                "Write a pattern such as `self`, `杀` or `red and trick`.",
                "请写匹配条件，如 `self`、`杀` 或 `red and trick`。"
            );
            self.error(
                "choice::misplaced",
                pattern.choice.span,
                text!("this is not a pattern", "这不是匹配条件"),
                help,
            );
        }
        let condition = match super::conditions::truth_test(&value, &pattern.choice.value) {
            Some(test) => test.into(),
            None => self.purely(Place::Condition, |this| this.matches(value, &pattern.choice.value)),
        };
        opening.require(condition.test);
        self.learn(condition.if_true);
    }

    pub(super) fn query(&mut self, head: &ast::Head, modifies: bool) -> Option<Query> {
        let (name, span) = (&head.name.name, head.name.span);
        let queries = || Query::ALL.iter().copied().filter(|query| query.info().result().is_some() == modifies);
        let words = || queries().map(|query| query.info().word);
        if self.compiler.is_cursor(name) {
            self.compiler.offer(queries().map(query_referent));
        }
        let (keyword, other) = if modifies { ("modify", "forbid") } else { ("forbid", "modify") };
        let help = match Query::ALL.iter().copied().find(|query| query.info().word == *name) {
            Some(query) if query.info().result().is_some() == modifies => {
                self.compiler.note(span, |_| Some(query_referent(query)));
                return Some(query);
            }
            Some(_) => text!("Write `{other} {name}`.", "请写 `{other} {name}`。").into(),
            None => {
                let all = Lang::En.join(words());
                suggestion(name, words(), text!("`{keyword}` takes: `{all}`.", "`{keyword}` 后面可以写：`{all}`。"))
            }
        };
        self.error("query::unknown", span, text!("there is no `{keyword} {name}`", "没有 `{keyword} {name}`"), help);
        None
    }

    /// A query's patterns go in the order of its parameters, unless they are labelled.
    pub(super) fn query_patterns(
        &mut self,
        opening: &mut Opening,
        arguments: &[(&'static str, Expr)],
        head: &ast::Head,
    ) -> Option<u8> {
        let name = &head.name.name;
        let shape = Lang::En.join(arguments.iter().map(|(name, _)| name));
        let usage = text!(
            "It is written `{name}({shape})`, with `self` or `anyone` for a character.",
            "写法是 `{name}({shape})`，角色可以写 `self` 或 `anyone`。"
        );
        if head.patterns.is_empty() && self.context.owner.is_some() {
            self.error(
                "timing::no_subject",
                head.name.span,
                text!("`{name}` does not say whom it is about", "`{name}` 没有写明针对谁"),
                Help::repairing(usage.clone(), subjects_after(head)),
            );
        }
        self.offer_labels(&head.patterns, arguments.iter().map(|(name, value)| argument_referent(name, value.ty)));
        let mut focus = None;
        for (position, pattern) in head.patterns.iter().enumerate() {
            let Some(position) = pattern
                .label
                .as_ref()
                .map_or(Some(position), |label| self.labelled(label, arguments, |(name, _)| name))
            else {
                continue;
            };
            if let Some((name, value)) = arguments.get(position) {
                self.note_pattern(pattern, || argument_referent(name, value.ty));
            }
            match arguments.get(position) {
                Some((_, value)) if focus.is_none() && value.ty.base == Base::Player && self.is_focus(pattern) => {
                    focus = Some(position as u8)
                }
                Some((_, value)) => self.require_match(opening, value.clone(), pattern),
                None => drop(self.error(
                    "call::extra_argument",
                    pattern.choice.span,
                    text!("`{name}` has no place for this pattern", "`{name}` 用不上这个匹配条件"),
                    usage.clone(),
                )),
            }
        }
        focus
    }
}

fn subjects_after(head: &ast::Head) -> [Repair; 3] {
    let end = Span { start: head.name.span.end, ..head.name.span };
    ["self", "other", "anyone"].map(|who| Repair::Code(end, format!("({who})")))
}
