//! What the build script refuses.

#![allow(dead_code)]

#[path = "../build/check.rs"]
mod check;
#[path = "../src/pattern.rs"]
mod pattern;
#[path = "../build/scan.rs"]
mod scan;

const WHOLE: &str = r#"
@zh(休息事件)
record nap {
    /// Who naps.
    @note("谁小憩。")
    @zh(小憩者)
    napper: player
}

/// Someone has napped.
@note("有角色小憩了。")
@zh(小憩后)
@noun(进行小憩)
@text("当{napper}小憩后", "after {napper} nap(s)")
timing after napping(nap.napper) changes prevent

/// Dozes.
@note("打盹。")
@zh(打盹, hours: 时长)
@text("{napper}打盹{hours}次", "{napper} doze {hours} times")
@worth(napper, 0.5 * hours)
builtin proc doze(napper: player, hours: int)
"#;

fn mistakes(source: &str) -> Vec<String> {
    let mut table = scan::Table::default();
    table.read("a.sgs", source);
    check::mistakes(&table)
}

#[test]
fn each_gap_names_its_word_and_its_attribute() {
    assert_eq!(mistakes(WHOLE), [""; 0]);
    for (right, wrong, mistake) in [
        ("/// Dozes.\n", "", "a.sgs:21: `doze` has no `///` comment"),
        ("@note(\"打盹。\")\n", "", "`doze` has no @note"),
        ("@zh(打盹, ", "@zh(", "`doze` has no @zh,"),
        (", hours: 时长", "", "`doze` has no @zh for its parameter: add `hours: …`"),
        ("@worth(napper, 0.5 * hours)\n", "", "`doze` has no @worth"),
        ("@worth(napper,", "@worth(hours,", "`doze` has a wrong @worth"),
        ("@worth(", "@wroth(", "`doze` cannot have @wroth"),
        (", \"{napper} doze {hours} times\"", "", "`doze` has no @text with English"),
        ("打盹{hours}次", "打盹{days}次", "Unknown(\"days\")"),
        ("打盹{hours}次", "打盹", "Omitted(\"hours\")"),
        ("@text(\"当{napper}小憩后\", \"after {napper} nap(s)\")\n", "", "`after napping` has no @text"),
        ("@noun(进行小憩)\n", "", "`after napping` has no @noun"),
        ("(nap.napper)", "(nap.sleeper)", "names no field with `sleeper`"),
        ("    @note(\"谁小憩。\")\n", "", "`napper` has no @note"),
        ("hours: 时长", "hours: 时长, napper: 睡者", "`napper` already has its spelling"),
    ] {
        let found = mistakes(&WHOLE.replacen(right, wrong, 1));
        assert!(found.iter().any(|found| found.contains(mistake)), "{mistake}: {found:?}");
    }
}

#[test]
fn a_waiver_needs_its_reason() {
    let with = |waiver| mistakes(&WHOLE.replace("@worth(napper, 0.5 * hours)", waiver));
    assert_eq!(with("@waive(worth, \"Only a mode calls it.\")"), [""; 0]);
    assert_eq!(with("@waive(worth)"), ["a.sgs:22: `doze` gives @waive 1 values"]);
}
