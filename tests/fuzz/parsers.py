"""Each parser that we wrote, as a function of bytes, with sound inputs to start from.

Whatever the bytes, it must return or raise `InputError`.
"""

import io
import json
import math
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import av
import numpy as np
import scipy.io
import xlsxwriter
from PIL import Image

from app.people.roster import reading as roster
from app.people.subjects.schemas import SubjectName
from app.sessions.uploads.matching import Directory
from app.sessions.uploads.routes import _file_name
from surehand.detector.data.reading import open_dataset
from surehand.errors import InputError
from surehand.glove.analysis.quality import check_quality
from surehand.glove.analysis.repetitions import find_repetitions
from surehand.glove.io.reading import inspect_file
from surehand.glove.serial.protocols import CyberGloveProtocol, LineProtocol
from surehand.skill.jigsaws import read_task_folder
from surehand.skill.manifest import read_manifest
from surehand.video.io.decoding import VideoReader


@dataclass(frozen=True)
class Parser:
    read: Callable[[Path], object]
    seeds: list[bytes]
    place: str = "input"
    """Where the bytes go, in a folder of their own."""
    beside: tuple[tuple[str, bytes], ...] = ()

    def feed(self, data):
        with tempfile.TemporaryDirectory() as folder:
            for name, content in (*self.beside, (self.place, data)):
                path = Path(folder, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            return self.read(path)

    def survive(self, data):
        with suppress(InputError):
            self.feed(data)


def written(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


def zipped(files, compression=zipfile.ZIP_STORED):
    def write(buffer):
        with zipfile.ZipFile(buffer, "w", compression) as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name), content, compression)

    return written(write)


def glove_table(header, clock, separator=","):
    rows = ([clock(i), f"{50 + 40 * math.sin(i / 3):.1f}", i % 7, i // 12] for i in range(30))
    return "\n".join([*header, *(separator.join(map(str, row)) for row in rows)]).encode()


def write_workbook(buffer):
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["id", "name"], [17, "Ann Lee"], ["S2", True]]):
            sheet.write_row(number, 0, row)
        sheet.write_number(3, 0, 45000.5, book.add_format({"num_format": "yyyy-mm-dd hh:mm"}))


def video(container_format, codec):
    def write(buffer):
        with av.open(buffer, "w", container_format) as container:
            stream = container.add_stream(codec, rate=25, width=32, height=32)
            for shade in range(0, 250, 50):
                frame = av.VideoFrame.from_ndarray(np.full((32, 32, 3), shade, np.uint8))
                container.mux(stream.encode(frame))
            container.mux(stream.encode())

    return written(write)


def picture(picture_format):
    image = Image.new("RGB", (40, 40))
    image.paste("white", (10, 10, 30, 30))
    return written(lambda buffer: image.save(buffer, picture_format))


PICTURE = picture("png")
WORKBOOK = written(write_workbook)
SHEET = "xl/worksheets/sheet1.xml"
with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as _book:
    WORKBOOK_PARTS = {name: _book.read(name) for name in _book.namelist()}
TRIANGLE = np.array([[5.5, 5.5], [30.5, 5.5], [30.5, 30.5]])
POLYGONS = np.array([[(np.zeros((0, 0)), TRIANGLE)]], [("myleft", "O"), ("myright", "O")])
YOLO_FILES = {"images/a.png": PICTURE, "labels/a.txt": b"0 .5 .5 .2 .2\n"}
PEOPLE = Directory(
    [
        SubjectName(id=uuid4(), code=code, name=name)
        for code, name in (("S01", "Zoë Müller"), ("2", "Ann Lee"), ("20240131", "李 明"))
    ]
)


def coco(**shape):
    document = {
        "images": [{"id": 1, "file_name": "a.png", "width": 40, "height": 40}],
        "annotations": [{"image_id": 1, "category_id": 1} | shape],
        "categories": [{"id": 1, "name": "hand"}],
    }
    return json.dumps(document).encode()


def read_glove(path):
    preview, recording = inspect_file(path, name="glove.csv")
    preview.model_dump_json()
    return recording and (check_quality(recording), find_repetitions(recording))


def read_lines(path):
    protocol, data = LineProtocol(), path.read_bytes()
    pieces = (data[start : start + 50] for start in range(0, len(data), 50))
    return [protocol.header(each) for piece in pieces for each in protocol.feed(piece) if each]


class Replies(io.BytesIO):
    """A port that answers each poll with the next line, and ends each answer properly."""

    in_waiting = 0

    def read(self, size):
        return self.readline().rstrip(b"\n").ljust(100, b"\0") if size else b""

    def write(self, _poll):
        pass


def read_cyberglove(path):
    protocol, port = CyberGloveProtocol(rate_hz=10**6), Replies(path.read_bytes()[:99])
    return [protocol.header(each) for _ in range(3) for each in protocol.receive(port) if each]


def read_roster(path):
    return roster.read(path, name="roster")


def read_sheet(path):
    path.write_bytes(zipped(WORKBOOK_PARTS | {SHEET: path.read_bytes()}))
    return read_roster(path)


