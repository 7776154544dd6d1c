//! The part of a scenario's name that says when, and with what on the table.

use sgs_diagnostic::{Lang, Text, text};

use sgs_runtime::ids::*;
use sgs_runtime::trace::Gist;
use sgs_runtime::value::RANKS;
use sgs_runtime::vocabulary::{Phase, Zone};

use super::naming::Told;
use super::script::{ends_play, forbids};
use super::stage::Stage;
use super::story;
use super::tidy::Tidy;

/// In the order in which they are said.
#[derive(Debug, Clone, PartialEq)]
pub enum Circumstance {
    /// A whole phrase, such as "in the draw phase".
    Plain(Text),
    /// Something that happens.
    When(Text),
    /// Something that is so.
    With(Text),
    /// The same, of the equipment with this name.
    Wearing(Text, String),
    /// The same, but said only if nothing else will do.
    Also(Text),
}

/// The most telling first. `moment` is the line at which the subject acts, or would, and `without` is how the scenario
/// goes if it does nothing.
pub fn of(
    stage: &Stage,
    tidy: &Tidy,
    [told, without]: [&Told; 2],
    moment: Option<(&Told, usize)>,
    is_positive: bool,
) -> Vec<Circumstance> {
    let choices = (0..told.lines.len()).rev().filter(|&place| told.lines[place].is_a_choice());
    let mut all = Vec::from_iter(choices.take(1).map(|place| Circumstance::When(told.phrase(place))));
    all.extend(judgement(stage, tidy, told));
    let dead = told.lines.iter().find_map(|line| if let Gist::Death(seat) = line.gist { Some(seat) } else { None });
    let dead = dead.filter(|_| !is_positive).map(|seat| &tidy.scenario.seats[seat.index()].name);
    all.extend(dead.map(|who| Circumstance::When(text!("{who} dies", "{who}死亡"))));
    all.extend(course(tidy, told, is_positive));
    let (telling, minor): (Vec<_>, Vec<_>) =
        table(stage, tidy, dead.is_none()).into_iter().partition(|(rank, _)| *rank < 4);
    all.extend(telling.into_iter().map(|(_, fact)| fact));
    let occasions = moment.map(|(told, place)| occasions(tidy, told, place)).filter(|found| !found.is_empty());
    all.extend(occasions.unwrap_or_else(|| last_deed(without)).into_iter().filter(|_| dead.is_none()));
    all.extend(minor.into_iter().map(|(_, fact)| Circumstance::Also(fact.text().clone())));
    let seats = tidy.scenario.seats.len();
    all.extend((seats > 2).then(|| Circumstance::Also(text!("{seats} at the table", "{seats}人"))));
    Vec::from_iter((0..all.len()).filter(|&place| !all[..place].contains(&all[place])).map(|place| all[place].clone()))
}

impl Circumstance {
    pub fn text(&self) -> &Text {
        let (Self::Plain(text) | Self::When(text) | Self::With(text) | Self::Wearing(text, _) | Self::Also(text)) =
            self;
        text
    }

    fn introducer(&self) -> &'static str {
        match self {
            Self::Plain(_) => "",
            Self::When(_) => "when ",
            Self::With(_) | Self::Wearing(..) | Self::Also(_) => "with ",
        }
    }
}

pub fn told(head: &Text, circumstances: &[&Circumstance]) -> Text {
    let mut circumstances = circumstances.to_vec();
    circumstances.sort_by_key(|it| it.introducer());
    let clause = |alike: &[&Circumstance]| {
        let (word, said) = (alike[0].introducer(), Vec::from_iter(alike.iter().map(|it| it.text().get(Lang::En))));
        format!(" {word}{}", said.join(if word.is_empty() { ", " } else { " and " }))
    };
    let en = Vec::from_iter(circumstances.chunk_by(|a, b| a.introducer() == b.introducer()).map(clause)).join(",");
    let zh = Vec::from_iter(circumstances.iter().map(|it| it.text().get(Lang::Zh))).join("，");
    Text {
        en: format!("{}{en}", head.en),
        zh: if zh.is_empty() { head.zh.clone() } else { format!("{}（{zh}）", head.zh) },
    }
}

