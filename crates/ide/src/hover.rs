//! What the word under the cursor is, and which call the cursor is inside.

use std::ops::Range;

use sgs_compiler::analysis::{Analysis, Kind};
use sgs_diagnostic::{Lang, Span, Text, text};
use sgs_dsl::{Token, tokens};
use sgs_runtime::ids::SkillId;
use sgs_runtime::program::SkillOrigin;
use sgs_text_rules::{TextRules, Verdict};

use crate::description::{Description, describe, skill_at};
use crate::locale::Locale;
use crate::words::{Piece, definition_at, is_keyword, pieces};
use crate::workspace::{Located, range_of};
use crate::{Workspace, glossary, touches};

/// A call that is being typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub description: Description,
    /// Where each one is in the description's code.
    pub parameters: Vec<Range<usize>>,
    /// The one that the cursor is at.
    pub active: usize,
}

impl Workspace {
    pub fn hover(&mut self, path: &str, offset: usize, lang: Lang) -> Option<(Range<usize>, Description)> {
        let (view, locale) = (self.view(path)?, Locale::of(self.text(path)?, lang));
        if let Some(mention) = view.mention_at(path, offset) {
            let mut description = describe(&view, &mention.referent, locale);
            if let Some(origin) = mention.referent.origin.filter(|origin| skill_at(&view, *origin).is_some()) {
                let home = self.view(&view.file(origin).path)?;
                let origin = Span { file: home.file_id(&view.file(origin).path)?, ..origin };
                description.paragraphs.extend(
                    code_in_words(&home, origin)
                        .iter()
                        .map(|line| line.get(lang).to_string())
                        .filter(|line| !line.is_empty()),
                );
            }
            return Some((range_of(mention.span), description));
        }
        let text = self.text(path)?;
        let token = tokens(text).filter(|token| token.word().is_some() && touches(&token.range, offset)).last()?;
        let word = token.word().filter(|word| is_keyword(word))?;
        Some((token.range.clone(), glossary::describe_keyword(&word, &token.text, locale)))
    }

    pub fn call_at(&mut self, path: &str, offset: usize, lang: Lang) -> Option<Call> {
        let text = self.text(path)?.to_string();
        let definition = definition_at(&text, offset);
        let source = text.get(definition.start..offset)?;
        let before = pieces(source);
        let (open, commas) = enclosing_parenthesis(&before)?;
        let name = &before[open.checked_sub(1)?];
        // The call may not parse as it stands, so it is read with the argument at the cursor filled in.
        let argument = commas.first().copied().unwrap_or(open);
        let start = definition.start + before[argument].range.end;
        let at = definition.start + name.range.start;
        let view = self.view(path).filter(|view| view.mention_at(path, at).is_some());
        let analysis = view.or_else(|| self.probe(path, &text, definition, start..offset).map(Into::into))?;
        let referent = &analysis.mention_at(path, at)?.referent;
        if !matches!(referent.kind, Kind::Function { .. } | Kind::Event | Kind::Query(_)) {
            return None;
        }
        let description = describe(&analysis, referent, Locale::of(&text, lang));
        let parameters = parameters_in(&description.code);
        let label = before.get(argument + 2).filter(|colon| colon.is(":")).and_then(|_| before[argument + 1].word());
        let is_labelled = |range: &Range<usize>| {
            let code = &description.code[range.clone()];
            label.is_some() && tokens(code).next().is_some_and(|first| first.word() == label)
        };
        let has_receiver = open.checked_sub(2).is_some_and(|dot| before[dot].is("."));
        let active = parameters.iter().position(is_labelled).unwrap_or(commas.len() + usize::from(has_receiver));
        Some(Call { description, parameters, active })
    }
}

/// The text that is generated from a skill's or a card's code, and how its own text compares with the code.
fn code_in_words(analysis: &Analysis, origin: Span) -> Vec<Text> {
    let Some((id, text_rules)) = sound_skill(analysis, origin) else { return Vec::new() };
    let generated =
        text_rules.write(id).ok().into_iter().flat_map(|Text { en, zh }| {
            [text!("From the code: {zh}", "由代码生成：{zh}"), Text { en, zh: String::new() }]
        });
    let verdict = text_rules.review(id).map(|review| match review.verdict() {
        Verdict::Agrees => text!("The text agrees with the code.", "描述与代码一致。"),
        Verdict::Conflicts => text!("The text conflicts with the code.", "描述与代码冲突。"),
        Verdict::PartlyUnchecked => text!("Part of the text or the code was not compared.", "部分描述或代码未能核对。"),
    });
    generated.chain(verdict).collect()
}

/// A skill or card whose definition is free of mistakes, so that what its code does is known.
pub(crate) fn sound_skill(analysis: &Analysis, origin: Span) -> Option<(SkillId, TextRules<'_>)> {
    let (id, text) = (skill_at(analysis, origin)?, &analysis.file(origin).text);
    let definition = definition_at(text, origin.start as usize);
    let mut errors =
        analysis.compilation.diagnostics.iter().filter(|error| error.is_error()).filter_map(|error| error.span);
    let is_sound = !errors.any(|span| span.file == origin.file && definition.contains(&(span.start as usize)))
        && sgs_dsl::parse(origin.file, &text[definition], sgs_dsl::Tests::Keep).diagnostics.is_empty();
    let text_rules = TextRules::of(&analysis.compilation).filter(|_| is_sound)?;
    (text_rules.program().skills[id].origin != SkillOrigin::Mode).then_some((id, text_rules))
}

/// The position of the `(` that is open at the end, and those of the commas between its arguments, from the last.
fn enclosing_parenthesis(tokens: &[Token]) -> Option<(usize, Vec<usize>)> {
    let (mut depth, mut commas) = (0, Vec::new());
    for (index, token) in tokens.iter().enumerate().rev() {
        match &*token.text {
            "(" if depth == 0 => return Some((index, commas)),
            "[" if depth == 0 => commas.clear(),
            "{" if depth == 0 => return None,
            "," if depth == 0 => commas.push(index),
            _ => depth -= token.brackets() + token.blocks(),
        }
    }
    None
}

fn parameters_in(head: &str) -> Vec<Range<usize>> {
    let (mut parameters, mut current, mut depth) = (Vec::new(), None::<Range<usize>>, 0);
    for token in tokens(head).skip_while(|token| !token.is("(")).skip(1).filter(Piece::is_code) {
        if depth == 0 && (token.is(",") || token.is(")")) {
            parameters.extend(current.take());
            if token.is(")") {
                break;
            }
        } else {
            depth += token.brackets();
            current = Some(current.map_or(token.range.start, |range| range.start)..token.range.end);
        }
    }
    parameters
}
