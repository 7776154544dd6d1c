//! Pinyin, for those who type without an input method. Each character has only its commonest reading.

use std::collections::BTreeMap;

use sgs_ide::sound;

/// The clauses of the texts that are searched, each character with its sound.
pub(super) struct Sounds(Vec<Vec<(char, String)>>);

impl Sounds {
    pub fn of(clauses: impl Iterator<Item = Vec<char>>) -> Self {
        Self(clauses.map(|clause| clause.into_iter().map(|c| (c, sound(c))).collect()).collect())
    }

    /// Reads letters as the fewest stretches of those texts, each the commonest of its sound. Nothing, if they cannot
    /// all be read.
    pub fn read(&self, letters: &str) -> Option<String> {
        // For so many letters, the number of stretches and their characters.
        let mut best: Vec<Option<(usize, String)>> = vec![None; letters.len() + 1];
        best[0] = Some((0, String::new()));
        for start in 0..letters.len() {
            let Some((stretches, before)) = best[start].clone() else { continue };
            for (length, words) in self.stretches(&letters[start..]) {
                if best[start + length].as_ref().is_none_or(|(other, _)| *other > stretches + 1) {
                    best[start + length] = Some((stretches + 1, format!("{before}{words}")));
                }
            }
        }
        best.pop()?.map(|(_, words)| words)
    }

    /// What the first so many letters most often stand for.
    fn stretches(&self, letters: &str) -> BTreeMap<usize, String> {
        let mut counts: BTreeMap<(usize, String), usize> = BTreeMap::new();
        for tail in self.0.iter().flat_map(|clause| (0..clause.len()).map(|start| &clause[start..])) {
            let (mut length, mut words) = (0, String::new());
            for (c, sound) in tail {
                if !letters[length..].starts_with(sound) {
                    break;
                }
                length += sound.len();
                words.push(*c);
                *counts.entry((length, words.clone())).or_default() += 1;
            }
        }
        let mut counted: Vec<_> = counts.into_iter().collect();
        counted.sort_by_key(|(_, count)| *count);
        counted.into_iter().map(|(stretch, _)| stretch).collect()
    }
}
