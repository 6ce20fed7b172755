"""The HTTP API and the page, served on loopback from a thread of their own."""

from ur_pi.web.server import serve

__all__ = ["serve"]
