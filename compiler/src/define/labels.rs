//! Finding the option that a test chooses, among those of every `choose`.

use std::collections::{BTreeMap, BTreeSet};

use sgs_dsl::{ast, canonical};
use sgs_runtime::program::Image;

#[derive(Clone, Default)]
pub(super) struct Labels {
    menus_read: usize,
    written: BTreeSet<String>,
    /// The first of each canonical spelling.
    first: BTreeMap<String, String>,
}

impl Labels {
    /// As its menu writes it.
    pub fn find(&mut self, image: &Image, path: &ast::Path) -> Option<String> {
        for label in image.menus.iter().skip(self.menus_read).flat_map(|menu| &menu.labels) {
            self.first.entry(canonical(label).into()).or_insert_with(|| label.clone());
            self.written.insert(label.clone());
        }
        self.menus_read = image.menus.len();
        self.written.get(path.written()).or_else(|| self.first.get(&path.name)).cloned()
    }
}
