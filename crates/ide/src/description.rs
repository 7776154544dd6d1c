//! What to say of a name: how it is declared, and what its author or the reference says of it.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_compiler::analysis::{Analysis, Kind, Referent};
use sgs_diagnostic::{Lang, Span, text};
use sgs_dsl::TokenKind;
use sgs_prelude::{Builtin, Entry};
use sgs_runtime::ids::SkillId;
use sgs_runtime::vocabulary::{Base, FieldInfo, Query, Record, Timing, Type};

use crate::glossary;
use crate::locale::Locale;
use crate::words::{Piece, pieces};
use crate::workspace::Located;

/// No head of a definition is longer, and a general that is gets cut short.
const MAX_HEAD: usize = 600;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "CodeDescription")]
pub struct Description {
    /// In the language itself.
    pub code: String,
    /// Plain text, in which only `code` between backticks is marked.
    pub paragraphs: Vec<String>,
}

pub(crate) fn describe(analysis: &Analysis, referent: &Referent, locale: Locale) -> Description {
    let Referent { name, kind, ty, origin } = referent;
    let own = as_declared(analysis, referent);
    let written = own.map_or_else(|| locale.code(name), str::to_string);
    let typed = || ty.map_or(written.clone(), |ty| format!("{written}: {}", type_name(analysis, ty, locale)));
    let declared = |origin, keyword, rest: String| {
        let comment = comment_above(analysis, origin).filter(|_| own.is_some());
        Description { code: format!("{} {rest}", locale.code(keyword)), paragraphs: comment.into_iter().collect() }
    };
    let mut description = match (*kind, *origin) {
        (Kind::Timing(timing), _) => return describe_timing(name, timing, locale),
        (Kind::Query(query), _) => describe_query(query, locale),
        (Kind::Function { .. } | Kind::Event, Some(origin)) if own.is_none() => {
            describe_built_in(analysis, origin, locale)
        }
        (Kind::Function { .. } | Kind::Event | Kind::Mode, Some(origin))
        | (Kind::Constant(Base::General | Base::Skill | Base::Name), Some(origin)) => {
            let text = skill_at(analysis, origin)
                .and_then(|id| analysis.compilation.program.as_ref()?.skills[id].text.clone());
            let code = head_at(analysis, origin, *kind == Kind::Constant(Base::General));
            Description {
                code,
                paragraphs: authors_note(analysis, origin, locale.lang).into_iter().chain(text).collect(),
            }
        }
        (Kind::Constant(base), Some(origin)) => declared(origin, base.names().0, written),
        (Kind::Mark, Some(origin)) => declared(origin, "mark", written),
        (Kind::Memory, Some(origin)) => declared(origin, "memory", typed()),
        (Kind::Option, Some(origin)) => declared(origin, "option", typed()),
        (Kind::Seat, _) => Description { code: format!("{} {written}", locale.code("seat")), paragraphs: Vec::new() },
        (Kind::Field(Some(record)), _) => Description { code: typed(), paragraphs: about_field(record, name, locale) },
        (Kind::Type, _) => Description {
            code: written,
            paragraphs: ty.and_then(|ty| fields_of(ty.base, locale)).into_iter().collect(),
        },
        _ => Description { code: typed(), paragraphs: Vec::new() },
    };
    if own.is_none() && *kind != Kind::Choice {
        let meaning = glossary::meaning(name, locale).filter(|_| matches!(kind, Kind::Word | Kind::Constant(_)));
        description.paragraphs.extend(meaning.into_iter().chain(glossary::spellings(name, &[], locale.lang)));
    }
    description
}

/// An author's own name is never respelt, even if it is also a word of the vocabulary.
pub(crate) fn as_declared<'a>(analysis: &'a Analysis, referent: &Referent) -> Option<&'a str> {
    referent.origin.filter(|origin| origin.file.0 != 0).map(|origin| analysis.file(origin).slice(origin))
}

/// The skill, card or mode whose name is declared here.
pub(crate) fn skill_at(analysis: &Analysis, origin: Span) -> Option<SkillId> {
    analysis.compilation.program.as_ref()?.skills.entries().find(|(_, skill)| skill.span == origin).map(|(id, _)| id)
}

fn describe_built_in(analysis: &Analysis, origin: Span, locale: Locale) -> Description {
    match Builtin::declared_at(origin.start as usize).and_then(|builtin| Some((builtin.signature()?, builtin.entry())))
    {
        Some((head, entry)) => Description { code: locale.code(head), paragraphs: vec![note(entry, locale)] },
        None => Description { code: locale.code(&head_at(analysis, origin, false)), paragraphs: Vec::new() },
    }
}

/// What the reference says of a word, in the reader's language.
fn note(entry: &Entry, locale: Locale) -> String {
    locale.prose(locale.lang.pick(entry.note.en, entry.note.zh))
}

fn type_name(analysis: &Analysis, ty: Type, locale: Locale) -> String {
    let program = analysis.compilation.program.as_ref();
    match ty.base {
        Base::Custom(event) if let Some(event) = program.and_then(|program| program.events.get(usize::from(event))) => {
            ty.to_string().replace("event", &event.name)
        }
        _ => locale.code(&ty.to_string()),
    }
}

