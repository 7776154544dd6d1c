//! Turning the English of a line of a trace into part of a sentence.

use sgs_diagnostic::Text;

use super::story;

/// "甲 draws 2 cards" as "甲" and "draw 2 cards".
pub fn in_the_infinitive(deed: &str) -> Option<(&str, String)> {
    let (seat, rest) = deed.split_once(' ').filter(|(first, _)| story::is_a_seat(first))?;
    let (verb, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    let verb = if verb == "is" { "be" } else { verb.strip_suffix('s').filter(|_| verb != "has")? };
    Some((seat, format!("{verb} {rest}").trim_end().into()))
}

pub fn denied(deed: &str) -> String {
    if let Some((_, place)) = moved(deed) {
        return format!("no more goes to {place}");
    }
    let deed = story::without(deed, '(', ')', |remark| remark.contains(" -> "));
    let verbs = [
        (" is now ", " does not become "),
        (" is ", " is not "),
        (" changes", " does not change"),
        (" change", " do not change"),
        (" has no ", " has its "),
        (" becomes ", " does not become "),
        (" turns ", " does not turn "),
    ];
    let verb = verbs.into_iter().find(|(verb, _)| deed.contains(verb));
    verb.map_or(format!("it is not so that {deed}"), |(verb, opposite)| deed.replacen(verb, opposite, 1))
}

/// For a line that is not about what someone does.
pub fn of_a_thing(name: &str, deed: &Text) -> Text {
    let change = [" change (", " changes ("].into_iter().find_map(|verb| deed.en.strip_suffix(')')?.split_once(verb));
    let change = change.and_then(|(what, change)| Some((what, change.split_once(" -> ")?)));
    let en = change.map_or(format!("{name}: {}", deed.en), |(what, (old, new))| {
        format!("{name} takes {what} from {old} to {new}")
    });
    let sent = moved(&deed.en).map(|(cards, place)| format!("{name} sends {cards} to {place}"));
    Text { en: sent.unwrap_or(en), zh: format!("{name}：{}", deed.zh) }
}

/// The cards and the place of "to 甲's 田: 杀".
fn moved(deed: &str) -> Option<(&str, &str)> {
    deed.strip_prefix("to ")?.split_once(": ").map(|(place, cards)| (cards, place))
}
