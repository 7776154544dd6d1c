//! Finding fonts that have Chinese, and measuring with them.

use resvg::usvg::fontdb::{Database, Family, ID, Query, Weight};
use resvg::usvg::{self, FontData, FontFamily, FontKey, FontResolver};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use unicode_width::UnicodeWidthChar;

/// Best first: those that anyone can install, then those of macOS, Windows and older Linux.
const FOR_TEXT: &[&str] = &[
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "Source Han Sans CN",
    "PingFang SC",
    "Hiragino Sans GB",
    "Heiti SC",
    "Microsoft YaHei",
    "DengXian",
    "SimHei",
    "Noto Sans SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
];
const FOR_NAMES: &[&str] = &[
    "LXGW WenKai",
    "Kaiti SC",
    "STKaiti",
    "KaiTi",
    "Noto Serif CJK SC",
    "Source Han Serif SC",
    "Source Han Serif CN",
    "Songti SC",
];
/// A Japanese or Korean font lacks some of these.
const SAMPLE: &str = "杀闪锁弃，。1A";

/// One face of a font file.
#[derive(Debug, Clone)]
pub struct Font {
    data: FontData,
    family: String,
    bold: bool,
}

impl Font {
    /// Of a collection, this takes the face for simplified Chinese.
    pub fn parse(bytes: Vec<u8>) -> Option<Self> {
        let mut database = Database::new();
        database.load_font_data(bytes);
        let simplified = database.faces().find(|face| face.families.iter().any(|(name, _)| name.ends_with(" SC")));
        Self::load(&database, simplified.or(database.faces().next())?.id)
    }

    fn load(database: &Database, id: ID) -> Option<Self> {
        let face = database.face(id)?;
        let data = database.with_face_data(id, |bytes, index| FontData::new(bytes.to_vec(), index))?;
        let has_outlines = FontRef::from_index(data.as_bytes(), data.index).ok()?.outline_glyphs().format().is_some();
        let family = face.families.first()?.0.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        has_outlines.then_some(Self { data, family, bold: face.weight >= Weight::SEMIBOLD })
    }

    pub(crate) fn has(&self, c: char) -> bool {
        self.advance(c).is_some()
    }

    /// In ems, if it has the character.
    fn advance(&self, c: char) -> Option<f32> {
        let font = FontRef::from_index(self.data.as_bytes(), self.data.index).ok()?;
        let glyph = font.charmap().map(c).filter(|glyph| glyph.to_u32() != 0)?;
        let advance = font.glyph_metrics(Size::new(1000.0), LocationRef::default()).advance_width(glyph)?;
        Some(advance / 1000.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Text,
    Bold,
    Name,
}

/// The faces to draw with. With none, widths are estimated, which is enough for SVG.
///
/// Faces of one family and weight count as one font, so a font may come in slices.
#[derive(Debug, Clone, Default)]
pub struct Fonts {
    faces: Vec<(Role, Font)>,
}

/// The faces for one piece of text. A character comes from the first that has it.
pub(crate) struct Typeface<'f> {
    role: Role,
    faces: Vec<&'f Font>,
}

impl Fonts {
    /// For text.
    pub fn of(faces: Vec<Font>) -> Self {
        Self { faces: faces.into_iter().map(|face| (Role::Text, face)).collect() }
    }

    /// The best of these fonts, if any has Chinese.
    pub fn best_of(database: &Database) -> Option<Self> {
        let has_chinese = |id: &ID| {
            let check = |bytes: &[u8], index| {
                FontRef::from_index(bytes, index)
                    .is_ok_and(|font| SAMPLE.chars().all(|c| font.charmap().map(c).is_some()))
            };
            database.with_face_data(*id, check) == Some(true)
        };
        let named =
            |name: &str, weight| database.query(&Query { families: &[Family::Name(name)], weight, ..Query::default() });
        let usable = |id| Some(id).filter(has_chinese).and_then(|id| Font::load(database, id));

        let mut others: Vec<_> = database.faces().collect();
        others.sort_by_key(|face| (face.weight.0.abs_diff(Weight::NORMAL.0), &face.post_script_name));
        let known = FOR_TEXT.iter().chain(FOR_NAMES).filter_map(|name| named(name, Weight::NORMAL));
        let text = known.chain(others.iter().map(|face| face.id)).find_map(usable)?;
        let bold = named(&text.family, Weight::BOLD).and_then(usable).filter(|font| font.bold);
        let name = FOR_NAMES.iter().filter_map(|name| named(name, Weight::BOLD)).find_map(usable);

        let faces = [(Role::Text, Some(text)), (Role::Bold, bold), (Role::Name, name)];
        Some(Self { faces: faces.into_iter().filter_map(|(role, face)| Some((role, face?))).collect() })
    }

