"""Jumps in Rust."""


def test_modules_impls_traits_and_macros(check_jumps):
    check_jumps(
        {
            "Cargo.toml": '[package]\nname = "shop"\n',
            "src/lib.rs": """
mod cart;
mod more;
#[path = "os/unix.rs"]
mod imp;
only_on_unix! {
    pub use imp::{open as start};
}
""",
            "src/os/unix.rs": "pub fn «open»open() {}\n",
            "src/cart.rs": """
pub struct Cart<T> { pub «field»items: Vec<T> }
pub struct Item { pub «price»price: u32 }
pub enum Event { «added»Added(Item), Cleared }
impl<T> Cart<T> {
    pub fn «new»new(first: T) -> Self { Cart { ‹field›items: vec![first] } }
    pub fn «method»items(&self) -> Option<&T> { self.‹field›items.‹external›first() }
}
pub trait Priced { fn «default»total(&self) -> u32 { 0 } }
impl Priced for Item {}
""",
            "src/more.rs": """
use super::cart::{Cart, Event, Item, Priced};
use std::sync::{Arc, Mutex};
impl Item { fn «added_elsewhere»discount(&self) {} }
fn run(«outer»item: Item, shared: Arc<Mutex<Item>>, event: Event) {
    let cart = Cart::‹new›new(‹outer›item);
    if let Some(«inner»item) = cart.‹method›items() {
        assert_eq!(‹inner›item.‹price›price, item.‹default›total());
    } else {
        ‹outer›item.‹added_elsewhere›discount();
    }
    shared.lock().unwrap().‹price›price;
    match event { Event::‹added›Added(item) => item.‹price›price, _ => crate::‹open›start() };
}
""",
        }
    )
