"""Games as data: traces and records."""
