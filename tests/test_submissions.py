"""Finding each student's notebook, as learning platforms and people name and pack them."""

import io
import json
import os
import shutil
from functools import partial
from pathlib import Path, PurePosixPath
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZipFile

import pytest
from own_course import bare, write

from searchlab.grading.sets import load_set
from searchlab.instructor import submissions
from searchlab.instructor.gradebook import _file_stems
from searchlab.instructor.submissions import File, Unusable, choose, open_submissions, read_cells

TITLE = "02_uninformed_search"
FILE = f"{TITLE}.ipynb"
STUB = "answer = ..."
LAYOUTS = {
    "flat": {
        "ada.ipynb": "ada",
        f"bob_{FILE}": "bob",
        f"{TITLE}-王小明 (1).IPYNB": "王小明",
        "j.r.smith.ipynb.json": "j.r.smith",
        "AI_2_2021001_张三.ipynb": "AI_2_2021001_张三",
        "hw_02_2021002_李四.ipynb": "hw_02_2021002_李四",
        "Zoe\u0308.ipynb": "Zoë",
    },
    "a folder each": {f"ada/{FILE}": "ada", f"bob/my-course/exercises/{FILE}": "bob"},
    "one student": {f"ada/{FILE}": "ada"},
    "Canvas": {
        f"lovelaceada_101_5001_{FILE}": "lovelaceada",
        f"turingalan_LATE_102_5002_{TITLE}-1.ipynb": "turingalan",
        f"liwei_103_5003_{FILE}": "liwei_103",
        f"liwei_104_5004_{FILE}": "liwei_104",
        f"_105_5005_{FILE}": "105",
    },
    "Canvas, unzipped into a folder": {
        f"download/ada_101_5001_{FILE}": "ada",
        f"download/bob_102_5002_{FILE}": "bob",
    },
    "Canvas, a folder for each section": {
        f"monday/ada_101_5001_{FILE}": "ada",
        f"monday/bob_102_5002_{FILE}": "bob",
        f"friday/cy_103_5003_{FILE}": "cy",
    },
    "a course's own prefix": {f"cs_188_{n}_li.ipynb": f"cs_188_{n}_li" for n in range(2001, 2004)},
    "a course's own prefix, a folder each": {
        f"{name}/cs_188_2027_hw.ipynb": name for name in ("ada", "bob", "cy")
    },
    "Moodle": {
        f"Ada Lovelace_11_assignsubmission_file_/{FILE}": "Ada Lovelace",
        f"王小明_12_assignsubmission_file/{FILE}": "王小明",
        f"Li Wei_13_assignsubmission_file_{FILE}": "Li Wei_13",
        f"Li Wei_14_assignsubmission_file_{FILE}": "Li Wei_14",
    },
}


def chosen(path):
    with open_submissions(path, TITLE) as students:
        return {name: choose(files, "02", ["answer"], [STUB]) for name, files in students.items()}


@pytest.mark.parametrize("packing", ["folder", "zip", "zip of the folder"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_gets_their_own_notebook(tmp_path, layout, packing):
    files = {name: bare(f"answer = {student!r}") for name, student in LAYOUTS[layout].items()}
    litter = [".DS_Store", "__MACOSX/._ada.ipynb", ".ipynb_checkpoints/ada-checkpoint.ipynb"]
    path = write(tmp_path / "in", files | dict.fromkeys(litter, bare("answer = 0")))
    if packing != "folder":
        top = (path, ".") if packing == "zip" else (tmp_path, "in")
        path = tmp_path / shutil.make_archive(str(tmp_path / "class"), "zip", *top)
    expected = {name: ([(True, f"answer = {name!r}")], []) for name in LAYOUTS[layout].values()}
    assert chosen(path) == expected


@pytest.mark.parametrize(
    ("older", "newer", "graded"),
    [
        ("answer = 1", "answer = 2", "answer = 2"),
        ("answer = 1", STUB, "answer = 1"),
        ("answer = 1", f"{STUB}\r\n", "answer = 1"),
        ("answer = 1", None, "answer = 1"),
    ],
)
def test_of_two_files_the_newest_with_work_in_it_is_graded(tmp_path, older, newer, graded):
    write(tmp_path, {"ada (1).ipynb": bare(older), "ada.ipynb": bare(newer) if newer else "{"})
    os.utime(tmp_path / "ada (1).ipynb", (10**9, 10**9))
    cells, [note] = chosen(tmp_path)["ada"]
    assert cells == [(True, graded)]
    assert note.startswith("2 files") and "ada (1).ipynb" in note and "ada.ipynb" in note


def test_the_later_upload_to_canvas_wins_whatever_the_files_dates(tmp_path):
    write(tmp_path, {f"ada_1_{n}_{FILE}": bare(f"answer = {n}") for n in (1000, 999)})
    assert chosen(tmp_path)["ada"][0] == [(True, "answer = 1000")]


def test_a_students_own_zip_of_the_whole_course_is_searched(tmp_path):
    with ZipFile(tmp_path / "ada_1_5001_work.zip", "w") as archive:
        archive.writestr(f"my-course/notebooks/{FILE}", bare("# 02 · Uninformed search"))
        archive.writestr("my-course/exercises/03_other.ipynb", bare("sl.Checks('03')"))
        archive.writestr(f"my-course\\exercises\\{FILE}", bare("answer = 1"))
    assert chosen(tmp_path) == {"ada": ([(True, "answer = 1")], [])}


def test_work_is_found_in_a_folder_called_notebooks(tmp_path):
    write(tmp_path / "ada", {"notebooks/a.ipynb": bare("answer = 1"), FILE: bare(STUB, "")})
    assert chosen(tmp_path)["ada"][0] == [(True, "answer = 1")]


def test_no_chapter_is_taken_for_a_students_work():
    course = Path(__file__).parent.parent
    chapters = sorted(course.glob("notebooks/*.ipynb"))
    files = [File(PurePosixPath(path.name), partial(path.open, "rb")) for path in chapters]
    for path in course.glob("exercises/checks/set*.py"):
        with pytest.raises(Unusable, match="it is chapter"):
            choose(files, path.stem[3:], load_set(path), [])


def test_a_notebook_in_format_3_is_read():
    cells = [{"cell_type": "heading", "source": ["A"]}, {"cell_type": "code", "input": ["a = 1"]}]
    data = json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}).encode()
    assert read_cells(data) == [(False, "A"), (True, "a = 1")]


