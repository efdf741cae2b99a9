"""Whose file this is, by its name. A wrong guess misfiles a session, so doubt picks nobody."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple

from anyascii import anyascii

from app.people.subjects.schemas import SubjectName
from app.sessions.uploads.matching_dates import take_date

FileKind = Literal["recording", "video"]

_EXTENSIONS: dict[FileKind, str] = {
    "recording": "csv tsv txt dat log xls xlsx",
    "video": "mp4 m4v mov mkv webm avi wmv asf mts m2ts ts 3gp",
}
_KINDS = {each: kind for kind, extensions in _EXTENSIONS.items() for each in extensions.split()}
# Numbers that a camera, a file manager or a person has counted up, which are nobody's id.
_COUNTER = re.compile(
    r"(?<![^\W_])(img|vid|video|mov|mvi|dsc[nf]?|dji|pxl|gopr|clip|cam|camera|rec|recording|file"
    r"|take|trial|try|attempt|rep|run|session|test|task|part|day|week|copy)[-_ #]*\d+(?![^\W_])"
    r"|\(\d\d?\)|(?<![^/\\])\d{5}(?=\.m2?ts$)",
    re.IGNORECASE,
)
_ID_WORDS = {"id", "subject", "student", "resident", "trainee", "participant"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_MOST_WORDS, _MOST_CANDIDATES = 8, 10


class Match(NamedTuple):
    subject: SubjectName | None
    candidates: list[SubjectName]
    performed_on: date | None


def kind_of(name: str) -> FileKind | None:
    return _KINDS.get(name.rpartition(".")[2].lower()) if "." in name else None


class Directory:
    """Subjects by every way to write their id or name, so a match costs the same in any lab."""

    def __init__(self, subjects: Sequence[SubjectName]) -> None:
        self._subjects = subjects
        self._codes = {subject.code for subject in subjects}
        self._whole: dict[str, set[int]] = defaultdict(set)
        self._partial: dict[str, set[int]] = defaultdict(set)
        for index, subject in enumerate(subjects):
            self._whole[_key(_words(subject.code))].add(index)
            name = unicodedata.normalize("NFC", subject.name)
            for words in map(_words, {name, name.translate(_UMLAUTS)}):
                for spelling in _orders(words[:_MOST_WORDS]):
                    self._whole[_key(spelling)].add(index)
                for word in (word for word in words if len(word) > 2):
                    self._partial[word].add(index)

    def match(self, name: str) -> Match:
        day, rest = take_date(name, ids=self._codes)
        rest = _COUNTER.sub(lambda found: found[0] if found[0] in self._codes else "/", rest)
        parts = re.split(r"[/\\]", rest.rpartition(".")[0] if kind_of(rest) else rest)
        words = [word for part in parts for word in (*_words(part), "")]
        covered: dict[int, frozenset[int]] = defaultdict(frozenset)
        hinted: list[int] = []
        for start, end in _runs(words):
            key = _key(words[start:end])
            # In "suture 2", the number more likely counts attempts than names subject 2.
            weak = key.isdigit() and len(key) < 3 and not _stands_as_id(words, start)
            for index in self._whole.get(key, ()):
                if weak:
                    hinted.append(index)
                else:
                    covered[index] |= set(range(start, end))
            hinted += sorted(self._partial.get(key, ()))[:_MOST_CANDIDATES]
        # "Ann Lee Smith" holds "Ann Lee" too, and an id tells two namesakes apart.
        spans = set(covered.values())
        best = [i for i, own in sorted(covered.items()) if not any(own < each for each in spans)]
        if len(best) == 1:
            return Match(self._subjects[best[0]], [], day)
        candidates = list(dict.fromkeys(best or hinted))[:_MOST_CANDIDATES]
        return Match(None, [self._subjects[index] for index in candidates], day)


def _words(text: str) -> list[str]:
    """In lower case and without accents. Other scripts stay, as romanising would merge names."""
    composed = unicodedata.normalize("NFKC", text)
    plain = "".join(anyascii(c) if "LATIN" in unicodedata.name(c, "") else c for c in composed)
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).casefold())


def _key(words: Sequence[str]) -> str:
    """Separators count only between digits: S-1 is S1, but S1_0 is not S10."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def _orders(words: list[str]) -> Iterator[list[str]]:
    """Surname first or last, with or without middle names."""
    for kept in (words, words[:1] + words[1:][-1:]):
        yield from (kept[turn:] + kept[:turn] for turn in range(len(kept)))


def _runs(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Stretches of neighbouring words. An empty word is a boundary that none crosses."""
    for start in range(len(words)):
        for last in range(start, min(start + _MOST_WORDS, len(words))):
            if not words[last]:
                break
            yield start, last + 1


def _stands_as_id(words: Sequence[str], place: int) -> bool:
    return place > 0 and words[place - 1] in _ID_WORDS
