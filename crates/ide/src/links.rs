//! The clauses of a card text, each with the code that says the same.
//!
//! `text-rules` pairs the two rule trees. What a rule tree keeps no span of, such as a `may` or a limit, is found here
//! among the words of the definition.

use std::ops::Range;

use sgs_compiler::analysis::Analysis;
use sgs_diagnostic::Span;
use sgs_dsl::Token;
use sgs_runtime::program::Skill;
use sgs_text_rules::{AlignedClause, Cue};

use crate::Workspace;
use crate::hover::sound_skill;
use crate::words::{Piece, code_in, code_of, definition_at};
use crate::workspace::{Located, range_of};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Links {
    /// The skill or card.
    pub definition: Range<usize>,
    /// Its text, with the quotation marks.
    pub text: Range<usize>,
    /// In order. There are none while the definition has a mistake.
    pub clauses: Vec<Link>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link {
    /// A note in brackets may lie inside another clause.
    pub clause: Range<usize>,
    /// In order, and apart. Empty if none was found.
    pub code: Vec<Range<usize>>,
}

impl Workspace {
    /// Of the skill or card at this offset, if it has a text.
    pub fn links(&mut self, path: &str, offset: usize) -> Option<Links> {
        let view = self.view(path)?;
        let (file, source) = (view.file_id(path)?, self.text(path)?);
        let definition = code_of(source, definition_at(source, offset))?;
        let is_here = |span: Span| span.file == file && definition.contains(&(span.start as usize));
        let skill = view.compilation.program.as_ref()?.skills.iter().find(|skill| is_here(skill.span))?;
        let text = range_of(skill.text_span.filter(|span| is_here(*span))?);
        let aligned = sound_skill(&view, skill.span).and_then(|(id, text_rules)| text_rules.align(id));
        let written = Written::of(&view, skill, definition.clone());
        Some(Links { definition, text, clauses: written.links(&aligned.unwrap_or_default()) })
    }
}

/// The words of one definition.
struct Written<'a> {
    view: &'a Analysis,
    skill: &'a Skill,
    source: &'a str,
    definition: Range<usize>,
    /// With their ranges in the file.
    words: Vec<Token<'a>>,
    /// Those of its rules, and of the rules that they grant.
    heads: Vec<Range<usize>>,
}

impl<'a> Written<'a> {
    fn of(view: &'a Analysis, skill: &'a Skill, definition: Range<usize>) -> Self {
        let source = &view.file(skill.span).text[..];
        let words = code_in(source, definition.clone());
        let clauses = view.compilation.program.iter().flat_map(|program| program.clauses.iter());
        let heads = clauses.filter(|clause| clause.span.file == skill.span.file).map(|clause| range_of(clause.span));
        let heads = heads.filter(|head| definition.contains(&head.start)).collect();
        Self { view, skill, source, definition, words, heads }
    }

    fn links(&self, clauses: &[AlignedClause]) -> Vec<Link> {
        let mut links: Vec<Link> = clauses.iter().map(|clause| self.of_terms(clause)).collect();
        let starts: Vec<Option<usize>> = links.iter().map(|link| link.code.iter().map(|at| at.start).min()).collect();
        let (mut claimed, mut offer) = (Vec::new(), None);
        for (at, clause) in clauses.iter().enumerate() {
            let before = starts[..at].iter().rev().find_map(|start| *start);
            let next = starts[at..].iter().find_map(|start| *start);
            for &cue in &clause.cues {
                let mut places = self.keywords(cue, &self.source[range_of(clause.span)]);
                places.retain(|place| !claimed.contains(&(cue, place.clone())));
                let found = match cue {
                    Cue::Timing | Cue::If if starts[at].is_some() => None,
                    Cue::Timing => self.head_between(before, next).and_then(|head| self.timing_in(head)),
                    Cue::Accepted => offer.clone(),
                    Cue::Tag | Cue::Aim | Cue::Limit | Cue::Action => places.into_iter().next(),
                    _ => self.nearest(places, before, next),
                };
                offer = if cue == Cue::May { found.clone() } else { offer };
                // A second 若 may have been read as the first one's 否则.
                if let Some(test) = found.as_ref().filter(|_| cue == Cue::If) {
                    let is_inside = |range: &Range<usize>| test.start <= range.start && range.end <= test.end;
                    let others = links[..at].iter_mut().filter(|link| !link.code.iter().all(is_inside));
                    others.for_each(|link| link.code.retain(|range| !is_inside(range)));
                }
                claimed.extend(found.clone().map(|place| (cue, place)));
                links[at].code.extend(found);
            }
        }
        // The number of an option is the start of its first clause.
        for at in (1..clauses.len()).rev().filter(|&at| clauses[at - 1].cues == [Cue::Option]) {
            links[at - 1].clause.end = links[at].clause.end;
            links[at - 1].code = links.remove(at).code;
        }
        links.iter_mut().for_each(|link| merge(&mut link.code));
        links
    }

