"""What the miner knows of English and of everyday notation. Nothing here belongs to one program's log."""

import re
from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
MONTHS = frozenset(name[:length] for name in _MONTHS.split() for length in (3, None))
DAYS = frozenset(name[:length] for name in _DAYS.split() for length in (3, None))
CALENDAR = MONTHS | DAYS | _words("AM PM UTC GMT CET CEST BST EST EDT CST CDT MST MDT PST PDT IST JST")
LEVELS = _words("trace debug verbose fine info notice warn warning err error severe crit critical fatal")
UNITS = _words("""
    b kb mb gb tb kib mib gib tib byte bytes hz khz mhz ghz
    ns us ms s sec secs second seconds min mins minute minutes h hour hours day days
""")
LITERALS = _words("true false null nil none nan")
SWITCHES = _words("yes no on off")
PLACEHOLDERS = _words("unknown undefined unspecified unset unlimited")
"""Words that stand where a value is lacking."""

NAMING = _words("user username account owner host hostname named called")
"""Words that are nearly always followed by a name."""
THINGS = _words("""
    group server node machine peer domain name queue topic table database project tenant customer author
    sender recipient interface volume
""")
"""Nouns that often are."""
SORTS = _words("state status mode type kind level phase role priority policy")
"""Nouns whose value is one of a few words, which may well be verbs."""
SAYING = _words("msg message text event action op operation error err reason")
"""Keys whose value is the message itself."""
PREPOSITIONS = _words("for from by to on at of in into with as via")

_FUNCTION_WORDS = _words("""
    a an the this that these those no not non nor and or but if then than so is are was were be been has have
    had do does did can cannot can't could couldn't will won't would should must may it its all any some each
    more less too very already again still yet now only also up down out off over under after before while
    when because without about
""")
_EVENT_WORDS = _words("""
    start stop begin end open close read write send sent receive get got set put add remove delete create
    update insert enter exit leave left init load unload save lock unlock acquire release connect disconnect
    enable disable pause resume suspend restart reset startup shutdown login logout attach detach mount
    unmount accept reject allow deny fail failure success ok done complete finish found lost new old bad good
    valid invalid unknown illegal active inactive idle busy ready full empty high low online offline
    first last next request response input output timeout error warning begun run ran kill
    abort cancel retry show hide flush sync commit rollback register unregister bind unbind listen fetch push
    pull clear drop skip ignore allocate free destroy build parse encode decode encrypt decrypt compress
    verify validate check scan submit schedule execute launch terminate finalize initialize prepare install
    uninstall upgrade reload refresh renew expire revoke grant join sleep wake wait move copy rename append
    activate deactivate subscribe unsubscribe publish notify handle resolve recover restore truncate apply
    small large short long slow fast early late broken corrupt stale dirty clean alive dead absent present
""")
_PAST = _words("sent got took found lost left ran read wrote built spent")
_PROSE = _FUNCTION_WORDS | _EVENT_WORDS | PREPOSITIONS
_INFLECTED = re.compile(r"[a-z-]{3,}(?:ed|ing|tion|sion|ment|able|ible|ful|fully|ally|ness)")
_CAMEL_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def is_function_word(word: str) -> bool:
    return word.lower() in _FUNCTION_WORDS or word.lower() in PREPOSITIONS


def is_grammar(word: str) -> bool:
    """Whether it joins other words or says what happened, so that it would be a poor name for a value."""
    return is_function_word(word) or word.endswith(("ed", "ing")) or word.lower() in _PAST


@lru_cache(maxsize=1 << 16)
def is_prose(word: str) -> bool:
    """Whether it reads as part of a sentence or as the name of an event, rather than of a thing."""
    lower = word.lower()
    if lower in _PROSE or lower.removesuffix("s") in _EVENT_WORDS or _INFLECTED.fullmatch(lower):
        return True
    parts = _CAMEL_PARTS.findall(word)
    if len(parts) < 2:
        return False
    if word.islower():
        return "_" in word and parts[0] in _EVENT_WORDS  # a function, as in read_header
    return any(map(is_prose, parts))
