//! Where each definition of a file is, even one that does not parse, and which names it mentions.

use std::collections::BTreeSet;
use std::ops::Range;

use sgs_diagnostic::{FileId, SourceFile};
use sgs_dsl::ast::{self, Declaration, Definition, SettingValue};
use sgs_dsl::{Tests, Token, TokenKind, canonical};
use sgs_ide::{code_in, range_of, start_of};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    General,
    Skill,
    Test,
    /// A line that declares marks, piles, tags or kingdoms.
    Names,
    Other,
}

pub(super) struct Item {
    pub path: String,
    pub range: Range<usize>,
    pub source: String,
    pub kind: Kind,
    /// Of a general, a skill or a test.
    pub name: String,
    pub name_range: Range<usize>,
    /// Absent for a test, and where there is a syntax error.
    pub definition: Option<Definition>,
    /// A skill's text, and where that string is.
    pub text: Option<(String, Range<usize>)>,
    /// In their canonical spelling, without its own name and those that follow `pack::`.
    words: BTreeSet<String>,
}

pub(super) fn outline(file: &SourceFile) -> Vec<Item> {
    let mut definitions = sgs_dsl::parse(FileId(0), &file.text, Tests::Skip).definitions.into_iter().peekable();
    let mut items = Vec::new();
    for chunk in sgs_dsl::definition_ranges(&file.text) {
        let (words, before) = (code_in(&file.text, chunk.clone()), items.len());
        let Some(whole) = extent(&words) else { continue };
        let starts_here = |definition: &Definition| start_of(definition).is_none_or(|start| start < chunk.end);
        while let Some(definition) = definitions.next_if(starts_here) {
            let Some(start) = start_of(&definition).filter(|start| chunk.contains(start)) else { continue };
            let (kind, range) = placed(&definition, start, &words).unwrap_or((Kind::Other, whole.clone()));
            items.push(Item::new(file, range, kind, Some(definition)));
        }
        if items.len() == before {
            items.push(Item::new(file, whole, guessed_kind(&words), None));
        }
    }
    items
}

/// One line can hold several definitions.
fn placed(definition: &Definition, start: usize, words: &[Token]) -> Option<(Kind, Range<usize>)> {
    let at = words.iter().position(|word| word.range.start == start)?;
    match definition {
        Definition::Skill(skill) => Some((Kind::Skill, range_of(skill.span))),
        Definition::General(_) => {
            let end = words[at..].iter().find(|word| word.text == "}")?.range.end;
            Some((Kind::General, words[at.checked_sub(1)?].range.start..end))
        }
        Definition::Declaration(Declaration::Names { names, .. }) => {
            let first = at.checked_sub(1).filter(|&before| words[before].reading() == "secret").unwrap_or(at);
            Some((Kind::Names, words[first].range.start..names.last()?.span.end as usize))
        }
        _ => None,
    }
}

fn guessed_kind(words: &[Token]) -> Kind {
    let second = words.get(1).map(|word| word.kind);
    match (&*words[0].reading(), second) {
        ("test", Some(TokenKind::String)) => Kind::Test,
        ("general", Some(TokenKind::Word)) => Kind::General,
        (first, Some(TokenKind::Word)) if first == "skill" || words[0].text.ends_with('技') => Kind::Skill,
        _ => Kind::Other,
    }
}

impl Item {
    fn new(file: &SourceFile, range: Range<usize>, kind: Kind, definition: Option<Definition>) -> Self {
        let code = code_in(&file.text, range.clone());
        let is_keyword = |word: &&Token| word.reading() == "skill" || word.text.ends_with('技');
        let name = match (kind, &definition) {
            (_, Some(Definition::Skill(skill))) => code.iter().find(|word| word.range == range_of(skill.name.span)),
            (Kind::Skill, _) => code.iter().find(|word| !is_keyword(word)),
            (Kind::General | Kind::Test, _) => code.get(1),
            _ => None,
        };
        let is_text = |pair: &&[Token]| pair[0].reading() == "text" && pair[1].kind == TokenKind::String;
        let text = code.windows(2).find(is_text).filter(|_| kind == Kind::Skill).map(|pair| &pair[1]);
        let name_range = name.map_or(range.start..range.start, |name| name.range.clone());
        let words = unqualified(&code).filter(|word| word.range != name_range);
        Self {
            path: file.path.clone(),
            source: file.text[range.clone()].into(),
            name: name.map(value_of).unwrap_or_default(),
            text: text.map(|text| (value_of(text), text.range.clone())),
            words: words.map(|word| word.reading().into_owned()).collect(),
            range,
            kind,
            name_range,
            definition,
        }
    }

