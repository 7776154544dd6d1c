//! Pairs of games that differ in one secret. Whoever may not know it has to be sent the same bytes at the same times.

use std::sync::{Arc, LazyLock};

use sgs_room::Time;
use sgs_room::messages::{HiddenUse, Order, Preferences};
use sgs_table::Stage;

use crate::mock::Mock;
use crate::{SHIPPED, settings, small};

/// Seat 2 has the secret, unless the bot in seat 4 does. The last browser watches.
const HOLDER: usize = 1;
const OTHERS: [usize; 3] = [0, 2, 3];

static WORLDS: LazyLock<[Arc<Stage>; 2]> = LazyLock::new(|| {
    [0, 1].map(|world| {
        let is_apart = |c: char| !c.is_alphanumeric() && c != '_';
        let spelled = |piece: &str| {
            let word = piece.trim_end_matches(is_apart);
            word.split('或').nth(world).unwrap_or(word).to_string() + &piece[word.len()..]
        };
        small(&include_str!("../packs/secrets.sgs").split_inclusive(is_apart).map(spelled).collect::<String>())
    })
});

#[derive(Debug, Clone, Copy, PartialEq)]
enum Manner {
    /// Each declines whatever they are asked, once a second.
    Prompt,
    /// The same, but they let windows run out.
    Idle,
    /// The holder looks at the table only every seventh second.
    Slow,
    /// Someone comes in afresh every second, to look.
    Prying,
}

/// Up to the last question of the mode, after which everything would be shown.
fn play(world: usize, mode: &str, manner: Manner) -> Mock {
    let mut mock = Mock::playing(&WORLDS[world], settings(mode, 4), 3, 0);
    let is_last = |mock: &Mock| mock.screen(0).answers().iter().any(|it| it["kind"] == "seat");
    for second in 1..200 {
        mock.wait(1000);
        if manner == Manner::Prying {
            let tokens = OTHERS.map(|browser| mock.screen(browser).token());
            tokens.iter().for_each(|token| mock.join(Some(token)));
        }
        for browser in (0..3).filter(|&browser| manner != Manner::Slow || browser != HOLDER || second % 7 == 0) {
            // How long one takes over a wait is one's own affair, however many questions it has.
            while mock.screen(browser).ask().is_some() && !is_last(&mock) {
                let is_idle =
                    manner == Manner::Idle && mock.screen(browser).get("waiting", "waiting")["kind"] == "window";
                if is_idle || mock.decline(browser).iter().any(|notice| notice["type"] == "waiting") {
                    break;
                }
            }
        }
        if is_last(&mock) {
            return mock;
        }
    }
    panic!("{mode} did not come to its last question: {:#?}", mock.screen(0).log);
}

fn heard(mock: &Mock, browser: usize) -> &[(Time, String)] {
    &mock.browsers[browser].heard
}

