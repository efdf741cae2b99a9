"""Check on simulated labs that validation tells true levels from false, and ignores glove fit.

    python benchmarks/false_labels.py [--seeds N]

Simulated data shows that the protocol is sound. It says nothing about accuracy on real people.
"""

import argparse
from collections import defaultdict
from dataclasses import replace

import numpy as np

from surehand.glove.analysis.features import summarise
from surehand.glove.analysis.repetitions import find_repetitions
from surehand.glove.analysis.summary import GloveSummary
from surehand.glove.recording import Signals, Take
from surehand.glove.simulation import SimulatedSession, simulate_lab
from surehand.skill.examples import Example
from surehand.skill.models.scoring import score_session
from surehand.skill.training import evaluate_recipe, train_model


def analyse(recording: Signals, left_handed: bool) -> GloveSummary:
    return summarise([Take(recording, find_repetitions(recording))], left_handed=left_handed)


def refitted(recording: Signals, random: np.random.Generator) -> Signals:
    bends = np.array([channel.kind == "bend" for channel in recording.channels])
    gain = np.where(bends, random.uniform(0.5, 2, len(bends)), 1)
    offset = np.where(bends, random.uniform(-50, 50, len(bends)), 0)
    return replace(recording, values=gain * recording.values + offset)


def at_one_pace(session: SimulatedSession) -> GloveSummary:
    """Played faster or slower, so that everyone's median repetition takes 8 s."""
    stretch = 8 / np.median(np.diff(session.repetitions))
    played = session.recording
    played = replace(played, time_s=played.time_s * stretch, rate_hz=played.rate_hz / stretch)
    spans = tuple((start * stretch, end * stretch) for start, end in session.repetitions)
    return summarise([Take(played, spans)], left_handed=session.left_handed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    cards, moves = defaultdict(list), []
    for seed in range(parser.parse_args().seeds):
        random = np.random.default_rng(seed)
        lab = list(simulate_lab(subjects=18, sessions=2, seed=seed))
        true = [
            Example(str(n), s.subject, s.level, s.rating, analyse(s.recording, s.left_handed))
            for n, s in enumerate(lab)
        ]
        levels = {session.subject: session.level for session in lab}
        shuffled = dict(zip(levels, random.permutation([*levels.values()]).tolist(), strict=True))
        false = [replace(example, level=shuffled[example.subject]) for example in true]
        paced = [replace(e, summary=at_one_pace(s)) for s, e in zip(lab, true, strict=True)]

        model, card = train_model(true)
        cards["Default recipe, true levels"].append(card)
        cards["Default recipe, true levels at one pace"].append(evaluate_recipe(paced))
        cards["Default recipe, false levels"].append(evaluate_recipe(false))
        cards["Paper's recipe, true levels"].append(evaluate_recipe(true, recipe="paper"))
        cards["Paper's recipe, false levels"].append(evaluate_recipe(false, recipe="paper"))
        cards["Paper's recipe and protocol, false levels"].append(
            evaluate_recipe(false, recipe="paper", protocol="paper")
        )
        for session, example in zip(lab, true, strict=True):
            changed = analyse(refitted(session.recording, random), session.left_handed)
            before, after = (
                score_session(model, summary, subject=session.subject).value
                for summary in (example.summary, changed)
            )
            moves.append(abs(after - before))

    for name, group in cards.items():
        accuracy = np.mean([card.results.balanced_accuracy.value for card in group])
        timed = np.mean([card.baseline.balanced_accuracy.value for card in group])
        passed = sum(card.beats_chance for card in group)
        print(
            f"{name}: balanced accuracy {accuracy:.3f} (duration alone {timed:.3f}), "
            f"{passed} of {len(group)} beat chance, "
            f"{sum(card.time_only for card in group)} are time alone"
        )
    print(f"Largest move of {len(moves)} scores under a new offset and gain: {max(moves):.2g}")


if __name__ == "__main__":
    main()
