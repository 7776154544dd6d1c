//! Changing one table of `pictures.toml`, and keeping the author's comments and the rest of the file.

use sgs_diagnostic::{Fallible, FileId};

use super::{Entry, Look, Scope, VERSION, reading};

/// The text of the file, after `change` to one table. A value that could not be read back is refused.
pub fn changed(text: &str, scope: Scope, name: &str, change: impl FnOnce(&mut Look)) -> Fallible<String> {
    let entries = reading::entries(FileId(0), text)?;
    let old = entries.iter().position(|entry| entry.is_about(scope, name));
    let mut look = old.map(|old| entries[old].look.clone()).unwrap_or_default();
    change(&mut look);
    with_table(text, &entries, old, (scope, name, &look))
}

/// The text of the file, if it has a table for `old`, with that table for `new`.
pub fn renamed(text: &str, scope: Scope, old: &str, new: &str) -> Fallible<Option<String>> {
    if !reading::entries(FileId(0), text)?.iter().any(|entry| entry.is_about(scope, old)) {
        return Ok(None);
    }
    // Anything under the new name was left by a general that is gone.
    let is_same = sgs_dsl::same_name(old, new);
    let text = if is_same { text.into() } else { changed(text, scope, new, |look| *look = Look::default())? };
    let entries = reading::entries(FileId(0), &text)?;
    let Some(at) = entries.iter().position(|entry| entry.is_about(scope, old)) else { return Ok(None) };
    with_table(&text, &entries, Some(at), (scope, new, &entries[at].look)).map(Some)
}

type Table<'a> = (Scope, &'a str, &'a Look);

fn with_table(text: &str, entries: &[Entry], old: Option<usize>, new: Table) -> Fallible<String> {
    let mut tables: Vec<Table> = entries.iter().map(table_of).collect();
    match old {
        Some(old) => tables[old] = new,
        None => tables.push(new),
    }
    let anew = format!("version = {VERSION}\n{}", said(tables));
    reading::entries(FileId(0), &anew)?;
    let in_place = match old {
        Some(old) => replaced(text, entries[old].name.span.start as usize, new),
        None => format!("{}\n{}", text.trim_end(), said([new])),
    };
    // TOML has other ways to write a table, in which lines cannot simply be swapped.
    let says_the_same =
        |entries: Vec<Entry>| anew.ends_with(&format!("= {VERSION}\n{}", said(entries.iter().map(table_of))));
    let is_sound = !text.trim().is_empty() && reading::entries(FileId(0), &in_place).is_ok_and(says_the_same);
    Ok(if is_sound { in_place } else { anew })
}

fn table_of(entry: &Entry) -> Table<'_> {
    (entry.scope, &entry.name.value, &entry.look)
}

/// The table whose header has the offset `at` gives way to another, which takes over its comments.
fn replaced(text: &str, at: usize, new: Table) -> String {
    let (before, rest) = text.split_at(text[..at].rfind('\n').map_or(0, |end| end + 1));
    let mut lines: Vec<&str> = rest.split_inclusive('\n').collect();
    let next = lines.iter().skip(1).position(|line| line.trim_start().starts_with('[')).map_or(lines.len(), |n| n + 1);
    let is_setting = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let after = lines.split_off(lines[..next].iter().rposition(is_setting).map_or(0, |last| last + 1)).concat();
    let comment = |line: &&str| sgs_dsl::tokens(line).find(|token| token.text == "#").map(|token| token.range.start);
    let comments = lines.iter().filter_map(|line| Some(format!("{}\n", line[comment(line)?..].trim_end())));
    let table = comments.collect::<String>() + said([new]).trim_start();
    let before = if table.is_empty() {
        before.strip_suffix("\n\n").map_or(before, |kept| &before[..=kept.len()])
    } else {
        before
    };
    [before, &table, &after].concat()
}

/// Each table that sets anything, after a blank line.
fn said<'a>(tables: impl IntoIterator<Item = Table<'a>>) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let table = |(scope, name, look): Table| {
        let number = |value: Option<f32>| value.map(|value| value.to_string());
        let flag = |value: Option<bool>| value.map(|value| value.to_string());
        let settings = [
            ("x", number(look.x)),
            ("y", number(look.y)),
            ("zoom", number(look.zoom)),
            ("over_frame", flag(look.over_frame)),
            ("figure", look.figure.as_deref().map(quoted)),
            ("figure_x", number(look.figure_x)),
            ("figure_y", number(look.figure_y)),
            ("figure_zoom", number(look.figure_zoom)),
            ("frame", look.frame.as_deref().map(quoted)),
            ("emblem", flag(look.emblem)),
            ("hegemony", flag(look.hegemony)),
        ];
        let lines: String =
            settings.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect();
        match scope {
            _ if lines.is_empty() => lines,
            Scope::Pack => format!("\n[pack]\n{lines}"),
            _ => format!("\n[{}.{}]\n{lines}", scope.table(), quoted(name)),
        }
    };
    tables.into_iter().map(table).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str =
        "# 我的\nversion = 1\n\n[generals.\"甲\"]\nx = 1 # 靠右\n\n# 全包\n[pack]\nframe = \"a#b.png\"\n";

    #[test]
    fn a_change_keeps_the_comments_and_the_other_tables() {
        let zoomed = changed(TEXT, Scope::General, "甲", |look| look.zoom = Some(1.3)).unwrap();
        assert_eq!(
            zoomed,
            TEXT.replace("[generals.\"甲\"]\nx = 1 # 靠右", "# 靠右\n[generals.\"甲\"]\nx = 1\nzoom = 1.3")
        );
        let added = changed(TEXT, Scope::Kingdom, "魏", |look| look.emblem = Some(false)).unwrap();
        assert_eq!(added, format!("{TEXT}\n[kingdoms.\"魏\"]\nemblem = false\n"));
    }

    #[test]
    fn a_table_in_another_style_is_written_anew() {
        let text = changed("generals = { a = { x = 1 }, b = { y = 2 } }", Scope::General, "a", |look| look.x = None);
        assert_eq!(text.unwrap(), "version = 1\n\n[generals.\"b\"]\ny = 2\n");
    }

    #[test]
    fn a_value_that_could_not_be_read_back_is_refused() {
        let refused = changed(TEXT, Scope::General, "甲", |look| look.zoom = Some(0.0));
        assert_eq!(refused.unwrap_err().code, "render::looks_invalid");
    }

    #[test]
    fn a_renamed_general_takes_its_table_over_one_that_was_left_behind() {
        let text = "version = 1\n\n[generals.\"甲\"]\nx = 1\n\n[generals.\"乙\"]\nx = 2\n";
        let expected = "version = 1\n\n[generals.\"乙\"]\nx = 1\n";
        assert_eq!(renamed(text, Scope::General, "甲", "乙").unwrap().unwrap(), expected);
        assert_eq!(renamed(text, Scope::General, "丙", "乙").unwrap(), None);
    }
}
