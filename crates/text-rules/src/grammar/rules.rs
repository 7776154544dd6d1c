//! The rules of the grammar, read from the files that `grammar/README.md` describes.

use std::collections::HashMap;

use super::template::{Macros, NOTHING, Template};

pub(super) type Category = usize;

/// One place in a rule's wording.
#[derive(Debug, Clone, Copy)]
pub(super) enum Symbol {
    Char(char),
    Slot {
        slot: usize,
        category: Category,
    },
    /// Goes on at the next symbol, and also at this one.
    Fork(usize),
    Jump(usize),
    End,
}

#[derive(Debug)]
pub(super) struct Production {
    pub category: Category,
    pub symbols: Vec<Symbol>,
    pub meaning: Template,
    /// The reading with the lowest sum is tried first.
    pub cost: u32,
}

/// A production, and a place in it.
pub(super) type Item = (usize, usize);

#[derive(Debug, Default)]
pub(super) struct Rules {
    pub productions: Vec<Production>,
    pub categories: Vec<String>,
    /// Where a production can start with a character, and with a phrase.
    pub by_char: HashMap<char, Vec<Item>>,
    pub by_category: HashMap<Category, Vec<Item>>,
    macros: Macros,
}

impl Rules {
    /// With no productions, and the same numbers for its categories.
    pub fn beside(other: &Rules) -> Self {
        Self { categories: other.categories.clone(), ..Self::default() }
    }

    pub fn category(&self, name: &str) -> Option<Category> {
        self.categories.iter().position(|known| known == name)
    }

    fn declare(&mut self, name: &str) -> Category {
        self.category(name).unwrap_or_else(|| {
            self.categories.push(name.into());
            self.categories.len() - 1
        })
    }

    pub fn read(&mut self, file: &str) -> Result<(), String> {
        let mut category = "";
        // A line that starts with eight spaces goes on from the one before.
        for line in file.replace("\n        ", " ").lines().map(str::trim) {
            let done = match (line.strip_prefix("let "), line.strip_suffix(':')) {
                _ if line.is_empty() || line.starts_with('#') => Ok(()),
                (Some(definition), _) => self.define(definition),
                (_, Some(name)) => {
                    category = name;
                    Ok(())
                }
                _ => self.read_rule(category, line),
            };
            done.map_err(|why| format!("{why}, in `{line}`"))?;
        }
        Ok(())
    }

    fn define(&mut self, definition: &str) -> Result<(), String> {
        let (head, body) = definition.split_once(" = ").ok_or("`=` is missing")?;
        let mut names = head.split(['(', ')', ',', ' ']).filter(|name| !name.is_empty()).map(str::to_string);
        let name = names.next().ok_or("the name is missing")?;
        let body = Template::parse(body, &names.collect::<Vec<_>>(), &self.macros)?;
        self.macros.insert(name, body);
        Ok(())
    }

    fn read_rule(&mut self, category: &str, line: &str) -> Result<(), String> {
        let (line, extra) = match line.rsplit_once(" @") {
            Some((line, extra)) => (line, extra.parse().map_err(|_| "the cost is no number")?),
            None => (line, 0),
        };
        let (wording, meaning) = line.split_once(" => ").unwrap_or((line, NOTHING));
        self.add(category, wording.trim(), extra, |slots, macros| Template::parse(meaning, slots, macros))
    }

    pub fn add(
        &mut self,
        category: &str,
        wording: &str,
        extra_cost: u32,
        meaning: impl FnOnce(&[String], &Macros) -> Result<Template, String>,
    ) -> Result<(), String> {
        let (mut symbols, mut slots) = (Vec::new(), Vec::new());
        if let Some(stray) = self.alternatives(&mut wording.chars(), &mut symbols, &mut slots)? {
            return Err(format!("`{stray}` closes nothing"));
        }
        symbols.push(Symbol::End);
        let (meaning, index) = (meaning(&slots, &self.macros)?, self.productions.len());
        let mut open = vec![0];
        while let Some(at) = open.pop() {
            match symbols[at] {
                Symbol::Char(c) => self.by_char.entry(c).or_default().push((index, at)),
                Symbol::Slot { category, .. } => self.by_category.entry(category).or_default().push((index, at)),
                Symbol::Fork(other) => open.extend([at + 1, other]),
                Symbol::Jump(to) => open.push(to),
                Symbol::End => return Err("it can match no text at all".into()),
            }
        }
        // A rule that only passes a phrase on is free, so that layers of categories do not count against a reading.
        let cost = extra_cost + u32::from(!matches!(meaning, Template::Slot(_)));
        let category = self.declare(category);
        self.productions.push(Production { category, symbols, meaning, cost });
        Ok(())
    }

    /// Reads `a|b|c`, and gives the bracket that ends it.
    fn alternatives(
        &mut self,
        chars: &mut std::str::Chars,
        symbols: &mut Vec<Symbol>,
        slots: &mut Vec<String>,
    ) -> Result<Option<char>, String> {
        let reserve = |symbols: &mut Vec<Symbol>| {
            symbols.push(Symbol::Jump(symbols.len() + 1));
            symbols.len() - 1
        };
        let (mut start, mut exits) = (reserve(symbols), Vec::new());
        let close = loop {
            match chars.next() {
                close @ (None | Some(')' | ']')) => break close,
                Some('|') => {
                    exits.push(reserve(symbols));
                    symbols[start] = Symbol::Fork(symbols.len());
                    start = reserve(symbols);
                }
                Some(open @ ('(' | '[')) => {
                    let before = reserve(symbols);
                    match (open, self.alternatives(chars, symbols, slots)?) {
                        ('(', Some(')')) => {}
                        ('[', Some(']')) => symbols[before] = Symbol::Fork(symbols.len()),
                        _ => return Err(format!("`{open}` is not closed")),
                    }
                }
                Some('{') => {
                    let inside: String = chars.take_while(|&c| c != '}').collect();
                    let (name, category) = inside.split_once(':').unwrap_or((&inside, &inside));
                    slots.extend((!slots.iter().any(|known| known == name)).then(|| name.to_string()));
                    let slot = slots.iter().position(|known| known == name).unwrap_or(0);
                    symbols.push(Symbol::Slot { slot, category: self.declare(category) });
                }
                Some(c) => symbols.push(Symbol::Char(c)),
            }
        };
        for exit in exits {
            symbols[exit] = Symbol::Jump(symbols.len());
        }
        Ok(close)
    }
}