    fn of_terms(&self, clause: &AlignedClause) -> Link {
        let words = &self.source[range_of(clause.span)];
        let holes = self.skill.holes.iter().filter(|hole| hole.value.contains(words));
        let mut code: Vec<Range<usize>> = holes.map(|hole| range_of(hole.span)).collect();
        if code.is_empty() {
            let place = |&span: &Span| self.here(span).map(|range| self.as_read(range)).or_else(|| self.use_of(span));
            code.extend(clause.code.iter().filter_map(place));
        }
        let head = |&span: &Span| self.here(span).map_or_else(|| self.use_of(span), |head| self.timing_in(&head));
        code.extend(clause.heads.iter().filter_map(head));
        // A card's parts have the span of its name.
        code.retain(|range| *range != range_of(self.skill.span));
        Link { clause: range_of(clause.span), code }
    }

    fn here(&self, span: Span) -> Option<Range<usize>> {
        let is_inside = self.definition.start <= span.start as usize && span.end as usize <= self.definition.end;
        (span.file == self.skill.span.file && is_inside).then(|| range_of(span))
    }

    /// A grant or a loop without its block, which other clauses say, and an assignment with its value.
    fn as_read(&self, range: Range<usize>) -> Range<usize> {
        let [first, after] =
            [range.start, range.end].map(|at| self.words.partition_point(|word| word.range.start < at));
        let opens_block = |word: &Token| says(word, &["this", "during", "until", "loop", "while", "repeat"]);
        let assigns = |word: &Token| ["=", "+=", "-="].iter().any(|sign| word.is(sign));
        if self.words.get(after).is_some_and(assigns) {
            range.start..self.words[self.end_of_head(after)].range.end
        } else if self.words.get(first).is_some_and(opens_block) {
            range.start..range.end.min(self.words[self.end_of_head(first)].range.end)
        } else {
            range
        }
    }

    /// The last word from this one on that is before a brace, and on the same line.
    fn end_of_head(&self, at: usize) -> usize {
        let goes_on = |pair: &&[Token]| {
            pair[1].blocks() == 0 && !self.source[pair[0].range.end..pair[1].range.start].contains('\n')
        };
        at + self.words[at..].windows(2).take_while(goes_on).count()
    }

    /// That of the rule which has the code that follows, or else the first after the code before.
    fn head_between(&self, before: Option<usize>, next: Option<usize>) -> Option<&Range<usize>> {
        match next {
            Some(next) => self.heads.iter().filter(|head| head.start <= next).max_by_key(|head| head.start),
            None => self.heads.iter().filter(|head| Some(head.start) > before).min_by_key(|head| head.start),
        }
    }

