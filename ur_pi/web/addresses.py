"""The names by which this computer may be reached. Nothing here sends a packet or asks a name server."""

import socket
from ipaddress import ip_address

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")


def own_names() -> tuple[str, str]:
    """The name that mDNS gives this computer, and the bare one that a home router may."""
    name = socket.gethostname().lower().partition(".")[0]
    return f"{name}.local", name


def phone_addresses(port: int) -> list[str]:
    """Where a phone finds the page when `web.network` is on: by name first, then by each interface's IPv4 address."""
    import psutil

    numbers = [
        address.address
        for addresses in psutil.net_if_addrs().values()
        for address in addresses
        if address.family == socket.AF_INET and not ip_address(address.address).is_loopback
    ]
    return [f"http://{host}:{port}/" for host in (own_names()[0], *numbers)]
