"""What all tools' arguments share: checking them, and describing them in a schema that any host accepts."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from codexlens.app.envelope import Json
from codexlens.engine import UsageError

DEFAULT_BUDGET = 24_000
MAX_BUDGET = 1_000_000
MAX_RESULTS = 1000

_NOT_LISTED = ("title", "minimum", "maximum", "minItems", "maxItems")
"""An agent reads the tools' list in every conversation. An error names these bounds when they matter."""


def described(description: str, choices: Collection[str] = ()) -> Any:
    """The engine checks `choices`, and takes their aliases too."""
    return Field(description=description, json_schema_extra={"enum": [*choices]} if choices else None)


Repo = Annotated[str, described("Another repo or worktree")]
Scope = Annotated[str, described("Only this folder or file")]
Limit = Annotated[int, Field(ge=1, le=MAX_RESULTS, description="Most results")]
Offset = Annotated[int, Field(ge=0, le=99_000, description="Results to skip")]
Budget = Annotated[int, Field(ge=1000, le=MAX_BUDGET, description="Most characters")]


class Arguments(BaseModel):
    """An argument that is left out, or null, is empty. So each has one plain type."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate({name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            faults = (
                f"Unknown argument: {fault['loc'][0]}."
                if fault["type"] == "extra_forbidden"
                else f"{fault['loc'][0]}: {fault['msg']}."
                for fault in error.errors()
            )
            raise UsageError(
                "usage", f"{' '.join(faults)} Valid arguments: {', '.join(cls.model_fields)}."
            ) from None

    @classmethod
    def input_schema(cls) -> Json:
        schema = cls.model_json_schema()
        properties = {
            name: {
                key: value
                for key, value in field.items()
                if key not in _NOT_LISTED and value not in ("", [], 0)
            }
            for name, field in schema["properties"].items()
        }
        required = {"required": schema["required"]} if "required" in schema else {}
        return {"type": "object", "properties": properties, **required}


def listed(names: str) -> tuple[str, ...]:
    """The names in an argument that may hold several, between commas or spaces."""
    return tuple(names.replace(",", " ").split())
