//! What stands above a general's skills: its name and title down the left, and its marks along the top.

use sgs_card_data::{Card, General};

use crate::canvas::{Align, Canvas, Pen, put};
use crate::fonts::Role;
use crate::frame::PENNANT_MIDDLE;
use crate::palette::{GOLD, NIGHT, PALE_GOLD, Palette};
use crate::upright::Column;
use crate::{emblem, health};

/// Just under the emblem.
const TOP: f32 = 156.0;
const NAME_SIZE: f32 = 88.0;
const TITLE_SIZE: f32 = 32.0;
const GAP: f32 = 12.0;
/// The point of the pennant, under the name.
const TAIL: f32 = 46.0;

pub struct Heading<'c> {
    general: &'c General,
    name: Column,
    title: Column,
    name_size: f32,
    title_size: f32,
    /// The title is over the name, unless that would leave either too small.
    is_stacked: bool,
    panel_top: f32,
}

impl<'c> Heading<'c> {
    pub fn of(canvas: &Canvas, card: &Card, general: &'c General, panel_top: f32) -> Self {
        let [name, title] = [&card.name, &general.title].map(|text| Column::of(text, canvas.fonts));
        let room = panel_top - TOP - TAIL;
        let shrink = ((room - GAP) / (name.length() * NAME_SIZE + title.length() * TITLE_SIZE)).min(1.0);
        let is_stacked = shrink >= 0.84;
        let (name_size, title_size) = match is_stacked {
            true => (NAME_SIZE * shrink, TITLE_SIZE * shrink),
            false => (name.size_in(room, NAME_SIZE), title.size_in(room, TITLE_SIZE - 3.0)),
        };
        Self { general, name, title, name_size, title_size, is_stacked, panel_top }
    }

    pub fn is_divine(&self) -> bool {
        self.general.kingdoms == [sgs_card_data::DIVINE]
    }

    fn room(&self) -> f32 {
        self.panel_top - TOP - TAIL
    }

    fn name_top(&self) -> f32 {
        let title = self.title.length() * self.title_size;
        if self.is_stacked && title > 0.0 { TOP + title + GAP } else { TOP }
    }

    /// Where the pennant ends.
    pub fn foot(&self) -> f32 {
        (self.name_top() + self.name.length() * self.name_size + TAIL + 10.0)
            .max(400.0)
            .min(self.panel_top - 2.0)
            .round()
    }

    pub fn draw(self, canvas: &mut Canvas, palettes: &[Palette]) {
        let (general, room, name_top, is_divine) = (self.general, self.room(), self.name_top(), self.is_divine());
        let title_pen = Pen::new(Role::Name, self.title_size, PALE_GOLD).outlined(NIGHT);
        let title_length = (self.title.length() * self.title_size).min(room);
        if !self.is_stacked && title_length > 0.0 {
            let slip = format!("M137 {}h40v{:.1}l-20 12-20-12z", TOP - 12.0, title_length + 18.0);
            put!(canvas, r#"<path d="{slip}" fill="{NIGHT}" fill-opacity=".6" stroke="{GOLD}" stroke-width="1.2"/>"#);
        }
        self.title.draw(canvas, [if self.is_stacked { PENNANT_MIDDLE } else { 157.0 }, TOP], room, title_pen);
        let name_pen = Pen::new(Role::Name, self.name_size, if is_divine { PALE_GOLD } else { "#fff" }).outlined(NIGHT);
        self.name.draw(canvas, [PENNANT_MIDDLE, name_top], room, name_pen);

        if general.emblem {
            emblem::kingdoms(canvas, &general.kingdoms, palettes, is_divine);
        }
        health::draw(canvas, general, palettes);
        if general.lord {
            emblem::lord(canvas);
        }
        if general.paired && !general.companions.is_empty() {
            companions(canvas, &general.companions.join(" · "), self.panel_top - 28.0);
        }
    }
}

/// On a ribbon from the right edge, with two linked rings of jade.
fn companions(canvas: &mut Canvas, names: &str, middle: f32) {
    const ROOM: f32 = 290.0;
    let left = (594.0 - (canvas.width_of(names, Role::Name) * 26.0).min(ROOM) - 128.0).round();
    let ribbon = format!("M604 {}H{left}l-14 19 14 19H604", middle - 19.0);
    put!(
        canvas,
        r#"<path class="companions" d="{ribbon}" fill="{NIGHT}" fill-opacity=".78" stroke="{GOLD}" stroke-width="1.5"/>"#
    );
    for (x, colour) in [(left + 10.0, "#9fdcc0"), (left + 21.0, PALE_GOLD)] {
        put!(canvas, r#"<circle cx="{x}" cy="{middle}" r="8" fill="none" stroke="{colour}" stroke-width="3.5"/>"#);
    }
    canvas.label("珠联璧合", [left + 37.0, middle], Align::Left, 80.0, Pen::new(Role::Text, 19.0, GOLD));
    canvas.label(names, [594.0, middle], Align::Right, ROOM, Pen::new(Role::Name, 26.0, "#fff"));
}
