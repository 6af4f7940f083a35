"""Learn logical definitions and string patterns from examples.

Each name is imported when it is first used, so importing the package is instant and starts nothing.
"""

from importlib import import_module
from typing import Any

_EXPORTS = {
    "errors": ["HypologError", "InputError", "OutOfResources"],
    "search.rules.learning": ["learn"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
