"""The whole daemon on the twin, on a fake clock."""

from random import Random

from ur_pi.config import parse_config
from ur_pi.simulator import Simulator
from ur_pi.web.state import state


def seeded_dice(seed):
    random = Random(seed)
    return lambda: tuple(random.random() < 0.5 for _ in range(4))


class Rig:
    def __init__(self, text="", game=None, demo=None, seed=0, **overrides):
        self.config = parse_config(text, **overrides)
        self.simulator = Simulator(self.config, game, demo=demo, dice=seeded_dice(seed), sleep=lambda seconds: None)
        self.hand, self.now = self.simulator.hand, 0
        self.wait(2000)

    def wait(self, ms):
        for _ in range(ms // 10):
            self.now += 10
            self.simulator.scan(self.now)

    def do(self, script, then=0):
        done = self.hand.do(script)
        while not done.done():
            self.wait(10)
        done.result()
        self.wait(then)

    def press(self, button, then=900):
        self.do(self.hand.press(button), then)

    @property
    def state(self):
        return state(self.simulator.daemon, self.simulator)

    @property
    def game(self):
        return self.simulator.daemon.snapshot.view.game
