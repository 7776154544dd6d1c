//! The orders that browsers send to a hosted room.
//!
//! A line is `1 {order}` for the second of three people, `1 leave`, or `wait 500` in milliseconds.

use serde_json::{Value, json};
use sgs_room::messages::{Notice, Order};
use sgs_room::{Fresh, Packs, Room, Time, Told};

use super::fixtures::{STAGE, as_seeds};
use super::{Input, Target};

pub const ROOM: Target = Target { name: "room", input: Input::Text(host), seeds };

fn settings() -> Value {
    json!({
        "title": "房间", "listed": true, "mode": "identity", "players": 2, "packs": [], "options": [], "promise": null,
        "answer_seconds": 5, "window_seconds": 2, "pace_milliseconds": 0, "english": false,
    })
}

fn seeds() -> Vec<Vec<u8>> {
    let mut other = settings();
    (other["players"], other["promise"]) = (json!(3), json!({ "seat": 1, "general": "standard::刘备" }));
    let configure = format!("0 {}\n", json!({ "op": "configure", "settings": other }));
    let lobby = r#"1 {"op":"rename","name":"丁"}
0 {"op":"vacate","seat":2}
2 {"op":"sit","seat":2}
2 {"op":"chat","text":"你好"}
"#;
    let asides = r#"1 {"op":"think"}
0 {"op":"prefer","preferences":{"declines_windows":true,"hidden_skills":{"仁德":"ask"}}}
1 {"op":"away","away":true}
2 {"op":"mark"}
1 leave
wait 6000
2 {"op":"flag","note":"不对"}
1 {"op":"join","name":"乙","token":"secret 2."}
0 {"op":"skip","ask":0}
"#;
    let (start, stop) = ("0 {\"op\":\"start\"}\n", "0 {\"op\":\"stop\"}\n");
    let answer = |turn: usize| format!("{} {}\n", turn % 2, json!({ "op": "answer", "ask": 0, "answer": turn % 3 }));
    let play = (0..12).map(answer).collect::<String>() + "wait 2500\n";
    let scripts: [&[&str]; 3] =
        [&[lobby, &configure, start, stop], &[start, &play, asides, &play], &[&configure, start, asides, &play, stop]];
    as_seeds(scripts.map(<[&str]>::concat))
}

struct Counted(u8);

impl Fresh for Counted {
    fn token(&mut self) -> String {
        self.0 = self.0.wrapping_add(1);
        format!("secret {}.", self.0)
    }

    fn seed(&mut self) -> [u8; 32] {
        [self.0; 32]
    }
}

struct Browser {
    told: Told,
    /// The question that it was last sent. An order's `ask` of 0 means this one.
    ask: u64,
}

/// An order that is refused stores nothing, and tells nobody anything.
fn host(input: &str) {
    let (mut fresh, mut now) = (Counted(0), 0);
    let (packs, settings) = (Packs { id: 1, stage: STAGE.clone() }, serde_json::from_value(settings()).unwrap());
    let (mut room, token) = Room::create(packs, settings, "甲", &mut fresh).unwrap();
    let mut browsers = [("甲", Some(&*token)), ("乙", None), ("丙", None)].map(|(name, token)| {
        let person = room.join(name, token, &mut fresh, now).unwrap();
        Some(Browser { told: Told::new(&room, person), ask: 0 })
    });
    for (who, what) in input.lines().filter_map(|line| line.split_once(' ')) {
        if let ("wait", Ok(milliseconds)) = (who, what.parse::<u16>()) {
            now += Time::from(milliseconds);
        }
        room.tick(now);
        catch_up(&mut room, &mut browsers, now);
        let Some(slot) = who.parse().ok().and_then(|who: usize| browsers.get_mut(who)) else { continue };
        match (&mut *slot, serde_json::from_str(what)) {
            (None, Ok(Order::Join { name, token })) => {
                let person = room.join(&name, token.as_deref(), &mut fresh, now).ok();
                *slot = person.map(|person| Browser { told: Told::new(&room, person), ask: 0 });
            }
            (Some(browser), Ok(mut order)) => {
                if let Order::Answer { ask: ask @ 0, .. } | Order::Skip { ask: ask @ 0 } = &mut order {
                    *ask = browser.ask;
                }
                // Bots play only so far at a stretch, and go on when any order comes.
                let was_due = room.alarm().is_some_and(|alarm| alarm <= now);
                let reply = room.obey(browser.told.person, order, &mut fresh, now);
                if !was_due && matches!(reply, Some(Notice::Refused { .. } | Notice::Acknowledged { taken: false, .. }))
                {
                    assert!(!catch_up(&mut room, &mut browsers, now), "{what} was refused, and changed the room");
                }
            }
            (Some(browser), Err(_)) if what == "leave" => {
                room.leave(browser.told.person);
                *slot = None;
            }
            _ => {}
        }
    }
    catch_up(&mut room, &mut browsers, now);
}

/// Whether there was anything to store or to tell.
fn catch_up(room: &mut Room, browsers: &mut [Option<Browser>], now: Time) -> bool {
    let has_writes = !room.take_writes().is_empty();
    let messages = room.tell(browsers.iter_mut().flatten().map(|browser| &mut browser.told), now);
    for (browser, message) in browsers.iter_mut().flatten().zip(&messages) {
        let Some(message) = message.as_ref().filter(|message| message.contains(r#""type":"asked""#)) else { continue };
        let notices: Vec<Value> = serde_json::from_str(message).expect("a message is a list of notices");
        browser.ask = notices.iter().find_map(|notice| notice["ask"]["id"].as_u64()).unwrap_or(browser.ask);
    }
    has_writes || messages.iter().any(Option::is_some)
}
