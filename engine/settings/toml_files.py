"""Reading the TOML files that users edit, with the line of any fault."""

from pathlib import Path
from typing import Any

from codexlens.engine.api.errors import CodexlensError


class TomlFile:
    """The `values` of a file's text. Faults in it become errors with this `code`."""

    def __init__(self, path: Path, text: str, code: str) -> None:
        import tomllib

        self._path, self._text, self._code = path, text, code
        try:
            # With a final line end, a fault on the last line is reported with its number too.
            self.values: dict[str, Any] = tomllib.loads(text + "\n")
        except tomllib.TOMLDecodeError as error:
            problem = str(error).replace("end of document", f"line {len(text.splitlines())}")
            raise CodexlensError(code, f"{path} is not valid TOML: {problem}.") from error

    def fault(self, key: str, problem: str) -> CodexlensError:
        """An error that names the line that sets `key`, which tomllib does not record."""
        lines = (line.partition("#")[0].partition("=")[0] for line in self._text.split("\n"))
        names = ({name.strip(" \t[]\"'") for name in (written, *written.split("."))} for written in lines)
        inline = self._text.count("\n", 0, max(self._text.find(key), 0)) + 1
        line = next((number for number, found in enumerate(names, 1) if key in found), inline)
        return CodexlensError(self._code, f"{self._path}, line {line}: {problem}")
