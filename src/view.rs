//! From a board and a line of play to SVG, TikZ, DOT and HTML.
//!
//! A [`Subject`] is what to show: any game, a gadget or a counterexample. It becomes a file in three
//! steps. A *line of play* says what each move changes and means, a *scene* gives everything its
//! place, and a *writer* spells the scene in one [`Format`]. None of them knows which game it is:
//! they see a graph, and the marks that play leaves on it.

pub(crate) mod line;
mod looks;
pub(crate) mod scene;
pub(crate) mod subject;
pub(crate) mod write;

#[doc(hidden)]
pub use looks::Looks;
pub use scene::frames::Show;
pub use subject::Subject;
pub use subject::pictures::write_pictures;
pub use write::Format;
