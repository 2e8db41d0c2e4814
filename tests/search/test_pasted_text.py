"""Whole issues and long sentences as queries, and the fallback when a query's own syntax finds nothing."""

import pytest

from codexlens.engine import SearchOptions
from codexlens.engine.api.limits import MAX_QUERY_CHARS
from tests.sample import FILES

ISSUE = """\
A discount makes the total of an order negative
### What happened?
I get "amount must be positive" -- kind:Service, repo:elsewhere, file:nowhere.txt -"items"

```python
from shop import Order, Session, authenticate_user, checkout, hash_password
session, order = checkout(user, password, items)
print(order.total_price(discount=15))
```

### Versions
python: 3.11.2
hashlib: 1.0
"""
DECLARATIONS = {
    "src/shop/__init__.pyi": """\
def authenticate_user(user, password): ...
def checkout(user, password, items): ...
def hash_password(password, salt): ...
class Session: ...
class Order:
    def total_price(self, discount=0): ...
""",
    "tests/test_orders.py": """\
def test_total(user, password, items):
    session, order = checkout(user, password, items)
    print(order.total_price(discount=15))
""",
}


@pytest.mark.parametrize("mode", ["auto", "exact"])
def test_an_issue_finds_the_function_to_change_and_not_the_declarations(indexed, mode):
    answer = indexed(FILES | DECLARATIONS).search(ISSUE, SearchOptions(mode))
    assert answer.results[0].symbol_id == answer.symbols[0].symbol.symbol_id
    assert answer.symbols[0].symbol.symbol_id == "src/shop/orders.py::Order::total_price"
    assert not answer.warnings
    for hit in answer.results:
        assert sum(hit.shares.values()) == pytest.approx(hit.score)


def test_words_far_into_a_text_count(project):
    padding = " ".join(f"word{number}x" for number in range(2000))
    assert project.search(f"{padding} failed delivery retry attempt").results[0].path == "worker/queue.go"


@pytest.mark.parametrize(
    "frame",
    [
        '  File "/srv/app/shop/session.py", line 19, in save',
        "    at Session.save (C:\\app\\shop\\session.py:19:5)",
        "#0  0x55d in save (self=0x1) at /srv/app/shop/session.py:19",
    ],
)
def test_a_function_that_a_trace_passes_through_gains(project, frame):
    hits = project.search(f"It breaks on save\n{frame}\nand stops").symbols
    assert [hit.symbol.symbol_id for hit in hits if "in_trace" in hit.shares] == [
        "src/shop/session.py::Session::save"
    ]


def test_the_longest_query_is_answered(project):
    for unit in ("a", "a b\n", '"a ', "a.b/", "file:", "* \n", "1.2: ", "\u4e2d\u6587"):
        query = (unit * MAX_QUERY_CHARS)[:MAX_QUERY_CHARS]
        for mode in ("auto", "symbol", "path"):
            assert project.search(query, SearchOptions(mode)).query == query


@pytest.mark.parametrize("word", ["file:nowhere.txt", "lang:zig", "changed:true"])
def test_a_long_sentence_is_not_emptied_by_what_looks_like_a_filter(project, word):
    answer = project.search(
        f"the log says {word} and then the password of the user is checked in a wrong way"
    )
    assert answer.results[0].path == "src/shop/auth.py"
    assert word in answer.warnings[0]


def test_quoted_text_that_matches_nothing_is_dropped_unless_it_is_the_whole_query(project):
    answer = project.search('check the password "no such text" lang:python')
    assert (answer.results[0].path, answer.loosened) == ("src/shop/auth.py", True)
    assert {hit.path.rpartition(".")[2] for hit in answer.results} == {"py"}
    assert '"no such text"' in answer.warnings[0]
    assert not project.search('"check no password"').results
    assert not project.search('password "wrong password"').loosened
