"""Games as data: the journal, records and traces."""
