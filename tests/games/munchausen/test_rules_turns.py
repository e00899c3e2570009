"""Rules 3 to 8: whose tale it is, and how it is told."""

import pytest

from tests.games.munchausen.scenes import (
    begin,
    decline,
    defeat,
    introduced,
    invite,
    tell,
    tell_the_rest,
    telling,
    wagering,
)


def tellers(game):
    return [told["teller"] for told in game.told]


def test_rule_3_the_turn_passes_to_the_right_and_the_opener_is_last():
    assert tellers(tell_the_rest(introduced(first=2))) == [3, 0, 1, 2]


@pytest.mark.parametrize(("loser", "order"), [(2, [1, 3, 0]), (0, [1, 2, 3])])
def test_rule_3_retired_players_are_passed_over(loser, order):
    assert tellers(tell_the_rest(defeat(telling(), 3, loser))) == order


def test_rule_4_the_opener_prompts_first_and_then_whoever_just_told():
    game = introduced()
    assert (game.phase, game.waiting_on) == ("prompting", [0])
    game.refuses(1, "propose", subject="The moon")
    game.refuses(1, "begin")
    game.refuses(1, "decline")
    assert (tell(game).phase, game.waiting_on) == ("prompting", [1])


def test_rule_4_the_prompter_is_the_nearest_of_the_company_on_the_tellers_left():
    game = defeat(telling(5), 3, 0)
    defeat(game, 3, 1)
    assert (game.phase, game.waiting_on, game.tale["teller"]) == ("prompting", [4], 2)


@pytest.mark.parametrize("reply", ["begin", "decline"])
def test_rule_4_only_two_see_the_subject_until_the_teller_replies(reply):
    def in_the_know():
        return [seat for seat in (0, 1, 2, 3, None) if "The moon" in str(game.view(seat))]

    game = invite(introduced())
    assert in_the_know() == [0, 1]
    game.play(1, reply)
    assert in_the_know() == [0, 1, 2, 3, None]


@pytest.mark.parametrize("blank", ["", " \t\n\u00a0\u3000"])
def test_text_that_is_only_white_space_counts_as_left_out(blank):
    introduced().rejects(0, "propose", subject=blank)
    game = telling()
    game.rejects(1, "narrate", text=blank)
    game.rejects(1, "companion", name=blank)
    game.rejects(2, "remind", subject=blank)
    assert game.play(2, "toast", text=blank).log[-1] == {"type": "toasted", "seat": 2}


def test_rule_5_only_the_teller_begins_or_declines():
    game = invite(introduced())
    assert (game.phase, game.waiting_on) == ("invited", [1])
    assert [game.offered(seat) for seat in range(4)] == [set(), {"begin", "decline"}, set(), set()]
    assert (begin(game).phase, game.waiting_on) == ("telling", [1])
    game.refuses(1, "begin")
    game.refuses(2, "decline")


@pytest.mark.parametrize("scene", [lambda: invite(introduced()), telling])
def test_rule_5_ruling_a_dry_throat_uses_the_turn_moves_no_coins_and_gets_no_votes(scene):
    game = scene().play(1, "decline")
    assert (game.phase, game.waiting_on, game.purses) == ("prompting", [1], [5] * 4)
    assert game.told[0]["ending"] == "declined"
    tell_the_rest(game).refuses(0, "vote", target=1)


def test_rule_6_the_teller_narrates_any_number_of_passages():
    game = telling()
    passages = [f"Then wolf {number}." for number in range(30)]
    for text in passages:
        game.play(1, "narrate", text=text)
    game.refuses(2, "narrate", text="Meanwhile.")
    assert [event["text"] for event in game.events("narrated")] == passages


def test_rule_6_a_tale_has_one_companion():
    game = telling()
    game.refuses(2, "companion", name="Ulrich")
    game.play(1, "companion", name="Ulrich").play(1, "narrate", text="He ran.")
    game.refuses(1, "companion", name="Berthe")
    assert begin(tell(game)).play(2, "companion", name="Ulrich").tale["companion"] == "Ulrich"


def test_rule_7_only_the_teller_finishes():
    game = telling().play(1, "narrate", text="I flew.")
    game.refuses(2, "finish")
    game.play(1, "finish", text="All true.")
    assert game.told == [{"teller": 1, "subject": "The moon", "ending": "finished"}]


def test_rule_7_each_listener_may_toast_once_before_the_first_passage_and_once_after_each():
    game = telling()
    game.refuses(1, "toast")
    for _ in range(2):
        game.play(2, "toast").play(3, "toast").refuses(2, "toast")
        game.play(1, "narrate", text="I flew.")


def test_rule_7_only_a_passage_renews_a_toast():
    game = telling().play(3, "toast").play(1, "companion", name="Ulrich")
    game.play(2, "interrupt", kind="wager", text="Dead!").play(1, "not_killed").refuses(3, "toast")


def test_rule_7_ruling_a_toast_does_not_force_the_ending():
    game = telling().play(1, "narrate", text="I flew.")
    for seat in (0, 2, 3):
        game.play(seat, "toast")
    assert (game.phase, game.waiting_on) == ("telling", [1])


def test_rule_7_option_toast_ends_is_a_finish_and_legal_only_when_that_is():
    telling(toast="ends").refuses(3, "toast")
    game = wagering(toast="ends").play(1, "concede")
    game.refuses(3, "toast")
    game.play(1, "narrate", text="I fed them.").play(3, "toast")
    assert (game.phase, game.told[0]["ending"]) == ("prompting", "finished")
    assert telling(toast="ends", telling="spoken").play(3, "toast").phase == "prompting"


@pytest.mark.parametrize("text", [{}, {"text": None}, {"text": "  "}])
def test_rule_8_a_written_interruption_needs_text(text):
    telling().refuses(2, "interrupt", kind="objection", **text)


def test_rule_8_a_written_tale_cannot_finish_before_its_first_passage():
    telling().refuses(1, "finish", text="And that is all.")
    begin(tell(introduced())).refuses(2, "finish")


def test_rule_8_a_written_tale_cannot_finish_while_a_conceded_point_awaits():
    game = telling().play(1, "narrate", text="I flew.")
    game.play(2, "interrupt", kind="wager", text="Wolves.").play(1, "concede").refuses(1, "finish")
    assert game.play(1, "narrate", text="I fed them.").play(1, "finish").phase == "prompting"


def test_rule_8_option_telling_spoken_needs_no_text_at_all():
    game = telling(telling="spoken").play(2, "interrupt", kind="wager").play(1, "concede")
    assert game.play(1, "finish").told[0]["ending"] == "finished"


def test_a_decliner_prompts_the_next_teller():
    assert decline(decline(introduced())).waiting_on == [2]
