"""Learn logical definitions and string patterns from examples.

Each name is imported when it is first used, so importing the package is instant and starts nothing.
"""

from importlib import import_module
from typing import Any

_EXPORTS = {
    "errors": ["HypologError", "InputError", "OutOfResources"],
    "search.check.report": ["check"],
    "search.collapse.clauses": ["collapse", "equivalent", "lgg", "reduce_clause"],
    "search.collapse.pairs": ["collapse_pairs"],
    "search.debugging": ["debug"],
    "search.incremental": ["Learner"],
    "search.limit.judges": ["PatternJudge"],
    "search.limit.recorder": ["run_learner"],
    "search.oracles": ["FunctionOracle"],
    "search.patterns.learners": ["pattern_learner"],
    "search.patterns.learning": ["learn_pattern"],
    "search.patterns.matcher": ["Matcher"],
    "search.rules.learning": ["learn"],
    "search.sessions.session": ["Session"],
    "search.spaces.version_space": ["EmptySpace", "VersionSpace"],
    "task.strings": ["Labelled"],
    "text.pattern": ["Pattern"],
    "text.pattern_syntax": ["parse_pattern"],
    "text.source": ["Source", "read_source"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
