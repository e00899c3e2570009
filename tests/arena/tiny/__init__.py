"""A fourth game, with no parts, where a worker process can find it."""

from dataclasses import replace

from tests.terminal.tiny import TINY

GAME = replace(TINY, package=__name__)
