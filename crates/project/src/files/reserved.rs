//! The names that Windows does not let a file or a folder have.

use sgs_diagnostic::{Text, text};

const FORBIDDEN: &str = r#"\/:*?"<>|"#;

/// Why it would refuse this one part of a path, or take it for another.
pub fn why_reserved(name: &str) -> Option<Text> {
    if let Some(found) = name.chars().find(|&c| c.is_control() || FORBIDDEN.contains(c)) {
        Some(text!("Windows allows no {found:?} in a name", "Windows 不允许名字里有 {found:?}"))
    } else if name.ends_with(['.', ' ']) {
        Some(text!("Windows allows no dot or space at the end of a name", "Windows 不允许名字以点或空格结尾"))
    } else {
        is_device(name).then(|| text!("Windows keeps that name for a device", "Windows 把这个名字留给了设备"))
    }
}

/// Whatever ending it has.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let number = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || number.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number))
}

/// Explorer puts these in any folder.
pub fn is_of_the_desktop(name: &str) -> bool {
    ["desktop.ini", "thumbs.db"].iter().any(|other| name.eq_ignore_ascii_case(other))
}
