"""The hand detector: inference, evaluation and refinement."""
