//! How a draft takes a whole text: what its words refer to, how far a condition reaches, and where a rule ends.

mod common;

use common::{NAME, PACKS, code, drafts_of, packs};
use sgs_compiler::{Options, compile};
use sgs_diagnostic::SourceFile;
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::{Wanted, draft};

/// Each text has a complete draft with this code in it.
fn assert_drafted(cases: &[(&str, &str)]) {
    let drafts = drafts_of(cases.iter().map(|(text, _)| *text));
    let wrong =
        cases.iter().zip(&drafts).filter(|((_, wanted), draft)| !draft.complete || !code(draft).contains(wanted));
    let wrong: Vec<String> =
        wrong.map(|((text, wanted), draft)| format!("{text}\n{wanted}\n{}", code(draft))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_pronoun_means_what_came_before_it() {
    assert_drafted(&[
        ("当你受到伤害后，你可以令其弃置一张牌。", "discard(source, 1 card)"),
        ("结束阶段，你可以令一名其他角色摸一张牌，本轮当你受到伤害后，其失去1点体力。", "lose_hp(chosen, 1)"),
        ("准备阶段，你可以展示一张手牌，本回合你使用的与此牌花色相同的牌不能被响应。", "card.suit == piece.suit"),
        (
            "准备阶段，你可以展示一张手牌，令一名其他角色交给你一张手牌并获得此牌。",
            "give(chosen, 1 hand, self) gain(chosen, piece)",
        ),
        ("当一张判定牌生效前，你可以打出一张与之花色不同的手牌代替之。", "suit != card.suit"),
        ("当你受到伤害后，你可以选择一名其他角色，伤害来源对其造成1点伤害，然后其摸一张牌。", "draw(chosen, 1)"),
        ("准备阶段，你可以弃置任意张牌并选择一项：1.回复1点体力；2.摸等量的牌。", "draw(self, batch.count)"),
    ]);
}

#[test]
fn a_verb_with_no_subject_is_done_by_the_one_last_spoken_of() {
    assert_drafted(&[
        ("结束阶段，你可以令一名其他角色摸两张牌，然后弃置一张牌。", "discard(chosen, 1 card)"),
        ("结束阶段，你可以选择一名其他角色，其下回合开始时摸两张牌。", "draw(chosen, 2)"),
        ("当一名角色受到伤害后，摸一张牌。", "draw(self, 1)"),
        ("准备阶段，你可以令一名角色摸一张牌。若其已受伤，则多摸一张牌。", "if chosen.wounded { draw(chosen, 1) }"),
        ("准备阶段，你可以令一名其他角色回复1点体力或摸两张牌。", "draw(chosen, 2)"),
        (
            "准备阶段，你可以选择两名女性角色，令其中一名角色对另一名角色造成1点伤害。",
            "pick chosen: player where female pick partner: player where female and it != chosen damage(chosen, partner, 1)",
        ),
    ]);
}

#[test]
fn conditions_that_rule_each_other_out_are_one_chain() {
    assert_drafted(&[
        (
            "准备阶段，你可以与一名角色拼点：若你赢，你摸两张牌；若你没赢，你失去1点体力。",
            "cost let won = beats(self, chosen) if won { draw(self, 2) } else { lose_hp(self, 1) }",
        ),
        (
            "锁定技，结束阶段，若你的手牌数小于2，你摸三张牌；若你的手牌数大于2，你弃置一张牌。",
            "draw(self, 3) } else if self.hand.count > 2 {",
        ),
        ("结束阶段，若你已受伤，你可以摸两张牌，否则你可以摸一张牌。", "may at end_phase(self) { if self.wounded {"),
    ]);
}

#[test]
fn cases_and_parallel_slashes_are_spelled_out() {
    assert_drafted(&[
        (
            "准备阶段，你可以判定，若结果为：黑桃，你摸两张牌；红桃，你回复1点体力。",
            "if result is ♠ { draw(self, 2) } else if result is ♥ { recover(self, 1) }",
        ),
        (
            "当你使用红色/黑色牌时，你可以摸一/两张牌。",
            "may when using(self, red) { draw(self, 1) } may when using(self, black) { draw(self, 2) }",
        ),
    ]);
}

#[test]
fn what_has_not_happened_yet_is_waited_for() {
    assert_drafted(&[
        ("当你使用【杀】时，你可以摸一张牌，若此【杀】未造成伤害，你失去1点体力。", "afterwards {"),
        ("准备阶段，你可以翻面，本回合结束时，你摸X张牌（X为你的体力值）。", "quietly { draw(self, self.hp)"),
        ("摸牌阶段，你可以多摸一张牌，然后弃置一张手牌。", "after drawing("),
        ("当你受到伤害后，你可以摸一张牌，本回合当你受到伤害后，你失去1点体力。", "if event != earlier"),
        ("准备阶段，你可以摸两张牌，结束阶段，你失去1点体力。", "draw(self, 2) this turn { at end_phase(self)"),
    ]);
}

#[test]
fn a_sentence_with_a_timing_of_its_own_is_a_rule_of_its_own() {
    assert_drafted(&[
        (
            "准备阶段，你可以摸一张牌。当你受到伤害后，你可以摸两张牌。",
            "draw(self, 1) } may after damaged(self) { draw(self, 2) }",
        ),
        ("每回合限一次。当你受到伤害后，你可以摸一张牌。", "once per turn"),
        ("准备阶段，你可以摸一张牌。然后你弃置一张牌。", "draw(self, 1) discard(self, 1 card)"),
    ]);
}

#[test]
fn code_says_what_a_text_takes_for_granted() {
    assert_drafted(&[
        ("当你受到伤害后，你可以弃置一张牌，令伤害来源失去1点体力。", "if source exists { cost discard(self, 1 card)"),
        ("当其他角色死亡后，你可以获得其所有手牌。", "may at death(other)"),
        ("锁定技，准备阶段，你需弃置一张牌。", "at start_phase(self) { discard(self, 1 card) }"),
        ("准备阶段，你可以弃置其他角色的一张牌。", "{ pick chosen: other where not cards.empty discard("),
        ("当你于回合外使用牌时，你可以摸一张牌。", "if not self.in_turn"),
        ("当你每回合使用第二张牌时，若此牌为红色，你可以摸一张牌。", "may when using(self) if"),
        ("出牌阶段限一次，你可以失去1点体力或弃置两张牌，然后摸一张牌。", "limit once per phase action { cost lose_hp"),
        ("当你使用【杀】对目标角色造成伤害后，你可以摸一张牌。", "if direct"),
        ("锁定技，结束阶段，你令一名已受伤的角色摸一张牌，然后你摸一张牌。", "draw(chosen, 1) } draw(self, 1)"),
    ]);
}

#[test]
fn what_would_be_a_guess_is_a_hole() {
    let cases = [
        // It is not offered only after the damage.
        ("当你受到伤害后，你摸一张牌。你可以弃置一张牌并回复1点体力。", "你可以弃置一张牌并回复1点体力"),
        ("准备阶段，你可以选择一名其他角色，然后摸一张牌。", "你可以选择一名其他角色"),
        ("准备阶段，其摸一张牌。", "其摸一张牌"),
    ];
    for ((text, phrase), draft) in cases.iter().zip(drafts_of(cases.map(|(text, _)| text))) {
        assert!(!draft.complete && draft.unread.iter().any(|unread| unread == phrase), "{text}\n{}", draft.skill);
    }
}

#[test]
fn a_hole_costs_only_its_own_clause() {
    let cases = [
        ("准备阶段，你可以与一名角色对弈，然后其摸一张牌，你回复1点体力。", "你可以与一名角色对弈"),
        ("当你被嘲笑后，伤害来源弃置一张牌。结束阶段，你可以摸一张牌。", "当你被嘲笑后"),
        ("准备阶段，若今天下雨，你摸一张牌，否则你弃置一张牌。", "若今天下雨"),
    ];
    for ((text, phrase), draft) in cases.iter().zip(drafts_of(cases.map(|(text, _)| text))) {
        assert_eq!(draft.unread, [*phrase], "{text}\n{}", draft.skill);
    }
}

#[test]
fn another_reading_is_named_once_with_the_words_that_it_ties_together() {
    let drafts = drafts_of([
        "当一名角色受到伤害后，你可以令一名其他角色摸一张牌，然后其失去1点体力。",
        "结束阶段，你可以摸一张牌。",
    ]);
    let named: Vec<&str> = drafts[0].readings.iter().map(|reading| &*reading.zh).collect();
    assert_eq!(named, ["“其”按指“一名其他角色”来写；也可以理解为指“一名角色”。"]);
    assert!(drafts[1].readings.is_empty());
}

#[rustfmt::skip]
const PIECES: [&str; 56] = [
    "锁定技，", "限定技，", "转换技，", "阳：", "阴：", "出牌阶段限一次，", "准备阶段，", "摸牌阶段，", "当你受到伤害后，", "当你使用【杀】时，",
    "当其造成伤害时，", "本回合结束时，", "你可以", "你", "其", "令一名其他角色", "令所有角色", "摸X张牌", "摸一/两张牌", "弃置一张牌", "判定", "获得之",
    "与其拼点", "防止此伤害", "选择一项：", "1.", "2.", "若结果为：", "红色，", "若你赢，", "若为红色/黑色，", "否则", "然后", "改为", "重复此流程",
    "手牌上限+1", "直到你的下回合开始", "将一张牌当【杀】使用", "（X为其体力值）", "（X为X+1）", "每名角色限一次", "移去一张“石”", "成功：",
    "，", "，", "。", "；", "：", "（", "）", "“", "/", "\"", "\\", "{", "99999999999",
];

/// The same texts on every run.
fn junk(count: usize) -> Vec<String> {
    let mut state: u64 = 15;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let mut texts = Vec::new();
    for _ in 0..count {
        let mut text = String::new();
        for _ in 0..=below(14) {
            text += PIECES[below(PIECES.len())];
            text += ["", "，"][below(2)];
        }
        texts.push(text);
    }
    texts
}

#[test]
fn any_text_has_a_draft_that_compiles() {
    let mut texts = junk(250);
    texts.extend(["若结果为：红色，你摸一/两张牌；".repeat(60), "令其".repeat(450), "（".repeat(900), String::new()]);
    let drafts = drafts_of(texts.iter().map(String::as_str));
    let mut source: Vec<String> = drafts.iter().flat_map(|draft| draft.declarations.clone()).collect();
    source.sort();
    source.dedup();
    for (index, draft) in drafts.iter().enumerate() {
        assert!(draft.complete != draft.skill.contains("todo \""), "{}", draft.skill);
        source.push(draft.skill.replacen(NAME, &format!("{NAME}{index}"), 1));
    }
    let dependencies = PACKS.map(|name| format!("{name} = {{}}\n")).concat();
    let manifest = format!("name = \"junk\"\nversion = \"0.1.0\"\nedition = 2026\n[dependencies]\n{dependencies}");
    let mut packs = packs();
    packs.push(PackSource {
        manifest: Some(SourceFile { path: "junk/pack.toml".into(), text: manifest }),
        files: vec![SourceFile { path: "junk/junk.sgs".into(), text: source.join("\n") }],
        snapshots: Vec::new(),
        selected: true,
    });
    let compilation = compile(&packs, Options::default());
    let errors: Vec<_> = compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).collect();
    assert!(errors.is_empty(), "{errors:#?}");
}

#[test]
fn a_pick_that_one_option_needs_is_made_in_it() {
    assert_drafted(&[
        ("结束阶段，你可以对一名其他角色造成1点伤害或摸两张牌。", "choose 伤害 { pick chosen: other"),
        ("结束阶段，你可以将一张手牌交给一名其他角色或弃置之。", "pick piece: hand choose 交牌 { pick chosen: other"),
    ]);
}

#[test]
fn one_kingdom_is_one_side() {
    assert_drafted(&[
        ("结束阶段，你可以选择两名势力相同的角色，这些角色各摸一张牌。", "picked.all(same_side(it, each))"),
        ("结束阶段，你可以摸X张牌（X为你所属势力的角色数）。", "draw(self, whole_side.count)"),
    ]);
}

#[test]
fn the_owner_acts_at_their_death_and_not_after_it() {
    assert_drafted(&[("当你死亡后，你可以令一名其他角色摸一张牌。", "may at death(self)")]);
}

#[test]
fn a_draft_does_not_try_a_procedure_that_its_pack_keeps_to_itself() {
    let file = |path: &str, text: &str| SourceFile { path: path.into(), text: text.into() };
    let source = "@text(\"{who}调息\")\nproc _rest(who: player) { draw(who, 1) }\n\
                  @text(\"{who}养神\")\nproc doze(who: player) { draw(who, 1) }\n";
    let manifest = Some(file("own/pack.toml", "name = \"own\"\nversion = \"1.0.0\"\nedition = 2026\n"));
    let mut all = packs();
    all.push(PackSource { manifest, files: vec![file("own/a.sgs", source)], snapshots: Vec::new(), selected: false });
    let wanted = ["结束阶段，你可以调息。", "结束阶段，你可以养神。"].map(|text| Wanted { name: NAME, text });
    let [private, public] = &draft(&all, &wanted, false)[..] else { panic!("a draft for each text") };
    assert!(!private.complete && private.refused.is_empty() && !private.skill.contains("_rest"), "{private:?}");
    assert!(public.complete && public.skill.contains("doze(self)"), "{public:?}");
}
