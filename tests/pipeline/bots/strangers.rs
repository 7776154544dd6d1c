//! Skills and cards that come with no hint and no code for bots. They are tried in 3v3, whose sides are open.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sgs_bots::{Kind, Lineup};
use sgs_diagnostic::SourceFile;
use sgs_project::Project;
use sgs_runtime::bot_view::Happening;
use sgs_runtime::ids::Seat;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::{Answer, Chosen, Game, Place, Program, Prompt, Status};

use super::arena::Arena;

const SOURCE: &str = include_str!("../../bots/strangers.sgs");
const TEAMS: [&str; 6] = ["射手", "善人", "卫士", "术士", "射手", "善人"];

static STRANGERS: LazyLock<Project> = LazyLock::new(|| pack(""));
static HABITS: LazyLock<BTreeMap<String, Habit>> = LazyLock::new(|| habits(&STRANGERS, &TEAMS, Kind::Heuristic, 20));

/// What bots did with one skill or card.
#[derive(Debug, Default)]
struct Habit {
    offered: u32,
    taken: u32,
    /// Whom it was aimed at, or else whose turn or damage it was taken for.
    friends: u32,
    enemies: u32,
    options: [u32; 3],
}

fn pack(hints: &str) -> Project {
    pack_of(SOURCE, hints)
}

fn pack_of(source: &str, hints: &str) -> Project {
    let file = |path: &str, text: &str| SourceFile { path: path.into(), text: text.into() };
    let manifest = file("pack.toml", &format!("name = 'strangers'\ndependencies.standard = {{}}\n{hints}"));
    let (manifest, files) = (Some(manifest), vec![file("strangers.sgs", source)]);
    let source = PackSource { manifest, files, selected: true, ..PackSource::default() };
    Project::with_shipped(vec![source], Default::default())
}

/// The generals take the first seats.
fn arena<'p>(program: &'p Program, generals: &[&str]) -> Arena<'p> {
    let mut arena = Arena::of_mode(program, "3v3", 6);
    for (name, seat) in generals.iter().zip(0..) {
        let (general, found) = program.generals.entries().find(|(_, general)| general.key == *name).unwrap();
        arena.setup.chosen.push(Chosen { general, place: Place::Seat(Seat(seat)) });
        arena.setup.packs.extend((seat == 0).then_some(found.pack));
    }
    arena
}

fn habits(project: &Project, generals: &[&str], first_seat: Kind, games: u64) -> BTreeMap<String, Habit> {
    let arena = arena(project.program().unwrap(), generals);
    let (lineup, mut habits) = (Lineup::all(Kind::Heuristic).with_seat(Seat(0), first_seat), BTreeMap::new());
    for seed in 0..games {
        let game = arena.play(&lineup, seed, |game, answer| note(&mut habits, &arena, game, answer));
        assert!(matches!(game.status(), Status::Over(_)), "seed {seed}: {:?}", game.status());
    }
    habits
}

fn note(habits: &mut BTreeMap<String, Habit>, arena: &Arena, game: &Game, answer: Answer) {
    let (program, question) = (arena.program, game.question().unwrap());
    let skill_of = |answer| match answer {
        Answer::Skill { clause, .. } | Answer::Convert { clause, .. } => Some(program.clauses[clause].skill),
        _ => None,
    };
    for skill in question.answers.iter().copied().filter_map(skill_of) {
        habits.entry(program.skills[skill].name.clone()).or_default().offered += 1;
    }
    let name = match (question.prompt, skill_of(answer).or(question.source)) {
        (Prompt::Target { card }, _) => &program.names[card].name,
        (_, Some(skill)) => &program.skills[skill].name,
        (_, None) => return,
    };
    let habit = habits.entry(name.clone()).or_default();
    habit.taken += u32::from(skill_of(answer).is_some());
    let affected = match (answer, game.bot_view(question.seat).resolving().next()) {
        (Answer::Option(option), _) => return habit.options[usize::from(option).min(2)] += 1,
        (Answer::Seat(seat), _) => seat,
        (Answer::Skill { .. }, Some(Happening::Damage { target, .. })) => target,
        (Answer::Skill { .. }, Some(Happening::Phase { player, .. })) if player != question.seat => player,
        _ => return,
    };
    let side = |seat| arena.knowledge.side_of(game, seat);
    *if side(affected) == side(question.seat) { &mut habit.friends } else { &mut habit.enemies } += 1;
}

