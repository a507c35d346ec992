//! Pixloom for a page: [`load`](load::load) makes a [`Game`](game::Game) from files that the page
//! holds, and a [`Screen`](screen::Screen) draws it on a canvas. The page owns the loop and the keys.

mod capture;
mod editor;
mod game;
mod inspect;
mod load;
mod screen;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
