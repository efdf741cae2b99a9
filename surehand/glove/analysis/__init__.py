"""From signals to repetitions, quality findings, metrics and features."""
