"""Turns a subject, in whatever shape it was typed, into words that the teller can use."""

import re
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from parlour.games.munchausen.bots import english
from parlour.games.munchausen.bots.english import (
    AUXILIARIES,
    SMALL_WORDS,
    WORD,
    count_words,
    is_verb,
)
from parlour.games.munchausen.bots.stock import GRAMMAR, NOUNS

LONGEST_QUOTED = 25

_ASKING = "how|why|what|where|when|who|whether"
_ADDRESS = r"(?:(?:my )?(?:dear |good )?(?:baron|baroness|count|countess|sir|madam|lord|lady)\w*)"
_REQUEST = (
    "tell(?: us| me| the company)?|explain(?: to us)?|describe|recount|relate|regale us with"
    "|(?:i|we) (?:want|would like) to (?:hear|know)"
)
_PREAMBLE = re.compile(
    rf"(?:(?:so|now|please|pray|well|{_ADDRESS}(?=[,:]))[,:]? )*"
    r"(?:(?:can|could|will|would) you (?:please )?)?"
    rf"(?:(?:{_REQUEST})(?: all)?(?:, {_ADDRESS},)?:? (?:about |of )?)?"
    r"(?:the (?:story|tale) (?:of|about|behind) )?(?:about )?",
    re.IGNORECASE,
)
_INVERTED = re.compile(
    rf"(?:((?:{_ASKING})(?: on earth| exactly| many \w+| much| long)?) )?(\S+) you (.+)", re.I
)
_STILL_ASKING = re.compile(
    rf"(?:how(?: many \w+| much| long)?|why|where|when) (?:{'|'.join(sorted(AUXILIARIES))})\b"
    rf"|(?:what|who)(?: \w+)? (?:{'|'.join(sorted(AUXILIARIES))}) (?:I|me|my|the|an?)\b|\w+ not\b"
)
_OCCASION = re.compile(r"(?:the|that|one) (?:\w+ )?(?:time|day|night|occasion|year)\b", re.I)
_FACT = re.compile(
    r"(?:how|why|(?:what happened )?when"
    r"|(?:the|that) (?:\w+ )?(?:time|day|night|evening|morning|year|winter)(?: that| when)?) "
    r"((?:I|it|my|your|the|an?|all|there|no\w*|every\w*|\w+s|[A-Z][\w’]+) "
    r"(?!.*\b(?:how|why|what|who)\b).+)"
)
_AFTERTHOUGHT = re.compile(rf", (?:and (?:{_ASKING})|which)\b.*")
_BEFORE_THE_VERB = re.compile(
    r"^I(?:, [^,]+,)? (?:(?:once|first|ever|still|single-handed\w*|(?!near)\w+ly) )*"
    r"(?:(?:came|managed|contrived) to (\w+) )?"
)
_BY_MEANS_OF = re.compile(
    r",? (?:(?:armed (?:only )?)?with|using|by means of) (?:only |just |nothing but |the help of )?"
)
_LANGUAGE = re.compile(r"^(I taught .+?)(?<! of)(?<! speak) (Latin|Greek|French|German|English)$")
_SENTENCE = re.compile(r"[\w\s,’()&-]+")


class Topic(Struct, frozen=True):
    """`words` can follow "the story of" or "about"."""

    words: str
    shape: Literal["clause", "phrase", "quotation"]
    gist: str = ""  # the subject in the first person, if it is English at all

    @property
    def fact(self) -> str | None:
        """What the subject takes for granted: "I sank it", from "how I sank it"."""
        words = re.sub(r"^(the \w+) (?:that )?I spent\b", r"how I spent \1", self.words)
        fact = _FACT.fullmatch(_AFTERTHOUGHT.sub("", words))
        return fact[1] if fact and count_words(self.words) <= LONGEST_QUOTED else None

    @property
    def statement(self) -> str:
        """The fact, or else the words, put in the one way that cues are written for."""
        words = self.fact or ("" if self.shape == "quotation" else self.words)
        words = _BEFORE_THE_VERB.sub(lambda m: f"I {_past(m[1])} " if m[1] else "I ", words)
        words = _LANGUAGE.sub(r"\1 to speak \2", words)
        return _BY_MEANS_OF.sub(" with ", words)

    @property
    def mood(self) -> str | None:
        """A deed of the teller's, an event that befell, a state that holds, or a named affair."""
        if not self.fact:
            return "affair" if self.shape == "phrase" else None
        words = self.statement.split()
        verbs = (w for before, w in pairwise(words) if before not in english.DETERMINERS)
        verb = next(filter(is_verb, verbs), "")
        if not english.infinitive(verb):
            return "state" if verb or self.words.startswith("why") else None
        return "deed" if words[:2] == ["I", verb] and verb != "was" else "event"


