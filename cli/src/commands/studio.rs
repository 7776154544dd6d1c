//! `sgs studio`.

use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, text};
use sgs_host::guard::Guard;
use sgs_host::listening::Listening;
use sgs_host::page::{self, Page};
use sgs_host::studio::{self, Folder, Site};
use sgs_project::folders;

use super::new::start_pack;
use crate::console::Console;
use crate::disk::{DISK, filling};
use crate::failure::Outcome;
use crate::language::help;

/// A browser keeps its packs and versions by port, so it is the same one whenever that is free.
const USUAL_PORT: u16 = 7461;
const SPARE_PORTS: u16 = 20;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(help = help(
        "A pack's folder, an empty folder to start one in, or a .sgs file \
         [default: the pack that contains the working directory, or else none, and the browser keeps the work]",
        "扩展包的文件夹、用来新建扩展包的空文件夹，或 .sgs 文件 [默认：当前所在的扩展包，否则不用文件夹，作品存在浏览器里]",
    ))]
    path: Option<PathBuf>,
    #[arg(long, value_name = "N", help = help(
        "The port, on this machine only. 0 takes any that is free [default: 7461, or the next that is free]",
        "端口，只有本机能访问。0 表示任选一个空闲的 [默认：7461，被占用则顺延]",
    ))]
    port: Option<u16>,
    #[arg(long, help = help("Print the link, and do not open a browser", "只显示链接，不打开浏览器"))]
    no_open: bool,
    #[arg(long, value_name = "DIR", help = help(
        "Serve the page that was built into this folder [default: the one in sgs]",
        "使用构建到这个文件夹里的网页 [默认：sgs 自带的]",
    ))]
    page: Option<PathBuf>,
}

/// Where the studio is, printed once it can be opened.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Serving {
    /// Whoever has it can edit the folder.
    link: String,
    /// The folder or the lone file that the page edits. Null if the browser keeps the work.
    path: Option<String>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let (page, listening) = (Page::open(options.page.as_deref(), page::STUDIO)?, listen(options.port)?);
    let named = options.path.clone().or_else(|| folders::enclosing_pack(DISK, Path::new("")));
    let folder = named.map(|path| open(&path, console)).transpose()?;
    let path = folder.as_ref().map(Folder::place);
    let Site { router, link } = studio::site(page, folder)?;
    let link = format!("http://{}{link}", listening.address);
    let said = match &path {
        Some(path) => text!(
            "The studio is editing {path}. Open this link, and keep it to yourself:\n\n  {link}\n\nPress Ctrl+C to stop.",
            "工坊正在编辑 {path}。请打开下面的链接，不要发给别人：\n\n  {link}\n\n按 Ctrl+C 停止。"
        ),
        None => text!(
            "There is no pack here, so the browser keeps your work. To edit a folder, give its path. Open:\n\n  {link}\n\n\
             Press Ctrl+C to stop.",
            "这里没有扩展包，所以作品保存在浏览器里；若要编辑文件夹，请给出它的路径。请打开：\n\n  {link}\n\n按 Ctrl+C 停止。"
        ),
    };
    console.result(&Serving { link: link.clone(), path }, &said);
    if !options.no_open && !console.json && io::stdout().is_terminal() {
        // If none opens, the link is still on the screen.
        std::thread::spawn(move || opener::open_browser(link));
    }
    Ok(listening.serve(router, Guard::loopback())?)
}

fn listen(port: Option<u16>) -> Fallible<Listening> {
    let on = |port| Listening::on(SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    let spare = |taken| (1..=SPARE_PORTS).find_map(|step| on(USUAL_PORT + step).ok()).ok_or(taken);
    port.map_or_else(|| on(USUAL_PORT).or_else(spare), on)
}

/// An empty folder gets what `sgs new` would put there.
fn open(path: &Path, console: &Console) -> Fallible<Folder> {
    let is_in_no_pack = DISK.is_folder(path) && folders::enclosing_pack(DISK, path).is_none();
    if is_in_no_pack && filling::require_unused(path).is_ok() {
        let name = start_pack(path, console.lang)?.0.name;
        console.note(&text!(
            "The folder was empty, so it now has the pack `{name}`.",
            "文件夹是空的，已在里面新建扩展包 `{name}`。"
        ));
    }
    Folder::open(path)
}
