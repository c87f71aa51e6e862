"""Copies any cassis CAS into one of ours, which can have a larger type system."""

from typing import Any

import cassis
from cassis.typesystem import FeatureStructure


def copy_structures(source: cassis.Cas, target: Any) -> None:
    """Fill an empty CAS with the views and structures of another. Every id is kept."""
    copies: dict[int, Any] = {}
    originals: list[Any] = []

    def copied(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(copied, value))
        if isinstance(value, FeatureStructure) and id(value) not in copies:
            copies[id(value)] = target.typesystem.constructor(value.type.name)(xmiID=value.xmiID)
            originals.append(value)
        return copies.get(id(value), value)

    for view in source.views:
        name = view.sofa.sofaID
        twin = target if name == target.get_sofa().sofaID else target.create_view(name)
        sofa = copies[id(view.sofa)] = twin.get_sofa()
        for feature in ("xmiID", "sofaString", "mimeType", "sofaURI", "sofaArray"):
            setattr(sofa, feature, copied(getattr(view.sofa, feature)))
        for fs in view.get_all_fs():
            twin._current_view.add_fs_to_indexes(copied(fs))
    target.unindexed += copied(getattr(source, "unindexed", []))
    for original in originals:  # grows as references are met
        for feature in (feature.name for feature in original.type.all_features):
            setattr(copies[id(original)], feature, copied(getattr(original, feature, None)))
    target._xmi_id_generator._next_id = max(fs.xmiID or 0 for fs in copies.values()) + 1
