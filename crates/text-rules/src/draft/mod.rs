//! A skill's source, from its text alone.
//!
//! Invariant: a draft compiles. It is tried against the packs, and a clause whose code is refused becomes a hole. It is
//! complete only if it has no hole, and the tree that is lifted from its code agrees with the text.

mod clauses;
mod expressions;
mod habits;
mod labels;
mod openings;
mod picks;
mod readings;
mod statements;
mod workbench;
mod writer;

use std::collections::BTreeSet;

use sgs_compiler::Compilation;
use sgs_diagnostic::{FileId, Lang, Span, Text};
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::vocabulary::Base;
use sgs_text_lint::Passage;

use crate::binding::{Choices, Reading, Source, TEXT, range_of};
use crate::rule_tree::Term;
use crate::{TextRules, Verdict};
use workbench::Workbench;
use writer::{Writer, string};

/// How often the drafts that the compiler refuses are written again, with one more hole each.
const ROUNDS: usize = 4;

pub struct Wanted<'a> {
    /// A valid name in source.
    pub name: &'a str,
    pub text: &'a str,
}

#[derive(Debug, Clone, Default)]
pub struct Draft {
    /// Of its marks and piles, each a line for the top of a file.
    pub declarations: Vec<String>,
    /// With English keywords, and not yet laid out.
    pub skill: String,
    /// The same with Chinese for the names that it makes up. Absent if it is one hole.
    pub with_chinese_names: Option<String>,
    pub complete: bool,
    pub unread: Vec<String>,
    /// Where the text can be taken in another way, which way was taken.
    pub readings: Vec<Text>,
    /// How many clauses the text has.
    pub clauses: usize,
    /// Each earlier source that was given up, and why. For work on the grammar.
    pub refused: Vec<String>,
}

impl Draft {
    /// The skill, with names to suit the keywords that it is to be given.
    pub fn skill_for(&self, keywords: Lang) -> &str {
        self.with_chinese_names.as_ref().filter(|_| keywords == Lang::Zh).unwrap_or(&self.skill)
    }
}

/// `packs` are what the drafts may name. With `together`, a draft may also name the other wanted skills.
pub fn draft(packs: &[PackSource], wanted: &[Wanted], together: bool) -> Vec<Draft> {
    let bench = Workbench::of(packs);
    let Some(mut text_rules) = bench.known.as_ref().and_then(TextRules::of) else {
        return wanted.iter().map(unread).collect();
    };
    wanted
        .iter()
        .filter(|_| together)
        .for_each(|skill| text_rules.grammar.learn(skill.name, &Passage::plain(skill.text).text));
    text_rules.grammar.lexicon.allows_new_names = true;
    let passages: Vec<Passage> = wanted.iter().map(|skill| Passage::plain(skill.text)).collect();
    let mut attempts: Vec<Attempt> =
        wanted.iter().zip(&passages).map(|(skill, passage)| Attempt::new(&text_rules, skill, passage)).collect();
    let siblings: BTreeSet<&str> = wanted.iter().filter(|_| together).map(|skill| skill.name).collect();
    for round in 0..=ROUNDS {
        let mut open: Vec<&mut Attempt> = attempts.iter_mut().filter(|attempt| !attempt.is_settled).collect();
        open.iter_mut().for_each(|attempt| attempt.write(&text_rules, round == ROUNDS));
        open.retain(|attempt| !attempt.is_settled);
        open.chunks_mut(MOST_AT_ONCE).for_each(|batch| try_out(&bench, batch, &siblings));
    }
    attempts.into_iter().map(Attempt::finished).collect()
}

/// Each is a pack, and one command loads only so many.
const MOST_AT_ONCE: usize = 128;

fn unread(skill: &Wanted) -> Draft {
    let quoted = string(skill.text);
    let source = format!("skill {} {{\ntext {quoted}\ntodo {quoted}\n}}\n", skill.name);
    Draft { skill: source, unread: vec![skill.text.into()], clauses: 1, ..Draft::default() }
}

struct Attempt<'a> {
    wanted: &'a Wanted<'a>,
    passage: &'a Passage,
    source: Option<Source<'a>>,
    choices: Choices,
    draft: Draft,
    /// For each line of the skill, the words that it came from.
    origins: Vec<Span>,
    /// The skills that it names and no pack has.
    absent: BTreeSet<String>,
    is_settled: bool,
}

impl<'a> Attempt<'a> {
    fn new(text_rules: &'a TextRules, wanted: &'a Wanted<'a>, passage: &'a Passage) -> Self {
        let (source, (choices, origins, absent)) = (text_rules.source(wanted.name, passage, None), Default::default());
        Self { wanted, passage, is_settled: source.is_none(), source, choices, draft: unread(wanted), origins, absent }
    }

