//! Figures that can be worked out by hand, at a table where nobody has a card that they can use.

use std::sync::LazyLock;

use sgs_balance::report::{Estimate, Mean, SkillUse};
use sgs_balance::{Layout, Report};
use sgs_bots::Kind;
use sgs_diagnostic::Lang;
use sgs_project::Project;

use super::{DUEL, Trial};
use crate::{SHIPPED, clean, lone_file};

/// Each has three turns. 守方 wins unless 攻方 is 霸者, or is 样本 and faces 弱者.
const SOURCE: &str = "
role 攻方, 守方
general 样本 { kingdom 群  hp 9  male  skills 必击, 可摸, 马术, 难遇 }
general 霸者 { kingdom 群  hp 9  male }
general 弱者 { kingdom 群  hp 9  male }
general 常人 { kingdom 群  hp 9  male }
锁定技 skill 必击 { at start_phase(self) { for rival in others { damage(self, rival, 2) } } }
skill 可摸 { may at end_phase(self) { draw(self, 1) } }
skill 难遇 { may at end_phase(self) if self.hp > 20 { draw(self, 1) } }
mode 演武 {
    players 2
    sides 攻方, 守方
    deck { 闪 ♥A ♥2 ♥3 ♥4 ♥5 ♥6 ♥7 ♥8 ♥9 ♥10 ♥J ♥Q ♥K ♦A ♦2 ♦3 ♦4 ♦5 ♦6 ♦7 ♦8 ♦9 ♦10 ♦J ♦Q ♦K }
    draft {
        for who in players { set_role(who, [攻方, 守方][who.seat]); reveal_role(who) }
        for who in players { set_general(who, random([霸者, 弱者, 常人], 1)[1]) }
    }
    deal { deal_hands(1) }
    play {
        let attacker = players[1]
        let defender = players[2]
        repeat 3 { for who in players { take_turn(who) } }
        if attacker is 霸者 or attacker is 样本 and defender is 弱者 { win(攻方, attacker) } else { win(守方, defender) }
    }
}";

static DRILL: LazyLock<Report> = LazyLock::new(|| {
    let project: Project = lone_file("a.sgs", SOURCE);
    Trial { mode: "演武", general: Some("样本"), bot: Kind::Random, games: 600, ..DUEL }.report(clean(&project))
});

fn holds(estimate: Estimate, truth: f64) -> bool {
    (estimate.low..=estimate.high).contains(&truth)
}

#[test]
fn skills_cards_and_damage_are_counted_exactly() {
    let general = DRILL.general.as_ref().unwrap();
    let row = |skill: &SkillUse| (skill.offered, skill.compulsory, skill.active.value);
    let [strike, draw, _, idle] = &general.skills[..] else { panic!("{:?}", general.skills) };
    assert_eq!((row(strike), strike.used), ((1800, 1800, 1.0), 1800));
    assert_eq!((draw.offered, draw.compulsory), (1800, 0));
    assert!((800..1000).contains(&draw.used), "a random bot takes half");
    assert_eq!((idle.name.as_str(), row(idle)), ("难遇", (0, 0, 0.0)));

    let means = |mean: &Mean| [mean.own.value, mean.stand_in.value];
    assert_eq!(
        [&general.turns, &general.damage_dealt, &general.damage_taken].map(means),
        [[3.0, 3.0], [6.0, 0.0], [0.0; 2]]
    );
    assert_eq!(general.cards_gained.stand_in.value, 6.0);
    assert_eq!((general.cards_gained.own.value * 600.0).round() as u64, 6 * 600 + draw.used);
    assert!(Layout::new(&DRILL, Lang::En).verdicts.last().unwrap().contains("难遇, which never acted"));
}

/// The same table, with skills that a bot has a plain opinion of.
static OPINIONS: LazyLock<Report> = LazyLock::new(|| {
    let skills = "
skill 取舍 {
    at end_phase(self) {
        choose 摸牌 { draw(self, 1) } or 受苦 { lose_hp(self, 1) }
        may { lose_hp(self, 2) }
        may pick victim: other
        lose_hp(victim, 1)
    }
}
skill 自伤 { action { lose_hp(self, 1) } }
skill 勤勉 { action once per phase { draw(self, 1) } }";
    let project = lone_file("a.sgs", &(SOURCE.replace("必击, 可摸, 马术, 难遇", "取舍, 自伤, 勤勉") + skills));
    Trial { mode: "演武", general: Some("样本"), games: 20, ..DUEL }.report(clean(&project))
});

#[test]
fn each_option_and_inner_may_has_its_take_up() {
    let choices = &OPINIONS.general.as_ref().unwrap().skills[0].choices;
    let rows: Vec<_> = choices.iter().map(|one| (one.option, one.wording.as_str(), one.offered, one.taken)).collect();
    assert_eq!(
        rows,
        [
            (Some(1), "摸牌", 60, 60),
            (Some(2), "受苦", 60, 0),
            (None, "lose_hp(self, 2)", 60, 0),
            (None, "may pick victim: other", 60, 60)
        ]
    );
    assert!(Layout::new(&OPINIONS, Lang::Zh).html().contains("取舍 第2项：受苦"));
    assert!(String::from_utf8(OPINIONS.csv(Lang::En)).unwrap().contains("choices,取舍 option 1: 摸牌,taken,20,60,,"));
}

