"""`casflow inception`."""

import os
import sys
from collections import Counter
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from casflow.pipeline.cli.options import (
    DataPath,
    PipelineName,
    Rules,
    Settings,
    checked_pipeline,
    comma_separated,
)
from casflow.pipeline.cli.reports import save
from casflow.pipeline.cli.serve import serve
from casflow.pipeline.errors import ConfigurationError, InputError

if TYPE_CHECKING:
    from casflow.pipeline.engine.pipeline import Pipeline
    from casflow.pipeline.exchange.inception.layers import Layer
    from casflow.pipeline.exchange.inception.remote import RemoteProject

PASSWORD_VARIABLE = "INCEPTION_PASSWORD"

app = typer.Typer(no_args_is_help=True, help="Have people correct annotations in INCEpTION.")

Only = Annotated[
    str, Option(metavar="LAYER,...", show_default=False, help='Such as "Drug" or "AdverseEvent".  [default: all]')
]
OwnTypes = Annotated[
    Path | None,
    Option("--typesystem", exists=True, dir_okay=False, metavar="FILE", help="A type system with more own types."),
]
Output = Annotated[
    Path | None, Option("--output", "-o", dir_okay=False, metavar="FILE", help="Without it, it is printed.")
]
Url = Annotated[str, Option("--url", envvar="INCEPTION_HOST", metavar="URL", help="INCEpTION's address.")]
User = Annotated[
    str,
    Option(envvar="INCEPTION_USERNAME", metavar="NAME", help=f"The password is asked for, or is {PASSWORD_VARIABLE}."),
]
ProjectName = Annotated[str, Option("--project", metavar="NAME", help="Its short name, title or id.")]
AllowHttp = Annotated[bool, Option("--allow-http", help="Connect to another machine without encryption.")]
Timeout = Annotated[float, Option(min=0.1, max=10**6, metavar="SECONDS", help="How long to wait for an answer.")]


@app.command()
def layers(
    output: Output = None,
    only: Only = "",
    pipeline: PipelineName = "clinical",
    rules: Rules = None,
    settings: Settings = None,
    data_path: DataPath = None,
    typesystem: OwnTypes = None,
) -> None:
    """Write the layers, features and tagsets. Import them in a project's settings."""
    import json

    from casflow.pipeline.exchange.inception.layers import layer_definitions

    chosen = _layers(only, checked_pipeline(pipeline, settings, data_path, rules, None, None), typesystem)
    _put(json.dumps(layer_definitions(chosen), indent=2) + "\n", output)


@app.command()
def guideline(output: Output = None, only: Only = "") -> None:
    """Write the annotation guideline, in Markdown."""
    from casflow.pipeline.exchange.inception.layers import chosen_layers, guideline_markdown

    _put(guideline_markdown(chosen_layers(comma_separated(only))), output)


@app.command()
def push(
    inputs: Annotated[list[str], Argument(metavar="INPUT...", help="A run's output folder, or any other notes.")],
    url: Url,
    user: User,
    project: ProjectName,
    allow_http: AllowHttp = False,
    timeout: Timeout = 120,
) -> None:
    """Upload notes with their annotations. Those that the project has already stay as they are.

    The status is 1 if a note could not be uploaded.
    """
    from casflow.pipeline.cas import clinical_typesystem
    from casflow.pipeline.formats.inputs import Inputs, no_documents
    from casflow.pipeline.formats.reading import ReadOptions

    documents = Inputs(inputs, ReadOptions(with_annotations=True))
    documents.check()
    remote = _connect(url, user, project, allow_http, timeout)
    counts: Counter[str] = Counter()
    try:
        for document in documents:
            try:
                is_new = remote.upload(document.to_cas(clinical_typesystem()), document.place)
                counts["Uploaded" if is_new else "Already there"] += 1
            except InputError as error:
                counts["Failed"] += 1
                typer.echo(f"warning: {error}", err=True)
    finally:
        for line in [*documents.skipped, *(f"{outcome}: {count}." for outcome, count in counts.items())]:
            typer.echo(line, err=True)
    if not counts:
        raise no_documents(documents)
    if remote.missing_layers:
        typer.echo(f"The project lacks these layers, and drops them: {', '.join(remote.missing_layers)}.", err=True)
    raise typer.Exit(int("Failed" in counts))


@app.command()
def pull(
    output: Annotated[Path, Option("--output", "-o", dir_okay=False, metavar="EXPORT.zip", help="Where it goes.")],
    url: Url,
    user: User,
    project: ProjectName,
    allow_http: AllowHttp = False,
    timeout: Timeout = 1800,
) -> None:
    """Download a project's export. The commands run, train, evaluate and agreement read it."""
    if output.suffix.lower() != ".zip":
        raise ConfigurationError(f"{output}: an export is a zip archive; end its name in .zip")
    content = _connect(url, user, project, allow_http, timeout).export()
    # An earlier export stays until this one is whole.
    partial = output.with_name(f".{output.name}.part")
    save(partial, content, ())
    partial.replace(output)
    typer.echo(f"Wrote {output}. It contains patient text.", err=True)


app.command()(serve)


def _layers(only: str, pipeline: "Pipeline", more_types: Path | None) -> "list[Layer]":
    """Without `only`, a pipeline that finds none of casflow's types gets only the layers of its own."""
    from casflow.pipeline.cas import TypeSystem
    from casflow.pipeline.exchange.inception.layers import chosen_layers, own_layers
    from casflow.pipeline.exchange.inception.project import OUR_LAYERS

    foreign = TypeSystem.load(more_types).declarations.values() if more_types else ()
    own = own_layers(pipeline.typesystem.merged(foreign), pipeline.choices)
    is_clinical = any(name in OUR_LAYERS for step in pipeline.steps for name in (*step.reads, *step.writes))
    return chosen_layers(comma_separated(only), own) if only or is_clinical or not own else own


def _put(text: str, output: Path | None) -> None:
    if output:
        save(output, text.encode(), ())
    else:
        typer.echo(text, nl=False)


def _connect(url: str, user: str, project: str, allow_http: bool, timeout: float) -> "RemoteProject":
    from casflow.pipeline.exchange.inception.remote import RemoteProject, check_address

    check_address(url, allow_http=allow_http)
    password = os.environ.get(PASSWORD_VARIABLE)
    if not password and sys.stdin.isatty():
        password = getpass(f"Password of {user}: ")
    if not user or not password:
        raise ConfigurationError(f"give --user, and set {PASSWORD_VARIABLE} or run this in a terminal to be asked")
    return RemoteProject(url, user, password, project, timeout)
