"""Components for these tests. A word in a note tells Trouble what to do with it."""

import ctypes
import os
import re
import signal
import sys
import time
from pathlib import Path
from typing import Annotated

from casflow.pipeline import Annotator, Cas, CollectionReader, InputError, Param
from casflow.typesystems import Drug


class Trouble(Annotator):
    writes = (Drug,)

    log: Annotated[Path | None, Param("Gets a line for each step of the life cycle.", must_exist=False)] = None
    drugs: Annotated[Path | None, Param("A file with the word to mark.")] = None
    pause: Annotated[float, Param("Seconds for each note.")] = 0

    def initialize(self):
        self.word = self.drugs.read_text() if self.drugs else "aspirin"
        self.seen = 0
        self.note("initialize")
        if self.word == "endless":
            time.sleep(600)
        if self.word == "unloadable":
            raise KeyError("no such model")

    def process(self, cas):
        self.seen += 1
        time.sleep(self.pause)
        text = cas.text
        if "RAISE" in text:
            raise ValueError(text)
        if "QUOTE" in text:
            raise InputError(text)
        if "EXIT" in text:
            sys.exit(text)
        if "HANG" in text:
            re.match(r"(a+)+b", "a" * 100)
        if "SEGFAULT" in text:
            ctypes.string_at(0)
        if "KILL" in text:
            os.kill(os.getpid(), signal.SIGKILL)
        if "ONCE" in text and self.log and "died" not in self.log.read_text():
            self.note("died")
            os._exit(1)
        while "WAIT" in text and self.log and "go on" not in self.log.read_text():
            self.note("waiting")
            time.sleep(0.05)
        for match in re.finditer(self.word, text):
            cas.create(Drug, begin=match.start(), end=match.end(), status="given")

    def collection_process_complete(self):
        self.note(f"complete {self.seen}")
        if self.word == "lingering":
            time.sleep(600)

    def destroy(self):
        self.note("destroy")

    def note(self, event):
        if self.log:
            with self.log.open("a") as stream:
                stream.write(f"{os.getpid()} {event}\n")


class Counting(CollectionReader):
    notes: Annotated[int, Param("How many.")] = 3
    fail_at: Annotated[int, Param("Which one raises.")] = -1
    named: Annotated[bool, Param("Whether to yield CASes with ids, or bare texts.")] = True

    def read(self, typesystem):
        for number in range(self.notes):
            text = f"Page\f{number} 😀 aspirin for Mrs Zyxwv"
            if number == self.fail_at:
                raise ValueError(text)
            yield Cas.from_text(text, f"c{number}", typesystem) if self.named else text
