//! What the figures come to, in a few sentences.

use sgs_diagnostic::{Text, text};

use super::{percent, points};
use crate::Report;
use crate::report::{Comparison, GeneralReport, Paired, Rank, SkillUse, Standing};

const MOST_NAMED: usize = 5;

pub(super) fn of(report: &Report) -> Vec<Text> {
    let mut verdicts = match &report.general {
        Some(general) => of_general(general),
        None if report.against.is_some() => Vec::new(),
        None => of_own(&report.roster),
    };
    verdicts.extend(report.against.iter().flat_map(of_comparison));
    verdicts.extend(report.skills_unused.iter().map(|unused| {
        let unused =
            Text::build(|lang| if unused.is_empty() { lang.pick("none", "无").into() } else { lang.join(unused) });
        text!("Skills that never fired: {unused}", "从未发动的技能：{unused}"; unused)
    }));
    let other_errors = report.general.iter().map(|general| general.stand_in_errors);
    let other_errors = other_errors.chain(report.against.iter().map(|against| against.errors));
    if let errors @ 1.. = other_errors.fold(report.summary.errors, u64::saturating_add) {
        verdicts.push(text!(
            "Games that ended in an error, and are left out of the rates: {errors}.",
            "有 {errors} 局因出错而中止，没有计入胜率。"
        ));
    }
    verdicts
}

fn of_own(roster: &[Standing]) -> Vec<Text> {
    let (own, all): (Vec<&Standing>, _) = (roster.iter().filter(|standing| standing.own).collect(), roster.len());
    let verdict = |Standing { name, rank, games, .. }: &Standing| {
        text!(
            "{name} ranks {rank} of {all}, from {games} games. A study of {name} alone measures it more closely.",
            "{name}在 {all} 名武将中排第 {rank}（{games} 局）。单独测试{name}可以测得更准。"
        )
    };
    own.iter().copied().filter(|_| own.len() <= MOST_NAMED).map(verdict).collect()
}

fn of_general(general: &GeneralReport) -> Vec<Text> {
    let Some(Rank { place, of, best, worst }) = general.rank else { return Vec::new() };
    let (name, overall) = (&general.name, &general.overall);
    let difference = gap(overall);
    let finding = direction(
        overall,
        text!("{name} is stronger than the average general", "{name}强于平均水平"),
        text!("{name} is weaker than the average general", "{name}弱于平均水平"),
        text!("{name} cannot be told from the average general", "{name}与平均水平的差别在误差之内"),
    );
    let mut verdicts = vec![
        text!(
            "{finding}: in a hundred games it wins {difference}.",
            "{finding}：每一百局{difference}。"; finding, difference
        ),
        text!(
            "It ranks {place} of {of}; allowing for luck, between {best} and {worst}.",
            "在 {of} 名武将中排第 {place}；考虑误差，在第 {best} 到第 {worst} 之间。"
        ),
    ];
    verdicts.extend(general.skills.iter().filter_map(|skill| of_seldom_used(name, skill)));
    let is_idle = |skill: &&SkillUse| skill.active.value == 0.0 && !skill.seldom_used;
    let idle: Vec<&String> = general.skills.iter().filter(is_idle).map(|skill| &skill.name).collect();
    if !idle.is_empty() {
        let idle = Text::build(|lang| lang.join(&idle));
        verdicts.push(text!("These figures owe nothing to {idle}, which never acted.", "{idle}从未生效，这些数据没有体现它的作用。"; idle));
    }
    verdicts
}

fn of_seldom_used(general: &str, skill: &SkillUse) -> Option<Text> {
    let (name, share) = (&skill.name, percent(skill.take_up.filter(|_| skill.seldom_used)?.value));
    Some(text!(
        "Bots seldom use {name}: they took {share} of their chances. If people would use it more, {general} may be stronger than it looks here.",
        "机器人很少发动{name}：能发动时只发动了 {share}。如果真人会更常用它，{general}可能比这里显示的更强。"
    ))
}

fn of_comparison(against: &Comparison) -> Vec<Text> {
    let (games, identical) = (against.games, against.identical_games);
    if games == 0 {
        return Vec::new();
    }
    if identical == games {
        return vec![text!(
            "The two versions do not differ: all {games} games went the same way in both.",
            "两个版本没有差别：{games} 局的结果完全相同。"
        )];
    }
    let is_edited = |row: &&Paired| against.changed.contains(&row.name);
    let others = against.sides.iter().chain(&against.generals).filter(|row| row.significant && !is_edited(row));
    let named = against.generals.iter().filter(is_edited).chain(others).take(MOST_NAMED);
    let mut verdicts: Vec<Text> = against.overall.iter().chain(named).map(of_change).collect();
    if against.overall.is_none() && !against.significant {
        verdicts.push(text!(
            "No side or general differs between the two versions by more than luck.",
            "两个版本之间，各方和各武将的差别都在误差之内。"
        ));
    }
    if identical > 0 {
        verdicts.push(text!(
            "{identical} of {games} games went the same way in both versions.",
            "{games} 局中有 {identical} 局在两个版本里结果相同。"
        ));
    }
    if !against.changed.is_empty() {
        let changed = Text::build(|lang| lang.join(&against.changed));
        verdicts.push(text!(
            "Every game seated a general that was edited: {changed}.",
            "每一局都安排了一名改动过的武将上场：{changed}。"; changed
        ));
    }
    verdicts
}

fn of_change(row: &Paired) -> Text {
    let (name, difference) = (&row.name, gap(row));
    let finding = direction(
        row,
        text!("{name} is stronger in this version, by more than luck", "{name}在这个版本里更强，差别超出了误差"),
        text!("{name} is weaker in this version, by more than luck", "{name}在这个版本里更弱，差别超出了误差"),
        text!("The two versions of {name} differ by no more than luck", "{name}的两个版本的差别在误差之内"),
    );
    text!(
        "{finding}: in a hundred games this one wins {difference}.",
        "{finding}：这个版本每一百局{difference}。"; finding, difference
    )
}

fn direction(row: &Paired, up: Text, down: Text, unclear: Text) -> Text {
    match (row.significant, row.difference.value > 0.0) {
        (true, true) => up,
        (true, false) => down,
        (false, _) => unclear,
    }
}

fn gap(row: &Paired) -> Text {
    let [low, high] = [row.difference.low, row.difference.high].map(points);
    let games = format!("{:.1}", 100.0 * row.difference.value.abs());
    let more = if row.difference.value < 0.0 { text!("fewer", "少") } else { text!("more", "多") };
    text!("{games} {more} (likely range {low} to {high})", "{more}赢 {games} 局（误差范围 {low} 到 {high}）"; more)
}
