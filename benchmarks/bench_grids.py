"""A* on grids with eight moves, against networkx and pathfinding; and the loaders."""

import random
import tempfile
from collections.abc import Iterator
from math import sqrt
from pathlib import Path

import networkx as nx
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid as PeerGrid
from pathfinding.finder.a_star import AStarFinder

import searchlab as sl
from benchmarks.harness import DATA, Row, race, timed, within

EXTRA = sqrt(2) - 1


def close(ours: float, theirs: float) -> bool:
    return abs(ours - theirs) < 1e-6


def octile(a: tuple[int, int], b: tuple[int, int]) -> float:
    rows, columns = abs(a[0] - b[0]), abs(a[1] - b[1])
    return columns + EXTRA * rows if rows < columns else rows + EXTRA * columns


def maps(rng: random.Random) -> Iterator[tuple[str, sl.Grid]]:
    """Fresh fields and mazes, and the Moving AI maps of a room, a dungeon and a city."""
    for side in 65, 205:
        yield "field", sl.random_field(side, side, seed=rng.randrange(10**6))
        yield "maze", sl.random_maze(side, side, seed=rng.randrange(10**6), loops=0.1)
    for name in "arena", "den312d", "Berlin_0_256":
        if (path := DATA / "movingai" / f"{name}.map").is_file():
            yield name, sl.Grid.load(path)


def prebuilt(grid: sl.Grid, rng: random.Random) -> tuple[nx.DiGraph, list]:
    """The grid as a networkx graph, and pairs of cells with a way between them."""
    cells = grid.open_cells
    route, graph = grid.route(cells[0], cells[0], diagonal=True), nx.DiGraph()
    for cell in cells:
        graph.add_weighted_edges_from((cell, to, cost) for _, to, cost in route.successors(cell))
    reachable = sorted(max(nx.weakly_connected_components(graph), key=len))
    return graph, [rng.sample(reachable, 2) for _ in range(12)]


def races(kind: str, grid: sl.Grid, rng: random.Random) -> Iterator[Row]:
    """Every side has its map built beforehand, and only the searches are timed."""
    graph, pairs = prebuilt(grid, rng)
    peer_grid = PeerGrid(matrix=grid.costs.tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)

    def ours(pair):
        return sl.astar(grid.route(*pair, diagonal=True)).cost

    def with_networkx(pair):
        return nx.astar_path_length(graph, *pair, octile)

    def with_pathfinding(pair):
        start, goal = (peer_grid.node(column, row) for row, column in pair)
        path, _ = finder.find_path(start, goal, peer_grid)
        return path[-1].g

    work = f"octile A*, {grid.height} x {grid.width} {kind}"
    yield race(work, "networkx, prebuilt", 2, pairs, ours, with_networkx, close)
    yield race(work, "pathfinding", 5, pairs, ours, with_pathfinding, close)


def loaders(folder: Path, side: int, edges: int, rng: random.Random) -> Iterator[Row]:
    grid = sl.random_field(side, side, seed=rng.randrange(10**6))
    plain = str(grid).translate(str.maketrans("#SG", "@.."))
    texts = {
        "ASCII maze": str(grid),
        "0/1 matrix": "\n".join(",".join(map(str, row)) for row in (1 - grid.costs).tolist()),
        "Moving AI map": f"type octile\nheight {side}\nwidth {side}\nmap\n{plain}",
    }
    path = folder / "input.txt"
    for kind, text in texts.items():
        path.write_text(text, encoding="utf-8")
        spent, _ = timed(lambda: sl.Grid.load(path).route(grid.start, grid.goal, diagonal=True))
        yield within(f"Grid.load and route, {side} x {side} {kind}", 1, spent)

    states = edges // 4
    rows = [
        (f"n{i % states}", f"n{rng.randrange(states)}", rng.uniform(1, 99)) for i in range(edges)
    ]
    table = "from,to,cost\n" + "".join(f"{u},{v},{cost:.2f}\n" for u, v, cost in rows)
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(rows)
    texts = {
        "CSV": table,
        "CSV with decimal commas": table.replace(",", ";").replace(".", ","),
        "GraphML": "\n".join(nx.generate_graphml(graph)),
    }
    for kind, text in texts.items():
        path.write_text(text, encoding="utf-8")
        spent, _ = timed(lambda: sl.GraphProblem.load(path, "n0", "n1"))
        yield within(f"GraphProblem.load, {edges:,} edges, {kind}", 3, spent)


def run(rng: random.Random) -> Iterator[Row]:
    for kind, grid in maps(rng):
        yield from races(kind, grid, rng)
    with tempfile.TemporaryDirectory() as folder:
        for side, edges in (324, 10_000), (1024, 100_000):
            yield from loaders(Path(folder), side, edges, rng)
