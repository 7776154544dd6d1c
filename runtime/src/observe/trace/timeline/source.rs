//! The definitions that ran. A timeline carries those, and not the files that they are in.

use std::collections::HashMap;

use serde::Serialize;
use sgs_diagnostic::{FileId, Lines, Span};

use crate::Program;

/// An excerpt, and a line of its file.
pub(super) type Place = (usize, usize);

#[derive(Debug, Clone, Default, Serialize)]
#[serde(transparent)]
pub(super) struct Excerpts {
    all: Vec<Excerpt>,
    #[serde(skip)]
    places: HashMap<(FileId, u32), Place>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
struct Excerpt {
    path: String,
    /// The number of its first line.
    first: usize,
    lines: Vec<String>,
}

impl Excerpts {
    /// `None` in the prelude, which authors do not have.
    pub fn place(&mut self, program: &Program, span: Span) -> Option<Place> {
        let file = program.files.get(span.file.0 as usize).filter(|_| span.file.0 != 0)?;
        Some(*self.places.entry((span.file, span.start)).or_insert_with(|| {
            let line = Lines::new(&file.text).position(span.start as usize).line;
            let (first, lines) = definition_at(&file.text, line);
            let excerpt = Excerpt { path: file.path.clone(), first, lines };
            let index = self.all.iter().position(|known| *known == excerpt).unwrap_or(self.all.len());
            self.all.extend((index == self.all.len()).then_some(excerpt));
            (index, line)
        }))
    }
}

/// The lines round `wanted` that brackets hold together, and the number of the first.
fn definition_at(text: &str, wanted: usize) -> (usize, Vec<String>) {
    let (mut first, mut lines, mut depth) = (1, Vec::new(), 0usize);
    for (line, number) in text.lines().zip(1..) {
        if depth == 0 && number > wanted {
            break;
        }
        if depth == 0 {
            (first, lines) = (number, Vec::new());
        }
        lines.push(line);
        let (mut quoted, mut previous) = (false, ' ');
        for character in line.chars() {
            match character {
                '"' | '“' | '”' => quoted = !quoted,
                _ if quoted => {}
                '/' | '／' if previous == character => break,
                '{' | '｛' => depth += 1,
                '}' | '｝' => depth = depth.saturating_sub(1),
                _ => {}
            }
            previous = character;
        }
    }
    (first, lines.into_iter().map(String::from).collect())
}
