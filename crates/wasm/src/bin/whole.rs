//! The module with every job.

fn main() {
    shell::start(shell::Module { jobs: sgs_studio::all_jobs, schemas: Some(sgs_studio::schemas) });
}
