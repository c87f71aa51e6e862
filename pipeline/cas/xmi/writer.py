"""Writes a CAS as XMI 1.0, with UTF-16 offsets."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from cassis.typesystem import is_non_empty_list_fs

from casflow.pipeline.cas.cas import Cas
from casflow.pipeline.cas.typesystem import TypeSystem
from casflow.pipeline.cas.view import View
from casflow.pipeline.cas.xmi.layout import REFERENCE, XMI_NAMESPACE, Shape, Slot, slots_of, split_type_name
from casflow.pipeline.errors import InputError

_FORBIDDEN = "\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
_ILLEGAL = re.compile(f"[{_FORBIDDEN}]")
_SPECIAL = re.compile(f'[&<>"\t\n\r{_FORBIDDEN}]')
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_JAVA_FLOATS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_CAS_NAMESPACE = split_type_name("uima.cas.Sofa")[0]


def write_xmi(cas: Cas) -> bytes:
    """A character that XML forbids becomes a space, so that every offset holds."""
    return b"\n".join(_Writer(cas).blocks())


def illegal_characters(cas: Cas) -> int:
    """How many characters of the text `write_xmi` replaces."""
    return sum(len(_ILLEGAL.findall(sofa.sofaString or "")) for sofa in cas.sofas)


def _string(value: str) -> str:
    return _SPECIAL.sub(lambda match: _ENTITIES.get(match[0], " "), value) if _SPECIAL.search(value) else value


def _float(value: float) -> str:
    text = repr(value.__float__())  # Unlike float(), this takes NumPy's numbers but no string.
    return _JAVA_FLOATS.get(text, text)


_integer = "{:d}".format
_FORMATS: dict[str, Callable[[Any], str]] = {
    "String": _string,
    "Boolean": {True: "true", False: "false"}.__getitem__,
    "Float": _float,
    "Double": _float,
    **dict.fromkeys(("Byte", "Short", "Integer", "Long"), _integer),
}


class _Plan(NamedTuple):
    """What is the same for every structure of a type."""

    is_annotation: bool
    primitives: list[tuple[str, str, Callable[[Any], str]]]
    others: list[Slot]


@lru_cache(maxsize=4096)
def _plan(typesystem: TypeSystem, name: str) -> _Plan:
    is_annotation = name in typesystem.annotation_types
    plan = _Plan(is_annotation, [], [])
    for slot in slots_of(typesystem.get_type(name)):
        if is_annotation and slot.name in ("sofa", "begin", "end"):
            continue
        if slot.shape is Shape.SINGLE and slot.element != REFERENCE:
            plan.primitives.append((slot.attribute, f' {slot.name}="', _FORMATS[slot.element]))
        else:
            plan.others.append(slot)
    return plan


class _Writer:
    def __init__(self, cas: Cas) -> None:
        self._cas = cas
        self._prefixes = {XMI_NAMESPACE: "xmi", _CAS_NAMESPACE: "cas"}
        self._kinds: dict[str, tuple[str, _Plan]] = {}
        self._by_id: dict[int, Any] = {sofa.xmiID: sofa for sofa in cas.sofas}
        for view in cas.views:
            for spans, first_id in view.pending.values():
                self._by_id |= dict.fromkeys(range(first_id, first_id + len(spans)))
        self._waiting: list[Any] = []

    def blocks(self) -> list[bytes]:
        """The file, as runs of whole lines."""
        parts = [b'<cas:NULL xmi:id="0"/>']
        views = []
        for view in self._cas.views:
            members: list[str] = []
            parts += self._columns(view, members)
            for name in sorted(view.structures):
                members += map(self._reference, view.structures[name].values())
            if members:
                views.append(f'<cas:View sofa="{view.sofa.xmiID}" members="{" ".join(members)}"/>')
        sofas = list(map(self._sofa, self._cas.sofas))
        for fs in self._cas.unindexed:
            self._reference(fs)
        parts += map(str.encode, map(self._structure, self._waiting))  # grows as references are met
        namespaces = " ".join(f'xmlns:{prefix}="{namespace}"' for namespace, prefix in self._prefixes.items())
        head = f'<?xml version="1.0" encoding="UTF-8"?>\n<xmi:XMI {namespaces} xmi:version="2.0">'
        return [head.encode(), *parts, *map(str.encode, [*sofas, *views]), b"</xmi:XMI>\n"]

    def _kind(self, name: str) -> tuple[str, _Plan]:
        if name not in self._kinds:
            namespace, short_name = split_type_name(name)
            if namespace not in self._prefixes:
                prefix = namespace.removesuffix(".ecore").rpartition("/")[2]
                is_free = prefix not in self._prefixes.values() and not prefix.lower().startswith("xml")
                self._prefixes[namespace] = prefix if is_free else f"_{prefix}{len(self._prefixes)}"
            self._kinds[name] = f"{self._prefixes[namespace]}:{short_name}", _plan(self._cas.typesystem, name)
        return self._kinds[name]

    def _columns(self, view: View, members: list[str]) -> Iterator[bytes]:
        """A layer is formatted in one call, as a string for each token would take several times the memory."""
        offsets = view.sofa._offset_converter
        for name, (spans, first_id) in view.pending.items():
            line = f'<{self._kind(name)[0]} xmi:id="%d" sofa="{view.sofa.xmiID}" begin="%d" end="%d"/>\n'.encode()
            if ids := range(first_id, first_id + len(spans)):
                begins, ends = spans.begins, spans.ends
                if offsets.astral:
                    begins, ends = (list(map(offsets.python_to_external, column)) for column in (begins, ends))
                members.append(("%d " * len(ids))[:-1] % tuple(ids))
                yield (line * len(ids))[:-1] % tuple(chain.from_iterable(zip(ids, begins, ends, strict=True)))

    def _reference(self, fs: Any) -> str:
        if fs is None:
            return "0"
        known = self._by_id.get(fs.xmiID)
        if known is not fs:
            # A structure taken from another CAS brings that CAS's id.
            while fs.xmiID is None or fs.xmiID in self._by_id:
                fs.xmiID = self._cas._get_next_xmi_id()
            self._by_id[fs.xmiID] = fs
            self._waiting.append(fs)
        return str(fs.xmiID)

    def _sofa(self, sofa: Any) -> str:
        strings = {name: getattr(sofa, name) for name in ("sofaID", "mimeType", "sofaURI", "sofaString")}
        attributes = "".join(f' {name}="{_string(value)}"' for name, value in strings.items() if value is not None)
        if sofa.sofaArray is not None:
            attributes += f' sofaArray="{self._reference(sofa.sofaArray)}"'
        return f'<cas:Sofa xmi:id="{sofa.xmiID}" sofaNum="{sofa.sofaNum}"{attributes}/>'

    def _structure(self, fs: Any) -> str:
        tag, plan = self._kinds.get(fs.type.name) or self._kind(fs.type.name)
        element = f'<{tag} xmi:id="{fs.xmiID}"'
        children, attribute = "", "begin"
        try:
            if plan.is_annotation:
                element += self._span(fs)
            for attribute, opening, write in plan.primitives:
                if (value := getattr(fs, attribute)) is not None:
                    element += f'{opening}{write(value)}"'
            for name, attribute, shape, kind in plan.others:
                if (value := getattr(fs, attribute)) is None:
                    continue
                if shape is Shape.SINGLE:
                    element += f' {name}="{self._reference(value)}"'
                elif (values := _elements(value, shape)) and kind == "String":
                    children += "".join(f"<{name}>{_string(text or '')}</{name}>" for text in values)
                else:
                    element += f' {name}="{self._joined(values, kind)}"'
        except (TypeError, ValueError, KeyError, AttributeError):
            raise InputError(f"cannot write XMI: {fs.type.name}:{attribute} holds a value of another type") from None
        return f"{element}>{children}</{tag}>" if children else f"{element}/>"

    def _span(self, annotation: Any) -> str:
        sofa = annotation.sofa or self._cas.get_sofa()
        begin, end, text = annotation.begin, annotation.end, sofa.sofaString
        if text is not None and not 0 <= begin <= end <= len(text):
            raise InputError(
                f"cannot write XMI: a {annotation.type.name} spans {begin}-{end}, outside the text's 0-{len(text)}"
            )
        offsets = sofa._offset_converter
        if offsets.astral:
            begin, end = offsets.python_to_external(begin), offsets.python_to_external(end)
        return f' sofa="{sofa.xmiID}" begin="{begin:d}" end="{end:d}"'

    def _joined(self, values: list[Any], kind: str) -> str:
        if kind == "Byte":
            return bytes(value & 0xFF for value in values).hex().upper()
        return " ".join(map(self._reference if kind == REFERENCE else _FORMATS[kind], values))


def _elements(value: Any, shape: Shape) -> list[Any]:
    if shape is not Shape.LIST:
        return list(value if shape is Shape.ELEMENTS else value.elements or ())
    heads = []
    while is_non_empty_list_fs(value):
        heads.append(value.head)
        value = value.tail
    return heads
