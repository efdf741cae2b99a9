import stat
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from surehand.detector.archives import unpack
from surehand.detector.network import load_detector
from surehand.errors import InputError

LINK = ZipInfo("images")
LINK.external_attr = stat.S_IFLNK << 16


def zipped(path, member, content=b"x", method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as archive:
        archive.writestr(member, content)
    return path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def test_a_zip_made_on_windows_keeps_its_folders(tmp_path, folder):
    unpack(zipped(tmp_path / "id", "images\\a.png"), folder, name="set.zip")
    assert (folder / "images" / "a.png").read_bytes() == b"x"


@pytest.mark.parametrize("member", ["../a", "images/../../a", "..\\a", "{here}/a", "C:/a", LINK])
def test_a_zip_that_leaves_its_folder_is_refused_whole(tmp_path, folder, member):
    member = member.format(here=tmp_path) if isinstance(member, str) else member
    with pytest.raises(InputError, match=r"set\.zip .* outside its folder"):
        unpack(zipped(tmp_path / "id", member), folder, name="set.zip")
    assert {path.name for path in tmp_path.rglob("*")} == {"id", "out"}


def test_a_zip_or_a_checkpoint_that_swells_is_refused_unopened(tmp_path, folder):
    bomb = zipped(tmp_path / "id", "zeros", bytes(60 * 10**6))
    with pytest.raises(InputError, match="would expand to 60 MB"):
        unpack(bomb, folder, name="set.zip")
    assert not list(folder.iterdir())
    with pytest.raises(InputError, match="checkpoint would expand"):
        load_detector(bomb)


def test_a_zip_that_understates_its_size_writes_no_more_than_it_states(tmp_path, folder):
    with ZipFile(tmp_path / "id", "w", ZIP_DEFLATED) as archive:
        archive.writestr("zeros", bytes(10**6))
        archive.getinfo("zeros").file_size = 10
    with pytest.raises(InputError, match="damaged"):
        unpack(tmp_path / "id", folder, name="set.zip")
    assert (folder / "zeros").stat().st_size <= 10


def test_compression_whose_growth_cannot_be_bounded_is_refused(tmp_path, folder):
    with pytest.raises(InputError, match="plain zip"):
        unpack(zipped(tmp_path / "id", "a", method=ZIP_BZIP2), folder, name="set.zip")
