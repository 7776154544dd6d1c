//! What `sgs host` prints. `crates/host/tests` has the host itself, and `web/tests/host.spec.ts` its page.

use super::schemas::validate;
use crate::Folder;

/// What it has printed by the line that ends with `last`.
fn announced(folder: &Folder, flags: &str, last: &str) -> String {
    let script = format!("exec 3< <(exec sgs host --page page --port 0 {flags}); sed '/{last}$/q' <&3; kill $!");
    folder.bash(&script).out
}

#[test]
fn it_prints_a_link_and_a_qr_code_and_says_how_to_reach_a_network() {
    let folder = Folder::with(&[("page/host.html", "")]);
    let said = announced(&folder, "--store one", "to stop.");
    for part in ["\n  http://127.0.0.1:", "▄▄▄▄▄", "`--listen 0.0.0.0`"] {
        assert!(said.contains(part), "{said}");
    }
    let printed = announced(&folder, "--store two --url https://table.test/sgs --format json", "^}");
    let printed: serde_json::Value = serde_json::from_str(&printed).unwrap();
    validate(&folder, "host", &printed).unwrap();
    assert_eq!((&printed["links"][0], &printed["local"]), (&"https://table.test/sgs/".into(), &false.into()));
    assert!(folder.run("host --page page --url table.test").err.starts_with("host::listen"));
}
