"""Whether a wager says that the teller died, which is what `not_killed` answers."""

import re

# The page tests it in JavaScript too, so it keeps to the syntax that both languages share.
OF_DEATH = re.compile(
    r"(?:\byou (?:(?:would|must|surely|then|have|had|never|not|could(?:n['’]t)?) ){0,3}"
    r"(?:died?|perish(?:ed)?|drown(?:ed)?)"
    r"|\byou (?:never|could(?:n['’]t| not| never) have) survived"
    r"|\b(?:you(?:['’]re| (?:\w+ )?(?:were|are|got|have been|be))|were(?:n['’]t)? you)"
    r" (?:not |surely )?(?:killed|dead|slain|drowned)|\b(?:killed|slew) you)"
    r"(?= *(?:[.,!?]|$)| (?:by|there|then|instantly|outright|on the spot|in the (?:attempt|fall)))"
    r"|\b(?:vous (?:êtes|étiez|seriez)|tu (?:es|étais|serais)) (?:mort|noyé|tué)"
    r"|\b(?:du (?:bist|warst|wärst)|ihr (?:seid|wart)) (?:doch )?(?:tot|gestorben)\b"
    r"|あなたは(?:死ん|死に|殺され)",
    re.IGNORECASE,
)