#[test]
fn the_verdict_names_a_skill_that_bots_seldom_use_and_gives_one_figure_in_plain_words() {
    let general = OPINIONS.general.as_ref().unwrap();
    let uses = general.skills.iter().map(|skill| (skill.take_up.map(|share| share.value), skill.seldom_used));
    assert_eq!(uses.collect::<Vec<_>>(), [(None, false), (Some(0.0), true), (Some(1.0), false)]);
    let verdicts = Layout::new(&OPINIONS, Lang::En).verdicts.join("\n");
    assert!(verdicts.contains("Bots seldom use 自伤") && !verdicts.contains("勤勉"), "{verdicts}");
    assert!(!verdicts.contains("--") && !verdicts.contains("; p "), "{verdicts}");
    let standing = DRILL.roster.iter().find(|standing| standing.own).unwrap();
    assert_eq!(standing.edge, DRILL.general.as_ref().unwrap().overall.difference);
}

#[test]
fn roles_and_opponents_are_those_that_the_rules_favour() {
    let general = DRILL.general.as_ref().unwrap();
    let [attack, defence] = &general.roles[..] else { panic!("{:?}", general.roles) };
    assert_eq!((attack.name.as_str(), attack.games + defence.games), ("攻方", 600));
    assert!(holds(attack.win_rate, 1.0 / 3.0) && holds(attack.baseline, 1.0 / 3.0));
    // In defence the rival alone decides, and on one seed the rival is the same.
    assert!(holds(defence.win_rate, 2.0 / 3.0) && defence.wins == defence.baseline_wins);
    let opponents: Vec<_> = general.opponents.iter().map(|opponent| opponent.name.as_str()).collect();
    assert_eq!(opponents, ["弱者", "常人", "霸者"]);
    assert_eq!([0, 2].map(|end| general.opponents[end].win_rate.value), [1.0, 0.0]);
    assert_eq!(DRILL.roster[0].name, "霸者");
}

#[test]
fn allies_are_not_opponents_and_a_boss_is_not_ranked() {
    let trial = Trial { mode: "hulao", players: 4, general: Some("马超"), bot: Kind::Random, games: 40, ..DUEL };
    let report = trial.report(clean(&SHIPPED));
    let general = report.general.unwrap();
    assert_eq!(
        general.opponents.iter().map(|other| (other.name.as_str(), other.games)).collect::<Vec<_>>(),
        [("最强神话", 40)]
    );
    assert_eq!(general.roles.iter().map(|role| role.name.as_str()).collect::<Vec<_>>(), ["先锋", "中坚", "大将"]);
    assert!(report.roster.iter().all(|standing| standing.name != "最强神话"));
    // The boss has it too.
    let horse = &general.skills[0];
    assert!(horse.name == "马术" && horse.offered == 0 && horse.active.value > 0.5, "{horse:?}");
}

#[test]
fn in_1v1_a_general_is_not_credited_with_what_the_next_one_does() {
    let trial = Trial { mode: "1v1", general: Some("郭嘉"), bot: Kind::Random, ..DUEL };
    let report = trial.report(clean(&SHIPPED));
    let general = report.general.unwrap();
    assert_eq!(general.skills.iter().map(|skill| skill.name.as_str()).collect::<Vec<_>>(), ["天妒", "遗计"]);
    assert!(general.turns.own.value * 100.0 < report.summary.turns as f64 / 3.0);
}

#[test]
fn a_name_stays_text_in_a_spreadsheet_and_in_a_page() {
    let mut report = DRILL.clone();
    for (standing, name) in report.roster.iter_mut().zip(["=1+1", " @a,\"b\"", "<script>", "a;=b"]) {
        standing.name = name.into();
    }
    let csv = String::from_utf8(report.csv(Lang::Zh)).unwrap();
    assert!(csv.starts_with("\u{FEFF}表,名称,指标,局数,数值,下限,上限\r\n") && csv.contains("机器人对局的数据"));
    for cell in [
        "武将池,'=1+1,名次",
        "武将池,\"' @a,\"\"b\"\"\",名次",
        "武将池,a；=b,名次",
        "技能,必击,发动次数,600,1800,,\r\n",
    ] {
        assert!(csv.contains(cell), "{cell}");
    }
    let page = Layout::new(&report, Lang::En).html();
    assert!(page.contains("&lt;script&gt;") && page.contains("<circle") && page.contains("These are bots"));
    assert!(["<script", "src=", "href=", "url(", "NaN"].iter().all(|unwanted| !page.contains(unwanted)));
}

#[test]
fn a_run_of_no_games_has_a_report_with_no_nonsense() {
    let program = clean(&SHIPPED);
    let report = Trial { general: Some("郭嘉"), against: Some(program), games: 0, ..DUEL }.report(program);
    let layout = Layout::new(&report, Lang::En);
    assert!(layout.verdicts.is_empty() && !layout.html().contains("NaN"));
    assert!(!String::from_utf8(report.csv(Lang::En)).unwrap().contains("NaN"));
}
