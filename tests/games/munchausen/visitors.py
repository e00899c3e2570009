"""A person's tales, good and bad, and a stand-in who tells one among three house tellers."""

from random import Random
from string import ascii_lowercase

from parlour.games.munchausen import moves
from parlour.games.munchausen.text import deck
from tests.games.munchausen.evenings import evening, seated

SUBJECT = "How you rode a walrus to the moon"
GOOD = (
    "I saddled my walrus and rode for the moon, which was low that year because of the taxes.",
    "A bishop sold me a ladder, eleven rungs short, so I climbed the missing ones first while "
    "fresh. Customs wanted duty on my shadow, and I left it behind as security.",
    "The walrus married a comet and inherited her tail. We swept the moon with it, and slid home "
    "down the banisters before breakfast.",
)
PLAIN = (
    "One night I got on my walrus and we went up to the moon.",
    "It was a long way and it was cold, so we had a rest on a cloud.",
    "When we got there we had some tea, and then we came home again and went to bed.",
)


def mash(seed):
    """Sixty words off the keyboard, with a little English and some of the subject among them."""
    dice = Random(seed)
    words = ["".join(dice.choices(ascii_lowercase, k=dice.randint(3, 8))) for _ in range(43)]
    return " ".join(dice.sample([*words, *["the", "of"] * 7, "rode", "walrus", "moon"], k=60))


TALES = {
    "plain": PLAIN,
    "French": (
        "Je suis parti pour la lune sur mon morse, qui était de fort mauvaise humeur ce matin-là.",
        "Un évêque m’a vendu une échelle trop courte, alors j’ai grimpé les barreaux manquants en "
        "premier. La douane voulait taxer mon ombre, et je l’ai laissée en gage.",
        "Le morse a épousé une comète, et nous sommes rentrés par la rampe avant le déjeuner.",
    ),
    "German": (
        "Ich sattelte mein Walross und ritt zum Mond, der damals wegen der Steuern tief hing.",
        "Ein Bischof verkaufte mir eine zu kurze Leiter, also stieg ich die fehlenden Sprossen "
        "zuerst. Der Zoll wollte Geld für meinen Schatten, und ich ließ ihn als Pfand in der Hand.",
        "Das Walross heiratete einen Kometen, und wir rutschten vor dem Frühstück nach Hause.",
    ),
    "Japanese": (
        "私はセイウチに鞍を置いて月へ向かった。その年の月は税金のせいで低かった。",
        "司教が短すぎる梯子を売りつけたので、足りない段から先に登った。"
        "税関は私の影に関税を求め、私は影を担保に置いてきた。",
        "セイウチは彗星と結婚して尾を相続した。我々は夜空を掃除し、朝食の前に手すりを滑って帰宅した。",
    ),
    "Polish": (
        "Osiodłałem morsa i ruszyłem na Księżyc, który tego roku wisiał nisko z powodu podatków.",
        "Biskup sprzedał mi za krótką drabinę, więc wspiąłem się po brakujących szczeblach.",
    ),
    "Swedish": (
        "Jag sadlade min valross och red mot månen, som hängde lågt det året för skatternas skull.",
        "En biskop sålde mig en för kort stege, så jag klättrade på de saknade pinnarna först.",
    ),
    "Turkish": (
        "Morsumu eyerledim ve o yıl vergiler yüzünden alçakta duran aya doğru yola çıktım.",
        "Bir piskopos bana kısa bir merdiven sattı, ben de önce eksik basamakları tırmandım.",
    ),
    "off the subject": tuple(
        passage.replace("walrus", "goose").replace("moon", "coast").replace("rode", "made")
        for passage in GOOD
    ),
    "mash": (mash(0),),
}


class Visitor:
    """Tells `passages`, concedes every wager, builds it in if `careful`, and votes at random."""

    def __init__(self, passages, seed, careful=True):
        self.passages, self.dice, self.careful = list(passages), Random(seed), careful

    def choose(self, view):
        if view.seat not in view.waiting_on:
            return None
        match view.phase:
            case "telling":
                return self.tell(view.tale.points if view.options.telling == "written" else ())
            case "voting":
                return self.dice.choice(view.legal_moves.of("vote"))
            case "prompting":
                return moves.Propose(self.dice.choice(deck.BUILT_IN))
        plain = moves.Introduce(), moves.Begin(), moves.Concede()
        meek = moves.Apologise(), moves.Abstain(), moves.Yield()
        return next(move for move in plain + meek if view.legal_moves.of(move.type))

    def tell(self, points):
        answers = [f"{point.text} Well, I got round that." for point in points if self.careful]
        if not self.passages and not points:
            return moves.Finish()
        passage = self.passages.pop(0) if self.passages else "…"
        return moves.Narrate(" ".join([passage, *answers]))


def visit(seed, passages, careful=True, **options):
    """The visitor's share of the win, from each seat in turn as the seed goes up."""
    seat, bots = seed % 4, seated(seed, 4)
    bots[seat] = Visitor(passages, seed, careful)
    subjects = [None] * 4
    subjects[(seat - 1) % 4] = SUBJECT
    winners = evening(seed, subjects=subjects, bots=bots, first=0, **options).state.outcome.winners
    return (seat in winners) / max(len(winners), 1)
