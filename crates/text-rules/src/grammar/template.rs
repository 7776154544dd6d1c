//! What a rule of the grammar means: an expression with a hole for each of its slots.

use std::collections::HashMap;

/// The head of a slot that was not filled, and of a rule that means nothing.
pub(crate) const NOTHING: &str = "nothing";

#[derive(Debug, Clone)]
pub(super) enum Template {
    Slot(usize),
    /// A name, an operator or a number, with its parts. A label is its name and a colon, and a string is `"` and its text.
    Node(Box<str>, Vec<Template>),
}

/// Those that `let` has named, each over its parameters as slots.
pub(super) type Macros = HashMap<String, Template>;

/// From the loosest. `not` binds tighter than `and`.
const OPERATORS: [&[&str]; 10] = [
    &[";"],
    &["|"],
    &["=", "+=", "-="],
    &["where"],
    &["or"],
    &["and"],
    &["not"],
    &["==", "!=", "<=", ">=", "<", ">", "is", "in"],
    &["+", "-"],
    &["*", "/", "%"],
];

impl Template {
    pub fn leaf(head: &str) -> Self {
        Self::Node(head.into(), Vec::new())
    }

    pub fn node(head: &str, parts: Vec<Template>) -> Self {
        Self::Node(head.into(), parts)
    }

    pub fn parse(source: &str, slots: &[String], macros: &Macros) -> Result<Self, String> {
        let mut parser = Parser { tokens: tokens(source), at: 0, slots, macros };
        let template = parser.operation(0)?;
        parser.peek().map_or(Ok(template), |extra| Err(format!("`{extra}` is left over")))
    }

    fn applied(&self, arguments: &[Template]) -> Self {
        match self {
            Self::Slot(index) => arguments.get(*index).cloned().unwrap_or_else(|| Self::leaf(NOTHING)),
            Self::Node(head, parts) => Self::node(head, parts.iter().map(|part| part.applied(arguments)).collect()),
        }
    }
}

fn is_word(c: char) -> bool {
    c == '_' || c.is_alphanumeric() || !c.is_ascii()
}

fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ if "=!<>+-".contains(first) && rest[1..].starts_with('=') => 2,
            _ => 1,
        };
        tokens.extend((first != ' ').then(|| &rest[..length]));
        rest = &rest[length..];
    }
    tokens
}

struct Parser<'a> {
    tokens: Vec<&'a str>,
    at: usize,
    slots: &'a [String],
    macros: &'a Macros,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.tokens.get(self.at).copied()
    }

    fn next(&mut self) -> Result<&'a str, String> {
        self.at += 1;
        self.tokens.get(self.at - 1).copied().ok_or_else(|| "the meaning stops short".into())
    }

    fn take(&mut self, token: &str) -> bool {
        let is_next = self.peek() == Some(token);
        self.at += usize::from(is_next);
        is_next
    }

    /// One whose operators are all of this level or tighter.
    fn operation(&mut self, level: usize) -> Result<Template, String> {
        let level_of = |token: &str| OPERATORS.iter().position(|row| row.contains(&token));
        let mut left = match self.peek() {
            Some(not @ "not") => {
                self.at += 1;
                Template::node(not, vec![self.operation(level_of(not).unwrap_or(0))?])
            }
            _ => self.operand()?,
        };
        while let Some((sign, own)) = self.peek().and_then(|sign| Some((sign, level_of(sign)?)))
            && own >= level
        {
            self.at += 1;
            left = Template::node(sign, vec![left, self.operation(own + 1)?]);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Template, String> {
        let mut value = match self.next()? {
            "(" => self.arguments(")")?.pop().ok_or("empty brackets")?,
            "[" => Template::node("list", self.arguments("]")?),
            string if string.starts_with('"') => Template::leaf(&string[..string.len() - 1]),
            word => self.call(word, Vec::new())?,
        };
        while self.take(".") {
            let word = self.next()?;
            value = self.call(word, vec![value])?;
        }
        Ok(value)
    }

    fn call(&mut self, word: &str, mut parts: Vec<Template>) -> Result<Template, String> {
        if let Some(slot) = self.slots.iter().position(|name| name == word).filter(|_| parts.is_empty()) {
            return Ok(Template::Slot(slot));
        } else if !word.starts_with(is_word) || word.len() > 1 && word.starts_with(|c: char| c.is_ascii_uppercase()) {
            return Err(format!("`{word}` is no slot of this rule"));
        }
        if self.take("(") {
            parts.extend(self.arguments(")")?);
        }
        Ok(self.macros.get(word).map_or_else(|| Template::node(word, parts.clone()), |body| body.applied(&parts)))
    }

    fn arguments(&mut self, close: &str) -> Result<Vec<Template>, String> {
        let mut arguments = Vec::new();
        while !self.take(close) {
            let label = (self.tokens.get(self.at + 1) == Some(&":")).then(|| format!("{}:", self.tokens[self.at]));
            self.at += 2 * usize::from(label.is_some());
            let value = self.operation(0)?;
            arguments.push(if let Some(label) = label { Template::node(&label, vec![value]) } else { value });
            if !self.take(",") && self.peek() != Some(close) {
                return Err(format!("`{close}` is missing"));
            }
        }
        Ok(arguments)
    }
}
