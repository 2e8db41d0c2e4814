"""The processes that turn files into what the index holds."""
