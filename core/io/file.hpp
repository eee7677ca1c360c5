#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sandpit::io {

inline constexpr std::size_t max_file_bytes = std::size_t{512} << 20;

/// Throws InputError, naming the file and the cause. A file past the limit is refused unread.
std::string read_file(const std::string& path);

/// Writes a temporary file beside `path`, syncs it and renames it, so that a full disk or a kill leaves the
/// old file whole. A link is followed, and the old file's permissions and owner are kept. A device, a pipe or
/// /dev/stdout is written to, not replaced. Throws InputError.
void write_file(const std::string& path, std::string_view bytes);

/// Throws InputError, such as "PATH: cannot write: No space left on device". `error` is a value of errno.
[[noreturn]] void throw_file_error(const std::string& path, const char* action, int error);

bool file_exists(const std::string& path);
bool is_regular_file(const std::string& path);
/// In lower case, with its dot; empty if there is none.
std::string extension_of(std::string_view path);
/// Without its folders.
std::string_view file_name_of(std::string_view path);

/// To plain UTF-8 from what a byte-order mark or XML declaration says, or else UTF-8. Throws at other bytes.
std::string decode_text(std::string bytes);
/// The two together, for a text that a person edits; its lines then end in LF.
std::string read_text_file(const std::string& path);

/// Reads lines that end in LF, CRLF or CR, without their trailing blanks.
class LineReader {
 public:
  explicit LineReader(std::string_view text) : rest_(text) {}

  /// Skips lines that are blank. False at the end.
  bool next(std::string_view& line);
  /// The next, blank or not, with its trailing blanks.
  bool next_whole(std::string_view& line);
  /// Of the latest line, from 1.
  int number() const { return number_; }

 private:
  std::string_view rest_;
  int number_ = 0;
};

/// "line 3, column 7", for a byte offset.
std::string place_in(std::string_view text, std::size_t offset);

/// A CSV field: quoted when it must be, and safe from being run as a formula by a spreadsheet.
std::string csv_field(std::string_view text);
/// Each with a comma after it.
std::string csv_fields(const std::vector<std::string>& texts);

}  // namespace sandpit::io
