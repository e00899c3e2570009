"""`parlour puzzles`."""

import json

from tests.llm.fake import failing, saying


def printed(command, *options):
    status, output, _ = command("puzzles", *options)
    assert status == 0
    return [json.loads(line) for line in output.splitlines()]


def test_puzzles_are_lines_of_json_that_a_seed_repeats(command):
    seven = printed(command, "--count", 7, "--seed", 1)
    assert [puzzle["grade"] for puzzle in seven] == [1, 2, 3, 4, 5, 6, 1]
    assert list(seven[0]) == ["grade", "testimony", "coins"]
    assert list(seven[0]["testimony"][0]) == ["question", "yes"]
    assert printed(command, "--seed", 1) == seven[:1] != printed(command, "--seed", 2)
    assert [puzzle["grade"] for puzzle in printed(command, "--count", 2, "--grade", 4)] == [4, 4]
    assert command("puzzles", "--grade", 7) == (1, "", "A grade is from 1 to 6.\n")


def solving(command, file, *options):
    status, output, complaint = command("puzzles", "--solve", "fake", "--models", file, *options)
    return status, [" ".join(line.split()) for line in output.splitlines()], complaint


def answering(coins):
    return saying(json.dumps({"reasoning": "So.", "answer": coins}))


def test_a_model_is_scored_by_grade(command, fake, tmp_path):
    options = "--count", 3, "--seed", 1, "--grade", 2
    first, second, _ = (puzzle["coins"] for puzzle in printed(command, *options))
    wrong = {**second, "dime": "river" if second["dime"] == "valley" else "valley"}
    fake.script += [answering(first), answering(wrong), saying("Who knows?"), saying("Not I.")]
    status, table, _ = solving(command, fake.file(tmp_path, concurrency=1), *options)
    assert (status, table[-2:]) == (0, ["2 3 1 1 33% 6% to 79%", "all 3 1 1 33% 6% to 79%"])


def test_an_outage_stops_the_run_and_is_no_wrong_answer(command, fake, tmp_path):
    fake.script += [answering(printed(command, "--seed", 1)[0]["coins"])]
    fake.always = failing(503, "down", "Back soon.")
    file = fake.file(tmp_path, concurrency=1, retries=0)
    status, table, complaint = solving(command, file, "--count", 3, "--seed", 1)
    assert (status, table[-1]) == (1, "all 1 1 0 100% 21% to 100%")
    assert "answered 1 of 3" in table[0]
    assert "Back soon." in complaint


def test_a_folder_keeps_the_replies_and_is_carried_on_from(command, fake, tmp_path):
    options = "--count", 3, "--out", tmp_path / "out"
    fake.script += [None, failing(401, None)]
    assert solving(command, fake.file(tmp_path, concurrency=1, max_calls=2), *options)[0] == 1
    status, table, _ = solving(command, fake.file(tmp_path), *options)
    assert (status, "answered 3 of 3" in table[0], len(fake.requests)) == (0, True, 4)
    kept = map(json.loads, (tmp_path / "out" / "replies.jsonl").read_bytes().splitlines())
    prompts = [call["prompt"] for line in kept for call in line["calls"] if call["reply"]]
    assert sorted(map(str, prompts)) == sorted(str(each["messages"]) for each in fake.requests)
    assert len({str(prompt) for prompt in prompts}) == 3
    assert "in its seed" in solving(command, fake.file(tmp_path), *options, "--seed", -1)[2]
