//! A conflict, as a diagnostic that points at both places.

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, Span, text};
use sgs_text_lint::Passage;

use crate::code_facts::Claim;
use crate::fact::Fact;

fn help() -> sgs_diagnostic::Text {
    text!(
        "Change the text or the code. If they do agree, add `allow mismatch` to this definition.",
        "请修改描述或代码。若两者其实一致，请在这个定义里加上 `allow mismatch`。"
    )
}

/// `home` is the code to point at if no claim is a rival.
pub(super) fn unfounded(
    passage: &Passage,
    fact: &Fact,
    range: Range<usize>,
    rival: Option<&Claim>,
    home: Span,
) -> Diagnostic {
    let (name, said) = (&passage.name, fact.describe());
    let done = rival
        .and_then(|claim| {
            claim.any_of.iter().filter(|other| other.topic == fact.topic).min_by_key(|other| other.about != fact.about)
        })
        .map(Fact::describe);
    let (message, label) = match done {
        Some(done) => (
            text!("the text of {name} has {said}, and its code has {done}", "“{name}”的描述是{said}，代码却是{done}"; said, done),
            text!("the code has {done}", "代码是{done}"; done),
        ),
        None => (
            text!("the text of {name} has {said}, and its code does not", "“{name}”的描述有{said}，代码里却没有"; said),
            text!("not in this code", "这段代码里没有"),
        ),
    };
    Diagnostic::error(fact.topic.code(), passage.span(range), message, help())
        .with_related(rival.map_or(home, |claim| claim.span), label)
}

/// `range` is the sentence that should have said it.
pub(super) fn omitted(passage: &Passage, fact: &Fact, range: Range<usize>, code: Span) -> Diagnostic {
    let (name, done) = (&passage.name, fact.describe());
    let message =
        text!("the code of {name} has {done}, and its text does not", "“{name}”的代码有{done}，描述里却没有"; done);
    Diagnostic::error(fact.topic.code(), passage.span(range), message, help())
        .with_related(code, text!("in the code here", "代码在这里"))
}
