"""What the house can tell of a tale: whether it is one, what it did, and its best line."""

import re
import zlib
from itertools import pairwise
from random import Random

from parlour.games.munchausen.bots import english
from parlour.games.munchausen.bots.english import SMALL_WORDS, is_english, is_known, stems
from parlour.games.munchausen.bots.hearing import HeardTale, Point
from parlour.games.munchausen.bots.phrasing import occurs
from parlour.games.munchausen.bots.plots import plot_of
from parlour.games.munchausen.bots.stock import LINES, PATTERNS, WORDS
from parlour.games.munchausen.bots.telling import answers_given

ATTENTION = 4_000  # characters of a tale that a listener weighs
SHORTEST_TALE = 100  # bytes once compressed: two sentences that differ, in any language
UNREAD = 0.95  # the mark for keeping to a subject that the house cannot check, out of 1
# How a voter rates the house's own stock, drawn afresh each time. A person's tale that does all
# that is asked of it gets 1, so this sets how often such a tale beats the house.
STOCK = (0.7, 1.14)
QUOTABLE = range(5, 25)  # words

_ARTICLES = {"the", "a", "an", "my", "your"}
_NEVER_AFTER_AN_ARTICLE = {"i", "of", "to", "it"} | WORDS["auxiliaries"] | WORDS["joiners"]
_NEVER_AFTER_AN_ARTICLE |= _ARTICLES
_PROTESTS = (*LINES["against_magic"], *LINES["against_death"], *LINES["reminders"])
_OF_ANY_WAGER = stems("wager coin says know told happen really whole time year day came good")


def is_nonsense(text: str) -> bool:
    """Whether it is keyboard mash, or English words anyhow. Another language is neither."""
    said = english.words(text[:ATTENTION])
    if sum(bool(PATTERNS["mash"].search(word)) for word in said) > len(said) / 3:
        return True
    large = [word for word in said if word not in SMALL_WORDS]
    if not is_english(text[:ATTENTION]):
        glued = said.count("the") + said.count("and") > len(said) / 20
        return glued and sum(map(is_known, large)) < len(large) / 3
    followers = [after for word, after in pairwise(said) if word in _ARTICLES]
    jumbled = sum(word in _NEVER_AFTER_AN_ARTICLE for word in followers) > 1 + len(followers) / 8
    return jumbled or len(large) > len(said) * 0.85 or sum(map(is_known, large)) < len(large) / 3


def is_slight(tale: HeardTale) -> bool:
    """Whether too little was written down for it to be judged as a tale."""
    return len(zlib.compress(tale.text[:ATTENTION].encode())) < SHORTEST_TALE


def offence(rule: str, text: str, tale: HeardTale) -> str | None:
    """The words that plainly claim `magic` or `death`, unless the subject asked for it."""
    if PATTERNS[f"asks_for_{rule}"].search(tale.subject):
        return None
    for sentence in english.sentences(english.plain(text[:ATTENTION])):
        found = PATTERNS[rule].search(sentence)
        if found and not PATTERNS["unmeant"].search(sentence):
            return found[0]
    return None


def is_built_in(point: Point, tale: HeardTale) -> bool:
    """Whether the tale has taken up what a wager added. Where it cannot tell, it supposes so."""
    since = " ".join(tale.passages[point.after :])[:ATTENTION]
    wager = point.text or ""
    if not is_english(wager) or any(occurs(line, wager) for line in _PROTESTS):
        return True
    if answers_given(wager, since) or not is_english(since) or PATTERNS["granting"].match(since):
        return True
    claimed = stems(PATTERNS["opener"].sub("", english.plain(wager))) - _OF_ANY_WAGER
    new = claimed - stems(" ".join(tale.passages[: point.after])[-ATTENTION:])
    return not claimed or bool((new or claimed) & stems(since))


def merit(tale: HeardTale, dice: Random) -> float:
    """1 for a tale that kept to its subject, built in its wagers and broke no rule."""
    text, subject = tale.text[:ATTENTION], stems(tale.subject)
    if is_nonsense(text):
        return 0
    kept = 1.0 if is_english(text) else UNREAD
    if subject and is_english(text) and not english.is_foreign(tale.subject):
        kept = min(0.4 + 0.6 * len(subject & stems(text)) / min(len(subject), 2), 1)
    faults = sum(not is_built_in(point, tale) for point in tale.points[:9]) + tale.dodges
    faults += sum(bool(offence(rule, text, tale)) for rule in ("magic", "death"))
    faults += (not tale.finished) + 3 * is_slight(tale)
    return kept * (dice.uniform(*STOCK) if plot_of(tale.text) else 1) / (1 + faults / 3)


def best_line(tale: HeardTale, said: str, dice: Random) -> str | None:
    """A sentence of known words: one that ends a passage, or bears on the subject or a wager."""
    text = tale.text[:ATTENTION]
    if is_nonsense(text) or not is_english(text):
        return None
    themes = stems(" ".join([tale.subject, *(point.text or "" for point in tale.points[:9])]))
    charm: dict[str, float] = {}
    for place, paragraph in enumerate(text.splitlines()):
        lines = english.sentences(english.plain(paragraph))
        for line in lines:
            words, quote = english.words(line), english.quoted(line)
            sound = len(words) in QUOTABLE and all(map(is_known, words)) and not is_nonsense(line)
            if sound and quote not in said and not re.search('["“”]', line):
                bearing = bool(stems(line) & themes) / 2
                charm[quote] = (line == lines[-1]) + bearing + bool(place) + dice.random()
    return max(charm, key=charm.__getitem__, default=None)
