//! `sgs replay`, on the stored game. That holds its own small pack, so it depends on no shipped pack and no bot.

mod strangers;

use serde_json::{Value, json};
use sgs_runtime::replay::Saved;

use crate::Folder;

const GAME: &[u8] = include_bytes!("../stored/1/game.sgsr");
/// The pack that it was played with.
const ARENA: &str = include_str!("replaying/arena.sgs");
const MANIFEST: &str = "name = \"arena\"\n";

fn with_game(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write("game.sgsr", GAME);
    folder
}

/// The stored game with some of its fields changed, under a right checksum.
fn forged(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut fields = serde_json::to_value(Saved::from_bytes(GAME).unwrap()).unwrap();
    change(&mut fields);
    serde_json::from_value::<Saved>(fields).unwrap().to_bytes().unwrap()
}

fn text(folder: &Folder, path: &str) -> String {
    String::from_utf8(folder.read(path)).unwrap()
}

#[test]
fn the_game_that_the_first_release_saved_goes_as_it_did() {
    let replay = with_game(&[]).json("replay game.sgsr", 0);
    let summary = ["mode", "packs", "seed", "players", "status", "winner", "turns"].map(|field| &replay[field]);
    assert_eq!(json!(summary), json!(["arena", ["arena"], "19", ["random", "person", "random"], "won", "红方", 17]));
    let (questions, trace) = (replay["questions"].as_array().unwrap(), replay["trace"].as_str().unwrap());
    assert_eq!((questions.len(), &questions[19]["answer"]), (124, &json!("invokes 卜算")));
    assert!(
        trace.contains("剑客 uses 唆[♠Q] on 闲人, naming 术士\n  术士 takes 1 damage from 闲人 (4 -> 3)\n"),
        "{trace}"
    );
}

#[test]
fn a_game_is_shown_with_its_questions_as_one_seat_saw_it_or_as_a_page() {
    let folder = with_game(&[]);
    let line = "  20? 术士 was asked what to do in the play phase -> invokes 卜算\n";
    assert!(folder.run("replay game.sgsr --questions").out.contains(line));
    assert!(folder.run("replay game.sgsr --questions --lang zh").out.contains(" -> 发动 卜算\n"));

    let seen = folder.json("replay game.sgsr --seat 2", 0);
    let trace = seen["trace"].as_str().unwrap();
    assert!(trace.contains("draws 挡[♥7], 刺[♠8]") && !trace.contains("draws 挡[♥9], 唆[♠Q]"), "{trace}");
    assert_eq!(seen["questions"], json!([]));

    assert_eq!(folder.run("replay game.sgsr --html game.html").status, 0);
    let page = text(&folder, "game.html");
    assert!(page.contains("术士 invokes 卜算") && page.contains("arena/arena.sgs"));
}

#[test]
fn a_cut_runs_with_the_saved_packs_or_with_todays() {
    let folder = with_game(&[("arena/pack.toml", MANIFEST), ("arena/arena.sgs", ARENA)]);
    let cut = folder.json("replay game.sgsr --cut 22 -o cut.sgs", 0);
    assert_eq!((&cut["command"], &cut["from_seed"]), (&json!("sgs test cut.sgs --with game.sgsr"), &json!(false)));
    assert!(text(&folder, "cut.sgs").contains("    packs arena\n"));
    assert_eq!(folder.json("test cut.sgs --with game.sgsr", 0)["passed"], 1);
    assert!(folder.run("trace cut.sgs --with game.sgsr --test 22").out.contains("乙 invokes 卜算"));

    let whole = folder.json("replay game.sgsr --with arena --cut end --from-seed -o whole.sgs", 0);
    assert_eq!((&whole["command"], &whole["question"]), (&json!("sgs test whole.sgs --with arena"), &json!(125)));
    assert_eq!(folder.json("test whole.sgs --with arena", 0)["passed"], 1);
    assert_eq!(folder.run("fmt . --check").status, 0);
    folder.write("arena/arena.sgs", ARENA.replace("damage(user, target, 1)", "damage(user, target, 2)"));
    assert_eq!(folder.json("test whole.sgs --with arena", 1)["failed"], 1);
}

