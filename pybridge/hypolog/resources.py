"""Where the grammars, the Prolog library and the examples are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the three folders inside the package; a checkout has them at its top.
_ROOT = _PACKAGE if (_PACKAGE / "prolog").is_dir() else _PACKAGE.parents[1]

GRAMMARS = _ROOT / "grammar"
PROLOG = _ROOT / "prolog"
EXAMPLES = _ROOT / "examples"
