"""Names and values as SQLite reads them."""

import math


def quoted_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: str | int | float | None) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, str):  # a NUL would end the statement
        parts = ["'" + part.replace("'", "''") + "'" for part in value.split("\0")]
        return parts[0] if len(parts) == 1 else f"({' || char(0) || '.join(parts)})"
    return repr(value).replace("inf", "9e999") if isinstance(value, int) or not math.isnan(value) else "NULL"