    fn write(&mut self, text_rules: &TextRules, gives_up: bool) {
        self.absent.clear();
        let read = self.source.as_ref().filter(|_| !gives_up).map(|source| (source, source.likeliest(&self.choices)));
        let Some((source, reading)) = read.filter(|(_, reading)| !reading.rules.is_empty()) else {
            (self.draft, self.is_settled) = (
                Draft {
                    clauses: self.draft.clauses,
                    refused: std::mem::take(&mut self.draft.refused),
                    ..unread(self.wanted)
                },
                true,
            );
            return;
        };
        let lines = self.lines(text_rules, &reading, Lang::En);
        // What binds and still cannot be written is a hole too.
        let unwritten = lines.iter().find(|(line, _)| line.starts_with("todo "));
        let unwritten = unwritten.filter(|_| reading.holes.is_empty() && self.choices.unread.is_empty());
        if let Some(at) = unwritten.map(|(_, span)| span.start as usize) {
            self.give_up(at);
            return self.write(text_rules, false);
        }
        let (lines, origins): (Vec<String>, _) = lines.into_iter().unzip();
        let in_chinese = self.lines(text_rules, &reading, Lang::Zh).into_iter().map(|(line, _)| line + "\n").collect();
        (self.origins, self.absent) = (origins, absent_skills(&reading, source));
        self.draft = Draft {
            declarations: declarations(&reading, &self.passage.text, text_rules.program),
            skill: lines.join("\n") + "\n",
            with_chinese_names: Some(in_chinese),
            complete: reading.holes.is_empty(),
            unread: reading.holes.iter().map(|hole| self.passage.as_typed(hole.range.clone())).collect(),
            readings: readings::others(source, &reading, self.passage),
            clauses: source.parsed.clauses.len() + source.parsed.notes.len(),
            refused: std::mem::take(&mut self.draft.refused),
        };
    }

    /// Each with the words that it came from. `lang` is that of the names that are made up.
    fn lines(&self, text_rules: &TextRules, reading: &Reading, lang: Lang) -> Vec<(String, Span)> {
        let quote = |span: Span| self.passage.as_typed(range_of(span));
        let own_name = |function: usize| {
            text_rules.program.functions.get(function).map(|own| own.name.clone()).unwrap_or_default()
        };
        let (lines, names, events, known) = Default::default();
        let mut writer = Writer {
            skill: self.wanted.name,
            text: &self.passage.text,
            lang,
            counts_invocations: counts_invocations(reading),
            quote: &quote,
            own_name: &own_name,
            lines,
            names,
            events,
            it: None,
            known,
        };
        let first = reading.tags.first().map_or(Span::new(TEXT, 0..0), |tag| tag.span);
        let tags: String = reading.tags.iter().map(|tag| format!("{} ", tag.head)).collect();
        writer.line(format!("{tags}skill {} {{", self.wanted.name), first);
        writer.line(format!("text {}", string(self.wanted.text)), first);
        let is_locked = reading.tags.iter().any(|tag| matches!(tag.name(), Some("锁定技" | "觉醒技")));
        let rules = reading
            .rules
            .iter()
            .map(|rule| if is_locked { clauses::as_compulsory(rule.clone()) } else { rule.clone() });
        writer.memories(&reading.rules);
        writer.clauses(&rules.map(|rule| habits::spell_out(&rule, &quote)).collect::<Vec<_>>());
        writer.line("}".into(), first);
        writer.lines
    }

    /// A skill that is named and not defined is declared as one hole, so that the source stands alone.
    fn finished(mut self) -> Draft {
        for name in &self.absent {
            self.draft.declarations.push(format!("skill {name} {{ todo {} }}", string(name)));
            self.draft.unread.push(name.clone());
        }
        Draft { complete: self.draft.complete && self.absent.is_empty(), ..self.draft }
    }

    /// Makes a hole of the clause that this place in the text is in, or else of the last that is not one yet.
    fn give_up(&mut self, at: usize) {
        let starts = || self.source.iter().flat_map(|source| &source.parsed.clauses).map(|clause| clause.range.start);
        let open = || starts().filter(|start| !self.choices.unread.contains(start));
        let start = open().rfind(|&start| start <= at).or_else(|| open().next_back());
        self.choices.unread.extend(start);
    }
}

