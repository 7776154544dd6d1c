//! From a name to its definition, and to every other mention of the same thing.

use std::ops::Range;

use sgs_compiler::analysis::{Analysis, Extent, Kind, Referent};

use crate::workspace::Located;
use crate::{Place, Workspace};

/// A referent in terms that hold from one analysis to the next.
#[derive(PartialEq)]
pub(crate) enum Identity {
    Declared(Place),
    Vocabulary(Kind, String),
}

impl Identity {
    pub fn of(analysis: &Analysis, referent: &Referent) -> Self {
        match referent.origin {
            Some(origin) => Self::Declared(analysis.place(origin)),
            None => Self::Vocabulary(referent.kind, referent.name.clone()),
        }
    }

    pub fn mentions(&self, analysis: &Analysis) -> Vec<Place> {
        let origin =
            if let Self::Declared(place) = self { analysis.file_id(&place.path).zip(Some(place)) } else { None };
        let is_meant = |referent: &Referent| match (self, referent.origin) {
            (Self::Vocabulary(kind, name), None) => (*kind, name) == (referent.kind, &referent.name),
            (_, Some(span)) => {
                origin.is_some_and(|(file, place)| (file, place.range.start) == (span.file, span.start as usize))
            }
            _ => false,
        };
        let mentions = analysis.mentions.iter().filter(|mention| is_meant(&mention.referent));
        mentions.map(|mention| analysis.name_place(mention.span)).collect()
    }
}

impl Workspace {
    pub fn definition(&mut self, path: &str, offset: usize) -> Option<Place> {
        let view = self.view(path)?;
        Some(view.place(view.mention_at(path, offset)?.referent.origin?))
    }

    /// The mentions in this file alone.
    pub fn highlights(&mut self, path: &str, offset: usize) -> Vec<Range<usize>> {
        let Some(view) = self.view(path) else { return Vec::new() };
        let identity = view.mention_at(path, offset).map(|mention| Identity::of(&view, &mention.referent));
        identity.iter().flat_map(|identity| identity.mentions(&view)).map(|place| place.range).collect()
    }

    /// The mentions in every project, and in the packs that this one is compiled with. The definition is among them.
    pub fn references(&mut self, path: &str, offset: usize) -> Vec<Place> {
        let (Some(view), Some(home)) = (self.view(path), self.project_of(path)) else { return Vec::new() };
        let Some(mention) = view.mention_at(path, offset) else { return Vec::new() };
        let identity = Identity::of(&view, &mention.referent);
        let mut places = identity.mentions(&view);
        if !matches!(mention.referent.kind, Kind::Local | Kind::Seat) {
            let projects = match &identity {
                Identity::Declared(origin) => self.projects_with(&origin.path),
                Identity::Vocabulary(..) => self.projects.keys().cloned().collect(),
            };
            for project in projects {
                let extent = if project == home { Extent::Everything } else { Extent::SelectedPacks };
                places.extend(identity.mentions(&self.analyse_mended(&project, extent)));
            }
        }
        // The author's own files come first.
        places.sort_by_cached_key(|place| (!self.is_editable(&place.path), place.path.clone(), place.range.start));
        places.dedup();
        places
    }
}
