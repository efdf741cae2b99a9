"""RoHan: a detector teaches itself a lab's unlabelled video."""
