//! What an editor is told about source. `‸` marks the cursor.

mod completion;
mod fixes;
mod highlighting;
mod hover;
mod links;
mod navigation;
mod robustness;

use sgs_diagnostic::{FileId, Lang, SourceFile};
use sgs_dsl::OwnNames;
use sgs_ide::{Place, Workspace};
use sgs_project::packs;
use sgs_runtime::program::bundle::PackSource;

const CURSOR: char = '‸';
const PATH: &str = "mine/a.sgs";

/// A file that is being edited, in a pack that depends on `standard`.
struct Desk {
    workspace: Workspace,
    cursor: usize,
}

fn pack(name: &str, needs: &[&str], source: &str) -> PackSource {
    let needs: String = needs.iter().map(|name| format!("{name} = {{}}\n")).collect();
    let manifest = format!("name = \"{name}\"\nversion = \"0.1.0\"\nedition = 2026\n\n[dependencies]\n{needs}");
    let file = |file: &str, text: &str| SourceFile { path: format!("{name}/{file}"), text: text.into() };
    PackSource {
        manifest: Some(file("pack.toml", &manifest)),
        files: vec![file("a.sgs", source)],
        snapshots: Vec::new(),
        selected: true,
    }
}

fn shipped(name: &str) -> PackSource {
    packs::shipped(false).into_iter().find(|pack| packs::manifest_of(pack).unwrap().name == name).unwrap()
}

fn in_chinese(source: &str) -> String {
    sgs_dsl::convert(FileId(0), source, Lang::Zh, &OwnNames::of([source])).unwrap()
}

impl Desk {
    fn with(source: &str) -> Self {
        Self::among(source, Vec::new())
    }

    fn among(source: &str, others: Vec<PackSource>) -> Self {
        let mut desk = Self { workspace: Workspace::default(), cursor: 0 };
        desk.workspace
            .set_project("mine", [vec![pack("mine", &["standard"], ""), shipped("standard")], others].concat());
        desk.edit(source);
        desk
    }

    fn edit(&mut self, source: &str) -> &mut Self {
        self.cursor = source.find(CURSOR).unwrap_or(0);
        self.workspace.set_text(PATH, &source.replace(CURSOR, ""));
        self
    }

    fn text(&self) -> &str {
        self.workspace.text(PATH).unwrap()
    }

    /// As `path:line:what is there`.
    fn show(&self, Place { path, range }: &Place) -> String {
        let text = self.workspace.text(path).unwrap();
        format!("{path}:{}:{}", text[..range.start].matches('\n').count() + 1, &text[range.clone()])
    }

    fn problems(&mut self) -> Vec<String> {
        let problems = self.workspace.problems_in_file(PATH);
        problems.iter().map(|problem| format!("{} {}", problem.code, self.show(&problem.place))).collect()
    }
}

#[test]
fn each_mistake_is_reported_where_it_is_and_goes_when_it_is_mended() {
    let mut desk = Desk::with("skill 甲技 { action { draw(self, } }\nskill 乙技 { action { drew(self, 1) } }\n");
    assert_eq!(desk.problems(), ["syntax::unclosed mine/a.sgs:1:(", "name::unknown mine/a.sgs:2:drew"]);
    assert_eq!(desk.edit("skill 夜读 { action once per phase { draw(self, 1) } }\n").problems(), [""; 0]);
}

#[test]
fn a_text_at_odds_with_its_code_points_at_both() {
    let mut desk = Desk::with(
        "技能 夜读 {\n 描述 \"结束阶段，你可以摸两张牌。\"\n 结束阶段开始时(自己) 可以 { 摸牌(自己, 3) }\n}\n",
    );
    let [problem] = &desk.workspace.problems_in_file(PATH)[..] else { panic!("{:?}", desk.problems()) };
    assert!(problem.code.starts_with("text::mismatch"), "{problem:?}");
    let places = [&problem.place, &problem.related[0].0].map(|place| desk.show(place));
    assert!(places[0].starts_with("mine/a.sgs:2:") && places[1].starts_with("mine/a.sgs:3:"), "{places:?}");
    assert_eq!(desk.workspace.problems_in_project("mine"), std::slice::from_ref(problem));
}

#[test]
fn help_is_in_the_keywords_of_the_file() {
    let mut desk = Desk::with("技能 夜读 {\n 受到伤害后 { 摸牌(自己, 1) }\n}\n");
    let help = desk.workspace.problems_in_file(PATH).remove(0).help.zh;
    assert!(help.contains("自己") && !help.contains("self"), "{help}");
}

#[test]
fn an_edit_that_breaks_another_pack_is_reported_there() {
    let user = pack("user", &["mine"], "fn 二() -> int = 一() + 1\n");
    let mut desk = Desk::among("fn 一() -> int = 1\n", vec![user]);
    assert_eq!(desk.workspace.problems_in_project("mine"), []);
    let problems = desk.edit("fn 壹() -> int = 1\n").workspace.problems_in_project("mine");
    assert_eq!(problems.iter().map(|problem| desk.show(&problem.place)).collect::<Vec<_>>(), ["user/a.sgs:1:一"]);
}

#[test]
fn a_hint_may_be_about_a_skill_whose_body_is_not_being_checked() {
    let mut desk = Desk::with("");
    let manifest = desk.workspace.text("mine/pack.toml").unwrap().to_string();
    desk.workspace.set_text("mine/pack.toml", &(manifest + "[hints.skills]\n\"制衡\" = 1\n\"无此\" = 1\n"));
    let problems = desk.workspace.problems_in_project("mine");
    assert_eq!(problems.iter().map(|problem| desk.show(&problem.place)).collect::<Vec<_>>(), ["mine/pack.toml:9:无此"]);
}

#[test]
fn packs_that_are_too_large_say_so_in_the_open_file() {
    let mut desk = Desk::among("", (0..300).map(|number| pack(&format!("p{number}"), &[], "")).collect());
    assert_eq!(desk.problems(), ["limit::too_large mine/a.sgs:1:"]);
}

#[test]
fn the_shipped_packs_have_no_problem_as_a_whole_or_file_by_file() {
    let (mut workspace, packs) = (Workspace::default(), packs::shipped(true));
    workspace.set_project("all", packs.clone());
    assert_eq!(workspace.problems_in_project("all"), []);
    for file in packs.iter().flat_map(|pack| &pack.files) {
        assert_eq!(workspace.problems_in_file(&file.path), [], "{}", file.path);
    }
}
