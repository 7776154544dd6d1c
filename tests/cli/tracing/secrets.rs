//! A seat's log tells it nothing that is hidden from it.

use std::collections::BTreeSet;

use sgs_diagnostic::{Lang, SourceFile};
use sgs_project::Project;
use sgs_runtime::ids::{Id, Seat};
use sgs_runtime::playout::RandomBot;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Game, Setup, scenario};

/// Each is played twice, with `$` as either secret. 甲 knows which it was, and 丙 must not be able to tell.
const SECRETS: [(&str, [&str; 2]); 14] = [
    ("seat 甲 { hand 无中生有 }; seat 乙; seat 丙; deck $, 杀; 甲 uses 无中生有", ["闪", "桃"]),
    ("seat 甲 { hand 顺手牵羊 }; seat 乙 { hand 闪, 桃 }; seat 丙; 甲 uses 顺手牵羊 on 乙; 甲 chooses $", ["闪", "桃"]),
    ("seat 甲: 刘备 { hand 闪, 桃 }; seat 乙; seat 丙; 甲 invokes 仁德 with $ on 乙", ["闪", "桃"]),
    ("seat 甲: 神吕蒙; seat 乙 { hand $ }; seat 丙; 甲 invokes 攻心 on 乙", ["杀[♣2]", "杀[♠7]"]),
    ("seat 甲: 于吉 { hand $ }; seat 乙; seat 丙; 甲 uses 杀 via 蛊惑 with $ on 乙; 乙 declines; stop", ["杀", "桃"]),
    ("seat 甲: 左慈; seat 乙; seat 丙; generals 关羽, $; start at deal; 甲 chooses 关羽", ["张飞", "赵云"]),
    ("seat 甲; seat 乙; seat 丙; deck $; do { put_bottom(peek(甲, 1)) }", ["闪", "桃"]),
    ("seat 甲 { hand $ }; seat 乙; seat 丙; do { put_pile(甲, 甲.hand, 星) }", ["闪", "桃"]),
    ("seat 甲 { hand $ }; seat 乙; seat 丙; do { put_top(甲.hand) }", ["闪", "桃"]),
    (
        "seat 甲; seat 乙; seat 丙; do { 甲 picks one: [隐士, 隐娘]; set_general(甲, one) }; 甲 chooses $",
        ["隐士", "隐娘"],
    ),
    // Nor is it told that 奸雄 was offered.
    (
        "seat 甲; seat 乙 { hand 杀 }; seat 丙; start with 乙; do { set_generals(甲, $, 张辽) }; 乙 uses 杀 on 甲",
        ["曹操", "许褚"],
    ),
    ("seat 甲 { hand 知己知彼 }; seat 乙: [$]/张辽; seat 丙; 甲 uses 知己知彼 on 乙", ["曹操", "许褚"]),
    // A card that was seen once is not followed through the hand.
    (
        "seat 甲; seat 乙 { hand 闪, 桃 }; seat 丙; do { look(丙, 乙.hand) }; do { gain(甲, 乙.hand where $) }",
        ["闪", "桃"],
    ),
    (
        "mode identity; seat 甲; seat 乙; seat 丙; do { set_role(甲, $); set_role(乙, 主公); 密约(甲, $) }",
        ["忠臣", "反贼"],
    ),
];

#[test]
fn games_that_differ_only_in_a_secret_look_the_same_to_an_outsider() {
    let mut text = String::from("event 密约(who: player, side: role) { }\n");
    text += "隐匿技 skill 伏 { at entering(self) { draw(self, 1) } }
        general 隐士 { kingdom 魏  hp 4  armour 1  male  skills 伏, 马术 }
        general 隐娘 { kingdom 吴  hp 2/3  female  skills 伏 }\n";
    for (number, (test, secret)) in
        SECRETS.iter().flat_map(|(test, pair)| pair.map(|secret| (test, secret))).enumerate()
    {
        text += &format!("test \"{number}\" {{ {} }}\n", test.replace('$', secret));
    }
    let own =
        PackSource { files: vec![SourceFile { path: "a.sgs".into(), text }], selected: true, ..Default::default() };
    let project = Project::with_shipped(vec![own], Default::default());
    let program = project.program().unwrap_or_else(|| panic!("{:#?}", project.compilation.diagnostics));
    assert_eq!(program.scenarios.len(), 2 * SECRETS.len());
    for (pair, (source, _)) in program.scenarios.chunks(2).zip(SECRETS) {
        let [one, other] = [&pair[0], &pair[1]].map(|test| {
            let names = test.seats.iter().map(|seat| seat.name.clone()).collect();
            let (report, game) =
                scenario::run_traced(program, test, Trace::new(Lang::En, names).for_seats([0, 2].map(Seat)));
            assert_eq!(report.failure, None, "{source}");
            game
        });
        assert_ne!(one.log(Seat(0)), other.log(Seat(0)), "{source}");
        assert_eq!(one.log(Seat(2)), other.log(Seat(2)), "{source}");
    }
}

