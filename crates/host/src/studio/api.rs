//! The requests that read and write the folder. Each has to carry the token of the link that was printed.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use sgs_diagnostic::{Fallible, Lang};

use super::folder::{Folder, MAX_PICTURE_MEGABYTES};

#[derive(Deserialize)]
struct Asked {
    #[serde(default)]
    lang: Lang,
    #[serde(default)]
    path: String,
    /// The file as the page last saw it. Empty if it saw none.
    #[serde(default)]
    tag: String,
}

type Shared = State<Arc<Folder>>;

pub(super) fn router(home: &str, folder: Folder, token: String) -> Router {
    let expected = format!("Bearer {token}");
    let admit = move |request: Request, next: Next| {
        let given = request.headers().get(header::AUTHORIZATION);
        let is_ours = given.is_some_and(|given| is_same(given.as_bytes(), expected.as_bytes()));
        async move {
            if !is_ours {
                return StatusCode::UNAUTHORIZED.into_response();
            }
            ([(header::CACHE_CONTROL, "no-store")], next.run(request).await).into_response()
        }
    };
    Router::new()
        .route(&format!("{home}api/files"), get(list))
        .route(&format!("{home}api/file"), get(read).put(write).delete(remove))
        .route_layer(DefaultBodyLimit::max((MAX_PICTURE_MEGABYTES as usize) << 20))
        .route_layer(middleware::from_fn(admit))
        .with_state(Arc::new(folder))
}

/// It takes as long wherever they differ.
fn is_same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
}

async fn list(State(folder): Shared, Query(Asked { lang, .. }): Query<Asked>) -> Response {
    answer(lang, move || folder.list(lang).map(|listing| Some(Json(listing)))).await
}

/// As plain bytes, so that a browser never runs an SVG.
async fn read(State(folder): Shared, Query(Asked { lang, path, tag }): Query<Asked>) -> Response {
    answer(lang, move || folder.read(&path, &tag)).await
}

async fn write(State(folder): Shared, Query(Asked { lang, path, tag }): Query<Asked>, body: Bytes) -> Response {
    answer(lang, move || folder.write(&path, &tag, &body)).await
}

async fn remove(State(folder): Shared, Query(Asked { lang, path, tag }): Query<Asked>) -> Response {
    answer(lang, move || folder.remove(&path, &tag)).await
}

/// `job` gives nothing if the file is no longer as the page saw it.
async fn answer<R: IntoResponse + Send + 'static>(
    lang: Lang,
    job: impl FnOnce() -> Fallible<Option<R>> + Send + 'static,
) -> Response {
    match tokio::task::spawn_blocking(job).await {
        Ok(Ok(Some(reply))) => reply.into_response(),
        Ok(Ok(None)) => StatusCode::CONFLICT.into_response(),
        Ok(Err(refusal)) => {
            let status = match refusal.code {
                "io::outside" | "io::file_type" => StatusCode::FORBIDDEN,
                "io::too_large" => StatusCode::PAYLOAD_TOO_LARGE,
                _ => StatusCode::UNPROCESSABLE_ENTITY,
            };
            (status, super::folder::said(&refusal, lang)).into_response()
        }
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}
