#include "tests/bench/recast_peer.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

constexpr int tile_cells = 64;
constexpr int tile_border = 3;
constexpr int most_search_nodes = 65'535;
constexpr int longest_corridor = 16'384;
constexpr int floor_level = 1;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<rcPolyMesh> polygons_of_tile(const Map& map, Cell tile) {
  constexpr int side = tile_cells + 2 * tile_border;
  constexpr int headroom = 3;
  const Cell origin = tile * tile_cells - Cell{tile_border, tile_border};
  const std::array low{static_cast<float>(origin.x), 0.0F, static_cast<float>(origin.y)};
  const std::array high{low[0] + side, 8.0F, low[2] + side};
  rcContext context(false);
  const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
  const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
  rcCreateHeightfield(&context, *field, side, side, low.data(), high.data(), 1, 1);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (map.is_open(origin + Cell{x, y}))
        rcAddSpan(&context, *field, x, y, 0, floor_level, RC_WALKABLE_AREA, 1);
    }
  }
  check(rcBuildCompactHeightfield(&context, headroom, 1, *field, *compact) &&
            rcBuildRegionsMonotone(&context, *compact, tile_border, 0, 20 * 20) &&
            rcBuildContours(&context, *compact, 0, 0, *contours) &&
            (contours->nconts == 0 || rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons)),
        "Recast builds a tile");
  return polygons;
}

void add_tile(dtNavMesh& mesh, const Map& map, Cell tile) {
  const Owned<rcPolyMesh> polygons = polygons_of_tile(map, tile);
  if (polygons->npolys == 0) return;
  std::fill_n(polygons->flags, polygons->npolys, 1);
  dtNavMeshCreateParams params{};
  params.verts = polygons->verts;
  params.vertCount = polygons->nverts;
  params.polys = polygons->polys;
  params.polyAreas = polygons->areas;
  params.polyFlags = polygons->flags;
  params.polyCount = polygons->npolys;
  params.nvp = polygons->nvp;
  params.walkableHeight = params.walkableClimb = params.cs = params.ch = 1;
  params.tileX = tile.x;
  params.tileY = tile.y;
  params.buildBvTree = true;
  rcVcopy(params.bmin, polygons->bmin);
  rcVcopy(params.bmax, polygons->bmax);
  unsigned char* data = nullptr;
  int size = 0;
  check(dtCreateNavMeshData(&params, &data, &size) &&
            dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
        "Detour takes a tile");
}

}  // namespace

RecastPeer::RecastPeer(const Map& map)
    : mesh_(dtAllocNavMesh(), dtFreeNavMesh),
      query_(dtAllocNavMeshQuery(), dtFreeNavMeshQuery),
      corridor_(longest_corridor),
      corners_(std::size_t{3} * longest_corridor) {
  const Cell tiles{(map.width() + tile_cells - 1) / tile_cells, (map.height() + tile_cells - 1) / tile_cells};
  const dtNavMeshParams params{
      {0, 0, 0}, tile_cells, tile_cells, tiles.x * tiles.y, 2 * tile_cells * tile_cells};
  check(dtStatusSucceed(mesh_->init(&params)), "Detour has room for the map");
  for (int y = 0; y < tiles.y; ++y) {
    for (int x = 0; x < tiles.x; ++x) add_tile(*mesh_, map, {x, y});
  }
  query_->init(mesh_.get(), most_search_nodes);
}

double RecastPeer::length_of_path(Cell start, Cell goal) {
  const auto place_of = [](Cell cell) {
    return std::array<float, 3>{static_cast<float>(cell.x + 0.5), floor_level,
                                static_cast<float>(cell.y + 0.5)};
  };
  const std::array from = place_of(start);
  const std::array to = place_of(goal);
  const std::array extent{0.1F, 1.0F, 0.1F};
  const dtQueryFilter filter;
  dtPolyRef first = 0;
  dtPolyRef last = 0;
  query_->findNearestPoly(from.data(), extent.data(), &filter, &first, nullptr);
  query_->findNearestPoly(to.data(), extent.data(), &filter, &last, nullptr);
  int polygons = 0;
  query_->findPath(first, last, from.data(), to.data(), &filter, corridor_.data(), &polygons,
                   longest_corridor);
  if (polygons == 0 || corridor_[polygons - 1] != last) return -1;
  int count = 0;
  query_->findStraightPath(from.data(), to.data(), corridor_.data(), polygons, corners_.data(), nullptr,
                           nullptr, &count, longest_corridor);
  const auto corner = [this](std::size_t i) { return Vec2{corners_[3 * i], corners_[3 * i + 2]}; };
  double sum = 0;
  for (int i = 1; i < count; ++i) sum += distance(corner(i - 1), corner(i));
  return sum;
}

}  // namespace sandpit::bench
