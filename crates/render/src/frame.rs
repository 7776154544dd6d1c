//! The face of a card: a heading, a window, the text panel and a footer, inside a dark border that forgives a bad cut.

use crate::canvas::{Align, Canvas, Drawing, Pen, put};
use crate::card::{Card, GameCard, General, Kind, Suit};
use crate::fonts::{Fonts, Role};
use crate::palette::{GOLD, INK, PAPER, Palette, RED};
use crate::panel::Panel;
use crate::{general_heading, scenery};

pub const CARD: [f32; 2] = [630.0, 880.0];
/// A tall text panel covers the bottom of it.
pub const WINDOW: Area = Area { x: 24.0, y: 146.0, width: 582.0, height: 510.0 };

#[derive(Clone, Copy)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub fn draw(card: &Card, fonts: &Fonts) -> Drawing {
    let palette = match &card.kind {
        Kind::General(general) => Palette::of_kingdom(general.kingdoms.first().map_or("", String::as_str)),
        Kind::Game(game) => Palette::of_class(game.class),
    };
    let (mut canvas, panel) = (Canvas::new(CARD, &card.name, fonts), Panel::of(card, fonts));
    put!(canvas, r#"<rect width="630" height="880" fill="{}"/>"#, palette.shade(0.13));
    window(&mut canvas, card, Area { height: panel.top - WINDOW.y, ..WINDOW }, palette);
    let (corner, credits) = match &card.kind {
        Kind::General(general) => {
            general_heading::draw(&mut canvas, &card.name, general, palette);
            (general.number.as_str(), credits(general))
        }
        Kind::Game(game) => {
            game_heading(&mut canvas, &card.name, game, palette);
            ("", String::new())
        }
    };
    put!(canvas, r#"<path d="M24 146h582" stroke="{GOLD}" stroke-width="4"/>"#);
    panel.draw(&mut canvas, palette);
    put!(canvas, r#"<rect x="24" y="24" width="582" height="802" fill="none" stroke="{GOLD}" stroke-width="3"/>"#);
    let pen = Pen { role: Role::Text, size: 18.0, colour: GOLD };
    let room = if credits.is_empty() { 240.0 } else { 120.0 };
    canvas.label(&card.pack, [36.0, 846.0], Align::Left, room, pen);
    canvas.label(corner, [594.0, 846.0], Align::Right, room, pen);
    if credits.is_empty() {
        put!(canvas, r#"<path d="M315 839l7 7-7 7-7-7zM286 845.3h16v1.4h-16zM328 845.3h16v1.4h-16z" fill="{GOLD}"/>"#);
    } else {
        canvas.label(&credits, [315.0, 846.0], Align::Centre, 302.0, pen);
    }
    canvas.drawing
}

fn credits(general: &General) -> String {
    let given =
        [("设计", &general.designer), ("画师", &general.artist)].into_iter().filter(|(_, name)| !name.is_empty());
    given.map(|(part, name)| format!("{part}：{name}")).collect::<Vec<_>>().join(" · ")
}

fn window(canvas: &mut Canvas, card: &Card, area: Area, palette: Palette) {
    let Area { x, y, width, height } = area;
    let place = format!(r#"x="{x}" y="{y}" width="{width}""#);
    put!(canvas, r#"<clipPath id="window"><rect {place} height="{height}"/></clipPath>"#);
    put!(canvas, r#"<g clip-path="url(#window)">"#);
    match (&card.art, &card.kind) {
        (Some(art), _) => {
            put!(canvas, r#"<rect {place} height="{height}" fill="{}"/>"#, palette.shade(0.85));
            let (height, url) = (WINDOW.height, &art.data_url);
            put!(canvas, r#"<image {place} height="{height}" preserveAspectRatio="none" xlink:href="{url}"/>"#);
        }
        (None, Kind::General(_)) => scenery::landscape(canvas, &card.name, area, palette),
        (None, Kind::Game(_)) => scenery::medallion(canvas, &card.name, area, palette),
    }
    // Gold is lost against a pale sky.
    let is_landscape = card.art.is_none() && matches!(card.kind, Kind::General(_));
    let upper = if is_landscape { palette.shade(0.3) } else { GOLD.into() };
    if height > 120.0 {
        for (x, y, across, down) in
            [(x, y, 1, 1), (x + width, y, -1, 1), (x, y + height, 1, -1), (x + width, y + height, -1, -1)]
        {
            let turn = format!("matrix({across} 0 0 {down} {x} {y})");
            let colour = if down > 0 { &upper } else { GOLD };
            let fret = "M11 62V24H34V11H24V34H11M11 11H17V17H11ZM34 11H62";
            put!(canvas, r#"<path transform="{turn}" d="{fret}" fill="none" stroke="{colour}" stroke-width="2.5"/>"#);
        }
    }
    put!(canvas, "</g>");
}

fn game_heading(canvas: &mut Canvas, name: &str, card: &GameCard, palette: Palette) {
    put!(canvas, r#"<rect x="24" y="24" width="582" height="122" fill="{PAPER}"/>"#);
    let (accent, pen) = (palette.shade(0.3), |size, colour| Pen { role: Role::Name, size, colour });
    if let Some(suit) = card.suit {
        let colour = if matches!(suit, Suit::Heart | Suit::Diamond) { RED } else { INK };
        let middle = if card.rank.is_empty() { 85 } else { 112 };
        canvas.label(&card.rank, [76.0, 58.0], Align::Centre, 70.0, Pen { role: Role::Bold, ..pen(52.0, colour) });
        put!(canvas, r#"<path transform="translate(76 {middle})" d="{}" fill="{colour}"/>"#, outline(suit));
        put!(canvas, r#"<path d="M126 42v86" stroke="{GOLD}" stroke-width="2"/>"#);
    }
    canvas.label(name, [315.0, 69.0], Align::Centre, 350.0, pen(62.0, INK));
    canvas.label(&card.caption, [315.0, 122.0], Align::Centre, 350.0, Pen { role: Role::Bold, ..pen(22.0, &accent) });
    if let Some(range) = card.range {
        put!(canvas, r#"<rect x="508" y="38" width="84" height="94" rx="6" fill="{accent}"/>"#);
        canvas.label("攻击范围", [550.0, 57.0], Align::Centre, 74.0, Pen { role: Role::Text, ..pen(18.0, PAPER) });
        let pen = Pen { role: Role::Bold, ..pen(54.0, PAPER) };
        canvas.label(&range.to_string(), [550.0, 97.0], Align::Centre, 70.0, pen);
    }
}

/// Drawn, because fonts lack the suits or show them as emoji.
fn outline(suit: Suit) -> &'static str {
    match suit {
        Suit::Spade => "M0-23C6-12 21-6 21 6C21 17 7 19 2 10Q3 19 9 23H-9Q-3 19-2 10C-7 19-21 17-21 6C-21-6-6-12 0-23Z",
        Suit::Heart => "M0 22C-6 11-22 3-22-9C-22-23-4-25 0-11C4-25 22-23 22-9C22 3 6 11 0 22Z",
        Suit::Club => "M-6-3A11 11 0 1 1 6-3A10.5 10.5 0 1 1 2 10Q3 19 9 23H-9Q-3 19-2 10A10.5 10.5 0 1 1-6-3Z",
        Suit::Diamond => "M0-23Q8-10 19 0Q8 10 0 23Q-8 10-19 0Q-8-10 0-23Z",
    }
}
