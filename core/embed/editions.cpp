#include "sandpit/core/embed/editions.hpp"

#include <utility>

namespace sandpit::embed {
namespace {

constexpr double seconds_between_looks = 0.2;
constexpr std::size_t most_editions = 16;

/// The first stays, since the game began with it.
template <class Kept>
void keep_few(std::vector<Kept>& editions) {
  if (editions.size() > most_editions) editions.erase(editions.begin() + 1);
}

}  // namespace

Editions::Editions(Source source, std::shared_ptr<const bt::Library> game_leaves, Log log)
    : source_(std::move(source)), game_leaves_(std::move(game_leaves)), log_(std::move(log)) {
  sound_.push_back(read());
  running_ = newest().digest;
  // The editor saves a tree that is half made, and the command line runs it.
  for (const std::string& problem : newest().problems) log_(LogLevel::warning, cat(title(), ": ", problem));
}

std::vector<platform::FileVersion> Editions::file_versions() const {
  std::vector<platform::FileVersion> versions(source_.files.size());
  std::ranges::transform(source_.files, versions.begin(), platform::file_version);
  return versions;
}

Editions::Kept Editions::read() {
  versions_read_ = file_versions();
  Warnings warnings;
  const sim::Document document = source_.read(source_.files, warnings);
  for (std::size_t i = versions_read_.size(); i < source_.files.size(); ++i)
    versions_read_.push_back(platform::file_version(source_.files[i]));
  Kept edition = at_place(title(), [&] { return std::make_shared<const Edition>(document, game_leaves_); });
  // Those of a save are about earlier versions of its trees, which knew nothing of the game's leaves.
  if (document.saved.world) warnings.clear();
  for (const std::string& warning : edition->warnings) {
    const auto repeats_it = [&](const std::string& one) {
      return one.ends_with(warning.substr(warning.find(": ")));
    };
    if (std::ranges::none_of(warnings, repeats_it)) warnings.push_back(cat(title(), ": ", warning));
  }
  for (const std::string& warning : warnings) log_(LogLevel::warning, warning);
  return edition;
}

void Editions::check_is_ours(const std::string& name, std::uint64_t digest) const {
  if (name != source_.name && digest != newest().digest)
    throw InputError(cat("it was taken of ", quote(name), ", and this world is ", quote(source_.name)));
}

void Editions::reload() {
  unreported_failure_.clear();
  Kept next = read();
  for (const std::string& problem : next->problems) {
    const bool is_new = std::ranges::find(newest().problems, problem) == newest().problems.end();
    if (is_new) throw InputError(cat(title(), ": ", problem));
  }
  if (next->digest == newest().digest) return;
  sound_.push_back(std::move(next));
  keep_few(sound_);
  log_(LogLevel::info, cat("Reloaded ", title(), "."));
}

void Editions::watch() {
  if (since_look_.seconds() < seconds_between_looks) return;
  since_look_.restart();
  if (file_versions() == versions_read_) {
    // A failure waits for one look, since a file that is still being written is not broken.
    if (!unreported_failure_.empty()) log_(LogLevel::error, std::exchange(unreported_failure_, {}));
    return;
  }
  try {
    reload();
  } catch (const InputError& error) {
    unreported_failure_ = cat(error.what(), ". The version before goes on running.");
  }
}

bool Editions::fall_back(const Fault& fault) {
  const auto text_in = [&fault](const Kept& edition) {
    const Value* text = edition->scripts.find(fault.script);
    return text != nullptr ? *text : Value();
  };
  const Value failed = text_in(sound_.back());
  const auto other = std::find_if(sound_.rbegin(), sound_.rend(),
                                  [&](const Kept& edition) { return text_in(edition) != failed; });
  if (other == sound_.rend()) return false;
  auto mended = std::make_shared<Edition>(newest());
  mended->take_script_from(**other, fault.script);
  // The failed version is tried no more, whatever else came with it.
  for (const Kept& edition : sound_) {
    if (text_in(edition) == failed) dropped_.push_back(edition);
    keep_few(dropped_);
  }
  std::erase_if(sound_, [&](const Kept& edition) { return text_in(edition) == failed; });
  sound_.push_back(std::move(mended));
  log_(LogLevel::error, cat(title(), ": ", fault.text(), ". The version before runs again."));
  return true;
}

void Editions::bring_up_to_date(const EditionChange& change) {
  const Edition* from = nullptr;
  for (const std::vector<Kept>* known : {&sound_, &dropped_}) {
    for (const Kept& edition : *known) {
      if (edition->digest == running_) from = edition.get();
    }
  }
  running_ = newest().digest;
  if (from != nullptr) {
    change.make(*from, newest());
  } else {
    change.make_from_unknown(newest());
  }
  for (const std::string& warning : change.warnings) log_(LogLevel::warning, cat(title(), ": ", warning));
}

}  // namespace sandpit::embed
