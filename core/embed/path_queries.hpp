#pragma once

#include "sandpit/core/base/archive.hpp"
#include "sandpit/core/nav/search.hpp"
#include "sandpit/core/path/pathfinder.hpp"

namespace sandpit::embed {

struct PathRequest {
  enum class Method : std::uint8_t { astar, jps, jps_plus, theta, navmesh };
  friend const Names& enum_names(Method /*any*/) {
    static const Names names{"astar", "jps", "jps+", "theta", "navmesh"};
    return names;
  }

  Vec2 from;
  Vec2 to;
  Method method = Method::astar;
  double radius = 0;
  bool takes_nearest = false;
  bool has_diagonals = true;
  std::string barred_links;

  /// Throws InputError for a radius out of range.
  path::Options options() const;
  void fields(Archive& a);
};

struct PathAnswer {
  enum class Outcome : std::uint8_t { found, nearest, unreachable, start_blocked, goal_blocked, searching };

  Outcome outcome = Outcome::searching;
  std::vector<Vec2> points;
  double cost = 0;
};

/// The searches that a game has under way, as a snapshot keeps them. Each is run again up to its
/// `expansions`.
struct OpenSearches {
  struct Search {
    int id = 0;
    PathRequest request;
    std::uint64_t map_hash = 0;
    std::int64_t expansions = 0;

    void fields(Archive& a);
  };

  static constexpr std::size_t most = 256;
  std::vector<Search> searches;
  int next_id = 0;

  void fields(Archive& a);
};

/// A game's own path queries, whole or in slices. All throw InputError for a bad request or an unknown
/// search.
class PathQueries {
 public:
  PathQueries();
  ~PathQueries();

  /// Here and below, the answer lasts until the next call.
  const PathAnswer& find(const Map& map, const PathRequest& request);
  /// Returns the search's id.
  int begin(const PathRequest& request);
  /// A search starts again if the map has changed. Once it has an answer, its id is unknown.
  const PathAnswer& advance(const Map& map, int id, std::int64_t expansions);
  void cancel(int id);

  const OpenSearches& open() const { return open_; }
  void restore(OpenSearches open);

 private:
  class Worker;

  std::size_t index_of(int id) const;
  std::unique_ptr<Worker> worker_for(const Map& map, const PathRequest& request);
  void retire(std::unique_ptr<Worker> worker);

  OpenSearches open_;
  std::unique_ptr<Worker> main_;                  ///< It has the tables, which the others share.
  std::vector<std::unique_ptr<Worker>> workers_;  ///< For each search; null until it is next advanced.
  std::vector<std::unique_ptr<Worker>> idle_;
  PathAnswer answer_;
};

}  // namespace sandpit::embed
