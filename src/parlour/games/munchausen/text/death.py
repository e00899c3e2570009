"""Whether a wager says that the teller died, which is what `not_killed` answers."""

import re

# The page tests it in JavaScript too, so it keeps to the syntax that both languages share.
OF_DEATH = re.compile(
    r"\byou (?:\w+ ){0,3}?(?:died?|perish(?:ed)?|drown(?:ed)?|survived?)\b"
    r"|\b(?:you(?:['’]re| (?:\w+ )?(?:were|are|got|been|be))|were(?:n['’]t)? you)"
    r" (?:not |surely )?(?:killed|dead|slain|drowned|alive)\b"
    r"|\b(?:killed|slew|drowned) you\b|\byour (?:own )?(?:death|corpse)\b"
    r"|\b(?:vous (?:êtes|étiez|seriez)|tu (?:es|étais|serais)) (?:mort|noyé|tué)"
    r"|\b(?:du (?:bist|warst|wärst)|ihr (?:seid|wart)) (?:doch )?(?:tot|gestorben)\b"
    r"|あなたは(?:死ん|死に|殺され)",
    re.IGNORECASE,
)
