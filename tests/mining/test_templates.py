"""What is learned from which lines."""

import dataclasses
import json
import pickle
import random
import string
from itertools import product

import pytest

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.mining.miner import Mining, Settings, mine, parse_log
from hypolog.task.log import Log
from hypolog.task.log_templates import LEFTOVER, Template
from hypolog.text.pattern_syntax import parse_pattern
from mining import reference

NAMES = ["alice", "bob", "carol", "dave", "erin"]


def found(lines, *given, **options):
    return sorted(str(finding.template) for finding in mine(lines, *given, **options).findings)


@pytest.mark.parametrize(
    "header",
    [
        "",
        "{month} {day} {clock} {host} {source}[{n}]: ",
        "2026-01-05T{clock},{n} {level} [{thread}] org.example.{source}: ",
        "[05/{month}/2026:{clock} +0000] [{level}] ",
        "20260105-{clock}|{source}|{n}|",
        "2026-01-05 {clock} {host} ",
        "{level} {source} - ",
        "{source}-1  | 2026-01-05 {clock} {level} ",
        "[{thread}] {level} {source} - ",
        "[2026-01-05T{clock}Z {level} {source}::{host}] ",
        "2026-01-05 {clock},{level},{host},{source},",
        "2026-01-05 {clock} {host} {source} ",
    ],
)
def test_headers_do_not_split_messages(header):
    lines, truth = reference.log(500, header=header)
    parsed = list(parse_log(lines))
    assert reference.partition(line.template.id for line in parsed) == reference.partition(truth)
    assert [line.text for line in parsed] == lines


@pytest.mark.parametrize(
    ("lines", "templates"),
    [
        (["user bob left", "user eve left", "user Mary Ann Lee left"], ["user {user} left"]),
        (["Deleting blk_17", "Deleting blk_-4"], ["Deleting blk_{blk}"]),
        (["set mode=fast (try 1)", "set mode=slow (try 2)"], ["set mode={mode} (try {try})"]),
        (["sent 12 KB to [10.0.0.1:80]", "sent 3 MB to [10.0.0.2:81]"], ["sent {n} {unit} to [{address}]"]),
        (["lease for 10.0.0.1 ends", "lease for unknown ends"], ["lease for {name} ends"]),
        (["open app=Maps, id=1", "open app=Photo Studio, id=2"], ["open app={app}, id={id}"]),
        (["took 5ms", "took 17ms"], ["took {ms}ms"]),
        (["drop nodes 1 2 3 now", "drop nodes 4 now"], ["drop nodes {nodes} now"]),
        (["Login via ssh2 from 10.0.0.1", "Login via ssh2 from 10.0.0.2"], ["Login via ssh2 from {address}"]),
        (
            ["job 1 started", "job 2 stopped", "job 3 paused"],
            ["job {job} paused", "job {job} started", "job {job} stopped"],
        ),
        (["denied uid=1", "denied uid=2 user=bob"], ["denied uid={uid}", "denied uid={uid} user=bob"]),
        (["GET /a?x=1&y=2 200", "GET /b 404"], ["GET {path} {n}"]),
        (["INV-2024-0017", "INV-2025-0101", "ORD5", "ORD77"], ["INV-{inv}-{n}", "ORD{ord}"]),
        (["IMG_0012.jpg", "IMG_0013.jpg", "scan-7.pdf"], ["IMG_{img}.jpg", "scan-{scan}.pdf"]),
        (["ann@example.org", "bo@example.net"], ["{name}@{address}"]),
        (["用户12登录", "用户7登录", "用户7退出"], ["用户{n}登录", "用户{n}退出"]),
        (["Host verified: titan", "Host verified: vega"], ["Host verified: {verified}"]),
        (["job 1 state: running", "job 2 state: failed"], ["job {job} state: {state}"]),
        (["can use cache: yes", "can use cache: no"], ["can use cache: {cache}"]),
        ([f"disk is now {word}" for word in ("READY", "FAILED", "IDLE")], ["disk is now {name}"]),
        (["no such font 'Times Roman'", "no such font 'Gothic Sans'"], ["no such font '{font} {name}'"]),
        (["built org.a.SessionReader", "built org.a.RequestPool"], ["built {name}"]),
        (["got https://a.org/x", "got http://b.org/y"], ["got {url}"]),
        (["peers id:1 id:2 id:3 left", "peers id:4 left"], ["peers id:{id} left"]),
        (
            ["read 1 failed: Broken pipe", "read 2 failed: File exists"],
            ["read {n} failed: Broken pipe", "read {n} failed: File exists"],
        ),
        (
            ['at=1 msg="disk one"', 'at=2 msg="tape two"'],
            ['at={at} msg="disk one"', 'at={at} msg="tape two"'],
        ),
        (["a {b} 1", "a {b} 2", "", " "], ["", " ", "a {{b}} {n}"]),
    ],
)
def test_variables_span_and_split_tokens(lines, templates):
    assert found(lines) == templates


