//! Each request, put to `sgs_ide`, and its answer in a form that the client takes.

use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use serde_json::{Value, from_value, json};
use sgs_diagnostic::{Text, Unit, text};
use sgs_ide::{Description, Fix, Symbol};
use sgs_project::files::has_extension;
use sgs_project::folders::is_manifest;

use super::client::APPLY_EDIT;
use super::editor::Editor;
use super::markup::{self, kinds_of};
use super::places::Places;
use super::transport::Refusal;

type Answer = Result<Value, Refusal>;

pub fn answer(editor: &mut Editor, method: &str, params: Value) -> Answer {
    let at_cursor: fn(&mut Editor, &str, usize, &Value) -> Answer = match method {
        "textDocument/completion" => |editor, path, offset, _| Ok(completion(editor, path, offset)),
        "textDocument/signatureHelp" => |editor, path, offset, _| Ok(json!(signature(editor, path, offset))),
        "textDocument/hover" => |editor, path, offset, _| Ok(json!(hover(editor, path, offset))),
        "textDocument/definition" => |editor, path, offset, _| Ok(json!(definition(editor, path, offset))),
        "textDocument/documentHighlight" => |editor, path, offset, _| Ok(highlights(editor, path, offset)),
        "textDocument/references" => references,
        "textDocument/prepareRename" => |editor, path, offset, _| prepare_rename(editor, path, offset),
        "textDocument/rename" => rename,
        "textDocument/documentSymbol" => return document(editor, &params).map(|path| outline(editor, &path)),
        "textDocument/formatting" => return Ok(json!(formatting(editor, &document(editor, &params)?))),
        "textDocument/semanticTokens/full" => return document(editor, &params).map(|path| colours(editor, &path)),
        "textDocument/codeAction" => return document(editor, &params).and_then(|path| fixes(editor, &path, &params)),
        "workspace/symbol" => {
            let symbols = editor.session.search(&from_value::<lsp::WorkspaceSymbolParams>(params)?.query);
            return Ok(flat(editor, &symbols, "/workspace/symbol/symbolKind/valueSet"));
        }
        "workspace/executeCommand" if params["command"] == APPLY_EDIT => {
            let edit: lsp::WorkspaceEdit = from_value(params["arguments"][0].clone())?;
            editor.ask("workspace/applyEdit", json!({ "edit": edit }));
            return Ok(Value::Null);
        }
        _ => {
            return Err(Refusal(
                ErrorCode::MethodNotFound,
                text!("there is no method `{method}`", "没有 `{method}` 这个方法"),
            ));
        }
    };
    let path = document(editor, &params)?;
    let offset = Places::new(editor).offset(&path, from_value(params["position"].clone())?);
    at_cursor(editor, &path, offset, &params)
}

fn document(editor: &Editor, params: &Value) -> Result<String, Refusal> {
    let uri = from_value::<lsp::TextDocumentIdentifier>(params["textDocument"].clone())?.uri;
    let path = Some(Editor::path_of(&uri)).filter(|path| editor.session.workspace.text(path).is_some());
    let why =
        || Refusal(ErrorCode::InvalidParams, text!("{uri} is not an open source file", "{uri} 不是已打开的源文件"));
    path.filter(|path| !is_manifest(path.as_ref()) && !has_extension(path.as_ref(), "snap")).ok_or_else(why)
}

fn content(description: &Description, is_markdown: bool) -> lsp::MarkupContent {
    match is_markdown {
        true => lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: markup::markdown(description) },
        false => lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: markup::plain(description) },
    }
}

