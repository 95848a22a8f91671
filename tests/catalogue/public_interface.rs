//! The reductions from the literature compile outside the library, so a user's own can do all they do.

macro_rules! outside {
    ($($file:ident),+) => {
        #[path = "../../src/reduce/catalogue"]
        mod copies {
            $(pub mod $file;)+

            pub const ALL: &[crate::reduce::Recipe] = &[$($file::RECIPE),+];
        }
    };
}

outside!(
    arc_kayles,
    avoider_enforcer,
    col,
    col_circuit,
    maker_breaker,
    maker_maker,
    misere_directed,
    misere_undirected,
    node_kayles,
    planar_circuit,
    planar_geography,
    poset,
    pseudoarc,
    sliding_tokens,
    slime_trail_one_goal,
    tron
);

#[test]
fn all_but_the_first_reductions_from_formulas_use_only_what_is_public() {
    use crate::reduce::Recipe;
    let others = Recipe::ALL.iter().filter(|recipe| recipe.should_agree());
    let others: Vec<Recipe> =
        others.filter(|recipe| !copies::ALL.contains(recipe)).copied().collect();
    let grids = [Recipe::SLIME_TRAIL_HEX, Recipe::SLIME_TRAIL_KING, Recipe::SLIME_TRAIL_SQUARE];
    assert_eq!(others, [Recipe::DEFAULT, &grids].concat());
}
