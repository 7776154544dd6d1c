//! What each sort of word must say of itself.

use crate::pattern::{Kind, Pattern};
use crate::scan::{Sort, Table, Word};

/// Each attribute, with the fewest and the most values that it takes.
const ATTRIBUTES: [(&str, usize, usize); 12] = [
    ("note", 1, 1),
    ("zh", 0, 9),
    ("noun", 1, 1),
    ("shown", 1, 1),
    ("text", 1, 2),
    ("english", 1, 1),
    ("mentions", 1, 9),
    ("tacit", 0, 0),
    ("varied", 0, 0),
    ("worth", 1, 2),
    ("rust", 1, 1),
    ("waive", 2, 2),
];

/// `@worth(who, 1.6 * change)`.
pub struct Formula {
    pub to: Option<usize>,
    pub value: f32,
    pub times: Option<usize>,
    pub gives: Option<usize>,
}

/// Each names its file, its line and its word.
pub fn mistakes(table: &Table) -> Vec<String> {
    let mut all = table.mistakes.clone();
    for word in &table.words {
        let found = [attributes(word), missing(word), spelling(table, word), patterns(table, word), head(table, word)];
        all.extend(found.concat().iter().map(|mistake| format!("{}: `{}` {mistake}", word.place, word.name)));
    }
    for (index, row) in table.spellings.iter().enumerate() {
        let mut earlier = table.spellings[..index].iter();
        if let Some(first) = earlier.find(|other| other.english == row.english && other.places == row.places) {
            all.push(format!("{}: `{}` already has its spelling, at {}", row.place, row.english, first.place));
        }
    }
    all
}

fn attributes(word: &Word) -> Vec<String> {
    let allowed: &[&str] = match word.sort {
        Sort::Fn => &["note", "zh", "text", "rust", "waive"],
        Sort::Proc if word.native => &["note", "zh", "text", "tacit", "varied", "worth", "rust", "waive"],
        Sort::Proc => &["note", "zh", "text", "tacit", "varied", "rust", "waive"],
        Sort::Timing => &["note", "zh", "noun", "text", "mentions", "rust", "waive"],
        Sort::Query => &["note", "zh", "text", "rust", "waive"],
        Sort::Record => &["zh", "shown", "rust"],
        Sort::Field => &["note", "zh", "rust"],
        Sort::Terms => &[],
        Sort::Term => &["zh", "shown", "text", "english", "rust"],
    };
    let mistake = |attribute: &crate::scan::Attribute| {
        let (name, count) = (attribute.name.as_str(), attribute.values.len());
        Some(match ATTRIBUTES.iter().find(|row| row.0 == name && allowed.contains(&name)) {
            None => format!("cannot have @{name}. It can have: {}", allowed.join(", ")),
            Some(&(_, least, most)) if count < least || count > most => format!("gives @{name} {count} values"),
            _ if !["text", "waive"].contains(&name) && word.all(name).count() > 1 => format!("has @{name} twice"),
            _ if name == "waive" && !["text", "english", "worth"].contains(&attribute.values[0].as_str()) => {
                "can waive only `text`, `english` or `worth`".into()
            }
            _ if name == "waive" && word.has(&attribute.values[0]) => {
                format!("waives its own @{}", attribute.values[0])
            }
            _ => return None,
        })
    };
    word.attributes.iter().filter_map(mistake).collect()
}

fn missing(word: &Word) -> Vec<String> {
    let is_explained = matches!(word.sort, Sort::Fn | Sort::Proc | Sort::Timing | Sort::Query | Sort::Field);
    let is_public = is_explained && !word.hidden;
    // A private effect is only ever part of a public one, and an intrinsic is a step of a skill like any other.
    let is_said = is_public && word.sort != Sort::Field || word.sort == Sort::Proc && word.offset.is_none();
    let has_english = word.all("text").any(|text| text.values.len() == 2);
    let gaps = [
        (is_public && word.doc.is_empty(), "has no `///` comment, which is its note in English"),
        (is_public && !word.has("note"), "has no @note, which is its note in Chinese"),
        (
            is_said && !word.has("text") && !word.has("tacit") && !word.waives("text"),
            "has no @text. Say how card text puts it, or write @waive(text, \"why\")",
        ),
        (
            word.has("text") && !has_english && !word.waives("english"),
            "has no @text with English, to write from. Add that, or @waive(english, \"why\")",
        ),
        (
            word.sort == Sort::Proc && word.native && !word.has("worth") && !word.waives("worth"),
            "has no @worth. Say what bots make of it, or write @waive(worth, \"why\")",
        ),
        (
            word.sort == Sort::Record && !word.has("zh") && !word.has("shown"),
            "has no @shown, which is its name in messages",
        ),
    ];
    gaps.into_iter().filter(|(is_gap, _)| *is_gap).map(|(_, gap)| gap.into()).collect()
}

