//! The module that the first screen loads.

fn main() {
    shell::start(sgs_studio::writing_jobs);
}
