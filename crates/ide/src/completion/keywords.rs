//! Which keywords can come next. Each list is phrases between commas.

use sgs_runtime::vocabulary::{Phase, Timing};

use super::context::{Block, Context};
use crate::words::is_keyword;

const DEFINITIONS: &str = "skill,general,test,card,deck,fn,proc,event,mode";
const DECLARATIONS: &str = "mark,pile,secret pile,memory,secret memory,open memory,tag,kingdom,role,nature,slot";
const CLAUSES: &str = "may,action,convert,convert nothing as,modify,forbid,only,has,borrow";
const PREPOSITIONS: &str = "before,when,after,at,last,instead of";
const GENERAL: &str =
    "kingdom,hp,male,female,skills,title,id,name,art,armour,designer,artist,tags,reserved,replaces,companions";
const SKILL: &str = "text,limit,allow,replaces,hp";
const CARD: &str =
    "text,basic,trick,delayed,equipment,target,effect,reply,range,limit,recastable,nature,tags,art,allow";
const MODE: &str = "text,players,packs,sides,lord,draft,deal,play,deck,option,generals";
const MODE_OPTION: &str = "text,players,range,packs,default";
const TEST: &str =
    "seat,expect,deck,discarded,start with,start at,do,stop,try,cannot repeat,mode,option,packs,role,generals,seed";
const SEAT: &str = "hand,equipped,delayed,hp,max_hp,armour,skills,pile,mark,memory,kingdom,role,male,female,lord,dead,chained,face_down";
const VERBS: &str = "uses,invokes,chooses,plays,accepts,declines,ends play,recasts,cannot";
const BARE_VERBS: &str = "use,invoke,choose,play,accept,recast";
const ANSWERS: &str = "on,with,via,naming,choosing,of";
const STATEMENTS: &str = "if,pick,cost,let,var,may,choose,require,for,while,repeat,loop,return,break,continue,fail,together,afterwards,during,until,todo";
const PERIODS: &str = "phase,turn,round,game";
const DURATIONS: &str = "this turn,this phase,this round,this game";
const LIMITS: &str = "once per phase,once per turn,once per round,once per game";
const RIDERS: &str = "if,by";
const TRIGGER_RIDERS: &str = "may,per amount,per,quietly";
const OPERATORS: &str = "and,or,is,is not,in,not in,where,exists";
const VALUES: &str = "not,if,1 card,1 hand,1 player,1 other,this skill";
const POOLS: &str = "of,card,cards,hand,player,players,other,others";

impl Context {
    /// `takes_value` is whether an expression can start here.
    pub(super) fn keywords(&self, takes_value: bool) -> Vec<String> {
        let words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        let holds_clauses = matches!(self.block, Block::Skill | Block::Card | Block::Mode | Block::Grant);
        let lists = if words.is_empty() { self.openers() } else { self.followers(&words, holds_clauses, takes_value) };
        let mut keywords: Vec<String> = lists.iter().flat_map(|list| list.split(',')).map(str::to_string).collect();
        match (self.block, &words[..]) {
            (_, [] | ["may"] | ["may", .., "or"] | ["reply"] | ["reply", "repeatedly"])
                if holds_clauses && !takes_value =>
            {
                keywords.extend(timings().chain(PREPOSITIONS.split(',').map(str::to_string)));
            }
            (Block::Test, ["start", .., "at"]) => {
                let phases = Phase::ALL.iter().map(|phase| phase.spelling());
                keywords.extend(phases.chain(["turn_start", "deal", "draft"]).map(str::to_string));
            }
            (_, ["allow"] | ["allow", .., ","]) => {
                keywords.extend(
                    ["mismatch"].into_iter().chain(sgs_text_lint::RULES.iter().map(|rule| rule.id)).map(str::to_string),
                );
            }
            _ => {}
        }
        keywords
    }

