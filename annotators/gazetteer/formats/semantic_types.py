"""The UMLS semantic types that make a concept a drug or a condition."""

from casflow.annotators.gazetteer.concepts import CONDITION, DRUG

SEMANTIC_TYPES = {
    # Pharmacologic substance, vitamin, antibiotic, clinical drug.
    DRUG: frozenset({"T121", "T127", "T195", "T200"}),
    # Abnormalities, finding, injury, pathologic function, disease, mental dysfunction, sign or symptom, neoplasm.
    CONDITION: frozenset({"T019", "T020", "T190", "T033", "T037", "T046", "T047", "T048", "T184", "T191"}),
}
