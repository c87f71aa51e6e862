"""Reads an OMOP vocabulary download: CONCEPT.csv, with its synonyms and its brands' ingredients if they are there."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from casflow.annotators.gazetteer.concepts import DRUG
from casflow.annotators.gazetteer.formats.headed import has_columns, records
from casflow.annotators.gazetteer.formats.rows import Row, Selection, find, release_file

_COLUMNS = ("concept_id", "concept_name", "domain_id", "vocabulary_id", "concept_class_id", "invalid_reason")
_INGREDIENT_CLASSES = ("Ingredient", "Precise Ingredient", "Multiple Ingredients")
_ENGLISH = "4180186"


def recognises(path: Path) -> bool:
    return find(path, "CONCEPT.csv") is not None if path.is_dir() else has_columns(path, _COLUMNS)


def read(path: Path, selection: Selection) -> Iterator[Row]:
    path = release_file(path, "CONCEPT", ".csv") or path
    is_drug = selection.category == DRUG
    names, ingredients = {}, {}
    for concept, name, domain, vocabulary, kind, invalid in records(path, _COLUMNS):
        chosen = not selection.sources or vocabulary in selection.sources
        if chosen and not invalid and domain.lower() == selection.category:
            if not is_drug or kind in (*_INGREDIENT_CLASSES, "Brand Name"):
                names[concept] = name
            if is_drug and kind in _INGREDIENT_CLASSES:
                ingredients[concept] = name
    brands = _brand_ingredients(path, ingredients) if is_drug else {}
    for concept, name in names.items():
        yield Row(f"OMOP:{concept}", name, name, ingredients.get(concept) or " / ".join(brands.get(concept, ())))
    if synonyms := find(path, "CONCEPT_SYNONYM.csv"):
        for concept, text, language in records(synonyms, ("concept_id", "concept_synonym_name", "language_concept_id")):
            if concept in names and language == _ENGLISH:
                yield Row(f"OMOP:{concept}", text)


def _brand_ingredients(path: Path, ingredients: dict[str, str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    if relations := find(path, "CONCEPT_RELATIONSHIP.csv"):
        columns = ("concept_id_1", "concept_id_2", "relationship_id", "invalid_reason")
        for brand, other, relation, invalid in records(relations, columns):
            if relation == "Brand name of" and other in ingredients and not invalid:
                found[brand].append(ingredients[other])
    return found
