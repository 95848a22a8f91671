//! Gadgets as data: their files, roles and contracts; stamping them into a board, and uncrossing one;
//! laying a circuit out with tiles.

mod assumptions;
mod boards;
pub(crate) mod cells;
pub(crate) mod contract;
mod corridors;
pub(crate) mod definition;
mod embed;
mod file;
pub(crate) mod interface;
mod keys;
pub(crate) mod library;
mod links;
mod ncl_vertex;
pub(crate) mod own_game;
mod placement;
mod reader;
mod role;
mod shape;
pub(crate) mod slime_trail;
pub(crate) mod stamp;
mod tile;
mod uncross;
mod write;

pub(crate) use assumptions::test_assumptions;
pub use definition::Gadget;
pub(crate) use definition::Guard;
pub use library::Gadgets;
pub use ncl_vertex::NclVertex;
pub use own_game::PieceBoard;
pub(crate) use slime_trail::CAVEAT as SLIME_TRAIL_CAVEAT;
pub use stamp::Stamp;
pub use tile::{Layout, Tiles, tile};

#[doc(hidden)]
pub use self::{
    boards::BoardOptions,
    embed::{Length, embed},
    interface::{TestedCopies, test_own_copies},
    links::Link,
    role::Role,
    stamp::{Stampable, make_names_distinct},
};
