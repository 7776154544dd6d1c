//! `使用杀后`, `受到火焰伤害时`: a timing with a pattern inside it.

use super::qualities::pattern;
use super::{Names, Part, Sort, argument};
use crate::ast::{Argument, Head, Path, Spanned, Timing};
use crate::canonical;

/// What comes before the pattern and after it, and the timing's own spelling without its 前, 时 or 后. The longer first.
const FRAMES: [(&str, &str, &str); 11] = [
    ("使用", "指定目标", "指定目标"),
    ("使用", "造成伤害", "造成伤害"),
    ("使用", "结算", "使用牌结算"),
    ("使用", "", "使用牌"),
    ("打出", "", "打出牌"),
    ("成为", "目标", "成为目标"),
    ("受到", "造成的伤害", "受到伤害"),
    ("受到", "伤害", "受到伤害"),
    ("造成", "伤害", "造成伤害"),
    ("发动", "技能", "发动技能"),
    ("发动", "", "发动技能"),
];

/// The pattern comes second, after the one about the subject.
pub fn timing(written: &Timing, names: Names) -> Option<Timing> {
    let word = Some(&written.head.name).filter(|word| word.pack.is_none() && written.preposition.value.is_empty())?;
    let (rest, moment) =
        ["之前", "之时", "之后", "前", "时", "后"].iter().find_map(|end| Part::of(word).before(end))?;
    let moment = Some(moment.text.trim_start_matches('之')).filter(|_| names(&word.name).is_none())?;
    FRAMES.iter().find_map(|(opening, ending, spelling)| {
        let (inside, _) = rest.after(&[opening])?.before(ending)?;
        let inside = inside.after(&["一张", "1张"]).unwrap_or(inside);
        let pattern = if ["", "牌"].contains(&inside.text) { None } else { Some(argument(pattern(inside, names)?)) };
        // With no label it would be about the card, and 火焰伤害 needs no card.
        let is_nature = *ending == "伤害" && names(&canonical(inside.text)) == Some(Sort::Nature);
        let label = is_nature.then(|| Spanned { value: "nature".into(), span: inside.span });
        let pattern = pattern.map(|pattern| Argument { label, ..pattern });
        let english = canonical(&format!("{spelling}{moment}")).into_owned();
        let (preposition, name) = english.split_once(' ')?;
        let mut patterns = written.head.patterns.clone();
        if let (Some(pattern), false) = (pattern, patterns.is_empty()) {
            patterns.insert(1, pattern);
        }
        Some(Timing {
            preposition: Spanned { value: preposition.into(), span: word.span },
            head: Head { name: Path::bare(name, word.span), patterns },
            span: written.span,
        })
    })
}
