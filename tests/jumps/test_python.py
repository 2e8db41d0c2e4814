"""Jumps in Python."""


def test_scopes_and_shadowing(check_jumps):
    source = """
«top»size = 1
def area(«parameter»size=‹top›size):
    squares = [‹item›size for «item»size in ‹external›range(3)]
    return ‹parameter›size, lambda: ‹parameter›size, ‹unknown›missing
def grow():
    global size
    size = ‹top›size + 1
class Box:
    «attribute»size = ‹top›size
    double = ‹attribute›size * 2
    def method(self):
        return ‹top›size, self.‹attribute›size
"""
    check_jumps({"a.py": source})


def test_imports_renames_and_re_exports(check_jumps):
    check_jumps(
        {
            "shop/__init__.py": "from .cart import Cart as Basket\nfrom .prices import *\n",
            "shop/cart.py": "«module»class «cart»Cart: ...\n",
            "shop/prices.py": "def «total»total(): ...\ndef dumps(): ...\n",
            "main.py": """
import json, shop.cart
from shop import ‹cart›Basket as B, total
‹cart›B(), ‹total›total(), shop.‹module›cart.‹cart›Cart, json.‹external›dumps
""",
        }
    )


def test_a_class_is_not_the_module_of_a_like_name(check_jumps):
    check_jumps(
        {
            "shop/__init__.py": "from ._client import *\nfrom .cart import *\n",
            "shop/_client.py": "class «client»Client:\n    def «send»send(self): ...\n",
            "shop/cart.py": "\nclass «cart»Cart: ...\n",
            "main.py": "import shop\nfrom shop import ‹cart›Cart\nshop.‹client›Client().‹send›send()\n",
        }
    )


def test_members_follow_the_receivers_type(check_jumps):
    source = """
from typing import Generic, Optional, TypeVar
T = TypeVar("T")
class File:
    def «file»close(self): ...
    def __enter__(self): return self
class Base:
    def __init__(self, «keyword»name):
        self.«field»file = File()
    def «base»close(self): ...
class Child(Base):
    @property
    def log(self) -> "File": ...
    def «child»close(self):
        super().‹base›close(), self.‹field›file.‹file›close(), self.log.‹file›close()
class Pool(Generic[T]):
    async def take(self) -> T: ...
async def use(a: Optional[Child], b: dict[str, list[File]], c: Pool[Base], untyped_file):
    a.‹child›close(), (await c.take()).‹base›close(), Child(‹keyword›name=1), b.‹external›clear()
    for key, files in b.items():
        files[0].‹file›close()
    with File() as opened:
        opened.‹file›close()
    untyped_file.‹likely file›close()
    if isinstance(untyped_file, Base):
        untyped_file.‹base›close()
"""
    check_jumps({"a.py": source})
