"""The HTTP API and the page, served from a thread of their own."""

from ur_pi.web.addresses import phone_addresses
from ur_pi.web.server import serve

__all__ = ["phone_addresses", "serve"]
