//! The words for a seat's two generals.

use super::names::say;
use super::outline::Shape;
use super::{Names, PostChange};
use crate::game::{Answer, Frame, GeneralView, Posts, Prompt, Question};
use crate::ids::*;
use crate::program::Post;
use crate::vocabulary::records::request;

impl Names<'_> {
    fn post(&self, post: Post) -> &'static str {
        match post {
            Post::Main => self.lang.pick("main general", "主将"),
            Post::Deputy => self.lang.pick("deputy", "副将"),
        }
    }

    fn general_at(&self, seat: Seat, post: Post) -> &str {
        let general = self.game.half(seat, post).and_then(|half| half.general);
        &self.game.program.generals[general.unwrap_or_default()].key
    }

    pub(super) fn pairing(&self, seat: Seat) -> String {
        let [main, deputy] = Post::BOTH.map(|post| self.general_at(seat, post));
        let (who, hp) = (self.seat(seat), self.game.board.players[seat].hp);
        say!(
            self,
            "{who} is {main} and {deputy}, hidden, with {hp} HP",
            "{who}暗置主将{main}和副将{deputy}，体力为{hp}"
        )
    }

    pub(super) fn post_change(&self, seat: Seat, post: Post, change: PostChange) -> (String, Shape) {
        let (who, general, post) = (self.seat(seat), self.general_at(seat, post), self.post(post));
        let line = match change {
            PostChange::Revealed(_) => say!(self, "{who} reveals the {post}, {general}", "{who}明置{post}{general}"),
            PostChange::TurnedUp => say!(self, "{who}'s {post} is {general}", "{who}的{post}是{general}"),
            PostChange::Hidden => say!(self, "{who}'s {post}, {general}, is hidden", "{who}暗置{post}{general}"),
            PostChange::Silenced => say!(self, "{who}'s {post} loses all skills", "{who}的{post}失去所有技能"),
            PostChange::Removed(general) => {
                let general = &self.game.program.generals[general].key;
                say!(self, "{who}'s {post}, {general}, is removed", "{who}移除{post}{general}")
            }
            PostChange::Seen { by, named } => {
                let (by, general) = (self.seat(by), if named { self.aside(general) } else { String::new() });
                say!(self, "{by} looks at {who}'s {post}{general}", "{by}观看{who}的{post}{general}")
            }
        };
        (line, if let PostChange::Revealed(event) = change { Shape::Heading(event) } else { Shape::Plain })
    }

    /// As a test writes it: `曹操/[郭嘉]`, with `[?]` for one that the viewer does not know.
    pub(super) fn pair(&self, generals: &[GeneralView]) -> String {
        let one = |view: &GeneralView| {
            let unnamed = if view.hidden { "?" } else { self.lang.pick("soldier", "士兵") };
            let name = view.general.map_or(unnamed, |general| &self.game.program.generals[general].key);
            let name = if view.hidden { format!("[{name}]") } else { name.into() };
            if view.silenced { name + &self.aside(self.lang.pick("no skills", "无技能")) } else { name }
        };
        generals.iter().map(one).collect::<Vec<_>>().join("/")
    }

    /// A warning, for an answer that gives a hidden general away.
    pub(super) fn reveals(&self, question: &Question, answer: Answer) -> Option<String> {
        let posts = self.game.board.concealed.has(question.seat).then(|| self.posts_revealed(question, answer))??;
        let generals = self.lang.join(posts.iter().map(|post| self.general_at(question.seat, post)));
        (!generals.is_empty()).then(|| self.aside(&say!(self, "reveals {generals}", "明置{generals}")))
    }

    fn posts_revealed(&self, question: &Question, answer: Answer) -> Option<Posts> {
        if let Answer::Skill { clause, owner } | Answer::Convert { clause, owner, .. } = answer {
            return Some(Posts::of(self.game.post_behind(clause, owner).filter(|_| owner == Some(question.seat))));
        }
        let &Frame::Event { event, .. } = self.game.stack.last().filter(|_| question.on_behalf_of().is_none())? else {
            return None;
        };
        let mut trial = self.game.bare_clone();
        let needed = match (answer, question.prompt) {
            (Answer::Card(_), Prompt::Act | Prompt::Card { .. }) => {
                trial.generals_needed(|game| Ok(game.ways_to_meet(event)?.contains(&answer)))
            }
            (Answer::Seat(target), Prompt::Target { .. }) => {
                let targets = trial.heap.appended(trial.heap.get(event, request::TARGETS), target);
                trial.heap.set(event, request::TARGETS, targets);
                trial.generals_needed(|game| game.stands_as_aimed(event))
            }
            _ => return None,
        };
        needed.ok()
    }
}