def test_a_student_with_nothing_to_grade_is_still_listed(tmp_path):
    write(tmp_path, {"bob/essay.pdf": "%PDF", "eve.ipynb": bare("", " ")})
    (tmp_path / "ada").mkdir()
    causes = {}
    with open_submissions(tmp_path, TITLE) as students:
        for name, files in students.items():
            with pytest.raises(Unusable) as error:
                choose(files, "02", ["answer"], [])
            causes[name] = str(error.value)
    assert causes == {
        "ada": "there is no file",
        "bob": "essay.pdf: it is not a notebook",
        "eve": "eve.ipynb: the notebook is empty",
    }


def test_a_link_is_not_followed(tmp_path):
    write(tmp_path, {"solution.ipynb": bare("answer = 1"), "in/.keep": ""})
    try:
        (tmp_path / "in" / "ada.ipynb").symlink_to(tmp_path / "solution.ipynb")
    except OSError:
        pytest.skip("this account may not make links")
    with pytest.raises(Unusable, match="it is a link"):
        chosen(tmp_path / "in")


def test_a_file_that_unpacks_to_too_much_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_BYTES", 2**20)
    with ZipFile(tmp_path / "class.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("ada.ipynb", " " * 2**21)
    with pytest.raises(Unusable, match="over the limit of 1 MB"):
        chosen(tmp_path / "class.zip")


def test_names_in_an_unknown_encoding_stay_apart():
    names = [name.encode("gbk").decode(errors="surrogateescape") for name in ("张三", "李四")]
    files = [File(PurePosixPath(f"{name}.ipynb"), io.BytesIO) for name in names]
    assert len(submissions._by_student(files, TITLE)) == 2


@pytest.mark.parametrize("compression", [ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA])
def test_a_students_damaged_zip_is_their_problem_alone(compression):
    with ZipFile(packed := io.BytesIO(), "w", compression) as archive:
        archive.writestr(FILE, bare("answer = 1"))
    rng, outcomes = Random(0), set()
    for _ in range(1000):
        data = bytearray(packed.getvalue())
        data[rng.randrange(len(data))] = rng.randrange(256)
        file = File(PurePosixPath("ada.zip"), partial(io.BytesIO, data))
        try:
            outcomes.update(choose([file], "02", ["answer"], [])[0])
        except Unusable:
            outcomes.add("could not grade")
    assert outcomes == {(True, "answer = 1"), "could not grade"}


def test_a_wrong_place_for_submissions_is_named(tmp_path):
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("ada.ipynb", bare("answer = 1"))
    (tmp_path / "cut.zip").write_bytes(packed.getvalue()[:60])
    (tmp_path / "empty").mkdir()
    for name, words in {
        "cut.zip": "cut short",
        "empty": "no submissions",
        "x": "no folder",
    }.items():
        with pytest.raises(ValueError, match=words):
            chosen(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_sources_of_a_notebook_matter(encoding):
    cells = [
        {"cell_type": "code", "source": ["a = '王'\n", "b = 2"], "outputs": 7, "id": "same"},
        {"cell_type": "raw", "source": "text", "metadata": None, "id": "same"},
        {"cell_type": "Code", "source": None},
    ]
    data = json.dumps({"cells": cells}, ensure_ascii=False).encode(encoding)
    assert read_cells(data) == [(True, "a = '王'\nb = 2"), (False, "text"), (True, "")]


@pytest.mark.parametrize("data", [b"[]", b"{}", b'{"cells": [1]}', b"\xff\xd8\xff", b"[" * 10**5])
def test_other_files_are_not_notebooks(data):
    with pytest.raises(Unusable, match="not a notebook"):
        read_cells(data)


def test_every_student_gets_a_file_name_of_their_own_on_every_system():
    students = ["Ada", "ada", "a/b", "a:b", "con", "..", "end.", "王" * 100, "王" * 101]
    stems = [stem for _, stem in _file_stems(students)]
    assert len({stem.casefold() for stem in stems}) == len(students)
    assert [stems[i] for i in (0, 2, 4, 5, 6)] == ["Ada", "a_b", "_con", "__", "end_"]
    assert max(len(stem.encode()) for stem in stems) < 240
