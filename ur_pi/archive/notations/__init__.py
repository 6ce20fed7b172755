"""Games as text: records in JSON and RGN, the JSON of the API, and listings for a terminal."""
