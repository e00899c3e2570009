"""The few sentences that the house can say back in the first person. It quotes all others.

Each word is given a letter for its class, and a sentence must have one of the shapes below from end
to end. They hold one verb, so who does what is never in doubt; and a word of no closed class stands
only where a sentence needs one, so an aside, a tag or a slip of the thumb spoils the shape.
"""

import re

from parlour.games.munchausen.bots.english import SMALL_WORDS, is_known, is_verb
from parlour.games.munchausen.bots.stock import CLASSES, NOUNS, PATTERNS, SWAPS

# words.toml lists the closed classes, in capitals. The others are n, a noun that is no person;
# v, a verb in the past; w, any other known word; c, a name; s, a possessive; u, an unknown word.
_THING = r"(?:(?:[DT]?s|[DT])[Ac]{0,2}(?:[Awvncu]|[wn]n|[wn]{2}(?=P))|(?<!u)A?n|O)"
_REST = rf"(?:[PQ]{{0,2}}{_THING}|[PQ]{{1,2}}c+|Q?PA?[Awv]){{0,5}}Q?"
_DOER = r"(?:[IX]|O(?=[BE])|(?:T?s|T)[Ac]{0,2}[wnc]n?|c)"
_BEING = r"[RG]*+(?=.)(?:A?[Awv]|c+)?"
_PAST = rf"(?:IR?vc*|{_DOER}(?:v(?=[DTO])|B{_BEING})){_REST}"
_PRESENT = rf"(?:IR?[wn]c*|{_DOER}(?:w(?=[DTO])|E{_BEING})){_REST}"
_TENSED = r"(?:v|[BE]R*(?:[^R?]|\?.))"
_SHAPES = {
    "claim": rf"(?!c){_PAST}",  # any first word may have a capital
    "opens_as_a_claim": rf"(?:I(?!E)|[XO]|[Ts][Acswnu]{{1,3}}|c(?=B|v[DTO]))R?{_TENSED}.*",
    "fact": rf"{_PAST}|{_PRESENT}",
    "event": rf"I(?:v(?=[DTOPcsn])c*|Bv){_REST}",
    "act": rf"[wvnu]c*{_REST}",
}


def turned(text: str) -> str:
    """With "I" for "you", which is right only if the result has a shape, or fits a cue."""
    if text.partition(" ")[0].lower() in SMALL_WORDS:
        text = text[0].lower() + text[1:]
    text = PATTERNS["doer"].sub("I", text)
    return re.sub(rf"\b(?:{'|'.join(SWAPS)})\b(?!’)", lambda found: SWAPS[found[0]], text)


def has_shape(shape: str, text: str) -> bool:
    words = PATTERNS["by_means_of"].sub("with", text).split()
    return bool(re.fullmatch(_SHAPES[shape], "".join(map(_letter, words))))


def _letter(word: str) -> str:
    root = word.removesuffix("’s")
    if word in CLASSES or root.lower() in SMALL_WORDS or not re.fullmatch(r"\w[\w-]+", root):
        return CLASSES.get(word, "?")
    if root != word or word.istitle():
        return "c" if root == word else "s"
    is_noun = NOUNS.get(word, NOUNS.get(word.removesuffix("s"), "person")) != "person"
    return "u" if not is_known(word) else "v" if is_verb(word) else "n" if is_noun else "w"
