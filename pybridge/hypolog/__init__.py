"""Learn logical definitions and string patterns from examples.

Each name is imported when it is first used, so importing the package is instant and starts nothing.
"""

from importlib import import_module as _import
from typing import TYPE_CHECKING

from hypolog.result import display as _display

_EXPORTS = {
    "api.clauses": ["collapse", "collapse_pairs", "equivalent", "lgg", "reduce_clause"],
    "api.evaluation": ["evaluate", "explain", "export", "predict"],
    "api.hypotheses": ["check", "debug", "space"],
    "api.learning": ["learn"],
    "api.limit": ["limit_adversary", "limit_function", "limit_pattern", "limit_thesis"],
    "api.output": ["save_report", "to_frame", "to_json"],
    "api.patterns": ["compare_patterns", "generate", "learn_pattern", "match"],
    "api.tasks": ["make_task"],
    "api.templates": ["edit", "learn_edit", "mine", "parse_log"],
    "bundled": ["copy_examples"],
    "deadline": ["Deadline"],
    "errors": ["HypologError", "InputError", "OutOfResources", "OutOfTime"],
    "result.rules": ["Learned"],
    "search.incremental": ["Learner"],
    "search.limit.judges": ["PatternJudge"],
    "search.limit.recorder": ["run_learner"],
    "search.oracles": ["FunctionOracle"],
    "search.patterns.learners": ["pattern_learner"],
    "search.patterns.matcher": ["Matcher"],
    "search.sessions.session": ["Session"],
    "search.spaces.version_space": ["EmptySpace", "VersionSpace"],
    "task.model": ["Task"],
    "task.strings": ["Labelled"],
    "task.template_file": ["load_templates", "save_templates"],
    "text.pattern": ["Pattern"],
    "text.pattern_syntax": ["parse_pattern"],
    "text.source": ["Source", "read_source"],
    "text.terms": ["String", "Struct"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if TYPE_CHECKING:  # the same names, for type checkers and editors
    from hypolog.api.clauses import collapse as collapse
    from hypolog.api.clauses import collapse_pairs as collapse_pairs
    from hypolog.api.clauses import equivalent as equivalent
    from hypolog.api.clauses import lgg as lgg
    from hypolog.api.clauses import reduce_clause as reduce_clause
    from hypolog.api.evaluation import evaluate as evaluate
    from hypolog.api.evaluation import explain as explain
    from hypolog.api.evaluation import export as export
    from hypolog.api.evaluation import predict as predict
    from hypolog.api.hypotheses import check as check
    from hypolog.api.hypotheses import debug as debug
    from hypolog.api.hypotheses import space as space
    from hypolog.api.learning import learn as learn
    from hypolog.api.limit import limit_adversary as limit_adversary
    from hypolog.api.limit import limit_function as limit_function
    from hypolog.api.limit import limit_pattern as limit_pattern
    from hypolog.api.limit import limit_thesis as limit_thesis
    from hypolog.api.output import save_report as save_report
    from hypolog.api.output import to_frame as to_frame
    from hypolog.api.output import to_json as to_json
    from hypolog.api.patterns import compare_patterns as compare_patterns
    from hypolog.api.patterns import generate as generate
    from hypolog.api.patterns import learn_pattern as learn_pattern
    from hypolog.api.patterns import match as match
    from hypolog.api.tasks import make_task as make_task
    from hypolog.api.templates import edit as edit
    from hypolog.api.templates import learn_edit as learn_edit
    from hypolog.api.templates import mine as mine
    from hypolog.api.templates import parse_log as parse_log
    from hypolog.bundled import copy_examples as copy_examples
    from hypolog.deadline import Deadline as Deadline
    from hypolog.errors import HypologError as HypologError
    from hypolog.errors import InputError as InputError
    from hypolog.errors import OutOfResources as OutOfResources
    from hypolog.errors import OutOfTime as OutOfTime
    from hypolog.result.rules import Learned as Learned
    from hypolog.search.incremental import Learner as Learner
    from hypolog.search.limit.judges import PatternJudge as PatternJudge
    from hypolog.search.limit.recorder import run_learner as run_learner
    from hypolog.search.oracles import FunctionOracle as FunctionOracle
    from hypolog.search.patterns.learners import pattern_learner as pattern_learner
    from hypolog.search.patterns.matcher import Matcher as Matcher
    from hypolog.search.sessions.session import Session as Session
    from hypolog.search.spaces.version_space import EmptySpace as EmptySpace
    from hypolog.search.spaces.version_space import VersionSpace as VersionSpace
    from hypolog.task.model import Task as Task
    from hypolog.task.strings import Labelled as Labelled
    from hypolog.task.template_file import load_templates as load_templates
    from hypolog.task.template_file import save_templates as save_templates
    from hypolog.text.pattern import Pattern as Pattern
    from hypolog.text.pattern_syntax import parse_pattern as parse_pattern
    from hypolog.text.source import Source as Source
    from hypolog.text.source import read_source as read_source
    from hypolog.text.terms import String as String
    from hypolog.text.terms import Struct as Struct
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return __all__


def _render(result: object, form: _display.Form) -> str:
    from hypolog.presentation.display import render

    return render(result, form)


_display.render = _render
