//! A conflict, as a diagnostic that quotes the text and the code and points at both.

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, Severity, Span, Text, text};
use sgs_runtime::Program;
use sgs_runtime::vocabulary::Base;
use sgs_text_lint::Passage;

use super::differences::Difference;
use super::findings::{Finding, Part};
use super::ledger::Shortfall;
use super::normal::ZONES;
use crate::binding::{TEXT, range_of};
use crate::rule_tree::{Term, mirrored};

/// In characters.
const LONGEST_QUOTE: usize = 60;

pub(super) struct Messages<'a> {
    pub passage: &'a Passage,
    pub program: &'a Program,
    /// Where the skill is defined.
    pub home: Span,
}

/// Which sides have what a conflict is about.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Both,
    TextOnly,
    CodeOnly,
    Order,
    /// The code picks a card too soon.
    Early,
}

impl Shape {
    pub fn of(finding: &Finding) -> Self {
        match (&finding.difference.text, &finding.difference.code) {
            _ if finding.part == Part::Order => Self::Order,
            (None, Some(early)) if early.is("early") => Self::Early,
            (text, code) => Self::of_sides(text.is_some(), code.is_some()),
        }
    }

    pub fn of_sides(has_text: bool, has_code: bool) -> Self {
        match (has_text, has_code) {
            (true, true) => Self::Both,
            (true, false) => Self::TextOnly,
            (false, _) => Self::CodeOnly,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Topic {
    Who,
    Optional,
    Limit,
    Timing,
    Duration,
    Zone,
    Comparison,
    Amount,
    Effect,
    Detail,
}

impl Topic {
    pub fn of(difference: &Difference) -> Self {
        let terms = || difference.text.iter().chain(&difference.code);
        let is_under =
            |heads: &[&str]| difference.under.iter().take(1).chain(terms()).any(|term| heads.contains(&term.view().0));
        let is = |base: Base| terms().any(|term| term.ty.base == base);
        let is_about_people = |term: &Term| (term.is("==") || term.is("!=")) && term.parts[0].ty.base == Base::Player;
        let is_compared = difference.under.last().into_iter().chain(terms()).any(|term| mirrored(&term.head).is_some());
        match () {
            () if is(Base::Player) || terms().any(is_about_people) => Self::Who,
            () if is_under(&["may", "so", "option"]) => Self::Optional,
            () if is_under(&["limit"]) => Self::Limit,
            () if is_under(&["on", "per"]) => Self::Timing,
            () if is_under(&["lasting", "until"]) => Self::Duration,
            () if terms().any(|term| ZONES.contains(&term.view().0)) => Self::Zone,
            () if is_compared => Self::Comparison,
            () if is(Base::Int) || terms().all(|term| matches!(term.name(), Some("+" | "-" | "="))) => Self::Amount,
            () if difference.under.is_empty() && !is(Base::Bool) || is(Base::Void) => Self::Effect,
            () => Self::Detail,
        }
    }

    /// Of an aspect in `facts.txt`.
    pub fn of_aspect(aspect: &str) -> Self {
        match aspect {
            "other" | "subject" => Self::Who,
            "choice" => Self::Optional,
            "limit" | "times" => Self::Limit,
            "phase" | "moment" | "side" | "each" => Self::Timing,
            "period" => Self::Duration,
            "zone" | "place" => Self::Zone,
            "bound" | "direction" | "strictness" | "extreme" => Self::Comparison,
            "cards" | "points" | "people" | "marks" | "number" | "cap" | "change" | "range" => Self::Amount,
            "effect" => Self::Effect,
            _ => Self::Detail,
        }
    }

    /// The code of a conflict, and what it is about.
    fn names(self) -> (&'static str, Text) {
        match self {
            Self::Who => ("text::mismatch::who", text!("who is meant", "所指角色")),
            Self::Optional => ("text::mismatch::optional", text!("what can be declined", "发动方式（可选还是强制）")),
            Self::Limit => ("text::mismatch::limit", text!("the limit", "次数限制")),
            Self::Timing => ("text::mismatch::timing", text!("the timing", "时机")),
            Self::Duration => ("text::mismatch::duration", text!("the duration", "持续时间")),
            Self::Zone => ("text::mismatch::zone", text!("where the cards are", "区域")),
            Self::Comparison => ("text::mismatch::comparison", text!("a comparison", "比较条件")),
            Self::Amount => ("text::mismatch::amount", text!("a number", "数量")),
            Self::Effect => ("text::mismatch::effect", text!("an effect", "效果")),
            Self::Detail => ("text::mismatch::detail", text!("a condition", "条件")),
        }
    }
}

fn help() -> Text {
    text!(
        "Change the text or the code. If they do agree, add `allow mismatch` to this definition, with the phrase in quotation marks.",
        "请修改描述或代码。若两者其实一致，请在这个定义里加上 `allow mismatch`，后面用引号写上这几个字。"
    )
}

impl Messages<'_> {
    /// The first line of the code, up to its block.
    fn quoted(&self, span: Span) -> String {
        let source = self.program.files.get(span.file.0 as usize).map_or("", |file| file.slice(span));
        let line = source.split(['\n', '{']).next().unwrap_or_default().trim();
        line.chars().take(LONGEST_QUOTE).chain((line.chars().count() > LONGEST_QUOTE).then_some('…')).collect()
    }

    pub fn conflict(&self, shape: Shape, topic: Topic, said: Option<Range<usize>>, done: Option<Span>) -> Diagnostic {
        let (name, (code, topic)) = (&self.passage.name, topic.names());
        let range = said.unwrap_or(0..self.passage.text.len());
        let (words, place) = (self.passage.as_typed(range.clone()), done.unwrap_or(self.home));
        let source = self.quoted(place);
        let message = match shape {
            Shape::Order => text!(
                "the text and the code of {name} differ in order: “{words}” comes later, and `{source}` is done first",
                "“{name}”的先后顺序不一致：描述里“{words}”在后，代码却先执行了 `{source}`"
            ),
            Shape::Early => text!(
                "the code of {name} picks `{source}` before an effect that its text has ahead of “{words}”",
                "“{name}”的先后顺序不一致：描述里“{words}”在后，代码却先选好了 `{source}`"
            ),
            Shape::Both => text!(
                "the text and the code of {name} differ in {topic}: “{words}” against `{source}`",
                "“{name}”的{topic}不一致：描述写的是“{words}”，代码却是 `{source}`"; topic
            ),
            Shape::TextOnly => text!(
                "the text of {name} says “{words}”, and its code has nothing to match ({topic})",
                "“{name}”的{topic}不一致：描述写了“{words}”，代码里却没有"; topic
            ),
            Shape::CodeOnly => text!(
                "the code of {name} has `{source}`, and its text has nothing to match ({topic})",
                "“{name}”的{topic}不一致：代码写了 `{source}`，描述里却没有"; topic
            ),
        };
        let label = match shape {
            Shape::TextOnly => text!("not in this code", "这段代码里没有"),
            _ => text!("in the code here", "代码在这里"),
        };
        Diagnostic::error(code, self.passage.span(range), message, help()).with_related(place, label)
    }

    pub fn shortfall(&self, found: &Shortfall) -> Diagnostic {
        let shape = Shape::of_sides(found.text.is_some(), found.code.is_some());
        let said = found.text.filter(|span| span.file == TEXT && span.start < span.end).map(range_of);
        let done = found.code.filter(|span| span.start < span.end);
        Diagnostic { severity: Severity::Warning, ..self.conflict(shape, Topic::of_aspect(found.aspect), said, done) }
    }

    pub fn slip(&self, topic: Topic, range: Range<usize>, meant: &str) -> Diagnostic {
        let (name, words) = (&self.passage.name, self.passage.as_typed(range.clone()));
        let message = text!(
            "the text of {name} has “{words}” where its code means “{meant}”",
            "“{name}”的描述写的是“{words}”，按代码应当是“{meant}”"
        );
        Diagnostic::warning(topic.names().0, self.passage.span(range), message, help())
            .with_related(self.home, text!("defined here", "定义在这里"))
    }

    pub fn missing_tag(&self, tag: &str, range: Range<usize>) -> Diagnostic {
        let name = &self.passage.name;
        self.tag(
            text!(
                "the text of {name} calls it a {tag}, and its code does not",
                "“{name}”的描述写着{tag}，代码却不是{tag}"
            ),
            range,
        )
    }

    pub fn unsaid_tag(&self, tag: &str) -> Diagnostic {
        let (name, first) = (&self.passage.name, self.passage.text.chars().next().map_or(0, char::len_utf8));
        self.tag(
            text!(
                "the code of {name} makes it a {tag}, and its text does not say so",
                "“{name}”的代码是{tag}，描述里却没有写"
            ),
            0..first,
        )
    }

    pub fn unsaid_recasting(&self) -> Diagnostic {
        let name = &self.passage.name;
        let message = text!("{name} can be recast, and its text does not say so", "“{name}”可以重铸，描述里却没有写");
        Diagnostic::warning(Topic::Effect.names().0, self.passage.span(0..self.passage.text.len()), message, help())
            .with_related(self.home, text!("defined here", "定义在这里"))
    }

    fn tag(&self, message: Text, range: Range<usize>) -> Diagnostic {
        Diagnostic::error("text::mismatch::tag", self.passage.span(range), message, help())
            .with_related(self.home, text!("defined here", "定义在这里"))
    }
}
