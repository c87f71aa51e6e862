"""`casflow run`."""


def run() -> None:
    """Annotate notes."""
    raise NotImplementedError
