"""Takes in a CAS that cassis made, or that has a smaller type system."""

from typing import Any

import cassis
from cassis.typesystem import FeatureStructure

from casflow.pipeline.cas.cas import INITIAL_VIEW, Cas
from casflow.pipeline.cas.typesystem import TypeSystem


def adopt(source: cassis.Cas, typesystem: TypeSystem) -> Cas:
    """The CAS itself if it is ours and has these types; else a copy that has them, with every id kept."""
    if isinstance(source, Cas) and source.typesystem is typesystem:
        return source
    merged = TypeSystem.from_cassis(source.typesystem).merged(typesystem.declarations.values())
    if isinstance(source, Cas) and source.typesystem is merged:
        return source

    target = Cas(merged)
    copies: dict[int, Any] = {}
    originals: list[Any] = []

    def copied(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(copied, value))
        if isinstance(value, FeatureStructure) and id(value) not in copies:
            copies[id(value)] = merged.constructor(value.type.name)(xmiID=value.xmiID)
            originals.append(value)
        return copies.get(id(value), value)

    for view in source.views:
        name = view.sofa.sofaID
        twin = target if name == INITIAL_VIEW else target.create_view(name)
        sofa = copies[id(view.sofa)] = twin.get_sofa()
        for feature in ("xmiID", "sofaString", "mimeType", "sofaURI", "sofaArray"):
            setattr(sofa, feature, copied(getattr(view.sofa, feature)))
        for fs in view.get_all_fs():
            twin._current_view.add_fs_to_indexes(copied(fs))
    target.document_id = getattr(source, "document_id", None)
    target.unindexed += copied(getattr(source, "unindexed", []))
    for original in originals:  # grows as references are met
        for feature in (feature.name for feature in original.type.all_features):
            setattr(copies[id(original)], feature, copied(getattr(original, feature, None)))
    target._xmi_id_generator._next_id = max(fs.xmiID or 0 for fs in copies.values()) + 1
    return target.get_view(source.get_sofa().sofaID)
