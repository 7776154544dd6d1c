//! The tables of `pictures.toml`, with each mistake at its place.

use std::ops::{Range, RangeInclusive};

use sgs_diagnostic::{Diagnostic, Fallible, FileId, Help, Refusal, Span, Text, data_error, text};
use sgs_dsl::closest;
use sgs_runtime::program::Written;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Entry, FILE, Look, Scope, VERSION};

/// In millimetres, either way.
pub const MAX_SHIFT: f32 = 400.0;
pub const ZOOMS: RangeInclusive<f32> = 0.2..=8.0;
const MAX_KILOBYTES: usize = 256;

type Value<'t> = Spanned<DeValue<'t>>;

struct Reader<'t> {
    file: FileId,
    text: &'t str,
}

pub(super) fn entries(file: FileId, text: &str) -> Fallible<Vec<Entry>> {
    let reader = Reader { file, text };
    if text.len() > MAX_KILOBYTES << 10 {
        let cause = text!("it is larger than {MAX_KILOBYTES} KB", "它超过了 {MAX_KILOBYTES} KB");
        return Err(reader.invalid(0..0, &cause, text!("Check that it is the right file.", "请确认没有放错文件。")));
    }
    let root = DeTable::parse(text).map_err(|error| {
        let help = text!(
            "Write a table as `[generals.\"曹操\"]`, and each setting under it as `zoom = 1.5`, with English punctuation.",
            "表头写成 `[generals.\"曹操\"]`，下面每行一项设置，如 `zoom = 1.5`。标点要用英文的。"
        );
        reader.invalid(error.span().unwrap_or(0..0), &data_error(error.message()), help)
    })?;
    // A later version may have keys that this one lacks, so it is looked at first.
    if let Some(version) = root.get_ref().get("version") {
        reader.check_version(version)?;
    }
    let mut entries = Vec::new();
    for (key, value) in root.get_ref().iter().filter(|(key, _)| key.get_ref() != "version") {
        match Scope::ALL.into_iter().find(|scope| scope.table() == key.get_ref()) {
            Some(Scope::Pack) => entries.push(reader.entry(Scope::Pack, "", key.span(), value)?),
            Some(scope) => {
                for (name, value) in reader.table(value)? {
                    entries.push(reader.entry(scope, name.get_ref(), name.span(), value)?);
                }
            }
            None => return Err(reader.unknown(key.get_ref(), key.span(), &Scope::ALL.map(Scope::table))),
        }
    }
    entries.sort_by_key(|entry| entry.name.span);
    Ok(entries)
}

fn keys_of(scope: Scope) -> &'static [&'static str] {
    const KEYS: [&str; 11] = [
        "x",
        "y",
        "zoom",
        "over_frame",
        "figure",
        "figure_x",
        "figure_y",
        "figure_zoom",
        "frame",
        "emblem",
        "hegemony",
    ];
    match scope {
        Scope::General => &KEYS,
        Scope::Card => &KEYS[..9],
        Scope::Pack | Scope::Kingdom => &KEYS[8..],
    }
}

impl Reader<'_> {
    fn check_version(&self, value: &Value) -> Fallible<()> {
        let version = &self.text[value.span()];
        let help = match version.parse::<u64>() {
            Ok(number) if number == u64::from(VERSION) => return Ok(()),
            Ok(1..) => text!("It was written by a newer sgs. Update yours.", "它是更新版本的 sgs 写的，请升级。"),
            _ => text!("Write `version = {VERSION}`.", "请写 `version = {VERSION}`。"),
        };
        let message =
            text!("this sgs does not know version {version} of {FILE}", "这个 sgs 不认识第 {version} 版的 {FILE}");
        Err(Diagnostic::error("render::looks_version", Span::new(self.file, value.span()), message, help).into())
    }

    fn entry(&self, scope: Scope, name: &str, at: Range<usize>, table: &Value) -> Fallible<Entry> {
        let (span, mut look) = (Span::new(self.file, at), Look::default());
        let (mut figure_span, mut frame_span) = (span, span);
        for (key, value) in self.table(table)? {
            let (shift, zoom) = (|| self.number(value, -MAX_SHIFT..=MAX_SHIFT), || self.number(value, ZOOMS));
            let flag = || {
                value
                    .get_ref()
                    .as_bool()
                    .ok_or_else(|| self.wrong(value, &text!("`true` or `false`", " `true` 或 `false`")))
            };
            let path = || {
                let wanted = text!("a picture's path in quotation marks", "带引号的图片路径");
                let path = value.get_ref().as_str().ok_or_else(|| self.wrong(value, &wanted))?;
                Fallible::Ok((Some(path.to_string()), Span::new(self.file, value.span())))
            };
            match keys_of(scope).iter().copied().find(|known| known == key.get_ref()) {
                Some("x") => look.x = Some(shift()?),
                Some("y") => look.y = Some(shift()?),
                Some("zoom") => look.zoom = Some(zoom()?),
                Some("over_frame") => look.over_frame = Some(flag()?),
                Some("figure") => (look.figure, figure_span) = path()?,
                Some("figure_x") => look.figure_x = Some(shift()?),
                Some("figure_y") => look.figure_y = Some(shift()?),
                Some("figure_zoom") => look.figure_zoom = Some(zoom()?),
                Some("frame") => (look.frame, frame_span) = path()?,
                Some("emblem") => look.emblem = Some(flag()?),
                Some("hegemony") => look.hegemony = Some(flag()?),
                _ => return Err(self.unknown(key.get_ref(), key.span(), keys_of(scope))),
            }
        }
        Ok(Entry { scope, name: Written { value: name.into(), span }, look, figure_span, frame_span })
    }

    fn table<'v, 'd>(&self, value: &'v Value<'d>) -> Fallible<&'v DeTable<'d>> {
        let wanted = || text!("a table, such as `[generals.\"曹操\"]`", "一张表，如 `[generals.\"曹操\"]`");
        value.get_ref().as_table().ok_or_else(|| self.wrong(value, &wanted()))
    }

    fn number(&self, value: &Value, range: RangeInclusive<f32>) -> Fallible<f32> {
        let (least, most) = (range.start(), range.end());
        let number = self.text[value.span()].parse().ok().filter(|number| range.contains(number));
        number
            .ok_or_else(|| self.wrong(value, &text!("a number from {least} to {most}", " {least} 到 {most} 之间的数")))
    }

    fn wrong(&self, value: &Value, wanted: &Text) -> Refusal {
        let cause = text!("this has to be {wanted}", "这里需要{wanted}"; wanted);
        self.invalid(value.span(), &cause, text!("Correct it, or remove the line.", "请改正，或删掉这一行。"))
    }

    fn unknown(&self, key: &str, at: Range<usize>, known: &[&str]) -> Refusal {
        let keys = known.join(", ");
        let help = match closest(key, known.iter().copied()) {
            Some(meant) => Help::did_you_mean(meant),
            None => text!("The keys here are {keys}.", "这里可以写的键有 {keys}。").into(),
        };
        self.invalid(at, &text!("there is no key `{key}` here", "这个位置没有 `{key}` 这个键"), help)
    }

    fn invalid(&self, at: Range<usize>, cause: &Text, help: impl Into<Help>) -> Refusal {
        let message = text!("{FILE} cannot be used: {cause}", "{FILE} 无法使用：{cause}"; cause);
        Diagnostic::error("render::looks_invalid", Span::new(self.file, at), message, help).into()
    }
}
