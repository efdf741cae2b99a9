from .boxes import Detections as Detections
from .jpeg import to_jpeg as to_jpeg
