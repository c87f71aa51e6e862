"""What tests in every folder use."""

from functools import cache

from typer.testing import CliRunner

from casflow.pipeline import Pipeline
from casflow.pipeline.cli import app

load = cache(Pipeline.load)


def casflow(*arguments, **options):
    """Runs the command in this process."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)
