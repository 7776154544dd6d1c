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
const FOR_NAMES: &[&str] =
    &["Noto Serif CJK SC", "Source Han Serif SC", "Source Han Serif CN", "Songti SC", "Kaiti SC", "KaiTi", "STKaiti"];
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
#[derive(Debug, Clone, Default)]
pub struct Fonts {
    /// The first is for text. A character that one lacks comes from the first that has it.
    faces: Vec<Font>,
    bold: usize,
    name: usize,
}

impl Fonts {
    pub fn of(faces: Vec<Font>) -> Self {
        Self { faces, bold: 0, name: 0 }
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

        let mut fonts = Self::of(vec![text]);
        if let Some(bold) = bold {
            fonts.faces.push(bold);
            (fonts.bold, fonts.name) = (1, 1);
        }
        Some(match name {
            Some(name) => fonts.with_names_in(name),
            None => fonts,
        })
    }

    pub fn with_names_in(mut self, font: Font) -> Self {
        self.name = self.faces.len();
        self.faces.push(font);
        self
    }

    fn index(&self, role: Role) -> usize {
        match role {
            Role::Text => 0,
            Role::Bold => self.bold,
            Role::Name => self.name,
        }
    }

    pub(crate) fn lacks(&self, c: char) -> bool {
        !self.faces.is_empty() && !c.is_whitespace() && self.faces.iter().all(|face| face.advance(c).is_none())
    }

    /// In ems.
    pub(crate) fn advance(&self, c: char, role: Role) -> f32 {
        let mut faces = self.faces.get(self.index(role)).into_iter().chain(&self.faces);
        faces.find_map(|face| face.advance(c)).unwrap_or(match (c, c.width_cjk()) {
            (' ', _) => 0.3,
            (_, Some(0)) => 0.0,
            (_, Some(1)) => 0.6,
            _ => 1.0,
        })
    }

    /// The attributes of a `<text>`. The families after the first are for a viewer on another machine.
    pub(crate) fn attributes(&self, role: Role, size: f32, colour: &str) -> String {
        let face = self.faces.get(self.index(role));
        let own = face.map(|face| format!("'{}',", face.family)).unwrap_or_default();
        let others = match role {
            Role::Name => "'Songti SC',KaiTi,serif",
            _ => "'PingFang SC','Microsoft YaHei',sans-serif",
        };
        let weight = match (role, face) {
            (Role::Text, _) => String::new(),
            // A font with no bold is thickened by an outline.
            (_, Some(face)) if !face.bold => {
                format!(r#" stroke="{colour}" stroke-width="{:.2}" stroke-linejoin="round""#, (size * 0.035).min(2.0))
            }
            _ => r#" font-weight="700""#.into(),
        };
        format!(r#"font-family="{own}{others}" font-size="{size:.1}" fill="{colour}"{weight}"#)
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let role = match font.families().last() {
            Some(FontFamily::Serif) => Role::Name,
            _ if font.weight() >= Weight::SEMIBOLD.0 => Role::Bold,
            _ => Role::Text,
        };
        Some(FontKey(self.index(role) as u64))
    }

    fn select_fallback(&self, c: char, _: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        let mut faces = (0..).map(FontKey).zip(&self.faces);
        faces.find(|(key, face)| !used.contains(key) && face.advance(c).is_some()).map(|(key, _)| key)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.faces.get(key.0 as usize).map(|face| face.data.clone())
    }
}
