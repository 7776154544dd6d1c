//! What each diagnostic means, with a wrong and a right example.

mod catalogue;
mod chinese;

use sgs_diagnostic::{Fallible, Help, Lang, text};

pub use catalogue::{Example, Explanation, codes};

/// `wanted` is a code, a wording rule or a group, as a person types it. Without one, all are explained.
pub fn explain(wanted: Option<&str>, lang: Lang) -> Fallible<Vec<Explanation>> {
    let wanted = wanted.map(|code| code.trim().to_lowercase().replace('：', ":"));
    let codes = wanted.map_or_else(|| Ok(codes()), |wanted| matching(wanted.trim_end_matches(':')))?;
    let mut explanations = catalogue::explain(&codes, lang);
    if lang == Lang::Zh {
        explanations.iter_mut().for_each(chinese::respell);
    }
    Ok(explanations)
}

/// One code, or those of a group, or those that end in this way.
fn matching(wanted: &str) -> Fallible<Vec<&'static str>> {
    let (all, wanted) = (codes(), sgs_text_lint::rule_named(wanted).map_or(wanted, |rule| rule.code));
    let found: Vec<&str> =
        all.iter().copied().filter(|code| format!("::{code}::").contains(&format!("::{wanted}::"))).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let ending = |code: &'static str| code.rsplit("::").next().unwrap_or(code);
    let endings = || all.iter().map(|code| ending(code));
    let meant = sgs_dsl::closest(wanted, all.iter().copied()).or_else(|| {
        let last = wanted.rsplit(':').next().unwrap_or(wanted);
        let near = endings().find(|ending| *ending == last).or_else(|| sgs_dsl::closest(last, endings()))?;
        all.iter().copied().find(|code| ending(code) == near)
    });
    let mut refusal = sgs_project::unknown(&text!("diagnostic", "提示代号"), wanted, &[]);
    refusal.help = match meant {
        Some(meant) => Help::did_you_mean(meant).text,
        None => text!("`sgs explain` lists them all.", "运行 `sgs explain` 可以列出全部代号。"),
    };
    Err(refusal)
}
