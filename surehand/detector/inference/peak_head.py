"""A detector's head that works out boxes only where something may be.

A fifth of the network's work goes into boxes at every anchor, of which a few are kept. The others
overlap a more confident neighbour, or show nothing.
"""

import numpy as np
import openvino as ov
import openvino.opset13 as ops

from surehand.detector.inference.layers import Arrays, conv, max_pool, projection

PEAKS = 10
"""For each class, at each of the head's scales."""


def with_peak_head(trunk: ov.Model, arrays: Arrays, head: str) -> ov.Model:
    """For one picture: the `Logits` at the highest peaks of each class.

    `trunk` gives the features at each scale, and then each one's class logits. `head` is the name
    of the detection layer among `arrays`.
    """
    outputs = [result.input_value(0) for result in trunk.get_results()]
    count = len(outputs) // 2
    boxes, scores, anchors, first = [], [], [], ops.constant(0, np.int64)
    for level, (features, logits) in enumerate(zip(outputs[:count], outputs[count:], strict=True)):
        height, width = (ops.gather(ops.shape_of(features), axis, 0) for axis in (2, 3))
        cells = ops.floor_mod(_peaks(logits), height * width)
        patches, inside = _patches(features, cells, height, width)
        boxes.append(_boxes(patches, inside, arrays, f"{head}.cv2.{level}"))
        scores.append(ops.gather(_flat(logits), cells, 2))
        anchors.append(first + cells)
        first = first + height * width
    results = [
        ops.concat(boxes, 2),
        ops.concat(scores, 2),
        ops.unsqueeze(ops.concat(anchors, 0), 0),
    ]
    return ov.Model(results, trunk.get_parameters())


def _flat(maps: ov.Node) -> ov.Node:
    """(batch, channels, cells)."""
    return ops.reshape(maps, [0, 0, -1], special_zero=True)


def _peaks(logits: ov.Node) -> ov.Node:
    """The cells of the highest local maxima. Where there are too few, some lie past the last."""
    overtopped = ops.convert(ops.greater(max_pool(logits, 3), logits), np.float32)
    peaks = _flat(ops.subtract(logits, ops.multiply(overtopped, np.float32(1000))))
    padded = ops.pad(peaks, [0, 0, 0], [0, 0, PEAKS], "constant", np.float32(-2000))
    highest = ops.topk(padded, PEAKS, 2, "max", "value", index_element_type="i64")
    return ops.reshape(highest.output(1), [-1], special_zero=False)


def _patches(
    features: ov.Node, cells: ov.Node, height: ov.Node, width: ov.Node
) -> tuple[ov.Node, ov.Node]:
    """The 5 by 5 features around each cell, and a mask that is 1 where they are in the picture."""
    around = np.arange(-2, 3, dtype=np.int64)
    centres = ops.reshape(cells, [-1, 1, 1], special_zero=False)
    y, x = centres / width + around[:, None], ops.floor_mod(centres, width) + around
    inside = _in_range(y, height) * _in_range(x, width)
    table = ops.transpose(ops.squeeze(_flat(features), 0), [1, 0])
    patches = ops.transpose(ops.gather(table, (y * width + x) * inside, 0), [0, 3, 1, 2])
    return patches, ops.unsqueeze(ops.convert(inside, np.float32), 1)


def _in_range(index: ov.Node, size: ov.Node) -> ov.Node:
    within = ops.logical_and(ops.greater_equal(index, np.int64(0)), ops.less(index, size))
    return ops.convert(within, np.int64)


def _boxes(patches: ov.Node, inside: ov.Node, arrays: Arrays, branch: str) -> ov.Node:
    """The branch's two 3 by 3 convolutions and its last one. The mask stands in for padding."""
    middle = ops.slice(inside, [1, 1], [4, 4], [1, 1], [2, 3])
    hidden = conv(patches * inside, arrays, f"{branch}.0", pad=False)
    hidden = conv(hidden * middle, arrays, f"{branch}.1", pad=False)
    return ops.transpose(_flat(projection(hidden, arrays, f"{branch}.2")), [2, 1, 0])
