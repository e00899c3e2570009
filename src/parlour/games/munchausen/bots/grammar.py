"""The few sentences that the house can say back in the first person. It quotes all others.

Each word is given a letter for its class, and a sentence must have one of the shapes below from end
to end. They hold one verb, so who does what is never in doubt; and every noun must be on a list, so
that an aside, a tag or a "your" for "you're" spoils the shape.
"""

import re

from parlour.games.munchausen.bots.english import SMALL_WORDS, is_verb
from parlour.games.munchausen.bots.stock import CLASSES, NOUNS, PATTERNS, SWAPS, vocabulary

# words.toml lists the classes in capitals. The others are n, a listed noun; v, a verb in the past;
# w, any other word that the house uses; c, a name; s, a possessive; u, an unknown word.
_THING = r"(?:(?:[DT]?s|[DT])[Ac]{0,2}[nc]|O)"
_REST = rf"(?:{_THING}|(?:[PQ]{{1,2}}|(?<=[ncQ])F)(?:{_THING}|A?n|c+)){{0,5}}Q?"
_DOER = r"(?:[IX]|O(?=[BE])|(?:T?s|T)[Ac]{0,2}[nc]|c)"
_BEING = r"[RG]*+(?=.)(?:[Avn]|c+)?"
_PAST = rf"(?:IR?vc*|{_DOER}(?:v(?=[DTO])|B{_BEING})){_REST}"
_PRESENT = rf"(?:IR?[wn]c*|{_DOER}(?:w(?=[DTO])|E{_BEING})){_REST}"
_TENSED = r"(?:v|[BE]R*(?:[^R?]|\?.))"
_SHAPES = {
    "claim": rf"(?!c){_PAST}",  # any first word may have a capital
    "opens_as_a_claim": rf"(?:I(?!E)|[XO]|[Ts][Acswnu]{{1,3}}|c(?=B|v[DTO]))R?{_TENSED}.*",
    "fact": rf"{_PAST}|{_PRESENT}",
    "event": rf"I(?:v(?=[DTOPcs])c*|Bv){_REST}",
    "act": rf"[wvn]c*{_REST}",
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
    if word in NOUNS or word.removesuffix("s") in NOUNS:
        return "n"
    return "u" if word not in vocabulary() else "v" if is_verb(word) else "w"
