"""Plays the games that a folder still lacks, and keeps each as it ends."""

from collections.abc import Callable, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from functools import partial

from parlour.arena import bot_process, bout
from parlour.arena.folder import Folder
from parlour.arena.model_seat import ModelSeat, Switchboard, try_out
from parlour.arena.plan import Fixture
from parlour.arena.workers import Workers
from parlour.core.errors import ParlourError
from parlour.llm import Model, Unavailable

_AHEAD = 4  # games handed out for each worker, so that none waits for the next
_WAKE = 0.5  # seconds; on Windows, Ctrl-C cannot break into an endless wait


def run(
    folder: Folder, workers: Workers, models: Mapping[str, Model], on_game: Callable[[], object]
) -> None:
    """Games with a model in them stay in this process, with its key and its count of calls.

    Raises `Unavailable` if a model cannot go on, and leaves its games unfinished.
    """
    plan = folder.plan
    seated = {name: models[name] for name in plan.models}
    board = Switchboard(seated, folder.journals())
    to_play = {plan.entrants[at].source for each in folder.unplayed() for at in each.players}
    for name, model in seated.items():
        if name in to_play:
            try_out(model, plan, folder.trials)
    callers = sum(model.settings.concurrency for model in seated.values())
    threads = ThreadPoolExecutor(max(callers, 1))
    pending: set[Future[bout.Played]] = set()

    def begin(fixture: Fixture) -> Future[bout.Played]:
        if all(plan.entrants[index].kind != "model" for index in fixture.players):
            return workers.executor.submit(bout.play, plan, fixture)
        seat_model = partial(ModelSeat, board, plan.game, folder.journal(fixture.name))
        return threads.submit(bout.play, plan, fixture, seat_model)

    def collect(leaving: int) -> None:
        while len(pending) > leaving:
            for future in wait(pending, _WAKE, FIRST_COMPLETED).done:
                pending.remove(future)
                folder.keep(future.result())
                on_game()

    def hang_up() -> None:
        # A call that is under way is paid for, so it is waited for and written down.
        board.closed.set()
        threads.shutdown(cancel_futures=True)

    try:
        for fixture in folder.unplayed():
            pending.add(begin(fixture))
            collect(leaving=_AHEAD * (workers.size + callers))
        collect(leaving=0)
    except Unavailable:
        hang_up()
        for future in pending:
            if future.done() and not future.cancelled() and not future.exception():
                folder.keep(future.result())
        raise
    except BrokenExecutor:
        raise ParlourError("A worker process died. Run the same command to carry on.") from None
    finally:
        hang_up()
        bot_process.dismiss_all()
