//! The tables of a report.

use sgs_diagnostic::{Lang, Text, text};

use super::{Row, Scale, Section, choice_name, percent, points};
use crate::Report;
use crate::report::{
    ChoiceUse, Comparison, DOUBT, Estimate, GeneralReport, Mean, Opponent, Paired, SkillUse, Standing,
};
use crate::statistics::ratio;

/// How many rows a summary keeps from each end of a long list.
const OPPONENTS_SHOWN: usize = 4;
const CHANGES_SHOWN: usize = 8;
const STANDINGS_SHOWN: usize = 20;
const STANDINGS_SHOWN_BESIDE_MORE: usize = 3;

const GAMES: (&str, &str) = ("games", "局数");
const WIN_RATE: (&str, &str) = ("win rate", "胜率");
const INTERVAL: (&str, &str) = ("likely range", "误差范围");
const OVER_AVERAGE: (&str, &str) = ("over average", "高出平均");
const EDGE: (&str, &str) = ("over usual", "高出平时");
const NOTHING: &str = "-";

pub(super) fn of(report: &Report, lang: Lang) -> Vec<Section> {
    let tables = Tables { lang };
    let mut sections = Vec::new();
    sections.extend(report.against.iter().flat_map(|against| tables.comparison(against)));
    match &report.general {
        Some(general) => sections.extend(tables.general(general)),
        None if report.against.is_some() => {}
        None => sections.push(tables.sides(report)),
    }
    let is_plain = report.general.is_none() && report.against.is_none();
    sections.push(tables.roster(&report.roster, if is_plain { STANDINGS_SHOWN } else { STANDINGS_SHOWN_BESIDE_MORE }));
    sections.retain(|section| !section.rows.is_empty());
    sections
}

struct Tables {
    lang: Lang,
}

impl Tables {
    fn section(&self, title: Text, note: Text, columns: &[(&str, &str)], scale: Scale, rows: Vec<Row>) -> Section {
        let columns = columns.iter().map(|(en, zh)| self.lang.pick(en, zh).to_string()).collect();
        Section { title: title.get(self.lang).into(), note: note.get(self.lang).into(), columns, rows, scale }
    }

    fn interval(&self, estimate: Estimate, write: fn(f64) -> String) -> String {
        format!("{} {} {}", write(estimate.low), self.lang.pick("to", "~"), write(estimate.high))
    }

    fn sides(&self, report: &Report) -> Section {
        let summary = &report.summary;
        let sides = report.sides.iter().map(|side| {
            let cells = [side.wins.to_string(), percent(side.win_rate.value), self.interval(side.win_rate, percent)];
            row(&side.name, cells, Some(side.win_rate))
        });
        let others =
            [(self.lang.pick("draws", "平局"), summary.draws), (self.lang.pick("errors", "出错"), summary.errors)];
        let others = others.map(|(name, count)| row(name, [count.to_string(), String::new(), String::new()], None));
        let columns = [("side", "阵营"), GAMES, WIN_RATE, INTERVAL];
        self.section(text!("Wins", "各方胜率"), Text::default(), &columns, Scale::Rate, sides.chain(others).collect())
    }

    fn roster(&self, roster: &[Standing], shown: usize) -> Section {
        let standing = |standing: &Standing| {
            let Standing { rank, games, edge, .. } = *standing;
            let cells = [rank.to_string(), games.to_string(), points(edge.value), self.interval(edge, points)];
            let is_minor = !standing.own && is_inner(rank - 1, roster.len(), shown);
            Row { stands_out: standing.own, is_minor, ..row(&standing.name, cells, Some(edge)) }
        };
        let note = text!(
            "How many more games in a hundred a general wins than the average general does in the same roles.",
            "“高出平均”是同样的身份下，这名武将每一百局比一般武将多赢几局。"
        );
        let columns = [("general", "武将"), ("rank", "名次"), GAMES, OVER_AVERAGE, INTERVAL];
        self.section(
            text!("The roster", "武将池"),
            note,
            &columns,
            Scale::Points,
            roster.iter().map(standing).collect(),
        )
    }

    fn general(&self, general: &GeneralReport) -> Vec<Section> {
        let name = &general.name;
        let note = text!(
            "Each deal is played again with a stand-in from the roster in the same seat. The filled dot is {name}, and the hollow one its stand-ins.",
            "每一局都用同样的牌再打一遍，由武将池里的另一名武将（替身）坐同一个座位。实心点是{name}，空心点是替身。"
        );
        let rows = self.by_role(&general.overall, &general.roles);
        let roles = self.paired(
            text!("{name} by role", "{name}各身份的胜率"),
            note,
            ("role", "身份"),
            ("stand-ins", "替身"),
            rows,
        );
        let (skills, choices) = (self.skills(general), self.choices(general));
        vec![roles, skills, choices, self.activity(general), self.partners(general), self.opponents(general)]
    }

