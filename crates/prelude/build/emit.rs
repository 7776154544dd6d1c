//! The tables as Rust.

use crate::check::{Formula, formula};
use crate::pattern::Kind;
use crate::scan::{Sort, Table, Word};

struct Emitter<'t> {
    table: &'t Table,
    /// In the order of `ENTRIES`: what Rust implements, with the pure first; the other functions; and the rest.
    words: Vec<&'t Word>,
}

pub fn tables(table: &Table) -> String {
    let mut words: Vec<&Word> = table.words.iter().collect();
    words.sort_by_key(|word| (!is_function(word), !word.native, word.native && word.sort == Sort::Proc));
    let emitter = Emitter { table, words };
    [
        emitter.entries(),
        emitter.spellings(),
        emitter.builtins(),
        emitter.natives(),
        emitter.timings(),
        emitter.queries(),
        emitter.records(),
        emitter.terms(),
    ]
    .concat()
}

fn is_function(word: &Word) -> bool {
    matches!(word.sort, Sort::Fn | Sort::Proc)
}

fn camel(name: &str) -> String {
    let capital = |part: &str| part.chars().take(1).flat_map(char::to_uppercase).chain(part.chars().skip(1)).collect();
    name.split(['_', ' ']).map(capital).collect::<Vec<String>>().concat()
}

fn each<T>(items: impl IntoIterator<Item = T>, line: impl FnMut(T) -> String) -> String {
    items.into_iter().map(line).map(|line| line + "\n").collect()
}

/// A macro that hands its rows to another, so that the runtime can make its own types of them.
fn callback(name: &str, doc: &str, rows: &str) -> String {
    format!("/// {doc}\n#[macro_export]\nmacro_rules! {name} {{ ($then:ident) => {{ $then! {{\n{rows}}} }}; }}\n")
}