#[test]
fn a_cut_into_a_pack_has_its_keywords_and_its_language() {
    let folder = with_game(&[("arena/pack.toml", "name = \"arena\"\nlanguage = \"zh\"\n"), ("arena/arena.sgs", ARENA)]);
    assert_eq!(folder.run("fmt arena --keywords zh").status, 0);
    assert_eq!(folder.json("replay game.sgsr --cut 22 -o arena/cut.sgs", 0)["command"], "sgs test arena/cut.sgs");
    let cut = text(&folder, "arena/cut.sgs");
    assert!(cut.contains("测试 \"录像里的第 22 个问题\" {\n") && cut.ends_with("    停止于 乙\n}\n"), "{cut}");
    assert_eq!(folder.run("fmt arena --check --keywords zh").status, 0);
    assert_eq!(folder.json("test arena", 0)["passed"], 1);
}

#[test]
fn a_change_of_rules_is_shown_up_to_where_it_first_matters() {
    let changed = ARENA.replace("recover(target, 1)", "recover(target, 2)");
    let folder = with_game(&[("arena/pack.toml", MANIFEST), ("arena/arena.sgs", &changed)]);
    let replay = folder.json("replay game.sgsr --with arena", 1);
    assert_eq!((&replay["status"], &replay["error"]["code"]), (&json!("diverged"), &json!("replay::diverged")));
    assert!(replay["trace"].as_str().unwrap().ends_with("术士 recovers 2 (2 -> 4)\n"), "{replay}");
    assert_eq!(folder.run("replay game.sgsr --with arena --cut 3 -o early.sgs").status, 0);
    assert_eq!(folder.refusal("replay game.sgsr --with arena --cut 99 -o late.sgs", 2)["code"], "replay::diverged");
}

#[test]
fn a_saved_game_outlives_its_pack_and_does_not_say_where_that_was() {
    let folder = Folder::with(&[("private/arena/pack.toml", MANIFEST), ("private/arena/rules/arena.sgs", ARENA)]);
    let pack = folder.0.path().join("private/arena");
    let words = ["play", pack.to_str().unwrap(), "--mode", "arena", "--seed", "1", "--save", "mine.sgsr"];
    assert_eq!(folder.run_words(".", "C", &words).status, 0);
    std::fs::remove_dir_all(pack).unwrap();
    let sources = Saved::from_bytes(&folder.read("mine.sgsr")).unwrap().sources();
    let paths: Vec<&str> = sources[0].manifest.iter().chain(&sources[0].files).map(|file| &*file.path).collect();
    assert_eq!(paths, ["arena/pack.toml", "arena/rules/arena.sgs"]);
    assert_eq!(folder.run("play --resume mine.sgsr --save again.sgsr").status, 0);
    let replay = folder.json("replay again.sgsr", 0);
    assert_eq!((&replay["status"], &replay["questions"][0]["answer"]), (&json!("unfinished"), &Value::Null));
}

#[test]
fn a_game_from_a_later_release_says_so() {
    let folder = Folder::with(&[]);
    folder.write("format.sgsr", [&GAME[..8], &[99], &GAME[9..]].concat());
    let later = |change: fn(&mut Value)| {
        forged(|fields| {
            fields["release"] = json!("99.0.0");
            change(fields);
        })
    };
    folder.write("words.sgsr", later(|fields| fields["sources"][0]["files"][0][1] = json!("formation 鹤翼 { }")));
    folder.write("rules.sgsr", later(|fields| fields["seed"] = json!(20)));
    for line in ["replay format.sgsr", "replay words.sgsr", "replay rules.sgsr"] {
        let refusal = folder.refusal(line, 2);
        assert_eq!([&refusal["code"], &refusal["help"]], ["replay::newer", "Update sgs."], "{line}");
    }
    assert!(folder.run("play --resume words.sgsr").err.starts_with("replay::newer"));
    folder.write("same.sgsr", later(|_| {}));
    assert_eq!(folder.json("replay same.sgsr", 0)["status"], "won");
}

