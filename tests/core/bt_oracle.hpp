#pragma once

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/bt/source.hpp"

namespace sandpit::test {

/// The definitions of the standard nodes as one plain recursive interpreter, with an object for each node.
class Interpreter {
  using Status = bt::Status;

 public:
  Interpreter(const bt::Node& node, Names& events) : node_(node), events_(events) {
    for (const bt::Node& child : node.children) children_.emplace_back(child, events);
  }

  Status tick(int now) {
    if (!running_) {
      events_.push_back("enter " + node_.name);
      started_ = now;
      if (node_.type != "SequenceWithMemory" && node_.type != "Mock") count_ = 0;
      results_.assign(children_.size(), Status::running);
    }
    events_.push_back("tick " + node_.name);
    const Status status = children_.empty()                              ? leaf(now)
                          : node_.children.size() == 1 && is_decorator() ? decorator(now)
                                                                         : composite(now);
    running_ = status == Status::running;
    if (running_) return status;
    for (Interpreter& child : children_) child.halt(node_.type == "ParallelSequence" ? "failure" : "halted");
    events_.push_back(cat("exit ", node_.name, status == Status::success ? " success" : " failure"));
    return status;
  }

  void halt(const char* reason = "halted") {
    if (!running_) return;
    for (Interpreter& child : children_) child.halt(reason);
    running_ = false;
    events_.push_back(cat("exit ", node_.name, " ", reason));
  }

 private:
  bool has(const char* part) const { return node_.type.find(part) != std::string::npos; }
  bool is_decorator() const { return !has("Sequence") && !has("Fallback") && !has("Parallel"); }
  int number(const char* name) const { return static_cast<int>(node_.param(name)->as_integer()); }
  bool passed(int now) const {
    return now - started_ >= std::lround(node_.param("seconds")->as_number() * 60);
  }

  Status leaf(int now) {
    if (has("Wait")) return passed(now) ? Status::success : Status::running;
    if (has("Always")) return bt::status_of(has("Success"));
    const std::string& letters = node_.param("results")->as_text();
    const char letter = letters[std::min<std::size_t>(count_++, letters.size() - 1)];
    return letter == 'R' ? Status::running : bt::status_of(letter == 'S');
  }

  Status loop(int now, Status again) {
    while (count_ != number("times")) {
      const bool instant = !children_[0].running_;
      const Status status = children_[0].tick(now);
      if (status != again) return status;
      if (++count_ != number("times") && instant) return Status::running;
    }
    return again;
  }

  Status decorator(int now) {
    if (has("Repeat")) return loop(now, Status::success);
    if (has("Retry")) return loop(now, Status::failure);
    if (has("Delay") && !passed(now)) return Status::running;
    const bool is_spared = !running_ && has("Timeout") && node_.param("seconds")->as_number() > 0;
    if (has("Timeout") && !is_spared && passed(now)) return Status::failure;
    const Status status = children_[0].tick(now);
    if (status == Status::running) return status;
    if (has("Inverter")) return bt::status_of(status == Status::failure);
    if (has("Force")) return bt::status_of(has("Success"));
    return has("KeepRunning") && status == Status::success ? Status::running : status;
  }

  Status parallel(int now) {
    const auto n = std::ssize(children_);
    const auto wanted = [&](const char* name, std::int64_t usual) {
      return has("Sequence") ? usual : number(name) < 0 ? n + number(name) + 1 : number(name);
    };
    for (int i = 0; i < n; ++i) {
      if (results_[i] == Status::running) results_[i] = children_[i].tick(now);
      const auto failures = std::ranges::count(results_, Status::failure);
      if (std::ranges::count(results_, Status::success) >= wanted("success_count", n)) return Status::success;
      if (failures >= wanted("failure_count", 1) || n - failures < wanted("success_count", n))
        return Status::failure;
    }
    return Status::running;
  }

  Status parallel_all(int now) {
    const auto n = std::ssize(children_);
    for (int i = 0; i < n; ++i) {
      if (results_[i] == Status::running) results_[i] = children_[i].tick(now);
    }
    if (std::ranges::count(results_, Status::running) > 0) return Status::running;
    const int given = number("max_failures");
    return bt::status_of(std::ranges::count(results_, Status::failure) < (given < 0 ? n + given + 1 : given));
  }

  Status branch(int now) {
    if (has("While") || results_[0] == Status::running) results_[0] = children_[0].tick(now);
    if (results_[0] == Status::running) return Status::running;
    const bool has_else = children_.size() == 3;
    if (results_[0] == Status::success) {
      if (has_else) children_[2].halt();
      return children_[1].tick(now);
    }
    children_[1].halt();
    return has_else ? children_[2].tick(now) : Status::failure;
  }

  Status composite(int now) {
    if (has("Else")) return branch(now);
    if (has("ParallelAll")) return parallel_all(now);
    if (has("Parallel")) return parallel(now);
    const Status onward = has("Sequence") ? Status::success : Status::failure;
    for (count_ = has("Reactive") ? 0 : count_; count_ < std::ssize(children_); ++count_) {
      const bool instant = !children_[count_].running_;
      const Status status = children_[count_].tick(now);
      for (Interpreter& other : children_) {
        if (status == Status::running && &other != &children_[count_]) other.halt();
      }
      if (status != onward) return status;
      if (has("Memory") && instant && count_ + 1 < std::ssize(children_)) {
        ++count_;
        return Status::running;
      }
    }
    count_ = 0;
    return onward;
  }

  const bt::Node& node_;
  Names& events_;
  std::vector<Interpreter> children_;
  std::vector<Status> results_;
  bool running_ = false;
  int count_ = 0;
  int started_ = 0;
};

}  // namespace sandpit::test
