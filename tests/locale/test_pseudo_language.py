"""Every game, in a language that has no Latin letters. Any that show have missed the catalogue."""

import re
from html.parser import HTMLParser
from random import Random

import pytest

import parlour
from parlour.core.bots import BOT_NAMES
from parlour.games import CATALOGUE
from parlour.games.munchausen.bots import roll_character
from tests.locale import catalogues
from tests.support.servers import Server
from tests.web.guests import Guest, party

CODE = "el"
NAMES = ["Άννα", "Βίων", "Γαία"]
TYPED = ("text", "name", "second", "weapon", "birthplace", "country")
SPOKEN = ("aria-label", "placeholder", "title", "alt", "data-confirm", "data-text")
UNREAD = ("script", "style", "code")
EMPTY = ("br", "hr", "img", "input", "link", "meta")
NOBLES = {word for seed in range(999) for word in roll_character(Random(seed)).name.split()}
PROPER = sorted(
    {"Parlour", "Safari", "Chrome", "Firefox", *BOT_NAMES, *NOBLES}, key=len, reverse=True
)
PROPER = re.compile(rf"\b(?:[A-Z]{{6}}|{'|'.join(map(re.escape, PROPER))})(?![a-z])")
LAUNCH = """
import pathlib
from parlour import cli, locale
locale.FOLDER = pathlib.Path({folder!r})
cli.main()
"""


class Reader(HTMLParser):
    """Collects the English that a person would see or hear, unless it is marked as such."""

    def __init__(self):
        super().__init__()
        self.english, self._skipping = set(), [False]

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        marked = given.get("lang", CODE) != CODE or given.get("translate") == "no"
        self._skipping.append(self._skipping[-1] or marked or tag in UNREAD)
        for name in SPOKEN:
            self.handle_data(given.get(name) or "")
        if tag in EMPTY:
            self._skipping.pop()

    def handle_endtag(self, tag):
        if tag not in EMPTY:
            self._skipping.pop()

    def handle_data(self, data):
        if not self._skipping[-1] and re.search("[A-Za-z]{2}", PROPER.sub("", data)):
            self.english.add(" ".join(data.split())[:100])


def unlettered(text):
    return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "ξ", text)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, catalogue = tmp_path_factory.mktemp("locale"), catalogues.started(CODE)
    for message in filter(lambda each: each.id, catalogues.source()):
        ids = message.id
        texts = tuple(map(unlettered, ids)) if message.pluralizable else unlettered(ids)
        catalogue.add(ids, texts, context=message.context)
    catalogues.write(catalogue, folder / f"{CODE}.po")
    program = ("-c", LAUNCH.format(folder=str(folder)))
    with Server(
        folder / "parlour.db", "--public-url", "https://club.example", program=program
    ) as s:
        yield s


@pytest.fixture
def read():
    reader = Reader()

    def read(guest, path):
        asked = {"Accept-Language": CODE, "Accept": "text/html"}
        page = guest.http.get(path, headers=asked, follow_redirects=True)
        assert f'<html lang="{CODE}"' in page.text, path
        reader.feed(page.text)
        return page

    read.reader = reader
    yield read
    assert not reader.english, "\n".join(sorted(reader.english))


def moves_of(game, options, seed):
    """A random game, in which whatever is typed is Greek."""
    names = NAMES[: CATALOGUE[game].seats[0]]
    match, bot = parlour.new(game, names, options, seed), parlour.bot(game, "random", seed)
    while match.waiting_on:
        for seat in range(len(names)):
            if match.waiting_on and (move := bot.choose(match.view(seat))):
                move = parlour.to_json(move)
                move |= {field: "Λόγος" for field in TYPED if move.get(field)}
                match.play(seat, move)
                yield seat, move


def test_the_pages_before_a_game(server, read):
    guest = Guest(server).open("/new/munchausen", name=NAMES[0])
    paths = [f"/{way}/{game}" for way in ("learn", "new", "here") for game in CATALOGUE]
    for path in ("/", "/join?code=1", "/t/NOSUCH", "/nowhere", "/puzzle", *paths):
        read(guest, path)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("forsooth", {"turn_limit": 8}),
        ("faspeel", {"target": 3, "stalemate": 12, "claims": True}),
        ("faspeel", {"target": 3, "stalemate": 12, "mode": "cooperative", "bump": "patient"}),
        ("munchausen", {"telling": "written"}),
        ("munchausen", {"telling": "spoken", "purse": 1}),
    ],
)
def test_a_whole_game_and_its_review(server, read, game, options):
    options = {**options, "first": 0}
    guests = party(server, game, NAMES[: CATALOGUE[game].seats[0]], start=False, **options)
    host, table, watcher = guests[0], f"/t/{guests[0].code}", guests[0].stranger()

    def look_round():
        for guest in (*guests, watcher):
            page = read(guest, table).text
            for aid in set(re.findall(r'(?:data-aid="|id="open-)([a-z]+)["-]', page)):
                asked = {"type": "aid", "name": aid}
                reply = guest.http.post(f"{table}/do", params={"lang": CODE}, json=asked).json()
                read.reader.feed(reply.get("html") or reply.get("detail") or "")
        read(watcher, f"{table}/screen")

    look_round()
    host.start()
    read(host, f"{table}/rules")
    seen = set()
    for seat, move in moves_of(game, options, seed=3):
        sent = guests[seat].send(move)
        if sent.status_code != 200:  # the table's tosses have parted from ours
            break
        if move["type"] not in seen:
            seen.add(move["type"])
            look_round()
    if host.table()["status"] == "playing":
        host.play("resign")
    look_round()
    replay = read(host, f"{table}/replay/1").url.path
    for path in (f"{replay}?step=4", f"{replay}/review", f"{replay}/game.html"):
        read(host, path)


@pytest.mark.parametrize("game", CATALOGUE)
def test_a_guided_game_and_a_shared_device(server, read, game):
    learner = Guest(server).open(f"/guided/{game}", name=NAMES[0])
    read(learner, f"/t/{learner.code}")
    learner.open(f"/here/{game}", **dict(zip(("name", "guest1", "guest2"), NAMES, strict=True)))
    learner.step("start")
    read(learner, f"/t/{learner.code}")
