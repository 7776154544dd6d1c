//! Laying out an open file.

use sgs_diagnostic::{FileId, Lines};

use crate::{Edit, Place, Workspace};

impl Workspace {
    /// Only the lines that change, so that the cursor stays where it is. Absent for a file that does not parse.
    pub fn formatting(&self, path: &str) -> Option<Vec<Edit>> {
        let old = self.text(path)?;
        let (new, lines) = (sgs_dsl::format(FileId(0), old).ok()?, Lines::new(old));
        let start_of = |line: u32| lines.range(line as usize + 1).start;
        let edits = sgs_project::diff::edits(old, &new).into_iter();
        Some(
            edits
                .map(|(old, text)| Edit { place: Place::new(path, start_of(old.start)..start_of(old.end)), text })
                .collect(),
        )
    }
}
