"""Who is let in, and with what headers: Host, Origin, cookies, proxies and sub-paths."""

import re

import pytest
from websockets.exceptions import InvalidStatus

from parlour import InvalidInput
from parlour.web.addresses import Addresses, read_public_url
from tests.support.servers import Server
from tests.web.guests import party
from tests.web.scripts import dial, refusal

NEW_TABLE = {"game": "faspeel", "name": "Ada"}
PUBLIC = {"Host": "club.example"}


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    db = tmp_path_factory.mktemp("proxied") / "parlour.db"
    with Server(db, "--public-url", "https://club.example/games") as running:
        yield running


@pytest.mark.parametrize("path", ["/", "/docs", "/nowhere", "/api/tables/AAAAAA"])
def test_every_reply_has_a_strict_policy_and_is_not_cached(server, path):
    headers = server.http.get(path).headers
    policy = dict(part.split(" ", 1) for part in headers["content-security-policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert policy.pop("img-src") == "'self' blob: data:"  # for the evening's picture
    assert set(policy.values()) == {"'none'", "'self'"}
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["referrer-policy"] == "same-origin"
    assert headers["cache-control"] == "no-store"


def test_the_cookie_is_kept_from_scripts_and_other_sites(server):
    flags = set(server.http.get("/").headers["set-cookie"].split("; "))
    assert {"HttpOnly", "SameSite=lax", "Path=/"} <= flags
    assert "Secure" not in flags  # a phone on the same network has no TLS


def test_behind_tls_the_cookie_is_secure_and_kept_to_the_sub_path(proxied):
    cookie = proxied.http.get("/games/", headers=PUBLIC).headers["set-cookie"]
    assert {"Secure", "Path=/games"} <= set(cookie.split("; "))


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1", "://"])
def test_another_site_can_neither_post_nor_open_a_socket(server, origin):
    ada, _ = party(server, "faspeel")
    for path in (f"/t/{ada.code}/do", "/quick/faspeel", "/api/tables"):
        refusal(ada.http.post(path, json=NEW_TABLE, headers={"Origin": origin}), 403)
    for path in (f"/t/{ada.code}/socket", f"/api/tables/{ada.code}/live"):
        url = f"ws://127.0.0.1:{server.port}{path}"
        with pytest.raises(InvalidStatus, match="403"), dial(url, origin=origin):
            pass


def test_our_own_origin_and_the_public_one_are_let_in(proxied):
    for origin in (proxied.url, "https://club.example"):
        assert proxied.http.post(
            "/api/tables", json=NEW_TABLE, headers={"Origin": origin}
        ).is_success


def test_on_loopback_only_our_own_names_are_answered(server, proxied):
    for host in ("localhost:1785", "[::1]", "127.0.0.1"):
        assert server.http.get("/", headers={"Host": host}).is_success
    for host in ("club.example", "127.0.0.1.example", "club.example@localhost", "[", "localhost:x"):
        assert "--public-url" in refusal(server.http.get("/", headers={"Host": host}), 403)
    assert proxied.http.get("/", headers=PUBLIC).is_success


def test_on_a_network_any_well_formed_name_is_answered():
    addresses = Addresses("0.0.0.0", 1785)
    assert all(map(addresses.accepts_host, ("attic.local:1785", "my_pc", "[fe80::1]:1785")))
    assert not any(map(addresses.accepts_host, ("attic.local/x", "[", "attic:99999")))


@pytest.mark.parametrize("prefix", ["/games", ""])
def test_under_a_sub_path_every_link_keeps_to_it_whether_or_not_the_proxy_strips_it(
    proxied, prefix
):
    code = proxied.http.post(f"{prefix}/api/tables", json=NEW_TABLE).json()["code"]
    for path in ("/", "/docs", "/new/faspeel", f"/t/{code}", f"/t/{code}/screen"):
        page = proxied.http.get(prefix + path, headers=PUBLIC).raise_for_status().text
        links = re.findall(r'(?:href|src|action|data-here|data-upload)="([^#?].*?)"', page)
        assert links
        assert all(link.startswith("/games/") for link in links), links
    assert "club.example/games" in page  # where the television sends guests
    joined = proxied.http.get(f"{prefix}/join", params={"code": code})
    assert joined.headers["location"] == f"/games/t/{code}"
    with dial(f"ws://127.0.0.1:{proxied.port}{prefix}/api/tables/{code}/live") as line:
        line.say({})
        assert line.table()["code"] == code


def test_a_public_url_is_read_as_a_browser_would_write_it():
    assert read_public_url("https://club.example:443/games/") == "https://club.example/games"
    assert read_public_url("http://club.example:8080") == "http://club.example:8080"
    for url in ("club.example", "ftp://club.example", "https://club.example/?a", "http://club:x"):
        with pytest.raises(InvalidInput, match="--public-url"):
            read_public_url(url)
