#include "sandpit/core/io/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <filesystem>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::io {
namespace {

class Descriptor {
 public:
  Descriptor(const std::string& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

  bool write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(number_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return false;
      bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
  }

 private:
  int number_;
};

void append_utf8(std::string& text, unsigned code) {
  const int extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<unsigned, 4> leads{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(leads[extra] | code >> (6 * extra));
  for (int i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) throw InputError("the UTF-16 text ends in the middle of a character");
  const auto unit = [&](std::size_t at) -> unsigned {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    unsigned code = unit(at);
    if (code >> 10 == 0x36 && at + 2 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
    } else if (code >> 11 == 0x1B) {
      throw InputError(cat("byte ", at, ": half of a UTF-16 surrogate pair"));
    }
    append_utf8(text, code);
  }
  return text;
}

}  // namespace

void throw_file_error(const std::string& path, const char* action, int error) {
  throw InputError(cat(path, ": cannot ", action, ": ", std::generic_category().message(error)));
}

std::string read_file(const std::string& path) {
  const Descriptor file(path, O_RDONLY);
  struct stat status{};
  if (!file.is_open() || fstat(file.number(), &status) != 0) throw_file_error(path, "read", errno);
  const auto check_size = [&path](std::size_t size) {
    if (size > max_file_bytes)
      throw InputError(cat(path, ": the file is past the limit of ", max_file_bytes >> 20, " MiB"));
  };
  check_size(status.st_size);
  std::string bytes;
  bytes.reserve(status.st_size);
  std::array<char, 1 << 16> block{};
  for (;;) {
    const ssize_t count = read(file.number(), block.data(), block.size());
    if (count == 0) return bytes;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw_file_error(path, "read", errno);
    check_size(bytes.size() + count);  // A pipe has no size to check beforehand.
    bytes.append(block.data(), count);
  }
}

void write_file(const std::string& path, std::string_view bytes) {
  struct stat old{};
  const bool replaces = stat(path.c_str(), &old) == 0;
  if (replaces && !S_ISREG(old.st_mode)) {  // A device or pipe must be written to, not replaced.
    const Descriptor device(path, O_WRONLY);
    if (!device.is_open() || !device.write_all(bytes)) throw_file_error(path, "write", errno);
    return;
  }
  if (replaces && access(path.c_str(), W_OK) != 0) throw_file_error(path, "write", errno);
  std::error_code unresolved;
  const std::filesystem::path target =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, unresolved), unresolved);
  if (unresolved) throw_file_error(path, "write", unresolved.value());

  static std::atomic<int> saves = 0;
  const std::string temporary = target.parent_path() / cat(".sandpit-", getpid(), "-", saves++, ".tmp");
  const Descriptor file(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
  if (!file.is_open()) throw_file_error(path, "write", errno);
  if (replaces) fchmod(file.number(), old.st_mode & 0777);
  if (!file.write_all(bytes) || fsync(file.number()) != 0 || rename(temporary.c_str(), target.c_str()) != 0) {
    const int error = errno;
    unlink(temporary.c_str());
    throw_file_error(path, "write", error);
  }
  const Descriptor folder(target.parent_path(), O_RDONLY | O_DIRECTORY);
  if (folder.is_open()) fsync(folder.number());
}

bool file_exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool is_regular_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return lower_case(name.substr(std::min(name.rfind('.'), name.size())));
}

std::string decode_text(std::string bytes) {
  if (bytes.size() >= 2) {
    // Without a mark, UTF-16 shows by its zero byte: every format here starts with an ASCII character.
    const bool big = bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0);
    const bool little = bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0);
    if (big || little) bytes = from_utf16(bytes, big);
  }
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  while (bytes.ends_with('\x1A')) bytes.pop_back();  // The end-of-file mark of old Windows tools.
  return bytes;
}

bool LineReader::next_whole(std::string_view& line) {
  if (rest_.empty()) return false;
  const auto end = static_cast<std::size_t>(
      std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }) - rest_.begin());
  line = rest_.substr(0, end);
  rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end, 2) == "\r\n" ? 2 : 1)));
  ++number_;
  return true;
}

bool LineReader::next(std::string_view& line) {
  while (next_whole(line)) {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (!line.empty()) return true;
  }
  return false;
}

std::string place_in(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return cat("line ", std::ranges::count(before, '\n') + 1, ", column ",
             before.size() - (before.rfind('\n') + 1) + 1);
}

std::string csv_field(std::string_view text) {
  const bool formula = !text.empty() && std::string_view("=+-@").find(text[0]) != std::string_view::npos &&
                       !parse_number(text);
  if (!formula && text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  std::string field = formula ? "\"'" : "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

}  // namespace sandpit::io
