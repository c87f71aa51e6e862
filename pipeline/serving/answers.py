"""Turns the body of a request into a reply. This runs in a worker process."""

import io
import re
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from casflow.pipeline.cas import Cas
from casflow.pipeline.cas.xmi import read_xmi, write_xmi
from casflow.pipeline.collection.outcomes import failure_of
from casflow.pipeline.engine.pipeline import Pipeline
from casflow.pipeline.errors import InputError, suggest
from casflow.pipeline.exchange.inception import recommender
from casflow.pipeline.exchange.jsonl import FILE_NAME, JsonlWriter
from casflow.pipeline.files.text import decode
from casflow.pipeline.formats.jsonl import parse_json
from casflow.pipeline.formats.note_columns import layout_of
from casflow.pipeline.formats.note_rows import row_document
from casflow.pipeline.formats.reading import ReadOptions
from casflow.pipeline.tables import tables, tables_for
from casflow.pipeline.tables.csv_tables import CsvWriter

FORMATS = ("jsonl", "tables", "csv", "xmi")
OPTIONS = ("format", "table", "id")
JSON, XML = "application/json", "application/xml"
_PLACE = "the request"
_XMI = re.compile(r"\s*(<\?xml[^>]*>\s*)?<\w+:XMI\b")


class Question(NamedTuple):
    body: bytes
    media_type: str = ""
    charset: str | None = None
    options: Mapping[str, str] = {}


class Reply(NamedTuple):
    status: int
    body: bytes
    media_type: str = "text/plain"
    remark: str = ""
    """For the log."""


def refusal(status: int, message: str) -> Reply:
    return Reply(status, message.encode(errors="replace"), remark=message)


class Answerer:
    def __init__(self, pipeline: Pipeline, layer_map: tuple[str, ...] = ()) -> None:
        self._pipeline = pipeline
        self._recommender = recommender.Recommender(pipeline, layer_map)

    def answer(self, path: str, question: Question) -> Reply:
        try:
            return self._predict(question) if path == "/predict" else self._annotate(question)
        except Exception as error:
            failure = failure_of(error, "", "")
            return refusal(400, failure.message) if failure.message else refusal(500, failure.cause)

    def _predict(self, question: Question) -> Reply:
        try:
            request = msgspec.json.decode(question.body, type=recommender.Request)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            cause = error if isinstance(error, msgspec.ValidationError) else "not JSON in UTF-8"
            return refusal(400, f"not a prediction request of INCEpTION: {cause}")
        xmi, count = self._recommender.predict(request)
        found = "no suggestions, as this layer is not casflow's; see --map" if count is None else f"{count} suggestions"
        return Reply(200, msgspec.json.encode({"document": xmi}), JSON, f"{request.metadata.layer!a}: {found}")

    def _annotate(self, question: Question) -> Reply:
        options, known = question.options, tables_for(self._pipeline.typesystem)
        wanted, table = options.get("format", "jsonl"), options.get("table", "medications")
        # What the caller sent is not repeated: a note may have gone into the address by mistake.
        checks = [
            *(("option", name, OPTIONS) for name in options),
            ("format", wanted, FORMATS),
            ("table", table, known),
        ]
        for noun, name, choices in checks:
            if name not in choices:
                raise InputError(f"no such {noun}; {suggest(name, choices)}")
        note = self._note(question)
        note.document_id = options.get("id") or note.document_id or "note"
        cases = list(self._pipeline.process(note))
        views, remark = list(map(self._pipeline.result_view, cases)), f"{len(note.text):,} characters"
        if wanted == "tables":
            return Reply(200, msgspec.json.encode(tables(views).by_name), JSON, remark)
        if wanted == "csv":
            return Reply(200, self._csv(views, f"{table}.csv"), "text/csv", remark)
        if wanted == "xmi":
            if len(cases) > 1:
                raise InputError(f"a CAS multiplier made {len(cases)} documents of this one; ask for another format")
            return Reply(200, write_xmi(cases[0]), XML, remark)
        lines = b"".join(JsonlWriter().render(view, "")[FILE_NAME] for view in views)
        return Reply(200, lines, JSON if len(views) == 1 else "application/jsonl", remark)

    def _note(self, question: Question) -> Cas:
        """Many clients label every body as a form, so XMI is also known by its opening."""
        try:
            text = decode(question.body, _PLACE, question.charset)
        except LookupError:
            raise InputError(f"{_PLACE}: its charset is unknown; send UTF-8") from None
        if question.media_type.startswith("multipart/"):
            raise InputError(f"{_PLACE}: send the note as the body itself, as curl --data-binary @FILE does")
        if question.media_type.endswith("xml") or _XMI.match(text):
            return read_xmi(question.body, self._pipeline.typesystem, _PLACE)
        row = parse_json(text, _PLACE) if question.media_type.endswith("json") else {"text": text}
        if not isinstance(row, dict):
            raise InputError(f'{_PLACE}: JSON must be one object, such as {{"id": "7", "text": "..."}}')
        layout = layout_of(list(row), ReadOptions(), _PLACE)
        return row_document(layout, list(row.values()), "note", _PLACE).to_cas(self._pipeline.typesystem)

    def _csv(self, views: list[Cas], path: str) -> bytes:
        writer, target = CsvWriter(), io.BytesIO()
        writer.typesystem = self._pipeline.typesystem
        pieces = filter(None, (writer.render(view, "").get(path) for view in views))
        writer.assemble(path, pieces, target, list(views[0].columns))
        return target.getvalue()
