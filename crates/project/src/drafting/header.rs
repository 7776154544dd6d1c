//! What stands above a general's skills: `关羽 蜀 4体力 男`, in any order, on one line or on several.

use sgs_dsl::{numeral_value, simplified};

/// Those that are recognised with no label.
const KINGDOMS: &str = "魏蜀吴群神晋";
/// What a version of a general has before its name.
const EDITIONS: [&str; 10] = ["界", "谋", "势", "星", "新", "旧", "SP", "☆SP", "OL", "手杀"];
/// They tell a name from a title.
const SURNAMES: &str = "曹刘孙张关赵马黄诸司夏周陆吕袁董王李陈许徐郭荀贾邓姜庞甘鲁杨朱蔡何卢孟韩潘钟程";
const HP_WORDS: [&str; 9] = ["体力上限", "体力值", "体力", "阴阳鱼", "勾玉", "血量", "血", "hp", "HP"];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Header {
    /// Its name, and perhaps a title, in either order.
    words: Vec<String>,
    name: Option<String>,
    pub kingdoms: Vec<String>,
    /// The HP that it starts with, and its maximum.
    pub hp: Option<(i32, i32)>,
    pub armour: Option<i32>,
    pub is_female: Option<bool>,
    /// Each with its keyword, such as `title`.
    pub strings: Vec<(&'static str, String)>,
}

impl Header {
    pub fn named(name: &str) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    /// Absent unless the line holds nothing but a general's particulars, or a short name.
    pub fn of_line(line: &str) -> Option<Self> {
        let line = line.trim().trim_end_matches('。');
        if line.chars().count() > 80 || line.contains(['。', '你']) || line.starts_with('|') {
            return None;
        }
        let (mut header, mut number) = (Self::default(), None);
        let parted = parted(line);
        let mut words = parted.split_whitespace().filter(|word| !matches!(*word, "·" | "-" | "+"));
        while let Some(word) = words.next() {
            let plain = simplified(word);
            match (&*plain, label(&plain)) {
                ("武将" | "武将名" | "姓名" | "名字", _) => {
                    let first = words.next()?;
                    let rest = if EDITIONS.contains(&&*simplified(first)) { words.next() } else { None };
                    header.name = Some([first, rest.unwrap_or_default()].concat());
                }
                ("势力", _) => header.kingdoms.push(simplified(words.next()?).trim_end_matches("势力").into()),
                ("护甲", _) if let Some(armour) = words.clone().next().and_then(amount) => {
                    header.armour = words.next().and(Some(armour));
                }
                ("护甲", _) => header.armour = Some(amount(number.take()?)?),
                ("性别", _) => {}
                (_, Some(keyword)) => header.strings.push((keyword, words.next()?.into())),
                _ if HP_WORDS.contains(&&*plain) => match number.take() {
                    Some(number) => header.read_hp(number)?,
                    None => header.read_hp(words.next()?.trim_end_matches(|c| "点体力血勾玉".contains(c)))?,
                },
                _ if word.chars().all(|c| c.is_ascii_digit() || c == '/') => number = Some(word),
                _ if header.read_particulars(&plain) => {}
                _ if is_id(word) => header.strings.push(("id", word.into())),
                _ => header.add_word(word),
            }
        }
        if let Some(number) = number.filter(|_| header.hp.is_none()) {
            header.facts().checked_sub(1)?;
            header.read_hp(number)?;
        }
        let is_short = header.words.len() <= 2 && header.words.iter().all(|word| word.chars().count() <= 10);
        let is_labelled_text = header.facts() == 0 && line.contains(['：', ':', '，', '；']);
        (is_short && !is_labelled_text && header != Self::default()).then_some(header)
    }

    fn add_word(&mut self, word: &str) {
        // 蜀·关羽 has a kingdom before it, and 神·关羽 a part of its name.
        let parts = word.split_once('·').filter(|(first, _)| *first != "神" && is_kingdom(&simplified(first)));
        self.kingdoms.extend(parts.map(|(kingdom, _)| simplified(kingdom).into()));
        let word = parts.map_or(word, |(_, name)| name);
        match self.words.last_mut().filter(|last| EDITIONS.contains(&&*simplified(last))) {
            Some(edition) => edition.push_str(word),
            None => self.words.push(word.into()),
        }
    }

    /// A word such as `蜀4血男`. Nothing is taken from one that has anything else in it.
    fn read_particulars(&mut self, word: &str) -> bool {
        let (mut read, mut rest) = (self.clone(), word);
        while !rest.is_empty() {
            match read.read_particular(rest) {
                Some(after) => rest = after,
                None => return false,
            }
        }
        *self = read;
        true
    }

    fn read_particular<'w>(&mut self, word: &'w str) -> Option<&'w str> {
        let without = |word: &'w str, ends: &[&str]| ends.iter().find_map(|end| word.strip_prefix(end));
        let figures = |word: &'w str| {
            let is_figure = |c: char| c.is_ascii_digit() || c == '/' || sgs_dsl::is_numeral(c);
            word.split_at(word.find(|c| !is_figure(c)).unwrap_or(word.len()))
        };
        let (first, rest) = word.split_at(word.chars().next()?.len_utf8());
        let hearts = word.chars().filter(|c| "♥❤☯".contains(*c)).count() as i32;
        if is_kingdom(first) || rest.starts_with("势力") {
            self.kingdoms.push(first.into());
            Some(without(rest, &["势力", "国", "雄"]).unwrap_or(rest))
        } else if matches!(first, "男" | "女" | "♂" | "♀") {
            self.is_female = Some(matches!(first, "女" | "♀"));
            Some(without(rest, &["性"]).unwrap_or(rest))
        } else if hearts > 0 && word.chars().all(|c| "♥❤☯\u{FE0F}".contains(c)) {
            self.hp = Some((hearts, hearts));
            Some("")
        } else if let Some((number, rest)) = without(word, &HP_WORDS).map(figures) {
            self.read_hp(number).and(Some(rest))
        } else if let Some((number, rest)) = without(word, &["护甲"]).map(figures) {
            self.armour = Some(amount(number)?);
            Some(rest)
        } else {
            let (number, rest) = figures(word);
            let rest = without(rest, &["点"]).unwrap_or(rest);
            if let Some(rest) = without(rest, &["护甲", "甲"]) {
                self.armour = Some(amount(number)?);
                return Some(rest);
            }
            let rest = without(rest, &HP_WORDS).or((number.is_ascii() && !self.kingdoms.is_empty()).then_some(rest))?;
            self.read_hp(number).and(Some(rest))
        }
    }

    /// `4`, `3/4`, or with armour `3/4/1`.
    fn read_hp(&mut self, figures: &str) -> Option<()> {
        match figures.split('/').map(amount).collect::<Option<Vec<_>>>()?[..] {
            [hp] => self.hp = Some((hp, hp)),
            [hp, most] => self.hp = Some((hp, most)),
            [hp, most, armour] => (self.hp, self.armour) = (Some((hp, most)), Some(armour)),
            _ => return None,
        }
        Some(())
    }

    /// How many things it says that only a header would.
    pub fn facts(&self) -> usize {
        let said = [self.name.is_some(), !self.kingdoms.is_empty(), self.hp.is_some(), self.is_female.is_some()];
        said.into_iter().filter(|&is_said| is_said).count() + self.strings.len() + usize::from(self.armour.is_some())
    }

    pub fn is_named(&self) -> bool {
        self.name.is_some() || !self.words.is_empty()
    }

    /// Adds the next line, unless that says again what this has said, and so starts another general.
    pub fn absorb(&mut self, next: &Self) -> bool {
        let repeats = self.name.is_some() && next.name.is_some()
            || self.hp.is_some() && next.hp.is_some()
            || self.words.len() + next.words.len() > 2;
        if !repeats {
            self.words.extend_from_slice(&next.words);
            self.kingdoms.extend_from_slice(&next.kingdoms);
            self.strings.extend_from_slice(&next.strings);
            self.name = self.name.take().or_else(|| next.name.clone());
            (self.hp, self.armour) = (self.hp.or(next.hp), self.armour.or(next.armour));
            self.is_female = self.is_female.or(next.is_female);
        }
        !repeats
    }

    /// Its name, and the title that stands beside that with no label.
    pub fn name_and_title(&self) -> (&str, Option<&str>) {
        let unlikeliness = |word: &&String| {
            let has_surname = simplified(word).chars().take(2).any(|c| SURNAMES.contains(c));
            (!has_surname, word.chars().count())
        };
        let name = self.name.as_ref().or_else(|| self.words.iter().min_by_key(unlikeliness));
        let title = self.words.iter().find(|word| Some(*word) != name);
        (name.map_or("", String::as_str), title.map(String::as_str))
    }
}

