import os


def yield_to_tracking() -> None:
    """Encoding takes little but the processor time that metrics leave over."""
    os.nice(10)
