"""Jumps in Go."""

import os


def test_packages_embedding_and_scopes(check_jumps):
    check_jumps(
        {
            "go.mod": "module example.com/shop\n",
            "store/store.go": """package store
type Base struct{ «id»ID int }
type Deep struct{ Base }
type Flat struct{ «flat»ID int }
type Both struct {
	Deep
	Flat
}
var id = Both{}.‹flat›ID
type Item struct {
	*Base
	«name»Name string
}
func «new»New() (map[string]*Item, error) { return nil, nil }
""",
            "store/save.go": "package store\nfunc (b *Base) «save»Save() {}\n",
            "main.go": """package main
import (
	"errors"
	"example.com/shop/store"
)
func main() {
	items, «first»err := store.‹new›New()
	more, err := store.New()
	if «inner»err := errors.‹external›New(‹first›err.‹external›Error()); ‹inner›err != nil {
	}
	for _, item := range items {
		item.‹save›Save()
		_ = []store.Item{{‹name›Name: item.‹id›ID}}
	}
}
""",
        }
    )


def test_a_function_for_each_system_is_a_guess(check_jumps):
    other, own = ("unix", "windows") if os.name == "nt" else ("windows", "unix")
    check_jumps(
        {
            f"a_{other}.go": "package a\nfunc open() {}\n",
            f"b_{own}.go": "package a\nfunc «own»open() {}\n",
            "main.go": "package a\nfunc main() { ‹likely own›open() }\n",
        }
    )
