"""Korf's 100 fifteen-puzzles, solved optimally by IDA*, starting from an empty cache."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

import searchlab as sl
from benchmarks.harness import DATA, Row, seconds, timed, within
from searchlab.problems import patterns

INSTANCES = DATA / "korf100" / "korf100.txt"


def run(rng):
    if not INSTANCES.is_file():
        yield Row("Korf's 100", f"not run: there is no {INSTANCES}")
        return
    lines = INSTANCES.read_text(encoding="utf-8").splitlines()
    instances = [[int(word) for word in line.split()] for line in lines if line.strip()]
    puzzles = [sl.SlidingPuzzle(tiles, goal=range(16)) for _, *tiles, _ in instances]

    with (
        TemporaryDirectory() as folder,
        patch.object(patterns, "cache_folder", lambda: Path(folder)),
    ):
        building, h = timed(puzzles[0].pattern_database)
        loading, _ = timed(puzzles[0].pattern_database)
    yield Row("pattern databases: build; load", f"{seconds(building)}; {seconds(loading)}")

    start = time.process_time()
    results = [sl.idastar(puzzle, h, limit=None) for puzzle in puzzles]
    solving = time.process_time() - start
    optimal = sum(r.cost == instance[-1] for r, instance in zip(results, instances, strict=True))
    moves = sum(result.cost for result in results)
    yield Row("Korf's 100: optimal; moves", f"{optimal}; {moves}", "100; 5305", optimal == 100)
    yield Row("Korf's 100: nodes expanded", f"{sum(r.expanded for r in results):,}")
    yield within("Korf's 100, with building the databases", 300, building + solving)
    peak = peak_memory()
    yield Row("peak memory of the process", f"{peak / 1e6:.0f} MB", "1 GB", peak < 1e9)


def peak_memory():
    if psutil.WINDOWS:
        return psutil.Process().memory_info().peak_wset
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if psutil.MACOS else 1024)
