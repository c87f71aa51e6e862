"""Why cTAKES's XMI reader, which is strict, would refuse a CAS."""

from collections import Counter
from collections.abc import Iterator

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.cas.declarations import INFERRED
from casflow.pipeline.errors import CasflowError, InputError
from casflow.pipeline.exchange.ctakes.originals import ctakes_typesystem, is_foreign, structures, typed_copy
from casflow.typesystems import Condition, Drug, Sentence, ctakes


def ctakes_faults(cas: Cas) -> Iterator[str]:
    if cas.get_sofa().sofaString is None:
        yield "the initial view has no text"
    foreign = Counter(structure.type.name for structure in structures(cas) if is_foreign(structure))
    for name, count in sorted(foreign.items()):
        yield f"cTAKES has no type {name} (used {count} times); write the document with -f ctakes"
    yield from _undeclared(cas.typesystem, {s.type.name for s in structures(cas)} - foreign.keys())
    try:
        typed_copy(cas)
    except CasflowError as error:
        yield f"does not fit cTAKES's types: {str(error).partition(': ')[2].partition(';')[0]}"


def json_faults(_: Cas) -> Iterator[str]:
    yield "cTAKES reads no JSON CAS; write the document with -f ctakes"


def require_converted(cas: Cas, place: str) -> Cas:
    """Unconverted, cTAKES's output would count as a note without findings."""
    mentions = cas.typesystem.declarations.keys() & {ctakes.MEDICATION, ctakes.FINDING, ctakes.DISORDER}
    if any(map(cas.has, mentions)) and not (cas.has(Sentence) or cas.has(Drug) or cas.has(Condition)):
        raise InputError(
            f"{place}: its findings are in cTAKES's types; convert them with "
            "`casflow run INPUT -p ctakes-import -o OUT`, and give OUT here"
        )
    return cas


def _undeclared(typesystem: TypeSystem, used: set[str]) -> Iterator[str]:
    """casflow declares only some of cTAKES's types, so names can be checked only against a type system of its own."""
    declarations = typesystem.declarations
    declared = {name for name, found in declarations.items() if found.description != INFERRED}
    if not any(name.startswith(ctakes.CORE) for name in declared - ctakes_typesystem().declarations.keys()):
        return
    for name in sorted(used & declarations.keys()):
        if name not in declared:
            yield f"the type system has no type {name}"
        else:
            guessed = (feature.name for feature in declarations[name].features if feature.description == INFERRED)
            yield from (f"the type system has no feature {name}:{feature}" for feature in guessed)
