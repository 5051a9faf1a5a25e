//! The studio's server, and what it refuses. `web/tests` has the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::folder::{Folder, SOWER, assert_has};

/// It works on `games`, so that the rest of its folder lies outside.
pub struct Studio {
    pub folder: Folder,
    child: Child,
    address: String,
    host: String,
    token: String,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Studio {
    pub fn start() -> Self {
        Self::on("games")
    }

    fn on(path: &str) -> Self {
        Self::run_by(Command::new(SOWER), path)
    }

    fn run_by(mut command: Command, path: &str) -> Self {
        let folder = Folder::new();
        folder.write("games/my game.toml", "extends = \"kalah\"\n");
        folder.write("secret.toml", "extends = \"kalah\"\nname = \"Secret\"\n");
        let mut child = command
            .args(["studio", path, "--port", "0", "--no-open"])
            .current_dir(folder.root())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.split_once("http://").unwrap().1.trim().to_owned();
        let (host, rest) = address.split_once("/?token=").unwrap();
        let (host, token) = (host.to_owned(), rest.split('#').next().unwrap().to_owned());
        Self { folder, child, address, host, token }
    }

    fn send(&self, head: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        write!(stream, "{head}Connection: close\r\n\r\n").unwrap();
        // A body that is refused may not be waited for.
        let _ = stream.write_all(body).and_then(|()| stream.shutdown(Shutdown::Write));
        let mut reply = Vec::new();
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8_lossy(&reply);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path} HTTP/1.0\r\nHost: {}\r\n", self.host), b"")
    }

    fn post_with(&self, call: &str, headers: &str, body: &Value) -> Reply {
        let body = body.to_string();
        let length = body.len();
        let head = format!("POST /api/{call} HTTP/1.0\r\nContent-Length: {length}\r\n{headers}");
        self.send(&head, body.as_bytes())
    }

    fn own_headers(&self) -> String {
        let Self { host, token, .. } = self;
        format!("Host: {host}\r\nOrigin: http://{host}\r\nX-Sower-Token: {token}\r\n")
    }

    pub fn post(&self, call: &str, body: Value) -> Value {
        serde_json::from_str(&self.post_with(call, &self.own_headers(), &body).body).unwrap()
    }

    pub fn write(&self, path: &str, base: Option<&str>, text: &str) -> Value {
        self.post("files/write", json!({"path": path, "base": base, "text": text}))
    }

