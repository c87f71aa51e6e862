"""The ways in which HL7 v2, database dumps and Excel write a line break without writing one."""

import re

from casflow.pipeline.files.text import whole_characters

_EXCEL = re.compile(r"_x000D_(?:\r?\n|_x000A_)|_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)

_HL7 = re.compile(r"\\(\.(?:br|ce|fi|nf|(?:sp|sk|in|ti) ?[+-]?\d{0,3})|[EFHNRST]|X(?:[0-9A-Fa-f]{2})+)\\")
_SURELY_HL7 = re.compile(r"\\(?:\.br|\.sp ?\d*|X0[AD](?:0A)?|[FST])\\|\{\\E\\rtf")
_HL7_MEANINGS = {"E": "\\", "F": "|", "R": "~", "S": "^", "T": "&", ".br": "\n", ".sp": "\n", ".ce": "\n", ".sk": " "}

_BACKSLASHED = re.compile(r"\\r\\n|\\u[0-9A-Fa-f]{4}|\\[nrt\\\"'/]")
_BACKSLASH_MEANINGS = {"r\\n": "\n", "n": "\n", "r": "\n", "t": "\t"}
_WINDOWS_PATH = re.compile(r"(?<!\w)(?:[A-Z]:|\\)\\(?!n[A-Z\d\W]|r\\n)[\w$.\\-]+")
_ESCAPED_BREAK = re.compile(r"\\n")
_NO_SLASHED_WORDS = re.compile(r"[^a-z]\\n|\\n[^a-z]")


def from_excel(text: str) -> str | None:
    if "_x00" not in text:
        return None
    converted = _EXCEL.sub(lambda code: chr(int(code[1] or "A", 16)).replace("\r", "\n"), text)
    return None if converted == text else converted


def from_hl7(text: str) -> str | None:
    if "\\" not in text or not _SURELY_HL7.search(text):
        return None
    return _HL7.sub(lambda escape: _hl7_meaning(escape[1]), text).replace("\r\n", "\n")


def _hl7_meaning(code: str) -> str:
    if code[0] == "X":
        return bytes.fromhex(code[1:]).decode("cp1252", errors="replace")
    return _HL7_MEANINGS.get(code[:3], "")


def from_backslashes(text: str) -> str | None:
    r"""Only where \n does the work of the line breaks: "head\neck" and C:\notes are left as they are."""
    if "\\n" not in text:
        return None
    prose = _WINDOWS_PATH.sub("", text)
    breaks = len(_ESCAPED_BREAK.findall(prose))
    if breaks <= text.strip().count("\n") or (breaks == 1 and not _NO_SLASHED_WORDS.search(prose)):
        return None
    return whole_characters(_BACKSLASHED.sub(lambda escape: _backslash_meaning(escape[0][1:]), text))


def _backslash_meaning(code: str) -> str:
    return chr(int(code[1:], 16)) if code[0] == "u" else _BACKSLASH_MEANINGS.get(code, code)
