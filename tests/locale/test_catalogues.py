"""Each catalogue says all that the source says, and nothing else."""

import re
from string import Formatter

import pytest

from parlour import locale
from tests.locale import catalogues

each_language = pytest.mark.parametrize("code", locale.codes()[1:])


def values(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}


def forms(text):
    return [text] if isinstance(text, str) else list(text or [""])


def test_every_message_is_written_out_in_its_call():
    unwritten = [file for file, _, given in catalogues.calls() if not all(given.values())]
    # One passes on its templates' calls, and the others' words are in a file or in the rules.
    from_files = {f"games/munchausen/text/{name}.py" for name in ("deck", "lines", "titles")}
    assert set(unwritten) == {"documents/as_html.py", *from_files}


def test_a_refusals_code_is_a_plain_word():
    codes = {given["code"] for _, _, given in catalogues.calls() if "code" in given}
    assert "not_your_turn" in codes
    assert [code for code in codes if not re.fullmatch("[a-z]+(_[a-z]+)*", code)] == []


@each_language
def test_no_message_is_missing_stale_or_fuzzy(code):
    def keys(messages):
        return {(each.context or "", *forms(each.id)) for each in messages if each.id}

    done = [each for each in catalogues.read(code) if all(forms(each.string)) and not each.fuzzy]
    assert sorted(keys(done) ^ keys(catalogues.source())) == [], "Run scripts/messages."


@each_language
def test_a_translation_has_the_values_of_its_source(code):
    wrong = []
    for message in filter(lambda each: each.id, catalogues.read(code)):
        wanted = values(forms(message.id)[-1])
        *singulars, last = map(values, forms(message.string))
        spelt_out = {value for value in wanted if value[0] != "count"}  # "one coin"
        if last != wanted or any(not spelt_out <= each <= wanted for each in singulars):
            wrong.append(message.string)
    assert wrong == []
