#include "sandpit/core/lab/detail/student.hpp"

// Boost.Math would otherwise bring in headers that newer versions of clang refuse.
#define BOOST_MATH_NO_LEXICAL_CAST
#include <boost/math/distributions/students_t.hpp>

namespace sandpit::lab::detail {

double student_quantile(std::int64_t degrees_of_freedom, double probability) {
  // In doubles throughout, since a long double has another width on each platform.
  using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, Policy> distribution(
      static_cast<double>(degrees_of_freedom));
  return boost::math::quantile(distribution, probability);
}

}  // namespace sandpit::lab::detail
