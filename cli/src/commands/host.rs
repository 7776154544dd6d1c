//! `sgs host`.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use rayon::iter::{Either, IntoParallelIterator, ParallelIterator};
use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Diagnostic, Fallible, Text, refusal, text};
use sgs_host::guard::Guard;
use sgs_host::listening::Listening;
use sgs_host::page::{self, Page};
use sgs_host::tables::{self, Config, Host, Links};
use sgs_pictures::art;
use sgs_pictures::drawing::images;
use sgs_project::Project;
use sgs_runtime::program::General;
use sgs_table::Stage;

use super::opening::{open, unzipped};
use super::render::fonts;
use crate::console::Console;
use crate::disk::{self, DISK};
use crate::failure::Outcome;
use crate::flags::Source;
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[arg(long, value_name = "N", default_value_t = 7460)]
    #[arg(help = help("The port. 0 takes any that is free", "端口。0 表示任选一个空闲的"))]
    port: u16,
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into(), help = help(
        "The address to listen on. With 0.0.0.0, others on your network can come",
        "监听的地址。写 0.0.0.0 则同一网络里的人都能加入",
    ))]
    listen: IpAddr,
    #[arg(long, value_name = "URL", help = help(
        "Where a reverse proxy or a tunnel shows it, such as https://example.org/sgs/",
        "反向代理或内网穿透对外的网址，如 https://example.org/sgs/",
    ))]
    url: Option<String>,
    #[arg(long, value_name = "DIR", default_value = ".sgs-host", help = help(
        "The folder for the rooms, the replays and the flagged scenarios",
        "存放房间、录像和被标记的测试的文件夹",
    ))]
    store: PathBuf,
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(help = help("The most that the rooms may take on disk", "房间的存档最多占用多少磁盘空间"))]
    store_limit: u32,
    #[arg(long, value_name = "DIR", help = help(
        "Serve the page that was built into this folder [default: the one in sgs]",
        "使用构建到这个文件夹里的网页 [默认：sgs 自带的]",
    ))]
    page: Option<PathBuf>,
}

/// Where the table is, printed once it can be opened.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Hosting {
    /// To give to friends. The likeliest is first.
    links: Vec<String>,
    /// Whether they work only on this machine.
    local: bool,
    /// The address and the port that it listens on.
    address: String,
    store: String,
    /// How many games from before go on when their players come back.
    resumed: usize,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    tables::tune_allocator();
    disk::require_possible(&options.store)?;
    let public = options.url.as_deref().map(public_url).transpose()?;
    let page = Page::open(options.page.as_deref(), page::TABLE)?;
    let project = open(&options.source, console)?.checked();
    console.program(&project)?;
    let listening = Listening::on(SocketAddr::new(options.listen, options.port))?;
    let (address, guard) = (listening.address, Guard::new(options.listen, public.clone()));
    let host = Host::open(Config {
        portraits: portraits(&options.source, &project, console)?,
        stage: Stage::new(project)?,
        folder: disk::names::real(&options.store),
        store_bytes: u64::from(options.store_limit) << 20,
        address,
        public,
        lang: console.lang,
    })?;
    let hosting = Hosting {
        links: host.links.all.clone(),
        local: host.links.are_local,
        address: address.to_string(),
        store: options.store.display().to_string(),
        resumed: host.games_in_progress(),
    };
    console.result(&hosting, &hosting.announcement(&host.links, console));
    tables::log_to_terminal();
    Ok(listening.serve_during(host.router().merge(page.router()), guard, host.look_after())?)
}

impl Hosting {
    fn announcement(&self, links: &Links, console: &Console) -> Text {
        let Self { store, resumed, .. } = self;
        let listed: String = self.links.iter().map(|link| format!("  {link}\n")).collect();
        // White on black, whatever the terminal's own colours.
        let painted = |line| format!("  {}\n", console.paint(97, &console.paint(40, line)));
        let code: String = links.drawn().lines().map(painted).collect();
        let reach = match self.local {
            true => text!(
                "Only this machine can open it. For friends on your network, start it again with `--listen 0.0.0.0`.",
                "目前只有这台电脑能打开。要让同一网络里的朋友加入，请加上 `--listen 0.0.0.0` 重新启动。"
            ),
            false => text!("Whoever can open it can make a room and play.", "能打开它的人都可以建房、入座。"),
        };
        let resumed = match resumed {
            0 => Text::default(),
            _ => {
                text!("Games that go on when their players return: {resumed}.\n", "有 {resumed} 局在等玩家回来继续。\n")
            }
        };
        text!(
            "The table is at:\n\n{listed}\n{code}\n{reach}\n{resumed}Rooms and replays are kept in {store}. Press Ctrl+C to stop.",
            "牌桌已开：\n\n{listed}\n{code}\n{reach}\n{resumed}房间和录像保存在 {store}。按 Ctrl+C 停止。"; reach, resumed
        )
    }
}

fn public_url(written: &str) -> Fallible<tables::Uri> {
    tables::public_url(written).ok_or_else(|| {
        refusal(
            "host::listen",
            text!("`{written}` is not the address of a site", "`{written}` 不是网站的地址"),
            text!("Write it as in `--url https://example.org/sgs/`.", "请像 `--url https://example.org/sgs/` 这样写。"),
        )
    })
}

/// Art that cannot be used is a warning, and its general gets the page's own portrait. A bundle has none.
fn portraits(source: &Source, project: &Project, console: &Console) -> Fallible<BTreeMap<String, Vec<u8>>> {
    let zip = unzipped(source)?;
    let Some(program) = project.program().filter(|_| project.in_files || zip.is_some()) else {
        return Ok(BTreeMap::new());
    };
    let of = |it: &General| Some((it.key.clone(), art::Source::of_art(program, it.pack, it.art.as_ref()?)));
    let wanted: Vec<(String, art::Source)> = program.generals.iter().filter_map(of).collect();
    let home = zip.as_ref().map_or(DISK, |files| files);
    let fonts = if wanted.is_empty() { Default::default() } else { fonts::load(&[], &[], false)? };
    let (portraits, unusable): (_, Vec<_>) =
        wanted.into_par_iter().partition_map(|(general, source)| match images::portrait(&source, home, &fonts) {
            Ok(png) => Either::Left((general, png)),
            Err((code, message, help)) => Either::Right(Diagnostic::warning(code, source.written.span, message, help)),
        });
    console.complain(&unusable, &program.files);
    Ok(portraits)
}
