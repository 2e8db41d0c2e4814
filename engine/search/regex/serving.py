"""A worker process: scans the files named on stdin, and writes their matching lines to stdout."""

import gc

from codexlens.engine.search.regex.scanning import scan
from codexlens.engine.source.worker_process import serve

if __name__ == "__main__":
    gc.disable()  # The process lasts for one search.
    serve(scan)
