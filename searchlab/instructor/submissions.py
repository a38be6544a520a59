"""Finding each student's notebook in a folder or zip, and reading its cells."""

import io
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile, is_zipfile

from searchlab.core.words import listing

type Cell = tuple[bool, str]
"""Whether it is code, and its source."""

MAX_BYTES = 64 * 2**20
MAX_SOURCE = 2 * 2**20
MAX_FILES = 200
"""Of one student's files, this many are opened."""

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_")
# Canvas writes names in lower case and pads no number, unlike AI_02_2021001_Li.ipynb.
_CANVAS = re.compile(r"(?P<name>[^A-Z]*?)_(?i:late_)?(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d{2,})_")
_TEXT = "markdown", "raw", "heading"
_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_DEFINITION = re.compile(
    r"^[ \t]{0,8}(?:(?:def|class)[ \t]+(\w+)|(\w[\w, ]{0,200})(?::[^=\n]{0,200})?=(?!=))",
    re.MULTILINE,
)


class Unusable(ValueError):
    """Why a submission cannot be graded."""


@dataclass
class File:
    path: PurePosixPath
    open: Callable[[], IO[bytes]] | None
    """None for a folder."""
    age: tuple[float, ...] = ()
    """Greater is newer."""

    def read(self) -> bytes:
        try:
            assert self.open
            with self.open() as file:
                data = file.read(MAX_BYTES + 1)
        except Exception as error:  # Each way of compressing has errors of its own.
            said = getattr(error, "strerror", None) or "it is damaged, or has a password"
            raise Unusable(f"it cannot be read: {said}") from None
        if len(data) > MAX_BYTES:
            raise Unusable(f"it is over the limit of {MAX_BYTES // 2**20} MB")
        return data


def defined_names(source: str) -> set[str]:
    """The names that look defined, even in code that does not parse.

    >>> sorted(defined_names("def f(x)\\na, b = 1, 2\\nc == 3"))
    ['a', 'b', 'f']
    """
    found = _DEFINITION.findall(source)
    return {name for parts in found for name in re.findall(r"\w+", " ".join(parts))}


def read_cells(data: bytes) -> list[Cell]:
    """Only the sources are read, so damage to outputs, ids or metadata does no harm."""
    if not data.strip():
        raise Unusable("the file is empty")
    try:
        notebook = json.loads(data, strict=False)
        # Before format 4, cells were kept in worksheets, and code was called "input".
        cells = [
            (c.get("cell_type") not in _TEXT, "".join(c.get("source") or c.get("input") or ""))
            for sheet in notebook.get("worksheets") or [notebook]
            for c in sheet["cells"]
        ]
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise Unusable("it is not a notebook") from None
        raise Unusable(f"the notebook is damaged or cut short at line {error.lineno}") from None
    except UnicodeDecodeError:
        raise Unusable("it is not a notebook, or was not saved as UTF-8") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Unusable("it is not a notebook") from None
    cells = [(code, text if code or len(text) < 50_000 else "") for code, text in cells]
    if len(cells) > 5000 or sum(len(text) for _, text in cells) > MAX_SOURCE:
        raise Unusable(f"it has over 5,000 cells or {MAX_SOURCE // 2**20} MB of code")
    return cells


@contextmanager
def open_submissions(path: Path, title: str) -> Iterator[dict[str, list[File]]]:
    """Each student's files. `title` is the stem of the notebook that was handed out."""
    if path.is_dir():
        files = list(_folder_files(path))
        from_canvas = all(_CANVAS.match(file.path.name) for file in files if file.open)
        yield _by_student(_unwrapped(files, title) if from_canvas else files, title)
    elif not path.exists():
        raise ValueError(f"There is no folder or zip file {path}.")
    elif path.suffix.lower() == ".ipynb":
        yield _by_student([File(PurePosixPath(path.name), lambda: path.open("rb"))], title)
    else:
        try:
            archive = ZipFile(path, metadata_encoding="utf-8")
        except (BadZipFile, NotImplementedError):
            raise ValueError(f"{path} is not a zip file, or is cut short.") from None
        except UnicodeDecodeError:
            raise ValueError(
                f"The names in {path} are not in UTF-8. Unzip it, and grade the folder."
            ) from None
        with archive:
            yield _by_student(_unwrapped(_zip_files(archive), title), title)


