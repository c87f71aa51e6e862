from zlib import crc32

from casflow.annotators.maxent.columns import WORD_CLUSTERS
from casflow.annotators.maxent.model import FORMAT_VERSION
from casflow.annotators.medications.sig_words import SIG_PATTERNS, WORD_CLASSES


def test_the_tables_that_models_read_change_only_with_the_format_version():
    """A user's models would load after such a change, and be wrong. Raise the version, and rebuild ours."""
    tables = b"".join(path.read_bytes() for path in (WORD_CLUSTERS, WORD_CLASSES, SIG_PATTERNS))
    assert (FORMAT_VERSION, crc32(b" ".join(tables.split()))) == (1, 1524785329)