/// Every `杀[♠7]` in a text.
fn cards_in(text: &str) -> impl Iterator<Item = String> {
    text.split([' ', ',', '\n']).filter(|word| word.ends_with(']') && !word.starts_with('[')).map(String::from)
}

fn cards_in_view(game: &Game, seat: Seat) -> BTreeSet<String> {
    let view = game.view(seat);
    let held = view.players.iter().flat_map(|player| {
        let piled = player.piles.iter().flat_map(|(_, card)| card);
        player.hand.iter().chain(&player.equipment).chain(&player.judgement).chain(piled)
    });
    let all = held.chain(view.processing.iter().flatten()).chain(&view.deck_seen).chain(&view.discard_pile);
    all.map(|card| game.names().face(card.printed)).collect()
}

/// Whether a line of the full trace is about cards that the table does not see.
fn is_private(line: &str) -> bool {
    let verbs = [" draws ", " gives ", " looks at ", " lays ", " of the deck: ", "'s 星: ", "tagged "];
    verbs.iter().any(|verb| line.contains(verb)) || line.contains(" gains ") && line.contains(" from ")
}

/// Judges each new line of each log by the full trace and the views, which know nothing of how logs are made.
#[test]
fn whole_games_name_no_hidden_card_role_or_pick() {
    let project = Project::shipped(Default::default());
    let program = project.program().unwrap();
    let (mut masked, mut named) = (0, 0);
    for ((id, mode), seed) in program.named_modes().flat_map(|mode| (0..3).map(move |seed| (mode, seed))) {
        let players = *mode.players.iter().min_by_key(|count| count.abs_diff(8)).unwrap();
        let setup = Setup::new(id, players, program.packs.ids().skip(1).collect());
        let seats = [seed, seed + 1].map(|seat| Seat(seat as u8 % players));
        let trace = Trace::new(Lang::En, (0..players).map(|seat| format!("<{seat}>")).collect()).for_seats(seats);
        let (mut game, mut bot) = (Game::with_trace(program, &setup, seed, Some(trace)).unwrap(), RandomBot::new(seed));
        let (mut traced, mut before) = (0, seats.map(|_| (0, BTreeSet::new())));
        loop {
            let truth = &game.trace_text()[traced..];
            for (&seat, (logged, seen)) in seats.iter().zip(&mut before) {
                let (me, view) = (game.names().seat(seat), game.view(seat));
                let mut known = std::mem::replace(seen, cards_in_view(&game, seat));
                let open = || truth.lines().filter(|line| !is_private(line) || line.contains(me));
                known.extend(seen.iter().cloned().chain(open().flat_map(cards_in)));
                let news: Vec<&str> = game.log(seat)[*logged..].iter().map(|line| line.text.as_str()).collect();
                for line in &news {
                    let context = format!("{} {seed}: {me} read `{line}` in\n{truth}", mode.name);
                    assert!(cards_in(line).all(|card| known.contains(&card)), "{context}");
                    let about = game.seats().find(|&other| line.starts_with(game.names().seat(other)));
                    let is_known = |other: Seat| view.players[other.index()].role.is_some();
                    assert!(!line.contains("'s role is ") || about.is_some_and(is_known), "{context}");
                    let is_mode_pick = line.contains(" chooses ") && truth.lines().any(|whole| whole == *line);
                    let is_secret = is_mode_pick
                        || ["暗杀", "救治", "夜间所见", "暗将 ", "阵容", "化身牌"]
                            .iter()
                            .any(|word| line.contains(word));
                    assert!(!is_secret || about == Some(seat), "{context}");
                    masked += usize::from(line.ends_with(" cards"));
                    named += cards_in(line).count();
                }
                // Nor does a log keep back what its seat did or saw done.
                let plain = |line: &&str| line.contains(" uses ") || line.contains(&format!("{me} draws "));
                assert!(open().filter(plain).all(|line| news.contains(&line.trim())), "{me} missed some of\n{truth}");
                *logged = game.log(seat).len();
            }
            traced = game.trace_text().len();
            let Some(answer) = game.question().filter(|_| game.turns() < 40).map(|question| bot.answer(question))
            else {
                break;
            };
            game.answer(answer).unwrap();
        }
    }
    assert!(masked > 200 && named > 2000, "{masked} {named}");
}
