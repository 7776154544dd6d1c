//! A text's rule tree held against the one that is lifted from its code.
//!
//! Both become [`deeds`], in one [`normal`] form. Each deed of the text is paired with the nearest of the code, and what
//! is left between them is a list of differences. None means that they agree. `verdicts` says which of the others
//! are conflicts, and which only show that the two could not be compared.

mod deeds;
mod differences;
mod messages;
mod normal;
mod shapes;
mod unsaid;
mod verdicts;

use deeds::{Deed, MOST_DEEDS};
use differences::{Difference, among, between, weight};
pub use verdicts::{Review, Verdict};

use crate::binding::Reading;
use crate::rule_tree::{Rule, RuleTree, Term};

/// The code's side, which is the same for every reading of a text.
pub(crate) struct Code<'t> {
    tree: &'t RuleTree<'t>,
    deeds: Vec<Deed>,
}

/// A difference, and the deeds that it is between.
#[derive(Debug)]
struct Finding {
    difference: Difference,
    text: Option<usize>,
    code: Option<usize>,
    /// Whether the deeds are the same but for their order.
    is_order: bool,
}

struct Comparison {
    deeds: Vec<Deed>,
    findings: Vec<Finding>,
}

impl<'t> Code<'t> {
    /// Absent if it is too large to compare.
    pub fn of(tree: &'t RuleTree<'t>) -> Option<Self> {
        let deeds = deeds::deeds(&tree.in_longhand(&tree.rules), tree.aim.as_ref());
        (deeds.len() <= MOST_DEEDS).then_some(Self { tree, deeds })
    }

    /// How far a reading is from the code.
    pub fn distance(&self, reading: &Reading) -> usize {
        self.compare(reading).findings.iter().map(|finding| finding.difference.weight()).sum()
    }

    fn compare(&self, reading: &Reading) -> Comparison {
        let mut deeds = deeds::deeds(&self.tree.in_longhand(&reading.rules), reading.aim.as_ref());
        deeds.retain(|deed| !deed.action.is("todo"));
        Comparison { findings: findings(&deeds, &self.deeds), deeds }
    }
}

/// Whether two readings of a text come to the same.
pub(crate) fn are_alike(one: &[Rule], another: &[Rule]) -> bool {
    findings(&deeds::deeds(one, None), &deeds::deeds(another, None)).is_empty()
}

fn findings(text: &[Deed], code: &[Deed]) -> Vec<Finding> {
    let mut pairs = Vec::new();
    for (a, own) in text.iter().enumerate() {
        for (b, theirs) in code.iter().enumerate() {
            let (of_action, of_context) =
                (between(&own.action, &theirs.action), || of_context((own, text), (theirs, code)));
            // Another verb is the same deed only if all else is the same.
            let of_context = match own.action.head == theirs.action.head {
                true => of_context(),
                false if own.action.parts.first() != theirs.action.parts.first() => continue,
                false
                    if let found = of_context()
                        && found.is_empty() =>
                {
                    found
                }
                false => continue,
            };
            let cost = 2 * weight(&of_action) + weight(&of_context);
            pairs.push(((cost, a.abs_diff(b)), a, b, [of_action, of_context].concat()));
        }
    }
    pairs.sort_by_key(|pair| pair.0);
    let (mut findings, mut partners, mut is_taken) = (Vec::new(), vec![None; text.len()], vec![false; code.len()]);
    for (_, a, b, differences) in pairs {
        if partners[a].is_none() && !is_taken[b] {
            (partners[a], is_taken[b]) = (Some(b), true);
            findings.extend(differences.into_iter().map(|difference| Finding {
                difference,
                text: Some(a),
                code: Some(b),
                is_order: false,
            }));
        }
    }
    for (a, partner) in partners.iter().enumerate() {
        let is_swapped = |&(earlier, other): &(usize, &Option<usize>)| {
            let (Some(b), Some(other)) = (*partner, *other) else { return false };
            other > b && comes_before(&text[earlier], &text[a]) && comes_before(&code[b], &code[other])
        };
        let (code_at, is_order) = match partners[..a].iter().enumerate().find(is_swapped) {
            _ if partner.is_none() => (None, false),
            Some(_) => (*partner, true),
            None => continue,
        };
        let difference = Difference::new(Some(&text[a].action), code_at.map(|b| &code[b].action));
        findings.push(Finding { difference, text: Some(a), code: code_at, is_order });
    }
    for b in (0..code.len()).filter(|&b| !is_taken[b] && !code[b].action.wording().tacit) {
        findings.push(Finding {
            difference: Difference::new(None, Some(&code[b].action)),
            text: None,
            code: Some(b),
            is_order: false,
        });
    }
    // What several deeds stand under is one difference.
    let place = |finding: &Finding| {
        let side = |term: &Option<Term>| {
            term.as_ref().map(|term| (term.span, if term.is("so") { "may".into() } else { term.head.clone() }))
        };
        (side(&finding.difference.text), side(&finding.difference.code))
    };
    let mut seen = Vec::new();
    findings.retain(|finding| !seen.contains(&place(finding)) && (seen.push(place(finding)), true).1);
    findings
}

/// Whether it matters that one deed is done before another. What is only granted or adjusted takes effect later.
fn comes_before(first: &Deed, second: &Deed) -> bool {
    let is_silent = |deed: &Deed| {
        deed.context.iter().any(|term| term.is("lasting"))
            || deed.action.is("set") && !deed.action.parts[0].is("mark")
            || deed.action.is("converts")
            || deed.action.is("prevent")
    };
    first.rule == second.rule && !first.excludes(second) && !is_silent(first) && !is_silent(second)
}

fn of_context(text: (&Deed, &[Deed]), code: (&Deed, &[Deed])) -> Vec<Difference> {
    let is_excused = |test: &Term, is_code: bool| {
        let ((deed, all), other) = if is_code { (code, text.0) } else { (text, code.0) };
        let peers: Vec<&Deed> = all.iter().filter(|peer| peer.rule == deed.rule).collect();
        unsaid::is_excused(test, deed, &peers, other, is_code)
    };
    among(&text.0.context, &code.0.context, &is_excused)
}
