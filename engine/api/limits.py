"""The stated limits. Past one comes a refusal, or a skip that `status` lists."""

MAX_FILE_BYTES = 32 * 2**20
"""A larger file is skipped."""

MAX_PARSE_BYTES = 4 * 2**20
"""A larger file is searchable as plain text, without symbols."""

MAX_LOG_BYTES = 64 * 2**10
MAX_DATA_BYTES = 2**20
MAX_SOURCE_BYTES = 10 * 2**20
"""A larger log, file with no grammar, or file of any kind is found only by regex, quoted text and path."""

MAX_PARSE_SECONDS = 10
"""A file that takes a grammar longer is searchable as plain text."""

MAX_CATCH_UP_FILES = 5000
"""An answer does not wait for more changed files than this to be indexed. It comes with a stale warning."""

MAX_LIVE_CATCH_UP_FILES = 100
"""The same for a caller that hears of changes and asks again, as the explorer does."""

MAX_WRITER_WAIT_SECONDS = 5
"""How long an answer waits for another writer's update."""

MAX_LINE_CHARS = 2000
"""Longer lines are searched whole, but shown cut."""

MAX_SNIPPET_CHARS = 300
MAX_QUERY_CHARS = 2**16
MAX_TYPED_CHARS = 2000
"""The longest name, path or regular expression."""

MAX_RESULTS = 100_000
MAX_TREE_DEPTH = 10

DEFAULT_MAP_CHARS = 6000
MIN_MAP_CHARS = 200
