"""Where a server can be reached, and which callers that lets it trust."""

import ipaddress
import re
import secrets
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import ifaddr

from parlour.core.errors import InvalidInput

EVERY_ADDRESS = "0.0.0.0"

_WEB_ADDRESS = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~-]+)*/?", re.ASCII)
# Adapters that a phone cannot reach, though their addresses look as if it could.
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtual|lx[cd]|cni|podman"
    r"|tun|^tap|tailscale|wireguard|nordlynx|zerotier|hamachi|vpn|warp|^(wg|zt|ppp|ipsec)",
    re.IGNORECASE,
)
_REAL = re.compile(r"^(en|eth|wl)|ethernet|wi-?fi|wireless", re.IGNORECASE)


@dataclass
class Addresses:
    host: str
    port: int
    public_url: str | None = None
    """A tunnel's is taken away again if it closes."""
    is_tunnelled: bool = False
    operators_token: str = field(default_factory=secrets.token_urlsafe)

    def __post_init__(self) -> None:
        self.move_to(self.host)

    def move_to(self, host: str) -> None:
        self.host, self._lan_hosts = host, lan_hosts(host)

    @property
    def base(self) -> str:
        """The path under which every link lies: empty, or like `/parlour`."""
        return urlsplit(self.public_url or "").path

    @property
    def lan_urls(self) -> list[str]:
        """For phones on this computer's networks, the likeliest first."""
        return [*map(self._url, self._lan_hosts)]

    @property
    def own_url(self) -> str:
        """For a browser on this machine."""
        return self._url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    @property
    def operators_url(self) -> str:
        return f"{self.own_url}/operator/{self.operators_token}"

    @property
    def shared_url(self) -> str | None:
        """For everyone else, if they can come at all."""
        return self.public_url or next(iter(self.lan_urls), None)

    @property
    def is_private(self) -> bool:
        return is_loopback(self.host)

    def accepts_host(self, host: str) -> bool:
        """On loopback, a strange name can only be a site that has pointed its DNS at us."""
        name = _host_name(host)
        if not self.is_private:
            return bool(name) or not host  # a load balancer's probe may give none
        return is_loopback(name) or name == urlsplit(self.public_url or "").hostname

    def accepts_origin(self, origin: str, host: str) -> bool:
        ours = [f"http://{host}", f"https://{host}"]
        if self.public_url:
            ours.append(self.public_url.removesuffix(self.base))
        return origin.lower() in (each.lower() for each in ours)

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{self.base}"


def read_public_url(url: str) -> str:
    if not _WEB_ADDRESS.fullmatch(url) or not _host_name(url.split("/")[2]):
        raise InvalidInput(f"--public-url must look like https://example.org/parlour, not {url!r}.")
    # A browser leaves a default port out of its Origin.
    return re.sub(r"^(http://[^/]+):80\b|^(https://[^/]+):443\b", r"\1\2", url.rstrip("/"))


def require_proxies(listed: str, is_shared: bool) -> None:
    """A mistyped address would match nobody, and every guest would share the proxy's limits."""
    try:
        each = ["::/0"] if listed == "*" else map(str.strip, listed.split(","))
        networks = [*map(ipaddress.ip_network, each)]
    except ValueError:
        raise InvalidInput(
            f"--trust-proxy takes addresses like 127.0.0.1,10.0.0.0/8, not {listed!r}."
        ) from None
    if is_shared and any(network.prefixlen == 0 for network in networks):
        raise InvalidInput("With --share, that --trust-proxy would let guests claim any address.")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def lan_hosts(bound_to: str) -> tuple[str, ...]:
    """The addresses at which others may reach a server, with those of real adapters first."""
    if bound_to not in ("0.0.0.0", "::"):
        return () if is_loopback(bound_to) else (bound_to,)
    found = [
        (_doubt_about(adapter.nice_name), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return tuple(host for *_, host in sorted(found))


def _doubt_about(adapter: str) -> int:
    return 2 if _VIRTUAL.search(adapter) else 0 if _REAL.search(adapter) else 1


def _host_name(host: str) -> str:
    """The name in `name:port`, or nothing if that is malformed."""
    try:
        address = urlsplit(f"//{host}")
        _ = address.port  # checked only when it is read
    except ValueError:
        return ""
    return (address.hostname or "") if address.netloc == host and "@" not in host else ""
