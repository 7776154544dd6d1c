//! Lists of cases: `若结果为：红桃，…；方片，…` is read as `若结果为红桃，…；若结果为方片，…`. So is
//! `根据结果执行效果：红桃，…；方片，…`.

use super::STOPS;
use super::chart::Letter;
use super::leeway::standing_for;

/// In letters. The stem is copied for each case.
const LONGEST_STEM: usize = 30;

/// With the words before the colon put before each case. The copies stand for no bytes of the text.
pub(super) fn spelled_out(letters: &[Letter], is_condition: &dyn Fn(&[Letter]) -> bool) -> Vec<Letter> {
    let (mut spelled, mut stem): (Vec<Letter>, Vec<char>) = Default::default();
    let mut at = 0;
    while let Some(letter) = letters.get(at) {
        at += 1;
        let rest = &letters[at..];
        if letter.0 == '：'
            && let Some(found) = stem_of(&letters[..at - 1], &rest[number_length(rest)..], is_condition)
        {
            stem = found.iter().map(|letter| letter.0).collect();
            at += number_length(rest);
            continue;
        } else if letter.0 == '：'
            && let Some((length, found)) = basis_of(&spelled, &rest[number_length(rest)..], is_condition)
        {
            let bytes = spelled[spelled.len() - length].1.start..letter.1.end;
            spelled.splice(spelled.len() - length.., standing_for(found.chars(), bytes));
            stem = found.chars().collect();
            at += number_length(rest);
            continue;
        }
        spelled.push(letter.clone());
        if letter.0 == '。' {
            stem.clear();
        } else if letter.0 == '；'
            && !stem.is_empty()
            && let Some((first, range)) = rest.get(number_length(rest))
            && !['若', '否', '当', '然'].contains(first)
            && !STOPS.contains(first)
        {
            spelled.extend(stem.iter().map(|&c| (c, range.start..range.start)));
            at += number_length(rest);
        }
    }
    spelled
}

/// How long the 根据… before a colon is, and the 若… that it stands for.
fn basis_of(before: &[Letter], after: &[Letter], is_condition: &dyn Fn(&[Letter]) -> bool) -> Option<(usize, String)> {
    let is_word = |letter: &&Letter| !STOPS.contains(&letter.0);
    let length = before.iter().rev().take(LONGEST_STEM).take_while(is_word).count();
    let clause: String = before[before.len() - length..].iter().map(|letter| letter.0).collect();
    let words = clause.trim_start_matches("然后").trim_start_matches('并');
    let basis = words.trim_start_matches('你').strip_prefix("根据")?;
    let (basis, what) = ["依次执行", "执行", "获得", "拥有", "触发"]
        .iter()
        .find_map(|verb| basis.split_once(verb))
        .unwrap_or((basis, ""));
    if !what.chars().all(|c| "以下列对相应的效果".contains(c)) {
        return None;
    }
    let case = after.iter().take(LONGEST_STEM).take_while(is_word).cloned();
    let fits = |stem: &String| is_condition(&[standing_for(stem.chars(), 0..0), case.clone().collect()].concat());
    [format!("若{basis}为"), format!("若{basis}")].into_iter().find(fits).map(|stem| (words.chars().count(), stem))
}

/// Of a `1.` before a case.
fn number_length(case: &[Letter]) -> usize {
    match case {
        [(figure, _), ('.', _), ..] if figure.is_ascii_digit() => 2,
        _ => 0,
    }
}

/// The 若… before a colon, if it is only the start of a condition.
fn stem_of<'l>(
    before: &'l [Letter],
    after: &[Letter],
    is_condition: &dyn Fn(&[Letter]) -> bool,
) -> Option<&'l [Letter]> {
    let is_word = |letter: &&Letter| !STOPS.contains(&letter.0);
    let length = 1 + before.iter().rev().take(LONGEST_STEM).take_while(is_word).position(|letter| letter.0 == '若')?;
    let stem = &before[before.len() - length..];
    let case: Vec<Letter> = after.iter().take(LONGEST_STEM).take_while(is_word).cloned().collect();
    let hangs = ['若', '为', '是', '于', '的'].contains(&stem[length - 1].0);
    (!case.is_empty() && (hangs || is_condition(&[stem, &case].concat()))).then_some(stem)
}
