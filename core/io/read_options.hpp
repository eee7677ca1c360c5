#pragma once

#include <functional>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/io/decor.hpp"

namespace sandpit::bt {
struct Library;
}

namespace sandpit::io {

struct ReadOptions;

/// What a file leaves to the user, such as which of its layers holds the walls.
struct Question {
  std::string text;
  Names choices;
  std::string ReadOptions::* answer = nullptr;  ///< Where the choice goes, for the next try.
  Names ReadOptions::* answers = nullptr;       ///< Likewise, if several can be chosen.
  /// The map that each choice would give, or none at all. They are made only for `on_question`.
  std::vector<Map> previews;
};

/// The command line's names for the options that say how a map is read, and for those of a tree.
inline const Names map_option_names{"--wall-layer", "--floor-layer", "--wall-property", "--wall-tiles",
                                    "--level",      "--unknown",     "--threshold",     "--wall-value"};
inline const Names tree_option_names{"--main-tree", "--tree-path"};

struct TileRange {
  std::int64_t first = 0;
  std::int64_t last = 0;
};
/// "17,20-25". Throws InputError.
std::vector<TileRange> parse_tile_ranges(std::string_view text);

struct ReadOptions {
  std::string wall_layer;  ///< Of a Tiled or LDtk map.
  int threshold = 128;     ///< A PNG's pixel is a wall if it is darker.
  int wall_value = 1;      ///< In a grid of digits, which of 0 and 1 is the wall; the other is ground.
  std::string main_tree;   ///< Of an XML file that has several.
  /// Of the file itself, for the files that it names. Without one, none is opened.
  std::string path;
  /// An XML tree's nodes that are not in it become placeholders. Null is the standard library.
  const bt::Library* library = nullptr;
  /// Hears of a question, just before the InputError that asks it.
  std::function<void(const Question&)> on_question;
  /// Whose XML files, at any depth, are searched for a tree's missing subtrees and for node models.
  Names tree_folders;
  Names wall_layers;                  ///< Besides `wall_layer`.
  std::string wall_property;          ///< Of Tiled's tiles and objects.
  std::vector<TileRange> wall_tiles;  ///< Of a Tiled map, a grid of numbers, or an IntGrid.
  std::string level;                  ///< Of an LDtk project.
  bool unknown_is_wall = true;        ///< In an occupancy map.
  /// Hears what a level has besides its map.
  std::function<void(Decor)> on_decor;
  bool wants_art = false;  ///< In that.
  std::string session;     ///< Of a BehaviorTree.CPP database that has several.

  Names floor_layers;  ///< Of a Tiled or LDtk map. They say where one can walk, and all else is wall.
  /// The options that the user gave for this very file, as the command line spells them. Unlike a
  /// preference, each must apply to it.
  Names stated;

  Names all_wall_layers() const;
  bool is_wall_tile(std::int64_t number) const;
  bool is_stated(std::string_view option) const;
  /// Throws InputError if an option is stated that does not apply. `kind` is such as "a Tiled map".
  void check_stated(std::string_view kind, const Names& applying) const;

  /// `option` is the command line's way to answer.
  [[noreturn]] void ask(const Question& question, std::string_view option) const {
    if (on_question) on_question(question);
    Names quoted;
    for (const std::string& choice : question.choices) quoted.push_back(quote(choice));
    throw InputError(cat(question.text, " Choose one with ", option, " NAME: ", join(quoted)));
  }
};

}  // namespace sandpit::io
