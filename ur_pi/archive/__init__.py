"""Games as data: their storage, their notations, and traces of what the board sensed."""
