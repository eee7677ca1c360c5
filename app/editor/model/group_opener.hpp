#pragma once

#include <deque>

#include "app/editor/model/file_group.hpp"
#include "app/editor/model/given_files.hpp"
#include "app/editor/model/opener.hpp"

namespace sandpit::app::editor {

/// Opens the files of a group one after another, so that all of them count: a scenario waits for its map, and
/// node models for their tree. Where only one of several can be shown, it asks.
class GroupOpener {
 public:
  /// `on_comparing` is called when two recordings are put side by side.
  GroupOpener(const Services& services, Opener& opener, Then on_comparing = {})
      : services_(services), opener_(opener), on_comparing_(std::move(on_comparing)) {}

  void open(const FileGroup& group);
  /// Goes on if the last file has arrived. Call it whenever the user is not being asked anything.
  void keep_up();
  bool is_done() const { return steps_.empty(); }

 private:
  struct Progress;
  using SharedProgress = std::shared_ptr<Progress>;

  bool is_at_rest() const;
  void plan(const FileGroup& group, const std::vector<GivenFile>& files);
  void choose_one(const std::vector<GivenFile>& rivals, const SharedProgress& progress);
  void open_one(const GivenFile& file, const SharedProgress& progress);
  void open_by_kind(const GivenFile& file, Progress& progress);
  /// Ends the group if the file that is being opened changes nothing: the rest would go into other work.
  void require_arrival(const std::string& path, const SharedProgress& progress);
  void take_map_to_scenario(const std::string& path);

  Services services_;
  Opener& opener_;
  Then on_comparing_;
  std::deque<Then> steps_;
};

}  // namespace sandpit::app::editor
