//! Games that the first release saved, each of which meets one ruling that has since been corrected.

use sgs_compiler::{Options, compile};
use sgs_runtime::Rules;
use sgs_runtime::replay::Saved;
use sgs_runtime::trace::Trace;

use crate::files_under;

#[test]
fn each_plays_to_its_end_by_the_old_rules_and_not_by_the_new() {
    let games = files_under("tests/stored/1/rules", "sgsr");
    assert!(games.len() >= 12);
    for path in games {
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
