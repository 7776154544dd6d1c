//! The types of the jobs. The page's are generated from them, so the two sides cannot disagree.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::{Jobs, Studio};

type Describe = fn(&mut SchemaGenerator) -> Schema;

/// The request and the reply of each job.
struct Types(Vec<(&'static str, [Describe; 2])>);

impl Jobs for Types {
    fn add<Q: JsonSchema, R: JsonSchema, E>(&mut self, name: &'static str, _: fn(&mut Studio, Q) -> Result<R, E>) {
        self.0.push((name, [SchemaGenerator::subschema_for::<Q>, SchemaGenerator::subschema_for::<R>]));
    }
}

/// Two JSON Schemas, `requests` and `replies`. Each has a property for every job.
pub fn schemas() -> String {
    let mut types = Types(Vec::new());
    crate::all_jobs(&mut types);
    types.0.sort_by_key(|(name, _)| *name);
    let all = |settings: SchemaSettings, side: usize| {
        let mut generator = settings.into_generator();
        let properties: Map<_, Value> =
            types.0.iter().map(|(name, job)| (name.to_string(), job[side](&mut generator).to_value())).collect();
        let (required, definitions) = (Vec::from_iter(properties.keys()), generator.take_definitions(true));
        json!({ "type": "object", "properties": properties, "required": required, "definitions": definitions })
    };
    let settings = SchemaSettings::draft07;
    json!({ "requests": all(settings().for_deserialize(), 0), "replies": all(settings().for_serialize(), 1) })
        .to_string()
}
