"""The ways to wire the switches. `base.Wiring` says what each must provide."""
