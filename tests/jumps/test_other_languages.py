"""Scopes, members, imports and declared types in the languages that have no compiler's labels."""

import pytest

PROJECTS = {
    "cpp": {
        "cart.hpp": """#include <memory>
namespace shop {
struct Item { int «price»price; };
template <class T> class «box»Box { public: T& «open»open() { return item_; } T item_; };
class Cart { public: int total() const; std::unique_ptr<Item> «best»best_; };
}
""",
        "cart.cpp": """#include "cart.hpp"
namespace shop {
int Cart::«total»total() const { return ‹best›best_->‹price›price; }
}
int run(shop::Cart* «cart»cart, shop::‹box›Box<shop::Item> box) {
  auto item = box.‹open›open();
  return ‹cart›cart->‹total›total() + item.‹price›price + std::‹external›max(1, 2);
}
""",
    },
    "csharp": {
        "Cart.cs": """namespace Shop.Core;
public class Item { public int «price»Price { get; set; } }
public partial class Cart { public List<Item> «items»Items; public void «text»Add(string a) {} }
public static class Helpers { public static int «twice»Twice(this Item item) => 2; }
""",
        "More.cs": "namespace Shop.Core { partial class Cart { int Count() => ‹items›Items.Count; } }\n",
        "Main.cs": """using Shop.Core;
class Program : Cart {
  void Run(Cart «cart»cart) {
    foreach (var item in ‹cart›cart.‹items›Items) item.‹twice›Twice();
    var made = new Item { ‹price›Price = 1 };
    this.‹text›Add("a"); cart?.‹text›Add("a"); cart.Items.Where(each => each.‹price›Price > 0);
  }
}
""",
    },
    "kotlin": {
        "Cart.kt": """package shop.core
open class «cart»Cart(val «items»items: List<Item>) {
  fun «total»total(): Int = 1
  companion object {
    fun «empty»empty(): Cart = Cart(listOf())
  }
}
class Item(val «price»price: Int)
fun Item.«twice»twice() = ‹price›price * 2
""",
        "Main.kt": """package app
import shop.core.Cart as Basket
import shop.core.*
class Big : ‹cart›Basket(listOf()) {
  fun run() {
    val «local»cart = Basket.‹empty›empty()
    for (item in ‹local›cart.‹items›items) {
      item.‹twice›twice() + ‹total›total()
    }
  }
}
""",
    },
    "php": {
        "src/Cart.php": """<?php
namespace Shop;
class «cart»Cart {
  const «limit»LIMIT = 1;
  public function __construct(protected Item $«field»item) {}
  public function «method»item(): Item { return $this->‹field›item; }
}
class Item { public function «price»price() { return Cart::‹limit›LIMIT; } }
""",
        "main.php": """<?php
namespace App;
use Shop\\Cart as Basket;
function run(‹cart›Basket $«parameter»cart) {
  $item = ‹parameter›$cart->‹method›item();
  return $item->‹price›price() + (new \\Shop\\Item())->‹price›price() + ‹external›count([]);
}
""",
    },
    "swift": {
        "Cart.swift": """class «cart»Cart {
  var «items»items: [Item] = []
  func «total»total() -> Int { return ‹items›items.‹external›count }
}
struct Item { let «price»price: Int }
""",
        "Main.swift": """extension Item { func «twice»twice() -> Int { return ‹price›price * 2 } }
func run(with «parameter»cart: ‹cart›Cart?) {
  guard let «unwrapped»cart = ‹parameter›cart else { return }
  for item in ‹unwrapped›cart.‹items›items { item.‹twice›twice() + cart.‹total›total() }
}
""",
    },
    "scala": {
        "Cart.scala": """package shop.core
class «cart»Cart(val «item»item: Item) { def «total»total: Int = ‹item›item.‹price›price }
case class Item(«price»price: Int)
""",
        "Main.scala": """package app
import shop.core.{Cart => Basket}
object Main {
  def run(«parameter»cart: ‹cart›Basket): Int = {
    val item = ‹parameter›cart.‹item›item
    item.‹price›price + cart.‹total›total
  }
}
""",
    },
    "lua": {
        "lua/cart.lua": """local M = { «limit»limit = 1 }
function M.«total»total(«parameter»items) return ‹parameter›items end
function M:«show»show() return self.‹total›total(self.‹limit›limit) end
return M
""",
        "main.lua": 'local «cart»cart = require("cart")\n‹external›print(‹cart›cart:‹show›show())\n',
    },
    "zig": {
        "cart.zig": """pub const «item»Item = struct {
    «price»price: u32,
    pub fn «first»first(self: *Item) !?Item { return self.‹price›price; }
};
""",
        "main.zig": """const cart = @import("cart.zig");
fn run(«parameter»item: *cart.‹item›Item) void {
    const found = try ‹parameter›item.‹first›first();
    if (found) |each| { use(each.‹price›price); }
}
""",
    },
    "elixir": {
        "lib/cart.ex": """defmodule «cart»Shop.Cart do
  def «total»total(%{items: «items»items}), do: ‹query›empty?(‹items›items)
  defp empty(_), do: 1
  defp «query»empty?(_), do: true
end
""",
        "lib/main.ex": """defmodule Main do
  alias Shop.Cart
  def run(«cart_value»cart) do
    ‹cart›Cart.‹total›total(‹cart_value›cart) + ‹cart›Shop.Cart.‹total›total(cart) + Enum.‹external›sum([])
  end
end
""",
    },
    "haskell": {
        "src/Shop/Cart.hs": """module Shop.Cart where
data «type»Cart = «constructor»Cart { «items»items :: [Int] }
total :: ‹type›Cart -> Int
«total»total (‹constructor›Cart «part»xs) = ‹local›go ‹part›xs where «local»go = sum
""",
        "src/Main.hs": """module Main where
import qualified Shop.Cart as C
import Shop.Cart (items)
run «parameter»cart = C.‹total›total ‹parameter›cart + length (‹items›items cart)
""",
    },
    "bash": {
        "lib.sh": '«greet»greet() { local «local»name=1; echo "$‹local›name"; }\n',
        "main.sh": 'source ./lib.sh\n«global»name=2\n‹greet›greet "$‹global›name"\n',
    },
    "ruby": {
        "lib/record.rb": """module Shop
  class «record»Record
    attr_reader :name
    def initialize(«parameter»name)
      «field»@name = ‹parameter›name
    end
    def «plain»save; ‹field›@name; end
    def «bang»save!; end
    def «query»save?; end
  end
end
""",
        "lib/order.rb": """module Shop
  class Order < ‹record›Record
    def run(other)
      «local»made = Shop::‹record›Record.new(1)
      [1].each { |n| ‹local›made.‹bang›save! if ‹query›save? }
      other.‹likely plain›save
    end
  end
end
""",
    },
}


@pytest.mark.parametrize("language", PROJECTS)
def test_names_resolve(check_jumps, language):
    check_jumps(PROJECTS[language])
