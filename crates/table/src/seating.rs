//! Finding seats for those who are not bots.

use schemars::JsonSchema;
use serde::Deserialize;
use sgs_diagnostic::{Fallible, Refusal, Text, refusal, text};
use sgs_runtime::ids::Seat;
use sgs_runtime::playout::RandomBot;
use sgs_runtime::{Game, Place, Program, Setup};

use crate::setup::{self, TableOptions};

/// A trial game stops here, if some seat has still not been asked anything.
const TRIAL_ANSWERS: usize = 2_000;

/// A seat to take. With neither `seat` nor `role`, it is the first free one that takes part in the game.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wish {
    /// The general to play, instead of drafting one.
    pub general: Option<String>,
    /// The seat that is dealt this role.
    pub role: Option<String>,
    /// Counted from 1.
    pub seat: Option<u32>,
}

/// Gives a different seat for each wish, and adds their generals to the set-up.
pub fn grant(
    wishes: &[Wish],
    options: &TableOptions,
    program: &Program,
    setup: &mut Setup,
    seed: u64,
) -> Fallible<Vec<Seat>> {
    let start = |setup: &Setup| {
        Game::new(program, setup, seed).map_err(|error| setup::explain(error, &program.modes[setup.mode]))
    };
    let mut seats = vec![None; wishes.len()];
    for (index, wish) in wishes.iter().enumerate() {
        let Some(seat) = wish.seat.map(|number| setup::seat(setup.players, number)).transpose()? else { continue };
        if wish.role.is_some() || seats.contains(&Some(seat)) {
            let number = seat.0 + 1;
            return Err(no_seat(text!(
                "seat {number} is asked for twice, or along with a role",
                "{number} 号位被指定了两次，或同时指定了身份"
            )));
        }
        seats[index] = Some(seat);
    }
    // Numbered seats are served first, and then roles, so that the least particular take what is left.
    let mut order: Vec<usize> = (0..wishes.len()).collect();
    order.sort_by_key(|&index| (wishes[index].seat.is_none(), wishes[index].role.is_none()));
    for index in order {
        let (wish, game) = (&wishes[index], start(setup)?);
        let mut free = game.seats().filter(|&seat| !seats.contains(&Some(seat)));
        let found = match (seats[index], &wish.role, &wish.general) {
            (Some(seat), ..) => Some(seat),
            (None, Some(name), Some(general)) => {
                let role = setup::role(program, setup, name)?;
                options.choose(program, setup, general, Place::Role(role))?;
                start(setup)?.chosen_seat(setup.chosen.len() - 1).filter(|seat| free.any(|free| free == *seat))
            }
            (None, Some(name), None) => {
                let role = setup::role(program, setup, name)?;
                free.find(|&seat| game.sitter(seat).role == Some(role))
            }
            (None, None, Some(_)) => {
                let roster = setup::roster_with_generals(program, setup)?;
                free.find(|&seat| roster.is_open(game.sitter(seat).role))
            }
            (None, None, None) => first_to_take_part(&free.collect::<Vec<_>>(), game.clone(), seed),
        };
        let seat = found.ok_or_else(|| match &wish.role {
            Some(role) => {
                no_seat(text!("no free seat is {role} as the game starts", "游戏开始时没有身份为{role}的空座位"))
            }
            None => no_seat(text!("the table has no seat left", "牌桌上没有空座位了")),
        })?;
        if let (Some(general), None) = (&wish.general, &wish.role) {
            options.choose(program, setup, general, Place::Seat(seat))?;
        }
        seats[index] = Some(seat);
    }
    Ok(seats.into_iter().flatten().collect())
}

/// Passes over a seat that only hosts the game.
fn first_to_take_part(free: &[Seat], mut trial: Game, seed: u64) -> Option<Seat> {
    let (mut bot, mut asked) = (RandomBot::new(seed), Vec::new());
    while let Some(question) = trial
        .question()
        .filter(|_| asked.len() < TRIAL_ANSWERS && free.first().is_none_or(|first| asked.last() != Some(first)))
    {
        asked.push(question.seat);
        trial.answer(bot.answer(question)).ok()?;
    }
    free.iter().find(|seat| asked.contains(seat)).or(free.first()).copied()
}

fn no_seat(message: Text) -> Refusal {
    refusal(
        "usage::setup",
        message,
        text!(
            "Give each player one seat, by its number or by its role.",
            "请为每位玩家指定一个座位，用座位号或身份均可。"
        ),
    )
}
