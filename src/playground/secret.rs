//! The secret that keeps the machine's other users out: every path starts with it.
//!
//! It is no cookie, since a browser sends those to every port of a host, and it is on no command
//! line, since anyone can list those.

use std::io::{self, Write};

use itertools::Itertools;
use tempfile::TempPath;

pub(super) struct Secret(String);

impl Secret {
    pub(super) fn new() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self(bytes.iter().map(|byte| format!("{byte:02x}")).join("")))
    }

    /// The page's path.
    pub(super) fn root(&self) -> String {
        format!("/{}/", self.0)
    }

    /// The rest of a path that starts with the secret.
    pub(super) fn strip<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (given, rest) = path.strip_prefix('/')?.split_at_checked(self.0.len())?;
        // Every byte is compared, so the time taken does not tell how many were right.
        let pairs = given.bytes().zip(self.0.bytes());
        let difference = pairs.fold(0, |difference, (one, other)| difference | (one ^ other));
        (difference == 0).then_some(rest)
    }
}

/// A temporary page that only its owner can read, and that sends a browser on to `url`.
pub(super) fn launch_file(url: &str) -> io::Result<TempPath> {
    let mut file = tempfile::Builder::new().prefix("reductio-").suffix(".html").tempfile()?;
    write!(
        file,
        "<!doctype html>\n<title>reductio playground</title>\n\
         <meta http-equiv=\"refresh\" content=\"0; url={url}\">\n\
         <a href=\"{url}\">Go to the playground</a>\n"
    )?;
    Ok(file.into_temp_path())
}