/// How the last one comes out, where that matters.
fn judgement(stage: &Stage, tidy: &Tidy, told: &Told) -> Option<Circumstance> {
    let judged = told.lines.iter().rfind(|line| line.gist == Gist::Judgement)?;
    let spelled = tidy
        .scenario
        .cards
        .iter()
        .zip(&tidy.is_plain)
        .filter(|(card, is_plain)| card.zone == Zone::Deck && !**is_plain);
    let face = spelled.map(|(card, _)| card.face).rfind(|face| judged.names(&stage.program.names[face.name].name))?;
    let rank = RANKS.get(usize::from(face.rank)).filter(|_| stage.subject.mentions_any(&["rank"])).unwrap_or(&"");
    let suit = face.suit?.spelling();
    Some(Circumstance::Plain(text!("on a {suit}{rank} judgement", "判定为{suit}{rank}")))
}

/// The last thing that is done of anyone's own accord.
fn last_deed(told: &Told) -> Vec<Circumstance> {
    let is_done = |&place: &usize| {
        let (line, is_routine) = (&told.lines[place], place > 0 && told.lines[place - 1].is_a_divider());
        let is_automatic = matches!(line.gist, Gist::Put(_)) || is_routine && matches!(line.gist, Gist::Drawn(_));
        line.depth == 0 && !line.is_a_divider() && !is_automatic
    };
    Vec::from_iter((0..told.lines.len()).rfind(is_done).map(|place| Circumstance::When(told.phrase(place))))
}

/// What sets it off: the line that it is nested under and what that is part of, or else the phase.
fn occasions(tidy: &Tidy, told: &Told, place: usize) -> Vec<Circumstance> {
    let above = |&place: &usize| story::above(&told.lines, place);
    let mut all = Vec::from_iter(
        std::iter::successors(above(&place), above).take(2).map(|it| Circumstance::When(told.phrase(it))),
    );
    let divider = (0..place).rfind(|&earlier| told.lines[earlier].is_a_divider()).filter(|_| all.is_empty());
    let turn = told.lines[..place]
        .iter()
        .rev()
        .find_map(|line| if let Gist::Turn(seat) = line.gist { Some(seat) } else { None });
    let is_usual = |&place: &usize| told.lines[place].gist == Gist::Phase { phase: Phase::Play, is_extra: false };
    all.extend(divider.filter(|place| !is_usual(place)).map(|place| {
        let phrase = told.phrase(place);
        let phase = Text::build(|lang| phrase.get(lang).trim_matches(['-', '=', ' ']).into());
        Circumstance::Plain(match (told.lines[place].gist, turn.map(|seat| &tidy.scenario.seats[seat.index()].name)) {
            (Gist::Interval, _) => phase,
            (Gist::Boundary, _) => text!("at the {phase}", "{phase}"; phase),
            (Gist::Turn(_), _) => text!("in {phase}", "{phase}"; phase),
            (_, Some(who)) => text!("in {who}'s {phase}", "{who}的{phase}"; phase),
            (_, None) => text!("in the {phase}", "{phase}"; phase),
        })
    }));
    all
}

/// How far the game goes on after the subject first acts.
fn course(tidy: &Tidy, told: &Told, is_positive: bool) -> Option<Circumstance> {
    let after = &told.lines[told.blocks.first()?.end..];
    let is_left = tidy.scenario.steps.iter().skip_while(|step| ends_play(step)).any(ends_play);
    let turns = after.iter().filter(|line| is_left && matches!(line.gist, Gist::Turn(_))).count();
    let head = |block: &std::ops::Range<usize>| told.lines[block.start].gist == Gist::Applied;
    let times = told.blocks.iter().filter(|block| head(block) == head(&told.blocks[0])).count();
    Some(Circumstance::Plain(match (turns, times) {
        (0, 0 | 1) => return None,
        (0, _) => {
            let often = if times == 2 { "twice".into() } else { format!("{times} times") };
            match is_positive {
                true => Text { en: format!("as it acts {often}"), zh: format!("发动{times}次") },
                false => Text { en: format!("once it has acted {often}"), zh: format!("已发动{times}次") },
            }
        }
        _ if turns < tidy.scenario.seats.len() => text!("by the next turn", "到下一个回合"),
        _ => text!("by the next round", "到下一轮"),
    }))
}

