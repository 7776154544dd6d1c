//! Which cards in others' hands a seat is taken to remember.

use sgs_runtime::bot_view::Recollection;
use sgs_runtime::ids::Seat;
use sgs_runtime::scenario::run_untraced;

use crate::lone_file;

/// Each deed, and how many of 乙's cards 甲 and 丙 then know.
const CASES: [(&str, [usize; 2]); 9] = [
    ("draw(乙, 1)", [0, 0]),
    ("gain(乙, reveal(1))", [1, 1]),
    ("gain(乙, 乙.equipped)", [1, 1]),
    ("give(甲, 甲.hand.take(1), 乙)", [1, 0]),
    ("give(甲, show(甲.hand.take(1)), 乙)", [1, 1]),
    ("look(丙, 乙.hand)", [0, 3]),
    ("show(乙.hand); discard(乙, 乙.hand.take(1))", [2, 2]),
    // 甲 cannot tell which card has gone.
    ("show(乙.hand); gain(丙, 乙.hand.take(1))", [0, 2]),
    ("show(乙.hand); put_top(乙.hand.take(1))", [0, 0]),
];

#[test]
fn a_card_is_remembered_by_those_who_saw_it_until_one_leaves_that_hand_unseen() {
    let table = "seat 甲\nseat 乙 { equipped 的卢 }\nseat 丙\ndeck 杀, 4 闪, 桃\ndo { draw(甲, 2); draw(乙, 3) }";
    let source: String =
        CASES.iter().map(|(deed, _)| format!("test \"{deed}\" {{\n{table}\ndo {{ {deed} }}\n}}\n")).collect();
    let project = lone_file("memory.sgs", &source);
    let program = project.program().unwrap();
    for (deed, expected) in CASES {
        let (_, game) = run_untraced(program, program.scenarios.iter().find(|test| test.name == deed).unwrap(), false);
        let mut seen = Recollection::default();
        game.bot_view(Seat(0)).recollect(&mut seen);
        assert_eq!([0, 2].map(|seat| game.bot_view(Seat(seat)).remembered(&seen, Seat(1)).count()), expected, "{deed}");
    }
}
