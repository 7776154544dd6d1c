//! A compiled scenario as source. Only its acts are written, since code cannot be recovered from bytecode.

use crate::ids::*;
use crate::program::script::*;
use crate::replay::changed_options;
use crate::value::RANKS;
use crate::vocabulary::{Phase, Zone};
use crate::{Place, Program};

/// What is written along with a scenario.
#[derive(Debug, Clone, Default)]
pub struct Remarks {
    /// A comment for each seat.
    pub seats: Vec<String>,
    /// Conditions that hold after the last act.
    pub expected: Vec<String>,
    /// Lines of code, each with the step that it comes before. For a `do`, that is the step itself.
    pub lines: Vec<(usize, String)>,
}

/// The `test` definition, with English keywords.
pub fn source(program: &Program, scenario: &Scenario, remarks: &Remarks) -> String {
    let writer = Writer { program, scenario };
    let mut lines = writer.rules();
    for (index, seat) in scenario.seats.iter().enumerate() {
        let comment = remarks.seats.get(index).filter(|remark| !remark.is_empty());
        lines.push(
            writer.seat(Seat::from_index(index), seat)
                + &comment.map(|remark| format!(" // {remark}")).unwrap_or_default(),
        );
    }
    lines.extend(writer.piles().into_iter().chain(writer.start()));
    for (index, step) in scenario.steps.iter().enumerate() {
        lines.extend(remarks.lines.iter().filter(|(before, _)| *before == index).map(|(_, line)| line.clone()));
        lines.extend(match &step.kind {
            StepKind::Act(act) => Some(writer.act(act)),
            StepKind::Cannot(act) => Some(writer.prohibition(act)),
            _ => None,
        });
    }
    lines.extend(remarks.expected.iter().map(|condition| format!("expect {condition}")));
    lines.extend(scenario.asked.map(|seat| format!("stop at {}", writer.name(seat))));
    lines.extend(scenario.probe.iter().flat_map(|probe| writer.probe(probe)));
    format!(
        "test {} {{\n{}}}\n",
        quoted(&scenario.name),
        lines.iter().map(|line| format!("    {line}\n")).collect::<String>()
    )
}

/// A card as this test would name it.
pub fn card_source(program: &Program, scenario: &Scenario, card: CardPattern) -> String {
    Writer { program, scenario }.card(card)
}

struct Writer<'a> {
    program: &'a Program,
    scenario: &'a Scenario,
}

