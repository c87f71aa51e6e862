"""The base of the typed handles, which stand for UIMA types in Python code."""

from inspect import get_annotations
from typing import Any, ClassVar, Generic, Self, TypeVar, dataclass_transform, overload

Value = TypeVar("Value")

OWN_NAMESPACE = "custom"
"""Of the types that a user names without one."""


class Feature(Generic[Value]):
    """On a handle it names a feature (`Drug.status`); to a type checker it is that feature's value."""

    owner: "type[FeatureStructure]"
    name: str

    def __set_name__(self, owner: "type[FeatureStructure]", name: str) -> None:
        self.owner, self.name = owner, name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> Value: ...
    def __get__(self, instance: object, owner: type) -> Self | Value:
        return self

    def __set__(self, instance: object, value: Value) -> None:
        raise AttributeError(self.name)


@dataclass_transform(kw_only_default=True, eq_default=False)
class _Handle(type):
    type_name: str

    def __instancecheck__(cls, instance: object) -> bool:
        uima_type = getattr(instance, "type", None)
        while uima_type is not None and getattr(uima_type, "name", None) != cls.type_name:
            uima_type = getattr(uima_type, "supertype", None)
        return uima_type is not None


class _Structure:
    """What cassis gives every feature structure."""

    type: Any
    xmiID: int  # noqa: N815

    def get_covered_text(self) -> str:
        raise NotImplementedError


class FeatureStructure(_Structure, metaclass=_Handle):
    """A handle is never instantiated: `cas.create` and `cas.select` take it and return cassis structures."""

    type_name: ClassVar[str] = "uima.cas.TOP"

    def __init_subclass__(cls) -> None:
        """A subclass declares a type. Each of its annotated names, such as `kilograms: float`, is a feature."""
        if "type_name" not in vars(cls):
            cls.type_name = f"{OWN_NAMESPACE}.{cls.__name__}"
        for name in get_annotations(cls):
            if name != "type_name" and not isinstance(vars(cls).get(name), Feature):
                setattr(cls, name, feature := Feature[Any]())
                feature.__set_name__(cls, name)


class Annotation(FeatureStructure):
    """A span of the text. Offsets count code points."""

    type_name = "uima.tcas.Annotation"

    begin: Feature[int] = Feature()
    end: Feature[int] = Feature()


class FSArray(Generic[Value]):
    """An array of feature structures, as cassis holds it."""

    elements: list[Value]
