#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <mutex>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/files/catalog.hpp"

/// The native half of the package. Nested data crosses as JSON, and the Python half gives it its shape.
namespace sandpit::python {

namespace nb = nanobind;

template <class Number>
using Array = nb::ndarray<nb::numpy, Number>;
template <class Number, int dimensions>
using ArrayIn = nb::ndarray<Number, nb::ndim<dimensions>, nb::c_contig, nb::device::cpu>;
/// Terrain, by row and column.
using Grid = ArrayIn<const Terrain, 2>;

/// It takes the numbers over.
template <class Number>
Array<Number> array_of(std::vector<Number> numbers, std::initializer_list<std::size_t> shape) {
  auto kept = std::make_unique<std::vector<Number>>(std::move(numbers));
  Number* first = kept->data();
  const nb::capsule owner(kept.release(),
                          [](void* vector) noexcept { delete static_cast<std::vector<Number>*>(vector); });
  return {first, shape, owner};
}

Map map_of(const Grid& grid);
/// With links, which are JSON as in a map file.
Map map_of(const Grid& grid, const std::string& links);
/// Its cells, and its links as JSON.
std::pair<Array<Terrain>, std::string> parts_of(const Map& map);
/// As Python's warnings. These two need the GIL.
void warn_of(const Warnings& warnings);
void log_printed(const Names& lines);

/// Lets Ctrl+C through to work that runs without the GIL.
class Patience {
 public:
  /// Throws what Python's signal handler does. It looks only now and then, so it can be called on every tick.
  void check();
  /// The same, but it only says so, and leaves the throwing to `check`.
  bool has_run_out();

 private:
  std::exception_ptr raised_;
  Stopwatch since_look_;
};

/// For an object that several Python threads may share: its work runs without the GIL, one call at a time.
class Turnstile {
 public:
  template <class Work>
  auto pass(const Work& work) {
    const nb::gil_scoped_release unlocked;  // First, or whoever is inside could wait for it for ever.
    const std::scoped_lock lock(mutex_);
    return work();
  }

 private:
  std::mutex mutex_;
};

void bind_scenes(nb::module_& module);
void bind_worlds(nb::module_& module);
void bind_algorithms(nb::module_& module);
void bind_lab(nb::module_& module);

}  // namespace sandpit::python
