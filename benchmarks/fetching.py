"""Fetching the corpora and the peer into the work folder, unless they are there."""

import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.running import run

CORPORA = ("medium", "large", "net", "kernel")
PEER = ("semble==0.7.0", "tokenizers<1")
PYRIGHT = "pyright@1.1.414"

_WHEELS = {"medium": "django==5.2", "large": "homeassistant==2024.3.3"}
_LINUX = "linux-source-6.1"


def fetch_peer(work: Path) -> Path:
    """The Python of an environment that holds semble."""
    python = work / "semble" / "bin" / "python"
    if not python.with_name("semble").exists():
        print("Installing semble", file=sys.stderr)
        run([sys.executable, "-m", "venv", work / "semble"])
        run([python, "-m", "pip", "install", *PEER])
    return python


def fetch_pyright(work: Path) -> Path:
    """pyright's language server, which needs Node."""
    server = work / "pyright" / "node_modules" / ".bin" / "pyright-langserver"
    if not server.exists():
        run(["npm", "install", "--ignore-scripts", "--prefix", work / "pyright", PYRIGHT])
    return server


def fetch_corpus(work: Path, name: str) -> Path:
    """A corpus gets its name only once it is whole, so an interrupted fetch starts again."""
    corpus = work / "corpora" / name
    if not corpus.exists():
        print(f"Fetching {name}", file=sys.stderr)
        corpus.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=corpus.parent) as draft:
            (_python_files if name in _WHEELS else _linux_files)(name, Path(draft)).rename(corpus)
    return corpus


def _python_files(name: str, draft: Path) -> Path:
    only_the_wheel = ["--no-deps", "--only-binary=:all:", "--ignore-requires-python"]
    run([sys.executable, "-m", "pip", "download", *only_the_wheel, _WHEELS[name]], folder=draft)
    with zipfile.ZipFile(next(draft.glob("*.whl"))) as wheel:
        wheel.extractall(draft / name, [path for path in wheel.namelist() if path.endswith(".py")])
    return draft / name


def _linux_files(name: str, draft: Path) -> Path:
    run(["apt-get", "download", _LINUX], folder=draft)
    run(["dpkg-deb", "--extract", next(draft.glob("*.deb")), draft])
    part = _LINUX if name == "kernel" else f"{_LINUX}/drivers/net"
    run(["tar", "--extract", "--file", f"usr/src/{_LINUX}.tar.xz", part], folder=draft)
    if name == "kernel":
        # Debian adds a line that ignores everything.
        ignores = draft / part / ".gitignore"
        ignores.write_text(ignores.read_text().replace("\n/*\n", "\n"))
    return draft / part
