"""What the board sensed, event by event: recorded, read and replayed."""
