"""The processes that turn files into what the index holds. A file passes through these modules in order.

In the parent, `pool` puts it in a batch and `child` sends that to a process. There `serving` receives it,
and `analysis` reads and parses the file, has `numbering` and `lexicon` index its words, and embeds it.
"""
