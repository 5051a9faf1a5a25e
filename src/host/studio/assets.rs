//! The page's own files, which `build.rs` embeds.

include!(concat!(env!("OUT_DIR"), "/page.rs"));

pub const JSON: &str = "application/json";

/// The type and the bytes of the file at an address's `path`.
pub fn find(path: &str) -> Option<(&'static str, Vec<u8>)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let bytes = match name {
        // The one file in which the page's two homes differ.
        "src/home.js" => b"export const isStudio = true;\n",
        _ => PAGE.iter().find(|(own, _)| *own == name)?.1,
    };
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "webmanifest" => "application/manifest+json",
        _ => return None,
    };
    Some((kind, bytes.to_vec()))
}
