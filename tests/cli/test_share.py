"""`parlour serve --share`, with a stand-in for cloudflared that opens no connection at all."""

import os
import sys
from itertools import pairwise
from pathlib import Path

import psutil
import pytest

from tests.support.servers import AFRESH, Server, eventually
from tests.web.guests import party

NAME = "tall-tales-told.trycloudflare.com"
# The kinds of line that the real one logs, of which only the boxed address is the tunnel's.
PREAMBLE = """
import signal, sys, time
def log(line): print("2025-01-01T00:00:00Z", line, file=sys.stderr, flush=True)
log("INF See the terms (https://www.cloudflare.com/website-terms/) and https://developers.cloudflare.com/")
log("INF Asking trycloudflare.com for a tunnel...")
"""
OPENS = f"""
signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the real one lingers too
log("INF +------+")
log("INF |  https://{NAME}      |")
log("INF Registered tunnel connection connIndex=0 protocol=http2")
for _ in range(2_000): log("INF More than a pipe holds. " * 3)
log("ERR Lost the edge")
open(sys.argv[0] + ".ready", "w").close()
time.sleep(240)
"""
BLOCKED = f"""
log("INF |  https://{NAME}      |")
log("ERR Failed to dial a quic connection")
log("INF Retrying connection in up to 2s")
"""
FAILS = """
log('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """The only cloudflared that can be found is the one that a test installs."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def write(script):
        (tmp_path / "cloudflared").write_text(f"#!{sys.executable}{PREAMBLE}{script}")
        (tmp_path / "cloudflared").chmod(0o755)

    return write


def tunnel_of(server):
    eventually(server.db.with_name("cloudflared.ready").exists)
    (tunnel,) = psutil.Process(server.process.pid).children()
    return tunnel


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_guests_come_through_the_tunnel_and_it_ends_with_the_server(install, tmp_path):
    def as_guest(address):
        # Cloudflare adds the address that it saw to whatever the guest claimed.
        forwarded = f"198.51.100.{os.urandom(1)[0]}, {address}"
        return {"Host": NAME, "Origin": f"https://{NAME}", "X-Forwarded-For": forwarded}

    install(OPENS)
    with Server(tmp_path / "parlour.db", "--share", rate_limit=True, program=AFRESH) as server:
        tunnel, (ada, _) = tunnel_of(server), party(server, "faspeel", start=False)
        after = dict(pairwise(tunnel.cmdline()))
        assert (after["--url"], after["--protocol"]) == (server.url, "auto")
        assert Path(after["--config"]).read_text() == "{}"
        assert f"https://{NAME}/t/{ada.code}" in ada.page()
        assert "Secure" in server.http.get("/", headers=as_guest("192.0.2.1")).headers["set-cookie"]
        new = {"game": "faspeel", "name": "Cy"}
        server.http.post("/api/tables", json=new, headers=as_guest("192.0.2.1")).raise_for_status()
        guesses = [server.http.get("/t/BABABA", headers=as_guest("192.0.2.1")) for _ in range(200)]
        assert 429 in {guess.status_code for guess in guesses}
        assert server.http.get("/t/BABABA", headers=as_guest("192.0.2.2")).status_code == 404
        server.process.terminate()
        said = server.process.stdout.read()
        server.process.communicate()
        assert f"Friends can join at https://{NAME}/" in said
        assert "Anyone on the internet" in said
        assert (server.process.returncode, server.log()) == (0, "")
        assert has_ended(tunnel)


def test_when_either_is_killed_no_dead_link_or_stray_tunnel_is_left(install, tmp_path):
    install(OPENS)
    with Server(tmp_path / "parlour.db", "--share") as server:
        ada, _ = party(server, "faspeel", start=False)
        assert NAME in ada.page()
        tunnel_of(server).kill()
        assert "Lost the edge" in eventually(server.log)
        assert "still open at http://127.0.0.1" in server.log()
        assert NAME not in ada.page()
        server.restart()
        tunnel = tunnel_of(server)
    if sys.platform != "linux":
        tunnel.kill()
    eventually(lambda: has_ended(tunnel))


@pytest.mark.parametrize(
    ("script", "flags", "cause"),
    [
        (None, [], "Get it from https://github.com/cloudflare/cloudflared"),
        (FAILS, [], "no such host"),
        ("time.sleep(240)", [], "did not connect"),
        (BLOCKED, [], "Failed to dial"),
        (OPENS, ["--trust-proxy", "*"], "claim any address"),
        (OPENS, ["--trust-proxy", "::1,0.0.0.0/0"], "claim any address"),
        (OPENS, ["--public-url", "https://club.example"], "leave out --public-url"),
    ],
    ids=["missing", "offline", "silent", "blocked", "any proxy", "any network", "two addresses"],
)
def test_with_no_tunnel_it_exits_with_one_line(
    install, command, tmp_path, monkeypatch, script, flags, cause
):
    if script:
        install(script)
    if script not in (FAILS, BLOCKED):
        monkeypatch.setattr("parlour.web.tunnel.PATIENCE_SECONDS", 0.2)
    status, out, complaint = command("--share", "--port", 0, "--db", tmp_path / "db", *flags)
    assert (status, out, complaint.count("\n")) == (1, "", 1)
    assert cause in complaint
