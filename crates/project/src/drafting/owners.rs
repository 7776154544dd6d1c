//! A general for every skill, so that all that was drafted is on some card: from a table's 武将 column, or made up.

use std::collections::BTreeSet;

use sgs_diagnostic::text;
use sgs_dsl::simplified;
use sgs_text_lint::Cells;

use super::header::Header;
use super::manuscript::Manuscript;

const USUAL_KINGDOM: &str = "群";
const USUAL_HP: i32 = 4;
/// As many as fit on a card.
const SKILLS_EACH: usize = 4;

impl Manuscript {
    /// Gives where each general's rows start, with its position. A merged cell names it only in the first of them.
    pub(super) fn add_owners(&mut self, rows: &[Cells]) -> Vec<(usize, usize)> {
        let (mut labels, mut starts, mut known) = (Vec::new(), Vec::new(), Vec::new());
        for (start, cells) in rows {
            let headings: Vec<_> = cells.iter().filter_map(|(column, cell)| Some((*column, label(cell)?))).collect();
            if headings.iter().any(|(_, label)| *label == "武将") && cells.len() > 1 {
                labels = headings;
                continue;
            }
            let cell = |column: usize| cells.iter().find(|(at, _)| *at == column).map_or("", |(_, cell)| cell.trim());
            let named = labels.iter().find(|(_, label)| *label == "武将").map(|(column, _)| cell(*column));
            let Some(name) = named.filter(|name| !name.is_empty()) else { continue };
            let position = known.iter().position(|other| *other == name).unwrap_or_else(|| {
                known.push(name);
                self.generals.push(Header::named(name));
                known.len() - 1
            });
            let position = self.generals.len() - known.len() + position;
            starts.push((*start, position));
            for (column, label) in labels.iter().filter(|(_, label)| *label != "武将") {
                // A spreadsheet may write 3 as 3.0.
                let number = cell(*column).parse::<f64>().ok().filter(|_| matches!(*label, "体力" | "护甲"));
                let value = number.map_or_else(|| cell(*column).replace(' ', "·"), |number| number.to_string());
                let particular = format!("{label} {value}");
                if let Some(particular) = Header::of_line(&particular).filter(|it| !it.is_named()) {
                    self.generals[position].absorb(&particular);
                }
            }
        }
        starts
    }

    pub(super) fn give_every_skill_an_owner(&mut self) {
        // A name with no skill and no kingdom is more likely a footer than a general.
        let owners: BTreeSet<usize> = self.entries.iter().filter_map(|entry| entry.general).collect();
        for (_, header) in self.generals.iter_mut().enumerate().filter(|(position, _)| owners.contains(position)) {
            let name = header.name_and_title().0.to_string();
            if header.kingdoms.is_empty() {
                header.kingdoms.push(USUAL_KINGDOM.into());
                self.remarks.push(text!(
                    "{name}: no kingdom is given, so it is {USUAL_KINGDOM}",
                    "{name}：没有写明势力，暂定为{USUAL_KINGDOM}"
                ));
            }
            if header.hp.is_none() {
                header.hp = Some((USUAL_HP, USUAL_HP));
                let remark =
                    text!("{name}: no HP is given, so it has {USUAL_HP}", "{name}：没有写明体力，暂定为 {USUAL_HP}");
                self.remarks.push(remark);
            }
        }
        let mut loose: Vec<_> = self.entries.iter_mut().filter(|entry| entry.general.is_none()).collect();
        let (count, is_one) = (loose.len(), loose.len() <= SKILLS_EACH);
        for (number, skills) in (1..).zip(loose.chunks_mut(SKILLS_EACH)) {
            skills.iter_mut().for_each(|skill| skill.general = Some(self.generals.len()));
            let mut header = Header::named(&if is_one { "无名氏".into() } else { format!("无名氏{number}") });
            header.kingdoms.push(USUAL_KINGDOM.into());
            (header.hp, header.is_female) = (Some((USUAL_HP, USUAL_HP)), Some(false));
            self.generals.push(header);
        }
        self.remarks.extend((count > 0).then(|| {
            text!(
                "skills with no general, which 无名氏 has for now: {count}",
                "{count} 个技能没有写明武将，暂时放在“无名氏”名下"
            )
        }));
    }
}

/// The word that a pasted general would have before what stands in this column.
fn label(heading: &str) -> Option<&'static str> {
    Some(match simplified(heading.trim().trim_end_matches([':', '：'])).to_lowercase().as_str() {
        "武将" | "武将名" | "武将名称" | "武将名字" | "所属武将" | "姓名" | "角色" | "general" => {
            "武将"
        }
        "势力" | "国籍" | "阵营" | "kingdom" => "势力",
        "体力" | "体力值" | "体力上限" | "血量" | "勾玉" | "hp" => "体力",
        "护甲" | "armour" | "armor" => "护甲",
        "性别" | "gender" => "性别",
        "称号" | "title" => "称号",
        "编号" => "编号",
        "画师" | "插画" | "artist" => "画师",
        "设计" | "设计者" | "作者" | "designer" => "设计",
        _ => return None,
    })
}

/// By the first separator that gives it a column of generals.
pub(super) fn rows_of_table(text: &str) -> Vec<Cells> {
    let heads = |(_, cells): &Cells| cells.len() > 1 && cells.iter().any(|(_, cell)| label(cell) == Some("武将"));
    sgs_text_lint::tables(text).find(|rows| rows.iter().any(heads)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_table_with_chinese_commas_keeps_its_generals() {
        let rows = super::rows_of_table("武将，技能，描述\n书生，夜读，你的手牌上限+1。\n");
        assert_eq!(rows[1].1[0].1, "书生");
    }
}
