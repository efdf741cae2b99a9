"""Surehand's science as a library: arrays and files in, results out.

Each package lists its public names in its `__init__.pyi`. They load on first use, so that reading a
glove file never waits for torch.
"""

import lazy_loader

__version__ = "0.2.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