    fn skills(&self, general: &GeneralReport) -> Section {
        let skill = |skill: &SkillUse| {
            let is_passive = skill.offered == 0 && skill.active.value > 0.0;
            let each_game =
                |count| if is_passive { NOTHING.into() } else { format!("{:.2}", ratio(count, general.overall.games)) };
            let taken = match [skill.used, skill.offered].map(|count| count.saturating_sub(skill.compulsory)) {
                _ if is_passive => self.lang.pick("passive", "持续生效").into(),
                [_, 0] if skill.compulsory > 0 => self.lang.pick("compulsory", "强制").into(),
                [_, 0] => NOTHING.into(),
                [taken, offered] => percent(skill.take_up.map_or(ratio(taken, offered), |share| share.value)),
            };
            row(
                &skill.name,
                [each_game(skill.offered), each_game(skill.used), taken, percent(skill.active.value)],
                Some(skill.active),
            )
        };
        let note = text!(
            "Offered and used are times a game. An action counts as offered at each choice of the play phase, and as taken up if it is used at all in that turn. The plot is the share of games in which the skill did anything.",
            "“可发动”和“发动”是每局的次数。出牌阶段的技能，每做一次选择就算一次可发动，而一个回合里只要发动过就算采用。图中是技能生效过的对局所占的比例。"
        );
        let columns = [
            ("skill", "技能"),
            ("offered", "可发动"),
            ("used", "发动"),
            ("taken up", "采用率"),
            ("games active", "生效对局"),
        ];
        self.section(
            text!("Skills, a game", "技能（每局）"),
            note,
            &columns,
            Scale::Rate,
            general.skills.iter().map(skill).collect(),
        )
    }

    fn choices(&self, general: &GeneralReport) -> Section {
        let each_game = |count| format!("{:.2}", ratio(count, general.overall.games));
        let choice = |skill: &SkillUse, choice: &ChoiceUse| {
            let cells = [each_game(choice.offered), each_game(choice.taken), percent(choice.take_up.value)];
            row(&format!("{} {}", skill.name, choice_name(choice).get(self.lang)), cells, Some(choice.take_up))
        };
        let rows = general.skills.iter().flat_map(|skill| skill.choices.iter().map(|one| choice(skill, one)));
        let note = text!(
            "Each option, and each “may” inside a skill, whoever chooses. Times a game, leaving out those with no other answer.",
            "技能里的每个选项和每个“可以”，不论由谁来选。数字是每局的次数，别无选择的不算在内。"
        );
        let columns = [("choice", "选项"), ("offered", "可选"), ("taken", "选择"), ("taken up", "采用率")];
        self.section(text!("Choices inside skills", "技能里的选择"), note, &columns, Scale::Rate, rows.collect())
    }

    fn activity(&self, general: &GeneralReport) -> Section {
        let number = |value: f64| format!("{value:.2}");
        let measure = |(en, zh, mean): (&str, &str, &Mean)| {
            let cells = [number(mean.own.value), self.interval(mean.own, number), number(mean.stand_in.value)];
            Row { baseline: Some(mean.stand_in), ..row(self.lang.pick(en, zh), cells, Some(mean.own)) }
        };
        let measures = [
            ("cards gained", "获得牌数", &general.cards_gained),
            ("damage dealt", "造成伤害", &general.damage_dealt),
            ("damage taken", "受到伤害", &general.damage_taken),
            ("turns", "回合数", &general.turns),
        ];
        let note = text!(
            "Cards gained include those of the draw phase, and not the opening hand.",
            "获得牌数包括摸牌阶段摸的牌，不包括起始手牌。"
        );
        let columns = [("", ""), (general.name.as_str(), general.name.as_str()), INTERVAL, ("stand-ins", "替身")];
        self.section(
            text!("Cards and damage, a game", "牌与伤害（每局）"),
            note,
            &columns,
            Scale::Count,
            measures.map(measure).into(),
        )
    }

    fn ranked(&self, others: &[Opponent]) -> Vec<Row> {
        let other = |(position, other): (usize, &Opponent)| {
            let Opponent { games, win_rate, edge, .. } = *other;
            let cells = [games.to_string(), percent(win_rate.value), points(edge.value), self.interval(edge, points)];
            Row { is_minor: is_inner(position, others.len(), OPPONENTS_SHOWN), ..row(&other.name, cells, Some(edge)) }
        };
        others.iter().enumerate().map(other).collect()
    }

