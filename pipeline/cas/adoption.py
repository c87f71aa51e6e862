"""Takes in a CAS that cassis made, or that has a smaller type system."""

import cassis

from casflow.pipeline.cas.cas import Cas
from casflow.pipeline.cas.typesystem import TypeSystem
from casflow.pipeline.cas.xmi import read_xmi, write_xmi


def adopt(source: cassis.Cas, typesystem: TypeSystem) -> Cas:
    """The CAS itself if it is ours and has these types; else a copy that has them, with every id kept."""
    if isinstance(source, Cas) and source.typesystem is typesystem:
        return source
    own = TypeSystem.from_cassis(source.typesystem)
    merged = own.merged(typesystem.declarations.values())
    if isinstance(source, Cas) and own is merged:
        return source
    if own.inferred_features <= merged.inferred_features:
        return Cas.copy_of(source, merged)
    # Inferred features hold numbers and references as XMI spells them, so they are read again as now declared.
    cas = read_xmi(write_xmi(source if isinstance(source, Cas) else Cas.copy_of(source, own)), merged)
    for sofa in source.sofas:
        cas.get_view(sofa.sofaID).sofa_string = sofa.sofaString  # With the characters that XML forbids.
    cas.document_id = getattr(source, "document_id", None)
    return cas.get_view(source.get_sofa().sofaID)
