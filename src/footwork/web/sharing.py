"""Where other devices can find this one."""

from functools import lru_cache
from ipaddress import IPv4Address

import ifaddr
import segno


def lan_addresses() -> list[str]:
    """A home network's address comes before a VPN's or a container's."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = [IPv4Address(each) for each in found if isinstance(each, str)]
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


@lru_cache(32)
def qr_code(url: str) -> str:
    return segno.make(url).svg_data_uri(scale=6, light="white")
