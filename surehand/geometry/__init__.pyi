from .boxes import Detections as Detections
from .jpeg import from_jpeg as from_jpeg, to_jpeg as to_jpeg
