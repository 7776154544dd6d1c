//! Games that the first release saved, each of which meets one ruling that has since been corrected.

use sgs_compiler::{Options, compile};
use sgs_runtime::Rules;
use sgs_runtime::replay::Saved;
use sgs_runtime::trace::Trace;

use crate::{files_under, root};

#[test]
fn each_plays_to_its_end_by_the_old_rules_and_not_by_the_new() {
    for path in files_under("tests/stored/1/rules", "sgsr") {
        let saved = Saved::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
        let program = compile(&saved.sources(), Options::default()).program.unwrap();
        let mut replay = saved.restore(&program).unwrap_or_else(|error| panic!("{path:?}: {error:?}"));
        let traced = || Some(Trace::by_general(Default::default()));
        let then = replay.resume(&program, traced()).unwrap();
        assert!(then.question().is_none(), "{path:?}");

        replay.setup.rules = Rules::Current;
        let now = replay.resume(&program, traced());
        assert!(now.is_none_or(|now| now.trace_text() != then.trace_text()), "{path:?} does not need its rule");
    }
}

#[test]
fn each_old_rule_has_a_game() {
    let source = std::fs::read_to_string(root().join("runtime/src/game/old_rules.rs")).unwrap();
    let variants = source.lines().filter_map(|line| line.strip_prefix("    ")?.strip_suffix(','));
    let mut rules: Vec<String> = variants.filter(|name| !name.contains(' ')).map(str::to_lowercase).collect();
    let name = |path: std::path::PathBuf| path.file_stem().unwrap().to_string_lossy().replace('_', "");
    let mut games: Vec<String> = files_under("tests/stored/1/rules", "sgsr").into_iter().map(name).collect();
    rules.sort();
    games.sort();
    assert!(!rules.is_empty());
    assert_eq!(rules, games);
}
