//! The server sends a client only what it said that it takes.

use serde_json::{Value, json};

use super::client::{Client, position_after};
use crate::Folder;

const FILE: &str = "untitled:a";
const SOURCE: &str = "kingdom 晋, 晋\nproc p() { let n = 1 }\nproc q(who: player) { drew(who, 1) }\n";

fn actions(client: &mut Client, only: Value) -> Value {
    let at = position_after(SOURCE, "dr");
    client.ask(
        "codeAction",
        FILE,
        json!({ "range": { "start": at, "end": at }, "context": { "diagnostics": [], "only": only } }),
    )
}

#[test]
fn a_client_that_claims_nothing_gets_the_plainest_forms() {
    let mut client = Folder::with(&[]).server_for(json!({}));
    client.open(FILE, SOURCE);
    let problems = client.diagnostics(FILE, Some(0));
    assert!(problems[0]["message"].as_str().unwrap().ends_with("untitled:a:1:9 the other one"), "{problems:?}");
    assert!(problems.iter().all(|problem| problem["relatedInformation"].is_null() && problem["tags"].is_null()));
    assert_eq!(client.ask("documentSymbol", FILE, json!({}))[0]["kind"], 14);
    assert_eq!(actions(&mut client, Value::Null), json!([]));
}

#[test]
fn a_client_with_no_code_actions_is_given_commands() {
    let mut client = Folder::with(&[]).server_for(json!({ "workspace": { "applyEdit": true } }));
    client.open(FILE, SOURCE);
    let command = actions(&mut client, Value::Null)[0].take();
    client
        .send_body(json!({ "id": 99, "method": "workspace/executeCommand", "params": command }).to_string().as_bytes());
    let request = client.wait_for(|message| message["method"] == "workspace/applyEdit");
    assert_eq!(request["params"]["edit"]["changes"][FILE][0]["newText"], "draw");
}

#[test]
fn a_client_gets_each_richer_form_that_it_claims() {
    let mut client = Folder::with(&[]).server_for(json!({
        "workspace": { "workspaceEdit": { "documentChanges": true }, "semanticTokens": { "refreshSupport": true } },
        "textDocument": {
            "publishDiagnostics": { "relatedInformation": true, "tagSupport": { "valueSet": [1] } },
            "codeAction": { "codeActionLiteralSupport": {}, "isPreferredSupport": true },
            "documentSymbol": { "symbolKind": { "valueSet": [22] } },
            "hover": { "contentFormat": ["plaintext", "markdown"] },
        },
    }));
    client.open(FILE, SOURCE);
    let problems = client.diagnostics(FILE, Some(0));
    assert_eq!(
        (&problems[0]["relatedInformation"][0]["message"], &problems[1]["tags"]),
        (&json!("the other one"), &json!([1]))
    );
    client.wait_for(|message| message["method"] == "workspace/semanticTokens/refresh");
    assert_eq!(client.ask("documentSymbol", FILE, json!({}))[0]["kind"], 22);
    assert_eq!(
        client.ask("hover", FILE, json!({ "position": position_after(SOURCE, "proc q") }))["contents"]["kind"],
        "plaintext"
    );
    let action = actions(&mut client, json!(["refactor", "quickfix"]))[0].take();
    assert_eq!(action["edit"]["documentChanges"][0]["textDocument"], json!({ "uri": FILE, "version": 0 }));
    assert_eq!(action["isPreferred"], true);
    assert_eq!(actions(&mut client, json!(["source", "quickfix.other"])), json!([]));
}
