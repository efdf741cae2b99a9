"""Print a line of JSON for each of EgoHands' `polygons.mat`. A damaged one can crash scipy."""

import json
import sys
from pathlib import Path

import scipy.io

from surehand.confinement import confine

if __name__ == "__main__":
    paths = list(map(Path, json.load(sys.stdin)))
    confine(sum(path.stat().st_size for path in paths))
    for path in paths:
        rows = scipy.io.loadmat(path)["polygons"].ravel()
        hands = [[hand.astype(float).tolist() for hand in row if hand.size > 4] for row in rows]
        print(json.dumps(hands), flush=True)
