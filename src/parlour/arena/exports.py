"""The standings, the results and the decisions, for spreadsheets and programs."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from parlour.arena import decisions, files
from parlour.arena.folder import Folder
from parlour.arena.results import VERSION, Result, Score, Usage
from parlour.arena.standings import Standing, differences
from parlour.core.data import one_line
from parlour.llm import Model

Row = dict[str, object]

_FORMULA = ("=", "+", "-", "@")


def export(
    folder: Folder, table: Sequence[Standing], models: Mapping[str, Model], transcripts: bool = True
) -> None:
    path, plan, results = folder.path, folder.plan, folder.results()
    seats = [seat for result in results for seat in result.seats]
    whole = {
        **plan.terms(),
        "deals": plan.deals,
        "unfinished": len(plan) - len(results),
        "version": VERSION,
        "models": {name: models[name].settings.published() for name in plan.models},
        "prompt_hashes": {
            each.name: sorted({s.prompt_hash for s in seats if s.player == each.name} - {""})
            for each in plan.entrants
            if each.kind == "model"
        },
        "standings": table,
        "games": results,
    }
    files.rewrite(path / "results.json", [whole], indent=2)
    _write_csv(path / "standings.csv", map(_standing_row, table))
    _write_csv(path / "opponents.csv", (row for each in table for row in _opponent_rows(each)))
    gaps = differences(plan, results)
    rows = ({"player": gap.player, "less": gap.less} | _columns(gap.scores) for gap in gaps)
    _write_csv(path / "differences.csv", rows)
    _write_csv(path / "games.csv", (row for result in results for row in _seat_rows(result)))
    decided = (row for result in results for row in decisions.rows(folder, result))
    _write_csv(path / "decisions.csv", decided)
    (path / "transcripts.jsonl").unlink(missing_ok=True)
    if transcripts:
        lines = (line for result in results for line in decisions.transcript(folder, result))
        with (path / "transcripts.jsonl").open("w", encoding="ascii", newline="") as file:
            file.writelines(f"{json.dumps(msgspec.to_builtins(line))}\n" for line in lines)


def _standing_row(standing: Standing) -> Row:
    row = asdict(standing)
    del row["against"], row["scores"], row["by_opponent"], row["usage"]
    return row | _columns(standing.scores) | _usage(standing.usage)


def _opponent_rows(standing: Standing) -> Iterator[Row]:
    for opponent, scores in standing.by_opponent.items():
        yield {"player": standing.player, "opponent": opponent} | _columns(scores)


def _columns(scores: Mapping[str, Score]) -> Row:
    return {
        name if field == "value" else f"{name}_{field}": number
        for name, score in scores.items()
        for field, number in asdict(score).items()
    }


def _seat_rows(result: Result) -> Iterator[Row]:
    for number, seat in enumerate(result.seats):
        forfeit = result.forfeit_by(number)
        yield {
            "game": result.record,
            "deal": result.deal,
            "seat": number,
            "player": seat.player,
            "won": int(seat.won),
            "score": seat.score,
            "mark": seat.mark,
            "reason": result.reason,
            "fault": forfeit and forfeit.fault,
            "detail": forfeit and forfeit.detail,
            **_usage(seat.usage),
            "house_played": result.house_played,
        }


def _usage(usage: Usage | None) -> Row:
    return asdict(usage) if usage else dict.fromkeys(Usage.__struct_fields__)


def _write_csv(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for number, row in enumerate(rows):
            if not number:
                writer.writerow(row)
            writer.writerow(map(_cell, row.values()))
    if not path.stat().st_size:  # an empty file is an error to most readers
        path.unlink()


def _cell(value: object) -> object:
    """Text becomes one printable line, which no spreadsheet will run as a formula."""
    if not isinstance(value, str):
        return int(value) if isinstance(value, bool) else value
    line = one_line(value).strip()
    return f"'{line}" if line.startswith(_FORMULA) else line
