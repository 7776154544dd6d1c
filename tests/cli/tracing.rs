//! `sgs trace --html`, and the log of one seat. `web/tests/trace.spec.ts` drives the page in a browser.

mod secrets;

use serde_json::Value;

use crate::{Folder, SKILL};

#[test]
fn a_page_shows_why_its_test_failed_and_never_replaces_source() {
    let folder = Folder::with(&[("a.sgs", &SKILL.replace(">= 2", "< 2"))]);
    assert_eq!(folder.run("trace a.sgs --test 夜读 --html a.html").status, 1);
    let page = String::from_utf8(folder.read("a.html")).unwrap();
    let data = page.split_once(r#"type="application/json">"#).and_then(|(_, rest)| rest.split_once("</script>"));
    let failure = &serde_json::from_str::<Value>(data.unwrap().0).unwrap()["failure"];
    assert_eq!((failure["file"].as_str(), failure["line"].as_u64()), (Some("a.sgs"), Some(13)));
    assert_eq!(folder.refusal("trace a.sgs --test 夜读 --html a.sgs", 2)["code"], "usage::output");
    assert_eq!(folder.refusal("trace a.sgs --test 夜读 --seat 丙", 2)["code"], "usage::unknown_name");
    assert_eq!(folder.run("trace a.sgs --test 夜读 --seat 乙").out.lines().nth(2), Some("  甲 draws 2 cards"));
}
