"""Telling from a path that it lies in an installed package, or in a language's own library."""

import re
from typing import NamedTuple


class InstallLayout(NamedTuple):
    """Where a package system puts things. The pattern ends where a package's own paths start."""

    system: str
    pattern: str
    manifest: str = ""
    """How the name of a file that declares a package ends."""
    declaration: str = ""
    """A pattern for the package's name in that file."""


class Install(NamedTuple):
    """A file of a library. A language's own library has no `package`, and nor has any of Python's."""

    layout: InstallLayout
    package: str
    path: str


_JSON_NAME = r'"name"\s*:\s*"([^"]+)"'

SITE_PACKAGES = InstallLayout("python", r".*/(?:(?:site|dist)-packages(?:/[^/]+\.egg)?|[^/]+\.(?:whl|pex))/")

_LAYOUTS = (
    SITE_PACKAGES,
    InstallLayout("node", r".*/node_modules/(?P<package>(?:@[^/]+/)?[^/]+)/", "package.json", _JSON_NAME),
    InstallLayout("go", r".*/golang\.org/toolchain@[^/]+/src/"),
    InstallLayout(
        "go", r"(?:.*/pkg/mod)?/(?P<package>[^/]+\.[^@]+)@v\d[^/]*/", "go.mod", r"(?m)^module\s+(\S+)"
    ),
    InstallLayout(
        "cargo",
        r".*/registry/src/[^/]+/(?P<package>[^/]+?)-\d+\.\d+\.[^/]+/",
        "Cargo.toml",
        r'(?m)^\[package\][^[]*?^name\s*=\s*"([^"]+)"',
    ),
    InstallLayout(
        "gem",
        r".*/gems/(?P<package>[^/]+?)-(?:\d[^/]*|[0-9a-f]{12})/",
        ".gemspec",
        r"""\.name\s*=\s*["']([^"']+)""",
    ),
    InstallLayout(
        "composer", r".*/vendor/(?P<package>[^/]+/[^/]+)/(?=.*\.php$)", "composer.json", _JSON_NAME
    ),
    InstallLayout("mix", r".*/deps/(?P<package>[^/]+)/(?=.*\.exs?$)", "mix.exs", r"\bapp:\s*:(\w+)"),
    InstallLayout(
        "swift", r".*/checkouts/(?P<package>[^/]+)/(?=.*\.swift$)", "Package.swift", r'name:\s*"([^"]+)"'
    ),
    InstallLayout(
        "python",
        r"(?i).*/(?:lib(?:64)?/(?:python|pypy)\d[\d.t]*|(?:python[\d.]*|\w*conda\d?|envs/[^/]+)/lib)/",
    ),
    InstallLayout(
        "go", r".*/(?:local/go|lib/go[^/]*|go[\d.]+|go/[\d.]+/\w+|libexec|Files/Go|\.?goroot)/src/"
    ),
    InstallLayout("cargo", r".*/(?:rustc/[0-9a-f]+|rustlib/src/rust)/library/(?P<package>\w+)/"),
    InstallLayout("go", r".*/vendor/(?=.*\.go$)"),
    InstallLayout(
        "other",
        r"/(?:node:|<|internal/(?=.*\.js$)|(?:sysdeps|nptl|csu)/)"
        r"|.*/(?:vendor|lib/ruby|usr/(?:local/)?include|include/c\+\+|libsanitizer|compiler-rt|glibc[^/]*"
        r"|\.cargo/git|lib/(?:zig/)?std|share/lua/[\d.]+|nvim/runtime|\.vite/deps)/",
    ),
)


def install_of(path: str) -> Install | None:
    """`path` has forward slashes."""
    rooted = "/" + path.lstrip("/")
    for layout in _LAYOUTS:
        if found := re.match(layout.pattern, rooted):
            package = found.groupdict().get("package", "")
            # Go's module cache writes a capital as "!" and its small letter.
            package = re.sub(r"!(\w)", lambda letter: letter[1].upper(), package)
            return Install(layout, package, rooted[found.end() :])
    return None
