"""Formats that other clinical tools read or write, one module or folder each."""

from casflow.pipeline.formats.reading import FileType

FILE_TYPES = (
    FileType(("*/",), f"{__name__}.inception.reading:read_unpacked_export"),
    FileType(("*.zip",), f"{__name__}.inception.reading:read_zipped_export", peeks=True),
    FileType(("*.xmi", "*.json"), f"{__name__}.inception.reading:read_exported_document", peeks=True),
    FileType(("*.jsonl", "*.ndjson", "*.json"), f"{__name__}.jsonl:read_labelled"),
    FileType(("*",), f"{__name__}.brat.reading:read_brat", peeks=True),
    FileType(("*",), f"{__name__}.i2b2:read_i2b2", peeks=True),
)
