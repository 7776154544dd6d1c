//! The cookbook in both languages, from `examples/cookbook/recipes.toml` and the pack beside it.

use std::fmt::Write;

use sgs_compiler::Options;
use sgs_cookbook::{CHAPTERS, Chapter, Recipe, definitions, joined, spelt};
use sgs_diagnostic::{FileId, Lang};
use sgs_dsl::Tests;
use sgs_project::Project;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::scenario;

use super::check_page;
use crate::docs::assert_chinese_keywords;
use crate::{clean, root};

const OPENING: [&str; 2] = [
    "# How do I…\n\nFind the phrase of card text, and copy the recipe. Each is taken from the pack in\n\
     [examples/cookbook](../examples/cookbook), where its scenarios follow it. [The language](language.md),\n\
     [events](events.md) and [built-ins](builtins.md) are the reference. This page is generated from that pack's `recipes.toml`.\n\n",
    "# 配方\n\n找到与你的描述相近的措辞，照着它的配方改。每个配方都是一个完整的、通过了测试的技能。\
     写法的规则见[语言指南](language.md)，所有的词见[时机](events.md)和[内置函数](builtins.md)。\n\n\
     <!-- Generated from examples/cookbook/recipes.toml. -->\n\n",
];

#[test]
fn pages() {
    for (lang, name) in [(Lang::En, "cookbook.md"), (Lang::Zh, "zh/cookbook.md")] {
        let mut page = String::from(lang.pick(OPENING[0], OPENING[1]));
        for title in CHAPTERS.iter().map(|chapter| chapter.title.get(lang)) {
            let anchor = title.to_lowercase().replace(' ', "-").replace([',', '、'], "");
            writeln!(page, "- [{title}](#{anchor})").unwrap();
        }
        for chapter @ Chapter { title, file, note, recipes } in CHAPTERS.iter() {
            let source = (lang == Lang::En).then(|| format!("From [{file}](../examples/cookbook/{file})."));
            let opening: Vec<&str> =
                source.as_deref().into_iter().chain(note.as_ref().map(|note| note.get(lang))).collect();
            write!(page, "\n## {}\n{}", title.get(lang), paragraph(&opening.join(" "))).unwrap();
            for recipe in recipes {
                let note = paragraph(recipe.note.as_ref().map_or("", |note| note.get(lang)));
                let code = format!("\n```recipe\n{}```\n", spelt(&source_of(chapter, recipe), lang).unwrap());
                write!(page, "\n### {}\n{code}{note}", recipe.heading(lang)).unwrap();
            }
        }
        check_page(name, &page);
    }
}

fn paragraph(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("\n{text}\n") }
}

fn source_of(chapter: &Chapter, recipe: &Recipe) -> String {
    let text = std::fs::read_to_string(root().join("examples").join(chapter.path())).unwrap();
    let all = definitions(&text, &sgs_dsl::parse(FileId(0), &text, Tests::Skip));
    joined(recipe.shows.iter().map(|name| {
        let written = all.iter().find(|written| written.name() == name);
        &text[written.unwrap_or_else(|| panic!("{} has no {name}", chapter.file)).range.clone()]
    }))
}

/// Chinese gives the recipes other names as well as other keywords, so they are run again.
#[test]
fn the_recipes_pass_their_scenarios_in_chinese() {
    let mut pack = PackSource { selected: true, ..sgs_cookbook::pack() };
    pack.files.iter_mut().for_each(|file| file.text = spelt(&file.text, Lang::Zh).unwrap());
    let project = Project::with_shipped(vec![pack], Options::default());
    let program = clean(&project);
    assert!(program.scenarios.len() > CHAPTERS.iter().map(|chapter| chapter.recipes.len()).sum());
    for test in &program.scenarios {
        assert_eq!(scenario::run(program, test, false).failure, None, "{}", test.name);
    }
    for (chapter, recipe) in CHAPTERS.iter().flat_map(|chapter| chapter.recipes.iter().map(move |one| (chapter, one))) {
        assert_chinese_keywords(&spelt(&source_of(chapter, recipe), Lang::Zh).unwrap());
    }
}
