import pytest

from parlour import InvalidInput
from parlour.llm import read_models

SOUND = '[local]\nurl = "http://127.0.0.1:1/v1"\nmodel = "m"\n'


def read(tmp_path, content):
    path = tmp_path / "models.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_models(path)


def test_a_file_names_several_models_and_may_have_a_byte_order_mark(tmp_path):
    second = SOUND.replace("[local]", '["qwen2.5"]') + "temperature = 1\nmax_calls = 9"
    models = read(tmp_path, "\ufeff" + SOUND + second)
    assert [model.name for model in models.values()] == ["local", "qwen2.5"]
    assert models["qwen2.5"].settings.max_calls == 9


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "names no model"),
        ("[local", "not valid TOML"),
        (SOUND.encode("utf-16"), "not UTF-8"),
        ('url = "http://127.0.0.1:1"', "must come under a name"),
        ('[local]\nmodel = "m"', "`url` is missing"),
        (SOUND.replace("http://", ""), "must be an address"),
        (SOUND.replace(":1/", ":99999/"), "must be an address"),
        (SOUND.replace("//", "//me:hunter2@"), "may not hold a password"),
        (SOUND.replace("local", "Hard"), "built-in bot"),
        (SOUND.replace("local", '"my:Bot"'), "needs a name"),
        (SOUND + "concurrency = 0", "`concurrency`, it must be at least 1"),
        (SOUND + "extra.stream = true", "`stream` is for Parlour to send"),
        (SOUND + 'headers.key = "hunter2\\nHost: x"', "one line of ASCII"),
        (SOUND + "timeout = nan", "`timeout`"),
        (SOUND + 'key = "hunter2"', "no such thing as `key`"),
        (SOUND + 'key_variable = "hunter2"', "is not set"),
        (SOUND + 'key_variable = "SPACED"', "a space"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_no_key(tmp_path, monkeypatch, content, cause):
    monkeypatch.setenv("SPACED", "hunter2 hunter2")
    with pytest.raises(InvalidInput, match=cause) as refusal:
        read(tmp_path, content)
    assert "hunter2" not in str(refusal.value)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InvalidInput, match="Cannot read"):
        read_models(tmp_path / "none.toml")