/// Once a scenario is shrunk, whatever is left on its table matters. Each fact has a rank, and the lowest is first.
fn table(stage: &Stage, Tidy { scenario, is_plain }: &Tidy, minds_hp: bool) -> Vec<(u8, Circumstance)> {
    use Circumstance::{Wearing, With};
    let (program, mut facts) = (stage.program, Vec::new());
    let minds_hands = forbids(scenario) && stage.subject.mentions_any(&["hand", "cards", "hand_count", "cards_count"]);
    for (index, seat) in scenario.seats.iter().enumerate() {
        let (who, owner) = (&seat.name, Some(Seat::from_index(index)));
        let own = || scenario.cards.iter().zip(is_plain).filter(move |(card, _)| card.owner == owner);
        for (mark, count) in seat.marks.iter().map(|&(mark, count)| (&program.variables[mark].name, count)) {
            facts.push((0, With(text!("{count} {mark} on {who}", "{who}有{count}枚{mark}"))));
        }
        let piled = Vec::from_iter(own().filter(|(card, _)| card.zone == Zone::Pile).map(|(card, _)| card.pile));
        for (pile, count) in piled.chunk_by(|a, b| a == b).map(|run| (&program.symbols[run[0]].name, run.len())) {
            facts.push((0, With(text!("{count} {pile} on {who}", "{who}有{count}张{pile}"))));
        }
        facts.extend(seat.hp.filter(|_| minds_hp).map(|hp| (1, With(text!("{who} at {hp} HP", "{who}体力为{hp}")))));
        facts.extend(seat.max_hp.map(|hp| (2, With(text!("{who}'s maximum HP at {hp}", "{who}体力上限为{hp}")))));
        facts.extend(seat.armour.map(|armour| (2, With(text!("{armour} armour on {who}", "{who}有{armour}点护甲")))));
        facts.extend(seat.chained.then(|| (1, With(text!("{who} chained", "{who}已横置")))));
        facts.extend(seat.face_down.then(|| (1, With(text!("{who} face down", "{who}已翻面")))));
        facts.extend(seat.dead.then(|| (1, With(text!("{who} dead", "{who}已死亡")))));
        facts.extend(seat.lord.then(|| (6, With(text!("{who} as the lord", "{who}是主公")))));
        facts.extend(seat.gender.map(|_| (2, With(text!("{who} female", "{who}是女性")))));
        for kingdom in seat.kingdom.iter().map(|&kingdom| &program.symbols[kingdom].name) {
            facts.push((4, With(text!("{who} of {kingdom}", "{who}是{kingdom}势力"))));
        }
        for (card, &is_plain) in own() {
            let (name, suit) = (&program.names[card.face.name].name, card.face.suit.map_or("", |suit| suit.spelling()));
            facts.extend(match card.zone {
                Zone::Equipment => Some((2, Wearing(text!("{who} wearing {name}", "{who}装备{name}"), name.clone()))),
                Zone::Judgement => Some((4, With(text!("{name} on {who}", "{who}判定区有{name}")))),
                Zone::Hand if !is_plain => Some((3, With(text!("a {suit} {name}", "{suit}{name}")))),
                _ => None,
            });
        }
        facts.extend(match own().filter(|(card, _)| card.zone == Zone::Hand).count() {
            0 => Some((7, With(text!("{who}'s hand empty", "{who}没有手牌")))).filter(|_| minds_hands),
            1 => None,
            held => Some((5, With(text!("{who} holding {held} cards", "{who}有{held}张手牌")))),
        });
    }
    facts.sort_by_key(|(rank, _)| *rank);
    facts.dedup();
    facts
}
