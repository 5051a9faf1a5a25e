//! `sower studio`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::failure::{Done, Failure};
use super::output;
use crate::host::studio::{Folder, Studio};
use crate::support::printable;

#[derive(Args)]
pub struct StudioArgs {
    /// A folder of rule files, or one file to open in its folder [default: the current folder]
    path: Option<PathBuf>,
    /// The port to listen on. 0 picks a free one
    // A browser keeps games by address, so the usual port is the same every time.
    #[arg(long, value_name = "N", default_value_t = 7648)]
    port: u16,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: &StudioArgs, out: &mut dyn Write) -> Done {
    let path = args.path.clone().unwrap_or_else(|| ".".into());
    let (folder, file) = Folder::around(&path).map_err(|cause| Failure::in_file(&path, cause))?;
    let shown = printable::line(&folder.name());
    let studio = Studio::listen(folder, args.port).map_err(|cause| {
        let is_taken = cause.kind() == io::ErrorKind::AddrInUse;
        let advice = if is_taken { "; `--port 0` picks a free one" } else { "" };
        Failure::Refused(format!("cannot listen on port {}: {cause}{advice}", args.port))
    })?;
    let address = match (file, &args.path) {
        (Some(file), _) => studio.address(&["author", &file]),
        (None, Some(_)) => studio.address(&["author"]),
        (None, None) => studio.address(&[]),
    };
    write!(
        out,
        "The studio is at {address}\nIt works on the files in {shown}. Ctrl-C stops it.\n"
    )?;
    out.flush()?;
    if !args.no_open
        && let Err(cause) = open::that_detached(&address)
    {
        output::warn(format!("cannot open a browser ({cause}); open the address yourself"));
    }
    Ok(studio.serve()?)
}
