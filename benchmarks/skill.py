"""Time the glove's features and both recipes on a simulated lab, with Weka beside the paper's.

    python benchmarks/skill.py [WEKA_JAR]

Weka needs a Java development kit, and Debian's `weka` package unless its jar is given.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from surehand.glove.analysis.features import summarise
from surehand.glove.analysis.summary import GloveSummary
from surehand.glove.recording import Take
from surehand.glove.simulation import simulate_lab
from surehand.skill.examples import Example
from surehand.skill.training import train_model

# Weka's command line cannot hold people out, and a process a fold would charge it for 18 starts.
WEKA_DRIVER = """
import weka.attributeSelection.*;
import weka.classifiers.functions.MultilayerPerceptron;
import weka.classifiers.meta.AttributeSelectedClassifier;
import weka.core.*;

public class ByPerson {
  public static void main(String[] arguments) throws Exception {
    Instances all = new Instances(new java.io.FileReader(arguments[0]));
    all.setClassIndex(all.numAttributes() - 1);
    int each = Integer.parseInt(arguments[1]), right = 0;
    long start = System.nanoTime();
    for (int first = 0; first < all.numInstances(); first += each) {
      Instances training = new Instances(all);
      for (int i = 0; i < each; i++) training.delete(first);
      CfsSubsetEval cfs = new CfsSubsetEval();
      cfs.setOptions(Utils.splitOptions("-L"));
      MultilayerPerceptron network = new MultilayerPerceptron();
      network.setOptions(Utils.splitOptions("-H 4 -L 0.3 -M 0.2 -N 500"));
      AttributeSelectedClassifier model = new AttributeSelectedClassifier();
      model.setEvaluator(cfs);
      model.setSearch(new GreedyStepwise());
      model.setClassifier(network);
      model.buildClassifier(training);
      for (int i = first; i < first + each; i++)
        if (model.classifyInstance(all.instance(i)) == all.instance(i).classValue()) right++;
    }
    System.out.println((System.nanoTime() - start) / 1e9 + " " + 1.0 * right / all.numInstances());
  }
}
"""
SESSIONS = 2


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run_weka(examples: list[Example[GloveSummary]], jar: Path, repeats: int) -> tuple[float, float]:
    """Seconds for the folds alone, without Java's start or the reading, and the accuracy."""
    lines = ["@relation lab"]
    lines += [f"@attribute {name} numeric" for name in examples[0].summary.paper_features]
    lines += ["@attribute level {novice,expert}", "@data"]
    lines += [",".join(map(str, [*e.summary.paper_features.values(), e.level])) for e in examples]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "lab.arff").write_text("\n".join(lines))
        Path(folder, "ByPerson.java").write_text(WEKA_DRIVER)
        subprocess.run(["javac", "-cp", jar, "ByPerson.java"], cwd=folder, check=True)
        command = ["java", "-cp", f"{jar}:.", "ByPerson", "lab.arff", str(SESSIONS)]
        runs = [subprocess.check_output(command, cwd=folder).split() for _ in range(repeats)]
    return statistics.median(float(run[0]) for run in runs), float(runs[0][1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weka_jar", nargs="?", type=Path, default=Path("/usr/share/java/weka.jar"))
    jar = parser.parse_args().weka_jar.resolve()

    lab = list(simulate_lab(subjects=18, sessions=SESSIONS, seed=0))
    takes = [[Take(session.recording, session.repetitions)] for session in lab]
    examples = [
        Example(str(n), s.subject, s.level, s.rating, summarise(take, left_handed=s.left_handed))
        for n, (s, take) in enumerate(zip(lab, takes, strict=True))
    ]
    seconds = median_seconds(lambda: summarise(takes[0], left_handed=False), 30)
    print(f"Features and metrics, {len(lab[0].recording.time_s)} rows: {1000 * seconds:.1f} ms")
    seconds = median_seconds(lambda: train_model(examples, recipe="default"), 3)
    print(f"Default recipe with its card, {len(examples)} sessions: {seconds:.2f} s")

    ours = median_seconds(lambda: train_model(examples, recipe="paper"), 3)
    accuracy = train_model(examples, recipe="paper")[1].results.accuracy
    print(f"Paper's recipe with its card: {ours:.2f} s, accuracy {accuracy.value:.3f}")
    theirs, weka_accuracy = run_weka(examples, jar, 3)
    print(f"Weka, validation alone: {theirs:.2f} s, accuracy {weka_accuracy:.3f}")
    print(f"Surehand is {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
