//! Copies of a gadget meet their host at their ports, and nowhere else, whatever their names.
#![no_main]

use reductio::gadget::{Gadget, Gadgets};
use reductio::games::Setup;
use reductio::reduce::Recipe;

/// Its vertices have the names that a copy's might get, and each has its own degrees.
const HOST: &str = r#"{"game": "directed-edge-geography", "start": "a",
    "edges": [["a", "arc1.a"], ["a", "head"], ["arc1.a", "head"], ["a", "head"]]}"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(gadget) = text.parse::<Gadget>() else { return };
    if gadget.role() != "arc" {
        return;
    }
    let (alone, host) = (gadget.to_setup(), HOST.parse::<Setup>().unwrap());
    let gadgets = Gadgets::default().with(gadget);
    let Ok(built) = Recipe::PSEUDOARC.board(&host.clone().into(), &gadgets) else { return };
    reductio_fuzz::token_board_round_trips(&built);

    let arcs = host.graph().edges();
    let inner = alone.graph().names().len() - 2;
    assert_eq!(built.graph().names().len(), host.graph().names().len() + arcs.len() * inner);
    assert_eq!(built.graph().edges().len(), arcs.len() * alone.graph().edges().len());
    for (vertex, name) in host.graph().names().iter().enumerate() {
        let tails = arcs.iter().filter(|arc| arc.0 == vertex).count();
        let heads = arcs.iter().filter(|arc| arc.1 == vertex).count();
        let expected = tails * degree(&alone, "tail") + heads * degree(&alone, "head");
        assert_eq!(degree(&built, name), expected, "{name}");
    }
});

fn degree(board: &Setup, name: &str) -> usize {
    let ends = board.graph().edges().iter().flat_map(|&(from, to)| [from, to]);
    ends.filter(|&end| board.graph().names()[end] == name).count()
}
