"""Updates from the boot partition, with the real dpkg and small packages. `make test-pi` has systemd and apt too."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import Programs
from tests.support.tools import need

UPDATE = Path(__file__).parents[2] / "packaging/debian/update.sh"
PLAYING = "Playing. The page is at http://ur-pi.local:8420/"
# The installed file `unit` says how the service fares. A start converts the games, as a new version may.
SYSTEMCTL = """
home=$UR_PI_ROOT/usr/lib/ur-pi
case $1 in
    show) sed -n "s/^${3#*=}=//p" "$home/unit" ;;
    start)
        if [ -e "$home/converts" ]; then echo converted >"$UR_PI_ROOT/var/lib/ur-pi/games"; fi
        if [ -e "$home/power-cut" ]; then kill -KILL $PPID; fi ;;
esac
"""
PROGRAMS = {
    "systemctl": SYSTEMCTL,
    "apt-get": 'for last; do :; done; dpkg --install "$last"',
    "setpriv": 'shift 5; exec "$@"',
    "journalctl": "echo ImportError",
    **dict.fromkeys(("sleep", "sync", "ldconfig", "start-stop-daemon"), ""),
}


class Card:
    def __init__(self, folder, status=PLAYING):
        need("dpkg")
        self.folder, self.root = folder, folder / "root"
        self.boot, self.games = self.root / "boot/firmware", self.root / "var/lib/ur-pi/games"
        for name in ("boot/firmware", "etc/ur-pi", "var/lib/ur-pi", "var/lib/ur-pi-update", "var/lib/dpkg", "var/log"):
            (self.root / name).mkdir(parents=True)
        self.games.write_text("played")
        programs = Programs(folder / "bin")
        for name, script in PROGRAMS.items():
            programs.add(name, script)
        self.variables = os.environ | {"PATH": programs.path, "DPKG_FORCE": "not-root,architecture,downgrade"}
        self.variables |= dict.fromkeys(("UR_PI_ROOT", "DPKG_ROOT"), str(self.root))
        (folder / ".dpkg.cfg").write_text("log /dev/null\nforce-unsafe-io\n")
        self.variables["HOME"] = str(folder)
        first = self.copy("1.0", status=status)
        self.run("dpkg", "--install", first)
        first.unlink()

    def run(self, *command):
        return subprocess.check_output(command, env=self.variables, text=True)

    def copy(self, version, *files, state="active", restarts=0, status=PLAYING, control="Architecture: arm64"):
        tree = self.folder / version
        for name in ("DEBIAN", "usr/lib/ur-pi", "usr/bin"):
            (tree / name).mkdir(parents=True)
        (tree / "DEBIAN").chmod(0o755)
        fields = f"Package: ur-pi\nVersion: {version}\nMaintainer: -\nDescription: -\n{control}\n"
        (tree / "DEBIAN/control").write_text(fields)
        (tree / "usr/bin/ur-pi").write_text(version)
        (tree / "usr/lib/ur-pi/unit").write_text(f"ActiveState={state}\nNRestarts={restarts}\nStatusText={status}\n")
        for name in files:
            (tree / "usr/lib/ur-pi" / name).touch()
        package = self.boot / f"ur-pi_{version}_arm64.deb"
        self.run("dpkg-deb", "--build", tree, package)
        return package

    def boot_up(self):
        """Gives what the owner reads on the card afterwards."""
        self.run(UPDATE)
        assert list((self.root / "var/lib/ur-pi-update").iterdir()) == []
        return (self.boot / "ur-pi-update.txt").read_text()

    @property
    def version(self):
        listed = self.run("dpkg-query", "--show", "--showformat", "${db:Status-Status} ${Version}", "ur-pi")
        assert listed == f"installed {(self.root / 'usr/bin/ur-pi').read_text()}"
        return listed.split()[1]

    @property
    def packages(self):
        return sorted(file.name for file in self.boot.glob("*.deb*"))


@pytest.fixture
def card(tmp_path):
    return Card(tmp_path)


def test_the_newest_package_is_installed_and_taken_off_the_card(card):
    card.copy("1.10")
    card.copy("1.9")
    assert "Updated from version 1.0 to 1.10." in card.boot_up()
    assert (card.version, card.packages) == ("1.10", ["ur-pi_1.9_arm64.deb.failed"])


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"state": "activating"}, "It did not come up. Version 1.0 is back."),
        ({"restarts": 1}, "ImportError"),
        ({"status": "Not playing. The page is at"}, "It did not come up."),
        ({"status": "Playing. There is no page."}, "It did not come up."),
        ({"control": "Architecture: arm64\nDepends: absent"}, "It would not install."),
    ],
)
def test_a_version_that_does_worse_gives_way_to_the_old_one_and_its_games(card, fault, said):
    card.copy("2.0", "converts", **fault)
    assert said in card.boot_up()
    assert (card.version, card.games.read_text()) == ("1.0", "played")
    assert card.packages == ["ur-pi_2.0_arm64.deb.failed"]


def test_a_board_that_could_not_play_before_may_still_be_updated(tmp_path):
    card = Card(tmp_path, status="Not playing.")
    card.copy("2.0", status="Not playing.")
    card.boot_up()
    assert card.version == "2.0"


def test_a_power_cut_during_an_update_ends_with_the_old_version(card):
    card.copy("2.0", "converts", "power-cut")
    with pytest.raises(subprocess.CalledProcessError):
        card.boot_up()
    assert (card.version, card.games.read_text()) == ("2.0", "converted\n")
    assert "The power went off" in card.boot_up()
    assert (card.version, card.games.read_text()) == ("1.0", "played")


def test_files_that_are_no_update_are_turned_down_with_the_reason(card):
    card.copy("0.9")
    card.copy("2.0", control="Architecture: armhf")
    half_copied = card.copy("3.0")
    half_copied.write_bytes(half_copied.read_bytes()[:-100])
    said = card.boot_up().splitlines()
    for line, reason in zip(said, ("no newer than 1.0", "64-bit", "damaged"), strict=True):
        assert reason in line
    assert card.version == "1.0"
    assert not list(card.boot.glob("*.deb"))
