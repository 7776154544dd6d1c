//! The module that the first screen loads.

fn main() {
    shell::start(shell::Module { jobs: sgs_studio::writing_jobs, schemas: None });
}
