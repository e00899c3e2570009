"""Codes, which are said aloud, and tokens, which are never shown."""

import hashlib
import re
import secrets

# Three syllables, without the letters that a listener would have to ask about.
_CONSONANTS, _VOWELS = "BDFGHJKLMNPRSTVZ", "AEIOU"
# A code is shouted across a room, and syllables drawn at random are not always polite.
_UNFIT = re.compile(
    "ANAL|ANUS|DAGO|FAG|FUK|HOMO|JAP|JIZ|KIKE|NAZI|NEG|NIG|PAKI|PEDO|PENIS|PUT[AO]|RAPE|SEMEN|TIT"
)


def new_code() -> str:
    code = "".join(secrets.choice(letters) for letters in (_CONSONANTS, _VOWELS) * 3)
    return new_code() if _UNFIT.search(code) else code


def read_code(typed: str) -> str | None:
    """The code that someone means, or None if it cannot be one."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if re.fullmatch("[A-Z]{6}", code) else None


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
