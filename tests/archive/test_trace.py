import pytest

from ur_pi.archive.trace import parse_trace, read_trace
from ur_pi.errors import UserError

PLAIN = "rules finkel\n1000 throw 3\n2140 close A2\n3000 undo\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_trace_as_people_type_it(tmp_path, encoding):
    path = tmp_path / "game.trace"
    path.write_bytes(
        "# café\r\n\r\nRules Finkel\r\n1000\tthrow 3 # go\r\n 2140  CLOSE a2\r\n3000 undo".encode(encoding)
    )
    assert read_trace(path) == parse_trace(PLAIN)


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("", 1, "rules finkel"),
        ("# note\n1000 throw 3", 2, "begins with `rules NAME`"),
        ("rules chess", 1, "finkel, stellar"),
        ("rules finkel\nrules blitz", 2, "file of its own"),
        ("rules finkel\n1.5 throw 3", 2, "whole milliseconds"),
        ("rules finkel\n-5 throw 3", 2, "whole milliseconds"),
        ("rules finkel\n² throw 3", 2, "whole milliseconds"),
        ("rules finkel\n9 throw 3\n\n8 undo", 4, "in order"),
        ("rules finkel\n1 close A5", 2, "no square 'A5'"),
        ("rules finkel\n1 throw 5", 2, "0 to 4"),
        ("rules finkel\n1 throw", 2, "`throw N`"),
        ("rules finkel\n1 jump A1", 2, "'jump a1' is not an event"),
        ("rules finkel\n1", 2, "not an event"),
    ],
)
def test_a_bad_trace_names_the_line_and_the_cure(text, line, cure):
    with pytest.raises(UserError, match=f"^my.trace, line {line}: .*{cure}"):
        parse_trace(text, "my.trace")
