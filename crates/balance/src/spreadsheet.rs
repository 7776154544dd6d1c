//! A report as one CSV table, with a row for each figure, so that a spreadsheet can filter or pivot it.

use sgs_diagnostic::Lang;

use crate::Report;
use crate::layout::{caveat, choice_name, footer, heading};
use crate::report::{Estimate, GeneralReport, Paired};

/// Without it, Excel reads the file in the code page of the machine.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// A heading or a measure, in English and in Chinese.
type Label = (&'static str, &'static str);

const WIN_RATE: Label = ("win_rate", "胜率");
const TAKE_UP: Label = ("take_up", "采用率");
const EDGE: Label = ("edge", "优势");

struct Sheet {
    lang: Lang,
    rows: Vec<[String; 7]>,
}

/// What some rows are about.
#[derive(Clone, Copy)]
struct Topic<'a> {
    table: Label,
    name: &'a str,
    games: u64,
}

impl Report {
    pub fn csv(&self, lang: Lang) -> Vec<u8> {
        let (summary, mut sheet) = (&self.summary, Sheet { lang, rows: Vec::new() });
        let run = |name| Topic { table: ("run", "运行"), name, games: summary.games };
        let (settings, caveat) = (format!("{} ({})", heading(summary).get(lang), footer(summary).get(lang)), caveat());
        sheet.add(run(&settings), ("settings", "设置"), Default::default());
        sheet.add(run(caveat.get(lang)), ("note", "说明"), Default::default());
        for (measure, count) in [(("draws", "平局"), summary.draws), (("errors", "出错"), summary.errors)] {
            sheet.number(run(""), measure, count);
        }
        for side in &self.sides {
            let games = summary.games.saturating_sub(summary.errors);
            sheet.estimate(Topic { table: ("sides", "各方"), name: &side.name, games }, WIN_RATE, side.win_rate);
        }
        if let Some(general) = &self.general {
            sheet.general(general);
        }
        if let Some(against) = &self.against {
            sheet.paired(("against", "对比"), against.overall.as_slice());
            sheet.paired(("against_roles", "对比：身份"), &against.roles);
            sheet.paired(("against_sides", "对比：各方"), &against.sides);
            sheet.paired(("against_generals", "对比：武将"), &against.generals);
        }
        for standing in &self.roster {
            let topic = Topic { table: ("roster", "武将池"), name: &standing.name, games: standing.games };
            sheet.number(topic, ("rank", "名次"), standing.rank);
            sheet.estimate(topic, WIN_RATE, standing.win_rate);
            sheet.estimate(topic, EDGE, standing.edge);
        }
        sheet.bytes().expect("writing to memory cannot fail")
    }
}

impl Sheet {
    fn general(&mut self, general: &GeneralReport) {
        let topic = Topic { table: ("general", "武将"), name: &general.name, games: general.overall.games };
        self.paired(topic.table, std::slice::from_ref(&general.overall));
        self.paired(("roles", "身份"), &general.roles);
        for (measure, mean) in [
            (("turns", "回合数"), &general.turns),
            (("cards_gained", "获得牌数"), &general.cards_gained),
            (("damage_dealt", "造成伤害"), &general.damage_dealt),
            (("damage_taken", "受到伤害"), &general.damage_taken),
        ] {
            self.estimate(Topic { table: ("per_game", "每局"), ..topic }, measure, mean.own);
            self.estimate(
                Topic { table: ("per_game_stand_in", "每局：替身"), name: "", ..topic },
                measure,
                mean.stand_in,
            );
        }
        for skill in &general.skills {
            let topic = Topic { table: ("skills", "技能"), name: &skill.name, ..topic };
            self.number(topic, ("offered", "可发动次数"), skill.offered);
            self.number(topic, ("used", "发动次数"), skill.used);
            self.number(topic, ("compulsory", "强制发动次数"), skill.compulsory);
            self.estimate(topic, ("active", "生效的对局"), skill.active);
            skill.take_up.into_iter().for_each(|share| self.estimate(topic, TAKE_UP, share));
            for choice in &skill.choices {
                let name = format!("{} {}", skill.name, choice_name(choice).get(self.lang));
                let topic = Topic { table: ("choices", "选项"), name: &name, ..topic };
                self.number(topic, ("offered", "可选次数"), choice.offered);
                self.number(topic, ("taken", "选择次数"), choice.taken);
                self.estimate(topic, TAKE_UP, choice.take_up);
            }
        }
        for (table, others) in [(("partners", "搭档"), &general.partners), (("opponents", "对手"), &general.opponents)]
        {
            for other in others {
                let topic = Topic { table, name: &other.name, games: other.games };
                self.estimate(topic, WIN_RATE, other.win_rate);
                self.estimate(topic, EDGE, other.edge);
            }
        }
    }

    fn paired(&mut self, table: Label, rows: &[Paired]) {
        for row in rows {
            let topic = Topic { table, name: &row.name, games: row.games };
            self.estimate(topic, WIN_RATE, row.win_rate);
            self.estimate(topic, ("baseline", "对照胜率"), row.baseline);
            self.estimate(topic, ("difference", "差值"), row.difference);
            self.number(topic, ("p", "p 值"), row.p);
            self.number(topic, ("significant", "超出误差"), u8::from(row.significant));
        }
    }

    fn number(&mut self, topic: Topic, measure: Label, value: impl ToString) {
        self.add(topic, measure, [value.to_string(), String::new(), String::new()]);
    }

    fn estimate(&mut self, topic: Topic, measure: Label, Estimate { value, low, high }: Estimate) {
        self.add(topic, measure, [value, low, high].map(|number| number.to_string()));
    }

    fn add(&mut self, topic: Topic, measure: Label, [value, low, high]: [String; 3]) {
        let [table, measure] = [topic.table, measure].map(|(en, zh)| self.lang.pick(en, zh).to_string());
        self.rows.push([table, inert(topic.name), measure, topic.games.to_string(), value, low, high]);
    }

    fn bytes(&self) -> Result<Vec<u8>, csv::Error> {
        let mut bytes = BYTE_ORDER_MARK.as_bytes().to_vec();
        let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(&mut bytes);
        writer.write_record(self.lang.pick(
            ["table", "name", "measure", "games", "value", "low", "high"],
            ["表", "名称", "指标", "局数", "数值", "下限", "上限"],
        ))?;
        self.rows.iter().try_for_each(|row| writer.write_record(row))?;
        writer.flush()?;
        drop(writer);
        Ok(bytes)
    }
}

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
fn inert(text: &str) -> String {
    // Where the separator is a semicolon, a cell would begin after each one.
    let text = text.replace(char::is_control, " ").replace(';', "；");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}
