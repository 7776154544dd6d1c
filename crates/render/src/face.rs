//! The face of a card, from the bottom up: the art, the frame, what breaks out of the frame, and then all that is read.

use sgs_card_data::{Card, Kind, Part};

use crate::art::Image;
use crate::canvas::{Align, Canvas, Drawing, Pen, put};
use crate::fonts::{Fonts, Role};
use crate::general::Heading;
use crate::palette::{NIGHT, PALE_GOLD, Palette};
use crate::panel::Panel;
use crate::{frame, game_card, scenery};

pub const CARD: [f32; 2] = [630.0, 880.0];
pub const WHOLE: Area = Area { x: 0.0, y: 0.0, width: CARD[0], height: CARD[1] };

#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// What its art covers, before it is zoomed or moved.
pub fn window(card: &Card) -> Area {
    match card.kind {
        Kind::General(_) => WHOLE,
        Kind::Game(_) => game_card::WINDOW,
    }
}

/// `images` has one entry for each of the card's layers. A layer without an image is left out.
pub fn draw(card: &Card, images: &[Option<Image>], fonts: &Fonts) -> Drawing {
    let (mut canvas, palettes) = (Canvas::new(CARD, &card.name, fonts), palettes(card));
    let layers: Vec<_> =
        card.layers.iter().zip(images).filter_map(|(layer, image)| Some((layer, image.as_ref()?))).collect();
    let own_frame = layers.iter().find(|(layer, _)| layer.part == Part::Frame).map(|(_, image)| *image);
    let pictures =
        |over: bool| layers.iter().filter(move |(layer, _)| layer.part != Part::Frame && layer.over_frame == over);
    let panel = Panel::of(&canvas, card);

    put!(canvas, r#"<clipPath id="card"><rect width="630" height="880"/></clipPath>"#);
    put!(canvas, r#"<g clip-path="url(#card)">"#);
    put!(canvas, r#"<rect width="630" height="880" fill="{}"/>"#, palettes[0].muted().shade(0.72));
    let open = Area { height: panel.top - window(card).y, ..window(card) };
    match card.kind {
        _ if pictures(false).next().is_some() => {}
        Kind::General(_) => {
            let open = Area { height: open.height + 40.0, ..open };
            scenery::landscape(&mut canvas, &card.name, open, palettes[0]);
            // It would stand behind the figure's head.
            if pictures(true).next().is_none() {
                scenery::banner(&mut canvas, &card.name, open, palettes[0]);
            }
        }
        Kind::Game(_) => scenery::medallion(&mut canvas, &card.name, open, palettes[0]),
    }
    pictures(false).for_each(|(_, image)| canvas.image("art", image));
    frame::define_paints(&mut canvas, &palettes);
    match own_frame {
        Some(image) => canvas.image("frame", image),
        None => built_in_frame(&mut canvas, card, &panel, &palettes),
    }
    // Beside the text and under it, the frame stays whole.
    put!(canvas, r#"<clipPath id="breaking"><path d="M0 0H630V{0}H604V834H26V{0}H0Z"/></clipPath>"#, panel.top);
    put!(canvas, r#"<g clip-path="url(#breaking)">"#);
    pictures(true).for_each(|(_, image)| canvas.image("figure", image));
    put!(canvas, "</g>");
    panel.draw(&mut canvas, card, &palettes);
    match &card.kind {
        Kind::General(general) => Heading::of(&canvas, card, general, panel.top).draw(&mut canvas, &palettes),
        Kind::Game(game) => game_card::heading(&mut canvas, &card.name, game, panel.top, palettes[0]),
    }
    footer(&mut canvas, card);
    put!(canvas, "</g>");
    canvas.drawing
}

/// The frame that this card has by default, with nothing in it or on it, for an author to paint over.
pub fn frame_template(card: &Card, fonts: &Fonts) -> Drawing {
    let (mut canvas, palettes) = (Canvas::new(CARD, "", fonts), palettes(card));
    let panel = Panel::of(&canvas, card);
    frame::define_paints(&mut canvas, &palettes);
    built_in_frame(&mut canvas, card, &panel, &palettes);
    canvas.drawing.see_through()
}

/// One for each kingdom, and never none.
fn palettes(card: &Card) -> Vec<Palette> {
    match &card.kind {
        Kind::General(general) if general.kingdoms.is_empty() => vec![Palette::of_kingdom("群")],
        Kind::General(general) => general.kingdoms.iter().map(|kingdom| Palette::of_kingdom(kingdom)).collect(),
        Kind::Game(game) => vec![Palette::of_class(game.class)],
    }
}

fn built_in_frame(canvas: &mut Canvas, card: &Card, panel: &Panel, palettes: &[Palette]) {
    match &card.kind {
        Kind::General(general) => {
            let heading = Heading::of(canvas, card, general, panel.top);
            frame::border(canvas, palettes);
            if heading.is_divine() {
                frame::clouds(canvas);
            }
            frame::pennant(canvas, heading.foot(), palettes, heading.is_divine());
        }
        Kind::Game(_) => {
            game_card::scroll(canvas);
            frame::border(canvas, palettes);
        }
    }
}

fn footer(canvas: &mut Canvas, card: &Card) {
    let (number, credits) = match &card.kind {
        Kind::General(general) => (&*general.number, vec![("设计", &general.designer), ("画师", &general.artist)]),
        Kind::Game(_) => ("", Vec::new()),
    };
    let given = credits.iter().filter(|(_, name)| !name.is_empty());
    let credits = given.map(|(part, name)| format!("{part}：{name}")).collect::<Vec<_>>().join(" · ");
    let (pen, middle) = (Pen::new(Role::Text, 17.0, PALE_GOLD).outlined(NIGHT), 853.0);
    let room = if credits.is_empty() { 260.0 } else { 130.0 };
    let left = 34.0 + canvas.label(&card.pack, [34.0, middle], Align::Left, room, pen);
    let right = 596.0 - canvas.label(number, [596.0, middle], Align::Right, room, pen);
    canvas.label(&credits, [(left + right) / 2.0, middle], Align::Centre, right - left - 36.0, pen);
}
