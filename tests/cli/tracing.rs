//! `sgs trace --html` in a real browser, and the log of one seat.

mod secrets;

use std::process::Command;

use serde_json::{Value, json};

use crate::{Folder, SKILL};

const HOSTILE: &str = r#"general 刺头 { kingdom 魏  hp 4  male  skills 还手 }

skill 还手 {
    text "</script><img src=x onerror=alert(1)>"
    may after damaged(self) if source exists {
        // </script><script>document.title = 'run'</script><!--
        damage(self, source, 2)
    }
}

test "</title><b>x</b> & {{ title }}" {
    seat 甲 { hand 杀 }
    seat 乙: 刺头
    甲 uses 杀 on 乙
    乙 invokes 还手
    expect 甲.hp == 2
}
"#;

/// Opens a page, does each action to it, and gives what it showed at first and after each.
fn browse(folder: &Folder, page: &str, actions: Value) -> Vec<Value> {
    let page = String::from_utf8(folder.read(page)).unwrap();
    let driver = include_str!("tracing/driver.js");
    let scripts = format!("<script id=actions type=text/json>{actions}</script><script type=module>{driver}</script>");
    folder.write("driven.html", page + &scripts);
    let root = folder.0.path();
    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    browser.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&root.metadata().unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", root.join("profile").display())).arg(root.join("driven.html"));
    let output = browser.output().expect("this test needs `chromium` on PATH, or its path in CHROMIUM");
    let dom = String::from_utf8(output.stdout).unwrap();
    let readings = dom.split_once("<body>READINGS").and_then(|(_, rest)| rest.split_once("</body>"));
    serde_json::from_str(readings.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr))).0).unwrap()
}

#[test]
fn the_page_steps_through_a_resolution_and_keeps_text_as_text() {
    let folder = Folder::with(&[("a.sgs", HOSTILE)]);
    let output = folder.run("trace a.sgs --test title --html a.html");
    assert_eq!((output.status, output.out.as_str(), output.err.as_str()), (0, "", "wrote a.html\n"));
    let actions = json!([
        ["click", "#trace li:last-child"],
        ["click", "#forward"],
        ["key", "ArrowLeft"],
        ["click", "#stack .targeting"],
        ["key", "ArrowUp"],
        ["click", "#last"],
        ["slide", "0"],
        ["key", "ArrowDown"],
    ]);
    let [first, hit, after, back, clicked, invoked, last, rewound, used] = &browse(&folder, "a.html", actions)[..]
    else {
        panic!("a reading is missing")
    };
    assert_eq!(first["title"], json!(vec!["</title><b>x</b> & {{ title }}"; 2]));
    assert_eq!((&first["running"], &first["hands"]), (&json!(["    甲 uses 杀 on 乙"]), &json!(["♠7杀", ""])));
    assert_eq!((&used["line"], &used["processing"]), (&json!(["甲 uses 杀[♠7] on 乙"]), &json!(["♠7杀"])));

    assert_eq!((&hit["line"], &hit["hp"]), (&json!(["甲 takes 2 damage from 乙 (4 -> 2)"]), &json!(["2/4", "3/4"])));
    assert_eq!((&hit["running"], &hit["path"]), (&json!(["        damage(self, source, 2)"]), &json!(["a.sgs:7"])));
    let stack = [
        "甲's turn",
        "play phase",
        "甲 uses 杀 on 乙",
        "the effect of 杀 on 乙",
        "1 damage to 乙 from 甲",
        "after damaged",
        "乙's 还手",
        "2 damage to 甲 from 乙",
    ];
    assert_eq!(
        (&hit["stack"], &after["stack"], &after["finished"]),
        (&json!(stack), &json!(stack[..3]), &json!(stack[3..]))
    );
    assert_eq!((back, rewound), (hit, first));
    assert!(clicked["path"][0].as_str().unwrap().starts_with("standard/basic.sgs:"), "{clicked}");
    assert_eq!((&invoked["line"], &invoked["hp"]), (&json!(["乙 invokes 还手"]), &json!(["4/4", "3/4"])));
    assert_eq!((&last["stack"], &last["processing"]), (&json!(stack[..2]), &json!([])));

    assert_eq!(hit["source"][3], "        // </script><script>document.title = 'run'</script><!--");
    assert_eq!((&hit["tips"], &hit["injected"]), (&json!(["</script><img src=x onerror=alert(1)>"]), &json!([])));
}

#[test]
fn a_whole_game_makes_a_small_page_that_is_the_same_from_either_end() {
    let folder = Folder::with(&[]);
    let requests = r#"{"op":"new","seed":3,"packs":["all"],"seats":[],"bots":["random"]}
        {"op":"save","file":"a.sgsr"}"#;
    assert_eq!(folder.feed("serve", requests).status, 0);
    assert_eq!(folder.run("replay a.sgsr --html a.html --lang zh").status, 0);
    let actions = json!([["slide", "300"], ["key", "End"], ["slide", "300"], ["key", "PageDown"], ["key", "Home"]]);
    let [first, early, last, again, turn, rewound] = &browse(&folder, "a.html", actions)[..] else {
        panic!("a reading is missing")
    };
    assert_eq!((again, rewound), (early, first));
    assert!(turn["line"][0].as_str().unwrap().ends_with("的回合"), "{turn}");
    assert_eq!(first["headings"][0], "结算过程");

    let project = sgs_project::Project::shipped(Default::default());
    let (program, saved) = (project.program().unwrap(), folder.read("a.sgsr"));
    let record = sgs_runtime::replay::Saved::from_bytes(&saved).unwrap().restore(program).ok().unwrap();
    let players = record.resume(program, None).unwrap().view(Default::default()).players;
    let hp = players.iter().filter(|player| player.alive).map(|player| format!("{}/{}", player.hp, player.max_hp));
    assert_eq!(last["hp"], hp.collect::<Value>());

    let steps: usize = last["counter"][0].as_str().unwrap().split(' ').next().unwrap().parse().unwrap();
    let size = folder.read("a.html").len();
    assert!(steps > 500 && size < 60_000 + 150 * steps, "{size} bytes for {steps} steps");
}

#[test]
fn a_page_in_chinese_names_its_timings_in_chinese() {
    let folder = Folder::with(&[("a.sgs", HOSTILE)]);
    assert_eq!(folder.run("trace a.sgs --test title --html a.html --lang zh").status, 0);
    let readings = browse(&folder, "a.html", json!([["click", "#trace li:last-child"]]));
    assert_eq!(readings[1]["stack"][5], "受到伤害后");
}

#[test]
fn a_page_shows_why_its_test_failed_and_never_replaces_source() {
    let folder = Folder::with(&[("a.sgs", &SKILL.replace(">= 2", "< 2"))]);
    assert_eq!(folder.run("trace a.sgs --test 夜读 --html a.html").status, 1);
    let page = String::from_utf8(folder.read("a.html")).unwrap();
    assert!(page.contains("id=\"failure\"") && page.contains("<code>a.sgs:13</code>"));
    assert_eq!(folder.refusal("trace a.sgs --test 夜读 --html a.sgs", 2)["code"], "usage::output");
    assert_eq!(folder.refusal("trace a.sgs --test 夜读 --seat 丙", 2)["code"], "usage::unknown_name");
    assert_eq!(folder.run("trace a.sgs --test 夜读 --seat 乙").out.lines().nth(2), Some("  甲 draws 2 cards"));
}
