from casflow.typesystems import Drug, FieldLink


def entries(cas):
    """Each entry as "name: field, field", in text order, with case and spacing levelled."""
    found = []
    for drug in cas.select(Drug):
        fields = {}
        for link in cas.select(FieldLink):
            if link.Governor is drug:
                fields.setdefault(link.entry, []).append(link.get_covered_text())
        steps = [f": {', '.join(fields[entry])}" for entry in sorted(fields)] or [""]
        found += [" ".join(f"{drug.get_covered_text()}{step}".lower().split()) for step in steps]
    return found