/// With spaces for its punctuation, and ASCII digits. A `/` stays only between numbers.
fn parted(line: &str) -> String {
    let narrow =
        |c: char| if ('！'..='～').contains(&c) { char::from_u32(c as u32 - 0xFEE0).unwrap_or(c) } else { c };
    let line: Vec<char> = line.chars().map(narrow).collect();
    let is_digit = |at: Option<usize>| at.and_then(|at| line.get(at)).is_some_and(char::is_ascii_digit);
    let part = |(at, &c): (usize, &char)| match c {
        '/' if is_digit(at.checked_sub(1)) && is_digit(Some(at + 1)) => c,
        '-' if is_digit(Some(at + 1)) && at > 0 && line[at - 1].is_ascii_alphabetic() => c,
        _ if "/,、;:|()[]<>【】〖〗《》「」『』“”\"#*—-=".contains(c) => ' ',
        _ => c,
    };
    line.iter().enumerate().map(part).collect()
}

fn label(word: &str) -> Option<&'static str> {
    Some(match word {
        "称号" => "title",
        "编号" => "id",
        "画师" | "插画" => "artist",
        "设计" | "设计者" | "作者" => "designer",
        _ => return None,
    })
}

pub(super) fn is_kingdom(word: &str) -> bool {
    word.chars().count() == 1 && KINGDOMS.contains(word)
}

/// `SHU002`.
fn is_id(word: &str) -> bool {
    word.is_ascii()
        && word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.ends_with(|c: char| c.is_ascii_digit())
}

fn amount(figures: &str) -> Option<i32> {
    figures.parse().ok().or_else(|| numeral_value(figures))
}
