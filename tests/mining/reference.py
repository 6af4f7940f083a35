"""Plain definitions for the fast paths of mining, and logs to try them on."""

import random
import re
from collections import defaultdict
from itertools import chain, combinations

from hypolog.search.mining.catalogue import specificity
from hypolog.task.log_templates import LEFTOVER

BODY = r"[A-Za-z0-9/\\@\0_+~$%#-]"
QUERY = rf"(?<={BODY})\?(?={BODY})(?:{BODY}|[?=&.:])*"
CHUNK = re.compile(rf"(?:{BODY}|(?<!\.)\.(?={BODY})|{QUERY})+")
NAMES = ["alice", "bob", "carol", "dave", "erin", "frank", "Mary Ann", "guest7"]
MESSAGES = [
    "user {name} logged in from 10.0.{n}.{n}",
    "user {name} logged out",
    "Deleting blk_{n} of size {n}",
    "copied id={same} to /srv/{n} as ref={same}",
    "peer 10.1.{n}.1 ({maybe}) answered in {n} ms",
    "queue drained",
    "queue drained by worker {n}",
]


def cut(line):
    """The skeleton and the values."""
    values = []

    def masked(chunk):
        if not re.search(r"[0-9/\\@\0?]", chunk[0]):
            return chunk[0]
        values.append(chunk[0])
        return "\0"

    return CHUNK.sub(masked, line), values


def matches(template, line):
    optional = sorted(template.optional)
    erased = chain.from_iterable(combinations(optional, size) for size in range(len(optional) + 1))
    patterns = (template.pattern.substitute(dict.fromkeys(names, "")) for names in erased)
    return any(re.fullmatch(pattern.regex(), line) for pattern in patterns)


def winner(templates, line):
    return min((t for t in templates if matches(t, line)), key=specificity, default=LEFTOVER)


def junk(chance, longest=30):
    pieces = [
        *"ab c  fZ019./?=&:_-@,()[]{}\"'\t\0é\udce9\\",
        "..",
        "blk_",
        "user ",
        "id=",
        "Jul ",
        " KB",
        "12:00:01",
    ]
    return "".join(chance.choices(pieces, k=chance.randrange(longest)))


def log(lines, seed=0, header=""):
    """Lines, and the number of each one's true template."""
    chance = random.Random(seed)
    makers = {
        "name": lambda: chance.choice(NAMES),
        "n": lambda: str(chance.randrange(10 ** chance.randrange(1, 4))),
        "maybe": lambda: chance.choice(["", "a.example.org", "b7.example.org"]),
        "day": lambda: f"{chance.randrange(1, 29):2}",
        "month": lambda: chance.choice(["Jun", "Jul"]),
        "clock": lambda: f"1{chance.randrange(10)}:{chance.randrange(10, 60)}:07",
        "level": lambda: chance.choice(["INFO", "WARN"]),
        "host": lambda: chance.choice(["atlas", "hydra", "web01"]),
        "source": lambda: chance.choice(["gate", "store"]),
        "thread": lambda: chance.choice(["main", "pool worker 3", "io [east]"]),
    }
    truth = chance.choices(range(len(MESSAGES)), k=lines)
    texts = ((header + MESSAGES[at]).replace("{same}", str(chance.randrange(10**6))) for at in truth)
    return [re.sub(r"\{(\w+)\}", lambda found: makers[found[1]](), text) for text in texts], truth


def partition(labels):
    members = defaultdict(list)
    for position, label in enumerate(labels):
        members[label].append(position)
    return sorted(members.values())
