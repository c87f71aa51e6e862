"""Finds the class that a descriptor names, and checks that it can be a component."""

import filecmp
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from casflow.pipeline.engine.components import Annotator, CasMultiplier, CollectionReader
from casflow.pipeline.engine.parameters import parameters_of
from casflow.pipeline.errors import ConfigurationError, suggest

_METHODS = {Annotator: "process", CasMultiplier: "split", CollectionReader: "read"}


def import_class(name: str, place: str, folders: Sequence[Path]) -> type:
    """A module that is not installed can lie in one of the folders."""
    module_name, _, class_name = name.partition(":")
    if not all(part.isidentifier() for part in [*module_name.split("."), class_name]):
        raise ConfigurationError(f'{place}: "{name}" must have the form package.module:Class')
    package = module_name.partition(".")[0]
    if package not in sys.modules and not find_spec(package):
        sys.path += [str(folder) for folder in folders if PathFinder.find_spec(package, [str(folder)])][:1]
    try:
        module = import_module(module_name)
    except ImportError as error:
        raise ConfigurationError(
            f'{place}: cannot import "{module_name}" ({error}); '
            "install it, put it beside its descriptor, or name its folder with --data-path"
        ) from None
    except Exception as error:
        raise ConfigurationError(
            f'{place}: importing "{module_name}" raised {type(error).__name__}: {error}'
        ) from error
    beside, loaded = folders[0] / f"{module_name.replace('.', '/')}.py", getattr(module, "__file__", None)
    if beside.is_file() and not (loaded and Path(loaded).is_file() and filecmp.cmp(beside, loaded, shallow=False)):
        raise ConfigurationError(f'{place}: "{module_name}" is {loaded or "a part of Python"} already; rename {beside}')
    classes = {key: value for key, value in vars(module).items() if isinstance(value, type)}
    if class_name not in classes:
        raise ConfigurationError(f'{place}: {module_name} has no class "{class_name}"; {suggest(class_name, classes)}')
    return classes[class_name]


def check_component(component: type, place: str, *, is_reader: bool) -> None:
    """Raise ConfigurationError for a mistake in a class that would otherwise fail every document."""
    bases = (CollectionReader,) if is_reader else (Annotator, CasMultiplier)
    subject = f"{place}: {component.__name__}"
    base = next((base for base in bases if issubclass(component, base)), None)
    if base is None:
        raise ConfigurationError(f"{subject} must subclass casflow.pipeline.{bases[0].__name__}")
    for side in ("reads", "writes"):
        if not isinstance(getattr(component, side), tuple | list):
            raise ConfigurationError(f"{subject}.{side} must be a tuple; after a single type, put a comma")
    if getattr(component, _METHODS[base]) is getattr(base, _METHODS[base]):
        raise ConfigurationError(f"{subject} must have a method {_METHODS[base]}()")
    try:
        parameters_of(component)
    except (TypeError, NameError) as error:
        raise ConfigurationError(f"{subject}: {error}") from None
