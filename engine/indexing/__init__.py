"""Keeping an index up to date. A changed file passes through these modules in order.

1. `following` hears of it, in a process that stays. `init` and `reindex` start at `reindexing` instead.
2. `catching_up` compares the files with the index, and decides whether an answer waits for the update.
3. `session` takes the writer's lock, and replaces a database that cannot be used.
4. `writing` hands the file to the `workers`, and writes what they make of it.
"""
