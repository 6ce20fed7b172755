"""`make bench`: measures each target, and exits with 1 if any is missed. Name parts to run only those."""

import os
import platform
import sys

from tests.bench import footprint, latency, speed

PARTS = {"latency": latency.measure, "speed": speed.measure, "footprint": footprint.measure}

if unknown := [name for name in sys.argv[1:] if name not in PARTS]:
    sys.exit(f"There is no part called {unknown[0]}. Use any of: {', '.join(PARTS)}.")
print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
missed = False
for name in sys.argv[1:] or PARTS:
    for result in PARTS[name]():
        print(
            f"{'met   ' if result.met else 'MISSED'} {result.what}: {result.figures} (target: {result.target})",
            flush=True,
        )
        missed |= not result.met
sys.exit(missed)
