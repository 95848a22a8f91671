//! Programs that follow the Rust front page of efcb884. They are never edited, and must go on
//! compiling and passing their own tests.

#[path = "released/efcb884/rust/front_page.rs"]
mod front_page;
#[path = "released/efcb884/rust/other_names.rs"]
mod other_names;
#[path = "released/efcb884/rust/recipes.rs"]
mod recipes;
