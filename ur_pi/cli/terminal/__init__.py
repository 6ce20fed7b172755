"""Leads a maker through calibration or the self-test in a plain terminal."""
