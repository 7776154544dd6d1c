//! The declarations and their attributes, found line by line. The bodies are left for the compiler.

use crate::pattern::{ANY, Kind, Parameter};

#[derive(Default)]
pub struct Table {
    pub words: Vec<Word>,
    pub spellings: Vec<Row>,
    /// What the compiler reads.
    pub source: String,
    /// The lines that made no sense.
    pub mistakes: Vec<String>,
    topic: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Fn,
    Proc,
    Timing,
    Query,
    Record,
    Field,
    /// A closed set, such as the phases.
    Terms,
    Term,
}

#[derive(Default)]
pub struct Word {
    pub sort: Sort,
    /// Without a leading `_`. A timing's is its two words.
    pub name: String,
    /// The file and the line.
    pub place: String,
    pub topic: String,
    pub doc: String,
    pub attributes: Vec<Attribute>,
    /// Each name, type and default.
    pub parameters: Vec<(String, String, Option<String>)>,
    /// Or a field's type.
    pub result: Option<String>,
    /// The record of a field or a timing, or the set of a term.
    pub owner: String,
    /// The field that a timing is about, and what a trigger may change there.
    pub subject: Option<String>,
    pub changes: Vec<String>,
    /// Whether Rust implements it.
    pub native: bool,
    /// Whether packs cannot call it.
    pub hidden: bool,
    pub signature: String,
    /// Of its name in the source, unless it is an intrinsic.
    pub offset: Option<usize>,
}

pub struct Attribute {
    pub name: String,
    /// Without quotation marks.
    pub values: Vec<String>,
    pub labelled: Vec<(String, String)>,
}

pub struct Row {
    pub topic: String,
    pub english: String,
    pub chinese: Vec<String>,
    pub places: Vec<String>,
    pub place: String,
}

impl Word {
    pub fn all<'w>(&'w self, name: &'w str) -> impl Iterator<Item = &'w Attribute> {
        self.attributes.iter().filter(move |attribute| attribute.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    pub fn values(&self, name: &str) -> &[String] {
        self.attributes.iter().find(|attribute| attribute.name == name).map_or(&[], |attribute| &attribute.values)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.values(name).first().map(String::as_str)
    }

    pub fn waives(&self, name: &str) -> bool {
        self.all("waive").any(|waiver| waiver.values.first().is_some_and(|waived| waived == name))
    }

    pub fn position(&self, parameter: &str) -> Option<usize> {
        self.parameters.iter().position(|(name, ..)| name == parameter)
    }
}

impl Attribute {
    pub fn conditions(&self) -> Vec<(&str, &str)> {
        self.labelled.iter().map(|(label, value)| (label.as_str(), value.as_str())).collect()
    }
}

impl Table {
    pub fn read(&mut self, path: &str, text: &str) {
        if path.ends_with(".txt") { self.read_rows(path, text) } else { self.read_declarations(path, text) }
    }

    pub fn of(&self, sort: Sort) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(move |word| word.sort == sort)
    }

    pub fn members<'t>(&'t self, sort: Sort, owner: &'t str) -> impl Iterator<Item = &'t Word> {
        self.of(sort).filter(move |word| word.owner == owner)
    }

    /// What the slots of a word's patterns can name.
    pub fn slots<'t>(&'t self, word: &'t Word) -> Vec<Parameter<'t>> {
        let optional = |name: &'t str, ty: &str| Parameter { name, kind: self.kind(ty), default: Some(ANY) };
        match word.sort {
            Sort::Timing => {
                let fields = self.members(Sort::Field, &word.owner);
                let fields = fields.map(|field| optional(&field.name, field.result.as_deref().unwrap_or("")));
                fields.chain([optional("event", "event")]).collect()
            }
            Sort::Query => word.parameters.iter().map(|(name, ty, _)| optional(name, ty)).collect(),
            _ => (word.parameters.iter())
                .map(|(name, ty, default)| Parameter { default: default.as_deref(), ..optional(name, ty) })
                .collect(),
        }
    }

    pub fn kind(&self, ty: &str) -> Kind {
        match ty.trim_matches(['[', ']', '?']) {
            "player" => Kind::Player,
            "card" => Kind::Card,
            "int" => Kind::Number,
            "period" => Kind::Period,
            "bool" => Kind::Truth,
            "skill" => Kind::Skill,
            name if name == "event" || self.of(Sort::Record).any(|record| record.name == name) => Kind::Event,
            _ => Kind::Name,
        }
    }

    fn read_rows(&mut self, path: &str, text: &str) {
        let mut topic = "";
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with("//")) {
            let place = format!("{path}:{number}");
            if let Some(heading) = line.strip_prefix('[') {
                topic = heading.trim_end_matches(']');
            } else if let Some((english, rest)) = line.split_once(" = ") {
                let (chinese, places) = rest.split_once(" @").unwrap_or((rest, ""));
                self.spell(topic, english, chinese.split(' '), places.split_terminator(','), &place);
            } else {
                self.mistakes.push(format!("{place}: expected `english = 中文`"));
            }
        }
    }

