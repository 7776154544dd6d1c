//! Chinese numerals below a hundred, as they count cards, characters and uses.

const DIGITS: [char; 10] = ['零', '一', '二', '三', '四', '五', '六', '七', '八', '九'];

pub fn is_numeral(c: char) -> bool {
    DIGITS.contains(&c) || matches!(c, '两' | '十')
}

/// With 两 for two. What is not from 1 to 99 stays in figures.
pub fn numeral(number: i32) -> String {
    match usize::try_from(number) {
        Ok(2) => "两".into(),
        Ok(number @ 1..100) => {
            let (tens, units) = (number / 10, number % 10);
            let parts = [(tens > 1, DIGITS[tens]), (tens > 0, '十'), (units > 0, DIGITS[units])];
            parts.into_iter().filter_map(|(is_written, c)| is_written.then_some(c)).collect()
        }
        _ => number.to_string(),
    }
}

/// Nothing, unless all of it is one numeral.
pub fn numeral_value(written: &str) -> Option<i32> {
    let digit = |written: &str| match written.parse().ok()? {
        '两' => Some(2),
        c => (0..).zip(DIGITS).find_map(|(value, digit)| (digit == c).then_some(value)),
    };
    let digit_or = |written: &str, unwritten| if written.is_empty() { Some(unwritten) } else { digit(written) };
    match written.split_once('十') {
        Some((tens, units)) => Some(digit_or(tens, 1)? * 10 + digit_or(units, 0)?),
        None => digit(written),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_numeral_is_read_as_it_is_written() {
        assert_eq!([0, 2, 10, 12, 20, 99, 100].map(numeral), ["0", "两", "十", "十二", "二十", "九十九", "100"]);
        assert!((1..100).all(|number| numeral_value(&numeral(number)) == Some(number)));
        assert_eq!(["二", "", "一二", "十十", "张"].map(numeral_value), [Some(2), None, None, None, None]);
    }
}
