import json
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest
import scipy.io
from hypothesis import given, strategies as st

from surehand.detector.data.examples import Annotation, LabelledImage
from surehand.detector.data.reading import open_dataset
from surehand.detector.data.writing import write_dataset
from surehand.errors import InputError
from surehand.geometry.jpeg import to_jpeg

BLANK = np.zeros((100, 200, 3), np.uint8)
BOX = [0.1, 0.2, 0.4, 0.8]  # Columns 20 to 80 and rows 20 to 80 of the picture.
JOINTS = np.linspace([0.12, 0.25], [0.38, 0.75], 21)


def mask(*rectangles):
    shades = np.zeros((100, 200), np.uint8)
    for shade, left, right in rectangles:
        shades[20:80, left:right] = shade
    return shades


def coco(*annotations, **image):
    return json.dumps(
        {
            "images": [
                {"id": 7, "file_name": "C:\\lab\\a.png", "width": 200, "height": 100} | image
            ],
            "annotations": [{"image_id": 7, "category_id": 3} | each for each in annotations],
            "categories": [{"id": 3, "name": "hand"}],
        }
    )


def yolo_pose(joints):
    return "0 .25 .5 .3 .6 " + " ".join(map(str, np.ravel(joints)))


def read(folder, files):
    for name, content in ({"images/a.png": BLANK} | files).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8")
        elif content is not None:
            cv2.imwrite(path, content)
    with open_dataset(folder, name="set") as dataset:
        return dataset


SAME_HAND = {
    "YOLO box": ({"labels/a.txt": "\ufeff0\t.25 .5 .3 .6\r\n"}, False),
    "YOLO polygon": ({"labels/a.txt": "0 .1 .2 .4 .2 .4 .8"}, True),
    "darknet": ({"images/a.png": None, "a.png": BLANK, "a.txt": "0 .25 .5 .3 .6"}, False),
    "COCO box": ({"x.json": coco({"bbox": [20, 20, 60, 60], "segmentation": []})}, False),
    "COCO polygon": ({"x.json": coco({"segmentation": [[20, 20, 80, 20, 80, 80]]})}, True),
    "COCO of a larger copy": (
        {"x.json": coco({"bbox": [40, 40, 120, 120]}, width=400, height=200)},
        False,
    ),
    "COCO run lengths": (
        {
            "x.json": coco(
                {"segmentation": {"size": [100, 200], "counts": [2020, *[60, 40] * 59, 60, 12020]}}
            )
        },
        True,
    ),
    "mask of ones": ({"masks/a.png": mask((1, 20, 80))}, True),
    "JPEG mask": ({"masks/a.jpg": mask((255, 20, 80))}, True),
}


@pytest.mark.parametrize("case", SAME_HAND)
def test_every_format_gives_the_same_hand(tmp_path, case):
    files, outlined = SAME_HAND[case]
    (example,) = read(tmp_path, files).examples
    (hand,) = example.annotations
    assert hand.corners.ravel() == pytest.approx(BOX, abs=0.004)
    assert (hand.kind, bool(hand.outline)) == ("hand", outlined)


@pytest.mark.parametrize(
    "files",
    [
        {"labels/a.txt": yolo_pose(np.c_[JOINTS, np.full(21, 2)])},
        {"labels/a.txt": yolo_pose(JOINTS), "data.yaml": "kpt_shape: [21, 2]"},
        {
            "x.json": coco(
                {
                    "bbox": [20, 20, 60, 60],
                    "keypoints": np.c_[JOINTS * (200, 100), np.ones(21)].ravel().tolist(),
                }
            )
        },
    ],
)
def test_keypoints_become_landmarks(tmp_path, files):
    (hand,) = read(tmp_path, files).examples[0].annotations
    assert hand.landmarks == pytest.approx(JOINTS)
    assert hand.corners.ravel() == pytest.approx(BOX)


def test_a_hand_with_an_unlabelled_keypoint_keeps_only_its_box(tmp_path):
    files = {"labels/a.txt": yolo_pose(np.c_[JOINTS, [0] + [2] * 20])}
    assert read(tmp_path, files).examples[0].annotations[0].landmarks is None


@pytest.mark.parametrize(
    ("rectangles", "pieces"),
    [
        ([(255, 20, 80), (255, 120, 160)], [1, 1]),
        ([(1, 20, 80), (2, 80, 100), (1, 120, 160)], [2, 1]),
    ],
)
def test_a_mask_has_a_hand_for_each_shade_or_else_each_piece(tmp_path, rectangles, pieces):
    (example,) = read(tmp_path, {"masks/a.png": mask(*rectangles)}).examples
    assert [len(hand.outline) for hand in example.annotations] == pieces


