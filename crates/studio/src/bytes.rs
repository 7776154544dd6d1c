//! Binary data and whole files, inside JSON.

use base64::prelude::{BASE64_STANDARD, Engine};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sgs_diagnostic::SourceFile;
use sgs_project::FileToWrite;

/// In base64.
#[derive(JsonSchema)]
pub struct Bytes(#[schemars(with = "String")] pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum WholeFile {
    Text { path: String, text: String },
    Binary { path: String, bytes: Bytes },
}

impl From<SourceFile> for WholeFile {
    fn from(SourceFile { path, text }: SourceFile) -> Self {
        Self::Text { path, text }
    }
}

impl From<FileToWrite> for WholeFile {
    fn from(FileToWrite { path, bytes }: FileToWrite) -> Self {
        let path = path.display().to_string();
        match String::from_utf8(bytes) {
            Ok(text) => Self::Text { path, text },
            Err(error) => Self::Binary { path, bytes: Bytes(error.into_bytes()) },
        }
    }
}
