"""Whose content counts, and that it is read as it was written."""

import os
import sys

import pytest

from codexlens.engine.api.limits import MAX_FILE_BYTES
from codexlens.engine.source.reading import EarlierRead, Skipped, content_digest, read_source, read_unchanged
from tests.source.credentials import KEY, masked, plain
from tests.source.trees import settle, write
from tests.systems import posix_only

CODE = "def load(path):\n    return open(path).read()\n\n"


def text_of(root, data, path="a.py"):
    write(root, files={path: data})
    return read_source(root, path).text


def reason(root, path):
    with pytest.raises(Skipped) as skipped:
        read_source(root, path)
    return skipped.value.reason


@pytest.mark.parametrize("padding", [0, 10, 6000])
@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        *((name, "é") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        *((name, "日本語 🙂") for name in ("utf-8", "utf-16")),
        *(("cp1252", words) for words in ("café", "naïve résumé", "Größe", "it’s “quoted”", "© 2020 Müller")),
        ("gbk", "读取配置文件，如果文件不存在，就返回默认的设置。"),
        ("cp932", "設定ファイルを読む"),
        ("cp1251", "Чтение файла настроек"),
    ],
)
def test_encodings(root, encoding, comment, padding):
    text = f"{CODE * padding}# {comment}\n{CODE}"
    assert text_of(root, text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "\n",
            "red = '\x1b[31m'\n",
            "\x1b$B\n",
            "a\n\x0c\nb\n",
            "x = a +ZeVnLIqe- b\n",
            "~{<:Ky2;S{~}\n",
        ),
        *(
            "# coding: utf-7\na+b-c\n",
            "# coding: latin-1\n# é\n",
            "MZ = 1\n",
            "ID3 tags\n",
            "GIF89a — the header\n",
            '(format t "~{~a~}" x)\n',
            'a = "x\ry"\nb = 1\n',
            "a\u2028b\x85c\n",
        ),
    ],
)
def test_utf8_is_never_taken_for_something_else(root, text):
    assert text_of(root, text) == text


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends(root, line_end):
    assert text_of(root, CODE.replace("\n", line_end)) == CODE


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)), bytes(99), b"a record of some length\0" * 9]
)
def test_binary_files_are_skipped(root, data):
    write(root, files={"a.py": data})
    assert reason(root, "a.py") == "binary file"


def test_a_stray_nul_does_not_make_source_binary(root):
    text = f"{CODE * 9}fields = record.split('\0')\n"
    assert text_of(root, text) == text


def test_a_file_one_byte_over_the_cap_is_skipped(root):
    write(root, "big.txt")
    os.truncate(root / "big.txt", MAX_FILE_BYTES + 1)
    assert reason(root, "big.txt") == "too large: over 32 MiB"


@pytest.mark.parametrize(
    "path",
    [
        *(".env", "app/.env.local", ".ENV.production", "prod.env", ".env~", ".env.bak", ".envrc", ".npmrc"),
        *(".ssh/id_ed25519", "tls/server.key", "cert.p12", ".aws/credentials", "credentials.json", ".netrc"),
        *("config/secrets.yml", ".docker/config.json", "terraform.tfstate", ".git-credentials"),
        *("id_rsa copy", ".pgpass (1)"),
    ],
)
def test_secrets_by_name(root, path):
    write(root, files={path: "TOKEN=1\n"})
    assert reason(root, path) == "secret file"
    assert content_digest(root, path) is None


@pytest.mark.parametrize(
    "path",
    [
        *(".env.example", ".env.local.sample", "example.env", "secrets.example.yml", "id_rsa.pub", "env.py"),
        *("secrets.py", "credentials.go", "secrets/vault.rs", "config.json", "docs/secrets.md", "key.ts"),
    ],
)
def test_templates_and_source_about_secrets_count(root, path):
    assert text_of(root, "TOKEN=\n", path) == "TOKEN=\n"


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\r")])
def test_a_key_is_masked_however_its_file_is_saved(root, encoding, line_end):
    assert text_of(root, plain(CODE + KEY).replace("\n", line_end).encode(encoding)) == masked(CODE + KEY)


@posix_only
def test_links_and_fifos_are_never_read(root, tmp_path):
    write(tmp_path, "outside/a.py")
    (root / "a.py").symlink_to(tmp_path / "outside/a.py")
    (root / "pkg").symlink_to(tmp_path / "outside")
    (root / "loop").symlink_to("loop")
    os.mkfifo(root / "pipe")
    assert {reason(root, path) for path in ("a.py", "pkg/a.py", "loop")} == {"symbolic link"}
    assert reason(root, "pipe") == "not a regular file"


def test_nothing_outside_the_root_is_read(root, tmp_path):
    write(tmp_path, "a.py")
    assert {reason(root, p) for p in ("../a.py", str(tmp_path / "a.py"), "", "a\0")} == {
        "outside the project"
    }
    assert reason(root, "missing.py").startswith("unreadable")


def test_a_known_file_is_neither_detected_nor_scanned_until_it_changes(root, monkeypatch):
    write(root, files={"a.py": "# Größe\r\n".encode("cp1252")})
    settle()
    first = read_source(root, "a.py")
    known = EarlierRead(first.stamp, first.encoding, first.masked)
    assert content_digest(root, "a.py") == (first.stamp, first.digest)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "cchardet", None)
        patch.setitem(sys.modules, "codexlens.engine.source.secrets.masking", None)
        assert read_unchanged(root, "a.py", known) == first.text
    write(root, files={"a.py": plain(KEY)})
    assert read_unchanged(root, "a.py", known) is None


def test_a_known_file_that_holds_a_secret_is_masked_again(root):
    write(root, files={"a.py": plain(KEY)})
    settle()
    first = read_source(root, "a.py")
    again = read_unchanged(root, "a.py", EarlierRead(first.stamp, first.encoding, first.masked))
    assert again == masked(KEY)


def test_a_known_file_is_not_confused_with_one_behind_a_new_link(root, tmp_path):
    write(root, "pkg/a.py")
    write(tmp_path, "outside/a.py")
    settle()
    first = read_source(root, "pkg/a.py")
    (root / "pkg").rename(root / "old")
    (root / "pkg").symlink_to(tmp_path / "outside")
    assert read_unchanged(root, "pkg/a.py", EarlierRead(first.stamp, first.encoding, first.masked)) is None


def test_a_file_that_was_just_written_has_to_be_checked_again(root, monkeypatch):
    write(root, "a.py")
    monkeypatch.setattr("time.time_ns", lambda: (root / "a.py").stat().st_mtime_ns + 1000)
    assert read_source(root, "a.py").stamp == 0
