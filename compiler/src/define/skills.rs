//! Skills, and what their tags demand of their bodies.

use sgs_diagnostic::{Diagnostic, Text, text};
use sgs_dsl::ast::{self, ClauseKind};
use sgs_runtime::ids::{SkillId, SymbolId};
use sgs_runtime::program::{Limit, Post, Symbol};
use sgs_runtime::vocabulary::Base;

use super::Compiler;
use super::generals::MAX_HP;
use super::settings::Settings;
use crate::check::Checker;
use crate::namespace::Viewpoint;
use crate::packs::PRELUDE_PACK;

const COMPULSORY: &str = "锁定技";
const LIMITED: &str = "限定技";
const AWAKENING: &str = "觉醒技";
const LORD: &str = "主公技";
const ALTERNATING: &str = "转换技";
const HIDING: &str = "隐匿技";
const POSTS: [(&str, Post); 2] = [("主将技", Post::Main), ("副将技", Post::Deputy)];
const FORMATION: &str = "阵法技";
/// It follows the name of a kingdom.
const OF_KINGDOM: &str = "势力技";

/// The limit that all of a skill's clauses share, whether written or implied by a tag.
pub(crate) fn whole_limit(skill: &ast::Skill) -> Option<ast::Limit> {
    let tag = skill.tags.iter().find(|tag| [LIMITED, AWAKENING].contains(&tag.value.as_str()));
    let implied =
        tag.map(|tag| ast::Limit { count: 1, computed: None, period: Some(ast::Period::Game), span: tag.span });
    Settings(&skill.body.settings).limit().cloned().or(implied)
}