fn about_field(record: Record, name: &str, locale: Locale) -> Vec<String> {
    let timings = Timing::ALL.iter().map(|timing| timing.info());
    let timings = timings.filter(|info| info.record == record && info.writable.contains(&name));
    let timings = locale.lang.join(timings.map(|info| format!("`{} {}`", info.preposition, info.word)));
    let changes =
        (!timings.is_empty()).then(|| text!("Can be changed at {timings}.", "可以在这些时机修改：{timings}。"));
    let doc = record.field(name).map(|field| note(field.entry, locale));
    doc.into_iter().chain(changes.map(|text| locale.say(&text))).collect()
}

fn fields_of(base: Base, locale: Locale) -> Option<String> {
    let Base::Event(record) = base else { return None };
    let field = |field: &FieldInfo| format!("`{}: {}`", field.name, field.ty());
    let fields = locale.lang.join(record.fields().iter().map(field));
    (!fields.is_empty()).then(|| locale.say(&text!("The event offers {fields}.", "这个事件提供：{fields}。")))
}

/// `word` is the timing's own, or a phase that stands in for it.
pub(crate) fn describe_timing(word: &str, timing: Timing, locale: Locale) -> Description {
    let info = timing.info();
    let subject = info.record.fields().iter().find(|field| Some(field.index) == info.subject);
    let phrase = format!("{} {word}", info.preposition);
    let changes = info.writable.iter().copied().chain(info.preventable.then_some("prevent()"));
    let changes = locale.lang.join(changes.map(|word| format!("`{word}`")));
    let changes = (!changes.is_empty())
        .then(|| text!("A trigger can change it through {changes}.", "触发可以通过 {changes} 改变它。"));
    let paragraphs = [
        Some(note(info.entry, locale)),
        fields_of(Base::Event(info.record), locale),
        changes.map(|text| locale.say(&text)),
        glossary::spellings(&phrase, &["timing"], locale.lang),
    ];
    let code = subject.map_or(phrase.clone(), |subject| format!("{phrase}({})", subject.name));
    Description { code: locale.code(&code), paragraphs: paragraphs.into_iter().flatten().collect() }
}

fn describe_query(query: Query, locale: Locale) -> Description {
    let info = query.info();
    let parameters = Lang::En.join(info.parameters().map(|(name, ty)| format!("{name}: {ty}")));
    let head = format!("{} {}", if info.result().is_some() { "modify" } else { "forbid" }, info.word);
    let result = info.result().map(|result| format!(" -> {result}")).unwrap_or_default();
    Description {
        code: locale.code(&format!("{head}({parameters}){result}")),
        paragraphs: vec![note(info.entry, locale)],
    }
}

/// What comes before the line that this is on, and the rest of the file from there.
fn split_at_line(analysis: &Analysis, origin: Span) -> (&str, &str) {
    let text = &analysis.file(origin).text;
    let start = text.floor_char_boundary(origin.start as usize);
    text.split_at(text[..start].rfind('\n').map_or(0, |newline| newline + 1))
}

/// The source of a definition up to its body, or else with it.
fn head_at(analysis: &Analysis, origin: Span, with_body: bool) -> String {
    let (_, rest) = split_at_line(analysis, origin);
    let source = &rest[..rest.floor_char_boundary(MAX_HEAD)];
    let (all, mut depth, mut end) = (pieces(source), 0, 0);
    for (index, token) in all.iter().enumerate() {
        let is_requirement = || all.get(index + 1).and_then(Piece::word).is_some_and(|word| word == "requires");
        let ends_line = token.kind == TokenKind::LineBreak && !is_requirement();
        if depth == 0 && (ends_line || token.is("=") || token.is("{") && !with_body) {
            break;
        }
        depth += token.brackets() + token.blocks();
        end = if token.is_code() { token.range.end } else { end };
    }
    source[..end].trim().trim_start_matches("builtin ").to_string()
}

/// The comment above a definition and its attributes. A reader of Chinese gets its `@note` instead.
fn authors_note(analysis: &Analysis, origin: Span, lang: Lang) -> Option<String> {
    let mut all = analysis.compilation.bodies.iter().filter_map(|body| body.as_ref()?.attributes.as_deref());
    let attributes = all.find(|attributes| attributes.name == origin);
    let comment = comment_above(analysis, attributes.map_or(origin, |attributes| attributes.first));
    let note = attributes.and_then(|attributes| attributes.note.clone());
    if lang == Lang::Zh { note.or(comment) } else { comment.or(note) }
}

/// The comment lines that end just above a declaration.
fn comment_above(analysis: &Analysis, origin: Span) -> Option<String> {
    let (before, _) = split_at_line(analysis, origin);
    let lines = before.lines().rev().map_while(|line| line.trim_start().strip_prefix("//"));
    let mut lines: Vec<&str> = lines.map(|line| line.trim_start_matches('/').trim()).collect();
    lines.reverse();
    Some(lines.join(" ")).filter(|comment| !comment.is_empty())
}
