//! One thing that the author did in the form, as changes to the files.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, refusal, text};
use sgs_project::drafting::{on_one_line, quoted};

use super::following::Wish;
use super::generals::NEW_GENERAL;
use super::outline::Kind;
use super::pack::Pack;
use super::reading::Form;
use super::skills::NEW_SKILL;
use crate::Studio;
use crate::pictures::{Fate, follow_general};

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "FormEditRequest")]
pub(super) struct Request {
    /// The general and the skill that the edit is about, as source names them.
    general: Option<String>,
    skill: Option<String>,
    edit: Edit,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "camelCase")]
#[schemars(rename = "FormEdit")]
enum Edit {
    AddGeneral,
    Paste {
        text: String,
    },
    DuplicateGeneral,
    DeleteGeneral,
    NameGeneral {
        value: String,
    },
    Title {
        value: String,
    },
    Id {
        value: String,
    },
    Designer {
        value: String,
    },
    Artist {
        value: String,
    },
    /// The path of its picture.
    Art {
        value: String,
    },
    Kingdoms {
        value: Vec<String>,
    },
    /// The HP that it starts with, and its maximum.
    Health {
        value: [i32; 2],
    },
    Armour {
        value: i32,
    },
    Female {
        value: bool,
    },
    Companions {
        value: Vec<String>,
    },
    AddSkill,
    ReuseSkill,
    RemoveSkill,
    MoveSkill {
        by: i8,
    },
    ForkSkill,
    NameSkill {
        value: String,
    },
    /// With `keeps_code`, only the text changes, even if the code was its draft.
    Text {
        value: String,
        keeps_code: bool,
    },
    /// Puts the draft in place of code that was edited.
    Redraft,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FormEdited")]
pub(super) struct Edited {
    /// The new text of each file that has changed.
    changes: BTreeMap<String, String>,
    /// What the general and the skill are now called, or the one that was added.
    general: Option<String>,
    skill: Option<String>,
    notes: Vec<String>,
    form: Form,
}

pub(super) fn edit(studio: &mut Studio, Request { mut general, mut skill, edit }: Request) -> Fallible<Edited> {
    let mut pack = Pack::open(studio)?;
    let (before, of_skill) = (pack.items.clone(), skill.clone().unwrap_or_default());
    let of = general.clone().unwrap_or_default();
    let mut wish = None;
    let fate = match edit {
        Edit::NameGeneral { .. } => Some(Fate::Renamed),
        Edit::DuplicateGeneral => Some(Fate::Copied),
        Edit::DeleteGeneral => Some(Fate::Deleted),
        _ => None,
    };
    match edit {
        Edit::AddGeneral => {
            let key = pack.add_general(NEW_GENERAL)?;
            skill = Some(add_skill(&mut pack, &key)?);
            general = Some(key);
        }
        Edit::Paste { text } => general = Some(pack.paste(general.as_deref(), &text)?),
        Edit::DuplicateGeneral => general = Some(pack.duplicate_general(&of)?),
        Edit::DeleteGeneral => pack.delete_general(&of)?,
        Edit::NameGeneral { value } => general = Some(pack.name_general(&of, &value)?),
        Edit::Title { value } => label(&mut pack, &of, "title", &value)?,
        Edit::Id { value } => label(&mut pack, &of, "id", &value)?,
        Edit::Designer { value } => label(&mut pack, &of, "designer", &value)?,
        Edit::Artist { value } => label(&mut pack, &of, "artist", &value)?,
        Edit::Art { value } => label(&mut pack, &of, "art", &value)?,
        Edit::Kingdoms { value } => pack.set_kingdoms(&of, &value)?,
        Edit::Health { value: [hp, most] } => pack.set_health(&of, hp, most)?,
        Edit::Armour { value } => pack.set_armour(&of, value)?,
        Edit::Female { value } => pack.set_gender(&of, value)?,
        Edit::Companions { mut value } => {
            value.retain(|reference| reference.splitn(2, "::").all(sgs_dsl::is_name));
            pack.set_list(&of, "companions", &value)?;
        }
        Edit::AddSkill => skill = Some(add_skill(&mut pack, &of)?),
        Edit::ReuseSkill => pack.list_skill(&of, &of_skill)?,
        Edit::RemoveSkill => pack.remove_skill(general.as_deref(), &of_skill)?,
        Edit::MoveSkill { by } => pack.move_skill(&of, &of_skill, by.into())?,
        Edit::ForkSkill => skill = Some(pack.fork_skill(&of, &of_skill)?),
        Edit::NameSkill { value } => {
            pack.name_skill(&of_skill, &value)?;
            skill = pack.renamed.as_ref().map(|(.., new)| new.clone()).or(skill);
        }
        Edit::Text { value, keeps_code } => {
            pack.set_text(&of_skill, &value)?;
            wish = keeps_code.then_some(Wish::Keep(&of_skill));
        }
        Edit::Redraft => wish = pack.get(Kind::Skill, &of_skill).map(|_| Some(Wish::Replace(&of_skill)))?,
    }
    pack.follow(&before, wish)?;
    let notes = pack.notes.iter().map(|note| note.get(pack.lang).into()).collect();
    let (mut changes, form) = (pack.changes()?, Form::of(&mut pack));
    if let Some(fate) = fate {
        changes.extend(follow_general(studio, fate, &of, general.as_deref().unwrap_or_default()));
    }
    Ok(Edited { changes, general, skill, notes, form })
}

fn add_skill(pack: &mut Pack, general: &str) -> Fallible<String> {
    let name = pack.define_skill(general, NEW_SKILL, "")?;
    pack.list_skill(general, &name)?;
    Ok(name)
}

fn label(pack: &mut Pack, general: &str, key: &str, typed: &str) -> Fallible<()> {
    let value = short_line(typed)?;
    pack.set(general, key, (!value.is_empty()).then(|| quoted(&value)).as_deref())
}

/// A name, a title or a credit.
pub(super) fn short_line(typed: &str) -> Fallible<String> {
    const MAX_CHARACTERS: usize = 100;
    Some(on_one_line(typed)).filter(|line| line.chars().count() <= MAX_CHARACTERS).ok_or_else(|| {
        let message = text!("this has more than {MAX_CHARACTERS} characters", "这里最多写 {MAX_CHARACTERS} 个字");
        refusal("syntax::too_long", message, text!("Shorten it.", "请缩短一些。"))
    })
}
