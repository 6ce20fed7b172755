"""`make picture`: photographs the simulator's page in mid-game, for the README."""

import sys

from tests.support.browser import chromium
from tests.support.positions import game_at
from tests.support.rig import Rig
from ur_pi.web import serve

A_SEED_THAT_THROWS_TWO = 0

rig = Rig(game=game_at(light="A3 B1 B5 home", dark="C3 C1 B3 B8 home"), seed=A_SEED_THAT_THROWS_TWO)
rig.press("roll", then=1600)
with serve(rig.simulator.daemon, rig.simulator, 0) as address, chromium() as browser:
    page = browser.new_page(viewport={"width": 1000, "height": 720})
    page.goto(address)
    page.get_by_text("Light threw 2").wait_for()
    page.screenshot(path=sys.argv[1], clip={"x": 0, "y": 0, "width": 1000, "height": 660})
