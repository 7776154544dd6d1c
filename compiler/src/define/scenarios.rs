//! A `test` as a whole: its mode, where it starts, and its name.

use sgs_diagnostic::{Lang, Span, Text, text};
use sgs_dsl::ast;
use sgs_dsl::canonical;
use sgs_runtime::ids::{Id, MAX_SEATS, ModeId, PackId, Seat};
use sgs_runtime::program::script::{Scenario, Start};
use sgs_runtime::vocabulary::{Base, Phase};

use super::{Compiler, suggestion};
use crate::namespace::{Meaning, Viewpoint};

impl Compiler<'_> {
    pub(super) fn define_test(&mut self, pack: PackId, source: &ast::Test) {
        let name = &source.name;
        // A snapshot is filed under its test's name, and ignores the spaces around it.
        let title = name.value.trim();
        let in_same_file = self.image.scenarios.iter().rev().take_while(|other| other.span.file == name.span.file);
        if let Some(earlier) = in_same_file.into_iter().find(|other| other.name == title) {
            self.duplicate(name, earlier.span);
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
        scenario.seed = settings.number("seed").map(|seed| seed.value as u64);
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
        if let Some(late) = source.steps.iter().skip_while(|step| !matches!(step.value, ast::Step::Stop)).nth(1) {
            self.scenario_error(
                late.span,
                text!("this step comes after `stop`", "这一步写在了 `stop` 之后"),
                text!("Make `stop` the last step.", "请把 `stop` 写在最后。"),
            );
        }
        scenario.steps = source.steps.iter().filter_map(|step| self.step(&scenario, step)).collect();
        self.image.scenarios.push(scenario);
    }

    pub(super) fn scenario_error(&mut self, span: Span, message: Text, help: Text) {
        self.error("test::setup", span, message, help);
    }

    fn mode_named(&mut self, name: &ast::Word, pack: PackId) -> Option<ModeId> {
        let (path, from) = (ast::Path::from(name), Viewpoint { pack, skill: None });
        let is_mode = |meaning| matches!(meaning, Meaning::Mode(_));
        if let Some(Meaning::Mode(mode)) = self.nearest(&path, from, is_mode) {
            return Some(mode);
        }
        self.not_found(&path, from, &text!("mode", "模式"), is_mode, &[]);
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
        let stages = [("draft", Start::Draft), ("deal", Start::Deal), ("turn_start", Start::Turn)];
        let points: Vec<_> =
            stages.into_iter().chain(Phase::ALL.iter().map(|&phase| (phase.spelling(), Start::Phase(phase)))).collect();
        match points.iter().find(|(word, _)| *word == at.value) {
            Some(&(_, point)) => scenario.start = point,
            None => {
                let (word, all) = (&at.value, Lang::En.join(points.iter().map(|(word, _)| word)));
                let help = suggestion(word, points.iter().map(|(word, _)| *word))
                    .unwrap_or_else(|| text!("It can start at {all}.", "可以从这些地方开始：{all}。"));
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
