#include "sandpit/core/lab/tournament.hpp"

#include <filesystem>

#include "app/base/log.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/run_options.hpp"
#include "app/cli/saved_runs.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/lab/results.hpp"

namespace sandpit::app::cli {
namespace {

/// A preset's name stands for that preset of the scene that takes players.
sim::Document load_game(const Arguments& arguments, const sim::Catalog& catalog) {
  const std::string& name = arguments.text("SCENE_OR_FILE");
  for (const sim::SceneType* scene : catalog.scenes) {
    const std::vector<sim::Preset>& presets = scene->info.presets;
    if (scene->info.takes_players && !io::is_regular_file(name) &&
        std::ranges::find(presets, name, &sim::Preset::name) != presets.end())
      return catalog.preset(*scene, name);
  }
  return load_document(arguments, catalog).with({.restarts = true});
}

std::string table_text(const std::vector<lab::LeagueRow>& table) {
  constexpr int digits = 3;
  std::string text = "name,played,won,drawn,lost,forfeits,share,low,high,error\n";
  for (const lab::LeagueRow& row : table) {
    text += cat(io::csv_field(row.name), ",", row.played, ",", row.won, ",", row.drawn, ",", row.lost(), ",",
                row.forfeits, ",");
    for (const double share : {row.share(), row.interval().low, row.interval().high})
      text += fixed_text(share, digits) + ",";
    text += io::csv_field(row.error) + "\n";
  }
  return text;
}

/// Each match that was played as a scene, and a list of them all.
void save_matches(const std::string& folder, const lab::Tournament& tournament,
                  const std::vector<lab::Match>& matches) {
  std::string list = "first,second,seed,ticks,first_score,second_score,first_result,error,file\n";
  for (const lab::Match& match : matches) {
    const std::string& first = tournament.entrants()[match.entrants[0]].name;
    const std::string& second = tournament.entrants()[match.entrants[1]].name;
    const std::string stem = cat("match-", &match - matches.data() + 1);
    const std::string file =
        match.ticks > 0 ? save_in_folder(tournament.document_of(match), folder, stem) : "";
    const std::string error =
        cat(match.forfeits[0], match.forfeits[0].empty() ? match.forfeits[1] : "", match.error);
    list += cat(io::csv_fields({first, second}), match.seed, ",", match.ticks, ",",
                lab::metric_field(match.scores[0]), ",", lab::metric_field(match.scores[1]), ",",
                match.result_for(0), ",", io::csv_fields({error}), io::csv_field(file), "\n");
  }
  std::error_code shows_when_saving;
  std::filesystem::create_directories(folder, shows_when_saving);
  io::write_file(folder + "/matches.csv", list);
}

int play_tournament(const Arguments& arguments, const sim::Catalog& catalog) {
  constexpr int usual_seeds = 10;
  const std::string& name = arguments.text("SCENE_OR_FILE");
  sim::Document scene = load_game(arguments, catalog);
  apply_run_options(arguments, catalog, scene);
  std::vector<lab::Submission> entrants = lab::read_submissions(arguments.text("FOLDER"), catalog, name);
  const std::int64_t seeds = arguments.integer("--seeds", usual_seeds, 1, lab::max_runs);
  const sim::Tick ticks = arguments.integer("--ticks", 0, 1, sim::max_tick);
  const lab::Tournament tournament =
      at_place(name, [&] { return lab::Tournament(scene, std::move(entrants), seeds, ticks); });
  std::vector<lab::Match> matches;
  {
    Progress progress(tournament.match_count());
    matches = tournament.play([&progress](std::int64_t done) { progress.show(done); });
  }
  print(table_text(tournament.table_of(matches)));
  if (arguments.has("--matches")) save_matches(arguments.text("--matches"), tournament, matches);
  const auto broken =
      std::ranges::find_if(matches, [](const lab::Match& match) { return !match.error.empty(); });
  if (broken == matches.end()) return done;
  log::error(
      cat("The game's own rules failed, and such matches count as draws. The first had: ", broken->error));
  return check_failed;
}

}  // namespace

Command tournament_command() {
  return {"tournament",
          "Play every entrant's script or tree against every other, on both sides, and print the league "
          "table as CSV.",
          {{"SCENE_OR_FILE", "",
            "A playground file or preset whose script declares a game with sandpit.game.", true},
           {"FOLDER", "", "The folder of entries, with one file or subfolder for each entrant.", true},
           {"--seeds", "N", "Play each pairing with N seeds. Default: 10."},
           {"--seed", "S", "The first seed. Default: 1."},
           {"--ticks", "N", "End each match at tick N. Default: the length that the game declares."},
           {"--preset", "NAME", "Start from a preset of the playground."},
           {"--set", "NAME=VALUE", "Set a parameter. May be repeated.", false, true},
           {"--matches", "FOLDER",
            "Save each match in FOLDER as a scene for the editor, and list the matches in matches.csv."},
           {"--threads", "N", "Play at most N matches at once. The table does not depend on N."}},
          play_tournament};
}

}  // namespace sandpit::app::cli
