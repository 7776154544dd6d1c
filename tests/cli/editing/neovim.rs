//! A real editor, set up with the very lines that the manual gives, and driven by its keys and commands.

use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;

use super::manifest;
use crate::Folder;

const SOURCE: &str = "武将 𠮷士 { 势力 蜀  体力 3  男性  技能 夜读 }

技能 夜读 {
描述 \"当你受到伤害后，你可以摸两张牌。\"
受到伤害后(自己) 可以 { 摸排(自己, 2) }
}
";

/// Each command, and the Lua condition that it must bring about.
const STEPS: [(&str, &str); 10] = [
    ("edit 将.sgs", "#vim.diagnostic.get(0) == 1 and vim.diagnostic.get(0)[1].col == #'受到伤害后(自己) 可以 { '"),
    (
        "call search('摸排') | lua vim.ui.select = function(items, _, choose) choose(items[1]) end vim.lsp.buf.code_action()",
        "vim.fn.getline(5):find('摸牌') and #vim.diagnostic.get(0) == 0",
    ),
    ("5s/2/3/", "#vim.diagnostic.get(0) == 1 and vim.diagnostic.get(0)[1].code:find('text::mismatch')"),
    ("5s/3/2/", "#vim.diagnostic.get(0) == 0"),
    ("call cursor(1, 1) | call search('夜读') | lua vim.lsp.buf.definition()", "vim.fn.line('.') == 3"),
    (
        "lua vim.lsp.buf.hover()",
        "table.concat(vim.fn.getbufline(vim.fn.winbufnr(2), 1, '$')):find('From the code: 当你受到伤害后')",
    ),
    ("only | lua vim.lsp.buf.rename('挑灯')", "vim.fn.getline(1):find('技能 挑灯 }')"),
    ("lua (vim.lsp.buf.format or vim.lsp.buf.formatting)()", "vim.fn.getline(4):find('^    描述')"),
    ("write | lua vim.lsp.buf.references()", "#vim.fn.getqflist() == 2"),
    (
        "cclose | lua vim.lsp.buf.document_symbol()",
        "(vim.fn.getloclist(0)[1] or vim.fn.getqflist()[1]).text:find('𠮷士')",
    ),
];

#[test]
fn an_author_mends_renames_and_formats_a_skill() {
    let manual = include_str!("../../../docs/editors.md");
    let set_up = manual.split("```").find_map(|block| block.strip_prefix("lua\n")).unwrap();
    let step = |(command, outcome): (&str, &str)| {
        format!(
            "{command}\nlua assert(vim.wait(60000, function() return {outcome} end), [[nothing came of: {command}]])\n"
        )
    };
    let script = format!("try\n{}qall!\ncatch\necho v:exception\ncquit\nendtry\n", STEPS.map(step).concat());
    let folder = Folder::with(&[
        ("init.lua", set_up),
        ("steps.vim", &script),
        ("我的 扩展/pack.toml", &manifest("mine", "standard")),
        ("我的 扩展/将.sgs", SOURCE),
    ]);

    let programs = Path::new(env!("CARGO_BIN_EXE_sgs")).parent().unwrap();
    let mut neovim = Command::new("nvim");
    neovim
        .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
        .env("LC_ALL", "C.UTF-8")
        .env_remove("LANGUAGE");
    neovim.envs(
        ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"].map(|name| (name, folder.0.path())),
    );
    neovim
        .args(["--headless", "-n", "-u", "../init.lua", "-S", "../steps.vim"])
        .current_dir(folder.0.path().join("我的 扩展"));
    let output = neovim.timeout(Duration::from_secs(300)).output().expect("Neovim is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let saved = String::from_utf8(folder.read("我的 扩展/将.sgs")).unwrap();
    assert!(saved.contains("技能 挑灯 {") && saved.contains("摸牌(自己, 2)"), "{saved}");
    for command in ["check . --deny-warnings", "fmt . --check"] {
        assert_eq!(folder.run(command).status, 0, "{command}");
    }
}
