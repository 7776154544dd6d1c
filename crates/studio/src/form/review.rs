//! What the form says under each text: whether its code works and agrees with it, and its slips of wording.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_compiler::Compilation;
use sgs_diagnostic::{Diagnostic, Fallible, Lang, Repair, Span};
use sgs_ide::range_of;
use sgs_project::{Describer, JsonDiagnostic};
use sgs_runtime::program::Skill;
use sgs_text_lint::{Known, Passage};
use sgs_text_rules::{Review, Style, TextRules};

use super::drafts::{Briefs, is_draft};
use super::outline::{Item, Kind};
use super::pack::Pack;
use crate::Studio;

/// One repair can uncover another, but there is never a long chain of them.
const MAX_ROUNDS: usize = 6;

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "FormReviewRequest")]
pub(super) struct Request {
    general: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct FormReview {
    /// The author's own skills of that general.
    skills: Vec<SkillReview>,
    /// Those that are in none of these skills.
    errors: Vec<JsonDiagnostic>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FormSkillReview")]
struct SkillReview {
    name: String,
    /// The text that this is about.
    text: String,
    verdict: Verdict,
    /// The phrases that have no code, or that could not be compared with it.
    phrases: Vec<Phrase>,
    conflicts: Vec<Remark>,
    errors: Vec<JsonDiagnostic>,
    /// Where the text can mean two things, which the draft took.
    readings: Vec<String>,
    slips: Vec<Remark>,
    /// The text with every slip repaired that can be.
    repaired: Option<String>,
    /// Whether the code is the author's own, and so no longer follows the text.
    is_edited: bool,
    /// Present if the draft of the text is not the code that the skill has.
    offer: Option<Offer>,
    /// The text that the code gives, if the skill has none or its own conflicts.
    worded: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "FormVerdict")]
enum Verdict {
    /// It has neither text nor code.
    Blank,
    Textless,
    /// Its code has errors.
    Broken,
    /// Its code has holes.
    Unread,
    Conflicts,
    /// It runs, but some of it could not be compared with the text.
    Unchecked,
    Agrees,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FormPhrase")]
struct Phrase {
    words: String,
    /// In UTF-16 units of the text.
    start: usize,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FormRemark")]
struct Remark {
    phrase: Phrase,
    message: String,
    help: String,
    /// The whole text, with this repaired.
    repaired: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FormOffer")]
struct Offer {
    before: String,
    after: String,
    /// The phrases that the draft has no code for.
    unread: Vec<String>,
}

pub(super) fn review(studio: &mut Studio, Request { general }: Request) -> Fallible<FormReview> {
    let pack = Pack::open(studio)?;
    let (family, analysis) = (pack.family(&*pack.get(Kind::General, &general)?), pack.memo.analysis(&pack.sources));
    let (compilation, lang) = (&analysis.compilation, pack.lang);
    let (text_rules, describer) = (TextRules::of(compilation), Describer::new(&compilation.files, lang));
    let program = compilation.program.as_ref();
    let slips = program.map(|program| sgs_text_rules::lint_texts(program, &Style::default(), None)).unwrap_or_default();
    let is_in = |item: &Item, span: Option<Span>| {
        span.is_some_and(|span| {
            compilation.files[span.file.0 as usize].path == item.path && item.range.contains(&(span.start as usize))
        })
    };
    let errors = || compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let (items, settings) = (pack.items.clone(), pack.manifest().map(|manifest| manifest.text).unwrap_or_default());
    let (briefs, mut skills) = (Briefs::of(&items), Vec::new());
    for item in &family {
        let errors: Vec<_> = errors().filter(|it| is_in(item, it.span)).map(|it| describer.describe(it)).collect();
        let compiled = program.and_then(|program| program.skills.entries().find(|(_, it)| is_in(item, Some(it.span))));
        let compiled = compiled.filter(|_| errors.is_empty());
        let whole = compiled.filter(|(_, skill)| skill.holes.is_empty()).zip(text_rules.as_ref());
        let review = whole.and_then(|((id, skill), rules)| Some(excused(rules.review(id)?, skill, compilation)));
        let holes = compiled
            .iter()
            .filter(|_| !item.is_placeholder())
            .flat_map(|(_, skill)| &skill.holes)
            .map(|hole| &hole.value);
        let phrases = holes.chain(review.iter().flat_map(|review| &review.unread));
        let verdict = match (compiled, review.as_ref().map(Review::verdict)) {
            (None, _) => Verdict::Broken,
            _ if item.is_placeholder() => Verdict::Blank,
            (Some((_, skill)), _) if !skill.holes.is_empty() => Verdict::Unread,
            _ if item.text().is_empty() => Verdict::Textless,
            (_, Some(sgs_text_rules::Verdict::Agrees)) => Verdict::Agrees,
            (_, Some(sgs_text_rules::Verdict::Conflicts)) => Verdict::Conflicts,
            _ => Verdict::Unchecked,
        };
        let slips: Vec<&Diagnostic> = slips.diagnostics.iter().filter(|slip| is_in(item, slip.span)).collect();
        let lint = |text: &str| {
            let is_allowed = |id: &str| {
                let own = compiled.iter().flat_map(|(_, skill)| &skill.allowed).map(|name| &name.value);
                own.chain(&settings.allow).any(|name| sgs_text_lint::rule_named(name).is_some_and(|rule| rule.id == id))
            };
            let findings = sgs_text_lint::lint(&[Passage::plain(text)], &Known::default(), settings.dialect);
            let fixes = findings.into_iter().filter(|it| !is_allowed(it.rule.id)).filter_map(|finding| finding.fix);
            fixes.map(|(span, new)| (range_of(span), new)).collect()
        };
        let draft = pack.memo.draft(&briefs.brief(item));
        let follows = item.is_placeholder() || is_draft(item, &draft);
        let lacks_text = matches!(verdict, Verdict::Textless | Verdict::Conflicts);
        let worded = whole.filter(|_| lacks_text).and_then(|((id, _), rules)| rules.write(id).ok());
        skills.push(SkillReview {
            worded: worded.map(|text| text.zh),
            name: item.name.clone(),
            text: item.text().into(),
            verdict,
            phrases: phrases.filter(|words| !words.is_empty()).map(|words| Phrase::found(item.text(), words)).collect(),
            conflicts: review.iter().flat_map(|it| &it.conflicts).map(|it| Remark::of(it, item, lang)).collect(),
            errors,
            readings: draft.readings.iter().filter(|_| follows).map(|reading| reading.get(lang).into()).collect(),
            repaired: all_repaired(item, &slips, lint),
            slips: slips.iter().map(|slip| Remark::of(slip, item, lang)).collect(),
            is_edited: !follows && !item.is_bare(),
            offer: (!follows && !item.text().is_empty()).then(|| Offer {
                before: item.source.clone(),
                after: pack.spelt_for(&item.path, draft.skill_for(pack.keywords(&item.path))),
                unread: draft.unread.clone(),
            }),
        });
    }
    let elsewhere = errors().filter(|error| !family.iter().any(|item| is_in(item, error.span)));
    Ok(FormReview { skills, errors: elsewhere.map(|error| describer.describe(error)).collect() })
}

/// A conflict that the author has accepted is not shown again. What it is about then counts as not compared.
fn excused(mut review: Review, skill: &Skill, compilation: &Compilation) -> Review {
    if !review.conflicts.is_empty() {
        let reported = sgs_text_rules::check_texts_within(compilation, skill.span);
        let accepted: Vec<_> = review.conflicts.extract_if(.., |conflict| !reported.contains(conflict)).collect();
        review.opaque.extend(accepted.iter().filter_map(|conflict| conflict.span));
    }
    review
}

/// From a part of the file to a part of the text, whose string has quotation marks and escapes.
fn in_text(item: &Item, span: Span) -> Range<usize> {
    let Some((text, string)) = &item.text else { return 0..0 };
    let written = &item.source[string.start - item.range.start..string.end - item.range.start];
    let place = |offset: u32| {
        let (mut length, mut is_escaped) = (0, false);
        for (_, c) in written.char_indices().skip(1).take_while(|(at, _)| string.start + at < offset as usize) {
            is_escaped = c == '\\' && !is_escaped;
            length += if is_escaped { 0 } else { c.len_utf8() };
        }
        length.min(text.len())
    };
    place(span.start)..place(span.end)
}

fn repair_of(slip: &Diagnostic, item: &Item) -> Option<(Range<usize>, String)> {
    slip.repairs.iter().find_map(|repair| match repair {
        Repair::Wording { span, text, .. } => Some((in_text(item, *span), text.clone())),
        _ => None,
    })
}

/// Those that are shown, and then any sure ones that they uncover.
fn all_repaired(
    item: &Item,
    slips: &[&Diagnostic],
    lint: impl Fn(&str) -> Vec<(Range<usize>, String)>,
) -> Option<String> {
    let mut repairs: Vec<_> = slips.iter().filter_map(|slip| repair_of(slip, item)).collect();
    let mut text = item.text().to_string();
    for _ in 0..MAX_ROUNDS {
        if repairs.is_empty() {
            break;
        }
        text = with_repairs(&text, repairs);
        repairs = lint(&text);
    }
    Some(text).filter(|text| text != item.text())
}

/// One that overlaps the one after it is left out.
fn with_repairs(text: &str, mut repairs: Vec<(Range<usize>, String)>) -> String {
    repairs.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut text, mut untouched) = (text.to_string(), usize::MAX);
    for (range, new) in repairs.into_iter().rev() {
        if range.end <= untouched && range.start < untouched {
            untouched = range.start;
            text.replace_range(range, &new);
        }
    }
    text
}

impl Remark {
    fn of(diagnostic: &Diagnostic, item: &Item, lang: Lang) -> Self {
        Self {
            phrase: Phrase::at(item.text(), diagnostic.span.map(|span| in_text(item, span)).unwrap_or_default()),
            message: diagnostic.message.get(lang).into(),
            help: diagnostic.help.get(lang).into(),
            repaired: repair_of(diagnostic, item).map(|repair| with_repairs(item.text(), vec![repair])),
        }
    }
}

impl Phrase {
    fn at(text: &str, range: Range<usize>) -> Self {
        Self { start: text[..range.start].encode_utf16().count(), words: text[range].into() }
    }

    fn found(text: &str, words: &str) -> Self {
        Self { words: words.into(), start: text[..text.find(words).unwrap_or_default()].encode_utf16().count() }
    }
}
