"""What the house thinks of a tale: its faults, its merit and its best line."""

import re
from random import Random

from parlour.games.munchausen.bots import english, prose
from parlour.games.munchausen.bots.answers import claim_of, holds_an_answer
from parlour.games.munchausen.bots.english import is_english, stems
from parlour.games.munchausen.bots.hearing import HeardTale, Point
from parlour.games.munchausen.bots.phrasing import occurs
from parlour.games.munchausen.bots.plots import shape_of
from parlour.games.munchausen.bots.stock import LINES, Voice

ATTENTION = 4_000  # characters of a tale that a listener weighs
SUBSTANTIAL = 35  # different words of meaning: four or five sentences
# For not being the house's own stock. It sets how often a good tale beats the house.
NOVELTY = 0.18
UNKNOWN = 0.9  # the mark for what the house cannot read or hear, out of 1
QUOTABLE = range(5, 25)  # words

MAGIC = re.compile(
    r"\b(?:magic(?:al(?:ly)?)?(?! lantern)|sorcery|witchcraft|wand|abracadabra|teleport\w*|genie"
    r"|(?:cast|casting|casts) (?:an?|my|the|his|her) (?:\w+ )?spell|enchanted (?:sword|ring|cloak)"
    r"|wizard|sorcere[rs]s?)\b",
    re.IGNORECASE,
)
OWN_DEATH = re.compile(
    r"\bI (?:then |promptly |finally |instantly )?(?:(?:died|perished|drowned)"
    r"(?! (?:laughing|of (?:shame|embarrassment|boredom|laughter)|my|the|an?|him|her|it|them)\b)"
    r"|(?:dropped|fell|was|am) dead(?! \w+)|was (?:killed|slain|beheaded|executed))\b"
    r"|\b(?:killed|slew|beheaded) me\b",
    re.IGNORECASE,
)
_UNMEANT = re.compile(
    r"\b(?:no|not|never|nor|without|nearly|almost|if|like|have|thought|believed|said|\w+n’t)\b",
    re.IGNORECASE,
)
_ACKNOWLEDGES = re.compile(r"\b(?:true|indeed|yes|granted?|admit|(?:are|quite) right)\b", re.I)
_PROTESTS = (*LINES.against_magic, *LINES.against_death, *LINES.reminders)
_OF_ANY_WAGER = stems("wager coin says know told happen really whole time year day came good")


def offence(pattern: re.Pattern[str], text: str, tale: HeardTale) -> str | None:
    """The words that break a rule, unless they are denied, or the subject asked for them."""
    if not pattern.search(text) or not is_english(text):
        return None
    if pattern.search(english.turned(english.plain(tale.subject))):
        return None
    for clause in re.split(r"[.!?;,]", english.plain(text[:ATTENTION])):
        if (found := pattern.search(clause)) and not _UNMEANT.search(clause[: found.start()]):
            return found[0]
    return None


def is_built_in(point: Point, tale: HeardTale) -> bool:
    """Whether the tale has taken up what a wager added. Where it cannot tell, it supposes so."""
    since = " ".join(tale.passages[point.after :])[:ATTENTION]
    wager = point.text or ""
    if not is_english(wager) or any(occurs(line, wager) for line in _PROTESTS):
        return True
    if holds_an_answer(since) or english.is_foreign(since):
        return True
    claimed = stems(claim_of(wager)) - _OF_ANY_WAGER
    new = claimed - stems(" ".join(tale.passages[: point.after])[-ATTENTION:])
    return bool(not claimed or (new or claimed) & stems(since) or _ACKNOWLEDGES.search(since[:80]))


def is_unheard(tale: HeardTale, spoken: bool) -> bool:
    """Whether it was told aloud, with little or nothing typed."""
    return spoken and prose.substance(tale.text[:ATTENTION]) < SUBSTANTIAL / 2


def merit(tale: HeardTale, voice: Voice, whim: int, spoken: bool) -> float:
    """Each measure is full at a length that a person will type, or only bots could win."""
    text = tale.text[:ATTENTION]
    words = prose.words(text)
    tastes = {
        "length": min(len(words) / 150, 1),
        "brevity": 1 - min(len(words) / 600, 1),
        "vocabulary": len(set(words)) / max(len(words), 1),
        "wagers": min(len(tale.points) / 2, 1),
    }
    if is_unheard(tale, spoken):
        substance, subject, wagers, taste = 1.0, UNKNOWN, 1.0, UNKNOWN
    elif prose.is_nonsense(text):
        return 0
    else:
        substance = min(prose.substance(text) / SUBSTANTIAL, 1)
        subject, taste = _keeps_to_its_subject(tale), tastes[voice.taste]
        wagers = 1 - sum(not is_built_in(p, tale) for p in tale.points[:9]) / 2
    fancy = Random(f"{whim}/{tale.teller}").random()
    novelty = NOVELTY * (shape_of(tale.text) is None)
    liking = subject + wagers + tale.finished / 2 + taste / 5 + novelty + fancy
    faults = tale.dodges + sum(bool(offence(rule, text, tale)) for rule in (MAGIC, OWN_DEATH))
    return substance * max(liking, 0.1) / (1 + faults)


def best_line(tale: HeardTale, said: str, dice: Random) -> str | None:
    """A sentence worth quoting: one that ends a passage, or bears on the subject or a wager."""
    text = tale.text[:ATTENTION]
    if prose.is_nonsense(text):
        return None
    themes = stems(" ".join([tale.subject, *(point.text or "" for point in tale.points[:9])]))
    charm: dict[str, float] = {}
    for place, paragraph in enumerate(text.splitlines()):
        lines = prose.sentences(english.plain(paragraph))
        for line in lines:
            quote = _quotable(line)
            if quote and f"“{quote}”" not in said and not prose.is_nonsense(quote):
                bearing = bool(stems(quote) & themes) / 2
                charm[quote] = (line == lines[-1]) + bearing + bool(place) + dice.random()
    return max(charm, key=charm.__getitem__, default=None)


def _quotable(sentence: str) -> str | None:
    """The sentence, or as many of its first words as there is patience for."""
    quote = sentence.replace("“", "‘").replace("”", "’").rstrip(".")
    if len(prose.words(quote)) > QUOTABLE[-1]:
        clause = re.split(r"[,;:、]", quote)[0]
        quote = f"{' '.join(clause.split()[: QUOTABLE[-1] // 2])}…"
    return quote if len(prose.words(quote)) in QUOTABLE and len(quote) < 200 else None


def _keeps_to_its_subject(tale: HeardTale) -> float:
    text, subject = tale.text[:ATTENTION], stems(tale.subject)
    if not subject or not is_english(text) or not is_english(tale.subject):
        return UNKNOWN
    return min(len(subject & stems(text)) / min(len(subject), 5) * 2, 1)
