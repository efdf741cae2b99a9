"""Opening a zip from someone else, which may try to leave its folder or to fill the disk."""

import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from surehand.errors import InputError

MAX_FILES = 1_000_000
MAX_GROWTH = 50
"""Pictures and weights hardly compress, so an honest zip grows by far less."""

_ALWAYS_ALLOWED_BYTES = 50 * 10**6


@contextmanager
def checked_zip(path: Path, *, name: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            for member in members:
                _check_member(member, name)
            # zipfile stops reading each member at its stated size, so that size can be trusted.
            size = sum(member.file_size for member in members)
            if size > _ALWAYS_ALLOWED_BYTES + MAX_GROWTH * path.stat().st_size:
                raise InputError(
                    f"{name} would expand to {size / 1e6:,.0f} MB, over {MAX_GROWTH} times its "
                    "size, which pictures and weights never do. Check what it holds."
                )
            if len(members) > MAX_FILES:
                raise InputError(f"{name} holds over {MAX_FILES:,} files. Divide it.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, NotImplementedError) as error:
        raise InputError(f"{name} is damaged, or is not a zip. Make or copy it again.") from error


def _check_member(member: zipfile.ZipInfo, name: str) -> None:
    place = PureWindowsPath(member.filename)
    if place.anchor or ".." in place.parts or stat.S_ISLNK(member.external_attr >> 16):
        raise InputError(
            f"{name} holds {member.filename!r}, which points outside its folder. Zip the folder "
            "again, without links."
        )
    if member.header_offset < 0 or not member.filename:
        raise zipfile.BadZipFile
    encoded = [part.encode() for part in place.parts]
    if len(encoded) > 50 or sum(map(len, encoded)) > 1000 or any(len(p) > 255 for p in encoded):
        raise InputError(f"{name} holds a file whose path is too long. Shorten it.")
    encrypted = member.flag_bits & 1
    if encrypted or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} has a password or an unusual compression. Make a plain zip.")


def unpack(path: Path, folder: Path, *, name: str) -> None:
    with checked_zip(path, name=name) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > shutil.disk_usage(folder).free:
            raise InputError(f"The disk has no room to unpack {name}. Free some space.")
        for member in members:
            member.filename = member.filename.replace("\\", "/")  # As Windows PowerShell writes.
        try:
            archive.extractall(folder, members)
        except (FileExistsError, IsADirectoryError, NotADirectoryError) as error:
            raise zipfile.BadZipFile from error