def read(subject: str) -> Topic:
    text = english.plain(subject).strip("\"“”'‘’ ") or " ".join(subject.split())
    body = text.rstrip(".!?… ")
    preamble = _PREAMBLE.match(body)
    body = english.uncapitalised(body[preamble.end() :] if preamble else body)
    words = [word.lower() for word in WORD.findall(body)]
    if not english.is_english(body):
        return Topic(_quoted(text), "quotation")
    statement = _as_statement(body)
    addressed = any(word.startswith("you") and word not in ("young", "youth") for word in words)
    gist = english.turned(statement) if addressed else re.sub(r"\bi\b", "I", statement)
    shape = _shape(gist) if _SENTENCE.fullmatch(gist) else None
    if shape is None:
        return Topic(_quoted(text), "quotation", gist)
    if shape == "sentence":
        return Topic(f"how {gist}", "clause", gist)
    return Topic(gist, shape, gist)


def _quoted(text: str) -> str:
    words = text.replace("“", "‘").replace("”", "’").rstrip(". ").split() or [text]
    return f"“{' '.join(words[:LONGEST_QUOTED])}{'…' * (len(words) > LONGEST_QUOTED)}”"


def _as_statement(text: str) -> str:
    """Puts "why were you…" in the order of "why you were…"."""
    text = re.sub(r"^(?:is it true that|how come|how is it that) ", "how ", text)
    question = _INVERTED.fullmatch(text)
    if not question or question[2] not in AUXILIARIES or question[1] in ("who", "what"):
        return re.sub(r"^(what|who) did you (\w+)", lambda m: f"{m[1]} you {_past(m[2])}", text)
    asking, auxiliary, rest = question[1] or "whether", question[2], question[3]
    if auxiliary == "did":
        return f"{asking} you {_past(rest)}"
    return f"{asking} you {rest}" if auxiliary == "do" else f"{asking} you {auxiliary} {rest}"


def _past(deed: str) -> str:
    words = deed.split()
    verb = next((at for at, word in enumerate(words) if not english.is_adverb(word)), 0)
    if "not" in words[:verb] or "and" in words:  # a second verb may follow, and must match
        return f"did {deed}"
    words[verb] = english.past(words[verb])
    return " ".join(words)


def _shape(text: str) -> Literal["clause", "phrase", "sentence"] | None:
    """None where the house cannot be sure, since a quotation is never ungrammatical."""
    words = [word.lower() for word in WORD.findall(text)]
    first, second = (*words, "")[:2]
    if re.fullmatch(_ASKING, first):
        return "clause" if second and not _STILL_ASKING.match(text) else None
    if not second:
        return "phrase" if first == "myself" or first not in SMALL_WORDS else None
    if first == "i":
        return "sentence"
    if _OCCASION.match(text):
        return "phrase"
    main = re.split(r"\b(?:I|who|which|that|when|where|how|why|whose|to)\b", text)[0]
    verbs = [
        word
        for before, word in zip(["", *main.split()], main.split(), strict=False)
        if is_verb(word) and before not in english.DETERMINERS and word not in NOUNS
    ]
    if verbs:
        tensed = verbs[0] in AUXILIARIES or verbs[0].endswith("s")
        transitive = re.search(rf"\b{re.escape(verbs[0])} (?:me|my|the|an?)\b", main)
        return "sentence" if verbs[0] != first and (tensed or transitive) else None
    if first in english.DETERMINERS or first.endswith("ing"):
        return "phrase"
    commanding = second in english.DETERMINERS or second in GRAMMAR["pronouns"]
    return "phrase" if len(words) <= 4 and first not in SMALL_WORDS and not commanding else None
