//! Every string in a script, joined to those that are added to it, with the key that it is assigned to.

use super::literals::Token::{Mark, String as Text, Word};
use super::literals::{Syntax, Token};
use crate::Passage;
use crate::passage::COMPUTED;

pub struct Assigned<'t> {
    /// Empty if it has none.
    pub key: &'t str,
    pub object: Object<'t>,
    /// Whether it is all of the key's value, or of one branch, rather than an argument, an item or an operand.
    pub is_whole: bool,
    pub value: Passage,
}

/// The innermost braces.
#[derive(Clone, Copy, Default)]
pub struct Object<'t> {
    pub id: usize,
    pub parent: usize,
    pub key: &'t str,
}

/// What holds inside a pair of brackets.
#[derive(Clone, Copy, Default)]
struct Scope<'t> {
    key: &'t str,
    object: Object<'t>,
    is_whole: bool,
    /// Whether a comma ends the key's value, as it does not in a call or a list.
    is_object: bool,
}

pub fn assignments<'t>(tokens: &'t [Token], syntax: Syntax) -> Vec<Assigned<'t>> {
    let script = Script { tokens, syntax, closers: closers(tokens) };
    let (mut scope, mut outer) = (Scope { is_whole: true, is_object: true, ..Scope::default() }, Vec::new());
    let (mut all, mut is_joined, mut joined_until) = (Vec::new(), vec![false; tokens.len()], 0);
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Mark('{') => {
                let object = Object { id: at + 1, parent: scope.object.id, key: scope.key };
                outer.push(std::mem::replace(&mut scope, Scope { key: "", object, is_whole: true, is_object: true }));
            }
            Mark('(' | '[') => {
                outer.push(scope);
                (scope.is_whole, scope.is_object) = (scope.is_whole && script.only_groups(at), false);
            }
            Mark('}' | ')' | ']') => scope = outer.pop().unwrap_or(scope),
            Mark(',' | ';') | Word("return" | "local" | "var" | "let" | "const") if scope.is_object => scope.key = "",
            Mark(':' | '=') if let Some(key) = script.key_before(at) => scope.key = key,
            Text(first) if !is_joined[at] && script.key_before(at + 1).is_none() => {
                let (value, end) = script.concatenation(first, at, &mut is_joined);
                let is_compared = matches!(tokens[..at], [.., Mark('=' | '!' | '~'), Mark('=')]);
                let is_operand = is_compared || matches!(tokens.get(end), Some(Mark('.' | '=' | '!' | '~' | '?')));
                let is_whole = scope.is_whole && at >= joined_until && !is_operand;
                all.push(Assigned { key: scope.key, object: scope.object, is_whole, value });
                joined_until = joined_until.max(end);
                // A statement needs no semicolon.
                if scope.is_object && matches!(tokens.get(end), Some(Word(word)) if !["and", "or"].contains(word)) {
                    scope.key = "";
                }
            }
            _ => {}
        }
    }
    all
}

struct Script<'t, 's> {
    tokens: &'t [Token<'s>],
    syntax: Syntax,
    /// For each opening bracket, where it is closed.
    closers: Vec<usize>,
}

impl<'t> Script<'t, '_> {
    /// The key that is assigned to, if the token here assigns.
    fn key_before(&self, at: usize) -> Option<&'t str> {
        let (before, after) = self.tokens.split_at_checked(at)?;
        let key = match (before, after) {
            (_, [Mark('='), Mark('=' | '>'), ..]) => return None,
            ([.., key @ Text(_), Mark(']')] | [.., key], [Mark('='), ..]) if !matches!(key, Mark(_)) => key,
            (_, [Mark(':'), ..]) if self.syntax == Syntax::Lua => return None,
            ([.., Mark('{' | ','), key] | [.., Mark('{' | ','), Mark('['), key, Mark(']')], [Mark(':'), ..]) => key,
            // A key that is computed, or `+=`.
            ([.., Mark(']' | '+')], [Mark('='), ..]) => return Some(""),
            _ => return None,
        };
        match key {
            Word(key) => Some(key),
            Text(key) => Some(&key.text),
            Mark(_) => None,
        }
    }

    /// Whether the bracket here only wraps a value, as it often does a long text.
    fn only_groups(&self, at: usize) -> bool {
        let after = self.tokens.get(self.closers[at] + 1);
        matches!(self.tokens[..=at], [.., Mark(':' | '=' | '?' | '(') | Word("and" | "or"), Mark('(')])
            && !matches!(after, Some(Mark('+' | '.' | '?')))
    }

    /// How many tokens the operator here has, if it joins strings.
    fn joiner(&self, at: usize) -> Option<usize> {
        match (self.syntax, self.tokens.get(at..)?) {
            (Syntax::Lua, [Mark('.'), Mark('.'), ..]) => Some(2),
            (Syntax::JavaScript, [Mark('+'), ..]) => Some(1),
            _ => None,
        }
    }

    /// Strings joined by `..` or `+`, and where they end. A part that is computed stands as one unknown character.
    fn concatenation(&self, first: &Passage, start: usize, is_joined: &mut [bool]) -> (Passage, usize) {
        let mut whole = first.part(0..0);
        if (1..=start.min(2)).any(|length| self.joiner(start - length) == Some(length)) {
            let at = first.span(0..0).start as usize;
            whole.push(COMPUTED, at..at);
        }
        whole.append(first);
        let mut at = start + 1;
        while let Some(length) = self.joiner(at) {
            at += length;
            if let Some(Text(next)) = self.tokens.get(at) {
                whole.append(next);
                is_joined[at] = true;
                at += 1;
            } else {
                let end = whole.span(whole.text.len()..whole.text.len()).end as usize;
                whole.push(COMPUTED, end..end);
                at = self.operand_end(at);
            }
        }
        (whole, at)
    }

    /// Past a name with any members and calls, such as `get.poptip("x")`.
    fn operand_end(&self, start: usize) -> usize {
        let mut at = start;
        while self.joiner(at).is_none() {
            at = match self.tokens.get(at) {
                Some(Mark('(' | '[')) => self.closers[at] + 1,
                Some(Word(_)) if at == start || matches!(self.tokens[at - 1], Mark(mark) if !")]".contains(mark)) => {
                    at + 1
                }
                Some(Mark('.' | '#' | '*' | '-' | '/')) => at + 1,
                Some(Mark(':')) if self.syntax == Syntax::Lua => at + 1,
                Some(Mark('?')) if matches!(self.tokens.get(at + 1), Some(Mark('.'))) => at + 1,
                _ => break,
            };
        }
        at
    }
}

fn closers(tokens: &[Token]) -> Vec<usize> {
    let (mut closers, mut open) = (vec![tokens.len(); tokens.len()], Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Mark('(' | '[' | '{') => open.push(at),
            Mark(')' | ']' | '}') if let Some(opener) = open.pop() => closers[opener] = at,
            _ => {}
        }
    }
    closers
}
