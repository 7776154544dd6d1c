//! What a skill keeps note of: marks, memories and variables.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::{Base, Period};

use super::people::possessive;
use super::{Writer, Written, plain};
use crate::rule_tree::Term;
use crate::words::each_period;

impl Writer {
    /// Its name, without its holder. One that the code does not name in Chinese is called after the skill.
    fn record_name(&mut self, record: &Term) -> Text {
        let key = record.parts.get(1).map_or(format!("var{}", record.number), |name| name.head.to_string());
        let noun = match record.ty.base {
            Base::Player => plain(" character", "角色"),
            _ if record.ty.list => plain(" record", "记录"),
            Base::Int => plain(" value", "值"),
            Base::Bool => plain(" state", "状态"),
            _ if key.is_ascii() => plain(" record", "记录"),
            _ => Text::default(),
        };
        let noun = if record.ty.base == Base::General && !key.is_ascii() { Text::default() } else { noun };
        if let Some((_, name)) = self.records.iter().find(|(known, _)| *known == key) {
            return name.clone();
        }
        let named = |name: &str| text!("“{name}”{noun}", "“{name}”{noun}"; noun);
        let ordinals = ["", "乙", "丙", "丁", "戊", "己", "庚", "辛"].iter();
        let mut free = ordinals.map(|ordinal| named(&format!("{}{ordinal}", self.name)));
        let unused = free.find(|name| self.records.iter().all(|(_, taken)| taken != name));
        let name = unused.filter(|_| key.is_ascii()).unwrap_or_else(|| named(&key));
        let is_count = record.ty.base == Base::Int && !record.ty.list;
        let period = Period::ALL.get(record.number as usize).filter(|period| **period != Period::Game);
        match (record.is("memory"), period) {
            (true, Some(period)) => {
                let each = Text { en: format!("each {}", period.spelling()), zh: each_period(*period) };
                let fate = if is_count { plain("goes back to 0", "归零") } else { plain("is cleared", "清除") };
                self.notes
                    .push(text!("the {name} {fate} as {each} ends", "{name}于{each}结束时{fate}"; name, fate, each));
            }
            (true, None) if is_count => self.notes.push(text!("the {name} starts at 0", "{name}初始为0"; name)),
            _ => {}
        }
        self.records.push((key, name.clone()));
        name
    }

    pub(super) fn record(&mut self, record: &Term) -> Written {
        let name = self.record_name(record);
        Ok(match record.parts.first().filter(|holder| !holder.is("self")) {
            Some(holder) => {
                let whose = possessive(&self.person(holder)?);
                text!("{whose} {name}", "{whose}{name}"; whose, name)
            }
            None => text!("the {name}", "{name}"; name),
        })
    }

    pub(super) fn record_test(&mut self, record: &Term, holds: bool) -> Written {
        let me = Term::player("self", record.span);
        let (who, name) = (self.person(record.parts.first().unwrap_or(&me))?, self.record_name(record));
        let not = if holds { Text::default() } else { plain("not ", "不") };
        Ok(text!("{who} <is> {not}in the {name}", "{who}{not}处于{name}"; who, not, name))
    }

    /// As a verb phrase, whose subject is the holder of a mark or of a state.
    pub(super) fn change_record(&mut self, target: &Term, sign: &str, value: &Term) -> Written {
        let is_nothing = value.name() == Some("none") || value.view() == ("list", &[]);
        if let ("mark", [_, name]) = target.view() {
            let (name, s) = (&name.head, if value.int() == Some(1) { "" } else { "s" });
            if sign == "=" && value.int() == Some(0) || sign == "-" && value == target {
                return Ok(text!("remove all “{name}” marks", "移去所有“{name}”标记"));
            }
            let count = self.number(value)?;
            return Ok(match sign {
                "+" => text!("gain {count} “{name}” mark{s}", "获得{count}枚“{name}”标记"),
                "-" => text!("remove {count} “{name}” mark{s}", "移去{count}枚“{name}”标记"),
                _ => text!("set the number of “{name}” marks to {count}", "将“{name}”标记调整至{count}枚"),
            });
        }
        if target.ty.base == Base::Bool && !target.ty.list {
            let name = self.record_name(target);
            return match value.name() {
                Some("true") => Ok(text!("enter the {name}", "进入{name}"; name)),
                Some(_) => Ok(text!("leave the {name}", "退出{name}"; name)),
                None => Err(value.span),
            };
        }
        let name = self.record(target)?;
        Ok(match sign {
            _ if is_nothing => text!("forget {name}", "清除{name}"; name),
            _ if target.ty.base == Base::Int && !target.ty.list => self.change_of(&name, sign, value)?,
            _ => {
                let what = match value.ty.base {
                    Base::Int if !value.ty.list => self.number(value).map(|number| plain(&number, &number))?,
                    _ => self.value(value)?,
                };
                match sign {
                    "+" => text!("add {what} to {name}", "将{what}加入{name}"; what, name),
                    "-" => text!("take {what} out of {name}", "将{what}移出{name}"; what, name),
                    _ => text!("note {what} as {name}", "将{what}记为{name}"; what, name),
                }
            }
        })
    }
}
