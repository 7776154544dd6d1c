//! Refusing a name before anything is made under it.

use std::path::Path;

use sgs_diagnostic::{Fallible, Refusal, Text, refusal, text};
use sgs_project::files::why_reserved;

use crate::DISK;

/// Windows would write to a device, to a hidden stream of another file, or under another name.
pub fn require_possible(path: &Path) -> Fallible<()> {
    require_unreserved(path, |_| cfg!(windows))
}

/// Of the parts of the path that are not yet folders, those that `matters` picks.
pub(crate) fn require_unreserved(path: &Path, matters: impl Fn(&str) -> bool) -> Fallible<()> {
    let new = path.ancestors().take_while(|step| !DISK.is_folder(step));
    let mut names = new.filter_map(|step| step.file_name()?.to_str()).filter(|name| matters(name));
    names.try_for_each(|name| why_reserved(name).map_or(Ok(()), |cause| Err(bad_name(name, &cause))))
}

pub fn bad_name(name: &str, cause: &Text) -> Refusal {
    refusal(
        "io::file_name",
        text!("a file or folder cannot be called `{name}`: {cause}", "文件或文件夹不能叫 `{name}`：{cause}"; cause),
        text!("Choose another name.", "请换一个名字。"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_refuses_these_names_and_no_others() {
        let is_refused = |path: &str| require_unreserved(path.as_ref(), |_| true).is_err();
        for path in ["Nul", "aux.sgs", "con .a.b", "COM1/a", "lpt²", "终稿:1", "吗?", "a|b", "包./a", "包 ", "a\tb"]
        {
            assert!(is_refused(path), "{path}");
        }
        for path in ["console", "com10", "a.con", "终稿：吗？", "../我的 包/.sgs-host", "."] {
            assert!(!is_refused(path), "{path}");
        }
    }
}