    fn partners(&self, general: &GeneralReport) -> Section {
        let name = &general.name;
        let note = text!(
            "The win rate is that of {name} with this deputy, and beside it is how far that is over its usual one. Each partner starts with {DOUBT} usual games.",
            "胜率是以这名武将为副将时{name}的胜率，“高出平时”是它与平时胜率的差。每个搭档都预先计入 {DOUBT} 局平常的对局。"
        );
        let (title, rows) = (text!("Partners, from the best", "搭档（从最好到最差）"), self.ranked(&general.partners));
        self.section(title, note, &[("partner", "搭档"), GAMES, WIN_RATE, EDGE, INTERVAL], Scale::Points, rows)
    }

    fn opponents(&self, general: &GeneralReport) -> Section {
        let name = &general.name;
        let note = text!(
            "The win rate is that of {name} with this general on another side, and beside it is how far that is over its usual one. So that a few lucky games count for little, each opponent starts with {DOUBT} usual games.",
            "胜率是这名武将在敌方时{name}的胜率，“高出平时”是它与平时胜率的差。为了不被少数几局的运气左右，每个对手都预先计入 {DOUBT} 局平常的对局。"
        );
        let rows = self.ranked(&general.opponents);
        let title = text!("Opponents, from the easiest to the hardest", "对手（从最好打到最难打）");
        self.section(title, note, &[("opponent", "对手"), GAMES, WIN_RATE, EDGE, INTERVAL], Scale::Points, rows)
    }

    fn comparison(&self, against: &Comparison) -> Vec<Section> {
        let note = text!(
            "Both versions play the same deals. The filled dot is this version, and the hollow one the other. Whether a difference is more than luck allows for how many are tested.",
            "两个版本用同样的牌对局。实心点是这个版本，空心点是对比的版本。判断差别是不是运气时，已考虑同时比较了多少项。"
        );
        let table = |title, note, first, rows| self.paired(title, note, first, ("other", "对比版"), rows);
        if let Some(overall) = &against.overall {
            let title = text!("This version against the other", "与另一个版本对比");
            return vec![table(title, note, ("role", "身份"), self.by_role(overall, &against.roles))];
        }
        let sides = against.sides.iter().map(|side| self.pair(&side.name, side)).collect();
        let generals = against.generals.iter().enumerate().map(|(position, general)| {
            let is_wanted = general.significant || against.changed.contains(&general.name);
            let is_minor = !is_wanted && (position >= CHANGES_SHOWN || general.wins == general.baseline_wins);
            Row { is_minor, ..self.pair(&general.name, general) }
        });
        vec![
            table(text!("Sides, against the other version", "各方：与另一个版本对比"), note, ("side", "阵营"), sides),
            table(
                text!("Generals, from the clearest change", "武将：变化最明显的在前"),
                Text::default(),
                ("general", "武将"),
                generals.collect(),
            ),
        ]
    }

    fn paired(&self, title: Text, note: Text, first: (&str, &str), baseline: (&str, &str), rows: Vec<Row>) -> Section {
        let columns = [
            first,
            GAMES,
            WIN_RATE,
            INTERVAL,
            baseline,
            ("difference", "差值"),
            INTERVAL,
            ("more than luck", "不是运气"),
        ];
        self.section(title, note, &columns, Scale::Rate, rows)
    }

    fn by_role(&self, overall: &Paired, roles: &[Paired]) -> Vec<Row> {
        let named = roles.iter().filter(|role| !role.name.is_empty()).map(|role| self.pair(&role.name, role));
        let all =
            (roles.len() > 1 || named.clone().count() == 0).then(|| self.pair(self.lang.pick("all", "全部"), overall));
        named.chain(all).collect()
    }

    fn pair(&self, name: &str, pair: &Paired) -> Row {
        let cells = [
            pair.games.to_string(),
            percent(pair.win_rate.value),
            self.interval(pair.win_rate, percent),
            percent(pair.baseline.value),
            points(pair.difference.value),
            self.interval(pair.difference, points),
            if pair.significant { self.lang.pick("yes", "是") } else { self.lang.pick("unclear", "说不准") }.into(),
        ];
        Row { stands_out: pair.significant, baseline: Some(pair.baseline), ..row(name, cells, Some(pair.win_rate)) }
    }
}

fn row<const N: usize>(name: &str, numbers: [String; N], mark: Option<Estimate>) -> Row {
    Row { cells: [name.to_string()].into_iter().chain(numbers).collect(), mark, ..Row::default() }
}

fn is_inner(position: usize, length: usize, shown: usize) -> bool {
    position >= shown && position + shown < length
}
