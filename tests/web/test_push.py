"""A turn finds someone who is away."""

import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.support.push_service import CONTACT, TRUSTING, PushService
from tests.support.rooms import SET_UP
from tests.support.servers import Server, eventually
from tests.web.guests import party


@pytest.fixture
def service(tmp_path, monkeypatch):
    with PushService(tmp_path) as running:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
        yield running


def pushing(database):
    return Server(database, "--push", CONTACT, program=TRUSTING)


def subscribe(guest, subscription):
    return guest.http.post(f"/t/{guest.code}/push", json=subscription, params={"lang": "de"})


def leave(guest, watcher):
    with guest.socket(guest.state()["at"]):
        pass
    eventually(lambda: 'class="tag away"' in watcher.page())


def test_each_turn_and_countdown_is_told_once_across_restarts_and_servers(database, service):
    with ExitStack() as running:
        server = running.enter_context(pushing(database))
        ada, bo = party(server, "faspeel", first=0)
        for guest in (ada, bo):
            guest.play(**SET_UP)
        if "://" in database:
            other = running.enter_context(pushing(database))
            ada.watcher.on(other).look()
        key = bo.http.get(f"/t/{bo.code}/push").json()["key"]
        subscribe(bo, service.subscription).raise_for_status()
        ada.play("flip")  # Bo is here, and needs no telling
        bo.play("flip")
        leave(bo, ada)

        service.answering.clear()
        ada.play("flip")
        assert service.receive(key) == {"title": "Du bist dran", "game": "Faspeel", "code": bo.code}
        ada.do("talk", gesture="huzzah")  # a service that hangs holds up nothing
        service.answering.set()
        server.restart()
        service.status = 307
        ada.do("about", step="countdown", person=bo.id)
        assert service.receive(key)["title"] == "Das Haus spielt bald für dich"
        eventually(lambda: "refused" in server.log() + (other.log() if "://" in database else ""))
        assert service.requests.empty()


def test_only_a_seat_may_subscribe_to_a_known_service_and_what_is_gone_is_dropped(
    tmp_path, service
):
    with pushing(tmp_path / "parlour.db") as server:
        ada, bo = party(server, "faspeel", start=False)
        sound = service.subscription
        assert subscribe(bo.stranger(), sound).status_code == 401
        for endpoint in (
            service.origin.replace("https", "http") + "/",
            "https://localhost/",
            "https://fcm.googleapis.com.example/",
            "https://fcm.googleapis.com@localhost/",
            "https://fcm.googleapis.com:8443/",
            "https://localhost/.push.apple.com/",
        ):
            assert subscribe(bo, {**sound, "endpoint": endpoint}).status_code == 422
        for keys in ({}, {"p256dh": "", "auth": ""}, {"p256dh": "B" * 87, "auth": "é"}):
            assert subscribe(bo, {**sound, "keys": keys}).status_code == 422

        def stored():
            with closing(sqlite3.connect(server.db)) as db:
                return db.execute("SELECT count(*) FROM subscriptions").fetchone()[0]

        subscribe(bo, sound).raise_for_status()
        assert stored() == 1
        key = bo.http.get(f"/t/{bo.code}/push").json()["key"]
        service.status = 503
        service.answering.clear()
        ada.start()
        leave(bo, ada)  # as one does whose line was dead already
        first = service.receive(key)
        service.status = 410
        service.answering.set()
        assert service.receive(key) == first
        eventually(lambda: stored() == 0)
