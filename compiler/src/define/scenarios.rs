//! A `test` as a whole: its mode, where it starts, and its name.

use sgs_diagnostic::{Help, Lang, Span, Text, text};
use sgs_dsl::ast;
use sgs_dsl::canonical;
use sgs_runtime::ids::{Id, MAX_SEATS, ModeId, PackId, Seat};
use sgs_runtime::program::script::{Scenario, Start};
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Chosen, Place};

use super::{Compiler, Usage, suggestion};
use crate::namespace::{Meaning, Viewpoint};

impl Compiler<'_> {
    /// A test that names its packs sees them all, so that it can seat generals that its own pack does not depend on.
    pub(super) fn define_test(&mut self, pack: PackId, source: &ast::Test) {
        let usual = self.names.sees[pack].clone();
        if source.packs.is_some() {
            self.names.sees[pack] = self.image.packs.ids().collect();
        }
        // What a test borrows is its own, so that a pack plays the same whether or not its tests are compiled.
        let borrowed = std::mem::take(&mut self.borrowed);
        self.read_test(pack, source);
        self.borrowed = borrowed;
        self.names.sees[pack] = usual;
    }

    fn read_test(&mut self, pack: PackId, source: &ast::Test) {
        let name = &source.name;
        // A snapshot is filed under its test's name, and ignores the spaces around it.
        let title = name.value.trim();
        let first = *self.test_names.entry((name.span.file, title.to_string())).or_insert(name.span);
        if first != name.span {
            self.duplicate(name, first);
        }
        if title.is_empty() {
            self.scenario_error(
                name.span,
                text!("this test has no name", "这个测试没有名字"),
                text!("Say what it shows.", "请写明它要说明什么。"),
            );
        }
        let settings = self.settings(&source.settings);
        let mut scenario = Scenario { name: title.to_string(), pack, span: name.span, ..Scenario::default() };
        scenario.seed = source.seed;
        scenario.secret_seed = source.secret_seed.map(sgs_runtime::SecretSeed);
        scenario.packs = source.packs.as_ref().map(|packs| self.packs_named(packs));
        if let Some(mode) = settings.word("mode") {
            scenario.mode = self.mode_named(mode, pack).unwrap_or_default();
        }
        if settings.has("generals") {
            scenario.pool = Some(
                settings.paths("generals").iter().filter_map(|path| self.constant(path, pack, Base::General)).collect(),
            );
        }
        if !self.has_room(&scenario, source) {
            return;
        }
        for setting in &source.settings {
            let ast::SettingValue::Choice(name, values) = &setting.value else { continue };
            let value = values.iter().map(|value| value.value.as_str()).collect::<Vec<_>>().join(",");
            let (mode, players) = (&self.image.modes[scenario.mode], source.seats.len() as u8);
            if let Err((message, help)) = scenario.choices.set(&self.image, mode, players, &name.value, &value) {
                self.scenario_error(name.span, message, help);
            }
        }
        self.lay_table(&mut scenario, source);
        self.read_start(&mut scenario, source);
        self.read_chosen(&mut scenario, source);
        self.steps(&mut scenario, &source.steps);
        if scenario.packs.is_none() {
            scenario.borrows = self.borrowed.iter().map(|&(_, lender)| lender).collect();
        }
        self.image.scenarios.push(scenario);
    }

    fn packs_named(&mut self, names: &[ast::Word]) -> Vec<PackId> {
        let mut packs = Vec::new();
        for name in names {
            let (found, word) = (self.image.packs_named([&sgs_dsl::simplified(&name.value).into_owned()]), &name.value);
            if found.is_empty() {
                let help = suggestion(
                    word,
                    self.image.packs.iter().skip(1).map(|pack| pack.name.as_str()),
                    text!(
                        "Name shipped packs, or those that are loaded with this file.",
                        "请写内置的扩展包，或与这个文件一同载入的扩展包。"
                    ),
                );
                self.error(
                    "name::unknown",
                    name.span,
                    text!("there is no pack called `{word}`", "找不到扩展包 `{word}`"),
                    help,
                );
            }
            packs.extend(found);
        }
        packs
    }

    /// A test that starts at the shuffle has a real game's table. All that it can choose is who plays which general.
    fn read_chosen(&mut self, scenario: &mut Scenario, source: &ast::Test) {
        let Some(start) = source.starts.first().filter(|_| scenario.start == Start::Shuffle) else {
            if let Some((role, _)) = source.castings.first() {
                let message = text!(
                    "a role is given a general only in a test that starts at the shuffle",
                    "只有从洗牌开始的测试才能按身份指定武将"
                );
                let help = text!(
                    "Write `start at shuffle`, or put the role in a seat.",
                    "请写 `start at shuffle`，或把身份写在座位里。"
                );
                self.scenario_error(role.span, message, help);
            }
            return;
        };
        let laid = source
            .settings
            .iter()
            .filter(|setting| ["deck", "discarded", "generals"].contains(&setting.key.value.as_str()));
        let laid = laid.chain(source.seats.iter().flat_map(|seat| &seat.settings)).map(|setting| setting.key.span);
        if let Some(span) = laid.chain(start.seat.as_ref().map(|seat| seat.span)).min() {
            let message =
                text!("a test that starts at the shuffle cannot set the table", "从洗牌开始的测试不能自己布置牌桌");
            self.scenario_error(
                span,
                message,
                text!("Remove this, or write `start at draft`.", "请删掉这一项，或改写 `start at draft`。"),
            );
        }
        if !source.settings.iter().any(|setting| setting.key.value == "mode") {
            let message = text!("a test that starts at the shuffle needs a mode", "从洗牌开始的测试需要指定模式");
            self.scenario_error(start.span, message, text!("Add a `mode` line.", "请加上一行 `mode`。"));
        }
        for (index, seat) in scenario.seats.iter_mut().enumerate() {
            let place = Place::Seat(Seat::from_index(index));
            let generals = seat.general.take().into_iter().chain(seat.deputy.take());
            scenario.chosen.extend(generals.map(|general| Chosen { general, place }));
        }
        for (role, general) in &source.castings {
            let (role, general) =
                (self.constant(role, scenario.pack, Base::Role), self.constant(general, scenario.pack, Base::General));
            scenario
                .chosen
                .extend(role.zip(general).map(|(role, general)| Chosen { general, place: Place::Role(role) }));
        }
    }

    pub(super) fn scenario_error(&mut self, span: Span, message: Text, help: impl Into<Help>) {
        self.error("test::setup", span, message, help);
    }

    fn mode_named(&mut self, name: &ast::Word, pack: PackId) -> Option<ModeId> {
        let (mut path, from) = (ast::Path::from(name), Viewpoint { pack, skill: None });
        if let Some((pack, mode)) = name.value.split_once("::") {
            (path.pack, path.name) = (Some(Box::new(ast::Word { value: pack.into(), span: name.span })), mode.into());
        }
        let is_mode = |meaning| matches!(meaning, Meaning::Mode(_));
        if let Some(Meaning::Mode(mode)) = self.nearest(&path, from, is_mode) {
            return Some(mode);
        }
        self.not_found(&path, from, &text!("mode", "模式"), is_mode, Usage::Definition, &[]);
        None
    }

    fn has_room(&mut self, scenario: &Scenario, source: &ast::Test) -> bool {
        let (count, mode) = (source.seats.len(), &self.image.modes[scenario.mode]);
        if !mode.players.is_empty() && !mode.players.iter().any(|&players| usize::from(players) == count) {
            let help = if scenario.mode == ModeId(0) {
                text!(
                    "It needs from 1 to {MAX_SEATS}, each on a line such as `seat 甲`.",
                    "需要 1 至 {MAX_SEATS} 个座位，每个写一行，如 `seat 甲`。"
                )
            } else {
                let (name, counts) = (&mode.name, Lang::En.join(mode.players.iter().map(u8::to_string)));
                text!("{name} is played by {counts}.", "{name} 的人数可以是 {counts}。")
            };
            self.scenario_error(
                scenario.span,
                text!("this test cannot have a table of {count}", "这个测试不能有 {count} 个座位"),
                help,
            );
        }
        (1..=MAX_SEATS).contains(&count)
    }

    fn read_start(&mut self, scenario: &mut Scenario, source: &ast::Test) {
        if let [first, second, ..] = &source.starts[..] {
            self.repeated("start", second.span, "start", first.span);
        }
        let Some(start) = source.starts.first() else { return };
        scenario.first = start.seat.as_ref().and_then(|seat| self.seat_named(scenario, seat)).unwrap_or_default();
        let Some(at) = &start.at else { return };
        let points: Vec<_> = Start::all().map(|point| (point.spelling(), point)).collect();
        match points.iter().find(|(word, _)| *word == at.value) {
            Some(&(_, point)) => scenario.start = point,
            None => {
                let (word, all) = (&at.value, Lang::En.join(points.iter().map(|(word, _)| word)));
                let help = suggestion(
                    word,
                    points.iter().map(|(word, _)| *word),
                    text!("It can start at {all}.", "可以从这些地方开始：{all}。"),
                );
                self.scenario_error(
                    at.span,
                    text!("a test cannot start at `{word}`", "测试不能从 `{word}` 开始"),
                    help,
                );
            }
        }
    }

    pub(super) fn seat_named(&mut self, scenario: &Scenario, name: &ast::Word) -> Option<Seat> {
        let seat = scenario
            .seats
            .iter()
            .position(|seat| canonical(&seat.name) == canonical(&name.value))
            .map(Seat::from_index);
        if seat.is_none() {
            let (word, seats) =
                (&name.value, Text::build(|lang| lang.join(scenario.seats.iter().map(|seat| &seat.name))));
            let help = text!("The seats are {seats}. Add `seat {word}` for another.", "现有的座位是{seats}。若要添加，请写 `seat {word}`。"; seats);
            self.error(
                "name::unknown",
                name.span,
                text!("there is no seat called `{word}`", "找不到座位 `{word}`"),
                help,
            );
        }
        seat
    }
}
