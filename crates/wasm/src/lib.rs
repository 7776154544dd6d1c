//! The shell for a browser or Node: the studio's jobs, over files in memory.

use std::sync::OnceLock;

use sgs_diagnostic::Lang;
use sgs_studio::{JobTable, Listener, Studio};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);

    /// Whoever runs a long job puts this function on `globalThis`.
    #[wasm_bindgen(js_name = sgsProgress, catch)]
    fn tell_progress(json: &str) -> Result<(), JsValue>;
}

/// What the two modules differ in.
pub struct Module {
    pub jobs: fn(&mut JobTable),
    pub schemas: Option<fn() -> String>,
}

static MODULE: OnceLock<Module> = OnceLock::new();

/// A module's `main` calls it, as the module is loaded.
pub fn start(module: Module) {
    // A panic reaches JavaScript only as "unreachable".
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
    MODULE.get_or_init(|| module);
}

#[wasm_bindgen]
pub struct Core {
    studio: Studio,
    jobs: JobTable,
}

#[wasm_bindgen]
impl Core {
    /// Messages are in Chinese if the locale starts with `zh`.
    #[wasm_bindgen(constructor)]
    pub fn new(locale: &str) -> Self {
        let mut jobs = JobTable::default();
        (MODULE.get().expect("`main` has run").jobs)(&mut jobs);
        Self { studio: Studio::new(lang(locale), Listener(|json| _ = tell_progress(json))), jobs }
    }

    #[wasm_bindgen(js_name = setLocale)]
    pub fn set_locale(&mut self, locale: &str) {
        self.studio.set_lang(lang(locale));
    }

    /// With no bytes, the file is removed.
    pub fn write(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        self.studio.write(path, bytes);
    }

    /// The request and the result are JSON, as [`Self::schemas`] describes them.
    pub fn run(&mut self, job: &str, request: &str) -> Result<String, JsError> {
        self.jobs.run(&mut self.studio, job, request).map_err(|error| JsError::new(&error))
    }

    pub fn jobs(&self) -> Vec<String> {
        self.jobs.names()
    }

    /// Only the whole module has them.
    pub fn schemas(&self) -> Option<String> {
        Some(MODULE.get()?.schemas?())
    }
}

fn lang(locale: &str) -> Lang {
    if locale.starts_with("zh") { Lang::Zh } else { Lang::En }
}