fn completion(editor: &mut Editor, path: &str, offset: usize) -> Value {
    let completions = editor.session.workspace.complete(path, offset, editor.client.lang);
    let (range, client) = (Places::new(editor).range(path, &completions.typed), &editor.client);
    let is_markdown = client.prefers_markdown("/textDocument/completion/completionItem/documentationFormat");
    let item = |(index, item): (usize, sgs_ide::Completion)| {
        let Description { code, paragraphs } = item.description;
        let notes = content(&Description { code: String::new(), paragraphs }, is_markdown == Some(true));
        let kinds = "/textDocument/completion/completionItemKind/valueSet";
        lsp::CompletionItem {
            label: item.text.trim_end().to_string(),
            kind: Some(client.kind(kinds, kinds_of(item.category).1, lsp::CompletionItemKind::Value)),
            detail: Some(code.split_whitespace().collect::<Vec<_>>().join(" ")),
            documentation: Some(notes).filter(|notes| !notes.value.is_empty()).map(|notes| match is_markdown {
                Some(_) => lsp::Documentation::MarkupContent(notes),
                None => lsp::Documentation::String(notes.value),
            }),
            sort_text: Some(format!("{index:03}")),
            filter_text: Some(item.key),
            text_edit: Some(lsp::CompletionItemTextEdit::TextEdit(lsp::TextEdit { range, new_text: item.text })),
            ..Default::default()
        }
    };
    // Only the server can match pinyin, so it must be asked again as the word grows.
    json!({ "isIncomplete": true, "items": completions.items.into_iter().enumerate().map(item).collect::<Vec<_>>() })
}

fn signature(editor: &mut Editor, path: &str, offset: usize) -> Option<Value> {
    let call = editor.session.workspace.call_at(path, offset, editor.client.lang)?;
    let Description { code, paragraphs } = call.description;
    let takes_offsets =
        editor.client.can("/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport");
    let parameter = |range: std::ops::Range<usize>| match takes_offsets {
        true => json!({ "label": ([range.start, range.end].map(|at| Unit::Utf16.measure(&code[..at]))) }),
        false => json!({ "label": code[range] }),
    };
    let parameters: Vec<Value> = call.parameters.into_iter().map(parameter).collect();
    let signature =
        json!({ "label": code.replace('\n', " "), "documentation": paragraphs.join("\n"), "parameters": parameters });
    Some(json!({ "signatures": [signature], "activeSignature": 0, "activeParameter": call.active }))
}

fn hover(editor: &mut Editor, path: &str, offset: usize) -> Option<lsp::Hover> {
    let (range, description) = editor.session.workspace.hover(path, offset, editor.client.lang)?;
    let is_markdown = editor.client.prefers_markdown("/textDocument/hover/contentFormat") == Some(true);
    let contents = lsp::Contents::MarkupContent(content(&description, is_markdown));
    Some(lsp::Hover { contents, range: Some(Places::new(editor).range(path, &range)) })
}

fn definition(editor: &mut Editor, path: &str, offset: usize) -> Option<lsp::Location> {
    let place = editor.session.workspace.definition(path, offset)?;
    Places::new(editor).location(&place)
}

fn highlights(editor: &mut Editor, path: &str, offset: usize) -> Value {
    let (ranges, mut places) = (editor.session.workspace.highlights(path, offset), Places::new(editor));
    ranges.iter().map(|range| json!({ "range": places.range(path, range) })).collect()
}

fn references(editor: &mut Editor, path: &str, offset: usize, params: &Value) -> Answer {
    let found = editor.session.references(path, offset);
    let left_out =
        editor.session.workspace.definition(path, offset).filter(|_| params["context"]["includeDeclaration"] == false);
    let (mut places, wanted) = (Places::new(editor), found.iter().filter(|place| left_out.as_ref() != Some(place)));
    Ok(json!(wanted.filter_map(|place| places.location(place)).collect::<Vec<_>>()))
}

fn prepare_rename(editor: &mut Editor, path: &str, offset: usize) -> Answer {
    let place = editor.session.renamable(path, offset).map_err(failed)?;
    Ok(json!(Places::new(editor).range(path, &place.range)))
}

fn rename(editor: &mut Editor, path: &str, offset: usize, params: &Value) -> Answer {
    let new: String = from_value(params["newName"].clone())?;
    let edits = editor.session.rename(path, offset, &new).map_err(failed)?;
    Ok(Places::new(editor).workspace_edit(&edits))
}

fn failed(why: Text) -> Refusal {
    Refusal(ErrorCode::RequestFailed, why)
}

const DOCUMENT_KINDS: &str = "/textDocument/documentSymbol/symbolKind/valueSet";

