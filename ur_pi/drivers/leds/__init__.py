"""The ways to drive the LEDs. `base.LedDriver` says what each must provide."""
