"""Makes the built-in networks. `python -m ur_pi.opponent.train` is its command."""
