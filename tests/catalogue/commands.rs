#![cfg(unix)]

use reductio::reduce::Recipe;

use crate::support::Desk;

#[test]
fn list_gives_source_target_and_citation() {
    let listed = Desk::new().run("reductio list").exits(0);
    let listed =
        listed.says("node-kayles → poset, after Grier").says("→ misère directed-vertex-geography");
    Recipe::ALL
        .iter()
        .fold(listed, |listed, recipe| listed.says(recipe.name()).says(recipe.citation()));
}

#[test]
fn reduce_takes_formulas_boards_and_bare_graphs() {
    let desk = Desk::new();
    desk.write("false.txt", "∃x ∀y (x ∨ y)(¬x ∨ y)").write("path.txt", "a b\nb c\n");
    desk.run("reductio reduce maker-breaker false.txt | reductio reduce maker-maker - | reductio solve -").says("first");
    desk.run("reductio reduce poset path.txt | reductio solve -").says("first");
    desk.run("reductio reduce misere-undirected path.txt --start a | reductio solve -")
        .says("second");
}

#[test]
fn reduce_says_why_an_instance_does_not_fit() {
    let desk = Desk::new();
    desk.write("f.txt", "∃x (¬x)").write("path.txt", "a b\n");
    desk.run("reductio reduce col f.txt").complains("f.txt: a positive CNF has no negation");
    desk.run("reductio reduce tron f.txt --start a").complains("takes a formula");
    desk.run("reductio reduce tron f.txt | reductio reduce poset -")
        .complains("poset takes a board of node-kayles, not of directed-tron");
    desk.run("reductio reduce poset path.txt --misere").complains("for normal play");
}

#[test]
fn the_new_gadgets_are_proved() {
    for file in [
        "arc-crossover",
        "misere-arc",
        "alternatives/misere-arc-small",
        "grid-tap",
        "grid-crossover",
        "square-tap",
        "square-crossover",
        "parts/one-way",
    ] {
        Desk::new()
            .run(&format!("reductio gadget prove \"$PROJECT/gadgets/{file}.toml\""))
            .exits(0);
    }
}
