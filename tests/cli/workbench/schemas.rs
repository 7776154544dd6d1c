//! `schema`, against what the commands really print.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{Folder, SKILL};

/// A schema, the command that it describes, and its exit status. They run in order, in one folder.
const OUTPUTS: &[(&str, &str, i32)] = &[
    ("new", "new fresh", 0),
    ("check", "check wrong.sgs", 1),
    ("diagnostics", "test nowhere.sgs", 2),
    ("build", "build a.sgs -o a.sgsb", 0),
    ("disasm", "disasm a.sgsb", 0),
    ("test", "test a.sgs --coverage", 1),
    ("test", "test a.sgs --mutate --filter 夜读", 0),
    ("sim", "sim a.sgs --general 文士 --against a.sgs --players 3 --games 4 --coverage", 0),
    ("sim-shard", "sim --games 2 --shard 1/1 -o shard.json", 0),
    ("merge", "merge shard.json", 0),
    ("list-generals", "list generals", 0),
    ("list-skills", "list skills", 0),
    ("list-cards", "list cards", 0),
    ("list-deck", "list deck", 0),
    ("list-modes", "list modes", 0),
    ("text-lint", "text lint wrong.txt", 0),
    ("draft", "draft wrong.txt", 0),
    ("text-gen", "text gen a.sgs", 0),
    ("show", "show 曹操", 0),
    ("show-interactions", "show 轻骑 rule.sgs --interactions", 0),
    ("diff", "diff rule.sgs a.sgs", 0),
    ("render", "render a.sgs -o cards --no-png", 0),
    ("trace-why", "trace a.sgs --test 夜读 --why 夜读", 0),
    ("trace", "trace a.sgs --test 失败", 1),
    ("fmt", "fmt . --check", 1),
    ("fuzz", "fuzz greedy.sgs --games 1", 1),
    ("replay", "replay game.sgsr", 0),
    ("replay-cut", "replay game.sgsr --cut 9 -o cut.sgs", 0),
    ("explain", "explain run", 0),
    ("completions", "completions fish", 0),
    ("schema", "schema", 0),
];

pub fn validate(folder: &Folder, name: &str, document: &Value) -> Result<(), String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:schema", folder.json(&format!("schema {name}"), 0)).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    schemas.validate(document, index).map_err(|error| format!("{name}: {error:#}"))
}

#[test]
fn each_output_fits_its_schema() {
    let failing = "skill 闲置 { action { draw(self, 1) } }\ntest \"失败\" { seat 甲; expect 甲.hp == 1 }\n";
    let folder = Folder::with(&[
        ("a.sgs", &format!("{SKILL}{failing}")),
        ("wrong.sgs", "skill {"),
        ("rule.sgs", "skill 轻骑 { modify attack_range(self) += 1 }\n"),
        ("wrong.txt", "夜读：每当你翻面后，你可以摸一张牌。"),
    ]);
    folder.write("greedy.sgs", "skill 贪得 { action { draw(self, 1) } }\n");
    folder.write("game.sgsr", include_bytes!("../../stored/1/game.sgsr"));
    for &(name, line, status) in OUTPUTS {
        let mut output = folder.json(line, status);
        validate(&folder, name, &output).unwrap();
        // A schema that takes anything would pass that too.
        let first = if output.is_array() { &mut output[0] } else { &mut output };
        match first.as_object_mut() {
            Some(fields) => fields.values_mut().for_each(|value| *value = json!([[1.5]])),
            None => *first = json!(1.5),
        }
        assert!(validate(&folder, name, &output).is_err(), "{name}");
    }
    let tried_elsewhere = ["manifest", "serve-request", "serve-reply", "studio", "host", "host-request", "host-reply"];
    let tried: BTreeSet<&str> = OUTPUTS.iter().map(|(name, ..)| *name).chain(tried_elsewhere).collect();
    assert_eq!(folder.run("schema").out.lines().collect::<BTreeSet<_>>(), tried);
}

#[test]
fn the_schema_of_the_manifest_takes_the_shipped_ones_and_refuses_what_sgs_does() {
    let folder = Folder::with(&[]);
    let fits = |text: &str| validate(&folder, "manifest", &toml::from_str(text).unwrap());
    for pack in sgs_project::packs::shipped(false) {
        fits(&pack.manifest.unwrap().text).unwrap();
    }
    fits("name = 'a'\ndependencies.b.path = '../b'\n[text]\ndialect = 'older'\nallow = ['W5']").unwrap();
    for wrong in ["version = '1'", "name = 'a'\nauthors = 'b'", "name = 'a'\nlanguage = 'cn'"] {
        assert!(fits(wrong).is_err(), "{wrong}");
    }
}
