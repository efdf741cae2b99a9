"""Set the default recipe beside time alone, on smaller labs drawn from a study's people.

    python benchmarks/stopwatch.py MANIFEST [--draws N]

With 0.02 as the margin, it also counts the labs in which either was the better.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from surehand.skill.study import load_study
from surehand.skill.training import evaluate_recipe

PEOPLE_A_LEVEL = (4, 6)
MARGIN = 0.02


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--draws", type=int, default=30)
    arguments = parser.parse_args()
    examples = load_study(arguments.manifest, target="level").examples
    people = defaultdict(set)
    for example in examples:
        people[example.level].add(example.subject)

    random = np.random.default_rng(0)
    for size in PEOPLE_A_LEVEL:
        levels = [sorted(names) for names in people.values() if len(names) >= size]
        if len(levels) < 2:
            continue
        cards = []
        for _ in range(arguments.draws):
            drawn = {name for names in levels for name in random.choice(names, size, replace=False)}
            cards.append(evaluate_recipe([each for each in examples if each.subject in drawn]))
        ours, timed = np.transpose(
            [(c.results.balanced_accuracy.value, c.baseline.balanced_accuracy.value) for c in cards]
        )
        print(
            f"{size} people a level, {len(cards)} labs: balanced accuracy {ours.mean():.3f} "
            f"(time alone {timed.mean():.3f}), worse in {np.sum(ours < timed - MARGIN)}, "
            f"better in {np.sum(ours > timed + MARGIN)}; {sum(c.time_only for c in cards)} are "
            f"time alone, {sum(c.beats_chance for c in cards)} beat chance"
        )


if __name__ == "__main__":
    main()