    fn spell<'a>(
        &mut self,
        topic: &str,
        english: &str,
        chinese: impl IntoIterator<Item = &'a str>,
        places: impl IntoIterator<Item = &'a str>,
        place: &str,
    ) {
        let chinese: Vec<String> = chinese.into_iter().map(String::from).collect();
        let (topic, english, places) = (topic.into(), english.into(), places.into_iter().map(String::from).collect());
        self.spellings.extend((!chinese.is_empty()).then(|| Row {
            topic,
            english,
            chinese,
            places,
            place: place.into(),
        }));
    }

    fn read_declarations(&mut self, path: &str, text: &str) {
        let mut lines = text.lines().zip(1..).peekable();
        // The comments and the attributes that are waiting for their declaration, and the braces that it is in.
        let (mut comments, mut word, mut within) = (Vec::<&str>::new(), Word::default(), None::<(Sort, String)>);
        while let Some((line, number)) = lines.next() {
            let (mut item, place) = (line.trim().to_string(), format!("{path}:{number}"));
            if let Some(heading) = item.strip_prefix("/// ## ") {
                self.topic = heading.into();
            } else if item.starts_with("//") {
                comments.push(line.trim());
            } else if item.is_empty() || item == "}" {
                if !word.attributes.is_empty() {
                    self.mistakes.push(format!("{place}: these attributes are about nothing"));
                }
                within.take_if(|_| item == "}");
                (comments, word) = Default::default();
            } else if item.starts_with('@') {
                while item.contains('(') && !item.ends_with(')') {
                    let Some((next, _)) = lines.next() else { break };
                    item += next.trim();
                }
                word.attributes.push(attribute(&item[1..]));
            } else {
                let opens = item.starts_with("record ") || item.starts_with("terms ");
                let goes_on = |(next, _): &(&str, _)| within.is_none() && !opens && next.starts_with([' ', ')', '}']);
                while let Some((next, _)) = lines.next_if(goes_on) {
                    item = format!("{item}\n{next}");
                }
                let docs: Vec<&str> = comments.iter().filter_map(|comment| comment.strip_prefix("/// ")).collect();
                (word.doc, word.place, word.topic) = (docs.join(" "), place, self.topic.clone());
                let (word, comments) = (std::mem::take(&mut word), std::mem::take(&mut comments));
                self.declare(word, &item, &comments, &mut within);
            }
        }
    }

    fn declare(&mut self, mut word: Word, item: &str, comments: &[&str], within: &mut Option<(Sort, String)>) {
        let (first, rest) = item.split_once(' ').unwrap_or((item, ""));
        match (first, &*within) {
            (_, Some((sort, owner))) => {
                (word.sort, word.owner, word.name) = (*sort, owner.clone(), first.trim_end_matches(':').into());
                word.result = Some(rest.to_string()).filter(|ty| !ty.is_empty());
            }
            ("record" | "terms", _) => {
                let (sort, member) =
                    if first == "record" { (Sort::Record, Sort::Field) } else { (Sort::Terms, Sort::Term) };
                (word.sort, word.name) = (sort, rest.trim_end_matches([' ', '{']).into());
                *within = Some((member, word.name.clone()));
            }
            ("timing", _) => {
                let (name, event, after) = parts(rest);
                let (record, subject) = event.split_once('.').map_or((event, None), |(a, b)| (a, Some(b.into())));
                (word.sort, word.name, word.owner, word.subject) = (Sort::Timing, name.into(), record.into(), subject);
                word.changes = commas(after.trim().trim_start_matches("changes")).map(String::from).collect();
            }
            ("modify" | "forbid", _) => {
                word.sort = Sort::Query;
                read_head(&mut word, rest);
            }
            ("intrinsic", _) => {
                read_function(&mut word, rest);
                (word.native, word.hidden) = (true, true);
            }
            _ => {
                self.source.extend(comments.iter().flat_map(|comment| [comment, "\n"]));
                let start = self.source.len();
                self.source.extend([item, "\n\n"]);
                if ["tag", "mode"].contains(&first) {
                    return;
                }
                if !["builtin", "fn", "proc", "event"].contains(&first) {
                    return self.mistakes.push(format!("{}: `{first}` declares nothing", word.place));
                }
                word.native = first == "builtin";
                read_function(&mut word, item.trim_start_matches("builtin "));
                word.offset = Some(start + parts(item).0.rfind(' ').map_or(0, |space| space + 1));
            }
        }
        self.spell_word(&word);
        self.words.push(word);
    }

    fn spell_word(&mut self, word: &Word) {
        const PARAMETERS: &str = "Fields and parameters";
        let (name, place) = (&word.name, &word.place);
        let chinese = || word.values("zh").iter().map(String::as_str);
        let labelled = || word.all("zh").flat_map(Attribute::conditions);
        let (topic, places) = match word.sort {
            Sort::Record => ("Types", None),
            Sort::Field => (PARAMETERS, None),
            Sort::Timing => (word.topic.as_str(), Some("timing")),
            _ => (word.topic.as_str(), labelled().find(|(label, _)| *label == "at").map(|(_, places)| places)),
        };
        self.spell(topic, name, chinese(), places, place);
        for (parameter, chinese) in labelled().filter(|(label, _)| *label != "at") {
            self.spell(PARAMETERS, parameter, [chinese], None, place);
        }
        let Some((preposition, noun)) = name.split_once(' ') else { return };
        self.spell("What happens at a timing", noun, word.value("noun"), None, place);
        // Each phase can stand in for the word: `at draw_phase` is 摸牌阶段开始时.
        let phases =
            self.members(Sort::Term, noun).filter_map(|term| Some((term.name.clone(), term.value("zh")?.into())));
        for (phase, spelt) in phases.collect::<Vec<(String, String)>>() {
            let chinese: Vec<String> = chinese().map(|general| general.replace("阶段", &spelt)).collect();
            self.spell(topic, &format!("{preposition} {phase}"), chinese.iter().map(String::as_str), places, place);
        }
    }
}

