"""How this server can be reached, and the links that let a browser in."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

import psutil

from trickbook.dashboard.runtime.keys import AccessKey
from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr

_EVERY_ADDRESS = ("0.0.0.0", "::")
_USUAL_PORT = re.compile(r"(:80|:443)?/?$")  # an Origin header omits the default port
_NAME = re.compile(r"(https?://)?([\w.*-]+|\[[\da-f:]+\])(:\d{1,5})?/?", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class Site:
    host: str
    port: int
    key: AccessKey
    names: tuple[str, ...] = ()  # from --allow-host: host names or whole addresses
    public: bool = False

    def __post_init__(self) -> None:
        for name in self.names:
            if not _NAME.fullmatch(name) or not hostname(name):
                raise UsageError(
                    tr(
                        "--allow-host takes a name or an address, such as https://cards.example.org, and not {name}.",
                        name=name,
                    )
                )

    @property
    def needs_key(self) -> bool:
        """Decided by how it was started, since behind a proxy every request comes from this computer."""
        return self.public or bool(self.names) or not is_loopback(self.host)

    @property
    def own_address(self) -> str:
        """For a browser on this computer."""
        return self._address("localhost" if self.host in _EVERY_ADDRESS else self.host)

    def outside_addresses(self) -> list[str]:
        """For a browser elsewhere, the likeliest first."""
        if self.names:
            return [self._named_address(name) for name in self.names if "*" not in name]
        hosts = _network_addresses() if self.host in _EVERY_ADDRESS else [self.host]
        return [self._address(host) for host in hosts if not is_loopback(host)]

    def has_origin(self, origin: str) -> bool:
        """A name that was given as a whole address must match as a whole."""
        return any(
            fnmatchcase(origin, _USUAL_PORT.sub("", each.lower()))
            if "://" in each
            else fnmatchcase(hostname(origin), hostname(each))
            for each in self.names
        )

    def answers_to(self, name: str) -> bool:
        """Other names are refused, so that a web page elsewhere cannot get in through DNS rebinding."""
        if not self.names and not is_loopback(self.host):
            return True  # a rebound page is under another name, so it lacks the owner's cookie
        patterns = self.host.lower(), *map(hostname, self.names)
        return is_loopback(name) or any(fnmatchcase(name, each) for each in patterns)

    def owners_link(self, address: str) -> str:
        """Browsers never send what follows a #, so it is in no proxy's log and no Referer."""
        return f"{address}/key#{self.key.read()}"

    def pad_link(self, address: str, pad: int) -> str:
        return f"{address}/table/{pad}/key#{self.key.pad_code(pad)}"

    def _named_address(self, name: str) -> str:
        if "://" in name:
            return name.rstrip("/")
        is_complete = is_loopback(self.host) or re.search(r":\d+", name.rpartition("]")[2])
        return f"http://{name.rstrip('/')}" + ("" if is_complete else f":{self.port}")

    def _address(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


def hostname(address: str) -> str:
    """Of a URL or a Host header, and empty if it is neither."""
    try:
        return (urlsplit(address if "://" in address else f"//{address}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _network_addresses() -> list[str]:
    """Home networks mostly use 192.168 or 10, while containers and virtual machines take 172."""
    running = {name for name, card in psutil.net_if_stats().items() if card.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET and not each.address.startswith("169.254.")
    ]
    return sorted(found, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))
