"""`casflow describe`."""

from typing import Annotated

import typer

from casflow.pipeline.cli.options import DataPath, Disabled, Replaced, Rules, Settings, checked_pipeline


def describe(
    pipeline: Annotated[str, typer.Argument(help="A built-in name or the path of a descriptor.")] = "clinical",
    settings: Settings = None,
    rules: Rules = None,
    disable: Disabled = None,
    replace: Replaced = None,
    data_path: DataPath = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the flow as JSON.")] = False,
) -> None:
    """Show a pipeline's flow. Each component comes with its settings and the types that it reads and writes."""
    import msgspec

    from casflow.pipeline.engine.report import report_lines

    loaded = checked_pipeline(pipeline, settings, data_path, rules, disable, replace)
    if as_json:
        typer.echo(msgspec.json.format(msgspec.json.encode(loaded.describe())))
    else:
        typer.echo("\n".join(report_lines(loaded)))
