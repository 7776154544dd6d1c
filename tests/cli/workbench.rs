//! What surrounds the commands: starting a pack, help, watching, explanations, schemas and the terminal.

#[cfg(target_os = "linux")]
mod explaining;
mod help;
#[cfg(unix)]
mod hosting;
mod schemas;
mod starting;
mod studio;
#[cfg(target_os = "linux")]
mod terminal;
mod watching;

fn has_chinese(text: &str) -> bool {
    text.contains(|c| ('一'..='鿿').contains(&c))
}

#[cfg(unix)]
impl crate::Folder {
    /// Runs a script in bash, with `sgs` on the path.
    pub(crate) fn bash(&self, script: &str) -> crate::Output {
        let binary = std::path::Path::new(env!("CARGO_BIN_EXE_sgs"));
        let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = std::process::Command::new("bash");
        command.current_dir(self.0.path()).env("PATH", path).env("LC_ALL", "C").env_remove("LANGUAGE");
        let output = command.args(["-c", script]).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        crate::Output { status: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}
