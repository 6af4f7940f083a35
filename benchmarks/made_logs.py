"""Invented logs whose true templates are known, with the traits that make mining hard.

Counts have a long tail. Values may be plain words, several words, lists or nothing.
"""

import random
import re
import time
import uuid
from collections.abc import Callable, Iterator
from typing import NamedTuple

USERS = """root admin guest oracle ana bo chen dmitri emma farid git hana ivo jenkins kofi lena mia noor
    olga pi quinn ravi sam test ubuntu vera www-data xavier yuki zoe user1
    ftp2 backup support testing"""
HOSTS = "atlas borealis cygnus draco eridanus fornax gemini hydra web01 web02 db3"
TITLES = (
    """Mail,Maps,Photo Studio,Weather,Daily News Reader,Notes,Chess Club,Music Box,Calendar,Pocket Atlas"""
)
NOUNS = """cache index journal segment lease replica snapshot socket channel buffer schema cursor manifest
    partition checkpoint token policy route certificate quota mirror ledger shard bundle sensor profile"""
VERBS = """opened closed created removed flushed rebuilt expired loaded verified rejected compacted renewed
    skipped restored promoted sealed"""

SHELL = """\
gate: Key accepted for {user} from {ip} port {n}
gate: Wrong passphrase for {user} from {ip} port {n}
gate: Wrong passphrase for unlisted account {user} from {ip} port {n}
gate: No such account {user} at {ip}
gate: Peer {ip} hung up during handshake
gate: Peer {ip} hung up after login
auth: denied; uid={small} terminal=pts origin={peer}
auth: denied; uid={small} terminal=pts origin={peer} account={user}
auth: shell opened for {user} by (uid={small})
auth: shell closed for {user}
gate: Lookup of {domain} [{ip}] gave another address
sudo: {user} ran {path} as {few}
gate: Too many attempts by {user}, closing
gate: Listening on {ip} port {small}
gate: Reloading keys
gate: Reloading settings"""
WEB = """\
{ip} "GET {url} HTTP/1.1" {status} {n}
{ip} "POST {url} HTTP/1.1" {status} {n}
upstream {peer} timed out after {n} ms
upstream {peer} answered in {n} ms
worker {n} exited with code {small}
worker {n} exited on signal {small}
cannot open "{path}" (no such file)
cannot open "{path}" (permission denied)
client {ip} sent a body of {size}, over the limit
session {hex} of {user} renewed for {small} min
{ip} "DELETE {url} HTTP/1.1" {status} {n}
certificate for {domain} expires in {small} days"""
MOBILE = """\
Launching {title} in {n} ms
onResume screen={word} visible={bool}
onPause screen={word} visible={bool}
acquire wake lock tag="{title}", flags={hex}, owner={package}
release wake lock tag="{title}", flags={hex}, owner={package}
setBrightness level={small} auto={bool}
getBrightness level={small} auto={bool}
Package {package} moved to background
Package {package} moved to foreground
Frame took {n} ms, bounds=Rect({small}, {small} - {n}, {n})
battery {small}% charging={bool}
Notification from {title} dismissed
network changed to [{word}]
touch down x={n} y={n}
touch up x={n} y={n}"""
BATCH = """\
Job {job} submitted by {user} to queue {word}
Job {job} started on {host}
Job {job} finished on {host} after {n} s
Job {job} killed on {host} after {n} s
Node {host} is not responding
Node {host} is back in service
Allocated nodes {list} to job {job}
Job {job} changed from PENDING to RUNNING
Job {job} changed from RUNNING to COMPLETED
Job {job} changed from RUNNING to FAILED
{host} reports load {real}
User {user} on {host} exceeded the share of project {word}
Backfill tested {n} jobs
Reservation {uuid} ends at {clock}"""
PROXY = """\
{peer}:{small} tunnel opened via {domain}:{n}
{peer}:{small} tunnel closed, {traffic} up, {traffic} down, lasted {span}
{peer}:{small} served from cache, {size}
{peer}:{small} blocked by rule {word}
{peer}:{small} failed: name not resolved
{peer}:{small} failed: connection refused by {domain}
rotating pool of {small} sockets{maybe}"""


class Line(NamedTuple):
    raw: str
    message: str
    template: str


