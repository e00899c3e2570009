"""The standings and the results, for spreadsheets and programs."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from parlour.arena.plan import Plan
from parlour.arena.results import Result, Usage
from parlour.arena.standings import Standing
from parlour.core.writing import encode

Row = dict[str, object]

_FORMULA = ("=", "+", "-", "@")


def export(path: Path, plan: Plan, table: Sequence[Standing], results: Sequence[Result]) -> None:
    whole = {**plan.terms(), "deals": plan.deals, "standings": table, "games": results}
    (path / "results.json").write_bytes(msgspec.json.format(encode(whole)))
    _write_csv(path / "standings.csv", [_standing_row(standing) for standing in table])
    _write_csv(path / "games.csv", [row for result in results for row in _seat_rows(result)])


def _standing_row(standing: Standing) -> Row:
    row = asdict(standing)
    del row["against"], row["scores"], row["usage"]
    for measure, score in standing.scores.items():
        row |= {measure: score.value, f"{measure}_cases": score.cases}
    return row | _usage(standing.usage)


def _seat_rows(result: Result) -> Iterator[Row]:
    for number, seat in enumerate(result.seats):
        forfeit = result.forfeit if result.forfeit and result.forfeit.seat == number else None
        yield {
            "game": f"{result.game}.json",  # the bare name would be taken for a date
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
        }


def _usage(usage: Usage | None) -> Row:
    return asdict(usage) if usage else dict.fromkeys(Usage.__struct_fields__)


def _write_csv(path: Path, rows: Sequence[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(rows[0])
        writer.writerows(map(_cell, row.values()) for row in rows)


def _cell(value: object) -> object:
    """Text becomes one printable line, which no spreadsheet will run as a formula."""
    if not isinstance(value, str):
        return value
    line = " ".join("".join(c if c.isprintable() else " " for c in value).split())
    return f"'{line}" if line.startswith(_FORMULA) else line
