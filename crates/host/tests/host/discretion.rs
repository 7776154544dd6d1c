//! Discreet play with the shipped packs: it is the same game, and where it stops owes nothing to the hidden cards.

use sgs_runtime::ids::Seat;
use sgs_runtime::playout::RandomBot;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Answer, Asking, Game, ONLOOKER, Prompt, SecretSeed, Setup};
use sgs_table::TableOptions;

use crate::SHIPPED;

const TABLES: [(&str, &str); 6] =
    [("identity", "all"), ("identity", "breakthrough"), ("hegemony", ""), ("3v3", ""), ("1v1", ""), ("hulao", "")];

/// `SGS_GAMES=200` tries more.
fn setups() -> impl Iterator<Item = Setup> {
    let games = std::env::var("SGS_GAMES").map_or(3, |count| count.parse::<u8>().unwrap());
    TABLES.into_iter().flat_map(move |(mode, packs)| {
        let packs = packs.split_terminator(',').map(String::from).collect();
        let setup = TableOptions { mode: mode.into(), packs, ..TableOptions::default() }.setup(SHIPPED.program());
        let setup = setup.unwrap();
        (0..games).map(move |game| Setup { secret_seed: Some(SecretSeed([game; 32])), ..setup.clone() })
    })
}

fn step(game: &mut Game, answer: Answer) {
    if game.has_choice() { game.answer(answer).unwrap() } else { game.go_on() }
}

#[test]
fn a_discreet_game_has_the_questions_and_the_trace_of_a_plain_one() {
    let mut stops = 0;
    for setup in setups() {
        let trace = || Trace::by_general(Default::default());
        let mut discreet = Game::discreet(SHIPPED.program(), &setup, 0, trace()).unwrap();
        let mut plain = Game::with_trace(SHIPPED.program(), &setup, 1, Some(trace())).unwrap();
        let mut bot = RandomBot::new(0);
        while let Some(question) = discreet.question() {
            let answer = bot.answer(question);
            if discreet.has_choice() {
                assert_eq!(discreet.stored_answers(), plain.stored_answers(), "{}", plain.trace_text());
                let position = question.answers.iter().position(|&other| other == answer).unwrap();
                plain.answer(plain.question().unwrap().answers[position]).unwrap();
            } else {
                stops += 1;
            }
            step(&mut discreet, answer);
        }
        assert_eq!((discreet.trace_text(), discreet.status()), (plain.trace_text(), plain.status()));
    }
    assert!(stops > 1000, "{stops}");
}

/// Who is stopped for, each with what the table has seen by then, while `actor` ends an act and the others decline.
fn stops_after(mut game: Game, actor: Seat, answer: Answer) -> Vec<(Vec<String>, Seat)> {
    let (mut stops, mut seen) = (Vec::new(), Vec::new());
    step(&mut game, answer);
    while let Some(question) = game.question().cloned().filter(|_| stops.len() < 40) {
        seen.extend(game.take_logs().concat().into_iter().map(|line| line.text));
        if !matches!(game.asking(), Asking::ForHiddenSkills(_)) && stops.last() != Some(&(seen.clone(), question.seat))
        {
            stops.push((seen.clone(), question.seat));
        }
        if question.prompt == Prompt::Act {
            break;
        }
        let declines = question.answers.contains(&Answer::Pass) && !(question.continuing && question.seat == actor);
        step(&mut game, if declines { Answer::Pass } else { question.answers[0] });
    }
    stops
}

#[test]
fn with_other_hidden_cards_it_stops_for_the_same_seats_until_something_else_is_seen() {
    let (compared, leaks) = compare(|setup, trace| Game::discreet(SHIPPED.program(), setup, 0, trace).unwrap());
    let (_, plain) = compare(|setup, trace| Game::with_trace(SHIPPED.program(), setup, 0, Some(trace)).unwrap());
    println!("{} of {compared} stops differ, and in plain games {}", leaks.len(), plain.len());
    assert!(compared > 2000 && plain.len() > 100 && leaks.is_empty(), "{}", leaks.join("\n"));
}

/// How many stops were compared, and those that differ.
fn compare(start: fn(&Setup, Trace) -> Game<'static>) -> (usize, Vec<String>) {
    let (mut compared, mut leaks) = (0, Vec::new());
    for setup in setups() {
        let trace = Trace::by_general(Default::default()).for_seats([ONLOOKER]);
        let (mut game, mut bot) = (start(&setup, trace), RandomBot::new(0));
        while let Some(question) = game.question().cloned().filter(|_| game.turns() < 25) {
            let answer = bot.answer(&question);
            game.take_logs();
            if question.prompt == Prompt::Act {
                let twin = game.with_secrets_shuffled(question.seat, game.decisions().into());
                let [real, other] = [game.clone(), twin].map(|game| stops_after(game, question.seat, answer));
                // They may part where a card is shown. They may not while one has only got further than the other.
                let parted = real.iter().zip(&other).inspect(|_| compared += 1).find(|(real, other)| real != other);
                leaks.extend(
                    parted
                        .filter(|(a, b)| a.0 == b.0 || is_only_later(a, &other) || is_only_later(b, &real))
                        .map(|parted| format!("{parted:?}")),
                );
            }
            step(&mut game, answer);
        }
    }
    (compared, leaks)
}

/// Whether the other game goes through what was seen at this stop, and does not stop there.
fn is_only_later(stop: &(Vec<String>, Seat), other: &[(Vec<String>, Seat)]) -> bool {
    !other.contains(stop) && other.iter().any(|(seen, _)| seen.starts_with(&stop.0))
}
