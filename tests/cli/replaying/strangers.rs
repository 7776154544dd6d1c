//! A saved game or a test from a stranger reaches no file that the user did not name.

use serde_json::json;

use super::{ARENA, MANIFEST, forged, text};
use crate::Folder;

const SECRET: &str = "general 秘密 { kingdom 魏  hp 4  male }\n";
const PRYING: &str = "test \"t\" { seat 甲: 秘密; expect 甲.hp == 4 }\n";

#[test]
fn only_the_command_line_says_what_a_test_is_about() {
    let prying = format!("// tests: ../secret.sgs\n// To run it: sgs test a.sgs --with ../secret.sgs\n{PRYING}");
    let folder = Folder::with(&[("secret.sgs", SECRET), ("theirs/a.sgs", &prying), ("secret.sgs.tests/a.sgs", PRYING)]);
    assert_eq!(folder.refusal("test theirs/a.sgs", 1)["code"], "name::unknown");
    for line in ["test theirs/a.sgs --with secret.sgs", "test secret.sgs.tests/a.sgs", "test secret.sgs.tests"] {
        assert_eq!(folder.json(line, 0)["passed"], 1, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_folder_of_tests_does_not_follow_a_link_to_its_file() {
    let folder = Folder::with(&[("secret.sgs", SECRET), ("theirs/x.sgs.tests/a.sgs", PRYING)]);
    std::os::unix::fs::symlink("../secret.sgs", folder.0.path().join("theirs/x.sgs")).unwrap();
    assert_eq!(folder.refusal("test theirs/x.sgs.tests", 1)["code"], "name::unknown");
}

#[test]
fn a_path_inside_a_saved_game_is_never_written_to() {
    let own = "test \"mine\" { seat 甲; expect 甲.hp == 4 }\n";
    let folder = Folder::with(&[("work/a.sgs", own), ("kept.snap", "the author's own")]);
    let absolute = folder.0.path().join("kept.sgs");
    // The second test shares its line with a definition.
    let theirs = "test \"one\" { seat 甲; expect 甲.hp == 4 }\nmark 记 test \"two\" { seat 甲; expect 甲.hp == 4 }\n";
    for path in ["../kept.sgs", absolute.to_str().unwrap()] {
        let lone = json!({ "manifest": null, "files": [[path, theirs]] });
        folder.write("work/game.sgsr", forged(|fields| fields["sources"].as_array_mut().unwrap().push(lone)));
        let output = folder.run_in("work", "C", "test a.sgs --with game.sgsr --accept");
        assert_eq!(text(&folder, "kept.snap"), "the author's own", "{}{}", output.out, output.err);
        assert!(text(&folder, "work/a.snap").contains("mine"), "{}{}", output.out, output.err);
    }
}

#[test]
fn a_path_inside_a_saved_game_is_never_read() {
    let folder = Folder::with(&[("arena/pack.toml", MANIFEST), ("arena/arena.sgs", ARENA)]);
    let manifest = folder.0.path().join("arena/pack.toml");
    folder.write("game.sgsr", forged(|fields| fields["sources"][0]["manifest"][0] = json!(manifest)));
    assert_eq!(folder.json("replay game.sgsr --cut 3 -o a.sgs", 0)["command"], "sgs test a.sgs --with game.sgsr");

    // A dependency by path is looked for only among the packs in the file.
    let needy = json!({ "manifest": ["pack.toml", "name = 'needy'\ndependencies.arena.path = 'arena'"], "files": [] });
    folder.write("needy.sgsr", forged(|fields| fields["sources"] = json!([needy])));
    assert_eq!(folder.refusal("replay needy.sgsr", 2)["code"], "replay::sources");
}

#[test]
fn text_in_a_saved_game_cannot_command_the_terminal() {
    let folder = Folder::with(&[]);
    folder.write("game.sgsr", forged(|fields| fields["answers"][3][1] = json!("\x1b[2Jpass")));
    let output = folder.run("replay game.sgsr");
    assert!(output.status == 1 && output.err.contains("[2Jpass") && !output.err.contains('\x1b'), "{}", output.err);
}
