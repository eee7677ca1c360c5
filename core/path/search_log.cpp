#include "sandpit/core/path/search_log.hpp"

namespace sandpit::path {

void SearchLog::begin(int width, int height) {
  if (width == width_ && latest_.size() == index_of({0, height})) {
    for (const Entry& entry : entries_) latest_[index_of(entry.where.cell())] = -1;
  } else {
    *this = {};  // Gives back what a larger map needed.
    width_ = width;
    latest_.assign(index_of({0, height}), -1);
  }
  entries_.clear();
  expansion_starts_.clear();
  buckets_.clear();
  open_count_ = 0;
  end();
}

void SearchLog::opened(Cell cell, Cell parent, Cost g, Cost f) {
  if (!is_complete()) return;
  const Entry* before = at(cell);
  append({.where = PackedCell(cell),
          .parent = PackedCell(parent),
          .g = static_cast<float>(to_cells(g)),
          .f = static_cast<float>(to_cells(f)),
          .reopened = before != nullptr && (before->closed || before->reopened)});
}

void SearchLog::expanded(Cell cell) {
  if (!is_complete()) return;
  Entry entry = *at(cell);
  entry.closed = true;
  expansion_starts_.push_back(static_cast<std::int32_t>(entries_.size()));
  append(entry);
}

void SearchLog::append(Entry entry) {
  entry.previous = latest_[index_of(entry.where.cell())];
  entries_.push_back(entry);
  replace(entry.where.cell(), static_cast<std::int32_t>(entries_.size() - 1));
}

void SearchLog::count(std::int32_t entry, int change) {
  if (entry < 0 || entries_[entry].closed) return;
  open_count_ += change;
  const auto bucket = buckets_.try_emplace(static_cast<int>(entries_[entry].f / bucket_width()), 0).first;
  bucket->second += change;
  if (bucket->second == 0) buckets_.erase(bucket);
}

void SearchLog::replace(Cell cell, std::int32_t entry) {
  std::int32_t& latest = latest_[index_of(cell)];
  count(entry, 1);
  count(latest, -1);
  latest = entry;
}

void SearchLog::show(std::int64_t count) {
  shown_expansions_ = std::clamp<std::int64_t>(count, 0, expansions());
  const std::size_t target =
      shown_expansions_ == expansions() ? entries_.size() : expansion_starts_[shown_expansions_];
  for (; shown_ < target; ++shown_) replace(entries_[shown_].where.cell(), static_cast<std::int32_t>(shown_));
  for (; shown_ > target; --shown_) replace(entries_[shown_ - 1].where.cell(), entries_[shown_ - 1].previous);
}

}  // namespace sandpit::path
