import gc
import ipaddress
import logging
import math
import sys
import threading
import time
import webbrowser
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option

from parlour.cli.console import complain, say
from parlour.cli.options import Database, Models, default_database
from parlour.core.errors import InvalidInput, needs_extra

if TYPE_CHECKING:
    from parlour.web.addresses import Addresses
    from parlour.web.site import Site

USUAL_PORT = 1785  # the year of the Baron's first memoirs
USUAL_STORAGE_LIMIT = 4_096


def command(
    host: Annotated[
        str | None,
        Option(envvar="PARLOUR_HOST", help="The address to listen on. [default: loopback]"),
    ] = None,
    port: Annotated[
        int, Option(envvar="PARLOUR_PORT", min=0, max=65535, help="0 picks a free one.")
    ] = USUAL_PORT,
    lan: Annotated[
        bool, Option("--lan", envvar="PARLOUR_LAN", help="Let in phones on this network.")
    ] = False,
    share: Annotated[
        bool,
        Option("--share", envvar="PARLOUR_SHARE", help="Let in friends anywhere, by cloudflared."),
    ] = False,
    public_url: Annotated[
        str | None, Option(envvar="PARLOUR_PUBLIC_URL", help="The address of a tunnel or proxy.")
    ] = None,
    db: Database = None,
    no_browser: Annotated[
        bool, Option("--no-browser", envvar="PARLOUR_NO_BROWSER", help="Do not open a browser.")
    ] = False,
    no_rate_limit: Annotated[
        bool,
        Option("--no-rate-limit", envvar="PARLOUR_NO_RATE_LIMIT", help="For tests and benchmarks."),
    ] = False,
    bot_pace: Annotated[
        float, Option(envvar="PARLOUR_BOT_PACE", min=0, help="Scales bots' pauses; 0 for none.")
    ] = 1.0,
    models: Models = None,
    scribe: Annotated[
        bool, Option("--scribe", envvar="PARLOUR_SCRIBE", help="Take down spoken tales.")
    ] = False,
    scribe_model: Annotated[
        str | None,
        Option(
            envvar="PARLOUR_SCRIBE_MODEL", help="A size of Whisper, or a folder. [default: base]"
        ),
    ] = None,
    push: Annotated[
        str | None,
        Option(
            envvar="PARLOUR_PUSH",
            metavar="CONTACT",
            help="Notify people of their turn. Push services want your mailto: or https address.",
        ),
    ] = None,
    trust_proxy: Annotated[
        str | None,
        Option(envvar="PARLOUR_TRUST_PROXY", help="Addresses whose X-Forwarded headers are true."),
    ] = None,
    keep_days: Annotated[
        float | None,
        Option(envvar="PARLOUR_KEEP_DAYS", help="Delete tables idle for so long. [default: never]"),
    ] = None,
    storage_limit: Annotated[
        int,
        Option(envvar="PARLOUR_STORAGE_LIMIT", min=1, help="The megabytes that may be stored."),
    ] = USUAL_STORAGE_LIMIT,
) -> None:
    """Open the parlour."""
    gc.set_threshold(100_000)  # a start makes many objects, and hardly any are garbage
    from parlour.scribe import Scribe
    from parlour.storage.location import open_store
    from parlour.web import addresses, server, tunnel
    from parlour.web.housekeeping import Housekeeper
    from parlour.web.site import Site
    from parlour.web.throttle import Throttle

    if not math.isfinite(bot_pace):
        raise InvalidInput("--bot-pace must be a number.")
    if keep_days is not None and not keep_days > 0:
        raise InvalidInput("--keep-days must be more than 0.")
    if trust_proxy:
        _check_proxies(trust_proxy)
    if share and public_url:
        raise InvalidInput("--share makes an address of its own, so leave out --public-url.")
    if share and trust_proxy and _trusts_everyone(trust_proxy):
        raise InvalidInput("With --share, that --trust-proxy would let guests claim any address.")
    if scribe_model and not scribe:
        raise InvalidInput("--scribe-model goes with --scribe.")
    if push:
        with needs_extra("push"):
            from parlour.web.push import Pusher
    cloudflared = tunnel.find_cloudflared() if share else None
    logging.basicConfig(format="%(asctime)s %(message)s")
    seated = None
    if models:
        from parlour.llm import ModelBot, read_models

        seated = {name: partial(ModelBot, m) for name, m in read_models(models).items()}
    public_url = addresses.read_public_url(public_url) if public_url else None
    writer = Scribe(scribe_model or "base") if scribe else None
    host = host or (addresses.EVERY_ADDRESS if lan else "127.0.0.1")
    with server.bind(host, port) as listener, ExitStack() as running:
        port = listener.getsockname()[1]
        where = addresses.Addresses(host, port, public_url)
        database = open_store(db or default_database())
        database.budget.limit = storage_limit * 2**20
        housekeeper = Housekeeper(database, seated, bot_pace, keep_days)
        site = Site(housekeeper.rooms, where, Throttle(enforced=not no_rate_limit), writer)
        if push:
            site.subscribe = Pusher(push, database, site.rooms).subscribe
        if cloudflared:
            opened = running.enter_context(tunnel.open_tunnel(cloudflared, where.own_url))
            where.public_url, where.is_tunnelled = opened.url, True
            trust_proxy = _with_this_computer(trust_proxy, listener.getsockname()[0])

        def on_ready() -> None:
            _welcome(where, share, open_browser=not no_browser)
            if cloudflared:
                opened.on_end(partial(_lose_tunnel, site))

        server.serve(site, listener, trust_proxy, housekeeper, on_ready)


