"""What docs/architecture.md calls public is pinned, and has to work for ever."""

from tests.surface.listing import pinned, surface


def test_nothing_public_has_gone_or_changed():
    assert sorted(pinned() - surface()) == []


def test_nothing_has_become_public_by_accident():
    assert sorted(surface() - pinned()) == [], (
        "If this is meant for ever, document it and run `python -m tests.surface.listing`."
    )
