"""One module for each tool: its arguments, whose docstring is what an agent reads, and its function."""
