"""A clause, laid out."""

_LINE_WIDTH = 100


def clause_text(head: str, body: list[str]) -> str:
    if not body:
        return f"{head}."
    line = f"{head} :- {', '.join(body)}."
    return line if len(line) <= _LINE_WIDTH else f"{head} :-\n    " + ",\n    ".join(body) + "."
