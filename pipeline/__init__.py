"""The framework. Its public names load on first use, so that `casflow --help` starts quickly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from casflow.pipeline.cas import Cas as Cas
    from casflow.pipeline.engine.components import Annotator as Annotator
    from casflow.pipeline.engine.components import CasMultiplier as CasMultiplier
    from casflow.pipeline.engine.components import CollectionReader as CollectionReader
    from casflow.pipeline.engine.parameters import Param as Param
    from casflow.pipeline.engine.pipeline import Pipeline as Pipeline
    from casflow.pipeline.errors import CasflowError as CasflowError
    from casflow.pipeline.errors import ConfigurationError as ConfigurationError
    from casflow.pipeline.errors import InputError as InputError
    from casflow.pipeline.formats.writing import Writer as Writer

_HOMES = {
    "Annotator": "engine.components",
    "Cas": "cas",
    "CasMultiplier": "engine.components",
    "CasflowError": "errors",
    "CollectionReader": "engine.components",
    "ConfigurationError": "errors",
    "InputError": "errors",
    "Param": "engine.parameters",
    "Pipeline": "engine.pipeline",
    "Writer": "formats.writing",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
