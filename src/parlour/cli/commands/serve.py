import gc
import logging
import math
import sys
import threading
import time
import webbrowser
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from parlour.cli.console import complain, say
from parlour.cli.options import Database, Models, default_database
from parlour.core.errors import InvalidInput, needs_extra

if TYPE_CHECKING:
    from parlour.web.addresses import Addresses
    from parlour.web.site import Site

USUAL_PORT = 1785  # the year of the Baron's first memoirs
USUAL_STORAGE_LIMIT = 4_096


def _setting(name: str, help: str, **more: Any) -> object:
    """Each flag may also be given as a variable."""
    variable = f"PARLOUR_{name.upper().replace('-', '_')}"
    return Option(f"--{name}", envvar=variable, help=help, **more)


def command(
    host: Annotated[
        str | None, _setting("host", "The address to listen on. [default: loopback]")
    ] = None,
    port: Annotated[int, _setting("port", "0 picks a free one.", min=0, max=65535)] = USUAL_PORT,
    lan: Annotated[bool, _setting("lan", "Let in phones on this network.")] = False,
    share: Annotated[bool, _setting("share", "Let in friends anywhere, by cloudflared.")] = False,
    public_url: Annotated[
        str | None, _setting("public-url", "The address of a tunnel or proxy.")
    ] = None,
    db: Database = None,
    no_browser: Annotated[bool, _setting("no-browser", "Do not open a browser.")] = False,
    no_rate_limit: Annotated[bool, _setting("no-rate-limit", "For tests and benchmarks.")] = False,
    bot_pace: Annotated[
        float, _setting("bot-pace", "Scales bots' pauses; 0 for none.", min=0)
    ] = 1.0,
    models: Models = None,
    scribe: Annotated[bool, _setting("scribe", "Take down spoken tales.")] = False,
    scribe_model: Annotated[
        str | None, _setting("scribe-model", "A size of Whisper, or a folder. [default: base]")
    ] = None,
    push: Annotated[
        str | None,
        _setting(
            "push",
            "Notify people of their turn. Push services want your mailto: or https address.",
            metavar="CONTACT",
        ),
    ] = None,
    trust_proxy: Annotated[
        str | None, _setting("trust-proxy", "Addresses whose X-Forwarded headers are true.")
    ] = None,
    keep_days: Annotated[
        float | None, _setting("keep-days", "Delete tables idle for so long. [default: never]")
    ] = None,
    storage_limit: Annotated[
        int, _setting("storage-limit", "The megabytes that may be stored.", min=1)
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
        addresses.require_proxies(trust_proxy, is_shared=share)
    if share and public_url:
        raise InvalidInput("--share makes an address of its own, so leave out --public-url.")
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
        bound_to, port = listener.getsockname()[:2]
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
            # The tunnel calls from here, and names each guest in X-Forwarded-For.
            trust_proxy = ",".join(filter(None, [trust_proxy, "127.0.0.1,::1", bound_to]))

        def on_ready() -> None:
            _welcome(where, open_browser=not no_browser)
            if cloudflared:
                opened.on_end(partial(_lose_tunnel, site))

        server.serve(site, listener, trust_proxy, housekeeper, on_ready)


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


def _welcome(where: "Addresses", open_browser: bool) -> None:
    say(f"The parlour is open at {where.own_url}/")
    if where.shared_url:
        say(f"Friends can join at {where.shared_url}/")
        _print_qr(f"{where.shared_url}/")
        if where.is_tunnelled:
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
