//! What a game may cost, and that a short cut or a clone never changes how it goes.

use sgs_bots::{Bots, Kind, Knowledge, Lineup};
use sgs_diagnostic::Lang;
use sgs_project::Project;
use sgs_runtime::playout::RandomBot;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Game, MAX_GAME_STEPS, Program, Rules, Setup, Status};

use crate::games::setup;
use crate::{SHIPPED, clean, lone_file};

/// Two players with this skill, who are each dealt so many cards.
fn table(skill: &str, cards: u32, play: &str) -> Project {
    let source = format!(
        "general 测 {{ kingdom 魏  hp 4  male  skills 技 }}\nskill 技 {{ {skill} }}\n\
         mode 试 {{ players 2  packs standard\ndraft {{ for who in players {{ set_general(who, 测) }} }}\n\
         deal {{ deal_hands({cards}) }}\nplay {{ {play} }} }}"
    );
    lone_file("table.sgs", &source)
}

fn start(program: &Program, rules: Rules, seed: u64) -> Game<'_> {
    Game::new(program, &Setup { rules, ..setup(program, "试", 2, &["standard", "local"]) }, seed).unwrap()
}

fn failure(game: &Game) -> String {
    let Status::Failed(error) = game.status() else { panic!("{:?}", game.status()) };
    error.diagnostic.message.en.clone()
}

/// The first release tried every subset, which is slow but plainly right.
#[test]
fn a_search_by_classes_offers_what_a_search_of_every_subset_does() {
    let tests = [
        "cs.count == 3 and cs.all(red)",
        "cs.sum(rank) == 9",
        "cs.map(suit).distinct.count == 4",
        "cs.count(杀) == 2 and cs.any(trick)",
        "cs.map(name).distinct.count == cs.count and cs.count == 4",
        "(self.hand.take(2) - cs).empty and cs.count == 3",
        "self.hand[5] in cs and self.hand[9] in cs",
        "convert(cs, 杀) is black and cs.count > 2",
    ];
    let picks = tests.map(|test| format!("action {{ pick cs: 1..4 hand;  require {test};  show(cs) }}"));
    let others = [
        "action { cost discard(self, 2..4 hand);  require self.hand.count(red) < 3 }",
        "action { pick cs: 3 hand where picked.all(c => c.suit != it.suit);  show(cs) }",
        "convert 2..3 hand as 决斗 { require card is red }",
    ];
    for (seed, skill) in (0..).zip(picks.iter().map(String::as_str).chain(others)) {
        let project = table(&format!("forbid use(self, not converted)\n{skill}"), 10, "take_turn(seats[1])");
        let (program, mut bot, mut picks) = (clean(&project), RandomBot::new(seed), 0);
        for seed in seed..seed + 3 {
            let [mut game, mut plain] = [Rules::Current, Rules::FirstRelease].map(|rules| start(program, rules, seed));
            for _ in 0..6 {
                assert_eq!(game.question(), plain.question(), "{skill}");
                let Some(question) = game.question() else { break };
                let answer = if question.continuing { bot.answer(question) } else { question.answers[0] };
                picks += usize::from(question.continuing);
                assert_eq!((game.answer(answer), plain.answer(answer)), (Ok(()), Ok(())));
            }
        }
        assert!(picks > 0, "{skill} was never used");
    }
}

#[test]
fn the_steps_and_memory_of_a_discard_grow_as_the_hand_does() {
    let steps = |cards: u32| {
        let play = format!("repeat {cards} {{ gain(seats[1], create(闪)) }};  take_turn(seats[1])");
        let project = table("modify hand_limit(self) += 1", 0, &play);
        let mut game = start(clean(&project), Rules::Current, 0);
        let mut asking = 0;
        while let Some(question) = game.question() {
            asking = game.steps();
            game.answer(*question.answers.last().unwrap()).unwrap();
        }
        assert!(matches!(game.status(), Status::Over(_)) && game.decisions() > cards - 9, "{:?}", game.status());
        asking
    };
    assert!(steps(3200) < 16 * steps(400));
}

