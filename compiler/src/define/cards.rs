//! Kinds of card, and the decks that print them.

use sgs_diagnostic::{Span, Text, text};
use sgs_dsl::ast;
use sgs_runtime::ids::{NameId, PackId, SymbolId};
use sgs_runtime::program::CardKind;
use sgs_runtime::value::Face;
use sgs_runtime::vocabulary::{Base, Class, Record, Suit};

use super::Compiler;
use super::settings::Settings;
use crate::check::Checker;

impl Compiler<'_> {
    pub(super) fn define_card(&mut self, id: NameId, source: &ast::Card) {
        let CardKind { pack, skill, span, .. } = self.image.names[id];
        let settings = self.settings(&source.body.settings);
        let parent = source.parent.as_ref().and_then(|path| self.parent_card(path, pack));
        let inherited = parent.map(|parent| self.image.names[parent].clone()).unwrap_or_default();
        let mut kind = CardKind {
            name: source.name.value.clone(),
            pack,
            span,
            skill,
            parent,
            text: settings.text("text"),
            art: settings.written("art"),
            ..inherited
        };
        self.read_card_settings(&mut kind, settings);
        self.check_card_shape(&kind, source, settings);

        if let Some(count) = settings.limit().and_then(|limit| limit.computed.as_ref()) {
            let message = text!("a card's limit is a plain number", "牌的次数限制只能是固定的数字");
            let help = text!(
                "Write a number, and change it in a skill or a mode with `modify use_limit`.",
                "请写一个数字，再在技能或模式里用 `modify use_limit` 修正它。"
            );
            self.error("limit::computed_on_card", count.span, message, help);
        }

        // Its own clauses ask for this.
        self.image.names[id].slot = kind.slot;
        let mut checker = Checker::new(self, pack, Some(skill));
        kind.limit = settings
            .limit()
            .map(|limit| checker.limit(limit, false))
            .and_then(|limit| Some((limit.count, limit.period?)))
            .or(kind.limit);
        kind.targets = source.targets.first().map(|target| checker.targets(target)).or(kind.targets);
        if kind.slot.is_some() && kind.targets.is_none() {
            kind.targets = Some(sgs_runtime::program::Targets::ONESELF);
        }
        if let Some(effect) = source.effects.first() {
            kind.effect = Some(checker.card_code("effect", Record::Targeting, effect.condition.as_ref(), &effect.body));
        }
        for (key, hook) in [("before", &mut kind.before), ("after", &mut kind.after)] {
            *hook = settings.block(key).map(|block| checker.card_code(key, Record::Use, None, block)).or(*hook);
        }
        kind.replies.extend(source.replies.iter().filter_map(|reply| checker.reply(id, reply)));
        let mut clauses = checker.clauses(&source.body.clauses, None);
        if let (Some(parent), true) = (parent, clauses.is_empty()) {
            // Each card's skill owns its clauses, so that it can be taken off alone.
            let originals = self.image.skills[self.image.names[parent].skill].clauses.clone();
            let copy = |original| {
                self.image.clauses.add(sgs_runtime::program::Clause { skill, ..self.image.clauses[original].clone() })
            };
            clauses = originals.into_iter().map(copy).collect();
        }
        self.image.skills[skill].clauses = clauses;
        settings.copy_text_to(&mut self.image.skills[skill], &source.body.accepted);
        if kind.slot.is_none() && !self.image.skills[skill].holes.is_empty() {
            // Its parts make one effect, so with a hole in any of them it cannot be used at all.
            (kind.targets, kind.before, kind.effect, kind.after, kind.replies) = Default::default();
        }
        self.image.names[id] = kind;
    }

    fn parent_card(&mut self, path: &ast::Path, pack: PackId) -> Option<NameId> {
        let parent: NameId = self.constant(path, pack, Base::Name)?;
        let kind = &self.image.names[parent];
        if kind.parent.is_some() || kind.class.is_none() {
            let name = &path.name;
            let message = text!("{name} is not a card that can have variants", "【{name}】不能再有变体");
            self.card_error(
                path.span,
                message,
                text!("Name a card that is not itself a variant.", "请写一张本身不是变体的牌。"),
            );
            return None;
        }
        Some(parent)
    }

    fn read_card_settings(&mut self, kind: &mut CardKind, settings: Settings) {
        let classes = [
            ("basic", Class::Basic),
            ("trick", Class::Trick),
            ("delayed", Class::Trick),
            ("equipment", Class::Equipment),
        ];
        if let Some((key, class)) = classes.into_iter().find(|(key, _)| settings.has(key)) {
            (kind.class, kind.delayed) = (Some(class), key == "delayed");
            kind.slot = settings
                .paths("equipment")
                .first()
                .map(|slot| self.constant(slot, kind.pack, Base::Slot).unwrap_or_default());
        }
        kind.recastable |= settings.has("recastable");
        let pack = kind.pack;
        kind.tags
            .extend(settings.paths("tags").iter().filter_map(|tag| self.constant::<SymbolId>(tag, pack, Base::Tag)));
        kind.range = settings.number("range").map(|range| self.bounded(range.value, range.span, 0, 99)).or(kind.range);
        kind.nature = settings
            .paths("nature")
            .first()
            .and_then(|path| self.constant(path, kind.pack, Base::Nature))
            .unwrap_or(kind.nature);
    }

    fn card_error(&mut self, span: Span, message: Text, help: Text) {
        self.error("definition::card", span, message, help);
    }

    fn check_card_shape(&mut self, kind: &CardKind, source: &ast::Card, settings: Settings) {
        if let [first, second, ..] = &source.targets[..] {
            self.repeated("target", second.span, "target", first.span);
        }
        if let [first, second, ..] = &source.effects[..] {
            self.repeated("effect", second.span, "effect", first.span);
        }
        if let (Some(reply), Some(_)) = (source.replies.first(), &source.parent) {
            let message = text!("a variant replies just as its parent does", "变体的响应方式与原牌相同");
            self.card_error(reply.span, message, text!("Put the `reply` on the parent.", "请把 `reply` 写在原牌上。"));
        }
        let is_hole = |clause: &&ast::Clause| matches!(clause.kind, ast::ClauseKind::Hole { .. });
        let (holes, clauses): (Vec<_>, Vec<_>) = source.body.clauses.iter().partition(is_hole);
        if kind.class.is_none() {
            if source.parent.is_none() {
                self.missing(&source.name, "`basic` / `trick` / `delayed` / `equipment`", "trick");
            }
        } else if kind.slot.is_some() {
            if let Some(effect) = source.effects.first() {
                let message = text!("using equipment only puts it on", "使用装备牌只是把它置入装备区");
                self.card_error(
                    effect.span,
                    message,
                    text!("Write what it does as a trigger or a modifier.", "请把它的效果写成触发或修正。"),
                );
            }
        } else if let Some(span) =
            clauses.first().map(|clause| clause.span).or(settings.get("range").map(|range| range.key.span))
        {
            let message = text!("only equipment has skills or a range", "只有装备牌才有技能和攻击范围");
            let help = text!(
                "Put what this card does in `effect {{ … }}`, and how far it reaches in `target … within`.",
                "请把这张牌的效果写在 `effect {{ … }}` 里，距离限制写在 `target … within` 里。"
            );
            self.card_error(span, message, help);
        } else if holes.is_empty() {
            let has_target = kind.targets.is_some() || !source.targets.is_empty();
            let has_effect = kind.effect.is_some() || !source.effects.is_empty();
            if has_target && !has_effect {
                self.missing(&source.name, "`effect`", "effect { draw(target, 1) }");
            } else if !has_target && (has_effect || kind.replies.is_empty() && source.replies.is_empty()) {
                self.missing(&source.name, "`target`", "target other");
            }
        }
    }

    pub(super) fn faces(&mut self, pack: PackId, rows: &[ast::DeckRow]) -> Vec<Face> {
        let mut faces = Vec::new();
        for row in rows {
            if let Some(name) = self.constant(&row.name, pack, Base::Name) {
                faces.extend(
                    row.faces
                        .iter()
                        .map(|face| Face::new(name, Some(Suit::ALL[usize::from(face.suit)]), face.rank.unwrap_or(0))),
                );
            }
        }
        faces
    }
}
