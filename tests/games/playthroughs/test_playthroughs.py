"""What each seat sees of a whole game, checked in so that any change to it shows in a diff."""

import json
from pathlib import Path

import pytest

import parlour
from parlour.core import records
from parlour.games import find

HERE = Path(__file__).parent
RECORDS = sorted((HERE.parents[1] / "fixtures" / "records").glob("*.json"))
REGENERATE = "python -m tests.games.playthroughs.test_playthroughs"


def compact(data):
    return json.dumps(data, ensure_ascii=False)


def news(view, known):
    """A line for each event and each field of `view` that `known` lacks. Updates `known`."""
    wording, fields = find(view.game).wording, parlour.to_json(view)
    for event, data in zip(view.log, fields.pop("log"), strict=True):
        yield f"sees {compact(data)}"
        yield f"hears {wording.tell(event, view)}"
    del fields["log_from"], fields["seat"]
    kinds = dict.fromkeys(move.type for move in view.legal_moves)
    fields["legal_moves"] = {kind: len(view.legal_moves.of(kind)) for kind in kinds}
    fields["status"] = wording.status(view)
    for name, value in fields.items():
        if name not in known or known[name] != value:
            yield f"{name} = {compact(value)}"
    known.update(fields)


def playthrough(path):
    lines, known, seen = [f"Made from {path.name} by: {REGENERATE}"], {}, 0
    for referee in records.steps(json.loads(path.read_bytes()), find):
        names = {**dict(enumerate(referee.players)), None: "watcher"}
        for seat, move in referee.entries[-1:]:
            mover = "Chance" if seat is None else names[seat]
            lines += ["", f"{len(referee.entries)}. {mover}: {compact(parlour.to_json(move))}"]
        if not (referee.state.waiting_on or referee.state.outcome):
            continue  # nobody is given a view between a move and its toss
        audiences = {}
        for seat, name in names.items():
            for line in news(referee.view(seat, seen), known.setdefault(seat, {})):
                audiences.setdefault(line, []).append(name)
        for line, audience in audiences.items():
            lines.append(
                f"  [{'all' if len(audience) == len(names) else ' '.join(audience)}] {line}"
            )
        seen = referee.log_length
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_each_seat_sees_what_it_did_before(path):
    kept = (HERE / f"{path.stem}.txt").read_text("utf-8")
    assert playthrough(path) == kept, (
        f"If the change is meant, run `{REGENERATE}` and read the diff."
    )


if __name__ == "__main__":
    for path in RECORDS:
        (HERE / f"{path.stem}.txt").write_text(playthrough(path), "utf-8", newline="\n")
