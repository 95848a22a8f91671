//! The files of the catalogue that the front page says compile in another crate.

macro_rules! copied {
    ($($file:ident),+) => {
        #[path = "recipes"]
        mod copies {
            $(pub mod $file;)+

            pub const ALL: &[reductio::reduce::Recipe] = &[$($file::RECIPE),+];
        }
    };
}

copied!(
    avoider_enforcer,
    col,
    maker_breaker,
    maker_maker,
    misere_directed,
    misere_undirected,
    node_kayles,
    planar_geography,
    poset,
    pseudoarc,
    tron
);

#[test]
fn each_copy_is_the_recipe_of_a_shipped_reduction() {
    for copy in copies::ALL {
        let shipped: reductio::reduce::Recipe = copy.name().parse().unwrap();
        assert_eq!(copy.target(), shipped.target());
    }
}