    pub fn is(&self, kind: Kind, name: &str) -> bool {
        self.kind == kind && is_same(&self.name, name)
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.words.contains(&*canonical(name))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    pub fn text(&self) -> &str {
        self.text.as_ref().map_or("", |(text, _)| text)
    }

    pub fn settings(&self) -> &[ast::Setting] {
        match &self.definition {
            Some(Definition::General(general)) => &general.settings,
            _ => &[],
        }
    }

    pub fn setting(&self, key: &str) -> Option<&ast::Setting> {
        self.settings().iter().find(|setting| setting.key.value == key)
    }

    pub fn paths(&self, key: &str) -> &[ast::Path] {
        match self.setting(key).map(|setting| &setting.value) {
            Some(SettingValue::Paths(paths)) => paths,
            _ => &[],
        }
    }

    /// As they are written, each with its pack if that is given.
    pub fn references(&self, key: &str) -> Vec<String> {
        let written = |path: &ast::Path| match &path.pack {
            Some(pack) => format!("{}::{}", pack.value, path.written()),
            None => path.written().into(),
        };
        self.paths(key).iter().map(written).collect()
    }

    pub fn string(&self, key: &str) -> Option<&str> {
        match &self.setting(key)?.value {
            SettingValue::Text(word) => Some(&word.value),
            _ => None,
        }
    }

    /// Each name that it declares for the whole pack, after its keywords, such as `secret pile`.
    pub fn declared(&self) -> Vec<(String, &ast::Word)> {
        let declarations = match &self.definition {
            Some(Definition::Declaration(declaration)) => std::slice::from_ref(declaration),
            Some(Definition::Skill(skill)) => &skill.body.declarations,
            Some(Definition::Mode(mode)) => &mode.body.declarations,
            _ => &[],
        };
        let mut declared = Vec::new();
        for declaration in declarations {
            if let Declaration::Names { kind, secret, names } = declaration {
                let keywords = format!("{}{}", if *secret { "secret " } else { "" }, kind.value);
                declared.extend(names.iter().map(|name| (keywords.clone(), name)));
            }
        }
        declared
    }

    /// Whether it is a skill with nothing in it that anyone wrote, but perhaps its text.
    pub fn is_bare(&self) -> bool {
        let Some(Definition::Skill(skill)) = &self.definition else { return false };
        let is_blank = |clause: &ast::Clause| match &clause.kind {
            ast::ClauseKind::Hole { phrase, body: None } => ["", &self.name, self.text()].contains(&&*phrase.value),
            _ => false,
        };
        let ast::Body { settings, declarations, clauses, accepted } = &skill.body;
        clauses.iter().all(is_blank)
            && settings.iter().all(|setting| setting.key.value == "text")
            && skill.tags.len() + declarations.len() + accepted.len() == 0
            && sgs_dsl::tokens(&self.source).all(|token| token.kind != TokenKind::Comment)
    }

    /// A skill that is there only so that another can name it.
    pub fn is_placeholder(&self) -> bool {
        self.is_bare() && self.text().is_empty()
    }
}

/// The words that do not follow `pack::`.
fn unqualified<'c, 't>(code: &'c [Token<'t>]) -> impl Iterator<Item = &'c Token<'t>> {
    let is_free =
        |(at, word): &(usize, &Token)| word.kind == TokenKind::Word && (*at == 0 || code[at - 1].text != "::");
    code.iter().enumerate().filter(is_free).map(|(_, word)| word)
}

fn extent(code: &[Token]) -> Option<Range<usize>> {
    Some(code.first()?.range.start..code.last()?.range.end)
}

/// A word, or what a string holds.
pub(super) fn value_of(token: &Token) -> String {
    if token.kind != TokenKind::String {
        return token.text.to_string();
    }
    let (mut inside, mut value) = (token.text.chars(), String::new());
    inside.next();
    inside.next_back();
    while let Some(c) = inside.next() {
        value.extend(if c == '\\' { inside.next() } else { Some(c) });
    }
    value
}

pub(super) fn is_same(a: &str, b: &str) -> bool {
    canonical(a) == canonical(b)
}

/// The names that a text puts in quotation marks or brackets, in their canonical spelling.
pub(super) fn quoted_in(text: &str) -> BTreeSet<String> {
    const MARKS: [(char, char); 5] = [('“', '”'), ('【', '】'), ('〖', '〗'), ('「', '」'), ('"', '"')];
    let inside = |(open, close): (char, char)| {
        text.match_indices(open).filter_map(move |(at, mark)| text[at + mark.len()..].split_once(close))
    };
    let is_name = |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_&☆·".contains(c));
    MARKS
        .into_iter()
        .flat_map(inside)
        .map(|(name, _)| name)
        .filter(is_name)
        .map(|name| canonical(name).into())
        .collect()
}
