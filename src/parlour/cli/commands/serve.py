import ipaddress
import logging
import math
import sys
import threading
import webbrowser
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option

from parlour.cli.console import say
from parlour.cli.database import Database, default_database
from parlour.cli.options import Models
from parlour.core.errors import InvalidInput

if TYPE_CHECKING:
    from parlour.web.addresses import Addresses

USUAL_PORT = 1785  # the year of the Baron's first memoirs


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
    trust_proxy: Annotated[
        str | None,
        Option(envvar="PARLOUR_TRUST_PROXY", help="Addresses whose X-Forwarded headers are true."),
    ] = None,
    keep_days: Annotated[
        float | None,
        Option(envvar="PARLOUR_KEEP_DAYS", help="Delete tables idle for so long. [default: never]"),
    ] = None,
) -> None:
    """Open the parlour."""
    from parlour.storage import open_store
    from parlour.tables.bots.roster import Roster
    from parlour.tables.rooms import Rooms
    from parlour.web import addresses, server
    from parlour.web.site import Site
    from parlour.web.throttle import Throttle

    if not math.isfinite(bot_pace):
        raise InvalidInput("--bot-pace must be a number.")
    if keep_days is not None and not keep_days > 0:
        raise InvalidInput("--keep-days must be more than 0.")
    if trust_proxy:
        _check_proxies(trust_proxy)
    logging.basicConfig(format="%(asctime)s %(message)s")
    roster = Roster()
    if models:
        from parlour.llm import ModelBot, read_models

        roster = Roster({name: partial(ModelBot, m) for name, m in read_models(models).items()})
    public_url = addresses.read_public_url(public_url) if public_url else None
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    with server.bind(host, port) as listener:
        port = listener.getsockname()[1]
        where = addresses.Addresses(host, port, public_url, addresses.lan_host(host))
        rooms = Rooms(open_store(db or default_database()), roster, bot_pace)
        site = Site(rooms, where, Throttle(enforced=not no_rate_limit))
        server.serve(
            site, listener, trust_proxy, keep_days, lambda: _welcome(where, not no_browser)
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


def _welcome(where: "Addresses", open_browser: bool) -> None:
    say(f"The parlour is open at {where.own_url}/")
    if where.shared_url:
        say(f"Friends can join at {where.shared_url}/")
        _print_qr(f"{where.shared_url}/")
    elif where.is_private:
        say("Only this computer can reach it. To let phones in, start it with --lan.")
    else:
        say("This computer is on no network, so nobody else can reach it yet.")
    say("Press Ctrl-C to close it. Games are saved as they are played.")
    if open_browser:
        # On a thread, since a browser that runs in the terminal would never return.
        threading.Thread(target=webbrowser.open, args=(f"{where.own_url}/",), daemon=True).start()


def _print_qr(url: str) -> None:
    import segno

    blocks_print = sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(url).terminal(compact=blocks_print, border=2)
