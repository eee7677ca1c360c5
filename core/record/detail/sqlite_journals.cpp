#include "sandpit/core/record/detail/sqlite_journals.hpp"

#include <bit>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/files.hpp"

namespace sandpit::record {
namespace {

constexpr std::size_t word_bytes = 4;

namespace journal {
constexpr std::string_view mark = "\xD9\xD5\x05\xF9\x20\xA1\x63\xD7";
constexpr std::size_t count_at = 8;
constexpr std::size_t nonce_at = 12;
constexpr std::size_t database_pages_at = 16;
constexpr std::size_t sector_bytes_at = 20;
constexpr std::size_t page_bytes_at = 24;
constexpr std::size_t header_bytes = 28;
constexpr std::size_t checksum_stride = 200;
}  // namespace journal

namespace wal {
constexpr std::uint32_t little_endian_mark = 0x377F0682;
constexpr std::uint32_t big_endian_mark = 0x377F0683;
constexpr std::size_t page_bytes_at = 8;
constexpr std::size_t salt_at = 16;
constexpr std::size_t salt_bytes = 8;
constexpr std::size_t checksum_at = 24;
constexpr std::size_t header_bytes = 32;
// Each frame has a header too, and then a page.
constexpr std::size_t frame_database_pages_at = 4;  ///< 0 unless the frame ends a transaction.
constexpr std::size_t frame_salt_at = 8;
constexpr std::size_t frame_checksum_at = 16;
constexpr std::size_t frame_header_bytes = 24;
}  // namespace wal

std::uint32_t word_at(std::string_view bytes, std::size_t at, bool is_big_endian = true) {
  const auto byte = [&](std::size_t i) -> std::uint32_t { return static_cast<unsigned char>(bytes[at + i]); };
  return is_big_endian ? byte(0) << 24 | byte(1) << 16 | byte(2) << 8 | byte(3)
                       : byte(3) << 24 | byte(2) << 16 | byte(1) << 8 | byte(0);
}

/// Of a page or a sector.
bool is_block_size(std::uint32_t bytes) {
  constexpr std::uint32_t least = 512;
  constexpr std::uint32_t most = 65536;
  return std::has_single_bit(bytes) && bytes >= least && bytes <= most;
}

/// Nothing unless the file has them all.
std::string bytes_at(const platform::InputFile& file, std::uint64_t offset, std::size_t count) {
  std::string bytes;
  file.read(offset, count, bytes);
  if (bytes.size() < count) bytes.clear();
  return bytes;
}

std::uint32_t journal_checksum(std::string_view page, std::uint32_t nonce) {
  for (std::size_t back = journal::checksum_stride; back < page.size(); back += journal::checksum_stride)
    nonce += static_cast<unsigned char>(page[page.size() - back]);
  return nonce;
}

}  // namespace

void PageLog::read(std::uint64_t offset, std::size_t count, std::string& out) const {
  if (file_) file_->read(places_.at(offset / page_bytes_) + offset % page_bytes_, count, out);
}

bool PageLog::has_same_header() const {
  return header_.empty() || (file_ && bytes_at(*file_, 0, header_.size()) == header_);
}

std::string PageLog::open(const std::string& path, std::size_t header_bytes) {
  file_.reset();
  const platform::FileVersion version = platform::file_version(path);
  if (!io::is_regular_file(path)) return "";
  try {
    return bytes_at(file_.emplace(path), 0, header_bytes);
  } catch (const InputError&) {
    if (version == platform::FileVersion() || platform::file_version(path) != version) return "";  // Deleted.
    throw;
  }
}

void PageLog::start_with(std::string header) {
  header_ = std::move(header);
  places_.clear();
  database_bytes_.reset();
}

void RollbackJournal::look(const std::string& path) {
  const std::string found = open(path, journal::header_bytes);
  // The mark is written just before the database is first touched, and is wiped by some kinds of commit.
  const bool is_in_use = found.starts_with(journal::mark) &&
                         is_block_size(word_at(found, journal::page_bytes_at)) &&
                         is_block_size(word_at(found, journal::sector_bytes_at));
  start_with(is_in_use ? found : "");
  if (!is_in_use) return;
  page_bytes_ = word_at(header_, journal::page_bytes_at);
  database_bytes_ = word_at(header_, journal::database_pages_at) * page_bytes_;
  const std::uint64_t sector_bytes = word_at(header_, journal::sector_bytes_at);
  std::uint64_t next = read_segment(0, sector_bytes);
  while (next != 0) next = read_segment(next, sector_bytes);
}

std::uint64_t RollbackJournal::read_segment(std::uint64_t start, std::uint64_t sector_bytes) {
  if (!file_) return 0;
  const std::string segment = bytes_at(*file_, start, journal::header_bytes);
  if (!segment.starts_with(journal::mark)) return 0;
  std::uint64_t at = start + sector_bytes;
  // A writer that does not sync gives the largest count there is, and means all up to the end.
  for (std::uint32_t left = word_at(segment, journal::count_at); left > 0; --left) {
    const std::string record = bytes_at(*file_, at, word_bytes + page_bytes_ + word_bytes);
    if (record.empty()) return 0;
    const std::string_view page = std::string_view(record).substr(word_bytes, page_bytes_);
    const std::uint32_t checksum = journal_checksum(page, word_at(segment, journal::nonce_at));
    if (checksum != word_at(record, word_bytes + page_bytes_)) return 0;
    places_.try_emplace(word_at(record, 0) - 1, at + word_bytes);
    at += record.size();
  }
  return (at + sector_bytes - 1) / sector_bytes * sector_bytes;
}

WriteAheadLog::Checksum WriteAheadLog::added(Checksum sum, std::string_view bytes) const {
  const bool is_big_endian = word_at(header_, 0) == wal::big_endian_mark;
  for (std::size_t at = 0; at < bytes.size(); at += 2 * word_bytes) {
    sum[0] += word_at(bytes, at, is_big_endian) + sum[1];
    sum[1] += word_at(bytes, at + word_bytes, is_big_endian) + sum[0];
  }
  return sum;
}

void WriteAheadLog::look(const std::string& path) {
  const std::string found = open(path, wal::header_bytes);
  const std::uint32_t mark = found.empty() ? 0 : word_at(found, 0);
  if ((mark != wal::little_endian_mark && mark != wal::big_endian_mark) ||
      !is_block_size(word_at(found, wal::page_bytes_at)))
    return start_with("");
  if (found != header_) {
    start_with(found);
    page_bytes_ = word_at(header_, wal::page_bytes_at);
    end_ = wal::header_bytes;
    checksum_ = added({}, std::string_view(header_).substr(0, wal::checksum_at));
  }
  read_commits();
}

void WriteAheadLog::read_commits() {
  if (!file_) return;
  const std::size_t frame_bytes = wal::frame_header_bytes + page_bytes_;
  const std::string_view salt = std::string_view(header_).substr(wal::salt_at, wal::salt_bytes);
  std::map<std::uint64_t, std::uint64_t> uncommitted;
  Checksum sum = checksum_;
  // No further than it reaches now, or a fast writer could keep this loop going.
  const std::uint64_t size = file_->size();
  for (std::uint64_t at = end_; at + frame_bytes <= size; at += frame_bytes) {
    const std::string bytes = bytes_at(*file_, at, frame_bytes);
    const std::string_view frame = bytes;
    if (frame.empty() || frame.substr(wal::frame_salt_at, wal::salt_bytes) != salt) return;
    sum = added(added(sum, frame.substr(0, wal::frame_salt_at)), frame.substr(wal::frame_header_bytes));
    const Checksum written{word_at(frame, wal::frame_checksum_at),
                           word_at(frame, wal::frame_checksum_at + word_bytes)};
    if (sum != written) return;
    uncommitted[word_at(frame, 0) - 1] = at + wal::frame_header_bytes;
    const std::uint64_t database_pages = word_at(frame, wal::frame_database_pages_at);
    if (database_pages == 0) continue;
    for (const auto& [page, place] : uncommitted) places_[page] = place;
    uncommitted.clear();
    database_bytes_ = database_pages * page_bytes_;
    end_ = at + frame_bytes;
    checksum_ = sum;
  }
}

}  // namespace sandpit::record
