import re
from collections.abc import Iterator
from typing import Annotated

from casflow.pipeline import Cas, CasMultiplier, ConfigurationError, Param
from casflow.typesystems import Column


class NoteSplitter(CasMultiplier):
    """Splits a file of many notes at separator lines. Each note becomes a document, named FILE-1, FILE-2 and so on.

    The notes keep the file's carried columns, but not its annotations. A file without a separator goes on whole.
    """

    separator: Annotated[
        str, Param("A regular expression for a whole separator line. A group named id names the note below it.")
    ] = "={5,}"

    def initialize(self) -> None:
        try:
            self._separator = re.compile(rf"(?<![^\r\n])[ \t\f]*(?:{self.separator})[ \t]*(?:\r\n?|\n|\Z)")
        except re.error as error:
            raise ConfigurationError(f'NoteSplitter: "separator" is no regular expression ({error.msg})') from None

    def split(self, cas: Cas) -> Iterator[Cas]:
        separators = list(self._separator.finditer(cas.text))
        if not separators:
            return
        begins = [0, *(line.end() for line in separators)]
        ends = [*(line.start() for line in separators), len(cas.text)]
        names = [None, *(line.groupdict().get("id") for line in separators)]
        notes = ((name, cas.text[begin:end]) for name, begin, end in zip(names, begins, ends, strict=True))
        for number, (name, text) in enumerate((note for note in notes if note[1].strip()), 1):
            note = Cas.from_text(text, (name or "").strip() or f"{cas.document_id or 'note'}-{number}", cas.typesystem)
            for column, value in cas.columns.items():
                note.create(Column, name=column, value=value)
            yield note
