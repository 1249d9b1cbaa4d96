"""Usage: table.py FOLDER ROUNDS   Times Sunder beside its peers, from the folder that run has filled.

JOBS in the environment may name some of: ready slice fracture isosurface physics threads.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

folder, rounds, here = Path(sys.argv[1]).resolve(), int(sys.argv[2]), Path(__file__).resolve().parent
vtk = [sys.executable, "-B", str(here / "vtk_jobs.py")]


def milliseconds(command: list[str], threads: int = 1) -> list[float]:
    """Returns the usual time, and the 99th percentile if the job has one."""
    # The peers' malloc keeps what it frees, so that they aren't charged page faults on every call.
    env = os.environ | {"GOMAXPROCS": str(threads), "MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": "4000000000"}
    row = json.loads(subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.PIPE).stdout)
    if "mean_step_ms" in row:
        return [row["mean_step_ms"], row["p99_step_ms"]]
    return [row["mean_ms" if "ready" in command else "median_ms"]]


def wanted(job: str) -> bool:
    return job in os.environ.get("JOBS", job).split()


def scale(workload: str) -> None:
    """Prints a row for each count of threads, doubling up to the cores that there are, and then the serial share."""
    file, cores = f"{workload}.txt", len(os.sched_getaffinity(0))
    counts = sorted({min(2**power, cores) for power in range(cores.bit_length() + 1)})
    times = [
        [(milliseconds(["./bench", "physics", file], n)[0], milliseconds(["native/jolt", file, str(n)])[0]) for n in counts]
        for _ in range(rounds)
    ]
    best = [[min(side) for side in zip(*runs)] for runs in zip(*times)]
    for threads, (ours, theirs) in zip(counts, best):
        print(f"| `{workload}` | {threads} | {ours:.3g} ms | {best[0][0] / ours:.2f}x | {theirs:.3g} ms | {best[0][1] / theirs:.2f}x |")
    row = json.loads(subprocess.run(["./bench", "serial", file], cwd=folder, check=True, stdout=subprocess.PIPE).stdout)
    print(f"| `{workload}` | serial share | {row['serial_percent']:.1f}% | | | |", flush=True)


def race(work: str, job: list[str], peer: str, driver: list[str]) -> None:
    if not wanted(job[0]):
        return
    times = [(milliseconds(["./bench", *job]), milliseconds(driver)) for _ in range(rounds)]
    our_best, their_best = (map(min, zip(*side)) for side in zip(*times))
    for name, ours, theirs in zip((work, "its 99th percentile"), our_best, their_best):
        print(f"| {name} | {ours:.3g} ms | {peer} | {theirs:.3g} ms | {theirs / ours:.1f}x |", flush=True)


print("| work | Sunder | peer | its time | ratio |\n| --- | --- | --- | --- | --- |")
for mesh in "model0.obj", "model2.obj", "model3.obj":
    job, triangles = ["slice", mesh, "planes.txt"], (folder / mesh).read_text().count("f ")
    race(f"{triangles:,} triangles, from blade to bodies (mean)", ["ready", *job[1:]], "VTK's bare cut", vtk + job)
    race(f"{triangles:,} triangles, the bare cut", job, "VTK's bare cut", vtk + job)
race("the model into 100 Voronoi pieces", ["fracture", "model0.obj", "model-sites.txt"], "Manifold's WebAssembly build", ["node", "manifold.mjs", "model0.obj", "cells.txt"])
race("a cube into 100", ["fracture", "cube.obj", "cube-sites.txt"], "voro++, cells only", ["native/voro", "time", "cube.obj", "cube-sites.txt"])
for size in "32", "128":
    race(f"marching cubes, {size}³", ["isosurface", size], "VTK's Flying Edges", [*vtk, "isosurface", size])
for workload in "pyramid-20", "rubble-1000":
    race(f"a step of `{workload}`", ["physics", f"{workload}.txt"], "Jolt", ["native/jolt", f"{workload}.txt"])
if wanted("threads"):
    print("\n| a step of | threads | Sunder | its gain | Jolt | its gain |\n| --- | --- | --- | --- | --- | --- |")
    for workload in "rubble-1000", "heap-10000":
        scale(workload)