#[test]
fn a_cut_that_cannot_be_made_writes_nothing() {
    let folder = with_game(&[("mine.sgs", ARENA), ("other/pack.toml", "name = \"other\"\n")]);
    for (rest, code) in [
        ("--cut 126 -o new.sgs", "usage::question"),
        ("--cut 0 -o new.sgs", "usage::arguments"),
        ("--cut 1 -o mine.sgs", "usage::output"),
        ("--cut 1 -o new.txt", "usage::output"),
        ("--cut 1 -o nowhere/new.sgs", "io::not_found"),
        ("--cut 1 -o other/new.sgs", "replay::cut"),
        ("--html mine.sgs", "usage::output"),
    ] {
        assert_eq!(folder.refusal(&format!("replay game.sgsr {rest}"), 2)["code"], code, "{rest}");
    }
    let files = walkdir::WalkDir::new(folder.0.path()).into_iter().flatten().filter(|entry| entry.path().is_file());
    assert_eq!((files.count(), text(&folder, "mine.sgs")), (3, ARENA.into()));
}

#[test]
fn a_game_that_an_error_stopped_is_cut_into_a_test_that_fails_until_it_is_mended() {
    let faulty = ARENA.replace("recover(target, 1)", "recover(target, 1 / (target.hp - target.hp))");
    let folder = Folder::with(&[("arena/pack.toml", MANIFEST), ("arena/arena.sgs", &faulty)]);
    assert_eq!(folder.run("sim arena --mode arena --bot random --games 9 --save-error game.sgsr").status, 1);
    let replay = folder.json("replay game.sgsr", 1);
    assert_eq!([&replay["status"], &replay["error"]["code"]], ["failed", "run::division_by_zero"]);
    assert_eq!(folder.run("replay game.sgsr --cut end -o arena/cut.sgs").status, 0);
    assert_eq!(folder.json("test arena", 1)["tests"][0]["failure"]["code"], "run::division_by_zero");
    folder.write("arena/arena.sgs", ARENA);
    assert_eq!(folder.json("test arena", 0)["passed"], 1);
}

/// A file whose game is that of one, and whose account is that of another: as if the rules had been corrected since.
fn with_account_of(game: &[u8], told: &[u8]) -> Vec<u8> {
    let parts = |file: &[u8]| postcard::from_bytes::<(u8, Vec<u8>, Vec<u8>)>(&file[16..]).unwrap();
    let ((_, game, _), (rules, _, account)) = (parts(game), parts(told));
    let body = postcard::to_stdvec(&(rules, game, account)).unwrap();
    [&told[..12], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

#[test]
fn a_game_that_can_no_longer_be_played_is_still_read() {
    let folder = with_game(&[]);
    folder.feed("serve", "{\"op\":\"load\",\"file\":\"game.sgsr\"}\n{\"op\":\"save\",\"file\":\"new.sgsr\"}\n");
    let diverging = forged(|fields| fields["answers"][30][1] = json!("no such answer"));
    let uncompilable = forged(|fields| fields["sources"][0]["files"][0][1] = json!("skill {"));
    for game in [diverging, uncompilable] {
        folder.write("old.sgsr", with_account_of(&game, &folder.read("new.sgsr")));
        for flags in ["", " --seat 2", " --lang zh"] {
            let mut expected = folder.json(&format!("replay game.sgsr{flags}"), 0);
            assert_eq!(std::mem::replace(&mut expected["playable"], json!(false)), true);
            assert_eq!(folder.json(&format!("replay old.sgsr{flags}"), 0), expected);
        }
        assert!(folder.run("replay old.sgsr").err.contains("cannot be resumed"));
        assert_eq!(folder.feed("play --resume old.sgsr", "").status, 2);
    }
}
