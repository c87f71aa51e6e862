"""The XMI codec. cassis's own is slower, and silently misreads some valid files."""

from casflow.pipeline.cas.xmi.reader import read_xmi
from casflow.pipeline.cas.xmi.writer import illegal_characters, write_xmi

__all__ = ["illegal_characters", "read_xmi", "write_xmi"]
