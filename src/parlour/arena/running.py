"""Plays the games that a folder still lacks, and keeps each as it ends."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ThreadPoolExecutor, wait
from random import Random

from parlour.arena import bot_process, bout, files
from parlour.arena.folder import Folder
from parlour.arena.journal import Choice, Journal
from parlour.arena.plan import Fixture
from parlour.arena.results import Finished
from parlour.arena.workers import Workers
from parlour.core.errors import ParlourError
from parlour.llm import Model
from parlour.llm.caller import Unavailable

_AHEAD = 4  # games handed out for each worker, so that none waits for the next
_WAKE = 0.5  # seconds; on Windows, Ctrl-C cannot break into an endless wait


def run(
    folder: Folder, workers: Workers, models: Mapping[str, Model], on_game: Callable[[], object]
) -> None:
    """Games with a model in them stay in this process, with its key and its count of calls.

    Raises `Unavailable` if a model cannot go on, and leaves its games unfinished.
    """
    plan, stop = folder.plan, threading.Event()
    _try_out(folder, models, Journal(folder.trials, plan, models, stop))
    callers = sum(models[name].settings.concurrency for name in plan.models)
    threads = ThreadPoolExecutor(max(callers, 1))
    pending: set[Future[Finished]] = set()

    def begin(fixture: Fixture) -> Future[Finished]:
        if all(plan.entrants[index].kind != "model" for index in fixture.players):
            return workers.executor.submit(bout.play, plan, fixture)
        journal = Journal(folder.journal(fixture.name), plan, models, stop)
        return threads.submit(bout.play, plan, fixture, journal)

    def keep_finished(leaving: int) -> None:
        while len(pending) > leaving:
            for future in wait(pending, _WAKE, FIRST_COMPLETED).done:
                pending.remove(future)
                folder.keep(future.result())
                on_game()

    def stop_calling() -> None:
        # A call that is under way is paid for, so it is waited for and written down.
        stop.set()
        threads.shutdown(cancel_futures=True)

    try:
        for fixture in folder.unplayed():
            pending.add(begin(fixture))
            keep_finished(leaving=_AHEAD * (workers.size + callers))
        keep_finished(leaving=0)
    except Unavailable:
        stop_calling()
        for future in pending:
            if future.done() and not future.cancelled() and not future.exception():
                folder.keep(future.result())
        raise
    except BrokenExecutor:
        raise ParlourError("A worker process died. Run the same command to carry on.") from None
    finally:
        stop_calling()
        bot_process.end_all()


def _try_out(folder: Folder, models: Mapping[str, Model], trials: Journal) -> None:
    """Counts the calls of earlier runs. Then each model with games to play makes a trial move."""
    spent: Counter[str] = Counter()
    for journal in folder.journals():
        for choice in files.recover(journal, Choice):
            spent[choice.model] += len(choice.calls)
    plan, referee = folder.plan, folder.plan.referee()
    referee.settle(Random(0))
    to_play = {plan.entrants[at].source for each in folder.unplayed() for at in each.players}
    for name in (each for each in plan.models if each in to_play):
        models[name].calls = spent[name]
        bot = trials.bot(name, None, {})
        try:
            bot.take_turn(referee.view(referee.state.waiting_on[0]))
        finally:
            trials.note(Choice(name, None, bot.caller.calls))
