"""The small repository that the explorer's tests browse."""

CART = '''\
"""A customer's cart, and what it costs."""

from shop.tax import add_tax


class Cart:
    """The items that a customer has chosen."""

    def __init__(self):
        self.prices = []

    def add(self, price):
        """Put an item in."""
        self.prices.append(price)

    def total(self):
        """The sum of the prices, with tax."""
        return add_tax(sum(self.prices))

    def describe(self):
        return f"{len(self.prices)} items"
'''

TAX = '''\
"""Sales tax."""

RATE = 0.2


def add_tax(amount):
    """The amount with sales tax on top."""
    return amount * (1 + RATE)
'''

INVOICE = '''\
"""Invoices."""

from shop.tax import add_tax


class Invoice:
    def describe(self):
        return "invoice"

    def shipping(self, weight):
        return add_tax(weight * 2)
'''

REPORT = """\
def summarise(things):
    return [thing.describe() for thing in things]
"""

FILES = {
    "README.md": "# Shop\n\nA tiny shop.\n\n## Refunds\n\nAsk nicely.\n",
    "shop/__init__.py": '"""Carts, invoices and tax."""\n',
    "shop/cart.py": CART,
    "shop/invoice.py": INVOICE,
    "shop/report.py": REPORT,
    "shop/tax.py": TAX,
    "web/配置.ts": "// 读取配置文件\nexport function 读取配置(path: string): string {\n  return path;\n}\n",
}

TEST = "from shop.tax import add_tax\n\n\ndef test_adds():\n    assert add_tax(1) > 1\n"

TRACE = """\
Traceback (most recent call last):
  File "/srv/venv/lib/python3.12/site-packages/till/main.py", line 40, in ring
    paid = cart.total()
  File "/srv/app/shop/cart.py", line 18, in total
    return add_tax(sum(self.prices))
  File "/srv/app/shop/tax.py", line 31, in add_tax
    return amount * (1 + RATE)
TypeError: can't multiply sequence by non-int of type 'float'
"""