/// A spelling belongs to a name, so the words that share a name need one between them.
fn spelling(table: &Table, word: &Word) -> Vec<String> {
    let lacks = |name: &str| {
        let is_word = name.is_ascii() && name.len() > 1;
        is_word && !word.hidden && !table.spellings.iter().any(|row| row.english == name)
    };
    let noun = word.name.split_once(' ').map(|(_, noun)| noun).filter(|noun| lacks(noun));
    let parameters = word.parameters.iter().map(|(name, ..)| name).filter(|name| lacks(name));
    (lacks(&word.name).then(|| "has no @zh, which is its Chinese spelling".to_string()).into_iter())
        .chain(noun.map(|noun| format!("has no @noun, which is the Chinese spelling of `{noun}` alone")))
        .chain(parameters.map(|name| format!("has no @zh for its parameter: add `{name}: …` to it")))
        .collect()
}

fn patterns(table: &Table, word: &Word) -> Vec<String> {
    let slots = table.slots(word);
    let mistake = |text: &crate::scan::Attribute| {
        let (zh, en) = (text.values.first()?, text.values.get(1).map(String::as_str));
        let mistake = Pattern::new(zh, en, &text.conditions(), &slots).err()?;
        Some(format!("has a wrong @text, \"{zh}\": {mistake:?}"))
    };
    word.all("text").filter_map(mistake).collect()
}

fn head(table: &Table, word: &Word) -> Vec<String> {
    let mut mistakes = Vec::new();
    if word.sort == Sort::Timing {
        let is_field = |name: &&String| table.members(Sort::Field, &word.owner).any(|field| field.name == **name);
        let named = word.subject.iter().chain(word.changes.iter().filter(|change| *change != "prevent"));
        mistakes.extend(named.filter(|name| !is_field(name)).map(|name| format!("names no field with `{name}`")));
        if !word.owner.is_empty() && !table.of(Sort::Record).any(|record| record.name == word.owner) {
            mistakes.push(format!("names no record with `{}`", word.owner));
        }
    }
    let is_function = |other: &&Word| matches!(other.sort, Sort::Fn | Sort::Proc) && other.name == word.name;
    if word.native && table.words.iter().find(is_function).is_some_and(|first| !std::ptr::eq(first, word)) {
        mistakes.push("is implemented by Rust, so it must be the first function of its name".into());
    }
    if word.value("worth").is_some_and(|worth| worth != "computed") {
        mistakes.extend(formula(table, word).err().map(String::from));
    }
    mistakes
}

pub fn formula(table: &Table, word: &Word) -> Result<Formula, &'static str> {
    const SHAPE: &str = "has a wrong @worth. It is `computed`, `0`, `who, 2.5` or `who, 1.6 * amount`";
    let of_kind = |name: &str, kind| word.position(name).filter(|&at| table.kind(&word.parameters[at].1) == kind);
    let gives = word.parameters.iter().position(|(_, ty, _)| Some(ty) == word.result.as_ref());
    if word.result.is_some() && gives.is_none() {
        return Err("has a result that bots must suppose, so it needs @worth(computed)");
    }
    let [to, amount] = word.values("worth") else {
        let nothing = Formula { to: None, value: 0.0, times: None, gives };
        return if word.values("worth") == ["0"] { Ok(nothing) } else { Err(SHAPE) };
    };
    let (value, times) = amount.split_once(" * ").map_or((amount.as_str(), None), |(a, b)| (a, Some(b)));
    Ok(Formula {
        to: Some(of_kind(to, Kind::Player).ok_or(SHAPE)?),
        value: value.parse().map_err(|_| SHAPE)?,
        times: times.map(|name| of_kind(name, Kind::Number).ok_or(SHAPE)).transpose()?,
        gives,
    })
}