impl Compiler<'_> {
    pub(super) fn define_skill(&mut self, id: SkillId) {
        let (source, pack) = (self.skill_sources[&id], self.image.skills[id].pack);
        let settings = self.settings(&source.body.settings);
        let tagged = |tag: &str| source.tags.iter().find(|written| written.value == tag);
        let mut tags: Vec<SymbolId> = Vec::new();
        for (index, tag) in source.tags.iter().enumerate() {
            match source.tags[..index].iter().find(|earlier| earlier.value == tag.value) {
                Some(earlier) => self.repeated(&tag.value, tag.span, &earlier.value, earlier.span),
                None => tags.extend(self.tag_of_skill(id, tag)),
            }
        }
        if let Some(tag) = tagged(AWAKENING) {
            self.check_awakening(source, tag);
        } else if let Some(tag) = tagged(COMPULSORY) {
            self.check_compulsory(source, tag);
        }
        if let Some(tag) = tagged(LIMITED).or(tagged(AWAKENING)) {
            self.check_limited(source, tag, settings.limit());
        }
        if let Some(tag) = tagged(ALTERNATING) {
            self.check_follow_ups(source, tag);
        }
        let is_limited =
            |clause: &ast::Clause| clause.is_invoked() || matches!(clause.kind, ClauseKind::Borrowing { .. });
        if let Some(limit) = settings.limit().filter(|_| !source.body.clauses.iter().any(is_limited)) {
            let help = text!(
                "`modify`, `forbid` and `has` apply all the time. Remove the limit.",
                "`modify`、`forbid` 和 `has` 是一直生效的，请删掉这个限制。"
            );
            self.error(
                "limit::nothing_to_limit",
                limit.span,
                text!("this skill is never invoked", "这个技能没有需要发动的内容"),
                help,
            );
        }
        if source.body.clauses.is_empty() {
            let name = &source.name.value;
            let help = text!(
                "Add a trigger, `action`, `convert`, `modify` or `forbid`.",
                "请加上触发、`action`、`convert`、`modify` 或 `forbid`。"
            );
            let message = text!("{name} does nothing", "“{name}”没有任何效果");
            self.warning("definition::empty_skill", source.name.span, message, help);
        }

        let clauses = if self.examines(source.name.span) {
            let mut checker = Checker::new(self, pack, Some(id));
            let limit =
                whole_limit(source).map(|limit| Limit { whole_skill: true, ..checker.clause_limit(&limit, false) });
            checker.clauses(&source.body.clauses, limit)
        } else {
            self.skim(&source.body.clauses);
            Vec::new()
        };
        let hp = settings.number("hp").map_or(0, |hp| self.bounded(hp.value, hp.span, -MAX_HP, MAX_HP));
        let symbols = &self.image.symbols;
        // A pack may have declared a tag of the same name for its own ends.
        let has = |name: &str| tags.iter().any(|&tag| symbols[tag].pack == PRELUDE_PACK && symbols[tag].name == name);
        let (hides, is_awakening) = (has(HIDING), tagged(AWAKENING).is_some());
        let implied = [(COMPULSORY, is_awakening || has(FORMATION)), (LIMITED, is_awakening)];
        let implied = implied
            .into_iter()
            .filter(|&(_, is_implied)| is_implied)
            .filter_map(|(name, _)| symbols.entries().find(|(_, tag)| tag.pack == PRELUDE_PACK && tag.name == name));
        let posts: Vec<Post> = POSTS.into_iter().filter(|(name, _)| has(name)).map(|(_, post)| post).collect();
        let skill = &mut self.image.skills[id];
        (skill.hides, skill.post, skill.hp) = (hides, posts.first().copied(), hp);
        skill.alternates = tagged(ALTERNATING).is_some();
        skill.implied_tags = implied.map(|(id, _)| id).collect();
        (skill.tags, skill.lord_only, skill.clauses) = (tags, tagged(LORD).is_some(), clauses);
        settings.copy_text_to(skill, &source.body.accepted);
        if let ([_, _], [Some(main), Some(deputy)]) = (&posts[..], POSTS.map(|(name, _)| tagged(name))) {
            self.repeated(&deputy.value, deputy.span, &main.value, main.span);
        }
    }

    /// Every kingdom has a tag such as 魏势力技, unless the pack declares one of that name for its own ends.
    fn tag_of_skill(&mut self, id: SkillId, tag: &ast::Word) -> Option<SymbolId> {
        let (pack, path) = (self.image.skills[id].pack, ast::Path::from(tag));
        let is_declared = !self.entries(&path, Viewpoint { pack, skill: None }).is_empty();
        let Some(kingdom) = tag.value.strip_suffix(OF_KINGDOM).filter(|_| !is_declared) else {
            return self.constant(&path, pack, Base::Tag);
        };
        if kingdom.is_empty() || self.image.skills[id].kingdom.is_some() {
            let message = text!("a 势力技 belongs to one kingdom", "势力技必须属于且只属于一个势力");
            let help = text!("Write one tag, such as `魏势力技`.", "请只写一个这样的标签，如 `魏势力技`。");
            self.error("tag::kingdom", tag.span, message, help);
            return None;
        }
        let kingdom = ast::Path::from(&ast::Word { value: kingdom.into(), span: tag.span });
        let mentioned = self.mentioned();
        let kingdom = self.constant(&kingdom, pack, Base::Kingdom);
        // The word is not the kingdom's name, so an editor must not rename it as one.
        self.withdraw_mentions(mentioned);
        self.image.skills[id].kingdom = Some(kingdom?);
        Some(self.image.symbols.add(Symbol { name: tag.value.clone(), kind: Base::Tag, pack, secret: false }))
    }

    fn contradiction(
        &mut self,
        code: &'static str,
        span: sgs_diagnostic::Span,
        tag: &ast::Word,
        message: Text,
        help: Text,
    ) {
        let error = Diagnostic::error(code, span, message, help);
        self.diagnostics.push(error.with_related(tag.span, text!("because of this tag", "因为这个标签")));
    }

    fn check_compulsory(&mut self, source: &ast::Skill, tag: &ast::Word) {
        // What it offers to other characters is theirs to decline.
        for clause in source.body.clauses.iter().filter(|clause| clause.riders.actors.is_none()) {
            let name = &tag.value;
            let help = match clause.kind {
                ClauseKind::Trigger { optional: true, .. } => {
                    text!("Remove `may`, or the tag.", "请删掉 `may`，或去掉这个标签。")
                }
                ClauseKind::Action { .. } | ClauseKind::Conversion { .. } | ClauseKind::Borrowing { .. } => {
                    text!(
                        "This is taken at will. Remove the tag, or use a trigger.",
                        "这是主动发动的。请去掉这个标签，或改用触发。"
                    )
                }
                _ => continue,
            };
            self.contradiction(
                "tag::optional",
                clause.span,
                tag,
                text!("a {name} cannot be declined", "{name}不能选择不发动"),
                help,
            );
        }
    }

    /// Beside a clause that has a side, a compulsory trigger that has none is seldom meant to turn the skill over.
    fn check_follow_ups(&mut self, source: &ast::Skill, tag: &ast::Word) {
        let has_side = |clause: &ast::Clause| {
            let mut words = Vec::new();
            clause.riders.conditions.iter().for_each(|condition| crate::check::gather(condition, true, &mut words));
            words.iter().any(|(path, _)| ["yang", "yin"].contains(&path.name.as_str()))
        };
        let is_compulsory = |clause: &ast::Clause| matches!(clause.kind, ClauseKind::Trigger { optional: false, .. });
        let invoked =
            || source.body.clauses.iter().filter(|clause| clause.is_invoked() && clause.riders.quietly.is_none());
        if !invoked().any(|clause| has_side(clause) || !is_compulsory(clause)) {
            return;
        }
        for clause in invoked().filter(|clause| is_compulsory(clause) && !has_side(clause)) {
            let message = text!("this trigger turns the 转换技 over too", "这个触发也会使转换技切换一次");
            let help = text!(
                "If it only follows up, add `quietly`. If it is one of the sides, add `if yang` or `if yin`.",
                "若它只是后续效果，请加上 `quietly`；若它是其中一面，请加上 `if yang` 或 `if yin`。"
            );
            let warning = Diagnostic::warning("tag::follow_up", clause.span, message, help);
            self.diagnostics.push(warning.with_related(tag.span, text!("because of this tag", "因为这个标签")));
        }
    }

    fn check_awakening(&mut self, source: &ast::Skill, tag: &ast::Word) {
        self.check_compulsory(source, tag);
        for other in source.tags.iter().filter(|other| [COMPULSORY, LIMITED].contains(&other.value.as_str())) {
            let name = &other.value;
            let message = text!("a 觉醒技 is already a {name}", "觉醒技本身就是{name}");
            self.contradiction("tag::redundant", other.span, tag, message, text!("Remove {name}.", "请删掉“{name}”。"));
        }
    }

    fn check_limited(&mut self, source: &ast::Skill, tag: &ast::Word, whole: Option<&ast::Limit>) {
        let (name, clauses) = (&tag.value, &source.body.clauses);
        let invoked = clauses.iter().filter(|clause| clause.riders.quietly.is_none());
        for limit in invoked.flat_map(|clause| &clause.riders.limits).chain(whole) {
            if (limit.count, limit.period) != (1, Some(ast::Period::Game)) || limit.computed.is_some() {
                let message = text!("a {name} is invoked once in a game", "{name}每局只能发动一次");
                self.contradiction(
                    "tag::limit",
                    limit.span,
                    tag,
                    message,
                    text!("Remove this limit, or the tag.", "请删掉这个次数限制，或去掉这个标签。"),
                );
            }
        }
        if !clauses.is_empty() && !clauses.iter().any(ast::Clause::is_invoked) {
            let message = text!("a {name} needs something to invoke", "{name}需要有可以发动的内容");
            let help = text!(
                "`modify` and `forbid` apply all the time. Grant them from a trigger or an action, or remove the tag.",
                "`modify` 和 `forbid` 是一直生效的。请在触发或行动里赋予它们，或去掉这个标签。"
            );
            self.error("tag::never_invoked", tag.span, message, help);
        }
    }
}
