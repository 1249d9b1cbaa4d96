"""Usage: vtk_jobs.py slice MESH.obj PLANES.txt | isosurface N"""

import json
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkImageData, vtkPlane, vtkPolyData
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D, vtkPolyDataPlaneClipper, vtkReverseSense


def report(peer: str, cases: Sequence[Callable[[], object]]) -> None:
    """Prints the median over the cases of each one's best time, repeating for about two seconds."""
    best, end = np.full(len(cases), np.inf), time.perf_counter() + 2
    while time.perf_counter() < end:
        for i, run in enumerate(cases):
            start = time.perf_counter()
            run()
            best[i] = min(best[i], time.perf_counter() - start)
    print(json.dumps({"peer": peer, "median_ms": 1000 * float(np.median(best))}))


def load(path: str) -> vtkPolyData:
    with open(path) as file:
        rows = [line.split() for line in file]
    points, triangles, mesh = vtkPoints(), vtkCellArray(), vtkPolyData()
    points.SetData(numpy_to_vtk(np.array([row[1:] for row in rows if row[0] == "v"], np.float32), deep=True))
    triangles.SetData(3, numpy_to_vtk(np.array([row[1:] for row in rows if row[0] == "f"], np.int32).ravel() - 1, deep=True))
    mesh.SetPoints(points)
    mesh.SetPolys(triangles)
    return mesh


def halve(mesh: vtkPolyData, front: vtkPlane, back: vtkPlane) -> None:
    """Makes both shells, and one cap that is then reversed for the other."""
    above, below, mirror = vtkPolyDataPlaneClipper(), vtkPolyDataPlaneClipper(), vtkReverseSense()
    for clipper, plane in (above, front), (below, back):
        clipper.SetInputData(mesh)
        clipper.SetPlane(plane)
        clipper.SetClippingLoops(False)
        clipper.SetCapping(clipper is above)
        clipper.Update()
    mirror.SetInputData(above.GetCap())
    mirror.Update()


def slice_job(mesh_path: str, planes_path: str) -> None:
    mesh = load(mesh_path)
    sides = [[vtkPlane(normal=tuple(sign * row[:3]), origin=tuple(row[:3] * row[3])) for sign in (1, -1)] for row in np.loadtxt(planes_path)]
    report("vtk-plane-clipper", [partial(halve, mesh, *pair) for pair in sides])


def isosurface_job(size: str) -> None:
    n = int(size)
    angles = 2 * np.pi * (np.arange(n) + 0.37) / 32
    z, y, x = np.ix_(angles, angles, angles)
    gyroid = (np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x)).astype(np.float32)
    image, contour = vtkImageData(), vtkFlyingEdges3D()
    image.SetDimensions(n, n, n)
    image.GetPointData().SetScalars(numpy_to_vtk(gyroid.ravel()))
    contour.SetInputData(image)
    contour.SetValue(0, 0.0)
    contour.ComputeNormalsOn()
    contour.ComputeScalarsOff()

    def extract() -> None:
        contour.Modified()
        contour.Update()

    report("vtk-flying-edges", [extract])


if __name__ == "__main__":
    jobs: dict[str, Callable[..., None]] = {"slice": slice_job, "isosurface": isosurface_job}
    jobs[sys.argv[1]](*sys.argv[2:])
