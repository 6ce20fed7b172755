"""Games on disk: the journal that the daemon writes, and the library that anyone reads."""
