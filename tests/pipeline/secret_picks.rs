//! A later chooser learns nothing of an earlier pick: not from a log, a view or a prompt, and not as a bot.

use sgs_bots::{Bots, Kind, Knowledge, Lineup};
use sgs_diagnostic::Lang;
use sgs_runtime::ids::Seat;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Game, Program, scenario};

use crate::{clean, lone_file};

const SKILLS: &str = "
tag 战, 和
proc 猜(who: player, answer: tag) { who picks guess: [战, 和];  if guess == answer { lose_hp(who, 1) } }
skill 同选 { action { pick mine: [战, 和];  others[1] picks guess: [战, 和];  if guess == mine { lose_hp(others[1], 1) } } }
skill 隔开 { action { pick mine: [战, 和];  draw(self, 1);  猜(others[1], mine) } }
skill 选项 {
    action {
        pick mine: [战, 和]
        others[1] chooses 左 { if mine == 战 { lose_hp(others[1], 1) } } or 右 { if mine == 和 { lose_hp(others[1], 1) } }
    }
}
skill 点人 { action { pick mine: player;  others[1] picks guess: [self, others[2]];  if guess == mine { lose_hp(others[1], 1) } } }
skill 点牌 { action { reveal(2);  pick mine: revealed;  others[1] picks guess: revealed;  if guess == mine { lose_hp(others[1], 1) } } }
skill 记下 { memory 暗号: tag?;  action { pick mine: [战, 和];  暗号 = mine }
    at end_phase(self) { 猜(others[1], 暗号 ?? 战) } }
skill 留待 { action { pick mine: [战, 和];  this turn { at end_phase(self) { 猜(others[1], mine) } } } }
skill 齐选 { action { for who in players together { who chooses 左 { draw(who, 1) } or 右 {} } } }
skill 齐报 { action { for who in players together { who picks side: [战, 和];  if side == 战 { draw(who, 1) } } } }
skill 齐点 { action { for who in players together { who picks whom: player;  draw(whom, 1) } } }
skill 明说 { action { pick mine: [战, 和];  if mine == 战 { draw(self, 1) } } }
";

fn table(skill: &str, steps: &str) -> String {
    format!(
        "test \"{skill} {steps}\" {{ seat 甲 {{ skills {skill} }}; seat 乙; seat 丙; deck 杀, 闪; 甲 invokes {skill} {steps} }}\n"
    )
}

fn played(program: &Program, index: usize) -> Game<'_> {
    let trace = Trace::new(Lang::En, ["甲", "乙", "丙"].map(String::from).into()).for_seats([0, 1, 2].map(Seat));
    let (report, game) = scenario::run_traced(program, &program.scenarios[index], trace);
    assert_eq!(report.failure, None, "{}", program.scenarios[index].name);
    game
}

fn log(game: &Game, seat: u8) -> Vec<String> {
    game.log(Seat(seat)).iter().map(ToString::to_string).collect()
}

#[test]
fn the_later_chooser_cannot_tell_one_earlier_pick_from_another() {
    let cases = [
        ("同选", ["choosing 战", "choosing 和"]),
        ("隔开", ["choosing 战", "choosing 和"]),
        ("选项", ["choosing 战", "choosing 和"]),
        ("齐选", ["choosing 左", "choosing 右"]),
        ("齐报", ["choosing 战", "choosing 和"]),
        ("齐点", ["on 甲", "on 丙"]),
        ("点人", ["on 甲", "on 丙"]),
        ("点牌", ["choosing 杀", "choosing 闪"]),
        ("记下", ["choosing 战; 甲 ends play", "choosing 和; 甲 ends play"]),
        ("留待", ["choosing 战; 甲 ends play", "choosing 和; 甲 ends play"]),
    ];
    let tests = cases.iter().flat_map(|(skill, picks)| picks.map(|pick| table(skill, &format!("{pick}; stop at 乙"))));
    let project = lone_file("a.sgs", &(SKILLS.to_string() + &tests.collect::<String>()));
    let (program, rival) = (clean(&project), Seat(1));
    let knowledge = Knowledge::new(program);
    for (index, (skill, _)) in cases.iter().enumerate() {
        let games = [2 * index, 2 * index + 1].map(|index| played(program, index));
        let [one, other] = games.each_ref().map(|game| {
            let prompt = (game.names().prompt(game.question().unwrap()), game.names().situation());
            let answers = [Kind::Heuristic, Kind::Search { budget: 200 }]
                .map(|kind| [0, 1, 2].map(|seed| Bots::new(&knowledge, &Lineup::all(kind), seed).answer(game)));
            (log(game, 1), log(game, 2), game.view(rival), prompt, answers)
        });
        assert_eq!(one, other, "{skill}");
        assert!(["点牌", "齐点"].contains(skill) || log(&games[0], 0) != log(&games[1], 0), "{skill}");
    }
}

#[test]
fn picks_are_told_once_nobody_is_left_to_choose() {
    let tests = [
        table("同选", "choosing 战; 乙 chooses 和"),
        table("点人", "on 丙; 乙 chooses 甲"),
        table("明说", "choosing 战"),
    ];
    let project = lone_file("a.sgs", &(SKILLS.to_string() + &tests.concat()));
    let [together, players, alone] = [0, 1, 2].map(|index| played(clean(&project), index));
    assert_eq!(together.trace_text(), "甲 invokes 同选\n  甲 chooses 战\n  乙 chooses 和\n");
    assert_eq!(log(&together, 1), ["甲 invokes 同选", "  乙 chooses 和", "  甲 chooses 战"]);
    assert_eq!(log(&together, 2), ["甲 invokes 同选", "  甲 chooses 战", "  乙 chooses 和"]);
    assert_eq!(log(&players, 1), ["甲 invokes 点人", "  甲 chooses 丙"]);
    assert_eq!(log(&alone, 1), ["甲 invokes 明说", "  甲 chooses 战", "  甲 draws 1 card"]);
}

#[test]
fn answers_given_together_are_told_before_any_is_acted_on() {
    let tests = table("齐选", "choosing 左; 乙 chooses 右; 丙 chooses 右");
    let project = lone_file("a.sgs", &(SKILLS.to_string() + &tests));
    let told = ["甲 invokes 齐选", "  丙 chooses 右", "  甲 chooses 左", "  乙 chooses 右", "  甲 draws 1 card"];
    assert_eq!(log(&played(clean(&project), 0), 2), told);
}
