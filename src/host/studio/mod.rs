//! The server behind `sower studio`: the page, `page::answer`, and the files of one folder.

mod assets;
mod folder;
mod guards;
mod jobs;

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tiny_http::{Header, Method, Request, Response, Server};

pub use folder::Folder;

use super::{System, search_thread};
use crate::page;
use guards::{Guards, Refusal};
use jobs::Jobs;

/// How soon a save in another editor is noticed.
const WATCH_PERIOD: Duration = Duration::from_millis(30);
/// After this the page is told that nothing changed, and asks again.
const LONGEST_WATCH: Duration = Duration::from_secs(20);

/// On every response.
const HEADERS: [(&str, &str); 5] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
    ("Cache-Control", "no-store"),
];

pub struct Studio {
    server: Server,
    guards: Guards,
    folder: Folder,
    jobs: Jobs,
}

#[derive(Deserialize)]
struct Read {
    paths: Vec<String>,
}

#[derive(Deserialize)]
struct Watch {
    /// The text that the page knows for each path, or none where it knows of no file.
    known: BTreeMap<String, Option<String>>,
}

#[derive(Deserialize)]
struct Write {
    path: String,
    text: String,
    /// The text that this replaces, or none for a new file.
    base: Option<String>,
}

impl Studio {
    /// Only this machine can reach it.
    pub fn listen(folder: Folder, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let guards = Guards::new(listener.local_addr()?.port())?;
        let server = Server::from_listener(listener, None).map_err(io::Error::other)?;
        Ok(Self { server, guards, folder, jobs: Jobs::default() })
    }

    /// The address, with this run's token, of the page's screen at `route`.
    pub fn address(&self, route: &[&str]) -> String {
        let escaped = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        let steps = route.iter().map(|step| step.bytes().map(escaped).collect::<String>());
        let route = steps.collect::<Vec<_>>().join("/");
        let fragment = if route.is_empty() { route } else { format!("#/{route}") };
        format!("{}{fragment}", self.guards.address())
    }

    /// Answers each request on a thread of its own, until the program is ended.
    pub fn serve(&self) -> io::Result<()> {
        thread::scope(|scope| {
            loop {
                let request = self.server.recv()?;
                // A request that is dropped, for want of a thread or in a panic, gets a 500.
                let _ = search_thread().spawn_scoped(scope, || self.respond(request));
            }
        })
    }

    fn respond(&self, mut request: Request) {
        let (status, (kind, body)) = match self.answer(&mut request) {
            Ok(content) => (200, content),
            Err(Refusal { status, message }) => {
                let error = json!({"error": {"message": message, "problems": []}});
                (status, (assets::JSON, error.to_string().into_bytes()))
            }
        };
        let mut response = Response::from_data(body).with_status_code(status);
        let headers = HEADERS.into_iter().chain([("Content-Type", kind)]);
        for header in headers.flat_map(|(name, value)| Header::from_bytes(name, value)) {
            response.add_header(header);
        }
        // The page may have gone.
        let _ = request.respond(response);
    }

    fn answer(&self, request: &mut Request) -> Result<(&'static str, Vec<u8>), Refusal> {
        self.guards.check_source(request)?;
        let path = request.url().split('?').next().unwrap_or_default().to_owned();
        let missing = || Refusal::new(404, "the studio has no such page");
        match (request.method(), path.strip_prefix("/api/")) {
            (Method::Get | Method::Head, None) => assets::find(&path).ok_or_else(missing),
            (Method::Post, Some(call)) => {
                if call.starts_with("files/") {
                    self.guards.check_token(request)?;
                }
                let body = guards::body(request)?;
                let job = || self.jobs.start(guards::header(request, "X-Sower-Job"));
                let ok = |value: Value| json!({"ok": value}).to_string();
                let answer = match call {
                    "ask" => page::answer(&body, &System, Arc::clone(&job()?.stop)),
                    "cancel" => ok(self.jobs.cancel(&read::<String>(&body)?).into()),
                    "files/list" => ok(self.folder.list()),
                    "files/read" => ok(self.folder.texts(&read::<Read>(&body)?.paths)),
                    "files/watch" => ok(self.watch(&read(&body)?, &job()?.stop)),
                    "files/write" => ok(self.write(&read(&body)?)?),
                    _ => return Err(missing()),
                };
                Ok((assets::JSON, answer.into_bytes()))
            }
            _ => Err(Refusal::new(405, "the page is fetched with GET, and /api/ takes POST")),
        }
    }

    /// Waits for some of the files to differ from what the page knows, and names those.
    fn watch(&self, Watch { known }: &Watch, stop: &AtomicBool) -> Value {
        let started = Instant::now();
        loop {
            let differs = |path: &&String| self.folder.read(path).ok().flatten() != known[*path];
            let changed: Vec<&String> = known.keys().filter(differs).collect();
            let is_last = !changed.is_empty() || started.elapsed() > LONGEST_WATCH;
            // An editor that empties a file and then fills it also gets this long to finish.
            thread::sleep(WATCH_PERIOD);
            if is_last || stop.load(Relaxed) {
                return json!(changed);
            }
        }
    }

    fn write(&self, Write { path, text, base }: &Write) -> Result<Value, Refusal> {
        let now = self.folder.replace(path, base.as_deref(), text);
        let now =
            now.map_err(|cause| Refusal::new(403, format!("cannot write {path}: {cause}")))?;
        Ok(json!({"text": now}))
    }
}

fn read<T: DeserializeOwned>(body: &str) -> Result<T, Refusal> {
    serde_json::from_str(body)
        .map_err(|cause| Refusal::new(400, format!("cannot read the request: {cause}")))
}
