//! Parallel slashes: `若为红色/黑色，你摸/弃置一张牌` says one thing with the left sides, and another with the right.

use super::chart::Letter;
use super::{Clause, Phrase};

/// In letters, on one side of a slash.
const WIDEST: usize = 10;
/// Each is parsed many times over.
const MOST_CLAUSES: usize = 6;
const LONGEST_CLAUSE: usize = 40;

type Readings = Vec<(Phrase, u32)>;

/// Where several clauses of a sentence have a slash, each gets the one reading `parallel(left, right)`, or none.
pub(super) fn pair_up(clauses: &mut [Clause], letters: &[Letter], read: &dyn Fn(&[Letter]) -> Readings) {
    let own = |clause: &Clause| clause.letters(letters);
    let mut left = MOST_CLAUSES;
    for sentence in clauses.chunk_by_mut(|_, next| next.stop != '。') {
        let slashed: Vec<&mut Clause> = sentence.iter_mut().filter(|clause| !slashes(own(clause)).is_empty()).collect();
        if slashed.len() < 2 {
            continue;
        }
        for clause in slashed {
            let sides = Some(own(clause)).filter(|_| left > 0).and_then(|letters| sides(letters, read));
            left = left.saturating_sub(1);
            let parallel = sides.map(|sides| (Phrase::new("parallel", sides.into(), clause.range.clone()), 0));
            clause.readings = parallel.into_iter().collect();
        }
    }
}

/// 使用/打出 is only an "or".
fn slashes(letters: &[Letter]) -> Vec<usize> {
    let is_slash = |at: &usize| letters[*at].0 == '/' && (letters[at - 1].0, letters[at + 1].0) != ('用', '打');
    (1..letters.len().saturating_sub(1)).filter(is_slash).collect()
}

/// Each side is the clause with as little cut from the other side as leaves it whole.
fn sides(letters: &[Letter], read: &dyn Fn(&[Letter]) -> Readings) -> Option<[Phrase; 2]> {
    let (&[slash], true) = (&slashes(letters)[..], letters.len() <= LONGEST_CLAUSE) else { return None };
    let (before, after) = (&letters[..slash], &letters[slash + 1..]);
    let best = |kept: [&[Letter]; 2]| read(&kept.concat()).into_iter().next().map(|(phrase, _)| phrase);
    let (width, left) = (1..=after.len().min(WIDEST)).find_map(|cut| Some((cut, best([before, &after[cut..]])?)))?;
    // A side is more than the ending that it shares with the other: the 牌 of 基本牌/锦囊牌.
    let shared = before.iter().rev().zip(after[..width].iter().rev()).take_while(|(a, b)| a.0 == b.0).count();
    let right = (shared + 1..=before.len().min(WIDEST)).find_map(|cut| best([&before[..slash - cut], after]))?;
    (left.head == right.head).then_some([left, right])
}
