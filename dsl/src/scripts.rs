//! Simplified and traditional characters.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use hanconv::RawDictionary;

// As constants these are all that is linked. Any call into the library would bring a megabyte of phrases.
const TO_SIMPLIFIED: &str = RawDictionary::TSCharacters.text();
const TO_TRADITIONAL: &str = RawDictionary::STCharacters.text();
const TAIWAN: &str = RawDictionary::TWVariants.text();

static SIMPLIFIED: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    let from_taiwan = rows(TAIWAN).flat_map(|(usual, variants)| variants.map(move |variant| (variant, usual)));
    // Taiwan's 裡 is first 裏 and then 里.
    let steps = [from_taiwan.collect(), first_forms(TO_SIMPLIFIED)];
    let end = |c: char| steps.iter().fold(c, |c, step| *step.get(&c).unwrap_or(&c));
    steps.iter().flat_map(HashMap::keys).map(|&c| (c, end(c))).filter(|(from, to)| from != to).collect()
});

/// Character by character, so that a word is the same wherever it stands.
pub fn simplified(word: &str) -> Cow<'_, str> {
    if word.is_ascii() || !word.chars().any(|c| SIMPLIFIED.contains_key(&c)) {
        return word.into();
    }
    word.chars().map(|c| *SIMPLIFIED.get(&c).unwrap_or(&c)).collect::<String>().into()
}

/// The commonest form in Taiwan.
pub fn traditional(c: char) -> char {
    static STEPS: LazyLock<[HashMap<char, char>; 2]> = LazyLock::new(|| [TO_TRADITIONAL, TAIWAN].map(first_forms));
    STEPS.iter().fold(c, |c, step| *step.get(&c).unwrap_or(&c))
}

fn first_forms(table: &'static str) -> HashMap<char, char> {
    rows(table).filter_map(|(from, mut forms)| Some((from, forms.next()?))).collect()
}

/// Each line has a character, and then its other forms.
fn rows(table: &'static str) -> impl Iterator<Item = (char, impl Iterator<Item = char>)> {
    table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let mut characters = line.chars().filter(|c| !c.is_whitespace());
        Some((characters.next()?, characters))
    })
}
