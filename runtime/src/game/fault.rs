//! What goes wrong at run time, and how to tell an author where.

use sgs_diagnostic::{Diagnostic, Span, Text, text};

use super::budgets::{MAX_ANSWERS, MAX_DEPTH, MAX_GAME_STEPS, MAX_STEPS};
use super::{Frame, Game};
use crate::value::MAX_LIST;
use crate::vm::MAX_PURE_DEPTH;
use crate::vocabulary::Record;
use crate::vocabulary::records::{invocation, using};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    Overflow,
    DivisionByZero,
    NoSuchItem,
    ListTooLong,
    TooManySteps,
    TooManyStepsInAll,
    TooManyAnswers,
    TooDeep,
    RecursedTooDeep,
    OutOfMemory,
    /// Pure code tried to have an effect, which the compiler never emits.
    Forged,
    TooFewGenerals,
    /// A test judged a card that it had not put on the deck.
    BlankJudged,
}

pub(crate) type Res<T> = Result<T, Fault>;

/// A game stopped because a pack did something impossible or endless.
#[derive(Debug, Clone, PartialEq)]
pub struct RuntimeError {
    pub diagnostic: Diagnostic,
}

impl Game<'_> {
    pub(crate) fn explain(&self, fault: Fault) -> RuntimeError {
        let fault =
            if fault == Fault::TooManySteps && self.steps_withheld() > 0 { Fault::TooManyStepsInAll } else { fault };
        let (code, mut message, help) = describe(fault);
        let involved = self.involved();
        if !involved.is_empty() {
            let names = Text::build(|lang| lang.join(&involved));
            message = text!("{message}, while resolving {names}", "结算{names}时，{message}"; message, names);
        }
        RuntimeError { diagnostic: Diagnostic::error(code, self.fault_site(), message, help) }
    }

    /// The innermost place in a pack's own source.
    fn fault_site(&self) -> Option<Span> {
        let suspended = self.stack.iter().rev().filter_map(|frame| match frame {
            Frame::Code { pc, .. } => Some(pc.saturating_sub(1)),
            _ => None,
        });
        let path = self.scratch.fault_path.iter().copied().chain(suspended);
        path.filter_map(|pc| self.program.spans.get(pc as usize).copied()).find(|span| span.file.0 != 0)
    }

    /// The skills and cards on the stack, from the outermost, each once.
    fn involved(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for event in self.open_events() {
            let name = match self.heap.record(event) {
                Record::Invocation => self.program.skills[self.heap.get(event, invocation::SKILL)].name.as_str(),
                Record::Use => self.kind_of(self.heap.get(event, using::CARD)).name.as_str(),
                _ => continue,
            };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}

fn describe(fault: Fault) -> (&'static str, Text, Text) {
    match fault {
        Fault::Overflow => (
            "run::overflow",
            text!("a number grew past ±2,147,483,647", "数字超出了 ±2,147,483,647"),
            text!("Bound it with `min`.", "请用 `min` 给它一个上限。"),
        ),
        Fault::DivisionByZero => (
            "run::division_by_zero",
            text!("a number was divided by zero", "除数为零"),
            text!("Test the divisor first.", "请先判断除数是否为零。"),
        ),
        Fault::NoSuchItem => (
            "run::no_such_item",
            text!("a list has no item at that position", "列表里没有这个位置"),
            text!(
                "Positions count from 1. Test `count` first, or use `first`.",
                "位置从 1 数起。请先判断 `count`，或改用 `first`。"
            ),
        ),
        Fault::ListTooLong => (
            "run::list_too_long",
            text!("a list grew past {MAX_LIST} items", "列表超过了 {MAX_LIST} 项"),
            text!("Look for a loop that keeps adding to it.", "请检查是否有循环在不断往里添加。"),
        ),
        Fault::TooManySteps => (
            "run::endless",
            text!("{MAX_STEPS} steps passed with no question to anyone", "连续 {MAX_STEPS} 步都没有轮到任何人做决定"),
            text!(
                "Look for a loop that never ends, or a pick with too many combinations to search.",
                "请检查是否有停不下来的循环，或组合多得搜索不完的选择。"
            ),
        ),
        Fault::TooManyStepsInAll => (
            "run::endless",
            text!(
                "the game took more than {MAX_GAME_STEPS} steps in all",
                "这局游戏总共执行了超过 {MAX_GAME_STEPS} 步"
            ),
            text!(
                "Look for a long loop or search in code that runs often, such as a condition or a modifier.",
                "请检查经常执行的代码（如条件或修正）里是否有很长的循环或搜索。"
            ),
        ),
        Fault::TooManyAnswers => (
            "run::endless",
            text!(
                "{MAX_ANSWERS} questions were answered and the game went on",
                "已经回答了 {MAX_ANSWERS} 个问题，游戏仍未结束"
            ),
            text!(
                "Look for a loop that asks again whatever the answer.",
                "请检查是否有不论怎么回答都会再问一次的循环。"
            ),
        ),
        Fault::TooDeep => (
            "run::too_deep",
            text!(
                "effects or calls nested without end (the stack holds {MAX_DEPTH})",
                "效果或调用无休止地嵌套（栈的上限为 {MAX_DEPTH} 层）"
            ),
            text!(
                "These set each other off for ever. Give one a condition or a limit such as `once per turn`.",
                "它们会无限地互相触发。请给其中一个加上条件，或加上 `once per turn` 这样的限制。"
            ),
        ),
        Fault::RecursedTooDeep => (
            "run::too_deep",
            text!(
                "functions or picks nested more than {MAX_PURE_DEPTH} deep",
                "函数或选择嵌套超过了 {MAX_PURE_DEPTH} 层"
            ),
            text!(
                "Give the recursion a case in which it stops, or use a loop.",
                "请给递归一个结束的条件，或改用循环。"
            ),
        ),
        Fault::OutOfMemory => (
            "run::out_of_memory",
            text!("the game outgrew its memory", "这局游戏用完了内存"),
            text!(
                "Look for a loop, or an action that can be repeated for ever.",
                "请检查是否有循环，或可以无限重复的行动。"
            ),
        ),
        Fault::Forged => (
            "run::forged",
            text!("a condition tried to change the game", "条件试图改变游戏状态"),
            text!(
                "This bytecode did not come from `sgs build`. Build it again.",
                "这份字节码不是 `sgs build` 生成的，请重新打包。"
            ),
        ),
        Fault::TooFewGenerals => (
            "run::too_few_generals",
            text!("the draft left a player without a general", "选将结束后还有角色没有武将"),
            text!("Ban fewer generals, or play with more packs.", "请少禁用一些武将，或加入更多扩展包。"),
        ),
        Fault::BlankJudged => (
            "test::unscripted_deck",
            text!("a judgement turned up a blank card", "判定翻出了一张白板"),
            text!(
                "List the card in the test's deck, as in `deck 闪[♦2]`. Cards drawn earlier come off the top first.",
                "请在测试里写明牌堆，如 `deck 闪[♦2]`。此前摸的牌也会依次从牌堆顶拿走。"
            ),
        ),
    }
}
