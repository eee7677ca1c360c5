#include "app/editor/model/settings_file.hpp"

#include <utility>

#include "app/base/log.hpp"
#include "app/editor/model/mailbox.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/folders.hpp"

namespace sandpit::app::editor {

SettingsFile::SettingsFile(std::string folder)
    : folder_(std::move(folder)), path_(folder_ + "/settings.json") {}

Settings SettingsFile::load(Warnings& warnings) {
  platform::make_private_folder(folder_);
  read(warnings);
  saved_ = stored_;
  return stored_;
}

void SettingsFile::read_again() {
  if (platform::file_version(path_) == stored_version_ || !io::file_exists(path_)) return;
  Warnings warnings;
  read(warnings);
  log::warnings(warnings);
}

void SettingsFile::read(Warnings& warnings) {
  const std::size_t warnings_before = warnings.size();
  stored_version_ = platform::file_version(path_);
  stored_ = Settings::load(path_, warnings);
  if (warnings.size() == warnings_before) return;
  if (stored_.is_from_newer_release) {
    may_write_ = false;
    warnings.emplace_back("That file is left as it is, so changes to the settings last only until you quit.");
    return;
  }
  try {
    warnings.push_back(cat("The file as it was is kept as ", keep_a_copy()));
  } catch (const InputError&) {
    may_write_ = false;
    warnings.emplace_back("No copy of that file could be kept, so it is left as it is.");
  }
}

std::string SettingsFile::keep_a_copy() const {
  const std::string bytes = io::read_file(path_);
  for (int number = 1;; ++number) {
    std::string copy = cat(folder_, "/settings-", number, ".bak");
    if (io::file_exists(copy) && io::read_file(copy) != bytes) continue;
    io::write_file(copy, bytes);
    return copy;
  }
}

void SettingsFile::save(const Settings& settings) {
  const std::string text = settings.text();
  if (text == saved_text_) return;
  saved_text_ = text;
  read_again();
  if (!may_write_) return;
  stored_.take_changes(saved_, settings);
  saved_ = settings;
  may_write_ = attempt([&] {
    const std::string merged = stored_.text();
    if (!io::file_exists(path_) || io::read_file(path_) != merged) io::write_file(path_, merged);
  });
  stored_version_ = platform::file_version(path_);
}

void SettingsFile::share_recent_files(Settings& settings) {
  if (!may_write_ || settings.recent_files != saved_.recent_files) return;
  read_again();
  if (!may_write_) return;
  settings.recent_files = stored_.recent_files;
  saved_.recent_files = stored_.recent_files;
}

void SettingsFile::claim_last_open() {
  saved_.last_open.clear();
  saved_text_.clear();
}

}  // namespace sandpit::app::editor
