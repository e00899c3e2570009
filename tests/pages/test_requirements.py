"""A game's page is checked when it is loaded."""

import shutil
from pathlib import Path

import pytest

from parlour.games import find
from parlour.pages import assets, templates


@pytest.mark.parametrize(
    ("added", "complaint"),
    [
        ('{{ parts.aid("oracle", "Ask", "advice") }}', "table.html must define aid_oracle"),
        ('<button data-mvoe="{}">', "acts on Faspeel's data-mvoe"),
    ],
)
def test_a_button_that_would_do_nothing_is_named(tmp_path, monkeypatch, added, complaint):
    shutil.copytree(assets.folder_of(find("faspeel")), tmp_path, dirs_exist_ok=True)
    (tmp_path / "more.html").write_text(added)
    monkeypatch.setattr(assets, "folder_of", lambda game: tmp_path)
    with pytest.raises(LookupError, match=complaint):
        templates.require_page(find("faspeel"))


def test_a_rooms_lesson_needs_its_cards(tmp_path, monkeypatch):
    (tmp_path / "teaching.html").write_text("{% macro crib() %}{% endmacro %}")
    monkeypatch.setattr(assets, "folder_of", lambda game: tmp_path)
    with pytest.raises(LookupError, match=r"teaching\.html must define cards, card"):
        templates.require_page(find("faspeel"))


def test_a_missing_macro_is_named(monkeypatch):
    monkeypatch.setattr(templates, "MACROS", [("lobby.html", "hosting", ["small_print"])])
    with pytest.raises(LookupError, match=r"lobby\.html must define small_print"):
        templates.require_page(find("faspeel"))


def test_the_manual_gives_the_whole_list():
    manual = (Path(__file__).parents[2] / "docs/adding-a-game.md").read_text("utf-8")
    macros = [name for file, _, names in templates.MACROS for name in (file, *names)]
    assert [name for name in (*macros, *templates.ATTRIBUTES) if f"`{name}`" not in manual] == []
