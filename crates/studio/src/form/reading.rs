//! The form as the source has it. This takes only the syntax, so it is quick, and no error elsewhere can blank it.

use std::collections::BTreeMap;
use std::rc::Rc;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::Fallible;
use sgs_dsl::ast::SettingValue;
use sgs_project::drafting::{MAX_HP, Section};
use sgs_text_rules::Wanted;

use super::generals::NEW_GENERAL;
use super::outline::{Item, Kind};
use super::pack::Pack;
use super::shipped::{Entry, Shipped};
use super::skills::NEW_SKILL;
use crate::Studio;
use crate::jobs::Nothing;

#[derive(Serialize, JsonSchema)]
pub(super) struct Form {
    generals: Vec<FormGeneral>,
    /// The skills that no general has or gains.
    loose: Vec<FormSkill>,
    kingdoms: Vec<String>,
    /// The hue and the saturation of each of those.
    tints: BTreeMap<String, [u16; 2]>,
    max_hp: i32,
}

#[derive(Serialize, JsonSchema)]
struct FormGeneral {
    /// What source calls it.
    key: String,
    name: String,
    /// Whether it still has the name that it was added with.
    is_unnamed: bool,
    title: String,
    id: String,
    designer: String,
    artist: String,
    kingdoms: Vec<String>,
    /// The HP that it starts with, and its maximum.
    health: [i32; 2],
    armour: i32,
    is_female: bool,
    companions: Vec<String>,
    skills: Vec<FormSkill>,
    /// Whether its definition has a syntax error, so that only its key is known.
    is_broken: bool,
    place: FormPlace,
}

#[derive(Serialize, JsonSchema)]
struct FormSkill {
    /// What an edit calls it.
    key: String,
    name: String,
    is_unnamed: bool,
    text: String,
    /// Absent unless it is the author's.
    place: Option<FormPlace>,
    /// The title of its pack, if it is shipped.
    pack: Option<String>,
    /// Whether the general starts with it. If not, another of its skills names it.
    is_printed: bool,
    /// Whether the general's other skills name it, so that it would stay if it were taken off the list.
    is_named: bool,
    /// Whether they also say that it is gained.
    is_given: bool,
    /// The other generals that start with it.
    shared_with: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct FormPlace {
    file: String,
    /// From 1.
    line: usize,
}

pub(super) fn form(studio: &mut Studio, _: Nothing) -> Fallible<Form> {
    Ok(Form::of(&mut Pack::open(studio)?))
}

impl Form {
    pub fn of(pack: &mut Pack) -> Self {
        let (shipped, kingdoms) = (pack.memo.shipped(), pack.kingdoms());
        let generals: Vec<_> =
            pack.all(Kind::General).map(|general| FormGeneral::of(pack, general, &shipped)).collect();
        let is_loose = |skill: &&Rc<Item>| {
            let is_listed = generals
                .iter()
                .flat_map(|general| &general.skills)
                .any(|it| it.name == skill.name && it.place.is_some());
            !is_listed
                && !pack
                    .items
                    .iter()
                    .any(|item| matches!(item.kind, Kind::Other | Kind::General) && item.mentions(&skill.name))
        };
        let loose = pack.all(Kind::Skill).filter(is_loose).map(|skill| FormSkill::own(pack, skill)).collect();
        let tints = kingdoms.iter().map(|kingdom| (kingdom.clone(), sgs_table::tint(kingdom))).collect();
        Self { generals, loose, kingdoms, tints, max_hp: MAX_HP }
    }
}

impl FormGeneral {
    fn of(pack: &Pack, item: &Item, shipped: &Shipped) -> Self {
        let string = |key| item.string(key).unwrap_or_default().to_string();
        let numbers = |key| match &item.setting(key)?.value {
            SettingValue::Number(number) => Some([number.value; 2]),
            SettingValue::Fraction(part, whole) => Some([part.value, whole.value]),
            _ => None,
        };
        let (family, printed) = (pack.family(item), item.references("skills"));
        let skills = family.iter().map(|skill| Wanted { name: &skill.name, text: skill.text() }).collect();
        let texts = Section { header: None, skills };
        let in_family = |skill: &Item, key: Option<&String>| {
            let holders =
                pack.all(Kind::General).filter(|other| other.name != item.name && other.mentions(&skill.name));
            let own = FormSkill::own(pack, skill);
            let others = printed.iter().filter_map(|key| pack.own_skill(key)).filter(|other| other.name != skill.name);
            let is_named = pack.with_those_given(others.collect()).iter().any(|other| other.name == skill.name);
            FormSkill {
                is_printed: key.is_some(),
                is_named,
                is_given: is_named && texts.gives(&skill.name),
                shared_with: holders.map(|other| other.name.clone()).collect(),
                key: key.unwrap_or(&own.key).clone(),
                ..own
            }
        };
        let listed = |key: &String| match pack.own_skill(key) {
            Some(skill) => in_family(&skill, Some(key)),
            None => FormSkill::foreign(key, shipped),
        };
        let mut skills: Vec<FormSkill> = printed.iter().map(listed).collect();
        let own = skills.iter().filter(|skill| skill.place.is_some()).count();
        skills.extend(family.iter().skip(own).map(|skill| in_family(skill, None)));
        Self {
            key: item.name.clone(),
            name: item.string("name").unwrap_or(&item.name).into(),
            is_unnamed: item.string("name").is_none() && is_numbered(&item.name, NEW_GENERAL),
            title: string("title"),
            id: string("id"),
            designer: string("designer"),
            artist: string("artist"),
            kingdoms: item.references("kingdom"),
            health: numbers("hp").unwrap_or([1, 1]),
            armour: numbers("armour").map_or(0, |[armour, _]| armour),
            is_female: item.setting("female").is_some(),
            companions: item.references("companions"),
            skills,
            is_broken: item.definition.is_none(),
            place: FormPlace::of(pack, item),
        }
    }
}

impl FormSkill {
    fn own(pack: &Pack, item: &Item) -> Self {
        Self {
            is_unnamed: is_numbered(&item.name, NEW_SKILL),
            text: item.text().into(),
            place: Some(FormPlace::of(pack, item)),
            ..Self::named(&item.name)
        }
    }

