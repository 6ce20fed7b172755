"""Life as a system service: systemd's notifications, the journal, safe shutdown, and who holds the pins."""