class _Values:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        number, pick = chance.randrange, self._skewed
        self.makers: dict[str, Callable[[], object]] = {
            "n": lambda: number(10 ** number(1, 6)),
            "small": lambda: number(100),
            "real": lambda: f"{chance.random() * 9:.2f}",
            "hex": lambda: f"{chance.getrandbits(32):08x}",
            "uuid": lambda: uuid.UUID(int=chance.getrandbits(128)),
            "ip": lambda: f"10.{number(256)}.{number(256)}.{number(256)}",
            "user": lambda: pick(USERS.split()),
            "few": lambda: pick(USERS.split()[:3]),
            "host": lambda: pick(HOSTS.split()),
            "word": lambda: pick(NOUNS.split()[:9]),
            "title": lambda: pick(TITLES.split(",")),
            "bool": lambda: pick(["true", "false"]),
            "status": lambda: pick([200, 304, 404, 500]),
            "size": lambda: self.fill("{real} ") + pick(["KB", "MB", "B"]),
        }
        alternatives = {
            "domain": ["{host}.example.org", "cdn.{word}.example.com", "example.net"],
            "peer": ["{ip}", "{domain}"],
            "path": ["/srv/{word}/{n}.dat", "/home/{user}/{word}", "/usr/bin/{word}"],
            "url": ["/{word}/{n}", "/", "/{word}?q={user}&page={small}", "/{word}.css", "/find?{word}"],
            "package": ["org.example.{word}", "com.{host}.{word}.app"],
            "job": ["job_{n}"],
            "list": ["n{small}", "n{small},n{small}", "n{small},n{small},n{small},n{small}"],
            "clock": ["1{digit}:2{digit}:3{digit}"],
            "traffic": ["{small} bytes", "{n} bytes ({size})"],
            "span": ["0{digit}:1{digit}", "<1 s", "{clock}"],
            "maybe": ["", " ({n})"],
        }
        self.makers["digit"] = lambda: number(10)
        for name, forms in alternatives.items():
            self.makers[name] = lambda forms=forms: self.fill(pick(forms))

    def _skewed(self, items: list) -> object:
        return items[int(len(items) * self._chance.random() ** 2.5)]

    def fill(self, template: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda found: str(self.makers[found[1]]()), template)


def _long_tail(chance: random.Random, number: int) -> list[str]:
    frames = [
        "{N} {v} {x}",
        "{N} {x} {v} in {{n}} ms",
        "Could not find {n} for {m} {x}",
        "{N} of {m} {x} was {v} by {y}",
        "{n}Manager: {m} {v}, id={x} size={{n}}",
        "Waiting for {n} {m} to be {v}",
        "{N} {m} {v}: {x}",
        "{v} {{small}} {n} entries from {m} {x} ({y})",
    ]
    values = ["{n}", "{hex}", "{uuid}", "{ip}", "{path}", "{peer}", "{n}", "{size}"]
    templates: dict[str, str] = {}
    while len(templates) < number:
        (n, m), v, frame = (
            chance.sample(NOUNS.split(), 2),
            chance.choice(VERBS.split()),
            chance.choice(frames),
        )
        words = {"n": n, "N": n.title(), "m": m, "v": v}
        template = frame.format(**words, x=chance.choice(values), y=chance.choice(values))
        templates.setdefault(frame.format(**words, x="", y=""), template)
    return list(templates.values())


_HEADERS = {
    "shell": ("%b %e %H:%M:%S {host} {source}[{n}]: ", SHELL),
    "web": ("[%d/%b/%Y:%H:%M:%S +0000] [{level}] ", WEB),
    "mobile": ("%m-%d %H:%M:%S.{small} {n} {n} {letter} {Source}: ", MOBILE),
    "batch": ("%Y-%m-%dT%H:%M:%S,{small} {level} [{title}] org.example.{Source}: ", BATCH),
    "proxy": ("%Y/%m/%d %H:%M:%S | {word} | ", PROXY),
    "long tail": ("%Y-%m-%d %H:%M:%S {level} {word}.{Source} - ", ""),
}
SYSTEMS = tuple(_HEADERS)


def made_log(system: str, lines: int, seed: int = 0) -> Iterator[Line]:
    chance = random.Random(f"{system} {seed}")
    values = _Values(chance)
    values.makers |= {
        "level": lambda: chance.choice(["INFO", "INFO", "WARN", "DEBUG"]),
        "letter": lambda: chance.choice("DIV"),
        "source": lambda: chance.choice(["gated", "login"]),
        "Source": lambda: chance.choice(["Core", "Store", "Net"]),
    }
    header, text = _HEADERS[system]
    templates = text.splitlines() or _long_tail(chance, 250)
    weights = [rank**-1.2 for rank in range(1, len(templates) + 1)]
    for number, template in enumerate(chance.choices(templates, weights, k=lines)):
        moment = time.gmtime(1_780_000_000 + number * 1_500_000 // lines)
        message = values.fill(template)
        yield Line(values.fill(time.strftime(header, moment)) + message, message, template)
