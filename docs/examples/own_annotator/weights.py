import re
from typing import Annotated

from casflow.pipeline import Annotator, Cas, Param


class WeightFinder(Annotator):
    """Finds body weights, such as "72.5 kg"."""

    writes = ("example.Weight",)

    heaviest: Annotated[float, Param("Larger numbers are not taken for a weight.", minimum=1)] = 400

    def initialize(self) -> None:
        self._pattern = re.compile(r"\b(\d{1,3}(?:\.\d+)?) ?kg\b")

    def process(self, cas: Cas) -> None:
        for match in self._pattern.finditer(cas.text):
            if float(match[1]) <= self.heaviest:
                cas.create("example.Weight", begin=match.start(), end=match.end(), kilograms=float(match[1]))
