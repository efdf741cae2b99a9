"""A tracker's export that gives no rate, hands or unit, and whose paths are known on paper."""

from uuid import uuid4

import numpy as np

RATE_HZ, TURNS, DURATION_S = 30, 10, 20
RADII_M = {"left": 0.05, "right": 0.1}
SPEED_M_S = 2 * np.pi * sum(RADII_M.values()) * TURNS / DURATION_S
"""Of both hands together."""
WORN = [(side, place) for side in RADII_M for place in ("index", "wrist")]


class Tracker:
    """Each has sensors of its own names, so that no other test's device applies to its files."""

    def __init__(self, folder):
        self.folder = folder
        first = uuid4().int % 10**8
        self.sensors = [f"Sensor #{first + number}" for number in range(len(WORN))]

    def export(self, name, *, scrambled=False, dead=None):
        """Each hand circles, in centimetres. Scrambled is in capitals, and shuffled."""
        random = np.random.default_rng(0)
        angle = np.linspace(0, 2 * np.pi * TURNS, DURATION_S * RATE_HZ)
        columns = {}
        for number, (sensor, (side, _)) in enumerate(zip(self.sensors, WORN, strict=True)):
            turn = np.cos(angle), 0.6 * np.sin(angle), 0.8 * np.sin(angle)
            for axis, values in zip("XYZ", np.roll(turn, side == "left", axis=0), strict=True):
                cm = 100 * RADII_M[side] * values + random.normal(8 * number, 0.001, len(angle))
                columns[f"{sensor} {axis}"] = np.full_like(cm, 7) if sensor == dead else cm
        names = list(random.permutation(list(columns)) if scrambled else columns)
        header = ",".join(names).upper() if scrambled else ",".join(names)
        values = np.column_stack([columns[each] for each in names])
        np.savetxt(self.folder / name, values, "%.4f", ",", header=header, comments="")
        return self.folder / name


def speed_m_s(report):
    """The path over the time, which is the same wherever the attempt is taken to begin and end."""
    metrics = {each["key"]: each for each in report["glove"]["metrics"]}
    path, duration = metrics["path_length"], metrics["duration"]
    return path["value"] * {"m": 1, "cm": 0.01, "mm": 0.001}[path["unit"]] / duration["value"]
