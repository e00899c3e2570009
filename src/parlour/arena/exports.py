"""The standings, the results and the decisions, for spreadsheets and programs."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from parlour.arena import decisions
from parlour.arena.folder import Folder
from parlour.arena.results import VERSION, Result, Usage
from parlour.arena.standings import Standing
from parlour.core.reading import one_line
from parlour.core.writing import encode
from parlour.llm import Model

Row = dict[str, object]

_FORMULA = ("=", "+", "-", "@")


def export(folder: Folder, table: Sequence[Standing], models: Mapping[str, Model]) -> None:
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
    (path / "results.json").write_bytes(msgspec.json.format(encode(whole)))
    _write_csv(path / "standings.csv", map(_standing_row, table))
    _write_csv(path / "games.csv", (row for result in results for row in _seat_rows(result)))
    decided = (row for result in results for row in decisions.rows(folder, result))
    _write_csv(path / "decisions.csv", decided)


def _standing_row(standing: Standing) -> Row:
    row = asdict(standing)
    intervals: Row = {}
    del row["against"], row["scores"], row["usage"]
    for measure, score in standing.scores.items():
        row |= {measure: score.value, f"{measure}_cases": score.cases}
        intervals |= {f"{measure}_low": score.low, f"{measure}_high": score.high}
    return row | _usage(standing.usage) | intervals


def _seat_rows(result: Result) -> Iterator[Row]:
    for number, seat in enumerate(result.seats):
        forfeit = result.forfeit if result.forfeit and result.forfeit.seat == number else None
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


def _cell(value: object) -> object:
    """Text becomes one printable line, which no spreadsheet will run as a formula."""
    if not isinstance(value, str):
        return int(value) if isinstance(value, bool) else value
    line = one_line(value).strip()
    return f"'{line}" if line.startswith(_FORMULA) else line
