//! One file for all the texts, with the generals that they belong to.

use std::collections::{BTreeMap, BTreeSet};

use sgs_diagnostic::{Diagnostic, Fallible, SourceFile, Text, counted, text};
use sgs_dsl::{canonical, simplified};
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::{Draft, Wanted};

use super::generals::{self, General};
use super::skills::{declarations, definition, drafts, finished, joined, obstacle, one_hole};
use super::spelling::{Taken, identifier, shortened};
use super::{Manuscript, Request};
use crate::packs;

/// The name under which the file is tried out. No real one has it.
const PATH: &str = "<draft>";

pub struct DraftedFile {
    pub source: String,
    /// Whether every skill is.
    pub is_complete: bool,
    /// For a person: each hole, each ambiguity and each liberty that was taken, and last the count.
    pub summary: Vec<Text>,
}

pub fn together(manuscript: &Manuscript, request: &Request) -> Fallible<DraftedFile> {
    let mut summary = manuscript.remarks.clone();
    let (mut taken, mut seen, mut skills) = (Taken::default(), BTreeMap::new(), Vec::new());
    let mut members = vec![Vec::new(); manuscript.generals.len()];
    for entry in &manuscript.entries {
        // Two generals with the very same skill share it.
        let position = *seen.entry((&entry.name, &entry.text)).or_insert(skills.len());
        if position == skills.len() {
            let (given, name) = (shortened(&entry.name), taken.claim(identifier(&entry.name, "新技能")));
            let is_changed = name != entry.name && !given.is_empty();
            summary.extend(
                is_changed.then(|| text!("{given}: called {name} in the source", "{given}：在代码里叫 {name}")),
            );
            skills.push((name, entry.text.as_str()));
        }
        entry.general.into_iter().for_each(|general| members[general].push(position));
    }
    let shared_names = taken.contested;
    let wanted: Vec<Wanted> = skills.iter().map(|(name, text)| Wanted { name, text }).collect();
    let (packs, mut taken) = (request.packs(), Taken::default());
    let mut drafts = drafts(&packs, &wanted, true);
    let general = |(header, members): (_, Vec<usize>)| {
        let skills: Vec<&Wanted> = members.into_iter().map(|member| &wanted[member]).collect();
        General::of(header, &skills, &mut taken, &mut summary)
    };
    let generals: Vec<General> = manuscript.generals.iter().zip(members).filter_map(general).collect();
    let mut opening = vec![generals::kingdoms(&generals, &request.own)];
    opening.extend(generals.into_iter().map(|general| general.definition));

    // Each turn gives up on a skill, so this ends.
    let mut clashing = rivals(&drafts);
    let source = loop {
        for skill in clashing {
            let name = wanted[skill].name;
            summary.push(text!(
                "{name}: it cannot be in one file with the others, so draft it by itself",
                "{name}：无法与其他技能写在同一个文件里，请单独起草"
            ));
            drafts[skill] = one_hole(&wanted[skill]);
        }
        let definitions = drafts.iter().map(|draft| definition(draft, request));
        let parts: Vec<String> = opening.iter().cloned().chain([declarations(&drafts)]).chain(definitions).collect();
        let errors = errors_in(&parts, &packs);
        let skill_of = |(part, _): &(Option<usize>, _)| part.and_then(|part| part.checked_sub(opening.len() + 1));
        clashing = errors.iter().filter_map(skill_of).collect();
        clashing.dedup();
        clashing.retain(|&skill| drafts[skill].skill != one_hole(&wanted[skill]).skill);
        match errors.into_iter().next() {
            None => break joined(&parts),
            Some((_, error)) if clashing.is_empty() => {
                return Err(Diagnostic { span: None, related: Vec::new(), ..error }.into());
            }
            Some(_) => {}
        }
    };
    for (wanted, draft) in wanted.iter().zip(&drafts) {
        summary.extend(remarks_on(wanted, draft, &shared_names));
    }
    let (all, complete) =
        (counted((drafts.len(), "skill", "个技能")), drafts.iter().filter(|draft| draft.complete).count());
    summary.push(text!("drafted {all}: {complete} complete", "起草了 {all}：{complete} 个完整"; all));
    Ok(DraftedFile { source: finished(source, request), is_complete: complete == drafts.len(), summary })
}

/// Those that want as a mark what an earlier one has as a pile, or the other way round.
fn rivals(drafts: &[Draft]) -> Vec<usize> {
    let mut kinds = BTreeMap::new();
    let mut is_rival = |line: &String| {
        let (kind, name) = line.trim_start_matches("secret ").split_once(' ').unwrap_or_default();
        *kinds.entry(simplified(name).into_owned()).or_insert_with(|| kind.to_string()) != kind
    };
    (0..drafts.len()).filter(|&skill| drafts[skill].declarations.iter().any(&mut is_rival)).collect()
}

/// In order, each with the part that it is in, if it is in any.
fn errors_in(parts: &[String], packs: &[PackSource]) -> Vec<(Option<usize>, Diagnostic)> {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for part in parts {
        starts.push(text.len() as u32);
        text.extend([part, "\n"]);
    }
    let file = packs::lone(vec![SourceFile { path: PATH.into(), text }]);
    let compilation = sgs_compiler::compile(&[packs, &[file]].concat(), Default::default());
    let place = |error: Diagnostic| {
        let span = error.span.filter(|span| compilation.files[span.file.0 as usize].path == PATH);
        (span.map(|span| starts.partition_point(|&start| start <= span.start) - 1), error)
    };
    compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().map(place).collect()
}

fn remarks_on(&Wanted { name, text }: &Wanted, draft: &Draft, shared_names: &BTreeSet<String>) -> Vec<Text> {
    if let Some(obstacle) = obstacle(text) {
        return vec![text!("{name}: {obstacle}", "{name}：{obstacle}"; obstacle)];
    }
    let holes = draft.unread.iter().map(|phrase| text!("{name}: not understood: {phrase}", "{name}：未读懂：{phrase}"));
    let readings = draft.readings.iter().map(|reading| text!("{name}: {reading}", "{name}：{reading}"; reading));
    let is_unconfirmed = !draft.complete && draft.unread.is_empty();
    let doubt = is_unconfirmed
        .then(|| text!("{name}: the code could not be confirmed against the text", "{name}：未能确认代码与描述一致"));
    let words = sgs_dsl::tokens(&draft.skill).map(|token| token.text);
    let named: BTreeSet<_> = words.filter(|word| word != name && shared_names.contains(&*canonical(word))).collect();
    let guesses = named.iter().map(|other| {
        text!("{name}: {other} is taken to be the first skill of that name", "{name}：{other}暂定为同名技能里的第一个")
    });
    holes.chain(readings).chain(guesses).chain(doubt).collect()
}
