"""Options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from casflow.pipeline.errors import ConfigurationError

Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="COMPONENT.PARAMETER=VALUE", help="Set a parameter. Repeat it for several values."),
]
DataPath = Annotated[
    list[Path] | None,
    typer.Option("--data-path", exists=True, file_okay=False, help="A folder to search for imports by name."),
]


def parse_settings(assignments: Iterable[str] | None) -> dict[str, str | list[str]]:
    values: dict[str, list[str]] = {}
    for assignment in assignments or ():
        name, equals, value = assignment.partition("=")
        if not equals:
            raise ConfigurationError(f"--set {assignment}: write COMPONENT.PARAMETER=VALUE")
        values.setdefault(name.strip(), []).append(value)
    return {name: given[0] if len(given) == 1 else given for name, given in values.items()}
