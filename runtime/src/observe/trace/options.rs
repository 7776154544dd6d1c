//! What an option with no label does: in the words of the card text if it numbers them, or else as its code.

use super::Names;
use crate::program::{Menu, SkillOrigin};

/// The most characters of code that are shown.
const MAX_CODE: usize = 60;

impl Names<'_> {
    pub(super) fn option_meaning(&self, menu: u32, option: usize) -> Option<String> {
        let menu = self.game.program.menus.get(menu as usize)?;
        let worded = self.worded_options(menu).and_then(|options| options.get(option).map(ToString::to_string));
        worded.or_else(|| self.option_code(menu, option))
    }

    /// Lists of the same length are matched in order, and only if the text has as many of them as the code.
    fn worded_options(&self, menu: &Menu) -> Option<Vec<&str>> {
        let program = self.game.program;
        let id = menu.skill.or(self.game.question()?.source)?;
        let text = match program.skills[id].origin {
            SkillOrigin::Card(name) => program.names[name].text.as_deref(),
            _ => program.skills[id].text.as_deref(),
        };
        let count = menu.bodies.len();
        let mut lists = numbered_lists(text?);
        lists.retain(|list| list.len() == count);
        let siblings = program.menus.iter().filter(|other| other.skill == Some(id) && other.bodies.len() == count);
        let mut places: Vec<_> = siblings.chain([menu]).filter_map(|menu| menu.bodies.first()).collect();
        places.sort();
        places.dedup();
        let position = places.iter().position(|&place| Some(place) == menu.bodies.first())?;
        (places.len() == lists.len()).then(|| lists.swap_remove(position))
    }

    fn option_code(&self, menu: &Menu, option: usize) -> Option<String> {
        let span = menu.bodies.get(option)?;
        let file = self.game.program.files.get(span.file.0 as usize)?;
        let block = file.text.get(span.start as usize..span.end as usize)?.trim();
        let inside = block.strip_prefix(['{', '｛'])?.strip_suffix(['}', '｝'])?;
        let lines = inside.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
        let code = Vec::from_iter(lines).join("; ").replace(char::is_control, " ");
        let shown: String = code.chars().take(MAX_CODE).collect();
        (!code.is_empty()).then(|| if shown.len() < code.len() { shown + "…" } else { shown })
    }
}

/// Each run of `1.…；2.…` in a text. An item ends at the next number, and the last at the end of its sentence.
fn numbered_lists(text: &str) -> Vec<Vec<&str>> {
    let (mut lists, mut rest) = (Vec::new(), text);
    while let Some((_, after)) = split_at_number(rest, 1) {
        let mut list = Vec::new();
        rest = after;
        while let Some((item, after)) =
            split_at_number(rest, list.len() + 2).filter(|(item, _)| split_at_number(item, 1).is_none())
        {
            list.push(item);
            rest = after;
        }
        list.extend(rest.split(['。', '；', ';']).next().and_then(|item| item.split(". ").next()));
        let is_padding = |c: char| c.is_whitespace() || "；;，,。.".contains(c);
        lists.push(list.into_iter().map(|item| item.trim_matches(is_padding)).collect());
    }
    lists
}

/// What is before and after the first `2.`, `2、` or `②`.
fn split_at_number(text: &str, number: usize) -> Option<(&str, &str)> {
    let circled = char::from_u32('①' as u32 + number as u32 - 1).filter(|_| number <= 20).map(String::from);
    let markers = ['.', '．', '、'].map(|stop| format!("{number}{stop}")).into_iter().chain(circled);
    let starts_item = |at: usize| !text[..at].ends_with(|c: char| c.is_alphanumeric() && c != '项' || "+-".contains(c));
    let find =
        |marker: String| text.match_indices(&marker).find(|&(at, _)| starts_item(at)).map(|(at, _)| (at, marker.len()));
    let (at, length) = markers.filter_map(find).min()?;
    Some((&text[..at], text[at + length..].trim_start()))
}

#[cfg(test)]
mod tests {
    use super::numbered_lists;

    #[test]
    fn lists_are_read_off_a_text() {
        let lists =
            numbered_lists("选择一项：1.摸一张牌；2.手牌上限+1。然后其选择一项：①翻面；②失去1点体力。然后你摸牌。");
        assert_eq!(lists, [["摸一张牌", "手牌上限+1"], ["翻面", "失去1点体力"]]);
        assert_eq!(numbered_lists("Choose one: 1. draw a card; 2. recover 1 HP."), [["draw a card", "recover 1 HP"]]);
        assert!(numbered_lists("你的手牌上限+1、攻击范围+2、距离-1。").is_empty());
    }
}