/// Whether all its clauses use up one limit, or turn it over, though the text says so only of those used at will.
fn counts_invocations(reading: &Reading) -> bool {
    let is_shared = reading.rules.iter().flat_map(|rule| &rule.limits).any(|limit| limit.whole_skill);
    let is_tagged = reading.tags.iter().any(|tag| matches!(tag.name(), Some("限定技" | "转换技")));
    (is_shared || is_tagged) && reading.rules.iter().any(|rule| rule.is_at_will() || clauses::is_side(rule))
}

fn absent_skills(reading: &Reading, source: &Source) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for term in reading.rules.iter().flat_map(|rule| rule.all_terms()) {
        term.each(&mut |part| names.extend(part.name().filter(|_| part.ty.base == Base::Skill).map(String::from)));
    }
    names.retain(|name| *name != source.name && source.lexicon.kinds(name).is_empty());
    names
}

fn declarations(reading: &Reading, text: &str, packs: &sgs_runtime::Program) -> Vec<String> {
    let mut lines = BTreeSet::new();
    lines.extend(reading.tags.iter().filter(|tag| tag.name() == Some("宗族技")).map(|tag| format!("tag {}", tag.head)));
    let is_label = |name: &str| !packs.symbols.iter().any(|symbol| symbol.name == name);
    let is_secret = text.contains("扣置") || text.contains("暗置") || text.contains("移出");
    for term in reading.rules.iter().flat_map(|rule| rule.all_terms()) {
        term.each(&mut |part: &Term| {
            lines.extend(match (part.view(), part.ty.base) {
                (("mark", [_, name]), _) => Some(format!("mark {}", name.head)),
                (("", _), Base::Mark) => Some(format!("mark {}", part.head)),
                (("", _), Base::Pile) => Some(format!("{}pile {}", if is_secret { "secret " } else { "" }, part.head)),
                (("", _), Base::Tag) if is_label(&part.head) => Some(format!("tag {}", part.head)),
                _ => None,
            });
        });
    }
    lines.into_iter().collect()
}

/// Compiles each draft as a pack of its own, and settles those that hold.
fn try_out(bench: &Workbench, attempts: &mut [&mut Attempt], siblings: &BTreeSet<&str>) {
    let source = |attempt: &&mut Attempt| {
        let Attempt { draft, wanted, .. } = &**attempt;
        let named = siblings.iter().copied().filter(|name| *name != wanted.name && draft.skill.contains(name));
        let named = named.chain(attempt.absent.iter().map(String::as_str));
        let rest = draft.declarations.iter().cloned().chain(named.map(|name| format!("skill {name} {{}}")));
        rest.fold(draft.skill.clone(), |all, line| all + &line + "\n")
    };
    let compilation = bench.with_drafts(attempts.iter().map(source).collect());
    let text_rules = TextRules::of(&compilation);
    for (index, attempt) in attempts.iter_mut().enumerate() {
        let path = workbench::path(index);
        let file = compilation.files.iter().position(|file| file.path == path).map(|at| FileId(at as u32));
        match file.zip(text_rules.as_ref()).map(|(file, text_rules)| objection(&compilation, text_rules, file, attempt))
        {
            Some(None) => attempt.is_settled = true,
            Some(Some((at, why))) => {
                attempt.draft.refused.push(format!("{}{why}\n", attempt.draft.skill));
                attempt.give_up(at);
            }
            None => attempt.give_up(usize::MAX),
        }
    }
}

/// The place in the text whose code does not compile, or does not agree with it.
fn objection(
    compilation: &Compilation,
    text_rules: &TextRules,
    file: FileId,
    attempt: &Attempt,
) -> Option<(usize, String)> {
    let origin = |span: Span| {
        let line = attempt.draft.skill.bytes().take(span.start as usize).filter(|&byte| byte == b'\n').count();
        attempt.origins.get(line).map_or(usize::MAX, |origin| origin.start as usize)
    };
    let errors = compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    if let Some((span, error)) =
        errors.filter_map(|error| Some((error.span?, error))).find(|(span, _)| span.file == file)
    {
        return Some((
            origin(span),
            format!("{}, at `{}`", error.message.en, compilation.files[file.0 as usize].slice(span)),
        ));
    } else if !attempt.draft.complete {
        return None;
    }
    let Some((id, _)) = text_rules.program.skills.entries().find(|(_, skill)| skill.span.file == file) else {
        return Some((0, String::new()));
    };
    let review = text_rules.review_text(id, attempt.wanted.text);
    let in_code =
        review.conflicts.iter().flat_map(|conflict| &conflict.related).map(|(span, _)| span).chain(&review.opaque);
    let why = || text_rules.explain(attempt.wanted.name, attempt.wanted.text, Some(id));
    (review.verdict() != Verdict::Agrees).then(|| (in_code.copied().next().map_or(usize::MAX, origin), why()))
}
