from . import (
    detector as detector,
    geometry as geometry,
    glove as glove,
    motion as motion,
    skill as skill,
    steps as steps,
    tracking as tracking,
    video as video,
)
from .errors import InputError as InputError

__version__: str
