"""Where the app is: its path, and the addresses at which phones can reach this machine."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from urllib.parse import quote

import ifaddr
from starlette.types import Scope

# Containers, virtual machines and VPNs: a phone on the Wi-Fi reaches none of them.
_VIRTUAL = re.compile(
    r"br-|bridge|cni|docker|lx[cd]|podman|tailscale|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt"
)


def root_path(scope: Scope) -> str:
    """The path that the app is served under, for use in a URL: "/games", or "" at the root."""
    return quote(scope.get("root_path", "")).rstrip("/")


def route_path(scope: Scope) -> str:
    """A request's path within the app, which is what Starlette matches routes against."""
    path: str = scope["path"]
    root = scope.get("root_path", "")
    return path.removeprefix(root) if f"{path}/".startswith(f"{root}/") else path


def network_addresses() -> list[str]:
    """From this machine's interfaces. No other host is contacted."""
    return ranked(
        (adapter.name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def ranked(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Usable IPv4 addresses, the likeliest to be the home network's first."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface
        return (
            bool(_VIRTUAL.match(name)),
            not IPv4Address(address).is_private,
            not address.startswith("192.168."),
        )

    return [
        address
        for _, address in sorted(interfaces, key=unlikeliness)
        if not (IPv4Address(address).is_loopback or IPv4Address(address).is_link_local)
    ]


def is_everywhere(host: str) -> bool:
    """Whether listening on `host` means every interface."""
    return host in ("", "0.0.0.0", "::")


def is_this_machine(host: str) -> bool:
    """Whether `host` would mean the phone itself, if a phone were sent to it."""
    try:
        return is_everywhere(host) or ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
