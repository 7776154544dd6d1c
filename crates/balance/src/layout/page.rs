//! The report as one web page, with no script and nothing to fetch.

use minijinja::{Environment, Value, context};

use super::Layout;

impl Layout {
    pub fn html(&self) -> String {
        let page = context! {
            language => self.lang,
            all_rows => self.lang.pick("Show every row", "显示所有行"),
            lines => self.lang.pick("The lines in the plots are likely ranges, at 95%.", "图中的横线是误差范围（95% 的把握）。"),
            ..Value::from_serialize(self.plotted())
        };
        // The name's ending is what turns escaping on.
        Environment::new()
            .render_named_str("page.html", include_str!("page.html"), page)
            .expect("the template is sound")
    }
}
