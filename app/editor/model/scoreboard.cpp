#include "app/editor/model/scoreboard.hpp"

#include <filesystem>

#include "app/net/match.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/platform/folders.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::editor {
namespace {

constexpr std::string_view score_format = "sandpit.score";
constexpr std::string_view entry_ending = ".score.json";
constexpr std::string_view replay_ending = ".replay.json";

std::string with_ending(const std::string& path, std::string_view old, std::string_view ending) {
  return cat(path.substr(0, path.size() - old.size()), ending);
}

}  // namespace

Value Score::to_value() const {
  Value file = io::file_header(score_format);
  for (auto& [key, value] : Value::Object{{"scene", scene},
                                          {"name", name},
                                          {"player", player},
                                          {"score", score},
                                          {"since", since},
                                          {"until", until},
                                          {"date", date},
                                          {"marks", Value(marks)}})
    file.set(key, std::move(value));
  return file;
}

Score Score::from_value(const Value& file) {
  io::check_header(file, score_format);
  Score read{file.text_at("scene"),
             file.text_at("name"),
             static_cast<int>(file.integer_at("player", 0, sim::max_players - 1)),
             static_cast<int>(file.integer_at("score", 0, std::numeric_limits<int>::max())),
             file.integer_at("since", 0, sim::max_tick),
             file.integer_at("until", 0, sim::max_tick),
             file.text_at("date")};
  file.read("marks", [&read](const Value& marks) {
    for (const Value& mark : marks.as_array()) read.marks.push_back(mark.as_text());
  });
  return read;
}

std::vector<Score> Scoreboard::list(std::string_view scene, Warnings& warnings) const {
  std::vector<Score> scores;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, no_folder)) {
    const std::string path = entry.path().generic_string();
    if (!path.ends_with(entry_ending)) continue;
    try {
      std::string bytes = io::read_file(path);
      Score score = at_place(
          path, [&] { return Score::from_value(io::parse_json(io::decode_text(std::move(bytes)))); });
      score.replay = with_ending(path, entry_ending, replay_ending);
      if (score.scene == scene) scores.push_back(std::move(score));
    } catch (const InputError& error) {
      if (io::file_exists(path))
        warnings.emplace_back(error.what());  // Or another editor has just dropped it.
    }
  }
  std::ranges::sort(scores, [](const Score& a, const Score& b) {
    return std::tie(b.score, a.date, a.replay) < std::tie(a.score, b.date, b.replay);
  });
  return scores;
}

void Scoreboard::add(Score score, const sim::Document& replay) const {
  std::error_code ignored;
  platform::make_private_folder(folder_);
  score.date = platform::local_time_text(std::chrono::system_clock::now(), "%Y-%m-%d %H:%M");
  const std::string stem = cat(folder_, "/", score.scene, "-", score.score, "-", net::random_code());
  sim::save_scene(replay, cat(stem, replay_ending));
  io::write_file(cat(stem, entry_ending), io::json_text(score.to_value()));
  Warnings unread;
  std::array<std::size_t, 2> counts{};
  for (const Score& listed : list(score.scene, unread)) {
    if (++counts[listed.marks.empty() ? 0 : 1] <= kept) continue;
    std::filesystem::remove(with_ending(listed.replay, replay_ending, entry_ending), ignored);
    std::filesystem::remove(listed.replay, ignored);
  }
}

}  // namespace sandpit::app::editor
