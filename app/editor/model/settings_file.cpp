#include "app/editor/model/settings_file.hpp"

#include <utility>

#include "app/editor/model/mailbox.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/platform/folders.hpp"

namespace sandpit::app::editor {

SettingsFile::SettingsFile(std::string folder)
    : folder_(std::move(folder)), path_(folder_ + "/settings.json") {}

Settings SettingsFile::load(Warnings& warnings) {
  platform::make_private_folder(folder_);
  const std::size_t warnings_before = warnings.size();
  Settings settings = Settings::load(path_, warnings);
  if (warnings.size() == warnings_before) return settings;
  if (settings.is_from_newer_release) {
    may_write_ = false;
    warnings.emplace_back("That file is left as it is, so changes to the settings last only until you quit.");
    return settings;
  }
  try {
    warnings.push_back(cat("The file as it was is kept as ", keep_a_copy()));
  } catch (const InputError&) {
    may_write_ = false;
    warnings.emplace_back("No copy of that file could be kept, so it is left as it is.");
  }
  return settings;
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
  if (std::exchange(saved_text_, text) == text || !may_write_) return;
  may_write_ = attempt([&] { io::write_file(path_, text); });
}

}  // namespace sandpit::app::editor
