#pragma once

#include <unordered_map>

#include "sandpit/core/edit/detail/name_spans.hpp"
#include "sandpit/core/edit/rename.hpp"

namespace sandpit::sim::detail {

/// Decides what each thing is called after a rename, and which references go with it.
class NewNames {
 public:
  /// What becomes of the references to one old name.
  struct Following {
    std::string to;
    bool is_offered = false;  ///< The user may want them to mean the thing that takes the name over.
    Position until = never;   ///< From then on, they mean another thing.
  };

  /// Throws InputError if a script gives one of the new names to something else.
  NewNames(Timeline& timeline, const std::vector<Rename>& renames, NameSet referred_to);

  const std::vector<NameSpan>& spans() const { return spans_; }
  const std::string& of(const NameSpan& span) const { return names_[&span - spans_.data()]; }
  /// The one that has the name at that place; or else the last that had it; or else the first that will. Null
  /// if none ever does.
  const NameSpan* bearer(const std::string& name, Position position) const;
  const std::map<std::string, Following, std::less<>>& followings() const { return followings_; }
  const Names& notes() const { return notes_; }

 private:
  const std::vector<std::size_t>& bearers(const std::string& name) const;
  void rename(const Rename& wanted, Position now);
  void make_room_for(const NameSpan& span);
  void displace(std::size_t index);
  std::string unused_name(const std::string& stem) const;

  const Events& events_;
  NameSet referred_to_;
  std::vector<NameSpan> spans_;
  Names names_;  ///< For each span.
  std::unordered_map<std::string, std::vector<std::size_t>> spans_by_name_;
  std::unordered_multimap<std::size_t, std::size_t> spans_by_thing_;
  NameSet given_;
  std::map<std::string, Following, std::less<>> followings_;
  Names notes_;
};

}  // namespace sandpit::sim::detail