def _folder_files(top: Path) -> Iterator[File]:
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not _is_litter(name)]
        for name in folders:
            yield File(PurePosixPath(*Path(folder, name).relative_to(top).parts), None)
        for path in (Path(folder, name) for name in names if not _is_litter(name)):
            inside = PurePosixPath(*path.relative_to(top).parts)
            yield File(inside, partial(_open_plain, path), (path.lstat().st_mtime,))


def _open_plain(path: Path) -> IO[bytes]:
    if path.is_symlink() or not path.is_file():  # A link could lead to the solutions.
        raise OSError(0, "it is a link, or not an ordinary file")
    return path.open("rb")


def _zip_files(archive: ZipFile, inside: str = "") -> list[File]:
    files = []
    for entry in archive.infolist():
        parts = [part for part in re.split(r"[/\\]", entry.filename) if part.strip(".")]
        if parts and not any(map(_is_litter, parts)):
            opener = None if entry.is_dir() else partial(archive.open, entry)
            files.append(File(PurePosixPath(inside, *parts), opener, entry.date_time))
    return files


def _is_litter(name: str) -> bool:
    hidden = name.startswith(".") and (name.startswith("._") or not name.endswith(".ipynb"))
    return hidden or name.casefold() in _LITTER


def _unwrapped(files: list[File], title: str) -> list[File]:
    """Zipping a folder puts everything inside one more, which is no student's."""
    paths = [file.path.parts for file in files if file.open]
    if len({parts[0] for parts in paths}) != 1 or min(map(len, paths)) < 2:
        return files
    one_students = all(p[1].startswith(title) or p[1] in ("exercises", "notebooks") for p in paths)
    if one_students or _MOODLE.match(paths[0][0]):
        return files
    inner = (file for file in files if len(file.path.parts) > 1)
    files = [File(PurePosixPath(*f.path.parts[1:]), f.open, f.age) for f in inner]
    return _unwrapped(files, title) if all(_CANVAS.match(p[-1]) for p in paths) else files


def _by_student(files: list[File], title: str) -> dict[str, list[File]]:
    files = _without_sections(files)
    shared = _shared_prefix(files)
    found: dict[tuple[str, str], list[File]] = defaultdict(list)
    for file in files:
        owned = found[_owner(file, title, shared)]
        owned += [file] * bool(file.open)
    # A folder with students' folders in it is no student.
    tops = {file.path.parts[0] for owned in found.values() for file in owned}
    found = {key: owned for key, owned in found.items() if owned or key[1] or key[0] not in tops}
    namesakes = Counter(name for name, _ in found)
    students: dict[str, list[File]] = defaultdict(list)
    for (name, number), owned in found.items():
        students["_".join(filter(None, [name, number])) if namesakes[name] > 1 else name] += owned
    if not any(students.values()):
        raise ValueError("There are no submissions there.")
    return dict(sorted(students.items(), key=lambda item: (item[0].casefold(), item[0])))


def _canvas_prefix(file: File) -> str:
    match = _CANVAS.match(file.path.name)
    return f"{match['name']}_{match['id']}" if match else ""


def _without_sections(files: list[File]) -> list[File]:
    """Folders that each hold a download from Canvas are sections of the class, not students."""
    places = {(_canvas_prefix(file), file.path.parent) for file in files if file.open}
    students, folders = ({place[i] for place in places} for i in (0, 1))
    if "" in students or not len(folders) < len(students) == len(places):
        return files
    return [File(PurePosixPath(f.path.name), f.open, f.age) for f in files if f.open]


def _shared_prefix(files: list[File]) -> str:
    """The cs_188 of cs_188_2021001_li.ipynb: it starts too many names to be one Canvas student."""
    prefixes = [_canvas_prefix(file) for file in files if file.path.suffix.lower() == ".ipynb"]
    enough = max(2, len(prefixes) / 2)
    return next((prefix for prefix, n in Counter(prefixes).items() if n > enough), "")


