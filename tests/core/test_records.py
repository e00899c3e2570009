"""Records: whole, old, damaged and hand-edited."""

import json
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import parlour
from parlour import InvalidInput
from parlour.core.records import decode_record

KEPT = Path(__file__).parents[1] / "fixtures" / "records"
# People keep their records, so neither these files nor their outcomes may ever be edited.
OUTCOMES = {
    "forsooth": {"winners": [0], "scores": [1, 0], "reason": "deduced"},
    "faspeel": {"winners": [1], "scores": [2, 4], "reason": "target"},
    "munchausen": {"winners": [1], "scores": [0, 12, 7, 0], "reason": "voted"},
}
RECORDS = {name: json.loads((KEPT / f"{name}.json").read_bytes()) for name in OUTCOMES}
FIRST_TOSS = [line["seat"] for line in RECORDS["faspeel"]["moves"]].index(None)


@pytest.fixture
def record():
    return deepcopy(RECORDS["faspeel"])


def complaint(record):
    with pytest.raises(InvalidInput) as caught:
        parlour.load(record)
    return str(caught.value)


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_record_of_format_1_loads_to_the_same_outcome_for_ever(name):
    match = parlour.load(RECORDS[name])
    assert parlour.to_json(match.outcome) == OUTCOMES[name]
    assert match.record()["moves"] == RECORDS[name]["moves"]


def test_missing_options_are_filled_in_and_then_spelled_out(record):
    whole = record["options"] | {"claims": False}
    assert parlour.load(record | {"options": {"target": 4}}).record()["options"] == whole
    del record["options"]
    assert parlour.load(record).record()["options"] == whole | {"target": 10}


def test_a_record_that_stops_before_a_toss_has_it_drawn_from_the_seed(record):
    del record["moves"][FIRST_TOSS:]
    match = parlour.load(record, seed=3)
    *played, toss = match.record()["moves"]
    assert (played, toss["seat"], toss["move"]["type"]) == (record["moves"], None, "toss")
    assert match.view(None).phase == "rearrange"
    assert all(parlour.load(record, seed=3).record() == match.record() for _ in range(10))


def test_a_newer_format_is_named_whatever_else_it_holds():
    assert "format 2, from a newer Parlour" in complaint({"format": 2, "plies": "\0"})


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"format": 0}, "no record format 0"),
        ({"format": True}, "in `format`, it must be a whole number"),
        ({"format": "1"}, "in `format`, it must be a whole number, not text"),
        ({"format": -(10**5000)}, "no record format a huge number"),
        ({"game": "Faspeel"}, "no game called 'Faspeel'"),
        ({"players": ["Ada"]}, "is for 2 players, not 1"),
        ({"options": {"target": 0}}, "in `target`, it must be at least 1"),
        ({"moves": {}}, "in `moves`, it must be a list"),
        ({"moves": None}, "in `moves`, it must be a list"),
        ({"winner": "Ada"}, "no such thing as `winner`"),
    ],
)
def test_a_damaged_heading_is_told_its_fault(record, edit, words):
    assert words in complaint(record | edit)


@pytest.mark.parametrize("field", ["format", "game", "players", "moves"])
def test_a_missing_field_is_named(record, field):
    del record[field]
    assert f"`{field}` is missing" in complaint(record)


@pytest.mark.parametrize(
    ("line", "about", "words"),
    [
        ({"seat": 1, "move": {"type": "flip"}}, " ('flip', by Bo)", "It is not your turn"),
        ({"seat": 0, "move": {"type": "bump"}}, " ('bump', by Ada)", "side by side"),
        ({"seat": 0, "move": {"type": "move", "to": "n"}}, " ('move', by Ada)", "in `to`"),
        ({"seat": 2, "move": {"type": "flip"}}, " ('flip')", "There is no seat 2"),
        ({"seat": -1, "move": {"type": "flip"}}, " ('flip')", "There is no seat -1"),
        ({"seat": 10**5000, "move": {"type": "flip"}}, " ('flip')", "There is no seat"),
        ({"seat": True, "move": {"type": "flip"}}, " ('flip')", "in `seat`"),
        ({"seat": None, "move": {"type": "flip"}}, " ('flip')", "needs a seat"),
        ({"move": {"type": "flip"}}, " ('flip')", "`seat` is missing"),
        ("flip", "", "must be an object, not text"),
    ],
)
def test_a_hand_edited_move_is_named_with_its_cause(record, line, about, words):
    record["moves"][2] = line
    assert complaint(record).startswith(f"Move 3 of the record{about} cannot be played.")
    assert words in complaint(record)