    fn openers(&self) -> Vec<&'static str> {
        match self.block {
            Block::File => vec![DEFINITIONS, DECLARATIONS],
            Block::General => vec![GENERAL],
            Block::Skill => vec![SKILL, CLAUSES, "action once per phase", DECLARATIONS],
            Block::Card => vec![CARD, CLAUSES],
            Block::Deck => Vec::new(),
            Block::Mode => vec![MODE, CLAUSES, DECLARATIONS],
            Block::ModeOption => vec![MODE_OPTION],
            Block::Test => vec![TEST],
            Block::Seat => vec![SEAT],
            Block::Grant => vec![CLAUSES],
            Block::Code => vec![STATEMENTS, DURATIONS],
        }
    }

    fn followers(&self, words: &[&str], holds_clauses: bool, takes_value: bool) -> Vec<&'static str> {
        match (self.block, words) {
            _ if self.follows_dot() => Vec::new(),
            (_, [.., "this"]) => vec![PERIODS, "skill"],
            (_, [.., "once" | "times", "per"] | ["memory", .., "per"] | [_, "memory", .., "per"]) => vec![PERIODS],
            (_, [.., "once" | "times"]) => vec!["per phase,per turn,per round,per game"],
            (_, ["memory", _, ":", _, ..] | [_, "memory", _, ":", _, ..]) => vec!["per phase,per turn,per round"],
            (_, [.., "instead"]) => vec!["of"],
            (Block::Card, ["target"]) => vec!["all"],
            (_, [.., "not"]) if ends_operand(&words[..words.len() - 1]) => vec!["in"],
            (_, ["secret"]) => vec!["pile,memory"],
            (_, ["open"]) => vec!["memory"],
            (_, ["limit"]) => vec![LIMITS],
            (_, ["convert", .., "to"] | ["convert", .., "to", _, "or"]) => vec!["use,play,recast"],
            (_, ["convert"]) => vec!["1 card,1 hand,nothing"],
            (Block::File, [first, ..]) if !is_keyword(first) && !words.contains(&"skill") => vec!["skill"],
            (Block::File, ["proc", .., ")"]) if !self.is_bracketed => vec!["requires"],
            (Block::Card, ["reply"]) => vec!["repeatedly"],
            (Block::Test, ["expect", _, "was"]) => vec!["offered"],
            (Block::Test, ["expect", _, "was", "offered"]) => Vec::new(),
            (Block::Test, ["expect", _, "was", "offered", _]) => vec!["once"],
            (Block::Test, ["expect", _, "was", "offered", _, _]) => vec!["times"],
            (Block::Test, ["expect", _]) if ends_operand(words) => vec![OPERATORS, "was offered,invokes,uses,plays"],
            (Block::Test, ["expect", _, "invokes" | "uses" | "plays", ..]) if ends_operand(words) => vec!["before,on"],
            (Block::Test, ["start"]) => vec!["with,at"],
            (Block::Test, ["start", "with", _]) => vec!["at"],
            (Block::Test, ["deck"]) => vec!["only,printed"],
            (Block::Test, [seat]) if !is_keyword(seat) => vec![VERBS],
            (Block::Test, [_, "cannot"]) => vec![BARE_VERBS],
            (Block::Test, [_, "ends"]) => vec!["play"],
            (Block::Test, [seat, _, ..]) if !is_keyword(seat) && ends_operand(words) => vec![ANSWERS],
            (Block::General | Block::Seat | Block::ModeOption, _) if ends_operand(words) || is_flag(words) => {
                self.openers()
            }
            (Block::Code, [.., "may"]) => vec!["pick,choose"],
            (_, [.., "}"]) => vec!["else,or"],
            (_, [.., "else"]) => vec!["if"],
            (Block::Code, ["for", _]) => vec!["in"],
            (Block::Code, ["let" | "var" | "pick", _]) => Vec::new(),
            (Block::Code, ["this", _]) => vec!["until"],
            (_, ["action"]) => vec![LIMITS, RIDERS],
            (Block::Code, ["pick", .., "0", "card" | "cards" | "hand" | "player" | "players" | "other" | "others"]) => {
                vec![OPERATORS]
            }
            _ if takes_value => vec![VALUES, DURATIONS],
            (_, [.., "0"]) if self.is_bracketed || matches!(words, ["convert", _] | [.., ":" | "..", _]) => {
                vec![POOLS, OPERATORS]
            }
            _ if !ends_operand(words) => Vec::new(),
            _ if self.is_bracketed => vec![OPERATORS],
            (_, ["convert", ..]) if !words.contains(&"as") => vec!["as", OPERATORS],
            (_, ["convert", ..]) => vec!["to", RIDERS, LIMITS],
            (_, ["target", ..]) if holds_clauses => vec!["within,where,naming", OPERATORS],
            (_, ["has", ..]) => vec!["if,for"],
            (_, ["modify" | "forbid" | "only", ..]) => vec!["if", OPERATORS],
            (_, ["text" | "allow" | "replaces", ..]) => Vec::new(),
            _ if holds_clauses => vec![RIDERS, LIMITS, TRIGGER_RIDERS, OPERATORS],
            (Block::Code, [first, ..]) if !STATEMENTS.split(',').any(|other| other == *first) => {
                vec!["picks,chooses,may", OPERATORS]
            }
            (Block::Code, _) | (Block::Test, ["expect", ..]) | (Block::File, ["fn" | "proc", _, _, ..]) => {
                vec![OPERATORS]
            }
            _ => Vec::new(),
        }
    }
}

/// Whether the last word finishes a value. Most keywords are also the names of fields, and only a few never are.
fn ends_operand(words: &[&str]) -> bool {
    const NEVER: &str = "and or not is in of as if by per to where within on with via naming choosing cannot \
        before when after at last kingdom role title id art tags replaces uses use plays play invokes invoke chooses choose pick";
    match words {
        [.., ".", _] | [.., ")" | "]" | "\"" | "♠" | "♥" | "♣" | "♦"] => true,
        [only] => !is_keyword(only) || ["target", "event"].contains(only),
        [.., last] => last.starts_with(char::is_alphanumeric) && !NEVER.split(' ').any(|word| word == *last),
        [] => false,
    }
}

fn is_flag(words: &[&str]) -> bool {
    matches!(words, ["male" | "female" | "reserved" | "lord" | "dead" | "chained" | "face_down"])
}

/// Each with its preposition, and once for each phase that can stand in for the word `phase`.
fn timings() -> impl Iterator<Item = String> {
    Timing::ALL.iter().map(|timing| timing.info()).filter(|info| !info.word.is_empty()).flat_map(|info| {
        let phases = Phase::ALL.iter().map(|phase| phase.spelling()).filter(|_| info.word == "phase");
        phases.chain([info.word]).map(|word| format!("{} {word}", info.preposition))
    })
}
