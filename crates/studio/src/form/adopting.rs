//! Taking finished definitions into the pack, such as those that the library copies.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Diagnostic, Fallible, refusal, text};
use sgs_runtime::program::bundle::PackSource;

use super::Memo;
use super::outline::Kind;
use super::pack::Pack;
use crate::Studio;

pub(crate) struct Adoption<'a> {
    /// Laid out, and under names that are free.
    pub source: &'a str,
    /// The shipped packs that it uses.
    pub packs: Vec<&'a str>,
    /// A skill of it that a general is to have.
    pub skill: Option<&'a str>,
    /// That general. If the pack has none of this name, it is the first.
    pub onto: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Adopted {
    /// The new text of each file that has changed.
    changes: BTreeMap<String, String>,
    /// Where the definitions start.
    file: String,
    line: usize,
    /// The general that was given the skill.
    given_to: Option<String>,
    notes: Vec<String>,
}

/// It is refused if the pack would have an error that it has not now.
pub(crate) fn adopt(studio: &mut Studio, Adoption { source, mut packs, skill, onto }: Adoption) -> Fallible<Adopted> {
    let mut pack = Pack::open(studio)?;
    let (before, shipped) = (pack.sources.clone(), pack.memo.shipped());
    let named = onto.and_then(|name| pack.find(Kind::General, name));
    let general = named.or_else(|| pack.all(Kind::General).next().cloned()).filter(|_| skill.is_some());
    let file = general.as_ref().map(|general| general.path.clone()).unwrap_or_else(|| pack.main_file());
    let source = source.trim_end();
    pack.append(&file, source)?;
    if let Some((general, skill)) = general.as_ref().zip(skill) {
        pack.list_skill(&general.name, skill)?;
    }
    // One that builds on others brings them along.
    packs.sort_by_key(|name| shipped.packs.get(*name).map(|pack| pack.sees.len()));
    for name in packs.into_iter().rev() {
        pack.depend_on_one_of(&[name.into()], &file, &shipped)?;
    }
    check_no_new_error(pack.memo, &before, &pack.sources)?;
    Ok(Adopted {
        changes: pack.changes()?,
        line: pack.text(&file).lines().count() + 1 - source.lines().count(),
        given_to: general.map(|general| general.name.clone()),
        notes: pack.notes.iter().map(|note| note.get(pack.lang).into()).collect(),
        file,
    })
}

fn check_no_new_error(memo: &mut Memo, before: &[PackSource], after: &[PackSource]) -> Fallible<()> {
    let mut errors = |own: &[PackSource]| -> Vec<Diagnostic> {
        memo.analysis(own).compilation.diagnostics.iter().filter(|found| found.is_error()).cloned().collect()
    };
    let now = errors(after);
    let known = if now.is_empty() { Vec::new() } else { errors(before) };
    let is_new = |error: &&Diagnostic| known.iter().all(|old| old.message != error.message);
    let Some(Diagnostic { code, message: cause, .. }) = now.iter().find(is_new) else { return Ok(()) };
    Err(refusal(
        code,
        text!("with this copy the pack would not compile: {cause}", "复制进来之后扩展包会无法编译：{cause}"; cause),
        text!(
            "Nothing was changed. Rename what clashes with it in your pack, and copy it again.",
            "没有改动任何内容。请先给扩展包里与它冲突的东西改个名字，再复制一次。"
        ),
    ))
}
