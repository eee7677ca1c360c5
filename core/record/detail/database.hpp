#pragma once

#include "sandpit/core/io/read_options.hpp"
#include "sandpit/core/record/detail/tree_log_reader.hpp"

namespace sandpit::record {

inline constexpr std::string_view sqlite_mark = "SQLite format 3";

/// One session of a BehaviorTree.CPP database, which `feed` gives as the bytes of a .btlog.
struct DatabaseSession {
  std::unique_ptr<Feed> feed;
  std::shared_ptr<const Extras> extras;
  std::string chosen;  ///< Empty if it is the only one.
};

/// Without `options.session` it takes the newest, or asks if there is someone to ask. Throws InputError.
DatabaseSession open_database(const std::string& path, const io::ReadOptions& options, Warnings& warnings);

}  // namespace sandpit::record
