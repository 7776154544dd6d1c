//! `sgs studio`: what its page may and may not do to the disk. `web/tests/folder.spec.ts` drives the page itself.

use std::io::{BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use url::Url;
use url::form_urlencoded::byte_serialize;

use super::schemas::validate;
use crate::{Folder, SKILL};

struct Server {
    child: Child,
    printed: Value,
    link: Url,
}

impl Server {
    fn start(folder: &Folder, path: &[&str]) -> Self {
        folder.write("page/index.html", "");
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command.arg("studio").args(path).args("--port 0 --page page --no-open --format json".split(' '));
        let mut child = command.current_dir(folder.0.path()).stdout(Stdio::piped()).spawn().unwrap();
        let output = serde_json::Deserializer::from_reader(BufReader::new(child.stdout.take().unwrap()));
        let printed = output.into_iter::<Value>().next().unwrap().unwrap();
        Self { child, link: printed["link"].as_str().unwrap().parse().unwrap(), printed }
    }

    /// As its page would send them.
    fn headers(&self) -> String {
        let token = self.link.fragment().unwrap().strip_prefix("token=").unwrap();
        format!("Host: {}\r\nAuthorization: Bearer {token}\r\n", self.link.authority())
    }

    fn send(&self, method: &str, route: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(self.link.authority()).unwrap(), String::new());
        let (home, length) = (self.link.path(), body.len());
        let request = format!("{method} {home}api/{route} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn file(&self, method: &str, path: &str, tag: &str, body: &str) -> (u16, String) {
        let path: String = byte_serialize(path.as_bytes()).collect();
        self.send(method, &format!("file?path={path}&tag={tag}"), &self.headers(), body)
    }

    /// One field of each file.
    fn listed(&self, field: &str) -> Vec<String> {
        let listing: Value = serde_json::from_str(&self.send("GET", "files", &self.headers(), "").1).unwrap();
        listing["files"].as_array().unwrap().iter().map(|file| file[field].as_str().unwrap().into()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn only_its_page_edits_the_folder_and_nothing_else() {
    let folder = Folder::with(&[("mine/a.sgs", SKILL), ("mine/.git/b.sgs", ""), ("mine/notes.txt", ""), ("b.sgs", "")]);
    let server = Server::start(&folder, &["mine"]);
    validate(&folder, "studio", &server.printed).unwrap();
    assert_eq!(server.listed("path"), ["a.sgs"]);
    let own = server.headers();
    for (headers, status) in [
        (own.replace("Bearer ", "Bearer x"), 401),
        (own.replace("Authorization", "Other"), 401),
        (own.replace("127.0.0.1", "elsewhere.invalid"), 403),
        (format!("{own}Origin: http://elsewhere.invalid\r\n"), 403),
    ] {
        assert_eq!(server.send("PUT", "file?path=c.sgs", &headers, "").0, status, "{headers}");
    }
    let whole = folder.0.path().join("c.sgs").display().to_string();
    let names = ["../c.sgs", "a\\..\\..\\c.sgs", &whole, "C:c.sgs", ".git/c.sgs", "GIT~1/c.sgs", "nul.sgs", "a./c.sgs"];
    for path in names.into_iter().chain(["COM1/c.sgs", "a.sgs:c.sgs", "notes.txt", "Cargo.toml", "c.bat", ""]) {
        assert_eq!([server.file("PUT", path, "", "").0, server.file("GET", path, "", "").0], [403; 2], "{path}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", folder.0.path().join("mine/up")).unwrap();
        std::os::unix::fs::symlink("../b.sgs", folder.0.path().join("mine/b.sgs")).unwrap();
        assert_eq!([server.file("PUT", "up/c.sgs", "", "").0, server.file("GET", "b.sgs", "", "").0], [403; 2]);
    }
    assert_eq!(server.file("PUT", "c.sgs", "", &" ".repeat(9 << 20)).0, 413);
    let (status, why) = server.file("PUT", "A.sgs", "", "");
    assert!(status == 422 && why.contains("a.sgs"), "{status} {why}");
    assert_eq!(server.listed("path"), ["a.sgs"]);
}

#[test]
fn a_file_keeps_its_encoding_and_is_never_replaced_unseen() {
    let folder = Folder::with(&[]);
    let in_gbk = |text: &str| encoding_rs::GBK.encode(&text.replace('\n', "\r\n")).0.into_owned();
    folder.write("mine/a.sgs", in_gbk(SKILL));
    let server = Server::start(&folder, &["mine"]);
    let (first, edited) = (server.listed("tag").remove(0), SKILL.replace("文士", "书生"));
    assert_eq!(server.file("GET", "a.sgs", &first, ""), (200, SKILL.into()));
    let (_, second) = server.file("PUT", "a.sgs", &first, &edited);
    for (method, tag) in [("PUT", first.as_str()), ("PUT", ""), ("DELETE", &first)] {
        assert_eq!(server.file(method, "a.sgs", tag, "").0, 409);
    }
    assert_eq!(folder.read("mine/a.sgs"), in_gbk(&edited));
    assert_eq!([server.file("PUT", "新/b.sgs", "", "").0, server.file("DELETE", "a.sgs", &second, "").0], [200; 2]);
    assert_eq!(server.listed("path"), ["新/b.sgs"]);
}

#[test]
fn the_path_says_what_is_edited() {
    let folder =
        Folder::with(&[("a.sgs", "// \"a.png\""), ("a.png", ""), ("b.sgs", ""), ("b.png", ""), ("new/.keep", "")]);
    assert_eq!(Server::start(&folder, &[]).printed["path"], Value::Null);
    assert_eq!(Server::start(&folder, &["new"]).listed("path").len(), 3);
    let lone = Server::start(&folder, &["a.sgs"]);
    assert_eq!(lone.listed("path"), ["a.png", "a.sgs"]);
    assert_eq!([lone.file("GET", "b.sgs", "", "").0, lone.file("GET", "b.png", "", "").0], [403; 2]);
    for (path, code) in [("nowhere", "io::not_found"), ("a.png", "io::file_type"), (".", "usage::arguments")] {
        assert_eq!(folder.refusal(&format!("studio {path} --port 0 --page page --no-open"), 2)["code"], code);
    }
}
