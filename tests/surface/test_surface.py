"""What docs/architecture.md calls public is pinned, and has to work for ever."""

import pytest

from tests.surface.listing import parameters_of, pinned, surface


def test_nothing_public_has_gone_or_changed():
    assert sorted(pinned() - surface()) == []


def test_nothing_has_become_public_by_accident():
    assert sorted(surface() - pinned()) == [], (
        "If this is meant for ever, document it and run `python -m tests.surface.listing`."
    )


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda game, seed=1, level=None: None, False),
        (lambda game, seed=1, *, level=None: None, False),
        (lambda game: None, True),
        (lambda game, seed=2: None, True),
        (lambda game, level=None, seed=1: None, True),
        (lambda game, seed=1, *, level: None, True),
        (lambda game, *, seed=1: None, True),
    ],
)
def test_an_added_parameter_keeps_every_fact_and_a_break_loses_one(later, breaks):
    released = set(parameters_of("new", lambda game, seed=1: None))
    assert bool(released - set(parameters_of("new", later))) == breaks
