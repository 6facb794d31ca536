"""High scores going round a fleet, over a real Mosquitto."""

import json

from tests.helpers.playing import keep_name, win, win_deal
from tests.helpers.records import win_of


def others(site):
    return [(row.name, row.venue) for row in site.link_folder.inbox.scores.values()]


def win_today(site, name):
    site.click("start", "today", "play")
    win_deal(site)
    site.settle()
    keep_name(site, name)
    return site.session.play.game.name


def test_the_deal_of_the_day_is_seen_everywhere_with_its_venue_until_it_is_deleted(fleet):
    crown, anchor = fleet.add("crown"), fleet.add("anchor")
    game = win_today(crown, "Ann")
    (row,) = fleet.until(lambda: [r for r in anchor.model.fleet.daily_table(game) if r.name])
    assert (row.name, row.venue, anchor.export()["scores"]) == ("Ann", "The Crown", [])
    assert {each["cabinet"] for each in anchor.export()["fleet_scores"]} == {crown.model.id}
    anchor.click("start", "today")
    here = anchor.pixels()
    anchor.click("everywhere")
    assert "here" in anchor.targets
    assert anchor.pixels() != here
    anchor.disconnect()
    for listed in map(json.loads, fleet.office("--scores", "--json").stdout.splitlines()):
        assert fleet.office("--delete-score", listed["id"]).stdout == "Deleted.\n"
    fleet.until(lambda: not crown.export()["scores"])
    anchor.connect()
    fleet.until(lambda: not anchor.model.fleet.daily_table(game))


def test_a_rush_is_replayed_and_outlasts_a_broker_that_lost_everything(fleet):
    crown = fleet.add("crown")
    crown.click("start", "rush", "pyramid", "play")
    win_deal(crown)
    crown.settle()
    points = crown.state["rush"]["points"]
    crown.pass_time(999)
    fleet.until(lambda: fleet.retained("operator", f"{crown.root}/scores/+"))
    fleet.broker.stop(lose_everything=True)
    fleet.broker.start()
    anchor = fleet.add("anchor")
    (row,) = fleet.until(lambda: [*anchor.link_folder.inbox.scores.values()])
    assert (row.rush, row.score) == (True, points)


def test_a_score_that_is_deleted_at_its_own_cabinet_goes_from_the_others(fleet):
    crown, anchor = fleet.add("crown"), fleet.add("anchor")
    win(crown)
    fleet.until(lambda: others(anchor))
    crown.model.scores.delete([row for _, row in crown.model.scores.records.rows()])
    fleet.until(lambda: not others(anchor))


def test_a_forged_score_is_refused(fleet, caplog):
    crown, anchor = fleet.add("crown"), fleet.add("anchor")
    win(crown, win_of("astra"))
    found = fleet.until(lambda: fleet.retained("operator", f"{crown.root}/scores/+"))
    ((topic, true),) = found.items()
    fleet.until(lambda: others(anchor))
    crown.disconnect()
    score, (record,) = true["score"], true["records"]
    forgeries = [
        ({"score": 99999}, {}),
        ({"moves": 3}, {"moves": record["moves"][:3]}),
        ({"deal": score["deal"] + 1}, {"deal": score["deal"] + 1}),
        ({"daily": True}, {}),
        ({"rush": True, "score": 10**6}, {}),
        ({"game": "pyramid"}, {}),
        ({"game": "poker"}, {}),
        ({"cabinet": anchor.model.id}, {}),
    ]
    for number, (claim, proof) in enumerate(forgeries):
        ident = f"{crown.model.id}-{number:08x}"
        forged = {"score": score | {"id": ident} | claim, "records": [record | proof]}
        fleet.publish("crown", f"{topic.rpartition('/')[0]}/{ident}", true | forged)
        fleet.until(lambda ident=ident: ident in caplog.text)
    assert [row["id"] for row in anchor.export()["fleet_scores"]] == [score["id"]]
