//! What a program sends to `sgs serve`, and what a person types at `sgs play`.

#[allow(dead_code, reason = "only its parser is fuzzed")]
#[path = "../../../cli/src/commands/play/typed.rs"]
mod typed;

use std::collections::{BTreeMap, BTreeSet};

use sgs_diagnostic::{Fallible, Lang, Text, refusal};
use sgs_table::protocol::{Server, Shell};
use sgs_table::{Plan, Session, TableOptions, Wish, choices};
use typed::Typed;

use super::fixtures::{STAGE, as_seeds, text_of};
use super::{Input, Target};

pub const SERVE: Target = Target { name: "serve", input: Input::Text(serve), seeds: requests };

fn requests() -> Vec<Vec<u8>> {
    let starts = [
        r#"{"op":"new","mode":"identity","players":2,"seed":1,"seats":[{"seat":1},{"role":"内奸"}]}"#,
        r#"{"op":"new","players":3,"packs":["standard"],"seats":[{"general":"刘备","role":"主公"}],"bots":["random"]}"#,
        r#"{"op":"new","players":2,"options":["a=1"],"seats":[],"bots":["heuristic","主公=random"]}"#,
    ];
    let stored = text_of("tests/stored/1/protocol.jsonl");
    let lines: Vec<&str> = stored.lines().step_by(2).collect();
    as_seeds(starts.iter().flat_map(|start| lines.chunks(5).map(move |some| format!("{start}\n{}", some.join("\n")))))
}

#[derive(Default)]
struct InMemory(BTreeMap<String, Vec<u8>>);

impl Shell for InMemory {
    fn new_seed(&mut self) -> u64 {
        1
    }

    fn load(&mut self, file: &str) -> Fallible<Vec<u8>> {
        self.0.get(file).cloned().ok_or_else(|| refusal("io::not_found", Text::default(), Text::default()))
    }

    fn store(&mut self, file: &str, bytes: Vec<u8>) -> Fallible<()> {
        self.0.insert(file.into(), bytes);
        Ok(())
    }

    fn note(&mut self, _: &Text) {}
}

/// A request that is refused changes nothing, and is not blamed on sgs.
fn serve(input: &str) {
    let (mut server, mut shell) = (Server::new(STAGE.clone(), Lang::Zh), InMemory::default());
    let mut send = |line: &str| serde_json::to_value(server.reply(line.as_bytes(), &mut shell)).unwrap();
    let mut before = send(r#"{"op":"state"}"#);
    // That bot thinks for as long as it is told to.
    for line in input.lines().filter(|line| !line.contains("search")) {
        let (reply, after) = (send(line), send(r#"{"op":"state"}"#));
        assert_ne!(reply["code"], "run::invariant");
        assert!(reply["type"] == "state" || after == before, "{line} changed the game");
        before = after;
    }
}

pub const TYPED: Target = Target {
    name: "typed",
    input: Input::Text(type_in),
    seeds: || as_seeds(["1\n2 2\n0\n杀，２\ny\n否\n", "3、1\n? 刚烈\nu\n保存 “a b”\n4 5 0\nn\n"].map(String::from)),
};

/// No two choices share a number, and the game takes whichever is found.
fn type_in(input: &str) {
    let table = TableOptions { players: Some(2), ..TableOptions::default() };
    let (wishes, seed) = ([Wish::default(), Wish::default()], input.len() as u64 % 16);
    let plan = Plan::new(STAGE.program(), &table, &wishes, &[], seed).unwrap();
    let (mut session, mut numbered) = (Session::start(STAGE.clone(), plan, Lang::Zh).unwrap(), Vec::new());
    for line in input.lines() {
        let Typed::Answers(words) = Typed::parse(line) else { continue };
        for word in words {
            let Some(question) = session.question() else { return };
            numbered = choices::number(session.game().names(), question, &numbered);
            let numbers: BTreeSet<usize> = numbered.iter().map(|choice| choice.number).collect();
            assert_eq!(numbers.len(), question.answers.len(), "{numbered:?}");
            if let Some(choice) = choices::find(&numbered, &word) {
                session.answer(choice.answer).expect("a choice is a legal answer");
            }
        }
    }
}