    /// These come before any that it has for names.
    pub fn with_names_in(mut self, faces: Vec<Font>) -> Self {
        self.faces.splice(0..0, faces.into_iter().map(|face| (Role::Name, face)));
        self
    }

    /// The indices of the faces, best first, but with those of one family ahead of the rest.
    fn ranked(&self, role: Role, family: Option<&str>) -> Vec<usize> {
        let roles = match role {
            Role::Text => [Role::Text, Role::Bold, Role::Name],
            Role::Bold => [Role::Bold, Role::Text, Role::Name],
            Role::Name => [Role::Name, Role::Bold, Role::Text],
        };
        let mut ranked: Vec<usize> = (0..self.faces.len()).collect();
        ranked.sort_by_key(|&index| {
            let (role, face) = &self.faces[index];
            (family != Some(&face.family), roles.iter().position(|other| other == role))
        });
        ranked
    }

    pub(crate) fn typeface(&self, role: Role, text: &[char]) -> Typeface<'_> {
        // Brush fonts lack rare characters, and a name in two hands looks like a mistake.
        let for_names = || self.faces.iter().filter(|(role, _)| *role == Role::Name).map(|(_, face)| face);
        let has = |family: &str, c: char| c == ' ' || for_names().any(|face| face.family == family && face.has(c));
        let mut families: Vec<&str> = for_names().filter(|_| role == Role::Name).map(|face| &*face.family).collect();
        families.dedup();
        let whole = families.into_iter().find(|family| text.iter().all(|&c| has(family, c)));
        Typeface { role, faces: self.ranked(role, whole).into_iter().map(|index| &self.faces[index].1).collect() }
    }

    /// Reads back what [`Typeface::attributes`] wrote.
    fn ranked_for(&self, font: &usvg::Font) -> Vec<usize> {
        let role = match font.families().last() {
            Some(FontFamily::Serif) => Role::Name,
            _ if font.weight() >= Weight::SEMIBOLD.0 => Role::Bold,
            _ => Role::Text,
        };
        let family = match font.families().first() {
            Some(FontFamily::Named(family)) if role == Role::Name => Some(family.as_str()),
            _ => None,
        };
        self.ranked(role, family)
    }
}

impl Typeface<'_> {
    pub fn lacks(&self, c: char) -> bool {
        !self.faces.is_empty() && !c.is_whitespace() && !self.faces.iter().any(|face| face.has(c))
    }

    /// In ems.
    pub fn advance(&self, c: char) -> f32 {
        self.faces.iter().find_map(|face| face.advance(c)).unwrap_or(match (c, c.width_cjk()) {
            (' ', _) => 0.3,
            (_, Some(0)) => 0.0,
            (_, Some(1)) => 0.6,
            _ => 1.0,
        })
    }

    /// The attributes of a `<text>`. The families after the first are for a viewer on another machine.
    pub fn attributes(&self, size: f32) -> String {
        let own = self.faces.first().map(|face| format!("'{}',", face.family)).unwrap_or_default();
        let others = match self.role {
            Role::Name => "'Kaiti SC',KaiTi,serif",
            _ => "'PingFang SC','Microsoft YaHei',sans-serif",
        };
        let weight = if self.role == Role::Text || self.needs_thickening() { "" } else { r#" font-weight="700""# };
        format!(r#"font-family="{own}{others}" font-size="{size:.1}"{weight}"#)
    }

    /// A font with no bold is thickened by an outline.
    pub fn needs_thickening(&self) -> bool {
        self.role != Role::Text && self.faces.first().is_some_and(|face| !face.bold)
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        self.ranked_for(font).first().map(|&index| FontKey(index as u64))
    }

    fn select_fallback(&self, c: char, font: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        let mut faces = self.ranked_for(font).into_iter().map(|index| (FontKey(index as u64), &self.faces[index].1));
        faces.find(|(key, face)| !used.contains(key) && face.has(c)).map(|(key, _)| key)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.faces.get(key.0 as usize).map(|(_, face)| face.data.clone())
    }
}
