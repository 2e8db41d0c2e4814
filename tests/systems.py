"""Marks for the tests that only some systems can run."""

import os
import sys

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, links, names or a shell")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="others refuse names that are not UTF-8")
