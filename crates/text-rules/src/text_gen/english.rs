//! English grammar that depends on the words around a phrase, and so is settled last.

use sgs_diagnostic::Text;

/// A verb that has to agree with its subject: its sign, its plural and its singular.
const VERBS: [(&str, &str, &str); 3] = [("<is>", "are", "is"), ("<has>", "have", "has"), ("<does>", "do", "does")];

/// What two phrases come to where they meet.
const MENDS: [(&str, &str); 10] = [
    (" do win", " win"),
    (" does win", " wins"),
    ("each of each ", "each "),
    (" a that ", " that "),
    (" among each ", " among every "),
    ("the number of each card ", "the number of cards "),
    (" dealt damage on ", " dealt damage to "),
    ("at least 1 other characters", "at least 1 other character"),
    (" ,", ","),
    ("  ", " "),
];

/// Of a kind of character or card.
pub(super) fn plural(kind: Text) -> Text {
    let mut words: Vec<String> = kind.en.split(' ').map(String::from).collect();
    if let Some(noun) = words.iter_mut().find(|word| ["character", "card"].contains(&word.as_str())) {
        noun.push('s');
    }
    let agree = |text: String, (sign, plural, _): &(&str, &str, &str)| {
        text.replace(&format!("who {sign}"), &format!("who {plural}"))
            .replace(&format!("that {sign}"), &format!("that {plural}"))
    };
    Text { en: VERBS.iter().fold(words.join(" "), agree), ..kind }
}

/// Agreement, capitals, and `an` for `a`.
pub(super) fn tidied(english: &str) -> String {
    let mut words: Vec<&str> = english.split(' ').collect();
    for at in 1..words.len() {
        let Some((_, plural, singular)) = VERBS.iter().find(|verb| verb.0 == words[at]) else { continue };
        if words[at - 1] == "them" {
            words[at - 1] = "they";
        }
        words[at] = if ["you", "they", "characters", "cards"].contains(&words[at - 1]) { plural } else { singular };
    }
    let english = words.join(" ").replace(" a other ", " another ");
    let english = MENDS.iter().fold(english, |text, (clumsy, better)| text.replace(clumsy, better));
    let english = ["a", "e", "i", "o", "unc"]
        .iter()
        .fold(format!(" {english}"), |text, vowel| text.replace(&format!(" a {vowel}"), &format!(" an {vowel}")));
    let sentences = english.trim_start().split_inclusive(". ").map(|sentence| {
        let mut letters = sentence.chars();
        letters.next().map(|first| first.to_uppercase().chain(letters).collect::<String>()).unwrap_or_default()
    });
    sentences.collect()
}