def test_several_plain_words_vary_at_once():
    rows = zip(NAMES, ["atlas", "draco", "hydra", "lyra", "orion"], strict=True)
    assert found([f"mail for {a} was routed via {b}" for a, b in rows]) == [
        "mail for {name} was routed via {name2}"
    ]


def test_a_column_has_a_template_for_each_family():
    chance = random.Random(0)

    def word(letters=string.ascii_lowercase):
        return "".join(chance.choices(letters, k=8))

    makers = {
        "src/{name}.py": lambda: f"src/{word()}.py",
        "music/{path}.mp3": lambda: f"music/{'/'.join(word() for _ in range(chance.randint(2, 99)))}.mp3",
        "cus_{cus}": lambda: f"cus_{word(string.ascii_letters + string.digits)}7",
        "log4j-{version}.jar": lambda: f"log4j-2.{chance.randrange(30)}.1.jar",
        "https://a.org/item/{n}": lambda: f"https://a.org/item/{chance.randrange(999)}",
    }
    lines = [make() for make in makers.values() for _ in range(60)]
    assert {str(f.template): f.lines for f in mine(lines).findings} == dict.fromkeys(makers, 60)
    assert mine(lines[::-1]) == mine(lines)


def test_messages_of_one_word_are_no_column():
    words = ["".join(letters) for letters in product("ghk", "aeiou")]
    assert found(words * 3) == words


def test_no_learned_template_of_a_log_takes_every_line():
    templates = mine(["job 1 done", "job 2 done", "\0\0\0"]).templates
    assert mine(["disk full"], templates, frozen=True).leftover == 1


def test_a_given_template_keeps_its_lines_when_only_new_ones_are_wanted():
    lines = ["disk 1 state=ok", "disk 2 state=bad", "disk 3 state=odd"]
    mining = Mining(Log(lines), [Template(1, parse_pattern("{x}=ok"))], Settings(widening=False), Deadline())
    assert [line.template.id for block in mining.blocks() for line in block.lines()] == [1, 2, 2]


def test_lines_of_a_few_words_in_any_order_get_no_templates():
    chance = random.Random(0)
    lines = [" ".join(chance.choices(["red", "green", "blue"], k=30)) for _ in range(600)]
    assert mine(lines).leftover == len(lines)


def test_a_quoted_text_is_one_value_unless_it_is_the_message():
    agents = ["Foo/5.0 (Linux; like Bar) Baz/1", "curl/8", "Qux/2 (Plan Nine)", "Zed Bot (spider)"]
    assert found([f'GET /x status 200 "{agent}"' for agent in agents]) == [
        'GET {path} status {status} "{text}"'
    ]
    messages = ["started", "stopped", "user logged in"]
    lines = [json.dumps({"msg": text, "user": name}) for text, name in product(messages, NAMES)]
    assert found(lines) == [f'{{{{"msg": "{text}", "user": "{{user}}"}}}}' for text in messages]


