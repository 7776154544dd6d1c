//! Saved traces. `x.snap` holds those of the tests in `x.sgs`, each under its name, in the format that insta uses.

use std::collections::BTreeMap;
use std::path::Path;

use sgs_diagnostic::{Fallible, SourceFile, refusal, text};

const FORMAT: u32 = 1;
const DESCRIPTION: &str = "sgs traces, format ";
const HEADING: &str = "## ";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Snapshots(pub Vec<(String, String)>);

pub fn path_for(source: &str) -> String {
    Path::new(source).with_extension("snap").display().to_string()
}

/// The name of the test whose trace starts after this line.
pub fn heading_of(line: &str) -> Option<&str> {
    line.strip_prefix(HEADING).map(str::trim)
}

pub fn description() -> String {
    format!("{DESCRIPTION}{FORMAT}")
}

impl Snapshots {
    pub fn parse(file: &SourceFile) -> Fallible<Self> {
        let path = &file.path;
        let written = file
            .text
            .split_once(DESCRIPTION)
            .and_then(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok());
        let (message, help) = match written {
            Some(format) if format > FORMAT => (
                text!(
                    "{path} has trace format {format}, and this sgs reads up to {FORMAT}",
                    "{path} 的记录格式是第 {format} 版，这个 sgs 最高只能读第 {FORMAT} 版"
                ),
                text!("Update sgs.", "请升级 sgs。"),
            ),
            Some(_) => return Ok(Self::sections(&file.text)),
            None => (
                text!("{path} is not a file of sgs snapshots", "{path} 不是 sgs 的快照文件"),
                text!(
                    "Restore it, or move it away and run `sgs test --accept`.",
                    "请恢复它；或把它移走，再运行 `sgs test --accept`。"
                ),
            ),
        };
        Err(refusal("snapshot::unreadable", message, help))
    }

    fn sections(text: &str) -> Self {
        let mut sections: Vec<(String, String)> = Vec::new();
        for line in text.lines().map(str::trim_end).filter(|line| !line.is_empty()) {
            match (heading_of(line), sections.last_mut()) {
                (Some(name), _) => sections.push((name.to_string(), String::new())),
                (None, Some((_, trace))) => trace.extend([line, "\n"]),
                (None, None) => {}
            }
        }
        Self(sections)
    }

    pub fn by_name(&self) -> BTreeMap<&str, &str> {
        // Of two with one name, the first counts.
        self.0.iter().rev().map(|(name, trace)| (name.as_str(), trace.as_str())).collect()
    }

    /// What follows the header.
    pub fn body(&self) -> String {
        self.0.iter().map(|(name, trace)| format!("{HEADING}{name}\n{trace}")).collect::<Vec<_>>().join("\n")
    }

    pub fn to_file(&self) -> String {
        format!("---\ndescription: \"{}\"\n---\n{}", description(), self.body())
    }
}
