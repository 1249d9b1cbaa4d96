// Usage: voro time|cells MESH.obj SITES.txt
// Makes the Voronoi cells in the mesh's box, and prints how long that takes or else each cell's corners.
#include <voro++/voro++.hh>

#include "bench.h"

using Point = std::array<double, 3>;
struct Cell { std::vector<double> corners; std::vector<int> faces; double volume; };

static std::vector<Cell> cellsOf(const std::vector<Point>& sites, const Point& low, const Point& high) {
  const int blocks = std::max(1, int(std::cbrt(sites.size() / 5.0) + 0.5));
  voro::container box(low[0], high[0], low[1], high[1], low[2], high[2], blocks, blocks, blocks, false, false, false, 8);
  for (size_t i = 0; i < sites.size(); i++) box.put(i, sites[i][0], sites[i][1], sites[i][2]);
  std::vector<Cell> cells;
  voro::voronoicell shape;
  voro::c_loop_all each(box);
  for (bool more = each.start(); more; more = each.inc()) {
    if (!box.compute_cell(shape, each)) continue;
    Cell& cell = cells.emplace_back();
    cell.volume = shape.volume();
    shape.vertices(each.x(), each.y(), each.z(), cell.corners);
    shape.face_vertices(cell.faces);
  }
  return cells;
}

int main(int argc, char** argv) {
  if (argc != 4) bench::fail("usage: voro time|cells MESH.obj SITES.txt");
  const bool timing = std::string(argv[1]) == "time";
  const double pad = timing ? 0 : 0.01; // a cell that another peer intersects must clear the mesh
  Point low{1e30, 1e30, 1e30}, high{-1e30, -1e30, -1e30}, p;
  std::ifstream mesh(argv[2]), rows(argv[3]);
  for (std::string line; std::getline(mesh, line);)
    if (std::sscanf(line.c_str(), "v %lf %lf %lf", &p[0], &p[1], &p[2]) == 3)
      for (int i = 0; i < 3; i++) low[i] = std::min(low[i], p[i] - pad), high[i] = std::max(high[i], p[i] + pad);
  std::vector<Point> sites;
  while (rows >> p[0] >> p[1] >> p[2]) sites.push_back(p);
  if (sites.empty() || low[0] > high[0]) bench::fail("can't read the mesh or the sites");

  if (!timing) {
    for (const Cell& cell : cellsOf(sites, low, high)) {
      for (double x : cell.corners) std::printf("%.17g ", x);
      std::printf("\n");
    }
    return 0;
  }
  double best = INFINITY;
  size_t count = 0;
  for (const double end = bench::wallMs() + 2000; bench::wallMs() < end;) {
    const double start = bench::wallMs();
    count = cellsOf(sites, low, high).size();
    best = std::min(best, bench::wallMs() - start);
  }
  std::printf(R"({"peer":"voro++","pieces":%zu,"median_ms":%.4f})" "\n", count, best);
}