    /// Neither reading nor writing is allowed, for `cause`.
    #[track_caller]
    fn assert_out_of_reach(&self, path: &str, cause: &str) {
        let read = &self.post("files/read", json!({"paths": [path]}))["ok"][path];
        assert_eq!(read["text"], Value::Null, "{path}");
        assert_has(read["fault"].as_str().unwrap(), cause);
        assert_has(self.write(path, None, "new")["error"]["message"].as_str().unwrap(), cause);
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn the_page_is_served_on_loopback_under_a_strict_policy() {
    let studio = Studio::on("games/my game.toml");
    assert!(studio.address.starts_with("127.0.0.1:"), "{}", studio.address);
    assert!(studio.address.ends_with("#/author/my%20game.toml"), "{}", studio.address);
    // The system's own list of sockets has it listening (0A) on 127.0.0.1 alone.
    if cfg!(all(target_os = "linux", target_endian = "little")) {
        let port: u16 = studio.host.split_once(':').unwrap().1.parse().unwrap();
        let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
        assert!(sockets.contains(&format!(" 0100007F:{port:04X} 00000000:0000 0A")));
    }
    let page = studio.get("/?token=any");
    assert_has(&page.body, "<title>");
    assert_has(&page.head, "Content-Security-Policy: default-src 'none'; script-src 'self';");
    assert!(!page.head.contains("unsafe") && !page.body.contains(&studio.token));
    assert_has(&studio.get("/src/engine.js").head, "text/javascript");
    assert_has(&studio.get("/src/home.js").body, "isStudio = true");
    for path in ["/my%20game.toml", "/../secret.toml", "/src/../../secret.toml", "/package.json"] {
        assert_eq!(studio.get(path).status, 404, "{path}");
    }
    assert_eq!(studio.get("/api/files/list").status, 405);
}

#[test]
fn a_foreign_host_or_origin_is_refused_even_with_the_token() {
    let studio = Studio::start();
    let (own, host) = (studio.own_headers(), &studio.host);
    let port = host.split_once(':').unwrap().1;
    let status = |headers: &str| studio.post_with("files/list", headers, &json!({})).status;
    assert_eq!(status(&own), 200);
    assert_eq!(status(&own.replace("127.0.0.1", "localhost")), 200);
    for foreign in [format!("other.test:{port}"), format!("{host}.other.test"), "127.0.0.1".into()]
    {
        assert_eq!(
            status(&own.replace(&format!("Host: {host}"), &format!("Host: {foreign}"))),
            403
        );
        assert_eq!(status(&own.replace(&format!("//{host}"), &format!("//{foreign}"))), 403);
        assert_eq!(studio.send(&format!("GET / HTTP/1.0\r\nHost: {foreign}\r\n"), b"").status, 403);
    }
    assert_eq!(status(&own.replace(&format!("http://{host}"), "null")), 403);
    assert_eq!(status(&own.replace(&format!("Host: {host}\r\n"), "")), 403);
}

#[test]
fn files_need_this_runs_token() {
    let (studio, other) = (Studio::start(), Studio::start());
    let body = json!({"paths": [], "known": {}, "path": "new.toml", "text": ""});
    for token in ["", &studio.token[..31], &other.token] {
        let headers = studio.own_headers().replace(&studio.token, token);
        for call in ["files/list", "files/read", "files/watch", "files/write"] {
            assert_eq!(studio.post_with(call, &headers, &body).status, 401, "{call}");
        }
    }
    assert!(!studio.folder.path("games/new.toml").exists());
}

#[test]
fn no_path_leaves_the_folder_or_reaches_another_kind_of_file() {
    let studio = Studio::start();
    let absolute = studio.folder.path("secret.toml").display().to_string();
    for path in ["../secret.toml", "a/../../new.toml", "..\\secret.toml", &absolute, ".a/b.toml"] {
        studio.assert_out_of_reach(path, "outside the studio's folder");
    }
    studio.folder.write("games/notes.txt", "private");
    studio.folder.write("games/Cargo.toml", "[package]");
    for path in ["notes.txt", "Cargo.toml", "run.sh"] {
        studio.assert_out_of_reach(path, "not a rule file");
    }
    assert_eq!(studio.post("files/list", json!({}))["ok"]["paths"], json!(["my game.toml"]));
    assert!(!studio.folder.path("new.toml").exists());
}

#[cfg(unix)]
#[test]
fn no_link_is_followed() {
    let studio = Studio::start();
    for (link, target) in [("link.toml", "secret.toml"), ("loose.toml", "new.toml"), ("up", "")] {
        let link = studio.folder.path("games").join(link);
        std::os::unix::fs::symlink(studio.folder.path(target), link).unwrap();
    }
    for path in ["link.toml", "loose.toml", "up/secret.toml", "up/new.toml"] {
        studio.assert_out_of_reach(path, "follows no links");
    }
    assert_eq!(studio.post("files/list", json!({}))["ok"]["paths"], json!(["my game.toml"]));
    assert!(!studio.folder.path("new.toml").exists());
}

#[test]
fn rules_reach_no_file_that_the_page_did_not_send() {
    let studio = Studio::start();
    studio.folder.write("secret.rhai", "fn allow_move(game, move) { true }");
    let secret = studio.folder.path("secret").display().to_string();
    let about = |rules: Value| studio.post("ask", json!({"ask": "about", "rules": rules}));
    for stem in [&secret, "../secret", "secret"] {
        for keys in [
            format!("extends = '{stem}.toml'"),
            format!("extends = 'kalah'\nuse = '{stem}.toml'"),
            format!("extends = 'kalah'\nscript = '{stem}.rhai'"),
        ] {
            let answer = about(json!({"file": "a.toml", "files": {"a.toml": keys}}));
            assert_has(answer["error"]["message"].as_str().unwrap(), "no such file");
        }
        for key in ["id", "file"] {
            assert!(about(json!({key: format!("{stem}.toml")}))["error"].is_object());
        }
    }
    studio.folder.write("snapshots/a__t.snap", "---\nsource: a\n---\nprivate\n");
    let files = json!({"a.toml": "extends = 'kalah'\n[[test]]\nname = 't'"});
    let rules = json!({"file": "a.toml", "files": files});
    let tests = studio.post("ask", json!({"ask": "author", "task": "tests", "rules": rules}));
    assert_eq!(tests["ok"][0]["difference"]["old"], "");

    let files = json!({"a.toml": "extends = 'b.toml'", "b.toml": "extends = 'kalah'"});
    assert_eq!(about(json!({"file": "a.toml", "files": files}))["ok"]["id"], "a");
}

#[test]
fn a_request_that_is_too_large_or_damaged_is_refused_and_the_next_is_answered() {
    let studio = Studio::start();
    let head = format!("POST /api/ask HTTP/1.1\r\n{}", studio.own_headers());
    assert_eq!(studio.send(&format!("{head}Content-Length: {}\r\n", 1_u64 << 40), b"").status, 413);
    let chunk = format!("{:x}\r\n{}\r\n0\r\n\r\n", (16 << 20) + 1, " ".repeat((16 << 20) + 1));
    let chunked = studio.send(&format!("{head}Transfer-Encoding: chunked\r\n"), chunk.as_bytes());
    assert_eq!(chunked.status, 413);
    assert_eq!(studio.send(&format!("{head}Content-Length: 1\r\n"), b"\xff").status, 400);
    assert_eq!(studio.post_with("files/write", &studio.own_headers(), &json!([])).status, 400);
    let refusal = studio.write("big.toml", None, &"#".repeat((1 << 20) + 1));
    assert_has(refusal["error"]["message"].as_str().unwrap(), "larger than the limit");
    assert_eq!(studio.get("/").status, 200);
}

#[test]
fn a_head_that_is_too_large_is_refused_before_it_ends() {
    let studio = Studio::start();
    let head = |bytes| {
        format!("GET / HTTP/1.1\r\nHost: {}\r\nCookie: {}\r\n", studio.host, "a".repeat(bytes))
    };
    assert_eq!(studio.send(&head(60 << 10), b"").status, 200);
    assert_eq!(studio.send(&head(20 << 20), b"").status, 431);
    assert_eq!(studio.send(&(head(1) + "A: b\r\n".repeat(200).as_str()), b"").status, 431);

    let mut unending = TcpStream::connect(&studio.host).unwrap();
    unending.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    write!(unending, "GET /{}", "a".repeat(1 << 20)).unwrap();
    let mut status = String::new();
    BufReader::new(unending).read_line(&mut status).unwrap();
    assert_has(&status, " 431 ");
    assert_eq!(studio.get("/").status, 200);
}

#[test]
fn a_connection_past_the_limit_is_answered_when_another_closes() {
    let studio = Studio::start();
    let mut idle: Vec<_> = (0..128).map(|_| TcpStream::connect(&studio.host).unwrap()).collect();
    let mut waiting = TcpStream::connect(&studio.host).unwrap();
    write!(waiting, "GET / HTTP/1.0\r\nHost: {}\r\n\r\n", studio.host).unwrap();
    waiting.set_read_timeout(Some(Duration::from_millis(300))).unwrap();
    assert!(waiting.read(&mut [0]).is_err());
    idle.pop();
    waiting.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    let mut reply = String::new();
    waiting.read_to_string(&mut reply).unwrap();
    assert_has(&reply, "<title>");
}

#[test]
fn a_save_keeps_the_files_line_ends_and_never_replaces_what_the_page_has_not_seen() {
    let studio = Studio::start();
    studio.folder.write("games/a.toml", "\u{feff}# old\r\n");
    assert_eq!(studio.write("a.toml", Some("# old\n"), "# new\n")["ok"]["text"], "# new\n");
    for stale in [Some("# old\n"), None] {
        assert_eq!(studio.write("a.toml", stale, "# late\n")["ok"]["text"], "# new\n");
    }
    assert_eq!(studio.folder.read("games/a.toml"), "\u{feff}# new\r\n");
    studio.write("snapshots/a__b.snap", None, "boards");
    assert_eq!(studio.folder.read("games/snapshots/a__b.snap"), "boards");
}

#[test]
fn a_watch_tells_only_of_the_files_that_differ() {
    let studio = Studio::start();
    let known = json!({"my game.toml": "extends = \"kalah\"\n", "a.rhai": null, "b.rhai": null});
    let changed = std::thread::scope(|scope| {
        let watch = scope.spawn(|| studio.post("files/watch", json!({"known": known})));
        studio.write("a.rhai", None, "// new");
        watch.join().unwrap()
    });
    assert_eq!(changed["ok"], json!(["a.rhai"]));
}

#[test]
fn a_search_can_be_cancelled_and_holds_up_no_other_request() {
    let studio = Studio::start();
    let trial = json!({"seconds": 600, "seed": 1, "threads": 1, "with_parent": false, "vary": []});
    let rules = json!({"file": "a.toml", "files": {"a.toml": "extends = 'kalah'"}});
    let request = json!({"ask": "author", "task": "playtest", "rules": rules, "trial": trial});
    let headers = studio.own_headers() + "X-Sower-Job: long\r\n";
    std::thread::scope(|scope| {
        let search = scope.spawn(|| studio.post_with("ask", &headers, &request));
        assert_eq!(studio.get("/").status, 200);
        assert!(!search.is_finished());
        studio.post("cancel", json!("long"));
        assert_has(&search.join().unwrap().body, "\"findings\"");
    });
}

#[test]
fn no_request_starts_a_program() {
    let studio = Studio::start();
    let seat = format!("exec:touch {}", studio.folder.path("started").display());
    let game = json!({"rules": {"id": "kalah"}, "seats": [seat, "human"]});
    let refusal = studio.post("ask", json!({"ask": "think", "game": game}));
    assert_has(refusal["error"]["message"].as_str().unwrap(), "a program cannot take a seat");
    assert!(!studio.folder.path("started").exists());
}

#[test]
fn a_missing_path_or_a_taken_port_is_explained() {
    let studio = Studio::start();
    let port = studio.host.split_once(':').unwrap().1;
    let taken = studio.folder.run(&format!("studio --no-open --port {port}"));
    assert_has(&taken.refused(), "`--port 0` picks a free one");
    assert_has(&studio.folder.run("studio nowhere --no-open").refused(), "no such file or folder");
}

#[cfg(target_os = "linux")]
#[test]
fn it_answers_under_a_cap_of_512_mb() {
    let mut capped = Command::new("sh");
    capped.args(["-c", "ulimit -v 524288; exec \"$0\" \"$@\"", SOWER]);
    let studio = Studio::run_by(capped, "games");
    for _ in 0..3 {
        assert!(studio.post("ask", json!({"ask": "catalogue", "search": ""}))["ok"].is_array());
    }
}
