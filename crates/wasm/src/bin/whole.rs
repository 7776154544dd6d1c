//! The module with every job.

fn main() {
    shell::start(sgs_studio::all_jobs);
}
