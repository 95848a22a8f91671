//! Reading the user's files, and writing files whole or not at all.

mod decode;
mod folder;
mod kind;
mod output;
mod read;
mod size;
mod write;

pub(crate) use decode::{NOT_UTF8, is_garbled, plain_lines};
pub use decode::{decode, decode_within};
pub(crate) use folder::json_files;
pub use kind::Kind;
pub(crate) use kind::TABLES_MARK;
pub use output::Output;
pub(crate) use read::read_pieces;
pub use read::{label, read};
pub(crate) use size::{MAX_LINE_BYTES, refuse_if_too_long};
pub use write::write;
