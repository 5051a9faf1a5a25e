//! Which requests the studio will hear. Any page in the user's browser can send it some.

use std::io;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::HeaderMap;
use hyper::body::{Body, Incoming};

/// Room for a rule file of the largest size with its relatives, in JSON.
const BODY_LIMIT: usize = 16 << 20;

pub struct Refusal {
    pub status: u16,
    pub message: String,
}

impl Refusal {
    pub fn new(status: u16, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }
}

pub struct Guards {
    port: u16,
    token: String,
}

impl Guards {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|cause| io::Error::other(cause.to_string()))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    /// Refuses another site's page, and a foreign name that has been made to point here.
    pub fn check_source(&self, head: &HeaderMap) -> Result<(), Refusal> {
        let is_own = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
        };
        if header(head, "Host").is_none() || !headers(head, "Host").all(is_own) {
            return Err(Refusal::new(403, "the studio answers only to 127.0.0.1 and localhost"));
        }
        match headers(head, "Origin").all(|it| it.strip_prefix("http://").is_some_and(is_own)) {
            true => Ok(()),
            false => Err(Refusal::new(403, "the studio answers only its own page")),
        }
    }

    pub fn check_token(&self, head: &HeaderMap) -> Result<(), Refusal> {
        let given = header(head, "X-Sower-Token").unwrap_or_default();
        // Every byte is compared, so that the time taken tells nothing.
        let unlike = given.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        match given.len() == self.token.len() && unlike == 0 {
            true => Ok(()),
            false => Err(Refusal::new(
                401,
                "to reach the folder, open the address that `sower studio` printed when it started",
            )),
        }
    }
}

pub fn header<'a>(head: &'a HeaderMap, name: &'static str) -> Option<&'a str> {
    headers(head, name).next()
}

fn headers<'a>(head: &'a HeaderMap, name: &'static str) -> impl Iterator<Item = &'a str> {
    head.get_all(name).iter().map(|value| value.to_str().unwrap_or_default())
}

/// A body in chunks does not say its length, so the reading is capped too.
pub async fn body(body: Incoming) -> Result<String, Refusal> {
    let too_large = || {
        let limit = BODY_LIMIT >> 20;
        Refusal::new(413, format!("the request is larger than the limit of {limit} MiB"))
    };
    if body.size_hint().lower() > BODY_LIMIT as u64 {
        return Err(too_large());
    }
    match Limited::new(body, BODY_LIMIT).collect().await {
        Ok(read) => String::from_utf8(read.to_bytes().into())
            .map_err(|_| Refusal::new(400, "the request is not UTF-8")),
        Err(cause) if cause.is::<LengthLimitError>() => Err(too_large()),
        Err(cause) => Err(Refusal::new(400, format!("cannot read the request: {cause}"))),
    }
}
