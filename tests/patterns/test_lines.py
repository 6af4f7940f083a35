import gzip

import pytest

from hypolog.errors import InputError
from hypolog.text import lines as module
from hypolog.text.lines import Lines


def read(path):
    return [line for block in Lines(path).blocks() for line in block]


@pytest.mark.parametrize("chunk", [1, 2, 5, 1000])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("closed", [False, True])
def test_lines_do_not_depend_on_chunks_or_line_ends(tmp_path, monkeypatch, chunk, end, closed):
    monkeypatch.setattr(module, "_CHUNK_BYTES", chunk)
    lines = ["größe 😀", "", "a\x0c\u2028b", " last "]
    (path := tmp_path / "lines").write_bytes((end.join(lines) + end * closed).encode("utf-8-sig"))
    assert read(path) == lines


def test_stray_bytes_are_kept_and_placed(tmp_path):
    (path := tmp_path / "lines").write_bytes(b"ok\ncaf\xe9\n")
    lines = Lines(path)
    assert [line for block in lines.blocks() for line in block] == ["ok", "caf\udce9"]
    assert lines.first_stray[1:3] == (2, 4)


def test_gzip(tmp_path):
    (path := tmp_path / "lines.gz").write_bytes(packed := gzip.compress(b"a\nb\n"))
    assert read(path) == ["a", "b"]
    path.write_bytes(packed[:-6])
    with pytest.raises(InputError, match="cannot read this"):
        read(path)


def test_refusals(tmp_path, monkeypatch):
    (path := tmp_path / "lines").write_text("a\nb\n", encoding="utf-16")
    with pytest.raises(InputError, match="UTF-16"):
        read(path)
    monkeypatch.setattr(module, "MAX_LINE_CHARACTERS", 1 << 19)
    path.write_text("a\n" + "b" * (1 << 20))
    with pytest.raises(InputError, match=":2:1: the line is longer"):
        read(path)
    with pytest.raises(InputError, match="cannot read this"):
        read(tmp_path)