#[test]
fn a_game_that_is_slow_between_all_its_answers_is_stopped() {
    let slow = "let long = repeated(0, 60000);  loop { repeat 400 { let _ = long.take(60000) };  seats[1] may { } }";
    let project = table("modify hand_limit(self) += 1", 0, slow);
    let mut game = start(clean(&project), Rules::Current, 0);
    RandomBot::new(0).play_out(&mut game);
    assert_eq!(failure(&game), format!("the game took more than {MAX_GAME_STEPS} steps in all"));

    let (mut old, mut bot) = (start(clean(&project), Rules::FirstRelease, 0), RandomBot::new(0));
    while old.steps() < 2 * MAX_GAME_STEPS {
        old.answer(bot.answer(old.question().unwrap())).unwrap();
    }
}

#[test]
fn bots_stop_weighing_code_that_is_slow_only_for_them() {
    let skill = "action { lose_hp(self, 3);  let long = repeated(0, 60000);  repeat 900 { let _ = long.take(60000) } }";
    let project = table(skill, 4, "loop { take_turn(seats[1]) }");
    let program = clean(&project);
    let (knowledge, mut game) = (Knowledge::new(program), start(program, Rules::Current, 0));
    let mut bots = Bots::new(&knowledge, &Lineup::all(Kind::Heuristic), 0);
    while !bots.are_exhausted() {
        game.answer(bots.answer(&game).unwrap()).unwrap();
    }
    assert!(game.steps() < MAX_GAME_STEPS / 100);
}

/// Its trace, with or without a clone that is kept alive at each question and then takes the original's place.
fn traced(program: &Program, setup: &Setup, seed: u64, cloned: bool) -> (String, u64) {
    let mut game = Game::with_trace(program, setup, seed, Some(Trace::by_general(Lang::En))).unwrap();
    let (mut bot, mut _kept) = (RandomBot::new(seed), None);
    while let Some(answer) = game.question().map(|question| bot.answer(question)) {
        if cloned {
            let clone = game.clone();
            _kept = Some(std::mem::replace(&mut game, clone));
        }
        game.answer(answer).unwrap();
    }
    (game.trace_text().into(), game.steps())
}

#[test]
fn a_game_goes_the_same_whether_or_not_it_is_cloned() {
    let program = clean(&SHIPPED);
    for seed in 0..3 {
        let setup = setup(program, "identity", 5, &["all"]);
        assert_eq!(traced(program, &setup, seed, true), traced(program, &setup, seed, false));
    }
}

#[test]
fn an_event_that_outlasts_a_turn_is_history_once_it_ends() {
    let source = "event 长(n: int) { take_turn(seats[1]);  take_turn(seats[2]) }\n\
        mode 试 { players 2  packs standard  play {\nseats[1] may { }\nlet over = 长(1)\nover.n = 3\nlose_hp(seats[1], over.n) } }";
    let project = lone_file("long.sgs", source);
    let (program, setup) = (clean(&project), setup(clean(&project), "试", 2, &["standard", "local"]));
    for cloned in [false, true] {
        let (trace, _) = traced(program, &setup, 0, cloned);
        assert!(trace.contains(" loses 1 HP"), "{trace}");
    }
}

#[test]
fn an_audit_leaves_an_error_in_a_pack_to_the_game_that_meets_it() {
    let project =
        table("action once per phase { turn_over(self);  draw(self, 4 / self.lost_hp) }", 0, "take_turn(seats[1])");
    let mut failures = 0;
    for seed in 0..24 {
        let [mut plain, mut audited] = [(); 2].map(|()| start(clean(&project), Rules::Current, seed));
        RandomBot::new(seed).play_out(&mut plain);
        assert_eq!(RandomBot::new(seed).play_audited(&mut audited), Ok(()));
        assert_eq!(audited.status(), plain.status());
        failures += usize::from(matches!(plain.status(), Status::Failed(_)));
    }
    assert!((1..24).contains(&failures), "{failures}");
}

/// The first release left a card in the processing area if its discard was prevented.
#[test]
fn a_broken_law_is_told_in_words() {
    let skill = "before moving(anyone) if origin == processing_area { prevent() }\n\
        at game_start { use(self, create(无中生有));  self may { } }";
    let project = table(skill, 0, "play_rounds()");
    let mut game = start(clean(&project), Rules::FirstRelease, 0);
    let told = RandomBot::new(0).play_audited(&mut game).unwrap_err().message();
    assert_eq!(told.en, "an invariant of the engine was broken: a card was left in the processing area (无中生有)");
    assert_eq!(told.zh, "引擎的不变量被破坏：有牌滞留在处理区（无中生有）");
}
