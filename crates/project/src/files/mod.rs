//! Named files, wherever they are kept, and the text in them.

mod document;
mod encoding;
mod holding;
mod memory;
mod paths;
mod reading;
mod reserved;
mod tree;
mod walk;
mod writing;

pub use document::Document;
pub use encoding::decode;
pub use holding::Holding;
pub use memory::MemoryFiles;
pub use paths::{folder_of, has_extension, require_ending, shell_word, with_slashes};
pub use reading::{megabytes_allowed, read, read_text, read_up_to, text_of, unreadable, within_limit};
pub use reserved::{is_device, is_of_the_desktop, why_reserved};
pub use tree::{Files, Kind};
pub use walk::{is_clutter, walk};
pub use writing::{FileToWrite, unwritable};