def _owner(file: File, title: str, shared_prefix: str) -> tuple[str, str]:
    """A name, and the learning platform's id if there is one."""
    # Bytes that are not text are spelled out, or two such names would become one.
    parts = [part.encode(errors="backslashreplace").decode() for part in file.path.parts]
    parts = [normalize("NFC", part) for part in parts]
    parts = ["".join(c if c.isprintable() else " " for c in part) for part in parts]
    if match := next(filter(None, map(_MOODLE.match, parts)), None):
        return match["name"] or match["id"], match["id"]
    if len(parts) > 1 or not file.open:
        return parts[0], ""
    if (match := _CANVAS.match(parts[0])) and _canvas_prefix(file) != shared_prefix:
        file.age = (int(match["upload"]),)
        return match["name"] or match["id"], match["id"]
    stem = re.sub(r"(\.ipynb)?(\.\w{1,5})?$", "", parts[0], flags=re.IGNORECASE)
    stem = re.sub(r"( ?\(\d{1,2}\)|-Copy\d+| - Copy| copy| - 副本)+$", "", stem)
    return stem.replace(title, "").strip("_- ") or stem or parts[0], ""


def choose(
    files: list[File], name: str, answers: Collection[str], template: list[str]
) -> tuple[list[Cell], list[str]]:
    """The cells of a student's notebook for set `name`, and what staff should know of the choice.

    Of several, it is the newest of those with the most answers, and never an untouched one.
    """
    best, rivals, causes = None, [], []
    handed_out = {"".join(text.split()) for text in template}
    for file in _unzipped(files):
        try:
            cells = read_cells(file.read())
            code = [text for is_code, text in cells if is_code]
            if cause := _wrong_set(cells, name, answers):
                causes.append(f"{file.path.name}: {cause}")
                continue
        except Unusable as error:
            causes.append(f"{file.path.name}: {error}")
            rivals += [str(file.path)] * (file.path.suffix.lower() == ".ipynb")
            continue
        rivals.append(str(file.path))
        own = "\n".join(text for text in code if "".join(text.split()) not in handed_out)
        defined = defined_names(own).intersection(answers)
        rank = (len(defined), bool(own.strip()), file.age, str(file.path))
        if best is None or rank > best[0]:
            best = rank, cells
    if best is None:
        raise Unusable(listing(causes, 3) or "there is no file")
    rivals.remove(chosen := best[0][-1])
    note = f"{len(rivals) + 1} files, of which {chosen} was graded and not {listing(rivals, 3)}"
    return best[1], [note] * bool(rivals)


def _unzipped(files: list[File]) -> Iterator[File]:
    """The files, notebooks first, with the contents of a student's own zip in place of it."""

    def first(files: list[File]) -> list[File]:
        return sorted(files, key=lambda f: (f.path.suffix != ".ipynb", f.path))[:MAX_FILES]

    for file in first(files):
        inner = []
        try:
            if file.path.suffix.lower() == ".zip" and is_zipfile(data := io.BytesIO(file.read())):
                inner = [f for f in _zip_files(ZipFile(data), str(file.path)) if f.open]
        except (ValueError, BadZipFile, NotImplementedError):
            pass  # Reading it as a notebook then gives the cause.
        yield from first(inner) or [file]


def _wrong_set(cells: list[Cell], name: str, answers: Collection[str]) -> str:
    if not any(text.strip() for _, text in cells):
        return "the notebook is empty"
    code = "\n".join(text for is_code, text in cells if is_code)
    sets = [found.zfill(2) for found in re.findall(r"""\bChecks\(\s*["']?([\w-]{1,40})""", code)]
    defined = defined_names("\n".join(text for _, text in cells)).intersection(answers)
    if len(defined) <= len(answers) / 2:
        # A chapter has the same file name as its exercises, and may share a name with an answer.
        if chapter := re.match(r"# (\d\d) · ", cells[0][1]):
            return f"it is chapter {chapter[1]}, and not the exercises of set {name}"
        if sets and name not in sets:
            return f"it is the wrong set, {sets[0]} and not {name}"
    # In `from networkx import shortest_path as breadth_first`, nothing looks like a definition.
    imports = " ".join(re.findall(r"\bimport\b.*", code))
    mentioned = set(re.findall(r"\w+", imports)).intersection(answers)
    if not (defined or mentioned or name in sets):
        return f"it has none of the answers of set {name}, so it may be the wrong set"
    return ""
