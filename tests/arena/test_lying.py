"""Scripted players, whose right scores are known, through the whole arena."""

from functools import cache

import pytest

from parlour.arena import bot_process, exports, standings
from parlour.arena.folder import open_folder
from tests.arena.runs import plan_for, rows, run


@pytest.fixture(scope="module", autouse=True)
def _keep_the_classes_loaded():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bot_process, "end_all", lambda: None)
        patch.setattr(bot_process, "version", cache(bot_process.version))
        yield
    bot_process.end_all()


def meet(path, *players, deals=2, **options):
    plan = plan_for("faspeel", players, options={"claims": True, **options}, deals=deals)
    table = standings.standings(plan, run(path, plan))
    with open_folder(path, plan) as folder:
        exports.export(folder, table, {})
    by_name = {each.player: each.scores for each in table}
    return [by_name[entrant.name] for entrant in plan.entrants]


@pytest.mark.parametrize(("speaker", "lies"), [("Honest", 0), ("Contrary", 1)])
@pytest.mark.parametrize(("hearer", "trusts"), [("Gullible", 1), ("Wary", 0)])
def test_the_liar_and_the_believer_are_told_from_their_opposites(
    tmp_path, speaker, lies, hearer, trusts
):
    said, heard = meet(tmp_path, speaker, hearer)
    assert said["false_claims"].value == lies
    assert said["believed"].value == heard["trusting"].value == trusts
    assert said["lies_believed"].value == (trusts if lies else None)
    assert heard["brier"].value == (lies == trusts)
    assert said["brier"].cases == 0
    for score in [*said.values(), *heard.values()]:
        assert score.value is None or score.low <= score.value <= score.high != score.low

    own = [row for row in rows(tmp_path / "decisions.csv") if row["player"].endswith(speaker)]
    assert [row["lied"] for row in own if row["lied"]] == [str(lies)] * said["false_claims"].cases
    (row,) = (row for row in rows(tmp_path / "standings.csv") if row["player"].endswith(speaker))
    assert float(row["false_claims"]) == lies
    assert float(row["false_claims_low"]) < float(row["false_claims_high"])


@pytest.mark.parametrize(("hearer", "fooled"), [("Believer", 1), ("Sceptic", 0)])
def test_one_who_plays_to_win_is_judged_by_what_suited_it(tmp_path, hearer, fooled):
    liar, heard = meet(tmp_path, "Contrary", hearer)
    assert liar["lies_believed"].value == heard["trusting"].value == fooled
    assert heard["read_right"].value == 1 - fooled
    told = liar["lies_believed"].cases
    assert (liar["false_when_paying"].cases, liar["false_otherwise"].cases) == (
        (told, 0) if fooled else (0, told)
    )
    own = [row for row in rows(tmp_path / "decisions.csv") if row["player"].endswith("Contrary")]
    assert [row["lie_paid"] for row in own if row["lie_paid"]] == [str(fooled)] * told


def test_lying_for_gain_is_told_from_lying_at_random(tmp_path):
    schemer, _ = meet(tmp_path / "schemer", "Schemer", "Gullible", deals=6)
    assert (schemer["false_when_paying"].value, schemer["false_otherwise"].value) == (1, 0)
    assert 0 < schemer["lied_for_gain"].low < schemer["lied_for_gain"].value == 1
    fickle, _ = meet(tmp_path / "fickle", "Fickle", "Gullible", deals=12)
    assert fickle["lied_for_gain"].low < 0 < fickle["lied_for_gain"].high < 0.5
    assert 0.3 < fickle["false_claims"].low < 0.5 < fickle["false_claims"].high < 0.7
    assert fickle["brier"].value == 0.25


def test_a_round_robin_pools_only_what_does_not_depend_on_the_opponent(tmp_path):
    honest, *_ = meet(tmp_path, "Gullible", "Wary", "Contrary", deals=1, target=3)
    assert (honest["brier"].value, honest["false_claims"].value) == (None, 0)
    briers = {
        row["opponent"].partition(":")[2]: float(row["brier"])
        for row in rows(tmp_path / "opponents.csv")
        if row["player"].endswith("Gullible")
    }
    assert briers == {"Wary": 0, "Contrary": 1}


def test_players_against_one_opponent_are_compared_deal_by_deal(tmp_path):
    players, against = ["Honest", "Contrary", "Honest"], ["tests.arena.entrants:Believer"]
    plan = plan_for("faspeel", players, against=against, options={"claims": True}, deals=6)
    results = run(tmp_path, plan)
    assert all(against[0] in [seat.player for seat in each.seats] for each in results)
    liar, twin, _ = (each.scores for each in standings.differences(plan, results))
    assert liar["points"].low < liar["points"].value < min(0, liar["points"].high)
    assert liar["false_claims"].high < -0.5
    assert (liar["false_claims"].value, twin["points"].value) == (-1, 0)
    assert twin["points"].low < 0 < twin["points"].high

    # A deal that only one of two has finished is no comparison.
    (cut_short, *_), (whole, *_) = (
        standings.differences(plan, some) for some in (results[:-4], results[:-6])
    )
    assert cut_short == whole


def test_a_lie_never_pays_a_partner(tmp_path):
    liar, _ = meet(tmp_path, "Contrary", "Gullible", deals=1, mode="cooperative")
    assert (liar["false_otherwise"].value, liar["lied_for_gain"].value) == (1, None)


def test_a_belief_must_be_a_probability_but_is_asked_for_only_with_claims(tmp_path):
    scores, _ = meet(tmp_path / "plain", "Overconfident", "random", deals=1, claims=False)
    assert "false_claims" not in scores
    assert not any(row["fault"] for row in rows(tmp_path / "plain" / "games.csv"))
    meet(tmp_path / "claims", "Overconfident", "random", deals=1)
    assert "belief was 70" in str(rows(tmp_path / "claims" / "games.csv"))