    /// Where this definition calls the function, or borrows the skill, that the span is in.
    fn use_of(&self, span: Span) -> Option<Range<usize>> {
        let other = definition_at(&self.view.file(span).text, span.start as usize);
        let is_in_other = |origin: Span| origin.file == span.file && other.contains(&(origin.start as usize));
        let mut uses = self.view.mentions.iter().filter(|mention| mention.referent.origin.is_some_and(is_in_other));
        let name = uses.find_map(|mention| self.here(mention.span))?;
        let rest = &self.words[self.words.partition_point(|word| word.range.start < name.end)..];
        let mut depth = 0;
        let closer = rest.iter().find(|word| {
            depth += word.brackets();
            depth <= 0
        });
        Some(name.start..closer.filter(|word| word.is(")") && rest[0].is("(")).map_or(name.end, |word| word.range.end))
    }

    /// A head without its `may` and its riders.
    fn timing_in(&self, head: &Range<usize>) -> Option<Range<usize>> {
        let words = self.words.iter().filter(|word| head.contains(&word.range.start));
        let (mut words, mut depth) = (words.skip_while(|word| says(word, &["may"])), 0);
        let first = words.next()?;
        let rest = words.take_while(|word| {
            depth += word.brackets();
            let is_rider = says(word, &["may", "if", "once", "times", "per", "by", "quietly"]) || word.is_number();
            depth > 0 || !is_rider && !word.is("{")
        });
        Some(first.range.start..rest.last().unwrap_or(first).range.end)
    }

    /// In order, the places where the definition says what a cue of this clause does.
    fn keywords(&self, cue: Cue, clause: &str) -> Vec<Range<usize>> {
        let words = &self.words;
        let through = |at: usize, more: usize| words[at].range.start..words[(at + more).min(words.len() - 1)].range.end;
        let place = |(at, word): (usize, &Token)| match cue {
            Cue::Tag if word.range.end <= self.skill.span.start as usize => {
                sgs_dsl::simplified(clause).contains(&*sgs_dsl::simplified(&word.text)).then(|| through(at, 0))
            }
            Cue::Limit if says(word, &["once", "times"]) || word.text.contains('限') && word.text.ends_with('次') => {
                let count = usize::from(word.reading() == "times");
                let has_period = words.get(at + 1).is_some_and(|next| next.reading() == "per");
                Some(through(at - count, count + 2 * usize::from(has_period)))
            }
            Cue::Aim if word.reading() == "target" && self.opens_line(word) => {
                Some(through(at, self.end_of_head(at) - at))
            }
            Cue::Duration if word.reading() == "this" => Some(through(at, 1)),
            Cue::Duration if says(word, &["this", "during", "until"]) && !says(word, &["skill"]) => {
                Some(through(at, 0))
            }
            Cue::Action if says(word, &["action"]) => Some(through(at, 0)),
            Cue::May if says(word, &["may"]) => Some(through(at, 0)),
            Cue::Menu if says(word, &["choose", "chooses"]) => Some(through(at, 0)),
            Cue::If if says(word, &["if", "else"]) => Some(through(at, self.end_of_head(at) - at)),
            Cue::Else if says(word, &["else"]) => Some(through(at, 0)),
            _ => None,
        };
        words.iter().enumerate().filter_map(place).collect()
    }

    fn opens_line(&self, word: &Token) -> bool {
        self.source[..word.range.start].trim_end_matches([' ', '\t']).ends_with('\n')
    }

    /// The last keyword before the code that follows, unless a rule's head or the code before stands between them.
    fn nearest(&self, places: Vec<Range<usize>>, before: Option<usize>, next: Option<usize>) -> Option<Range<usize>> {
        let next = next?;
        let rule = self.head_between(before, Some(next));
        let earliest = rule.map_or(0, |head| head.start).min(before.filter(|&before| before < next).unwrap_or(next));
        places.into_iter().rfind(|place| (earliest..=next).contains(&place.start))
    }
}

/// One Chinese word may stand for several keywords.
fn says(word: &Token, keywords: &[&str]) -> bool {
    word.word().is_some_and(|reading| reading.split(' ').any(|part| keywords.contains(&part)))
}

fn merge(ranges: &mut Vec<Range<usize>>) {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
}