def test_a_value_may_be_empty_without_shifting_the_others():
    lines = [
        "Jul  3 10:00:01 peer (a.org) left",
        "Jul 13 10:00:02 peer () left",
        "Jul  4 10:00:03 peer () left",
    ]
    assert [line.values for line in parse_log(lines)] == [
        ("Jul", " 3", "10:00:01", "a.org"),
        ("Jul", "13", "10:00:02", ""),
        ("Jul", " 4", "10:00:03", ""),
    ]


def test_a_value_recurs_only_on_strong_evidence():
    lines = [f"id={n} ref={n}" for n in range(1000, 1100)]
    assert found(lines) == ["id={id} ref={id}"]
    assert next(parse_log(lines)).values == ("1000", "1000")
    assert found([*lines[:50], "id=1050 ref=7", *lines[51:]]) == ["id={id} ref={ref}"]
    assert (
        found(["id=1 ref=1", "id=2 ref=2"])
        == found(["id=123456789 ref=123456789"] * 50)
        == ["id={id} ref={ref}"]
    )
    assert found([f"/home/{name}/backup/{name}.tar" for name in NAMES]) == ["/home/{name}/backup/{name}.tar"]


def test_kinds_hold_for_all_values():
    lines = [f"got {n} from 10.0.0.{n} into /srv/{n} as {n + 1}" for n in range(100, 200)]
    assert mine(lines).findings[0].kinds == ("integer", "address", "path", "integer")
    assert mine([*lines, "got 150 from 10.0.0.1 into /srv/1 as 1.5"]).findings[0].kinds[3] == "number"


def test_line_order_changes_nothing():
    lines, _ = reference.log(1500, header="{month} {day} {clock} {host} {source}: ")
    shuffled = random.Random(1).sample(lines, len(lines))
    assert mine(shuffled) == mine(lines)
    assert {line.text: line[1:] for line in parse_log(shuffled)} == {
        line.text: line[1:] for line in parse_log(lines)
    }


def test_every_training_line_matches_later():
    lines, _ = reference.log(300, header="{month} {day} {clock} {host} {source}: ")
    assert list(parse_log(lines, mine(lines).templates)) == list(parse_log(lines))


def test_a_template_without_words_does_not_hide_new_lines():
    templates = mine(["12 34", "5 6"]).templates
    assert [line.template.id for line in parse_log(["7 8", "disk full"], templates)] == [1, 0]


def test_a_numbered_name_does_not_take_other_names():
    lines = ["libm17.a", "libm4.a", "libmagic.a"]
    assert [str(line.template) for line in parse_log(lines)] == ["libm{libm}.a", "libm{libm}.a", "libmagic.a"]


def test_the_result_is_a_value_whatever_the_source(tmp_path):
    lines, _ = reference.log(100)
    (path := tmp_path / "a.log").write_text("\n".join(lines))
    mined = mine(lines)
    with path.open() as file:
        assert mined == mine(path) == mine(str(path)) == mine(iter(lines)) == mine(file)
    assert pickle.loads(pickle.dumps(mined)) == mined and hash(mined) == hash(mine(lines))
    with pytest.raises(dataclasses.FrozenInstanceError):
        mined.findings = ()
    with pytest.raises(InputError, match="must be a string"):
        mine(["a", None])


def test_new_lines_widen_a_template_unless_it_is_pinned():
    (old,) = mine(["user alice left after 3 s"]).templates
    new = ["user bob left after 4 s"]
    (widened,) = mine(new, [old]).templates
    assert (widened.id, str(widened)) == (old.id, "user {user} left after {s} s")
    assert found(new, [dataclasses.replace(old, pinned=True)]) == [str(old), "user bob left after {s} s"]


