"""Stands in for INCEpTION: what it keeps of an imported note, what people do there, and what it writes."""

import io
import json
import zipfile
from dataclasses import replace

from casflow.pipeline import Cas
from casflow.pipeline.cas import TypeSystem, clinical_typesystem
from casflow.pipeline.cas.declarations import FeatureDeclaration, TypeDeclaration
from casflow.pipeline.cas.xmi import write_xmi
from casflow.pipeline.exchange.inception.layers import chosen_layers, layer_definitions
from casflow.pipeline.exchange.inception.project import FEATURE_DEFINITION, LAYER_DEFINITION, select_any
from casflow.typesystems import DocumentMetaData, Sentence, Token

ANNOTATION, STRING = "uima.tcas.Annotation", "uima.cas.String"
ENDS = ("Governor", "Dependent")
PATIENT = "Zyxwv"
NOTE = f"Mrs {PATIENT} 😀 developed a rash due to amoxicillin. She takes aspirin 81 mg daily. No fever."
BUILT_IN = [
    *(declared for name, declared in clinical_typesystem().declarations.items() if not name.startswith("casflow.")),
    TypeDeclaration(LAYER_DEFINITION, "uima.cas.TOP", (FeatureDeclaration("name", STRING),)),
    TypeDeclaration(
        FEATURE_DEFINITION,
        "uima.cas.TOP",
        (FeatureDeclaration("name", STRING), FeatureDeclaration("layer", LAYER_DEFINITION)),
    ),
]


def our_layers(*names):
    return layer_definitions(chosen_layers(names))


def their_layer(name, kind="span", **tags):
    features = [
        {"name": feature, "type": STRING, "tag_set": {"tags": [{"tag_name": tag} for tag in values]}}
        for feature, values in tags.items()
    ]
    return {"name": f"webanno.custom.{name}", "uiName": f"Our {name}", "type": kind, "features": features}


def project_types(layers, *, for_suggestions=False, built_in=BUILT_IN):
    """The types that INCEpTION generates from layers."""
    declarations = []
    for layer in layers:
        ranges = dict.fromkeys(ENDS, ANNOTATION) if layer["type"] == "relation" else {}
        ranges |= {feature["name"]: feature["type"] for feature in layer["features"]}
        if for_suggestions:
            ranges["inception_internal_predicted"] = "uima.cas.Boolean"
            for name in (feature["name"] for feature in layer["features"]):
                ranges |= {f"{name}_score": "uima.cas.Double", f"{name}_score_explanation": STRING}
        features = tuple(FeatureDeclaration(*item) for item in ranges.items())
        declarations.append(TypeDeclaration(layer["name"], ANNOTATION, features))
    return TypeSystem([replace(declared, place="") for declared in [*built_in, *declarations]])


def imported(note, layers, user="ann", **options):
    """A user's copy of a note or a text. Types and features that the project lacks vanish."""
    note = Cas.from_text(note) if isinstance(note, str) else note
    cas = Cas(project_types(layers, **options), sofa_string=note.text)
    cas.create(DocumentMetaData, begin=0, end=len(note.text), documentId=user, documentTitle="the title")
    for kind in (Token, Sentence):
        for unit in note.select(kind):
            cas.create(kind, begin=unit.begin, end=unit.end)
    copies = {}
    for layer in sorted(layers, key=lambda layer: layer["type"] == "relation"):
        definition = cas.create(LAYER_DEFINITION, name=layer["name"])
        names = [feature["name"] for feature in layer["features"]]
        for name in names:
            cas.create(FEATURE_DEFINITION, name=name, layer=definition)
        for found in select_any(note, layer["name"]):
            values = {name: getattr(found, name) for name in ("begin", "end", *names)}
            values |= {end: copies[id(getattr(found, end))] for end in ENDS if layer["type"] == "relation"}
            copies[id(found)] = cas.create(layer["name"], **values)
    return cas


def mark(cas, kind, words, /, **features):
    begin = cas.text.index(words)
    return cas.create(kind, begin=begin, end=begin + len(words), **features)


def draw(cas, kind, start, finish, **features):
    return cas.create(kind, begin=finish.begin, end=finish.end, Governor=start, Dependent=finish, **features)


def delete(cas, kind, words):
    """With the arrows that touch it, as in the editor."""
    doomed = next(found for found in cas.select(kind) if found.get_covered_text() == words)
    for annotation in cas.select(ANNOTATION):
        if annotation is doomed or any(getattr(annotation, end, None) is doomed for end in ENDS):
            cas.remove(annotation)


def words_of(cas, kind):
    return [found.get_covered_text() for found in cas.select(kind)]


def arrows_of(cas, kind):
    return [(arrow.Governor.get_covered_text(), arrow.Dependent.get_covered_text()) for arrow in cas.select(kind)]


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def export_files(layers, notes, states=None, style="xmi"):
    """`notes` is {name: {user: copy}}. `states` is {(name, user): state} for what is not finished."""
    states = states or {}
    files, sources, progress = {}, [], []
    for name, copies in notes.items():
        state = states.get((name, "CURATION_USER"), "CURATION_FINISHED" if "CURATION_USER" in copies else "NEW")
        sources.append({"name": name, "format": "text", "state": state})
        files[f"source/{name}"] = next(iter(copies.values())).text
        for number, (user, cas) in enumerate(copies.items()):
            folder = "curation" if user == "CURATION_USER" else "annotation"
            files[f"{folder}_ser/{name}/{user}.ser"] = b"\xac\xed\x00\x05"
            if user.islower():
                progress.append({"name": name, "user": user, "state": states.get((name, user), "FINISHED")})
            if style == "json":
                files[f"{folder}/{name}/{user}.json"] = cas.to_json()
            elif style == "tsv":
                files[f"{folder}/{name}/{user}.tsv"] = "#FORMAT=WebAnno TSV 3.3\n"
            elif style != "ser":
                inner = zipped({"TypeSystem.xml": cas.typesystem.to_bytes(), f"{user}.xmi": write_xmi(cas)})
                files[f"{folder}/{name}/{f'webanno{number}17export' if style == 'old' else user}.zip"] = inner
    project = {"layers": layers, "source_documents": sources, "annotation_documents": progress}
    return files | {f"exportedproject{'4711' if style == 'old' else ''}.json": json.dumps(project)}


def write_export(path, *arguments, **options):
    path.write_bytes(zipped(export_files(*arguments, **options)))
    return path