def test_a_toss_cannot_be_dropped_repeated_or_given_to_a_seat(record):
    before, (toss, *after) = record["moves"][:FIRST_TOSS], record["moves"][FIRST_TOSS:]
    for tosses, fault in (([], 1), ([toss, toss], 2), ([toss | {"seat": 0}], 1)):
        message = complaint(record | {"moves": [*before, *tosses, *after]})
        assert message.startswith(f"Move {FIRST_TOSS + fault} of")
        assert "chance" in message


def test_a_move_after_the_end_is_refused(record):
    record["moves"].append({"seat": 0, "move": {"type": "resign"}})
    assert complaint(record).endswith("The game is over.")


def test_a_name_cannot_break_a_complaint_into_lines(record):
    record["players"][1] = "Bo\nAll is well"
    record["moves"][2]["seat"] = 1
    assert "\n" not in complaint(record)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b" \r\n", "not valid JSON: Expecting value"),
        (b'{"game": "fasp', "Unterminated string"),
        (b'{"format": 1\n "game": 2}', "Expecting ',' delimiter: line 2 column 2"),
        (b'```json\n{"format": 1}\n```', "line 1 column 1"),
        (b'{"game": 1, "game": 2}', "gives 'game' two values"),
        (b'{"first": 1, "first": true}', "gives 'first' two values"),
        ('{\n"players": ["Zoë"]}'.encode("cp1252"), "'utf-8' codec can't decode"),
        pytest.param(b"[" * 200_000, "not valid JSON", id="deep"),
        pytest.param(b"9" * 9_999, "9999 digits", id="long"),
    ],
)
def test_a_file_that_is_not_json_is_told_where_and_why(content, words):
    with pytest.raises(InvalidInput, match=words):
        decode_record(content)


def places(node):
    """Every container in `node`, with each of its keys."""
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters())
    | st.sampled_from([10**400, "\ud800", " "]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)  # fmt: skip
seeded = settings(max_examples=200, derandomize=True, database=None, deadline=None)


@seeded
@given(st.sampled_from(list(RECORDS)), st.data())
def test_an_edited_record_loads_soundly_or_raises_only_invalid_input(name, data):
    record = deepcopy(RECORDS[name])
    spots = list(places(record))
    (node, key), (source, other) = (spots[data.draw(st.integers(0, len(spots) - 1))] for _ in "ab")
    match data.draw(st.sampled_from(["delete", "copy", "replace"])):
        case "delete":
            del node[key]
        case "copy":
            node[key] = deepcopy(source[other])
        case "replace":
            node[key] = data.draw(ANYTHING)
    try:
        loaded = parlour.load(record)
    except InvalidInput:
        return
    assert parlour.load(json.loads(json.dumps(loaded.record()))).view(0) == loaded.view(0)


@seeded
@given(
    st.sampled_from(list(RECORDS)),
    st.sampled_from(["utf-8", "utf-16", "utf-32"]),
    st.floats(0, 1),
    st.integers(0, 40),
    st.binary(max_size=6),
)
def test_damaged_bytes_raise_only_invalid_input(name, encoding, where, lost, noise):
    content = json.dumps(RECORDS[name], ensure_ascii=False).encode(encoding)
    at = int(where * len(content))
    with suppress(InvalidInput):
        parlour.load(decode_record(content[:at] + noise + content[at + lost :]))
