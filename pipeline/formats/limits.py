"""The most that an input may ask for. Each is far above what real collections hold."""

MEGABYTE = 2**20

NOTE_BYTES = 10 * MEGABYTE
"""One text file, or the text of one record."""
RECORD_BYTES = 64 * MEGABYTE
"""One row of a table or line of JSONL, with its labels and columns."""
FILE_BYTES = 256 * MEGABYTE
"""A file that is held in memory whole: a CAS, a JSON file, or an archive inside an archive."""

ARCHIVE_DEPTH = 3
UNPACKED_BYTES = 256 * MEGABYTE
UNPACKED_RATIO = 200
"""An archive, with those inside it, may unpack to UNPACKED_BYTES and this many times its own size."""
