"""One module for each way to wire the switches, and one for each way to drive the LEDs. `registry` lists them.

A module holds all that is particular to its hardware. The config, the devices, `calibrate`, `selftest`, `doctor` and
`wiring` ask it, and never test its name. Every command imports these modules, so they import hardware libraries late.
"""
