#pragma once

#include "sandpit/core/record/detail/frame_reader.hpp"
#include "sandpit/core/record/detail/line_parser.hpp"
#include "sandpit/core/record/detail/lines.hpp"
#include "sandpit/core/record/detail/map_history.hpp"

namespace sandpit::record {

/// A recording in JSON Lines.
class JsonLinesReader final : public FrameReader {
 public:
  /// Reads the header.
  JsonLinesReader(std::unique_ptr<Store> bytes, const sim::SceneInfo& base);

  bool read_on() override;
  Frame frame(sim::Tick tick) override;
  double share_read() const override { return store->share_at(ahead_.offset()); }
  std::string remark() const override;
  std::string unreadable_end() const override;

 private:
  /// Where a frame begins. The index has one for every so many bytes, so its size does not depend on how
  /// small the frames are.
  struct Mark {
    sim::Tick tick = 0;
    std::uint64_t offset = 0;
    double usual_time = 0;  ///< For a frame that gives none.
  };

  void read_header();
  /// A line that is no frame gives one that is unreadable.
  void parse(const Lines::Line& line, Frame& frame, Changes& changes);
  void index(const Mark& mark);
  void apply_changes();
  void warn_at_line(const Warnings& found);
  /// Adds to `other` the changes that could not be made at that tick.
  void add_failed_changes(const Changes& changes, sim::Tick tick, OtherFields& other) const;
  void complete(Frame& frame, sim::Tick tick) const;

  char separator_;
  LineParser parser_;
  std::deque<Mark> marks_;
  MapHistory maps_;
  OtherFields header_fields_;

  // Indexing.
  Lines ahead_{*store, separator_};
  std::int64_t line_number_ = 1;
  double usual_time_ = 0;
  std::string cut_line_;
  bool has_named_stray_cell_ = false;
  bool has_named_twins_ = false;
  Frame scratch_;
  Changes changes_;

  // Seeking.
  Lines behind_{*store, separator_};
  std::optional<Mark> next_;  ///< Where `behind_` stands.
};

}  // namespace sandpit::record
