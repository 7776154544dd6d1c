//! What is printed on the pack's cards.

use std::cell::RefCell;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_card_data::{Card, Kind};
use sgs_diagnostic::{Diagnostic, text};
use sgs_pictures::art::Source;
use sgs_pictures::looks::{Look, Looks, MAX_SHIFT, Scope, ZOOMS};
use sgs_pictures::{Content, Subject};
use sgs_project::{JsonDiagnostic, unknown};
use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;
use sgs_text_rules::TextRules;

use super::{declared, page_path};
use crate::jobs::Nothing;
use crate::{Answered, Studio};

#[derive(Serialize, JsonSchema)]
pub(super) struct CardToDraw {
    /// Its name in source.
    key: String,
    card: Card,
    /// The file of each layer. Null where there is none to be had, which `problems` explains.
    files: Vec<Option<String>>,
    problems: Vec<JsonDiagnostic>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct GeneralToDraw {
    general: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct CardOfGeneral {
    drawn: CardToDraw,
    /// What `pictures.toml` says of the general, of its first kingdom and of its pack.
    general: Look,
    kingdom: Look,
    pack: Look,
    /// Whether it has the 国战 face where none of those says.
    paired_by_default: bool,
    /// The least and the most.
    zooms: [f32; 2],
    max_shift: f32,
}

pub(super) fn of_general(studio: &mut Studio, GeneralToDraw { general }: GeneralToDraw) -> Answered<CardOfGeneral> {
    let program = declared(studio)?;
    let looks = Looks::read(&studio.files, &program);
    let subject =
        with_texts(studio, &program, |text_of| sgs_pictures::general_named(&program, &looks, &general, text_of));
    let subject = subject.ok_or_else(|| unknown(&text!("general", "武将"), &general, &[]))?;
    let kingdom = match &subject.card.kind {
        Kind::General(general) => general.kingdoms.first().map_or("", String::as_str),
        Kind::Game(_) => "",
    };
    let [general, kingdom, pack] = [(Scope::General, &*subject.key), (Scope::Kingdom, kingdom), (Scope::Pack, "")]
        .map(|(scope, name)| looks.look(subject.pack, scope, name));
    let paired_by_default = sgs_pictures::is_for_pairs(&program, subject.pack);
    let mut drawn = to_draw(studio, subject);
    drawn.problems.extend(errors_of(studio, &program, &looks));
    Ok(CardOfGeneral {
        drawn,
        general,
        kingdom,
        pack,
        paired_by_default,
        zooms: [*ZOOMS.start(), *ZOOMS.end()],
        max_shift: MAX_SHIFT,
    })
}

#[derive(Serialize, JsonSchema)]
pub(super) struct AllCards {
    cards: Vec<CardToDraw>,
    /// Those of single cards, and then of sheets, as `sgs render` would write them.
    pictures: Vec<PlannedPicture>,
    problems: Vec<JsonDiagnostic>,
}

#[derive(Serialize, JsonSchema)]
struct PlannedPicture {
    /// A path without an extension.
    stem: String,
    /// Indices into `cards`.
    cards: Vec<usize>,
    /// Only a sheet has one.
    caption: Option<String>,
}

pub(super) fn all(studio: &mut Studio, _: Nothing) -> Answered<AllCards> {
    let program = declared(studio)?;
    let looks = Looks::read(&studio.files, &program);
    // With no names to look for, its only refusal is that there is nothing to draw.
    let subjects = with_texts(studio, &program, |text_of| {
        sgs_pictures::chosen(&program, &looks, &[], text_of).unwrap_or_default()
    });
    let planned = |picture: sgs_pictures::Picture| match picture.content {
        Content::Card(index) => PlannedPicture { stem: picture.stem, cards: vec![index], caption: None },
        Content::Sheet(cards, caption) => PlannedPicture { stem: picture.stem, cards, caption: Some(caption) },
    };
    Ok(AllCards {
        pictures: sgs_pictures::plan(&subjects, true, studio.lang).into_iter().map(planned).collect(),
        cards: subjects.into_iter().map(|subject| to_draw(studio, subject)).collect(),
        problems: errors_of(studio, &program, &looks),
    })
}

/// The file of each general's art, by its name in source.
pub(super) fn portraits(studio: &mut Studio, _: Nothing) -> Answered<BTreeMap<String, String>> {
    let program = declared(studio)?;
    let portraits = program.generals.iter().filter_map(|general| {
        let path = Source::of_art(&program, general.pack, general.art.as_ref()?).locate(&studio.files).ok()?;
        Some((general.key.clone(), page_path(&path)))
    });
    Ok(portraits.collect())
}

/// A skill with no text gets one from its code. That takes a whole compilation, so it is done only where one is needed.
fn with_texts<T>(studio: &mut Studio, program: &Program, read: impl Fn(&dyn Fn(SkillId) -> String) -> T) -> T {
    let textless = RefCell::new(Vec::new());
    let as_written = read(&|id| {
        let text = program.skills[id].text.clone();
        textless.borrow_mut().extend(text.is_none().then_some(id));
        text.unwrap_or_default()
    });
    let own = (!textless.into_inner().is_empty()).then(|| studio.own_packs().ok()).flatten();
    let analysis = own.map(|own| studio.memo.analysis(&own));
    let sound = analysis.iter().map(|it| &it.compilation).find(|it| !it.diagnostics.iter().any(Diagnostic::is_error));
    let Some(rules) = sound.and_then(TextRules::of) else {
        return as_written;
    };
    let compiled = rules.program();
    read(&|id| {
        let wanted = &program.skills[id];
        let generated = || {
            let (id, _) = compiled.skills.entries().find(|(_, skill)| {
                (&skill.name, skill.span.start, &compiled.packs[skill.pack].name)
                    == (&wanted.name, wanted.span.start, &program.packs[wanted.pack].name)
            })?;
            rules.text(id)
        };
        wanted.text.clone().or_else(generated).unwrap_or_default()
    })
}

fn to_draw(studio: &Studio, Subject { key, card, sources, .. }: Subject) -> CardToDraw {
    let located: Vec<_> = sources.iter().map(|source| source.locate(&studio.files)).collect();
    let files = located.iter().map(|path| path.as_deref().ok().map(page_path)).collect();
    let problems = located.into_iter().filter_map(Result::err).map(|(code, message, help)| {
        JsonDiagnostic::of(&Diagnostic::error(code, None, message, help), &[], studio.lang)
    });
    CardToDraw { key, card, files, problems: problems.collect() }
}

fn errors_of(studio: &Studio, program: &Program, looks: &Looks) -> Vec<JsonDiagnostic> {
    let describe = |error| JsonDiagnostic::of(error, &[&program.files[..], &looks.files].concat(), studio.lang);
    looks.diagnostics.iter().filter(|found| found.is_error()).map(describe).collect()
}
