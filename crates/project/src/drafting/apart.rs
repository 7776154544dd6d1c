//! A source for each text, which stands alone as a file.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_dsl::{TokenKind, simplified};
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::{Draft, Wanted};

use super::skills::{declarations, definition, drafts, finished, joined};
use super::spelling::identifier;
use super::{Manuscript, Request};

/// The skill that one text describes.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Drafted {
    /// As it was given. In `source` it is the nearest name that source can have.
    pub name: String,
    pub text: String,
    /// A whole file. It also has any other skill of the input that this one needs.
    pub source: String,
    /// Whether every word was read, and the source compiles and agrees with the text.
    pub complete: bool,
    /// The phrases that were not understood. Each is a `todo` in the source.
    pub unread: Vec<String>,
    /// Where the text can mean two things, which was taken.
    pub readings: Vec<String>,
}

pub fn apart(manuscript: &Manuscript, request: &Request) -> Vec<Drafted> {
    let (entries, packs) = (&manuscript.entries, request.packs());
    let names: Vec<String> = entries.iter().map(|entry| identifier(&entry.name, "新技能")).collect();
    let wanted: Vec<Wanted> =
        names.iter().zip(entries).map(|(name, entry)| Wanted { name, text: &entry.text }).collect();
    let (alone, kin) = (drafts(&packs, &wanted, false), Kin::of(&packs, &wanted));
    let drafted = |(index, alone): (usize, &Draft)| {
        let family = kin.family(index).unwrap_or_else(|| vec![alone]);
        let definitions = family.iter().map(|draft| definition(draft, request));
        let parts: Vec<String> = [declarations(family.iter().copied())].into_iter().chain(definitions).collect();
        let (entry, draft) = (&entries[index], family[0]);
        Drafted {
            name: if entry.name.is_empty() { names[index].clone() } else { entry.name.clone() },
            text: entry.given.clone(),
            source: finished(joined(&parts), request),
            complete: draft.complete,
            unread: draft.unread.clone(),
            readings: draft.readings.iter().map(|reading| reading.get(request.lang).into()).collect(),
        }
    };
    alone.iter().enumerate().map(drafted).collect()
}

/// The skills whose texts name one another, drafted as if they were in one file.
struct Kin {
    /// The position of each skill that has no namesake, by its name in simplified characters.
    named: BTreeMap<String, usize>,
    drafts: BTreeMap<usize, Draft>,
}

impl Kin {
    fn of(packs: &[PackSource], wanted: &[Wanted]) -> Self {
        let mut namesakes: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, wanted) in wanted.iter().enumerate() {
            namesakes.entry(simplified(wanted.name).into()).or_default().push(index);
        }
        let named: BTreeMap<String, usize> =
            namesakes.into_iter().filter(|(_, all)| all.len() == 1).map(|(name, all)| (name, all[0])).collect();
        let mut related = BTreeSet::new();
        for &index in named.values() {
            let text = simplified(wanted[index].text);
            let words = text.split(|c: char| !c.is_alphanumeric());
            for other in words.filter_map(|word| named.get(word).copied()).filter(|&other| other != index) {
                related.extend([index, other]);
            }
        }
        let group: Vec<Wanted> =
            related.iter().map(|&at| Wanted { name: wanted[at].name, text: wanted[at].text }).collect();
        Self { named, drafts: related.into_iter().zip(drafts(packs, &group, true)).collect() }
    }

    /// A skill and then all that its code names. Absent if it names none, or if they would bring a hole with them.
    fn family(&self, index: usize) -> Option<Vec<&Draft>> {
        let (mut members, mut family) = (vec![index], Vec::new());
        while let Some(member) = members.get(family.len()) {
            let draft = self.drafts.get(member).filter(|draft| draft.complete || family.is_empty())?;
            for word in sgs_dsl::tokens(&draft.skill).filter(|token| token.kind == TokenKind::Word) {
                let other = self.named.get(&*simplified(&word.text)).filter(|other| self.drafts.contains_key(other));
                members.extend(other.copied().filter(|other| !members.contains(other)));
            }
            family.push(draft);
        }
        // A mark and a pile of one name cannot be in one file.
        let declared = declarations(family.iter().copied());
        let names: BTreeSet<_> = declared.lines().map(|line| line.rsplit(' ').next()).collect();
        (family.len() > 1 && names.len() == declared.lines().count()).then_some(family)
    }
}
