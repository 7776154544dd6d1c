//! A part of a run, as a JSON document, and putting the parts together.
//!
//! The checksum is of the document's values with its keys sorted, so the layout and encoding of a file do not matter.
//! A file may hold several documents, one after another.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sgs_diagnostic::{Diagnostic, SourceFile, Text, text};

use crate::report::Summary;
use crate::{Part, Plan, Sums};

/// Raise this when the plan or the sums change so that an older release would misread them, and keep reading the older ones.
const FORMAT: u64 = 1;
const MOST_LISTED: usize = 10;

/// What `sgs sim --shard` writes, and `sgs merge` reads.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ShardFile {
    /// The version of this format.
    sgs_shard: u64,
    /// Of this shard's own games.
    #[serde(flatten)]
    pub summary: Summary,
    /// For `sgs merge` alone.
    #[schemars(with = "Value")]
    shard: Shard,
    /// A CRC-32 of everything else.
    checksum: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Shard {
    part: Part,
    plan: Plan,
    sums: Sums,
}

type Refusal = Box<Diagnostic>;

impl ShardFile {
    pub fn new(part: Part, plan: Plan, sums: Sums) -> Self {
        let summary = Summary::new(&plan, &sums, part.size(plan.games));
        let file = Self { sgs_shard: FORMAT, summary, shard: Shard { part, plan, sums }, checksum: String::new() };
        Self { checksum: checksum(serde_json::to_value(&file).expect("plain data always encodes")), ..file }
    }
}

fn checksum(mut document: Value) -> String {
    document.as_object_mut().map(|fields| fields.remove("checksum"));
    document.sort_all_objects();
    format!("{:08x}", crc32fast::hash(document.to_string().as_bytes()))
}

/// Takes files one at a time, and keeps only their sum.
#[derive(Debug, Default)]
pub struct Merger {
    /// With the path of the first file, and the number of parts.
    run: Option<(String, Plan, u32)>,
    /// The path of each part so far.
    seen: BTreeMap<u32, String>,
    sums: Sums,
}

impl Merger {
    pub fn add(&mut self, file: &SourceFile) -> Result<(), Refusal> {
        let path = &file.path;
        if !file.text.trim_start().starts_with('{') {
            return Err(not_a_shard(path));
        }
        let mut documents = serde_json::Deserializer::from_str(&file.text).into_iter::<Value>();
        documents.try_for_each(|document| self.add_shard(path, decode(path, document.map_err(|_| damaged(path))?)?))
    }

    fn add_shard(&mut self, path: &str, Shard { part, plan, sums }: Shard) -> Result<(), Refusal> {
        let (first, run, parts) = self.run.get_or_insert_with(|| (path.into(), plan.clone(), part.of));
        let other_split = || (*parts != part.of).then(|| text!("the N of `--shard K/N`", "`--shard K/N` 的 N"));
        if let Some(what) = run.difference(&plan).or_else(other_split) {
            return Err(refusal(
                "shard::mismatch",
                text!(
                    "shard {part} in {path} is of another run than the first in {first}: they differ in {what}",
                    "{path} 里的分片 {part} 和 {first} 里的第一个分片不属于同一次运行：{what} 不同"; what
                ),
                text!(
                    "Play every shard with the same sgs, packs and flags, changing only the K of `--shard K/N`.",
                    "每个分片都要用同样的 sgs、扩展包和参数，只改 `--shard K/N` 的 K。"
                ),
            ));
        }
        let (played, due) = (sums.games, part.size(plan.games));
        if played != due {
            return Err(refusal(
                "shard::interrupted",
                text!(
                    "shard {part} in {path} was interrupted after {played} of its {due} games",
                    "{path} 里的分片 {part} 被中断了，{due} 局只完成了 {played} 局"
                ),
                text!(
                    "Play `--shard {part}` again, and use that in its place.",
                    "请重新运行 `--shard {part}`，并用新的结果替换它。"
                ),
            ));
        }
        if let Some(earlier) = self.seen.insert(part.number, path.into()) {
            return Err(refusal(
                "shard::doubled",
                text!(
                    "shard {part} is given twice: in {earlier} and in {path}",
                    "分片 {part} 重复了：在 {earlier} 和 {path} 里"
                ),
                text!("Name each shard once.", "每个分片只能给出一次。"),
            ));
        }
        self.sums.include(&sums);
        Ok(())
    }

    pub fn finish(self) -> Result<(Plan, Sums), Refusal> {
        let help = text!(
            "Play what is missing with `sgs sim --shard K/N`, and name every file.",
            "请用 `sgs sim --shard K/N` 补上缺少的分片，并给出全部文件。"
        );
        let Some((_, plan, parts)) = self.run else {
            return Err(refusal("shard::missing", text!("there are no shards to merge", "没有可以合并的分片"), help));
        };
        let count = parts as usize - self.seen.len();
        if count == 0 {
            return Ok((plan, self.sums));
        }
        let missing = || (1..=parts).filter(|number| !self.seen.contains_key(number)).take(MOST_LISTED);
        let more = (count > MOST_LISTED).then(|| "…".to_string());
        let listed =
            Text::build(|lang| lang.join(missing().map(|number| format!("{number}/{parts}")).chain(more.clone())));
        let message =
            text!("missing {count} of {parts} shards: {listed}", "{parts} 个分片里缺少 {count} 个：{listed}"; listed);
        Err(refusal("shard::missing", message, help))
    }
}

fn decode(path: &str, document: Value) -> Result<Shard, Refusal> {
    let format = document.get("sgs_shard").ok_or_else(|| not_a_shard(path))?.as_u64();
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        return Err(refusal(
            "shard::newer",
            text!(
                "{path} has shard format {format}, and this sgs reads up to {FORMAT}",
                "{path} 的分片格式是第 {format} 版，这个 sgs 最高只能读第 {FORMAT} 版"
            ),
            text!("Update sgs.", "请升级 sgs。"),
        ));
    }
    let shard = Shard::deserialize(&document["shard"]).ok();
    let stored = document["checksum"].clone();
    shard.filter(|_| stored == checksum(document)).ok_or_else(|| damaged(path))
}

fn not_a_shard(path: &str) -> Refusal {
    refusal(
        "shard::not_a_shard",
        text!("{path} is empty, or holds something other than shards", "{path} 是空的，或者含有分片以外的内容"),
        text!(
            "Name only the files that `sgs sim --shard K/N` wrote, and check that each run succeeded.",
            "请只给出 `sgs sim --shard K/N` 生成的文件，并确认每次运行都成功了。"
        ),
    )
}

fn damaged(path: &str) -> Refusal {
    refusal(
        "shard::damaged",
        text!("{path} is damaged or cut short", "{path} 已损坏或不完整"),
        text!(
            "Copy it again, or play that shard again with `-o FILE`, since a shell's `>` may garble Chinese.",
            "请重新复制，或加上 `-o 文件` 重新运行这个分片；用 `>` 重定向可能会弄乱中文。"
        ),
    )
}

fn refusal(code: &'static str, message: Text, help: Text) -> Refusal {
    Box::new(Diagnostic::error(code, None, message, help))
}