def test_a_counter_example_splits_by_the_word_and_only_once():
    lines = [f"door {n} state={state}" for n, state in product(range(20), ["open", "shut"])]
    mined = mine(lines, counter_examples=["door 3 state=shut"])
    assert {str(f.template): f.lines for f in mined.findings} == {
        "door {door} state={state}": 20,
        "door {door} state=shut": 20,
    }
    assert mine(lines, mined.templates, counter_examples=["door 3 state=shut"]).templates == mined.templates


def test_a_counter_example_splits_a_given_template():
    general = Template(1, parse_pattern("door {n} {what}"))
    lines = ["door 1 opened", "door 2 opened", "door 3 jammed", "door 4 jammed"]
    for options in ({}, {"frozen": True}, {"stream": True}):
        assert found(lines, [general], counter_examples=lines[2:3], **options) == [
            "door {n} jammed",
            str(general),
        ]


def test_a_counter_example_that_cannot_be_split_off_is_reported():
    pinned = Template(1, parse_pattern("door {what}"), pinned=True)
    assert mine(["door open", "door shut"], [pinned], counter_examples=["door shut"]).unsplit == (
        "door shut",
    )
    assert mine(["door=open", "door=shut"], counter_examples=["door=shut", "other"]).unsplit == ()


def test_learning_leaves_half_the_time_for_matching():
    class Halfway(Deadline):
        elapsed = 60

    mined = mine([f"tick {n}" for n in range(40_000)] + ["tock"], deadline=Halfway(100))
    assert (mined.finished, mined.lines, mined.leftover) == (False, 40_001, 1)


def test_entries_of_several_lines():
    lines = [
        "orphan",
        "10:00:01 job 1 failed",
        "ValueError: 3",
        "  at f",
        "",
        "10:00:02 job 2 failed",
        "10:00:03 idle",
    ]
    parsed = list(parse_log(lines, multiline=True))
    assert [line.line for line in parsed] == [1, 2, 6, 7]
    assert "\n".join(line.text for line in parsed) == "\n".join(lines)
    assert parsed[1].template == parsed[2].template
    assert mine(["job failed", "\tat f", "idle"], multiline=True).lines == 2


def test_progress_is_reported_in_both_passes():
    said = []
    list(Mining(Log(["tick 1", "tick 2"]), (), Settings(report=said.append), Deadline()).blocks())
    assert said[0] == "learning: 2 lines read" and said[-1].startswith("2 lines matched")


def test_streaming_learns_as_it_goes():
    lines, _ = reference.log(3000)
    mined = mine(iter(sorted(lines)), stream=True)
    assert (mined.lines, mined.leftover) == (3000, 0)
    assert len(mined.templates) <= 2 * len(reference.MESSAGES)


@pytest.mark.parametrize("unit", ["x", "a b ", "1 ", "k=1,", "(", "1:", "a."])
def test_a_line_of_a_megabyte(unit):
    lines = ["hello 1", unit * (2**20 // len(unit)), "hello 2"]
    assert [line.text for line in parse_log(lines)] == lines


def test_a_message_is_found_among_100_000_unrelated_lines():
    chance = random.Random(0)
    letters = string.ascii_lowercase + " " * 4
    lines = ["".join(chance.choices(letters, k=50)) for _ in range(100_000)]
    lines += [f"backup of volume {n} finished" for n in range(40)]
    mined = mine(lines, deadline=Deadline(100))
    assert mined.finished and mined.lines == len(lines)
    assert next((str(f.template), f.lines) for f in mined.findings if f.template != LEFTOVER) == (
        "backup of volume {volume} finished",
        40,
    )


def test_an_interrupt_leaves_the_best_answer_so_far():
    def lines():
        yield from (f"tick {n}" for n in range(3000))
        raise KeyboardInterrupt

    mined = mine(lines())
    assert mined.interrupted and not mined.finished
    assert list(map(str, mined.templates)) == ["tick {tick}"]
