"""What all settings records share."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Settings(BaseModel):
    """A field's docstring is its help text, and `snake_case` is `--kebab-case` on the command line."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", populate_by_name=True, use_attribute_docstrings=True, defer_build=True
    )


def listed(value: Any) -> Any:
    return (value,) if isinstance(value, str) else value


Repeated = Annotated[tuple[str, ...], BeforeValidator(listed)]
"""An option that may be given several times; in YAML, one value or a list."""
