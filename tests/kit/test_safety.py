"""The driver board's protection: its sums, and its guard in ngspice, wired as on the HAT's board file."""

import re
import subprocess

import pytest

from hardware.kit import circuit, safety
from hardware.kit.design import config
from tests.support import kicad
from tests.support.tools import need

LOW, HIGH = safety.cut_off_volts()
THRESHOLDS = (-1, -3)
"""The MOSFET's gate threshold, at both ends of the range that is usual for its kind."""
MODELS = """
.model mosfet VDMOS(pchan vto={threshold} kp=60 rd=12m cgs=3.3n cgdmin=0.3n cgdmax=3n cjo=1n is=1e-11 rb=10m)
.model pnp PNP(is=1e-14 bf=60 cje=10p cjc=5p tf=1n tr=100n)
.model led D(is=1e-18 n=2 rs=5)
.model junction D(is=1e-14)
* It draws its whole 1 mA before it decides, takes 5 us to do so, and pulls its cathode down to 2 V.
.subckt tl431 ref anode cathode
rlag ref late 100meg
clag late anode 0.05p
bidle cathode anode i=1m*tanh(uramp(v(cathode,anode))/2)
bsink cathode anode i=uramp(v(cathode,anode)-2)*0.025*(1+tanh((v(late,anode)-2.495)*300))
dsub anode cathode junction
.ends
"""


def simulate(volts, seconds=1e-7, threshold=-1, loaded=False, without=""):
    """Brings the supply up in this time, through a metre of cable."""
    values, nets = kicad.values(), {}
    for pad in kicad.pads():
        nets.setdefault(pad.ref, {})[pad.number] = "0" if pad.net == "GND" else pad.net
    pi, strip, (q2, q3, q4, u2, d2) = (
        nets["J1"][2],
        nets["J3"][3],
        (nets[ref] for ref in ("Q2", "Q3", "Q4", "U2", "D2")),
    )
    pi_ma, strip_ma = (safety.PI_MA, config.leds.supply_ma) if loaded else (5, 5)
    lines = {
        **{
            ref: f"{ref} {legs[1]} {legs[2]} {values[ref]}"
            for ref, legs in nets.items()
            if re.match(r"R([6-9]|1\d)|C", ref)
        },
        **{ref: f"R{ref} {nets[ref][1]} {nets[ref][2]} {safety.FUSE_OHMS}" for ref in ("F1", "F2")},
        "Q2": f"M2 {q2[2]} {q2[1]} {q2[3]} mosfet",
        "Q3": f"M3 {q3[2]} {q3[1]} {q3[3]} mosfet",
        "Q4": f"Q4 {q4[3]} {q4[2]} {q4[1]} pnp",
        "U2": f"X2 {u2[1]} {u2[2]} {u2[3]} tl431",
        "D2": f"D2 {d2[2]} lamp_out led\nvlamp lamp_out {d2[1]} 0",
    }
    end = seconds + 0.02
    deck = [
        "guard",
        MODELS.format(threshold=threshold),
        *(line for ref, line in lines.items() if ref != without),
        f"vsupply plug 0 pwl(0 0 1u 0 {1e-6 + seconds} {volts})",
        f"lcable plug {nets['J2'][1]} 1u\nrloss plug {nets['J2'][1]} 20",
        f"rpi {pi} 0 {5000 / pi_ma}\ncpi {pi} 0 10u\nrstrip {strip} 0 {5000 / strip_ma}",
        f".tran 10u {end}",
        *(f".meas tran {name} {kind} v({pi})" for name, kind in (("highest", "max"), ("lowest", "min"))),
        f".meas tran last find v({pi}) at={end * 0.999}\n.meas tran lamp find i(vlamp) at={end * 0.999}",
        ".end",
    ]
    run = subprocess.run([need("ngspice"), "-b"], input="\n".join(deck), capture_output=True, text=True)
    measured = {name: float(value) for name, value in re.findall(r"^(\w+) += +(\S+e\S+)", run.stdout, re.MULTILINE)}
    assert measured.keys() >= {"highest", "lowest", "last", "lamp"}, run.stdout + run.stderr
    return measured


@pytest.mark.parametrize("threshold", THRESHOLDS)
@pytest.mark.parametrize("volts", [5, 5.25])
def test_the_right_supply_reaches_the_pi(volts, threshold):
    measured = simulate(volts, threshold=threshold, loaded=True)
    assert measured["last"] > volts - safety.drop_volts() > safety.PI_WARNS_VOLTS
    assert measured["highest"] < LOW
    assert measured["lamp"] < 1e-6


@pytest.mark.parametrize("threshold", THRESHOLDS)
@pytest.mark.parametrize("volts", [6, 9, 12, 20])
def test_a_high_supply_is_kept_out_and_lights_the_lamp(volts, threshold):
    plugged, switched_on = (simulate(volts, seconds, threshold) for seconds in (1e-7, 0.02))
    assert plugged["highest"] < 1
    assert switched_on["highest"] < HIGH
    assert 0.002 < plugged["lamp"] < 0.02


@pytest.mark.parametrize("seconds", [1e-7, 0.02])
@pytest.mark.parametrize("volts", [-5, -12, -20])
def test_a_reversed_supply_is_kept_out(volts, seconds):
    assert simulate(volts, seconds)["lowest"] > -0.1


def test_without_its_cut_off_the_guard_lets_12_volts_through():
    assert simulate(12, without="Q4")["last"] > 11


def test_the_guard_passes_all_that_a_pi_takes():
    assert safety.PI_VOLTS[1] < LOW < HIGH < 6


def test_each_fuse_holds_its_load_and_trips_within_the_supplys_rating():
    assert max(safety.PI_MA, config.leds.supply_ma) < circuit.FUSE_HOLD_MA
    assert safety.tripping_ma() < circuit.SUPPLY_MA


def test_a_lanes_resistor_saves_its_pin_and_still_lets_a_switch_be_read():
    assert safety.shorted_lane_ma() < safety.PIN_MA
    assert safety.closed_volts() > safety.HIGH_VOLTS