fn outline(editor: &mut Editor, path: &str) -> Value {
    fn nested(editor: &Editor, places: &mut Places, symbol: &Symbol) -> Value {
        let children: Vec<Value> = symbol.children.iter().map(|child| nested(editor, places, child)).collect();
        json!({
            "name": symbol.name,
            "kind": editor.client.kind(DOCUMENT_KINDS, kinds_of(symbol.category).2, lsp::SymbolKind::Constant),
            "range": places.range(&symbol.place.path, &symbol.whole),
            "selectionRange": places.range(&symbol.place.path, &symbol.place.range),
            "children": children,
        })
    }
    let symbols = editor.session.workspace.outline(path);
    if !editor.client.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
        return flat(editor, &symbols, DOCUMENT_KINDS);
    }
    let mut places = Places::new(editor);
    symbols.iter().map(|symbol| nested(editor, &mut places, symbol)).collect()
}

fn flat(editor: &Editor, symbols: &[Symbol], kinds: &str) -> Value {
    let mut places = Places::new(editor);
    let flat = |symbol: &Symbol| {
        let kind = editor.client.kind(kinds, kinds_of(symbol.category).2, lsp::SymbolKind::Constant);
        Some(json!({ "name": symbol.name, "kind": kind, "location": places.location(&symbol.place)? }))
    };
    symbols.iter().filter_map(flat).collect()
}

fn formatting(editor: &Editor, path: &str) -> Option<Vec<lsp::TextEdit>> {
    let mut places = Places::new(editor);
    Some(editor.session.workspace.formatting(path)?.iter().map(|edit| places.text_edit(edit)).collect())
}

/// Each token is placed from the one before it, so only the text between them is measured.
fn colours(editor: &mut Editor, path: &str) -> Value {
    let colours = editor.session.workspace.colours(path);
    let (text, unit, mut previous) =
        (editor.session.workspace.text(path).unwrap_or_default(), editor.client.unit().1, 0);
    let token = |colour: &sgs_ide::Colour| {
        let mut lines = text[std::mem::replace(&mut previous, colour.range.start)..colour.range.start].rsplit('\n');
        let delta_start = unit.measure(lines.next().unwrap_or_default());
        let token_type = markup::TOKEN_TYPES.iter().position(|name| *name == kinds_of(colour.category).0);
        lsp::SemanticToken {
            delta_line: lines.count() as u32,
            delta_start,
            length: unit.measure(&text[colour.range.clone()]),
            token_type: token_type.unwrap_or(0) as u32,
            token_modifiers_bitset: u32::from(colour.is_definition) | u32::from(colour.is_built_in) << 1,
        }
    };
    json!(lsp::SemanticTokens { result_id: None, data: colours.iter().map(token).collect() })
}

fn fixes(editor: &mut Editor, path: &str, params: &Value) -> Answer {
    let lsp::Range { start, end } = from_value(params["range"].clone())?;
    // The empty kind is the parent of every other.
    let is_wanted = params["context"]["only"]
        .as_array()
        .is_none_or(|kinds| kinds.iter().any(|kind| kind == "quickfix" || kind == ""));
    let takes_actions = editor.client.takes_code_actions();
    if !is_wanted || !takes_actions && !editor.client.can("/workspace/applyEdit") {
        return Ok(json!([]));
    }
    let mut places = Places::new(editor);
    let [start, end] = [start, end].map(|position| places.offset(path, position));
    let fixes = editor.session.workspace.fixes(path, start.min(end)..start.max(end));
    let (mut places, client) = (Places::new(editor), &editor.client);
    let action = |fix: Fix| {
        let (title, edit) = (fix.title.get(client.lang), places.workspace_edit(&[fix.edit]));
        if !takes_actions {
            return json!({ "title": title, "command": APPLY_EDIT, "arguments": [edit] });
        }
        let mut action = json!({ "title": title, "kind": "quickfix", "edit": edit });
        if let Some(problem) = &fix.problem {
            action["diagnostics"] = json!([places.diagnostic(problem)]);
        }
        if client.can("/textDocument/codeAction/isPreferredSupport") {
            action["isPreferred"] = fix.is_preferred.into();
        }
        action
    };
    Ok(fixes.into_iter().map(action).collect())
}
