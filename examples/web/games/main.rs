//! The example games, from the sources that run on the desktop. They share one module, and so one download and one
//! link. The page's body names its game in `data-game`.

#![allow(clippy::duplicate_mod, reason = "each game is a whole program, with its own copy of `common`")]

#[path = "../../coop/main.rs"]
mod coop;
#[path = "../../tactics/main.rs"]
mod tactics;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match web_sys::window().and_then(|window| window.document()?.body()?.get_attribute("data-game")).as_deref() {
        Some("coop") => coop::main(),
        Some("tactics") => tactics::main(),
        _ => Err("the page names no game".into()),
    }
}
