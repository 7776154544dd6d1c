//! The settings of glibc's allocator, without which a busy host takes tens of megabytes more.

/// glibc reads them as a program starts, so this starts it again, as the same process. Call it before anything else.
pub fn tune_allocator() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if std::env::var_os("MALLOC_ARENA_MAX").is_none()
        && let Ok(program) = std::env::current_exe()
    {
        let mut again = std::process::Command::new(program);
        // A room moves from thread to thread, and would leave holes in an arena of each.
        again.args(std::env::args_os().skip(1)).env("MALLOC_ARENA_MAX", "1");
        // A game's history lies in larger blocks than this, partly empty. Mapped, they cost only what is written.
        again.env("MALLOC_MMAP_THRESHOLD_", "131072");
        // If it fails, the host only takes more memory.
        let _ = std::os::unix::process::CommandExt::exec(&mut again);
    }
}