/// What is before, inside and after the first pair of brackets.
fn parts(text: &str) -> (&str, &str, &str) {
    let Some((before, rest)) = text.split_once('(') else { return (text, "", "") };
    let end = outermost(rest).find(|&(_, c)| c == ')').map_or(rest.len(), |(at, _)| at);
    (before, &rest[..end], rest.get(end + 1..).unwrap_or(""))
}

/// The characters that are in no brackets and no string, and any bracket that closes what was not opened here.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut quoted) = (0, false);
    text.char_indices().filter(move |&(_, c)| {
        quoted ^= c == '"';
        let is_outside = depth == 0 && !quoted;
        depth += i32::from(!quoted && c == '(') - i32::from(!quoted && c == ')' && depth > 0);
        is_outside
    })
}

fn commas(text: &str) -> impl Iterator<Item = &str> {
    let ends = outermost(text).filter(|&(_, c)| c == ',').map(|(at, _)| at).chain([text.len()]);
    let mut start = 0;
    ends.map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim()).filter(|part| !part.is_empty())
}

fn attribute(text: &str) -> Attribute {
    let (name, inside, _) = parts(text);
    let mut attribute = Attribute { name: name.into(), values: Vec::new(), labelled: Vec::new() };
    for argument in commas(inside) {
        match argument.split_once(": ").filter(|_| !argument.starts_with('"')) {
            Some((label, value)) => attribute.labelled.push((label.into(), value.into())),
            None => attribute.values.push(argument.trim_matches('"').into()),
        }
    }
    attribute
}

fn read_function(word: &mut Word, item: &str) {
    let line = item.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(", )", ")");
    let starts_body = |&(at, c): &(usize, char)| c == '{' || line[at..].starts_with(" = ");
    word.signature = line[..outermost(&line).find(starts_body).map_or(line.len(), |(at, _)| at)].trim().into();
    // To an author, a requirement that old replays do without is a requirement like any other.
    while let Some(at) = word.signature.find(" _checked(").filter(|_| word.signature.contains(" requires ")) {
        let (_, requirement, rest) = parts(&word.signature[at..]);
        word.signature = format!("{} {requirement}{rest}", &word.signature[..at]);
    }
    let signature = word.signature.clone();
    let (keyword, head) = signature.split_once(' ').unwrap_or_default();
    (word.sort, word.hidden) = (if keyword == "fn" { Sort::Fn } else { Sort::Proc }, head.starts_with('_'));
    read_head(word, head.trim_start_matches('_'));
}

fn read_head(word: &mut Word, head: &str) {
    let (name, inside, after) = parts(head);
    let parameter = |text: &str| {
        let (text, default) = text.split_once(" = ").map_or((text, None), |(text, value)| (text, Some(value.into())));
        let (name, ty) = text.split_once(": ").unwrap_or((text, ""));
        (name.into(), ty.split(' ').next().unwrap_or(ty).into(), default)
    };
    (word.name, word.parameters) = (name.into(), commas(inside).map(parameter).collect());
    word.result = after.strip_prefix(" -> ").and_then(|rest| rest.split(' ').next()).map(String::from);
}
