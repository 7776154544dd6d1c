//! Which pictures a set of cards comes to, and what each is called.

use std::path::Path;

use sgs_card_data::CARDS_PER_SHEET;
use sgs_diagnostic::{Lang, text};
use sgs_project::files::folder_of;

use crate::names::Names;
use crate::subjects::Subject;

pub struct Picture {
    /// From the output folder, without an extension.
    pub stem: String,
    pub pack: String,
    pub content: Content,
}

/// Cards are given by their indices among the subjects.
pub enum Content {
    Card(usize),
    /// With its caption. It is put together only when it is written, since with art it is large.
    Sheet(Vec<usize>, String),
}

impl Picture {
    /// From the output folder.
    pub fn folder(&self) -> &Path {
        folder_of(self.stem.as_ref())
    }
}

pub fn plan(subjects: &[Subject], with_sheets: bool, lang: Lang) -> Vec<Picture> {
    let (mut names, mut pictures) = (Names::default(), Vec::new());
    let all: Vec<(usize, &Subject)> = subjects.iter().enumerate().collect();
    for cards in all.chunk_by(|(_, a), (_, b)| a.pack == b.pack) {
        let pack = &cards[0].1.card.pack;
        let folder = names.claim("", pack);
        for &(index, subject) in cards {
            let folder = format!("{folder}/{}s/", subject.kind());
            let name = subject.described(|suit| format!("-{suit:?}-").to_lowercase());
            let stem = names.claim(&folder, name.trim_end_matches('-'));
            pictures.push(Picture { stem, pack: pack.clone(), content: Content::Card(index) });
        }
        let copies = cards.iter().flat_map(|&(index, subject)| std::iter::repeat_n(index, subject.copies));
        let copies: Vec<usize> = copies.filter(|_| with_sheets).collect();
        let count = copies.len().div_ceil(CARDS_PER_SHEET);
        for (number, cards) in (1..).zip(copies.chunks(CARDS_PER_SHEET)) {
            let caption = text!("{pack} {number}/{count} · print at 100%", "{pack} {number}/{count} · 请按 100% 打印");
            let content = Content::Sheet(cards.to_vec(), caption.get(lang).into());
            pictures.push(Picture { stem: format!("{folder}/sheets/{number:02}"), pack: pack.clone(), content });
        }
    }
    pictures
}
