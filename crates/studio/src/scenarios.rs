use crate::Jobs;

pub(crate) fn register(_: &mut Jobs) {}