def _with_this_computer(proxies: str | None, bound_to: str) -> str:
    """The tunnel calls from here, and names each guest in X-Forwarded-For."""
    return ",".join(filter(None, [proxies, "127.0.0.1,::1", bound_to]))


def _trusts_everyone(proxies: str) -> bool:
    return any(each.strip().endswith(("*", "/0")) for each in proxies.split(","))


def _lose_tunnel(site: "Site", last_words: str) -> None:
    time.sleep(0.3)  # Ctrl-C reaches the tunnel too, and may be heard there first
    if not site.rooms.closing:
        site.addresses.public_url = None
        site.rooms.uptime.is_cut_off = site.addresses.is_private
        complain(
            f"The tunnel has closed: {last_words}\n"
            f"Games are safe, and the parlour is still open at {site.addresses.own_url}/. "
            "Start it again for a new address, at which players will need their keys."
        )


def _check_proxies(listed: str) -> None:
    """A mistyped address would match nobody, and every guest would share the proxy's limits."""
    try:
        for each in listed.split(",") if listed != "*" else ():
            ipaddress.ip_network(each.strip())
    except ValueError:
        raise InvalidInput(
            f"--trust-proxy takes addresses like 127.0.0.1,10.0.0.0/8, not {listed!r}."
        ) from None


def _welcome(where: "Addresses", by_tunnel: bool, open_browser: bool) -> None:
    say(f"The parlour is open at {where.own_url}/")
    if where.shared_url:
        say(f"Friends can join at {where.shared_url}/")
        _print_qr(f"{where.shared_url}/")
        if by_tunnel:
            say(
                "Anyone on the internet who has that address can now reach this parlour, and open "
                "tables. The traffic passes through Cloudflare. It may take a minute to answer."
            )
        if others := [url for url in where.lan_urls if url != where.shared_url]:
            say(f"On this computer’s networks it is also at {'/ and '.join(others)}/")
            if not where.public_url:
                say("To put one of those in links and QR codes, give it to --public-url.")
    elif where.is_private:
        say("Only this computer can reach it. A lobby has a button to let phones in.")
        say("For friends who are far away, start it with --share.")
    else:
        say("This computer is on no network, so nobody else can reach it yet.")
    say(f"To give someone back a lost seat, first open {where.operators_url}")
    say("Press Ctrl-C to close it. Games are saved as they are played.")
    if open_browser:
        # On a thread, since a browser that runs in the terminal would never return.
        threading.Thread(target=webbrowser.open, args=(where.operators_url,), daemon=True).start()


def _print_qr(url: str) -> None:
    import segno

    blocks_print = sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(url).terminal(compact=blocks_print, border=2)
