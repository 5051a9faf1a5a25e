//! Which requests the studio will hear. Any page in the user's browser can send it some.

use std::io::{self, Read};

use tiny_http::Request;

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
    pub fn check_source(&self, request: &Request) -> Result<(), Refusal> {
        let is_own = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
        };
        if header(request, "Host").is_none() || !headers(request, "Host").all(is_own) {
            return Err(Refusal::new(403, "the studio answers only to 127.0.0.1 and localhost"));
        }
        match headers(request, "Origin").all(|it| it.strip_prefix("http://").is_some_and(is_own)) {
            true => Ok(()),
            false => Err(Refusal::new(403, "the studio answers only its own page")),
        }
    }

    pub fn check_token(&self, request: &Request) -> Result<(), Refusal> {
        let given = header(request, "X-Sower-Token").unwrap_or_default();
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

pub fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    headers(request, name).next()
}

fn headers<'a>(request: &'a Request, name: &'static str) -> impl Iterator<Item = &'a str> {
    request.headers().iter().filter(move |it| it.field.equiv(name)).map(|it| it.value.as_str())
}

/// A body in chunks does not say its length, so the reading is capped too.
pub fn body(request: &mut Request) -> Result<String, Refusal> {
    let too_large = || {
        let limit = BODY_LIMIT >> 20;
        Refusal::new(413, format!("the request is larger than the limit of {limit} MiB"))
    };
    if request.body_length().is_some_and(|length| length > BODY_LIMIT) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read = request.as_reader().take(BODY_LIMIT as u64 + 1).read_to_end(&mut bytes);
    match read.map_err(|cause| Refusal::new(400, format!("cannot read the request: {cause}")))? {
        ..=BODY_LIMIT => {
            String::from_utf8(bytes).map_err(|_| Refusal::new(400, "the request is not UTF-8"))
        }
        _ => Err(too_large()),
    }
}
