"""Draws ready-made geometry with VTK and pipes it to ffmpeg: the peer for scenes that VTK cannot compute.

Usage: vtk_replay.py FOLDER OUT.mp4, where FOLDER holds what bench_peer.record wrote. The window and the encoder are set
up as in the peer for flags and books: 4x MSAA, no shadows, x264 veryfast at CRF 20.
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import vtk
from vtk.util import numpy_support


def add_surface(renderer: vtk.vtkRenderer, triangles: Path) -> vtk.vtkPolyData:
    cells = vtk.vtkCellArray()
    cells.SetData(3, numpy_support.numpy_to_vtkIdTypeArray(np.load(triangles).ravel(), deep=True))
    surface, mapper, actor = vtk.vtkPolyData(), vtk.vtkPolyDataMapper(), vtk.vtkActor()
    surface.SetPoints(vtk.vtkPoints())
    surface.SetPolys(cells)
    mapper.SetInputData(surface)
    actor.SetMapper(mapper)
    actor.GetProperty().SetColor(0.3, 0.45, 0.8)
    actor.GetProperty().SetAmbient(0.3)
    renderer.AddActor(actor)
    return surface


def main(folder: Path, out: str) -> int:
    scene = json.loads((folder / "scene.json").read_text())
    width, height = scene["size"]
    renderer, window, pixels = vtk.vtkRenderer(), vtk.vtkRenderWindow(), vtk.vtkUnsignedCharArray()
    renderer.SetBackground(0.22, 0.25, 0.3)
    camera = renderer.GetActiveCamera()
    camera.SetPosition(*scene["camera"]["position"])
    camera.SetFocalPoint(*scene["camera"]["target"])
    camera.SetViewAngle(scene["camera"]["fov"])
    camera.SetClippingRange(0.5, 30)
    window.SetOffScreenRendering(1)
    window.SetMultiSamples(4)
    window.SetSize(width, height)
    window.SwapBuffersOff()
    window.AddRenderer(renderer)
    surface = add_surface(renderer, folder / "triangles.npy")
    encode = f"ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s {width}x{height} -r 30 -i - -pix_fmt yuv420p"
    encode += " -vf vflip,scale=out_color_matrix=bt709 -c:v libx264 -preset veryfast -crf 20"
    with subprocess.Popen([*encode.split(), out], stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        for points, normals in np.load(folder / "frames.npy", mmap_mode="r"):
            surface.GetPoints().SetData(numpy_support.numpy_to_vtk(points))
            surface.GetPointData().SetNormals(numpy_support.numpy_to_vtk(normals))
            surface.Modified()
            window.Render()
            window.GetRGBACharPixelData(0, 0, width - 1, height - 1, 0, pixels)
            ffmpeg.stdin.write(numpy_support.vtk_to_numpy(pixels).data)
    return ffmpeg.returncode


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2]))
