from .boxes import (
    Boxes as Boxes,
    Detections as Detections,
    areas as areas,
    centres as centres,
    iou as iou,
    sizes as sizes,
    to_xywh as to_xywh,
)
from .images import Image as Image
from .jpeg import from_jpeg as from_jpeg, to_jpeg as to_jpeg
from .warping import Warp as Warp, scale_to as scale_to
