"""`casflow check`."""

from pathlib import Path
from typing import Annotated

import typer

from casflow.pipeline.cli.options import DataPath, TypeSystemFile


def check(
    files: Annotated[list[Path], typer.Argument(help="Descriptors, type systems, CAS files, or folders of them.")],
    target: Annotated[
        str | None, typer.Option("--for", metavar="inception|ctakes", help="Also run that tool's checks on import.")
    ] = None,
    typesystem: TypeSystemFile = None,
    data_path: DataPath = None,
) -> None:
    """Validate descriptors, type systems and CAS files. The status is 1 if any has a fault."""
    from casflow.pipeline.checking import check_files

    failed = False
    for verdict in check_files(files, target, typesystem, data_path or ()):
        typer.echo(f"{'FAIL' if verdict.problems else 'ok  '} {verdict.place}")
        for line in [*verdict.problems, *(f"note: {note}" for note in verdict.notes)]:
            typer.echo(f"     {line}")
        failed |= bool(verdict.problems)
    raise typer.Exit(int(failed))