def test_egohands_outlines_follow_the_order_of_frames_and_a_video_is_a_scene(tmp_path):
    triangle, absent = np.array([[20.5, 20.5], [80.5, 20.5], [80.5, 80.5]]), np.zeros((0, 0))
    rows = np.array([[(absent, absent), (absent, triangle)]], [("myleft", "O"), ("myright", "O")])
    files = {"images/a.png": None}
    for video in ("CARDS", "CHESS"):
        (tmp_path / video).mkdir()
        scipy.io.savemat(tmp_path / video / "polygons.mat", {"polygons": rows})
        files |= {f"{video}/frame_0011.jpg": BLANK, f"{video}/frame_0008.jpg": BLANK}
    examples = read(tmp_path, files).examples
    assert [(e.scene, len(e.hands)) for e in examples] == [
        ("CARDS", 0),
        ("CARDS", 1),
        ("CHESS", 0),
        ("CHESS", 1),
    ]
    assert examples[1].hands.xyxy[0] == pytest.approx(BOX)


def test_other_classes_are_kept_and_are_not_scored_as_hands(tmp_path):
    files = {
        "labels/a.txt": "0 .5 .5 .1 .1\n1 .25 .5 .3 .6",
        "data.yaml": "names: [forceps, Glove]",
    }
    dataset = read(tmp_path, files)
    assert dataset.classes == ["forceps", "Glove"]
    assert dataset.targets()[0].hands.xyxy == pytest.approx(np.array([BOX]))


def test_a_photograph_taken_on_its_side_is_labelled_upright(tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    PIL.Image.new("RGB", (100, 200)).save(tmp_path / "b.jpg", exif=exif)
    files = {"x.json": coco({"bbox": [20, 20, 60, 60]}, file_name="b.jpg")}
    assert read(tmp_path, files).examples[0].image().shape == (100, 200, 3)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"labels/a.txt": "-1 .5 .5 .2 .2"}, "Line 1 of a.txt"),
        ({"labels/a.txt": "0 .5 .5 -.02 .2"}, "Line 1 of a.txt"),
        ({"labels/a.txt": "0 .1 .1 1.4 .1 .5 .5"}, "from 0 to 1"),
        ({"labels/a.txt": "4 .5 .5 .2 .2", "classes.txt": "hand"}, "class 4"),
        ({"labels/a.txt": yolo_pose(JOINTS)}, "kpt_shape"),
        ({"labels/a.txt": "0 .5 .5 .2 .2", "data.yaml": "names: ["}, "data.yaml"),
        ({"labels/b.txt": "0 .5 .5 .2 .2"}, "no labels that match"),
        (
            {
                "labels/a.txt": "0 .5 .5 .2 .2",
                "labels/b.txt": "0 .5 .5 .2 .2",
                "images/B .png": BLANK,
            },
            "b.txt",
        ),
        ({"Annotations/a.xml": "<annotation/>"}, "a.xml"),
        ({"x.json": coco({"bbox": [150, 20, 90, 60]})}, "Annotation 1 of x.json"),
        ({"x.json": coco({"bbox": [0.1, 0.2, 0.3, 0.6]})}, "pixels"),
        ({"x.json": coco({"bbox": [1, 2, 30, 40], "image_id": 8})}, "does not list"),
        (
            {"x.json": coco({"segmentation": {"size": [100, 200], "counts": [5, 10**6]}})},
            "Annotation 1",
        ),
        ({"x.json": coco(width=100, height=200)}, "upright it is 200x100"),
        ({"x.json": coco(file_name="b.png")}, "0 pictures of that name"),
        ({"x.json": coco({"bbox": "wide"})}, "annotations.0.bbox"),
        ({"x.json": coco()[:-9]}, "not valid JSON"),
        ({"masks/b.png": mask()}, "a.png has no mask"),
        ({"masks/a.png": mask().T.copy()}, "another shape"),
        ({"images/polygons.mat": "not MATLAB"}, "damaged"),
    ],
)
def test_bad_labels_are_refused_with_their_cause(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, files)


@given(st.sampled_from(["yolo", "coco"]), st.lists(st.floats(0.05, 0.45), min_size=4, max_size=4))
def test_what_is_written_is_read_back(tmp_path_factory, export_format, reach):
    corners = 0.5 + np.reshape(reach, (2, 2)) * [[-1], [1]]
    hand = Annotation(corners, "glove", [np.vstack([corners, [0.5, 0.4]])], JOINTS)
    pictures = [
        (LabelledImage(Path("one/ä.jpg"), [hand], "first", held_out=True), to_jpeg(BLANK)),
        (LabelledImage(Path("two/Ä.jpg"), [], "second"), to_jpeg(BLANK)),
    ]
    folder = tmp_path_factory.mktemp("written")
    write_dataset(pictures, folder, formats=[export_format])
    with open_dataset(folder, name="set") as dataset:
        first, second = sorted(dataset.examples, key=lambda example: example.scene)
    assert (first.held_out, second.held_out, second.annotations) == (True, False, [])
    (again,) = first.annotations
    assert (again.kind, again.corners) == ("glove", pytest.approx(corners, abs=1e-4))
    if export_format == "coco":
        assert again.outline[0] == pytest.approx(hand.outline[0], abs=1e-4)
        assert again.landmarks == pytest.approx(JOINTS, abs=1e-4)
