//! The state of a game, as a reply.

use sgs_diagnostic::{Diagnostic, Lang};
use sgs_project::JsonDiagnostic;
use sgs_runtime::ids::Seat;
use sgs_runtime::trace::Names;
use sgs_runtime::{Answer, Game, Prompt, Question, Status};

use super::messages::{self, Ending, Meaning, QuestionKind, Reply, State};
use super::view::{Seen, number};
use crate::session::Session;
use crate::texts::visible;

pub fn state(session: &Session) -> Reply {
    let (game, replay) = (session.game(), session.replay());
    let asked = session.question().map(|asked| {
        let seen = Seen::by(game, asked.seat);
        (question(&seen, asked), seen.view())
    });
    let (question, view) = asked.unzip();
    Reply::State(Box::new(State {
        mode: game.program().modes[replay.setup.mode].name.clone(),
        seed: replay.seed_in_words(),
        seats: session.people().iter().copied().map(number).collect(),
        question,
        view,
        result: ending(game),
    }))
}

pub fn error(error: &Diagnostic, lang: Lang) -> Reply {
    Reply::Error { code: error.code, message: error.message.get(lang).into(), help: error.help.get(lang).into() }
}

pub fn question(seen: &Seen, question: &Question) -> messages::Question {
    let names = seen.names;
    let (kind, card) = match question.prompt {
        Prompt::Act => (QuestionKind::Act, None),
        Prompt::Card { wanted, to_use: true } => (QuestionKind::Use, Some(wanted)),
        Prompt::Card { wanted, to_use: false } => (QuestionKind::Play, Some(wanted)),
        Prompt::Trigger => (QuestionKind::Trigger, None),
        Prompt::Target { card } => (QuestionKind::Target, Some(card)),
        Prompt::Name { card } => (QuestionKind::Name, Some(card)),
        Prompt::Pick(_) => (QuestionKind::Pick, None),
        Prompt::Menu(_) => (QuestionKind::Menu, None),
    };
    let described = |&answer: &Answer| messages::Answer {
        meaning: meaning(seen, question, answer),
        text: names.answer(question, answer),
    };
    messages::Question {
        seat: number(question.seat),
        on_behalf_of: question.on_behalf_of().map(number),
        kind,
        prompt: names.prompt(question),
        situation: names.situation(),
        source: question.source.map(|skill| names.skill(skill).into()),
        card: card.map(|card| names.name(card).into()),
        continuing: question.continuing,
        answers: question.answers.iter().map(described).collect(),
    }
}

fn meaning(seen: &Seen, question: &Question, answer: Answer) -> Meaning {
    let (names, program) = (Names { lang: Lang::En, ..seen.names }, seen.names.game.program());
    let skill = |clause| {
        let clause: &sgs_runtime::program::Clause = &program.clauses[clause];
        names.skill(clause.borrowed.unwrap_or(clause.skill)).to_string()
    };
    match (answer, question.prompt) {
        (Answer::Done, _) => Meaning::Done,
        (Answer::Recast, _) => Meaning::Recast,
        (Answer::Card(id), _) => Meaning::Card { card: visible(&seen.view, id).map(|card| seen.card(card)) },
        (Answer::Unseen { owner, zone }, _) => Meaning::Unseen { owner: owner.map(number), zone: zone.spelling() },
        (Answer::Seat(seat), _) => Meaning::Seat { seat: number(seat) },
        (Answer::Skill { clause, owner }, _) => Meaning::Skill { skill: skill(clause), owner: owner.map(number) },
        (Answer::Convert { clause, owner, name }, _) => {
            Meaning::Convert { skill: skill(clause), owner: owner.map(number), name: names.name(name).into() }
        }
        (Answer::Option(option), Prompt::Menu(menu)) => {
            Meaning::Option { label: program.menus[menu as usize].labels[usize::from(option)].clone() }
        }
        (Answer::Value(word), Prompt::Pick(kind)) => {
            Meaning::Value { of: kind.names().0, value: names.value(kind.one(), word) }
        }
        (Answer::Pass | Answer::Option(_) | Answer::Value(_), _) => Meaning::Pass,
    }
}

pub fn ending(game: &Game) -> Option<Ending> {
    let (outcome, error) = match game.status() {
        Status::Playing => return None,
        Status::Over(outcome) => (Some(outcome), None),
        Status::Failed(error) => {
            (None, Some(JsonDiagnostic::of(&error.diagnostic, &game.program().files, game.names().lang)))
        }
    };
    let symbol = |symbol| game.names().symbol(symbol).to_string();
    Some(Ending {
        side: outcome.and_then(|outcome| outcome.side).map(symbol),
        winners: outcome.iter().flat_map(|outcome| outcome.winners.in_order_from(Seat(0))).map(number).collect(),
        roles: game.seats().map(|seat| game.sitter(seat).role.map(symbol)).collect(),
        turns: game.turns(),
        error,
    })
}