impl Emitter<'_> {
    fn index(&self, word: &Word) -> usize {
        self.words.iter().position(|other| std::ptr::eq(*other, word)).expect("every word has an entry")
    }

    /// What Rust calls it.
    fn rust(&self, word: &Word) -> String {
        let is_overload = || {
            let mut earlier = self.table.words.iter().take_while(|other| !std::ptr::eq(*other, word));
            is_function(word) && earlier.any(|other| is_function(other) && other.name == word.name)
        };
        match (word.value("rust"), word.parameters.first()) {
            (Some(name), _) => name.into(),
            _ if word.sort == Sort::Field => word.name.to_uppercase(),
            (_, Some((first, ..))) if is_overload() => camel(&format!("{} of {first}", word.name)),
            _ => camel(&word.name),
        }
    }

    fn entries(&self) -> String {
        let entry = |word: &&Word| {
            let parameters = each(self.table.slots(word), |slot| {
                let (name, kind, default) = (slot.name, slot.kind, slot.default);
                format!("Parameter {{ name: {name:?}, kind: pattern::Kind::{kind:?}, default: {default:?} }},")
            });
            let texts = each(word.all("text"), |text| {
                format!("({:?}, {:?}, &{:?}),", text.values[0], text.values.get(1), text.conditions())
            });
            let (name, topic, en, zh) = (&word.name, &word.topic, &word.doc, word.value("note").unwrap_or(""));
            let (tacit, varied, mentions) = (word.has("tacit"), word.has("varied"), word.values("mentions"));
            format!(
                "Entry {{ name: {name:?}, topic: {topic:?}, note: Note {{ en: {en:?}, zh: {zh:?} }}, \
                 parameters: &[{parameters}], wording: Wording {{ tacit: {tacit}, varied: {varied} }}, \
                 mentions: &{mentions:?}, texts: &[{texts}], patterns: OnceLock::new() }},"
            )
        };
        let blank = Word::default();
        let entries = each(self.words.iter().chain([&&blank]), entry);
        format!("/// The last is blank.\npub static ENTRIES: [Entry; {}] = [{entries}];\n", self.words.len() + 1)
    }

    fn spellings(&self) -> String {
        let mut rows: Vec<_> = self.table.spellings.iter().collect();
        rows.sort_by_key(|row| self.table.spellings.iter().position(|first| first.topic == row.topic));
        let rows = each(rows, |row| {
            let (topic, english, chinese, places) = (&row.topic, &row.english, &row.chinese, &row.places);
            format!(
                "Spelling {{ topic: {topic:?}, english: {english:?}, chinese: &{chinese:?}, places: &{places:?} }},"
            )
        });
        format!("/// A Chinese word means the first that has it.\npub static SPELLINGS: &[Spelling] = &[{rows}];\n")
    }

    fn builtins(&self) -> String {
        let functions = || self.words.iter().copied().filter(|word| is_function(word));
        let declared = || self.table.words.iter().filter(|word| is_function(word));
        let id = |word: &Word| format!("Self::{},", self.rust(word));
        let (count, variants) = (functions().count(), each(functions(), |word| self.rust(word) + ","));
        let (all, by_index) = (each(declared(), id), each(functions(), id));
        let mut firsts: Vec<&Word> = declared().collect();
        firsts.sort_by_key(|word| &word.name);
        firsts.dedup_by_key(|word| &word.name);
        let names = each(firsts, |word| format!("{:?} => {}", word.name, id(word)));
        let signatures = each(functions(), |word| format!("{:?},", (!word.hidden).then_some(&word.signature)));
        let offsets = each(functions(), |word| format!("{:?},", word.offset));
        let pure = each(functions(), |word| format!("{},", word.sort == Sort::Fn));
        let worths = each(functions(), |word| self.worth(word) + ",");
        let computed = functions().filter(|word| word.value("worth") == Some("computed"));
        let computed = each(computed, |word| self.rust(word) + ",");
        format!(
            "/// A `fn`, `proc` or `event` of the prelude.
            #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum Builtin {{ {variants} }}
            impl Builtin {{
                /// In the order of their declarations.
                pub const ALL: [Self; {count}] = [{all}];
                const BY_INDEX: &[Self] = &[{by_index}];
                /// Of overloads, the first.
                pub fn named(name: &str) -> Option<Self> {{
                    Some(match name.trim_start_matches('_') {{ {names} _ => return None }})
                }}
            }}
            /// The effects that have `@worth(computed)`.
            #[derive(Debug, Clone, Copy, PartialEq, Eq)]
            pub enum Computed {{ {computed} }}
            static SIGNATURES: [Option<&str>; {count}] = [{signatures}];
            static PURE: [bool; {count}] = [{pure}];
            static OFFSETS: [Option<usize>; {count}] = [{offsets}];
            static WORTHS: [Option<Worth>; {count}] = [{worths}];\n"
        )
    }

    fn worth(&self, word: &Word) -> String {
        match (word.value("worth"), formula(self.table, word)) {
            (Some("computed"), _) => format!("Some(Worth::Computed(Computed::{}))", self.rust(word)),
            (Some(_), Ok(Formula { to, value, times, gives })) => {
                format!("Some(Worth::Formula {{ to: {to:?}, value: {value:?}, times: {times:?}, gives: {gives:?} }})")
            }
            _ if word.waives("worth") => "Some(Worth::Waived)".into(),
            _ => "None".into(),
        }
    }

    fn natives(&self) -> String {
        let natives = || self.words.iter().filter(|word| word.native);
        let (count, pure) = (natives().count(), natives().filter(|word| word.sort == Sort::Fn).count());
        let rows =
            each(natives(), |word| format!("{} {} {};", word.name, word.parameters.len(), word.sort == Sort::Fn));
        callback("with_natives", "What Rust must implement: `name arity pure;`.", &rows)
            + &format!("pub const NATIVE_COUNT: usize = {count};\n")
            + &format!("/// These come first.\npub const PURE_NATIVE_COUNT: usize = {pure};\n")
    }

    fn timings(&self) -> String {
        let rows = each(self.table.of(Sort::Timing), |timing| {
            let (preposition, word) = timing.name.split_once(' ').unwrap_or_default();
            let record = self.table.of(Sort::Record).find(|record| record.name == timing.owner);
            let record = record.map_or("Batch".into(), |record| self.rust(record));
            let is_subject = |field: &Word| Some(&field.name) == timing.subject.as_ref();
            let subject = self.table.members(Sort::Field, &timing.owner).position(is_subject);
            let (prevents, writable): (Vec<_>, Vec<_>) = timing.changes.iter().partition(|change| *change == "prevent");
            let (variant, preventable, index) = (self.rust(timing), !prevents.is_empty(), self.index(timing));
            format!("{variant} {preposition:?} {word:?} {record} ({subject:?}) {writable:?} {preventable} {index};")
        });
        callback("with_timings", "`Variant preposition word Record (subject) [writable] preventable entry;`.", &rows)
    }

    fn queries(&self) -> String {
        let rows = each(self.table.of(Sort::Query), |query| {
            let parameters: Vec<_> = query.parameters.iter().map(|(name, ty, _)| (name, ty)).collect();
            format!("{} {:?} {parameters:?} ({:?}) {};", self.rust(query), query.name, query.result, self.index(query))
        });
        callback("with_queries", "`Variant word [(parameter, type)] (result) entry;`.", &rows)
    }

    fn records(&self) -> String {
        let arms = each(self.table.of(Sort::Record), |record| {
            let fields = each(self.table.members(Sort::Field, &record.name), |field| {
                let ty = field.result.as_deref().unwrap_or("");
                let base = if self.table.kind(ty) == Kind::Event { "event" } else { ty.trim_matches(['[', ']', '?']) };
                let rust = format!("types::{}", camel(base));
                let rust = if ty.starts_with('[') { format!("List<{rust}>") } else { rust };
                let rust = if ty.ends_with('?') { format!("Option<{rust}>") } else { rust };
                format!("{}: {rust} = {:?} {ty:?} {},", self.rust(field), field.name, self.index(field))
            });
            let (variant, name) = (self.rust(record), &record.name);
            let shown = record.value("shown").or(record.value("zh")).unwrap_or("");
            format!(
                "({variant}, $then:ident, $($rest:tt)*) => {{ $then! {{ {name:?} {shown:?} {fields} $($rest)* }} }};"
            )
        });
        let names = each(self.table.of(Sort::Record), |record| self.rust(record));
        callback("with_records", "The kinds of event that the language can name.", &names)
            + "/// Hands over a record's names and `FIELD: Type = name type entry,`, ahead of the caller's own fields.\n"
            + &format!("#[macro_export]\nmacro_rules! with_fields {{\n{arms}")
            + "($other:ident, $then:ident, $($rest:tt)*) => { $then! { \"\" \"\" $($rest)* } };\n}\n"
    }

    fn terms(&self) -> String {
        let rows = each(self.table.of(Sort::Terms), |set| {
            let terms = each(self.table.members(Sort::Term, &set.name), |term| {
                let shown = term.value("shown").or(term.value("zh")).unwrap_or(&term.name);
                let (zh, en) = match (term.values("text"), term.value("english")) {
                    ([zh, en], _) => (zh.as_str(), en.clone()),
                    (_, en) => (shown, en.map_or(term.name.replace('_', " "), String::from)),
                };
                format!("{} {:?} {shown:?} {en:?} {zh:?},", self.rust(term), term.name)
            });
            format!("{} {{ {terms} }}", self.rust(set))
        });
        callback(
            "with_terms",
            "`Set { Variant spelling shown english chinese, }`, the last two as in card text.",
            &rows,
        )
    }
}