    fn foreign(key: &str, shipped: &Shipped) -> Self {
        let entry = shipped.skill(key);
        Self {
            text: entry.map(|entry| entry.text.clone()).unwrap_or_default(),
            pack: entry.map(|entry| shipped.title(&entry.pack)),
            ..Self::named(key)
        }
    }

    fn named(key: &str) -> Self {
        let (name, (text, place, pack, shared_with)) =
            (key.rsplit("::").next().unwrap_or(key).into(), Default::default());
        Self {
            key: key.into(),
            name,
            is_unnamed: false,
            text,
            place,
            pack,
            is_printed: true,
            is_named: false,
            is_given: false,
            shared_with,
        }
    }
}

impl FormPlace {
    fn of(pack: &Pack, item: &Item) -> Self {
        Self { file: item.path.clone(), line: 1 + pack.text(&item.path)[..item.range.start].matches('\n').count() }
    }
}

fn is_numbered(name: &str, stem: &str) -> bool {
    name.trim_end_matches(|c: char| c.is_ascii_digit()) == stem
}

/// What a general can be given, with the author's own first.
#[derive(Serialize, JsonSchema)]
pub(super) struct FormChoices {
    skills: Vec<FormChoice>,
    companions: Vec<FormChoice>,
}

#[derive(Serialize, JsonSchema)]
struct FormChoice {
    /// What an edit calls it.
    key: String,
    name: String,
    text: String,
    /// The title of its pack, if it is shipped.
    pack: Option<String>,
    /// The generals that have a skill, or a general's kingdoms.
    holders: Vec<String>,
}

pub(super) fn choices(studio: &mut Studio, _: Nothing) -> Fallible<FormChoices> {
    let pack = Pack::open(studio)?;
    let shipped = pack.memo.shipped();
    let own = |item: &Item, holders| {
        let (key, name) = (item.name.clone(), item.name.clone());
        FormChoice { key, name, text: item.text().into(), pack: None, holders }
    };
    let foreign = |entry: &Entry| FormChoice {
        key: entry.reference(),
        name: entry.name.clone(),
        text: entry.text.clone(),
        pack: Some(shipped.title(&entry.pack)),
        holders: entry.holders.clone(),
    };
    let holders = |skill: &Item| {
        pack.all(Kind::General).filter(|general| general.mentions(&skill.name)).map(|it| it.name.clone()).collect()
    };
    let skills = pack.all(Kind::Skill).filter(|skill| !skill.is_placeholder()).map(|skill| own(skill, holders(skill)));
    let generals = pack.all(Kind::General).map(|general| own(general, general.references("kingdom")));
    Ok(FormChoices {
        skills: skills.chain(shipped.skills.iter().map(foreign)).collect(),
        companions: generals.chain(shipped.companions.iter().map(foreign)).collect(),
    })
}
