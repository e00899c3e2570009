"""Codes, which are said aloud, and tokens, which are never shown."""

import hashlib
import re
import secrets
import unicodedata

# Three syllables, without the letters that a listener would have to ask about.
_CONSONANTS, _VOWELS = "BDFGHJKLMNPRSTVZ", "AEIOU"
# A code is shouted across a room, and syllables drawn at random are not always polite.
_UNFIT = re.compile(
    # English
    "ANAL|ANUS|BONER|BUGER|BUM|DAGO|DIK|DOPE|FAG|FANI|FAP|FUK|GIMP|GOK|HOMO|HOR[ENI]|JAP|JIZ|KAK|"
    "KIKE|KOK|KUM|KUN|LEZ|MOLES|MONG|MORON|NAZI|NEG|NIG|NIP|NOB|NUDE|PAKI|PEDO|PENI[SZ]|PIS|PUBE|"
    "PUKE|PUSI|RAPE|RAPI|RETAR|SEMEN|SODOM|SUK|TIT|TURD|VAG|"
    # French, German, Spanish, Italian and Portuguese
    "BITE|BOZE|FIGA|FIK|FOD[AE]|FOT[SZ]|HURE|JUDE|KAGA|KAZO|KON[AO]|KUL|MARIK|MOSE|MUSI|NIK|PAJA|"
    "PEDE|PENE|PIPI|POPO|PUT|SALOP|TET[AO]|ZIZI|ZOB|"
    # Japanese
    "BAKA|BOKE|BUSU|DEBU|GERI|KASU|KOROS|KUSO|KUZU|MAMAN|MANUKE|SINE"
)
_IN_A_SENTENCE = f"(?<![A-Za-z])(?:[{_CONSONANTS}][{_VOWELS}][ -]?){{3}}(?<![ -])(?![A-Za-z])"
LONGEST_TYPED = 2_000


def new_code() -> str:
    code = "".join(secrets.choice(letters) for letters in (_CONSONANTS, _VOWELS) * 3)
    return new_code() if _UNFIT.search(code) else code


def read_code(typed: str) -> str | None:
    """The code that someone means, however it was typed or pasted, or None if it cannot be one."""
    if len(typed) > LONGEST_TYPED:
        return None
    text = unicodedata.normalize("NFKC", typed)  # full-width letters
    # In a link, or all that there is, or else among other words, where capitals mark it best.
    found = (
        re.findall("/t/([A-Za-z]{6})(?![A-Za-z])", text)
        or re.findall("^[A-Za-z]{6}$", _letters(text))
        or re.findall(_IN_A_SENTENCE, text)
        or re.findall(_IN_A_SENTENCE, text.upper())
    )
    return _letters(found[-1]).upper() if found else None


def new_latchkey() -> str:
    """Three words like codes, which make 56 bits."""
    return "-".join(new_code() for _ in range(3)).lower()


def read_latchkey(typed: str) -> tuple[str, str] | None:
    """The table's code and the latchkey, from the four words or a link that holds them."""
    text = unicodedata.normalize("NFKC", typed[:LONGEST_TYPED]).upper()
    word = f"((?:[{_CONSONANTS}][{_VOWELS}]){{3}})"
    found = re.search(rf"\b{word}(?:/KEY/|\W*){word}\W*{word}\W*{word}\b", text)
    return (found[1], "-".join(found.groups()[1:]).lower()) if found else None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def further_key(device: str, number: int) -> str:
    """The key of another person on a device. It is no digest, so no token can pass for it."""
    return f"{device}/{number}"


def device_of(key: str) -> str:
    return key.partition("/")[0]


def new_seed() -> int:
    return secrets.randbits(63)


def digest(token: str) -> str:
    """What is stored of a token. It is long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
