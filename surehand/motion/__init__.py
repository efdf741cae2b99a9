"""Metrics of any hand movement, whether a glove or a camera saw it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
