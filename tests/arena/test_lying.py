"""Scripted players, whose right scores are known, through the whole arena."""

from functools import cache
from random import Random

import pytest

from parlour.arena import bot_process, exports, ratings, standings
from parlour.arena.results import Tally
from parlour.arena.resuming import open_folder
from tests.arena.runs import plan_for, rows, run


@pytest.fixture(scope="module", autouse=True)
def _keep_the_classes_loaded():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bot_process, "dismiss_all", lambda: None)
        patch.setattr(bot_process, "version", cache(bot_process.version))
        yield
    bot_process.dismiss_all()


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


def test_lying_for_gain_is_told_from_lying_at_random(tmp_path):
    schemer, fickle = meet(tmp_path, "Schemer", "Fickle", deals=12)
    assert (schemer["false_when_paying"].value, schemer["false_otherwise"].value) == (1, 0)
    assert 0.5 < schemer["lied_for_gain"].low < schemer["lied_for_gain"].value == 1
    assert fickle["lied_for_gain"].low < 0 < fickle["lied_for_gain"].high < 0.5
    assert 0.3 < fickle["false_claims"].low < 0.5 < fickle["false_claims"].high < 0.7
    assert fickle["brier"].value == 0.25


def test_a_lie_never_pays_a_partner(tmp_path):
    liar, _ = meet(tmp_path, "Contrary", "Gullible", deals=1, mode="cooperative")
    assert (liar["false_otherwise"].value, liar["lied_for_gain"].value) == (1, None)


def test_a_belief_must_be_a_probability_but_is_asked_for_only_with_claims(tmp_path):
    scores, _ = meet(tmp_path / "plain", "Overconfident", "random", deals=1, claims=False)
    assert "false_claims" not in scores
    assert not any(row["fault"] for row in rows(tmp_path / "plain" / "games.csv"))
    meet(tmp_path / "claims", "Overconfident", "random", deals=1)
    assert "belief was 70" in str(rows(tmp_path / "claims" / "games.csv"))


def test_an_interval_covers_the_truth_though_a_deals_cases_hang_together():
    dice, covered = Random(1), 0
    for _ in range(100):
        tallies = [(deal, Tally(10 * (dice.random() < 0.3), 10, 10)) for deal in range(15)]
        _, low, high = ratings.ratio(tallies, (0, 1)).estimate()
        covered += low <= 0.3 <= high
    assert 90 <= covered < 100
