"""Programs that some tests need."""

import os
import shutil

import pytest


def missing(cure):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(cure)


def need(program):
    """The program's path. Without it the test skips, or in CI, fails."""
    return shutil.which(program) or missing(f"Install {program} to run this test.")