fn had_a_choice(mock: &Mock, browser: usize) -> bool {
    heard(mock, browser).iter().any(|(_, message)| message.contains(r#""has_choice":true"#))
}

fn assert_kept(mode: &str) -> [Mock; 2] {
    let pairs = [Manner::Idle, Manner::Slow, Manner::Prying, Manner::Prompt].map(|manner| {
        let [with, without] = [0, 1].map(|world| play(world, mode, manner));
        assert_eq!(with.browsers.len(), without.browsers.len(), "{mode}, {manner:?}");
        for browser in (0..with.browsers.len()).filter(|&browser| browser != HOLDER) {
            assert_eq!(heard(&with, browser), heard(&without, browser), "{mode}, {manner:?}, browser {browser}");
        }
        [with, without]
    });
    pairs.into_iter().next_back().unwrap()
}

/// The stored answers differ, so the engine did ask in one game and not in the other.
fn assert_differ([with, without]: &[Mock; 2]) {
    assert_ne!(with.stored_game().1.answers, without.stored_game().1.answers);
}

#[test]
fn nobody_can_tell_who_holds_a_reply_or_can_pay_for_a_skill() {
    for mode in ["trick", "dodge", "rescue", "costly_skill", "costly_option"] {
        let pair = assert_kept(mode);
        assert_differ(&pair);
        assert!(had_a_choice(&pair[0], HOLDER), "{mode}");
    }
}

#[test]
fn nor_whether_a_bot_does() {
    assert_differ(&assert_kept("bots_rescue"));
}

#[test]
fn nor_who_has_a_hidden_generals_skill() {
    assert_differ(&assert_kept("hidden_general"));
}

#[test]
fn nor_whether_it_is_a_person_or_a_bot_who_wakes_at_night() {
    let [person, bot] = assert_kept("night");
    assert!(had_a_choice(&person, HOLDER) && !had_a_choice(&bot, HOLDER));
}

#[test]
fn a_hidden_skill_is_invoked_or_asked_about_as_its_player_has_settled() {
    let outcome = |wish| {
        let mut mock = Mock::playing(&WORLDS[0], settings("hidden_general_later", 4), 3, 0);
        let preferences = Preferences { hidden_skills: [("记仇".into(), wish)].into(), ..Preferences::default() };
        mock.order(HOLDER, Order::Prefer { preferences });
        mock.decline(0);
        let is_revealed = mock.screen(3).log.iter().any(|line| line.contains("仇家"));
        (
            is_revealed,
            mock.screen(HOLDER).ask().is_some(),
            mock.screen(3).get("waiting", "waiting")["seats"].to_string(),
        )
    };
    assert_eq!(outcome(HiddenUse::Never), (false, false, "[1]".into()));
    assert_eq!(outcome(HiddenUse::Always), (true, false, "[1]".into()));
    assert_eq!(outcome(HiddenUse::Ask), (false, true, "[]".into()));
}

#[test]
fn a_window_asks_everyone_at_once_and_ends_by_itself() {
    let mut mock = Mock::playing(&WORLDS[0], settings("trick", 4), 3, 0);
    let waiting = |mock: &Mock| mock.screen(3).get("waiting", "waiting").clone();
    assert_eq!((&waiting(&mock)["kind"], &waiting(&mock)["whole"]), (&"window".into(), &4000.into()));
    assert_eq!([0, 1, 2, 3].map(|browser| mock.screen(browser).answers().len()), [1, 2, 1, 0]);
    mock.wait(4000);
    assert_eq!(waiting(&mock)["seats"].to_string(), "[2]", "the first target is asked for a 杀");
    mock.decline(HOLDER);

    // Anyone can ask for time, and one tap declines for the rest of the card.
    mock.order(2, Order::Think {});
    assert_eq!(waiting(&mock)["whole"], 30_000);
    mock.wait(10_000);
    for browser in [0, 2] {
        mock.order(browser, Order::Skip { ask: mock.screen(browser).ask_id() });
    }
    mock.decline(HOLDER);
    mock.decline(2);
    assert_eq!([0, 1, 2].map(|browser| mock.screen(browser).answers().len()), [0, 2, 0]);
    mock.answer(HOLDER, 0);
    mock.wait(700);
    assert!(mock.screen(3).log.iter().any(|line| line.contains("无懈可击")), "{:?}", mock.screen(3).log);
}

#[test]
fn a_real_game_sends_no_hidden_card_role_general_seed_token_or_flag_to_another() {
    for (mode, players) in [("identity", 5), ("hegemony", 4)] {
        let mut mock = Mock::playing(&SHIPPED, settings(mode, players), 2, 0);
        let mut draft = Vec::new();
        while mock.screen(2).get("view", "view")["phase"].is_null() {
            draft.extend(mock.screen(1).answers().iter().filter_map(|it| it["value"].as_str().map(String::from)));
            (0..2)
                .filter(|&browser| mock.screen(browser).ask().is_some())
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|browser| drop(mock.answer(browser, 0)));
            mock.wait(100);
        }
        mock.order(1, Order::Flag { note: "我有桃".into() });
        let own = mock.screen(1).get("view", "view")["players"][1].clone();
        let mut secrets = vec![mock.screen(1).token(), "我有桃".into(), mock.stored_game().0.seed.to_string()];
        secrets.extend(own["hand"].as_array().unwrap().iter().map(|card| format!(r#""id":{},"name""#, card["id"])));
        draft.retain(|general| own["general"] != **general);
        assert!(secrets.len() >= 7 && draft.len() >= 2, "{secrets:?} {draft:?}");
        for browser in [0, 2] {
            let seen = &mock.screen(browser).get("view", "view")["players"][1];
            assert!(seen["role"].is_null() || seen["role"] == "主公", "{seen}");
            // The room's state has ids of people, which could be those of cards.
            let mut notices = heard(&mock, browser).iter().flat_map(|(_, it)| it.split(r#"{"type":"#));
            let tells = |notice: &str| {
                let is_a_card = |secret: &&String| secret.starts_with('"') && notice.starts_with(r#""room""#);
                secrets.iter().filter(|it| !is_a_card(it)).any(|secret| notice.contains(secret))
                    || draft.iter().any(|general| notice.contains(&format!("\"{general}\"")))
            };
            assert_eq!(notices.find(|notice| tells(notice)), None, "{mode}");
        }
    }
}