def read_dataset(source):
    with open_dataset(source, name="dataset") as dataset:
        return dataset.summary().model_dump_json()


def read_video(path):
    opened = VideoReader(path, name="video")
    return opened.info.model_dump_json(), sum(1 for _ in opened.images(32))


def text_of(path):
    return path.read_bytes().decode(errors="replace")


def dataset_file(place, seeds, **beside):
    files = tuple(({"images/a.png": PICTURE} | beside).items())
    return Parser(lambda path: read_dataset(path.parents[place.count("/")]), seeds, place, files)


PARSERS = {
    "glove": Parser(
        read_glove,
        [
            glove_table(["time_s,index_mcp,thumb_force,rep"], lambda i: i / 50),
            glove_table(["# rate: 50 Hz", "t [ms];flex1;ax;trial", "ms;deg;g;"], (20).__mul__, ";"),
            glove_table(["timestamp,a,b,c"], lambda i: f"2026-01-31T10:00:{i / 10:06.3f}+01:00"),
            glove_table(["clock\tqw\tqx\tmarker"], lambda i: f"23:59:{57 + i / 10:.2f}", "\t"),
            glove_table(["millis,a,b,c"], lambda i: (65_300 + 20 * i) % 2**16),
            glove_table([], lambda i: 1_700_000_000 + i / 20, " "),
        ],
    ),
    "serial_lines": Parser(
        read_lines, [b'boot\na,b,c\n1,2,3\r\nx:1 y=2e3\n1,5;2,5\n{"a":[1,{"b":2}]}\n[1,2]\n']
    ),
    "cyberglove": Parser(read_cyberglove, [b"G" + bytes(range(20, 42)) + b"\n"]),
    "roster": Parser(
        read_roster,
        [
            b"Class list\nid;First name;Surname;email;level;handedness;consent training (yes/no)\n"
            b'007;Ann;Lee;ann@example.org;novice;L;yes\n\'=8;"Bo";N/A;;expert;right;0\n',
            "id\tname\n1\tZoë\n".encode("utf-16"),
        ],
    ),
    "workbook": Parser(read_roster, [WORKBOOK, zipped(WORKBOOK_PARTS)]),
    "sheet": Parser(read_sheet, [WORKBOOK_PARTS[SHEET]]),
    "manifest": Parser(
        lambda path: [read_manifest(path, target=each) for each in ("level", "rating")],
        [b"file,subject,level,rating,session,handedness\na.csv,S1,novice,12.5,1,left\n"],
        beside=(("a.csv", b""),),
    ),
    "jigsaws": Parser(
        lambda path: read_task_folder(path.parent),
        [b"Suturing_B001\tN\t13\t2 2 3\r\nSuturing_C002 E 26\n"],
        "meta_file_Suturing.txt",
        (("kinematics/AllGestures/Suturing_B001.txt", b""),),
    ),
    "yolo_labels": dataset_file(
        "labels/a.txt",
        [b"0 .5 .5 .2 .2\n1 .1 .1 .9 .1 .9 .9\n", b"0 .5 .5 .2 .2" + b" .5 .5 2" * 21],
    ),
    "yolo_yaml": dataset_file(
        "data.yaml",
        [
            b"names: &n [hand, 1]\nkpt_shape: [2, 2]\nx: *n\nd: 2026-01-31\n",
            b"names:\n  0: !!str a",
        ],
        **{"labels/a.txt": b"0 .5 .5 .2 .2 .5 .5 .6 .6"},
    ),
    "coco": dataset_file(
        "labels.json",
        [
            coco(bbox=[5, 5, 20, 20], keypoints=[9, 9, 2] * 21),
            coco(segmentation=[[5, 5, 30, 5, 30, 30]]),
            coco(segmentation={"size": [40, 40], "counts": [400, 800, 400]}),
            coco(segmentation={"size": [40, 40], "counts": "`<Pi0`<"}),
        ],
    ),
    "egohands": dataset_file(
        "images/polygons.mat",
        [written(lambda buffer: scipy.io.savemat(buffer, {"polygons": POLYGONS}))],
    ),
    "masks": dataset_file("masks/a.png", [PICTURE, picture("jpeg"), picture("bmp")]),
    "archive": Parser(read_dataset, [zipped(YOLO_FILES), zipped(YOLO_FILES, zipfile.ZIP_DEFLATED)]),
    "tus_metadata": Parser(
        lambda path: _file_name(text_of(path)), [b"filetype dGV4dA==,filename w6kuY3N2,flag"]
    ),
    "file_names": Parser(
        lambda path: PEOPLE.match(text_of(path)),
        [
            "Mueller_Zoe/S01 take 2 (1) 2026-01-31 10.30.00 李明.mp4".encode(),
            b"subject 2 3rd April 2026 Aug 5, 2025 1.2.24 20240131.csv",
        ],
    ),
    "video": Parser(
        read_video,
        [
            *(video(each, "h264") for each in ("mp4", "matroska", "mpegts")),
            *(video("avi", "mpeg4"), video("asf", "wmv2")),
        ],
    ),
}