#[test]
fn what_harms_is_aimed_at_enemies() {
    for name in ["暗箭", "诅咒", "索债", "催眠", "毒针"] {
        let habit = &HABITS[name];
        assert!(habit.enemies >= 10 && habit.friends == 0, "{name}: {habit:?}");
    }
}

#[test]
fn what_helps_is_kept_for_friends() {
    for name in ["馈赠", "犒军", "护持", "粮草"] {
        let habit = &HABITS[name];
        assert!(habit.friends >= 10 && habit.enemies == 0, "{name}: {habit:?}");
    }
}

#[test]
fn what_costs_more_than_it_gives_is_declined() {
    for name in ["自残", "赔本", "献祭"] {
        let habit = &HABITS[name];
        assert!(habit.offered >= 10 && habit.taken == 0, "{name}: {habit:?}");
    }
}

#[test]
fn the_best_option_is_chosen_and_a_conversion_is_used() {
    assert!(matches!(HABITS["抉择"].options, [0, 10..=u32::MAX, 0]), "{:?}", HABITS["抉择"]);
    assert!(HABITS["草药"].taken >= 10, "{:?}", HABITS["草药"]);
}

#[test]
fn an_action_with_no_limit_does_not_stall_the_game() {
    let habits = habits(&STRANGERS, &["富翁"], Kind::Heuristic, 3);
    assert!(habits["聚宝"].taken > 0 && habits["空转"].offered > 0, "{habits:?}");
}

#[test]
fn what_one_skill_sets_off_in_another_is_seen_by_all_but_baseline() {
    let taken = |bot| habits(&STRANGERS, &["死士"], bot, 3)["引火"].taken;
    assert_eq!(taken(Kind::Baseline), 0);
    assert!(taken(Kind::Heuristic) > 0 && taken(Kind::Search { budget: Kind::DEFAULT_BUDGET }) > 0);
}

#[test]
fn what_changes_nothing_is_not_repeated_and_what_is_free_is_taken() {
    let source = "general 甲 { kingdom 魏  hp 4  male  skills 洗, 换, 记 }
        mark 空
        @worth(who, 1) proc 虚张(who: player) { look(who, who.hand) }
        skill 洗 { action { 虚张(self) } }
        skill 记 { action { self.空 += 1 } }
        skill 换 { may at end_phase(self) { draw(self, 1); discard(self, 1 hand) } }";
    let project = pack_of(source, "");
    let [old, new] = [Kind::Baseline, Kind::Heuristic].map(|bot| habits(&project, &["甲"], bot, 4));
    let each_turn = |habits: &BTreeMap<String, Habit>, name| habits[name].taken as f32 / habits["换"].offered as f32;
    for name in ["洗", "记"] {
        assert!(each_turn(&old, name) > 15.0 && (0.5..6.0).contains(&each_turn(&new, name)), "{old:?} {new:?}");
    }
    assert!(each_turn(&new, "换") > 0.9, "{new:?}");
}

#[test]
fn hints_overrule_what_bots_would_work_out() {
    let hinted = pack("[hints.skills]\n'献祭' = 5\n'暗箭' = -20\n[hints.cards]\n'粮草' = 20");
    let habits = habits(&hinted, &TEAMS, Kind::Heuristic, 5);
    // A blow that may win the game is worth more than any hint.
    assert!(habits["献祭"].taken > 0 && 5 * habits["暗箭"].taken < habits["暗箭"].offered, "{habits:?}");
    assert!(habits.get("粮草").is_none_or(|habit| habit.friends <= 1) && habits["毒针"].enemies > 0, "{habits:?}");
}

#[test]
fn bots_add_the_worth_of_a_procedure_to_what_its_body_does() {
    let source = "general 甲 { kingdom 魏  hp 4  male  skills 得, 失 }
        @worth(who, 4 * n) proc 苦修(who: player, n: int) { turn_over(who) }
        @worth(who, -5) proc 贪取(who: player) { draw(who, 1) }
        skill 得 { may at end_phase(self) { 苦修(self, 2) } }
        skill 失 { may at start_phase(self) { 贪取(self) } }";
    let habits = habits(&pack_of(source, ""), &["甲"], Kind::Heuristic, 1);
    assert!(habits["得"].taken > 0 && habits["失"].offered > 0 && habits["失"].taken == 0, "{habits:?}");
}
