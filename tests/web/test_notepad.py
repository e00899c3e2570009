"""Two pages that save one notepad lose none of its lines."""

from parlour.tables.limits import LONGEST_NOTES
from tests.web.guests import party


def test_a_stale_page_adds_to_the_notes_and_is_refused_only_when_they_would_overflow(server):
    ada, _ = party(server, "faspeel", ["Ada", "Bo"])

    def save(text, base):
        return ada.ask("notes", text=text, base=base)

    save("Bo lies", "")
    assert save("Bo bluffs", "").json()["text"] == "Bo bluffs\nBo lies"
    assert save("a" * LONGEST_NOTES, "").json()["code"] == "notes_too_long"
    assert save("", "Bo lies").json()["text"] == "Bo bluffs"
