//! The server behind `sower studio`: the page, `page::answer`, and the files of one folder.

mod assets;
mod connections;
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

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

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
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub struct Studio {
    listener: TcpListener,
    responder: Responder,
}

struct Responder {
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
        Ok(Self { listener, responder: Responder { guards, folder, jobs: Jobs::default() } })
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
        format!("{}{fragment}", self.responder.guards.address())
    }

    /// Answers requests until the program is ended.
    pub fn serve(self) -> io::Result<()> {
        connections::serve(self.listener, self.responder)
    }
}

impl Responder {
    async fn respond(self: &Arc<Self>, request: Request<Incoming>) -> Response<Full<Bytes>> {
        let (status, (kind, body)) = match self.answer(request).await {
            Ok(content) => (200, content),
            Err(Refusal { status, message }) => {
                let error = json!({"error": {"message": message, "problems": []}});
                (status, (assets::JSON, error.to_string().into_bytes()))
            }
        };
        let mut response = Response::new(Full::from(body));
        *response.status_mut() = StatusCode::from_u16(status).expect("each has three digits");
        for (name, value) in HEADERS {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
        response
    }

    async fn answer(
        self: &Arc<Self>,
        request: Request<Incoming>,
    ) -> Result<(&'static str, Vec<u8>), Refusal> {
        let (head, body) = request.into_parts();
        self.guards.check_source(&head.headers)?;
        let call = match (head.method, head.uri.path().strip_prefix("/api/")) {
            (Method::GET | Method::HEAD, None) => {
                return assets::find(head.uri.path()).ok_or_else(missing);
            }
            (Method::POST, Some(call)) => call.to_owned(),
            _ => {
                return Err(Refusal::new(
                    405,
                    "the page is fetched with GET, and /api/ takes POST",
                ));
            }
        };
        if call.starts_with("files/") {
            self.guards.check_token(&head.headers)?;
        }
        let (body, responder) = (guards::body(body).await?, Arc::clone(self));
        let (sender, receiver) = tokio::sync::oneshot::channel();
        // With no thread, or after a panic, the sender is dropped unused.
        let _ = search_thread().spawn(move || {
            sender.send(responder.call(&call, &body, guards::header(&head.headers, "X-Sower-Job")))
        });
        let answer =
            receiver.await.map_err(|_| Refusal::new(500, "the studio could not answer"))?;
        Ok((assets::JSON, answer?.into_bytes()))
    }

    /// The answer to a request under `/api/`, which may take long.
    fn call(&self, call: &str, body: &str, job_name: Option<&str>) -> Result<String, Refusal> {
        let (job, ok) = (|| self.jobs.start(job_name), |it: Value| json!({"ok": it}).to_string());
        Ok(match call {
            "ask" => page::answer(body, &System, Arc::clone(&job()?.stop)),
            "cancel" => ok(self.jobs.cancel(&read::<String>(body)?).into()),
            "files/list" => ok(self.folder.list()),
            "files/read" => ok(self.folder.texts(&read::<Read>(body)?.paths)),
            "files/watch" => ok(self.watch(&read(body)?, &job()?.stop)),
            "files/write" => ok(self.write(&read(body)?)?),
            _ => return Err(missing()),
        })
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

fn missing() -> Refusal {
    Refusal::new(404, "the studio has no such page")
}

fn read<T: DeserializeOwned>(body: &str) -> Result<T, Refusal> {
    serde_json::from_str(body)
        .map_err(|cause| Refusal::new(400, format!("cannot read the request: {cause}")))
}
