//! The shipped reductions. Each is one file here, and one line in the list below.

mod arc_kayles;
mod avoider_enforcer;
mod col;
mod col_circuit;
mod directed_geography;
mod maker_breaker;
mod maker_maker;
mod misere_directed;
mod misere_undirected;
mod node_kayles;
mod planar_circuit;
mod planar_geography;
mod poset;
mod pseudoarc;
mod sliding_tokens;
pub(crate) mod slime_trail;
mod slime_trail_grid;
mod slime_trail_one_goal;
mod tron;
mod undirected_geography;

use super::Recipe;
use crate::{Error, Result};

macro_rules! ship {
    ($($name:ident = $recipe:path;)+) => {
        impl Recipe {
            /// Every shipped reduction.
            pub const ALL: &[Self] = &[$($recipe),+];

            $(
                #[doc = concat!("The shipped reduction `", stringify!($name), "`.")]
                pub const $name: Self = $recipe;
            )+
        }
    };
}

ship! {
    DIRECTED_GEOGRAPHY = directed_geography::RECIPE;
    UNDIRECTED_GEOGRAPHY = undirected_geography::RECIPE;
    SLIME_TRAIL = slime_trail::RECIPE;
    PSEUDOARC = pseudoarc::RECIPE;
    NODE_KAYLES = node_kayles::RECIPE;
    POSET = poset::RECIPE;
    PLANAR_GEOGRAPHY = planar_geography::RECIPE;
    MISERE_DIRECTED = misere_directed::RECIPE;
    MISERE_UNDIRECTED = misere_undirected::RECIPE;
    COL = col::RECIPE;
    PLANAR_CIRCUIT = planar_circuit::RECIPE;
    COL_CIRCUIT = col_circuit::RECIPE;
    ARC_KAYLES = arc_kayles::RECIPE;
    MAKER_BREAKER = maker_breaker::RECIPE;
    MAKER_MAKER = maker_maker::RECIPE;
    AVOIDER_ENFORCER = avoider_enforcer::RECIPE;
    TRON = tron::RECIPE;
    SLIDING_TOKENS = sliding_tokens::RECIPE;
    SLIME_TRAIL_HEX = slime_trail_grid::HEX;
    SLIME_TRAIL_KING = slime_trail_grid::KING;
    SLIME_TRAIL_SQUARE = slime_trail_grid::SQUARE;
    SLIME_TRAIL_ONE_GOAL = slime_trail_one_goal::RECIPE;
    SLIME_TRAIL_AS_DESCRIBED = slime_trail::AS_DESCRIBED;
}

impl Recipe {
    /// Those that a bare `reductio check` runs.
    pub const DEFAULT: &[Self] =
        &[Self::DIRECTED_GEOGRAPHY, Self::UNDIRECTED_GEOGRAPHY, Self::SLIME_TRAIL];
}

impl std::str::FromStr for Recipe {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Error::choose("reduction", name, Self::ALL.iter().copied(), |recipe| recipe.name())
    }
}
