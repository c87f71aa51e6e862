import msgspec
import pytest

from casflow.pipeline import CasflowError
from casflow.pipeline.files.delimited import read_rules
from casflow.pipeline.files.text import decode, read_lines


class Rule(msgspec.Struct):
    rule_id: str
    phrase: str
    weight: float = 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["50 µg", "5°", "½ tab “daily”\r\n", "plain", ""])
def test_text_is_the_same_in_each_encoding(text, encoding):
    assert decode(text.encode(encoding), "note") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_lines_keep_their_ends_in_each_encoding(tmp_path, encoding):
    (tmp_path / "terms").write_bytes("Ménière\r\né\n…\rb".encode(encoding))
    assert list(read_lines(tmp_path / "terms")) == ["Ménière\r\n", "é\n", "…\r", "b"]


def test_a_line_that_is_no_text_is_refused(tmp_path):
    (tmp_path / "terms").write_bytes(b"a\n\x81\n")
    with pytest.raises(CasflowError, match="save it as UTF-8"):
        list(read_lines(tmp_path / "terms"))


@pytest.mark.parametrize(
    "table",
    [
        "rule_id\tphrase\tweight\n007\tdue to\t\n8\ta,b\t0.5\n",
        'My rules;;\r\n\r\nPhrase;Rule ID;Weight;Remark\r\n due to ;007;;x\r\n;;;\r\n# why\r\n"a,b";8;0.5;\r\n',
        'rule_id,phrase,weight\r007,due to\r8,"a,b",0.5',
    ],
)
def test_a_rule_table_is_the_same_however_it_was_saved(tmp_path, table):
    (tmp_path / "rules.csv").write_bytes(table.encode("utf-16"))
    assert read_rules(tmp_path / "rules.csv", Rule) == [Rule("007", "due to"), Rule("8", "a,b", 0.5)]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("a,b\n1,2", "no header row; it needs the columns rule_id, phrase"),
        ("rule_id,phrase,weight\n\n1,x,heavy", "rules.csv:3: Expected `float`.*weight"),
        ("rule_id,phrase\n1,", "rules.csv:2: the phrase is empty"),
        ("rule_id,phrase\n1,nausea, vomiting", "rules.csv:2: more cells than headings"),
        ('rule_id,phrase\n1,"x\n2,y', "rules.csv:2: .*a quoted cell must close"),
    ],
)
def test_a_bad_rule_is_named_by_line(tmp_path, table, message):
    (tmp_path / "rules.csv").write_text(table)
    with pytest.raises(CasflowError, match=message):
        read_rules(tmp_path / "rules.csv", Rule)
