"""`parlour serve`: its settings, what it prints, and how it refuses to start."""

import os
import socket
import sys
from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace

import pytest
import segno

from parlour import cli
from parlour.web import server as web_server
from tests.support.servers import eventually, free_port


@pytest.fixture
def serve(command, monkeypatch, tmp_path):
    """Runs the command up to the moment of serving. Whatever is asked, it binds to loopback."""
    bind, asked = web_server.bind, SimpleNamespace(opened=[])

    def bind_loopback(host, port):
        asked.host = host
        return bind("127.0.0.1", port)

    def stop_at_once(site, listener, trusted_proxies, housekeeper, on_ready):
        (
            asked.site,
            asked.trusted_proxies,
        ) = site, trusted_proxies
        asked.keep_days = housekeeper.keep_days
        on_ready()
        with pytest.raises(StopIteration):  # with nothing to flush, closing never waits
            site.rooms.store.close().send(None)

    def run(*flags, **variables):
        for name, value in {"PORT": 0, "DB": tmp_path / "parlour.db", **variables}.items():
            monkeypatch.setenv(f"PARLOUR_{name}", str(value))
        asked.status, asked.out, asked.err = command(*flags)
        return asked

    monkeypatch.setattr(web_server, "bind", bind_loopback)
    monkeypatch.setattr(web_server, "serve", stop_at_once)
    monkeypatch.setattr("webbrowser.open", asked.opened.append)
    return run


def refusal(result):
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    return result.err


def set_adapters(monkeypatch, **addresses):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


def test_with_no_arguments_it_serves_loopback_and_opens_a_browser(serve):
    result = serve()
    assert (result.status, result.host) == (0, "127.0.0.1")
    assert "Only this computer can reach it" in result.out
    (opened,) = eventually(lambda: result.opened)
    assert opened.startswith(f"http://127.0.0.1:{result.site.addresses.port}/operator/")
    assert opened in result.out


def test_lan_prints_the_address_that_a_phone_can_reach_and_its_qr_code(serve, monkeypatch, capsys):
    set_adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.23")
    result = serve("--lan", "--no-browser")
    url = f"http://192.168.1.23:{result.site.addresses.port}/"
    segno.make_qr(url).terminal(compact=True, border=2)
    assert f"Friends can join at {url}\n{capsys.readouterr().out}" in result.out
    assert (result.host, result.opened) == ("0.0.0.0", [])


@pytest.mark.parametrize("adapter", ["bridge100", "wg0", "nordlynx", "ztks5abcde", "unheard-of0"])
def test_lan_offers_the_real_adapter_first_and_names_the_others(serve, monkeypatch, adapter):
    set_adapters(monkeypatch, **{adapter: "192.168.2.1", "en0": "10.0.0.7"})
    out = serve("--lan", "--no-browser").out
    assert "Friends can join at http://10.0.0.7:" in out
    assert "also at http://192.168.2.1:" in out


def test_lan_on_no_network_says_so(serve, monkeypatch):
    set_adapters(monkeypatch, lo="127.0.0.1")
    assert "This computer is on no network" in serve("--lan", "--no-browser").out


def test_settings_come_from_variables_and_a_flag_overrules_one(serve, tmp_path):
    port = free_port()
    result = serve(
        "--keep-days=7",
        KEEP_DAYS=90,
        HOST="::1",
        PORT=port,
        DB=tmp_path / "club.db",
        PUBLIC_URL="https://club.example/parlour/",
        TRUST_PROXY="127.0.0.1, 10.0.0.0/8",
        NO_BROWSER="true",
    )
    assert (result.host, result.site.addresses.port, result.keep_days) == ("::1", port, 7)
    assert (result.trusted_proxies, result.opened) == ("127.0.0.1, 10.0.0.0/8", [])
    assert "Friends can join at https://club.example/parlour/\n" in result.out
    assert (tmp_path / "club.db").exists()


def test_the_database_is_in_the_users_data_folder_by_default(serve, monkeypatch, tmp_path):
    monkeypatch.setattr("parlour.cli.options.user_data_path", lambda name, **_: tmp_path / name)
    assert serve("--no-browser", DB="").status == 0
    assert (tmp_path / "parlour" / "parlour.db").exists()


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"BOT_PACE": "inf"}, "--bot-pace must be a number"),
        ({"KEEP_DAYS": 0}, "--keep-days must be more than 0"),
        ({"PUBLIC_URL": "club.example"}, "--public-url must look like"),
        ({"TRUST_PROXY": "nginx"}, "--trust-proxy takes addresses"),
        ({"SCRIBE_MODEL": "tiny"}, "--scribe-model goes with --scribe"),
        ({"MODELS": "no-such-models.toml"}, "no-such-models.toml"),
    ],
)
def test_a_bad_setting_gets_one_line(serve, setting, cause):
    assert cause in refusal(serve(**setting))


def test_a_port_in_use_gets_one_line(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(serve("--port", port))


def test_a_second_server_on_the_same_file_is_refused_and_the_first_plays_on(serve, server):
    assert "another Parlour server is using it" in refusal(serve("--db", server.db))
    assert server.table("faspeel")[0].look()["status"] == "playing"


@contextmanager
def as_an_ordinary_user():
    """Nothing is unwritable to root."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


def test_a_database_that_cannot_be_written_gets_one_line(serve, tmp_path, monkeypatch):
    # The commands are found by listing a folder, which an ordinary user may not be able to read.
    monkeypatch.setattr(cli, "build", cache(cli.build))
    assert serve("--no-browser").status == 0  # and everything is imported while we still may
    (tmp_path / "parlour.db").chmod(0o444)
    with as_an_ordinary_user():
        complaint = refusal(serve())
    assert complaint.startswith(f"Cannot use the database {tmp_path / 'parlour.db'}: ")
    assert "Permission denied" in complaint or "readonly" in complaint


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("letter.txt", "file is not a database"),
        ("letter.txt/parlour.db", "letter.txt is not a folder"),
        (".", "it is a folder"),
    ],
)
def test_a_path_that_is_no_database_gets_one_line_and_is_unharmed(serve, tmp_path, name, cause):
    (tmp_path / "letter.txt").write_text("Dear Baron, " * 100)
    assert cause in refusal(serve("--db", tmp_path / name))
    assert (tmp_path / "letter.txt").read_text() == "Dear Baron, " * 100


def test_without_the_postgres_extra_one_line_says_how_to_get_it(serve, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "parlour.storage.postgres", raising=False)
    complaint = refusal(serve("--db", f"postgresql://127.0.0.1:{free_port()}/parlour"))
    assert 'pip install ".[postgres]"' in complaint


def test_a_postgresql_server_that_is_not_there_gets_one_line(serve):
    complaint = refusal(serve("--db", f"postgresql://127.0.0.1:{free_port()}/parlour"))
    assert "Connection refused" in complaint
