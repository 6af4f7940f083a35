"""Lets a result show itself, although it knows nothing of presentation.

The package's `__init__` stands above both stages, and sets `render`.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

#: One line, what the command prints, or a fragment for a notebook.
Form = Literal["summary", "text", "html"]

_Class = TypeVar("_Class", bound=type)

render: Callable[[Any, Form], str] = lambda result, _form: object.__repr__(result)  # noqa: E731


def displayed(kind: _Class) -> _Class:
    """A decorator, as a NamedTuple takes no base class. A `__str__` of the class's own stays."""
    methods: dict[str, Callable[..., object]] = {
        "__repr__": lambda self: f"{kind.__name__}({render(self, 'summary')})",
        "__str__": vars(kind).get("__str__", lambda self: render(self, "text")),
        "_repr_html_": lambda self: render(self, "html"),
        "_repr_pretty_": _print_in_ipython,
    }
    for name, method in methods.items():
        setattr(kind, name, method)
    return kind


def _print_in_ipython(result: object, printer: Any, _is_cycle: bool) -> None:
    """In full if it stands alone, and in a line if it is inside a list or the like."""
    printer.text(render(result, "text") if len(printer.stack) <= 1 else repr(result))
