"""Options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from casflow.pipeline.errors import ConfigurationError

if TYPE_CHECKING:
    from casflow.pipeline.engine.pipeline import Pipeline
    from casflow.pipeline.engine.recipe import Changes

PipelineName = Annotated[
    str, typer.Option("--pipeline", "-p", metavar="PIPELINE", help="A built-in name, or the path of a descriptor.")
]
TypeSystemFile = Annotated[
    Path | None,
    typer.Option(
        "--typesystem",
        exists=True,
        dir_okay=False,
        metavar="FILE",
        help="For CAS files.  [default: TypeSystem.xml beside them]",
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="COMPONENT.PARAMETER=VALUE", help="Set a parameter. Repeat it for several values."),
]
Rules = Annotated[
    list[Path] | None,
    typer.Option(
        "--rules", exists=True, dir_okay=False, metavar="FILE", help="Add the types of a table of rules. Repeatable."
    ),
]
Disabled = Annotated[
    list[str] | None, typer.Option("--disable", metavar="KEY", help="Leave out a step or an aggregate. Repeatable.")
]
Replaced = Annotated[
    list[str] | None,
    typer.Option("--replace", metavar="KEY=DESCRIPTOR", help="Run another component in a step's place. Repeatable."),
]
DataPath = Annotated[
    list[Path] | None,
    typer.Option(
        "--data-path",
        exists=True,
        file_okay=False,
        metavar="FOLDER",
        help="Where to look for imports by name. Repeatable.",
    ),
]
LayerMap = Annotated[
    list[str] | None,
    typer.Option(
        "--map",
        metavar="THEIRS=OURS",
        help="For INCEpTION layers with other names: a rule, or a file of them. Repeatable.",
    ),
]
Annotators = Annotated[
    list[str] | None,
    typer.Option("--annotator", metavar="USER", help="Of an INCEpTION export, take this user's copies. Repeatable."),
]
Layers = Annotated[
    list[str] | None,
    typer.Option("--layers", metavar="NAME,...", help="Of an INCEpTION export, the layers that people worked on."),
]
Unfinished = Annotated[bool, typer.Option("--unfinished", help="Of an INCEpTION export, take copies in progress too.")]


def comma_separated(*lists: str) -> tuple[str, ...]:
    return tuple(name.strip() for names in lists for name in names.split(",") if name.strip())


def parse_layer_map(values: Iterable[str] | None) -> tuple[str, ...] | None:
    from casflow.pipeline.files.text import read_text

    rules = []
    for value in values or ():
        lines = [value] if "=" in value else read_text(Path(value)).splitlines() if Path(value).is_file() else []
        if not (found := [line for line in map(str.strip, lines) if line and not line.startswith("#")]):
            raise ConfigurationError(f"--map {value}: write THEIRS=OURS, or name a file with one such rule a line")
        rules += found
    return tuple(rules) or None


def export_options(
    layer_map: list[str] | None, annotators: list[str] | None, layers: list[str] | None
) -> dict[str, Any]:
    """The fields of ReadOptions that --map, --annotator and --layers set."""
    return {
        "layers": comma_separated(*layers or ()) or None,
        "layer_map": parse_layer_map(layer_map),
        "annotators": tuple(annotators or ()) or None,
    }


def parse_settings(assignments: Iterable[str] | None) -> dict[str, str | list[str]]:
    values: dict[str, list[str]] = {}
    for assignment in assignments or ():
        name, equals, value = assignment.partition("=")
        if not equals:
            raise ConfigurationError(f"--set {assignment}: write COMPONENT.PARAMETER=VALUE")
        values.setdefault(name.strip(), []).append(value)
    return {name: given[0] if len(given) == 1 else given for name, given in values.items()}


def parse_changes(rules: Rules, disable: Disabled, replace: Replaced) -> "Changes":
    from casflow.pipeline.engine.recipe import Changes

    replacements = {}
    for assignment in replace or ():
        key, _, descriptor = map(str.strip, assignment.partition("="))
        if not (key and descriptor):
            raise ConfigurationError(f"--replace {assignment}: write KEY=DESCRIPTOR")
        replacements[key] = descriptor
    return Changes(rules or (), comma_separated(*disable or ()), replacements)


def checked_pipeline(
    name: str, settings: Settings, data_path: DataPath, rules: Rules, disable: Disabled, replace: Replaced
) -> "Pipeline":
    """The pipeline that these options describe. Its models load when it is first used."""
    from casflow.pipeline.engine.pipeline import Pipeline

    changes = vars(parse_changes(rules, disable, replace))
    return Pipeline.load(name, parse_settings(settings), data_path or (), **changes, initialize=False)
