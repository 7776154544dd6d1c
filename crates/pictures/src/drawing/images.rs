//! The pixels of each card's layers. A picture that several cards have in the same place is decoded once.

use std::collections::BTreeMap;

use sgs_card_data::{ArtError, Card, Layer, MAX_MEGABYTES, Placement, Problem};
use sgs_diagnostic::{Diagnostic, Span};
use sgs_project::files::Files;
use sgs_render::{Fonts, Image, Picture};

use crate::art::{self, Source};
use crate::subjects::Subject;

/// Where a picture is named, and how it is placed.
pub type Key = (Span, [u32; 3]);
pub type Loaded = BTreeMap<Key, Result<Image, Problem>>;

pub struct Wanted<'s> {
    card: &'s Card,
    layer: &'s Layer,
    source: &'s Source,
}

fn layers(subject: &Subject) -> impl Iterator<Item = (Key, Wanted<'_>)> {
    subject.card.layers.iter().zip(&subject.sources).map(|(layer, source)| {
        let Placement { x, y, zoom } = layer.placement;
        ((source.written.span, [x, y, zoom].map(f32::to_bits)), Wanted { card: &subject.card, layer, source })
    })
}

pub fn wanted(subjects: &[Subject]) -> BTreeMap<Key, Wanted<'_>> {
    subjects.iter().flat_map(layers).collect()
}

impl Wanted<'_> {
    pub fn load(&self, files: &dyn Files, fonts: &Fonts) -> Result<Image, Problem> {
        read(self.source, files, fonts, |picture| picture.embedded(self.card, self.layer))
    }
}

/// A small PNG of a general's art, for a table.
pub fn portrait(source: &Source, files: &dyn Files, fonts: &Fonts) -> Result<Vec<u8>, Problem> {
    read(source, files, fonts, Picture::portrait)
}

fn read<T>(
    source: &Source,
    files: &dyn Files,
    fonts: &Fonts,
    make: impl FnOnce(&Picture) -> Result<T, ArtError>,
) -> Result<T, Problem> {
    let name = &source.written.value;
    let bytes = files.read(&source.locate(files)?, (MAX_MEGABYTES << 20) + 1);
    let bytes = bytes.map_err(|error| art::unreadable(name, &error))?;
    Picture::open(&bytes, fonts).and_then(|picture| make(&picture)).map_err(|error| error.explain(name))
}

/// One for each of its layers.
pub fn of(subject: &Subject, loaded: &Loaded) -> Vec<Option<Image>> {
    layers(subject).map(|(key, _)| loaded.get(&key)?.as_ref().ok().cloned()).collect()
}

/// One for each place that names a picture that cannot be used.
pub fn errors(loaded: &Loaded) -> Vec<Diagnostic> {
    let failed: BTreeMap<Span, &Problem> =
        loaded.iter().filter_map(|((span, _), result)| Some((*span, result.as_ref().err()?))).collect();
    let error =
        |(span, (code, message, help)): (Span, &Problem)| Diagnostic::error(code, span, message.clone(), help.clone());
    failed.into_iter().map(error).collect()
}
