"""Referee and light guide for a physical Royal Game of Ur board."""

from ur_pi.compat import serve_old_spellings

serve_old_spellings()
