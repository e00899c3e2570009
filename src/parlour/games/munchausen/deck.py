"""The subjects that a table draws from: the house's own, or a host's."""

from importlib.resources import files

from parlour.games.munchausen.lists import LARGEST, read

__all__ = ["BUILT_IN", "LARGEST", "read"]

BUILT_IN: tuple[str, ...] = tuple(read((files(__package__) / "subjects.txt").read_bytes()))