impl Writer<'_> {
    fn rules(&self) -> Vec<String> {
        let Self { program, scenario } = self;
        let mut lines = Vec::new();
        if scenario.mode != ModeId(0) {
            let mode = &program.modes[scenario.mode];
            let name = self.path(mode.pack, &mode.name, program.modes.iter().map(|mode| (mode.pack, &mode.name)));
            let is_bare = name.chars().all(|c| c.is_alphanumeric() || c == '_');
            lines.push(format!("mode {}", if is_bare { name } else { quoted(&name) }));
        }
        let packs = scenario.packs.iter().flatten().map(|&pack| spelled(&program.packs[pack].name));
        lines.extend(scenario.packs.as_ref().map(|_| listed("packs", packs).unwrap_or("packs".into())));
        let options = changed_options(&scenario.setup(program), program);
        lines.extend(options.iter().map(|(name, value)| format!("option {name} = {value}")));
        let mut banned: Vec<&String> = scenario.choices.banned.iter().map(|&id| &program.generals[id].key).collect();
        banned.dedup();
        lines.extend(listed("option ban =", banned.into_iter().cloned()));
        lines.extend(listed("generals", scenario.pool.iter().flatten().map(|&general| self.general(general))));
        lines.extend(scenario.seed.map(|seed| format!("seed {seed}")));
        lines.extend(scenario.secret_seed.map(|seed| format!("seed \"{seed}\"")));
        for chosen in &scenario.chosen {
            let Place::Role(role) = chosen.place else { continue };
            lines.push(format!("role {}: {}", self.symbol(role), self.general(chosen.general)));
        }
        lines
    }

    fn seat(&self, seat: Seat, setup: &SeatSetup) -> String {
        let number = |key: &str, number: Option<i32>| number.map(|number| format!("{key} {number}"));
        let flags =
            [("lord", setup.lord), ("dead", setup.dead), ("chained", setup.chained), ("face_down", setup.face_down)];
        let cards = |key: &str, zone, pile: Option<SymbolId>| {
            self.stock(key, |card| {
                (card.owner, card.zone) == (Some(seat), zone) && pile.is_none_or(|pile| card.pile == pile)
            })
        };
        let mut items = Vec::from_iter(setup.role.map(|role| format!("role {}", self.symbol(role))));
        items.extend(flags.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag.to_string()));
        items.extend(setup.kingdom.map(|kingdom| format!("kingdom {}", self.symbol(kingdom))));
        items.extend(setup.gender.map(|gender| gender.spelling().to_string()));
        items.extend(number("hp", setup.hp).into_iter().chain(number("max_hp", setup.max_hp)));
        items.extend(number("armour", setup.armour));
        items.extend(listed("skills", setup.skills.iter().map(|&skill| self.skill(skill))));
        items.extend(
            setup.marks.iter().map(|&(mark, count)| format!("mark {} {count}", self.program.variables[mark].name)),
        );
        let zones = [("hand", Zone::Hand), ("equipped", Zone::Equipment), ("delayed", Zone::Judgement)];
        items.extend(zones.into_iter().filter_map(|(key, zone)| cards(key, zone, None)));
        let piles = self.scenario.cards.iter().filter(|card| card.zone == Zone::Pile).map(|card| card.pile);
        for pile in std::collections::BTreeSet::from_iter(piles) {
            items.extend(cards(&format!("pile {}", self.symbol(pile)), Zone::Pile, Some(pile)));
        }
        let head = format!("seat {}{}", setup.name, self.generals(seat, setup).unwrap_or_default());
        if items.is_empty() { head } else { format!("{head} {{ {} }}", items.join("  ")) }
    }

    /// What follows a seat's name.
    fn generals(&self, seat: Seat, setup: &SeatSetup) -> Option<String> {
        let chosen = self.scenario.chosen.iter().filter(|chosen| chosen.place == Place::Seat(seat));
        let mut chosen = chosen.map(|chosen| chosen.general);
        let (main, deputy) = match setup.general {
            Some(general) => (general, setup.deputy),
            None if self.program.modes[self.scenario.mode].paired => (chosen.next()?, chosen.next()),
            None => (chosen.next_back()?, None),
        };
        let Some(deputy) = deputy else { return Some(format!(": {}", self.general(main))) };
        let one = |id, hidden| if hidden { format!("[{}]", self.general(id)) } else { self.general(id) };
        Some(format!(": {}/{}", one(main, setup.hidden[0]), one(deputy, setup.hidden[1])))
    }

    fn piles(&self) -> Vec<String> {
        let key = match self.scenario.under_deck {
            UnderDeck::Blanks => "deck",
            UnderDeck::Nothing => "deck only",
            UnderDeck::Printed => "deck printed",
        };
        let deck = self.stock(key, |card| card.zone == Zone::Deck).or((key != "deck").then(|| key.into()));
        deck.into_iter().chain(self.stock("discarded", |card| card.zone == Zone::Discard)).collect()
    }

    fn start(&self) -> Option<String> {
        let with = (self.scenario.first != Seat(0)).then(|| format!(" with {}", self.name(self.scenario.first)));
        let at = (self.scenario.start != Start::Phase(Phase::Play))
            .then(|| format!(" at {}", self.scenario.start.spelling()));
        Some(with.into_iter().chain(at).collect::<String>())
            .filter(|rest| !rest.is_empty())
            .map(|rest| format!("start{rest}"))
    }

    fn probe(&self, probe: &Probe) -> Vec<String> {
        let block = |head: &str, acts: &[Act]| match acts {
            [] => vec![format!("{head} {{ }}")],
            [only] => vec![format!("{head} {{ {} }}", self.act(only))],
            _ => {
                let inside = acts.iter().map(|act| format!("    {}", self.act(act)));
                [format!("{head} {{")].into_iter().chain(inside).chain(["}".into()]).collect()
            }
        };
        let goal = match &probe.goal {
            Goal::NoTrouble => return block("try", &probe.tried),
            Goal::NoLoop(cycle) => block("cannot repeat", cycle),
            Goal::Fires(skill) => vec![format!("try until {}", self.invoked(*skill))],
        };
        if probe.tried.is_empty() { goal } else { [block("try", &probe.tried), goal].concat() }
    }

    fn prohibition(&self, act: &Act) -> String {
        let step = self.act(act);
        let mut words = step.splitn(3, ' ');
        let (seat, verb) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        [seat, "cannot", verb.trim_end_matches('s')].into_iter().chain(words).collect::<Vec<_>>().join(" ")
    }

    fn act(&self, act: &Act) -> String {
        let (mut details, which) = (&act.details[..], ordinal(act.nth));
        let with_card = |verb: &str, card, via: Option<SkillId>| {
            let via = via.map(|skill| format!(" via {}", self.invoked(skill))).unwrap_or_default();
            format!("{verb} {}{via}{which}", self.card(card))
        };
        let verb = match act.verb {
            Verb::Use { card, via } => match details {
                [rest @ .., Detail::Recast] => {
                    details = rest;
                    with_card("recasts", card, via)
                }
                _ => with_card("uses", card, via),
            },
            Verb::Play { card, via } => with_card("plays", card, via),
            Verb::Invoke(skill, owner) => {
                let owner = owner.map(|owner| format!(" of {}", self.name(owner))).unwrap_or_default();
                format!("invokes {}{owner}{which}", self.invoked(skill))
            }
            Verb::Accept => "accepts".into(),
            Verb::Choose => "chooses".into(),
            Verb::Decline(None) => "declines".into(),
            Verb::Decline(Some(skill)) => format!("declines {}", self.invoked(skill)),
            Verb::EndPlay => "ends play".into(),
        };
        let (mut line, mut last) = (format!("{} {verb}", self.name(act.seat)), None);
        for detail in details {
            let introducer = match detail {
                _ if matches!(act.verb, Verb::Choose) => "",
                Detail::Seat(_) => " on",
                Detail::Named(_) => " naming",
                Detail::Done if last == Some(" on") => " on",
                _ => " with",
            };
            line += if last.replace(introducer) == Some(introducer) { "," } else { introducer };
            line += &format!(" {}", self.detail(detail));
        }
        line
    }

    fn detail(&self, detail: &Detail) -> String {
        match detail {
            Detail::Card(card, nth) => self.card(*card) + &ordinal(*nth),
            Detail::Unseen => "unseen".into(),
            Detail::Done => "done".into(),
            Detail::Recast => "recasting".into(),
            Detail::Seat(seat) | Detail::Named(seat) => self.name(*seat).into(),
            Detail::Word { label, nth, .. } => self.word(label) + &ordinal(*nth),
        }
    }

    /// In quotation marks, unless it can only be read one way.
    fn word(&self, label: &str) -> String {
        let program = self.program;
        let names = program
            .generals
            .iter()
            .map(|general| &general.key)
            .chain(program.symbols.iter().map(|symbol| &symbol.name));
        let is_taken = program.skills.iter().any(|skill| skill.name == label)
            || self.scenario.seats.iter().any(|seat| seat.name == label);
        let is_plain = label.parse::<i32>().is_ok_and(|number| number.to_string() == label)
            || !is_taken && !label.starts_with('_') && names.filter(|name| *name == label).count() == 1;
        if is_plain { label.into() } else { quoted(label) }
    }

    fn stock(&self, key: &str, is_wanted: impl Fn(&CardSetup) -> bool) -> Option<String> {
        let cards: Vec<String> =
            self.scenario.cards.iter().filter(|card| is_wanted(card)).map(|card| self.card(card.face.into())).collect();
        let run = |run: &[String]| if run.len() == 1 { run[0].clone() } else { format!("{} {}", run.len(), run[0]) };
        listed(key, cards.chunk_by(|a, b| a == b).map(run))
    }

    fn card(&self, card: CardPattern) -> String {
        let (names, kind) =
            (self.program.names.iter().map(|kind| (kind.pack, &kind.name)), &self.program.names[card.name]);
        let name = if card.name == NameId(0) { "blank".into() } else { self.path(kind.pack, &kind.name, names) };
        let rank = card.rank.and_then(|rank| RANKS.get(usize::from(rank))).unwrap_or(&"");
        card.suit.map(|suit| format!("{name}[{}{rank}]", suit.spelling())).unwrap_or(name)
    }

    fn name(&self, seat: Seat) -> &str {
        self.scenario.seats.get(seat.index()).map_or("", |seat| &seat.name)
    }

    fn general(&self, id: GeneralId) -> String {
        let generals = &self.program.generals;
        self.path(generals[id].pack, &generals[id].key, generals.iter().map(|general| (general.pack, &general.key)))
    }

    fn symbol(&self, id: SymbolId) -> String {
        let symbols = &self.program.symbols;
        let alike = symbols.iter().filter(|symbol| symbol.kind == symbols[id].kind);
        self.path(symbols[id].pack, &symbols[id].name, alike.map(|symbol| (symbol.pack, &symbol.name)))
    }

    fn skill(&self, id: SkillId) -> String {
        let skills = &self.program.skills;
        self.path(skills[id].pack, &skills[id].name, skills.iter().map(|skill| (skill.pack, &skill.name)))
    }

    /// A step may name in quotation marks what source otherwise cannot, such as the rules of `3v3`.
    fn invoked(&self, id: SkillId) -> String {
        let name = &self.program.skills[id].name;
        if spelled(name) == *name && !name.starts_with('_') { self.skill(id) } else { quoted(name) }
    }

    /// With its pack, if that name could mean something else of its kind.
    fn path<'n>(&self, pack: PackId, name: &str, all: impl Iterator<Item = (PackId, &'n String)>) -> String {
        let contends = |other| self.program.packs[pack].standalone || !self.program.gives_way(other);
        let is_own = pack == self.scenario.pack && pack != PackId(0);
        if !is_own && all.filter(|&(home, other)| other == name && contends(home)).count() > 1 {
            format!("{}::{name}", self.program.packs[pack].name)
        } else {
            name.into()
        }
    }
}

fn listed(key: &str, items: impl Iterator<Item = String>) -> Option<String> {
    Some(items.collect::<Vec<_>>()).filter(|items| !items.is_empty()).map(|items| format!("{key} {}", items.join(", ")))
}

fn ordinal(nth: usize) -> String {
    if nth == 0 { String::new() } else { format!("({})", nth + 1) }
}

/// Bare if it is a word.
fn spelled(name: &str) -> String {
    let is_word =
        name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(|c| c.is_alphanumeric() || "_☆&".contains(c));
    if is_word { name.into() } else { quoted(name) }
}

fn quoted(text: &str) -> String {
    let escaped = text.chars().flat_map(|c| "\"\\“”＂".contains(c).then_some('\\').into_iter().chain([c]));
    format!("\"{}\"", escaped.collect::<String>())
}
