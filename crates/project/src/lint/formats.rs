//! The kinds of file that authors keep texts in, and what to do with one that cannot be read.

use std::path::Path;

use sgs_diagnostic::{Fallible, Refusal, Text, refusal, text};
use sgs_text_lint::FileKind;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text(FileKind),
    Workbook,
    OtherSpreadsheet,
    WordDocument,
}

impl Format {
    pub fn of_name(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        match extension.as_str() {
            "xlsx" | "xlsm" => Some(Self::Workbook),
            "xls" | "xlsb" | "ods" | "et" | "numbers" => Some(Self::OtherSpreadsheet),
            "docx" | "doc" | "odt" | "rtf" | "wps" | "pages" | "pdf" => Some(Self::WordDocument),
            _ => FileKind::of_extension(&extension).map(Self::Text),
        }
    }

    /// Refuses a file whose first bytes show that it is not what its name says.
    pub fn confirm(self, path: &Path, bytes: &[u8]) -> Fallible<()> {
        // A zip lists the names of its parts unpacked.
        let has = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
        let is_zip = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06");
        let (what, help) = match self {
            Self::Workbook if is_zip && has(b"workbook.xml") => return Ok(()),
            _ if is_zip && has(b"xl/workbook.xml") => (
                text!("an Excel workbook", " Excel 工作簿"),
                text!("End its name with `.xlsx`.", "请把它的扩展名改为 `.xlsx`。"),
            ),
            _ if is_zip && has(b"word/document.xml") => (text!("a Word document", " Word 文档"), for_documents()),
            _ if is_zip && (has(b"opendocument.spreadsheet") || has(b"xl/workbook.bin")) => {
                (text!("a spreadsheet of another kind", "另一种格式的电子表格"), for_spreadsheets())
            }
            // One that is cut short has lost its list.
            Self::Workbook if is_zip && !has(b"PK\x05\x06") => return Ok(()),
            _ if is_zip => (text!("a zip archive", " zip 压缩包"), for_archives()),
            _ if bytes.starts_with(b"\xD0\xCF\x11\xE0") => (
                text!("an old Office file, or one with a password", "旧版的或设了密码的 Office 文件"),
                text!(
                    "Open it, and save it as .xlsx with no password, or as plain text.",
                    "请打开它，另存为不带密码的 .xlsx，或另存为纯文本。"
                ),
            ),
            Self::Workbook => {
                let path = path.display();
                let message = text!("{path} is not an Excel workbook", "{path} 不是 Excel 工作簿");
                let help = text!(
                    "Save it again as .xlsx. If it is CSV, end its name with `.csv`.",
                    "请把它另存为 .xlsx。如果它其实是 CSV，请把扩展名改为 `.csv`。"
                );
                return Err(refusal("io::file_type", message, help));
            }
            _ => return Ok(()),
        };
        let path = path.display();
        Err(refusal("io::file_type", text!("despite its name, {path} is {what}", "{path} 其实是{what}"; what), help))
    }
}

pub fn unsupported(path: &Path) -> Refusal {
    let is_archive = ["zip", "rar", "7z"].iter().any(|ending| crate::files::has_extension(path, ending));
    let help = match Format::of_name(path) {
        Some(Format::OtherSpreadsheet) => for_spreadsheets(),
        Some(Format::WordDocument) => for_documents(),
        _ if is_archive => for_archives(),
        _ => text!(
            "Name a .txt, .md, .json, .csv, .tsv, .xlsx, .lua, .js, .ts or .sgs file.",
            "请指定 .txt、.md、.json、.csv、.tsv、.xlsx、.lua、.js、.ts 或 .sgs 文件。"
        ),
    };
    let path = path.display();
    let message =
        text!("{path} is not a kind of file that card text can be read from", "不能从 {path} 这种文件里读取描述");
    refusal("io::file_type", message, help)
}

fn for_spreadsheets() -> Text {
    text!("Open it, and save it as .xlsx or as CSV.", "请打开它，另存为 .xlsx 或 CSV。")
}

fn for_documents() -> Text {
    text!(
        "Save it as plain text (.txt), or copy its texts into one, a skill to a line.",
        "请把它另存为纯文本（.txt），或把描述复制到一个 .txt 文件里，每行一个技能。"
    )
}

fn for_archives() -> Text {
    text!("Unpack it, and name the folder or the files in it.", "请先解压，再指定解压出的文件夹或其中的文件。")
}
