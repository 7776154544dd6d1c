//! The built pages, `web/dist`, as routes.
//!
//! Invariant: every file is built in or read before the first request, and a request's path is only ever a key into that map.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{fs, io};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use sgs_diagnostic::{Fallible, Refusal, Text, refusal, text};

/// The studio's entry.
pub const STUDIO: &str = "index.html";
/// The hosted table's entry.
pub const TABLE: &str = "host.html";

/// Styles may be inline because the code editor writes its own. Scripts may not.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; font-src 'self' blob: data:; \
    connect-src 'self' blob: data:; frame-src 'self' blob:; manifest-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

#[cfg(feature = "page")]
static EMBEDDED: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../web/dist");
#[cfg(not(feature = "page"))]
static EMBEDDED: include_dir::Dir = include_dir::Dir::new("", &[]);

pub struct Page {
    /// By their paths from the root, with `/` between the parts.
    files: HashMap<String, File>,
    /// What `/` shows.
    entry: &'static str,
}

struct File {
    bytes: Bytes,
    tag: OnceLock<String>,
}

impl File {
    /// Made when first wanted, so that files which nobody asks for are never brought into memory.
    fn tag(&self) -> &str {
        self.tag.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            self.bytes.hash(&mut hasher);
            format!("\"{:x}\"", hasher.finish())
        })
    }
}

impl Page {
    /// The files in `folder`, or else those built into this program. They have to include `entry`.
    pub fn open(folder: Option<&Path>, entry: &'static str) -> Fallible<Self> {
        let mut page = Self { files: HashMap::new(), entry };
        match folder {
            Some(folder) if !folder.join(entry).is_file() => {
                let folder = folder.display();
                return Err(no_page(text!("there is no {entry} in {folder}", "{folder} 里没有 {entry}")));
            }
            Some(folder) => page.read(folder, "").map_err(|error| {
                let folder = folder.display();
                no_page(text!("the page in {folder} cannot be read: {error}", "无法读取 {folder} 里的网页：{error}"))
            })?,
            None => page.embed(&EMBEDDED),
        }
        if !page.files.contains_key(entry) {
            return Err(no_page(text!("this sgs was built without its web page", "这个 sgs 在编译时没有包含网页")));
        }
        // The other page would not work here, and the studio's would take over the address.
        page.files.retain(|name, _| ![STUDIO, TABLE].iter().any(|&other| other != entry && name.starts_with(other)));
        Ok(page)
    }

    /// Answers whatever no other route does, so merge it into a router that has no fallback.
    pub fn router(self) -> Router {
        let page = Arc::new(self);
        Router::new()
            .fallback_service(get(async move |uri: Uri, headers: HeaderMap| page.respond(uri.path(), &headers)))
    }

    /// Links are not followed, so nothing outside the folder is served.
    fn read(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, kind) = (format!("{prefix}{}", entry.file_name().to_string_lossy()), entry.file_type()?);
            if kind.is_dir() {
                self.read(&entry.path(), &format!("{name}/"))?;
            } else if kind.is_file() {
                self.add(name, fs::read(entry.path())?.into());
            }
        }
        Ok(())
    }

    fn embed(&mut self, folder: &'static include_dir::Dir) {
        for file in folder.files() {
            self.add(file.path().to_string_lossy().replace('\\', "/"), Bytes::from_static(file.contents()));
        }
        folder.dirs().for_each(|inner| self.embed(inner));
    }

    fn add(&mut self, name: String, bytes: Bytes) {
        self.files.insert(name, File { bytes, tag: OnceLock::new() });
    }

    fn respond(&self, path: &str, request: &HeaderMap) -> Response {
        let name = path.strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or(self.entry);
        let Some(plain) = self.files.get(name) else { return StatusCode::NOT_FOUND.into_response() };
        let lists = |header, wanted: &str| {
            let values = request.get_all(header).iter().filter_map(|value| value.to_str().ok());
            values.flat_map(|value| value.split(',')).any(|item| item.trim().trim_start_matches("W/") == wanted)
        };
        let packed = self.files.get(&format!("{name}.gz")).filter(|_| lists(header::ACCEPT_ENCODING, "gzip"));
        let file = packed.unwrap_or(plain);
        // Vite puts a hash of the content in the name of each file under `assets`.
        let caching = if name.starts_with("assets/") { "public, max-age=31536000, immutable" } else { "no-cache" };
        let headers = [
            (header::CONTENT_TYPE, &*media_type(name)),
            (header::CACHE_CONTROL, caching),
            (header::ETAG, file.tag()),
            (header::VARY, "Accept-Encoding"),
            (header::CONTENT_SECURITY_POLICY, POLICY),
        ];
        if lists(header::IF_NONE_MATCH, file.tag()) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        (headers, packed.map(|_| [(header::CONTENT_ENCODING, "gzip")]), file.bytes.clone()).into_response()
    }
}

fn media_type(name: &str) -> Cow<'static, str> {
    match mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream") {
        text if text.starts_with("text/") => format!("{text}; charset=utf-8").into(),
        other => other.into(),
    }
}

fn no_page(message: Text) -> Refusal {
    refusal(
        "host::page",
        message,
        text!(
            "Use a released sgs, or build one with `scripts/build`. Or build the page in `web`, and give `--page web/dist`.",
            "请使用正式发布的 sgs，或用 `scripts/build` 编译。也可以在 `web` 里构建网页，再加上 `--page web/dist`。"
        ),
    )
}
