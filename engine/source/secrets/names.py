"""What a file's name says about the secrets that it may hold."""

import re
from enum import Enum, auto

_NAMES = frozenset(
    {
        *(".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", "pgpass.conf", ".my.cnf", ".htpasswd"),
        *(".git-credentials", ".dockercfg", ".s3cfg", ".boto", ".vault-token", ".secrets", ".vault_pass"),
        *("id_rsa", "id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk"),
        *("credentials", "kubeconfig", "secring.gpg"),
    }
)
_PATHS = ("/.docker/config.json", "/.kube/config", "/.config/gh/hosts.yml", "/.composer/auth.json")
_ENDINGS = (
    *(".key", ".pem", ".p8", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx"),
    *(".tfstate", ".tfstate.backup"),
)
_ENV_NAMES = (".envrc", ".flaskenv", ".dev.vars")
_STEMS = ("secrets.", "secret.", "credentials.", ".secrets.", ".credentials.", "client_secret")
_DATA_ENDINGS = (".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".csv", ".tfvars")
_TEMPLATE_WORDS = frozenset({"example", "examples", "sample", "template", "tmpl", "tpl", "dist", "schema"})

_BACKUP_MARKS = r"^#|(?:[~#]|\.(?:bak|old|orig))+$"
_COPY_MARKS = r"^copy of |(?: ?\(\d+\)|(?: - |[ _-])(?:copy|backup|old)(?: ?\d+)?| \d+)+(?=\.|$)"
_LATER_ENDINGS = r"(?:\.(?:example|sample|template|tmpl|tpl|dist|j2|erb|in|backup|save|local|\d+))+$"

_CONFIG_ENDINGS = frozenset(
    {
        *("json", "jsonc", "json5", "yaml", "yml", "toml", "ini", "cfg", "cnf", "conf", "config", "env"),
        *("properties", "xml", "plist", "tfvars", "xcconfig", "pubxml", "publishsettings", "csproj", "props"),
        *("sh", "bash", "zsh", "fish", "bat", "cmd", "dockerfile", "service", "ovpn", "nmconnection", "neon"),
        *("jsonl", "ndjson", "code-workspace", "csv", "tsv"),
        *("http", "rest", "har", "repo", "prefs", "settings", "secret", "secrets", "creds", "credentials"),
    }
)
_CONFIG_STEMS = ("dockerfile.", "containerfile.", ".env")
_SETTINGS_ENDINGS = frozenset({"tf", "hcl", "gradle", "ipynb", "nix", "ps1", "bicep", "sql", "jsonnet"})
_SETTINGS_PATH = (
    r"(?<!test_)(?:settings|config|conf|secrets|credentials|knexfile|/environment)(?:\.[\w.]+|/[^/]+)$"
)
_TRANSLATION_PATH = (
    r"/(?:locales?|i18n|l10n|lang|translations?)/|/(?:messages|strings)(?:_\w+)?\.(?:properties|xml)$"
    r"|/(?:en|de|es|fr|it|ja|ko|nl|pl|pt|ru|zh)(?:[-_]\w\w)?\.(?:json|ya?ml)$"
)
_TEXT_ENDINGS = frozenset(
    {"md", "markdown", "mdx", "rst", "txt", "adoc", "org", "log", "out", "diff", "patch"}
)


class FileKind(Enum):
    """How readily a value in a file is taken for a secret, from most to least."""

    KEYS = auto()
    """The whole file is secret."""
    CREDENTIALS = auto()
    """Named values that are secret unless plainly not, as in `.env`."""
    CONFIG = auto()
    """Any literal with a secret's name is one, in quotes or not."""
    SETTINGS_CODE = auto()
    """Any string with a secret's name is one, as in `settings.py`."""
    TEXT = auto()
    """A value with a secret's name must also look like one."""
    CODE = auto()
    """The same, and only strings are values."""


def is_withheld(path: str) -> bool:
    """Tell whether the file at `path` exists only to hold secrets, so that it is not read at all."""
    path, name = _normalized(path)
    return _holds_keys(path, re.sub(_COPY_MARKS, "", name)) or _holds_credentials(name)


def kind_of(path: str) -> FileKind:
    """Return the kind of the file at `path`. A copy or a backup has the kind of its original."""
    path, name = _normalized(path)
    name = re.sub(_COPY_MARKS, "", name)
    if _holds_keys(path, name):
        return FileKind.KEYS
    original = re.sub(_LATER_ENDINGS, "", name)
    if _holds_credentials(name) or (_holds_credentials(original) and not _is_template(name)):
        return FileKind.CREDENTIALS
    stem, _, ending = original.rpartition(".")
    if ending in _TEXT_ENDINGS or re.search(_TRANSLATION_PATH, path):
        return FileKind.TEXT
    if not stem or ending in _CONFIG_ENDINGS or name.startswith(_CONFIG_STEMS):
        return FileKind.CONFIG
    if ending in _SETTINGS_ENDINGS or re.search(_SETTINGS_PATH, f"{path.rpartition('/')[0]}/{original}"):
        return FileKind.SETTINGS_CODE
    return FileKind.CODE


def _normalized(path: str) -> tuple[str, str]:
    """Return the path with a leading slash, and the file's name without an editor's backup marks."""
    path = "/" + path.lower()
    return path, re.sub(_BACKUP_MARKS, "", path.rpartition("/")[2])


def _holds_keys(path: str, name: str) -> bool:
    return name in _NAMES or name.endswith(_ENDINGS) or path.endswith(_PATHS)


def _holds_credentials(name: str) -> bool:
    is_env = name.endswith((".env", ".env.local")) or name.startswith((".env.", ".env-", ".env_"))
    is_data = name.startswith(_STEMS) and name.endswith(_DATA_ENDINGS)
    return name in _ENV_NAMES or ((is_env or is_data) and not _is_template(name))


def _is_template(name: str) -> bool:
    return not _TEMPLATE_WORDS.isdisjoint(re.split(r"[._ -]", name))
