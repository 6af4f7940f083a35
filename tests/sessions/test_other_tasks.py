"""Sessions on tasks that are not .hyp files."""

import pytest

from hypolog.errors import InputError
from hypolog.search.sessions.session import Session
from hypolog.text.source import Source

MODES = """:- modeh(1, t(+box)). :- modeb(1, colour(+box, #colour)). :- modeb(1, heavy(+box)).
:- determination(t/1, colour/2). :- determination(t/1, heavy/1).
colour(a, red). colour(b, red). colour(c, blue). heavy(a). heavy(c).
"""


def test_a_constant_mode_is_a_variable(tmp_path):
    for suffix, text in {"b": MODES, "f": "t(a). t(c).", "n": "t(b)."}.items():
        (tmp_path / f"boxes.{suffix}").write_text(text)
    with Session(tmp_path / "boxes.b", Source("oracle.pl", "t(X) :- heavy(X).")) as session:
        session.run()
        assert session.theory().program == "t(A) :- heavy(A).\n"
        assert "# stands for a variable" in session.remarks[-1]


def test_tables_are_refused(tmp_path):
    (tmp_path / "rows.csv").write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match="does not take tables"):
        Session(tmp_path / "rows.csv", Source("oracle.pl", ""))
