//! The studio's page on loopback, and the one folder that it may edit.
//!
//! A folder's page is under a path made from the folder's own. So what a browser keeps for one folder is never taken
//! for another's, and no service worker that stored the site at this port answers for it.

mod api;
mod choosing;
mod folder;
mod names;
mod neighbours;

use axum::Router;
use axum::response::Redirect;
use axum::routing::get;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sgs_diagnostic::{Fallible, refusal, text};

use crate::page::Page;
pub use folder::Folder;

pub struct Site {
    pub router: Router,
    /// What follows the port in the link to open.
    pub link: String,
}

/// With no folder, the page keeps its packs in the browser.
pub fn site(page: Page, folder: Option<Folder>) -> Fallible<Site> {
    let start = |home: String| Router::new().route("/", get(async move || Redirect::temporary(&home)));
    let Some(folder) = folder else {
        let link = String::from("/studio/");
        return Ok(Site { router: start(link.clone()).nest_service("/studio", page.router()), link });
    };
    let (home, token) = (format!("/folder/{}/", folder.id()), new_token()?);
    let link = format!("{home}#token={token}");
    // The page of a folder that was served here before can still be reloaded, to reach the browser's copy.
    let pages = start(home.clone()).nest_service("/folder/{id}", page.router());
    Ok(Site { router: pages.merge(api::router(&home, folder, token)), link })
}

fn new_token() -> Fallible<String> {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).map_err(|error| {
        let message = text!("the system gave no random numbers: {error}", "系统无法提供随机数：{error}");
        refusal("host::listen", message, text!("Try again.", "请重试。"))
    })?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bytes))
}
