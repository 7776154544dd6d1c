//! A question and its answers, in a player's words. They tell the seat that is asked nothing that it does not know.

use sgs_diagnostic::Span;

use super::Names;
use super::names::say;
use crate::game::{Answer, Frame, Prompt, Question};
use crate::ids::*;
use crate::program::{Op, PickRegisters, SkillOrigin};
use crate::value::{List, Value, Word};
use crate::vocabulary::records::{aim, judgement, using};
use crate::vocabulary::{Base, Phase, Record, Zone};

impl Names<'_> {
    pub fn prompt(&self, question: &Question) -> String {
        let request = self.request(question);
        match question.on_behalf_of().map(|seat| self.seat(seat)) {
            Some(who) => say!(self, "(For {who}) {request}", "（替{who}选择）{request}"),
            None => request,
        }
    }

    fn request(&self, question: &Question) -> String {
        let is_optional = question.offers(Answer::Pass);
        let request = match question.prompt {
            Prompt::Act => return say!(self, "It is your play phase", "现在是你的出牌阶段"),
            Prompt::Trigger => return say!(self, "Invoke a skill?", "是否发动技能？"),
            Prompt::Target { card } => {
                let card = self.name(card);
                return say!(self, "Choose a target for {card}", "请选择【{card}】的目标");
            }
            Prompt::Name { card } => {
                let card = self.name(card);
                return say!(self, "Name a character for {card}", "请为【{card}】指定一名角色");
            }
            Prompt::Card { wanted, to_use } => match (self.name(wanted), to_use, is_optional) {
                (card, true, true) => say!(self, "Use {card}?", "是否使用【{card}】？"),
                (card, false, true) => say!(self, "Play {card}?", "是否打出【{card}】？"),
                (card, true, false) => say!(self, "Use {card}", "请使用【{card}】"),
                (card, false, false) => say!(self, "Play {card}", "请打出【{card}】"),
            },
            Prompt::Menu(menu) => match self.labels(menu) {
                [label] if self.is_labelled(menu) => say!(self, "{label}?", "是否{label}？"),
                [_] => say!(self, "Will you?", "是否执行？"),
                _ => say!(self, "Choose one", "请选择一项"),
            },
            Prompt::Pick(kind) => format!("{}{}", self.picking(question, kind), self.progress().unwrap_or_default()),
        };
        match question.source.map(|skill| self.skill(skill)) {
            Some(source) => say!(self, "{source}: {request}", "{source}：{request}"),
            None => request,
        }
    }

    /// What the waiting question is about: the innermost event that everyone can see.
    pub fn situation(&self) -> Option<String> {
        let game = self.game;
        game.question().filter(|question| question.prompt != Prompt::Act)?;
        game.stack.iter().rev().find_map(|frame| {
            let (event, is_timing) = match *frame {
                Frame::Event { event, .. } => (event, false),
                Frame::Timing(frame) => (frame.event, true),
                _ => return None,
            };
            match game.heap.record(event) {
                Record::Invocation | Record::Custom | Record::Request => None,
                Record::Turn | Record::Phase if !is_timing => None,
                Record::Targeting if !self.get(self.get(event, aim::USE), using::UNTARGETED) => {
                    let (user, (card, who)) = (self.seat(self.get(event, aim::USER)), self.card_and_target(event));
                    Some(say!(self, "{user}'s {card} on {who}", "{user}对{who}使用的【{card}】"))
                }
                Record::Judgement if self.get(event, judgement::TOLD).fixed_face().is_some() => {
                    let (judging, card) = (self.event(event)?, self.card(self.get(event, judgement::CARD)));
                    Some(say!(self, "{judging}: {card}", "{judging}：{card}"))
                }
                _ => self.event(event),
            }
        })
    }

    /// Where the waiting question is written, when no card text says what it is for.
    pub fn unexplained_at(&self) -> Option<Span> {
        let game = self.game;
        let is_explained = |skill: SkillId| game.program.skills[skill].origin != SkillOrigin::Mode;
        let is_clear = match game.question()? {
            Question { prompt: Prompt::Menu(menu), .. } => {
                self.is_labelled(*menu) || self.labels(*menu).len() < 2 || self.option_meaning(*menu, 0).is_some()
            }
            Question { prompt: Prompt::Pick(Base::General | Base::Kingdom), .. } => true,
            question => question.source.is_some_and(is_explained) || self.caption().is_some(),
        };
        self.written_at().filter(|_| !is_clear)
    }

    /// The prelude is not the author's, so nothing in it counts.
    fn written_at(&self) -> Option<Span> {
        let &Frame::Code { pc, .. } = self.game.stack.last()? else { return None };
        self.game.program.spans.get(pc as usize).copied().filter(|span| span.file.0 != 0)
    }

    /// What is being picked, as a `///` comment on the line above says it.
    fn caption(&self) -> Option<&str> {
        self.caption_at(self.written_at()?)
    }

    fn caption_at(&self, span: Span) -> Option<&str> {
        let before = self.game.program.files.get(span.file.0 as usize)?.text.get(..span.start as usize)?;
        let caption = before.rsplit('\n').nth(1)?.trim().strip_prefix("///")?.trim();
        (!caption.is_empty()).then_some(caption)
    }

    pub fn answer(&self, question: &Question, answer: Answer) -> String {
        self.label(question, answer) + &self.reveals(question, answer).unwrap_or_default()
    }

    fn label(&self, question: &Question, answer: Answer) -> String {
        let game = self.game;
        let whose = |owner: Option<Seat>, skill: SkillId| match (owner.filter(|&owner| owner != question.seat), skill) {
            (None, skill) => self.skill(skill).to_string(),
            (Some(owner), skill) => {
                let (owner, skill) = (self.seat(owner), self.skill(skill));
                say!(self, "{owner}'s {skill}", "{owner}的{skill}")
            }
        };
        match (answer, question.prompt) {
            (Answer::Pass, Prompt::Act) => say!(self, "End the play phase", "结束出牌"),
            (Answer::Pass, _) => say!(self, "No", "不了"),
            (Answer::Done, _) => say!(self, "Done", "选好了"),
            (Answer::Recast, _) => say!(self, "Recast it", "重铸"),
            (Answer::Card(id), _) => match (&game.board.cards[id], self.held(&[id])) {
                (card, name) if card.zone == Zone::Hand && card.owner == Some(question.seat) => name,
                (card, name) if !card.zone.is_personal() => name,
                (card, name) => name + &self.aside(&self.place(card.owner.filter(|&who| who != question.seat), id)),
            },
            (Answer::Unseen { owner, zone }, _) => {
                let place = self.zone(owner, &zone.shown(self.lang));
                say!(self, "A random card ({place})", "随机一张（{place}）")
            }
            (Answer::Seat(seat), _) => self.seat(seat).into(),
            (Answer::Skill { clause, owner }, _) => {
                let clause = &game.program.clauses[clause];
                // A mode's rule has no name of its own.
                let is_a_rule = game.program.skills[clause.skill].origin == SkillOrigin::Mode;
                if let Some(caption) = self.caption_at(clause.span).filter(|_| is_a_rule) {
                    return caption.into();
                }
                let borrowed = clause.borrowed.map(|borrowed| self.aside(self.skill(borrowed))).unwrap_or_default();
                whose(owner, clause.skill) + &borrowed + &self.which_of_several(question, answer).unwrap_or_default()
            }
            (Answer::Convert { clause, owner, name }, _) => {
                let (skill, card) = (whose(owner, game.program.clauses[clause].skill), self.name(name));
                say!(self, "{card} via {skill}", "{card}（{skill}）")
            }
            (Answer::Option(option), Prompt::Menu(menu)) => match self.labels(menu) {
                [_] => say!(self, "Yes", "是"),
                labels => match labels.get(usize::from(option)).map_or("", String::as_str) {
                    number if number.parse::<u8>().is_ok() => {
                        let meaning = self.option_meaning(menu, option.into()).map(|meaning| self.aside(&meaning));
                        say!(self, "Option {number}", "第{number}项") + &meaning.unwrap_or_default()
                    }
                    label => label.into(),
                },
            },
            (Answer::Value(word), Prompt::Pick(kind)) => self.value(kind.one(), word),
            (Answer::Option(_) | Answer::Value(_), _) => String::new(),
        }
    }

    /// Tells apart two clauses of one skill that are offered together.
    fn which_of_several(&self, question: &Question, answer: Answer) -> Option<String> {
        let clauses = &self.game.program.clauses;
        let key = |answer: &Answer| match *answer {
            Answer::Skill { clause, owner } => Some((clauses[clause].skill, clauses[clause].borrowed, owner)),
            _ => None,
        };
        let alike: Vec<&Answer> = question.answers.iter().filter(|other| key(other) == key(&answer)).collect();
        let number = alike.iter().position(|other| **other == answer).filter(|_| alike.len() > 1)? + 1;
        Some(self.aside(&say!(self, "way {number}", "用法{number}")))
    }

    fn place(&self, owner: Option<Seat>, id: CardId) -> String {
        let card = &self.game.board.cards[id];
        let zone = if card.zone == Zone::Pile { self.symbol(card.pile).into() } else { card.zone.shown(self.lang) };
        self.zone(owner, &zone)
    }

    fn zone(&self, owner: Option<Seat>, zone: &str) -> String {
        owner.map(|owner| self.seat(owner)).map_or(zone.into(), |who| say!(self, "{who}'s {zone}", "{who}的{zone}"))
    }

    fn labels(&self, menu: u32) -> &[String] {
        self.game.program.menus.get(menu as usize).map_or(&[], |menu| &menu.labels)
    }

    fn is_labelled(&self, menu: u32) -> bool {
        self.game.program.menus.get(menu as usize).is_some_and(|menu| menu.labelled)
    }

    fn picking(&self, question: &Question, kind: Base) -> String {
        let is_hand_limit = question.source.is_none() && self.game.board.phase == Some(Phase::Discard);
        let is_in_a_move =
            self.game.open_events().next_back().map(|event| self.game.heap.record(event)) == Some(Record::Batch);
        let plain = match (kind, self.lang.pick(kind.names().0, kind.names().1)) {
            (Base::Card, _) if is_in_a_move => say!(self, "Choose the equipment to replace", "请选择要替换的装备"),
            (Base::Card, _) if is_hand_limit => say!(self, "Discard down to your hand limit", "请弃牌至手牌上限"),
            (Base::Player, _) => say!(self, "Choose a character", "请选择角色"),
            (Base::Int, _) => say!(self, "Choose a number", "请选择数字"),
            (Base::Name, _) => say!(self, "Name a card", "请选择牌名"),
            (_, kind) => say!(self, "Choose a {kind}", "请选择{kind}"),
        };
        self.caption().map(|caption| say!(self, "{plain}: {caption}", "请选择{caption}")).unwrap_or(plain)
    }

    /// How far a pick of several has got.
    fn progress(&self) -> Option<String> {
        let game = self.game;
        let &Frame::Code { pc, base, .. } = game.stack.last()? else { return None };
        let &Op::Pick { first, .. } = game.program.code.get(pc as usize)? else { return None };
        let read = |offset| game.registers.get(base as usize + usize::from(first + offset)).copied();
        let length = |offset| Some(Word::from(List::<Word>::from_word(read(offset)?).len));
        let (pool, picked) = (length(PickRegisters::POOL)?, length(PickRegisters::PICKED)?);
        // How many hidden cards passed a filter would be news to the chooser.
        let is_blind = game.question()?.answers.iter().any(|answer| matches!(answer, Answer::Unseen { .. }));
        if is_blind {
            return (picked > 0).then(|| self.aside(&say!(self, "{picked} chosen", "已选{picked}")));
        }
        let (min, max) = (read(PickRegisters::MIN)?.min(pool), read(PickRegisters::MAX)?.min(pool));
        (max > 1).then(|| match min == max {
            true => self.aside(&say!(self, "{picked} of {max} chosen", "已选{picked}，共需{max}")),
            false => self.aside(&say!(self, "{picked} chosen, of {min} to {max}", "已选{picked}，可选{min}至{max}")),
        })
    }
}
